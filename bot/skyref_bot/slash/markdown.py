"""Plain text and its marks, as Discord's markdown. Nothing but a mark formats."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from skyref_bot.model.reply import Wording
from skyref_rules.core.marks import pieces, plain_piece

_UNSEEN = "\u200b"
_LONGEST_IN_BOLD = 250

_SPECIAL = re.compile(
    r"""[\\*_~|`\[<]
    | :(?=/|[\w+-]+:)           # An address, which as a link would swallow the next backslash; or an emoji's name.
    | @(?=everyone|here|[!&]?\d)
    """,
    re.VERBOSE,
)
_OPENS_A_BLOCK = re.compile(r"\s*(?:(?=[-+#>])|\d+(?=[.)](?:\s|$)))")


def body_lines(wording: Wording) -> list[str]:
    """What is read at full size, a line to an item and still in marks."""
    return "\n".join([wording.answer, *(f"• {step}" for step in wording.steps), *wording.notes]).strip().split("\n")


def body(lines: Sequence[str]) -> list[str]:
    """The first line is the answer, and is in bold."""
    return [_answer(lines[0]), *map(line, lines[1:])]


def small_print(texts: Sequence[str]) -> list[str]:
    return [f"-# {line(each)}" for text in texts for each in text.split("\n") if each.strip()]


@lru_cache(maxsize=128)
def sources(texts: tuple[str, ...]) -> tuple[str, ...]:
    """Their small print. Each kind of ruling has the same ones every time."""
    return tuple(small_print(texts))


def line(text: str) -> str:
    if "⟦" not in text:
        return escaped(text)
    return "".join(_piece(kind, content) for kind, content in pieces(text) if content)


def escaped(text: str) -> str:
    text = _SPECIAL.sub(_disarmed, text)
    block = _OPENS_A_BLOCK.match(text)
    return f"{block[0]}\\{text[block.end() :]}" if block else text


def _disarmed(match: re.Match[str]) -> str:
    # A backslash does not stop Discord from finding a mention.
    return f"@{_UNSEEN}" if match[0] == "@" else f"\\{match[0]}"


def _answer(text: str) -> str:
    """A line with bold of its own has already picked out what matters."""
    shown = line(text.strip())
    return f"**{shown}**" if shown and "⟦bold " not in text and len(text) <= _LONGEST_IN_BOLD else shown


def _piece(kind: str, content: str) -> str:
    match kind:
        case "text":
            return escaped(content)
        case "code":
            # Backslashes mean nothing in code, so a backtick needs a longer fence, and no other beside it.
            return f"`` {content.replace('`', '`' + _UNSEEN)} ``" if "`" in content else f"`{content}`"
        case "bold":
            return f"**{escaped(content)}**"
        case "struck":
            return f"~~{escaped(content)}~~"
        case "link":
            url, _, label = content.partition(" ")
            return f"[{escaped(label)}](<{url}>)"
        case "moment":
            return f"<t:{int(datetime.fromisoformat(content).timestamp())}:f>"
        case "channel" if content.isdecimal():
            return f"<#{content}>"
    return escaped(plain_piece(kind, content))
