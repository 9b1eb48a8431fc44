"""Stores what a command did: its dice, its entry in the journal, and all that follows from them."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.commands import bulletins
from skyref_bot.model.game import Game, LastRoll, Refusal
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_bot.model.seal import Draw, Seal
from skyref_bot.service import schedule
from skyref_rules.core.dice import RealDice
from skyref_rules.core.marks import clean, code
from skyref_rules.core.words import clipped, quoted

_LONGEST_COMMAND = 2000
_MOST_SLIPS = 20


async def record(call: Call, reply: Reply) -> Reply:
    """Store a command that succeeded."""
    if call.roll and call.roll.drawn:
        if isinstance(call.roll, RealDice):
            reply = _adding(reply, "Real dice, unproved.")
        elif not call.rolls_for_game:
            reply = await _channel_roll(call, reply, call.roll)
    if call.latest is None or not (call.live or call.entered):
        return reply
    if call.entered:
        reply = await _journal(call, reply)
    await save(call)
    return reply


def record_refusal(call: Call, reply: Reply) -> Reply:
    """Store nothing but what the rules refused, so that the players can override it."""
    call.latest, call.posts = call.before, []
    if not call.live:
        return reply
    if call.acting and call.ref.objects and call.seat is not None and not call.agreed:
        refusal = Refusal(command=call.command, why=clipped(call.ref.objections[0].text, 300))
        call.jot(refused=call.game.notes.refused | {call.seat: refusal})
        call.store.games.save(call.game, call.live)
        if not reply.facts.get("would_break"):
            reply = _adding(reply, f"If a spell or ability allows it: {code('/override')}.")
    watch = call.game.notes.watch
    if watch and watch.offered and watch.seat == call.seat and reply.private:
        reply = _adding(reply, f"You still count as absent, until a command succeeds. Try {code('/status')}.")
    return reply


async def save(call: Call) -> None:
    """Wind the game's clocks, and store it if anything about it has changed."""
    game, store = call.game, call.store
    heard_from = game.seat_of(call.person.id) if call.person.id else None
    game = schedule.watching(_renamed(game, call, heard_from), call.now, heard_from)
    if game == call.before and not call.posts and (game.wake_at is None or game.wake_at > call.now):
        return
    old = call.before.notes.watch if call.before else None
    if old and old.nudges and old.since != (game.notes.watch and game.notes.watch.since):
        store.outbox.drop_nudges(game.place)
    if any(seat.forgotten for seat in game.seats):
        game = _without_forgotten_ids(game)
    call.latest = replace(game, wake_at=schedule.wake_at(game, call.now, store.uptime.downtime))
    store.games.save(call.latest, call.live)


def _without_forgotten_ids(game: Game) -> Game:
    """Someone who asked to be forgotten keeps their id only while they have play left."""
    gone = game.match.out if game.live else range(len(game.seats))
    seats = (replace(seat, user="") if seat.forgotten and n in gone else seat for n, seat in enumerate(game.seats))
    return replace(game, seats=tuple(seats))


def _renamed(game: Game, call: Call, seat: int | None) -> Game:
    if seat is None or game.seats[seat].forgotten or game.seats[seat].name == call.person.name:
        return game
    seats = list(game.seats)
    seats[seat] = replace(seats[seat], name=call.person.name)
    return replace(game, seats=tuple(seats))


async def _journal(call: Call, reply: Reply) -> Reply:
    before, n = call.live, call.game.entries + 1
    # The log names whoever typed the command, even when it carried out another's proposal.
    seat = call.game.seat_of(call.person.id) if call.person.id else None
    rolled = call.roll if call.roll and call.roll.drawn and call.rolls_for_game else None
    if rolled and not call.game.match.begun:
        call.play(match=call.game.match.but(begun=True))
    reply = _lapse(call, reply, rolled=bool(rolled))
    body: dict[str, object] = {"n": n, "at": call.now.isoformat(), "seat": seat}
    if before is None:
        body |= {"game": call.game.id, "system": call.game.battle.system}
    reply = await _seal(call, reply, body)
    reply = await bulletins.follow(call, reply)

    game = call.game
    moved = before is None or game.position != before.position
    command = clean(call.asked.line())
    body |= {"turn": before.match.turn if before else 1, "command": clipped(command, _LONGEST_COMMAND)}
    body |= {"text": reply.text, "cites": list(reply.cites)}
    call.latest = call.store.games.append(game, body, moved=moved)
    _note(call, n, seat, moved=moved, faces=tuple(face for _, face in rolled.drawn) if rolled else None)
    roll = f"Roll {call.game.seal.rolls} · " if reply.receipt else ""
    return _adding(replace(reply, facts={**reply.facts, "entry": n}), f"{roll}Entry {n} · {call.game.last_hash[:8]}")


def _lapse(call: Call, reply: Reply, *, rolled: bool) -> Reply:
    """A proposal was made about one position, and does not carry over to the next."""
    before, game = call.live, call.game
    proposal = game.match.proposal
    if not (before and proposal and proposal.lapses and proposal == before.match.proposal):
        return reply
    if not rolled and game.battle == before.battle and game.match.but(disputes=()) == before.match.but(disputes=()):
        return reply
    call.play(match=game.match.but(proposal=None))
    return _adding(reply, f"Play has moved on, so the proposal in entry {proposal.id} lapses.")


def _note(call: Call, n: int, seat: int | None, *, moved: bool, faces: tuple[int, ...] | None) -> None:
    """Keep track of what can still be amended, overridden and undone."""
    game, old = call.game, call.game.notes
    new_turn = call.live is None or game.match.turn != call.live.match.turn
    notes: dict[str, object] = {}
    if faces and call.seat is not None:
        notes["last_roll"] = LastRoll(
            entry=n, ruled_in=n, seat=call.seat, command=call.command, faces=faces, overridden=call.ref.overridden
        )
    # Overriding a refusal of something that has since been done would be a second go at it.
    refusal = old.refused.get(call.seat) if call.seat is not None else None
    if new_turn or (refusal and refusal.command.name == call.command.name and not game.match.proposal):
        notes["refused"] = {other: kept for other, kept in old.refused.items() if other != call.seat and not new_turn}
    if seat is not None and (call.entered != "note" or moved):
        notes["last_acted"] = old.last_acted | {seat: n}
    if moved and call.entered == "slip" and not (faces or new_turn or game.match.result):
        notes |= {"slips": (*(old.slips if old.slips_by == seat else ()), n)[-_MOST_SLIPS:], "slips_by": seat}
    elif faces or call.entered == "final" or (moved and (call.entered == "slip" or old.slips_by != seat)):
        notes |= {"slips": (), "slips_by": None}
    call.jot(**notes)


async def _seal(call: Call, reply: Reply, body: dict[str, object]) -> Reply:
    """In the order that a verifier expects: salt the open seal, spend a roll, open the next seal."""
    game, seals, seal = call.game, call.store.seals, call.game.seal
    if seal.id and seal.salt is None and game.match.stage == "playing" and call.salt:
        seal, body["salt"] = seals.salt(seal, call.salt), call.salt
        reply = _adding(reply, f"The dice are salted with {quoted(call.salt)}.")
    if call.rolls_for_game and isinstance(call.roll, RealDice) and call.roll.drawn:
        body["faces"] = call.roll.drawn
    elif call.rolls_for_game and isinstance(call.roll, Draw) and call.roll.drawn:
        receipt = call.roll.receipt()
        seal = seals.spend(seal, call.seat, receipt)
        body["roll"] = {"n": receipt.n, "dice": receipt.dice}
        reply = _proved(reply, seal, call.roll)
    if seal.spent or call.reseal:
        seal = Seal.after(seal)
    if not seal.id:
        seal, body["anchor"] = await seals.open(game.place, game.id, seal), seal.anchor
        reply = replace(reply, facts={**reply.facts, "anchor": seal.anchor})
        reply = _adding(reply, f"{'New dice' if game.entries else 'Dice'} anchor: {code(seal.anchor)}")
    if seal is not game.seal:
        call.latest = replace(game, seal=seal)
    return reply


async def _channel_roll(call: Call, reply: Reply, draw: Draw) -> Reply:
    seals, seal = call.store.seals, draw.seal
    if new := not seal.id:
        seal = await seals.open(call.place, None, seal)
    if seal.salt is None:
        seal = seals.salt(seal, draw.salt)
    seal = seals.spend(seal, None, draw.receipt())
    reply = _adding(_proved(reply, seal, draw), f"Roll {seal.rolls} in this channel")
    if new:
        reply = _adding(reply, f"This channel's anchor is new with this roll: {code(seal.anchor)}")
    if seal.spent:
        seal = await seals.open(call.place, None, Seal.after(seal))
        reply = _adding(reply, f"That seal is spent. The next anchor is {code(seal.anchor)}")
    seals.keep_for_channel(call.place, seal)
    call.wrote = True
    return reply


def _proved(reply: Reply, seal: Seal, draw: Draw) -> Reply:
    proof = Button("Proof", typed("verify", roll=str(seal.rolls), anchor=seal.anchor[:12]), acts=False)
    return replace(reply, receipt=draw.receipt(), buttons=(*reply.buttons, proof))


def _adding(reply: Reply, line: str) -> Reply:
    return replace(reply, text=f"{reply.text}\n{line}")
