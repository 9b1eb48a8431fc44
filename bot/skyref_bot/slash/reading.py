"""Reads an interaction, as the gateway sends it, into the service's values."""

from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import InteractionType, Permissions

from skyref_bot.calls.lines import Table
from skyref_bot.model.request import Person, Place, Press, Request, Typed, Typing
from skyref_rules.core.errors import Unreadable

Json = dict[str, Any]

_MANAGES = Permissions(manage_guild=True, administrator=True).value
_OUT_OF_DATE = "That command has changed since your Discord last loaded it. Restart Discord and try again."


def is_typing(interaction: Json) -> bool:
    return bool(interaction["type"] == InteractionType.autocomplete.value)


def request_of(interaction: Json, table: Table) -> Request:
    member, place = interaction.get("member"), _place(interaction)
    return Request(
        interaction["id"],
        _caller(interaction),
        place,
        _action(interaction, table),
        manages_server=bool(member and int(member["permissions"]) & _MANAGES),
        # Discord leaves out @everyone, whose id is the server's.
        roles=frozenset((*member["roles"], place.server) if member else ()),
    )


def typing_of(interaction: Json) -> Typing:
    name, options = _command(interaction["data"])
    typed = {option["name"]: str(option.get("value", "")) for option in options}
    focus = next(option["name"] for option in options if option.get("focused"))
    return Typing(_caller(interaction), _place(interaction), name, focus, typed.pop(focus), typed)


def attachment_of(interaction: Json) -> Json | None:
    """No command takes more than one."""
    resolved = interaction["data"].get("resolved")
    return next(iter(resolved.get("attachments", {}).values()), None) if resolved else None


def _place(interaction: Json) -> Place:
    return Place(interaction.get("guild_id") or "", interaction["channel"]["id"])


def _caller(interaction: Json) -> Person:
    member = interaction.get("member")
    return _person(member["user"] if member else interaction["user"], member)


def _person(user: Json, member: Json | None) -> Person:
    name = (member and member.get("nick")) or user.get("global_name") or user["username"]
    return Person(id=user["id"], name=name, handle=user["username"], bot=user.get("bot", False))


def _action(interaction: Json, table: Table) -> Typed | Press:
    data = interaction["data"]
    if interaction["type"] == InteractionType.component.value:
        return Press(data["custom_id"])
    if interaction["type"] == InteractionType.modal_submit.value:
        return Press(data["custom_id"], data["components"][0]["component"].get("value") or "")
    name, options = _command(data)
    values = {option["name"]: _value(option, data) for option in options}
    if name not in table or not values.keys() <= table[name].options.keys():
        raise Unreadable(_OUT_OF_DATE)
    return Typed(name=name, options=values)


def _command(data: Json) -> tuple[str, list[Json]]:
    options = data.get("options") or []
    if options and options[0]["type"] == OptionType.subcommand.value:
        return f"{data['name']} {options[0]['name']}", options[0].get("options") or []
    return data["name"], options


def _value(option: Json, data: Json) -> str | bool | Person:
    value = option["value"]
    if option["type"] == OptionType.user.value:
        return _person(data["resolved"]["users"][value], data["resolved"].get("members", {}).get(value))
    return value if isinstance(value, bool) else str(value)
