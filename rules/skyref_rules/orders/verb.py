"""What a game tells the reader of orders: its verbs, and how an order fits its turn."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Generic, Literal, NamedTuple

from Stemmer import Stemmer  # type: ignore[import-not-found]

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import counted, quoted
from skyref_rules.movement.route import Shape
from skyref_rules.movement.said import Facing, Onward, SaidLeg
from skyref_rules.orders.order import Task, unassigned
from skyref_rules.play.action import Action, B, Offer, State
from skyref_rules.play.fields import Role, field_with, holds_several

_IRREGULAR = {
    "ran": "run", "flew": "fly", "shot": "shoot", "fought": "fight", "struck": "strike", "held": "hold",
    "went": "go", "goes": "go", "took": "take", "fell": "fall", "came": "come", "threw": "throw", "drove": "drive",
    "dove": "dive", "rose": "rise", "kept": "keep", "withdrew": "withdraw", "does": "do", "did": "do",
    "stood": "stand", "got": "get", "slew": "slay", "swung": "swing", "fled": "flee", "broke": "break", "tore": "tear",
    "shots": "shoot", "sat": "sit", "has": "have", "laid": "lay", "flys": "fly",
    "rode": "ride", "slung": "sling", "bit": "bite", "led": "lead", "leapt": "leap",
    "doesn't": "don't", "didn't": "don't",
}  # fmt: skip

UP_TO_A_TARGET = re.compile(
    r"\w[\w']*(?:(?:-(?![0-9])| (?!(?:at|on|upon|against|and|then|otherwise|or|if|twice|again)\b))[\w']+){0,7}", re.I
)
"""A label that a target or a modifier may follow, as in `cast Bolt at Ogre`."""


class Object(NamedTuple):
    preposition: str
    mention: Mention


@dataclass(frozen=True)
class Deed:
    """One clause's verb, and all that follows it."""

    synonym: str
    """The one that was used, in its plain form. It is empty if there is no verb, as in `Knights forward 3`."""
    label: str = ""
    objects: tuple[Object, ...] = ()
    way: tuple[SaidLeg | Facing, ...] = ()
    details: tuple[str, ...] = ()
    times: tuple[int, ...] = ()
    only_once: bool = False
    every_action: bool = False
    """`As far as they can`."""
    full_speed: bool = False
    repeats: bool = False
    """`Same again`."""
    spreads: bool = False
    """`One each`."""
    shape: Shape | None = None
    """`In a line`."""
    over: tuple[Mention, ...] = ()
    """What its way is said to cross."""


@dataclass(frozen=True)
class Said(Generic[B]):
    """One action as it was written."""

    state: State[B]
    names: Names
    task: Task
    """So far it holds only the verb and who."""
    deeds: Sequence[Deed]
    """Any after the first go on with it, as `then 2 east` does."""
    whole_order: str
    has_earlier_orders: bool
    """If so, its units may no longer be as the state has them."""

    @property
    def synonym(self) -> str:
        return self.deeds[0].synonym

    @property
    def label(self) -> str:
        return self.deeds[0].label

    @property
    def target(self) -> Mention | None:
        return next((each.mention for each in self.deeds[0].objects), None)

    @property
    def way(self) -> list[SaidLeg | Facing]:
        return [part for deed in self.deeds for part in deed.way]

    @property
    def units(self) -> list[Any]:
        return list(map(self.state.battle.unit, self.task.units))


def most_actions_left(state: State[Any], units: Sequence[int]) -> int:
    """It is one where they are not counted, or none are left."""
    ref, battle = Referee(state.match.settings), state.battle
    standing = (unit for unit in map(battle.unit, units) if not unit.destroyed)
    return max((state.turns.actions_left(ref, battle, unit) or 1 for unit in standing), default=1)


@dataclass(frozen=True)
class Detail:
    """The words that stand for one field of an action."""

    field: str
    words: str = "{}"
    """How a description gives it, around its value."""
    show: Callable[[Any], str] | None = None
    """For a value that is no text, measure or route."""
    pattern: re.Pattern[str] | None = None
    """Its words, which may stand before or after the target and the way. With none, the verb reads it."""
    read: Callable[[Said[Any], re.Match[str]], Any] = lambda said, found: True
    fits: Callable[[Names, re.Match[str]], bool] = lambda names, found: True
    """For a pattern that could match something else."""
    before_the_target: bool = False


