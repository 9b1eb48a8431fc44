"""Reads an interaction into the service's values."""

import asyncio
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands

from skyref_bot.model.request import COMPUTER, Autocomplete, CommandInput, Person, Place, Press, Request, Upload
from skyref_bot.service.buttons import only_shows
from skyref_bot.service.uploads import check_size
from skyref_bot.slash.components import FIRST_FIELD
from skyref_bot.slash.trouble import UNREACHABLE
from skyref_rules.core.errors import Unreadable

_LONGEST_DOWNLOAD = 30
_THREADS = (discord.ChannelType.public_thread, discord.ChannelType.private_thread, discord.ChannelType.news_thread)
_Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread
_EMOJI = re.compile(r"<a?(:\w{1,32}:)\d{1,20}>")
_MENTION = re.compile(r"<(@!?|@&|#)(\d{1,20})>")


def command_request(interaction: discord.Interaction, name: str) -> Request:
    options: dict[str, str | bool | Person] = {}
    attachment, channels = None, []
    for option, value in interaction.namespace:
        if isinstance(value, str):
            options[option] = _as_seen(value, interaction)
        elif isinstance(value, bool):
            options[option] = value
        elif isinstance(value, discord.User | discord.Member):
            options[option] = COMPUTER if value == interaction.client.user else _person(value)
        else:
            # A channel, a role or an attachment is given by its id.
            options[option] = str(getattr(value, "id", value))
            if isinstance(value, discord.Attachment):
                attachment = value
            elif isinstance(value, _Channel):
                channels.append(value)
    return _request(interaction, CommandInput(name=name, options=options), attachment, channels)


def press_request(interaction: discord.Interaction) -> Request:
    """For a button, a choice from a menu, or a box that has been filled in."""
    data = _data(interaction)
    if interaction.type is discord.InteractionType.modal_submit:
        fields = [label["component"] for label in data["components"]]
        answers = {field["custom_id"]: field.get("value") or "" for field in fields}
        press = Press(data["custom_id"], answers.pop(FIRST_FIELD, ""), answers)
        files = [file for field in fields for file in field.get("values") or ()]
        return _request(interaction, press, _attachment(interaction, files[0]) if files else None, [])
    return _request(interaction, Press(data["values"][0] if data.get("values") else data["custom_id"]), None, [])


def _attachment(interaction: discord.Interaction, file: str) -> discord.Attachment:
    """A box's file comes as a command's does: an id, which the rest of the payload resolves."""
    option: Any = {"name": "file", "type": discord.AppCommandOptionType.attachment.value, "value": file}
    return cast(discord.Attachment, app_commands.Namespace(interaction, _data(interaction)["resolved"], [option]).file)


def autocomplete_request(interaction: discord.Interaction, command: str, option: str, text: str) -> Autocomplete:
    others = {name: value for name, value in interaction.namespace if name != option}
    as_text = {name: str(getattr(value, "id", value)) for name, value in others.items()}
    return Autocomplete(_person(interaction.user), _place(interaction), command, option, text, as_text)


def is_locked(interaction: discord.Interaction) -> bool:
    """A moderator's commands still arrive from a locked thread, but Discord refuses the bot's answers."""
    channel, permissions = interaction.channel, interaction.app_permissions
    return isinstance(channel, discord.Thread) and channel.locked and not _manages_threads(permissions)


def _request(
    interaction: discord.Interaction,
    action: CommandInput | Press,
    attachment: discord.Attachment | None,
    channels: list[_Channel],
) -> Request:
    user, permissions = interaction.user, interaction.permissions
    return Request(
        str(interaction.id),
        _person(user),
        _place(interaction),
        action,
        manages_server=permissions.manage_guild or permissions.administrator,
        roles=frozenset(str(role.id) for role in user.roles) if isinstance(user, discord.Member) else frozenset(),
        closed_channels=frozenset(_closed_channels(interaction, channels)),
        fetch=partial(_download, attachment) if attachment else None,
        may_be_lost=not only_shows(action),
        hosts=_hosts(interaction.client),
        in_a_thread=isinstance(interaction.channel, discord.Thread),
        may_open_threads=_may_open_threads(interaction),
    )


