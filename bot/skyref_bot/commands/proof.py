"""/verify, /game export and /game reseal."""

import json
from collections.abc import Sequence
from typing import Any

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command
from skyref_bot.model.declaration import declared_in
from skyref_bot.model.game import Entry, Game
from skyref_bot.model.reply import Button, File, Reply
from skyref_bot.model.request import typed
from skyref_bot.model.seal import Roll
from skyref_bot.web.checker import checker_page
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.words import counted
from skyref_rules.dice.luck import describe, luck
from skyref_rules.dice.proof import fault
from skyref_rules.journal.export import FORMAT, Tampered, verify
from skyref_rules.play.fields import Count, Name, may

_CHECKER = Button("Checker page", typed("verify", page=True), acts=False)
_LONGEST_RECEIPT = 1200


class Verify(Command):
    """Check one roll, or every roll and entry of the game"""

    roll: Count | None = may("The roll's number")
    anchor: Name | None = may("For a roll from another game or none: the first characters of the anchor in its Proof")
    page: bool = may("Send the page that checks dice without the bot", False)


async def check(command: Verify, call: Call) -> Reply:
    if command.page:
        text = "Save this page and open it in any browser. It checks a Proof, an export or a report with no network."
        return Reply(text, private=True, files=(File("skyref-checker.html", checker_page().encode()),))
    game, seals = call.latest, call.store.seals
    if command.roll and command.anchor:
        return _one(await seals.roll_under(call.place, command.anchor.lower(), command.roll), command.roll)
    if command.roll:
        owner = game.id if game and (game.live or command.roll <= game.seal.rolls) else None
        return _one(next(iter(await seals.rolls(call.place, owner, command.roll)), None), command.roll)
    if game is None:
        loose = await seals.rolls(call.place, None)
        return _channel(loose)
    rolls, entries = await history(call, game)
    return _whole(game, rolls, entries)


def _one(roll: Roll | None, number: int) -> Reply:
    if roll is None:
        raise Unreadable(f"roll: there is no roll {number} here.")
    problem, written = fault(roll.receipt), json.dumps(roll.receipt.as_json(), ensure_ascii=False)
    lines = [
        f"Roll {number} fails its check. {problem}"
        if problem
        else f"Roll {number} holds: its secret leads to the anchor and gives these dice."
    ]
    if roll.receipt.declared:
        lines.append(declared_in(roll.receipt.declared))
    # A backtick in the salt could not be shown faithfully as code.
    inline = len(written) <= _LONGEST_RECEIPT
    lines.append(code(written.replace("`", r"\u0060")) if inline else "Its receipt is attached.")
    files = () if inline else (File(f"roll-{number}.json", written.encode()),)
    facts = {"rolls": 1, "receipt": roll.receipt.as_json()}
    return Reply(
        "\n".join(lines),
        "refused" if problem else "ok",
        facts=facts,
        receipt=roll.receipt,
        files=files,
        buttons=(_CHECKER,),
    )


def _channel(rolls: list[Roll]) -> Reply:
    previous = None
    for number, roll in enumerate(rolls, 1):
        if (
            problem := "It is missing."
            if roll.number != number
            else fault(roll.receipt, previous if roll.receipt.n > 1 else None)
        ):
            return Reply(f"Roll {number} fails its check. {problem}", "refused", facts={"rolls": number - 1})
        previous = bytes.fromhex(roll.receipt.secret)
    text = (
        f"This channel's {counted(len(rolls), 'roll')} checked: all hold.\n{_luck(rolls)}"
        if rolls
        else "Nothing has been rolled here yet."
    )
    return Reply(text, facts={"rolls": len(rolls)})


def _whole(game: Game, rolls: list[Roll], entries: list[Entry]) -> Reply:
    try:
        checked = verify(export_of(game, rolls, entries))
    except Tampered as error:
        return Reply(f"The check fails. {error}", "refused")
    lines = [f"{counted(checked.rolls, 'roll')} and {counted(checked.entries, 'entry', 'entries')} checked: all hold."]
    lines += [f"{name}: {line}" for name, line in luck_by_player(game, rolls).items()]
    if checked.declared:
        lines.append(f"Declared before the dice were drawn: {len(checked.declared)} of them. Each Proof has the link.")
    if real := sum("faces" in entry.body for entry in entries):
        lines.append(f"Not proved: {counted(real, 'roll')} of real dice.")
    lines.append(f"Last hash {checked.last_hash[:8]}. To check without the bot, use {code('/game export')}.")
    return Reply("\n".join(lines), facts={"rolls": checked.rolls, "entries": checked.entries}, buttons=(_CHECKER,))


def luck_by_player(game: Game, rolls: Sequence[Roll]) -> dict[str, str]:
    return {name: _luck([roll for roll in rolls if roll.seat == seat]) for seat, name in enumerate(game.names)}


def _luck(rolls: Sequence[Roll]) -> str:
    return describe(luck(die for roll in rolls for die in roll.receipt.dice))


async def history(call: Call, game: Game) -> tuple[list[Roll], list[Entry]]:
    return await call.store.seals.rolls(game.place, game.id), await call.store.games.entries(game.id)


def export_of(game: Game, rolls: Sequence[Roll], entries: Sequence[Entry]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": game.id,
        "system": game.battle.system,
        "players": game.names,
        "entry_count": game.entries,
        "last_hash": game.last_hash,
        "journal": [entry.body | {"hash": entry.hash} for entry in entries],
        "receipts": [roll.receipt.as_json() for roll in rolls],
    }


async def chosen_game(call: Call, number: int | None) -> Game:
    """The channel's latest game, or an earlier one that was played in it."""
    game = call.game if number is None else await call.store.games.numbered(number)
    if game is None or game.place != call.place:
        raise Refused(f"Game {number} was not played in this channel.")
    return game


EARLIER_GAME = "The number of an earlier game in this channel"


class ExportGame(Command):
    """The whole game as a file, to keep or to check without the bot"""

    game: Count | None = may(EARLIER_GAME)


async def export(command: ExportGame, call: Call) -> Reply:
    game = await chosen_game(call, command.game)
    rolls, entries = await history(call, game)
    data = json.dumps(export_of(game, rolls, entries), ensure_ascii=False, indent=1).encode()
    text = (
        f"Game {game.id}: {counted(game.entries, 'entry', 'entries')}, last hash {game.last_hash[:8]}.\n"
        f"Check it with the checker page, or with {code('skyref verify FILE')}."
    )
    facts = {"entries": game.entries, "rolls": len(rolls), "last_hash": game.last_hash}
    return Reply(text, facts=facts, files=(File(f"game-{game.id}.json", data),), buttons=(_CHECKER,))


class Reseal(Command):
    """Start a new run of secret dice, in case the coming ones have been seen"""


async def reseal(command: Reseal, call: Call) -> Outcome:
    call.may_act()
    call.ref.stop_if_objected()
    reply = Reply("The dice have a new seal. The next command in this game salts it.")
    return Outcome(reply, entry="final", reseal=True)
