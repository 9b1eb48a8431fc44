"""What the bot says, made into a message that fits Discord's limits."""

import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, TextStyle
from discord.http import MultipartParameters

from skyref_bot.model.reply import Button, File, Form
from skyref_bot.model.request import Press
from skyref_bot.service.buttons import only_shows
from skyref_bot.slash import limits, markdown
from skyref_rules.core.marks import plain
from skyref_rules.core.words import clipped

Json = dict[str, Any]

NO_PREVIEWS = discord.MessageFlags.suppress_embeds.flag
WHOLE_TEXT = "whole-message.txt"
_SHORTENED = "… The whole message is attached."
_ROOM_FOR_BOOKKEEPING = 600


@dataclass(frozen=True)
class Message:
    body: Json
    files: tuple[File, ...] = ()

    def but(self, **fields: object) -> "Message":
        return Message(self.body | fields, self.files)


def compose(
    text: str,
    buttons: Sequence[Button] = (),
    files: Sequence[File] = (),
    pings: Sequence[str] = (),
    largest_file: int = limits.FILE_BYTES,
) -> Message:
    attached = []
    for file in files:
        if len((fitting := file if len(file.data) <= largest_file else _zipped(file)).data) <= largest_file:
            attached.append(fitting)
        else:
            answer, _, rest = text.partition("\n")
            text = f"{answer}\n{file.name} is too large for Discord, even zipped.\n{rest}"
    mentions = " ".join(f"<@{user}>" for user in pings)
    lines = markdown.lines_of(text.strip())
    content = "\n".join([*lines, mentions]).strip()
    if _length(content) > limits.CONTENT:
        kept = _shortened(text.strip().split("\n"), lines, limits.CONTENT - len(mentions) - 1)
        content = "\n".join([*kept, mentions]).strip()
        attached.append(File(WHOLE_TEXT, plain(text).encode()))
    body: Json = {"content": content, "flags": NO_PREVIEWS, "allowed_mentions": {"parse": [], "users": list(pings)}}
    if buttons:
        body["components"] = _rows(buttons)
    if attached:
        body["attachments"] = [_described(number, file) for number, file in enumerate(attached)]
    return Message(body, tuple(attached))


def box(form: Form) -> Json:
    field = {
        "type": ComponentType.text_input.value,
        "custom_id": "answer",
        "style": (TextStyle.paragraph if form.long else TextStyle.short).value,
        "max_length": limits.FORM_ANSWER,
    }
    fits = len(form.label) <= limits.FORM_HEADING
    heading = {"label": form.label} if fits else {"label": "Your answer", "description": form.label}
    return {
        "custom_id": form.id,
        "title": clipped(form.title, limits.FORM_HEADING),
        "components": [{"type": ComponentType.label.value, **heading, "component": field}],
    }


def for_sending(body: Json | None, files: Sequence[File] = ()) -> MultipartParameters:
    """As discord.py's transports take it."""
    if not files:
        return MultipartParameters(body, None, None)
    opened = [discord.File(io.BytesIO(file.data), file.name, description=file.alt or None) for file in files]
    parts = [
        {"name": f"files[{n}]", "value": file.fp, "filename": file.filename, "content_type": "application/octet-stream"}
        for n, file in enumerate(opened)
    ]
    return MultipartParameters(None, [{"name": "payload_json", "value": json.dumps(body)}, *parts], opened)


def _length(text: str) -> int:
    """Counting an emoji as two, which is the stricter way that Discord might."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _shortened(texts: list[str], lines: list[str], room: int) -> list[str]:
    """The opening lines and the closing bookkeeping, whose hash must stay in the channel."""
    end = len(lines)
    while (
        end > 1
        and markdown.is_bookkeeping(texts[end - 1])
        and _length("".join(lines[end - 1 :])) < _ROOM_FOR_BOOKKEEPING
    ):
        end -= 1
    closing = [_SHORTENED, *lines[end:]]
    room -= _length("\n".join(closing))
    kept: list[str] = []
    for text, line in zip(texts[:end], lines, strict=False):
        if _length(line) >= room:
            if len(kept) < 2 and room > 100:
                # Cut before escaping, which can double a length, so that no mark is left open.
                kept.append(markdown.escaped(clipped(plain(text), room // 2 - 1)))
            break
        kept.append(line)
        room -= _length(line) + 1
    return [*kept, *closing]


def _zipped(file: File) -> File:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return replace(file, name=f"{file.name}.zip", data=packed.getvalue())


def _described(number: int, file: File) -> Json:
    alt = {"description": clipped(file.alt, limits.ALT_TEXT)} if file.alt else {}
    return {"id": number, "filename": file.name, **alt}


def _rows(buttons: Sequence[Button]) -> list[Json]:
    # Discord refuses a message in which two buttons share an id.
    made = [_button(button) for button in {button.id: button for button in buttons}.values()]
    return [
        {"type": ComponentType.action_row.value, "components": made[first : first + limits.BUTTONS_IN_A_ROW]}
        for first in range(0, len(made), limits.BUTTONS_IN_A_ROW)
    ]


def _button(button: Button) -> Json:
    return {
        "type": ComponentType.button.value,
        "style": (ButtonStyle.secondary if only_shows(Press(button.id)) else ButtonStyle.primary).value,
        "label": clipped(button.label, limits.BUTTON_LABEL),
        "custom_id": button.id,
    }
