"""Monster Island's record in the registry."""

from dataclasses import replace

from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.island import clauses, cues, flying, on_board, readings
from skyref_rules.island.arc import arc
from skyref_rules.island.battle import Island, wound
from skyref_rules.island.entity import Entity
from skyref_rules.play.action import Ruled, State
from skyref_rules.play.losses import Lose, Wound
from skyref_rules.play.system import Sight, System


class IslandSystem(System[Island]):
    name = "island"
    battle = Island
    clauses = (clauses,)
    readings = (readings,)
    cues = (cues.CUES,)

    def wound(self, ref: Referee, state: State[Island], action: Wound) -> Ruled[Island]:
        battle, ruling = wound(ref, state.battle, [state.battle.unit(unit) for unit in action.units], action.wounds)
        return Ruled(state.with_battle(battle), ruling.answer)

    def lose(self, ref: Referee, state: State[Island], action: Lose) -> Ruled[Island]:
        battle, ruling = wound(ref, state.battle, action.named(state), None)
        return Ruled(state.with_battle(battle), ruling.answer)

    def crash(self, ref: Referee) -> Ruling:
        return flying.crash(ref)

    def look(self, ref: Referee, battle: Island, shooter: Entity, target: Entity) -> Sight:
        measured = super().look(ref, battle, shooter, target)
        if shooter.flies:
            ruling = arc(ref, on_board.bearing(ref, battle, shooter, target), shooter.power)
        else:
            ruling = ref.ruling(f"{shooter.name} has no Flight listed, so the flyers' arc does not limit it.")
        return replace(measured, ruling=replace(ruling, answer=f"{ruling.answer} {measured.ruling.answer}"))
