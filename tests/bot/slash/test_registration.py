import pytest

from skyref_bot.commands.table import TABLE
from skyref_bot.slash.registration import slash_commands
from support import discord_limits as limits


def leaves():
    for command in slash_commands(TABLE):
        subcommands = [option for option in command["options"] if option["type"] == 1]
        yield from [(f"{command['name']} {sub['name']}", sub) for sub in subcommands] or [(command["name"], command)]


def test_the_whole_table_is_there_and_within_the_limits():
    limits.check_commands(slash_commands(TABLE))
    registered = {name: [option["name"] for option in command["options"]] for name, command in leaves()}
    assert registered == {name: list(spec.options) for name, spec in TABLE.items()}


@pytest.mark.skipif(not limits.OPENAPI, reason="DISCORD_OPENAPI is not set, so no request is checked against the spec")
def test_requests_are_checked_against_the_openapi_description():
    path, commands = "/applications/{application_id}/commands", slash_commands(TABLE)
    limits.check_spec("PUT", path, commands)
    with pytest.raises(AssertionError):
        limits.check_spec("PUT", path, [commands[0] | {"description": "x" * 101}])


async def test_commands_are_registered_only_when_they_differ(stand_in, connect):
    counts = []
    for change in (
        lambda: None,
        lambda: stand_in.commands.reverse(),
        lambda: stand_in.commands[0].update(description="As it once was"),
        lambda: next(command for command in stand_in.commands if command["name"] == "range")["options"].pop(),
        lambda: stand_in.commands.append({"type": 1, "name": "retired", "description": "No more"}),
    ):
        change()
        async with connect():
            counts.append(stand_in.registrations)
    assert counts == [1, 1, 2, 3, 4]


async def test_every_option_that_completes_answers_within_the_limits(stand_in, bot):
    await stand_in.ask("game new", system="chronopia", opponent="102")
    await stand_in.ask("army add", list=";".join(f"{n:02} {'w' * 57}" for n in range(30)))
    offered = [
        await stand_in.complete(spec.name, option.name, text)
        for spec in TABLE.values()
        for option in spec.options.values()
        for text in ("", "a " * 60)
        if option.completes
    ]
    assert max(map(len, offered)) == 25
