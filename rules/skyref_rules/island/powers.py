"""The two new powers, what they cost, and who has Hover already."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from skyref_rules.army.badge import Figure
from skyref_rules.core.names import folded, matches, singular
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.island import clauses, readings, words

Power = Literal["none", "maneuverable", "hover"]
PRICES: dict[Power, int] = {"none": 0, "maneuverable": 1, "hover": 2}
POWER_NAMES: dict[Power, str] = {
    "none": "no extra power",
    "maneuverable": "Highly Maneuverable",
    "hover": "Hover",
}


@dataclass(frozen=True)
class Craft:
    """A kind of Entity that the house rules name."""

    name: str
    figure: Figure
    cost: int | None = None
    hovers: bool = False
    inferred: bool = False
    """Its cost is worked back from an example."""

    def say_cost(self, ref: Referee) -> None:
        bases = (clauses.HOVER, readings.ENTITY_COSTS) if self.inferred else (clauses.SCOPE,)
        ref.say(words.craft_cost(craft=self.name, cost=self.cost), *bases)


CRAFT = {
    craft.name: craft
    for craft in (
        Craft("Fighter Jet", "jet", 4),
        Craft("Scout Saucer", "saucer", 4, inferred=True),
        Craft("Attack Helicopter", "helicopter", 7, hovers=True),
        Craft("Transport Helicopter", "helicopter", hovers=True),
        Craft("Jetpack Trooper", "gun", hovers=True),
        Craft("Flying Tank", "tank", hovers=True),
        Craft("Mother Ship", "saucer", hovers=True),
    )
}
_SINGULAR = {singular(name): craft for name, craft in CRAFT.items()}


def craft_named(name: str) -> Craft | None:
    """The craft that a name plainly is. A guess could hand out Hover."""
    return _SINGULAR.get(singular(name))


def crafts_like(typed: str) -> list[Craft]:
    exact = craft_named(typed)
    like = [exact] if exact else [CRAFT[name] for name in matches(typed, CRAFT)]
    # A plain Tank or Trooper is a ground unit, and must not be handed the Hover of its flying namesake.
    if len(like) == 1 and like[0].hovers and folded(typed).removesuffix("s") == folded(like[0].name.split()[-1]):
        return []
    return like


def power_of(ref: Referee, craft: Craft | None, power: Power) -> Power:
    """The power that decides how it flies."""
    if craft and craft.hovers:
        ref.say(words.hovers_already(craft=craft), clauses.HOVER)
        return "hover"
    return power


def cost(ref: Referee, base: Fraction, power: Power, craft: Craft | None = None, *, has: bool = False) -> Ruling:
    """`has` says that the base cost includes the power."""
    price = PRICES[power]
    if craft and craft.cost == base:
        craft.say_cost(ref)
    if power == "hover" and craft and craft.hovers:
        ref.say(words.hover_is_free(craft=craft), clauses.HOVER)
        price = 0
    elif power != "none":
        clause = clauses.HOVER if power == "hover" else clauses.MANEUVERABLE
        if has:
            ref.say(words.has_the_power(power=POWER_NAMES[power]), clause, readings.NO_STACKING)
            price = 0
        else:
            ref.say(words.power_price(base=base, price=price, power=POWER_NAMES[power], total=base + price), clause)
    if power == "maneuverable" and craft and craft.hovers:
        ref.say(words.no_gain(), clauses.HOVER)
    if power == "none":
        ref.say(words.flight_cost(), clauses.SCOPE)
    return ref.ruling(words.costs(total=base + price), cost=base + price)
