"""What an order can say in Chronopia, and how one fits an activation."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from skyref_rules.army.mentions import Names
from skyref_rules.army.unit import names
from skyref_rules.chronopia import readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.melee import Charge, Melee, Strike, Swoop
from skyref_rules.chronopia.combat.reach import striking_altitude
from skyref_rules.chronopia.flight.airspace import perch_of
from skyref_rules.chronopia.flight.altitude import climb_rate
from skyref_rules.chronopia.flight.fly import Fly
from skyref_rules.chronopia.flight.moves import March
from skyref_rules.chronopia.flight.verbs import AT_A_RUN, MOVING, at_a_run
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.shooting.hail import Hail, Template
from skyref_rules.chronopia.shooting.shots import Shoot
from skyref_rules.chronopia.spells import Use
from skyref_rules.chronopia.turn import activation, interrupts
from skyref_rules.chronopia.turn.activation import actions_left
from skyref_rules.chronopia.turn.stances import Activate, Aim, Wait
from skyref_rules.chronopia.turn.stat_tests import StatTest
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import clipped
from skyref_rules.movement.route import Climb, Route
from skyref_rules.orders.attacking import MODIFIER, RANGE, SHOOTING, STRIKING, Attacks, nearest_first
from skyref_rules.orders.common import COMMON, HOLDING, Hold
from skyref_rules.orders.going import way_of
from skyref_rules.orders.intents import ATTACK, ATTACKING, AllOut, move_toward
from skyref_rules.orders.listed import USING, Uses
from skyref_rules.orders.order import Task, unassigned
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import UP_TO_A_TARGET, Detail, OrderGrammar, Said, Verb
from skyref_rules.play.action import Action, Offer, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.menu import Choice, Menu
from skyref_rules.play.moves import Move
from skyref_rules.play.turn import Done

_LONGEST_INTENT = 200
_MOST_COMPARED = 3
"""For targets beyond the nearest few, a model tries its attacks in the order of its line."""

_AIMED_SHOT = synonyms("aimed_shot")
_TESTING_LD = synonyms("testing_leadership")
_RUNNING_CHARGE = ("run charge", "running charge", "run at")

_COVER = Detail(
    "cover",
    "in {} cover",
    show=lambda cover: "no" if cover == "none" else cover,
    pattern=re.compile(r"(?:in|behind|with) (?:(soft|hard)|no) cover\b", re.I),
    read=lambda said, found: (found[1] or "none").lower(),
)
_CHARGING = (replace(RANGE, field="moved"), MODIFIER, AT_A_RUN)


def _is_in_their_own_words(said: Said[Chronopia]) -> bool:
    """As `Knight charges the Ogre` is, and `Knight charge Ogre` is not."""
    words = said.whole_order[said.task.start : said.task.end].lower().split()
    return said.task.verb not in words or "the" in words


class _Charging(Attacks[Chronopia]):
    def read(self, said: Said[Chronopia]) -> Task:
        task = super().read(said).but(loose=_is_in_their_own_words(said))
        task = (at_a_run(task) or task) if said.synonym in _RUNNING_CHARGE else task
        if said.synonym == "run at" and said.state.battle.board:  # Players say it of an enemy at any distance.
            toward = move_toward(said.state, task.units, task.targets, run=True)
            return task.but(otherwise=toward.but(collective=task.collective))
        return task

    def instead(self, task: Task) -> Task | None:
        return at_a_run(task)


class _Swooping(_Charging):
    def read(self, said: Said[Chronopia]) -> Task:
        task = super().read(said)
        assert isinstance(task.action, Swoop)
        return task.but(action=task.action.but(then=way_of(said, said.way))) if said.way else task


class _WithItsBest(Attacks[Chronopia]):
    """A model shoots or strikes with its own stats or with a listed attack, whichever promises more."""

    def attempts(self, state: State[Chronopia], task: Task) -> Iterator[Action]:
        for number, action in enumerate(super().attempts(state, task)):
            assert isinstance(action, Shoot | Strike)
            ways = _ways_to_make(action, state.battle.unit(task.units[0]))
            yield from _best_first(state, ways) if number < _MOST_COMPARED else ways


def _ways_to_make(action: Shoot | Strike, model: Model) -> list[Action]:
    assert action.target is not None
    use = Use(attacker=model.id, target=action.target, modifier=action.modifier)
    if isinstance(action, Strike):
        return [action, *(use.but(using=attack.name) for attack in model.attacks if not attack.range)]
    spells = [use.but(using=attack.name, distance=action.distance) for attack in model.attacks if attack.range]
    return [action, *spells] if model.bands or not spells else [*spells]


def _best_first(state: State[Chronopia], actions: Sequence[Action]) -> list[Action]:
    """By the wounds to expect. Those that the rules refuse come last, in the order given."""
    menu = Menu(state.system.as_if_declined(state))

    def worth(action: Action) -> tuple[bool, Fraction]:
        choice = next(menu.allowed([Offer(action, "", units=action.acting_units)]), None)
        return choice is not None, (choice and choice.expected_wounds) or Fraction(0)

    return sorted(actions, key=worth, reverse=True) if len(actions) > 1 else list(actions)


class _Shooting(_WithItsBest):
    def leading_up_to(self, said: Said[Chronopia], task: Task) -> list[Task]:
        aim = task.but(verb="aim", action=unassigned(Aim), targets=(), nearest=False, otherwise=None)
        return [aim] if said.synonym in _AIMED_SHOT else []


class _Striking(_WithItsBest):
    def read(self, said: Said[Chronopia]) -> Task:
        return super().read(said).but(loose=_is_in_their_own_words(said))

    def instead(self, task: Task) -> Task | None:
        assert isinstance(task.action, Strike)
        charge = unassigned(Charge, modifier=task.action.modifier)
        return task.but(verb="charge", action=charge) if task.targets else None


class _AllOut(AllOut[Chronopia]):
    def offered(self, menu: Menu, task: Task, units: Sequence[Model]) -> Iterator[Offer]:
        """A model that is fighting one of its targets does not break off to charge another."""
        foes = {foe.id for model in units for foe in menu.state.battle.foes(model)} & set(task.targets)
        offers = super().offered(menu, task, units)
        return offers if len(units) > 1 or not foes else (offer for offer in offers if offer.target in foes)

    def worth(self, choice: Choice) -> tuple[Fraction, Fraction, bool]:
        """A run ends a model's attacks for the turn, so its wounds are spread over all the actions that it had."""
        wounds, chance, is_unopposed = super().worth(choice)
        before, [unit] = choice.before, choice.offer.units
        if _has_run(choice.after, choice.after.battle.unit(unit)):
            wounds /= actions_left(Referee(before.match.settings), before.battle, before.battle.unit(unit))
        return wounds, chance, is_unopposed

    def may_close_in(self, state: State[Chronopia], unit: Model, targets: Sequence[Model]) -> bool:
        """After a run it can attack only by a charge, and coming nearer still would not make room for one."""
        gaps = (state.battle.gap(unit, target) for target in targets)
        is_too_near = bool(_has_run(state, unit)) and any(gap is not None and gap < 1 for gap in gaps)
        return not is_too_near and super().may_close_in(state, unit, targets)

    def another_try(self, action: Action) -> Action | None:
        """Rough ground, or the way round to a free spot, can make a charge longer than it looks."""
        return action.but(run=True) if isinstance(action, Charge | Swoop) and not action.run else None

    def moving_with(self, state: State[Chronopia], units: Sequence[Model]) -> Sequence[Model]:
        first = units[0]
        level = [each for each in units if each.position == first.position or not (each.airborne or first.airborne)]
        return super().moving_with(state, level)

    def closing_moves(
        self, state: State[Chronopia], units: tuple[int, ...], targets: list[Model], gait: Gait
    ) -> Iterator[Move]:
        """A flyer takes off if it must, and comes to within one climb of its striking height. Others leave a roof."""
        first = state.battle.unit(units[0])
        for move in super().closing_moves(state, units, targets, gait):
            yield from (move.but(altitude=altitude) for altitude in _take_offs(state, units, targets))
            if first.airborne and first.mv:
                target = nearest_first(state.battle, first, targets)[0]
                rate = climb_rate(Referee(state.match.settings), first.mv)
                change = striking_altitude(first.altitude, target.position, target.sz or 1) - first.altitude
                if (too_far := abs(change) - rate) > 0:
                    altitude = first.altitude + min(too_far, rate) * (1 if change > 0 else -1)
                    yield move.but(altitude=altitude)
                    if (state.battle.gap(first, target) or 0) <= (gait.reach or 0):
                        yield move.but(altitude=altitude, route=Route(legs=()))
            yield move
        if perch_of(state.battle, first):
            yield Move(units=units, route=Route(legs=(Climb(onto=None),)), run=gait.run)


