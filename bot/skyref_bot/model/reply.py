"""What the bot says. All text is plain but for the marks of `skyref_rules.core.marks`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from skyref_bot.model.request import Place, Typed
from skyref_rules.dice.proof import Receipt

Status = Literal["ok", "refused", "invalid", "unanswered"]
PostKind = Literal[
    "nudge", "last-turn", "time-warning", "absence-offer", "absence-notice", "announcement", "turn-report",
    "result", "idle-warning", "notice",
]  # fmt: skip


@dataclass(frozen=True)
class Button:
    """A stored command."""

    label: str
    command: Typed
    acts: bool = True
    """One that acts works once, and only in the game that offered it. Any other only shows something."""
    only: str | None = None
    """The one user who may press it."""
    asks: str | None = None
    """An option to ask for, in a box, before the command runs."""
    id: str = ""
    """Given by the service: what a front end sends back in a `Press`."""


@dataclass(frozen=True)
class Form:
    """A box to type one option into. Its answer comes back as a `Press`."""

    id: str
    title: str
    label: str
    long: bool


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(frozen=True)
class Reply:
    text: str
    """The answer is its first line."""
    status: Status = "ok"
    private: bool = False
    facts: Mapping[str, object] = field(default_factory=dict)
    cites: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    picture: Callable[[], File] | None = None
    """Drawn on a thread once the command is stored, and then added to `files`."""
    receipt: Receipt | None = None
    pings: tuple[str, ...] = ()
    form: Form | None = None
    """For a front end that can open a box to do so, in place of showing the text."""
    repeated: bool = False
    """The interaction had been handled before, and has had its answer."""


Later = Callable[[], Reply]
"""Slow work that changes nothing. It runs on a thread, outside the transaction, so its buttons cannot act."""


@dataclass(frozen=True)
class Post:
    """A message that the bot sends by itself."""

    kind: PostKind
    place: Place
    text: str
    pings: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    game: int | None = None
    board_at: int | None = None
    """The entry whose board goes with it."""
    id: int = 0
    attempts: int = 0


@dataclass(frozen=True)
class Suggestion:
    label: str
    value: str
