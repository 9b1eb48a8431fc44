"""Army lists as a careless cut and paste leaves them."""

import random


def damaged_lists(lists, seed, count):
    """Each is a system and its text, with a few pieces cut out and bits of the other lists put in."""
    rng = random.Random(seed)
    for _ in range(count):
        system, text = rng.choice(lists)
        for _ in range(rng.randint(1, 4)):
            at, other = rng.randrange(len(text) + 1), rng.choice(lists)[1]
            start = rng.randrange(len(other))
            text = text[:at] + other[start : start + rng.randint(0, 12)] + text[at + rng.randint(0, 6) :]
        yield system, text
