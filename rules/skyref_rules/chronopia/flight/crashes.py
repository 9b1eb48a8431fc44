"""What is done to a model with no roll to hit: a crash, a forced move that may end in one, or a spell's damage."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.army.unit import check_standing
from skyref_rules.board import geometry
from skyref_rules.board.state import Point, Terrain
from skyref_rules.chronopia import clauses, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import to_hit
from skyref_rules.chronopia.combat.owed import check_not_too_many, concluded
from skyref_rules.chronopia.combat.reach import note_command
from skyref_rules.chronopia.combat.steps import Given, Taken, armour_steps, keep, take_first, take_step, with_armour
from skyref_rules.chronopia.flight import words
from skyref_rules.chronopia.flight.airspace import falls
from skyref_rules.chronopia.flight.altitude import Level
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.turn.activation import check_free, noting
from skyref_rules.chronopia.turn.interrupts import Approach, check_declared
from skyref_rules.chronopia.typed_stats import Dam, TypedDam, agree_on_stats
from skyref_rules.chronopia.unfinished import Nerve, Next
from skyref_rules.core.dice import Dice, RealDice
from skyref_rules.core.events import Crashed
from skyref_rules.core.messages import Message, together
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.league import readings as league_readings
from skyref_rules.movement.deploying import check_on_table, check_room, moved
from skyref_rules.movement.going import Going
from skyref_rules.movement.marching import plan
from skyref_rules.movement.route import Route, Through
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Options, Question, real_dice
from skyref_rules.play.fields import AnyUnit, Measure, Modifier, Rating, Size, Target, may, need
from skyref_rules.play.moves import Move


class Crash(Action, Question, kind="chronopia.Crash"):
    """A flyer is forced into terrain"""

    game = Chronopia
    outside_the_turn = True
    extras = (real_dice(before="modifier"),)

    distance: Measure = need("Inches that it was moved before it hit")
    unit: AnyUnit | None = may("The model that crashed")
    size: Size | None = may("Its SZ")
    ld: Rating | None = may("Its LD, for the test that a survivor makes")
    modifier: Modifier = may("Any modifier to the LD test", 0)
    faces: int | None = None
    """How many real dice the player has rolled, if any. With the LD, that tells whether one is for armour."""

    @classmethod
    def from_options(cls, context: Context[Chronopia], options: Options) -> Self:
        faces = len(options["rolled"]) if "rolled" in options else None
        return super().from_options(context, {**options, "faces": faces})

    def is_question(self, context: Context[Chronopia]) -> bool:
        return self.unit is None and not (self.ends_in_a_roll and context.is_playing)

    @property
    def ends_in_a_roll(self) -> bool:
        return self.ld is not None or self.faces is not None

    def answer(self, context: Context[Chronopia], dice: Dice | None) -> Ruling:
        return context.ref.ruling(self._in_numbers(context.ref, dice))

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        check_free(ref, state.battle, state.seat)
        check_not_too_many(ref, state.battle)
        if self.unit is None:
            state = noting(ref, state, "crash", self.size, self.distance, self.ld)
            return Ruled(state, self._in_numbers(ref, dice))
        model = state.battle.unit(self.unit)
        # Even for one's own flyer, since a fall is a landing that costs no action.
        ref.claim(words.crash_claimed(model=model, distance=self.distance))
        check_standing(ref, model)
        if not model.airborne:
            ref.forbid(words.not_airborne(model=model), clauses.CRASH)
        ref.stop_if_objected()
        noted = noting(ref, state, "crash", model.id, self.distance)
        taken = self.of_model(ref, noted, model, dice)
        return concluded(ref, state, keep(taken.battle, state.act, taken.steps), taken.said)

    def modifier_helps(self, state: State[Chronopia]) -> bool | None:
        is_the_enemys = self.unit is not None and state.battle.unit(self.unit).seat != state.seat
        return False if is_the_enemys else None

    def of_model(self, ref: Referee, state: State[Chronopia], model: Model, dice: Dice | None) -> Taken:
        """Go as far as the known stats and the dice allow. The modifier is for the LD test, whenever that is made."""
        size = ref.stat("size", self.size, model.sz, model.name)
        agree_on_stats(ref, state, model, sz=self.size, ld=self.ld)
        ref.stop_if_objected()
        survived = self._has_survived(ref, model)
        battle, model = state.battle.learning(model, sz=self.size, ld=self.ld)
        damage = _crash_damage(ref, size, self.distance)
        ref.record(Crashed(unit=model.id, damage=damage))
        nerve = Nerve(step="nerve", target=model.id, modifier=self.modifier)
        steps: list[Next] = [nerve] if survived else [*armour_steps(model.id, damage, 1), nerve]
        if survived:
            ref.say(words.crash_armour_settled())
            ref.stat("ld", self.ld, model.ld, model.name)
        taken = Taken(battle, steps, words.crashes(model=model, damage=damage))
        if dice is not None:
            taken = with_armour(ref, taken, state.act, Given(), dice)
            if taken.steps == [nerve] and (survived or (model.ld is not None and not dice.exhausted)):
                battle, _, said = take_step(ref, taken.battle, state.act, nerve, Given(ld=self.ld), dice)
                return Taken(battle, [], together(taken.said, said))
        if taken.steps:
            ref.say(words.survivor_will_test(needs=None), clauses.CRASH_FALL, readings.FALLING)
        return taken

    def _has_survived(self, ref: Referee, model: Model) -> bool:
        """In a free game, going straight to the LD test says that the players have settled its armour."""
        if ref.refereed:
            return False
        if to_hit.bot_tests_armour(ref, model):
            return self.faces == 1 and self.ld is not None
        return self.ends_in_a_roll

    def _in_numbers(self, ref: Referee, dice: Dice | None) -> Message:
        size = ref.stat("size", self.size)
        ld = ref.stat("ld", self.ld) if self.faces else self.ld
        damage = _crash_damage(ref, size, self.distance)
        ref.say(words.crash_tests_armour(damage=damage), readings.ARMOUR_TEST)
        answer = words.crash_in_numbers(damage=damage)
        if ld is not None and dice is not None:
            return together(answer, words.if_it_lives(fell=falls(ref, ld, dice, self.modifier)))
        needs = None if ld is None else ld + self.modifier
        ref.say(words.survivor_will_test(needs=needs), clauses.CRASH_FALL, readings.FALLING)
        return answer


def _crash_damage(ref: Referee, size: int, distance: Fraction) -> int:
    damage = size + math.floor(distance)
    ref.say(words.crash_damage(size=size, distance=distance, damage=damage), clauses.CRASH, readings.CRASH_DAMAGE)
    ref.note(damage=damage)
    return damage


def rule_on_push(ref: Referee, state: State[Chronopia], action: Move, dice: Dice | None) -> Ruled[Chronopia]:
    """A forced move, of either side's models."""
    before = state.battle
    models = [before.unit(unit) for unit in action.units]
    paths = _paths(ref, before, models, action.route)
    # They are lifted together, so that none is in the way of the one behind it.
    battle = before.but(board=board_of(before).without(action.units))
    furthest, crashed = Fraction(0), {}
    for model, path in _front_first(before, models, paths):
        battle = battle.but(board=board_of(battle).with_piece(piece_of(before, model)))
        battle, distance, struck = _push(ref, battle, model, path, action.altitude)
        furthest = max(furthest, distance)
        if struck:
            ref.say(words.hits_terrain(model=model if len(models) > 1 else None, terrain=struck, distance=distance))
            crashed[model.id] = distance
    ref.note(distance=furthest)
    ref.stop_if_objected()
    state = state.with_battle(battle)
    if not crashed:
        return Ruled(state, words.pushed(battle=before, models=models, distance=furthest))
    if len(crashed) > 1:
        dice = None  # Their tests are left owed in one row, since any of them may lack a stat.
    elif dice and ref.choice(league_readings.WHOSE_DICE) == "own":
        dice = RealDice(())  # A move takes no faces, so the player gives them at the next step.
    steps, answers = [], []
    for unit, distance in crashed.items():
        crash = Crash(distance=distance, size=action.size, modifier=action.modifier)
        taken = crash.of_model(ref, state.with_battle(battle), battle.unit(unit), dice)
        battle = taken.battle
        steps += taken.steps
        answers.append(taken.said)
    return concluded(ref, state, keep(battle, state.act, steps), together(*answers))


