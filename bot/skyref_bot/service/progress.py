"""Takes one command through all of its entries, and through the rolls that Skyref then makes by itself."""

from dataclasses import replace

from skyref_bot.calls.acting import as_command, perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Author, Outcome
from skyref_bot.calls.running import as_outcome, run
from skyref_bot.calls.wording import followed_by
from skyref_bot.commands.orders import carrying_out, pausing
from skyref_bot.commands.orders.reporting import Report
from skyref_bot.commands.panel.view import PLAY
from skyref_bot.commands.plans import keeping
from skyref_bot.model.game import AUTOMATIC_ROLL, Game
from skyref_bot.model.reply import Post, Reply
from skyref_bot.service import buttons, hand_over
from skyref_bot.service.recording import record, record_refusal
from skyref_rules.core.events import Event
from skyref_rules.core.marks import with_names
from skyref_rules.orders.running import has_lapsed
from skyref_rules.play.action import Action
from skyref_rules.play.turn import Done, EndTurn
from skyref_rules.position import Position
from skyref_rules.referee import state_of

_MOST_AUTOMATIC_ROLLS = 4


class Progress:
    """How far a command has got. All that it writes is one transaction, so an exception leaves none of it."""

    def __init__(self, call: Call, outcome: Outcome, hold_posts_in: list[Post] | None = None) -> None:
        self.call = call
        """As the command began."""
        self.last = outcome
        self.pinged: list[str] = []
        """Those whom its posts have pinged."""
        self.positions: list[Position] = []
        """Each that it has made."""
        self.events: list[Event] = []
        self.handed_over = False
        self._held_posts = hold_posts_in
        """If given, posts go there, to be sent after one that is yet to be written."""

    @property
    def call_now(self) -> Call:
        return self.call.on(self.last.game)

    async def record(self, call: Call, outcome: Outcome) -> Outcome:
        stored = await record(call, outcome) if outcome.reply.status == "ok" else record_refusal(call, outcome)
        for post in (*stored.posts, *_echo(call, stored)):
            if self._held_posts is None:
                send(post, stored.game, call)
            else:
                self._held_posts.append(post)
        self.handed_over |= isinstance(stored.action, Done | EndTurn)
        self.pinged += [user for post in stored.posts if post.place == call.place for user in post.pings]
        if stored.game and stored.entry and stored.game.position_at == stored.game.entries:
            self.positions.append(stored.game.position)
        self.events += stored.events
        self.last = stored
        return stored


async def seen_through(call: Call, outcome: Outcome) -> Outcome:
    """Record an outcome and all that follows from it. What comes back has the whole reply."""
    progress = Progress(call, outcome)
    stored = await progress.record(call, outcome)
    if stored.reply.status != "ok":
        return stored
    if stored.then:
        await _perform_next(progress, stored.then)
    if stored.runs_order is not None:
        # An agreement has an entry of its own, which leads the order's message.
        await run_order(progress, stored.runs_order, lead=stored.reply if stored.entry else None)
    while await _settle_a_paused_order(progress):
        pass
    await automatic_rolls(progress)
    sets_off_plans = keeping.are_set_off(call.live, progress.last.game, handed_over=progress.handed_over)
    return replace(await _handing_over(progress, to_a_plan=sets_off_plans), sets_off_plans=sets_off_plans)


async def _perform_next(progress: Progress, action: Action) -> None:
    first, command = progress.last, as_command(action, type(action).__name__)
    call = replace(progress.call_now, command=command)
    outcome = as_outcome(await run(call))
    if outcome.reply.status == "ok":
        await progress.record(call, outcome.saying(followed_by(first.reply, outcome.reply)))
    else:
        progress.last = first.saying(first.reply.with_notes(outcome.reply.wording.answer))


async def run_order(progress: Progress, seat: int, lead: Reply | None) -> None:
    call = progress.call_now
    report = await Report.resumed(call, seat, lead)
    if lead is None:
        report.notes += progress.last.reply.wording.notes
    ending = await carrying_out.carry_out(call, report, progress.record)
    await progress.record(progress.call_now, ending)


