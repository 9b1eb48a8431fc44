"""Reads and checks the casebook's files, whose format tests/casebook/README.md gives."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

CASEBOOK = Path(__file__).parent.parent / "casebook"


@dataclass
class Case:
    path: Path
    title: str
    steps: list = field(default_factory=list)

    def __str__(self):
        return f"{self.path.parent.name}/{self.path.stem}: {self.title}"


def all_cases():
    cases = []
    for path in sorted(CASEBOOK.rglob("*.case")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line.startswith("= "):
                cases.append(Case(path, line[2:]))
            elif line.startswith("> "):
                cases[-1].steps[-1]["expected"] = line[2:].split()
            elif line and not line.startswith("#"):
                cases[-1].steps.append({"at": f"{path.name}:{number}", "line": line, "expected": ["ok"]})
    return cases


def unmet(expected, reply):
    statuses, *terms = expected
    missed = [term for term in terms if _holds(term.removeprefix("!"), reply) == term.startswith("!")]
    return missed if reply.status in statuses.split("|") else [statuses, *missed]


def _holds(term, reply):
    match term.split(":", 1):
        case ["cites", clause]:
            return clause in reply.cites
        case ["says", pattern]:
            return re.search(pattern, reply.text, re.IGNORECASE | re.DOTALL) is not None
        case ["button", pattern]:
            return any(re.fullmatch(pattern, label) for label in reply.buttons)
        case ["posts", kind]:
            return any(kind in (post["kind"], "{kind}@{channel}".format(**post)) for post in reply.posts)
        case ["pings", user]:
            return any(user in post["pings"] for post in reply.posts)
        case ["files", suffix]:
            return any(Path(name).suffix == suffix and Path(name).is_file() for name in reply.files)
        case ["receipt"]:
            return reply.receipt is not None
        case ["private"]:
            return reply.private
    path, wanted = term.split("=", 1)
    fact = reply.facts
    for key in path.split("."):
        fact = fact.get(key) if isinstance(fact, dict) else None
    if isinstance(fact, bool) or not re.fullmatch(r"[-0-9./]+", wanted) or fact is None:
        return fact is not None and str(fact).lower() == wanted.lower()
    bounds = wanted.split("..")
    return Fraction(bounds[0]) <= Fraction(fact) <= Fraction(bounds[-1])
