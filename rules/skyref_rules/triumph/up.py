"""Going Up and coming down."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from skyref_rules.army.listing import Listing
from skyref_rules.army.muster import enlist
from skyref_rules.army.unit import names
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.movement.deploying import place
from skyref_rules.movement.going import Trip
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Options, Question
from skyref_rules.play.fields import Actors, Facing, Finds, Measure, Spot, may
from skyref_rules.play.moves import Place
from skyref_rules.triumph import clauses, readings, turn, words
from skyref_rules.triumph.battle import Triumph, is_ruled
from skyref_rules.triumph.casualties import agree_on_points, priced, sent_up, tally
from skyref_rules.triumph.edges import fighting
from skyref_rules.triumph.naming import DISTANT, GROUP, OWN_OR_TYPE, as_typed, stand_meant, troop_or_stand
from skyref_rules.triumph.on_board import nearest_enemy, touching_enemies
from skyref_rules.triumph.passing import check_disengages, holding
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.zones import check_zones

CLEAR_OF_ENEMY = 4
_ASK_NEAREST = f"How far is the nearest enemy, camp included? Give it as nearest:. It must be over {CLEAR_OF_ENEMY} MU."
_NAME_THE_STANDS = "Name the stands: that go Up, or give their points:."


def _enemy_fought(context: Context[Triumph], typed: str) -> int | str:
    return troop_or_stand(context, "fighting", typed).id_or_type


class GoUp(Action, Question, kind="triumph.GoUp"):
    """Fantasy Triumph: take flying stands Up

    A player who lists no army gives only the points.
    """

    game = Triumph

    stands: Actors = may(GROUP, ())
    points: Measure | None = may("What each stand is worth")
    general: bool = may("It is the General", False)
    confirm: bool = may("Go Up even if it breaks your army", False)
    fighting: Annotated[int | str, Finds(_enemy_fought), OWN_OR_TYPE] | None = may(
        "The enemy that it is in combat with, or its troop type"
    )
    enemy_flies: bool = may("That enemy flies too", False)
    disengages: bool = may("Its base rate lets it leave that combat", False)
    out_of_command: bool = may(DISTANT, False)

    def is_question(self, context: Context[Triumph]) -> bool:
        return not (self.stands or _moves_by_points(context))

    def answer(self, context: Context[Triumph], dice: Dice | None) -> Ruling:
        ref = context.ref
        if self.points is None and context.is_player:
            raise Missing("stands", _NAME_THE_STANDS)
        points = ref.stat("points", self.points)
        if self.fighting is not None:
            enemy = as_typed(ref, stand_meant(context, self.fighting), flies=self.enemy_flies)
            self._check_disengages(ref, [enemy], context.seat)
        if ref.objects:
            return ref.ruling()
        already, general_up = _so_far(context)
        _say_half_counts(ref, points)
        turn.cost_of_going_up(ref, general_up=general_up, distant=self.out_of_command)
        if self.general:
            ref.say(words.general_goes_up(), clauses.UP_COMMAND)
        ref.say(words.cannot_return_this_turn(), clauses.UP)
        half = points / 2
        return ref.ruling(words.counts_while_up(points=half, total=already + half), casualties=already + half)

    def rule(self, ref: Referee, state: State[Triumph], dice: Dice | None) -> Ruled[Triumph]:
        battle, stands = self._stands(ref, state)
        turn.check_may_move(ref, state, stands)
        ref.stop_if_objected()
        if self.general:
            stands = _with_general(ref, battle, stands)
        enemies = self._enemies(ref, battle, stands)
        ref.stop_if_objected()
        if all(stand.flies for stand in stands):
            trips = [Trip((piece,), Fraction(0)) for stand in stands if (piece := battle.piece(stand))]
            if trips and is_ruled(ref, readings.DISENGAGE_TEST):
                _check_leaves_combat(ref, battle, stands)
            else:
                self._check_disengages(ref, enemies, state.seat)
            if trips:
                check_zones(ref, battle, trips, goes_up=True)
        distant = turn.beyond_reach(ref, battle, stands, typed=self.out_of_command)
        _check_may_go(ref, stands)
        ref.stop_if_objected()

        seat, going = stands[0].seat, priced(ref, stands, self.points)
        cost = turn.cost_of_going_up(ref, general_up=battle.general_is_up(seat), distant=distant)
        turn.check_affordable(ref, battle, cost, clauses.UP_COST)
        ref.stop_if_objected()
        _say_half_counts(ref, sum((stand.worth(ref) for stand in going), Fraction(0)))
        battle = sent_up(ref, battle, *going)
        if battle.breaks(ref, seat) and not self.confirm:
            confirm = Offer(self.but(confirm=True), "Confirm", seat=state.seat)
            ref.forbid(words.would_break_army(), clauses.UP_CASUALTIES, remedies=[confirm])
            ref.note(would_break=ref.objects)
        battle = turn.pay(ref, battle, stands, cost)
        agree_on_points(ref, state, stands, self.points)
        return Ruled(state.with_battle(battle), words.gone_up(stands=stands, cost=cost))

    def _stands(self, ref: Referee, state: State[Triumph]) -> tuple[Triumph, list[Stand]]:
        """A player with no army list is given a stand, so that its half can be counted, and taken off again."""
        battle = state.battle
        if self.stands:
            return battle, [battle.unit(stand) for stand in self.stands]
        if self.points is None or not _plays_by_points(battle, state.seat):
            raise Missing("stands", _NAME_THE_STANDS)
        battle = enlist(ref, battle, state.seat, [Listing("points", name=f"Flyer {battle.enlisted + 1}")])
        stand = battle.units[-1].but(cost=self.points, flies=True, unlisted=True)
        ref.say(words.unlisted_flyer(stand=stand))
        return battle.with_units(stand), [stand]

    def _enemies(self, ref: Referee, battle: Triumph, stands: list[Stand]) -> list[Stand]:
        """Those that the board has in contact, and any that the player adds."""
        touching = touching_enemies(battle, stands)
        if self.fighting is None:
            return touching
        named = battle.stand_or_type(self.fighting)
        shown = named in touching or (not named.in_army and any(enemy.troop == named.troop for enemy in touching))
        if any(map(battle.piece, stands)) and not shown:
            ref.contradict(words.not_fighting(enemy=named))
        return [as_typed(ref, named, flies=self.enemy_flies), *(enemy for enemy in touching if enemy != named)]

    def _check_disengages(self, ref: Referee, enemies: Sequence[Stand], seat: int | None) -> None:
        """Where the test to disengage is not ruled on, the player gives its result."""
        if not (held_by := holding(ref, enemies)):
            return
        bases = clauses.DISENGAGE, readings.UP_FROM_COMBAT, readings.DISENGAGE_TEST
        if self.disengages:
            ref.say(words.disengages_by_your_word(enemies=held_by), *bases)
            ref.claim(words.disengaging(enemies=held_by))
        else:
            ref.note(must_disengage=not ref.objects and not ref.overridden)
            it_can = Offer(self.but(disengages=True), "It can", seat=seat)
            ref.forbid(words.must_disengage(enemies=held_by), *bases, remedies=[it_can])


def _check_leaves_combat(ref: Referee, battle: Triumph, stands: list[Stand]) -> None:
    for stand in stands:
        if enemies := fighting(battle, stand):
            ref.say(words.up_is_disengaging(), readings.UP_FROM_COMBAT)
            check_disengages(ref, stand, enemies)


def _check_may_go(ref: Referee, stands: list[Stand]) -> None:
    if walkers := [stand for stand in stands if not stand.flies]:
        flyers = [stand for stand in stands if stand.flies]
        ref.forbid(words.cannot_fly(walkers=walkers, flyers=flyers), clauses.UP, *([clauses.GROUP] if flyers else []))
    if there := [stand for stand in stands if stand.up]:
        ref.forbid(words.already_up(stands=there), clauses.UP)
    if landed := [stand for stand in stands if stand.went == "down"]:
        ref.forbid(words.just_came_down(stands=landed), clauses.UP, readings.NOT_BOTH)


def _say_half_counts(ref: Referee, points: Fraction) -> None:
    unrounded = (readings.HALF_CASUALTIES,) if points % 2 else ()
    ref.say(words.half_counts(points=points), clauses.UP_CASUALTIES, *unrounded)


def _with_general(ref: Referee, battle: Triumph, stands: list[Stand]) -> list[Stand]:
    """The stands, once their player has said that the General is among them."""
    if any(stand.general for stand in stands):
        return stands
    if general := battle.general(stands[0].seat):
        raise Unreadable(f"general: your General is {general.name}. Leave it out, or name that stand.")
    ref.contradict(words.not_the_general(stand=stands[0]))
    ref.stop_if_objected()
    ref.say(words.taken_as_general(stand=stands[0]))
    return [stands[0].but(general=True), *stands[1:]]


def _plays_by_points(battle: Triumph, seat: int) -> bool:
    return all(stand.unlisted for stand in battle.side(seat))


def _moves_by_points(context: Context[Triumph]) -> bool:
    """Whether it is the player's move in a game for which they have listed no army."""
    if not (context.is_playing and context.match and context.seat == context.match.to_move):
        return False
    return _plays_by_points(context.armies(), context.match.to_move)