def _hosts(client: discord.Client) -> frozenset[str]:
    application = client.application
    assert application is not None
    people = application.team.members if application.team else [application.owner]
    return frozenset(str(person.id) for person in people)


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


def _place(interaction: discord.Interaction) -> Place:
    return Place(str(interaction.guild_id or ""), str(interaction.channel_id))


def _person(user: discord.User | discord.Member) -> Person:
    return Person(id=str(user.id), name=user.display_name, handle=user.name, bot=user.bot)


def _closed_channels(interaction: discord.Interaction, named: list[_Channel]) -> Iterator[str]:
    """Commands work even where the bot may not post."""
    here = interaction.channel
    if interaction.guild_id and here and not _may_post(interaction, here.id, here.type, interaction.app_permissions):
        yield str(here.id)
    for channel in named:
        permissions = _own_permissions(interaction, channel)
        if permissions is not None and not _may_post(interaction, channel.id, channel.type, permissions):
            yield str(channel.id)


def _own_permissions(interaction: discord.Interaction, channel: _Channel) -> discord.Permissions | None:
    """Discord sends them with the channel, though discord.py has no attribute for them."""
    sent = _data(interaction)["resolved"]["channels"][str(channel.id)].get("app_permissions")
    if sent is not None:
        return discord.Permissions(int(sent))
    cached = channel.resolve()
    return cached.permissions_for(cached.guild.me) if cached else None


def _may_post(
    interaction: discord.Interaction, channel: int, kind: discord.ChannelType, permissions: discord.Permissions
) -> bool:
    # A private thread has its parent's permissions, joined or not. The gateway tells the bot only of those it is in.
    is_known = interaction.guild is not None and interaction.guild.get_thread(channel) is not None
    if kind is discord.ChannelType.private_thread and not (is_known or _manages_threads(permissions)):
        return False
    return _may_send(permissions, kind in _THREADS)


def _may_send(permissions: discord.Permissions, in_thread: bool) -> bool:
    may_send = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    return (may_send and permissions.view_channel) or permissions.administrator


def _may_open_threads(interaction: discord.Interaction) -> bool:
    permissions = interaction.app_permissions
    may_open = permissions.create_public_threads or permissions.administrator
    return isinstance(interaction.channel, discord.TextChannel) and may_open and _may_send(permissions, in_thread=True)


def _manages_threads(permissions: discord.Permissions) -> bool:
    return permissions.manage_threads or permissions.administrator


async def _download(attachment: discord.Attachment) -> Upload:
    check_size(attachment.filename, attachment.size)
    try:
        async with asyncio.timeout(_LONGEST_DOWNLOAD):
            return Upload(attachment.filename, await attachment.read())
    except (discord.HTTPException, *UNREACHABLE):
        raise Unreadable("file: Discord would not give me that file. Attach it again.") from None


def _as_seen(text: str, interaction: discord.Interaction) -> str:
    """Discord puts an id in a text option wherever the player saw a name or an emoji. This puts the name back."""
    return _MENTION.sub(lambda found: _name(found[1], found[2], interaction), _EMOJI.sub(r"\1", text))


def _name(sign: str, number: str, interaction: discord.Interaction) -> str:
    resolved = _data(interaction).get("resolved", {})
    guild = interaction.guild

    def sent(kind: str, key: str) -> str | None:
        return cast(str | None, resolved.get(kind, {}).get(number, {}).get(key))

    if sign == "#":
        channel = guild.get_channel_or_thread(int(number)) if guild else None
        return f"#{sent('channels', 'name') or (channel.name if channel else 'channel')}"
    if sign == "@&":
        role = guild.get_role(int(number)) if guild else None
        return f"@{sent('roles', 'name') or (role.name if role else 'role')}"
    return f"@{sent('members', 'nick') or sent('users', 'global_name') or sent('users', 'username') or 'someone'}"
