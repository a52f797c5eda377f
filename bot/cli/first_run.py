"""The first `haversack run` on a terminal: making a Discord application, and choosing the games."""

import asyncio
import os
import re
from getpass import getpass

import dotenv
from pydantic import SecretStr

from bot.cli.connection import NO_TOKEN, PORTAL, RejectedToken, reach
from bot.cli.errors import CommandError
from bot.games import TITLES
from bot.settings import ENV_FILE, Settings, bare_token, read_games

_STEPS = f"""\
Haversack needs a Discord application of your own. It is free, and takes about two minutes.

  1. Open {PORTAL} and press New Application.
  2. Name it as you want the bot to be named, and press Create.
  3. On its Bot page, press Reset Token and then Copy. Leave the privileged intents off.
  4. Paste the token here. Nothing will show as you paste. Press Enter alone to stop.
"""
_LABELS = {"other": "Other games, such as Cairn, on a plain sheet"}


def walk_through(settings: Settings) -> SecretStr:
    """Ask until Discord accepts a token, and save that one."""
    print(_STEPS)
    while True:
        token = _ask()
        try:
            asyncio.run(reach(settings, token))
        except RejectedToken:
            print("Discord rejected that. Copy the token from the Bot page: not an id, a key or a secret.")
        else:
            keep = "Keep that file to yourself: whoever has the token is your bot."
            _save("DISCORD_TOKEN", token.get_secret_value(), keep)
            return token


def is_new(settings: Settings) -> bool:
    """Whether this bot has never run. One whose token is in the environment may have nobody watching."""
    if settings.discord_token is None:
        return True
    if "DISCORD_TOKEN" in os.environ:
        return False
    from bot.store.database import Database  # here, so that the question of the token need not wait for it

    file = Database(settings.database_url).file
    return file is not None and not file.exists()


def choose_games() -> list[str] | None:
    """Ask until the answer can be read, and save it unless it is all of them."""
    keys = {str(number): key for number, key in enumerate(TITLES, 1)}
    print("\nWhich games will be played? Discord then shows only their commands.\n")
    print(
        *(f"  {number}. {_LABELS.get(key, TITLES[key])}" for number, key in keys.items()),
        sep="\n",
        end="\n\n",
    )
    while True:
        try:
            typed = input("Games, by name or number (Enter for all): ")
            games = read_games(re.sub(r"\d+", lambda number: keys.get(number[0], number[0]), typed))
        except EOFError:
            return None
        except ValueError as error:
            print(f"{error}.")
        else:
            if games:
                _save("GAMES", ",".join(games), "Change GAMES there to play others.")
            return games


def _ask() -> SecretStr:
    try:
        token = bare_token(getpass("Token: "))
    except EOFError:
        token = None
    if token is None:
        raise CommandError(NO_TOKEN)
    return token


def _save(setting: str, value: str, advice: str) -> None:
    path = ENV_FILE.resolve()
    try:
        path.touch(mode=0o600)
        path.chmod(0o600)
        dotenv.set_key(path, setting, value, quote_mode="never", encoding="utf-8")
    except OSError as error:
        print(f"That could not be saved in {path} ({error.strerror}), so it holds for this run only.")
    else:
        print(f"Saved in {path}. {advice}")
