"""Short codes that fit on a base: Archer 3 is A3, so a player can still tell what to type."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase

from skyref_bot.pictures.lettering import drawable
from skyref_bot.pictures.scene import Token
from skyref_rules.core.names import folded


@dataclass(frozen=True)
class Code:
    family: str
    """The name without its number, as it can be drawn."""
    letters: str
    number: str

    def __str__(self) -> str:
        return self.letters + self.number


def codes(tokens: Iterable[Token]) -> dict[int, Code]:
    """A code for each unit. No two families on one side have the same letters."""
    families: defaultdict[tuple[int, str], list[tuple[int, str]]] = defaultdict(list)
    for token in tokens:
        numbered = re.fullmatch(r"(.+) ([0-9]{1,3})", token.name)
        family, number = numbered.groups() if numbered else (token.name, "")
        families[token.seat, family].append((token.unit, number))
    taken: set[tuple[int, str]] = set()
    spares: defaultdict[int, Iterator[str]] = defaultdict(_any_letters)
    found: dict[int, Code] = {}
    # Big families choose first: their numbers leave the least room for a second letter.
    for (seat, family), members in sorted(families.items(), key=lambda item: -len(item[1])):
        name = drawable(family, "Unit")
        choices = (choice for source in (_letters_of(name), spares[seat]) for choice in source)
        letters = next(choice for choice in choices if (seat, choice) not in taken)
        taken.add((seat, letters))
        found |= {unit: Code(name, letters, number) for unit, number in members}
    return found


def _letters_of(name: str) -> Iterator[str]:
    letters = folded(name)
    first, initials = letters[0].upper(), "".join(folded(word)[0] for word in name.split()[1:])
    yield first
    yield from (first + letter for letter in initials + letters[1:] if letter.isalpha())


def _any_letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
