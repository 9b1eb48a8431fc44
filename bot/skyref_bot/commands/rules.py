"""/rule, with the buttons that lead from a rule to the command that applies it."""

from collections.abc import Sequence
from typing import Annotated, Any

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import As, Command, Spec
from skyref_bot.calls.wording import check_your_book
from skyref_bot.commands import completion
from skyref_bot.model.reply import Button, Reply, Status, Wording
from skyref_bot.model.request import typed
from skyref_rules.core.basis import BaseGame, Clause, Reading
from skyref_rules.core.marks import bold, code, link
from skyref_rules.core.words import clipped
from skyref_rules.lookup.cues import COMMAND_FOR
from skyref_rules.lookup.search import Answer, ask
from skyref_rules.play.fields import need
from skyref_rules.rulebook import CLAUSES, notes_on, system_of

_PARTS = ("readings", "defaults", "command")
"""A button asks for one of these by putting it before the clauses' ids."""
_SHORT_CLAUSE = 65
"""In words. The rest of a longer clause goes behind a button."""
_MOST_FIELDS = 5
"""Discord's limit for a box."""
_TYPED_KINDS = ("text", "lines", "choice")


class Rule(Command):
    """Ask a rules question in your own words"""

    question: Annotated[str, As(completes=completion.clauses)] = need("A question, a title or a clause id")


async def rule(command: Rule, call: Call) -> Reply:
    ids = list(dict.fromkeys(command.question.split()))
    part = ids.pop(0) if len(ids) > 1 and ids[0] in _PARTS else None
    if ids and all(clause_id in CLAUSES for clause_id in ids):
        clauses = [CLAUSES[clause_id] for clause_id in ids]
        return _part(part, clauses, call) if part else _in_full(clauses, call)
    answer = ask(command.question, call.game.battle.system if call.live else None)
    return _answered(answer, call) if answer.answered else _unanswered(answer, call)


def _answered(answer: Answer, call: Call) -> Reply:
    best, *others = answer.clauses
    before, _, after = best.text.partition(answer.passage)
    buttons = [*_note_buttons([best]), *_command_button(best, call), *(_clause_button("Or", c) for c in others)]
    notes = []
    if answer.sure and len(best.text.split()) <= _SHORT_CLAUSE:
        rest = f"{before}…{after}" if before and after else before + after
        notes = [f"Also: {rest.strip()}"] if rest else []
    elif before or after:
        buttons.insert(0, Button("Whole rule", typed("rule", question=best.id), acts=False))
    if answer.sure:
        wording = Wording(answer.passage, notes=(*notes, _heading(best)), sources=(_source(best),))
    else:
        doubt = f"This is only the closest rule, and may not answer you: {_heading(best)}."
        wording = Wording(doubt, notes=(answer.passage,), sources=(_source(best),))
    return _reply(wording, answer.clauses, buttons, sure=answer.sure)


def _unanswered(answer: Answer, call: Call) -> Reply:
    first, *rest = [*(_default(note, call) for note in answer.defaults), answer.why]
    buttons = [_clause_button("Nearest", clause) for clause in answer.clauses]
    return _reply(Wording(first, notes=tuple(rest)), answer.clauses, buttons, "unanswered", sure=False)


def _in_full(clauses: Sequence[Clause], call: Call) -> Reply:
    first, *rest = [line for clause in clauses for line in (bold(_heading(clause)), clause.text)]
    sources = tuple(dict.fromkeys(map(_source, clauses)))
    buttons = [*_note_buttons(clauses), *(_command_button(clauses[0], call) if len(clauses) == 1 else ())]
    return _reply(Wording(first, notes=tuple(rest), sources=sources), clauses, buttons)


