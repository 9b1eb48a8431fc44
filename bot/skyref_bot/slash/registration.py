"""The command table as slash commands."""

import logging
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType
from discord import ChannelType

from skyref_bot.calls.lines import Table
from skyref_bot.calls.spec import Kind, Option
from skyref_bot.commands.table import GROUPS

log = logging.getLogger(__name__)

Json = dict[str, Any]

_TYPES: dict[Kind, OptionType] = {
    "text": OptionType.string,
    "lines": OptionType.string,
    "choice": OptionType.string,
    "flag": OptionType.boolean,
    "user": OptionType.user,
    "channel": OptionType.channel,
    "role": OptionType.role,
    "file": OptionType.attachment,
}
# A forum itself takes no messages, but its posts are threads.
_TAKE_MESSAGES = (
    ChannelType.text,
    ChannelType.news,
    ChannelType.news_thread,
    ChannelType.public_thread,
    ChannelType.private_thread,
)
_IN_SERVERS_AND_DMS = {"type": 1, "contexts": [0, 1], "integration_types": [0]}
_PLAIN_FIELDS = ("type", "name", "description", "required", "autocomplete", "value")
_SETS = ("channel_types", "contexts", "integration_types")


def slash_commands(table: Table) -> list[Json]:
    commands: dict[str, Json] = {}
    for spec in table.values():
        top, _, sub = spec.name.partition(" ")
        options = [_option(option) for option in spec.options.values()]
        command = {"name": sub or top, "description": spec.description, "options": options}
        if sub:
            group = commands.setdefault(top, {"name": top, "description": GROUPS[top], "options": []})
            group["options"].append(command | {"type": OptionType.subcommand.value})
        else:
            commands[top] = command
    return [command | _IN_SERVERS_AND_DMS for command in commands.values()]


def _option(option: Option) -> Json:
    made: Json = {"type": _TYPES[option.kind].value, "name": option.name, "description": option.description}
    if option.required:
        made["required"] = True
    if option.completes:
        made["autocomplete"] = True
    elif option.choices:
        made["choices"] = [{"name": choice, "value": choice} for choice in option.choices]
    if option.kind == "channel":
        made["channel_types"] = [kind.value for kind in _TAKE_MESSAGES]
    return made


async def register(client: discord.Client, table: Table) -> None:
    """Only if they differ from what Discord has, because it allows few changes a day."""
    assert client.application_id is not None
    wanted: list[Any] = slash_commands(table)
    held: list[Any] = await client.http.get_global_commands(client.application_id)
    if _by_name(held) != _by_name(wanted):
        await client.http.bulk_upsert_global_commands(client.application_id, wanted)
        log.info("Registered %d commands with Discord.", len(table))


def _by_name(commands: list[Json]) -> Json:
    return {command["name"]: _essence(command) for command in commands}


def _essence(part: Json) -> Json:
    """Discord adds fields of its own, and leaves out those that are false or empty."""
    return {
        **{key: part.get(key) or None for key in _PLAIN_FIELDS},
        **{key: set(part.get(key) or ()) for key in _SETS},
        **{key: [_essence(inner) for inner in part.get(key) or ()] for key in ("options", "choices")},
    }
