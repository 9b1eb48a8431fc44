"""The first screen: whatever the game needs from this player now, or else what it is waiting for."""

from dataclasses import replace
from itertools import chain

from skyref_bot.calls.acting import as_command
from skyref_bot.commands.game.proposals import described
from skyref_bot.commands.orders import pausing
from skyref_bot.commands.panel import setting_up
from skyref_bot.commands.panel.actors import actor_menu
from skyref_bot.commands.panel.view import LONGEST_MENU, View, screen
from skyref_bot.commands.plans.keeping import PLAN_AHEAD, plans_of
from skyref_bot.commands.plans.showing import plans_screen, with_the_stopped_plan
from skyref_bot.commands.telling import score_line
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.core.marks import code, player
from skyref_rules.core.words import counted, listed
from skyref_rules.match.endings import outcome
from skyref_rules.match.state import Dispute, Proposal
from skyref_rules.play.action import Offer
from skyref_rules.play.ending import EndGame
from skyref_rules.play.table import setting_up as table_offers
from skyref_rules.play.turn import EndTurn, Ready
from skyref_rules.registry import GAMES

NEW_GAME = f"Use {code('/game new')}, and pick the game and your opponent. Then {code('/play')} leads you both on."
_ENDINGS = {"Done": "Done hands over.", "End turn": "End turn gives up all that you have left in this turn."}
_MOST_QUESTIONS = 3
_MOST_STEPS_AS_BUTTONS = 5
_MOST_LINES = 4


def no_game() -> Reply:
    lines = ["Practice starts a game against me at once. A challenge is for anyone here to accept.", NEW_GAME]
    buttons = [
        Button("Practice", typed("practice")),
        Button("My games", typed("games"), acts=False),
        Button("Help", typed("help"), acts=False),
    ]
    choices = [
        Button(f"{label}: {system.battle.title}", typed(command, system=name))
        for label, command in (("Against Skyref", "practice"), ("Challenge anyone", "game new"))
        for name, system in GAMES.items()
    ]
    return screen("There is no game here yet.", lines, buttons, "Choose a game, or make a challenge", choices)


def onlooker(game: Game) -> Reply:
    """For someone with no seat, and for everyone once the game is over."""
    buttons = [Button("Status", typed("status"), acts=False)]
    if game.settled and game.match.result:
        report = Button("Report", typed("game report"), acts=False)
        return screen(f"This game is over. {outcome(game.match.result)}", [score_line(game), NEW_GAME], [report])
    heading = f"{listed(map(player, game.match.players))} are playing {game.battle.title} here."
    return screen(heading, [f"For a game of your own, use {code('/game new')} in another channel or thread."], buttons)


def home(view: View) -> Reply:
    game = view.game
    if view.planning:
        return plans_screen(view)
    if view.seat in game.match.invited:
        return setting_up.invitation(view)
    if game.match.result:
        reply = screen(f"Play is over, and {game.match.held_by} holds the result.", buttons=[view.more()])
    elif setting_up.is_setting_up(game):
        reply = setting_up.next_step(view)
    else:
        reply = _steps_due(view) or _paused_order(view) or (_refereed(view) if game.match.refereed else _free(view))
    return _with_questions(view, _with_plans(view, reply))


def _with_plans(view: View, reply: Reply) -> Reply:
    game = view.game
    if not game.match.refereed or game.match.result:
        return reply
    if game.waiting_on == view.seat:
        return with_the_stopped_plan(view, reply)
    if left := plans_of(game, view.seat):
        reply = reply.with_notes(f"You have left {counted(len(left), 'plan')}.")
    return replace(reply, buttons=(*reply.buttons[:-1], PLAN_AHEAD, *reply.buttons[-1:]))


def _with_questions(view: View, reply: Reply) -> Reply:
    """Proposals and disputes come first, but they do not hold up play."""
    match = view.game.match
    open_: list[Proposal | Dispute] = [*match.disputes, *(p for p in match.proposals if not p.has_expired(view.now))]
    for_me = [asked for asked in open_ if _waits_for(view.seat, asked)][:_MOST_QUESTIONS]
    numbered = len(for_me) > 1 or any(button.label == "Decline" for button in reply.buttons)
    lines = [f"{asked.id}: {described(asked)}" if numbered else described(asked) for asked in for_me]
    own = [described(asked) for asked in open_ if asked.seat == view.seat]
    lines = [*lines, *own][:_MOST_QUESTIONS]
    answers = [
        view.doing(f"{verb} {asked.id}" if numbered else verb, typed(verb.lower(), proposal=str(asked.id)))
        for asked in for_me
        for verb in ("Agree", "Decline")
    ]
    return replace(reply.with_notes(*lines), buttons=(*answers, *reply.buttons))


def _waits_for(seat: int, asked: Proposal | Dispute) -> bool:
    return seat not in (asked.seat, *asked.agreed) and not (isinstance(asked, Dispute) and asked.declined)


