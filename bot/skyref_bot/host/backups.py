"""`skyref backup` and `skyref restore`."""

import itertools
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from skyref_bot.commands.proof import export_of
from skyref_bot.config import HostError
from skyref_bot.service.service import Service, wall_clock
from skyref_bot.service.timers import Timers
from skyref_bot.service.workers import InProcess
from skyref_bot.store.opening import SIDE_FILES, checked_copy, claim
from skyref_bot.store.store import Store, open_store
from skyref_rules.core.words import counted
from skyref_rules.journal.export import Tampered, verify


@contextmanager
def working_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A private copy, on the same disk as `folder` so that it can be moved into place in one step."""
    with TemporaryDirectory(dir=folder, prefix=".skyref-") as scratch:
        checked_copy(source, copy := Path(scratch) / "copy.db")
        yield copy


def backup(database: Path, target: Path) -> None:
    if target.resolve() == database.resolve():
        raise HostError(f"{target} is the database itself; name another file for the backup.")
    if not target.parent.is_dir() or target.is_dir():
        raise HostError(f"The backup cannot go to {target}: name a file in a folder that exists.")
    with working_copy(database, target.parent) as copy:
        copy.replace(target)


async def verify_games(store: Store) -> int:
    """Check every game's journal and dice, and say how many games there are."""

    async def check(game_id: int) -> None:
        try:
            game = await store.games.numbered(game_id)
            assert game is not None
            verify(export_of(game, await store.seals.rolls(game.place, game.id), await store.games.entries(game.id)))
        except Tampered as error:
            raise HostError(f"Game {game_id} fails its check: {error}") from None
        except (ValueError, TypeError, AssertionError, zlib.error):
            raise HostError(f"Game {game_id} is damaged, and cannot be read.") from None

    games = await store.transact(store.games.numbers)
    for game_id in games:
        await store.transact(partial(check, game_id))
    return len(games)


async def restore(source: Path, database: Path) -> str:
    """The old database is kept beside the new, and nothing moves until the backup is checked and resealed."""
    lock = claim(database)
    try:
        with working_copy(source, database.parent) as copy:
            async with open_store(copy) as store:
                games = await verify_games(store)
                live = await Timers(Service(store, InProcess())).reseal_everything()
            kept = _set_aside(database)
            copy.replace(database)
    finally:
        lock.release()
    done = f"Restored {counted(games, 'game')}, and resealed the dice of the {live} still being played."
    return f"{done} The old database is {kept}." if kept else done


def _set_aside(database: Path) -> Path | None:
    names = (f"{database}.replaced-{wall_clock():%Y%m%d}-{number}" for number in itertools.count(1))
    kept, existed = next(Path(name) for name in names if not Path(name).exists()), database.exists()
    for suffix in (*SIDE_FILES, ""):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept if existed else None