def _so_far(context: Context[Triumph]) -> tuple[Fraction, bool]:
    """For a question that names no stand: the player's casualties, and whether their General is Up."""
    battle, seat = context.battle, context.seat
    if battle is None or seat is None:
        return Fraction(0), False
    context.ref.say(words.move_only_asked())
    return battle.casualties(context.ref, seat), battle.general_is_up(seat)


class ComeDown(Action, Question, kind="triumph.ComeDown"):
    """Fantasy Triumph: bring stands down from Up

    They return `at` a spot on the board, or by their player's word on the `nearest` enemy.
    """

    game = Triumph

    nearest: Measure | None = may("MU from where they land to the nearest enemy")
    stands: Actors = may(GROUP, ())
    general_up: bool = may("With no game: the General is Up too", False)
    at: Spot | None = may("On a board: where they land, like 20,12")
    facing: Facing | None = may("On a board: which way they face, like N or 90")

    @classmethod
    def from_options(cls, context: Context[Triumph], options: Options) -> Self:
        down = super().from_options(context, options)
        stands = down.stands or _unlisted_up(context)
        return down.but(stands=stands, general_up=False) if stands else down

    def is_question(self, context: Context[Triumph]) -> bool:
        return not self.stands

    def answer(self, context: Context[Triumph], dice: Dice | None) -> Ruling:
        ref = context.ref
        if self.at is not None:
            raise Missing("stands", "Name the stands: that come down there.")
        if self.nearest is None:
            raise Missing("nearest", _ASK_NEAREST)
        casualties, general_up = _so_far(context)
        if self.general_up and not general_up and context.is_player:
            ref.contradict(words.general_not_up())
        _check_clear(ref, self.nearest)
        if ref.objects:
            return ref.ruling()
        cost = turn.cost_of_coming_down(ref, general_up=general_up or self.general_up)
        ref.say(words.no_longer_a_casualty(), clauses.UP_CASUALTIES)
        return ref.ruling(words.may_come_down(cost=cost), casualties=casualties)

    def rule(self, ref: Referee, state: State[Triumph], dice: Dice | None) -> Ruled[Triumph]:
        if not self.stands:
            raise Missing("stands", "Name the stands: that come down.")
        battle, refereed = state.battle, state.match.refereed
        stands = [battle.unit(stand) for stand in self.stands]
        _check_may_return(ref, stands)
        turn.check_may_move(ref, state, stands)
        ref.stop_if_objected()
        seat, nearest, measured = stands[0].seat, self.nearest, None
        if self.at is not None:
            towards_the_enemy = Fraction(180 * seat)
            battle = place(ref, battle, stands, self.at, towards_the_enemy if self.facing is None else self.facing)
            measured = nearest_enemy(battle, stands)
            nearest = measured if nearest is None else ref.stat("nearest", nearest, measured)
        elif battle.board and (nearest is None or refereed):
            by_word = "" if refereed else " Or give nearest: yourself."
            raise Missing("at", f"Say where they land with at:, and I will measure.{by_word}")
        elif nearest is None:
            raise Missing("nearest", _ASK_NEAREST)
        elif battle.board:
            battle, stands = battle.lifted(*stands), [stand.but(landing=True) for stand in stands]
            ref.say(words.show_where())
        _check_clear(ref, nearest)
        ref.stop_if_objected()

        cost = turn.cost_of_coming_down(ref, general_up=battle.general_is_up(seat))
        battle = turn.pay(ref, battle, stands, cost)
        battle = battle.with_units(*(stand.but(up=False, went="down", counts_as=None) for stand in stands))
        ref.say(words.no_longer_a_casualty(), clauses.UP_CASUALTIES)
        tally(ref, battle, seat)
        if measured is not None and measured <= CLEAR_OF_ENEMY and state.match.board_in_play:
            state.need_agreement(ref, words.landing_near_enemy(stands=stands, distance=measured))
        return Ruled(state.with_battle(battle), words.come_down(stands=stands, cost=cost))


