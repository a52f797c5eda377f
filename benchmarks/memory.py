"""Resident memory ÷ an empty discord.py bot on the same 100 servers, and its growth over 20,000 commands"""

import asyncio
import random
import subprocess
import sys
from pathlib import Path

from benchmarks.burst import CAMPAIGNS
from benchmarks.figures import Figure
from benchmarks.parties import start_with_parties
from tests.support.loopback.host import hosting
from tests.support.loopback.play import GM, PARTY, forage

WARM_UP, COMMANDS, AT_ONCE = 2_000, 20_000, 4
MOST, MOST_GROWTH = 3, 0.05


async def measure(folder):
    async with hosting(folder, servers=CAMPAIGNS) as host:
        empty = await host.start([sys.executable, Path(__file__).with_name("empty_bot.py")])
        await empty.says(f"Ready on {CAMPAIGNS} servers")
        theirs = resident(empty)
        await empty.stop()

        bot = await start_with_parties(host)
        await play(host.discord, WARM_UP)
        warm = resident(bot)
        await play(host.discord, COMMANDS)
        ours = resident(bot)
    ratio, growth = ours / theirs, ours / warm - 1
    return [
        Figure("at the end", f"{ours:.1f} MiB ÷ {theirs:.1f} MiB = {ratio:.2f}", f"≤ {MOST}", ratio <= MOST),
        Figure(
            "growth",
            f"{warm:.1f} → {ours:.1f} MiB = {growth:+.1%}",
            f"< {MOST_GROWTH:.0%}",
            growth < MOST_GROWTH,
        ),
    ]


def resident(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.child.pid)])) / 1024


async def play(discord, commands):
    """An evening's mix. Clicks and autocompletes come on top of the commands that are counted."""
    chance = random.Random(commands)

    async def one(server):
        player = chance.choice(list(PARTY))
        match chance.randrange(8):
            case 0 | 1:
                await forage(discord, server, player)
            case 2:
                await discord.click(await discord.do(server, player, "harm", amount="d4+1"), "Undo")
            case 3:
                await discord.suggest(server, GM, "sheet", "character", "r")
                await discord.do(server, GM, "sheet", character="Rhianna")
            case 4:
                await discord.do(server, player, "party")
            case 5:
                await discord.do(server, player, "history")
            case 6:
                await discord.do(
                    server, player, "roll", dice=f"{chance.randint(1, 9)}d6+{chance.randrange(999)}"
                )
            case 7:
                await discord.do(
                    server, player, "character set", field="notes", value=f"Day {chance.random()}"
                )

    async def share(servers):
        for _ in range(commands // AT_ONCE):
            await one(chance.choice(servers))

    await asyncio.gather(*(share(discord.servers[start::AT_ONCE]) for start in range(AT_ONCE)))
