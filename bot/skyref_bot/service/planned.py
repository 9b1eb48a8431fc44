"""Runs the plans that a command has set off. They are in its transaction, so each runs once or not at all."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.wording import in_a_game
from skyref_bot.commands.orders import pausing
from skyref_bot.commands.panel.view import PLAY
from skyref_bot.commands.plans import keeping
from skyref_bot.commands.plans.keeping import PLAN_AHEAD
from skyref_bot.model.game import Game
from skyref_bot.model.order import PausedOrder
from skyref_bot.model.reply import Button, Post, Reply, going_on_with
from skyref_bot.model.request import NOBODY, typed
from skyref_bot.service import hand_over, schedule
from skyref_bot.service.progress import Progress, automatic_rolls, run_order, send
from skyref_bot.service.recording import save
from skyref_rules.core.marks import player
from skyref_rules.orders import plans
from skyref_rules.orders.plans import Plan
from skyref_rules.orders.running import RunningOrder


async def run_plans(call: Call, game: Game) -> Game:
    """`game` is as the command left it. Each plan that runs is used up, and one that stops ends the run."""
    caller = game.seat_of(call.person.id)
    # A plan is nobody's word, so it cannot answer an absence notice or show that a claim has been seen.
    by_nobody = replace(call, request=replace(call.request, person=NOBODY))
    stored, posts = game, list[Post]()
    while due := keeping.due_now(game):
        seat, plan = game.match.to_move, due[0]
        started = plans.started(pausing.state_for(game, seat), plan, is_the_last=len(due) == 1)
        if isinstance(started, str):
            game, stop = _stopped(game, seat, plan, started)
            posts.append(stop if seat == caller else await hand_over.catching_up(call.store.games, game, stop, seat))
            break
        game, told = await _run(by_nobody.on(game), seat, plan, started)
        stored, posts = game, [*posts, *told]
    else:
        posts = _handing_back(game, posts, caller)
    # Whoever has seen a plan run, or stop, cannot take back the move that set it off.
    game = game.with_notes(game.notes.but(undoable_entries=(), undoable_by=None))
    game = save(by_nobody.on(stored), schedule.still_waiting(game, call.game.notes.clock, caller), ())
    for post in posts:
        send(post, game, call)
    return game


async def _run(call: Call, seat: int, plan: Plan, running: RunningOrder) -> tuple[Game, list[Post]]:
    """The game after one plan, and its post with any others that follow from it."""
    before = call.game
    paused = PausedOrder(running=running, shown_to=before.entries, faces=() if before.dice == "own" else None)
    others = [each for each in keeping.plans_of(before, seat) if each != plan]
    game = pausing.storing(keeping.storing(before, seat, others), seat, paused)
    following: list[Post] = []
    progress = Progress(call, Outcome(Reply(""), game), hold_posts_in=following)
    await run_order(progress, seat, lead=None)
    await automatic_rolls(progress)
    assert progress.last.game is not None
    game, reply = progress.last.game, in_a_game(progress.last.reply)
    post = reply.as_post("order", game.place, game.id, game.entries)
    post = replace(post, text=f"As {player(seat)} planned:\n{post.text}", board_since=before.entries)
    return game, [post, *following]


def _stopped(game: Game, seat: int, plan: Plan, why: str) -> tuple[Game, Post]:
    """The post is public, so the plan and the reason are behind a button that only its owner can press."""
    left = [each.but(stopped=why) if each == plan else each for each in keeping.plans_of(game, seat)]
    see_why = Button("See why", typed("plan", stopped=True), acts=False, only=game.seats[seat].user)
    text = f"{player(seat)}, your plans have stopped, so it is your move."
    return keeping.storing(game, seat, left), game.post("notice", text, seat, buttons=(see_why, PLAY))


def _handing_back(game: Game, posts: list[Post], caller: int | None) -> list[Post]:
    """The last plan's post pings whoever the game now waits for, unless they are still here."""
    if not game.live:
        return posts
    waited = game.users(*(seat for seat in (game.waiting_on, game.on_the_clock) if seat != caller))
    index = max(index for index, post in enumerate(posts) if post.kind == "order")
    last = posts[index]
    buttons = going_on_with(last.buttons, PLAY, PLAN_AHEAD)
    last = replace(last, pings=tuple(dict.fromkeys((*last.pings, *waited))), buttons=buttons)
    return [*posts[:index], last, *posts[index + 1 :]]
