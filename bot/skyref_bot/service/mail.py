"""The outbox as a front end sees it. A post is removed after it is sent, so each arrives at least once."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

from skyref_bot.commands.season.telling import pictures
from skyref_bot.model.reply import File, Post, users_in
from skyref_bot.model.request import Request
from skyref_bot.pictures.picture import picture
from skyref_bot.service.service import Service
from skyref_bot.store.store import Store
from skyref_rules.core.marks import channel, code

_FIRST_RETRY = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=30)


class Mail:
    def __init__(self, service: Service) -> None:
        self._service, self.store, self.clock = service, service.store, service.clock

    async def due(self, most: int = 100) -> list[Post]:
        return await self.store.transact(partial(self.store.outbox.due, self.clock(), most))

    async def files_for(self, post: Post) -> tuple[File, ...]:
        if post.season is not None:
            return await self._service.work(post.place, partial(_season_for, post, post.season), slow=True)
        if post.game is None or post.board_at is None:
            return ()
        return await self._service.work(post.place, partial(_board_for, post, post.game, post.board_at), slow=True)

    async def sent(self, post: Post) -> None:
        async def job() -> None:
            self.store.outbox.remove(post)
            if post.kind == "absence-notice":
                await self._start_grace(post)

        await self.store.transact(job)

    async def _start_grace(self, notice: Post) -> None:
        """The absent player's three days run from when they could first have seen the notice."""
        game = await self.store.games.numbered(notice.game) if notice.game else None
        clock = game.notes.clock if game else None
        if game and clock and clock.notice_at and game.seats[clock.seat].user in notice.pings:
            notes = game.notes.but(clock=clock.but(notice_at=self.clock()))
            self.store.games.save(replace(game, notes=notes), game)

    async def reply_delivered(self, request: Request) -> None:
        await self._if_stored(request, self.store.outbox.drop_held)

    async def reply_lost(self, request: Request) -> None:
        """If its command counted, the channel has to see it."""
        await self._if_stored(request, self.store.outbox.release)

    async def replies_lost(self) -> None:
        await self.store.write(self.store.outbox.release_all)

    async def _if_stored(self, request: Request, change: Callable[[str], None]) -> None:
        if self.store.interactions.seen(request.id):
            await self.store.write(change, request.id)

    async def retry(self, post: Post) -> None:
        """Try again later, waiting twice as long each time."""
        wait = min(_FIRST_RETRY * 2 ** min(post.attempts, 10), _LONGEST_WAIT)
        await self.store.write(self.store.outbox.retry, post, self.clock() + wait)

    async def park(self, post: Post, why: str, *, channel_closed: bool = False) -> None:
        """Set a post aside until the channel's next command. Those it concerns are told once, at their own next."""

        async def job() -> None:
            self.store.outbox.park(post)
            if channel_closed:
                # Discord bans an address for too many refusals, so one stands for the whole backlog.
                self.store.outbox.park_again(post.place)
            if post.was_parked:
                return
            game = await self.store.games.numbered(post.game) if post.game else None
            league = await self.store.leagues.of(post.place.server)
            again = (
                f" A moderator's {code('/league setup')} sends it again."
                if league and league.channel == post.place.channel
                else " I try again at the next command there."
            )
            users = {*users_in(post.pings), *(game.users(*range(len(game.seats))) if game else ())}
            text = f"I could not post a message ({post.kind}) in {channel(post.place.channel)}: {why}.{again}"
            self.store.outbox.tell(users, post.place.server, text)

        await self.store.transact(job)


async def _season_for(post: Post, number: int, store: Store) -> tuple[File, ...]:
    season = await store.seasons.numbered(post.place.server, number)
    return pictures(season)[:1] if season else ()


async def _board_for(post: Post, game_id: int, entry: int, store: Store) -> tuple[File, ...]:
    games = store.games
    game, position = await games.numbered(game_id), await games.position_after(game_id, entry)
    if game is None or position.battle.board is None:
        return ()
    since, whole_turn = post.board_since, post.kind == "turn-report"
    if whole_turn:
        # The entry that ends a turn has already moved the count on.
        turn, since = await games.turn_around(game_id, entry)
        position = position.but(match=position.match.but(turn=turn))
    earlier = () if since is None else await games.positions_between(game, since, entry)
    reader = game.seat_of(post.pings[0]) if post.kind == "nudge" and post.pings else None
    sides = () if reader is None else (reader,)
    return (picture(position, game.names, since=earlier, whole=whole_turn, sides=sides),)
