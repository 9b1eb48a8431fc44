"""What someone asks of the bot, however it arrived."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from pydantic import Field

from skyref_rules.core.frozen import Frozen


class Person(Frozen):
    id: str
    name: str
    handle: str = ""
    """A username, which unlike a display name nobody else can take."""
    bot: bool = False


COMPUTER = Person(id="skyref", name="Skyref", handle="Skyref")
"""The computer opponent. No Discord user can have this id, and the terminal gives it to @Skyref."""
NOBODY = Person(id="", name="Skyref")
"""Who asks for what happens by itself: a timer, or a plan. It shows that no player has been heard from."""


@dataclass(frozen=True)
class Place:
    server: str
    """Empty in a direct message."""
    channel: str


class CommandInput(Frozen):
    """A command as it was given, not yet read. Buttons and proposals keep commands in this form."""

    name: str
    options: dict[str, str | bool | Person] = Field(default_factory=dict)

    def plus(self, **options: str | bool) -> "CommandInput":
        return self.but(options=self.options | options)

    def line(self) -> str:
        """As it would be typed, but for people and files, which must stay out of the journal's hashes."""
        if "action" in self.options and "label" in self.options:
            return f"[{self.options['label']}]"
        words = [f"/{self.name}"]
        for name, value in self.options.items():
            if name == "tasks":
                continue  # An order's text says the same.
            if isinstance(value, Person):
                value = "@player"
            words.append(
                f"{name}:{'…' if name == 'file' else str(value).lower() if isinstance(value, bool) else value}"
            )
        return " ".join(words)


def typed(name: str, /, **options: str | bool) -> CommandInput:
    return CommandInput(name=name, options={**options})


@dataclass(frozen=True)
class Press:
    """A button, or with an answer, the box that it opened."""

    id: str
    answer: str | None = None
    more: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The answers to the box's other fields, by option."""


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


@dataclass(frozen=True)
class Page:
    """What the touch table was showing."""

    game: int
    position_at: int | None
    """None for a question, which any position will do for, and whose answer is not posted."""


@dataclass(frozen=True)
class Request:
    id: str
    """Unique to the interaction, and the same if it is delivered again."""
    person: Person
    place: Place
    action: CommandInput | Press
    upload: Upload | None = None
    """The `file` option."""
    manages_server: bool = False
    roles: frozenset[str] = frozenset()
    closed_channels: frozenset[str] = frozenset()
    """Which of this channel, and any that the command names, the bot cannot post in."""
    fetch: Callable[[], Awaitable[Upload]] | None = None
    """In place of `upload`: downloads the file, once the caller is known to be allowed. It may raise `Unreadable`."""
    page: Page | None = None
    """With one, the request is refused if the game has moved on, and a public reply is posted in the channel."""
    why: str = ""
    """The computer opponent's reason, which is posted with its move."""
    may_open_threads: bool = False
    from_elsewhere: bool = False
    """It was made in another channel, or long ago, so a public reply has to be posted in this one."""
    may_be_lost: bool = False
    """A public reply waits in the outbox, until the front end says whether it was delivered."""
    in_a_thread: bool = False
    hosts: frozenset[str] = frozenset()
    """The application's owner, or its team, who can be expected to read the database."""
    declared: str | None = None
    """The link to the message that declared it, whose id salts its dice."""


@dataclass(frozen=True)
class Autocomplete:
    """An option that is being typed, for autocomplete."""

    person: Person
    place: Place
    command: str
    option: str
    text: str
    others: Mapping[str, str] = field(default_factory=dict)