async def _settle_a_paused_order(progress: Progress) -> bool:
    """One that was waiting for this command goes on, or is dropped, in the same message. False if there is none."""
    call, last, game = progress.call, progress.last, progress.last.game
    if game is None or last.reply.private or call.latest is None or game.position_at == call.latest.position_at:
        return False
    for seat, paused in game.notes.under_way.items():
        handed_over = isinstance(last.action, Done | EndTurn) and call.seat == seat
        if handed_over or has_lapsed(pausing.state_for(game, seat), paused.running):
            await progress.record(progress.call_now, await carrying_out.stop(progress.call_now, seat, last.reply))
            return True
        if pausing.may_go_on(game, seat, paused):
            await run_order(progress, seat, last.reply)
            return True
    return False


def _echo(call: Call, stored: Outcome) -> tuple[Post, ...]:
    """An entry that was made from another channel is shown in the game's own."""
    game, reply = stored.game, stored.reply
    if not (game and stored.entry and game.place != call.place):
        return ()
    return (replace(game.post("notice", reply.text, buttons=reply.buttons), pings=reply.pings),)


async def automatic_rolls(progress: Progress) -> None:
    """Make the rolls that leave nobody a choice, such as initiative. Each has its own entry, in the same message."""
    for _ in range(_MOST_AUTOMATIC_ROLLS):
        game, reply = progress.last.game, progress.last.reply
        if not (game and _rolls_automatically(game) and game != progress.call.latest):
            break
        if (due := game.turns.automatic_roll(state_of(game.position, game.match.to_move))) is None:
            break
        seat, action = due
        command = as_command(action, AUTOMATIC_ROLL)
        call = replace(progress.call, command=command, latest=game, on_behalf_of=seat)
        outcome = perform(call, action)
        if outcome.reply.status != "ok":
            break
        stored = await progress.record(call, replace(outcome, author=Author(seat, command)))
        progress.last = stored.saying(followed_by(reply, stored.reply))


def _rolls_automatically(game: Game) -> bool:
    return game.live and not game.match.result and game.dice != "own"


async def _handing_over(progress: Progress, *, to_a_plan: bool) -> Outcome:
    """Whoever the game has just started to wait for hears of it, and of what they missed."""
    before, game = progress.call.live, progress.last.game
    if not (before and game and game.live) or game.position is before.position or progress.last.reply.private:
        return progress.last
    waited = [game.waiting_on] if (game.waiting_on, game.match.turn) != (before.waiting_on, before.match.turn) else []
    if game.on_the_clock != before.on_the_clock:
        waited.append(game.on_the_clock)
    if not waited and game.position_at == before.position_at:
        return progress.last
    known = (progress.call.person.id, *progress.pinged)
    last = progress.last
    if to_a_plan:
        # The post of a plan calls whoever is needed once it has run.
        last, waited = last.with_buttons(keeping.PLAN_AHEAD), []
    last = last.pinging(*(user for user in game.users(*waited) if user not in known))
    others = [seat for seat in waited if seat is not None and seat != game.seat_of(progress.call.person.id)]
    reply = await hand_over.add_next_buttons(
        progress.call.store.games,
        before,
        game,
        last.reply,
        others,
        progress.positions[:-1],
        progress.events,
    )
    return last.saying(reply)


def send(post: Post, game: Game | None, call: Call) -> None:
    game = game if post.game else None
    if post.kind == "nudge" and game and game.computer is not None:
        # The question is in the message above, and the player is at the table.
        return
    if post.kind == "nudge":
        post = replace(post, buttons=(*post.buttons, PLAY))
    text = with_names(post.text, game.marked_names) if game else post.text
    with_ids = buttons.with_ids(post.buttons, call.store, post.place, game, call.now)
    call.store.outbox.add(replace(post, text=text, buttons=with_ids))
