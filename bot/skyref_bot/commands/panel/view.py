"""What every screen is drawn from, and the buttons that screens are made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from skyref_bot.calls.acting import as_command
from skyref_bot.model.game import Game
from skyref_bot.model.panel import Panel
from skyref_bot.model.reply import Button, Menu, Reply, Wording
from skyref_bot.model.request import CommandInput, typed
from skyref_rules import referee
from skyref_rules.core.words import clipped
from skyref_rules.orders.plans import ahead
from skyref_rules.play.action import Offer, State
from skyref_rules.play.menu import Menu as RulesMenu

PLAY = Button("Play", typed("play"), acts=False)
"""Opens the panel of whoever taps it."""
PAGE = 7
"""The choices on one screen, which is as many as a phone shows at once."""
LONGEST_MENU = 25
"""Discord's limit, for a list that has no pages."""
_LONGEST_LABEL = 74
"""Discord takes 80, and a label may yet need a number to make it unique."""


@dataclass(frozen=True)
class View:
    """One player's sight of a game."""

    game: Game
    seat: int
    now: datetime
    saved_lists: Sequence[str] = ()
    touch_table: bool = False
    planning: bool = False
    """It is of the game as a plan meets it."""

    @property
    def user(self) -> str:
        return self.game.seats[self.seat].user

    @property
    def home(self) -> Panel:
        return Panel(game=self.game.id, at=self.game.position_at, planning=self.planning)

    @property
    def circumstances(self) -> referee.Circumstances:
        return referee.Circumstances(self.game.entries + 1, standing_orders=self.game.notes.orders)

    @property
    def state(self) -> State[Any]:
        state = referee.state_of(self.game.position, self.seat, self.circumstances)
        return ahead(state) if self.planning else state

    @property
    def menu(self) -> RulesMenu:
        return RulesMenu(self.state)

    def allowed(self, offers: Iterable[Offer]) -> list[Offer]:
        return [choice.offer for choice in self.menu.allowed(offers)]

    def leading_to(self, label: str, panel: Panel, detail: str = "") -> Button:
        command = typed("play", panel=panel.model_dump_json(exclude_defaults=True))
        return Button(_fitted(label), command, acts=False, only=self.user, detail=detail)

    def doing(self, label: str, command: CommandInput, panel: Panel | None = None) -> Button:
        """It carries the command out if the game is as the panel showed it, and otherwise draws the panel afresh."""
        label, leads_back = _fitted(label), self.leading_to(label, panel or self.home).command
        return Button(label, leads_back.plus(label=label, action=command.model_dump_json()), only=self.user)

    def taking(self, offer: Offer, label: str | None = None) -> Button:
        return self.doing(label or offer.label, as_command(offer.action, offer.label))

    def box(self, label: str, command: CommandInput, asks: str, *also_asks: str) -> Button:
        return Button(f"{_fitted(label)}…", command, only=self.user, asks=asks, also_asks=also_asks)

    def more(self) -> Button:
        return self.leading_to("More", self.home.showing("more"))


def shortcut(label: str) -> Button:
    """For a public message: takes that step of the set-up for whoever taps it, or else opens their panel."""
    return Button(label, typed("play", label=label))


def screen(
    heading: str,
    lines: Iterable[str] = (),
    buttons: Iterable[Button] = (),
    prompt: str = "",
    choices: Iterable[Button] = (),
) -> Reply:
    choices = list(choices)
    controls = _uniquely_labelled([*choices, *buttons])
    wording = Wording(heading, notes=tuple(filter(None, lines)))
    return Reply(
        wording,
        private=True,
        in_place=True,
        menus=(Menu(prompt, controls[: len(choices)]),) if choices else (),
        buttons=controls[len(choices) :],
    )


def _fitted(label: str) -> str:
    """Only the label of a box may end in an ellipsis."""
    short = clipped(label, _LONGEST_LABEL)
    return f"{short[:-1]}~" if short.endswith("…") else short


def _uniquely_labelled(controls: Iterable[Button]) -> tuple[Button, ...]:
    seen: Counter[str] = Counter()
    unique = []
    for control in controls:
        seen[control.label.casefold()] += 1
        count = seen[control.label.casefold()]
        unique.append(control if count == 1 else replace(control, label=f"{control.label} ({count})"))
    return tuple(unique)
