"""Where on the board a flyer may be and go: over terrain and bases, and never through them."""

import math
from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.battle import board_of
from skyref_rules.board import geometry
from skyref_rules.board.geometry import Contact, Journey
from skyref_rules.board.plane import Frame, rounded_point, xy
from skyref_rules.board.state import Base, Kind, Piece, Point, Terrain
from skyref_rules.chronopia import clauses, d20, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.reach import ARMS_LENGTH, striking_altitude
from skyref_rules.chronopia.flight import words
from skyref_rules.chronopia.flight.altitude import GROUND, MODEL_HEIGHT, Level, check_clearance, surface
from skyref_rules.chronopia.flight.pace import going_on_foot
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.stats import Movement
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.deploying import moved
from skyref_rules.movement.going import Going
from skyref_rules.movement.surroundings import Surroundings

_LAST_INCH = 1
_PIN = Base(width=Fraction(1, 100))


def flying_mv(ref: Referee, model: Model) -> Movement:
    if model.mv is None:
        raise Missing("mv", f"I need {model.name}'s MV, if it flies. Give it like mv:3/6:12.")
    if not model.mv.air:
        ref.forbid(words.does_not_fly(model=model), clauses.MV_STAT)
    return model.mv


def mv_in_use(ref: Referee, model: Model, typed: Movement | None) -> Model:
    """The model as it counts for one move. In a free game a typed MV wins over the army's, and says so."""
    if typed is None:
        return model
    if model.mv not in (None, typed):
        said = words.mv_contradicted if ref.refereed else words.mv_as_typed
        ref.contradict(said(model=model, typed=str(typed)), claim=words.mv_claimed(model=model, typed=str(typed)))
    return model.but(mv=typed)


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
                check_clearance(ref, level.height, terrain.height, terrain.name)
    return level


def check_not_buried(ref: Referee, battle: Chronopia, model: Model) -> None:
    """A flyer cannot be put down inside something solid."""
    if model.airborne and (piece := battle.piece(model)):
        for terrain in geometry.under(board_of(battle), piece):
            if (top := surface(terrain)) >= model.altitude:
                inside = words.inside_terrain(altitude=model.altitude, model=model, terrain=terrain, top=top)
                ref.forbid(inside, clauses.OVER_TERRAIN, readings.CROSSING_TERRAIN)


def check_crossing(ref: Referee, journey: Journey, highest: Fraction) -> None:
    """A flyer may change altitude at any point of an action, so it crosses terrain at its highest."""
    start = journey.end.but(at=journey.path[0])
    for contact in journey.contacts:
        terrain = contact.what
        if isinstance(terrain, Terrain) and terrain.height and not _only_leaves(start, journey.path, terrain):
            check_clearance(ref, highest, terrain.height, terrain.name)


def _only_leaves(start: Piece, path: Sequence[Point], terrain: Terrain) -> bool:
    """Whether a base begins partly in some terrain, and its centre does not go on to enter it."""
    if not geometry.inside(terrain.shape, [start]):
        return False
    centre = start.but(base=_PIN)
    return not any(contact.distance for contact in geometry.travel(centre, path, [terrain], ()).contacts)


def check_landing(ref: Referee, battle: Chronopia, model: Model, height: Fraction) -> None:
    """On a board, a flyer lands on what is under it. A building may have lower floors."""
    if (piece := battle.piece(model)) is None or height == (ground := battle.ground_under(piece)):
        return
    buildings = (terrain for terrain in geometry.under(board_of(battle), piece) if terrain.kind == Kind.BUILDING)
    if not any(height < building.height for building in buildings):
        nothing = words.nothing_to_land_on(model=model, height=height, ground=ground)
        ref.forbid(nothing, clauses.TERRAIN_HEIGHT, readings.ALTITUDE_FROM_TABLE)


def surroundings(battle: Chronopia, model: Model, start: Fraction | None = None) -> Surroundings[Model]:
    """For a model as it will end its move. A flyer that changes altitude may be anywhere from `start` to there."""
    if not model.airborne:
        return Surroundings(battle, [model], going_on_foot(battle))
    altitudes = (model.altitude, start or model.altitude)

    def blocks(mover: Model, thing: Model | Terrain) -> bool:
        if isinstance(thing, Terrain):
            return thing.height >= max(altitudes)
        return thing.seat != mover.seat and all(_touches(altitude, thing) for altitude in altitudes)

    return Surroundings(battle, [model], Going(blocks=blocks))


def met_on_the_way(
    around: Surroundings[Model], attacker: Model, start: Piece, end: Piece, ignoring: Sequence[Piece] = ()
) -> Contact | None:
    """The first thing that stops an attacker. A flyer must be down to its striking altitude for the last inch."""
    blocked = around.obstacle([start, end], ignoring)
    if blocked or not attacker.airborne or start.at == end.at:
        return blocked
    back = min(math.dist(xy(end.at), xy(start.at)), _LAST_INCH)
    levelled = start.but(at=rounded_point(Frame.towards(xy(end.at), xy(start.at)).on_table(back)))
    ignored = [*ignoring, *around.bases_under(start)]
    for contact in around.met([levelled, end]):
        if isinstance(contact.what, Piece) and contact.what not in ignored:
            other = around.battle.unit(contact.what.unit)
            if other.seat != attacker.seat and _touches(attacker.altitude, other):
                return contact
    return None


