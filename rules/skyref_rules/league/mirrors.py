"""Sheets that list each game twice, once for each player."""

from collections.abc import Sequence

from skyref_rules.league.records import Played


def mirrored(games: Sequence[Played]) -> list[int]:
    """The numbers of the games that repeat an earlier one from the other player's side."""
    seen, repeats = set(), []
    for game in games:
        if (game.row, game.members[::-1]) in seen:
            repeats.append(game.number)
        seen.add((game.row, game.members))
    return repeats
