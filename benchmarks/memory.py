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

WARM_UP_COMMANDS = 2_000
COMMANDS = 20_000
COMMANDS_AT_ONCE = 4
MOST_RATIO = 3
MOST_GROWTH = 0.05


async def measure(folder):
    async with hosting(folder, servers=CAMPAIGNS) as host:
        empty_bot = await host.start([sys.executable, Path(__file__).with_name("empty_bot.py")])
        await empty_bot.says(f"Ready on {CAMPAIGNS} servers")
        baseline = resident_mib(empty_bot)
        await empty_bot.stop()

        bot = await start_with_parties(host)
        await play(host.discord, WARM_UP_COMMANDS)
        warm = resident_mib(bot)
        await play(host.discord, COMMANDS)
        final = resident_mib(bot)
    ratio = final / baseline
    growth = final / warm - 1
    ratio_text = f"{final:.1f} MiB ÷ {baseline:.1f} MiB = {ratio:.2f}"
    growth_text = f"{warm:.1f} → {final:.1f} MiB = {growth:+.1%}"
    return [
        Figure("at the end", ratio_text, f"≤ {MOST_RATIO}", ratio <= MOST_RATIO),
        Figure("growth", growth_text, f"< {MOST_GROWTH:.0%}", growth < MOST_GROWTH),
    ]


def resident_mib(process):
    kib = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.child.pid)]))
    return kib / 1024


async def play(discord, command_count):
    """Send commands in several streams at once. Each stream has its own servers."""
    chance = random.Random(command_count)

    async def stream(servers):
        for _ in range(command_count // COMMANDS_AT_ONCE):
            await random_command(discord, chance.choice(servers), chance)

    await asyncio.gather(
        *(stream(discord.servers[start::COMMANDS_AT_ONCE]) for start in range(COMMANDS_AT_ONCE))
    )


async def random_command(discord, server, chance):
    """One command from an evening's mix. Clicks and autocompletes come on top, and are not counted."""
    player = chance.choice(list(PARTY))
    match chance.randrange(8):
        case 0 | 1:
            await forage(discord, server, player)
        case 2:
            harm = await discord.do(server, player, "harm", amount="d4+1")
            await discord.click(harm, "Undo")
        case 3:
            await discord.suggest(server, GM, "sheet", "character", "r")
            await discord.do(server, GM, "sheet", character="Rhianna")
        case 4:
            await discord.do(server, player, "party")
        case 5:
            await discord.do(server, player, "history")
        case 6:
            await discord.do(server, player, "roll", dice=f"{chance.randint(1, 9)}d6+{chance.randrange(999)}")
        case 7:
            await discord.do(server, player, "character set", field="notes", value=f"Day {chance.random()}")
