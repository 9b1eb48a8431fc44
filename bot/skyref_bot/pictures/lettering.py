"""The font, and making players' text fit it. Source Sans covers Latin, Greek and Cyrillic."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
_NO_SUCH_LETTER = "\uffff"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout engine is in every build of Pillow, so a picture is the same on every host.
    return ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> float:
    return font(100).getlength(text) * size / 100


def drawable(text: str, otherwise: str = "") -> str:
    """Text without the symbols and accents that the font lacks. If it lacks a letter, the other text."""
    shown = " ".join("".join(map(_stand_in, unicodedata.normalize("NFC", text))).split())
    readable = _NO_SUCH_LETTER not in shown and any(letter.isalnum() for letter in shown)
    return shown if readable else otherwise


def fitted(text: str, size: int, room: float) -> str:
    """Text cut short, if need be, to fit a width."""
    if width(text, size) <= room:
        return text
    while text and width(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def wrapped(text: str, size: int, room: float, most: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(line, size, room) for line in lines]


@lru_cache(maxsize=4096)
def _stand_in(letter: str) -> str:
    if letter.isspace():
        return " "
    if letter.isprintable() and _in_font(letter):
        return letter
    plain = "".join(part for part in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(part))
    if plain.isprintable() and all(map(_in_font, plain)):
        return plain
    return _NO_SUCH_LETTER if letter.isalnum() else ""


def _in_font(letter: str) -> bool:
    """Pillow cannot be asked this, but it draws the same box for every letter that a font lacks."""
    return bytes(font(24).getmask(letter)) != bytes(font(24).getmask(_NO_SUCH_LETTER))
