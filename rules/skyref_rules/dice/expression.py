"""A roll as it was understood: arithmetic over pools of dice, and what to do with the total."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from skyref_rules.dice.pool import Pool

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Operation:
    left: "Expression"
    sign: str
    right: "Expression"


@dataclass(frozen=True)
class Negated:
    inner: "Expression"


@dataclass(frozen=True)
class Bracketed:
    """Kept only so that the echo has the brackets that the player wrote."""

    inner: "Expression"


Expression: TypeAlias = int | Pool | Operation | Negated | Bracketed


class Target(NamedTuple):
    """The test of a total. With both ends it is a range."""

    at_least: int | None = None
    at_most: int | None = None

    def met_by(self, total: int) -> bool:
        at_least, at_most = self
        return (at_least is None or total >= at_least) and (at_most is None or total <= at_most)

    @property
    def written(self) -> str:
        if self.at_most is None:
            return f"at least {self.at_least}"
        if self.at_least is None:
            return f"at most {self.at_most}"
        if self.at_least == self.at_most:
            return f"exactly {self.at_least}"
        return f"from {self.at_least} to {self.at_most}"


@dataclass(frozen=True)
class Request:
    expression: Expression
    pools: tuple[Pool, ...]
    """The expression's pools, left to right."""
    repeats: int = 1
    target: Target | None = None
    label: str = ""
    caution: str = field(default="", compare=False)
    """Where another dice bot would read the text differently."""

    @property
    def counting(self) -> bool:
        """Whether a total is a count of dice. A pool that counts is always the whole expression."""
        return self.pools[0].counts is not None

    @property
    def reading(self) -> str:
        """How the text was read, in one spelling, with its test and without its label."""
        text = written(self.expression)
        if self.repeats > 1:
            text = f"{self.repeats}#{text}"
        if self.counting:
            text += ", counting dice"
        return f"{text}, {self.target.written}" if self.target else text


def value(expression: Expression, worth: Callable[[Pool], int]) -> int:
    """Work out an expression, asking what each pool is worth from left to right."""
    # Not `match`, which is several times slower: this runs for every term of every repeat.
    if isinstance(expression, Operation):
        return ARITHMETIC[expression.sign](value(expression.left, worth), value(expression.right, worth))
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Pool):
        return worth(expression)
    inner = value(expression.inner, worth)
    return -inner if isinstance(expression, Negated) else inner


def written(expression: Expression, show: Callable[[Pool], str] = lambda pool: pool.written, gap: str = "") -> str:
    """Write an expression, with `gap` round each operator."""
    match expression:
        case Operation(left, sign, right):
            return gap.join((written(left, show, gap), sign, written(right, show, gap)))
        case Negated(inner):
            return f"-{written(inner, show, gap)}"
        case Bracketed(inner):
            return f"({written(inner, show, gap)})"
        case Pool():
            return show(expression)
    return str(expression)
