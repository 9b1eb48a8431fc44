"""What a reader must know beside the headline."""

from collections.abc import Iterator

from skyref_bot.web.report.story import Story
from skyref_rules.core.marks import player
from skyref_rules.core.numbers import scores
from skyref_rules.core.words import counted, listed
from skyref_rules.match.endings import score_of


def league_ruling(story: Story) -> str:
    """What a moderator has made of the result, if that differs from the game's own."""
    game, played = story.game, story.played
    # The league also voids a result by itself, when a dispute takes it back.
    if not (played and game.match.result and game.match.result.counts and not game.live):
        return ""
    if played.void:
        return f"A moderator has voided this result (league game {played.number}). It is not in the standings."
    if played.first_vp is None or list(played.vp) == score_of(game.match, game.battle)[1]:
        return ""
    first, second = scores(played.vp)
    verdict = "a draw" if played.winner is None else f"a win for {player(played.members.index(played.winner))}"
    return (
        f"A moderator has corrected this result (league game {played.number}) to "
        f"{player(0)} {first}, {player(1)} {second}: {verdict}."
    )


def notices(story: Story) -> Iterator[str]:
    match = story.game.match
    if match.disputes:
        disputed = listed(str(dispute.entry) for dispute in match.disputes)
        holds = ", and the result may change" if match.result else ""
        yield f"A dispute is open over entry {disputed}{holds}."
    if entry := story.course.reopened_at:
        yield f"This game had an earlier result, which a dispute took back at entry {entry}."
    if declared := sum("declared" in entry.body for entry in story.log.entries):
        rolls = counted(sum("roll" in entry.body for entry in story.log.entries), "roll")
        yield f"Declared in the channel before the dice were drawn: {declared} of {rolls}. Each names its message."
    if real := sum("faces" in entry.body for entry in story.log.entries):
        yield f"Unproved: {counted(real, 'roll')} of real dice, typed in by the players. Nothing can check those."
