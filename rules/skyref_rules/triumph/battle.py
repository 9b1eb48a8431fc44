"""A Fantasy Triumph battle."""

from fractions import Fraction
from typing import Literal, Self

from skyref_rules.army.badge import Badge
from skyref_rules.army.battle import Battle, Budget
from skyref_rules.army.unit import names
from skyref_rules.board import geometry
from skyref_rules.board.state import Base, Piece
from skyref_rules.core.basis import BaseGame, Basis, Reading
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.marks import player
from skyref_rules.core.messages import Message
from skyref_rules.core.numbers import Exact
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import counted
from skyref_rules.triumph import clauses, readings, words
from skyref_rules.triumph.stand import VOCABULARY, Stand
from skyref_rules.triumph.troops import find_troop

_METER = 8

Margin = Literal["tie", "beaten", "doubled"]
Choice = Literal["fall-back", "panic", "evade", "destroyed", "none"]
Outcome = Literal["up", "destroyed", "falls-back", "evades", "panics", "ignored"]


def is_ruled(ref: Referee, default: Reading | BaseGame) -> bool:
    """Whether a base-game default is enforced. A free game is only warned, since its players may know better."""
    return ref.refereed and ref.choice(default) == "ruled"


class Whereabouts(Frozen):
    """All that a combat's result can change about a stand."""

    unit: int
    piece: Piece | None = None
    lost: bool = False
    up: bool = False


class Taken(Frozen):
    """A result that has been applied, with what it takes to put another in its place."""

    choice: Choice
    outcome: Outcome | None = None
    before: tuple[Whereabouts, ...] = ()
    after: tuple[Whereabouts, ...] = ()
    """Both are of the loser, and of any stand that made way for it."""


class Clash(Frozen):
    """The record of one combat."""

    seat: int
    """The acting player, who picks the result."""
    stand: int
    enemy: int
    distant: bool = False
    entry: int = 0
    margin: Margin = "tie"
    loser: int | None = None
    settled: bool = False
    taken: Taken | None = None


