"""Every command. Slash registration, the terminal, /help and the reference all come from this table."""

from dataclasses import replace
from typing import Any

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Spec
from skyref_bot.commands import board, board_views, dice, help, island, privacy, proof, report, rules
from skyref_bot.commands.chronopia import combat, flight, interrupts, resolving, shooting, waiting
from skyref_bot.commands.game import absence, armies, catching_up, disputes, losses, mending, proposals, starting, turns
from skyref_bot.commands.league import members, moderating, results, views
from skyref_bot.commands.triumph import fighting, moving, up

GROUPS = {
    "absent": "An opponent who has gone quiet",
    "army": "Army lists",
    "board": "The optional board",
    "chronopia": "Chronopia's table rules",
    "game": "Start, change and finish a game",
    "island": "Monster Island's flight rules",
    "league": "This server's league",
    "privacy": "What Skyref keeps about you",
    "triumph": "Fantasy Triumph's flight rules",
}

_TOPICS: dict[str, list[Spec[Any]]] = {
    "anywhere": [
        Spec("help", help.Help, help.show_help, quick=True),
        Spec("rule", rules.Rule, rules.rule, quick=True),
        Spec("privacy show", privacy.Show, privacy.show, private=True),
        Spec("privacy forget", privacy.Forget, privacy.forget, private=True),
    ],
    "dice": [
        Spec("roll", dice.Roll, dice.roll),
        Spec("odds", dice.Odds, dice.show_odds, quick=True),
        Spec("verify", proof.Verify, proof.check),
        Spec("game export", proof.Export, proof.export, slow=True),
        Spec("game reseal", proof.Reseal, proof.reseal),
    ],
    "chronopia": [
        Spec("flyer", flight.Flyer, flight.flyer, quick=True),
        Spec("fly", flight.Fly, flight.fly, quick=True),
        Spec("range", shooting.Range, shooting.shot_range, quick=True),
        Spec("swoop", combat.Swoop, combat.swoop),
        Spec("charge", combat.Charge, combat.charge),
        Spec("crash", resolving.Crash, resolving.crash),
        Spec("reach", combat.Reach, combat.reach, quick=True),
        Spec("wound", losses.Wound, losses.wound),
        Spec("wait", waiting.Wait, waiting.wait),
        Spec("initiative", interrupts.Initiative, interrupts.roll_initiative),
        Spec("chronopia aim", waiting.Aim, waiting.aim),
        Spec("chronopia strike", combat.Strike, combat.strike),
        Spec("chronopia resolve", resolving.Resolve, resolving.resolve),
        Spec("chronopia command", flight.InCommand, flight.in_command, quick=True),
        Spec("chronopia cover", shooting.Cover, shooting.cover, quick=True),
        Spec("chronopia sight", shooting.Sight, shooting.line_of_sight, quick=True),
        Spec("chronopia hail", shooting.Hail, shooting.hail),
        Spec("chronopia vp", waiting.VictoryPoints, waiting.victory_points, quick=True),
        Spec("chronopia template", waiting.Template, waiting.template),
        Spec("chronopia engage", waiting.Engage, waiting.engage),
        Spec("chronopia activate", interrupts.Activate, interrupts.activate),
        Spec("chronopia declare", interrupts.Declare, interrupts.declare),
        Spec("chronopia answer", interrupts.Answer, interrupts.answer),
        Spec("chronopia orders", interrupts.StandingOrders, interrupts.orders, private=True),
    ],
    "triumph": [
        Spec("up", up.Up, up.go_up, quick=True),
        Spec("down", up.Down, up.come_down, quick=True),
        Spec("lose", losses.Lose, losses.lose),
        Spec("mark", board.Mark, board.mark),
        Spec("triumph move", moving.Move, moving.move, quick=True),
        Spec("triumph shoot", fighting.Shoot, fighting.shoot, quick=True),
        Spec("triumph fight", fighting.Fight, fighting.fight, quick=True),
        Spec("triumph result", fighting.Result, fighting.result, quick=True),
        Spec("triumph pass", moving.Pass, moving.pass_over, quick=True),
        Spec("triumph zoc", moving.Zoc, moving.zoc, quick=True),
        Spec("triumph disengage", moving.Disengage, moving.disengage, quick=True),
    ],
    "island": [
        Spec("maneuver", island.Maneuver, island.maneuver, quick=True),
        Spec("island attack", island.Attack, island.make_attack),
        Spec("island arc", island.Arc, island.front_arc, quick=True),
        Spec("island cost", island.Cost, island.cost, quick=True),
    ],
    "game": [
        Spec("game new", starting.New, starting.new),
        Spec("game join", starting.Join, starting.join),
        Spec("game invite", starting.Invite, starting.invite),
        Spec("army add", armies.Add, armies.add, guard=armies.only_players),
        Spec("army show", armies.Show, armies.show_army),
        Spec("army edit", armies.Edit, armies.edit),
        Spec("army remove", armies.Remove, armies.remove),
        Spec("status", catching_up.Status, catching_up.status),
        Spec("log", catching_up.Log, catching_up.log),
        Spec("ready", turns.Ready, turns.ready),
        Spec("done", turns.Done, turns.done),
        Spec("endturn", turns.EndTurn, turns.end_turn),
        Spec("undo", mending.Undo, mending.undo),
        Spec("amend", mending.Amend, mending.amend),
        Spec("dispute", disputes.Dispute, disputes.dispute),
        Spec("override", mending.Override, mending.override),
        Spec("game set", mending.Set, mending.change_setting),
        Spec("agree", proposals.Agree, proposals.agree),
        Spec("decline", proposals.Decline, proposals.decline),
        Spec("game end", turns.End, turns.end),
        Spec("game concede", turns.Concede, turns.concede),
        Spec("game settle", disputes.Settle, disputes.settle),
        Spec("game report", report.Report, report.report, slow=True),
    ],
    "board": [
        Spec("board setup", board.Setup, board.setup),
        Spec("board terrain", board.AddTerrain, board.add_terrain),
        Spec("board clear", board.Clear, board.clear),
        Spec("board place", board.Place, board.place),
        Spec("board deploy", board.Deploy, board.deploy),
        Spec("board move", board.Move, board.move),
        Spec("board look", board_views.Look, board_views.look, slow=True),
        Spec("board show", board_views.Show, board_views.show_board, slow=True),
    ],
    "league": [
        Spec("reminders", absence.Reminders, absence.reminders, private=True),
        Spec("away", absence.Away, absence.away),
        Spec("back", absence.Back, absence.back),
        Spec("absent report", absence.Report, absence.report),
        Spec("absent claim", absence.Claim, absence.claim),
        Spec("league standings", views.Standings, views.show_standings),
        Spec("league opponents", views.Opponents, views.opponents),
        Spec("league games", views.Games, views.games),
        Spec("league export", views.Export, views.export, slow=True),
        Spec("league setup", moderating.Setup, moderating.setup),
        Spec("league record", results.Record, results.record),
        Spec("league amend", results.Amend, results.amend),
        Spec("league void", results.Void, results.void),
        Spec("league waive", members.Waive, members.waive),
        Spec("league strike", members.Strike, members.strike),
        Spec("league restore", members.Restore, members.restore),
        Spec("league import", results.Import, results.import_results, guard=Call.moderate),
        Spec("league link", members.Link, members.link),
    ],
}

TABLE = {spec.name: replace(spec, topic=topic) for topic, specs in _TOPICS.items() for spec in specs}
