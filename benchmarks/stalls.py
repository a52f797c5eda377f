"""Another server's slowest answer while one does its worst, and the memory that the worst takes"""

import asyncio
import json
import time
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.memory import resident
from benchmarks.parties import start_with_parties
from benchmarks.scale import ENTRIES, EVENING, add_entries
from bot.core.card import MOST_MESSAGES
from bot.store.database import Database
from tests.support.loopback.host import hosting, until
from tests.support.loopback.play import GM, PARTY, forage

SLOWEST, MOST_MEMORY = 0.5, 2.5
BETWEEN = 0.05  # seconds from one of the other server's answers to its next command
LONGEST = 600  # seconds


async def measure(folder):
    async with hosting(folder, servers=7) as host:
        discord = host.discord
        quiet, old, long, tables, crowded, mice, refused = discord.servers
        bot = await start_with_parties(host, [quiet, old])
        for player, _ in zip(cycle(PARTY), range(EVENING), strict=False):
            await forage(discord, old, player)
        export = (await discord.do(quiet, GM, "game export")).files[0]
        idle, figures = resident(bot), []

        async def during(name, deed):
            """Returns what `deed` does."""
            start, doing = time.perf_counter(), asyncio.ensure_future(deed)
            slowest = await slowest_answer(discord, quiet, doing)
            result = f"{slowest:.2f} s, in {time.perf_counter() - start:.1f} s"
            figures.append(Figure(name, result, f"≤ {SLOWEST} s", slowest <= SLOWEST))
            return doing.result()

        async def take_in(name, server, make, expecting="Import"):
            file = discord.upload(make(json.loads(export)))
            await during(name, use(discord, server, GM, "game import", expecting, file=file))

        async def erase(name, server, user, command, label, expecting):
            asked = await during(f"{name}: asking", ask(discord, server, user, command, label))
            await during(name, answer(await discord.press(asked, label), expecting))

        await take_in("import 400,000 entries", long, inputs.with_longest_history)
        await during("export them", use(discord, long, GM, "game export", "Export"))
        await take_in("refuse one more", refused, partial(inputs.with_longest_history, more=1), "too big")
        await take_in("import 60 MB of tables", tables, inputs.with_biggest_tables)
        await during("export them", use(discord, tables, GM, "game export", "Export"))
        memory = peak_memory(bot, idle)

        await during("/undo in 400,000 entries", use(discord, long, 105, "undo", ""))
        await discord.do(mice, GM, "game start", system="winters-bones")
        file = discord.upload(inputs.ACCENTS)
        await during("60,000 accents", use(discord, mice, GM, "table import", "", name="omens", file=file))
        file = discord.upload(inputs.summer_table())
        await during(
            "a table of 30,000 gifts",
            use(discord, mice, GM, "table import", "imported", name="summer", file=file),
        )
        await during(
            "/game set gifts",
            use(discord, mice, GM, "game set", "Unheard", setting="gifts", value=inputs.GIFTS),
        )
        odds = [use(discord, mice, GM, "odds", "", dice=inputs.ODDS) for _ in range(6)]
        await during("six of /odds", asyncio.gather(*odds))

        await take_in("import 40 × 100 items", crowded, inputs.with_fullest_party)
        home = await during("/home for them", use(discord, crowded, GM, "home", "Home"))

        await add_history(host, old)
        await erase(f"/forget-me on {ENTRIES:,}", old, 101, "forget-me", "Forget me", "is anonymous")
        await erase("delete, in a big file", tables, GM, "game delete", "Delete", "deleted")
        await erase("delete 400,000 entries", long, GM, "game delete", "Delete", "deleted")
        await erase("delete, and vacuum", old, GM, "game delete", "Delete", "deleted")
    posted = len(home.messages)
    return [*figures, Figure("messages for /home", str(posted), "≤ 3", posted <= MOST_MESSAGES), memory]


async def slowest_answer(discord, server, meanwhile):
    """Of a table that forages and looks at sheets, from before a task begins until after it ends."""
    slowest = 0
    for player in cycle(PARTY):
        over = meanwhile.done()
        for command in ("forage", "sheet"):
            exchange = await discord.do(server, player, command)
            slowest = max(slowest, exchange.answered_at - exchange.sent_at)
            await asyncio.sleep(BETWEEN)
        if over:
            break
    return slowest


async def use(discord, server, user, command, expecting, /, **options):
    return await answer(await discord.send(server, user, command, **options), expecting)


async def ask(discord, server, user, command, label):
    asked = await use(discord, server, user, command, "")
    await until(lambda: label in asked.buttons)
    return asked


async def answer(exchange, expecting):
    """A refusal will do where nothing is expected, but never an apology."""
    await until(lambda: exchange.messages, LONGEST)
    await until(lambda: expecting in exchange.text or not exchange.succeeded)
    assert expecting in exchange.text and "look up error" not in exchange.text, exchange.text
    return exchange


async def add_history(host, server):
    database = Database(str(host.folder / "data/haversack.db"))
    await database.write(lambda db: add_entries(db, server))
    await database.empty_log()
    await database.close()


def peak_memory(process, idle):
    name, status = "peak memory ÷ idle", Path(f"/proc/{process.child.pid}/status")
    if not status.exists():
        return Figure(name, "only Linux tells")
    peak = int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    result = f"{peak:.1f} MiB ÷ {idle:.1f} MiB = {peak / idle:.2f}"
    return Figure(name, result, f"≤ {MOST_MEMORY}", peak / idle <= MOST_MEMORY)
