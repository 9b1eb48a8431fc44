"""The damage from a ram or a fall. The house rules give none, so the game asks the player."""

from typing import Any

from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Referee
from skyref_rules.island import readings, words
from skyref_rules.island.battle import Impact, Island
from skyref_rules.island.dice import DamageDice, roll_damage
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.declaration import real_dice
from skyref_rules.play.fields import AnyUnit, may
from skyref_rules.play.losses import wounded
from skyref_rules.play.owed import Owed

_HANDY_DICE = (1, 2, 3, 4, 6)


class ImpactDamage(Action, kind="island.ImpactDamage"):
    """Give the damage from a ram or a fall, as your book has it"""

    game = Island
    extras = (real_dice(before="entity"),)

    dice: DamageDice | None = may("How many d6s, from which its Toughness is taken. 0 for no damage")
    destroyed: bool = may("It is destroyed outright", False)
    entity: AnyUnit | None = may("Whose damage it is, if several are asked for")

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        impact = self._impact(ref, state)
        entity = state.battle.unit(impact.entity)
        if self.destroyed == (self.dice is not None):
            raise Missing("dice", "Give either dice: or destroyed:true.")
        if self.dice and entity.toughness is None and ref.choice(readings.DAMAGE) != "ignored":
            raise Unreadable(
                f"I need {entity.name}'s Toughness. Give that with {code('/army edit')}, or use {code('/wound')}."
            )
        # Nothing shows how much it should be, so only the worst for one's own Entity needs no trust.
        if not (self.destroyed and entity.seat == state.seat):
            ref.claim(words.impact_claimed(dice=self.dice, entity=entity, cause=impact.cause))
        ref.say(words.damage_as_given(), readings.FALLING if impact.cause == "fall" else readings.RAMMING)
        battle: Island = state.battle.settling(impact)
        if self.dice and dice is None:
            return Ruled(state.with_battle(battle), words.impact_to_roll(dice=self.dice, entity=entity))
        damage = entity.life_left if self.destroyed else 0
        if self.dice and dice:
            damage = roll_damage(ref, dice, self.dice, entity.toughness or 0)
        entity = wounded(ref, entity, damage)
        ref.note(damage=damage, wounds=entity.life_left, destroyed=entity.destroyed)
        after = state.with_battle(battle.with_units(entity))
        taken = words.impact_taken(entity=entity, damage=damage, cause=impact.cause)
        return asking(Ruled(after, together(taken, words.fate(life=entity.life_left))))

    def _impact(self, ref: Referee, state: State[Island]) -> Impact:
        found = [impact for impact in state.battle.open_impacts if self.entity in (None, impact.entity)]
        if not found:
            ref.refuse(words.no_impact())
        if not (own := [impact for impact in found if impact.seat == state.seat]):
            ref.refuse(words.impact_is_anothers(seat=found[0].seat))
        return own[0]


def owed(state: State[Island]) -> Owed | None:
    """The question that comes next, with a button for each likely answer."""
    impacts = sorted(state.battle.open_impacts, key=lambda impact: impact.seat != state.seat)
    if not impacts:
        return None
    seat, entity = impacts[0].seat, state.battle.unit(impacts[0].entity)
    answers = {"No damage": ImpactDamage(entity=entity.id, dice=0)}
    answers |= {f"{count}d6": ImpactDamage(entity=entity.id, dice=count) for count in _HANDY_DICE}
    answers["Destroyed"] = ImpactDamage(entity=entity.id, destroyed=True)
    whose = f"for {entity.name}" if len(impacts) > 1 else ""
    offers = (Offer(action, label, whose, seat=seat) for label, action in answers.items())
    return Owed(seat, choices=tuple(offers))


def asking(ruled: Ruled[Island]) -> Ruled[Island]:
    """An action's result, followed by the question that its player has yet to answer."""
    question = owed(ruled.state)
    if question is None or question.seat != ruled.state.seat:
        return ruled
    impact = next(impact for impact in ruled.state.battle.open_impacts if impact.seat == question.seat)
    asked = words.how_much_damage(entity=ruled.state.battle.unit(impact.entity), cause=impact.cause)
    return Ruled(ruled.state, together(ruled.answer, asked), next=question.choices)
