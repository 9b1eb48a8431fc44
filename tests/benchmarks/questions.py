"""How often /rule is right and sure, for each part of the question set, with no game in the channel.

    python tests/benchmarks/questions.py [--misses PART]

A part is a file in tests/rules/lookup/questions, whose first lines say where it came from. Each line holds
the clauses that would be a right answer (or "none"), a colon, and questions parted by "|".
"""

import argparse
import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from skyref_bot.terminal.table import open_table
from skyref_rules.core.marks import plain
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
    sure_and_right: int = 0
    sure_and_wrong: int = 0

    @property
    def asked(self):
        return self.answerable + self.unanswerable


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
        tally.sure_and_right += answer.sure and good
        tally.sure_and_wrong += answer.sure and not good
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


async def median_words(part):
    """The length of the whole reply, with its source and that source's address."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(Path(folder) / "skyref.db") as table:
            replies = [(await table.say(f"/rule question:{question}")).reply for question, _ in questions(part)]
    return median(len(plain(reply.text).split()) for reply in replies)


def rate(count, of):
    return f"{count}/{of} ({count / of:.1%})"


def row(*cells):
    return "".join(f"{cell:<18}" for cell in cells)


def main():
    parser = argparse.ArgumentParser(description="Measure the rules search.")
    parser.add_argument("--misses", choices=PARTS, help="list a part's misses, which makes it tuning data")
    shown = parser.parse_args().misses
    if shown:
        print(*measure(shown)[1], sep="\n")
    print(row("part", "sure and wrong", "sure and right", "right first", "in first three", "unanswered", "words"))
    for part in [shown] if shown else PARTS:
        tally, _ = measure(part)
        found = [rate(count, tally.answerable) for count in (tally.sure_and_right, tally.first, tally.in_three)]
        wrong, declined = rate(tally.sure_and_wrong, tally.asked), rate(tally.declined, tally.unanswerable)
        print(row(part, wrong, *found, declined, asyncio.run(median_words(part))))


if __name__ == "__main__":
    main()
