"""A stand's move, measured on the board."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.battle import names
from skyref_rules.army.deploying import board_of, check_on_table, check_room, moved, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.state import Base, Piece, Point, Terrain, show_point
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.triumph import clauses, readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.command import pay
from skyref_rules.triumph.movement import allowance, check_group
from skyref_rules.triumph.stand import Stand


def terrain_under(battle: Triumph, stand: Stand | None) -> tuple[str, ...]:
    piece = battle.piece(stand)
    return tuple(terrain.kind.value for terrain in geometry.under(board_of(battle), piece)) if piece else ()


def move(
    ref: Referee,
    battle: Triumph,
    stands: list[Stand],
    path: Sequence[Point],
    facing: Fraction | None,
    *,
    forced: bool,
) -> tuple[Triumph, Ruling]:
    """The first stand follows the path, and any others keep their places beside it."""
    check_group(ref, stands)
    if ref.objects:
        return battle, ref.ruling()
    lead, ids = piece_of(battle, stands[0]), {stand.id for stand in stands}
    others = [(stand, piece) for stand, piece in battle.placed() if stand.id not in ids]
    after, through, distance = battle, list[str](), Fraction(0)
    for stand in reversed(stands):
        start = piece_of(battle, stand)
        way = [(x + start.at[0] - lead.at[0], y + start.at[1] - lead.at[1]) for x, y in path]
        check_on_table(battle, start, way)
        journey = geometry.travel(start, way, board_of(battle).terrain, (piece for _, piece in others))
        # A group slides as one, and a stand that is pushed back goes on facing its enemy.
        kept = start.facing if forced or stands[1:] else journey.end.facing
        end = journey.end.but(facing=kept if facing is None else facing)
        check_on_table(battle, end)
        check_room(ref, battle.but(board=board_of(battle).without(ids)), stand, end)
        through += [contact.what.kind.value for contact in journey.contacts if isinstance(contact.what, Terrain)]
        if stand.flies and not forced:
            crossed = [battle.unit(c.what.unit) for c in journey.contacts if isinstance(c.what, Piece)]
            _check_passing(ref, stand, crossed)
            _note_zones(ref, stand, start, way, end, others)
        after, distance = moved(after, end, journey.path), journey.length
    if forced:
        ref.say("A forced move costs no command points.", readings.COST_OF_UP)
    else:
        rate = min(ref.stat("rate", None, stand.rate, stand.name) for stand in stands)
        allowance(ref, rate, list(dict.fromkeys(through)), distance, flies=stands[0].flies)
        after = pay(ref, after, stands[0].seat)
    return after, ref.ruling(f"{names(stands)}: {show(distance)} MU to {show_point(path[-1])}.", distance=distance)


def _check_passing(ref: Referee, stand: Stand, crossed: list[Stand]) -> None:
    if shooters := [other for other in crossed if other.seat != stand.seat and other.has_missiles]:
        ref.forbid(
            f"{stand.name} cannot pass over enemy missile troops: go round {names(shooters)}.",
            clauses.PASS_OVER,
            clauses.MISSILE_TROOPS,
        )
    elif crossed:
        ref.say(f"It passes over {names(crossed)}.", clauses.PASS_OVER)


def _note_zones(
    ref: Referee,
    stand: Stand,
    start: Piece,
    way: Sequence[Point],
    end: Piece,
    others: list[tuple[Stand, Piece]],
) -> None:
    """What a ZOC then forbids is the base game's, so this finds the zones and leaves the rest to the players."""
    depth = ref.number(readings.ZOC_DEPTH)
    enemies = [(other, piece) for other, piece in others if other.seat != stand.seat and not other.camp]
    in_combat = any(not geometry.gap(end, piece) for _, piece in enemies)
    entered = []
    for enemy, piece in enemies if depth else ():
        zone = _zone(piece, depth)
        on_the_way = enemy.has_missiles and geometry.travel(start, way, (), [zone]).contacts
        if on_the_way or (in_combat and geometry.overlapping(end, [zone])):
            entered.append(enemy)
    if entered:
        ref.say(f"{stand.name} is subject to the ZOC of {names(entered)}.", clauses.ZOC, readings.ZOC_DEPTH)
    ref.note(zoc=bool(entered or ref.facts.get("zoc")))


def _zone(piece: Piece, depth: Fraction) -> Piece:
    """The ground straight ahead of a stand."""
    ahead = ((piece.base.depth or piece.base.width) + depth) / 2
    (centre,), _ = geometry.fly(piece, [(Fraction(0), ahead)])
    return piece.but(at=centre, base=Base(width=piece.base.width, depth=depth))
