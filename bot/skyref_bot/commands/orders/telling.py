"""An order's entries in a few lines: who fell and how, what was done, the score, and whose move it is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from skyref_bot.calls.acting import DISPUTE
from skyref_bot.commands.orders import casualties
from skyref_bot.commands.orders.previewing import at_most
from skyref_bot.commands.telling import score_line
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Reply
from skyref_rules.core.events import Attacked, Destroyed, Event, Hit, Missed, Moved, Reacted, Spent, Wounded
from skyref_rules.core.words import counted
from skyref_rules.orders.common import DONE
from skyref_rules.orders.order import Task

_MOST_LINES = 8
_MOST_CASUALTY_LINES = 6
_TOLD_IN_FULL = 2
_MOST_COMBATS = 12
_MOVES = "all moves"

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Part:
    """One entry of an order."""

    reply: Reply
    entry: int = 0
    roll: int | None = None
    hash: str = ""
    task: Task | None = None
    """For a roll that was left owed, the task that left it."""
    is_owed: bool = False
    claims: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    @property
    def units(self) -> tuple[int, ...]:
        return self.task.units if self.task else ()

    @property
    def attacks(self) -> list[Attacked]:
        """Its own, and not the blows that it drew."""
        return [event for event in self.events if isinstance(event, Attacked) and event.attacker in self.units]

    @property
    def is_opposed(self) -> bool:
        """Either side could lose its roll, so a count of hits would not tell what happened."""
        return any(attack.needs is None for attack in self.attacks)

    @property
    def is_a_move(self) -> bool:
        """Over some distance, and nothing else."""
        return self.is_only(Moved, Spent) and any(move.distance for move in events_in([self], Moved))

    def is_only(self, *kinds: type[Event]) -> bool:
        return bool(self.events) and all(isinstance(event, kinds) for event in self.events)


def events_in(parts: Iterable[Part], kind: type[E]) -> list[E]:
    return [event for part in parts for event in part.events if isinstance(event, kind)]


def outcome_of(before: Game, game: Game, parts: Sequence[Part], unspent: Sequence[str] = ()) -> list[str]:
    """The last line always stays, since it says whose move it is or what is asked."""
    told = _without_preparations(parts)
    ends_apart = len(told) > 1 and (not told[-1].units or _offers_a_next_step(told[-1]))
    last = [told[-1].reply.wording.answer] if ends_apart else []
    lines = [line for clause in _by_clause(told) for line in _lines(before, clause)]
    lines = lines[:-1] if lines[-1:] == last else lines
    shown = "\n".join((*lines[:_MOST_LINES], *last))
    leaves_some_out = any(part.reply.wording.answer not in shown for part in told)
    events = [event for part in parts for event in part.events]
    harm = [*casualties.destroyed(before, events), *(casualties.wounded(before, events) if leaves_some_out else ())]
    reactions = _reactions(before, parts) if leaves_some_out else []
    score = [score_line(game)] if game.live and score_line(game) != score_line(before) else []
    return [*at_most(harm, _MOST_CASUALTY_LINES), *at_most(lines, _MOST_LINES), *reactions, *score, *unspent, *last]


def not_outdated(parts: Sequence[Part]) -> list[Part]:
    """Where a move has left some models is of no interest if they all move on."""
    return [
        part for place, part in enumerate(parts) if not any(_is_one_move([part, later]) for later in parts[place + 1 :])
    ]


def _offers_a_next_step(part: Part) -> bool:
    """The buttons under a combat only change its result, and those under a kill ask nothing either."""
    has_killed = any(isinstance(event, Destroyed) for event in part.events)
    is_settled = part.is_opposed or (has_killed and bool(part.attacks))
    return not is_settled and any(button.acts and button.label != DISPUTE for button in part.reply.buttons)


def _without_preparations(parts: Sequence[Part]) -> list[Part]:
    """Taking aim is no news once the shots are fired, and nor is ending one activation to start another."""
    last_attack = max((place for place, part in enumerate(parts) if part.attacks), default=-1)
    attackers = {attack.attacker for part in parts for attack in part.attacks}
    return [
        part
        for place, part in enumerate(parts)
        if not (place < last_attack and part.is_only(Spent) and attackers.intersection(part.units))
        and not (part.task and part.task.verb == DONE.verb and any(later.units for later in parts[place:]))
    ]


def _by_clause(parts: Sequence[Part]) -> list[list[Part]]:
    """Those that come of the same words of the order, or that make one long move."""
    clauses: list[list[Part]] = []
    for part in parts:
        last = clauses[-1][-1] if clauses else None
        if last and last.task and part.task and (last.task.start == part.task.start or _is_one_move([last, part])):
            clauses[-1].append(part)
        else:
            clauses.append([part])
    return clauses


def _is_one_move(parts: Sequence[Part]) -> bool:
    return len(parts) > 1 and all(part.is_a_move and part.units == parts[0].units for part in parts)


def _lines(before: Game, clause: Sequence[Part]) -> list[str]:
    """A few actions are told in their rulings' words. More are summed up: the moves, and each kind of attack."""
    if sum(not part.is_owed for part in clause) <= _TOLD_IN_FULL and not _is_one_move(clause):
        return [part.reply.wording.answer for part in clause]
    # In the order in which each kind first happened.
    alike: dict[str | int, list[Part]] = defaultdict(list)
    for place, part in enumerate(clause):
        if part.is_opposed:
            continue
        if part.task and part.attacks and before.system.grammar.by_name[part.task.verb].is_joint(part.task):
            alike[place].append(part)  # A volley is a sum already, and shows its faces.
        elif part.task and (part.attacks or (part.is_owed and part.task.verb in alike)):
            alike[part.task.verb].append(part)
        else:
            alike[_MOVES if part.is_a_move else place].append(part)
    combats = at_most([part.reply.wording.answer for part in clause if part.is_opposed], _MOST_COMBATS)
    return list(filter(None, [*(_line(before, kind, parts) for kind, parts in alike.items()), "\n".join(combats)]))


