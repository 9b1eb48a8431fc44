"""What an attack leaves owed: a reaction, an armour test or a crash's tests. None is ever dropped."""

from collections.abc import Sequence
from itertools import takewhile

from skyref_rules.army.battle import Act
from skyref_rules.army.unit import check_standing
from skyref_rules.chronopia import d20, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import steps, words
from skyref_rules.chronopia.combat.steps import Given, Taken, is_only_a_die, keep
from skyref_rules.chronopia.combat.to_hit import Odds, bot_tests_armour, roll_to_hit
from skyref_rules.chronopia.combat.wounds import wound
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.turn.activation import check_free, early_end, skip_a_side_with_none_left
from skyref_rules.chronopia.turn.stat_tests import morale_tests
from skyref_rules.chronopia.typed_stats import TypedDam, agree_on_stats
from skyref_rules.chronopia.unfinished import Armour, Ask, Attack, Blow, Closest, Nerve, Next
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Referee, Saying
from skyref_rules.league import readings as league_readings
from skyref_rules.play import attacks
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.declaration import real_dice
from skyref_rules.play.fields import MODIFIER, Count, Modifier, Name, Rating, may
from skyref_rules.play.owed import Owed

_MOST_OPEN = 20
"""Past this many unfinished attacks, the players must settle one before they start another."""
_MOST_MATES = 14
_MOST_NAMED = 6


class ChronopiaAttack(attacks.Attack[Chronopia]):
    """What a blow and a shot share: a d20 to hit, and armour tests that may be left owed."""

    odds: Odds
    intent: Saying
    """Such as "Archer's shot at Ogre"."""
    stepwise: bool
    """Leave a hit's armour tests owed. Otherwise they are rolled too, while there are dice for them."""
    owed: tuple[Next, ...] = ()

    def preview(self) -> Saying:
        d20.offer(self.ref, self.odds.needs)
        return words.attack_needs(attack=self.intent, odds=self.odds)

    def to_hit(self, dice: Dice) -> bool:
        hit, self.said = roll_to_hit(self.ref, self.name, self.odds, dice, self.attacker, self.target)
        self.ref.note(hits=int(hit and self.target is not None))
        return hit

    def armour_tests(self) -> list[Next]:
        return steps.armour_steps(self.target.id, *self.odds.dam, by=self.attacker and self.attacker.id)

    def harm(self, dice: Dice) -> None:
        taken = Taken(self.battle, [*self.armour_tests(), *self.owed], self.said)
        if not self.stepwise:
            taken = steps.with_armour(self.ref, taken, self.state.act, Given(), dice)
            steps.note_harm(self.ref, self.target, taken.battle.unit(self.target.id))
        self.battle, self.owed, self.said = taken.battle, tuple(taken.steps), taken.said

    def conclude(self) -> Ruled[Chronopia]:
        return concluded(self.ref, self.state, keep(self.battle, self.state.act, self.owed), self.said)


