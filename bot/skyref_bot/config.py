"""The host's settings, from a TOML file and the environment."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_config_path, user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_core import PydanticCustomError

from skyref_bot.service.uploads import decoded
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.names import matches
from skyref_rules.core.words import quoted


class HostError(Exception):
    """Something that the host must put right. The message is one sentence, and never holds the token."""


class Config(Frozen):
    token: SecretStr = SecretStr("")
    database: Path = Field(default_factory=lambda: user_data_path("skyref") / "skyref.db")
    shards: int = Field(1, ge=0, le=1024)
    commands_per_minute: int = Field(120, ge=1)
    pictures_per_minute: int = Field(20, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    web_url: str = ""
    web_listen: str = "127.0.0.1:8080"

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, token: object) -> object:
        return token.strip().strip("\"'").removeprefix("Bot ") if isinstance(token, str) else token

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.strip().lower() if isinstance(level, str) else level

    @field_validator("database", mode="before")
    @classmethod
    def _not_blank(cls, path: object) -> object:
        if isinstance(path, str) and not path.strip():
            raise PydanticCustomError("blank", "it is empty; name a file, like skyref.db, or leave the setting out")
        return path

    @field_validator("database")
    @classmethod
    def _a_file(cls, path: Path) -> Path:
        path = path.expanduser()
        if path.is_dir():
            raise PydanticCustomError("folder", "that is a folder; name a file in it, like skyref.db")
        return path

    @field_validator("web_url")
    @classmethod
    def _public_address(cls, url: str) -> str:
        if url and not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url):
            raise PydanticCustomError("url", "write the address that players open, like https://table.example.org")
        return url and url.rstrip("/") + "/"

    @field_validator("web_listen")
    @classmethod
    def _host_and_port(cls, listen: str) -> str:
        match = re.fullmatch(r"\S+:([0-9]{1,5})", listen)
        if not (match and 0 < int(match[1]) < 2**16):
            raise PydanticCustomError("listen", "write an address and a port, like 127.0.0.1:8080")
        return listen

    @property
    def web_host_and_port(self) -> tuple[str, int]:
        host, _, port = self.web_listen.rpartition(":")
        return host.strip("[]"), int(port)

    def checked_token(self) -> str:
        token = self.token.get_secret_value()
        if not token:
            raise HostError("No Discord token is set: put it in SKYREF_TOKEN or in config.toml (see the README).")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise HostError("The Discord token has a space or an odd character in it: copy it again from the portal.")
        return token


def load(path: Path | None = None) -> Config:
    """With no path: `config.toml` here, else in the user's config folder, else the defaults."""
    usual = (Path("config.toml"), user_config_path("skyref") / "config.toml")
    path = path or next((candidate for candidate in usual if candidate.is_file()), None)
    from_environment = _environment()
    try:
        return Config.model_validate((_read(path) if path else {}) | from_environment)
    except ValidationError as error:
        # pydantic's own message would repeat the value, which may be the token.
        first = error.errors()[0]
        key = str(first["loc"][0])
        where = f"SKYREF_{key.upper()}" if key in from_environment else f"{key} in {path}"
        raise HostError(f"The setting {where} is wrong: {first['msg'][0].lower()}{first['msg'][1:]}.") from None


def _environment() -> dict[str, str]:
    """The settings that it has, which override the file's."""
    given = {name.lower(): value for name, value in os.environ.items() if value}
    return {key: given[f"skyref_{key}"] for key in Config.model_fields if f"skyref_{key}" in given}


def _read(path: Path) -> dict[str, Any]:
    try:
        text = decoded(path.read_bytes(), str(path))
        values = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))
    except OSError as error:
        raise HostError(f"The config file {path} cannot be read: {error.strerror}.") from None
    except Unreadable:
        raise HostError(f"The config file {path} is not plain text.") from None
    except tomllib.TOMLDecodeError as error:
        advice = "put text in straight quotes, and a Windows path in single ones"
        raise HostError(f"The config file {path} is not valid TOML: {error}; {advice}.") from None
    for key in values.keys() - Config.model_fields.keys():
        near = matches(key, Config.model_fields) or list(Config.model_fields)
        raise HostError(f"The config file {path} has an unknown key, {quoted(key, 24)}: use {' or '.join(near)}.")
    if isinstance(database := values.get("database"), str) and database.strip():
        values["database"] = path.parent / Path(database).expanduser()
    return values
