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
# By a game's key, for a game whose title alone says too little.
_MENU_LABELS = {"other": "Other games, such as Cairn, on a plain sheet"}


def ask_for_token(settings: Settings) -> SecretStr:
    """Explain how to get a token, ask until Discord accepts a token, and save the accepted token."""
    print(_STEPS)
    while True:
        token = _read_token()
        try:
            asyncio.run(reach(settings, token))
        except RejectedToken:
            print("Discord rejected that. Copy the token from the Bot page: not an id, a key or a secret.")
        else:
            advice = "Keep that file to yourself: whoever has the token is your bot."
            _save("DISCORD_TOKEN", token.get_secret_value(), advice)
            return token


def is_first_run(settings: Settings) -> bool:
    """Whether this bot has never run: it has no token yet, or its SQLite file has not been made.

    A bot whose token is in the environment does not count, as nobody may be there to answer a question.
    """
    if settings.discord_token is None:
        return True
    if "DISCORD_TOKEN" in os.environ:
        return False
    from bot.store.database import Database  # imported late, so that asking for the token is quick

    file = Database(settings.database_url).file
    return file is not None and not file.exists()


def choose_games() -> list[str] | None:
    """Ask which games to play until the answer can be read. None means all games, and is not saved."""
    keys_by_number = {str(number): key for number, key in enumerate(TITLES, 1)}
    print("\nWhich games will be played? Discord then shows only their commands.\n")
    for number, key in keys_by_number.items():
        print(f"  {number}. {_MENU_LABELS.get(key, TITLES[key])}")
    print()

    def key_for_number(number: re.Match[str]) -> str:
        return keys_by_number.get(number[0], number[0])

    while True:
        try:
            typed = input("Games, by name or number (Enter for all): ")
            games = read_games(re.sub(r"\d+", key_for_number, typed))
        except EOFError:
            return None
        except ValueError as error:
            print(f"{error}.")
            continue
        if games:
            _save("GAMES", ",".join(games), "Change GAMES there to play others.")
        return games


def _read_token() -> SecretStr:
    try:
        token = bare_token(getpass("Token: "))
    except EOFError:
        token = None
    if token is None:
        raise CommandError(NO_TOKEN)
    return token


def _save(setting: str, value: str, advice: str) -> None:
    """Write a setting to the `.env` file, and make that file readable by its owner only."""
    path = ENV_FILE.resolve()
    try:
        path.touch(mode=0o600)
        path.chmod(0o600)
        dotenv.set_key(path, setting, value, quote_mode="never", encoding="utf-8")
    except OSError as error:
        print(f"That could not be saved in {path} ({error.strerror}), so it holds for this run only.")
    else:
        print(f"Saved in {path}. {advice}")
