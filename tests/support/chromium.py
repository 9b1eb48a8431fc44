"""Headless Chromium, for the pages that check dice in a browser."""

import os
import shutil
import subprocess
import tempfile

import pytest

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
needs_browser = pytest.mark.skipif(BROWSER is None, reason="no Chromium on PATH")


def rendered(page, *flags):
    """The page's DOM once its scripts have run."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        call = [
            BROWSER, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
            "--disable-background-networking", "--disable-component-update", f"--user-data-dir={profile}",
            "--host-resolver-rules=MAP * ~NOTFOUND", "--virtual-time-budget=20000", "--dump-dom", *flags,
        ]  # fmt: skip
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            call.append("--no-sandbox")
        done = subprocess.run([*call, page.as_uri()], capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout
