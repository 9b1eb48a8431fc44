"""The `skyref` program. Each subcommand imports what it needs, so none pays for another's libraries."""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from skyref_bot.store.opening import StoreError
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import plain

app = typer.Typer(
    help="A referee for tabletop wargames played by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def play(
    database: Annotated[
        Path | None, typer.Option(help="Where games are kept. By default, apart from the bot's.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Answer each line with one line of JSON.")] = False,
    files: Annotated[Path, typer.Option(help="Where pictures and exports are saved.")] = Path(),
    now: Annotated[str | None, typer.Option(help="Stop the clock at this time, like 2026-01-05T12:00Z.")] = None,
) -> None:
    """Play at the terminal table, with no token."""
    from skyref_bot.terminal.play import play

    asyncio.run(play(database or user_data_path("skyref") / "table.db", files, _time(now), as_json=json))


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
    """Check a game's export, offline."""
    from skyref_rules.journal import export

    checked = export.verify(export.read_export(file.read_bytes()))
    print(f"It holds: {checked.entries} entries and {checked.rolls} rolls. Last hash: {checked.last_hash}")


@app.command()
def checker(file: Path) -> None:
    """Write the web page that checks dice in a browser."""
    from skyref_bot.web.checker import checker_page

    file.write_text(checker_page(), encoding="utf-8")
    print(f"Saved {file}.")


def main() -> None:
    try:
        app()
    except (Unreadable, StoreError) as error:
        sys.exit(plain(str(error)))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
