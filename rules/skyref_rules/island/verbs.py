"""What an order can say on Monster Island."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import show
from skyref_rules.island.attack import Attack
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.flying import MOST_LEGS, Leg
from skyref_rules.island.moves import Maneuver, Walk
from skyref_rules.movement.route import Forward, Route
from skyref_rules.movement.said import Aside, Facing, Onward, SaidLeg, Turn
from skyref_rules.orders.attacking import SHOOTING, STRIKING, Attacks
from skyref_rules.orders.common import COMMON, HOLDING, Hold
from skyref_rules.orders.going import BACK, GOING, WAY, Go, length_of
from skyref_rules.orders.intents import ATTACK, ATTACKING, AllOut
from skyref_rules.orders.listed import Uses
from skyref_rules.orders.order import Task
from skyref_rules.orders.verb import Detail, OrderGrammar, Said, Verb
from skyref_rules.play.action import Action, State
from skyref_rules.play.moves import Move
from skyref_rules.play.turn import Done, EndTurn


def _path_in(way: Sequence[SaidLeg | Facing]) -> tuple[Leg, ...]:
    """A way as inches and turns, or nothing if it is some other kind, such as `10,14`."""
    legs: list[Leg] = []
    for part in way:
        match part:
            case Turn(degrees=degrees):
                legs.append(Leg(degrees, Fraction(0)))
            case Aside(step=Forward(bearing=bearing, distance=Fraction() as degrees)):
                legs.append(Leg(degrees if bearing == 90 else -degrees, Fraction(0)))
            case Onward(distance=Fraction() as far, up=False) | Forward(bearing=0, distance=Fraction() as far):
                turn, distance = legs.pop() if legs else (Fraction(0), Fraction(0))
                legs.append(Leg(turn, distance + far))
            case _:
                return ()
    if len(legs) > MOST_LEGS:
        raise Unreadable(f"A path has at most {MOST_LEGS} legs.")
    return tuple(legs)


def _in_words(path: Sequence[tuple[Fraction, Fraction]]) -> str:
    words = []
    for turn, distance in path:
        words += [f"{'R' if turn > 0 else 'L'}{show(abs(turn))}"] if turn else []
        # A third of a Flight has no exact decimal, and a hair less would miss the minimum move.
        words += [show(distance) if 100 % distance.denominator == 0 else str(distance)] if distance else []
    return " ".join(words) or "0"


def _has_moved(state: State[Island], entity: Entity) -> str:
    return "An Entity moves once a turn." if state.match.refereed and entity.has_moved else ""


_NO_STAT = f"the army list lacks the {{}} that this needs. Give it with {code('/army edit')}."
_NO_FLIGHT = {"flight": f"it has no Flight listed. Give that with {code('/army edit')}, or say walk."}


@dataclass(frozen=True, eq=False, kw_only=True)
class _Moving(Go[Island]):
    """Unless the verb implies whether it is on foot, a flyer flies."""

    details: tuple[Detail, ...] = (WAY, Detail("path", show=_in_words), Detail("distance", "forward {}"))
    unable: Callable[[State[Island], Any], str] = _has_moved
    advice: Callable[[str], str | None] = _NO_FLIGHT.get
    moves_once: bool = True

    def read(self, said: Said[Island]) -> Task:
        is_only_a_way = not any(deed.objects or deed.synonym in BACK for deed in said.deeds)
        if self._flies(said.state.battle, said.task) and is_only_a_way and (path := _path_in(said.way)):
            return self.task(said, Maneuver, path=path)
        return super().read(said)

    def attempts(self, state: State[Island], task: Task) -> Iterator[Action]:
        battle, move = state.battle, task.action
        if not isinstance(move, Move):
            yield from super().attempts(state, task)
        elif battle.board:
            yield move.but(units=task.units, on_foot=not self._flies(battle, task))
        elif self._flies(battle, task):
            raise Unreadable("with no board, give a flight as inches and turns, like fly 4 R90 6.")
        else:
            slowest = min(battle.unit(unit).move or Fraction(0) for unit in task.units)
            yield Walk(entities=task.units, distance=length_of(move.route) or slowest)

    def _flies(self, battle: Island, task: Task) -> bool:
        if "on_foot" in self.implies:
            return not self.implies["on_foot"]
        return all(battle.unit(unit).flies for unit in task.units)


class _AllOut(AllOut[Island]):
    def parts(self, state: State[Island], task: Task, later: Sequence[Task]) -> tuple[Task, ...]:
        """In an order that hands over, a flyer that has attacked from where it stood still flies its minimum move."""
        parts = super().parts(state, task, later)
        if task.part or not parts or not any(isinstance(each.action, Done | EndTurn) for each in later):
            return parts
        spoken_for = {unit for each in later for unit in each.units}
        flyers = (unit for unit in task.units if unit not in spoken_for and state.battle.unit(unit).must_fly)
        flight = parts[0].but(part="hurry", otherwise=None, optional=True)
        return *parts, *(flight.but(units=(unit,)) for unit in flyers)


class _StayingDown(Hold[Island]):
    """A flyer that stays on the ground has to say so, or it would owe its minimum move."""

    def read(self, said: Said[Island]) -> Task:
        if said.synonym == "hover" and (unable := [each for each in said.units if not each.hover]):
            raise Unreadable(f"{unable[0].name} cannot hover.")
        return super().read(said)

    def attempts(self, state: State[Island], task: Task) -> Iterator[Action]:
        if owing := tuple(unit for unit in task.units if state.battle.unit(unit).must_fly):
            yield Walk(entities=owing)


class IslandGrammar(OrderGrammar[Island]):
    verbs = (
        _Moving("move", Move, tuple(synonym for synonym in GOING if synonym != "walk")),
        _Moving(
            "fly", Move, ("maneuver", "manoeuvre", "soar"),
            also_does=(Maneuver,), implies={"on_foot": False}, example="4 R90 6",
        ),
        _Moving("walk", Move, ("run", "stomp", "drive", "crawl"), also_does=(Walk,), implies={"on_foot": True}),
        _AllOut(ATTACK, Attack, (*ATTACKING, "charge", "swoop", "dive"), advice=_NO_STAT.format),
        Attacks("shoot", Attack, (*SHOOTING, "strafe", "blast", "zap", "bomb"), advice=_NO_STAT.format),
        Attacks("fight", Attack, STRIKING, advice=_NO_STAT.format),
        Uses("use", Attack, ("cast",), advice=_NO_STAT.format),
        Verb("fall", Maneuver, ("stall",), implies={"stalled": True}),
        _StayingDown("hold", Walk, (*HOLDING, "stay grounded", "stay on the ground", "hover"), implies={"distance": 0}),
        *COMMON,
    )  # fmt: skip

    def with_nothing_owed(self, before: State[Island], after: State[Island]) -> State[Island]:
        return after.with_battle(after.battle.but(impacts=before.battle.impacts))

    def as_ordered(self, action: Action) -> Action:
        """A flight straight on is a path, which each flies along its own heading."""
        match action:
            case Move(route=Route(legs=[Forward(bearing=0, distance=Fraction() as far)], facing=None), on_foot=False):
                return action if action.forced else Maneuver(path=(Leg(Fraction(0), far),))
        return action

    def harm(self, wounds: int) -> str:
        return f"{wounds or 'no'} damage"