def _touches(altitude: Fraction, model: Model) -> bool:
    """Whether a flyer at this altitude cannot pass a model's base without meeting it."""
    if abs(altitude - model.level) < MODEL_HEIGHT:
        return True
    return striking_altitude(altitude, model.position, model.sz or 1) == altitude


def terrain_around(battle: Chronopia, model: Model, piece: Piece) -> Terrain | None:
    """Anything solid that a flyer would be inside, if it stopped there."""
    if not model.airborne:
        return None
    board = board_of(battle)
    # A base that only clips a building could not leave it again.
    clipped = (
        each for each in board.terrain if each.kind == Kind.BUILDING and geometry.overlaps(piece, each.footprint)
    )
    return next((each for each in (*geometry.under(board, piece), *clipped) if surface(each) >= model.altitude), None)


def perch_of(battle: Chronopia, model: Model) -> Terrain | None:
    """The building or wall that a model stands on."""
    piece = battle.piece(model)
    if piece is None or model.airborne or not model.elevation:
        return None
    built = (each for each in geometry.under(board_of(battle), piece) if each.is_built)
    return max(built, key=lambda terrain: terrain.height, default=None)


def gets_to_the_edge(model: Model, gap: Fraction, weapon: Fraction = Fraction(0)) -> bool:
    """Whether a model on a roof could cross it to strike something this far away. A wall may be very long."""
    return model.mv is None or gap <= model.mv.ground + ARMS_LENGTH + weapon


def striking_gap(ref: Referee, battle: Chronopia, attacker: Model, target: Model, weapon: Fraction) -> Fraction | None:
    """The gap that a strike has to cross. Between a tower's defender and a flyer, it runs from the tower."""
    gap = battle.gap(attacker, target)
    if gap is None or gap <= ARMS_LENGTH + weapon or attacker.airborne == target.airborne:
        return gap
    defender, flyer = (target, attacker) if attacker.airborne else (attacker, target)
    # The defender comes to the edge only when it chooses to fight.
    if attacker.airborne and not battle.are_engaged(attacker, target):
        return gap
    perch, piece = perch_of(battle, defender), battle.piece(flyer)
    if not (perch and piece and gets_to_the_edge(defender, gap, weapon)):
        return gap
    gap = geometry.gap(piece, perch)
    ref.say(words.gap_from_the_tower(flyer=flyer, gap=gap, perch=perch, defender=defender), readings.ARMS_LENGTH)
    return gap


def falls(ref: Referee, ld: int, dice: Dice, modifier: int = 0) -> bool:
    """Make the LD test of a flyer that has survived a crash."""
    ref.say(words.survivor_tests(ld=ld, modifier=modifier), clauses.CRASH_FALL)
    fell = not d20.roll(ref, dice, ld + modifier, "LD")[1]
    if fell:
        ref.say(words.survivor_falls(), clauses.CRASH_FALL, readings.FALLING)
    ref.note(falls=fell)
    return fell


def fallen(ref: Referee, battle: Chronopia, model: Model) -> Chronopia:
    """The battle with a flyer on whatever is below it, or beside any base that is there."""
    model = model.taken_to(ref, GROUND)
    battle = battle.with_units(model).grounded(model).disengaging(model)
    model, piece = battle.unit(model.id), battle.piece(model)
    if piece is None or not geometry.overlapping(piece, battle.in_the_way(model)):
        return battle
    spot = Surroundings(battle, [model]).nearest_spot(piece, any_level=True)
    return moved(ref, battle, spot, [piece.at, spot.at]).grounded(model) if spot else battle


def within_ceilings(ref: Referee, battle: Chronopia) -> Chronopia:
    """In free play a typed MV can take a model higher than its own allows. A refereed turn goes by the list."""
    for model in battle.units:
        if model.mv and model.altitude > model.mv.ceiling and not model.destroyed:
            lowered, piece = model.taken_to(ref, Level.aloft(Fraction(model.mv.ceiling))), battle.piece(model)
            battle = battle.with_units(lowered)
            if not lowered.airborne or (piece and not _has_room(battle, lowered, piece)):
                battle = fallen(ref, battle, lowered)
            ref.warn(words.brought_down(model=model, level=battle.unit(model.id).level), clauses.ALTITUDE)
    return battle


def _has_room(battle: Chronopia, flyer: Model, piece: Piece) -> bool:
    return not (terrain_around(battle, flyer, piece) or geometry.overlapping(piece, battle.in_the_way(flyer)))
