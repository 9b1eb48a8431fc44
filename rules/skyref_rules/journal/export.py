"""Checking an exported game with nothing but the file. web/checker/verify.js makes the same checks in a browser."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from skyref_rules.core.errors import Unreadable
from skyref_rules.dice.proof import Receipt, fault, is_declaration, is_dice, is_hash, is_salt, is_whole, salt_of
from skyref_rules.journal.chain import GENESIS, canonical, link

FORMAT = "skyref-export-1"

_DEEPEST = 32
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")

_Shape = Mapping[str, Callable[[Any], bool]]
_EXPORT: _Shape = {
    "game": is_whole,
    "system": lambda value: isinstance(value, str),
    "players": lambda value: isinstance(value, list),
    "entry_count": is_whole,
    "last_hash": is_hash,
    "journal": lambda value: isinstance(value, list) and len(value) > 0,
    "receipts": lambda value: isinstance(value, list),
}
_ENTRY: _Shape = {
    "n": is_whole,
    "hash": is_hash,
    "at": lambda value: isinstance(value, str),
    "seat": lambda value: value is None or is_whole(value),
    "command": lambda value: isinstance(value, str),
    "text": lambda value: isinstance(value, str),
    "cites": lambda value: isinstance(value, list),
}
_ENTRY_EXTRAS: _Shape = {
    "salt": is_salt,
    "roll": lambda value: isinstance(value, dict) and is_whole(value.get("n")) and is_dice(value.get("dice")),
    "declared": is_declaration,
    "faces": is_dice,
    "anchor": is_hash,
}


class Tampered(Unreadable):
    """The export is not as the bot wrote it. The message names the first place that fails."""


@dataclass(frozen=True)
class Verified:
    entries: int
    rolls: int
    last_hash: str
    declared: tuple[tuple[int, str], ...] = ()
    """For each declared roll, its entry and the link to its message."""


def read_export(data: bytes) -> object:
    """The JSON in a file, which an editor may have re-indented or saved in another Unicode encoding."""
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_float=_not_whole, parse_constant=_not_whole)
    except Tampered:
        raise
    except json.JSONDecodeError as error:
        raise Tampered(f"This is not JSON: it breaks at line {error.lineno}, column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise Tampered("This is not JSON that I can read. Give the file from /game export.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # A person would read the first of two equal keys, while the checker hashed the second.
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Tampered(f"The key {json.dumps(key[:40])} appears twice in one object.")
        found[key] = value
    return found


def _not_whole(number: str) -> NoReturn:
    raise Tampered(f"The number {number[:40]} is not written as a whole number.")


def verify(export: object) -> Verified:
    """Check every entry and every roll, in the order that they happened."""
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise Tampered(f"This is not a {FORMAT} file. Give the file from /game export.")
    _check_shape(export, _EXPORT, "The export")
    journal, last_hash, rolls = export["journal"], GENESIS, _Rolls(export["receipts"])
    for n, entry in enumerate(journal, 1):
        last_hash = _checked_hash(entry, n, last_hash)
        if n == 1 and not _same_game(entry, export):
            raise Tampered("Entry 1 is of another game or system than the export states.")
        rolls.follow(entry)

    stated, found = export["entry_count"], len(journal)
    if stated > found:
        raise Tampered(f"Entry {found + 1} is missing: the export's entry count is {stated}.")
    if stated < found:
        raise Tampered(f"Entry {max(stated, 0) + 1} is extra: the export's entry count is {stated}.")
    if last_hash != export["last_hash"]:
        raise Tampered(f"Entry {found} does not have the last hash that the export states.")
    rolls.check_none_left()
    return Verified(found, rolls.checked, last_hash, tuple(rolls.declared))


def _same_game(entry: dict[str, Any], export: dict[str, Any]) -> bool:
    game = entry.get("game")
    return is_whole(game) and game == export["game"] and entry.get("system") == export["system"]


def _check_shape(value: dict[str, Any], shape: _Shape, place: str) -> None:
    for key, fits in shape.items():
        if key not in value or not fits(value[key]):
            raise Tampered(f"{place} has a missing or malformed “{key}”.")


def _checked_hash(entry: object, n: int, previous_hash: str) -> str:
    if not isinstance(entry, dict) or not _is_portable(entry):
        raise Tampered(f"Entry {n} is malformed.")
    extras = {key: fits for key, fits in _ENTRY_EXTRAS.items() if key in entry}
    _check_shape(entry, {**_ENTRY, **extras}, f"Entry {n}")
    if entry["n"] != n:
        raise Tampered(f"Entry {n} is missing or out of order: entry {entry['n']} is in its place.")
    own_hash = link(previous_hash, canonical({key: entry[key] for key in entry if key != "hash"}))
    if own_hash != entry["hash"]:
        raise Tampered(f"Entry {n} has been changed: it does not match its hash.")
    return own_hash


def _is_portable(value: object, depth: int = 0) -> bool:
    """Whether a verifier in any language would turn this value into the same bytes."""
    if isinstance(value, str):
        return _HALF_A_CHARACTER.search(value) is None
    if isinstance(value, dict):
        return all(isinstance(key, str) for key in value) and _is_portable([*value, *value.values()], depth)
    if isinstance(value, list):
        return depth < _DEEPEST and all(_is_portable(item, depth + 1) for item in value)
    return value is None or isinstance(value, bool) or is_whole(value)


@dataclass
class _Seal:
    anchor: str
    last_secret: bytes
    salt: str | None = None
    rolls: int = 0


class _Rolls:
    """Follows the seals through a journal, and holds each roll against the next receipt."""

    def __init__(self, receipts: list[object]) -> None:
        self.receipts = receipts
        self.checked = 0
        self.seal: _Seal | None = None
        self.anchors: set[str] = set()
        self.declared: list[tuple[int, str]] = []
        self.first_used: dict[str, str] = {}
        """For the id of each declaration, when its command was carried out."""

    def follow(self, entry: dict[str, Any]) -> None:
        if "salt" in entry:
            if self.seal is None or (self.seal.salt is not None and "declared" not in entry):
                raise Tampered(f"Entry {entry['n']} gives a salt, but no seal is waiting for one.")
            self.seal.salt = entry["salt"]
        if "declared" in entry:
            self._check_declaration(entry)
        if "roll" in entry:
            self._check_roll(entry["roll"], entry.get("declared"), f"Roll {entry['roll']['n']} (entry {entry['n']})")
        if "anchor" in entry:
            # A seal opened twice would count from 1 again, with secrets that are already public.
            if entry["anchor"] in self.anchors:
                raise Tampered(f"Entry {entry['n']} opens a seal that was used before.")
            self.anchors.add(entry["anchor"])
            self.seal = _Seal(entry["anchor"], bytes.fromhex(entry["anchor"]))

    def _check_declaration(self, entry: dict[str, Any]) -> None:
        salt = salt_of(entry["declared"])
        if "roll" not in entry or self.seal is None or self.seal.salt != salt:
            raise Tampered(f"Entry {entry['n']} has no roll that is salted by its declaration.")
        # Once its id is known, a message salts nothing but the command that it declared.
        moved_on = salt in self.first_used and salt != salt_of(self.declared[-1][1])
        if moved_on or self.first_used.setdefault(salt, entry["at"]) != entry["at"]:
            raise Tampered(f"Entry {entry['n']} uses the declaration of an earlier command.")
        self.declared.append((entry["n"], entry["declared"]))

    def _check_roll(self, roll: dict[str, Any], declared: str | None, place: str) -> None:
        seal = self.seal
        if seal is None or seal.salt is None:
            raise Tampered(f"{place} was made with no salted seal.")
        if roll["n"] != seal.rolls + 1:
            raise Tampered(f"{place} is out of order: roll {seal.rolls + 1} was due.")
        if self.checked == len(self.receipts):
            raise Tampered(f"{place} has no receipt.")
        try:
            receipt = Receipt.from_json(self.receipts[self.checked])
        except Unreadable as error:
            raise Tampered(f"{place} fails. {error}") from None
        if receipt.n != roll["n"]:
            raise Tampered(f"{place} has no receipt in its place: that of roll {receipt.n} is there.")
        journalled = {"anchor": seal.anchor, "salt": seal.salt, "dice": roll["dice"], "declared": declared}
        stated = receipt.as_json()
        for key, value in journalled.items():
            if stated.get(key) != value:
                raise Tampered(f"{place} fails. Its receipt and the journal differ in “{key}”.")
        if reason := fault(receipt, seal.last_secret):
            raise Tampered(f"{place} fails. {reason}")
        seal.last_secret = bytes.fromhex(receipt.secret)
        seal.rolls += 1
        self.checked += 1

    def check_none_left(self) -> None:
        if self.checked < len(self.receipts):
            extra = self.receipts[self.checked]
            n = extra.get("n") if isinstance(extra, dict) else None
            which = f", for roll {n}," if is_whole(n) else ""
            raise Tampered(f"Receipt {self.checked + 1}{which} is extra: no entry is left to match it.")
