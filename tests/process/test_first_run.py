"""The walk-through, on a real terminal."""

import os
import pty
from contextlib import suppress

import pytest

from tests.support.loopback.discord import TOKEN
from tests.support.loopback.host import HAVERSACK, until


class Terminal:
    def __init__(self):
        self.user_end, self.bot_end = pty.openpty()
        os.set_blocking(self.user_end, False)
        self._shown = b""
        self._tokens_pasted = 0
        self._games_chosen = 0

    @property
    def screen(self):
        with suppress(BlockingIOError):
            self._shown += os.read(self.user_end, 65536)
        return self._shown.decode()

    async def asks_for_token(self):
        await until(lambda: self.screen.count("Token: ") > self._tokens_pasted)

    async def choose(self, text):
        await until(lambda: self.screen.count("Enter for all): ") > self._games_chosen)
        self._games_chosen += 1
        os.write(self.user_end, f"{text}\n".encode())

    async def paste(self, text):
        await self.asks_for_token()
        self._tokens_pasted += 1
        os.write(self.user_end, f"{text}\n".encode())


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    assert TOKEN not in terminal.screen and "Traceback" not in terminal.screen
    os.close(terminal.user_end)
    os.close(terminal.bot_end)


@pytest.fixture
def first_run(host, terminal):
    return lambda: host.spawn(*HAVERSACK, "run", terminal=terminal.bot_end, DISCORD_TOKEN=None)


async def test_it_asks_until_a_token_works_and_saves_that_one_privately(host, discord, terminal, first_run):
    env = host.folder / ".env"
    env.write_text("\ufeff# Ours\nDISCORD_TOKEN=\nDATABASE_URL='sqlite:///tŷ.db'", encoding="utf-8")
    env.chmod(0o644)
    await first_run()
    await terminal.paste("the-client-secret")
    await terminal.paste("tökén")
    await terminal.paste(f' "Bot {TOKEN}" ')
    await terminal.choose("")
    await until(lambda: discord.gateway.identified)
    assert "New Application" in terminal.screen and "oauth2/authorize" in terminal.screen
    assert terminal.screen.count("Discord rejected that") == 2
    assert "the-client-secret" not in terminal.screen
    assert env.read_text("utf-8-sig") == f"# Ours\nDISCORD_TOKEN={TOKEN}\nDATABASE_URL='sqlite:///tŷ.db'"
    assert env.stat().st_mode & 0o777 == 0o600
    assert (host.folder / "tŷ.db").exists()


async def test_a_new_env_file_is_private_too(host, terminal, first_run):
    await first_run()
    await terminal.paste(TOKEN)
    await until(lambda: "Saved in" in terminal.screen)
    assert (host.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert (host.folder / ".env").stat().st_mode & 0o777 == 0o600


async def test_giving_up_saves_nothing(host, terminal, first_run):
    bot = await first_run()
    await terminal.paste("")
    assert await bot.ended() == 1
    assert "DISCORD_TOKEN is not set" in terminal.screen

    bot = await first_run()
    await terminal.asks_for_token()
    os.write(terminal.user_end, b"\x03")  # Ctrl+C
    assert await bot.ended() == 130
    assert list(host.folder.iterdir()) == []


async def test_it_asks_once_which_games_are_played(host, discord, terminal, first_run):
    env = host.folder / ".env"
    env.write_text(f"DISCORD_TOKEN={TOKEN}\n")
    bot = await first_run()
    await terminal.choose("chess")
    await terminal.choose("3, Winter's Bones")
    await until(lambda: discord.gateway.identified)
    assert "Name one or more of stonetop, winters-bones and other" in terminal.screen
    assert env.read_text() == f"DISCORD_TOKEN={TOKEN}\nGAMES=winters-bones,other\n"
    assert {"save", "forage"} & {command["name"] for command in discord.commands} == {"save"}
    await bot.stop()

    env.write_text(f"DISCORD_TOKEN={TOKEN}\n")
    await first_run()
    await until(lambda: len(discord.gateway.identified) == 2)
    assert discord.syncs == 2 and "forage" in {command["name"] for command in discord.commands}


async def test_a_token_in_the_environment_starts_with_no_question(host, discord, terminal):
    await host.spawn(*HAVERSACK, "run", terminal=terminal.bot_end)
    await until(lambda: discord.gateway.identified)
    assert "Which games" not in terminal.screen
