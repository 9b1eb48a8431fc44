"""An action is a value: something that a player does, which can be checked, stored and carried out."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic import JsonValue

from skyref_rules.army.battle import Act, Battle
from skyref_rules.core.dice import Dice
from skyref_rules.core.ruling import Referee, Saying
from skyref_rules.match.standing_orders import Orders
from skyref_rules.match.state import Lapse, Match
from skyref_rules.play.declaration import Declared

if TYPE_CHECKING:
    from skyref_rules.play.system import System
    from skyref_rules.play.turn_policy import TurnPolicy

B = TypeVar("B", bound=Battle[Any])


class NeedsAgreement(Exception):
    """Leaves a ruling early, because the action is legal only once the other players agree to it."""

    def __init__(self, summary: Saying, covers: Sequence[Saying] = ()) -> None:
        super().__init__()
        self.summary = summary
        self.covers = covers or (summary,)
        """The claims that the summary names."""


@dataclass(frozen=True)
class State(Generic[B]):
    """A position as an action meets it: whose action it is, and what has been agreed or ordered in advance."""

    system: System[B]
    match: Match
    battle: B
    seat: int
    entry: int = 0
    """The number that the log will give this action. Whatever it leaves unfinished is known by that."""
    agreed: bool = False
    standing_orders: Mapping[int, Orders] = field(default_factory=dict)
    trusted: bool = False
    """Its claims need no agreement: they have had it, or this is only a preview."""

    @property
    def act(self) -> Act:
        return Act(self.seat, self.match.turn, self.entry)

    @property
    def turns(self) -> TurnPolicy[B]:
        return self.system.turns(self.match)

    def orders_of(self, seat: int) -> Orders:
        return self.standing_orders.get(seat, Orders())

    def enemies_among(self, units: Iterable[int]) -> list[Any]:
        return [unit for unit in map(self.battle.unit, units) if unit.seat != self.seat]

    def with_battle(self, battle: B) -> State[B]:
        return self if battle is self.battle else replace(self, battle=battle)

    def with_match(self, match: Match) -> State[B]:
        return replace(self, match=match)

    def need_agreement(self, ref: Referee, summary: Saying) -> None:
        """Go on only if the others have agreed. The summary completes "Ana proposes …"."""
        ref.stop_if_objected()
        if not self.agreed:
            raise NeedsAgreement(summary)


@dataclass(frozen=True)
class Offer:
    """Something that could be done now, in words for a button or a menu."""

    action: Action
    verb: str
    """What is done, such as "Shoot". A button shows this, then `what`."""
    what: str = ""
    """The target, the direction or the choice."""
    units: tuple[int, ...] = ()
    """The ids of the units that act."""
    target: int | None = None
    seat: int | None = None
    """For a next step: the only seat that may take it, if there is only one."""
    is_a_roll: bool = False
    """For a next step: it is only dice, which a player with their own can type."""

    @property
    def label(self) -> str:
        return f"{self.verb} {self.what}".strip()


@dataclass(frozen=True)
class Ruled(Generic[B]):
    """What an action's rule gives. If the referee has objected, only `next` is used."""

    state: State[B]
    answer: Saying = ""
    next: tuple[Offer, ...] = ()
    """The steps that follow from this one, or the way round a refusal."""
    final: bool = False
    """Someone may rely on it, as on a declaration, so it cannot be undone."""
    asks: str = ""
    """A question for the player whom the game now waits for."""
    in_full: str = ""
    """Working too long for a message."""


class Action(Declared):
    """Names units by id. Give one to `skyref_rules.referee.check` or `apply`."""

    kind: ClassVar[str]
    """The id under which it is stored. The class may move or be renamed, but a released id never changes."""
    game: ClassVar[type[Battle[Any]] | None] = None
    """The one game that it belongs to, if any."""
    set_up: ClassVar[bool] = False
    """It is part of getting ready, and so is allowed while an invitation is still open."""
    when_held: ClassVar[bool] = False
    """It is allowed while a dispute holds the result."""
    outside_the_turn: ClassVar[bool] = False
    """It costs no action and may come on anybody's move, so the judge sees that it cuts into no open question."""
    lapses_at: ClassVar[tuple[Lapse, ...]] = ()
    """What closes it while it is a proposal."""
    topic: ClassVar[str] = ""
    """Set if a player can have only one such proposal open."""

    @abstractmethod
    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        """Make every check, and only then draw dice.

        Checking and applying share this one method, so they cannot disagree. With no dice it stops where it would
        draw the first: it says what is needed, and gives the state with all that is certain, such as the action spent.
        """

    def modifier_helps(self, state: State[Any]) -> bool | None:
        """Whether a higher modifier is good for the player who rolls, if that is plain."""
        return None

    def favourable_modifier(self, state: State[Any]) -> int:
        """The modifier that the player typed, unless it plainly counts against them."""
        modifier: int = getattr(self, "modifier", None) or 0
        if not modifier:
            return 0
        return modifier if self.modifier_helps(state) in (None, modifier > 0) else 0

    def __init_subclass__(cls, kind: str | None = None, **kwargs: Any) -> None:
        """Declare an action as `class Done(Action, kind="play.Done")`. A base class for other actions has no kind."""
        super().__init_subclass__(**kwargs)
        if kind is not None:
            if kind in _KINDS:
                raise TypeError(f"{cls.__name__} has the same kind as {_KINDS[kind].__name__}: {kind}")
            cls.kind, _KINDS[kind] = kind, cls

    def to_json(self) -> dict[str, JsonValue]:
        return {"kind": self.kind, "fields": self.model_dump(mode="json", exclude_defaults=True)}

    @staticmethod
    def of_kind(kind: str) -> type[Action]:
        return _KINDS[kind]

    @staticmethod
    def from_json(stored: Any) -> Action:
        return Action.of_kind(stored["kind"]).model_validate(stored["fields"])


_KINDS: dict[str, type[Action]] = {}
