"""Moving on the map: rates, groups, passing over, zones of control and disengaging."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.army.battle import names
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.core.words import listed
from skyref_rules.triumph import clauses, readings
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import MISSILE, SLOWING


@dataclass(frozen=True)
class Enemy:
    """What a flyer needs to know about another stand."""

    name: str
    troop: str | None
    shower: bool = False
    flies: bool = False

    def shoots(self, ref: Referee) -> bool:
        if self.shower:
            ref.say("Shower Shooting makes any troops missile-equipped.", clauses.MISSILE_TROOPS)
        elif self.troop in MISSILE:
            ref.say(f"{self.troop} are missile-equipped.", clauses.MISSILE_TROOPS)
        else:
            bows = (readings.MISSILE_LIST,) if self.troop in ("Horse Bow", "Javelin Cavalry") else ()
            ref.say(
                f"{self.troop or self.name}: not on the list of missile troops.",
                clauses.MISSILE_TROOPS,
                *bows,
            )
        return self.shower or self.troop in MISSILE


def check_group(ref: Referee, stands: Sequence[Stand]) -> None:
    walkers = [stand for stand in stands if not stand.flies]
    if 0 < len(walkers) < len(stands):
        ref.forbid(f"Flyers cannot move in a group with {names(walkers)}. Move them apart.", clauses.GROUP)
    if up := [stand for stand in stands if stand.up]:
        ref.forbid(f"{names(up)}: Up, and off the map. Use /down.", clauses.UP)


def allowance(
    ref: Referee, rate: Fraction, through: Sequence[str], distance: Fraction | None, *, flies: bool = True
) -> Fraction:
    slowing = [kind for kind in through if kind in SLOWING]
    limit = rate * 2 if flies and not slowing else rate
    if not flies:
        ref.say(
            f"It does not fly, so it moves its own {show(rate)} MU, less any terrain.",
            clauses.MOVE,
            readings.TROOP_TABLE,
        )
    elif slowing:
        ref.say(
            f"Through {listed(slowing)}, the whole move is at the normal {show(rate)} MU.",
            clauses.MOVE,
            readings.SLOW_TERRAIN,
        )
    else:
        ref.say(f"Flying doubles {show(rate)} MU to {show(limit)}.", clauses.MOVE)
        if others := [kind for kind in through if kind != "open"]:
            ref.say(
                f"Only woods, villages and wooded hills slow a flyer, not {listed(others, 'or')}.",
                clauses.TERRAIN,
            )
    if distance is not None and distance > limit:
        ref.forbid(f"That is {show(distance)} MU, and it can move {show(limit)}.", clauses.MOVE)
    ref.note(allowance=limit)
    return limit


def pass_over(ref: Referee, other: Enemy, *, friendly: bool) -> Ruling:
    if friendly:
        ref.say("A flyer passes over any friend.", clauses.PASS_OVER)
    elif other.shoots(ref):
        ref.forbid(f"A flyer cannot pass over enemy missile troops: go round {other.name}.", clauses.PASS_OVER)
    else:
        ref.say("A flyer passes over any enemy without missiles.", clauses.PASS_OVER)
    return ref.ruling(f"Yes: it may pass over {other.name}.")


def zoc(ref: Referee, enemy: Enemy, *, ends_in_combat: bool) -> Ruling:
    reach = f"It reaches {show(ref.number(readings.ZOC_DEPTH))} MU."
    if enemy.shoots(ref):
        ref.say("A flyer heeds missile troops' ZOC throughout its move.", clauses.ZOC)
        answer = f"The ZOC of {enemy.name} applies."
    elif ends_in_combat:
        ref.say("Ending in combat, it heeds every ZOC, but only where it stops.", clauses.ZOC)
        answer = f"The ZOC of {enemy.name} applies, to the final position only."
    else:
        ref.say("A flyer ignores other stands' ZOC unless it ends in combat.", clauses.ZOC)
        return ref.ruling(f"The flyer ignores the ZOC of {enemy.name}.", applies=False)
    ref.say(reach, readings.ZOC_DEPTH)
    return ref.ruling(answer, applies=True)


def disengage(ref: Referee, enemy: Enemy, rate: Fraction | None = None, *, flies: bool = True) -> Ruling:
    if flies and not enemy.shoots(ref) and not enemy.flies:
        ref.say("A flyer can always leave an enemy that neither flies nor shoots.", clauses.DISENGAGE)
        return ref.ruling(f"It may disengage from {enemy.name} freely.", free=True)
    why = "It does not fly" if not flies else "Against a flyer" if enemy.flies else "Against missile troops"
    own = "its base movement rate" if rate is None else f"its base rate of {show(rate)} MU"
    ref.say(f"{why}: use {own}, not doubled, in the usual test.", clauses.DISENGAGE, readings.DISENGAGE_TEST)
    return ref.ruling(f"It cannot disengage from {enemy.name} freely.", free=False)
