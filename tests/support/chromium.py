"""Headless Chromium, for the pages that run in a browser."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
needs_browser = pytest.mark.skipif(BROWSER is None, reason="no Chromium on PATH")


@asynccontextmanager
async def chromium():
    """A browser that can reach nothing but loopback."""
    async with async_playwright() as playwright:
        nowhere_else = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = await playwright.chromium.launch(executable_path=BROWSER, args=[nowhere_else])
        try:
            yield browser
        finally:
            await browser.close()


async def text_written(file, selector):
    """Open a page, and wait for its scripts to write something in an element."""
    async with chromium() as browser:
        page = await browser.new_page()
        await page.goto(file.as_uri())
        return await page.locator(f"{selector}:not(:empty)").text_content(timeout=120_000)
