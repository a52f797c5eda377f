"""Another server's slowest answer while one does its worst, and the memory that the worst takes"""

import asyncio
import json
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.memory import resident_mib
from benchmarks.parties import start_with_parties
from benchmarks.scale import ENTRIES, EVENING, add_entries
from bot.core.card import MOST_MESSAGES
from bot.store.database import Database
from tests.support.loopback.host import hosting, until
from tests.support.loopback.play import GM, PARTY, forage

SLOWEST_ALLOWED = 0.5  # seconds
MOST_MEMORY_RATIO = 2.5
PAUSE = 0.05  # seconds from one of the watching server's answers to its next command
LONGEST_WAIT = 600  # seconds


class Watcher:
    """A server that plays quietly during other servers' commands, and records its own slowest answer."""

    def __init__(self, discord, server):
        self.discord = discord
        self.server = server
        self.figures = []

    async def during(self, name, action):
        """Await another server's action, add a figure for it, and return the action's result."""
        start = time.perf_counter()
        task = asyncio.ensure_future(action)
        slowest = await self._slowest_answer(task)
        result = f"{slowest:.2f} s, in {time.perf_counter() - start:.1f} s"
        self.figures.append(Figure(name, result, f"≤ {SLOWEST_ALLOWED} s", slowest <= SLOWEST_ALLOWED))
        return task.result()

    async def command(self, name, server, user, command, expecting, /, **options):
        """Watch one command on another server."""
        return await self.during(name, use(self.discord, server, user, command, expecting, **options))

    async def _slowest_answer(self, task):
        """Forage and look at sheets, from before the task begins until after the task ends."""
        slowest = 0
        for player in cycle(PARTY):
            is_last_round = task.done()
            for command in ("forage", "sheet"):
                exchange = await self.discord.do(self.server, player, command)
                slowest = max(slowest, exchange.answered_at - exchange.sent_at)
                await asyncio.sleep(PAUSE)
            if is_last_round:
                break
        return slowest


async def measure(folder):
    async with hosting(folder, servers=7) as host:
        discord = host.discord
        # Each server is named for the campaign that it comes to hold.
        quiet, played, long, tables, crowded, mice, refused = discord.servers
        bot = await start_with_parties(host, [quiet, played])
        for player in islice(cycle(PARTY), EVENING):
            await forage(discord, played, player)
        small_export = (await discord.do(quiet, GM, "game export")).files[0]
        idle_memory = resident_mib(bot)
        watcher = Watcher(discord, quiet)

        async def watch_import(name, server, enlarge, expecting="Import"):
            file = discord.upload(enlarge(json.loads(small_export)))
            await watcher.command(name, server, GM, "game import", expecting, file=file)

        await watch_import("import 400,000 entries", long, inputs.with_longest_history)
        await watcher.command("export them", long, GM, "game export", "Export")
        await watch_import(
            "refuse one more", refused, partial(inputs.with_longest_history, more=1), "too big"
        )
        await watch_import("import 60 MB of tables", tables, inputs.with_biggest_tables)
        await watcher.command("export them", tables, GM, "game export", "Export")
        memory = peak_memory(bot, idle_memory)

        await watcher.command("/undo in 400,000 entries", long, 105, "undo", "")
        await watch_costly_rules(watcher, mice)
        await watch_import("import 40 × 100 items", crowded, inputs.with_fullest_party)
        home = await watcher.command("/home for them", crowded, GM, "home", "Home")

        await add_history(host, played)
        name = f"/forget-me on {ENTRIES:,}"
        await watch_erasure(watcher, name, played, 101, "forget-me", "Forget me", "is anonymous")
        await watch_erasure(
            watcher, "delete, in a big file", tables, GM, "game delete", "Erase now", "erased"
        )
        await watch_erasure(watcher, "delete 400,000 entries", long, GM, "game delete", "Erase now", "erased")
        await watch_erasure(watcher, "delete, and vacuum", played, GM, "game delete", "Erase now", "erased")
    posted = len(home.messages)
    return [
        *watcher.figures,
        Figure("messages for /home", str(posted), "≤ 3", posted <= MOST_MESSAGES),
        memory,
    ]


async def watch_costly_rules(watcher, server):
    discord = watcher.discord
    await discord.do(server, GM, "game start", system="winters-bones")
    file = discord.upload(inputs.ACCENTS)
    await watcher.command("60,000 accents", server, GM, "table import", "", name="omens", file=file)
    file = discord.upload(inputs.summer_table())
    await watcher.command(
        "a table of 30,000 gifts", server, GM, "table import", "imported", name="summer", file=file
    )
    await watcher.command(
        "/game set gifts", server, GM, "game set", "Unheard", setting="gifts", value=inputs.GIFTS
    )
    odds = [use(discord, server, GM, "odds", "", dice=inputs.ODDS) for _ in range(6)]
    await watcher.during("six of /odds", asyncio.gather(*odds))


async def watch_erasure(watcher, name, server, user, command, button, expecting):
    """Watch a command that asks for confirmation, and then watch the click that confirms."""
    discord = watcher.discord

    async def ask():
        exchange = await use(discord, server, user, command, "")
        await until(lambda: button in exchange.buttons)
        return exchange

    question = await watcher.during(f"{name}: asking", ask())
    click = await discord.press(question, button)
    await watcher.during(name, wait_for_answer(click, expecting))


async def use(discord, server, user, command, expecting, /, **options):
    exchange = await discord.send(server, user, command, **options)
    return await wait_for_answer(exchange, expecting)


async def wait_for_answer(exchange, expecting):
    """Wait for the bot's answer, and check that the answer contains the text `expecting`.

    If `expecting` is empty, any answer passes, even a refusal. An answer that reports a crash always fails.
    """
    await until(lambda: exchange.messages, LONGEST_WAIT)
    await until(lambda: expecting in exchange.text or not exchange.succeeded)
    assert expecting in exchange.text and "look up error" not in exchange.text, exchange.text
    return exchange


async def add_history(host, server):
    database = Database(str(host.folder / "data/haversack.db"))
    await database.write(lambda db: add_entries(db, server))
    await database.empty_log()
    await database.close()


def peak_memory(process, idle_mib):
    name = "peak memory ÷ idle"
    status = Path(f"/proc/{process.child.pid}/status")
    if not status.exists():
        return Figure(name, "only Linux tells")
    _, _, after_label = status.read_text().partition("VmHWM:")  # the high-water mark, in KiB
    peak_mib = int(after_label.split()[0]) / 1024
    ratio = peak_mib / idle_mib
    result = f"{peak_mib:.1f} MiB ÷ {idle_mib:.1f} MiB = {ratio:.2f}"
    return Figure(name, result, f"≤ {MOST_MEMORY_RATIO}", ratio <= MOST_MEMORY_RATIO)
