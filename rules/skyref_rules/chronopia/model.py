"""A Chronopia model."""

import re
from fractions import Fraction
from typing import Self

from skyref_rules.army.attacks import ListedAttack
from skyref_rules.army.badge import Figure
from skyref_rules.army.listing import Listing
from skyref_rules.army.unit import Enlisted
from skyref_rules.chronopia import clauses
from skyref_rules.chronopia.flight import words
from skyref_rules.chronopia.flight.altitude import Level
from skyref_rules.chronopia.stats import PROFILES, VOCABULARY, Movement, profile_named, show_damage, stats_in
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import ChangedAltitude
from skyref_rules.core.names import matches
from skyref_rules.core.numbers import Exact, show
from skyref_rules.core.ruling import Referee

POINTS_PER_VP = 50


class Model(Enlisted):
    attack_form = VOCABULARY.attack

    wounds: int = 1
    wounded_in: tuple[int, ...] = ()
    """The turn of each Wound taken, from which every turn's VP follow."""
    sz: int | None = None
    cc: int | None = None
    dam: int | None = None
    ld: int | None = None
    ar: int | None = None
    mv: Movement | None = None
    traits: tuple[str, ...] = ()
    altitude: Exact = Fraction(0)
    """Above the table; 0 when Earthbound."""
    elevation: Exact = Fraction(0)
    """Of the surface that it stands on when Earthbound."""
    footing: Exact = Fraction(0)
    """The top of the terrain that it last stood in, which its elevation may be a floor of."""
    waiting: bool = False
    activated: bool = False
    rc: int | None = None
    pw: int | None = None
    st: int | None = None
    defence: int = 0
    ac: int | None = None
    """Its actions in a turn, if they are not the usual number."""
    dam_times: int = 1
    """The 2 of `DAM14x2`."""
    weapon: str = ""
    """The name of its missile weapon."""
    bands: tuple[Exact, ...] = ()
    """The top of each of that weapon's range bands. The last is Long."""
    rm: tuple[int, ...] = ()
    """Range Modifiers as listed, of which the last is for Long."""
    rdam: int | None = None
    rdam_times: int = 1
    reach: Exact = Fraction(0)
    """The inches that a weapon such as a pole arm adds to its strike."""
    spent: int = 0
    """Actions used in this refereed turn."""
    has_run: bool = False
    aiming: bool = False

    @property
    def band_modifiers(self) -> tuple[int, ...]:
        """One Range Modifier for each band."""
        return (0,) * (len(self.bands) - len(self.rm)) + self.rm

    @property
    def missile_damage(self) -> tuple[int | None, int]:
        """The DAM of its shots, and the armour tests that each forces."""
        return (self.dam, self.dam_times) if self.rdam is None else (self.rdam, self.rdam_times)

    @staticmethod
    def stat_tested_by(attack: ListedAttack) -> str:
        return attack.test or ("RC" if attack.range else "CC")

    def rating_for(self, attack: ListedAttack) -> int | None:
        ratings = {"PW": self.pw, "RC": self.rc, "CC": self.cc, "ST": self.st, "LD": self.ld}
        return ratings[self.stat_tested_by(attack)]

    def lacks_for(self, attack: ListedAttack) -> str | None:
        """A stat that one of its attacks needs, and that its line does not give."""
        if self.rating_for(attack) is None:
            return self.stat_tested_by(attack)
        return "DAM" if attack.damage is None and self.dam is None else None

    def wielding(self, name: str | None) -> Self:
        """For working out one roll: this model with a listed attack's numbers as its CC, DAM and reach."""
        if name is None or (attack := self.attack_named(name)) is None:
            return self
        rating = self.rating_for(attack)
        armed = self.but(cc=None if rating is None else rating + attack.modifier, reach=attack.reach or Fraction(0))
        return armed if attack.damage is None else armed.but(dam=attack.damage, dam_times=attack.times)

    @property
    def can_interrupt(self) -> bool:
        return "interrupt" in self.traits and not self.activated and not self.destroyed

    @property
    def wounds_left(self) -> int:
        return max(self.wounds - len(self.wounded_in), 0)

    @property
    def destroyed(self) -> bool:
        return len(self.wounded_in) >= self.wounds

    @property
    def harmed(self) -> bool:
        return bool(self.wounded_in)

    @property
    def leads(self) -> bool:
        return "leader" in self.traits

    @property
    def figure(self) -> Figure:
        signs: dict[Figure, object] = {
            "wings": self.flies,
            "horse": "rider" in self.traits,
            "monster": (self.sz or 0) >= 4,
            "wand": "interrupt" in self.traits or any(attack.test == "PW" for attack in self.attacks),
            "bow": self.needs_a_view,
            "spear": "brace" in self.traits or self.reach,
            "sword": self.cc is not None,
        }
        return next((figure for figure, shows in signs.items() if shows), "shield")

    @property
    def needs_a_view(self) -> bool:
        return bool(self.bands) or any(attack.range for attack in self.attacks)

    @property
    def airborne(self) -> bool:
        return bool(self.altitude)

    @property
    def level(self) -> Fraction:
        return self.altitude or self.elevation

    @property
    def position(self) -> Level:
        return Level(self.level, self.airborne)

    @property
    def flies(self) -> bool:
        return bool(self.mv.air) if self.mv else self.airborne or "fly" in self.traits

    def stands_up_to(self, flyer: Self) -> bool:
        """Whether it is on foot, and so tall that a flyer over its base would be inside it."""
        return flyer.airborne and not self.airborne and 0 <= flyer.altitude - self.elevation < (self.sz or 1)

    def vp(self, turn: int | None = None) -> Fraction:
        """What its Wounds have given the enemy, in all or in one turn."""
        scoring = self.wounded_in[: self.wounds]
        count = len(scoring) if turn is None else scoring.count(turn)
        return (self.cost or Fraction(0)) * count / self.wounds / POINTS_PER_VP if count else Fraction(0)

    def at(self, level: Level) -> Self:
        altitude, elevation = (level.height, Fraction(0)) if level.airborne else (Fraction(0), level.height)
        # A model that was deployed aloft is still a flyer once it has landed.
        traits = self.traits if self.mv or not self.airborne else tuple(sorted({*self.traits, "fly"}))
        footing = self.footing if level == self.position else elevation
        return self.but(altitude=altitude, elevation=elevation, footing=footing, traits=traits)

    def taken_to(self, ref: Referee, level: Level) -> Self:
        """Like `at`, for a change that really happens."""
        model = self.at(level)
        if model.altitude != self.altitude:
            ref.record(ChangedAltitude(unit=self.id, altitude=model.altitude))
        return model

    def standing_on(self, top: Fraction) -> Self:
        """On terrain of this height. A listed elevation is a floor of it, or something that is not drawn."""
        if top == self.footing:
            return self
        return self.but(elevation=top if self.elevation == self.footing else min(self.elevation, top), footing=top)

    def with_stats(self, listing: Listing) -> Self:
        model = self.with_cost_and_base(listing).but(**stats_in(listing))
        traits = dict.fromkeys(self.traits, True)
        if re.search(r"chronomancer|enlightened", f"{listing.name} {listing.type}", re.IGNORECASE):
            traits["interrupt"] = True
        traits |= listing.traits
        if model.base and model.base.depth:
            raise Unreadable("base: a Chronopia base is round. Give its diameter, like base2.")
        if model.bands and len(model.rm) > len(model.bands):
            raise Unreadable(f"RM: that is {len(model.rm)} modifiers for {len(model.bands)} range bands.")
        return model.but(mv=model.mv or _known_mv(listing), traits=tuple(sorted(t for t in traits if traits[t])))

    def check(self, ref: Referee) -> None:
        if self.mv and self.altitude > self.mv.ceiling:
            too_high = words.starts_too_high if self.flies else words.walker_in_the_air
            ref.forbid(too_high(model=self), clauses.ALTITUDE, clauses.DEPLOYMENT)
        elif self.airborne:
            ref.say(words.starts_airborne(), clauses.DEPLOYMENT)

    def unharmed(self, before: Self, after: Self) -> Self:
        kept = list(self.wounded_in)
        for turn in after.wounded_in[len(before.wounded_in) :]:
            if turn in kept:
                kept.remove(turn)
        return self.but(wounded_in=tuple(kept))

    def stat_line(self) -> str:
        stats = {
            "W": self.wounds,
            "SZ": self.sz,
            "CC": self.cc,
            "RC": self.rc,
            "PW": self.pw,
            "ST": self.st,
            "DAM": None if self.dam is None else show_damage(self.dam, self.dam_times),
            "LD": self.ld,
            "AR": self.ar,
            "DEF": self.defence or None,
            "AC": self.ac,
            "MV": self.mv,
            f"{self.weapon} " if self.weapon else "range": "/".join(map(show, self.bands)) or None,
            "RM": "/".join(map(str, self.rm)) or None,
            "RDAM": None if self.rdam is None else show_damage(self.rdam, self.rdam_times),
            "reach": show(self.reach) if self.reach else None,
        }
        parts = [
            "" if self.cost is None else f"{show(self.cost)}pts",
            *(f"{stat}{value}" for stat, value in stats.items() if value is not None),
            self.written_base(),
            *self.written_attacks(),
            f"band={self.band}" if self.band else "",
            *self.traits,
        ]
        return " ".join(filter(None, parts))

    def condition(self) -> str:
        if self.destroyed:
            return "destroyed"
        parts = [
            f"{'altitude' if self.airborne else 'elevation'} {show(self.level)}" if self.level else "",
            f"{self.wounds_left} of {self.wounds} Wounds left" if self.harmed else "",
            "on Wait" if self.waiting else "",
            "aiming" if self.aiming else "",
            "activated" if self.activated else "",
        ]
        return ", ".join(filter(None, parts))


def _known_mv(listing: Listing) -> Movement | None:
    profile = profile_named(listing.type) or profile_named(listing.name)
    if profile is None and len(near := matches(listing.type, PROFILES)) == 1 and len(listing.type) > 3:
        profile = PROFILES[near[0]]
    return profile.movement if profile else None
