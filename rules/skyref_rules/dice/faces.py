"""Reading the faces of real dice, as a player gives them in `rolled:`."""

import re

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean, code
from skyref_rules.core.words import quoted
from skyref_rules.dice.expression import Request
from skyref_rules.dice.pool import FATE_SHIFT, MOST_DICE
from skyref_rules.dice.rolling import roll

_WORD = re.compile(r"[^\s,;]+")
_FACE = re.compile(r"[0-9]{1,7}")
_FATE = {"-": -1, "-1": -1, "0": 0, "+": 1, "+1": 1, "1": 1}
_FATE_RUN = re.compile(r"[-+0]+")
_PLAIN = str.maketrans("−–—", "---", "[]()")


def read_faces(text: str, request: Request | None = None) -> list[int]:
    """Read `1 5 3` or `1,5,3`, giving faces as `RealDice` takes them.

    Given the request, its Fate dice are read as `+ 0 -`, `+0-` or `1 0 -1`, and come back as a d3's faces.
    A 2 or a 3 for one of them shows that the player rolled d3s, whose faces are then left as they are.
    """
    words = _WORD.findall(clean(text).translate(_PLAIN))
    if not words:
        raise Unreadable(f"rolled: give the faces that your dice show, like {code('1 5 3')}.")
    has_fate = request is not None and any(pool.is_fate for pool in request.pools)
    if has_fate:
        words = [face for word in words for face in (word if _FATE_RUN.fullmatch(word) else [word])]
    if len(words) > MOST_DICE:
        raise Unreadable(f"rolled: the limit is {MOST_DICE:,} dice. Give fewer faces.")
    if request is None or not has_fate:
        return [_numbered_face(word) for word in words]
    try:
        return _faces_with_fate(words, request)
    except Unreadable:
        if all(_FACE.fullmatch(word) and int(word) > 0 for word in words):
            return [int(word) for word in words]
        raise


def _numbered_face(word: str) -> int:
    if not _FACE.fullmatch(word):
        raise Unreadable(f"rolled: {quoted(word)} is not a face. Give whole numbers, like {code('1 5 3')}.")
    return int(word)


def _faces_with_fate(words: list[str], request: Request) -> list[int]:
    """A 1 is a Fate die's top face and a d6's lowest. A rehearsal tells which die each word is for."""
    rehearsal = _Rehearsal(words)
    for pool in request.pools * request.repeats:
        if rehearsal.exhausted:
            break
        rehearsal.fate = pool.is_fate
        roll(Request(pool, (pool,)), rehearsal)
    # Faces left over are passed on, so that the real roll can say how many too many there are.
    return rehearsal.faces + [1] * (len(words) - len(rehearsal.faces))


class _Rehearsal:
    """Dice that read the player's words as they are asked for."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.fate = False
        self.faces: list[int] = []

    @property
    def exhausted(self) -> bool:
        return len(self.faces) == len(self.words)

    def roll(self, sides: int) -> int:
        if self.exhausted:
            return 1  # Never recorded: the real roll will ask for the missing face.
        word = self.words[len(self.faces)]
        if self.fate and word not in _FATE:
            raise Unreadable(
                f"rolled: a Fate die cannot show {quoted(word)}. Give {code('+ 0 -')} or {code('1 0 -1')}."
            )
        self.faces.append(_FATE[word] + FATE_SHIFT if self.fate else _numbered_face(word))
        return self.faces[-1]
