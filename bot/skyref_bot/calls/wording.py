"""Turns a ruling into a reply: the answer, the working a step a line, then the sources."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from skyref_bot.model.reply import Button, Reply, Status, Wording
from skyref_bot.model.request import CommandInput, typed
from skyref_rules.core.basis import BaseGame, Clause, Document, OwnRule, Reading
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import link, pieces
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Ruling, Step

MOST_STEPS = 24
CHECK_YOUR_BOOK = "Base game: check your book."
"""Said once, among the sources, however many steps rest on the base game."""
AT_READY = "A step marked “Base game” uses a number from a core book that I do not have, so check your book."
_RULES = "Rules"

LONGEST_ID = 100

UNFOLD = "unfold"
"""The command behind a button that holds a long ruling's working. It is in no table, so nobody can type it."""
_Section = tuple[Document, str]

OWN_RULE = "Skyref's own generic rule"


class _Citation(NamedTuple):
    """How a reply points to the clauses that it rests on."""

    ids: tuple[str, ...]
    numbers: dict[str, int]
    """By clause id, the number that its section has among the sources."""
    sources: tuple[str, ...]
    buttons: tuple[Button, ...]


def worded(ruling: Ruling, *buttons: Button, status: Status | None = None, namesakes: Set[str] = frozenset()) -> Reply:
    """In the answer, a unit whose name is among the `namesakes` has its owner."""
    citation = _citation(ruling.cites)
    answer = ruling.said.worded(namesakes) if isinstance(ruling.said, Message) else ruling.said
    steps = []
    for step in ruling.steps[:MOST_STEPS]:
        basis = _label(step) + _references(step, citation)
        if step.text:
            steps.append(step.text + basis)
        else:
            answer += basis
    if len(ruling.steps) > MOST_STEPS:
        steps.append(f"…and {len(ruling.steps) - MOST_STEPS} more steps like these.")
    warning = (CHECK_YOUR_BOOK,) if _rests_on_a_book(ruling) else ()
    wording = Wording(answer, tuple(steps), sources=(*warning, *citation.sources))
    return Reply(
        wording,
        status or ("ok" if ruling.allowed else "refused"),
        facts=ruling.facts,
        cites=citation.ids,
        buttons=(*buttons, *citation.buttons),
        warnings=tuple(step.text + _label(step) for step in ruling.steps if step.warns),
    )


def in_a_game(reply: Reply) -> Reply:
    """Its players are told to check their book at Ready, and find the documents' addresses behind Rules."""
    sources = [line for line in reply.wording.sources if line != CHECK_YOUR_BOOK]
    if any(button.label == _RULES for button in reply.buttons):
        sources = [_without_addresses(line) for line in sources]
    return reply.reworded(replace(reply.wording, sources=tuple(sources)))


def _without_addresses(line: str) -> str:
    return "".join(content.partition(" ")[2] if kind == "link" else content for kind, content in pieces(line))


def proposing_other_setting(ruling: Ruling) -> tuple[Button, ...]:
    """A button for the setting that would give another answer, if there is one."""
    other = ruling.other_setting
    return (Button(other.label, typed("game set", setting=other.setting, value=other.value)),) if other else ()


def invalid(error: Unreadable) -> Reply:
    return Reply(str(error), "invalid", private=True)


def rules_button(ids: Sequence[str]) -> tuple[Button, ...]:
    return (carried(Button(_RULES, typed("rule", question=" ".join(ids)), acts=False)),) if ids else ()


def carried(button: Button) -> Button:
    """One that only shows something can be its own id, and then needs no storing, unless it has an owner."""
    if button.id or button.acts or button.only or len(line := button.command.line()) > LONGEST_ID:
        return button
    return replace(button, id=line)


def check_your_book(note: BaseGame) -> str:
    return f"Base game: check your book{_page(note)}"


def _page(note: BaseGame) -> str:
    return f", p. {note.page}" if note.page else ""


def _rests_on_a_book(ruling: Ruling) -> bool:
    return any(isinstance(basis, BaseGame) for step in ruling.steps if not step.agreed for basis in step.bases)


def _label(step: Step) -> str:
    """Says when a step rests on anything but a clause."""
    if step.agreed:
        return " (As agreed for this game.)"
    label = ""
    if readings := [basis for basis in step.bases if isinstance(basis, Reading)]:
        label += f" (Our reading: {readings[0].reason}.)"
    if books := [basis for basis in step.bases if isinstance(basis, BaseGame)]:
        with_a_page = next((note for note in books if note.page), books[0])
        label += f" (Base game{_page(with_a_page)}.)"
    if any(isinstance(basis, OwnRule) for basis in step.bases):
        label += f" ({OWN_RULE}.)"
    return label


def _references(step: Step, citation: _Citation) -> str:
    numbers = {citation.numbers[basis.id] for basis in step.bases if isinstance(basis, Clause)}
    return f" {sorted(numbers)}" if numbers else ""


@lru_cache(maxsize=128)
def _citation(clauses: tuple[Clause, ...]) -> _Citation:
    """Whatever its numbers, each kind of ruling cites the same few clauses."""
    sections = list(dict.fromkeys((clause.document, clause.section) for clause in clauses))
    numbers = {clause.id: sections.index((clause.document, clause.section)) + 1 for clause in clauses}
    ids = tuple(numbers)
    return _Citation(ids, numbers, _sources(sections), rules_button(ids))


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


def unfolding(steps: Sequence[str]) -> CommandInput:
    return typed(UNFOLD, steps="\n".join(steps))


def unfolded(command: CommandInput) -> Reply:
    steps = tuple(str(command.options["steps"]).split("\n"))
    return Reply(Wording("The working:", steps), private=True)
