"""What an order that cannot be read was likely to mean. It is only ever offered, as a button."""

import re
from collections.abc import Iterator
from typing import Any

from skyref_rules.board.state import COMPASS
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import suggestions
from skyref_rules.orders.order import Misread
from skyref_rules.orders.preview import Remedy, checked
from skyref_rules.orders.reading import read_order
from skyref_rules.orders.writing import order_of
from skyref_rules.play.action import State

_LONGEST = 500
_CLAUSE = re.compile(r".*?(?=[,;\n]|[.!?](?:\s|$)| (?:and|then)\b|$)", re.I)
_SENTENCE = re.compile(r".*?(?=[;\n]|[.!?](?:\s|$)|$)")
_TURNS_THE_SENSE = re.compile(r"\b(?:not|no|never|if|unless|or|instead|without|except)\b|n['’]t\b", re.I)


def likely_meant(state: State[Any], text: str, error: Misread) -> Remedy | None:
    """The first mending of the word at fault that gives a legal order. Its label is the whole of that order."""
    if len(text) > _LONGEST or " " in text[error.start : error.end]:
        return None
    for mended in dict.fromkeys(_mendings(state, text, error.start, error.end)):
        try:
            seen = checked(state, read_order(mended, state, comments=True), adapting=True)
            if seen.actions and not seen.refusal:
                order = order_of(state, seen.order.tasks)
                return Remedy(order, order.text)
        except Unreadable:
            continue
    return None


def _mendings(state: State[Any], text: str, start: int, end: int) -> Iterator[str]:
    """With a slip put right; or without the word, the rest of its clause, or the rest of its sentence."""
    word = text[start:end]
    near = suggestions(word, [*state.system.grammar.by_name, *COMPASS, "toward"]) if len(word) > 3 else []
    if len(near) == 1:
        yield text[:start] + near[0] + text[end:]
    ends = (found.end() for pattern in (_CLAUSE, _SENTENCE) if (found := pattern.match(text, start)))
    for cut in (end, *ends):
        if not _TURNS_THE_SENSE.search(text, start, cut):
            yield text[:start] + text[cut:]
