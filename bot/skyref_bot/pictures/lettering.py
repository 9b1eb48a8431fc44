"""The font, and making players' text fit it. Source Sans covers Latin, Greek and Cyrillic."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, TypeVar

from skyref_bot.pictures.shapes import Text
from skyref_rules.board.plane import XY

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

K = TypeVar("K")

_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
_NO_SUCH_LETTER = "\uffff"
_FROM_THE_MIDDLE = {"left": 0.5, "middle": 0, "right": -0.5}


@lru_cache(maxsize=64)
def font(size: int) -> "FreeTypeFont":
    # Pillow is large, and most games never draw anything.
    from PIL import ImageFont

    # The basic layout engine is in every build of Pillow, so a picture is the same on every host.
    return ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


def written(at: XY, text: str, size: float, colour: str, align: str = "middle", halo: str = "") -> Text:
    across = width(text, size)
    return Text((at[0] + across * _FROM_THE_MIDDLE[align], at[1]), text, size, across, colour, halo)


def width(text: str, size: float) -> float:
    return size * sum(map(_letter_width, text))


def drawable(text: str, otherwise: str = "") -> str:
    """Text without the symbols and accents that the font lacks. If it lacks a letter, the other text."""
    shown = " ".join("".join(map(_stand_in, unicodedata.normalize("NFC", text))).split())
    readable = _NO_SUCH_LETTER not in shown and any(letter.isalnum() for letter in shown)
    return shown if readable else otherwise


def fitted(text: str, size: float, room: float) -> str:
    """Text cut to a width, if need be. It loses its middle, since long names often differ only at the end."""
    shown, kept = text, len(text)
    while kept and width(shown, size) > room:
        kept -= 1
        start, end = text[: kept - kept // 3], text[len(text) - kept // 3 :]
        shown = f"{start.rstrip()}…{end.lstrip()}"
    return shown


def told_apart(shown: Mapping[K, str], instead: Callable[[K], str]) -> dict[K, str]:
    """Names as they will be shown, with something else for any that have come out empty or the same."""
    counts = Counter(shown.values())
    return {key: name if name and counts[name] == 1 else instead(key) for key, name in shown.items()}


def wrapped(text: str, size: float, room: float, most: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(line, size, room) for line in lines]


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    """In ems. A letter that the font lacks is drawn only by a browser, and gets what its kind usually takes."""
    if letter == " " or _in_font(letter):
        return font(100).getlength(letter) / 100
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.category(letter) == "So":
        return 1.15
    return 0.95 if unicodedata.east_asian_width(letter) in "WF" else 0.6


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
