"""Who goes first in a turn."""

from fractions import Fraction
from itertools import product

from skyref_rules.chronopia import readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.turn import words
from skyref_rules.chronopia.turn.activation import still_to_act
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code, player
from skyref_rules.core.ruling import Referee
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.declaration import real_dice

_SIDES = 20
_SEATS = (0, 1)


class Initiative(Action, kind="chronopia.Initiative"):
    """Chronopia: roll for who goes first in this turn

    Either player may, and it rolls for both sides.
    """

    game = Chronopia
    extras = (real_dice("Your own d20s: the game's creator's first"),)

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        battle, match = state.battle, state.match
        if battle.first is not None:
            ref.forbid(words.initiative_won_already(seat=battle.first), readings.INITIATIVE)
        ref.stop_if_objected()
        bonuses = [_bonus(ref, battle, seat) for seat in _SEATS]
        if dice is None:
            ref.note(chance=_chance(bonuses[state.seat] - bonuses[1 - state.seat]))
            return Ruled(state, words.each_side_rolls())
        while (first := _roll(ref, dice, bonuses)) is None:
            if dice.exhausted:
                return Ruled(state, words.initiative_tied())
        ref.note(first=player(first))
        battle = battle.but(first=first, initiative_due=False)
        may_give_way = False
        if match.refereed and not battle.active:
            may_give_way = all(still_to_act(battle, seat) for seat in _SEATS)
            battle = battle.but(may_give_way=may_give_way)
            match = match.but(to_move=first if still_to_act(battle, first) else 1 - first)
        elif match.fresh_turn or not match.begun:
            match = match.but(to_move=first)
        answer = words.wins_the_initiative(seat=first, may_give_way=may_give_way)
        return Ruled(state.with_battle(battle).with_match(match), answer)


def _bonus(ref: Referee, battle: Chronopia, seat: int) -> int:
    standing = [model for model in battle.side(seat) if not model.destroyed]
    if ref.choice(readings.INITIATIVE) == "d20" or not standing:
        return 0
    known = [model.ld for model in standing if model.ld is not None]
    if not known and battle.initiative_due:
        ref.say(words.no_ld_for_initiative(seat=seat))
        return 0
    if not known:
        raise Unreadable(
            f"Initiative adds each side's best LD, and {player(seat)} lists none. Use {code('/army edit')}."
        )
    return max(known)


def _roll(ref: Referee, dice: Dice, bonuses: list[int]) -> int | None:
    faces = [dice.roll(_SIDES) for _ in _SEATS]
    totals = [face + bonus for face, bonus in zip(faces, bonuses, strict=True)]
    rolls = [words.initiative_roll(seat=seat, face=faces[seat], ld=bonuses[seat]) for seat in _SEATS]
    tied = totals[0] == totals[1]
    ref.say(words.initiative_rolls(rolls=rolls, tied=tied), readings.INITIATIVE, again=True)
    return None if tied else totals.index(max(totals))


def _chance(lead: int) -> Fraction:
    margins = [own + lead - other for own, other in product(range(_SIDES), repeat=2)]
    return Fraction(sum(margin > 0 for margin in margins), sum(margin != 0 for margin in margins))
