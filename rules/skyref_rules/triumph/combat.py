"""A combat, close or distant: who may start one, and its roll."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from skyref_rules.army.battle import piece_of
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Unreadable, about
from skyref_rules.core.events import Beaten
from skyref_rules.core.marks import code
from skyref_rules.core.messages import Message, together
from skyref_rules.core.names import folded
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.attacks import Attack
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Options, Question, real_dice
from skyref_rules.play.fields import Measure, Modifier, Role, Suggests, may, need
from skyref_rules.triumph import readings, words
from skyref_rules.triumph.battle import Clash, Triumph
from skyref_rules.triumph.casualties import check_on_map
from skyref_rules.triumph.combat_result import result_offers, take_usual_result
from skyref_rules.triumph.edges import fighting, pressure_on
from skyref_rules.triumph.factors import Contest, Fighter, Verdict, contest
from skyref_rules.triumph.naming import OWN_OR_TYPE, TerrainKinds, stand_meant
from skyref_rules.triumph.on_board import distance_between, only_corners_touch, terrain_of
from skyref_rules.triumph.shooting import faults_of_shot, in_arc, shot_with_flyer
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import TROOPS, troop_named


class Fight(Action, Question, kind="triumph.Fight"):
    """Roll a close combat or a shot, with the factors

    The stand's die is rolled first. With a troop type in place of either id, it is a question.
    """

    game = Triumph
    extras = (real_dice(),)

    stand: Annotated[int | str, Role.ACTS, OWN_OR_TYPE] = need("Your stand, or its troop type")
    enemy: Annotated[int | str, Role.TARGET, Suggests("enemy", kinds=TROOPS)] = need(
        "The enemy stand, or its troop type"
    )
    distant: bool = may("It shoots, and is not in close combat", False)
    modifier: Modifier = may("Anything else for your stand, such as support", 0)
    enemy_modifier: Modifier = may("Anything else for the enemy. A board counts overlaps by itself", 0)
    terrain: TerrainKinds = may("With no board: the terrain that your stand is in", ())
    enemy_terrain: TerrainKinds = may("With no board: the terrain that the enemy is in", ())
    distance: Measure | None = may("With no board: the MU between them")
    flies: bool = may("With a troop type: your stand flies", False)
    enemy_flies: bool = may("With a troop type: the enemy flies", False)

    @classmethod
    def from_options(cls, context: Context[Triumph], options: Options) -> Self:
        typed = super().from_options(context, options)
        with about("stand"):
            stand = _fighter_named(context, options["stand"], flies=typed.flies, own=context.seat)
        side = stand.seat if stand.in_army else context.seat
        with about("enemy"):
            enemy = _fighter_named(context, options["enemy"], flies=typed.enemy_flies, enemy_of=side)
        if stand.in_army and enemy.in_army:
            typed = typed.but(flies=False, enemy_flies=False)
        return typed.but(stand=stand.id_or_type, enemy=enemy.id_or_type)

    def is_question(self, context: Context[Triumph]) -> bool:
        return isinstance(self.stand, str) or isinstance(self.enemy, str)

    def answer(self, context: Context[Triumph], dice: Dice | None) -> Ruling:
        ref = context.ref
        ours = Fighter(stand_meant(context, self.stand, flies=self.flies), self.terrain, self.modifier)
        theirs = Fighter(
            stand_meant(context, self.enemy, flies=self.enemy_flies), self.enemy_terrain, self.enemy_modifier
        )
        check_on_map(ref, ours.stand, theirs.stand)
        _check_reach(ref, None, ours, theirs, self.distance, distant=self.distant)
        ref.stop_if_objected()
        fought = _contest(ref, None, ours, theirs, self.distance, distant=self.distant)
        verdict = Verdict(fought.chances) if dice is None else fought.roll(ref, dice)
        if verdict.loser:
            ref.say(words.usual_result(margin=verdict.margin, picker=None), readings.RESULTS)
        return ref.ruling(verdict.said)

    def rule(self, ref: Referee, state: State[Triumph], dice: Dice | None) -> Ruled[Triumph]:
        return _Combat(ref, state, self).make(dice)

    def modifier_helps(self, state: State[Triumph]) -> bool:
        return state.battle.stand_or_type(self.stand).seat == state.seat


class _Combat(Attack[Triumph]):
    """To win the opposed roll is to hit. Either stand may lose it, and the harm is the loser's result."""

    attacker: Stand
    target: Stand

    def __init__(self, ref: Referee, state: State[Triumph], fight: Fight) -> None:
        if isinstance(fight.stand, str) or isinstance(fight.enemy, str):
            raise Unreadable("A combat in a game is between two of its stands.")
        super().__init__(ref, state, state.battle.unit(fight.stand), state.battle.unit(fight.enemy))
        self.fight, self.name = fight, "shot" if fight.distant else "combat"

    def check(self) -> None:
        # In a free game either player may roll for any two stands, so the sides are those of the stands.
        stand, enemy = self.attacker, self.target
        if stand.seat == enemy.seat:
            raise Unreadable(f"enemy: {enemy.name} is on {stand.name}'s own side. Name a stand of the other.")
        check_on_map(self.ref, stand, enemy)
        self.state.turns.spend(self.ref, self.state, [stand], "strike")
        _note_repeats(self.ref, self.battle, stand, enemy)

    def reach(self) -> None:
        ref, battle, fight, stand, enemy = self.ref, self.battle, self.fight, self.attacker, self.target
        self.ours = Fighter(stand, terrain_of(ref, battle, stand, fight.terrain), fight.modifier)
        self.theirs = Fighter(enemy, terrain_of(ref, battle, enemy, fight.enemy_terrain), fight.enemy_modifier)
        if fight.enemy_modifier < 0:
            ref.claim(words.enemy_modifier(enemy=enemy, modifier=fight.enemy_modifier))
        if not battle.piece(enemy) and (kinds := [kind for kind in fight.enemy_terrain if kind != "open"]):
            ref.claim(words.enemy_terrain(enemy=enemy, terrain=kinds))
        if self.state.match.refereed and battle.board and not ref.overridden:
            piece_of(battle, stand)
            piece_of(battle, enemy)
        measured = distance_between(battle, stand, enemy)
        self.range = measured if fight.distance is None else ref.stat("distance", fight.distance, measured)
        if not fight.distant:
            _check_corners(ref, battle, stand, enemy)
        _check_reach(ref, battle, self.ours, self.theirs, self.range, distant=fight.distant)

    def work_out(self) -> None:
        self.contest = _contest(self.ref, self.battle, self.ours, self.theirs, self.range, distant=self.fight.distant)
        self.odds, self.verdict = self.contest.odds, Verdict(self.contest.chances)

    def preview(self) -> Message:
        return self.contest.chances

    def to_hit(self, dice: Dice) -> bool:
        self.verdict = self.contest.roll(self.ref, dice)
        return self.verdict.loser == self.target

    def harm(self, dice: Dice) -> None:
        """None yet: the attacker may be the loser, so the result comes at the conclusion."""

    def conclude(self) -> Ruled[Triumph]:
        battle, state, loser = self.battle, self.state, self.verdict.loser
        if loser:
            winner = self.attacker if loser == self.target else self.target
            self.ref.record(Beaten(unit=loser.id, by=winner.id, doubled=self.verdict.margin == "doubled"))
            # A new loss takes the place of one whose result the players never recorded.
            battle = battle.settled(loser)
        clash = Clash(
            seat=state.seat,
            stand=self.attacker.id,
            enemy=self.target.id,
            distant=self.fight.distant,
            entry=state.entry,
            margin=self.verdict.margin,
            loser=loser.id if loser else None,
        )
        battle = battle.but(combats=(*battle.combats, clash))
        said = self.verdict.said
        if loser and self._takes_usual_result(loser):
            self.ref.say(words.usual_result_applied(margin=clash.margin), readings.RESULTS)
            battle, result = take_usual_result(self.ref, battle, clash)
            said, clash = together(said, result), battle.combats[-1]
        elif loser:
            self.ref.say(words.usual_result(margin=clash.margin, picker=state.seat), readings.RESULTS)
        return Ruled(state.with_battle(battle), said, next=result_offers(battle, clash))

    def _takes_usual_result(self, loser: Stand) -> bool:
        """What a beaten camp suffers is not known, and a flyer of unknown order may or may not make way."""
        if not (self.ref.refereed and self.ref.choice(readings.RESULTS) == "optional" and self.battle.in_play(loser)):
            return False
        in_doubt = loser.camp or any(stand.flies_in_unknown_order for stand in self.battle.units)
        return self.verdict.margin == "doubled" or not in_doubt


