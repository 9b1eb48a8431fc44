"""A fall back: what is behind a stand, what comes of being blocked, and where it ends. Evade and Panic add to it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame, finely, xy
from skyref_rules.board.state import Piece, Terrain
from skyref_rules.core.errors import Missing
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.deploying import moved
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.triumph import clauses, readings, words
from skyref_rules.triumph.battle import Outcome, Triumph
from skyref_rules.triumph.passing import stops
from skyref_rules.triumph.stand import Stand

Blocker = Literal["stand", "terrain", "open-flyer"]

_ROOM_TO_ROUND = 0.001


@dataclass(frozen=True)
class Plight:
    """What matters about a stand that suffers a combat result."""

    flies: bool
    close: bool | None
    shot: bool
    blocked_by: Blocker | None
    blockers: tuple[Stand, ...] = ()
    """Those in its way that are in an army."""

    @property
    def ignores_fall_back(self) -> bool:
        return self.shot and self.flies


def outcome_of_fall_back(ref: Referee, plight: Plight) -> Outcome:
    """If it falls back although it is blocked, its blockers go Up."""
    if plight.ignores_fall_back:
        ref.say(words.flyer_ignores_fall_back(), clauses.SHOT_AT)
        return "ignored"
    if plight.blocked_by is None:
        ref.say(words.nothing_in_the_way(), readings.FALL_BACK_DISTANCE)
        return "falls-back"
    if plight.flies and plight.close is None:
        raise Missing("order", "I need to know the stand's order. Give order:open or order:close.")
    if plight.flies and not plight.close:
        by_terrain = (readings.BLOCKED_BY_TERRAIN,) if plight.blocked_by == "terrain" else ()
        ref.say(words.blocked_flyer_goes_up(), clauses.RECOIL_OPEN, *by_terrain)
        if plight.blocked_by == "open-flyer":
            ref.say(words.only_one_goes_up(), clauses.RECOIL_BLOCKER)
        return "up"
    if plight.blocked_by == "open-flyer":
        ref.say(words.flyer_never_blocks(), clauses.RECOIL_BLOCKER, readings.BACKING_INTO_A_FLYER)
        return "falls-back"
    ref.say(words.blocked_stand_is_destroyed(), clauses.RECOIL_CLOSE)
    return "destroyed"


def blocking(blocker: Stand) -> Blocker:
    if blocker.flies_in_unknown_order:
        raise Missing("blocked_by", f"I need {blocker.name}'s order. Give blocked_by:open-flyer or blocked_by:stand.")
    return "open-flyer" if blocker.flies and not blocker.close else "stand"


# On the board.


@dataclass(frozen=True)
class _Behind:
    """What a fall back would run into."""

    stands: tuple[Stand, ...]
    terrain: Terrain | None
    off_the_table: bool
    room: float
    """How far it can go before the first of them."""

    @property
    def clear(self) -> bool:
        return not (self.stands or self.terrain or self.off_the_table)

    @property
    def blocks_as(self) -> Blocker | None:
        """Open Order flyers make way only if nothing else blocks."""
        if self.terrain or self.off_the_table:
            return "terrain"
        kinds = {blocking(other) for other in self.stands}
        return "stand" if "stand" in kinds else next(iter(kinds), None)

    @property
    def named(self) -> Message:
        return words.what_is_behind(terrain=self.terrain, edge=self.off_the_table, stands=self.stands)


def _behind(ref: Referee, battle: Triumph, stand: Stand, further: Fraction = Fraction(0)) -> _Behind:
    start, board = piece_of(battle, stand), board_of(battle)
    distance = float((start.base.depth or start.base.width) * ref.number(readings.FALL_BACK_DISTANCE) + further)
    end, under = _backed(start, distance), geometry.under(board, start)
    stands, terrain, limits = [], None, [distance]
    for contact in Surroundings(battle, [stand]).met([start, end]):
        if isinstance(contact.what, Piece):
            stands.append(battle.unit(contact.what.unit))
        elif stops(battle, stand, contact.what) and contact.what not in under:
            terrain = terrain or contact.what
        else:
            continue
        limits.append(float(contact.distance) - _ROOM_TO_ROUND)
    if off_the_table := not geometry.on_table(board, end):
        limits.append(geometry.way_to_edge(board, start, float(start.facing + 180)))
    return _Behind(tuple(stands), terrain, off_the_table, max(min(limits), 0))


def is_hemmed_in(ref: Referee, battle: Triumph, stand: Stand) -> bool:
    """Whether the board shows that falling back would destroy it."""
    if not battle.piece(stand) or stand.camp or (stand.flies and not stand.close):
        return False
    behind = _behind(ref, battle, stand)
    return bool(behind.terrain or behind.off_the_table) or any(
        other.close or not other.flies for other in behind.stands
    )


def as_the_board_has_it(ref: Referee, battle: Triumph, stand: Stand, plight: Plight) -> Plight:
    """Fill in whatever is behind the stand, unless the player says that something else is."""
    behind = _behind(ref, battle, stand)
    if plight.blocked_by is None:
        if behind.clear:
            return plight
        bases = (readings.IN_THE_WAY,) if behind.terrain else (readings.TABLE_EDGE,) if behind.off_the_table else ()
        ref.say(words.in_its_way(what=behind.named), *bases)
        return replace(plight, blocked_by=behind.blocks_as, blockers=behind.stands)
    if any(other.flies_in_unknown_order for other in behind.stands):
        ref.claim(words.effect_of_blocker(what=behind.named, stand=stand))
        return replace(plight, blockers=plight.blockers or behind.stands)
    if plight.blocked_by != behind.blocks_as or not set(plight.blockers) <= set(behind.stands):
        ref.contradict(words.something_else_behind(what=behind.named))
        return plight
    return replace(plight, blockers=behind.stands)


def gone_back(ref: Referee, battle: Triumph, stand: Stand, outcome: Outcome) -> Triumph:
    """It goes straight back, as far as is free. Only in a Panic does it turn its back on the enemy."""
    further, basis = Fraction(0), readings.FALL_BACK_DISTANCE
    if outcome == "evades":
        further, basis = ref.number(readings.EVADE), readings.EVADE
    elif outcome == "panics":
        further, basis = stand.rate or Fraction(0), readings.PANIC_MOVE
    start, behind = piece_of(battle, stand), _behind(ref, battle, stand, further)
    end, distance = _backed(start, behind.room), round(Fraction(behind.room), 2)
    if outcome == "panics":
        end = end.but(facing=(end.facing + 180) % 360)
    ref.say(words.goes_back(distance=distance, to=end.at, stopped_by=None if behind.clear else behind.named), basis)
    return moved(ref, battle, end, (start.at, end.at))


def _backed(piece: Piece, distance: float) -> Piece:
    return piece.but(at=finely(Frame.facing(xy(piece.at), float(piece.facing)).on_table(-distance)))
