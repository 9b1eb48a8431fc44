"""Checks a receipt, an export or a report without the bot: in a browser, or with `skyref verify`."""

from importlib.resources import files

from skyref_bot.web.scripts import joined

# Each comes after those that it imports.
_MODULES = ("hashing", "verify", "find", "posted", "report", "check")


def verify_script() -> str:
    """JavaScript that defines `checkSkyref`, safe to put inside a script element."""
    return f"const checkSkyref = {joined(__name__, _MODULES, giving='checkSkyref')}"


def checker_page() -> str:
    """One file with its script inside, so that it works wherever it is saved."""
    page = files(__name__).joinpath("page.html").read_text(encoding="utf-8")
    return page.replace('<script src="check.js"></script>', f"<script>\n{verify_script()}</script>")
