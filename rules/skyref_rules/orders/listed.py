"""Ordering an attack from the army list: `cast Bolt at Ogre`, or `shoot Ogre with Rifle`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skyref_rules.army.mentions import Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.names import matches, singular
from skyref_rules.core.words import listed, quoted
from skyref_rules.orders.attacking import MODIFIER, Attacks
from skyref_rules.orders.order import Task
from skyref_rules.orders.verb import UP_TO_A_TARGET, Detail, Said
from skyref_rules.play.action import Action, B

_OWNER = re.compile(r"^(?:the|an?|its|his|her|their) ", re.I)


def attack_called(units: Sequence[Any], typed: str) -> str:
    """The name that their lines give it."""
    names = list(dict.fromkeys(attack.name for unit in units for attack in unit.attacks))
    if not names:
        raise Unreadable(f"the list gives {units[0].name} no attack(...). Add one with {code('/army edit')}.")
    for words in (typed, _OWNER.sub("", typed)):
        found = [name for name in names if singular(name) == singular(words)][:1] or matches(words, names)
        if len(found) == 1:
            return found[0]
    raise Unreadable(f"{quoted(typed)} is not one of their attacks. Say {listed(names, 'or')}.")


def with_attack(action: Any, name: str) -> Any:
    """For any game's action that has the field `using`."""
    return action.but(using=name)


def _of_the_side(names: Names) -> set[str]:
    return {attack.name for unit in names.battle.side(names.seat) for attack in unit.attacks}


def _is_no_doer(names: Names, found: re.Match[str]) -> bool:
    """`shoot Ogre with the Bows` may say who shoots, and not what with."""
    name = re.sub(r"(?i)^(?:the|my) ", "", found[1])
    is_an_attack = singular(name) in map(singular, _of_the_side(names))
    return is_an_attack or names.exact_end(name, 0) < len(name)


USING = Detail("using", "{}", before_the_target=True)
WITH = Detail(
    "using",
    "with {}",
    pattern=re.compile(rf"(?:with|using) (?!both actions|an? [-+−])((?![0-9]){UP_TO_A_TARGET.pattern})", re.I),
    read=lambda said, found: attack_called(said.units, found[1]),
    fits=_is_no_doer,
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Uses(Attacks[B]):
    """The attack's name comes before its target. Its action has a field `using`."""

    details: tuple[Detail, ...] = (USING, MODIFIER)
    example: str = "{attack} on {enemy}"
    preposition: str = "on"

    def read(self, said: Said[B]) -> Task:
        name, task = attack_called(said.units, said.label), super().read(said)
        return task.but(action=with_attack(task.action, name))

    def label_end(self, names: Names, text: str, at: int) -> int:
        """A name may itself hold an `on`."""
        exact = (name for name in _of_the_side(names) if text[at : at + len(name)].lower() == name.lower())
        rough = UP_TO_A_TARGET.match(text, at)
        return max([rough.end() if rough else at, *(at + len(name) for name in exact)])

    def says(self, action: Action) -> bool:
        return getattr(action, "using", None) is not None and super().says(action)