def _paths(ref: Referee, battle: Chronopia, models: list[Model], route: Route) -> list[tuple[Point, ...]]:
    """Nothing blocks a forced move as it is planned, since running into things is what it risks."""
    if len(models) == 1 and len(route.legs) == 1 and isinstance(route.legs[0], Through):
        return [route.legs[0].points]  # It may aim beyond the table, and crash before it gets there.
    going: Going[Model] = Going(collides=lambda *_: False)
    return [trip.path for trip in plan(ref, battle, models, route, going).trips]


def _front_first(
    battle: Chronopia, models: list[Model], paths: list[tuple[Point, ...]]
) -> list[tuple[Model, tuple[Point, ...]]]:
    """If they pile up against something, those behind are the ones to give way."""
    start = piece_of(battle, models[0]).at
    end = paths[0][-1] if paths[0] else start

    def lead(model: Model) -> Fraction:
        across, up = piece_of(battle, model).at
        return across * (end[0] - start[0]) + up * (end[1] - start[1])

    return sorted(zip(models, paths, strict=True), key=lambda pair: -lead(pair[0]))


def _push(
    ref: Referee, battle: Chronopia, model: Model, path: Sequence[Point], altitude: Fraction | None
) -> tuple[Chronopia, Fraction, Terrain | None]:
    """The battle after one model is moved, how far it went, and what it crashed into."""
    start = piece_of(battle, model)
    journey = geometry.travel(start, path, board_of(battle).terrain, ())
    level = Level.aloft(altitude) if altitude is not None and model.airborne else model.position
    distance, end, struck = journey.length, journey.end, None
    for contact in journey.contacts if model.airborne else ():
        if isinstance(contact.what, Terrain) and contact.what.height and contact.what.height >= level.height:
            distance, end, struck = contact.distance, journey.end.but(at=contact.at), contact.what
            break
    reached = [p for i, p in enumerate(path) if geometry.travel(start, path[: i + 1], (), ()).length < distance]
    check_on_table(battle, start, [*reached, end.at])
    battle = moved(ref, battle, end, [start.at, *reached, end.at])
    if struck and not level.airborne:
        level = Level.aloft(min(model.altitude, struck.height))  # It hits before it reaches the ground.
    model = model.taken_to(ref, level)
    model = battle.with_units(model).grounded(model).unit(model.id)
    if struck and geometry.overlapping(end, battle.in_the_way(model)):
        spot = Surroundings(battle.with_units(model), [model]).nearest_spot(end, off=struck)
        battle = moved(ref, battle, spot, [start.at, *reached, spot.at]) if spot else battle
    battle = battle.disengaging(model).with_units(model)
    check_room(ref, battle, model, piece_of(battle, model))
    note_command(ref, battle, [model])
    return battle, distance, struck


