"""Reading one term of dice: how many, of what, and what is kept, rerolled, exploded or counted."""

import re

from skyref_rules.core.marks import code
from skyref_rules.core.words import counted
from skyref_rules.dice.cursor import Cursor, pattern
from skyref_rules.dice.pool import MOST_DICE, MOST_SIDES, Cut, Faces, Pool, top_face

_NAMES = "kh|kl|k|dh|dl|d|ph|pl|ro|rr|rg|r|irg|ir|ie|e|tl|t"
_LETTER = r"(?u:[^\W\d_])"
_COMPARISON = r"[<>]\s*=|[<>≤≥]"

# A Fate die's F must end its word, or be followed by notation: `+2 dfence` is a label.
DICE = pattern(
    rf"""\s* (?P<count>\d+)? \s* d
    (?: \s* (?P<sides>\d+|%) | f (?= (?:{_NAMES})? (?!{_LETTER}) ) )"""
)
DICE_WORD = rf"\d*d (?:\d++|%|f) (?= (?:{_NAMES})? (?!{_LETTER}) )"
ONE_TEST = f"a roll has one test. For a range, give {code('at_least:')} and {code('at_most:')}."
COMPARISON = pattern(rf"\s* (?P<comparison>{_COMPARISON}) \s* (?P<number>[-+]?\s*\d+)?")
SPACED_OPTION = pattern(
    rf"""\s+ (?: (?: (?:{_NAMES}) \s* (?:{_COMPARISON})? \s* \d+ | (?:ro|rr|e|tl|t) (?:{_COMPARISON})? -1 )+
               | k[hl] | ie )
         (?! (?u:\w) )"""
)
"""After a space, letters are notation only if their whole word is: `k3`, but not `kick` or `e2e`."""

_OPTION = pattern(rf"\s*! | (?P<gap>\s*) (?P<name>{_NAMES}) (?!{_LETTER})")
COMMENT = pattern(rf"\s+ ! (?! \s* (?: $ | [-+*/)!<>≤≥=] | (?:{_NAMES}) \s* [\d<>≤≥] | k[hl]\b ) | \d ) \s*")
"""A spaced ! before words begins a comment, as it does in Dice Maiden. Any other ! explodes."""
_ADVANTAGE = pattern(r"\s* (?: (?P<better>adv(?:antage)?) | dis(?:adv(?:antage)?)? ) (?! (?u:[\w'’]) | -[a-z] )")
_NUMBER = pattern(r"\s*(\d+)")
_FACE = pattern(r"\s*(-?\d+)")
_DIGIT = pattern(r"\d")
_FATE_FACES = range(-1, 2)
_CUTS = {
    "k": Cut("kh", 1), "kh": Cut("kh", 1), "kl": Cut("kl", 1),
    "d": Cut("dl", 1), "dl": Cut("dl", 1), "pl": Cut("dl", 1), "dh": Cut("dh", 1), "ph": Cut("dh", 1),
}  # fmt: skip


def read_comparison(cursor: Cursor) -> Faces | None:
    """Read `>=4` or `<=2`, if that is what comes next."""
    match = cursor.take(COMPARISON)
    if match is None:
        return None
    sign = "".join(match["comparison"].split())
    if match["number"] is None:
        raise cursor.refusal(f"a comparison needs a plain number, as in {code('>=4')}.", match.start())
    number = int("".join(match["number"].split()))
    if sign in ("<", ">"):
        before = " ".join(cursor.text[: match.start()].split())
        beyond = number - 1 if sign == "<" else number + 1
        raise cursor.refusal(
            f"dice bots differ on whether {sign} includes the number. "
            f"Write {code(f'{before}{sign}={number}')} to include {number}, "
            f"or {code(f'{before}{sign}={beyond}')} to leave it out.",
            match.start(),
        )
    return Faces(at_most=number) if sign in ("<=", "≤") else Faces(at_least=number)


