"""A warband's attack on another: every die to hit, then to wound, then the saves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from skyref_rules.army.attacks import ListedAttack
from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.board import geometry
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.events import Attacked, Rolled, Saved, Spent
from skyref_rules.core.marks import code
from skyref_rules.core.messages import Message, together
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import counted, quoted
from skyref_rules.other import rules, words
from skyref_rules.other.aiming import View, reach_of, view_of_warband
from skyref_rules.other.battle import ATTACK_FORM, Other, Unit
from skyref_rules.other.odds import Shot, Victim, passing_faces, wounds_done
from skyref_rules.play import attacks
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.fields import Actors, Modifier, Target
from skyref_rules.play.losses import wounded
from skyref_rules.play.offering import ids

MOST_DICE = 300


class Volley(Action, kind="other.Volley"):
    """Some models attack the warband that the target is in."""

    game = Other

    units: Actors
    target: Target
    using: str | None = None
    """With no attack named, each model uses its best."""
    close: bool | None = None
    """Whether that must be for close combat, or must not."""
    modifier: Modifier = 0

    def modifier_helps(self, state: State[Any]) -> bool:
        return True

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        return _Volley(ref, state, self).make(dice)

    def attacks_of(self, model: Unit) -> list[ListedAttack]:
        """Those that it may choose from."""
        if self.using:
            return list(filter(None, [model.attack_named(self.using)]))
        return [attack for attack in model.attacks if self.close in (None, attack.range is None)]


class _Roll(NamedTuple):
    needs: int
    face: int

    @property
    def passes(self) -> bool:
        return self.face >= self.needs


@dataclass
class _Pool:
    """The dice of one weapon, of which some models may roll more, or need less to hit."""

    attack: ListedAttack
    models: list[Unit] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    owners: list[Unit] = field(default_factory=list)
    """Whose each shot is."""

    @property
    def needs(self) -> list[tuple[int, int]]:
        """Each number that is needed to hit, and by how many dice."""
        return sorted(Counter(shot.hit for shot in self.shots).items())


class _Volley(attacks.Attack[Other]):
    attacker: Unit
    target: Unit

    def __init__(self, ref: Referee, state: State[Other], action: Volley) -> None:
        battle = state.battle
        self.action, self.die = action, int(ref.number(rules.VOLLEY))
        self.models = [battle.unit(unit) for unit in action.units]
        self.enemy = battle.warband_of(battle.unit(action.target))
        self.pools: dict[ListedAttack, _Pool] = {}
        self.views: dict[int, View] = {}
        super().__init__(ref, state, self.models[0], (self.enemy.standing or [battle.unit(action.target)])[0])

    def check(self) -> None:
        check_standing(self.ref, *self.models)
        check_own(self.ref, self.state.seat, *self.models)
        super().check()
        if self.target.seat in self.state.match.out:
            self.ref.forbid(words.target_has_left(target=self.enemy.name))
        if not any(map(self.action.attacks_of, self.models)):
            raise Unreadable(self._what_is_not_listed())

    def _what_is_not_listed(self) -> str:
        lacking = {None: "attack", True: "attack to fight with", False: "attack to shoot with"}[self.action.close]
        if self.action.using:
            lacking = f"attack called {quoted(self.action.using)}"
        advice = f"Add one with {code('/army edit')}, like {code(ATTACK_FORM.example)}."
        return f"the list gives {self.battle.called(self.models)} no {lacking}. {advice}"

    def reach(self) -> None:
        """Those that cannot reach are left out, and keep their attack."""
        ref, views, idle = self.ref, self.views, []
        self.victims = self._in_order_of_falling()
        armed = [model for model in self.models if self.action.attacks_of(model)]
        for model in armed:
            choices = self.action.attacks_of(model)
            view = views[model.id] = view_of_warband(self.battle, model, self.victims, max(map(reach_of, choices)))
            if usable := [attack for attack in choices if view.allows(attack) and not (attack.range and model.ran)]:
                self._join(model, usable, view)
            else:
                idle.append(model)
        if not self.pools:
            self._object(min(armed, key=lambda model: views[model.id].distance or 0))
            for model in armed:  # The players may agree to allow it.
                self._join(model, [max(self.action.attacks_of(model), key=reach_of)], views[model.id])
        elif idle:
            ref.warn(words.left_out(who=self.battle.called(idle), enemy=self.enemy.name), rules.RANGE, rules.SIGHT)
        if self.battle.board is None:
            ref.say(words.not_measured())
        self._pay()

    def _in_order_of_falling(self) -> list[Unit]:
        starts = [piece for model in self.models if (piece := self.battle.piece(model))]

        def exposure(enemy: Unit) -> tuple[bool, bool, Fraction, bool]:
            end = self.battle.piece(enemy)
            gap = min(geometry.gap(start, end) for start in starts) if starts and end else Fraction(0)
            return end is None, not enemy.wounded, gap, enemy.leads

        return sorted(self.enemy.standing, key=exposure) or [self.target]

    def _object(self, model: Unit) -> None:
        view, attack = self.views[model.id], max(self.action.attacks_of(model), key=reach_of)
        if view.distance is not None and view.distance > reach_of(attack):
            said = words.out_of_range(
                enemy=self.enemy.name, distance=view.distance, model=model, name=attack.name, reach=reach_of(attack)
            )
            self.ref.forbid(said, rules.RANGE)
        elif view.hidden_by:
            self.ref.forbid(words.out_of_sight(model=model, enemy=self.enemy.name, things=view.hidden_by), rules.SIGHT)

    def _join(self, model: Unit, usable: Sequence[ListedAttack], view: View) -> None:
        best = usable[0]
        if len(usable) > 1:
            best = max(usable, key=lambda attack: self._expected(self._shots(attack, view)))
        pool = self.pools.setdefault(best.but(hit=None, dice=1), _Pool(best))
        pool.models.append(model)
        pool.shots += self._shots(best, view)
        pool.owners += [model] * best.dice
        if best.range and view.in_cover and (penalty := self.ref.number(rules.COVER)):
            self.ref.say(words.in_cover(enemy=self.enemy.name, penalty=penalty), rules.COVER)

    def _shots(self, attack: ListedAttack, view: View) -> list[Shot]:
        assert attack.hit is not None
        needs = attack.hit - self.action.modifier
        if attack.range and view.in_cover and needs < self.die:
            needs = min(needs + int(self.ref.number(rules.COVER)), self.die)
        return [Shot(max(needs, 1), attack.wound, attack.ap, attack.damage or 1)] * attack.dice

    def _pay(self) -> None:
        state = self.state
        for pool in self.pools.values():
            state = state.turns.spend(self.ref, state, pool.models, "shoot" if pool.attack.range else "strike")
            self.ref.record(Spent(units=ids(pool.models)))
        self.battle = state.battle

    def _wounds_done(self, shots: Sequence[Shot]) -> dict[int, Fraction]:
        victims = tuple(Victim(victim.wounds_left, victim.save) for victim in self.victims)
        return dict(wounds_done(tuple(shots), victims, self.die))

    def _expected(self, shots: Sequence[Shot]) -> Fraction:
        return sum((total * chance for total, chance in self._wounds_done(shots).items()), Fraction(0))

    def work_out(self) -> None:
        self.shots = [shot for pool in self.pools.values() for shot in pool.shots]
        if len(self.shots) > MOST_DICE:
            raise Unreadable(f"That is {len(self.shots)} dice, and the limit is {MOST_DICE}. Attack in parts.")
        first, needs = next(iter(self.pools.values())), self.shots[0].hit
        if all(shot.hit > self.die for shot in self.shots):
            self.ref.forbid(words.cannot_hit(name=first.attack.name, needs=needs, die=self.die), rules.VOLLEY)
        self.target = self.victims[0]

    def announce(self) -> None:
        """Each model's event has the chance of one of its dice. The first has the wounds to expect of them all."""
        expected: Fraction | None = self._expected(self.shots)
        for pool in self.pools.values():
            shot_of = {owner.id: shot for owner, shot in zip(pool.owners, pool.shots, strict=True)}
            for model in pool.models:
                shot = shot_of[model.id]
                attacked = Attacked(
                    attacker=model.id,
                    target=self.target.id,
                    name=pool.attack.name,
                    needs=shot.hit,
                    chance=Fraction(passing_faces(shot.hit, self.die), self.die),
                    range=self.views[model.id].distance,
                    expected_wounds=expected,
                )
                self.ref.record(attacked)
                expected = None

    def preview(self) -> Message:
        totals, save = self._wounds_done(self.shots), self.target.save
        weapons = [
            words.weapon_needs(attack=pool.attack, needs=pool.needs, save=save and save + pool.attack.ap, die=self.die)
            for pool in self.pools.values()
        ]
        to_kill = self.target.wounds_left
        outlook = words.outlook(
            wound=1 - totals.get(0, Fraction(0)),
            kill=sum((chance for total, chance in totals.items() if total >= to_kill), Fraction(0)),
            expected=round(self._expected(self.shots), 2),
        )
        said = together(*weapons, outlook)
        self.ref.warn(said)
        return said

    def roll(self, dice: Dice | None) -> None:
        if dice is None:
            self.said = self.preview()
            return
        before = list(self.victims)
        rolled = [self._roll_pool(pool, dice) for pool in self.pools.values() if not self.victims[-1].destroyed]
        self.battle = self.battle.with_units(*self.victims)
        hurt = [now for was, now in zip(before, self.victims, strict=True) if now != was]
        self.ref.say(words.how_it_is_rolled(), rules.VOLLEY, rules.CASUALTIES)
        self.said = together(*rolled, self._fate(hurt))

    def _roll_pool(self, pool: _Pool, dice: Dice) -> Message:
        attack, owners = pool.attack, pool.owners
        to_hit = self._rolled(dice, [shot.hit for shot in pool.shots], "to hit")
        for model, roll in zip(owners, to_hit, strict=True):
            attacks.record_hit(self.ref, model, self.target, hit=roll.passes)
        hitting = [model for model, roll in zip(owners, to_hit, strict=True) if roll.passes]
        to_wound, wounding = [], hitting
        if attack.wound:
            to_wound = self._rolled(dice, [attack.wound] * len(hitting), "to wound")
            wounding = [model for model, roll in zip(hitting, to_wound, strict=True) if roll.passes]
        tried = (self._take_hit(attack, model, dice, len(wounding) - done) for done, model in enumerate(wounding))
        saves = [save for save in tried if save]
        return words.weapon_rolled(
            who=self.battle.told(pool.models, 3),
            attack=attack,
            enemy=self.enemy.name,
            to_hit=_faces(to_hit),
            hits=len(hitting),
            to_wound=_faces(to_wound),
            wounding=len(wounding),
            saves=_faces(saves),
            saved=sum(save.passes for save in saves),
        )

    def _take_hit(self, attack: ListedAttack, by: Unit, dice: Dice, left: int) -> _Roll | None:
        """Gives the save that was rolled, if the model has one that it could pass."""
        place = next((place for place, victim in enumerate(self.victims) if not victim.destroyed), -1)
        victim, save = self.victims[place], None
        if victim.save and (needs := victim.save + attack.ap) <= self.die:
            save = self._roll_one(dice, needs, left, "to save")
        if save and save.passes:
            self.ref.record(Saved(unit=victim.id))
        else:
            self.victims[place] = wounded(self.ref, victim, attack.damage or 1, by=by.id)
        return save

    def _rolled(self, dice: Dice, needs: Sequence[int], what: str) -> list[_Roll]:
        return [self._roll_one(dice, number, len(needs) - done, what) for done, number in enumerate(needs)]

    def _roll_one(self, dice: Dice, needs: int, left: int, what: str) -> _Roll:
        if dice.exhausted:
            raise Missing("rolled", f"That needs {counted(left, 'more face')} of a d{self.die}, {what}.")
        roll = _Roll(needs, dice.roll(self.die))
        self.ref.record(Rolled(name=what, score=roll.face, needs=needs, test="at least", passed=roll.passes))
        return roll

    def _fate(self, hurt: Sequence[Unit]) -> Message:
        gone = [unit for unit in hurt if unit.destroyed]
        alive = next((unit for unit in hurt if not unit.destroyed), None)
        return words.fate(gone=gone, alive=alive)


def _faces(rolls: Sequence[_Roll]) -> list[Message]:
    """For each number that was needed, the faces that were rolled for it."""
    numbers = dict.fromkeys(needs for needs, _ in rolls)
    return [words.faces(needs=number, faces=[face for needs, face in rolls if needs == number]) for number in numbers]
