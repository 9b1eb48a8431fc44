"""A player-turn: the roll for command points, what a move costs, and the order that a refereed game keeps to."""

from collections.abc import Sequence

from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.core.basis import Basis
from skyref_rules.core.dice import Dice
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee
from skyref_rules.dice.expression import Request
from skyref_rules.league import readings as league_readings
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.judging import check_seat
from skyref_rules.play.owed import Owed
from skyref_rules.play.turn_policy import Deed, WholeSides
from skyref_rules.triumph import clauses, readings, words
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.combat_result import result_offers
from skyref_rules.triumph.edges import unfought
from skyref_rules.triumph.on_board import groups_among
from skyref_rules.triumph.stand import Stand

_COMMAND_LABELS = {
    "command", "command points", "command point", "command roll", "command die", "command dice",
    "pips", "pip", "cp", "cps",
}  # fmt: skip


# The command roll.


class RollCommand(Action, kind="triumph.RollCommand"):
    """Roll this player-turn's command points."""

    game = Triumph

    def rule(self, ref: Referee, state: State[Triumph], dice: Dice | None) -> Ruled[Triumph]:
        if state.seat != state.match.to_move:
            ref.refuse(words.not_your_roll(seat=state.match.to_move))
        _check_not_rolled(ref, state.battle)
        sides = int(ref.number(readings.COMMAND_DIE))
        ref.say(words.command_die(sides=sides), readings.COMMAND_DIE)
        if dice is None:
            return Ruled(state, words.roll_for_command())
        points = dice.roll(sides)
        return Ruled(with_command_points(ref, state, points), words.command_rolled(seat=state.seat, points=points))


def is_command_roll(state: State[Triumph], request: Request, *, bare: bool) -> bool:
    """The mover's roll is for command points if that is its whole label, or if it is their first bare one."""
    if state.seat != state.match.to_move:
        return False
    if bare:
        return state.battle.points_rolled is None and request.target is None
    return " ".join(request.label.casefold().split()) in _COMMAND_LABELS


def check_command_roll(ref: Referee, battle: Triumph, request: Request) -> None:
    _check_not_rolled(ref, battle)
    sides = ref.choice(readings.COMMAND_DIE)
    if request.reading not in (f"d{sides}", f"1d{sides}"):
        ref.refuse(words.wrong_command_die(sides=sides), readings.COMMAND_DIE)


def _check_not_rolled(ref: Referee, battle: Triumph) -> None:
    if battle.points_rolled is not None:
        ref.refuse(words.already_rolled(left=battle.points_left))


def with_command_points(ref: Referee, state: State[Triumph], points: int) -> State[Triumph]:
    battle = state.battle.but(points_rolled=max(points, 0))
    ref.say(words.command_points(points=points, spent=battle.points_spent))
    if battle.points_spent > points:
        ref.say(words.overspent())
    ref.note(command_points=battle.points_left)
    return state.with_battle(battle)


# What a move costs.


def cost_of_move(ref: Referee, *, general_up: bool, distant: bool) -> int:
    """A move on the map. `distant` says that it is beyond the General's reach."""
    cost = int(ref.number(readings.MOVE_COST))
    ref.say(words.move_cost(cost=cost), readings.MOVE_COST)
    return _from_the_map(ref, cost, general_up=general_up, distant=distant)


def cost_of_going_up(ref: Referee, *, general_up: bool, distant: bool) -> int:
    return _from_the_map(ref, _to_or_from_up(ref, clauses.UP_COST), general_up=general_up, distant=distant)


def cost_of_coming_down(ref: Referee, *, general_up: bool) -> int:
    cost, extra = _to_or_from_up(ref), int(ref.number(readings.OUT_OF_COMMAND))
    if general_up:
        ref.say(words.up_in_command(), clauses.UP_COMMAND)
    else:
        ref.say(words.up_out_of_command(extra=extra), clauses.UP_COMMAND, readings.OUT_OF_COMMAND)
        cost += extra
    ref.note(cost=cost)
    return cost