def _take_offs(state: State[Chronopia], units: Sequence[int], targets: list[Model]) -> list[Fraction]:
    """The altitudes to try, the best first, for flyers that are standing and could not get at their target on foot."""
    ref, battle = Referee(state.match.settings), state.battle
    models = [battle.unit(unit) for unit in units]
    first = models[0]
    if first.airborne or not (first.mv and all(model.mv and model.mv.air for model in models)):
        return []
    target, rate = nearest_first(battle, first, targets)[0], climb_rate(ref, first.mv)
    striking = striking_altitude(first.level + 1, target.position, target.sz or 1)
    on_foot = first.mv.ground * ref.number(readings.RUN_RATE) * actions_left(ref, battle, first)
    is_too_far = first.mv.air > first.mv.ground and (battle.gap(first, target) or 0) > on_foot
    is_too_high = target.level - first.level > (first.sz or 1)
    if not (is_too_far or is_too_high or perch_of(battle, first)):
        return []
    highest = min(first.level + rate, Fraction(first.mv.ceiling))
    return list(dict.fromkeys((min(max(striking, first.level + 1), highest), highest)))


def _attack_advice(verb: str) -> Callable[[str], str]:
    def advice(option: str) -> str:
        if option in ("distance", "moved"):
            return f"with no board, say how far it is, like {verb} Ogre at range 6."
        stat = option.upper().replace("_", " ")
        return f"the army list lacks the {stat} that this needs. Give it with {code('/army edit')}."

    return advice


