"""What the bot says. All text is plain but for the marks of `skyref_rules.core.marks`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from skyref_bot.model.request import CommandInput, Place
from skyref_rules.dice.proof import Receipt

Status = Literal["ok", "refused", "invalid", "unanswered"]
PostKind = Literal[
    "nudge", "last-turn", "time-warning", "absence-offer", "absence-notice", "announcement", "turn-report",
    "result", "idle-warning", "notice", "dispute", "pairings", "deadline", "declaration", "order",
]  # fmt: skip
_ROLE = "&"
"""A ping is a user's id, or a role's after this, as Discord writes them."""


@dataclass(frozen=True)
class Button:
    """A stored command."""

    label: str
    command: CommandInput
    acts: bool = True
    """One that acts works once, and only in the game that offered it. Any other only shows something."""
    only: str | None = None
    """The one user who may press it."""
    asks: str | None = None
    """An option to ask for, in a box, before the command runs."""
    id: str = ""
    """Given by the service: what a front end sends back in a `Press`."""
    also_asks: tuple[str, ...] = ()
    """More options for the same box."""
    detail: str = ""
    """A second line, shown when it is a choice in a menu."""


def going_on_with(buttons: Sequence[Button], *ways_on: Button) -> tuple[Button, ...]:
    """Steps that are owed stay first, and Rules and Proof last."""
    return (*(each for each in buttons if each.acts), *ways_on, *(each for each in buttons if not each.acts))


@dataclass(frozen=True)
class Menu:
    """A list to pick one from. Picking a choice presses it."""

    prompt: str
    choices: tuple[Button, ...]


@dataclass(frozen=True)
class Link:
    """A button that opens a page."""

    label: str
    url: str


@dataclass(frozen=True)
class FormField:
    option: str
    label: str
    long: bool = False
    required: bool = True
    takes_a_file: bool = False


LONGEST_ANSWER = 4000
"""Discord's limit for a field. It cuts a longer paste short, and says nothing."""


@dataclass(frozen=True)
class Form:
    """A box to type options into. Its answers come back as a `Press`."""

    id: str
    title: str
    fields: tuple[FormField, ...]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass(frozen=True)
class Wording:
    """The parts of a message, in the order they are read. Each front end lays them out in its own way."""

    answer: str = ""
    steps: tuple[str, ...] = ()
    """The working, a step to a line."""
    notes: tuple[str, ...] = ()
    """What the reader should know or do next."""
    sources: tuple[str, ...] = ()
    footer: tuple[str, ...] = ()
    """Small print: the roll, the entry and its hash."""

    @property
    def text(self) -> str:
        steps = [f"• {step}" for step in self.steps]
        return "\n".join([self.answer, *steps, *self.notes, *self.sources, *self.footer])

    def changed(self, change: Callable[[str], str]) -> "Wording":
        """With the same change made to every line."""
        parts = (self.steps, self.notes, self.sources, self.footer)
        return Wording(change(self.answer), *(tuple(map(change, part)) for part in parts))


class NewThread(NamedTuple):
    name: str
    command: CommandInput
    """To be given in it."""


class Stamp(NamedTuple):
    """Where a reply stands in its game's journal."""

    entry: int
    roll: int | None
    hash: str


@dataclass(frozen=True)
class Reply:
    content: str | Wording
    """A string is an answer with no other parts."""
    status: Status = "ok"
    private: bool = False
    facts: Mapping[str, object] = field(default_factory=dict)
    cites: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    picture: Callable[[], File] | None = None
    """Not drawn until the reply is complete, since a later part of it may bring a better one."""
    illustrated: bool = False
    """Its picture has been drawn, and is the last of `files`."""
    receipt: Receipt | None = None
    pings: tuple[str, ...] = ()
    form: Form | None = None
    """For a front end that can open a box to do so, in place of showing the text."""
    repeated: bool = False
    """The interaction had been handled before, and has had its answer."""
    menus: tuple[Menu, ...] = ()
    in_place: bool = False
    """It replaces the private message whose button was pressed, where a front end can do that."""
    links: tuple[Link, ...] = ()
    stamp: Stamp | None = None
    warnings: tuple[str, ...] = ()
    """Those of its steps that a summary of it must keep."""
    stale: bool = False
    """Nothing was done, because the game had moved on from what the player was looking at."""
    thread: NewThread | None = None
    """Nothing has been done yet: the front end is to open this, and carry on there."""

    @property
    def wording(self) -> Wording:
        return Wording(self.content) if isinstance(self.content, str) else self.content

    @property
    def text(self) -> str:
        return self.wording.text

    def reworded(self, wording: Wording) -> "Reply":
        return replace(self, content=wording)

    def leading_with(self, words: str) -> "Reply":
        return self.reworded(replace(self.wording, answer=f"{words} {self.wording.answer}"))

    def with_notes(self, *lines: str) -> "Reply":
        return self.reworded(replace(self.wording, notes=(*self.wording.notes, *lines)))

    def with_footer(self, *lines: str) -> "Reply":
        return self.reworded(replace(self.wording, footer=(*self.wording.footer, *lines)))

    def with_picture_drawn(self) -> "Reply":
        if self.picture is None:
            return self
        return replace(self, files=(*self.files, self.picture()), picture=None, illustrated=True)

    def with_buttons(self, *buttons: Button) -> "Reply":
        return replace(self, buttons=(*self.buttons, *buttons))

    def as_post(self, kind: PostKind, place: Place, game: int | None, board_at: int | None = None) -> "Post":
        """If it has a picture, the courier draws the board at that entry in its place."""
        small_print = len(self.wording.sources) + len(self.wording.footer)
        board_at = board_at if self.picture else None
        return Post(kind, place, self.text, self.pings, self.buttons, game, board_at, small_print=small_print)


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
    small_print: int = 0
    """How many of its last lines are sources and footer."""
    was_parked: bool = False
    board_since: int | None = None
    """With `board_at`: the picture shows what happened after this entry."""
    season: int | None = None
    """The season whose table goes with it."""

    @property
    def wording(self) -> Wording:
        lines = self.text.split("\n")
        end = max(1, len(lines) - self.small_print)
        return Wording("\n".join(lines[:end]), footer=tuple(lines[end:]))


@dataclass(frozen=True)
class Suggestion:
    label: str
    value: str


def of_a_role(role: str) -> str:
    return _ROLE + role


def users_in(pings: Iterable[str]) -> list[str]:
    return [ping for ping in pings if not ping.startswith(_ROLE)]


def roles_in(pings: Iterable[str]) -> list[str]:
    return [ping.removeprefix(_ROLE) for ping in pings if ping.startswith(_ROLE)]