def _to_or_from_up(ref: Referee, *bases: Basis) -> int:
    cost, surcharge = int(ref.number(readings.MOVE_COST)), int(ref.number(readings.COST_OF_UP))
    # The reading goes on one line only, since a line that rests on an agreed setting shows no other label.
    reading = () if surcharge else (readings.COST_OF_UP,)
    ref.say(words.up_cost(cost=cost), *bases, readings.MOVE_COST, *reading)
    if surcharge:
        ref.say(words.up_surcharge(extra=surcharge), readings.COST_OF_UP)
    return cost + surcharge


def _from_the_map(ref: Referee, cost: int, *, general_up: bool, distant: bool) -> int:
    """The cost, with the extra for stands on the map that are out of command."""
    extra = int(ref.number(readings.OUT_OF_COMMAND)) if general_up or distant else 0
    if general_up:
        ref.say(words.map_out_of_command(extra=extra), clauses.UP_COMMAND, readings.OUT_OF_COMMAND)
    elif distant:
        ref.say(words.beyond_reach(extra=extra), readings.COMMAND_RANGE, readings.OUT_OF_COMMAND)
    ref.note(cost=cost + extra)
    return cost + extra


def beyond_reach(ref: Referee, battle: Triumph, stands: Sequence[Stand], *, typed: bool = False) -> bool:
    """Whether stands on the map are too far from their General: as the board has it, or by their player's word."""
    distance, reach = battle.distance_to_general(*stands), ref.number(readings.COMMAND_RANGE)
    if distance is None:
        if any(stand.general and stand.lost for stand in battle.side(stands[0].seat)):
            ref.say(words.general_lost(), readings.COMMAND_RANGE)
        return typed
    if distance <= reach:
        if typed:
            ref.contradict(words.general_is_near(distance=distance))
        return typed
    charged = typed or battle.measures_command
    ref.say(words.general_is_far(distance=distance, reach=reach, charged=charged), readings.COMMAND_RANGE)
    return charged


def spendable(ref: Referee, battle: Triumph) -> int:
    """The command points left, or until they are rolled, the most that could be."""
    if (left := battle.points_left) is not None:
        return left
    return max(int(ref.number(readings.COMMAND_DIE)) - battle.points_spent, 0)


def check_affordable(ref: Referee, battle: Triumph, cost: int, *bases: Basis) -> None:
    left, rolled = spendable(ref, battle), battle.points_rolled is not None
    if cost > left:
        basis = readings.MOVE_COST if rolled else readings.COMMAND_DIE
        ref.forbid(words.too_few_command_points(cost=cost, left=left, rolled=rolled), *bases, basis)


def pay(ref: Referee, battle: Triumph, stands: Sequence[Stand], cost: int) -> Triumph:
    """Charge for these stands' move, against this turn's command points."""
    check_affordable(ref, battle, cost)
    ref.stop_if_objected()
    moved = dict.fromkeys((*battle.moved, *(stand.id for stand in stands)))
    battle = battle.but(points_spent=battle.points_spent + cost, moved=tuple(moved))
    if (left := battle.points_left) is not None:
        ref.say(words.command_points_left(left=left))
        ref.note(command_points=left)
    return battle


# Who may act.


def check_may_move(ref: Referee, state: State[Triumph], stands: Sequence[Stand]) -> None:
    """The checks on any move by choice: on the map, Up or down."""
    # Coming down can be asked for as a placing, which is otherwise allowed before the game starts.
    check_seat(ref, state.match, state.seat)
    check_standing(ref, *stands)
    check_own(ref, state.seat, *stands)
    if state.seat != state.match.to_move:
        ref.forbid(words.not_your_move(seat=state.match.to_move))
    if camps := [stand for stand in stands if stand.camp]:
        ref.forbid(words.camp_cannot_move(camps=camps))
    if ref.objects:
        return
    parts = groups_among(state.battle, [stand for stand in stands if state.battle.piece(stand)])
    if len(parts) > 1:
        ref.contradict(words.group_apart(parts=parts, refereed=ref.refereed), readings.GROUP_TOUCHES)
    state.turns.spend(ref, state, stands, "move")


def command_roll(seat: int) -> Offer:
    return Offer(RollCommand(), "Roll", "for command", seat=seat, is_a_roll=True)


def owed(state: State[Triumph]) -> Owed | None:
    """What comes next, and from whom. In a free game a result is offered too, but nothing waits for it."""
    if results := state.battle.owed_results:
        return Owed(results[-1].seat, choices=result_offers(state.battle, results[-1]))
    if state.match.refereed and state.battle.points_rolled is None:
        return Owed(state.match.to_move, roll=command_roll(state.match.to_move))
    return None


