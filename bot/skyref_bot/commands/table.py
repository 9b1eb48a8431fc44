"""Every command. Slash registration, the terminal, /help and the reference all come from this table."""

from dataclasses import replace
from typing import Any

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Spec
from skyref_bot.commands import (
    board_views,
    chronopia,
    dice,
    help,
    island,
    privacy,
    proof,
    report,
    rules,
    touch_table,
    triumph,
)
from skyref_bot.commands.game import (
    absence,
    armies,
    catching_up,
    disputes,
    own_games,
    proposals,
    saved_lists,
    starting,
    turns,
    undo,
)
from skyref_bot.commands.league import members, results, setup, views
from skyref_bot.commands.orders import giving, working
from skyref_bot.commands.panel import play
from skyref_bot.commands.plans import leaving
from skyref_bot.commands.practice import hints
from skyref_bot.commands.practice import starting as practice
from skyref_bot.commands.season import games as season_games
from skyref_bot.commands.season import organising
from skyref_bot.commands.season import results as season_results
from skyref_bot.commands.season import views as season_views
from skyref_rules.play.armies import EditUnits, RemoveUnits
from skyref_rules.play.deployment import Deploy
from skyref_rules.play.ending import Concede
from skyref_rules.play.losses import Wound
from skyref_rules.play.marks import Mark
from skyref_rules.play.moves import Move, Place
from skyref_rules.play.rolls import Roll
from skyref_rules.play.table import AddTerrain, ClearTerrain, SetUpBoard
from skyref_rules.play.turn import Done, EndTurn

GROUPS = {
    "absent": "An opponent who has gone quiet",
    "army": "Army lists",
    "board": "The optional board",
    "chronopia": "Chronopia's table rules",
    "game": "Start, change and finish a game",
    "island": "Monster Island's flight rules",
    "league": "This server's league",
    "privacy": "What Skyref keeps about you",
    "season": "Seasons: sign-up, pairings and standings, for any game",
    "triumph": "Fantasy Triumph's flight rules",
}

