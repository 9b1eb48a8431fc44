"""An attack: the arc, the roll to hit, and the damage."""

from fractions import Fraction
from typing import Any

from skyref_rules.army.attacks import ListedAttack
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.events import Rolled
from skyref_rules.core.messages import Message, together
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.island import clauses, on_board, readings, words
from skyref_rules.island.arc import arc
from skyref_rules.island.battle import Island
from skyref_rules.island.dice import DamageDice, chance_of, damage_odds, roll_damage, roll_total
from skyref_rules.island.entity import Entity
from skyref_rules.island.powers import Power
from skyref_rules.island.turn import check_may_act
from skyref_rules.play import attacks
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.declaration import real_dice
from skyref_rules.play.fields import Actor, Modifier, Name, Rating, Target, may, need


class Attack(Action, kind="island.Attack"):
    """Attack with an Entity: to hit, then damage"""

    game = Island
    extras = (real_dice("The faces of real dice: to hit, then on a hit the damage", before="reflexes"),)

    entity: Actor = need("The Entity that attacks")
    target: Target = need("The Entity attacked")
    modifier: Modifier = may("Any other modifier to the roll to hit", 0)
    reflexes: Rating | None = may("The attacker's Reflexes, if the army list lacks it")
    damage: DamageDice | None = may("Its damage in d6s, if the army list lacks it")
    evade: Rating | None = may("The target's Evade, if the army list lacks it")
    toughness: Rating | None = may("The target's Toughness, if the army list lacks it")
    using: Name | None = may("Which of its listed attacks, if not the strongest that is in range")

    def modifier_helps(self, state: State[Any]) -> bool:
        return True

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        if self.entity == self.target:
            raise Unreadable("target: that is the attacker itself.")
        return _Attack(ref, state, self).make(dice)


