"""`python -m support.launcher PORT DELAY PATIENCE run`: the `skyref` program, with loopback in place of Discord.

DELAY is seconds added to each commit, as a slow disk would. PATIENCE is seconds before a command is deferred.
"""

import sqlite3
import sys
import time
from datetime import timedelta
from functools import partial

import discord
import yarl


def on_loopback(port, assign=setattr):
    assign(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api/v10")
    assign(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/gateway"))


def slow_the_disk(delay):
    class Slow(sqlite3.Connection):
        def commit(self):
            time.sleep(delay)
            super().commit()

    sqlite3.connect = partial(sqlite3.connect, factory=Slow)


if __name__ == "__main__":
    from skyref_bot.cli import main
    from skyref_bot.slash import handler, responding

    on_loopback(int(sys.argv.pop(1)))
    if delay := float(sys.argv.pop(1)):
        slow_the_disk(delay)
    responding.PATIENCE = float(sys.argv.pop(1))
    handler.DEADLINE = max(handler.DEADLINE, timedelta(seconds=responding.PATIENCE))
    main()