_TOPICS: dict[str, list[Spec[Any]]] = {
    "anywhere": [
        Spec("help", help.Help, help.show_help, quick=True),
        Spec("rule", rules.Rule, rules.rule, quick=True),
        Spec("privacy show", privacy.ShowData, privacy.show, private=True),
        Spec("privacy forget", privacy.Forget, privacy.forget, private=True, in_the_bot=True),
    ],
    "dice": [
        Spec("roll", Roll, dice.roll, in_the_bot=True),
        Spec("odds", dice.ShowOdds, dice.show_odds),
        Spec("verify", proof.Verify, proof.check),
        Spec("game export", proof.ExportGame, proof.export, slow=True),
        Spec("game reseal", proof.Reseal, proof.reseal),
    ],
    "chronopia": chronopia.COMMANDS,
    "triumph": triumph.COMMANDS,
    "island": island.COMMANDS,
    "game": [
        Spec("play", play.Play, play.play, private=True),
        Spec("practice", practice.Practice, practice.practice),
        Spec("hint", hints.Hint, hints.hint, private=True, slow=True),
        Spec("games", own_games.OwnGames, own_games.own_games, private=True),
        Spec("game new", starting.New, starting.new, in_the_bot=True),
        Spec("game join", starting.Join, starting.join),
        Spec("game invite", starting.InvitePlayer, starting.invite),
        Spec("army add", armies.Add, armies.add, guard=armies.only_players),
        Spec("army show", armies.ShowArmy, armies.show_army),
        Spec("army edit", EditUnits),
        Spec("army remove", RemoveUnits),
        Spec("army save", saved_lists.Save, saved_lists.save, private=True),
        Spec("army load", saved_lists.Load, saved_lists.load),
        Spec("army delete", saved_lists.Delete, saved_lists.delete, private=True),
        Spec("status", catching_up.Status, catching_up.status, names_game=True),
        Spec("log", catching_up.Log, catching_up.log, names_game=True),
        Spec("order", giving.GiveOrder, giving.order),
        Spec("plan", leaving.LeavePlan, leaving.plan, private=True),
        Spec("working", working.Working, working.working, private=True, names_game=True),
        Spec("ready", turns.SayReady, turns.ready),
        Spec("done", Done),
        Spec("endturn", EndTurn),
        Spec("wound", Wound),
        Spec("lose", armies.RecordLoss, armies.lose),
        Spec("mark", Mark),
        Spec("undo", undo.Undo, undo.undo),
        Spec("amend", undo.AmendRoll, undo.amend),
        Spec("dispute", disputes.RaiseDispute, disputes.dispute, names_game=True),
        Spec("override", proposals.Override, proposals.override),
        Spec("game set", proposals.SetForGame, proposals.change_setting),
        Spec("agree", proposals.Agree, proposals.agree, names_game=True),
        Spec("decline", proposals.Decline, proposals.decline, names_game=True),
        Spec("game end", turns.End, turns.end, names_game=True),
        Spec("game concede", Concede, turns.concede),
        Spec("game settle", disputes.Settle, disputes.settle, names_game=True),
        Spec("game report", report.GameReport, report.report, slow=True),
    ],
    "board": [
        Spec("board setup", SetUpBoard, board_views.change),
        Spec("board terrain", AddTerrain, board_views.change),
        Spec("board clear", ClearTerrain, board_views.change),
        Spec("board place", Place, board_views.change),
        Spec("board deploy", Deploy, board_views.change),
        Spec("board move", Move, board_views.change),
        Spec("board look", board_views.LookAt, board_views.look, slow=True),
        Spec("board show", board_views.ShowBoard, board_views.show_board, slow=True),
        Spec("board open", touch_table.Open, touch_table.open_table, private=True, in_the_bot=True),
        Spec("board withdraw", touch_table.Withdraw, touch_table.withdraw, private=True, in_the_bot=True),
    ],
    "league": [
        Spec("reminders", absence.SetReminders, absence.reminders, private=True, in_the_bot=True),
        Spec("away", absence.Away, absence.away),
        Spec("back", absence.Back, absence.back),
        Spec("absent report", absence.ReportAbsence, absence.report, names_game=True),
        Spec("absent claim", absence.Claim, absence.claim, names_game=True),
        Spec("league standings", views.Standings, views.show_standings),
        Spec("league opponents", views.Opponents, views.opponents),
        Spec("league games", views.ListGames, views.games),
        Spec("league export", views.ExportLeague, views.export, slow=True),
        Spec("league setup", setup.Setup, setup.setup),
        Spec("league record", results.Record, results.record),
        Spec("league amend", results.AmendResult, results.amend),
        Spec("league void", results.Void, results.void),
        Spec("league waive", members.Waive, members.waive),
        Spec("league strike", members.StrikeScore, members.strike),
        Spec("league restore", members.Restore, members.restore),
        Spec("league import", results.Import, results.import_results, guard=Call.moderate),
        Spec("league link", members.LinkName, members.link),
        Spec("league unlink", members.Unlink, members.unlink),
        Spec("league set", setup.SetForLeague, setup.change),
    ],
    "season": [
        Spec("season join", organising.Join, organising.join),
        Spec("season leave", organising.Leave, organising.leave),
        Spec("season pairings", season_views.Pairings, season_views.pairings),
        Spec("season play", season_games.Play, season_games.play, in_the_bot=True),
        Spec("season report", season_results.ReportResult, season_results.report),
        Spec("season confirm", season_results.Confirm, season_results.confirm),
        Spec("season reject", season_results.Reject, season_results.reject),
        Spec("season standings", season_views.Standings, season_views.show_standings, slow=True),
        Spec("season export", season_views.Export, season_views.export, slow=True),
        Spec("season new", organising.New, organising.new),
        Spec("season start", organising.Start, organising.start),
        Spec("season record", season_results.Record, season_results.record),
        Spec("season end", organising.End, organising.end),
    ],
}

TABLE = {spec.name: replace(spec, topic=topic) for topic, specs in _TOPICS.items() for spec in specs}
