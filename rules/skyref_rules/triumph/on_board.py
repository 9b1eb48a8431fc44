"""A stand's surroundings and its move, measured on the board."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.deploying import board_of, check_on_table, check_room, moved, piece_of
from skyref_rules.army.unit import names
from skyref_rules.board import geometry
from skyref_rules.board.state import Base, Piece, Point, Terrain, show_point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.core.words import listed
from skyref_rules.triumph import clauses, readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.command import cost_of_move, in_command_points, pay
from skyref_rules.triumph.movement import allowance, check_group, holding, note_untyped, rate_of
from skyref_rules.triumph.stand import Stand


def terrain_under(ref: Referee, battle: Triumph, stand: Stand) -> tuple[str, ...]:
    piece = battle.piece(stand)
    under = geometry.under(board_of(battle), piece) if piece else ()
    if under:
        ref.say(f"On the board, {stand.name} is in {listed(terrain.name for terrain in under)}.", readings.IN_TERRAIN)
    return tuple(dict.fromkeys(terrain.kind.value for terrain in under))


def nearest_enemy(battle: Triumph, stands: Sequence[Stand]) -> Fraction | None:
    """Measured from where the stands have been set down, although they are still Up."""
    ours = [piece for stand in stands if (piece := board_of(battle).piece(stand.id))]
    return min((geometry.gap(own, piece) for own in ours for _, piece in _enemies(battle, stands[0])), default=None)


def in_contact(battle: Triumph, stands: Sequence[Stand]) -> list[Stand]:
    """The enemies that touch any of these stands."""
    ours = [piece for stand in stands if (piece := battle.piece(stand))]
    return [enemy for enemy, piece in _enemies(battle, stands[0]) if any(not geometry.gap(own, piece) for own in ours)]


def _enemies(battle: Triumph, stand: Stand) -> list[tuple[Stand, Piece]]:
    return [(other, piece) for other, piece in battle.placed() if other.seat != stand.seat]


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
    if not forced:
        check_group(ref, stands)
    if ref.objects:
        return battle, ref.ruling()
    lead, others = piece_of(battle, stands[0]), battle.lifted(*stands)
    after, through, distance = battle, list[str](), Fraction(0)
    # The lead stand goes last, so that its path is the one that the picture shows.
    for stand in reversed(stands):
        start = piece_of(battle, stand)
        way = [(x + start.at[0] - lead.at[0], y + start.at[1] - lead.at[1]) for x, y in path]
        check_on_table(battle, start, way)
        journey = geometry.travel(start, way, board_of(battle).terrain, others.in_the_way(stand))
        # A group slides as one, and a stand that is pushed back goes on facing its enemy.
        kept = start.facing if forced or stands[1:] else journey.end.facing
        end = journey.end.but(facing=kept if facing is None else facing)
        check_on_table(battle, end)
        check_room(ref, others, stand, end)
        after, distance = moved(after, end, journey.path), journey.length
        # Turning where it stops can put a corner into terrain that the move itself missed.
        met = *journey.contacts, *geometry.travel(end, (), board_of(battle).terrain, ()).contacts
        through += [contact.what.kind.value for contact in met if isinstance(contact.what, Terrain)]
        if not forced:
            _check_passing(
                ref, stand, [battle.unit(c.what.unit) for c in journey.contacts if isinstance(c.what, Piece)]
            )
            _note_zones(ref, battle, stand, way, end)
    answer = f"{names(stands)}: {show(distance)} MU to {show_point(path[-1])}"
    if forced:
        ref.say("A forced move costs no command points.")
        return after, ref.ruling(f"{answer}.", distance=distance, cost=0)
    allowance(ref, _rate(ref, stands), list(dict.fromkeys(through)), distance, flies=stands[0].flies)
    if ref.objects:
        return battle, ref.ruling(distance=distance)
    if stands[0].flies and (held_by := holding(ref, in_contact(battle, stands))):
        ref.say(
            f"Leaving {names(held_by)} takes the usual test, at its base rate.",
            clauses.DISENGAGE,
            readings.DISENGAGE_TEST,
        )
    cost = cost_of_move(ref, general_up=battle.general_is_up(stands[0].seat))
    return pay(ref, after, cost), ref.ruling(f"{answer}, for {in_command_points(cost)}.", distance=distance)


def _rate(ref: Referee, stands: list[Stand]) -> Fraction:
    if unknown := next((stand for stand in stands if stand.rate is None), None):
        edit = code(f"/army edit unit:{unknown.name} stats:rate4")
        raise Unreadable(f"I need {unknown.name}'s normal rate in MU. Give it like {edit}.")
    return rate_of(ref, stands, None)


def _check_passing(ref: Referee, stand: Stand, crossed: list[Stand]) -> None:
    enemies = [other for other in crossed if other.seat != stand.seat]
    if not crossed:
        return
    if not stand.flies:
        ref.say(
            f"{stand.name} does not fly: check that it may pass through {names(crossed)}.", readings.PASSING_THROUGH
        )
    elif shooters := [other for other in enemies if other.has_missiles]:
        ref.forbid(
            f"{stand.name} cannot pass over enemy missile troops: go round {names(shooters)}.",
            clauses.PASS_OVER,
            clauses.MISSILE_TROOPS,
        )
    else:
        ref.say(f"{stand.name} passes over {names(crossed)}.", clauses.PASS_OVER)
        note_untyped(ref, enemies)


def _note_zones(ref: Referee, battle: Triumph, stand: Stand, way: Sequence[Point], end: Piece) -> None:
    """What a ZOC then forbids is the base game's, so this finds the zones and leaves the rest to the players."""
    if not stand.flies:
        return
    start, depth, enemies = piece_of(battle, stand), ref.number(readings.ZOC_DEPTH), _enemies(battle, stand)
    in_combat = any(not geometry.gap(end, piece) for _, piece in enemies)
    zones = [(enemy, _zone(piece, depth)) for enemy, piece in enemies if not enemy.camp]
    entered = [
        enemy
        for enemy, zone in zones
        if (enemy.has_missiles and geometry.travel(start, way, (), [zone]).contacts)
        or (in_combat and geometry.overlapping(end, [zone]))
    ]
    if entered:
        ref.say(f"{stand.name} is subject to the ZOC of {names(entered)}.", clauses.ZOC, readings.ZOC_DEPTH)
    ref.note(zoc=bool(entered or ref.facts.get("zoc")))


def _zone(piece: Piece, depth: Fraction) -> Piece:
    """The ground straight ahead of a stand."""
    ahead = ((piece.base.depth or piece.base.width) + depth) / 2
    (centre,), _ = geometry.fly(piece, [(Fraction(0), ahead)])
    return piece.but(at=centre, base=Base(width=piece.base.width, depth=depth))
