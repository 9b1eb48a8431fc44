"""What an action did, as values. Whatever has to know what happened goes by these, and never by words."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from pydantic import JsonValue

from skyref_rules.core.frozen import Frozen
from skyref_rules.core.numbers import Exact


class Event(Frozen):
    """Names units by id. Entries of the journal hold these under their hash, so a released kind never changes."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.kind, _KINDS[kind] = kind, cls

    def to_json(self) -> dict[str, JsonValue]:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}

    @staticmethod
    def from_json(stored: Any) -> "Event":
        fields = dict(stored)
        return _KINDS[fields.pop("kind")].model_validate(fields)


_KINDS: dict[str, type[Event]] = {}


class Moved(Event, kind="moved"):
    unit: int
    distance: Exact
    path: tuple[tuple[Exact, Exact], ...] = ()
    """The points that its centre went through, from the first to the last. There are none without a board."""


class Placed(Event, kind="placed"):
    """Set down on the board, or taken off it, without travelling."""

    unit: int
    at: tuple[Exact, Exact] | None = None


class ChangedAltitude(Event, kind="altitude"):
    unit: int
    altitude: Exact
    """0 once it is down, whatever it stands on."""


class Crashed(Event, kind="crashed"):
    unit: int
    damage: int
    """The rating that its armour is tested against."""


class Spent(Event, kind="spent"):
    units: tuple[int, ...]
    actions: int = 1
    """By each of them."""


class Attacked(Event, kind="attacked"):
    """It comes before any die, so a check has it too. A blow that is left owed has it again when it is rolled.

    A side that is given only as numbers has no id.
    """

    attacker: int | None = None
    target: int | None = None
    name: str
    needs: int | None = None
    chance: Exact | None = None
    """Of a hit, or of winning an opposed roll."""
    range: Exact | None = None
    expected_wounds: Exact | None = None
    """The average, counting misses. It is None if a stat is not known."""


class Rolled(Event, kind="rolled"):
    """A score against what it needed. What came of it, such as `Hit` or `Saved`, follows."""

    name: str
    score: int
    needs: int
    test: Literal["at most", "at least", "opposed"]
    """An opposed score has to beat `needs`, which is the enemy's."""
    passed: bool


class Hit(Event, kind="hit"):
    attacker: int | None = None
    target: int | None = None


class Missed(Event, kind="missed"):
    attacker: int | None = None
    target: int | None = None


class Saved(Event, kind="saved"):
    unit: int


class Wounded(Event, kind="wounded"):
    unit: int
    wounds: int = 1
    by: int | None = None
    """The attacker, if there is one."""


class Destroyed(Event, kind="destroyed"):
    unit: int


class Reacted(Event, kind="reacted"):
    unit: int | None = None
    """None while the players have yet to say which of several it is."""
    reaction: str
    to: int | None = None


class Tested(Event, kind="tested"):
    """A roll that is no attack, such as a save or a leader's test."""

    unit: int | None = None
    name: str
    needs: int
    chance: Exact
    passed: bool | None = None
    """None until it is rolled."""


class Beaten(Event, kind="beaten"):
    """It lost an opposed roll. What comes of that is another action."""

    unit: int
    by: int
    doubled: bool = False


def attacks_in(events: Iterable[Event]) -> list[tuple[int, int]]:
    """Who attacks whom, where both are units."""
    attacks = (event for event in events if isinstance(event, Attacked))
    return [(each.attacker, each.target) for each in attacks if each.attacker is not None and each.target is not None]
