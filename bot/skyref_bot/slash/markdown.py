"""Plain text and its marks, as Discord's markdown. Nothing but a mark formats."""

import re
from datetime import datetime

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
_BOOKKEEPING = re.compile(
    r"""(?:Roll\ \d+\ ·\ )?Entry\ \d+\ ·\ [0-9a-f]+$
    | Roll\ \d+\ in\ this\ channel$
    | [^•⟦]*anchor[^⟦]*⟦code\ [0-9a-f]{64}⟧$
    | [^•⟦]*⟦link\ [^⟧]*⟧:      # A source, and its sections.
    """,
    re.VERBOSE,
)


def lines_of(text: str) -> list[str]:
    """One for each line of the text: the answer in bold, and sources and numbering in small print."""
    answer, *rest = text.split("\n")
    return [_answer(answer), *(f"-# {line(each)}" if is_bookkeeping(each) else line(each) for each in rest)]


def is_bookkeeping(text: str) -> bool:
    return _BOOKKEEPING.match(text) is not None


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
