"""Times the dice beside the d20 package, in one run: python tests/benchmarks/dice.py"""

import sys
from itertools import cycle
from timeit import Timer

import d20

from skyref_rules.dice.notation import read
from skyref_rules.dice.proof import Chain, Receipt, SealedDice
from skyref_rules.dice.rolling import roll

COMMON = ["1d20", "4d6kh3", "10d6e6+3"]
MOST_TIMES_COMMON = 100


def filled(start, piece, most=200):
    """`start`, then as many pieces as the limits allow."""
    return start + piece * min((200 - len(start)) // len(piece), most)


# Each pushes one kind of work to the limits: dice, rerolls, sorting, terms, operators or brackets.
HEAVY = [
    "1000d6",
    "1000d1000000kh999",
    "1000d6>=4",
    "500d6ro<=6kh499>=4",
    "d1000000rr<=999999",
    "d1000000e>=2",
    "500dFro<=0!dl1>=0",
    filled("1000d6", "kh999"),
    filled("20#50d6", "k9"),
    filled("20#d6", "+d6", 49),
    filled("20#d6", "+dF", 49),
    filled("20#d6", "+d2!"),
    filled("20#d6", "+d6k1"),
    filled("20#d6", "+d2!k1"),
    filled("20#d6", "+d2ro1"),
    filled("20#50d6", "+1"),
    filled("20#50d6", "*-1"),
    filled("20#d6" + "+d6" * 49, "+1"),
    "20#" + "-(" * 64 + "50d6" + ")" * 64,
    "20#" + "(" * 96 + "50d6" + ")" * 96,
]

CHAIN = Chain.grow(bytes(32))
ANCHOR = CHAIN.anchor.hex()
SALT = "1453312345678901234"
ROLLER = d20.Roller()
NUMBERS = cycle(range(1, CHAIN.length + 1))


def ours(text):
    """Parse, find the roll's secret, draw the dice from it, and write the receipt."""
    n = next(NUMBERS)
    secret = CHAIN.secret(n)
    dice = SealedDice(secret, n, SALT)
    result = roll(read(text), dice)
    return result.totals, Receipt(ANCHOR, SALT, n, secret.hex(), tuple(dice.drawn))


def theirs(text):
    # d20 looks in its cache only when comments are not allowed.
    return ROLLER.roll(text, allow_comments=True).total


def microseconds(*calls, rounds=25):
    """The best time of each (function, text, number of calls). They take turns, so that load falls on all."""
    timers = [(Timer(lambda call=call, text=text: call(text)), number) for call, text, number in calls]
    times = [[timer.timeit(number) / number * 1e6 for timer, number in timers] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def main():
    met = True
    for text in COMMON:
        mine, other = microseconds((ours, text, 128), (theirs, text, 128))
        print(f"{text:<10} {mine:6.1f} µs, d20 {other:6.1f} µs: ratio {mine / other:.2f} (target 1 or less)")
        met &= mine <= other
    base, *heavy = microseconds((ours, COMMON[-1], 128), *((ours, text, 2) for text in HEAVY))
    print(f"\nAs multiples of {COMMON[-1]} (target under {MOST_TIMES_COMMON}):")
    for time, text in sorted(zip(heavy, HEAVY, strict=True), reverse=True):
        print(f"{time / base:6.1f}  {time:6.0f} µs  {text[:40]}")
    return met and max(heavy) < MOST_TIMES_COMMON * base


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
