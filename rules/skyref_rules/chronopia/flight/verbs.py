"""Chronopia's verbs that move a model, on foot or in the air."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from skyref_rules.army.mentions import Mention
from skyref_rules.army.spellings import NO_WAY
from skyref_rules.board.state import Terrain
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.melee import Charge, Swoop
from skyref_rules.chronopia.flight.airspace import perch_of
from skyref_rules.chronopia.flight.altitude import climb_rate
from skyref_rules.chronopia.flight.fly import Fly
from skyref_rules.chronopia.flight.moves import March
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import read_measure
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.places import spot_on
from skyref_rules.movement.route import Climb, Route, Through, Toward
from skyref_rules.movement.said import Aim as AimedLeg
from skyref_rules.movement.said import Beside, Onward, Rise
from skyref_rules.orders.going import GOING, MEASURE, NUMBER, WAY, Go
from skyref_rules.orders.order import Task
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Detail, Said
from skyref_rules.play.action import Action, State

_HEIGHT = r"(?:an )?(?:altitude|alt|height)(?: of)? ?"
_UP_OR_DOWN = (
    r"(?:climb(?:s|ing)?(?: back)?(?: up)?|rising|descend(?:s|ing)|diving|drop(?:s|ping)(?: down)?"
    r"|stay(?:s|ing)|keeping|remaining|up|down)"
)
# The lookahead keeps `down to 10,14` a point.
_A_HEIGHT = rf"(?>({NUMBER}){MEASURE}?)(?!, ?[0-9]|\w)"
_SO_HIGH = rf"(?:{_UP_OR_DOWN} )?(?:at )?(?={NUMBER}{MEASURE}? (?:high|altitude|off the ground))"
_ALTITUDE = re.compile(
    rf"(?:(?:{_UP_OR_DOWN} )?(?:at |to )?{_HEIGHT}|{_UP_OR_DOWN} to |(?:stay(?:s|ing)|keeping) at |{_SO_HIGH})"
    rf"{_A_HEIGHT}(?: high| altitude| off the ground)?",
    re.I,
)
# Unless the verb is fly, `up to 3 north` is a distance.
_ALTITUDE_OF_A_MOVE = re.compile(rf"(?!up to {NUMBER}{MEASURE}?+(?!{NO_WAY})){_ALTITUDE.pattern}", re.I)
_ONLY_A_HEIGHT = re.compile(rf"(?:to|at) {_A_HEIGHT}(?! [0-9x])", re.I)
_UPWARD = synonyms("upward")
_PERCHING = synonyms("perching")
_VERTICAL = (*_UPWARD, "descend", "drop", "dive to")
_GETTING_DOWN = synonyms("getting_down")
_RUNNING = (*synonyms("run"), "run away", "run after", "run for it", "flee", "scarper")

AT_A_RUN = Detail(
    "run",
    "at a run",
    pattern=re.compile(r"(?:at (?:a|the) (?:run|sprint|gallop)|running|at the double)\b", re.I),
)
_AT_ALTITUDE = Detail("altitude", "at altitude {}", pattern=_ALTITUDE, read=lambda said, found: read_measure(found[1]))
_TO_ALTITUDE = Detail("to", "to altitude {}")
_FLYING = (WAY, _AT_ALTITUDE, replace(_TO_ALTITUDE, pattern=_ONLY_A_HEIGHT, read=_AT_ALTITUDE.read), AT_A_RUN)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Moving(Go[Chronopia]):
    """With an altitude and no way, it goes straight up or down."""

    details: tuple[Detail, ...] = (WAY, replace(_AT_ALTITUDE, pattern=_ALTITUDE_OF_A_MOVE), _TO_ALTITUDE, AT_A_RUN)
    advice: Callable[[str], str | None] = {"mv": f"I need its MV. Give that with {code('/army edit')}."}.get

    def read(self, said: Said[Chronopia]) -> Task:
        if said.synonym in _GETTING_DOWN:
            return self._getting_down(said)
        fields = self.read_details(said)
        if said.deeds[0].full_speed:
            fields["run"] = True
        if rises := [part for part in said.way if isinstance(part, Rise)]:
            if len(rises) > 1 or fields.keys() & {"to", "altitude"}:
                raise Unreadable("give one height, like fly 6 north at altitude 5.")
            fields["altitude"] = _altitude_after(said, rises[0])
            said = _without_rises(said)
        if roof := self.roof_in(said):
            task = self.task(said, March, route=Route.through(spot_on(roof, said.names)), **{"altitude": 0, **fields})
            task = task.but(if_able=True)  # If the way there takes every action, it waits above the roof.
            return task if fields or self.implies.get("run") else task.but(verb="land")
        height = fields.pop("to", fields.get("altitude"))
        if height is not None and not (said.way or said.target):
            return self.task(said, Fly, to=height, **fields)
        if height != fields.get("altitude"):
            raise Unreadable("say altitude before a height, like fly 6 north at altitude 5.")
        if height is None and (clear := _altitude_to_cross(said)):
            fields["altitude"] = clear
        return self.moving(said, March, **fields)

    def _getting_down(self, said: Said[Chronopia]) -> Task:
        """Whatever roof it names is the one that they are on. A flyer that has somewhere to go flies there."""
        leaves = said.target is None or said.names.ground(said.target)
        is_only_off = all(isinstance(part, Onward | AimedLeg) and not part.distance for part in said.way)
        has_a_goal = any(isinstance(part, AimedLeg) and not part.away for part in said.way)
        flies = all(model.airborne or (model.flies and has_a_goal) for model in said.units)
        is_perched = all(perch_of(said.state.battle, model) for model in said.units)
        if leaves and is_only_off and is_perched and not flies:
            return self.task(said, March, route=Route(legs=(Climb(onto=None),)), **self.read_details(said)).but(
                loose=True
            )
        plain, objects = "descend" if flies else "move", () if leaves and has_a_goal else said.deeds[0].objects
        deeds = [replace(said.deeds[0], synonym=plain, objects=objects), *said.deeds[1:]]
        verb = said.state.system.grammar.by_synonym[plain]
        return verb.read(replace(said, task=said.task.but(verb=verb.name), deeds=deeds))

    def roof_in(self, said: Said[Chronopia]) -> Terrain | None:
        """The building or wall that flyers are told to come down on. Those on foot climb it."""
        if self.does is March and not all(model.airborne for model in said.units):
            return None
        match [each for deed in said.deeds for each in deed.objects], said.way:
            case [(preposition, place)], [] if place.roof or (self.name == "land" and preposition != "at"):
                ground = said.names.ground(place)
            case [], [
                Beside(of=Mention() as place, side="on")
                | AimedLeg(Mention(roof=True) as place, away=False, distance=None)
            ]:
                ground = said.names.ground(place)
            case _:
                return None
        return ground if ground and ground.is_built else None

    def leading_up_to(self, said: Said[Chronopia], task: Task) -> list[Task]:
        """A flyer has to be above a roof before it can come down on it."""
        move, roof = task.action, self.roof_in(said)
        if not (roof and isinstance(move, March) and move.altitude == 0) or said.has_earlier_orders:
            return []
        if all(model.airborne and model.altitude > roof.height for model in said.units):
            return []
        [leg] = move.route.legs
        assert isinstance(leg, Through)
        altitude = max(roof.height + 1, *(model.level for model in said.units))
        approach = move.but(route=Route(legs=(Toward(away=False, point=leg.points[0]),)), altitude=altitude)
        return [task.but(verb="fly", action=approach)]

    def instead(self, task: Task) -> Task | None:
        running = at_a_run(task)
        return running.but(verb="run") if running and self.name == "move" else running


def _altitude_to_cross(said: Said[Chronopia]) -> Fraction | None:
    """For flyers that are told to go over something too high for them. If they cannot clear it, they go round."""
    if said.has_earlier_orders or not all(
        model.airborne or (model.flies and said.task.verb == "fly") for model in said.units
    ):
        return None
    grounds = filter(None, (said.names.ground(mention) for deed in said.deeds for mention in deed.over))
    top, lowest = max((ground.height for ground in grounds), default=0), min(model.level for model in said.units)
    return min(Fraction(top + 1), _altitude_after(said, Rise(is_utmost=True))) if top and top >= lowest else None


def at_a_run(task: Task) -> Task | None:
    assert isinstance(task.action, March | Fly | Charge | Swoop)
    return None if task.action.run else task.but(action=task.action.but(run=True))


class _Flying(_Moving):
    def read(self, said: Said[Chronopia]) -> Task:
        if said.target or self.read_details(said):
            return super().read(said)
        match said.way:
            case [Onward(distance=height, up=False)] if said.synonym == "dive to":
                return self.task(said, to=height)
            case [Onward(distance=Fraction() as far, up=False)] if said.synonym in _VERTICAL:
                rise = Rise(far if said.synonym in _UPWARD else -far)
                return self.task(said, to=_altitude_after(said, rise))
            case [AimedLeg(at=Mention() as perch, away=True)] if said.synonym in _UPWARD and said.names.ground(perch):
                return self.task(said, to=_altitude_after(said, Rise()))
            case [] if said.synonym not in _UPWARD:
                raise Unreadable("say which way, or to what altitude.")
            case [] | [Onward(distance=None, up=True)]:
                return self.task(said, to=_altitude_after(said, Rise())).but(loose=True)
        return super().read(said)

    def moving(self, said: Said[Chronopia], kind: type[Action] | None = None, **fields: Any) -> Task:
        """With no height given, those on the ground climb as high as one action takes them."""
        if "altitude" not in fields and not (said.has_earlier_orders or any(model.airborne for model in said.units)):
            fields["altitude"] = _altitude_after(said, Rise())
        return super().moving(said, kind, **fields)

    def attempts(self, state: State[Chronopia], task: Task) -> Iterator[Action]:
        grounded = [model for model in map(state.battle.unit, task.units) if not (model.airborne or model.destroyed)]
        if grounded and isinstance(task.action, March) and task.action.altitude is None:
            raise Unreadable(f"{grounded[0].name} is on the ground, so say how high, like fly 6 north at altitude 5.")
        return super().attempts(state, task)


def _without_rises(said: Said[Chronopia]) -> Said[Chronopia]:
    deeds = [replace(deed, way=tuple(part for part in deed.way if not isinstance(part, Rise))) for deed in said.deeds]
    return replace(said, deeds=deeds)


def _altitude_after(said: Said[Chronopia], rise: Rise) -> Fraction:
    """With no distance, it is what all of them can reach in one action, or in all that they have."""
    rise = Rise() if rise.is_utmost and said.has_earlier_orders else rise
    if rise != Rise() and (said.has_earlier_orders or len({model.level for model in said.units}) > 1):
        raise Unreadable("I cannot tell how high that starts, so give the altitude, like fly up to 6.")
    ref, heights = Referee(said.state.match.settings), []
    for model in said.units:
        if not (model.mv and model.mv.air):
            raise Unreadable(f"{model.name} has no flying MV listed.")
        actions = (said.state.turns.actions_left(ref, said.state.battle, model) or 1) if rise.is_utmost else 1
        highest = min(model.level + actions * climb_rate(ref, model.mv), Fraction(model.mv.ceiling))
        heights.append(highest if rise.by is None else max(model.level + rise.by, Fraction(0)))
    return min(heights)


class _Landing(_Moving):
    def aims(self, synonym: str) -> bool:
        return synonym in _PERCHING

    def read(self, said: Said[Chronopia]) -> Task:
        fields = self.read_details(said)
        if self.roof_in(said):
            return super().read(said)
        return self.moving(said, March, **fields) if said.way or said.target else self.task(said, **fields)


MOVING = (
    _Moving("move", March, (*GOING, *_GETTING_DOWN)),
    _Moving("run", March, _RUNNING, implies={"run": True}, example="9 north"),
    _Flying("fly", Fly, (*synonyms("fly"), *_VERTICAL), details=_FLYING, example="6 north at altitude 5"),
    _Landing(
        "land",
        Fly,
        (*synonyms("land"), *_PERCHING),
        implies={"to": 0, "altitude": 0},
        details=(WAY, AT_A_RUN),
        example="",
    ),
)