def _unlisted_up(context: Context[Triumph]) -> tuple[int, ...]:
    """What went Up with no name may come down with none, if there is no doubt which it is."""
    if not _moves_by_points(context):
        return ()
    stands = [stand for stand in context.armies().units if stand.up and stand.seat == context.seat]
    if len(stands) > 1:
        raise Missing("stands", f"Up: {names(stands)}. Name the stands: that come down.")
    return tuple(stand.id for stand in stands)


def _check_may_return(ref: Referee, stands: list[Stand]) -> None:
    if here := [stand for stand in stands if not stand.up and not stand.lost]:
        ref.forbid(words.already_down(stands=here), clauses.UP)
    if risen := [stand for stand in stands if stand.went == "up"]:
        ref.forbid(words.just_went_up(stands=risen), clauses.UP, readings.NOT_BOTH)


def _check_clear(ref: Referee, nearest: Fraction | None) -> None:
    """`nearest` is None when the board has no enemy on it to measure to."""
    if nearest is None:
        ref.say(words.keep_clear(clear=CLEAR_OF_ENEMY), clauses.UP_RETURN)
    elif nearest > CLEAR_OF_ENEMY:
        ref.say(words.clear_of_enemy(nearest=nearest, clear=CLEAR_OF_ENEMY), clauses.UP_RETURN)
    else:
        exactly = (readings.COMING_DOWN,) if nearest == CLEAR_OF_ENEMY else ()
        ref.forbid(words.too_near_enemy(nearest=nearest, clear=CLEAR_OF_ENEMY), clauses.UP_RETURN, *exactly)


def set_down(ref: Referee, state: State[Triumph], action: Place) -> Ruled[Triumph]:
    """Placing stands that are Up brings them down. Those that have just come down must still keep their distance."""
    battle = state.battle
    stands = [battle.unit(unit) for unit in action.units]
    if any(stand.up for stand in stands):
        ruled = ComeDown(stands=action.units, at=action.at, facing=action.facing).rule(ref, state, None)
        return replace(ruled, state=ruled.state.with_match(ruled.state.match.but(fresh_turn=False)))
    after = action.set_down(ref, battle)
    if returning := [stand for stand in stands if stand.landing or stand.went == "down"]:
        _check_clear(ref, nearest_enemy(after, returning))
        after = after.with_units(*(stand.but(landing=False) for stand in returning))
    return Ruled(state.with_battle(after), words.placed(battle=battle, stands=stands, at=action.at))
