"""Chronopia's commands. Most are an action or a question in the rules, and need nothing here but their name."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.handling import ask, do_or_ask, is_question
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Answer, Command, Spec
from skyref_bot.calls.wording import proposing_other_setting, worded
from skyref_bot.commands.options import Unit
from skyref_bot.model.reply import Reply
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import melee, owed, wounds
from skyref_rules.chronopia.flight import crashes, fly, swatting
from skyref_rules.chronopia.flight.altitude import command_distance, describe
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.shooting import hail, ranges, shots, sight
from skyref_rules.chronopia.stats import Profile, find_flyer
from skyref_rules.chronopia.turn import initiative, interrupts, stances, stat_tests
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.events import Missed
from skyref_rules.core.numbers import read_share
from skyref_rules.core.ruling import Referee
from skyref_rules.match.standing_orders import Orders
from skyref_rules.play.fields import Count, Measure, OwnUnits, Reads, may, need, whole
from skyref_rules.play.judging import judge

_GROUND = Fraction(0)


async def swoop(action: melee.Swoop, call: Call) -> Answer:
    if call.faces and not is_question(action, call) and _is_dived_from(call, action):
        call.ref.say("The dice that you gave are not needed.")
        return perform(call, action.but(stepwise=True))
    return await do_or_ask(action, call)


def _is_dived_from(call: Call, action: melee.Swoop) -> bool:
    """Only a dive makes a swoop miss with no die."""
    return bool(judge(Referee(call.ref.settings), call.state(), action, None).ruling.events_of(Missed))


def crash_in_another_game(call: Call) -> Reply | None:
    ruling = call.live.system.crash(call.ref) if call.live else None
    return worded(ruling, status="unanswered") if ruling else None


async def reach(question: swatting.Reach, call: Call) -> Answer:
    answer = await ask(question, call)
    if not isinstance(answer, Outcome) or (battle := question.learning(call.state())) == call.game.battle:
        return answer
    return Outcome(answer.reply, replace(call.game, position=call.game.position.but(battle=battle)), "undoable")


class Flyer(Command):
    """Chronopia: a flyer's speeds, ceiling and climb"""

    name: Annotated[str, fly.OWN_OR_LISTED_FLYER] = need("One of the 14 flyers, or an MV such as 3/6:12")


async def flyer(command: Flyer, call: Call) -> Reply:
    battle = call.context(Chronopia).battle
    own = {
        model.mv: model for model in (battle.candidates(command.name) if battle else ()) if model.mv and model.mv.air
    }
    try:
        profile = find_flyer(command.name)
    except Unreadable as error:
        if len(own) != 1:
            raise Unreadable(f"name: {error}") from None
        profile = next(Profile(model.name, mv) for mv, model in own.items())
    return worded(describe(call.ref, profile))


class InCommand(Command):
    """Is a flyer within command distance of its leader?"""

    altitude: Measure | None = may("The model's altitude")
    leader_altitude: Measure | None = may("Its leader's altitude")
    gap: Measure | None = may("The distance between them across the table")
    unit: Unit | None = may("A model of a warband")


async def in_command(command: InCommand, call: Call) -> Answer:
    ref = call.ref
    if command.unit is None:
        return worded(
            command_distance(ref, command.altitude or _GROUND, command.leader_altitude or _GROUND, command.gap)
        )
    battle = call.context(Chronopia).armies()
    model = battle.find(command.unit, own=call.seat)
    leader: Model | None = model if "leader" in model.traits else battle.leader_of(model)
    if leader is None and command.leader_altitude is None:
        raise Missing(
            "leader_altitude",
            f"{model.name} has no leader in the army. Give leader_altitude:, or list a band= and its leader.",
        )
    altitude = ref.stat("altitude", command.altitude, model.level, model.name)
    leader_altitude = ref.stat("leader_altitude", command.leader_altitude, leader.level if leader else None)
    typed = command.altitude is not None or command.leader_altitude is not None
    on_foot = not (typed or model.airborne or (leader and leader.airborne))
    measured = battle.gap(model, leader)
    gap = measured if command.gap is None else ref.stat("gap", command.gap, measured)
    return call.noted(worded(command_distance(ref, altitude, leader_altitude, gap, on_foot=on_foot)))


