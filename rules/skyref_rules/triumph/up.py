"""Going Up, coming down, and what both do to casualties."""

from fractions import Fraction

from skyref_rules.army.battle import check_standing, names
from skyref_rules.board import geometry
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import player
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.core.words import counted
from skyref_rules.triumph import clauses, readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.command import cost_of_move, pay
from skyref_rules.triumph.stand import Stand

CLEAR_OF_ENEMY = 4


def half_casualty(ref: Referee, points: Fraction) -> Fraction:
    unrounded = (readings.HALF_CASUALTIES,) if points % 2 else ()
    ref.say(
        f"Half of {show(points)} points counts as lost while Up: {show(points / 2)}.",
        clauses.UP_CASUALTIES,
        *unrounded,
    )
    return points / 2


def _general_goes_up(ref: Referee) -> None:
    ref.say("With the General Up, all that is Up is in command and nothing on the map is.", clauses.UP_COMMAND)


def up_in_numbers(ref: Referee, points: Fraction, *, general: bool = False, already: Fraction = Fraction(0)) -> Ruling:
    total = already + half_casualty(ref, points)
    cost_of_move(ref, from_up=False, general_up=False, changes_level=True)
    if general:
        _general_goes_up(ref)
    ref.say("It cannot come down again in the same turn.", clauses.UP)
    in_all = f", making {show(total)} in all" if already else ""
    return ref.ruling(f"Up, it counts as {show(points / 2)} points of casualties{in_all}.", casualties=total)


def check_clear(ref: Referee, nearest: Fraction | None) -> None:
    if nearest is None:
        ref.say(f"It must land more than {CLEAR_OF_ENEMY} MU from every enemy, camp included.", clauses.UP_RETURN)
    elif nearest <= CLEAR_OF_ENEMY:
        edge = (readings.COMING_DOWN,) if nearest == CLEAR_OF_ENEMY else ()
        ref.forbid(
            f"The nearest enemy is {show(nearest)} MU away, and it must be more than {CLEAR_OF_ENEMY}.",
            clauses.UP_RETURN,
            *edge,
        )
    else:
        ref.say(f"The nearest enemy is {show(nearest)} MU away: more than {CLEAR_OF_ENEMY}.", clauses.UP_RETURN)


def down_in_numbers(ref: Referee, nearest: Fraction | None, *, general_up: bool = False) -> Ruling:
    check_clear(ref, nearest)
    cost_of_move(ref, from_up=True, general_up=general_up, changes_level=True)
    ref.say("Back on the map, it no longer counts as a casualty.", clauses.UP_CASUALTIES)
    return ref.ruling(
        f"It may come down {'there' if nearest else f'anywhere more than {CLEAR_OF_ENEMY} MU from the enemy'}."
    )


def sent_up(battle: Triumph, *stands: Stand) -> Triumph:
    """Off the map, by choice or by force."""
    board = battle.board and battle.board.without(stand.id for stand in stands)
    return battle.with_units(*(stand.but(up=True, went="up") for stand in stands)).but(board=board)


def tally(ref: Referee, battle: Triumph, seat: int) -> None:
    ref.say(f"{player(seat)}: {battle.meter(ref, seat)}", clauses.UP_CASUALTIES, readings.BREAK_POINT)
    if battle.breaks(ref, seat):
        ref.say("As it stands, that army breaks when this turn ends.")
    ref.note(casualties=battle.casualties(ref, seat))


def costed(ref: Referee, battle: Triumph, stands: list[Stand], points: Fraction | None) -> tuple[Triumph, list[Stand]]:
    """The stands with their points known, taking typed points for any that have none."""
    for stand in stands:
        if stand.cost is None and not stand.camp:
            if points is None:
                raise Missing("points", f"I need {stand.name}'s points. Give them as points: and a number.")
            battle, _ = battle.learning(stand, cost=points)
        elif points is not None and len(stands) == 1 and points != stand.worth(ref):
            ref.say(f"{stand.name} is listed at {show(stand.worth(ref))} points, which stand until an /army edit.")
    return battle, [battle.unit(stand.id) for stand in stands]


