"""The league's line of sight and cover: between two models on the board, or from numbers."""

from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.corridor import Corridor, Obstacle, blocked, corridor_between, depth_through
from skyref_rules.board.state import Piece, Terrain
from skyref_rules.chronopia import clauses, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.flight.altitude import MODEL_HEIGHT, WOODED, surface
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.shooting import words
from skyref_rules.chronopia.shooting.ranges import measure_range
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import OtherSetting, Referee, Ruling
from skyref_rules.league import clauses as league
from skyref_rules.league import readings as league_readings

_WOODS_DEPTH = 3
_COVER_WITHIN = 1
_HALF = Fraction(1, 2)
_STRAIGHT_LINES = OtherSetting("Propose straight-line sight", "sight", "straight-line")


@dataclass(frozen=True)
class View:
    los: bool
    blocked: Fraction
    corridor: Corridor
    blockers: tuple[Terrain | Piece, ...]
    hidden_by: tuple[str, ...] = ()
    """The blockers' names, if there is no line of sight."""


@dataclass(eq=False)
class _Between:
    """Something in the corridor, with its name and height."""

    obstacle: Obstacle
    name: str
    top: Fraction

    @property
    def wooded(self) -> bool:
        return isinstance(self.obstacle.what, Terrain) and self.obstacle.what.kind in WOODED


def look(ref: Referee, battle: Chronopia, shooter: Model, target: Model) -> tuple[View, Ruling]:
    distance = geometry.gap(piece_of(battle, shooter), piece_of(battle, target))
    total = measure_range(ref, distance, shooter.position, target.position)
    view = sight_between(ref, battle, shooter, target)
    cover = cover_for(ref, view.blocked) if view.los else None
    ref.note(distance=distance, range=total, los=view.los, blocked=view.blocked, cover=cover or "none")
    return view, ref.ruling(
        words.looked(shooter=shooter, target=target, total=total, cover=cover and cover_name(cover))
    )


def sight_between(ref: Referee, battle: Chronopia, shooter: Model, target: Model) -> View:
    corridor, between = _survey(battle, shooter, target)
    if shooter.level == target.level:
        hiding = _hiding_at_one_level(ref, corridor, between, target)
        covering = _solid(between)
    else:
        hiding = _hiding_across_heights(ref, corridor, between, shooter, target)
        near = [thing for thing in _solid(between) if thing.obstacle.from_b <= _COVER_WITHIN]
        covering = [thing for thing in near if thing.top > target.level]
        if hiding and not _hiding_across_heights(_with_straight_lines(ref), corridor, between, shooter, target):
            _offer_straight_line(ref)
    if hiding:
        _explain_models_in_the_way(ref, battle, hiding)
        return View(False, Fraction(1), corridor, _things(hiding), tuple(_names(hiding)))
    if covering:
        ref.say(words.covered_by(things=_names(covering)), league.COVER, league.HEIGHTS)
    return View(True, _share(covering), corridor, _things(covering))


def _hiding_at_one_level(ref: Referee, corridor: Corridor, between: list[_Between], target: Model) -> list[_Between]:
    head = target.level + MODEL_HEIGHT
    tall = [thing for thing in _solid(between) if thing.top >= head]
    if _share(tall) == 1:
        ref.say(words.hidden_at_one_level(things=_names(tall)), league.LOS, league_readings.WHOLLY_BLOCKED)
        return tall
    woods = [thing for thing in between if thing.wooded]
    return woods if woods and not _sees_through(ref, corridor, woods) else []


def _hiding_across_heights(
    ref: Referee, corridor: Corridor, between: list[_Between], shooter: Model, target: Model
) -> list[_Between]:
    failures = {thing: failed for thing in between if (failed := _tests(ref, thing, shooter, target))}
    walls, woods = _solid(list(failures)), [thing for thing in failures if thing.wooded]
    if walls and _walls_hide(ref, walls, failures[walls[0]][0]):
        return walls
    if woods and not _sees_through(ref, corridor, woods):
        return woods
    if walls:
        ref.say(words.partly_hidden(things=_names(walls)), league.LOS_HEIGHTS, league_readings.PART_OF_THE_CORRIDOR)
    elif between and not woods:
        ref.say(words.sees_over(things=_names(between)), league.LOS_HEIGHTS, league_readings.SIGHT_ACROSS_HEIGHTS)
    if between:
        ref.say(words.cover_across_heights(), league.COVER_HEIGHTS)
    return []


