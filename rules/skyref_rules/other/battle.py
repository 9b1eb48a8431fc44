"""A battle in any other wargame: its units, and its objectives."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Literal, Self

from skyref_rules.army.attacks import AttackForm, ListedAttack, read_target_number
from skyref_rules.army.badge import Badge, Figure
from skyref_rules.army.battle import Battle
from skyref_rules.army.listing import LONGEST_NAME, Listing, Vocabulary
from skyref_rules.army.unit import Tallied
from skyref_rules.board import geometry
from skyref_rules.board.state import Kind, Terrain
from skyref_rules.core.numbers import Exact, read_measure, read_whole, show
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed
from skyref_rules.other import rules, words

ATTACK_FORM = AttackForm(
    example="attack(Rifle range24 dice2 hit4+ wound3+ ap1 damage2)",
    stats=("range", "dice", "hit", "wound", "ap", "damage"),
    read_damage=lambda text: (read_whole(text, least=1, most=99), 1),
    needs=("hit",),
)
VOCABULARY = Vocabulary(
    stats={
        "wounds": ("w", "wound", "hp", "health", "hit points", "hull points"),
        "band": ("warband", "squad"),
        "move": (),
        "save": (),
    },
    traits={"leader": ()},
    example="3x Trooper 10pts move6 save4+ attack(Rifle range24 hit4+)",
    attack=ATTACK_FORM,
)


class Unit(Tallied):
    attack_form = ATTACK_FORM

    leader: bool = False
    move: Exact | None = None
    save: int | None = None
    # What it has done in this refereed turn.
    moved: bool = False
    ran: bool = False
    attacked: bool = False
    shot: bool = False
    activated: bool = False
    """Its go is over."""

    @property
    def has_stats(self) -> bool:
        """Without any, the players apply its rules."""
        return self.move is not None or self.save is not None or bool(self.attacks)

    @property
    def run(self) -> Fraction | None:
        return None if self.move is None else 2 * self.move

    @property
    def ready_attacks(self) -> list[ListedAttack]:
        """Those that it could still make in this turn."""
        if self.attacked or self.activated or self.destroyed:
            return []
        return [attack for attack in self.attacks if not (attack.range and self.ran)]

    @property
    def has_acted(self) -> bool:
        return self.moved or self.attacked or self.activated

    def rested(self) -> Self:
        return self.but(moved=False, ran=False, attacked=False, shot=False, activated=False)

    @property
    def leads(self) -> bool:
        return self.leader

    @property
    def figure(self) -> Figure:
        if not self.attacks:
            return "shield"
        shoots = any(attack.range for attack in self.attacks)
        if self.wounds >= 4 and not self.leader:
            return "tank" if shoots else "monster"
        return "gun" if shoots else "sword"

    def with_stats(self, listing: Listing) -> Self:
        unit = self.with_cost_and_base(listing).but(**listing.values(wounds=partial(read_whole, least=1, most=999)))
        unit = unit.but(**listing.values(move=read_measure), **listing.values(save=read_target_number))
        band = listing.stats.get("band", self.band)
        return unit.but(band=band and band[:LONGEST_NAME], leader=listing.traits.get("leader", self.leader))

    def stat_line(self) -> str:
        parts = ["" if self.cost is None else f"{show(self.cost)}pts", f"W{self.wounds}" if self.wounds > 1 else ""]
        parts += ["" if self.move is None else f"move{show(self.move)}", f"save{self.save}+" if self.save else ""]
        parts += [self.written_base(), *self.written_attacks()]
        parts += [f"band={self.band}" if self.band else "", "leader" if self.leader else ""]
        return " ".join(filter(None, parts))

    def condition(self) -> str:
        if self.destroyed:
            return "destroyed"
        return f"{self.wounds_left} of {self.wounds} wounds left" if self.wounded else ""


class Other(Battle[Unit]):
    title = "Wargame"
    unit_type = Unit
    vocabulary = VOCABULARY
    most_players = 6

    system: Literal["other"]
    active: tuple[int, ...] = ()
    """Where warbands alternate, the models of the one whose go it is."""
    scored: tuple[int, ...] = ()
    """For each point so far, the seat that scored it."""

    @property
    def has_stats(self) -> bool:
        return any(unit.has_stats for unit in self.units)

    @property
    def objectives(self) -> list[Terrain]:
        return [terrain for terrain in self.board.terrain if terrain.kind == Kind.OBJECTIVE] if self.board else []

    @property
    def is_fought_to_the_last(self) -> bool:
        return self.has_stats and not (self.objectives or self.scored)

    def own_dice(self, ref: Referee) -> str:
        return f"d{ref.choice(rules.VOLLEY)}"

    def acting(self, seat: int) -> list[Unit]:
        """Those of `active` that are a seat's. They may be of a player who has left."""
        return [unit for unit in map(self.unit, self.active) if unit.seat == seat]

    def held(self, ref: Referee) -> dict[int, list[str]]:
        """The names of the objectives that each seat holds now."""
        held: dict[int, list[str]] = {}
        near, placed = ref.number(rules.OBJECTIVES), self.placed()
        for objective in self.objectives:
            seats = {unit.seat for unit, piece in placed if geometry.gap(piece, objective) <= near}
            if len(seats) == 1:
                held.setdefault(seats.pop(), []).append(objective.name)
        return held

    def turn_ended(self, ref: Referee) -> Self:
        if ref.choice(rules.SCORING) != "each-turn":
            return self
        scored = list(self.scored)
        for seat, names in sorted(self.held(ref).items()):
            ref.say(words.holds(seat=seat, names=names), rules.OBJECTIVES, rules.SCORING)
            scored += [seat] * len(names)
        return self.but(scored=tuple(scored))

    def next_turn(self) -> Self:
        return self.with_units(*(unit.rested() for unit in self.units if unit.has_acted)).but(active=())

    def scores(self, ref: Referee) -> dict[str, list[Fraction]]:
        """If objectives count only at the end, this is the score as it stands."""
        if not (self.objectives or self.scored):
            return {}
        held = self.held(ref) if ref.choice(rules.SCORING) == "at-the-end" else {}
        seats = range(max(1, 0, *self.scored, *(unit.seat for unit in self.units)) + 1)
        return {"vp": [Fraction(self.scored.count(seat) + len(held.get(seat, ()))) for seat in seats]}

    def leader(self, ref: Referee) -> int | None:
        if not (totals := self.scores(ref).get("vp")):
            ref.say(words.no_score())
            return None
        ref.say(words.higher_score_wins(), rules.SCORING)
        return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None

    def without(self, *gone: Unit) -> Self:
        ids = {unit.id for unit in gone}
        return super().without(*gone).but(active=tuple(unit for unit in self.active if unit not in ids))

    def badge(self, unit: Unit) -> Badge:
        return replace(super().badge(unit), wounds_taken=unit.wounded, wounds=unit.wounds, acted=unit.has_acted)

    def facts(self, ref: Referee, unit: Unit) -> dict[str, object]:
        return super().facts(ref, unit) | {"wounds": unit.wounds_left}

    def summary(self, ref: Referee, seat: int) -> list[str]:
        side, lines = self.side(seat), []
        if hurt := [unit for unit in side if unit.harmed and not unit.destroyed]:
            lines.append(f"Wounded: {listed((f'{unit.name} ({unit.wounds_left} left)' for unit in hurt), most=4)}")
        if lost := sum(unit.cost or 0 for unit in side if unit.destroyed):
            lines.append(f"Points lost: {show(lost)}")
        if names := self.held(ref).get(seat):
            lines.append(f"Holds: {listed(names)}")
        return lines
