"""The position in which a practice game starts: armies listed and deployed, and both sides Ready."""

import re
from typing import NamedTuple

from skyref_rules.army.unit import names
from skyref_rules.core.errors import Unreadable, about
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed
from skyref_rules.match.state import Terms
from skyref_rules.opponent.practice import table_for
from skyref_rules.play.action import Action
from skyref_rules.play.armies import AddUnits
from skyref_rules.play.deployment import Deploy
from skyref_rules.play.turn import Ready
from skyref_rules.position import Position, System
from skyref_rules.referee import apply, new_game
from skyref_rules.registry import GAMES

_MOST_TURNS = 12
"""For a game with no usual length. The samples take about half as many, but a flyer could run away for ever."""
_NO_ROOM = "That army has no room to deploy on a practice table. Take some of it out."


class ArmyList(NamedTuple):
    text: str | None = None
    """With none, the seat gets its sample army."""
    owner: str = ""
    """Named in an error, if each player has given a list."""
    is_for_the_computer: bool = False

    @property
    def label(self) -> str:
        return f"{self.owner}'s list" if self.owner else "list"


def check_has_practice(name: System) -> None:
    if not all(GAMES[name].practice_armies):
        raise Unreadable(f"I cannot play {GAMES[name].battle.title}. Invite a person, with {code('/game new')}.")


def set_up(name: System, lists: tuple[ArmyList, ArmyList] = (ArmyList(), ArmyList())) -> Position:
    check_has_practice(name)
    system = GAMES[name]
    position = new_game(name, Terms(turns=system.usual_turns(Referee()) or _MOST_TURNS))
    for seat, army in enumerate(lists):
        with about(army.label):
            position = _done(position, seat, AddUnits(lists=(army.text or system.practice_armies[seat],)))
    table = table_for(max(len(position.battle.side(seat)) for seat in (0, 1)))
    position = position.but(battle=position.battle.but(board=table))
    for seat, army in enumerate(lists):
        with about(army.label):
            _check_stats(position, seat, army)
    for action, why_not in (Deploy(), _NO_ROOM), (Ready(), ""):
        for seat, army in enumerate(lists):
            with about(army.label):
                position = _done(position, seat, action, why_not)
    return position


def _check_stats(position: Position, seat: int, army: ArmyList) -> None:
    """Ready checks too, but its remedy is a command for a game that has started."""
    ref, battle, system = Referee(), position.battle, GAMES[position.battle.system]
    like_this = f"Write each unit like {code(_sample_line(system.practice_armies[0]))}"
    missing = system.missing_stats(ref, battle, seat)
    if stats := next(filter(None, missing.values()), None):
        units = [battle.unit(unit) for unit in missing if missing[unit] == stats]
        raise Unreadable(f"Play needs {listed(stats)} for {names(units, most=4)}. {like_this}")
    is_counted = (system.refereed_turn.actions_left(ref, battle, unit) is not None for unit in battle.side(seat))
    if army.is_for_the_computer and not any(is_counted):
        raise Unreadable(f"I cannot play an army that has no moves or attacks. {like_this}")


def _done(position: Position, seat: int, action: Action, why_not: str = "") -> Position:
    position, ruling = apply(position, seat, action, None)
    if not ruling.allowed:
        raise Unreadable(why_not or ruling.answer.removeprefix("No. "))
    return position


def _sample_line(army: str) -> str:
    """The second if there is one, since the first is often a leader's."""
    return re.split("[;\n]", army.strip())[:2][-1].strip()
