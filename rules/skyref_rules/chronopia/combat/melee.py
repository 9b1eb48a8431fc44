"""A swoop, a charge or a strike: coming to the target, its reaction, and the blows in their order."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from skyref_rules.army.battle import piece_of
from skyref_rules.board.state import Point, Poly
from skyref_rules.chronopia import clauses, d20, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import approach, reactions, to_hit, words
from skyref_rules.chronopia.combat.approach import Closed, Closing
from skyref_rules.chronopia.combat.owed import ChronopiaAttack, check_not_too_many, check_stats_before_the_roll
from skyref_rules.chronopia.combat.reach import is_poised
from skyref_rules.chronopia.combat.steps import Given, in_order, is_only_a_die, learning_blow, roll_through
from skyref_rules.chronopia.flight import swatting
from skyref_rules.chronopia.flight.airspace import mv_in_use
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.turn.activation import noting, spend
from skyref_rules.chronopia.turn.interrupts import Approach, check_declared
from skyref_rules.chronopia.typed_stats import TypedDam, TypedMovement, agree_on_stats
from skyref_rules.chronopia.unfinished import Ask, Attack, Blow, Closest, Next
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.messages import Message, together
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.movement.route import Route
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.attacks import record_hit
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Options, Question, real_dice
from skyref_rules.play.fields import MODIFIER, Actor, Measure, Modifier, Rating, Size, Target, may, up_to
from skyref_rules.play.moves import route_in

_SWOOP_APPROACH = 1
_REACTIONS = ("Brace", "Counter-charge", "counter-attack")


class Melee(Action, Question):
    """Either model may be left out, and then the typed stats stand for it."""

    game = Chronopia
    name: ClassVar[Literal["swoop", "charge", "strike"]]
    extras = (real_dice(before="size"),)

    attacker: Actor | None = may("The model that attacks")
    target: Target | None = may("The model attacked")
    cc: Rating | None = may("The attacker's CC")
    dam: TypedDam | None = may("The attacker's DAM, like 10 or 14x2")
    modifier: Modifier = may(MODIFIER, 0)
    size: Size | None = may("The attacker's SZ, if the army list lacks it")
    target_size: Size | None = may("The target's SZ, if the army list lacks it")
    stepwise: bool = False
    """Roll no reaction and no armour, but leave them owed. Otherwise it goes as far as the dice and the stats do."""

    @classmethod
    def from_options(cls, context: Context[Chronopia], options: Options) -> Self:
        # Real dice are on the table already, so they are used as far as they go.
        return super().from_options(context, {**options, "stepwise": "rolled" not in options})

    def is_question(self, context: Context[Chronopia]) -> bool:
        return not (self.names_units or context.is_playing)

    def answer(self, context: Context[Chronopia], dice: Dice | None) -> Ruling:
        ref = context.ref
        blow = self.blow(ref, Chronopia(system="chronopia"), None, None)
        if None in (self.cc, self.dam):
            ref.stop_if_objected()
        odds = to_hit.work_out(ref, blow)
        ref.note(reaction="none")
        if ref.objects:
            return ref.ruling()
        if dice is not None:
            return ref.ruling(to_hit.roll_to_hit(ref, self.name, odds, dice)[1])
        d20.offer(ref, odds.needs)
        attack = words.attack(attacker=None, name=self.name, target=None)
        return ref.ruling(words.attack_needs(attack=attack, odds=odds))

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        return CloseCombat(ref, state, self).make(dice)

    def modifier_helps(self, state: State[Chronopia]) -> bool | None:
        # After a miss, a reaction would be rolled on the faces that were for armour.
        return None if any(model.waiting for model in state.battle.side(1 - state.seat)) else True

    def favourable_modifier(self, state: State[Chronopia]) -> int:
        return max(self.modifier, 0)

    def closing(self, attacker: Model | None) -> Closing:
        return Closing(self.name, self.size, self.target_size)

    def blow(self, ref: Referee, battle: Chronopia, attacker: Model | None, target: Model | None) -> Blow:
        """The roll to hit. Each kind of attack checks here what is special to it."""
        dam, times = self.dam or (None, None)
        blow = Blow(step="blow", name=self.name, cc=self.cc, dam=dam, times=times, modifier=self.modifier)
        return blow.but(striker=self.attacker, target=self.target)


class Strike(Melee, kind="chronopia.Strike"):
    """A close combat attack with no swoop or charge"""

    name = "strike"

    weapon: Measure | None = may("Inches of extra reach from its weapon")
    using: str | None = None
    """One of its listed attacks, in place of its own CC and DAM."""

    def closing(self, attacker: Model | None) -> Closing:
        listed = attacker.wielding(self.using).reach if attacker else Fraction(0)
        return replace(super().closing(attacker), weapon=self.weapon or listed)

    def blow(self, ref: Referee, battle: Chronopia, attacker: Model | None, target: Model | None) -> Blow:
        return super().blow(ref, battle, attacker, target).but(using=self.using)


class _MovingMelee(Melee):
    """An attack at the end of a move."""

    moved: Measure | None = may("Inches moved before contact")
    run: bool = may("It runs or accelerates", False)
    mv: TypedMovement | None = may("The attacker's MV, if the army list lacks it")

    def closing(self, attacker: Model | None) -> Closing:
        return replace(super().closing(attacker), moved=self.moved, run=self.run, mv=self.mv)


class Swoop(_MovingMelee, kind="chronopia.Swoop"):
    """Chronopia: a swooping attack"""

    name = "swoop"

    rider: bool = may("The attacker is a rider", False)
    then: Annotated[Route, up_to(300), route_in("then")] | None = may(
        "On a board, the rest of its move: on, a way like 3 east, or in a free game stop"
    )
    fly_on: bool | None = None
    """It goes straight on for the rest of its move. Left out, it does in a refereed game, where it may not stop."""

    @classmethod
    def from_options(cls, context: Context[Chronopia], options: Options) -> Self:
        then = options.get("then", "").lower()
        if then in ("on", "straight on", "stop"):
            options = {**options, "then": None, "fly_on": then != "stop"}
        return super().from_options(context, options)

    def blow(self, ref: Referee, battle: Chronopia, attacker: Model | None, target: Model | None) -> Blow:
        gap = battle.gap(attacker, target)
        moved = gap if self.moved is None else ref.stat("moved", self.moved, gap)
        if self.rider or (attacker and "rider" in attacker.traits):
            ref.forbid(words.rider_cannot_swoop(), clauses.SWOOP_RIDERS)
        if moved is None:
            ref.say(words.swoop_needs_an_approach(least=_SWOOP_APPROACH), clauses.SWOOP_APPROACH)
        elif moved < _SWOOP_APPROACH:
            ref.forbid(words.swoop_too_short(least=_SWOOP_APPROACH, moved=moved), clauses.SWOOP_APPROACH)
        else:
            ref.say(words.swoop_long_enough(least=_SWOOP_APPROACH, moved=moved), clauses.SWOOP_APPROACH)
        if attacker and not attacker.airborne:
            if attacker.flies:
                ref.forbid(words.swoop_from_the_ground(model=attacker), clauses.SWOOP, readings.SWOOP_FROM_THE_AIR)
            else:
                ref.forbid(words.only_flyers_swoop(model=attacker), clauses.SWOOP_RIDERS)
        return super().blow(ref, battle, attacker, target)


class Charge(_MovingMelee, kind="chronopia.Charge"):
    """Chronopia: a charge, with any dive bonus"""

    name = "charge"

    target_airborne: bool | None = may("The target is in the air too")
    engaged: bool | None = may("The two are in close combat already")

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        battle = state.battle
        attacker, target = battle.model(self.attacker), battle.model(self.target)
        if state.match.refereed and attacker and target:
            engaged = battle.are_engaged(attacker, target)
            if engaged or is_poised(battle, attacker, target):
                ref.say(words.charge_in_contact(are_engaged=engaged), readings.CHARGE_IN_CONTACT)
                ref.note(dive_bonus=0)
                mv_in_use(ref, attacker, self.mv)
                strike = Strike(**{name: getattr(self, name) for name in Melee.model_fields})
                return strike.rule(ref, state, dice)
        return super().rule(ref, state, dice)

    def blow(self, ref: Referee, battle: Chronopia, attacker: Model | None, target: Model | None) -> Blow:
        aloft, engaged = self._is_aloft(ref, target), self._are_engaged(ref, battle, attacker, target)
        dive = False
        if attacker and not attacker.airborne:
            if attacker.flies:
                ref.say(words.no_dive_from_the_ground(), clauses.DIVE, readings.CHARGING)
        elif aloft:
            ref.say(words.no_dive_air_to_air(), clauses.CHARGE_AIR, readings.CHARGING)
        elif engaged:
            ref.say(words.no_dive_when_engaged(), clauses.DIVE)
        else:
            dive = True
        ref.note(dive_bonus=to_hit.DIVE_DAM if dive else 0)
        return super().blow(ref, battle, attacker, target).but(dive=dive)

    def _is_aloft(self, ref: Referee, target: Model | None) -> bool:
        if self.target_airborne is None:
            return bool(target and target.airborne)
        if target and self.target_airborne != target.airborne:
            ref.contradict(words.airborne_contradicted(target=target, typed=self.target_airborne))
        return self.target_airborne

    def _are_engaged(self, ref: Referee, battle: Chronopia, attacker: Model | None, target: Model | None) -> bool:
        recorded = battle.are_engaged(attacker, target) if attacker and target else None
        if self.engaged is None:
            return bool(recorded)
        if recorded not in (None, self.engaged):
            ref.contradict(words.engaged_contradicted(typed=self.engaged))
        return self.engaged


class CloseCombat(ChronopiaAttack):
    attacker: Model | None
    target: Model | None

    def __init__(self, ref: Referee, state: State[Chronopia], action: Melee) -> None:
        super().__init__(ref, state, state.battle.model(action.attacker), state.battle.model(action.target))
        self.using = action.using if isinstance(action, Strike) else None
        self.action, self.name, self.stepwise = action, self.using or action.name, action.stepwise
        self.closing = action.closing(self.attacker)
        self.intent = words.attack(attacker=self.attacker, name=self.name, target=self.target)
        self.path: tuple[Point, ...] = ()

    def check(self) -> None:
        self._pay()
        self._learn_typed_stats()
        super().check()
        self.blow = self.action.blow(self.ref, self.battle, self.attacker, self.target)

    def _pay(self) -> None:
        ref, action, refereed = self.ref, self.action, self.state.match.refereed
        if refereed and self.target and not self.attacker:
            raise Missing("attacker", "Name the attacker, so that I can count its action.")
        paid = spend(ref, self.state, [self.attacker] if self.attacker else [], action.name)
        check_not_too_many(ref, paid.battle)
        ref.stop_if_objected()
        self.battle = paid.battle
        if not (refereed and self.attacker):
            numbers = () if self.attacker else (action.cc, action.dam)
            self.battle = noting(ref, paid, self.name, action.attacker, action.target, *numbers).battle
        elif self.closing.run:
            self.battle = self.battle.with_units(self.battle.unit(self.attacker.id).but(has_run=True))

    def _learn_typed_stats(self) -> None:
        action, battle = self.action, self.battle
        if self.attacker:
            mv_in_use(self.ref, self.attacker, self.closing.mv)
            rating, times = action.dam or (None, None)
            battle = learning_blow(battle, battle.unit(self.attacker.id), Given(action.cc, rating, times=times))
            battle, self.attacker = battle.learning(battle.unit(self.attacker.id), mv=self.closing.mv, sz=action.size)
        self.battle, self.target = battle.learning(battle.model(action.target), sz=action.target_size)

    def reach(self) -> None:
        """The odds come with the reach, so that a refusal shows them too."""
        ref, attacker, target = self.ref, self.attacker, self.target
        cc, dam = to_hit.cc_and_dam(ref, self.blow.cc, self.blow.dam, attacker and attacker.wielding(self.using))
        self.blow, self.before = self.blow.but(cc=cc, dam=dam), self.battle
        closed = Closed(self.battle)
        if attacker and target:
            self.range = self.battle.gap(attacker, target)
            closed = approach.close_in(ref, self.battle, self.closing, attacker, target)
        self.odds = to_hit.work_out(ref, self.blow, attacker, target)
        ref.note(reaction="none")
        if isinstance(self.action, Swoop) and attacker and target and closed.path and not ref.objects:
            closed = self._fly_on(self.action, closed, closed.battle.unit(attacker.id), target)
        self.battle, self.path = closed.battle, closed.path
        if self.state.match.refereed and attacker and target:
            self._check_against_the_board(attacker)

    def _fly_on(self, swoop: Swoop, closed: Closed, flyer: Model, target: Model) -> Closed:
        ref, must = self.ref, self.state.match.refereed
        goes_straight_on = not swoop.then and (must if swoop.fly_on is None else swoop.fly_on)
        if swoop.then or goes_straight_on:
            closed = approach.fly_on(ref, closed, flyer, target, piece_of(self.before, flyer).at, swoop.then)
        elif closed.left and not must:
            ref.say(words.swoop_has_move_left(left=closed.left), clauses.SWOOP)
        if must and not goes_straight_on:
            approach.check_gone_past(ref, closed, flyer, target)
        return closed

    def _check_against_the_board(self, attacker: Model) -> None:
        """Skyref keeps the position in a refereed game, so one player's word does not overrule it."""
        ref, closing = self.ref, self.closing
        if closing.moved is not None and self.range is not None:
            ref.forbid(words.approach_is_measured())
        if self.action.name == "strike":
            ref.stat("weapon_reach", closing.weapon, attacker.wielding(self.using).reach, attacker.name)
        if closing.size is not None:
            ref.stat("size", closing.size, attacker.sz, attacker.name)
        if not ref.objects and closing.moved is None:
            charger, end = attacker.but(mv=closing.mv or attacker.mv), self.battle.piece(attacker)
            if objection := approach.bogged_down(ref, self.before, charger, end, run=closing.run):
                ref.forbid(objection, readings.ROUGH_GROUND)

    def work_out(self) -> None:
        """Any stat that was typed for the odds must be agreed, against the army as it was listed before."""
        ref, state, action = self.ref, self.state, self.action
        agree_on_stats(ref, state, state.battle.model(action.attacker), cc=action.cc, dam=action.dam)
        agree_on_stats(ref, state, state.battle.model(action.target), sz=action.target_size)

    def react(self) -> None:
        ref, state = self.ref, self.state
        level = self.battle.unit(self.attacker.id).level if self.attacker else None
        way_in, way_out = self._past_towers()
        self.owed = (*way_in, *self._with_reaction(), *way_out)
        if self.blow not in self.owed:
            self.odds = replace(self.odds, chance=Fraction(0))
        check_stats_before_the_roll(ref, state.with_battle(self.battle), self.owed)
        if self.attacker and self.target:
            way = Approach(self.attacker, self.path, level, self.target)
            check_declared(ref, state, self.action, self.intent, way)
        if ref.objects:  # The enemy's reaction has not happened after all.
            ref.steps.clear()

    def _past_towers(self) -> tuple[list[Next], list[Next]]:
        """The Counter-charges that a flyer meets on its way in, and on its way out."""
        if not (self.path and self.attacker):
            return [], []
        ref, orders, target = self.ref, self.state.orders_of(1 - self.state.seat), self.blow.target
        flyer = self.battle.unit(self.attacker.id)
        first_leg = [piece_of(self.before, flyer).at, self.path[0]]
        battle, way_in = swatting.reactions(ref, self.battle, flyer, first_leg, self.attacker.level, orders, target)
        self.battle, way_out = swatting.reactions(ref, battle, flyer, self.path, flyer.level, orders, target)
        return way_in, way_out

    def _with_reaction(self) -> list[Next]:
        """The blow and its target's reaction, in order. A dive may leave neither."""
        ref, blow = self.ref, self.blow
        if blow.target is None:
            return [blow]
        attacker, target = self.battle.model(blow.striker), self.battle.unit(blow.target)
        engaged = bool(self.battle.foes(target) or (isinstance(self.action, Charge) and self.action.engaged))
        if attacker and blow.name != "swoop":
            self.battle = self.battle.engaging(attacker, target)
        if earlier := next((each for each in self.battle.attacks if _awaits_reaction(each, target)), None):
            ref.say(words.earlier_reaction_comes_first(model=target, entry=earlier.id))
            ref.note(reaction=_reaction_in(earlier))
            self.battle = self.battle.without_attack(earlier)
            return [*earlier.steps, blow]
        if blow.name == "swoop":
            lane, orders = self._lane(), self.state.orders_of(1 - self.state.seat)
            self.battle, added = reactions.meet_swoop(ref, self.battle, attacker, target, orders, lane)
            return [] if reactions.escaped_swoop(target, self.battle, lane) else [*added, blow]
        if blow.name == "strike" and (attacker is None or self.before.are_engaged(attacker, target)):
            return [blow]
        self.battle, added = reactions.meet_charge(ref, self.battle, attacker, target, engaged=engaged)
        if added and blow.name == "strike":
            ref.say(words.strike_is_met_like_a_charge(), readings.CLOSING_WITHOUT_A_CHARGE)
        match added:
            case [Blow(name="Counter-charge", striker=target.id)] if attacker:
                self._counter_charge(attacker, self.battle.unit(target.id))
        return in_order(added, [blow])

    def _counter_charge(self, attacker: Model, defender: Model) -> None:
        if (start := self.before.piece(attacker)) is None:
            return
        if self.action.name == "strike":  # The striker stands still, so its foe comes all the way.
            self.battle = reactions.charged_in(self.ref, self.battle, defender, attacker) or self.battle
        else:
            self.battle = reactions.meet_half_way(self.ref, self.battle, attacker, defender, start)

    def _lane(self) -> Poly | None:
        start, target = self.before.piece(self.attacker), self.before.piece(self.target)
        return reactions.lane_of(start, self.path[0], target) if start and target and self.path else None

    def roll(self, dice: Dice | None) -> None:
        """Roll as far as the dice go, or if `stepwise`, only a blow that nothing comes before. The rest is owed."""
        ref, steps = self.ref, self.owed
        all_the_way = None if self.stepwise else dice
        if self.target and self.blow not in steps:
            piece = self.battle.piece(self.target)
            self.said = words.dives_clear(model=self.target, to=piece and piece.at)
            ref.note(chance=Fraction(0), hit=False, hits=0)
            record_hit(ref, self.attacker, self.target, hit=False)
            if all_the_way and steps:  # The flyer may still be struck at as it passes a tower.
                self._roll_through(all_the_way)
        elif steps[0] is self.blow and (len(steps) == 1 or not all_the_way):
            self.owed = steps[1:]
            super().roll(dice)
        elif all_the_way and is_only_a_die(ref, self.battle, steps[0]):
            self._roll_through(all_the_way)
        else:
            ref.say(words.how_to_resolve())
            attack = words.attack(attacker=None, name=self.name, target=self.target)
            needs = words.attack_needs(attack=attack, odds=self.odds)
            self.said = together(needs, _what_comes_first(ref, self.battle, steps[0]))

    def _roll_through(self, dice: Dice) -> None:
        taken = roll_through(self.ref, self.battle, self.state.act, list(self.owed), dice)
        self.battle, self.owed, self.said = taken.battle, tuple(taken.steps), together(self.said, taken.said)


def _awaits_reaction(earlier: Attack, target: Model) -> bool:
    """Whether an earlier attack on a model has yet to meet its reaction, which a second must not slip past."""
    blows = [step for step in earlier.steps if isinstance(step, Blow)]
    return _reaction_in(earlier) is not None and any(target.id in (step.striker, step.target) for step in blows)


def _reaction_in(attack: Attack) -> str | None:
    """The first reaction that is owed, as the fact `reaction` gives it."""
    for step in attack.steps:
        if isinstance(step, Blow) and step.name in _REACTIONS:
            return step.name.lower()
        if isinstance(step, Ask | Closest):
            return "none" if isinstance(step, Ask) else "counter-charge"
    return None


def _what_comes_first(ref: Referee, battle: Chronopia, step: Next) -> Message:
    match step:
        case Ask():
            return words.owner_is_asked_first(model=battle.unit(step.target))
        case Closest():
            return words.blow_comes_first(name="Counter-charge")
        case Blow(striker=int(striker)) if not is_only_a_die(ref, battle, step):
            return words.unlisted_striker_comes_first(model=battle.unit(striker))
        case Blow():
            return words.blow_comes_first(name=step.name)
    return words.earlier_roll_comes_first()