def _fighter_named(
    context: Context[Triumph], typed: str, *, flies: bool, own: int | None = None, enemy_of: int | None = None
) -> Stand:
    """A listed stand if the name fits one, or else a troop type or a camp. A refereed game takes only its own."""
    battle, is_a_type = context.battle, folded(typed) == "camp" or troop_named(typed) is not None
    if battle is None or (is_a_type and not battle.candidates(typed) and not context.ref.refereed):
        return stand_meant(context, typed)
    stand = battle.find(typed, own=own, enemy_of=enemy_of)
    if flies and not stand.flies:
        raise Unreadable(f"{stand.name} is listed, and does not fly. To change that, use {code('/army edit')}.")
    return stand


def _contest(
    ref: Referee, battle: Triumph | None, ours: Fighter, theirs: Fighter, distance: Fraction | None, *, distant: bool
) -> Contest:
    if battle and not distant and distance is not None:
        ours = replace(ours, pressure=pressure_on(battle, ours.stand, theirs.stand))
        theirs = replace(theirs, pressure=pressure_on(battle, theirs.stand, ours.stand))
    terrain = [*ours.terrain, *theirs.terrain]
    shot_back = distant and not any(faults_of_shot(ref, battle, theirs.stand, ours.stand, terrain, distance))
    return contest(ref, ours, theirs, distant=distant, shot_back=shot_back)


