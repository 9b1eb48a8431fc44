"""Filling a ruling in from the armies."""

from fractions import Fraction
from typing import Annotated

from skyref_bot.calls.call import Call
from skyref_bot.commands.options import reads
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.stats import read_damage
from skyref_rules.chronopia.typed_stats import Dam

Damage = Annotated[Dam, reads(lambda text: Dam(*read_damage(text)))]


def named(call: Call, actor: str | None, target: str | None) -> tuple[Model | None, Model | None]:
    """The two models that a command names, if it names any. A shared name means one's own, then the enemy's."""
    if actor is None and target is None:
        return None, None
    battle = call.armies(Chronopia)
    first = battle.find(actor, own=call.seat) if actor else None
    return first, battle.find(target, enemy_of=first.seat if first else call.seat) if target else None


def ids(call: Call, actor: str | None, target: str | None) -> tuple[int | None, int | None]:
    first, second = named(call, actor, target)
    return first.id if first else None, second.id if second else None


def gap(call: Call, option: str, typed: Fraction | None, a: Model | None, b: Model | None) -> Fraction | None:
    """A typed distance, or else the board's."""
    battle = call.battle(Chronopia)
    measured = battle.gap(a, b) if battle else None
    return measured if typed is None else call.ref.stat(option, typed, measured)


def rolls_in_game(call: Call) -> bool:
    """Whether a ruling in numbers is an action of a game. While the invitation is open it is only a question."""
    return call.plays(Chronopia) and call.game.match.stage == "playing"
