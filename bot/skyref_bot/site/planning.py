"""What a draft would do, with no dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from skyref_bot.calls.acting import TAP, as_command
from skyref_bot.calls.wording import invalid, worded
from skyref_bot.commands.orders.previewing import order_command
from skyref_bot.commands.plans.keeping import plan_command
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import CommandInput
from skyref_bot.site import taps
from skyref_bot.site.steps import Confirm, DraftOrder, DraftStep, Preview, TableStep, TapStep, WordsStep
from skyref_bot.site.words import reply_json, shown
from skyref_bot.web.drawing import Json, scene_json
from skyref_rules import referee
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.words import counted
from skyref_rules.orders import plans
from skyref_rules.orders.order import Order, Task
from skyref_rules.orders.preview import Preview as OrderPreview
from skyref_rules.orders.preview import checked
from skyref_rules.orders.writing import order_of
from skyref_rules.play.action import Action, State
from skyref_rules.play.table import Arrange
from skyref_rules.position import Position


@dataclass(frozen=True)
class Drafted:
    position: Position
    """As far as the draft is legal and certain."""
    command: CommandInput | None = None
    """What Confirm gives to the service."""
    lines: Sequence[str] = ()
    notes: Sequence[str] = ()
    refusal: Reply | None = None
    cost: str = ""
    attacks: Sequence[tuple[int, int]] = ()
    hands_over: bool = False
    moves: Sequence[Position] = ()
    """Those that an order goes through."""

    @property
    def is_an_order(self) -> bool:
        """One that was read. If it is refused, this holds all that comes before the fault."""
        return self.command is not None and "tasks" in self.command.options

    @property
    def takes_dice(self) -> bool:
        return self.command is not None and self.command.name in ("order", TAP)


def drafted(game: Game, seat: int, steps: Sequence[DraftStep], *, planning: bool) -> Drafted:
    planning = planning and game.match.refereed
    state = referee.state_of(game.position, seat, taps.circumstances(game, seat))
    for_order = [step for step in steps if isinstance(step, DraftOrder)]
    try:
        if not steps:
            return Drafted(referee.position_of(plans.ahead(state)) if planning else game.position)
        if len(for_order) == len(steps):
            return _for_later(state, for_order) if planning else _order(game, state, for_order)
        if len(steps) == 1 and isinstance(steps[0], TapStep):
            return _tap(game, state, steps[0])
        action = Arrange(steps=tuple(_arranging(game, state, step).to_json() for step in steps))
        return _action(game, seat, action, as_command(action, "arranged on the touch table"))
    except Unreadable as error:
        return Drafted(game.position, refusal=invalid(error))


def command_for(game: Game, seat: int, draft: Confirm) -> CommandInput | Reply:
    """What Confirm gives to the service, or why there is nothing to give."""
    result = drafted(game, seat, draft.steps, planning=draft.planning)
    if result.refusal or result.command is None:
        return result.refusal or Reply("There is nothing to confirm.", "invalid")
    return result.command.plus(rolled=draft.rolled) if draft.rolled and result.takes_dice else result.command


def preview_json(game: Game, seat: int, draft: Preview) -> Json:
    steps, brief = draft.steps, draft.brief
    result = drafted(game, seat, steps, planning=draft.planning)
    if result.refusal and not (brief or result.is_an_order):
        # The fault is usually in the newest step, and what came before it should stay on the table.
        result = replace(drafted(game, seat, steps[:-1], planning=draft.planning), refusal=result.refusal)
    preview = {
        "at": game.position_at,
        "lines": [shown(line, game.names) for line in result.lines],
        "notes": [shown(note, game.names) for note in result.notes],
        "refusal": result.refusal and reply_json(result.refusal, game.names),
        "cost": result.cost,
        "hands_over": result.hands_over,
    }
    if brief:
        return preview
    since = [game.position, *result.moves] if any(isinstance(step, DraftOrder | TapStep) for step in steps) else []
    return preview | {
        "scene": scene_json(result.position, game.names, since=since, attacks=result.attacks, planned=True)
    }


def _order(game: Game, state: State[Any], steps: Sequence[DraftOrder]) -> Drafted:
    order = _order_of(state, steps)
    return _previewed(state, checked(state, order), order_command(order).plus(confirm=True, at=str(game.position_at)))


def _for_later(state: State[Any], steps: Sequence[DraftOrder]) -> Drafted:
    """A plan's conditions are among whatever words were typed."""
    _, conditions = plans.read_conditions("; ".join(step.text for step in steps if isinstance(step, WordsStep)))
    order = _order_of(plans.ahead(state), [bare for step in steps for bare in _without_conditions(step)])
    result = _previewed(plans.ahead(state), plans.foreseen(state, order), plan_command(order, conditions))
    return replace(result, lines=[*result.lines, *filter(None, [conditions.added_to("").strip()])], hands_over=True)


def _without_conditions(step: DraftOrder) -> list[DraftOrder]:
    if not isinstance(step, WordsStep):
        return [step]
    words, _ = plans.read_conditions(step.text)
    return [WordsStep(kind="words", text=words)] if words else []


def _order_of(state: State[Any], steps: Sequence[DraftOrder]) -> Order:
    tasks: list[Task] = []
    for step in steps:
        tasks += step.tasks(state, tasks)
    return order_of(state, tasks)


def _previewed(before: State[Any], seen: OrderPreview, command: CommandInput) -> Drafted:
    return Drafted(
        referee.position_of(seen.state),
        command,
        seen.lines,
        seen.notes,
        worded(seen.refusal.ruling) if seen.refusal else None,
        _cost(before, seen),
        seen.attacks,
        seen.hands_over,
        [referee.position_of(each) for each in seen.moves],
    )


def _cost(before: State[Any], seen: OrderPreview) -> str:
    start, end = before.battle.budget(), seen.state.battle.budget()
    if start is None or end is None:
        return f"{counted(seen.actions, 'action')} in all" if seen.actions else ""
    if end.spent <= start.spent:
        return ""
    price = counted(end.spent - start.spent, end.name)
    return price if end.left is None else f"{price}, which leaves {end.left}"


def _arranging(game: Game, state: State[Any], step: DraftStep) -> Action:
    if isinstance(step, TableStep):
        return step.action(state)
    if isinstance(step, TapStep) and (tap := taps.find(game, state, step)) and tap.arranges and tap.action:
        return tap.action
    raise Unreadable("An order and changes to the table are confirmed separately. Undo one of them.")


def _action(game: Game, seat: int, action: Action, command: CommandInput) -> Drafted:
    now = taps.circumstances(game, seat)
    position, ruling = referee.apply(game.position, seat, action, None, now)
    if ruling.proposal:
        position, _ = referee.apply(game.position, seat, action, None, replace(now, agreed=True))
        return Drafted(position, command, [ruling.answer], ["Confirm proposes it."])
    if not ruling.allowed:
        return Drafted(position, command, refusal=worded(ruling))
    return Drafted(position, command, [ruling.answer], worded(ruling).wording.steps)


def _tap(game: Game, state: State[Any], step: TapStep) -> Drafted:
    tap = taps.find(game, state, step)
    if tap is None:
        raise Unreadable("That is no longer on offer.")
    if tap.action is None:
        return Drafted(game.position, tap.command, [tap.label], [tap.about])
    result = _action(game, state.seat, tap.action, tap.command)
    return replace(
        result, lines=[*filter(None, [tap.label, tap.about])], notes=[*filter(None, result.lines), *result.notes]
    )
