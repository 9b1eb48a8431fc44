"""/undo, /amend, /override and /game set: putting things right without a second roll."""

from dataclasses import replace
from typing import Annotated

from skyref_bot.calls.acting import as_command
from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import propose
from skyref_bot.calls.running import carry_out
from skyref_bot.calls.spec import As, Command, may, need
from skyref_bot.calls.wording import check_your_book
from skyref_bot.commands import completion
from skyref_bot.commands.options import Modifier, Name, Sentence
from skyref_bot.model.game import LastRoll
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Typed
from skyref_rules.core.basis import BaseGame, Setting
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import clean, code
from skyref_rules.core.names import pick
from skyref_rules.core.numbers import read_measure, read_whole, show, signed
from skyref_rules.core.words import clipped, quoted
from skyref_rules.play.action import Action
from skyref_rules.rulebook import settings_of


class Undo(Command):
    """Take back your last entry, if it rolled no dice"""


async def undo(command: Undo, call: Call) -> Outcome:
    seat, game = call.may_act(set_up=True).seat, call.game
    if not game.notes.slips or game.notes.slips_by != seat:
        raise Refused(
            "You have nothing to undo. Only your own last entry can go, and not once it has rolled dice, made a "
            f"declaration, ended a turn or been followed by anyone else's. Try {code('/amend')} or {code('/dispute')}."
        )
    *earlier, slip = game.notes.slips
    (entry,) = await call.store.games.entries(game.id, slip, 1)
    position = await call.store.games.position_after(game.id, slip - 1)
    notes = game.notes.but(slips=tuple(earlier), undone=(*game.notes.undone, slip))
    reply = Reply(f"Entry {slip} is undone: {code(clipped(entry.body['command'], 200))}", facts={"undone": slip})
    return Outcome(reply, replace(game, position=position, notes=notes), "note")


class Amend(Command):
    """Propose ruling the last roll again, on the same faces"""

    modifier: Modifier = need("The modifier it should have had, in place of the one it had")


async def amend(command: Amend, call: Call) -> Outcome:
    call.may_act()
    game, last = call.game, call.game.notes.last_roll
    if last is None:
        raise Refused("Nothing has been rolled in this game yet.")
    if not call.agreed:
        _with_modifier(last, command.modifier)
        was = last.command.options.get("modifier", "none")
        return propose(
            call,
            f"ruling entry {last.entry} on the same faces with modifier {signed(command.modifier)} in place of {was}",
        )

    before, after = [await call.store.games.position_after(game.id, n) for n in (last.entry - 1, last.ruled_in)]
    again = _with_modifier(last, command.modifier)
    replaying = replace(call, latest=replace(game, position=before), replay=last.faces)
    done = await carry_out(replaying, again, last.seat, overridden=last.overridden)
    if done.reply.status != "ok":
        return done
    note = f"Entry {last.entry} is ruled again on the same faces."
    if game.battle == after.battle:
        notes = game.notes.but(
            last_roll=last.but(command=again, ruled_in=game.entries + 1),
            amended=game.notes.amended | {game.entries + 1: last.entry},
            undone=(*game.notes.undone, last.ruled_in),
        )
        position = game.position.but(battle=(done.game or replaying.game).battle)
        return Outcome(done.reply.with_notes(note), replace(game, position=position, notes=notes), "final")
    advice = (
        f"The table has changed since, so I have left it alone: use {code('/wound')} or {code('/dispute')} to match."
    )
    reply = replace(done.reply, buttons=tuple(button for button in done.reply.buttons if not button.acts))
    return Outcome(reply.with_notes(f"{note} {advice}"), entry="final")


def _with_modifier(last: LastRoll, modifier: int) -> Typed:
    """The roll's action with another modifier, or for a roll that was no action, its command."""
    if last.action is None:
        return last.command.plus(modifier=str(modifier))
    action = Action.from_json(last.action)
    if "modifier" not in type(action).model_fields:
        raise Refused(f"The roll in entry {last.entry} takes no modifier.")
    return as_command(action.model_copy(update={"modifier": modifier}), f"entry {last.entry}, modifier {modifier}")


class Override(Command):
    """Propose allowing your last refused action, for a rule that the bot lacks"""

    reason: Sentence = need("The spell, ability or house rule that allows it")


async def override(command: Override, call: Call) -> Outcome:
    seat, refused = call.may_act().seat, call.game.notes.refused
    if seat not in refused:
        raise Refused("The rules have refused you nothing that could be overridden.")
    action, why = refused[seat].command, refused[seat].why
    summary = f"allowing {code(clipped(clean(action.line()), 300))} because of {quoted(command.reason, 300)}"
    call.ref.say(f"It was refused: {why}")
    return propose(call, summary, action, overrides=True)


class Set(Command):
    """List this game's settings, or propose changing one"""

    setting: Annotated[str, As(completes=completion.settings)] | None = may("A reading or a base-game default")
    value: Annotated[Name, As(completes=completion.setting_values)] | None = may("Its new value")


async def change_setting(command: Set, call: Call) -> Outcome | Reply:
    match, notes = call.game.match, settings_of(call.game.battle.system)
    settings = {name: note.setting for name, note in notes.items() if note.setting}
    if command.setting is None:
        lines = [f"Settings. Propose a change with {code('/game set setting: value:')}."]
        for name, setting in settings.items():
            note, others = notes[name], f" ({', '.join(setting.choices)})" if setting.choices else ""
            basis = (
                "Agreed"
                if name in match.settings
                else check_your_book(note)
                if isinstance(note, BaseGame)
                else "Our reading"
            )
            lines.append(f"• {code(name)} = {match.settings.get(name, setting.default)}{others}. {basis}.")
        return Reply(
            "\n".join(lines), facts={name: match.settings.get(name, s.default) for name, s in settings.items()}
        )

    call.may_act()
    setting = pick(command.setting, settings, "setting")
    if command.value is None:
        raise Missing("value", f"Give a value for {setting.name}: {', '.join(setting.choices) or 'a number'}.")
    value = _value(setting, command.value)
    if not call.agreed:
        return propose(
            call, f"setting {setting.name} to {value}, from {match.settings.get(setting.name, setting.default)}"
        )
    game = call.game.with_match(match.but(settings=match.settings | {setting.name: value}))
    return Outcome(Reply(f"For this game, {setting.name} is {value}."), game, "final")


def _value(setting: Setting, typed: str) -> str:
    try:
        if setting.choices:
            return pick(typed, {choice: choice for choice in setting.choices}, "value")
        if setting.whole:
            return str(read_whole(typed, setting.whole[0], setting.whole[-1]))
        if not (value := read_measure(typed)):
            raise Unreadable("it must be above 0.")
        return str(value) if "/" in show(value) else show(value)
    except Unreadable as error:
        raise Unreadable(f"value: {error}") from None
