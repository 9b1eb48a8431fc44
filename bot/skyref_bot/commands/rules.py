"""/rule."""

from collections.abc import Sequence
from typing import Annotated

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import As, Command, need
from skyref_bot.calls.wording import check_your_book
from skyref_bot.commands import completion
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.core.basis import BaseGame, Clause, Reading
from skyref_rules.core.marks import bold, code, link
from skyref_rules.core.words import clipped
from skyref_rules.lookup.search import ask
from skyref_rules.lookup.uses import COMMAND_FOR
from skyref_rules.rulebook import CLAUSES, notes_on


class Rule(Command):
    """Ask a rules question in your own words"""

    question: Annotated[str, As(completes=completion.clauses)] = need("A question, a title or a clause id")


async def rule(command: Rule, call: Call) -> Reply:
    ids = list(dict.fromkeys(command.question.split()))
    if ids[1:] and all(clause_id in CLAUSES for clause_id in ids):
        lines = [line for clause_id in ids for line in _stated(CLAUSES[clause_id])]
        return Reply("\n".join(lines), cites=tuple(ids))

    answer = ask(command.question, call.game.battle.system if call.live else None)
    cites = tuple(clause.id for clause in answer.clauses)
    if not answer.answered:
        lines = [answer.why]
        if answer.gap and answer.gap.setting:
            lines.append(_note(answer.gap))
        if answer.clauses:
            lines += ["The nearest that they do say:", *_stated(answer.clauses[0])]
        return Reply("\n".join(lines), "unanswered", cites=cites, buttons=_others(answer.clauses[1:]))

    best, *others = answer.clauses
    *text, source = _stated(best)
    lines = [*text, *_notes(best)]
    if best.id in COMMAND_FOR:
        lines.append(f"To apply it: {code(COMMAND_FOR[best.id])}")
    if others:
        source += f"\nAlso near: {'; '.join(f'{other.title} ({other.document.game})' for other in others[:2])}."
    return Reply("\n".join([*lines, source]), cites=cites, buttons=_others(others))


def _stated(clause: Clause) -> list[str]:
    document = clause.document
    return [
        bold(f"{clause.title} ({document.game})"),
        clause.text,
        f"{link(document.title, document.url)}: {clause.section}",
    ]


def _notes(clause: Clause) -> list[str]:
    notes = notes_on(clause)
    gaps = [note for note in notes if isinstance(note, BaseGame) and not note.source]
    lines = [_note(note) for note in notes if note not in gaps]
    if gaps:
        topics = (
            gap.text[0].lower() + gap.text[1:].rstrip(".") + (f" (p. {gap.page})" if gap.page else "") for gap in gaps
        )
        lines.append(f"• Base game: check your book for {'; '.join(topics)}.")
    return lines


def _note(note: Reading | BaseGame) -> str:
    if isinstance(note, Reading):
        return f"• Our reading: {note.question} {note.text} ({note.reason[0].upper()}{note.reason[1:]}.)"
    return f"• {check_your_book(note)}. Unchecked default: {note.text}"


def _others(clauses: Sequence[Clause]) -> tuple[Button, ...]:
    return tuple(Button(clipped(f"Or: {c.title}", 80), typed("rule", question=c.id), acts=False) for c in clauses[:2])
