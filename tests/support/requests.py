"""Requests made straight to the service, for what the terminal table cannot do: many at once, or twice."""

import itertools

from skyref_bot.calls.lines import read_line
from skyref_bot.commands.table import TABLE
from skyref_bot.model.request import Place, Press, Request
from skyref_bot.terminal.table import person

_ids = itertools.count(1)


def request(line, who="ana", channel="table", server="terminal", **more):
    action = line if isinstance(line, Press) else read_line(line, TABLE)
    if not isinstance(action, Press):
        people = {name: person(value) for name, value in action.options.items() if value.startswith("@")}
        action = action.but(options=action.options | people)
    return Request(f"r{next(_ids)}", person(who), Place(server, channel), action, **more)


async def start(service, channel="table", server="terminal", system="chronopia"):
    for line, who in ((f"/game new system:{system} opponent:@bo", "ana"), ("/game join", "bo")):
        reply = await service.execute(request(line, who, channel, server))
        assert reply.status == "ok", reply.text