class Damage(Action, kind="chronopia.Damage"):
    """A hit from a spell, a fall or a template, through armour"""

    game = Chronopia
    outside_the_turn = True
    extras = (real_dice(before="modifier"),)

    target: Target = need("The model that is hit, of either side")
    dam: TypedDam = need("The DAM, like 10 or 14x2")
    modifier: Modifier = may("Any modifier to its armour tests", 0)
    ar: Rating | None = may("Its AR, if the army list lacks it")

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        model = state.battle.unit(self.target)
        check_standing(ref, model)
        check_free(ref, state.battle, state.seat)
        check_not_too_many(ref, state.battle)
        ref.stop_if_objected()
        by_the_book = ref.choice(readings.ARMOUR_TEST) == "players"
        if not by_the_book:
            ref.stat("ar", self.ar, model.ar, model.name)
            agree_on_stats(ref, state, model, ar=self.ar)
        if model.seat != state.seat:
            hit = words.damage_claimed(dam=self.dam, model=model)
            ref.claim(hit)
            if ref.refereed:
                check_declared(ref, state, self, hit, Approach(None, target=model))
                ref.stop_if_objected()
        dam = Dam(self.dam.rating, to_hit.armour_tests(ref, self.dam.times))
        steps = armour_steps(model.id, dam.rating, dam.times, self.modifier)
        battle, answer = noting(ref, state, "damage", model.id, dam).battle, words.damage_taken(model=model, dam=dam)
        if by_the_book:
            battle = keep(battle, state.act, steps)
        else:
            taken = take_first(ref, battle, state.act, steps, Given(ar=self.ar), dice)
            battle, answer = keep(taken.battle, state.act, taken.steps), together(answer, taken.said)
        ref.note(damage=dam.rating, wounds=model.wounds_left - battle.unit(model.id).wounds_left)
        return concluded(ref, state, battle, answer)

    def modifier_helps(self, state: State[Chronopia]) -> bool:
        return state.battle.unit(self.target).seat == state.seat