class Cover(Command):
    """Soft or Hard Cover, from how much of the corridor is blocked"""

    blocked: Annotated[Fraction, Reads(read_share)] = need("The share of its width, like 0.3, 30% or 1/3")


async def cover(command: Cover, call: Call) -> Reply:
    return worded(sight.cover_in_numbers(call.ref, command.blocked))


class LineOfSight(Command):
    """Can models at two heights see each other past an obstacle?"""

    high: Measure = need("The level of the higher model")
    low: Measure = need("The level of the lower model")
    obstacle: Measure = need("The height of the obstacle's top")
    high_gap: Measure = need("Inches from the higher model to the obstacle")
    low_gap: Measure = need("Inches from the lower model to the obstacle")


async def line_of_sight(command: LineOfSight, call: Call) -> Reply:
    ruling = sight.sight_in_numbers(
        call.ref, command.high, command.low, command.obstacle, command.high_gap, command.low_gap
    )
    return worded(ruling, *proposing_other_setting(ruling)) if call.context(Chronopia).is_player else worded(ruling)


class VictoryPoints(Command):
    """The Victory Points for Wounds on a model"""

    cost: Measure = need("The model's points")
    wounds: Count = need("How many Wounds it has")
    lost: Annotated[int, whole(0, 1_000_000)] = need("How many it lost")


async def victory_points(command: VictoryPoints, call: Call) -> Reply:
    return worded(wounds.victory_points(call.ref, command.cost, command.wounds, command.lost))


Order = Literal["decline this turn", "decline always", "hold against swoops", "react to swoops", "clear"]


class StandingOrders(Command):
    """Standing orders: say privately, in advance, how you answer interrupts and swoops"""

    order: Order | None = may("Left out, shows your orders")
    only_for: OwnUnits | None = may("Ask me to interrupt only if one of these units is the target")


async def orders(command: StandingOrders, call: Call) -> Outcome:
    battle, game = call.context(Chronopia).armies(), call.game
    seat, turn = call.may_act().seat, game.match.turn
    standing = game.notes.orders.get(seat, Orders())
    standing = {
        None: standing,
        "decline this turn": standing.but(decline_turn=turn),
        "decline always": standing.but(decline_always=True),
        "hold against swoops": standing.but(swoops="hold"),
        "react to swoops": standing.but(swoops="react"),
        "clear": Orders(),
    }[command.order]
    if command.only_for:
        standing = standing.but(only_for=command.only_for, decline_always=False)
    lines = [f"Your standing orders: {standing.worded(turn) or 'none'}."]
    if chosen := [model for model in battle.units if model.id in standing.only_for]:
        lines.append(f"The chosen units: {battle.called(chosen)}.")
    lines.append("They stay out of the log until the game ends.")
    notes = game.notes.but(orders=game.notes.orders | {seat: standing})
    return Outcome(Reply("\n".join(lines), private=True), replace(game, notes=notes))


COMMANDS: list[Spec[Any]] = [
    Spec("flyer", Flyer, flyer, quick=True),
    Spec("fly", fly.Fly, quick=True),
    Spec("range", ranges.Range, quick=True),
    Spec("shoot", shots.Shoot),
    Spec("swoop", melee.Swoop, swoop),
    Spec("charge", melee.Charge),
    Spec("crash", crashes.Crash, instead=crash_in_another_game),
    Spec("reach", swatting.Reach, reach, quick=True),
    Spec("wait", stances.Wait),
    Spec("initiative", initiative.Initiative),
    Spec("chronopia aim", stances.Aim),
    Spec("test", stat_tests.StatTest),
    Spec("chronopia damage", crashes.Damage),
    Spec("chronopia strike", melee.Strike),
    Spec("chronopia resolve", owed.Resolve),
    Spec("chronopia command", InCommand, in_command, quick=True),
    Spec("chronopia cover", Cover, cover, quick=True),
    Spec("chronopia sight", LineOfSight, line_of_sight, quick=True),
    Spec("chronopia hail", hail.Hail),
    Spec("chronopia vp", VictoryPoints, victory_points, quick=True),
    Spec("chronopia template", hail.Template),
    Spec("chronopia engage", stances.Engage),
    Spec("chronopia activate", stances.Activate),
    Spec("chronopia declare", interrupts.Declare),
    Spec("chronopia answer", interrupts.Answer),
    Spec("chronopia orders", StandingOrders, orders, private=True),
]
