"""Turns a ruling into a reply: the answer, the working a step a line, then the sources."""

from collections.abc import Sequence
from dataclasses import replace

from skyref_bot.model.reply import Button, Reply, Status, Wording
from skyref_bot.model.request import typed
from skyref_rules.core.basis import BaseGame, Clause, Document, Reading
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import link
from skyref_rules.core.ruling import Ruling, Step

MOST_STEPS = 24
CHECK_YOUR_BOOK = "Base game: check your book."
"""Said once, among the sources, however many steps rest on the base game."""

_Section = tuple[Document, str]


def worded(ruling: Ruling, *buttons: Button, status: Status | None = None, after: Sequence[str] = ()) -> Reply:
    clauses = ruling.cites
    sections = list(dict.fromkeys((clause.document, clause.section) for clause in clauses))
    answer, steps = ruling.answer, []
    for step in ruling.steps[:MOST_STEPS]:
        basis = _label(step) + _references(step, sections)
        if step.text:
            steps.append(step.text + basis)
        else:
            answer += basis
    if len(ruling.steps) > MOST_STEPS:
        steps.append(f"…and {len(ruling.steps) - MOST_STEPS} more steps like these.")
    warning = (CHECK_YOUR_BOOK,) if any(_books(step) and not step.agreed for step in ruling.steps) else ()
    wording = Wording(answer, tuple(steps), tuple(after), (*warning, *_sources(sections)))
    ids = tuple(clause.id for clause in clauses)
    return Reply(
        wording.text,
        status or ("ok" if ruling.allowed else "refused"),
        facts=ruling.facts,
        cites=ids,
        buttons=(*buttons, *rules_button(ids)),
        wording=wording,
    )


def invalid(error: Unreadable) -> Reply:
    return Reply(str(error), "invalid", private=True)


def rules_button(ids: Sequence[str]) -> tuple[Button, ...]:
    return (Button("Rules", typed("rule", question=" ".join(ids)), acts=False),) if ids else ()


def check_your_book(note: BaseGame) -> str:
    return f"Base game: check your book{_page(note)}"


def _page(note: BaseGame) -> str:
    return f", p. {note.page}" if note.page else ""


def _books(step: Step) -> list[BaseGame]:
    """Those with a page come first."""
    return sorted((basis for basis in step.bases if isinstance(basis, BaseGame)), key=lambda note: not note.page)


def _label(step: Step) -> str:
    """Says when a step rests on anything but a clause."""
    if step.agreed:
        return " (As agreed for this game.)"
    label = ""
    if readings := [basis for basis in step.bases if isinstance(basis, Reading)]:
        label += f" (Our reading: {readings[0].reason}.)"
    if books := _books(step):
        label += f" (Base game{_page(books[0])}.)"
    return label


def _references(step: Step, sections: list[_Section]) -> str:
    clauses = (basis for basis in step.bases if isinstance(basis, Clause))
    numbers = sorted({sections.index((clause.document, clause.section)) + 1 for clause in clauses})
    return f" {numbers}" if numbers else ""


def _sources(sections: list[_Section]) -> tuple[str, ...]:
    lines = []
    for document in dict.fromkeys(document for document, _ in sections):
        parts = (f"[{number}] {section}" for number, (of, section) in enumerate(sections, 1) if of == document)
        game = "" if document.game in document.title else f"{document.game}, "
        lines.append(f"{game}{link(document.title, document.url)}: {', '.join(parts)}")
    return tuple(lines)


def followed_by(first: Reply, second: Reply) -> Reply:
    """Two replies as one public message."""
    a, b = first.wording, second.wording
    wording = Wording(
        f"{a.answer}\n{b.answer}",
        (*a.steps, *b.steps),
        (*a.notes, *b.notes),
        tuple(dict.fromkeys((*a.sources, *b.sources))),
        (*a.footer, *b.footer),
    )
    labels = {button.label for button in first.buttons}
    return replace(
        first.reworded(wording),
        private=False,
        in_place=False,
        facts={**second.facts, **first.facts},
        cites=tuple(dict.fromkeys((*first.cites, *second.cites))),
        buttons=(*first.buttons, *(button for button in second.buttons if button.label not in labels)),
        receipt=first.receipt or second.receipt,
        picture=second.picture or first.picture,
        pings=tuple(dict.fromkeys((*first.pings, *second.pings))),
    )
