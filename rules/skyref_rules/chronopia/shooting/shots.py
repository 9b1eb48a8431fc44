"""A shot, as an action."""

from fractions import Fraction
from typing import Literal, Self

from skyref_rules.chronopia import readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import to_hit
from skyref_rules.chronopia.combat.owed import ChronopiaAttack, check_not_too_many, check_stats_before_the_roll
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.shooting import ranges, sight, words
from skyref_rules.chronopia.turn.activation import noting, spend
from skyref_rules.chronopia.turn.interrupts import Approach, check_declared
from skyref_rules.chronopia.typed_stats import TypedDam
from skyref_rules.chronopia.unfinished import Blow
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Referee
from skyref_rules.league import clauses as league
from skyref_rules.league import readings as league_readings
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Options, real_dice
from skyref_rules.play.fields import MODIFIER, Actor, Measure, Modifier, Rating, Target, may, need


class Shoot(Action, kind="chronopia.Shoot"):
    """Chronopia: a shot, with range, sight, cover and armour"""

    game = Chronopia
    extras = (real_dice(before="cover"),)

    shooter: Actor = need("The model that shoots")
    target: Target = need("The model shot at")
    modifier: Modifier = may(MODIFIER, 0)
    distance: Measure | None = may("Inches across the table, if there is no board")
    cover: Literal["none", "soft", "hard"] | None = may("The target's cover, if there is no board")
    rc: Rating | None = may("The shooter's RC, if the army list lacks it")
    dam: TypedDam | None = may("The shot's DAM, if the army list lacks it")
    stepwise: bool = False
    """Leave a hit's armour test owed. Otherwise it is rolled too, if there is a die for it."""

    @classmethod
    def from_options(cls, context: Context[Chronopia], options: Options) -> Self:
        return super().from_options(context, {**options, "stepwise": "rolled" not in options})

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        return _Shot(ref, state, self).make(dice)

    def modifier_helps(self, state: State[Chronopia]) -> bool:
        return True


class RangedAttack(ChronopiaAttack):
    """What a shot and a spell share: one action, the range and the line of sight."""

    attacker: Model
    target: Model

    def check(self) -> None:
        ref, battle, target = self.ref, self.state.battle, self.target
        self.battle = spend(ref, self.state, [self.attacker], "shoot").battle
        super().check()
        check_not_too_many(ref, battle)
        owed = (step for attack in battle.attacks for step in attack.steps if isinstance(step, Blow))
        if blow := next((step for step in owed if step.striker == target.id), None):
            ref.forbid(words.target_strikes_first(target=target, blow=blow.name))

    def measure(self, typed: Fraction | None) -> Fraction:
        ref, shooter, target = self.ref, self.attacker, self.target
        self.across = ref.stat("distance", typed, self.state.battle.gap(shooter, target))
        self.range = total = ranges.measure_range(ref, self.across, shooter.position, target.position)
        ref.note(distance=self.across, range=total)
        return total

    def look(self) -> Fraction | None:
        """The share of the view that is blocked, if the board shows the target."""
        ref, battle, shooter, target = self.ref, self.state.battle, self.attacker, self.target
        if not (battle.piece(shooter) and battle.piece(target)):
            return None
        view = sight.sight_between(ref, battle, shooter, target)
        ref.note(los=view.los)
        if not view.los:
            differ = shooter.level != target.level
            hidden = words.out_of_sight(shooter=shooter, target=target, things=view.hidden_by, heights_differ=differ)
            ref.forbid(hidden, league.LOS)
        return view.blocked if view.los else None

    def cover_modifier(self, typed: str | None) -> int:
        ref, cover = self.ref, typed or "none"
        if (blocked := self.look()) is None:
            if typed is None and self.state.battle.gap(self.attacker, self.target) is None:
                ref.say(words.cover_unknown())
        elif typed is None:
            cover = sight.cover_for(ref, blocked)
        elif (seen := sight.cover_for(Referee(ref.settings), blocked)) != cover:
            ref.contradict(words.cover_contradicted(typed=sight.cover_name(cover), seen=sight.cover_name(seen)))
        ref.note(cover=cover)
        return sight.cover_modifier(ref, cover)

    def aim_modifier(self) -> int:
        return int(self.ref.number(readings.AIM)) if self.attacker.aiming else 0