def _walls_hide(ref: Referee, walls: list[_Between], failure: Message) -> bool:
    """Whether things that fail a test across heights take up enough of the corridor to hide the target."""
    filled = _share(walls) == 1
    if not filled and ref.choice(league_readings.PART_OF_THE_CORRIDOR) != "hides":
        return False
    reading = league_readings.SIGHT_ACROSS_HEIGHTS if filled else league_readings.PART_OF_THE_CORRIDOR
    ref.say(words.hidden_across_heights(things=_names(walls), failure=failure), league.LOS_HEIGHTS, reading)
    return True


def _explain_models_in_the_way(ref: Referee, battle: Chronopia, hiding: list[_Between]) -> None:
    models = [battle.unit(thing.unit) for thing in _things(hiding) if isinstance(thing, Piece)]
    if any(model.flies for model in models):
        ref.say(words.flyers_block_sight(), league.LOS, clauses.LOS)
    elif models:
        ref.say(words.models_block_sight(), league.LOS)


def _solid(things: list[_Between]) -> list[_Between]:
    return [thing for thing in things if not thing.wooded]


def _things(things: list[_Between]) -> tuple[Terrain | Piece, ...]:
    return tuple(thing.obstacle.what for thing in things)


def _names(things: list[_Between]) -> list[str]:
    return [thing.name for thing in things]


def _survey(battle: Chronopia, shooter: Model, target: Model) -> tuple[Corridor, list[_Between]]:
    """What is in the corridor and reaches the heights between the two."""
    board, ends = board_of(battle), [(model, piece_of(battle, model)) for model in (shooter, target)]
    underfoot = [
        terrain
        for model, piece in ends
        for terrain in geometry.under(board, piece)
        if not model.airborne and terrain.kind not in WOODED and surface(terrain)
    ]
    terrain = (piece for piece in board.terrain if piece not in underfoot)
    corridor = corridor_between(ends[0][1], ends[1][1], terrain, board.pieces)
    between, lower = [], min(shooter.level, target.level)
    for obstacle in corridor.obstacles:
        if isinstance(obstacle.what, Terrain):
            name, top, overhead = obstacle.what.name, obstacle.what.height, False
        else:
            model = battle.unit(obstacle.what.unit)
            if not battle.in_play(model):
                continue
            name, top = model.name, model.level + MODEL_HEIGHT
            overhead = model.airborne and model.level >= _eye_line(obstacle, shooter, target)
        if top > lower and not overhead:
            between.append(_Between(obstacle, name, top))
    return corridor, between


def _eye_line(obstacle: Obstacle, shooter: Model, target: Model) -> Fraction:
    """The highest that the line between two heads gets as it passes something. Sight goes under a flyer there."""
    if shooter.level < target.level:
        from_low, from_high = obstacle.far_edge_from_a, obstacle.from_b
    else:
        from_low, from_high = obstacle.far_edge_from_b, obstacle.from_a
    low, high = sorted((shooter.level, target.level))
    return high + MODEL_HEIGHT - ((high - low) * from_high / (from_low + from_high) if from_high else 0)


def _tests(ref: Referee, thing: _Between, shooter: Model, target: Model) -> list[Message]:
    """Woods are judged at their edge nearest the lower model, which is also where a straight line is lowest."""
    found, far = thing.obstacle, thing.wooded or _by_straight_line(ref)
    if shooter.level > target.level:
        gaps = found.far_edge_from_a if far else found.from_a, found.from_b
    else:
        gaps = found.far_edge_from_b if far else found.from_b, found.from_a
    low, high = sorted((shooter.level, target.level))
    return _failed_tests(ref, high, low, thing.top, *gaps)


def _sees_through(ref: Referee, corridor: Corridor, woods: list[_Between]) -> bool:
    pieces = [thing.obstacle.what for thing in woods if isinstance(thing.obstacle.what, Terrain)]
    depth = depth_through(corridor, pieces)
    said = words.woods_are_thin if depth < _WOODS_DEPTH else words.woods_block_sight
    ref.say(said(depth=depth, woods=_names(woods)), league.WOODS, league_readings.WOODS_DEPTH)
    return depth < _WOODS_DEPTH


def _share(things: list[_Between]) -> Fraction:
    return blocked(thing.obstacle for thing in things)


def cover_name(cover: str) -> Message:
    return words.cover_name(cover=cover)


