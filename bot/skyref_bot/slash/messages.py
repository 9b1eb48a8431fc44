"""What the bot says, made into a message that fits Discord's limits."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from skyref_bot.model.reply import Button, File, Link, Menu, Wording, roles_in, users_in
from skyref_bot.slash import limits, markdown
from skyref_bot.slash.components import view_of
from skyref_rules.core.marks import plain

WHOLE_TEXT = "whole-message.txt"
_ROOM_FOR_SMALL_PRINT = 600


@dataclass(frozen=True)
class Message:
    """Its methods give keyword arguments for discord.py. They are made afresh, since sending uses a file up."""

    content: str
    pings: Sequence[str] = ()
    files: Sequence[File] = ()
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    links: Sequence[Link] = ()

    def as_new(self) -> dict[str, Any]:
        arguments: dict[str, Any] = {"content": self.content, "suppress_embeds": True}
        if self.pings:
            users = [discord.Object(user) for user in users_in(self.pings)]
            roles = [discord.Object(role) for role in roles_in(self.pings)]
            arguments["allowed_mentions"] = discord.AllowedMentions(users=users, roles=roles)
        if self.files:
            arguments["files"] = self._attachments()
        if view := self._view():
            arguments["view"] = view
        return arguments

    def as_edit(self) -> dict[str, Any]:
        """Replaces all of a message: its old picture and controls go even if this has none."""
        return {"content": self.content, "attachments": self._attachments(), "view": self._view()}

    def _view(self) -> discord.ui.View | None:
        return view_of(self.buttons, self.menus, self.links) if self.buttons or self.menus or self.links else None

    def _attachments(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(file.data), file.name, description=limits.fitted(file.alt, limits.ALT_TEXT) or None)
            for file in self.files
        ]


def compose(
    wording: Wording,
    buttons: Sequence[Button] = (),
    menus: Sequence[Menu] = (),
    links: Sequence[Link] = (),
    *,
    files: Sequence[File] = (),
    pings: Sequence[str] = (),
    largest_file: int = limits.FILE_BYTES,
    no_files_because: str = "",
) -> Message:
    attached, left_out = _attachable(files, largest_file, no_files_because)
    answer, *rest = markdown.body_lines(wording)
    lines = [answer, *left_out, *rest]
    small_print = [*markdown.sources(wording.sources), *markdown.small_print(wording.footer)]
    mentions = " ".join(f"<@{ping}>" for ping in pings)

    content = "\n".join([*markdown.body(lines), *small_print, mentions]).strip()
    if limits.length(content) > limits.CONTENT:
        cut = (
            f"… The rest is left out, as {no_files_because}."
            if no_files_because
            else "… The whole message is attached."
        )
        closing = [cut, *_last_of(small_print), mentions]
        content = "\n".join([*_first_of(lines, limits.CONTENT - limits.length("\n".join(closing))), *closing]).strip()
        if not no_files_because:
            attached.append(File(WHOLE_TEXT, plain(wording.text).encode()))
    return Message(content, pings, attached, buttons, menus, links)


def _attachable(files: Sequence[File], largest: int, no_files_because: str) -> tuple[list[File], list[str]]:
    """The files that can be sent, and a line for each of the others."""
    if no_files_because:
        return [], [f"{file.name} is left out, as {no_files_because}." for file in files]
    attached, left_out = [], []
    for file in files:
        fitted = file if len(file.data) <= largest else _zipped(file)
        if len(fitted.data) <= largest:
            attached.append(fitted)
        else:
            left_out.append(f"{file.name} is too large for Discord, even zipped.")
    return attached, left_out


def _zipped(file: File) -> File:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return replace(file, name=f"{file.name}.zip", data=packed.getvalue())


def _last_of(small_print: list[str]) -> list[str]:
    """The footer comes last, and its hash must stay in the channel."""
    kept: list[str] = []
    for line in reversed(small_print):
        if limits.length("".join([line, *kept])) > _ROOM_FOR_SMALL_PRINT:
            break
        kept.insert(0, line)
    return kept


def _first_of(lines: list[str], room: int) -> list[str]:
    kept: list[str] = []
    for text, shown in zip(lines, markdown.body(lines), strict=True):
        if limits.length(shown) >= room:
            if len(kept) < 2 and room > 100:
                # Cut before escaping, which can double a length, so that no mark is left open.
                kept.append(markdown.escaped(limits.fitted(plain(text), room // 2 - 1)))
            break
        kept.append(shown)
        room -= limits.length(shown) + 1
    return kept
