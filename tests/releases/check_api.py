"""Checks that a program written from a release's `docs/library.md` still works: `make api`.

The page's examples are run on today's code, and griffe compares the signature of each name that the page imports or
gives by its path. What the examples print is not compared, since rewording or correcting a ruling is no break.
"""

import doctest
import re
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[2]
PAGE = "docs/library.md"
RELEASES = {"1.1": "69f314c", "2.0": "96ebee4"}
"""Release 1.0 had no library page."""


def unpack(commit, folder):
    """False if the history is not here, as in a shallow clone or a source archive."""
    try:
        call = ["git", "archive", commit, "rules", PAGE]
        archive = subprocess.run(call, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return False
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return True


def load(root):
    return griffe.load("skyref_rules", search_paths=[root / "rules"], allow_inspection=False, resolve_aliases=True)


def find(package, path):
    try:
        return package[path]
    except KeyError:
        return None


def promised(page, package):
    """The paths, below the package, of the functions and classes that the page imports or names in full."""
    paths = set(re.findall(r"`(?:skyref_rules\.)?(\w+(?:\.\w+)+)`", page))
    for module, names in re.findall(r">>> from skyref_rules\.(\S+) import (.+)", page):
        paths |= {f"{module}.{name.strip()}" for name in names.split(",")}
    return sorted(path for path in paths if (found := find(package, path)) is not None and not found.is_module)


def changed_signatures(page, old, new):
    mentioned = {"__init__", *re.findall(r"`(\w+)`", page), *re.findall(r"\.(\w+)", page)}
    for path in promised(page, old):
        if find(new, path) is None:
            yield f"{path}: it is gone."
            continue
        module, _, name = path.rpartition(".")
        for breakage in griffe.find_breaking_changes(old[module], new[module]):
            changed = breakage.obj
            is_promised = changed.name == name or (changed.parent.name == name and changed.name in mentioned)
            if is_promised and breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
                yield f"{path}: {breakage.explain()}"


def failing_example(page):
    """Only the first, since each example builds on those before it."""
    variables = {}
    for example in doctest.DocTestParser().get_examples(page):
        try:
            exec(example.source, variables)
        except Exception as error:
            return [f"Line {example.lineno + 1}, {example.source.strip()}: {error!r}"]
    return []


def main():
    found = []
    for release, commit in RELEASES.items():
        with tempfile.TemporaryDirectory() as folder:
            if not unpack(commit, folder):
                print(f"Skipped the API check against release {release}: commit {commit} is not in this history.")
                continue
            page = Path(folder, PAGE).read_text("utf-8")
            broken = [*changed_signatures(page, load(Path(folder)), load(ROOT)), *failing_example(page)]
        print(*broken, f"Release {release}: {len(broken)} breaks in what {PAGE} showed.", sep="\n")
        found += broken
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
