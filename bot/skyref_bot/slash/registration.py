"""Keeps Discord's list of the commands the same as the bot's."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands

from skyref_bot.slash.trouble import UNREACHABLE, described, lengthening_waits

log = logging.getLogger(__name__)


async def register(tree: app_commands.CommandTree[Any]) -> bool:
    """Only if the commands differ, because Discord allows few changes a day. False if it is worth trying again."""
    try:
        if _shapes(await tree.fetch_commands()) != _shapes(tree.get_commands()):
            await tree.sync()
            log.info("Registered the commands with Discord.")
    except app_commands.CommandSyncFailure as error:
        log.error("Discord refuses the commands, and keeps those it had: %s", described(error))
    except (discord.HTTPException, *UNREACHABLE) as error:
        log.warning("Could not register the commands, and will try again: %s", described(error))
        return False
    return True


async def keep_trying_to_register(tree: app_commands.CommandTree[Any]) -> None:
    for wait in lengthening_waits():
        await asyncio.sleep(wait)
        if await register(tree):
            return


def _shapes(commands: Iterable[Any]) -> dict[str, object]:
    """What a player sees of some commands, whether they are the tree's own or fetched from Discord."""
    return {command.name: (command.description, _contents(command)) for command in commands}


def _contents(command: Any) -> object:
    if isinstance(command, app_commands.Group):
        return _shapes(command.commands)
    if isinstance(command, app_commands.Command):
        return [_option_shape(parameter.display_name, parameter) for parameter in command.parameters]
    if any(isinstance(option, app_commands.AppCommandGroup) for option in command.options):
        return _shapes(command.options)
    return [_option_shape(argument.name, argument) for argument in command.options]


def _option_shape(name: str, option: app_commands.Parameter | app_commands.Argument) -> object:
    choices = [(choice.name, choice.value) for choice in option.choices]
    channel_types = set(option.channel_types)
    return name, option.description, option.type, option.required, option.autocomplete, choices, channel_types
