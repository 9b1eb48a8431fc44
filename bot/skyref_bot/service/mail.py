"""The outbox as a front end sees it. A post is removed after it is sent, so each arrives at least once."""

import asyncio
from datetime import timedelta
from functools import partial

from skyref_bot.commands.board_views import picture
from skyref_bot.model.reply import File, Post
from skyref_bot.service.service import Service
from skyref_rules.core.marks import channel, code

_FIRST_RETRY = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=30)


class Mail:
    def __init__(self, service: Service) -> None:
        self.store, self.clock = service.store, service.clock

    async def due(self, most: int = 100) -> list[Post]:
        return await self.store.transact(partial(self.store.outbox.due, self.clock(), most))

    async def files_for(self, post: Post) -> tuple[File, ...]:
        if post.game is None or post.board_at is None:
            return ()
        games = self.store.games
        game = await self.store.transact(partial(games.numbered, post.game))
        position = await self.store.transact(partial(games.position_after, post.game, post.board_at))
        return (await asyncio.to_thread(picture, position, game.names),) if game and position.battle.board else ()

    async def sent(self, post: Post) -> None:
        async def job() -> None:
            self.store.outbox.remove(post)

        await self.store.transact(job)

    async def retry(self, post: Post) -> None:
        """Try again later, waiting twice as long each time."""

        async def job() -> None:
            self.store.outbox.retry(post, self.clock() + min(_FIRST_RETRY * 2 ** min(post.attempts, 10), _LONGEST_WAIT))

        await self.store.transact(job)

    async def park(self, post: Post, why: str) -> None:
        """Set aside a post that cannot be delivered, and tell those it concerns at their next command."""

        async def job() -> None:
            game = await self.store.games.numbered(post.game) if post.game else None
            league = await self.store.leagues.of(post.place.server)
            again = (
                f" A moderator's {code('/league setup')} sends it again."
                if league and league.channel == post.place.channel
                else ""
            )
            users = {*post.pings, *(game.users(*range(len(game.seats))) if game else ())}
            text = f"I could not post a message ({post.kind}) in {channel(post.place.channel)}: {why}.{again}"
            self.store.outbox.park(post)
            self.store.outbox.tell(users, post.place.server, text)

        await self.store.transact(job)
