"""Runs griffe's check of the public names against each release's commit: `make api`.

The `griffe check` command compares whole packages and the values of constants. A release promises only some of the
bot's modules, and rewording a rule's text breaks nobody, so this calls the same check and filters what it finds.
"""

import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[2]
RELEASES = {"1.0": "53afa55", "1.1": "69f314c"}
SOURCES = {"skyref_rules": "rules", "skyref_bot": "bot"}
PROMISED = (
    "skyref_rules.",
    "skyref_bot.cli.",
    "skyref_bot.config.",
    "skyref_bot.model.",
    "skyref_bot.service.service.",
    "skyref_bot.store.store.",
    "skyref_bot.terminal.table.",
)


def unpack(commit, folder):
    """False if the history is not here, as in a shallow clone or a source archive."""
    try:
        call = ["git", "archive", commit, *SOURCES.values()]
        archive = subprocess.run(call, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return False
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return True


def load(root):
    loader = griffe.GriffeLoader(search_paths=[root / source for source in SOURCES.values()], allow_inspection=False)
    packages = [loader.load(name) for name in SOURCES]
    loader.resolve_aliases(implicit=True, external=False)
    return packages


def breaks(old_root, new_root):
    for old, new in zip(load(old_root), load(new_root), strict=True):
        for breakage in griffe.find_breaking_changes(old, new):
            promised = f"{breakage.obj.path}.".startswith(PROMISED)
            if promised and breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
                yield breakage


def main():
    found = []
    for release, commit in RELEASES.items():
        with tempfile.TemporaryDirectory() as folder:
            if not unpack(commit, folder):
                print(f"Skipped the API check against release {release}: commit {commit} is not in this history.")
                continue
            broken = [f"{b.obj.path}: {b.explain()}" for b in breaks(Path(folder), ROOT)]
        print(*broken, f"Release {release}: {len(broken)} public names broken.", sep="\n")
        found += broken
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