def _check_reach(
    ref: Referee, battle: Triumph | None, ours: Fighter, theirs: Fighter, distance: Fraction | None, *, distant: bool
) -> None:
    stand, enemy = ours.stand, theirs.stand
    if distance is not None:
        ref.note(distance=distance)
    if not distant:
        if distance:
            ref.forbid(words.not_in_contact(stand=stand, enemy=enemy, distance=distance))
        return
    for fault in faults_of_shot(ref, battle, stand, enemy, [*ours.terrain, *theirs.terrain], distance):
        ref.forbid(fault.said, *fault.bases)
    if (stand.flies or enemy.flies) and not ref.objects:
        shot_with_flyer(ref, ours.terrain, theirs.terrain, target_flies=enemy.flies, shooter_flies=stand.flies)
    if ref.objects:
        return
    is_in_arc = in_arc(ref, battle, stand, enemy) if battle else None
    if is_in_arc:
        ref.say(words.in_arc(shooter=stand, target=enemy), readings.FIRING_ARC)
    elif is_in_arc is None:
        ref.say(words.check_arc(distance=distance), readings.FIRING_ARC)
    else:
        ref.warn(words.seems_out_of_arc(shooter=stand, target=enemy), readings.FIRING_ARC)
    if battle and (fighting(battle, stand) or fighting(battle, enemy)):
        ref.warn(words.shot_into_combat(), readings.SHOOTING_RANGES)


def _check_corners(ref: Referee, battle: Triumph, stand: Stand, enemy: Stand) -> None:
    ours, theirs = battle.piece(stand), battle.piece(enemy)
    if not (ours and theirs and only_corners_touch(ours, theirs)):
        return
    if ref.refereed:
        ref.forbid(words.corners_only(stand=stand, enemy=enemy), readings.WHO_FIGHTS)
    else:
        ref.warn(words.check_corners(), readings.WHO_FIGHTS)


def _note_repeats(ref: Referee, battle: Triumph, stand: Stand, enemy: Stand) -> None:
    for clash in battle.combats:
        if {clash.stand, clash.enemy} == {stand.id, enemy.id}:
            ref.warn(words.repeat_combat(stand=stand, enemy=enemy, entry=clash.entry))
        elif clash.stand == stand.id:
            ref.warn(words.fights_again(stand=stand, entry=clash.entry))
        elif clash.enemy == enemy.id:
            ref.say(words.attacked_again(enemy=enemy, entry=clash.entry))