class _Attack(attacks.Attack[Island]):
    name = "attack"
    attacker: Entity
    target: Entity

    def __init__(self, ref: Referee, state: State[Island], action: Attack) -> None:
        super().__init__(ref, state, state.battle.unit(action.entity), state.battle.unit(action.target))
        self.action = action
        self.range = self.battle.gap(self.attacker, self.target)
        self.listed = self._chosen()
        if self.listed:
            self.name = self.listed.name

    def _chosen(self) -> ListedAttack | None:
        """The one named, or the strongest that is in range, or the longest. None is the attack in its own stats."""
        entity = self.attacker
        if self.action.using:
            return entity.attack_for(self.action.using)
        has_its_own = entity.damage is not None or self.action.damage is not None or not entity.attacks
        options: list[ListedAttack | None] = [*([None] if has_its_own else []), *entity.attacks]
        if in_range := [attack for attack in options if not self._falls_short(attack)]:
            return max(in_range, key=lambda attack: entity.damage_of(attack) or 0)
        return max(options, key=lambda attack: entity.range_of(attack) or 0)

    def _falls_short(self, attack: ListedAttack | None) -> bool:
        longest = self.attacker.range_of(attack)
        return self.range is not None and longest is not None and self.range > longest

    def check(self) -> None:
        ref, state, entity, target = self.ref, self.state, self.attacker, self.target
        check_may_act(ref, state, [entity], "strike")
        super().check()
        if target.seat in state.match.out:
            ref.forbid(words.target_has_left(target=target))
        if target.id in entity.attacked and not ref.objects:
            ref.say(words.attacks_again(entity=entity, target=target))
        self.battle = self.battle.with_units(entity.but(attacked=(*entity.attacked, target.id)))

    def reach(self) -> None:
        ref, entity = self.ref, self.attacker
        bound = entity.in_the_air and not entity.hover
        if self.range is not None:
            ref.note(distance=self.range)
            if (longest := entity.range_of(self.listed)) is None:
                ref.warn(words.range_not_ruled(range=self.range), readings.RANGES)
            elif self._falls_short(self.listed):
                said = words.out_of_range(range=self.range, entity=entity, name=self.name, longest=longest)
                ref.forbid(said, readings.IN_RANGE)
            else:
                ref.say(words.in_range(range=self.range, name=self.name, longest=longest), readings.IN_RANGE)
            if bound:
                in_arc(ref, entity, on_board.bearing(ref, self.battle, entity, self.target), entity.power)
        elif bound:
            ref.say(words.arc_not_seen(), clauses.ARC)

    def work_out(self) -> None:
        self._take_stats()
        ref, modifier = self.ref, self.action.modifier
        count, self.needs = int(ref.number(readings.TO_HIT)), self.evade - self.reflexes - modifier
        chance = chance_of(count, self.needs)
        ref.say(
            words.to_hit(
                dice=count, reflexes=self.reflexes, modifier=modifier, evade=self.evade, needs=self.needs, chance=chance
            ),
            readings.TO_HIT,
        )
        ref.note(needs=self.needs, chance=chance)
        taken_off = 0 if ref.choice(readings.DAMAGE) == "ignored" else self.toughness
        self.odds = attacks.Odds(self.needs, chance, damage_odds(self.damage_dice, taken_off))

    def _take_stats(self) -> None:
        """Typed or listed. The army remembers those that it lacked."""
        ref, state, typed = self.ref, self.state, self.action
        entity, target = self.battle.unit(typed.entity), self.target
        self.reflexes = ref.stat("reflexes", typed.reflexes, entity.reflexes, entity.name)
        self.damage_dice = ref.stat("damage", typed.damage, entity.damage_of(self.listed), entity.name)
        self.evade = ref.stat("evade", typed.evade, target.evade, target.name)
        self.toughness = ref.stat("toughness", typed.toughness, target.toughness, target.name)
        if None in (target.evade, target.toughness) and state.match.begun and not state.match.refereed:
            state.need_agreement(ref, words.stats_proposed(evade=self.evade, toughness=self.toughness, target=target))
        battle, self.attacker = self.battle.learning(
            entity, reflexes=typed.reflexes, damage=None if self.listed else typed.damage
        )
        self.battle, self.target = battle.learning(target, evade=typed.evade, toughness=typed.toughness)

    def preview(self) -> Message:
        return words.attack_needs(attacker=self.attacker, target=self.target, needs=self.needs)

    def to_hit(self, dice: Dice) -> bool:
        rolled = roll_total(self.ref, dice, int(self.ref.number(readings.TO_HIT)), "To hit")
        hit = rolled >= self.needs
        self.ref.record(Rolled(name="to hit", score=rolled, needs=self.needs, test="at least", passed=hit))
        self.ref.note(hit=hit, damage=0)
        if not hit:
            score = rolled + self.reflexes + self.action.modifier
            self.said = words.misses(
                attacker=self.attacker, target=self.target, using=self.listed, score=score, evade=self.evade
            )
        return hit

    def save(self, dice: Dice) -> int:
        if self.damage_dice and dice.exhausted:
            more = f"{self.damage_dice} more for damage"
            raise Missing("rolled", f"rolled: that hits. Give those faces again, then {more}.")
        damage = roll_damage(self.ref, dice, self.damage_dice, self.toughness)
        self.ref.note(damage=damage)
        self.said = words.hits(attacker=self.attacker, target=self.target, using=self.listed, damage=damage)
        return damage

    def harm(self, dice: Dice) -> None:
        super().harm(dice)
        target = self.target
        self.ref.note(wounds=target.life_left, destroyed=target.destroyed)
        self.said = together(self.said, words.fate(life=target.life_left))


def in_arc(ref: Referee, entity: Entity, bearing: Fraction, power: Power) -> Ruling:
    """Whether an Entity may attack along a bearing. The arc binds it only while it flies."""
    if entity.in_the_air or (power != "none" and not entity.walked):
        return arc(ref, bearing, power)
    ref.say(words.no_arc_on_foot(entity=entity, has_walked=entity.walked), clauses.ARC, readings.USING_FLIGHT)
    return ref.ruling(words.may_attack(), bearing=bearing % 360)