def cover_for(ref: Referee, share: Fraction) -> str:
    """From the share of the corridor's width that is blocked."""
    if not share:
        ref.say(words.corridor_clear(), league.COVER)
        return "none"
    if share == _HALF:
        cover = ref.choice(league_readings.HALF_COVER)
        ref.say(words.corridor_half_blocked(cover=cover_name(cover)), league.COVER, league_readings.HALF_COVER)
    else:
        cover = "soft" if share < _HALF else "hard"
        ref.say(words.corridor_blocked(share=share, cover=cover), league.COVER)
    cover_modifier(ref, cover)
    return cover


def cover_modifier(ref: Referee, cover: str) -> int:
    if cover == "none":
        return 0
    basis = readings.SOFT_COVER if cover == "soft" else readings.HARD_COVER
    modifier = -int(ref.number(basis))
    ref.say(words.cover_to_hit(cover=cover_name(cover), modifier=modifier), basis)
    return modifier


def cover_in_numbers(ref: Referee, share: Fraction) -> Ruling:
    cover = cover_for(ref, share)
    if share == 1:
        ref.say(words.corridor_filled(), league.LOS, league_readings.WHOLLY_BLOCKED)
    return ref.ruling(words.cover_found(cover=cover_name(cover)), cover=cover)


def sight_in_numbers(
    ref: Referee, high: Fraction, low: Fraction, top: Fraction, high_gap: Fraction, low_gap: Fraction
) -> Ruling:
    if high < low:
        ref.say(words.models_swapped())
        high, low, high_gap, low_gap = low, high, low_gap, high_gap
    head = high + MODEL_HEIGHT
    ref.say(words.higher_head(height=MODEL_HEIGHT, head=head), league.HEIGHTS)
    clause, reading = league.LOS_HEIGHTS, league_readings.SIGHT_ACROSS_HEIGHTS
    if top <= low:
        ref.say(words.obstacle_is_below(), league.LOS, clause)
    elif high == low and top >= head:
        ref.forbid(words.obstacle_as_tall(), league.LOS, league_readings.WHOLLY_BLOCKED)
    elif high == low:
        ref.say(words.obstacle_gives_cover(), league.COVER, league_readings.WHOLLY_BLOCKED)
    elif failed := _failed_tests(ref, high, low, top, high_gap, low_gap):
        ref.forbid(words.obstacle_hides_them(), clause, reading)
        for failure in failed:
            ref.say(words.sight_fails(failure=failure), reading if _by_straight_line(ref) else clause)
        if not _failed_tests(_with_straight_lines(ref), high, low, top, high_gap, low_gap):
            _offer_straight_line(ref)
    else:
        passed = words.passes_the_three_tests(head=head, top=top, high_gap=high_gap, low_gap=low_gap)
        ref.say(words.passes_the_straight_line() if _by_straight_line(ref) else passed, clause, reading)
        ref.say(words.obstacle_covers_if_near(), league.COVER_HEIGHTS)
    return ref.ruling(words.they_see_each_other(), los=not ref.objects)


def _failed_tests(
    ref: Referee, high: Fraction, low: Fraction, top: Fraction, high_gap: Fraction, low_gap: Fraction
) -> list[Message]:
    """Why an obstacle hides two models at different levels from each other. Empty if it does not."""
    head = high + MODEL_HEIGHT
    if _by_straight_line(ref):
        line = head - (high - low) * high_gap / (high_gap + low_gap) if high_gap else head
        return [] if line > top else [words.fails_the_straight_line(line=round(line, 3), top=top)]
    if head <= top:
        return [words.fails_test_a(head=head, top=top)]
    failed = []
    if high_gap >= low_gap:
        failed.append(words.fails_test_b(high_gap=high_gap, low_gap=low_gap))
    if high_gap >= head - top:
        failed.append(words.fails_test_c(high_gap=high_gap, difference=head - top))
    return failed


def _by_straight_line(ref: Referee) -> bool:
    return ref.choice(league_readings.SIGHT_ACROSS_HEIGHTS) == "straight-line"


def _with_straight_lines(ref: Referee) -> Referee:
    """A referee to try a sighting on, as if the players had agreed on straight lines."""
    return Referee({**ref.settings, _STRAIGHT_LINES.setting: _STRAIGHT_LINES.value})


def _offer_straight_line(ref: Referee) -> None:
    ref.say(words.straight_line_is_clear(), league_readings.SIGHT_ACROSS_HEIGHTS)
    ref.note(straight_line=True)
    ref.other_setting = _STRAIGHT_LINES
