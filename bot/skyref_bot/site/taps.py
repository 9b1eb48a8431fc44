"""What a player can do that no order says: answering, rolling an owed die, getting ready, handing over."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from skyref_bot.calls.acting import TAP, as_command
from skyref_bot.commands.game.proposals import described
from skyref_bot.commands.orders import pausing
from skyref_bot.commands.panel.setting_up import is_setting_up
from skyref_bot.commands.plans.keeping import command_about, plans_of
from skyref_bot.commands.telling import terms_of
from skyref_bot.model.game import Game
from skyref_bot.model.request import CommandInput, typed
from skyref_bot.site.steps import TapStep, known_units
from skyref_bot.site.words import shown
from skyref_bot.web.drawing import Json
from skyref_rules import referee
from skyref_rules.core.marks import player
from skyref_rules.core.words import listed, quoted
from skyref_rules.match.state import Dispute, Proposal
from skyref_rules.play.action import Action, Offer, State
from skyref_rules.play.deployment import Deploy
from skyref_rules.play.menu import Menu
from skyref_rules.play.table import SetUpBoard
from skyref_rules.play.turn import Done, EndTurn

_MOST_OWED = 2
_PAUSES = {
    "faces": "waits for your dice",
    "answer": "goes on once the other player has answered",
    "choice": "goes on once the choice is made",
}


@dataclass(frozen=True)
class Tap:
    label: str
    command: CommandInput
    action: Action | None = None
    about: str = ""
    """What the player should know before they confirm it."""

    @staticmethod
    def of(offer: Offer, state: State[Any]) -> "Tap":
        about = _given_up(state) if isinstance(offer.action, EndTurn) else ""
        return Tap(offer.label, as_command(offer.action, offer.label), offer.action, about)

    @property
    def key(self) -> str:
        return hashlib.sha256(self.command.model_dump_json().encode()).hexdigest()[:16]

    @property
    def arranges(self) -> bool:
        """Whether it is a change to the table, which more of those may follow in one draft."""
        return isinstance(self.action, Deploy | SetUpBoard)

    def as_json(self, game: Game, picked: tuple[int, ...] = ()) -> Json:
        step = {"kind": "tap", "key": self.key, "units": picked, "arranges": self.arranges}
        words = {"label": shown(self.label, game.names), "detail": shown(self.about, game.names)}
        return words | {"step": step, "hands_over": isinstance(self.action, Done | EndTurn)}


@dataclass(frozen=True)
class Question:
    """Something that the game asks of a player. The page shows it whatever else they are doing."""

    text: str
    answers: Sequence[Tap]
    comes_first: bool = False
    """They can do little else until they have answered."""

    def as_json(self, game: Game) -> Json:
        answers = [tap.as_json(game) | {"takes_dice": tap.command.name in (TAP, "order")} for tap in self.answers]
        return {"text": shown(self.text, game.names), "answers": answers}


def circumstances(game: Game, seat: int) -> referee.Circumstances:
    """Without the other side's standing orders, which no answer to a page may give away."""
    own = {seat: game.notes.orders[seat]} if seat in game.notes.orders else {}
    return referee.Circumstances(entry=game.entries + 1, standing_orders=own)


def questions(game: Game, menu: Menu) -> Iterator[Question]:
    seat = menu.state.seat
    yield from _of_the_match(game, seat)
    if is_setting_up(game) and game.battle.asking() is None:
        return  # The first turn's roll can wait until the armies are on the table.
    if due := [Tap.of(choice.offer, menu.state) for choice in menu.due()]:
        yield Question(" ".join(game.battle.owed()[:_MOST_OWED]), due, comes_first=True)


def find(game: Game, state: State[Any], step: TapStep) -> Tap | None:
    """Unchecked, so that a tap that is no longer allowed is refused with the reason."""
    menu, units = Menu(state), known_units(state, step.units)
    endings = (choice.offer for choice in menu.endings())
    offers = chain(
        menu.offering.due(), menu.side_offers(), endings, *(menu.of(units).by_verb.values() if units else ())
    )
    numbers = range(1, len(plans_of(game, state.seat)) + 1)
    for_plans = (tap for number in numbers for tap in for_a_plan(game, state.seat, number))
    answers = (tap for question in _of_the_match(game, state.seat) for tap in question.answers)
    every = chain(answers, for_plans, (Tap.of(offer, state) for offer in offers))
    return next((tap for tap in every if tap.key == step.key), None)


def for_a_plan(game: Game, seat: int, number: int) -> Iterator[Tap]:
    left = plans_of(game, seat)
    plan = left[number - 1]
    if number > 1 and left[number - 2].turn == plan.turn:
        yield Tap("First", command_about(plan, number, "first"), about=plan.text)
    yield Tap("Remove", command_about(plan, number, "remove"), about=plan.text)


def _of_the_match(game: Game, seat: int) -> Iterator[Question]:
    match = game.match
    if not game.live:
        return
    if seat in match.invited:
        answers = [Tap("Accept", typed("game join")), Tap("Decline", typed("decline"))]
        yield Question(f"{player(0)} invites you. {terms_of(game)}", answers, comes_first=True)
    open_: list[Proposal | Dispute] = [*match.disputes, *match.proposals]
    for asked in open_:
        agree, decline = (typed(name, proposal=str(asked.id)) for name in ("agree", "decline"))
        if seat == asked.seat:
            yield Question(described(asked), [Tap("Withdraw", decline)])
        elif seat not in asked.agreed and not (isinstance(asked, Dispute) and asked.declined):
            yield Question(described(asked), [Tap("Agree", agree), Tap("Decline", decline)])
    if (paused := game.notes.under_way.get(seat)) and (buttons := pausing.buttons(game, seat)):
        text = f"Your order {quoted(paused.running.order.text)} {_PAUSES.get(paused.paused_for, 'has not finished')}."
        yield Question(text, [Tap(button.label.removesuffix("…"), button.command) for button in buttons])


def _given_up(state: State[Any]) -> str:
    if bands := state.turns.to_act(state.battle, state.seat):
        return f"{listed(bands, most=4)} will not act in this turn."
    return "You do nothing more in this turn."
