"""What a link to the touch table carries: which game, which seat, until when, and a signature over all three."""

import hmac
import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from skyref_bot.model.request import Place

LASTS = timedelta(days=7)
WATCHER = -1
"""The seat on a ticket that only watches."""

_WRITTEN = re.compile(r"([0-9]{1,12})\.(-1|[0-9]{1,2})\.([0-9]{1,12})\.([0-9a-f]{12})\.([0-9a-f]{32})")


@dataclass(frozen=True)
class Key:
    """Signs the tickets for one seat of one game."""

    place: Place
    secret: bytes = field(repr=False)

    def sign(self, text: str) -> str:
        return hmac.new(self.secret, text.encode(), "sha256").hexdigest()[:32]

    def alias(self, user: str) -> str:
        """Tells users apart without giving their ids away."""
        return self.sign(f"user {user}")[:12]


@dataclass(frozen=True, repr=False)
class Ticket:
    game: int
    seat: int
    expires: int
    """In seconds since 1970."""
    holder: str
    """The alias of the user who asked for it."""
    signature: str

    @staticmethod
    def issued(key: Key, game: int, seat: int, user: str, now: datetime) -> "Ticket":
        terms = game, seat, int((now + LASTS).timestamp()), key.alias(user)
        return Ticket(*terms, key.sign(_joined(*terms)))

    @staticmethod
    def read(text: str) -> "Ticket | None":
        match = _WRITTEN.fullmatch(text)
        ticket = match and Ticket(int(match[1]), int(match[2]), int(match[3]), match[4], match[5])
        return ticket if ticket and ticket.written() == text else None

    def written(self) -> str:
        return _joined(self.game, self.seat, self.expires, self.holder, self.signature)

    def holds(self, key: Key, now: datetime) -> bool:
        expected = key.sign(_joined(self.game, self.seat, self.expires, self.holder))
        return hmac.compare_digest(self.signature, expected) and now.timestamp() < self.expires


def _joined(*parts: object) -> str:
    return ".".join(map(str, parts))
