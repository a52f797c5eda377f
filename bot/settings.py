"""Settings, from the environment or a `.env` file."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.core import names
from bot.core.text import listing
from bot.games import TITLES

ENV_FILE = Path(".env")

_MOST_DAYS = 36_500  # Any longer a time could run off the calendar.
_SERVER_ID = re.compile("[0-9]{1,20}")

# What comes along when a token is copied from a web page, a chat or an example.
_TOKEN_WRAPPING = re.compile("[\"'`“”‘’<>\u200b\ufeff]")
_TOKEN_PREFIX = re.compile(r"^\s*(DISCORD_TOKEN\s*=\s*)?(Bot\s+)?", re.IGNORECASE)


class BadSettings(Exception):
    """The message names each setting that is wrong, and never shows a setting's value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite:///data/haversack.db", repr=False)  # may hold a password
    # `NoDecode` stops pydantic from reading a list as JSON, so that a validator below gets the plain text.
    games: Annotated[list[str] | None, NoDecode] = None  # the keys of the games to play; None means all
    # The servers that may start their first campaign, besides those of the application's owner and team.
    servers: Annotated[Literal["any"] | list[int] | None, NoDecode] = None
    backup_days: int = Field(default=7, ge=0, le=_MOST_DAYS)  # 0 means that no daily backup is taken
    backup_dir: Path | None = None  # by default, `backups` beside a SQLite database, or `data/backups`
    removed_server_days: int = Field(default=90, ge=0, le=_MOST_DAYS)  # 0 means that no server is erased
    rate_limit: int = Field(default=600, ge=1)  # commands and clicks a minute, for each user
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    health_file: Path | None = None  # written by `haversack run`, and read by `haversack health`
    shard_count: int | None = Field(default=None, ge=1)  # across all processes
    shard_ids: Annotated[list[int] | None, NoDecode] = None  # the shards that this process runs
    discord_api_url: HttpUrl = HttpUrl("https://discord.com/api/v10")
    discord_gateway_url: WebsocketUrl | None = None  # by default, the gateway that the API names

    @field_validator("discord_token")
    @classmethod
    def _clean_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        return bare_token(token.get_secret_value())

    @field_validator("games", mode="before")
    @classmethod
    def _read_game_names(cls, games: object) -> object:
        if isinstance(games, list | tuple | set | frozenset):
            games = ",".join(str(game) for game in games)
        if isinstance(games, str):
            return read_games(games)
        return games

    @field_validator("servers", mode="before")
    @classmethod
    def _read_server_ids(cls, servers: object) -> object:
        if isinstance(servers, str):
            return read_servers(servers)
        return servers

    @field_validator("backup_dir")
    @classmethod
    def _expand_home_folder(cls, folder: Path | None) -> Path | None:
        if folder is None:
            return None
        return Path(os.path.expanduser(folder))  # noqa: PTH111 (`Path.expanduser` raises for an unknown user)

    @field_validator("log_level", mode="before")
    @classmethod
    def _capitalise_log_level(cls, level: object) -> object:
        if isinstance(level, str):
            return level.strip().upper()
        return level

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shard_ids(cls, shard_ids: object) -> object:
        if isinstance(shard_ids, str):
            return shard_ids.strip("[]").replace(",", " ").split()
        return shard_ids

    @model_validator(mode="after")
    def _check_shard_ids(self) -> Self:
        shard_ids = self.shard_ids
        if shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards across all processes")
        has_repeats = len(set(shard_ids)) < len(shard_ids)
        all_in_range = all(0 <= shard_id < self.shard_count for shard_id in shard_ids)
        if not shard_ids or has_repeats or not all_in_range:
            raise ValueError(f"SHARD_IDS should be different numbers from 0 to {self.shard_count - 1}")
        return self


def bare_token(pasted: str) -> SecretStr | None:
    """The token in pasted text, without quotes, a prefix or spaces. None means that nothing is left."""
    text = _TOKEN_WRAPPING.sub("", pasted)
    text = _TOKEN_PREFIX.sub("", text)
    token = "".join(text.split())
    if not token:
        return None
    return SecretStr(token)


def read_servers(typed: str) -> Literal["any"] | list[int] | None:
    """The server ids that a text lists, or "any". None means that the text lists no server."""
    words = re.findall(r"""[^\s,;\[\]"']+""", typed.lower())
    if not words:
        return None
    if words == ["any"]:
        return "any"
    if not all(_SERVER_ID.fullmatch(word) for word in words):
        raise ValueError("Give server ids with commas between, or the word any")
    return [int(word) for word in words]


def read_games(typed: str) -> list[str] | None:
    """The keys of the games that a text lists by key or by title. None means all the games."""
    keys = []
    # `stem` drops case, punctuation and plural endings. Each game that is found is cut out of `unread`.
    unread = f" {names.stem(typed)} "
    for key, title in TITLES.items():
        unread, times_named = re.subn(_game_pattern(key, title), "", unread)
        if times_named:
            keys.append(key)

    other_words = set(re.findall(r"\w+", unread))
    if other_words - {"and", "all"}:
        raise ValueError(f"Name one or more of {listing(TITLES)}, with commas between")
    if "all" in other_words or not keys:
        return None
    return keys


def _game_pattern(key: str, title: str) -> str:
    """A pattern for a game's key or title between spaces, with its words apart or run together."""
    # The optional "s" is for "wintersbones", in which `stem` cannot see that "winters" ends a word.
    spellings = [names.stem(name).replace(" ", "s? ?") for name in (key, title)]
    return f"(?<= )({'|'.join(spellings)})(?= )"


def load_settings() -> Settings:
    """Read the settings, or raise `BadSettings` with advice for whoever runs the bot."""
    try:
        return Settings()
    except UnicodeError:
        raise BadSettings(f"{ENV_FILE} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise BadSettings(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        raise BadSettings(_describe_faults(error)) from None


def _describe_faults(error: ValidationError) -> str:
    lines = []
    for fault in error.errors():
        message = fault["msg"].removeprefix("Value error, ")
        if fault["loc"]:
            setting = str(fault["loc"][0]).upper()
            lines.append(f"{setting}: {message}.")
        else:  # the fault is between two settings, and its message names them
            lines.append(f"{message}.")
    lines.append(f"Mend that in the environment or in {ENV_FILE}.")
    return "\n".join(lines)
