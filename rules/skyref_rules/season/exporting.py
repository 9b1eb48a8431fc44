"""A season as CSV, in which a player's name is never a formula."""

from skyref_rules.core.sheets import as_csv, as_text
from skyref_rules.league.exporting import written
from skyref_rules.season.playoff import champions
from skyref_rules.season.records import Pairing, Season
from skyref_rules.season.standings import standings


def results_csv(season: Season) -> str:
    names = _names(season)
    rows = []
    for pairing in sorted(season.pairings, key=lambda pairing: pairing.round):
        stage = season.round_name(pairing.round) if pairing.round in season.playoff_rounds else season.format
        player, opponent, *_ = [*(names[player] for player in pairing.players), ""]
        rows.append([pairing.round, stage, player, opponent, *_outcome(pairing, names)])
    return as_csv(["round", "stage", "player", "opponent", "score", "opponent_score", "winner", "result"], *rows)


def standings_csv(season: Season) -> str:
    names, winners = _names(season), champions(season)
    rows = []
    for row in standings(season):
        note = "champion" if row.player in winners else "left" if season.entrant(row.player).left else ""
        totals = map(written, (row.points, row.opponents_points, row.score))
        rows.append([row.rank, names[row.player], row.wins, row.draws, row.losses, *totals, note])
    return as_csv(["rank", "player", "wins", "draws", "losses", "points", "opponents_points", "score", "note"], *rows)


def _names(season: Season) -> dict[int, str]:
    return {player: as_text(name) for player, name in season.names().items()}


def _outcome(pairing: Pairing, names: dict[int, str]) -> list[str]:
    if pairing.is_bye:
        return ["", "", names[pairing.players[0]], "bye"]
    if (result := pairing.result) is None:
        return ["", "", "", "held" if pairing.held else "unplayed"]
    return [*map(written, result.scores), names[result.winner] if result.winner else "", result.source]
