"""Fingerprints of results, by which a row that was imported before is known again."""

from collections.abc import Callable, Iterable
from datetime import date
from fractions import Fraction
from hashlib import sha256

from skyref_rules.core.names import folded
from skyref_rules.league.records import name_key


def digest(day: date, names: Iterable[str], vp: Iterable[Fraction]) -> str:
    return _hashed(f"exact {day}", names, vp, name_key)


def first_release_digest(day: date, names: Iterable[str], vp: Iterable[Fraction]) -> str:
    """Stored results may have this one, which ignores punctuation in names."""
    return _hashed(str(day), names, vp, folded)


def _hashed(start: str, names: Iterable[str], vp: Iterable[Fraction], key: Callable[[str], str]) -> str:
    sides = sorted(f"{key(name)} {score}" for name, score in zip(names, vp, strict=True))
    return sha256(f"{start} {sides[0]} {sides[1]}".encode()).hexdigest()[:16]