class _Hailing(Verb[Chronopia]):
    def read(self, said: Said[Chronopia]) -> Task:
        if said.target and said.target.names:
            said.names.units(said.target, own=False)  # Only checked: the template is laid after the test.
        task = super().read(said)
        leaders = [unit for unit in task.units if said.state.battle.unit(unit).leads]
        return task.but(units=tuple(leaders or task.units)[:1])


class _Testing(Verb[Chronopia]):
    def aims(self, synonym: str) -> bool:
        return False

    def label_end(self, names: Names, text: str, at: int) -> int:
        """`for the Spears` says who is tested."""
        return at if text[at:].lower().startswith("for the ") else super().label_end(names, text, at)

    def read(self, said: Said[Chronopia]) -> Task:
        stat = "LD" if said.synonym in _TESTING_LD else said.label
        found = re.fullmatch(r"(?i)(?:against |on |for )?([a-z]+)", stat)
        if found is None or said.target:
            raise Unreadable("say which stat is tested.")
        return self.task(said, stat=found[1], **self.read_details(said))


def _shoots(model: Model) -> bool:
    return bool(model.bands)


def _cannot_aim(state: State[Chronopia], model: Model) -> str:
    if not model.bands:
        return "No missile weapon is listed."
    return "Aiming already." if model.aiming else _has_run(state, model)


def _cannot_wait(state: State[Chronopia], model: Model) -> str:
    return "On Wait already." if model.waiting and state.battle.is_acting(model) else _has_run(state, model)


def _has_run(state: State[Chronopia], model: Model) -> str:
    ran = state.match.refereed and activation.may_only_move(Referee(state.match.settings), model)
    return "After a run, it may only move or charge." if ran else ""


class _StandingStill(Hold[Chronopia]):
    """Standing still takes a warband's activation like anything else."""

    def attempts(self, state: State[Chronopia], task: Task) -> Iterator[Action]:
        models = [state.battle.unit(unit) for unit in task.units]
        if state.match.refereed and not all(map(state.battle.is_acting, models)):
            yield from super().attempts(state, task)


class _Declaring(Verb[Chronopia]):
    """With no board nothing is measured, so the player says when an enemy must be asked."""

    def read(self, said: Said[Chronopia]) -> Task:
        return self.task(said, intent=_intent(said.whole_order), **self.read_details(said))

    def is_joint(self, task: Task) -> bool:
        return True

    def attempts(self, state: State[Chronopia], task: Task) -> Iterator[Action]:
        if not state.battle.board:
            yield from super().attempts(state, task.but(units=task.units[:1]))


def _intent(text: str) -> str:
    return clipped(" ".join(text.replace("\n", "; ").split()), _LONGEST_INTENT)


def _others_of_their_warband(battle: Chronopia, named: Collection[int]) -> list[Model]:
    """`Archers` leaves out the Master Archer, who would lose his activation unnoticed."""
    return [mate for mate in battle.mates_of(map(battle.unit, named)) if mate.id not in named and not mate.spent]


