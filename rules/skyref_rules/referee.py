"""The library's three questions: what could be done, is this legal, and what comes of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.core.words import listed
from skyref_rules.match.standing_orders import Orders
from skyref_rules.match.state import Match, Terms
from skyref_rules.opponent import choosing
from skyref_rules.opponent.choosing import Decision, Level
from skyref_rules.orders.order import Order
from skyref_rules.orders.preview import preview
from skyref_rules.orders.reading import read_order
from skyref_rules.orders.running import Advanced, RunningOrder, Stop, advance, begin
from skyref_rules.orders.stepping import OrderStep
from skyref_rules.play import inviting, rolls  # noqa: F401  (No game imports these, and `from_json` needs their kinds.)
from skyref_rules.play.action import Action, Offer, State
from skyref_rules.play.judging import judge
from skyref_rules.play.menu import Menu
from skyref_rules.position import Position, new_battle
from skyref_rules.registry import GAMES


@dataclass(frozen=True)
class Circumstances:
    """What a ruling may depend on that is no part of the position."""

    entry: int = 0
    """The number that the caller's log will give the action."""
    agreed: bool = False
    """The other players have agreed to it."""
    overridden: bool = False
    """They have agreed to allow it whatever the rules say."""
    standing_orders: Mapping[int, Orders] = field(default_factory=dict)


_USUAL = Circumstances()


def new_game(system: str, terms: Terms | None = None, settings: Mapping[str, str] | None = None) -> Position:
    """A game for two, with both players seated and no armies yet."""
    match = Match(terms=terms or Terms(), stage="playing", settings=dict(settings or {}), fresh_turn=True)
    return Position(match=match, battle=new_battle(system))


def check(position: Position, seat: int, action: Action, circumstances: Circumstances = _USUAL) -> Ruling:
    """Rule on an action without doing it. Like `apply`, it raises `Unreadable` if a stat that it needs is missing."""
    return apply(position, seat, action, None, circumstances)[1]


def apply(
    position: Position, seat: int, action: Action, dice: Dice | None, circumstances: Circumstances = _USUAL
) -> tuple[Position, Ruling]:
    """The next position, which is the same one if the ruling is no.

    With no dice the action stops short of its first roll, which gives the position for a preview.
    """
    ref = Referee(position.match.settings, overridden=circumstances.overridden)
    judged = judge(ref, state_of(position, seat, circumstances), action, dice)
    return position_of(judged.ruled.state) if judged.ruling.allowed else position, judged.ruling


@dataclass(frozen=True)
class OrderRun:
    position: Position
    steps: tuple[OrderStep, ...]
    stopped: Stop
    rest: RunningOrder | None = None
    """What is left of it while it waits. Give this to `run_order` to go on."""
    why: str = ""
    """What was refused, or which die is needed."""


def run_order(
    position: Position,
    seat: int,
    order: str | Order | RunningOrder,
    dice: Dice | None,
    circumstances: Circumstances = _USUAL,
) -> OrderRun:
    """Carry an order out as far as it will go. With no dice it is a preview, in which every roll comes to nothing.

    A new order is checked whole before any of it is done. Text that cannot be read raises `Unreadable`.
    """
    state = state_of(position, seat, circumstances)
    if isinstance(order, RunningOrder):
        running = order
    else:
        seen = preview(state, read_order(order, state) if isinstance(order, str) else order)
        if seen.refusal:
            return OrderRun(position, (), "refused", why=seen.refusal.ruling.answer)
        if seen.needs_agreement and not circumstances.agreed:
            return OrderRun(position, (), "refused", why=f"The others must agree to {listed(seen.claims)}.")
        running = begin(state, seen.order)
    steps = []
    while isinstance(result := advance(state, running, dice), Advanced):
        state, running = result.state, result.running
        steps.append(result.step)
    rest = None if result.reason in ("finished", "lapsed", "spoiled") else running
    return OrderRun(position_of(state), tuple(steps), result.reason, rest, str(result.why))


def offers(
    position: Position,
    seat: int,
    circumstances: Circumstances = _USUAL,
    where: Callable[[Offer], bool] | None = None,
) -> Iterator[tuple[Offer, Ruling]]:
    """The whole menu as one list: each offer that `apply` would take just as it is, with its ruling.

    `where` passes over some before the cost of checking them.
    """
    whole = menu(position, seat, circumstances)
    for plain in whole.everything():
        ways = [plain, declared] if (declared := whole.offering.declaring(plain)) else [plain]
        for offer in filter(where, ways):
            if ruling := _if_allowed(position, seat, offer, circumstances):
                yield offer, ruling
                break


def _if_allowed(position: Position, seat: int, offer: Offer, circumstances: Circumstances) -> Ruling | None:
    try:
        ruling = check(position, seat, offer.action, circumstances)
    except Unreadable:
        return None
    return ruling if ruling.allowed else None


def menu(position: Position, seat: int, circumstances: Circumstances = _USUAL) -> Menu:
    """What a seat could do now, a level at a time: who, what, and at whom."""
    return Menu(state_of(position, seat, circumstances))


def decide(
    position: Position, seat: int, level: Level = "hard", seed: int = 0, circumstances: Circumstances = _USUAL
) -> Decision | None:
    """What the computer opponent would do next, and why. It is None unless a refereed game waits for this seat."""
    return choosing.decide(state_of(position, seat, circumstances), level, seed)


def state_of(position: Position, seat: int, circumstances: Circumstances = _USUAL) -> State[Any]:
    return State(
        GAMES[position.battle.system],
        position.match,
        position.battle,
        seat,
        circumstances.entry,
        circumstances.agreed,
        circumstances.standing_orders,
    )


def position_of(state: State[Any]) -> Position:
    return Position.model_construct(match=state.match, battle=state.battle)