class Resolve(Action, kind="chronopia.Resolve"):
    """Take the next step of an attack or crash, as its button would

    A hit's armour tests follow in the same roll.
    """

    game = Chronopia
    extras = (real_dice(before="modifier"),)

    modifier: Modifier | None = may(MODIFIER)
    cc: Rating | None = may("The striker's CC")
    dam: TypedDam | None = may("The striker's DAM")
    ar: Rating | None = may("The AR of the model that was hit")
    ld: Rating | None = may("The LD of the model that crashed")
    choice: Name | None = may("Your answer: saved or wounded, react or hold, or the model that reacts for another")
    entry: Count | None = may("The attack's number in the log, if it is not the latest")

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        attack = self._attack(ref, state)
        step = attack.steps[0]
        if self.choice is None and not isinstance(step, Ask | Closest):
            check_free(ref, state.battle, state.seat)
            self._agree_on_what_is_typed(ref, state, attack)
        elif attack.waits_for != state.seat:
            reading = () if isinstance(step, Ask) else (league_readings.WHO_ROLLS,)
            ref.refuse(words.not_your_choice(seat=attack.waits_for), *reading)
        battle, act = state.battle.without_attack(attack), Act(attack.seat, state.act.turn, state.act.entry)
        if gone := steps.destroyed_in(battle, step):
            taken = Taken(battle, list(attack.steps), words.nothing_to_roll(models=gone))
        else:
            rating, times = self.dam or (None, None)
            given = Given(self.cc, rating, self.ar, self.ld, self.modifier, self.choice, times)
            taken = steps.take_first(ref, battle, act, attack.steps, given, dice)
        battle = keep(taken.battle, act, taken.steps)
        # The answer to a question is the other player's to rely on, like a declaration.
        return concluded(ref, state, battle, taken.said, seat=attack.seat, final=isinstance(step, Ask))

    def favourable_modifier(self, state: State[Chronopia]) -> int:
        """That depends on the step, so the rule claims it."""
        return 0

    def _attack(self, ref: Referee, state: State[Chronopia]) -> Attack:
        found = [attack for attack in state.battle.attacks if self.entry in (None, attack.id)]
        if not found:
            ref.refuse(words.nothing_is_owed() if self.entry is None else words.step_settled_already())
        own = [attack for attack in found if attack.waits_for == state.seat]
        return (own or found)[-1]

    def _agree_on_what_is_typed(self, ref: Referee, state: State[Chronopia], attack: Attack) -> None:
        battle, step = state.battle, attack.steps[0]
        target = battle.model(step.target)
        if isinstance(step, Blow):
            agree_on_stats(ref, state, battle.model(step.striker), owed=True, cc=self.cc, dam=self.dam)
        if isinstance(step, Nerve):
            agree_on_stats(ref, state, target, owed=True, ld=self.ld)
        else:
            agree_on_stats(ref, state, target, owed=True, ar=self.ar)
        is_acting = state.seat == attack.seat
        if self.modifier is not None:
            what = words.modifier_on_an_owed_roll(modifier=self.modifier, entry=attack.id)
            if _is_better_with(state, step, self.modifier):
                ref.claim(what)
            if not (state.match.refereed or is_acting):
                state.need_agreement(ref, what)
        if isinstance(step, Blow) and step.striker is None and (self.cc is not None or self.dam) and not is_acting:
            state.need_agreement(ref, words.other_ratings_for_an_owed_blow(name=step.name, entry=attack.id))


def _is_better_with(state: State[Chronopia], step: Next, modifier: int) -> bool:
    """Whether a modifier, in place of the one that a step has, helps the player who gives it."""
    if isinstance(step, Ask | Closest) or modifier == step.modifier:
        return False
    tested = state.battle.model(step.striker if isinstance(step, Blow) else step.target)
    return tested is None or (tested.seat == state.seat) == (modifier > step.modifier)


def next_owed(ref: Referee, battle: Chronopia, attack: Attack) -> Owed:
    step, seat = attack.steps[0], attack.waits_for
    striker = step.striker if isinstance(step, Blow | Ask | Closest) else None
    units = () if striker is None else (striker,)

    def offer(verb: str, *, choice: str | None = None) -> Offer:
        action = Resolve(entry=attack.id, choice=choice)
        return Offer(action, verb, units=units, target=step.target, seat=seat if choice else None, is_a_roll=not choice)

    if isinstance(step, Ask | Closest):
        *some, last = steps.choices(battle, step)
        return Owed(seat, choices=tuple(offer(label, choice=label) for label in [*some[:_MOST_MATES], last]))
    roll = offer(_label(step))
    if is_only_a_die(ref, battle, step):
        return Owed(seat, roll=roll)
    outcomes = tuple(offer(outcome, choice=outcome) for outcome in steps.OUTCOMES[step.step])
    by_the_book = isinstance(step, Armour) and ref.choice(readings.ARMOUR_TEST) == "players"
    # Trying the roll asks for the stat that it lacks.
    return Owed(seat, choices=outcomes if by_the_book else (roll, *outcomes))


