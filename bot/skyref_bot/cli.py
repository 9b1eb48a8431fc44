"""The `skyref` program. Each subcommand imports what it needs, so none pays for another's libraries."""

import asyncio
import io
import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from skyref_bot.config import Config, HostError, load
from skyref_bot.store.opening import StoreError
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import plain

app = typer.Typer(
    help="A referee for tabletop wargames played by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


ConfigFile = Annotated[Path | None, typer.Option("--config", help="The settings. By default, config.toml.")]
Database = Annotated[Path | None, typer.Option(help="The database, if not the one in the settings.")]


def _settings(file: Path | None, database: Path | None = None) -> Config:
    config = load(file)
    return config.model_copy(update={"database": database}) if database else config


@app.command()
def run(
    config: ConfigFile = None,
    or_play: Annotated[bool, typer.Option("--or-play", help="With no token, play on this computer.")] = False,
) -> None:
    """Run the Discord bot."""
    settings = _settings(config)
    if or_play and not settings.token.get_secret_value():
        print("No token, so you play on this computer. To connect to Discord, set SKYREF_TOKEN: see the README.")
        play(web=True)
        return
    settings.checked_token()
    from skyref_bot.slash.running import run

    asyncio.run(run(settings))


@app.command()
def play(
    database: Annotated[
        Path | None, typer.Option(help="Where games are kept. By default, apart from the bot's.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Answer each line with one line of JSON.")] = False,
    files: Annotated[Path, typer.Option(help="Where pictures and exports are saved.")] = Path(),
    now: Annotated[str | None, typer.Option(help="Stop the clock at this time, like 2026-01-05T12:00Z.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in a browser too, on this computer only.")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="For --web. By default, 8080 if it is free.")
    ] = None,
) -> None:
    """Play at the terminal table, with no token."""
    from skyref_bot.terminal.play import play

    if port is not None and not web:
        raise Unreadable("--port is for the touch table, so give --web too.")
    database = database or user_data_path("skyref") / "table.db"
    asyncio.run(play(database, files, _time(now), as_json=json, web=web, port=port))


def _time(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        when = datetime.fromisoformat(text)
    except ValueError:
        raise Unreadable(f"--now takes a time like 2026-01-05T12:00Z, not {text!r}.") from None
    return (when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)).replace(microsecond=0)


@app.command()
def demo(
    files: Annotated[Path, typer.Option(help="Where the board and the report are saved.")] = Path("skyref-demo"),
) -> None:
    """Play a short league game through the real commands, and save its board and report."""
    from skyref_bot.terminal.demo import demo

    asyncio.run(demo(files))


@app.command()
def verify(file: Path) -> None:
    """Check a game's export or report, or a roll's Proof, offline."""
    from skyref_bot.service.uploads import decoded
    from skyref_bot.web.checker.verdict import verdict

    print(verdict(decoded(file.read_bytes(), file.name)))


@app.command()
def checker(file: Path) -> None:
    """Write the web page that checks dice in a browser."""
    from skyref_bot.web.checker import checker_page

    file.write_text(checker_page(), encoding="utf-8")
    print(f"Saved {file}.")


@app.command()
def check(
    config: ConfigFile = None,
    database: Database = None,
    live: Annotated[
        str | None, typer.Option(metavar="CHANNEL", help="Try posting there too. Give the channel's id or its link.")
    ] = None,
) -> None:
    """Check the settings, the database and the token, and print the invite link."""
    from skyref_bot.host.checking import findings

    channel = None if live is None else _channel_id(live)

    async def report() -> bool:
        found = [finding async for finding in findings(_settings(config, database), channel)]
        for passed, text in found:
            print(f"{'ok     ' if passed else 'PROBLEM'} {text}")
        return all(passed for passed, _ in found)

    raise typer.Exit(0 if asyncio.run(report()) else 1)


def _channel_id(text: str) -> int:
    found = re.fullmatch(r"(?:https://[a-z.]+/channels/[0-9]+/)?([0-9]{1,20})", text.strip())
    if found is None:
        raise Unreadable(
            f"--live takes a channel's id or link, not {text!r}. In Discord, use Copy Link on the channel."
        )
    return int(found[1])


@app.command()
def backup(file: Path, config: ConfigFile = None, database: Database = None) -> None:
    """Copy the database to a file, even while the bot runs."""
    from skyref_bot.host.backups import backup

    backup(_settings(config, database).database, file)
    print(f"Saved {file}. Keep it private: it holds dice that have not been rolled yet.")


@app.command()
def restore(file: Path, config: ConfigFile = None, database: Database = None) -> None:
    """Check a backup, put it in the database's place, and reseal the dice. Stop the bot first."""
    from skyref_bot.host.backups import restore

    print(asyncio.run(restore(file, _settings(config, database).database)))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that is not UTF-8 should lose a letter, not the command.
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except (Unreadable, StoreError, HostError) as error:
        sys.exit(plain(str(error)))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
