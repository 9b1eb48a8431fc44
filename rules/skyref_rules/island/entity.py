"""A Monster Island Entity: a unit or a monster."""

from fractions import Fraction
from functools import partial
from typing import Self

from skyref_rules.army.attacks import AttackForm, ListedAttack
from skyref_rules.army.badge import Figure
from skyref_rules.army.listing import Listing, Vocabulary
from skyref_rules.army.unit import Tallied
from skyref_rules.core.numbers import Exact, inches, read_measure, read_whole, show
from skyref_rules.core.ruling import Referee
from skyref_rules.island.flying import Flown
from skyref_rules.island.powers import CRAFT, PRICES, Power, craft_named, crafts_like

MOST_DAMAGE_DICE = 50

_MONSTROUS_LIFE = 15
"""From this much, an Entity is drawn as a creature and not as troops or a machine."""

VOCABULARY = Vocabulary(
    stats={
        "flight": ("fly", "speed", "flight score"),
        "wounds": ("w", "wound", "life"),
        "move": ("movement",),
        "reflexes": ("reflex",),
        "evade": ("evasion",),
        "toughness": ("tough",),
        "damage": ("dam", "dmg"),
        "range": (),
    },
    traits={
        "maneuverable": ("highly maneuverable", "manoeuvrable", "highly manoeuvrable"),
        "hover": ("hovers",),
    },
    example="Ace (Fighter Jet) flight20 maneuverable",
    types={name: craft.cost for name, craft in CRAFT.items()},
    attack=AttackForm(
        example="attack(Breath range12 damage4)",
        stats=("range", "damage"),
        read_damage=lambda text: (read_damage(text), 1),
        needs=("range",),
    ),
)


class Entity(Tallied):
    attack_form = VOCABULARY.attack

    craft: str | None = None
    flight: Exact | None = None
    maneuverable: bool = False
    hover: bool = False
    flown: Flown = Flown()
    """In this game turn."""
    move: Exact | None = None
    reflexes: int | None = None
    evade: int | None = None
    toughness: int | None = None
    damage: int | None = None
    """How many d6s its attack does."""
    range: Exact | None = None
    """How far that attack goes, from base to base."""
    walked: bool = False
    """It has moved on foot in this turn, and so is not using Flight."""
    attacked: tuple[int, ...] = ()
    """Its targets in this turn."""

    @property
    def life_left(self) -> int:
        return self.wounds_left

    def range_of(self, attack: ListedAttack | None) -> Fraction | None:
        """Of a listed attack, or else of its own."""
        return attack.range if attack else self.range

    def damage_of(self, attack: ListedAttack | None) -> int | None:
        return self.damage if attack is None or attack.damage is None else attack.damage

    @property
    def has_moved(self) -> bool:
        return self.walked or self.flown != Flown()

    @property
    def in_the_air(self) -> bool:
        return self.flown != Flown() or (self.flies and not self.walked)

    def rested(self) -> Self:
        return self.but(flown=Flown(), walked=False, attacked=())

    @property
    def power(self) -> Power:
        return "hover" if self.hover else "maneuverable" if self.maneuverable else "none"

    @property
    def flies(self) -> bool:
        """As far as its line says: its Flight score may not have been asked for yet."""
        return bool(self.flight) if self.flight is not None else bool(self.craft) or self.power != "none"

    @property
    def figure(self) -> Figure:
        if self.craft:
            return CRAFT[self.craft].figure
        if self.wounds >= _MONSTROUS_LIFE:
            return "wings" if self.flies else "monster"
        if self.flies:
            return "helicopter" if self.hover else "jet"
        if self.range is None:
            return "shield"
        return "gun" if self.range > 2 else "monster"

    @property
    def must_fly(self) -> bool:
        """Whether it has yet to make this turn's minimum move."""
        if self.flight is None:
            return self.in_the_air and not self.hover and not self.destroyed
        return bool(self.owes)

    @property
    def owes(self) -> Fraction:
        """What is left of its minimum move."""
        if self.flight is None or self.hover or self.destroyed or self.flown.stopped or not self.in_the_air:
            return Fraction(0)
        return max(self.flight / 3 - self.flown.distance, Fraction(0))

    def with_stats(self, listing: Listing) -> Self:
        entity = self.with_cost_and_base(listing).but(
            **listing.values(range=read_measure, flight=read_measure, move=read_measure),
            **listing.values(wounds=partial(read_whole, least=1, most=999), damage=read_damage),
            **listing.values(reflexes=_read_rating, evade=_read_rating, toughness=_read_rating),
            maneuverable=listing.traits.get("maneuverable", self.maneuverable),
            hover=listing.traits.get("hover", self.hover),
        )
        typed = crafts_like(listing.type) if len(listing.type) > 2 else []
        if craft := typed[0] if len(typed) == 1 else craft_named(listing.name):
            entity = entity.but(craft=craft.name, hover=entity.hover or craft.hovers)
        if "points" in listing.stats:
            return entity
        if self.cost is not None:
            return entity.but(cost=max(self.cost + entity._price_of_powers() - self._price_of_powers(), Fraction(0)))
        if craft and craft.cost is not None:
            return entity.but(cost=Fraction(craft.cost + entity._price_of_powers()))
        return entity

    def _price_of_powers(self) -> int:
        craft = CRAFT.get(self.craft or "")
        bought_hover = self.hover and not (craft and craft.hovers)
        return PRICES["maneuverable"] * self.maneuverable + PRICES["hover"] * bought_hover

    def check(self, ref: Referee) -> None:
        craft = CRAFT.get(self.craft or "")
        if craft and craft.inferred:
            craft.say_cost(ref)

    def stat_line(self) -> str:
        parts = [
            f"({self.craft})" if self.craft not in (None, self.name) else "",
            "" if self.cost is None else f"{show(self.cost)}pts",
            "" if self.flight is None else f"flight{show(self.flight)}",
            "" if self.move is None else f"Move{show(self.move)}",
            "" if self.reflexes is None else f"Reflexes{self.reflexes}",
            "" if self.evade is None else f"Evade{self.evade}",
            "" if self.toughness is None else f"Toughness{self.toughness}",
            f"Life{self.wounds}" if self.wounds > 1 else "",
            "" if self.damage is None else f"damage{self.damage}",
            "" if self.range is None else f"range{show(self.range)}",
            self.written_base(),
            *self.written_attacks(),
            "maneuverable" if self.maneuverable else "",
            "hover" if self.hover else "",
        ]
        return " ".join(filter(None, parts))

    def condition(self) -> str:
        if self.destroyed:
            return "destroyed"
        parts = [
            f"{self.life_left} of {self.wounds} Life left" if self.wounded else "",
            f"flown {inches(self.flown.distance)} this turn" if self.flown.distance else "",
            "rammed or fell" if self.flown.stopped else "",
        ]
        return ", ".join(filter(None, parts))


def read_damage(text: str) -> int:
    """A number of d6s, written as 6 or as 6d6."""
    return read_whole(text.lower().removesuffix("d6").removesuffix("d"), least=0, most=MOST_DAMAGE_DICE)


def _read_rating(text: str) -> int:
    return read_whole(text, least=0, most=99)
