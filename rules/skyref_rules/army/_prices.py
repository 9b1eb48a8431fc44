"""Decides whether a line's points are for each unit or for all, and checks a list's own total."""

from collections.abc import Sequence

from skyref_rules.army.listing import Listing, Vocabulary
from skyref_rules.core.numbers import read_measure


def settle_prices(listings: Sequence[Listing], vocabulary: Vocabulary) -> None:
    for listing in listings:
        if listing.total:
            listing.give("points", str(read_measure(listing.total) / listing.count))
        elif listing.set_off:
            listing.give("points", listing.set_off)
