"""A Monster Island Entity: a unit or a monster."""

from fractions import Fraction
from functools import partial
from typing import Self

from skyref_rules.army.listing import Listing, Vocabulary
from skyref_rules.army.unit import Enlisted
from skyref_rules.core.numbers import Exact, inches, read_measure, read_whole, show
from skyref_rules.core.ruling import Referee
from skyref_rules.island.flying import Flown
from skyref_rules.island.powers import CRAFT, PRICES, Power, craft_named, crafts_like

VOCABULARY = Vocabulary(
    stats={"flight": ("fly", "speed", "flight score"), "wounds": ("w", "wound")},
    traits={
        "maneuverable": ("highly maneuverable", "manoeuvrable", "highly manoeuvrable"),
        "hover": ("hovers",),
    },
    example="Ace (Fighter Jet) flight20 maneuverable",
    types={name: craft.cost for name, craft in CRAFT.items()},
)


class Entity(Enlisted):
    craft: str | None = None
    flight: Exact | None = None
    maneuverable: bool = False
    hover: bool = False
    wounds: int = 1
    wounded: int = 0
    flown: Flown = Flown()
    """In this game turn."""

    @property
    def destroyed(self) -> bool:
        return self.wounded >= self.wounds

    @property
    def harmed(self) -> bool:
        return bool(self.wounded)

    @property
    def power(self) -> Power:
        return "hover" if self.hover else "maneuverable" if self.maneuverable else "none"

    @property
    def flies(self) -> bool:
        """As far as its line says: its Flight score may not have been asked for yet."""
        return bool(self.flight) if self.flight is not None else bool(self.craft) or self.power != "none"

    @property
    def must_fly(self) -> bool:
        """Whether it has yet to make this turn's minimum move."""
        return bool(self.owes) or (self.flight is None and self.flies and not self.hover and not self.destroyed)

    @property
    def owes(self) -> Fraction:
        """What is left of its minimum move."""
        if self.flight is None or self.hover or self.destroyed or self.flown.stopped:
            return Fraction(0)
        return max(self.flight / 3 - self.flown.distance, Fraction(0))

    def with_stats(self, listing: Listing) -> Self:
        entity = self.with_cost_and_base(listing).but(
            **listing.values(flight=read_measure),
            **listing.values(wounds=partial(read_whole, least=1, most=999)),
            maneuverable=listing.traits.get("maneuverable", self.maneuverable),
            hover=listing.traits.get("hover", self.hover),
        )
        typed = crafts_like(listing.type) if len(listing.type) > 2 else []
        craft = typed[0] if len(typed) == 1 else craft_named(listing.name)
        if craft is None:
            return entity
        if entity.cost is None and craft.cost is not None:
            powers = PRICES["maneuverable"] * entity.maneuverable + PRICES["hover"] * (entity.hover > craft.hovers)
            entity = entity.but(cost=Fraction(craft.cost + powers))
        return entity.but(craft=craft.name, hover=entity.hover or craft.hovers)

    def check(self, ref: Referee) -> None:
        craft = CRAFT.get(self.craft or "")
        if craft and craft.inferred:
            craft.say_cost(ref)

    def unharmed(self, before: Self, after: Self) -> Self:
        return self.but(wounded=max(self.wounded - max(after.wounded - before.wounded, 0), 0))

    def stat_line(self) -> str:
        parts = [
            f"({self.craft})" if self.craft not in (None, self.name) else "",
            "" if self.cost is None else f"{show(self.cost)}pts",
            "" if self.flight is None else f"flight{show(self.flight)}",
            f"W{self.wounds}" if self.wounds > 1 else "",
            "maneuverable" if self.maneuverable else "",
            "hover" if self.hover else "",
        ]
        return " ".join(filter(None, parts))

    def condition(self) -> str:
        if self.destroyed:
            return "destroyed"
        parts = [
            f"{self.wounds - self.wounded} of {self.wounds} wounds left" if self.wounded else "",
            f"flown {inches(self.flown.distance)} this turn" if self.flown.distance else "",
            "rammed or fell" if self.flown.stopped else "",
        ]
        return ", ".join(filter(None, parts))
