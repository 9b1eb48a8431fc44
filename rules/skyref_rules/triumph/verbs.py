"""What an order can say in Triumph."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile

from skyref_rules.army.battle import piece_of
from skyref_rules.board.state import show_point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_measure
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.route import IntoContact, Route, Through, Toward
from skyref_rules.movement.said import Facing
from skyref_rules.orders.attacking import SHOOTING, STRIKING, Attacks
from skyref_rules.orders.common import COMMON, HOLDING, HandOver, Hold
from skyref_rules.orders.going import GOING, MEASURE, NUMBER, WAY, Go, facing_in_words
from skyref_rules.orders.intents import ATTACK, ATTACKING, AllOut
from skyref_rules.orders.order import Task
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Detail, OrderGrammar, Said, Verb
from skyref_rules.play.action import Action, Offer, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.menu import Menu
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import ids
from skyref_rules.play.turn import Done
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.combat import Fight
from skyref_rules.triumph.edges import fighting, still_to_fight
from skyref_rules.triumph.movement import MoveByHand
from skyref_rules.triumph.on_board import facing_first, groups_among, opponents
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.up import ComeDown, GoUp
from skyref_rules.triumph.zones import in_zone_of

_INTO_CONTACT = ("charge", *synonyms("charge"))
_EVERY_COMBAT = (
    "fight all combats",
    "fight the combats",
    "resolve all combats",
    "resolve the combats",
    "resolve combats",
)
_CLEAR = re.compile(rf"(?:at least )?({NUMBER}){MEASURE}? (?:or more )?(?:from|clear of) (?:the )?enemy", re.I)
_DISENGAGING = Detail("disengages", "disengaging", pattern=re.compile(r"\(?disengaging\)?", re.I))
_LANDING = (
    Detail("at", "at {}", show_point),
    Detail("facing", "facing {}", facing_in_words),
    Detail("nearest", "{} MU from the enemy", pattern=_CLEAR, read=lambda said, found: read_measure(found[1])),
)


def _cannot_move(state: State[Triumph], stand: Stand) -> str:
    if state.match.refereed and stand.id in state.battle.moved:
        return "A stand moves once a turn."
    return "It is Up." if stand.up else ""


class _Moving(Go[Triumph]):
    def first_to_act(self, state: State[Triumph], task: Task) -> tuple[int, ...]:
        """Stands that are named as a body go group by group, unless they are all sent to one point."""
        battle, move = state.battle, task.action
        if not (task.collective and isinstance(move, Move)) or any(isinstance(leg, Through) for leg in move.route.legs):
            return task.units
        stands = map(battle.unit, task.units)
        able = [stand for stand in stands if battle.piece(stand) and not (stand.camp or _cannot_move(state, stand))]
        return ids(_line(battle, able)) if able else task.units


def _line(battle: Triumph, stands: Sequence[Stand]) -> list[Stand]:
    """The first, and those that can move as one group with it."""
    first = stands[0]
    facing = piece_of(battle, first).facing
    alike = [stand for stand in stands if stand.flies == first.flies and piece_of(battle, stand).facing == facing]
    return groups_among(battle, alike)[0]


class _Landing(Verb[Triumph]):
    def read(self, said: Said[Triumph]) -> Task:
        fields = self.read_details(said)
        match said.way:
            case [] if fields and not said.target:
                return self.task(said, **fields)
            case [Through(points=[spot])] if not (fields or said.target):
                return self.task(said, at=spot, facing=None)
            case [Through(points=[spot]), Facing(way=Fraction() as facing)] if not (fields or said.target):
                return self.task(said, at=spot, facing=facing)
        raise Unreadable(_landing_advice("at" if said.state.battle.board else "nearest"))


def _landing_advice(option: str) -> str:
    if option == "at":
        return "say where they land, like down at 20,14."
    return "with no board, say how near the enemy they land, like down 9 MU from the enemy."


class _Combat(Attacks[Triumph]):
    def attempts(self, state: State[Triumph], task: Task) -> Iterator[Action]:
        battle = state.battle
        stand = battle.unit(task.units[0])
        if task.nearest and self.in_contact and opponents(battle, stand):
            task = task.aimed_at([])
        targets = facing_first(battle, stand, [battle.unit(each) for each in task.targets])
        return super().attempts(state, task.aimed_at([target.id for target in targets]))


def _is_meant(battle: Triumph, task: Task, action: Action) -> bool:
    """Unless an order names its enemy, each enemy is fought once, and a stand at its flank only helps."""
    if not isinstance(action, Fight):
        return False
    if action.distant or (task.targets and not task.nearest):
        return True
    stand, enemy = battle.stand_or_type(action.stand), battle.stand_or_type(action.enemy)
    return enemy not in opponents(battle, stand) or enemy in still_to_fight(battle, stand)


class _AllOut(AllOut[Triumph]):
    def rounds(self, state: State[Triumph], task: Task, later: Sequence[Task]) -> Iterator[Task]:
        """Those that are in combat already fight last, once their friends have come up to overlap."""
        battle = state.battle
        stands = [battle.unit(unit) for unit in task.units]
        troops = [stand for stand in stands if not stand.camp] or stands
        engaged = [stand for stand in troops if fighting(battle, stand)]
        for part in filter(None, ([stand for stand in troops if stand not in engaged], engaged)):
            otherwise = task.otherwise and task.otherwise.but(units=ids(part))
            yield from super().rounds(state, task.but(units=ids(part), otherwise=otherwise), later)

    def offered(self, menu: Menu, task: Task, units: Sequence[Stand]) -> Iterator[Offer]:
        offers = super().offered(menu, task, units)
        return (offer for offer in offers if _is_meant(menu.state.battle, task, offer.action))

    def attempts(self, state: State[Triumph], task: Task) -> Iterator[Action]:
        attempts = super().attempts(state, task)
        return takewhile(lambda action: _is_meant(state.battle, task, action), attempts)

    def moving_with(self, state: State[Triumph], units: Sequence[Stand]) -> Sequence[Stand]:
        """A line stays whole, and so pays for one move."""
        return _line(state.battle, units)

    def closing_moves(
        self, state: State[Triumph], units: tuple[int, ...], targets: list[Stand], gait: Gait
    ) -> Iterator[Move]:
        """Into contact and lined up if it can. A zone of control may leave it only the enemy ahead, or a part move."""
        yield Move(units=units, route=Route(legs=(IntoContact(touching=ids(targets)),)))
        battle, ref = state.battle, Referee(state.match.settings)
        ahead = [enemy for enemy in targets if any(in_zone_of(ref, battle, enemy, battle.unit(unit)) for unit in units)]
        if ahead and ahead != targets:
            yield Move(units=units, route=Route(legs=(IntoContact(touching=ids(ahead)),)))
        yield from super().closing_moves(state, units, targets, gait)
        for quarters in (3, 2, 1):
            leg = Toward(away=False, units=ids(targets), distance=(gait.reach or 0) * Fraction(quarters, 4))
            yield Move(units=units, route=Route(legs=(leg,)))


_NO_CONTACT = "None of them has an enemy left to fight. Move into contact first, or with no board, name the enemy."


class TriumphGrammar(OrderGrammar[Triumph]):
    verbs = (
        _Moving(
            "move", Move, (*GOING, "fly", *_INTO_CONTACT),
            also_does=(MoveByHand,), details=(WAY, Detail("distance", "forward {}")), example="forward 3",
            unable=_cannot_move, moves_once=True, into_contact=_INTO_CONTACT,
        ),
        Verb("up", GoUp, ("go up", "fly up", "take off"), details=(_DISENGAGING,)),
        _Landing(
            "down", ComeDown, ("come down", "go down", "fly down", "land", "return"),
            details=_LANDING, example="at 20,14", takes_a_way=True, advice=_landing_advice,
        ),
        _Combat(
            "fight", Fight, (*STRIKING, *_EVERY_COMBAT), example="", in_contact=still_to_fight, nobody_can=_NO_CONTACT
        ),
        _AllOut(ATTACK, Fight, ATTACKING, in_contact=fighting),
        _Combat("shoot", Fight, SHOOTING, implies={"distant": True}),
        Hold("hold", None, HOLDING),
        *COMMON,
        HandOver("done anyway", Done, ("hand over anyway",), implies={"confirm": True}),
    )  # fmt: skip
