"""The host's log."""

import logging

import discord

from skyref_bot.slash.trouble import UNREACHABLE, described


class _WithoutToken(logging.Formatter):
    """Works on the finished line, so it covers tracebacks and other libraries' messages too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _without_network_tracebacks(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback each time that it reconnects, which would read as a crash."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name.startswith("discord.") and isinstance(error, (discord.DiscordException, *UNREACHABLE)):
        record.msg, record.args, record.exc_info = f"{record.getMessage()} ({described(error)})", None, None
    return True


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    """Every start would warn that voice, which the bot never uses, is not installed."""
    return "voice will NOT be supported" not in str(record.msg)


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(token))
    handler.addFilter(_without_network_tracebacks)
    handler.addFilter(_is_not_about_voice)
    number = logging.getLevelNamesMapping()[level.upper()]
    # At debug, discord.py and aiosqlite would log what players type, interactions' secrets and the dice's seeds.
    logging.basicConfig(level=max(number, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("skyref_bot").setLevel(number)
    # It announces each login, which would come before the one sentence about a wrong token.
    logging.getLogger("discord.client").setLevel(max(number, logging.WARNING))