class Term:
    """Gathers a pool from the text that follows a match of `DICE`."""

    def __init__(self, cursor: Cursor, dice: re.Match[str]) -> None:
        self.cursor, self.start = cursor, dice.start()
        self.count = int(dice["count"] or 1)
        if not 1 <= self.count <= MOST_DICE:
            raise cursor.refusal(f"roll at least 1 die and at most {MOST_DICE:,}, the limit.", self.start)
        if dice["sides"] is None:
            self.faces = _FATE_FACES
        else:
            sides = 100 if dice["sides"] == "%" else int(dice["sides"])
            if not 1 <= sides <= MOST_SIDES:
                problem = f"a die has at least 1 side and at most {MOST_SIDES:,}, the limit."
                raise cursor.refusal(problem, dice.start("sides"))
            self.faces = range(1, sides + 1)
        self.reroll: Faces | None = None
        self.reroll_once = False
        self.explode: Faces | None = None
        self.cuts: list[tuple[Cut, int]] = []
        self.counts: Faces | None = None

    def read(self, *, may_count: bool) -> Pool:
        """Read the options. Only a term that begins the expression may count its dice."""
        while self._read_option(may_count):
            pass
        self._check_it_ends()
        self._check_cuts()
        cuts = tuple(cut for cut, _ in self.cuts) if self.cuts else ()
        return Pool(self.count, self.faces, self.reroll, self.reroll_once, self.explode, cuts, self.counts)

    def _read_option(self, may_count: bool) -> bool:
        cursor, place = self.cursor, self.cursor.place
        if may_count and (counts := read_comparison(cursor)):
            self._count(counts, place)
            return True
        if self.count == 1 and not (self.cuts or self.explode) and (advantage := cursor.take(_ADVANTAGE)):
            self.count = 2
            self.cuts.append((_CUTS["kh" if advantage["better"] else "kl"], place))
            return True
        option = None if cursor.peek(COMMENT) else cursor.peek(_OPTION)
        if option is None or (option["gap"] and not cursor.peek(SPACED_OPTION)):
            return False
        cursor.place = option.end()
        name = (option["name"] or "!").lower()
        if name in _CUTS:
            self._cut(name, place)
        elif name in ("ro", "rr"):
            self._reroll(self._faces(name, place), place, once=name == "ro")
        elif name == "r" and (not option["gap"] or option["name"] == "R"):
            # Only `4d6 r1` is surely Dice Maiden's. Roll20's `4d6r1` differs, and `d20 R2` may name a round.
            problem = f"dice bots differ on r. Write {code('ro1')} to reroll once, or {code('rr1')} to keep rerolling."
            raise cursor.refusal(problem, place)
        elif name in ("r", "rg", "ir", "irg"):
            faces = self._faces_from(name, place, upward=name.endswith("g"))
            self._reroll(faces, place, once=not name.startswith("i"))
        elif name == "ie" and cursor.peek(_NUMBER):
            self.explode = self._faces_from(name, place, upward=True).joined(self.explode)
        elif name in ("!", "e", "ie"):
            self._explode(name, place)
        elif may_count:
            face = self._face(name, place)
            self._count(Faces(at_least=face) if name == "t" else Faces(at_most=face), place)
        else:
            problem = f"only dice that stand alone are counted. Test a total like {code('1d20+5>=15')}."
            raise cursor.refusal(problem, place)
        return True

    def _cut(self, name: str, place: int) -> None:
        cut = _CUTS[name]
        if number := self.cursor.take(_NUMBER):
            cut = Cut(cut.kind, int(number[1]))
        elif len(name) == 1:
            raise self.cursor.refusal(f"say how many dice, as in {code(f'{name}1')}.", place)
        self.cuts.append((cut, place))

    def _reroll(self, faces: Faces, place: int, *, once: bool) -> None:
        if self.reroll and self.reroll_once != once:
            raise self.cursor.refusal(f"reroll with {code('ro')} or with {code('rr')}, not both.", place)
        self.reroll = faces.joined(self.reroll)
        self.reroll_once = once

    def _explode(self, name: str, place: int) -> None:
        if name == "e":
            self.explode = self._faces(name, place).joined(self.explode)
        elif self.explode and self.explode.holds(self.faces[-1]):
            raise self.cursor.refusal("these dice explode already. Leave out this !.", place)
        elif self.cursor.peek(_DIGIT):
            raise self.cursor.refusal(f"! takes no number. Name a face like {code('3d6e5')}.", place)
        else:
            self.explode = top_face(self.faces).joined(self.explode)

    def _count(self, counts: Faces, place: int) -> None:
        if self.counts:
            raise self.cursor.refusal(ONE_TEST, place)
        if not counts.how_many(self.faces):
            option = f"at_least:{counts.at_least}" if counts.at_most is None else f"at_most:{counts.at_most}"
            problem = f"this counts dice, and no face can meet it. To test the total, give {code(option)}."
            raise self.cursor.refusal(problem, place)
        self.counts = counts

    def _face(self, name: str, place: int) -> int:
        if face := self.cursor.take(_FACE):
            return int(face[1])
        raise self.cursor.refusal(f"say which face, as in {code(f'{name}{self.faces[-1]}')}.", place)

    def _faces(self, name: str, place: int) -> Faces:
        faces = read_comparison(self.cursor) or Faces(named=frozenset([self._face(name, place)]))
        return self._possible(faces, place)

    def _faces_from(self, name: str, place: int, *, upward: bool) -> Faces:
        """Dice Maiden's operators name a face, and mean it and all beyond it."""
        face = self._face(name, place)
        if face == self.faces[-1 if upward else 0]:
            return Faces(named=frozenset([face]))
        return self._possible(Faces(at_least=face) if upward else Faces(at_most=face), place)

    def _possible(self, faces: Faces, place: int) -> Faces:
        if not faces.how_many(self.faces):
            problem = f"no face can meet this. Give one from {self.faces[0]} to {self.faces[-1]}."
            raise self.cursor.refusal(problem, place)
        return faces

    def _check_it_ends(self) -> None:
        again = None if self.reroll_once else self.reroll
        if self.explode:
            again = self.explode.joined(again)
        if again and again.how_many(self.faces) == len(self.faces):
            problem = "every face calls for another die, so this cannot end. Leave a face that stands."
            raise self.cursor.refusal(problem, self.start)

    def _check_cuts(self) -> None:
        left = self.count
        for (kind, number), place in self.cuts:
            keeps = kind in ("kh", "kl")
            # Explosions can bring enough dice for a keep, but a drop must leave one even without them.
            if keeps and (number < 1 or (number > left and not self.explode)):
                problem = f"keep at least 1 and at most the {counted(left, 'die', 'dice')} there."
                raise self.cursor.refusal(problem, place)
            if not keeps and number >= left:
                problem = f"dropping {number} of {left} leaves no dice. Drop fewer, or put + between terms."
                raise self.cursor.refusal(problem, place)
            left = min(left, number) if keeps else left - number