def _paused_order(view: View) -> Reply | None:
    game, under_way = view.game, view.game.notes.under_way.get(view.seat)
    if under_way is None or pausing.waits_for(game, view.seat, under_way):
        return None
    buttons = [*pausing.buttons(game, view.seat), view.more()]
    return screen("Your order is paused.", [pausing.described(view.seat, under_way)], buttons)


def _steps_due(view: View) -> Reply | None:
    game = view.game
    due = [choice.offer for choice in view.menu.due()][:LONGEST_MENU]
    if not due:
        return None
    steps, buttons = [view.taking(offer) for offer in due], []
    if game.dice == "own" and (rolls := [offer for offer in due if offer.is_a_roll]):
        buttons.append(view.box("Enter my own dice", as_command(rolls[0].action, rolls[0].label), "rolled"))
    if not game.match.refereed:
        buttons.append(view.leading_to("Give an order", view.home.showing("units")))
    heading, lines = f"{game.match.turn_of.capitalize()}: this comes first.", game.battle.owed()[:_MOST_LINES]
    if len(steps) > _MOST_STEPS_AS_BUTTONS:
        return screen(heading, lines, [*buttons, view.more()], "Which?", steps)
    return screen(heading, lines, [*steps, *buttons, view.more()])


def _refereed(view: View) -> Reply:
    game = view.game
    if not _counts_actions(view):
        return _free(view)
    choices, paging = actor_menu(view, view.home.showing("units"), view.state)
    if game.waiting_on != view.seat:
        lines = [*game.battle.owed()[:_MOST_LINES], _still_to_act(view), score_line(game)]
        return screen(_waiting(game), lines, [view.more()], "Or interrupt with", choices)
    endings, hints = _endings(view)
    buttons = [*_victory(view), *paging, *endings, *_other_ways(view), view.more()]
    heading = f"Your move, in {game.match.turn_of}. {'Who acts?' if choices else 'Nobody is left to act.'}"
    return screen(heading, [*hints, score_line(game)], buttons, "Who acts?", choices)


def _free(view: View) -> Reply:
    """Nothing is counted, so the players say when they have finished, and that comes first."""
    game = view.game
    setting = view.allowed(chain(table_offers(view.state) if game.battle.board else (), [Offer(Ready(), "Ready")]))
    set_up = [view.taking(offer) for offer in setting]
    if not game.battle.side(view.seat):
        set_up.append(view.box("Paste a list", typed("army add"), "list"))
    lines = [*game.battle.owed()[:_MOST_LINES], score_line(game)]
    if not game.match.refereed:
        lines.append("This game is free: you run the turn yourselves. Once everyone says Ready, I do.")
    if game.waiting_on != view.seat:
        owing = view.allowed([Offer(EndTurn(), "End turn")]) if game.on_the_clock == view.seat else []
        return screen(_waiting(game), lines, [*(view.taking(offer) for offer in owing), *set_up, view.more()])
    endings, hints = _endings(view)
    buttons = [*_victory(view), *reversed(endings)]
    if actor_menu(view, view.home, view.state, most=1)[0]:
        buttons.append(view.leading_to("Give an order", view.home.showing("units")))
    buttons += [view.box("Roll", typed("roll"), "dice"), *set_up, *_other_ways(view), view.more()]
    return screen(f"Your move, in {game.match.turn_of}.", [*hints, *lines], buttons)


def _counts_actions(view: View) -> bool:
    game = view.game
    ref = game.referee()
    return any(game.turns.actions_left(ref, game.battle, unit) is not None for unit in game.battle.units)


def _endings(view: View) -> tuple[list[Button], list[str]]:
    """Done and End turn, where they are allowed and would differ, and a line on what they do."""
    allowed = list(view.menu.allowed([view.menu.hand_over(), Offer(EndTurn(), "End turn")]))
    if len(allowed) == 2 and allowed[0].after == allowed[1].after:
        allowed = allowed[:1]
    offers = [choice.offer for choice in allowed]
    return [view.taking(offer) for offer in offers], [
        " ".join(_ENDINGS[offer.verb] for offer in offers if offer.verb in _ENDINGS)
    ]


def _victory(view: View) -> list[Button]:
    """Conceding is under More, which asks first."""
    if any(proposal.topic == EndGame.topic for proposal in view.game.match.proposals):
        return []
    return [view.taking(choice.offer) for choice in view.menu.endings() if isinstance(choice.offer.action, EndGame)]


def _other_ways(view: View) -> list[Button]:
    typing = view.box("Type an order", typed("order"), "text")
    touch_table = Button("Touch table", typed("board open"), acts=False)
    return [typing, touch_table] if view.touch_table and view.game.battle.board else [typing]


def _waiting(game: Game) -> str:
    assert game.waiting_on is not None
    return f"Waiting for {player(game.waiting_on)}, in {game.match.turn_of}."


def _still_to_act(view: View) -> str:
    warbands = view.game.turns.to_act(view.game.battle, view.seat)
    return f"Yours still to act: {listed(warbands, most=6)}." if warbands else ""
