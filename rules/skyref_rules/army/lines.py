"""Reads a typed army list: `3x Drone (Drones) 22pts SZ2 alt8`."""

import re
from collections import Counter

from skyref_rules.army._line import LONGEST_LINE, read_line, read_nameless
from skyref_rules.army._prices import settle_prices
from skyref_rules.army.listing import MOST_UNITS, Faults, Listing, Vocabulary
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.words import quoted

__all__ = ["LONGEST_LINE", "read_list", "read_stats"]


def read_list(text: str, vocabulary: Vocabulary) -> list[Listing]:
    listings, faults = [], Faults()
    lines = [line.strip() for line in re.split(r"[\n;]", text) if re.search(r"\w", line)]
    lines = [line for line in lines if not line.startswith(("#", "//", "```"))]
    if len(lines) > MOST_UNITS:
        raise Unreadable(f"That list has {len(lines):,} lines, and the limit is {MOST_UNITS} units a side.")
    for number, line in enumerate(lines, 1):
        where = f"Line {number}, {quoted(line)}"
        try:
            listings.append(read_line(line, vocabulary, Listing(where)))
        except Unreadable as error:
            faults.add(where, error)
    stems = Counter(listing.name.rstrip("0123456789") for listing in listings)
    for listing in listings:
        # "Ogre 70" has lost its "pts", unless it is one of a numbered series.
        bare = re.fullmatch(r"(.* )([0-9]{2,})", listing.name)
        if bare and stems[bare[1]] == 1 and "points" not in listing.stats and not listing.quoted:
            faults.add(
                listing.where,
                Unreadable(f"write {bare[2]}pts, or if the number is part of the name, put the name in quotes."),
            )
    faults.check()
    settle_prices(listings, vocabulary)
    return listings


def read_stats(text: str, vocabulary: Vocabulary, listing: Listing) -> Listing:
    """Add stats and traits that come without a name."""
    return read_nameless(text.replace(";", ","), vocabulary, listing)