class _Shot(RangedAttack):
    name = "shot"

    def __init__(self, ref: Referee, state: State[Chronopia], shoot: Shoot) -> None:
        super().__init__(ref, state, state.battle.unit(shoot.shooter), state.battle.unit(shoot.target))
        self.shoot, self.stepwise = shoot, shoot.stepwise
        self.intent = words.shot_intended(shooter=self.attacker, target=self.target)

    def reach(self) -> None:
        ref, shooter, typed = self.ref, self.attacker, self.shoot
        if not shooter.bands:
            example = code(f"/army edit unit:{shooter.name} stats:RC12 range9/20/27")
            raise Unreadable(f"{shooter.name} has no missile weapon listed. Give its range bands, like {example}.")
        self.rc = ref.stat("rc", typed.rc, shooter.rc, shooter.name)
        self.damage = ref.stat("dam", typed.dam.rating if typed.dam else None, shooter.missile_damage[0], shooter.name)
        self.modifiers = {
            "range": self._for_range(),
            "cover": self.cover_modifier(typed.cover),
            "aim": self.aim_modifier(),
            "typed": typed.modifier,
        }

    def work_out(self) -> None:
        ref, shooter, target, typed = self.ref, self.attacker, self.target, self.shoot
        needs = self.rc + sum(self.modifiers.values())
        bases = (readings.SHOOTING, readings.AIM) if shooter.aiming else (readings.SHOOTING,)
        if any(self.modifiers.values()):
            ref.say(words.shot_modified(rc=self.rc, needs=needs, **self.modifiers), *bases)
        else:
            ref.say(words.shot_unmodified(rc=self.rc), *bases)
        needs = to_hit.with_defence(ref, needs, target)
        if self.battle.foes(shooter) or self.battle.foes(target):
            ref.say(words.shot_in_close_combat())
        listed_dam, listed_times = shooter.missile_damage
        typed_times = typed.dam.times if typed.dam else None
        times = to_hit.armour_tests(ref, typed_times, None if listed_dam is None else listed_times)
        self.odds = to_hit.odds_against(ref, target, needs, self.damage, times)
        check_stats_before_the_roll(ref, self.state, self.armour_tests())
        self.battle, shooter = self.battle.learning(self.battle.unit(shooter.id), rc=typed.rc)
        if typed.dam and listed_dam is None:
            self.battle = self.battle.with_units(shooter.but(rdam=typed.dam.rating, rdam_times=typed.dam.times))

    def react(self) -> None:
        ref, state, shooter, target = self.ref, self.state, self.attacker, self.target
        ref.note(reaction="none")
        check_declared(ref, state, self.shoot, self.intent, Approach(shooter, target=target))
        if not (ref.refereed or ref.objects):
            self.battle = noting(ref, state.with_battle(self.battle), "shot", shooter.id, target.id).battle

    def _for_range(self) -> int:
        ref, state, shooter = self.ref, self.state, self.attacker
        total = self.measure(self.shoot.distance)
        longest, last = shooter.bands[-1], len(shooter.bands) - 1
        if total > longest:
            ref.forbid(words.out_of_range(total=total, shooter=shooter, longest=longest), readings.SHOOTING)
        band = next((number for number, top in enumerate(shooter.bands) if total <= top), last)
        modifier = shooter.band_modifiers[band]
        if band == last:
            ref.say(words.long_range_modifier(modifier=modifier), readings.SHOOTING)
        elif modifier:
            ref.say(words.range_modifier(top=shooter.bands[band], modifier=modifier), readings.SHOOTING)
        if band < last or not any(shooter.rm):
            return modifier
        if self.across <= ranges.long_range_beyond(shooter):
            ref.say(words.long_range_by_altitude(), league_readings.LONG_RANGE_ALTITUDE)
        return modifier + ranges.long_range_penalty(ref, in_league=state.match.terms.league)
