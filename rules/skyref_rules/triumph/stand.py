"""A Fantasy Triumph stand."""

from fractions import Fraction
from typing import Literal, Self

from skyref_rules.army.badge import Figure
from skyref_rules.army.listing import Listing, Vocabulary
from skyref_rules.army.unit import Enlisted
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import Exact, read_measure, read_whole, show
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import quoted
from skyref_rules.triumph import clauses, readings, words
from skyref_rules.triumph.troops import FIGURES, MISSILE, TROOPS, Factors, Troop, find_troop, troop_named

VOCABULARY = Vocabulary(
    stats={"rate": ("mv", "move", "mu"), "factors": (), "shoots": ()},
    traits={
        "fly": ("flying", "flight", "flyer", "flies"),
        "general": (),
        "up": (),
        "close": ("close order",),
        "open": ("open order",),
        "shower": ("shower shooting",),
        "camp": (),
        "mounted": (),
    },
    example="2x Eagle (Bad Horse) 3pts fly",
    types={name: troop.points for name, troop in TROOPS.items()},
    typed_units=True,
)


class Stand(Enlisted):
    troop: str | None = None
    rate: Exact | None = None
    close: bool | None = None
    flies: bool = False
    general: bool = False
    shower: bool = False
    camp: bool = False
    up: bool = False
    lost: bool = False
    went: Literal["up", "down"] | None = None
    """In this player-turn."""
    counts_as: Exact | None = None
    """Points that were typed as it went Up or was lost, and hold until it is back."""
    unlisted: bool = False
    """Known only by its points, since its player keeps no army list."""
    factors: Factors | None = None
    shoots: int | None = None
    mounted: bool | None = None
    """These three are set only where its line gives them, in place of its troop type's."""
    landing: bool = False
    """It has come down, and its player has yet to show where on the board."""

    @classmethod
    def of_type(cls, troop: Troop) -> Self:
        """A stand in no army, for a question about a troop type."""
        return cls(id=0, seat=-1, name=troop.name, troop=troop.name, rate=Fraction(troop.rate), close=troop.close)

    @classmethod
    def of_camp(cls) -> Self:
        """A camp in no army."""
        return cls(id=0, seat=-1, name="Camp", camp=True)

    @property
    def in_army(self) -> bool:
        return self.seat >= 0

    @property
    def id_or_type(self) -> int | str:
        """How an action names it. `Triumph.stand_or_type` is the way back."""
        return self.id if self.in_army else self.name

    @property
    def figure(self) -> Figure:
        if self.camp or self.flies:
            return "tent" if self.camp else "wings"
        if self.troop is None:
            return "horse" if self.mounted else "shield"
        troop = TROOPS[self.troop]
        return FIGURES.get(troop.name, "horse" if troop.mounted else "sword")

    @property
    def unpriced(self) -> bool:
        return self.cost is None and not self.camp

    @property
    def has_usual_rate(self) -> bool:
        return self.troop is not None and self.rate == TROOPS[self.troop].rate

    @property
    def destroyed(self) -> bool:
        return self.lost

    @property
    def is_up(self) -> bool:
        return self.up and not self.lost

    @property
    def flies_in_unknown_order(self) -> bool:
        return self.flies and self.close is None

    @property
    def has_missiles(self) -> bool | None:
        """None when its troop type is not known."""
        if self.shower or self.camp:
            return self.shower
        return None if self.troop is None else self.troop in MISSILE

    @property
    def combat_factors(self) -> Factors | None:
        return self.factors or (TROOPS[self.troop].factors if self.troop else None)

    @property
    def is_mounted(self) -> bool:
        if self.mounted is not None:
            return self.mounted
        return self.troop is not None and TROOPS[self.troop].mounted

    def missing(self) -> list[str]:
        """What refereed play needs to know of it, and its line does not say."""
        if self.camp:
            return []
        if self.combat_factors is None:
            return ["a troop type, like (Spear)"]
        needed = {"points": self.cost, "a rate": self.rate, "open or close order": self.close}
        return [name for name, value in needed.items() if value is None]

    def worth(self, ref: Referee) -> Fraction:
        if self.counts_as is not None:
            return self.counts_as
        if self.camp and self.cost is None:
            return ref.number(readings.CAMP_VALUE)
        return self.cost or Fraction(0)

    def with_stats(self, listing: Listing) -> Self:
        traits = listing.traits
        if traits.get("close") and traits.get("open"):
            raise Unreadable("a stand is Close Order or Open Order, not both.")
        values = listing.values(rate=read_measure, factors=_read_factors, shoots=_read_factor)
        stand = self.with_cost_and_base(listing).but(**values)
        close = traits["close"] if "close" in traits else not traits["open"] if "open" in traits else self.close
        stand = stand.but(
            close=close,
            flies=traits.get("fly", self.flies),
            general=traits.get("general", self.general),
            shower=traits.get("shower", self.shower),
            camp=traits.get("camp", self.camp or listing.name.casefold() == "camp"),
            up=traits.get("up", self.up),
            mounted=traits.get("mounted", self.mounted),
        )
        troop = find_troop(listing.type) if listing.type else troop_named(listing.name)
        if troop is None:
            return stand
        return stand.but(
            troop=troop.name,
            cost=Fraction(troop.points) if stand.cost is None else stand.cost,
            rate=Fraction(troop.rate) if stand.rate is None else stand.rate,
            close=troop.close if close is None else close,
        )

    def check(self, ref: Referee) -> None:
        if self.up and not self.flies:
            ref.forbid(words.up_without_flight(stand=self), clauses.UP)
        elif self.up:
            ref.say(words.deploys_up(), clauses.UP, clauses.UP_CASUALTIES)
        if self.troop:
            ref.say(words.filled_from_troop_type(), readings.TROOP_TABLE)

    def unharmed(self, before: Self, after: Self) -> Self:
        return self.but(lost=False, counts_as=None) if after.lost and not before.lost else self

    def stat_line(self) -> str:
        camp = self.camp and self.name.casefold() != "camp"
        flags = {"fly": self.flies, "general": self.general, "shower": self.shower, "camp": camp}
        parts = [
            f"({self.troop})" if self.troop not in (None, self.name) else "",
            "" if self.cost is None else f"{show(self.cost)}pts",
            "" if self.rate is None else f"rate{show(self.rate)}",
            "" if self.close is None else "close" if self.close else "open",
            "" if self.factors is None else "factors" + "/".join(map(str, self.factors)),
            "" if self.shoots is None else f"shoots{self.shoots}",
            self.written_base(),
            "mounted" if self.mounted else "",
            *(flag for flag in flags if flags[flag]),
        ]
        return " ".join(filter(None, parts))

    def condition(self) -> str:
        return "destroyed" if self.lost else "Up" if self.up else ""


def _read_factor(text: str) -> int:
    return read_whole(text, least=0, most=20)


def _read_factors(text: str) -> Factors:
    parts = text.split("/")
    if len(parts) != len(Factors._fields):
        raise Unreadable(f"{quoted(text)} must be three numbers, like 4/4/3: against foot, mounted, and when shot at.")
    return Factors(*map(_read_factor, parts))
