"""Moving a model of the army, with or without a board."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from skyref_rules.army.deploying import board_of, check_on_table, check_room, moved, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.state import Base, Piece, Point, Terrain, show_point
from skyref_rules.chronopia import clauses, flight, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.flight import Level
from skyref_rules.chronopia.heights import surface
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.profiles import Movement
from skyref_rules.core.errors import Missing
from skyref_rules.core.numbers import inches, show
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed

if TYPE_CHECKING:
    from skyref_rules.board.travel import Journey

_PIN = Base(width=Fraction(1, 100))


def flying_mv(ref: Referee, model: Model) -> Movement:
    if model.mv is None:
        raise Missing("mv", f"I need {model.name}'s MV, if it flies. Give it like mv:3/6:12.")
    if not model.mv.air:
        ref.forbid(f"{model.name} does not fly: its MV is {model.mv}.", clauses.MV_STAT)
    return model.mv


def level_over_board(ref: Referee, battle: Chronopia, model: Model, level: Level) -> Level:
    """Check a new level against whatever the model's base is over. Coming down onto a surface is landing."""
    if (piece := battle.piece(model)) is None:
        return level
    ground = battle.ground_under(piece)
    if level.height == ground or not level.height:
        return Level(ground, airborne=False)
    if level.airborne:
        for terrain in geometry.under(board_of(battle), piece):
            if terrain.height:
                flight.check_clearance(ref, level.height, terrain.height, terrain.name)
    return level


def check_not_buried(ref: Referee, battle: Chronopia, model: Model) -> None:
    """A flyer cannot be put down inside something solid."""
    if model.airborne and (piece := battle.piece(model)):
        for terrain in geometry.under(board_of(battle), piece):
            if (top := surface(terrain)) >= model.altitude:
                ref.forbid(
                    f"At {show(model.altitude)}, {model.name} would be inside {terrain.name}: "
                    f"it must be above {show(top)}.",
                    clauses.OVER_TERRAIN,
                    readings.CROSSING_TERRAIN,
                )


def break_off(ref: Referee, battle: Chronopia, model: Model) -> Chronopia:
    if battle.foes(model):
        ref.say(f"{model.name} leaves close combat, if it may.", readings.CHARGING)
    return battle.disengaging(model)


def arrive(ref: Referee, battle: Chronopia, model: Model, level: Level) -> Chronopia:
    """The battle with a model at a new level, clear of any close combat that it was in."""
    model = model.at(level)
    battle = break_off(ref, battle, model).with_units(model)
    if piece := battle.piece(model):
        check_room(ref, battle, model, piece)
    if not battle.in_command(ref, model):
        ref.say(f"{model.name} is now out of command.", clauses.COMMAND, readings.OUT_OF_COMMAND)
    return battle


def journey_of(battle: Chronopia, model: Model, path: Sequence[Point]) -> Journey:
    return geometry.travel(piece_of(battle, model), path, board_of(battle).terrain, ())


def check_crossing(ref: Referee, journey: Journey, highest: Fraction) -> None:
    """A flyer may change altitude at any point of an action, so it crosses terrain at its highest."""
    start = journey.end.but(at=journey.path[0])
    for contact in journey.contacts:
        terrain = contact.what
        if isinstance(terrain, Terrain) and terrain.height and not _only_leaves(start, journey.path, terrain):
            flight.check_clearance(ref, highest, terrain.height, terrain.name)


def _only_leaves(start: Piece, path: Sequence[Point], terrain: Terrain) -> bool:
    """Whether a base begins partly in some terrain, and its centre does not go on to enter it."""
    if not geometry.inside(terrain.shape, [start]):
        return False
    centre = start.but(base=_PIN)
    return not any(contact.distance for contact in geometry.travel(centre, path, [terrain], ()).contacts)


def move(
    ref: Referee,
    battle: Chronopia,
    model: Model,
    path: Sequence[Point],
    altitude: Fraction | None,
    *,
    run: bool,
) -> tuple[Chronopia, str]:
    """One move action on the board."""
    check_on_table(battle, piece_of(battle, model), path)
    journey = journey_of(battle, model, path)
    flying = model.airborne or bool(altitude)
    battle = moved(battle, journey.end, journey.path)
    if flying:
        mv = flying_mv(ref, model)
        end = level_over_board(ref, battle, model, Level.aloft(model.level if altitude is None else altitude))
        flight.actions_needed(ref, mv, [model.level, end.height], 1)
        check_crossing(ref, journey, max(model.level, end.height))
        flight.note_take_off_or_landing(ref, model.position, end)
    else:
        model = battle.grounded(model).unit(model.id)
        end = model.position
        if crossed := [contact.what.name for contact in journey.contacts if isinstance(contact.what, Terrain)]:
            ref.say(f"On foot through {listed(crossed)}.", clauses.EARTHBOUND, readings.GROUND_MOVEMENT)
    if model.mv:
        flight.check_distance(ref, model.name, model.mv, journey.length, flying=flying, run=run)
    else:
        ref.say(f"{model.name} has no MV listed, so the distance is not checked.", clauses.EARTHBOUND)
    ref.note(distance=journey.length, altitude=end.height if end.airborne else 0, airborne=end.airborne)
    height = f", at {'altitude' if end.airborne else 'elevation'} {show(end.height)}" if end.height else ""
    answer = f"{model.name} moves {inches(journey.length)} to {show_point(journey.end.at)}{height}."
    return arrive(ref, battle, model, end), answer


def push(
    ref: Referee, battle: Chronopia, model: Model, path: Sequence[Point], altitude: Fraction | None
) -> tuple[Chronopia, Fraction, Terrain | None]:
    """A forced move: the battle after it, how far the model went, and what it crashed into."""
    start, journey = piece_of(battle, model), journey_of(battle, model, path)
    level = Level.aloft(altitude) if altitude is not None and model.airborne else model.position
    distance, end, struck = journey.length, journey.end, None
    for contact in journey.contacts if model.airborne else ():
        if isinstance(contact.what, Terrain) and contact.what.height and contact.what.height >= level.height:
            distance, end, struck = contact.distance, journey.end.but(at=contact.at), contact.what
            break
    reached = [p for i, p in enumerate(path) if geometry.travel(start, path[: i + 1], (), ()).length < distance]
    check_on_table(battle, start, [*reached, end.at])
    battle = moved(battle, end, [start.at, *reached, end.at])
    if struck and not level.airborne:
        level = Level.aloft(min(model.altitude, struck.height))  # It hits before it reaches the ground.
    ref.note(distance=distance)
    model = model.at(level)
    model = battle.with_units(model).grounded(model).unit(model.id)
    return arrive(ref, battle, model, model.position), distance, struck
