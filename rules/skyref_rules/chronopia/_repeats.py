"""Pointing out a second roll for the same thing, where nothing counts a model's actions."""

from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.unfinished import Rolled
from skyref_rules.core.ruling import Referee
from skyref_rules.play.action import State


def noting(ref: Referee, state: State[Chronopia], kind: str, *details: object) -> State[Chronopia]:
    """Remember a roll for the rest of this turn, and say so if the same one has been made before."""
    battle, what = state.battle, " ".join(map(str, (state.seat, kind, *details)))
    earlier = next((rolled for rolled in battle.rolled if rolled.what == what), None)
    if earlier:
        ref.say(f"This {kind} is a repeat: the same one was made earlier in this turn, in entry {earlier.entry}.")
        ref.note(repeats=earlier.entry)
    others = (rolled for rolled in battle.rolled if rolled.what != what)
    return state.with_battle(battle.but(rolled=(*others, Rolled(what=what, entry=state.entry))))


def was_rolled(battle: Chronopia, kind: str, *details: object) -> bool:
    """Whether either player has made that roll in this turn."""
    wanted = " ".join(map(str, (kind, *details)))
    return any(rolled.what.partition(" ")[2] == wanted for rolled in battle.rolled)
