"""How often the rules search is right, for each part of the question set, with no game in the channel.

    python tests/benchmarks/questions.py [--misses PART]

A part is a file in tests/rules/lookup/questions, whose first lines say where it came from. Each line holds
the clauses that would be a right answer (or "none"), a colon, and questions parted by "|".
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

from skyref_rules.lookup.search import ask

FOLDER = Path(__file__).parents[1] / "rules" / "lookup" / "questions"
PARTS = sorted(path.stem for path in FOLDER.glob("*.txt"))


@dataclass
class Tally:
    """A clause counts as found only if it was given as an answer, not as the nearest to a gap."""

    answerable: int = 0
    first: int = 0
    in_three: int = 0
    unanswerable: int = 0
    declined: int = 0


def questions(part):
    for line in (FOLDER / f"{part}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            label, _, asked = line.partition(": ")
            for question in asked.split(" | "):
                yield question, set(label.split()) - {"none"}


def measure(part):
    tally, misses = Tally(), []
    for question, right in questions(part):
        answer = ask(question)
        given = [clause.id for clause in answer.clauses] if answer.answered else []
        good = bool(right.intersection(given[:1])) if right else not given
        if right:
            tally.answerable += 1
            tally.first += good
            tally.in_three += bool(right.intersection(given))
        else:
            tally.unanswerable += 1
            tally.declined += good
        if not good:
            misses.append(f"{question}\n    wanted {sorted(right) or 'none'}, got {given or answer.why}")
    return tally, misses


def rate(count, of):
    return f"{count}/{of} ({count / of:.0%})"


def main():
    parser = argparse.ArgumentParser(description="Measure the rules search.")
    parser.add_argument("--misses", choices=PARTS, help="list a part's misses, which makes it tuning data")
    shown = parser.parse_args().misses
    if shown:
        print(*measure(shown)[1], sep="\n")
    print(f"{'part':12}{'right first':18}{'in first three':18}rightly unanswered")
    for part in [shown] if shown else PARTS:
        tally, _ = measure(part)
        first, in_three = rate(tally.first, tally.answerable), rate(tally.in_three, tally.answerable)
        print(f"{part:12}{first:18}{in_three:18}{rate(tally.declined, tally.unanswerable)}")


if __name__ == "__main__":
    main()
