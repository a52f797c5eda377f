"""A machine to run `haversack` on: an empty folder, a bare environment, and no host but loopback."""

import asyncio
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from subprocess import DEVNULL, STDOUT
from urllib.parse import urlsplit

from tests.support.loopback.discord import TOKEN, Discord
from tests.support.loopback.fork import Fork
from tests.support.loopback.people import PATIENCE

_FENCE = Path(__file__).with_name("fence")
_CHECKOUT = Path(__file__).parents[3]
_INSTALLED = shutil.which("haversack", path=Path(sys.executable).parent)
HAVERSACK = [_INSTALLED] if _INSTALLED else [sys.executable, "-m", "bot"]


async def until(condition, patience=PATIENCE):
    async with asyncio.timeout(patience):
        while not condition():  # noqa: ASYNC110 (another process has no event for us to wait on)
            await asyncio.sleep(0.01)


def database_of(host):
    """A connection of one's own to the bot's default database."""
    return closing(sqlite3.connect(host.folder / "data/haversack.db", isolation_level=None))


class Process:
    def __init__(self, child, log):
        self.child, self._log = child, log

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    async def ended(self):
        """Its exit status."""
        await until(lambda: self.child.returncode is not None)
        return self.child.returncode

    async def stop(self, how=signal.SIGTERM):
        self.child.send_signal(how)
        return await self.ended()

    async def says(self, words):
        await until(lambda: words in self.output or self.child.returncode is not None)
        assert words in self.output


class Host:
    def __init__(self, folder, discord):
        self.folder, self.discord = folder / "bot", discord
        self.folder.mkdir()
        self.settings = {"DISCORD_TOKEN": TOKEN, "RATE_LIMIT": 1_000_000}
        self.processes = []
        self.forks = False  # whether `haversack` skips Python's start and its imports, except on a terminal
        self.hurried = False  # whether a fork shortens its pauses before it connects again

    def environment(self, **settings):
        """A setting of None is left unset. The two addresses never are."""
        addresses = {"DISCORD_API_URL": self.discord.api_url, "DISCORD_GATEWAY_URL": self.discord.gateway.url}
        chosen = addresses | self.settings | settings
        for name in addresses:
            assert urlsplit(chosen[name] or "").hostname in ("127.0.0.1", "127.0.0.2"), (
                f"{name} must be loopback"
            )
        path = [_FENCE] if _INSTALLED else [_FENCE, _CHECKOUT]
        return (
            {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
            | {"PYTHONPATH": os.pathsep.join(map(str, path)), "PYTHONUTF8": "1"}
            | {name: str(value) for name, value in chosen.items() if value is not None}
        )

    async def spawn(self, *command, terminal=None, **settings):
        log = self.folder.with_name(f"{len(self.processes)}.log")
        log.touch()
        environment, program = self.environment(**settings), list(command[: len(HAVERSACK)])
        if self.forks and program == HAVERSACK and not terminal:
            child = Fork(command[len(program) :], self.folder, environment, log, self.hurried)
        else:
            child = await self._execute(command, environment, log, terminal)
        self.processes.append(Process(child, log))
        return self.processes[-1]

    async def _execute(self, command, environment, log, terminal):
        with log.open("wb") as output:
            return await asyncio.create_subprocess_exec(
                *command,
                cwd=self.folder,
                env=environment,
                stdin=terminal or DEVNULL,
                stdout=terminal or output,
                stderr=STDOUT,
                start_new_session=not terminal,  # away from the terminal of whoever runs the tests
                preexec_fn=(lambda: os.login_tty(0)) if terminal else None,
            )

    async def haversack(self, *arguments, **settings):
        """Run a subcommand to its end, and return its exit status and all that it said."""
        process = await self.spawn(*HAVERSACK, *arguments, **settings)
        return await process.ended(), process.output

    async def start(self, command=(*HAVERSACK, "run"), **settings):
        """A bot that has connected its first shard."""
        identified = self.discord.gateway.identified
        before = len(identified)
        bot = await self.spawn(*command, **settings)
        await until(lambda: len(identified) > before or bot.child.returncode is not None)
        assert bot.child.returncode is None, bot.output
        return bot


@asynccontextmanager
async def hosting(folder, servers=1):
    async with Discord(servers).listening() as discord:
        host = Host(folder, discord)
        try:
            yield host
        finally:
            for process in host.processes:
                if process.child.returncode is None:
                    await process.stop(signal.SIGKILL)
