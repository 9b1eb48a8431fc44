"""The page that checks a receipt or an export in a browser."""

from importlib.resources import files

_SCRIPT_TAG = '<script src="verify.js"></script>'


def verify_script() -> str:
    """JavaScript that defines `checkSkyref`, safe to put inside a script element."""
    return _read("find.js") + _read("verify.js")


def checker_page() -> str:
    """One file with its script inside, so that it works wherever it is saved."""
    return _read("checker.html").replace(_SCRIPT_TAG, f"<script>\n{verify_script()}</script>")


def _read(name: str) -> str:
    return files("skyref_bot.web").joinpath(name).read_text(encoding="utf-8")
