"""The record of any other wargame. It cites no document."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.core.dice import Dice
from skyref_rules.core.events import Moved
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.going import Going, on_foot
from skyref_rules.other import rules, words
from skyref_rules.other.aiming import enemies_within, view_between
from skyref_rules.other.battle import Other, Unit
from skyref_rules.other.lessons import LESSONS
from skyref_rules.other.offers import OtherOffering
from skyref_rules.other.turn import OtherTurn
from skyref_rules.other.valuation import OtherValuation
from skyref_rules.other.verbs import OtherGrammar
from skyref_rules.play.action import Ruled, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.moves import Move
from skyref_rules.play.system import Sight, System

_FLYING = {"fly", "flies", "flyer", "flying"}


class OtherSystem(System[Other]):
    name = "other"
    battle = Other
    grammar = OtherGrammar()
    offering = OtherOffering
    valuation = OtherValuation
    own_rules = rules.ALL
    refereed_turn = OtherTurn()
    blurb = "Rifles against raiders, by generic rules that run any army list."
    lessons = LESSONS
    sample_army = """
        5x Trooper 15pts move6 save4+ attack(Rifle range24 hit4+) attack(Knife hit5+)
        4x Raider 15pts move7 save5+ attack(Pistol range12 hit4+) attack(Axe dice2 hit3+ ap1)
        Walker 65pts W5 move8 save3+ base2 attack(Cannon range30 dice2 hit4+ wound2+ ap2 damage2)
    """
    practice_armies = (
        """
        5x Trooper 15pts move6 save4+ attack(Rifle range18 hit4+) attack(Knife hit5+)
        Walker 65pts W5 move6 save3+ base2 attack(Cannon range20 dice2 hit4+ ap1 damage2)
        """,
        """
        4x Raider 15pts move7 save5+ attack(Pistol range12 hit4+) attack(Axe dice2 hit3+ ap1)
        2x Marksman 15pts move6 save5+ attack(Carbine range20 hit3+ ap1)
        Brute 50pts W4 move7 save4+ base2 attack(Maul dice3 hit3+ ap2 damage2)
        """,
    )

    def move(self, ref: Referee, state: State[Other], action: Move, dice: Dice | None) -> Ruled[Other]:
        ruled = super().move(ref, state, action, dice)
        if ref.objects and not action.over:
            ref.say(words.may_pass_over())
        if action.forced:
            return ruled
        return _paid_for(ref, ruled, [event for event in ref.events if isinstance(event, Moved)])

    def going(self, battle: Other, action: Move) -> Going[Unit]:
        if action.forced:
            return Going()
        stops_a_walker = on_foot(battle, lambda _: rules.MODEL_HEIGHT)
        going: Going[Unit] = Going(allowance=lambda unit: unit.run if action.run else unit.move)
        if action.over:
            return going
        return replace(going, blocks=lambda unit, thing: not _flies(unit) and stops_a_walker(unit, thing))

    def engaged_with(self, battle: Other, unit: Unit) -> list[Unit]:
        return enemies_within(battle, unit) if battle.piece(unit) else []

    def gaits(self, ref: Referee, battle: Other, unit: Unit) -> list[Gait]:
        actions = int(self.refereed_turn.can_move(battle, unit))
        walk = Gait("Move", unit.move, actions)
        return [walk, Gait("Run", unit.run, actions, run=True)] if unit.move and not unit.shot else [walk]

    def look(self, ref: Referee, battle: Other, shooter: Unit, target: Unit) -> Sight:
        measured = super().look(ref, battle, shooter, target)
        if not shooter.attacks:
            return measured
        view = view_between(board_of(battle), piece_of(battle, shooter), piece_of(battle, target))
        ref.say(words.view(hidden_by=view.hidden_by, in_cover=view.in_cover), rules.SIGHT, rules.COVER)
        return replace(measured, ruling=ref.ruling(measured.ruling.said), blockers=view.hidden_by)


def _paid_for(ref: Referee, ruled: Ruled[Other], moves: Sequence[Moved]) -> Ruled[Other]:
    """A model has run if it went further than its move, whatever the order called it."""
    state = ruled.state
    distances: dict[int, Fraction] = {move.unit: move.distance for move in moves}
    units = [state.battle.unit(unit) for unit in distances]
    if too_far := next((unit for unit in units if unit.run is not None and distances[unit.id] > unit.run), None):
        ref.forbid(words.too_far(distance=distances[too_far.id], unit=too_far), rules.MOVE)
    runners = [unit for unit in units if unit.move is not None and distances[unit.id] > unit.move]
    if walkers := [unit for unit in units if unit not in runners]:
        state = state.turns.spend(ref, state, walkers, "move")
    if not runners:
        return replace(ruled, state=state)
    shooters = [unit for unit in runners if any(attack.range for attack in unit.attacks)]
    ran = words.that_is_a_run(who=state.battle.called(shooters or runners), can_shoot=bool(shooters))
    ref.say(words.beyond_its_move(), rules.MOVE)
    return Ruled(state.turns.spend(ref, state, runners, "run"), together(ruled.answer, ran))


def _flies(unit: Unit) -> bool:
    return any(note.lower() in _FLYING for note in unit.notes)
