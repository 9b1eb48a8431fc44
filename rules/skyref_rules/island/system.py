"""Monster Island's record in the registry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from skyref_rules.core.dice import Dice
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.island import flying, impacts, moves, offers, on_board, readings, rulebook, turn, words
from skyref_rules.island.attack import in_arc
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.lessons import LESSONS
from skyref_rules.island.valuation import IslandValuation
from skyref_rules.island.verbs import IslandGrammar
from skyref_rules.match.endings import finish, outright
from skyref_rules.play.action import Ruled, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.moves import Drag, Move
from skyref_rules.play.owed import Owed
from skyref_rules.play.system import Sight, System

if TYPE_CHECKING:
    from skyref_rules.play.dragging import Dragging


class IslandSystem(System[Island]):
    name = "island"
    battle = Island
    grammar = IslandGrammar()
    offering = offers.IslandOffering
    valuation = IslandValuation
    refereed_turn = turn.IslandTurn()
    rulebooks = (rulebook,)
    blurb = "Giant monsters and flyers, fought to the last one standing."
    lessons = LESSONS
    sample_army = """
        Gorgo 30pts Move7 Reflexes5 Evade15 Toughness8 Life40 damage6
        Moth 20pts flight12 Move3 Reflexes4 Evade14 Toughness6 Life20 damage4
    """
    practice_armies = (
        """
        Cragback 30pts Move7 Reflexes5 Evade13 Toughness8 Life36 damage6 range2
        Duskwing 20pts flight12 Move3 Reflexes4 Evade14 Toughness6 Life20 damage4 range6
        """,
        """
        Brinemaw 30pts Move6 Reflexes4 Evade13 Toughness7 Life36 damage6 range3
        2x Skimmer 10pts flight14 Reflexes4 Evade15 Toughness4 Life9 damage4 range6
        """,
    )

    def crash(self, ref: Referee) -> Ruling:
        return flying.crash(ref)

    def look(self, ref: Referee, battle: Island, shooter: Entity, target: Entity) -> Sight:
        measured = super().look(ref, battle, shooter, target)
        ruling = in_arc(ref, shooter, on_board.bearing(ref, battle, shooter, target), shooter.power)
        return replace(measured, ruling=replace(ruling, said=together(ruling.said, measured.ruling.said)))

    def move(self, ref: Referee, state: State[Island], action: Move, dice: Dice | None) -> Ruled[Island]:
        return moves.move(ref, state, action)

    def gaits(self, ref: Referee, battle: Island, unit: Entity) -> list[Gait]:
        walk = Gait("Move", unit.move, int(not unit.has_moved), on_foot=True)
        if not unit.flies:
            return [walk]
        fly = Gait("Fly", unit.flight and unit.flight - unit.flown.distance, walk.actions)
        return [fly, walk] if unit.move else [fly]

    def dragging(self, state: State[Island], drag: Drag) -> "Dragging[Island]":
        from skyref_rules.island.dragging import IslandDragging

        return IslandDragging(state, drag)

    def missing_stats(self, ref: Referee, battle: Island, seat: int) -> dict[int, list[str]]:
        return {entity.id: _missing(entity) for entity in battle.side(seat) if not entity.destroyed}

    def wanted_stats(self, ref: Referee, battle: Island, seat: int) -> dict[int, list[str]]:
        wanted = self.missing_stats(ref, battle, seat)
        for entity in map(battle.unit, wanted):
            if battle.board and entity.damage is not None and entity.range is None:
                wanted[entity.id].append("range")
        return wanted

    def owed_step(self, ref: Referee, state: State[Island]) -> Owed | None:
        return impacts.owed(state)

    def harm(self, ref: Referee, state: State[Island], units: Sequence[Entity], count: int | None) -> Ruled[Island]:
        """Wounds that are given by hand stand for the damage from a ram or a fall."""
        hurt = {entity.id for entity in units}
        rest = tuple(impact for impact in state.battle.impacts if impact.entity not in hurt)
        return impacts.asking(super().harm(ref, state.with_battle(state.battle.but(impacts=rest)), units, count))

    def ended_by(self, ref: Referee, state: State[Island]) -> State[Island]:
        if (result := outright(ref, state.match, state.battle)) is None:
            return state
        ref.say(words.fought_to_the_last(), readings.LAST_SIDE)
        return state.with_match(finish(ref, state.match, result))


def _missing(entity: Entity) -> list[str]:
    stats: dict[str, object] = {"Evade": entity.evade, "Toughness": entity.toughness}
    if entity.flies:
        stats["Flight"] = entity.flight
    # An Entity with no attack, such as a transport, lists neither of these.
    if entity.reflexes is not None or entity.damage is not None or entity.attacks:
        stats["Reflexes"] = entity.reflexes
        if not entity.attacks or any(attack.damage is None for attack in entity.attacks):
            stats["damage"] = entity.damage
    return [name for name, value in stats.items() if value is None]