def go_up(ref: Referee, battle: Triumph, stands: list[Stand], *, confirmed: bool) -> tuple[Triumph, Ruling]:
    seat = stands[0].seat
    if walkers := [stand for stand in stands if not stand.flies]:
        mixed = (clauses.GROUP,) if len(walkers) < len(stands) else ()
        ref.forbid(f"{names(walkers)} cannot fly, so cannot go Up.", clauses.UP, *mixed)
    if there := [stand for stand in stands if stand.up]:
        ref.forbid(f"Up already: {names(there)}.", clauses.UP)
    if landed := [stand for stand in stands if stand.went == "down"]:
        ref.forbid(f"{names(landed)} came down this turn, and can go Up on your next.", clauses.UP, readings.NOT_BOTH)
    _note_contact(ref, battle, stands)
    half_casualty(ref, sum((stand.worth(ref) for stand in stands), Fraction(0)))
    after = sent_up(pay(ref, battle, seat, changes_level=True), *stands)
    if any(stand.general for stand in stands):
        _general_goes_up(ref)
    if after.breaks(ref, seat) and not confirmed and not ref.objects:
        ref.forbid("That would break your own army as this turn ends. Confirm if you mean it.", clauses.UP_CASUALTIES)
        ref.note(would_break=not ref.overridden)
    if not ref.objects or ref.facts.get("would_break"):
        tally(ref, after, seat)
    return after, ref.ruling(f"{names(stands)} {'goes' if len(stands) == 1 else 'go'} Up, for {_price(ref)}.")


def come_down(ref: Referee, battle: Triumph, stands: list[Stand], nearest: Fraction | None) -> tuple[Triumph, Ruling]:
    seat = stands[0].seat
    if here := [stand for stand in stands if not stand.up]:
        ref.forbid(f"Not Up: {names(here)}.", clauses.UP)
    if risen := [stand for stand in stands if stand.went == "up"]:
        ref.forbid(
            f"{names(risen)} went Up this turn, and can come down on your next.",
            clauses.UP,
            readings.NOT_BOTH,
        )
    check_clear(ref, nearest)
    battle = pay(ref, battle, seat, from_up=True, changes_level=True)
    battle = battle.with_units(*(stand.but(up=False, went="down") for stand in stands))
    if not ref.objects:
        tally(ref, battle, seat)
    return battle, ref.ruling(f"{names(stands)} {'comes' if len(stands) == 1 else 'come'} down, for {_price(ref)}.")


def nearest_enemy(battle: Triumph, stands: list[Stand]) -> Fraction | None:
    """Measured from where the stands have been set down, although they are still Up."""
    assert battle.board is not None
    ours = [piece for stand in stands if (piece := battle.board.piece(stand.id))]
    enemies = [piece for stand, piece in battle.placed() if stand.seat != stands[0].seat]
    return min((geometry.gap(a, b) for a in ours for b in enemies), default=None)


def lose(ref: Referee, battle: Triumph, stands: list[Stand]) -> tuple[Triumph, Ruling]:
    check_standing(ref, *stands)
    if up := [stand for stand in stands if stand.up and not stand.lost]:
        ref.forbid(f"Nothing can be fought while it is Up: {names(up)}.", clauses.UP_COMBAT)
    if any(stand.camp and stand.cost is None for stand in stands):
        ref.say(f"A sacked camp counts {show(ref.number(readings.CAMP_VALUE))}.", readings.CAMP_VALUE)
    battle = battle.with_units(*(stand.but(lost=True) for stand in stands))
    for seat in () if ref.objects else dict.fromkeys(stand.seat for stand in stands):
        tally(ref, battle, seat)
    return battle, ref.ruling(f"Destroyed: {names(stands)}.")


def lose_points(ref: Referee, battle: Triumph, seat: int, points: Fraction) -> tuple[Triumph, Ruling]:
    battle = battle.but(other_losses=tuple(lost + points * (s == seat) for s, lost in enumerate(battle.other_losses)))
    tally(ref, battle, seat)
    return battle, ref.ruling(f"{player(seat)} loses {show(points)} points.")


def _note_contact(ref: Referee, battle: Triumph, stands: list[Stand]) -> None:
    """Whether it may leave a flyer or missile troops is the base game's to say, so this only warns."""
    dangerous = [(s, piece) for s, piece in battle.placed() if s.seat != stands[0].seat and (s.flies or s.has_missiles)]
    for stand in stands:
        piece = battle.piece(stand)
        if touching := [enemy for enemy, other in dangerous if piece and not geometry.gap(piece, other)]:
            ref.say(
                f"{stand.name} touches {names(touching)}: it goes only if it could disengage.",
                clauses.DISENGAGE,
                readings.UP_FROM_COMBAT,
                readings.DISENGAGE_TEST,
            )


def _price(ref: Referee) -> str:
    return counted(int(str(ref.facts["cost"])), "command point")