class ChronopiaGrammar(OrderGrammar[Chronopia]):
    verbs = (
        *MOVING,
        _Charging(
            "charge", Charge, (*synonyms("charge"), *_RUNNING_CHARGE),
            comes_to_blows="by closing", details=_CHARGING, advice=_attack_advice("charge"),
        ),
        _Swooping(
            "swoop", Swoop, synonyms("swoop"),
            implies={"fly_on": True}, details=(*_CHARGING, Detail("then", "then {}")), takes_a_way=True,
            comes_to_blows="by closing", example="{enemy} then 3 east", advice=_attack_advice("swoop"),
        ),
        _Striking(
            "fight", Strike, STRIKING, in_contact=Chronopia.foes, comes_to_blows="in contact",
            example="", advice=_attack_advice("fight"),
            nobody_can="None of them is in close combat. Charge an enemy, or name one that is within reach.",
        ),
        _AllOut(ATTACK, Strike, ATTACKING, in_contact=Chronopia.foes, advice=_attack_advice("attack")),
        Verb("aim", Aim, synonyms("aim"), unable=_cannot_aim, is_for=_shoots, takes_a_target=True),
        Uses("use", Use, ("cast",), details=(USING, RANGE, MODIFIER), advice=_attack_advice("cast Bolt at")),
        _Shooting(
            "shoot", Shoot, (*SHOOTING, *_AIMED_SHOT),
            details=(RANGE, MODIFIER, _COVER), is_for=_shoots, advice=_attack_advice("shoot"),
        ),
        Verb("wait", Wait, synonyms("wait"), unable=_cannot_wait),
        _Hailing(
            "hail", Hail, ("hail of arrows", "call a hail", "call a hail of arrows", "fire a hail of arrows"),
            takes_a_target=True,
            advice={"sees": f"with no board I cannot count what the leader sees. Use {code('/chronopia hail')}."}.get,
        ),
        _Testing(
            "test", StatTest, _TESTING_LD, label=UP_TO_A_TARGET, takes_a_target=True,
            details=(Detail("stat"), MODIFIER), example="LD", is_an_action=False, typed_only=True,
        ),
        _StandingStill("hold", Activate, HOLDING),
        _Declaring(
            "declare", interrupts.Declare, is_an_action=False, typed_only=True,
            nobody_can="On a board I measure, and declare an order whenever it needs that. Leave this out.",
        ),
        *COMMON,
    )  # fmt: skip

    def with_nothing_owed(self, before: State[Chronopia], after: State[Chronopia]) -> State[Chronopia]:
        return after.with_battle(after.battle.but(attacks=before.battle.attacks, declaration=before.battle.declaration))

    def declaration(self, offers: Iterable[Offer], intent: str) -> Action | None:
        declare = interrupts.declaration_in(offers)
        return declare.but(intent=_intent(intent), then=None) if declare else None

    def as_ordered(self, action: Action) -> Action:
        """An order declares by itself, makes every roll of an attack, and spends as many actions as a move needs."""
        match action:
            case interrupts.DeclareFirst():
                return self.as_ordered(Action.from_json(action.action))
            case Done(standing_still=units) if units:
                return Activate(units=units)
            case Swoop():
                return action.but(stepwise=False, fly_on=True)
            case Melee() | Shoot():
                return action.but(stepwise=False)
            case Move(altitude=Fraction() as altitude) if action.route.goes_nowhere:
                return Fly(units=action.units, to=altitude, run=action.run)
            case Move():
                return March(**dict(action))
        return action

    def cautions(self, state: State[Chronopia], tasks: Iterable[Task]) -> list[str]:
        tasks, said = list(tasks), []
        verbs, named = {task.verb for task in tasks}, {unit for task in tasks for unit in task.units}
        if state.match.refereed and (forgotten := _others_of_their_warband(state.battle, named)):
            said.append(f"In the same warband, and with no order: {names(forgotten, 4)}.")
        watchers = [] if state.battle.board else activation.ready(state.battle, state.seat)
        if watchers and "declare" not in verbs:
            near = f'within {activation.WITHIN}" of {names(watchers, 3)}'
            said.append(f"If this comes {near}, make {code('declare')} its first verb.")
        if "hail" in verbs:
            said.append("If the leader passes, you then choose where the template goes.")
        if "end turn" in verbs and state.match.refereed:
            said.append(f"That gives up every warband that has yet to act. {code('done')} only hands over.")
        return said

    def is_over(self, ref: Referee, state: State[Chronopia], holding: Collection[int]) -> bool:
        battle, seat = state.battle, state.seat
        if battle.is_interrupting(seat) and battle.interrupter:
            acting = [battle.interrupter]
        elif battle.asking() is None:
            acting = [model for model in map(battle.unit, battle.active) if model.seat == seat]
        else:
            return False
        return bool(acting) and all(model.id in holding or not actions_left(ref, battle, model) for model in acting)

    def must_follow_up(self, offers: Iterable[Offer]) -> bool:
        return any(isinstance(offer.action, Template) for offer in offers)

    def able_to_act(self, state: State[Chronopia]) -> list[Model]:
        able = super().able_to_act(state)
        return [model for model in able if state.battle.is_acting(model)] or able

    def keeps_the_move(self, state: State[Chronopia]) -> bool:
        battle, match = state.battle, state.match
        is_their_move = match.refereed and match.to_move == state.seat and not battle.interrupting
        others = (band for seat in match.others(state.seat) for band in activation.still_to_act(battle, seat))
        return is_their_move and not any(others)

    def one_warband_at_a_time(self, state: State[Chronopia]) -> bool:
        return True

    def yet_to_act(self, state: State[Chronopia]) -> list[Model]:
        acting = map(state.battle.unit, state.battle.active)
        return [model for model in acting if model.seat == state.seat and not (model.spent or model.destroyed)]
