"""A game as the report tells it: deployment, then each turn with its summary and its activations."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from skyref_bot.model.game import Game
from skyref_bot.web.report.course import Course
from skyref_bot.web.report.log import Activation, Change, Log
from skyref_bot.web.report.replay import DEPLOYMENT
from skyref_bot.web.report.summaries import harm_by_side
from skyref_rules.core.events import Destroyed
from skyref_rules.core.numbers import scores
from skyref_rules.league.records import Played
from skyref_rules.match.endings import headline, score_of


@dataclass(frozen=True)
class Story:
    terms: str
    log: Log
    course: Course
    skipped: set[Activation]
    """Those whose positions were passed over, in a huge game."""
    luck: Mapping[str, str]
    export: Mapping[str, Any]
    played: Played | None
    """The league's record of the result."""

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def headline(self) -> str:
        return headline(self.game.match, self.game.battle)

    @property
    def logged_headline(self) -> str:
        """Release 1.0 logged none, and 1.1 worded it otherwise."""
        return next((entry.body["headline"] for entry in reversed(self.log.entries) if "headline" in entry.body), "")


@dataclass(frozen=True)
class Turn:
    number: int
    activations: Sequence[Activation]
    summary: Sequence[tuple[int, str]]
    """What befell each side, by seat."""
    score: Sequence[Fraction]
    """Each side's running total, if it is known."""
    scored: bool

    @property
    def title(self) -> str:
        return "Deployment" if self.number == DEPLOYMENT else f"Turn {self.number}"

    @property
    def anchor(self) -> str:
        return self.title.lower().replace(" ", "-")

    @property
    def decimals(self) -> list[str]:
        return scores(self.score)


def turns_of(story: Story) -> Iterator[Turn]:
    game, course = story.game, story.course
    activations: dict[int, list[Activation]] = defaultdict(list)
    for activation in story.log.activations:
        activations[DEPLOYMENT if activation.entries[-1] <= course.set_up_until else activation.turn].append(activation)
    changes = _changes_by_turn(story.log, activations)
    totals = [Fraction(0) for _ in score_of(game.match, game.battle)[1]]
    for number in range(DEPLOYMENT, game.match.turn + 1):
        gains = [_scored_in(story, number, seat) for seat in range(len(totals))]
        totals = [total + gain for total, gain in zip(totals, gains, strict=True)]
        is_unread = (number, 0) not in course.scored and not story.skipped.isdisjoint(activations[number])
        is_known = number != DEPLOYMENT and (game.system.has_league or not is_unread)
        summary = harm_by_side(game, changes[number])
        yield Turn(number, activations[number], summary, totals if is_known else [], scored=any(gains))


def _changes_by_turn(log: Log, activations: Mapping[int, Sequence[Activation]]) -> dict[int, list[Change]]:
    """A model outlives a killing blow if an earlier wound is reversed, so only a fall that lasted counts."""
    changes: dict[int, list[Change]] = defaultdict(list)
    fallen = {unit.id for unit in log.game.battle.units if unit.destroyed}
    for turn in sorted(activations, reverse=True):
        entries = (n for activation in activations[turn] for n in activation.entries)
        for change in log.standing_changes(entries):
            if not isinstance(change, Destroyed):
                changes[turn].append(change)
            elif change.unit in fallen:
                fallen.remove(change.unit)
                changes[turn].append(change)
    return changes


def _scored_in(story: Story, turn: int, seat: int) -> Fraction:
    """A league's Victory Points come from the final position, as its result does."""
    game = story.game
    if game.system.has_league:
        return game.system.vp(game.battle, seat, turn)
    return story.course.scored.get((turn, seat), Fraction(0))
