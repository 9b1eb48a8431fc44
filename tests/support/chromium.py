"""Headless Chromium, for the pages that run in a browser."""

import re
import shutil
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager

import pytest
from playwright.async_api import async_playwright

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
needs_browser = pytest.mark.skipif(BROWSER is None, reason="no Chromium on PATH")
_NOWHERE_ELSE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@asynccontextmanager
async def chromium():
    """A browser that can reach nothing but loopback."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=BROWSER, args=[_NOWHERE_ELSE])
        try:
            yield browser
        finally:
            await browser.close()


@contextmanager
def running_chromium(profile):
    """One that outlives a test's event loop. Gives the address to `connect_over_cdp` to."""
    unwanted = "gpu dev-shm-usage extensions sync component-update background-networking renderer-backgrounding"
    options = ["--headless", "--no-sandbox", "--no-first-run", *(f"--disable-{each}" for each in unwanted.split())]
    command = [BROWSER, *options, _NOWHERE_ELSE, "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    with (profile / "log").open("w") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            while not (found := re.search(r"ws://\S+(?=\n)", (profile / "log").read_text())):
                assert process.poll() is None, (profile / "log").read_text()
                time.sleep(0.05)
            yield found[0]
        finally:
            process.terminate()


async def text_written(file, selector):
    """Open a page, and wait for its scripts to write something in an element."""
    async with chromium() as browser:
        page = await browser.new_page()
        await page.goto(file.as_uri())
        return await page.locator(f"{selector}:not(:empty)").text_content(timeout=120_000)
