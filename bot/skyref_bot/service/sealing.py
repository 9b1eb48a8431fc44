"""Spends rolls from a seal, and opens the next seal when one runs out."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.wording import carried
from skyref_bot.model.declaration import declared_in
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import CommandInput, typed
from skyref_bot.model.seal import Draw, Seal
from skyref_rules.core.dice import RealDice
from skyref_rules.core.marks import code
from skyref_rules.core.words import quoted
from skyref_rules.dice.proof import Receipt


class Undeclared(Exception):
    """A roll has to be declared first. Its dice had the old salt, and are thrown away unseen with all that it wrote."""

    def __init__(self, game: Game, command: CommandInput) -> None:
        super().__init__("a roll was not declared")
        self.game, self.command = game, command


async def seal_entry(call: Call, outcome: Outcome, game: Game, body: dict[str, object]) -> tuple[Reply, Game]:
    """Adds to an entry's body, in the order that a verifier expects: salt the seal, spend a roll, open the next."""
    reply, dice, seals, seal = outcome.reply, outcome.dice, call.store.seals, game.seal
    salt = outcome.salt or call.request.id
    draw = dice if isinstance(dice, Draw) and dice.drawn else None
    if draw and draw.declared:
        if seal.salt != draw.salt:
            seal, body["salt"] = seals.salt(seal, draw.salt), draw.salt
        body["declared"] = draw.declared
        reply = reply.with_footer(declared_in(draw.declared))
    elif draw and game.dice == "declared":
        raise Undeclared(game, outcome.author.command if outcome.author else call.command)
    elif seal.id and seal.salt is None and game.match.stage == "playing" and salt:
        seal, body["salt"] = seals.salt(seal, salt), salt
        reply = reply.with_footer(f"The dice are salted with {quoted(salt)}.")
    if isinstance(dice, RealDice) and dice.drawn:
        body["faces"] = dice.drawn
    elif draw:
        receipt = draw.receipt()
        seal = seals.spend(seal, outcome.author.seat if outcome.author else None, receipt)
        body["roll"] = {"n": receipt.n, "dice": receipt.dice}
        reply = _proved(reply, seal, receipt)
    if seal.spent or outcome.reseal:
        seal = Seal.after(seal)
    if not seal.id:
        seal, body["anchor"] = await seals.open(game.place, game.id, seal), seal.anchor
        reply = replace(reply, facts={**reply.facts, "anchor": seal.anchor})
        reply = reply.with_footer(f"{'New dice' if game.entries else 'Dice'} anchor: {code(seal.anchor)}")
    return reply, game if seal is game.seal else replace(game, seal=seal)


async def spend_channel_roll(call: Call, reply: Reply, draw: Draw) -> Reply:
    seals, seal = call.store.seals, draw.seal
    if new := not seal.id:
        seal = await seals.open(call.place, None, seal)
    if seal.salt is None:
        seal = seals.salt(seal, draw.salt)
    receipt = draw.receipt()
    seal = seals.spend(seal, None, receipt)
    reply = _proved(reply, seal, receipt).with_footer(f"Roll {seal.rolls} in this channel")
    if new:
        reply = reply.with_footer(f"This channel's anchor is new with this roll: {code(seal.anchor)}")
    if seal.spent:
        seal = await seals.open(call.place, None, Seal.after(seal))
        reply = reply.with_footer(f"That seal is spent. The next anchor is {code(seal.anchor)}")
    return reply


def _proved(reply: Reply, seal: Seal, receipt: Receipt) -> Reply:
    proof = Button("Proof", typed("verify", roll=str(seal.rolls), anchor=seal.anchor[:12]), acts=False)
    return replace(reply, receipt=receipt, buttons=(*reply.buttons, carried(proof)))