class Triumph(Battle[Stand]):
    title = "Fantasy Triumph"
    unit_type = Stand
    vocabulary = VOCABULARY
    usual_base = Base(width=Fraction(2), depth=Fraction(1))
    measure = "MU"
    player_turns = True

    system: Literal["triumph"]
    other_losses: tuple[Exact, Exact] = (Fraction(0), Fraction(0))
    """Points lost with no stand named."""
    points_rolled: int | None = None
    """This player-turn's command points."""
    points_spent: int = 0
    moved: tuple[int, ...] = ()
    """The stands that have moved in this player-turn."""
    combats: tuple[Clash, ...] = ()
    """Those of this player-turn."""
    last_combats: tuple[Clash, ...] = ()
    """Those of the player-turn before, whose results the other player may only now have seen."""
    finished: tuple[int, ...] = ()
    """The seats that have had their part of this turn."""
    measures_command: bool = False
    """In a refereed game the board decides who is beyond the General's reach. In a free one the players do."""

    @property
    def points_left(self) -> int | None:
        return None if self.points_rolled is None else max(self.points_rolled - self.points_spent, 0)

    @property
    def owed_results(self) -> list[Clash]:
        """The combats whose result has yet to be picked, oldest first."""
        on_map = {stand.id for stand in self.units if self.in_play(stand)}
        return [clash for clash in self.combats if not clash.settled and clash.loser in on_map]

    @property
    def open_results(self) -> list[Clash]:
        """The combats whose result may still be changed: each stand's last loss, while it is as that left it."""
        last_losses = {clash.loser: clash for clash in (*self.last_combats, *self.combats)}
        return [clash for clash in last_losses.values() if clash.taken and self._is_as_left(clash.taken)]

    def _is_as_left(self, taken: Taken) -> bool:
        ids = {left.unit for left in taken.after}
        return taken.after == tuple(self.whereabouts(stand) for stand in self.units if stand.id in ids)

    def whereabouts(self, stand: Stand) -> Whereabouts:
        return Whereabouts(unit=stand.id, piece=self.board and self.board.piece(stand.id), lost=stand.lost, up=stand.up)

    def with_clash(self, old: Clash, new: Clash) -> Self:
        def swapped(combats: tuple[Clash, ...]) -> tuple[Clash, ...]:
            return tuple(new if clash == old else clash for clash in combats)

        return self.but(combats=swapped(self.combats), last_combats=swapped(self.last_combats))

    def loser_of(self, clash: Clash) -> Stand:
        assert clash.loser is not None
        return self.unit(clash.loser)

    def stand_or_type(self, named: int | str, *, flies: bool = False) -> Stand:
        """A listed stand by its id, or a stand of a troop type, which `flies` or not."""
        return self.unit(named) if isinstance(named, int) else Stand.of_type(find_troop(named)).but(flies=flies)

    def has_fought(self, stand: Stand) -> bool:
        """Whether it has started a fight or shot in this player-turn."""
        return any(clash.stand == stand.id for clash in self.combats)

    def has_acted(self, stand: Stand) -> bool:
        return stand.id in self.moved or self.has_fought(stand)

    def settled(self, *stands: Stand) -> Self:
        """The battle with no result owed for these stands."""
        ids = {stand.id for stand in stands}
        return self.but(combats=tuple(c.but(settled=True) if c.loser in ids else c for c in self.combats))

    def own_dice(self, ref: Referee) -> str:
        die = f"d{ref.choice(readings.COMMAND_DIE)}"
        ref.say(words.game_die(die=die), readings.COMMAND_DIE)
        return die

    def usual_table(self, ref: Referee) -> tuple[Fraction, Fraction]:
        width, depth = ref.number(readings.TABLE_WIDTH), ref.number(readings.TABLE_DEPTH)
        ref.say(words.table_width(width=width), readings.TABLE_WIDTH)
        ref.say(words.table_depth(depth=depth), readings.TABLE_DEPTH)
        return width, depth

    def lifted(self, *stands: Stand) -> Self:
        """The battle with these stands' bases off the board."""
        return self.but(board=self.board and self.board.without(stand.id for stand in stands))

    def in_play(self, unit: Stand) -> bool:
        return not unit.lost and not unit.up

    def losses(self, ref: Referee, seat: int) -> tuple[Fraction, Fraction]:
        """The points destroyed, and half the points that are Up."""
        side = self.side(seat)
        destroyed = sum((stand.worth(ref) for stand in side if stand.lost), self.other_losses[seat])
        return destroyed, sum((s.worth(ref) for s in side if s.is_up), Fraction(0)) / 2

    def casualties(self, ref: Referee, seat: int) -> Fraction:
        return sum(self.losses(ref, seat), Fraction(0))

    def scores(self, ref: Referee) -> dict[str, list[Fraction]]:
        return {"casualties": [self.casualties(ref, seat) for seat in (0, 1)]}

    def break_point(self, ref: Referee) -> Fraction:
        return ref.number(readings.BREAK_POINT)

    def breaks(self, ref: Referee, seat: int) -> bool:
        lost = self.casualties(ref, seat)
        return lost >= self.break_point(ref) and lost > self.casualties(ref, 1 - seat)

    def loser(self, ref: Referee) -> int | None:
        for seat in (0, 1):
            if self.breaks(ref, seat):
                ref.say(words.army_breaks(seat=seat, meter=self.meter(ref, seat)), *self.meter_bases(seat))
                return seat
        return None

    def meter(self, ref: Referee, seat: int) -> Message:
        destroyed, up = self.losses(ref, seat)
        limit = self.break_point(ref)
        dark, grey = (
            min(int(_METER * part / limit), _METER) if limit else _METER for part in (destroyed, destroyed + up)
        )
        bar = ("█" * dark).ljust(grey, "▒").ljust(_METER, "░")
        return words.meter(bar=bar, destroyed=destroyed, up=up, limit=limit)

    def meter_bases(self, seat: int) -> tuple[Basis, ...]:
        """The flight rules add to a side's casualties only while it has stands Up."""
        any_up = any(stand.is_up for stand in self.side(seat))
        return (clauses.UP_CASUALTIES, readings.BREAK_POINT) if any_up else (readings.BREAK_POINT,)

    def general(self, seat: int) -> Stand | None:
        return next((stand for stand in self.side(seat) if stand.general and not stand.lost), None)

    def distance_to_general(self, *stands: Stand) -> Fraction | None:
        """From the nearest of one side's stands, if the board can tell."""
        general = self.piece(self.general(stands[0].seat))
        pieces = [piece for stand in stands if (piece := self.piece(stand))]
        return min(geometry.gap(piece, general) for piece in pieces) if general and pieces else None

    def general_is_up(self, seat: int) -> bool:
        return any(stand.general and stand.is_up for stand in self.side(seat))

    def in_command(self, ref: Referee, stand: Stand) -> bool:
        distance = self.distance_to_general(stand) if self.measures_command else None
        in_reach = distance is None or distance <= ref.number(readings.COMMAND_RANGE)
        return in_reach and stand.up == self.general_is_up(stand.seat)

    def rested(self) -> Self:
        """The battle with nothing done yet in this player-turn."""
        battle = self.with_units(*(stand.but(went=None) for stand in self.units if stand.went))
        return battle.but(points_rolled=None, points_spent=0, moved=(), combats=())

    def handed_over(self, ref: Referee, seat: int, *, ending_turn: bool) -> Self:
        results = tuple(clash for clash in self.combats if clash.taken)
        return self.rested().but(finished=(*self.finished, seat), last_combats=results)

    def next_turn(self) -> Self:
        return self.but(finished=())

    def unharmed(self, before: Self, after: Self) -> Self:
        first, second = (self.other_losses[s] - (after.other_losses[s] - before.other_losses[s]) for s in (0, 1))
        return super().unharmed(before, after).but(other_losses=(first, second))

    def owed(self) -> list[str]:
        lines = [
            f"{self.loser_of(clash).name} was {clash.margin}: {player(clash.seat)} picks the result."
            for clash in self.owed_results
        ]
        if (left := self.points_left) is not None:
            lines.append(f"{counted(left, 'command point')} left this turn.")
        return lines

    def facts(self, ref: Referee, unit: Stand) -> dict[str, object]:
        return super().facts(ref, unit) | {"up": unit.is_up, "in_command": self.in_command(ref, unit)}

    def situation(self, ref: Referee, unit: Stand) -> list[str]:
        return [] if self.in_command(ref, unit) else ["out of command"]

    def badge(self, unit: Stand) -> Badge:
        return Badge(
            marks=unit.marks,
            acted=self.has_acted(unit),
            leads=unit.general,
            troop=unit.troop or "",
            flies=unit.flies,
            aloft=unit.flies,
            shows_facing=not unit.camp,
            up=unit.is_up,
        )

    def budget(self) -> Budget:
        return Budget("command point", self.points_spent, self.points_left)

    def summary(self, ref: Referee, seat: int) -> list[str]:
        # Both sides have one break point, so its label goes on the first side's line.
        unchecked = "" if seat or "break-at" in ref.settings else " (Base game.)"
        lines = [f"{self.meter(ref, seat)}{unchecked}"]
        if up := [stand for stand in self.side(seat) if stand.is_up]:
            lines.append(f"Up: {names(up, 6)}")
        if self.general_is_up(seat):
            lines.append("The General is Up, so the map is out of command.")
        return lines