def _line(before: Game, kind: str | int, parts: Sequence[Part]) -> str:
    if isinstance(kind, int):
        return parts[0].reply.wording.answer
    return _moves_summed_up(before, parts) if kind == _MOVES else _attacks_summed_up(before, kind, parts)


def _moves_summed_up(before: Game, parts: Sequence[Part]) -> str:
    gone: dict[int, Fraction] = defaultdict(Fraction)
    for move in events_in(parts, Moved):
        gone[move.unit] += move.distance
    shortest, longest = (before.battle.length(pick(gone.values())) for pick in (min, max))
    how_far = longest if shortest == longest else f"up to {longest}"
    verbs = {part.task.verb for part in parts if part.task}
    verb = verbs.pop() if len(verbs) == 1 and len(gone) > 1 else "move"
    return f"{_they(before, gone, verb)} {how_far}."


def _attacks_summed_up(before: Game, verb: str, parts: Sequence[Part]) -> str:
    battle, attacks = before.battle, [attack for part in parts for attack in part.attacks]
    attackers = dict.fromkeys(attack.attacker for attack in attacks if attack.attacker is not None)
    targets = [battle.unit(unit) for unit in dict.fromkeys(attack.target for attack in attacks) if unit is not None]
    hits = sum(each.attacker in attackers for each in events_in(parts, Hit))
    misses = sum(each.attacker in attackers for each in events_in(parts, Missed))
    wounds = sum(each.wounds for each in events_in(parts, Wounded) if each.by in attackers)
    line = f"{_they(before, attackers, verb)} {battle.told(targets, 4)}"
    if not hits + misses:
        return f"{line}."
    harm = f", {before.system.grammar.harm(wounds)}" if hits else ""
    return f"{line}: {counted(hits, 'hit')} from {hits + misses}{harm}."


def _they(before: Game, ids: Iterable[int], verb: str) -> str:
    """Such as `Ogre moves`, `Swords move` or `5 of Swords move`."""
    battle = before.battle
    units = [battle.unit(unit) for unit in ids]
    warband = battle.warband_of(units[0])
    if 2 < len(units) < len(warband.standing) and all(battle.warband_of(unit) is warband for unit in units):
        return f"{len(units)} of {battle.told(warband.standing)} {verb}"
    return f"{battle.told(units, 4)} {verb}{'s' if len(units) == 1 else ''}"


def _reactions(before: Game, parts: Sequence[Part]) -> list[str]:
    """Lines that are summed up leave these out, though they may have moved the enemy or ended its Wait."""
    battle = before.battle
    who: dict[str, dict[int, Any]] = defaultdict(dict)
    for event in events_in(parts, Reacted):
        if event.unit is not None:
            who[event.reaction][event.unit] = battle.unit(event.unit)
    return [
        f"Reacted with a {reaction.capitalize()}: {battle.told(list(units.values()), 6)}."
        for reaction, units in who.items()
    ]


def small_print(parts: Sequence[Part]) -> tuple[str, ...]:
    """Every roll's number and the last hash, after whatever else its entries had to say, such as a new anchor."""
    if not parts:
        return ()
    others = dict.fromkeys(line for part in parts for line in part.reply.wording.footer[:-1])
    rolls = [part.roll for part in parts if part.roll]
    numbers = [*([_run("Roll", "Rolls", rolls)] if rolls else []), _run("Entry", "Entries", [p.entry for p in parts])]
    return (*others, " · ".join([*numbers, parts[-1].hash[:8]]))


def _run(one: str, several: str, numbers: Sequence[int]) -> str:
    return f"{one} {numbers[0]}" if len(numbers) == 1 else f"{several} {numbers[0]}–{numbers[-1]}"