@dataclass(frozen=True, eq=False)
class Verb(Generic[B]):
    """Reads words into a task. A verb that has more to read than its details overrides `read`."""

    name: str
    does: type[Action] | None
    synonyms: tuple[str, ...] = ()
    _: KW_ONLY
    also_does: tuple[type[Action], ...] = ()
    implies: Mapping[str, Any] = field(default_factory=dict)
    """The fields that the verb itself sets, as `run` does."""
    details: tuple[Detail, ...] = ()
    """The fields that words after it may set, in the order of a description. An order can set no others."""
    example: str = ""
    """What might follow it."""
    preposition: str = ""
    """What is written before its target."""
    needs_who: bool = True
    label: re.Pattern[str] | None = None
    """Matches the player's own words straight after it, such as a mark or the name of an attack."""
    takes_a_target: bool = False
    comes_to_blows: Literal["in contact", "by closing"] | None = None
    """For an attack that is made hand to hand: whether its units have to be there already."""
    moves_once: bool = False
    """Said a second time, it gives the next part of the same move."""
    takes_a_way: bool = False
    """Whether `then 3 east` goes on with it, and does not start another action."""
    is_an_action: bool = True
    """False for what costs a model nothing, such as a mark."""
    typed_only: bool = False
    """An offer of its action is taken at once, and joins no order."""
    nobody_can: str = "There is nothing for them to do."
    """The refusal when it gives no attempt for any of its units."""
    unable: Callable[[State[B], Any], str] = lambda state, unit: ""
    """Its own reason to leave a unit out."""
    is_for: Callable[[Any], bool] = lambda unit: False
    """Whose usual action it is, for an order that leaves out who, or the verb."""
    advice: Callable[[str], str | None] = lambda option: None
    """How an order gives an option that the action has found missing, if it can."""

    def aims(self, synonym: str) -> bool:
        """Whether a name straight after it is its target, and not who does it."""
        return self.takes_a_target

    def label_end(self, names: Names, text: str, at: int) -> int:
        return found.end() if self.label and (found := self.label.match(text, at)) else at

    def check(self, said: Said[B]) -> None:
        """Refuses any part of a deed that it has no use for."""
        if not said.synonym and [type(part) for part in said.way] == [Onward]:
            raise Unreadable("that needs a verb or a direction.")
        for deed in said.deeds:
            if (deed.objects and not (self.takes_a_target or self.takes_a_way)) or (deed.way and not self.takes_a_way):
                raise Unreadable(f"{self.name} takes no {'move' if deed.way else 'target'}.")
            if self.takes_a_target and deed.way and deed.synonym:
                raise Unreadable(f"{self.name} takes a target. Give a move its own verb, or put then before it.")
            if (deed.full_speed and self.takes_a_target) or (deed.every_action and not self.is_an_action):
                raise Unreadable("only a move can go as far or as fast as it can.")
            if deed.full_speed and deed is not said.deeds[0]:
                raise Unreadable("say that with the move, like advance at full speed.")
            if len(deed.objects) > 1 or (self.takes_a_target and deed.objects and not deed.synonym):
                raise Unreadable("an action takes one target: a unit, a warband or nearest. Give another its own verb.")

    def read(self, said: Said[B]) -> Task:
        """Raises `Unreadable`. The caller adds the place and the example."""
        return self.task(said, **self.read_details(said))

    def times(self, said: Said[B], task: Task) -> int:
        if any(deed.every_action for deed in said.deeds):
            return most_actions_left(said.state, task.units)
        return max((times for deed in said.deeds for times in deed.times), default=1)

    def leading_up_to(self, said: Said[B], task: Task) -> list[Task]:
        """What has to be done first, and goes without saying."""
        return []

    def detail_in(self, words: str) -> tuple[Detail, re.Match[str]] | None:
        found = ((detail, detail.pattern.fullmatch(words)) for detail in self.details if detail.pattern)
        return next(((detail, match) for detail, match in found if match), None)

    def read_details(self, said: Said[B]) -> dict[str, Any]:
        fields = {}
        for words in (words for deed in said.deeds for words in deed.details):
            if (found := self.detail_in(words)) is None or found[0].field in fields:
                raise Unreadable(f"{self.name} cannot take {quoted(words)}{' as well' if found else ''}.")
            detail, match = found
            fields[detail.field] = detail.read(said, match)
        return fields

    def task(self, said: Said[B], kind: type[Action] | None = None, **fields: Any) -> Task:
        """A detail that this kind of action has no use for, such as the range of a blow, is dropped."""
        if (kind := kind or self.does) is None:
            return said.task
        given = {name: value for name, value in {**self.implies, **fields}.items() if name in kind.model_fields}
        return said.task.but(action=unassigned(kind, **given))

    def says(self, action: Action) -> bool:
        """Whether it has words for the whole of an action."""
        kind, fields = type(action), dict(action)
        if self.typed_only or kind not in (self.does, *self.also_does):
            return False
        if any(fields.get(name, value) != value for name, value in self.implies.items()):
            return False
        worded = {*self.implies, *(each.field for each in self.details), *(field_with(kind, role) for role in Role)}
        return all(name in worded or value == kind.model_fields[name].default for name, value in fields.items())

    def is_joint(self, task: Task) -> bool:
        """Whether its units act at once, in one entry, and not one after another."""
        if task.action is None or (who := field_with(type(task.action), Role.ACTS)) is None:
            return True
        return holds_several(type(task.action).model_fields[who])

    def at_once(self, state: State[B], units: tuple[int, ...]) -> tuple[int, ...]:
        """Which of a joint task's units make its next entry."""
        return units

    def first_to_act(self, state: State[B], task: Task) -> tuple[int, ...]:
        """The same, for a verb that needs the whole task to tell."""
        return self.at_once(state, task.units)

    def attempts(self, state: State[B], task: Task) -> Iterator[Action]:
        """The actions that would carry it out, the best first. The first that is legal is taken."""
        if task.action:
            yield task.action.given_to(*task.units) if task.units else task.action

    def why_unable(self, ref: Referee, state: State[B], unit: Any) -> str:
        """Why a unit has to be left out of what the others do at once."""
        if reason := self.unable(state, unit):
            return reason
        if unit.destroyed:
            return "It is destroyed."
        spent = self.is_an_action and not state.turns.can_act(ref, state.battle, unit)
        return "No actions are left." if spent else ""

    def instead(self, task: Task) -> Task | None:
        """What those who cannot do it might do, such as the same at a run."""
        return None


