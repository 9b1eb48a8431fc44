"""What `skyref verify` says of a file's text. Whatever does not hold raises `Unreadable`, which says why."""

from collections.abc import Iterator

from skyref_bot.web.checker.finding import find
from skyref_rules.dice.proof import Receipt, fault
from skyref_rules.journal.export import Tampered, verify


def verdict(text: str) -> str:
    found = find(text)
    if found.receipts:
        return "\n".join(map(_on_a_receipt, found.receipts))
    if found.fingerprint is None:
        return "\n".join(_on_an_export(found.export))
    if not found.fingerprint:
        return "\n".join(["This report has no fingerprint, so only its log is checked.", *_on_an_export(found.export)])
    log = _on_an_export(found.export) if found.export else ["It has no room for the log or the dice."]
    return "\n".join([f"The report matches its fingerprint: {found.fingerprint[:16]}", *log])


def _on_a_receipt(receipt: Receipt) -> str:
    if problem := fault(receipt):
        raise Tampered(f"Roll {receipt.n} fails. {problem}")
    dice = ", ".join(f"{face} on a d{sides}" for sides, face in receipt.dice)
    declared = f"\nDeclared in: {receipt.declared}" if receipt.declared else ""
    return f"Roll {receipt.n} holds: {dice}.\nAnchor: {receipt.anchor}\nSalt: {receipt.salt}{declared}"


def _on_an_export(export: object) -> Iterator[str]:
    checked = verify(export)
    yield f"It holds: {checked.entries} entries and {checked.rolls} rolls. Last hash: {checked.last_hash}"
    if checked.declared:
        yield f"Declared rolls: {len(checked.declared)} of {checked.rolls}. Compare each with its message:"
    for entry, declaration in checked.declared:
        yield f"Entry {entry}: {declaration}"