class PlayerTurns(WholeSides[Triumph]):
    """A player-turn starts with the command roll, and waits for any result that is left to the players."""

    def start(self, ref: Referee, state: State[Triumph]) -> State[Triumph]:
        _ask_for_the_roll(ref)
        # Whatever was moved before the first die was only being deployed.
        battle = state.battle.rested() if state.battle.points_rolled is None else state.battle
        return state.with_battle(battle.but(measures_command=True))

    def stop(self, state: State[Triumph]) -> State[Triumph]:
        return state.with_battle(state.battle.but(measures_command=False))

    def automatic_roll(self, state: State[Triumph]) -> tuple[int, Action] | None:
        step = owed(state)
        return (step.seat, step.roll.action) if step and step.roll else None

    def can_move(self, battle: Triumph, unit: Stand) -> bool:
        return unit.id not in battle.moved

    def can_attack(self, battle: Triumph, unit: Stand) -> bool:
        return not battle.has_fought(unit)

    def actions_left(self, ref: Referee, battle: Triumph, unit: Stand) -> int:
        is_finished = unit.camp or unit.seat in battle.finished or (unit.up and unit.went)
        return 0 if is_finished else super().actions_left(ref, battle, unit)

    def to_act(self, battle: Triumph, seat: int) -> list[str]:
        def is_fresh(stand: Stand) -> bool:
            return not (stand.camp or battle.has_acted(stand))

        bands = () if seat in battle.finished else battle.warbands(seat)
        return [band.name for band in bands if any(map(is_fresh, band.standing))]

    def spend(
        self, ref: Referee, state: State[Triumph], units: Sequence[Stand], deed: Deed, count: int = 1
    ) -> State[Triumph]:
        if deed == "move":
            self._check_move(ref, state, units)
        else:
            self._check_combat(ref, state, units[0])
        return state

    def left_undone(self, state: State[Triumph]) -> Message | None:
        is_theirs = state.seat == state.match.to_move and not state.battle.owed_results
        pairs = unfought(state.battle, state.seat) if is_theirs else []
        return words.combats_unfought(stands=[stand for stand, _ in pairs]) if pairs else None

    def done(self, ref: Referee, state: State[Triumph], standing_still: tuple[int, ...] = ()) -> State[Triumph]:
        _check_no_result_owed(ref, state)
        after = super().done(ref, state)
        if not (after.match.result or ref.objects):
            _ask_for_the_roll(ref)
        return after

    def _check_move(self, ref: Referee, state: State[Triumph], stands: Sequence[Stand]) -> None:
        _check_no_result_owed(ref, state)
        if state.battle.points_rolled is None:
            remedies = () if state.battle.owed_results else _way_on(state)
            ref.forbid(words.command_not_rolled(), readings.COMMAND_DIE, remedies=remedies)
        if again := [stand for stand in stands if not self.can_move(state.battle, stand)]:
            ref.forbid(words.already_moved(stands=again))

    def _check_combat(self, ref: Referee, state: State[Triumph], stand: Stand) -> None:
        if state.seat != state.match.to_move:
            ref.forbid(words.not_your_combat(seat=state.match.to_move))
        elif stand.seat != state.seat:
            ref.forbid(words.not_your_stand(stand=stand))
        _check_no_result_owed(ref, state)
        if not self.can_attack(state.battle, stand):
            ref.forbid(words.already_fought(stand=stand))


def _check_no_result_owed(ref: Referee, state: State[Triumph]) -> None:
    results = state.battle.owed_results
    for clash in results:
        said = words.result_owed(loser=state.battle.loser_of(clash), margin=clash.margin, seat=clash.seat)
        ref.forbid(said, remedies=_way_on(state) if clash is results[-1] else ())


def _way_on(state: State[Triumph]) -> tuple[Offer, ...]:
    """The step that is owed, if it is this player's to take."""
    step = owed(state)
    return step.offers if step and step.seat == state.seat else ()


def _ask_for_the_roll(ref: Referee) -> None:
    if ref.choice(league_readings.WHOSE_DICE) == "own":
        ref.say(words.roll_your_own_die())
