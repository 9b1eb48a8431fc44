"""Each entry's hash covers the one before it, so the last hash stands for the whole game."""

import json
from collections.abc import Mapping
from hashlib import sha256

GENESIS = "0" * 64
"""What the first entry links to."""
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def canonical(body: Mapping[str, object]) -> bytes:
    """The bytes that are hashed, whatever the layout of the file that an entry arrives in.

    A body holds only text, booleans, null, integers below 2**53, lists, and dicts keyed by text. Other
    numbers are written differently by different languages.
    """
    return _CANONICAL.encode(body).encode()


def link(previous_hash: str, body: bytes) -> str:
    return sha256(previous_hash.encode("ascii") + body).hexdigest()
