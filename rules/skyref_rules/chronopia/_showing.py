"""A battle as `/status`, `/army show` and the board's picture tell it."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from skyref_rules.army.badge import Badge
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.unfinished import Ask
from skyref_rules.core.marks import code, player
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed, quoted

if TYPE_CHECKING:
    from skyref_rules.chronopia.battle import Chronopia


def owed(battle: Chronopia) -> list[str]:
    lines = []
    if declared := battle.declaration:
        owner, intent = player(1 - declared.seat), quoted(declared.intent)
        lines.append(
            f"{owner} is interrupting {intent}, and says {code('/done')} when finished."
            if declared.interrupted
            else f"{owner} is to interrupt {intent} or decline: {code('/chronopia answer')}."
        )
    elif model := battle.interrupter:
        lines.append(f"{player(model.seat)} is interrupting with {model.name}, and then says {code('/done')}.")
    for attack in battle.attacks[-3:]:
        step = attack.steps[0]
        seat = battle.unit(step.target).seat if isinstance(step, Ask) else attack.seat
        lines.append(f"{player(seat)} is to finish entry {attack.id}: {code('/chronopia resolve')}.")
    return lines


def facts(ref: Referee, battle: Chronopia, model: Model) -> dict[str, object]:
    return {
        "altitude": model.altitude,
        "elevation": model.elevation,
        "wounds": model.wounds_left,
        "waiting": model.waiting,
        "aiming": model.aiming,
        "activated": model.activated,
        "engaged": bool(battle.foes(model)),
        "in_command": battle.in_command(ref, model),
    }


def badge(battle: Chronopia, model: Model) -> Badge:
    yet_to_begin = battle.is_acting(model) and not model.spent
    stances = {"Wait": model.waiting, "Aim": model.aiming}
    return Badge(
        altitude=model.altitude,
        elevation=model.elevation,
        wounds_taken=model.wounds - model.wounds_left,
        wounds=model.wounds,
        marks=(*(stance for stance, holds in stances.items() if holds), *model.marks),
        acted=model.activated and not yet_to_begin,
        leads=model.leads,
        flies=model.flies,
    )


def summary(ref: Referee, battle: Chronopia, seat: int) -> list[str]:
    standing = [model for model in battle.side(seat) if not model.destroyed]
    aloft = sorted((model for model in standing if model.airborne), key=lambda model: -model.altitude)
    levels = groupby(aloft, lambda model: model.altitude)
    heights = [f"{battle.called(list(models), 3)} at {show(altitude)}" for altitude, models in levels]
    groups = {
        "On Wait": [model for model in standing if model.waiting],
        "Aiming": [model for model in standing if model.aiming],
        "Engaged": [model for model in standing if battle.foes(model)],
        "Out of command": [model for model in standing if not battle.in_command(ref, model)],
        "Activated": [model for model in standing if model.activated and not battle.is_acting(model)],
        "Acting now": [model for model in standing if battle.is_acting(model)],
    }
    lines = {
        "Airborne": "; ".join(heights[:6]),
        "Wounded": listed((f"{model.name} ({model.wounds_left} left)" for model in standing if model.harmed), most=4),
        **{heading: battle.called(models, 4) for heading, models in groups.items()},
    }
    return [f"{heading}: {who}" for heading, who in lines.items() if who]
