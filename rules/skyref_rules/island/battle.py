"""A Monster Island battle."""

from typing import Literal, Self

from skyref_rules.army.badge import Badge
from skyref_rules.army.battle import Battle
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.numbers import inches
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed
from skyref_rules.island import clauses, readings, words
from skyref_rules.island.entity import VOCABULARY, Entity


class Impact(Frozen):
    """An Entity whose damage from a ram or a fall has yet to be given."""

    entity: int
    cause: Literal["ram", "fall"]
    seat: int
    """The flyer's player, who is asked."""


class Island(Battle[Entity]):
    title = "Monster Island"
    unit_type = Entity
    vocabulary = VOCABULARY
    most_players = 6

    system: Literal["island"]
    impacts: tuple[Impact, ...] = ()

    @property
    def open_impacts(self) -> list[Impact]:
        standing = {entity.id for entity in self.units if not entity.destroyed} if self.impacts else set()
        return [impact for impact in self.impacts if impact.entity in standing]

    def settling(self, impact: Impact) -> Self:
        rest = list(self.impacts)
        rest.remove(impact)
        return self.but(impacts=tuple(rest))

    def owed(self) -> list[str]:
        return [
            f"{self.unit(each.entity).name} has yet to take its damage from a {each.cause}."
            for each in self.open_impacts
        ]

    @property
    def is_fought_to_the_last(self) -> bool:
        """A ram may yet destroy both sides."""
        return not self.open_impacts

    def own_dice(self, ref: Referee) -> str:
        dice = f"{ref.choice(readings.TO_HIT)}d6"
        ref.say(words.own_dice(dice=dice), readings.TO_HIT)
        return dice

    def owing(self, seat: int) -> str:
        owing = (entity for entity in self.side(seat) if entity.must_fly)
        return listed((f"{e.name} ({inches(e.owes) if e.owes else 'a third of its Flight'})" for e in owing), most=8)

    def handed_over(self, ref: Referee, seat: int, *, ending_turn: bool) -> Self:
        if ending_turn and (owing := self.owing(seat)):
            ref.say(
                words.still_to_fly(owing=owing),
                clauses.MINIMUM_MOVE,
            )
        return self

    def next_turn(self) -> Self:
        return self.with_units(*(entity.rested() for entity in self.units if entity.has_moved or entity.attacked))

    def facts(self, ref: Referee, unit: Entity) -> dict[str, object]:
        own = {"wounds": unit.life_left, "flown": unit.flown.distance, "owes": unit.owes}
        return super().facts(ref, unit) | own

    def badge(self, unit: Entity) -> Badge:
        return Badge(
            wounds_taken=unit.wounded,
            wounds=unit.wounds,
            marks=unit.marks,
            acted=unit.has_moved or bool(unit.attacked),
            flies=unit.flies,
            aloft=unit.in_the_air,
            shows_facing=True,
        )

    def summary(self, ref: Referee, seat: int) -> list[str]:
        hurt = (entity for entity in self.side(seat) if entity.harmed and not entity.destroyed)
        lines = {
            "Damaged": listed(
                (f"{entity.name} ({entity.life_left} of {entity.wounds} Life)" for entity in hurt), most=5
            ),
            "Still to fly": self.owing(seat),
        }
        return [f"{heading}: {who}" for heading, who in lines.items() if who]
