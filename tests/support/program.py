"""Runs `skyref` as its own process, with no token and none of this machine's settings."""

import os
import subprocess
import sys


def environment(folder, **settings):
    """Its browser is a program that does nothing."""
    outside = {name: value for name, value in os.environ.items() if not name.startswith(("SKYREF_", "XDG_"))}
    return outside | {"HOME": str(folder), "BROWSER": "true"} | settings


def skyref(folder, *arguments, typed="", **settings):
    return subprocess.run(
        [sys.executable, "-c", "from skyref_bot.cli import main; main()", *map(str, arguments)],
        input=typed, cwd=folder, env=environment(folder, **settings),
        capture_output=True, encoding="utf-8", timeout=120,
    )  # fmt: skip
