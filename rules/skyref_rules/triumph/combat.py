"""Shooting at flyers, fighting in terrain, and combat results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from skyref_rules.army.battle import check_standing, names
from skyref_rules.core.errors import Missing
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.core.words import listed
from skyref_rules.triumph import clauses, readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import SLOWING
from skyref_rules.triumph.up import sent_up, tally

Result = Literal["fall-back", "panic", "evade", "destroyed"]
Blocker = Literal["stand", "terrain", "open-flyer"]
Outcome = Literal["up", "destroyed", "falls-back", "ignored"]

_SAID: dict[Outcome, str] = {
    "up": "goes Up",
    "destroyed": "is destroyed",
    "falls-back": "falls back",
    "ignored": "ignores the fall back",
}


def check_on_map(ref: Referee, *stands: Stand | None) -> None:
    check_standing(ref, *stands)
    if up := [stand for stand in stands if stand and stand.up and not stand.lost]:
        ref.forbid(f"There is no combat Up, where {names(up)} is.", clauses.UP_COMBAT)


def shoot(
    ref: Referee,
    shooter_in: Sequence[str] = (),
    target_in: Sequence[str] = (),
    *,
    target_flies: bool = True,
    shooter_flies: bool = False,
) -> Ruling:
    if not target_flies and not shooter_flies:
        ref.say("Neither stand flies, so the flight rules add nothing.", clauses.SHOT_AT, readings.SHOOTING_RANGES)
        return ref.ruling("An ordinary shot.", modifier=0, ignores_fall_back=False)
    for who, kinds in (("shooter", shooter_in), ("target", target_in)):
        if hiding := [kind for kind in kinds if kind in (*SLOWING, "building")]:
            ref.forbid(f"The {who} is inside {listed(hiding)}, which rules out the shot.", clauses.LOS)
    if ref.objects:
        return ref.ruling()
    if target_flies:
        ref.say(
            "Shooting at a flyer counts as from behind: −1 on its factor.",
            clauses.SHOT_AT,
            readings.SHOT_AT_MODIFIER,
        )
    else:
        ref.say("Shooting from above gives no bonus.", clauses.FROM_ABOVE)
    ref.say("Nothing in between blocks sight. Firing arcs still apply.", clauses.LOS, readings.SHOOTING_RANGES)
    answer = (
        "The flyer takes −1, and ignores a fall back."
        if target_flies
        else "The flyer may shoot, with no modifier for flying."
    )
    return ref.ruling(answer, modifier=-int(target_flies), ignores_fall_back=target_flies)


def fight(ref: Referee, terrain: Sequence[str] = (), *, camp: bool = False, flies: bool = True) -> Ruling:
    kinds = [kind for kind in terrain if kind != "open"]
    hindering = [kind for kind in kinds if kind in SLOWING or not flies]
    if hindering:
        ref.say(
            f"In {listed(hindering)} it takes its troop type's usual penalty.",
            clauses.TERRAIN,
            readings.TERRAIN_PENALTIES,
        )
    else:
        ref.say("Only woods, villages and wooded hills penalise a flyer in combat.", clauses.TERRAIN)
    against_camp = -int(camp and flies)
    if against_camp:
        ref.say("A flyer fights at −1 against a camp.", clauses.CAMP)
    answer = "Terrain penalties apply" if hindering else "No terrain penalty"
    return ref.ruling(
        f"{answer}{'; −1 against the camp' if against_camp else ''}.",
        terrain_applies=bool(hindering),
        camp_modifier=against_camp,
    )


@dataclass(frozen=True)
class Combat:
    """A result, and what matters about the stand that suffers it."""

    result: Result
    flies: bool = True
    close: bool | None = None
    shot: bool = False
    blocked_by: Blocker | None = None


def outcome_of(ref: Referee, combat: Combat) -> tuple[Outcome | None, bool]:
    """What happens to the stand (None if only the base game can say), and whether its blocker goes Up."""
    if combat.result == "destroyed":
        ref.say("Flight is no protection from being destroyed.", clauses.FLIGHT)
        return "destroyed", False
    if combat.result != "fall-back":
        if not combat.flies:
            ref.say("Only a flyer goes Up on a Panic or an Evade.", clauses.PANIC, readings.COMBAT_FACTORS)
            return None, False
        ref.say("A flyer that Panics or Evades is taken off the map and put Up.", clauses.PANIC)
        return "up", False
    if combat.shot and combat.flies:
        ref.say("A flyer ignores a fall back caused by shooting.", clauses.SHOT_AT)
        return "ignored", False
    if combat.blocked_by is None:
        ref.say("Nothing is in its way.", clauses.FLIGHT, readings.FALL_BACK_DISTANCE)
        return "falls-back", False
    if combat.flies and combat.close is None:
        raise Missing("order", "I need to know the stand's order. Give order:open or order:close.")
    return _blocked(ref, combat.blocked_by, open_flyer=combat.flies and not combat.close)


def _blocked(ref: Referee, blocker: Blocker, *, open_flyer: bool) -> tuple[Outcome, bool]:
    if open_flyer:
        by_terrain = (readings.BLOCKED_BY_TERRAIN,) if blocker == "terrain" else ()
        ref.say(
            "An Open Order flyer that cannot fall back goes Up instead of dying.",
            clauses.RECOIL_OPEN,
            *by_terrain,
        )
        if blocker == "open-flyer":
            ref.say("When both are Open Order flyers, only the one falling back goes.", clauses.RECOIL_BLOCKER)
        return "up", False
    if blocker == "open-flyer":
        ref.say(
            "An Open Order flyer never blocks a fall back: it goes Up.",
            clauses.RECOIL_BLOCKER,
            readings.BACKING_INTO_A_FLYER,
        )
        return "falls-back", True
    ref.say("Unless it is an Open Order flyer, a stand that cannot fall back is destroyed.", clauses.RECOIL_CLOSE)
    return "destroyed", False


def result(
    ref: Referee,
    combat: Combat,
    battle: Triumph | None = None,
    stand: Stand | None = None,
    blocker: Stand | None = None,
) -> tuple[Triumph | None, Ruling]:
    """Rule on a result and, in a battle, move the stands that it names."""
    check_on_map(ref, stand, blocker)
    outcome, blocker_up = outcome_of(ref, combat)
    who = stand.name if stand else "The stand"
    if outcome is None:
        return battle, ref.ruling(f"{who} does not fly, so its {combat.result} is as in your book.")
    ref.note(outcome=outcome, blocker="up" if blocker_up else "stays")
    if battle and not ref.objects:
        if blocker and blocker_up:
            battle = sent_up(battle, blocker)
            tally(ref, battle, blocker.seat)
        if stand and outcome in ("up", "destroyed"):
            battle = sent_up(battle, stand) if outcome == "up" else battle.with_units(stand.but(lost=True))
            tally(ref, battle, stand.seat)
    other = f", and {blocker.name if blocker else 'the blocker'} goes Up" if blocker_up else ""
    return battle, ref.ruling(f"{who} {_SAID[outcome]}{other}.")
