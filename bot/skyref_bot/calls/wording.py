"""Turns a ruling into a reply: the answer, the working a step a line, then the sources."""

from collections.abc import Sequence

from skyref_bot.model.reply import Button, Reply, Status
from skyref_bot.model.request import typed
from skyref_rules.core.basis import BaseGame, Clause, Reading
from skyref_rules.core.marks import link
from skyref_rules.core.ruling import Ruling, Step, cited

MOST_STEPS = 24


def worded(ruling: Ruling, *buttons: Button, status: Status | None = None, after: Sequence[str] = ()) -> Reply:
    clauses = cited(ruling.steps)
    sections = list(dict.fromkeys((clause.document, clause.section) for clause in clauses))
    lines = [ruling.answer]
    for step in ruling.steps[:MOST_STEPS]:
        numbers = sorted({sections.index((b.document, b.section)) + 1 for b in step.bases if isinstance(b, Clause)})
        basis = "".join(f" {note}" for note in _notes(step)) + (f" {numbers}" if numbers else "")
        if step.text:
            lines.append(f"• {step.text}{basis}")
        else:
            lines[0] += basis
    if hidden := ruling.steps[MOST_STEPS:]:
        lines.append(f"• …and {len(hidden)} more steps like these.")
    lines += after
    for document in dict.fromkeys(document for document, _ in sections):
        parts = (f"[{number}] {section}" for number, (of, section) in enumerate(sections, 1) if of == document)
        game = "" if document.game in document.title else f"{document.game}, "
        lines.append(f"{game}{link(document.title, document.url)}: {', '.join(parts)}")
    ids = tuple(clause.id for clause in clauses)
    return Reply(
        "\n".join(lines),
        status or ("ok" if ruling.allowed else "refused"),
        facts=ruling.facts,
        cites=ids,
        buttons=(*buttons, *rules_button(ids)),
    )


def rules_button(ids: Sequence[str]) -> tuple[Button, ...]:
    return (Button("Rules", typed("rule", question=" ".join(ids)), acts=False),) if ids else ()


def check_your_book(note: BaseGame) -> str:
    return f"Base game: check your book{f', p. {note.page}' if note.page else ''}"


def _notes(step: Step) -> list[str]:
    reasons = [basis.reason for basis in step.bases if isinstance(basis, Reading)]
    books = sorted((basis for basis in step.bases if isinstance(basis, BaseGame)), key=lambda note: not note.page)
    if step.agreed:
        return ["(As agreed for this game.)"]
    return [*(f"(Our reading: {reason}.)" for reason in reasons[:1]), *(f"({check_your_book(b)}.)" for b in books[:1])]