def _part(part: str, clauses: Sequence[Clause], call: Call) -> Reply:
    if part == "readings" and _readings(clauses):
        lines = [f"{note.question} {note.text} (Our reading: {note.reason}.)" for note in _readings(clauses)]
        wording = Wording("Where the document is unclear or silent, Skyref reads it this way.", tuple(lines))
    elif part == "defaults" and _base_game(clauses):
        lines = [
            _default(note, call) if note.source else f"{note.text} ({check_your_book(note)}.)"
            for note in _base_game(clauses)
        ]
        wording = Wording("The document leaves these to the base game.", tuple(lines))
    elif part == "command" and clauses[0].id in COMMAND_FOR:
        wording = _how_to_type(call.table[COMMAND_FOR[clauses[0].id].removeprefix("/")])
    else:
        return _in_full(clauses, call)
    return _reply(wording, clauses, ())


def _reply(
    wording: Wording, cited: Sequence[Clause], buttons: Sequence[Button], status: Status = "ok", *, sure: bool = True
) -> Reply:
    cites = tuple(clause.id for clause in cited)
    return Reply(wording, status, facts={"sure": sure}, cites=cites, buttons=tuple(buttons))


def _heading(clause: Clause) -> str:
    return f"{clause.title} ({clause.document.game})"


def _source(clause: Clause) -> str:
    return f"{link(clause.document.title, clause.document.url)}: {clause.section}"


def _default(note: BaseGame, call: Call) -> str:
    text = f"Base-game default, not checked against the book: {note.text} (Source: {note.source}.)"
    if note.setting and call.live and (agreed := call.live.match.settings.get(note.setting.name)):
        return f"{text} This game has agreed on {agreed} for {note.setting.name}."
    return text


def _readings(clauses: Sequence[Clause]) -> list[Reading]:
    return list(dict.fromkeys(note for clause in clauses for note in notes_on(clause) if isinstance(note, Reading)))


def _base_game(clauses: Sequence[Clause]) -> list[BaseGame]:
    return list(dict.fromkeys(note for clause in clauses for note in notes_on(clause) if isinstance(note, BaseGame)))


def _note_buttons(clauses: Sequence[Clause]) -> list[Button]:
    ids, buttons = " ".join(clause.id for clause in clauses), []
    if readings := _readings(clauses):
        label = "Our reading" if len(readings) == 1 else "Our readings"
        buttons.append(Button(label, typed("rule", question=f"readings {ids}"), acts=False))
    if _base_game(clauses):
        buttons.append(Button("Base game", typed("rule", question=f"defaults {ids}"), acts=False))
    return buttons


def _command_button(clause: Clause, call: Call) -> list[Button]:
    if clause.id not in COMMAND_FOR:
        return []
    spec = call.table[COMMAND_FOR[clause.id].removeprefix("/")]
    has_units = call.seat is not None and call.game.battle.system == system_of(clause)
    explained = Button(f"Use /{spec.name}", typed("rule", question=f"command {clause.id}"), acts=False)
    return [_opening_button(spec, has_units=has_units) or explained]


def _clause_button(lead: str, clause: Clause) -> Button:
    return Button(clipped(f"{lead}: {clause.title}", 80), typed("rule", question=clause.id), acts=False)


def _opening_button(spec: Spec[Any], *, has_units: bool) -> Button | None:
    """A button that opens a box for the command's options, if a box can hold them. A tap alone runs nothing."""
    required = [option for option in spec.options.values() if option.required]
    if len(required) > _MOST_FIELDS or any(option.kind not in _TYPED_KINDS for option in required):
        return None
    optional = [
        option
        for option in spec.options.values()
        if not option.required and option.kind in _TYPED_KINDS and option.name not in ("rolled", "game")
    ]
    # A box needs its first field. Options that complete are names, which suit only a player with units.
    if has_units:
        optional.sort(key=lambda option: option.completes is None)
    else:
        optional = [option for option in optional if option.completes is None] or optional
    names = [option.name for option in (*required, *optional)][:_MOST_FIELDS]
    if not names:
        return None
    return Button(f"Use /{spec.name}", typed(spec.name), asks=names[0], also_asks=tuple(names[1:]))


def _how_to_type(spec: Spec[Any]) -> Wording:
    options = tuple(f"{code(option.name + ':')} {option.description}" for option in spec.options.values())
    return Wording(f"Type {code('/' + spec.name)}. {spec.description}.", options)
