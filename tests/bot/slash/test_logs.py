import logging

import pytest

from skyref_bot.slash.logs import start_logging


@pytest.fixture
def logging_put_back(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    levels = {name: logging.getLogger(name).level for name in ("", "skyref_bot", "discord.client")}
    yield
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)


def test_no_secret_is_logged_even_at_debug(logging_put_back, capsys):
    start_logging("debug", "the.token")
    logging.getLogger("aiosqlite").debug("a seal's secrets")
    logging.getLogger("discord.gateway").debug("what a player typed")
    logging.getLogger("skyref_bot.slash").debug("Sent %s", "the.token", exc_info=ValueError("Bot the.token"))
    logged = capsys.readouterr().err
    assert logged.count("[token]") == 2
    assert not any(secret in logged for secret in ("the.token", "secrets", "typed"))