@lru_cache(maxsize=4096)
def _stems(words: str) -> tuple[str, ...]:
    return tuple(Stemmer("english").stemWords([_IRREGULAR.get(word, word).replace("'", "") for word in words.split()]))


class OrderGrammar(Generic[B]):
    """The methods here are what a game gets if its rules say nothing."""

    verbs: tuple[Verb[B], ...]
    """The first takes a bare way."""

    @cached_property
    def by_name(self) -> Mapping[str, Verb[B]]:
        return {verb.name: verb for verb in self.verbs}

    @cached_property
    def by_synonym(self) -> Mapping[str, Verb[B]]:
        return {synonym: verb for verb in self.verbs for synonym in (verb.name, *verb.synonyms)}

    @cached_property
    def _by_stems(self) -> Mapping[tuple[str, ...], str]:
        return {_stems(synonym): synonym for synonym in reversed(list(self.by_synonym))}

    def synonym_in(self, words: str) -> str:
        """The one that these words are a form of, if any: `take off` for `took off`."""
        return self._by_stems.get(_stems(words.lower().replace("-", " ").removeprefix("to ")), "")

    def verb_for(self, action: Action) -> Verb[B] | None:
        """Of those that can say it, the one that implies the most: `run`, and not `move`."""
        able = (verb for verb in self.verbs if verb.says(action))
        return max(able, key=lambda verb: len(verb.implies.keys() & type(action).model_fields.keys()), default=None)

    def with_nothing_owed(self, before: State[B], after: State[B]) -> State[B]:
        """For a preview: the state after an action, as if whatever it left to be rolled had come to nothing."""
        return after

    def declaration(self, offers: Iterable[Offer], intent: str) -> Action | None:
        """Given a refusal's way round: the declaration to make, if the lack of one is all that is wrong."""
        return None

    def as_ordered(self, action: Action) -> Action:
        """The form that an offered action, or a plain move, takes in an order."""
        return action

    def cautions(self, state: State[B], tasks: Iterable[Task]) -> list[str]:
        """What a preview should add."""
        return []

    def is_over(self, ref: Referee, state: State[B], holding: Collection[int]) -> bool:
        """Whether an order hands over without saying `done`. It has told the `holding` units to do no more."""
        return False

    def must_follow_up(self, offers: Iterable[Offer]) -> bool:
        """Whether one of an action's next steps would be lost by handing over."""
        return False

    def yet_to_act(self, state: State[B]) -> list[Any]:
        """Whom `rest` means when an order starts with it."""
        return []

    def able_to_act(self, state: State[B]) -> list[Any]:
        """Whom an order that names nobody could be for."""
        ref, battle = Referee(state.match.settings), state.battle
        return [
            unit for unit in battle.side(state.seat) if not unit.destroyed and state.turns.can_act(ref, battle, unit)
        ]

    def keeps_the_move(self, state: State[B]) -> bool:
        """Whether `done` would leave the move with the same player, so that an order can go on after it."""
        return False

    def one_warband_at_a_time(self, state: State[B]) -> bool:
        return False

    def harm(self, wounds: int) -> str:
        """So many wounds, in the game's own words."""
        return counted(wounds, "wound") if wounds else "no wounds"
