"""Opens a link in the computer's browser, if it has one with a window."""

import os
import subprocess
import sys


def open_in_browser(url: str) -> None:
    """In a process apart from the terminal, so that the browser cannot write on it, hold it up or die with it."""
    # With no TERM, `webbrowser` does not fall back on a text browser.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    nothing = subprocess.DEVNULL
    subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", url],
        stdin=nothing,
        stdout=nothing,
        stderr=nothing,
        env=environment,
        start_new_session=True,
    )
