"""A burst of 500 Forages over 100 campaigns, through the real process"""

import asyncio
import sqlite3
import time
from contextlib import closing

from benchmarks.figures import Figure
from tests.support.loopback.host import hosting
from tests.support.loopback.play import PARTY, gather, outfit

CAMPAIGNS, BURSTS = 100, 3
ALLOWED = 3  # seconds


async def measure(folder):
    """Every player of every party forages at the same instant. The worst of the bursts counts."""
    async with hosting(folder, servers=CAMPAIGNS) as host:
        discord = host.discord
        await start_with_parties(host)
        acknowledged, answered, exchanges = [], [], []
        for _ in range(BURSTS):
            start = time.perf_counter()
            burst = [await discord.send(server, one, "forage") for one in PARTY for server in discord.servers]
            await asyncio.gather(*burst, return_exceptions=True)
            acknowledged.append(max((one.acknowledged_at or float("inf")) - start for one in burst))
            answered.append(max((one.answered_at or float("inf")) - start for one in burst))
            exchanges += burst
        with closing(sqlite3.connect(host.folder / "data/haversack.db")) as db:
            saved = {row[0] for row in db.execute("SELECT interaction_id FROM entries")}
    lost = sum(not (one.succeeded and one.id in saved) for one in exchanges)
    return [
        Figure(
            "all acknowledged within", worst(acknowledged), f"≤ {ALLOWED} s", max(acknowledged) <= ALLOWED
        ),
        Figure("all answered within", worst(answered)),
        Figure("deferred", f"{sum(one.deferred for one in exchanges)} of {len(exchanges)}"),
        Figure("lost", f"{lost} of {len(exchanges)}", "none", not lost),
    ]


async def start_with_parties(host):
    bot = await host.start()
    for server in host.discord.servers:
        await gather(host.discord, server)
        await outfit(host.discord, server)
    return bot


def worst(seconds):
    return f"{max(seconds):.2f} s, the worst of {', '.join(f'{one:.2f}' for one in seconds)}"