def _label(step: Blow | Armour | Nerve) -> str:
    if isinstance(step, Blow):
        return f"Roll {step.name}"
    return "Armour" if isinstance(step, Armour) else "LD test"


def concluded(
    ref: Referee,
    before: State[Chronopia],
    battle: Chronopia,
    answer: Saying,
    *,
    seat: int | None = None,
    final: bool = False,
) -> Ruled[Chronopia]:
    """What an action gives, with buttons for the step that it left owed and for any warband whose leader fell.

    The fact `inflicted` counts the Wounds taken by the enemies of `seat`, which is usually the acting one.
    """
    attacker = before.seat if seat is None else seat
    enemies = zip(before.battle.units, battle.units, strict=True)
    ref.note(inflicted=sum(len(now.wounded_in) - len(was.wounded_in) for was, now in enemies if was.seat != attacker))
    opened = [attack for attack in battle.attacks if attack not in before.battle.attacks]
    offers = next_owed(ref, battle, opened[-1]).offers if opened else ()
    tests = morale_tests(ref, before.battle, battle)
    after = skip_a_side_with_none_left(ref, before.with_battle(battle))
    return Ruled(after, answer, next=(*offers, *tests, *early_end(ref, after)), final=final)


def record_wounds(
    ref: Referee, state: State[Chronopia], models: Sequence[Model], count: int | None
) -> Ruled[Chronopia]:
    """Wounds that the players have settled themselves. With no count, the models lose every Wound."""
    check_standing(ref, *models)
    ref.stop_if_objected()
    battle, fates = state.battle, []
    for model in models:
        lost = count or model.wounds_left
        battle, fate = wound(ref, battle, model, lost, state.match.turn)
        battle = _settled_by_wounds(battle, state.act, model, lost)
        fates.append(fate)
    more = words.more_fates(count=len(fates) - _MOST_NAMED) if len(fates) > _MOST_NAMED else None
    return concluded(ref, state, battle, together(*fates[:_MOST_NAMED], more))


def _settled_by_wounds(battle: Chronopia, act: Act, model: Model, count: int) -> Chronopia:
    """Recorded Wounds stand for as many of the armour tests that a model owes."""
    for attack in battle.attacks:
        if settled := min(count, _armour_tests_next(attack, model)):
            count -= settled
            battle = keep(battle.without_attack(attack), Act(attack.seat, act.turn, act.entry), attack.steps[settled:])
    return keep(battle, act, [])


def armour_tests_by_the_book(ref: Referee, battle: Chronopia, model: Model) -> int:
    """Those that a model owes next, and that Skyref cannot roll."""
    return 0 if bot_tests_armour(ref, model) else sum(_armour_tests_next(attack, model) for attack in battle.attacks)


def _armour_tests_next(attack: Attack, model: Model) -> int:
    return len(list(takewhile(lambda step: isinstance(step, Armour) and step.target == model.id, attack.steps)))


def check_not_too_many(ref: Referee, battle: Chronopia) -> None:
    if len(battle.attacks) >= _MOST_OPEN:
        ref.forbid(words.too_many_unfinished_attacks(count=len(battle.attacks)))


def check_stats_before_the_roll(ref: Referee, state: State[Chronopia], owed: Sequence[Next]) -> None:
    """In a refereed game nobody gives a stat after a die, so all that these steps could need must be listed now."""
    if not state.match.refereed:
        return
    for step in owed:
        if isinstance(step, Blow) and not is_only_a_die(ref, state.battle, step) and step.striker is not None:
            raise _lacking(state.battle.unit(step.striker), "CC and DAM")
        target = state.battle.model(step.target) if isinstance(step, Blow | Armour) else None
        if target and target.ar is None and ref.choice(readings.ARMOUR_TEST) != "players":
            raise _lacking(target, "AR")


def _lacking(model: Model, stats: str) -> Unreadable:
    return Unreadable(f"I need {model.name}'s {stats} before the roll. Give that with {code('/army edit')}.")
