"""Bursts of Forages over 100 campaigns, through the real process"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice, product

from benchmarks.figures import Figure
from benchmarks.parties import start_with_parties
from tests.support.loopback.host import database_of, hosting
from tests.support.loopback.play import PARTY

CAMPAIGNS = 100
SIZES = 500, 1500, 2000, 2500, 3000
WANTED, TIMES = 1500, 3  # a burst up to that size counts only if it holds so many times running
ALLOWED = 3  # seconds
SETTLING = 4  # seconds, in which the live cards of one burst begin to be redrawn before the next


@dataclass
class Burst:
    acknowledged: float
    answered: float
    deferred: int
    lost: int


async def measure(folder):
    figures, largest, lost = [], 0, 0
    async with hosting(folder, servers=CAMPAIGNS) as host:
        await start_with_parties(host)
        for size in SIZES:
            bursts = [await burst(host, size) for _ in range(TIMES if size <= WANTED else 1)]
            lost += sum(one.lost for one in bursts)
            figures += [
                Figure(f"{size:,} acknowledged within", worst([one.acknowledged for one in bursts])),
                Figure("  answered within", worst([one.answered for one in bursts])),
                Figure("  deferred", f"{sum(one.deferred for one in bursts):,} of {size * len(bursts):,}"),
            ]
            if any(one.acknowledged > ALLOWED or one.lost for one in bursts):
                break
            largest = size
    return [
        *figures,
        Figure(f"largest acknowledged in {ALLOWED} s", f"{largest:,}", f"≥ {WANTED:,}", largest >= WANTED),
        Figure("lost", str(lost), "none", not lost),
    ]


async def burst(host, size):
    """Every player of every party forages at the same instant, as many times as it takes."""
    await asyncio.sleep(SETTLING)
    discord, start = host.discord, time.perf_counter()
    seats = islice(cycle(product(PARTY, discord.servers)), size)
    sent = [await discord.send(server, player, "forage") for player, server in seats]
    with suppress(TimeoutError):
        for one in sent:
            await one
    with database_of(host) as db:
        saved = {row[0] for row in db.execute("SELECT interaction_id FROM entries")}
    return Burst(
        max((one.acknowledged_at or float("inf")) - start for one in sent),
        max((one.answered_at or float("inf")) - start for one in sent),
        sum(one.deferred for one in sent),
        sum(not (one.succeeded and one.id in saved) for one in sent),
    )


def worst(seconds):
    others = f", the worst of {', '.join(f'{one:.2f}' for one in seconds)}" * (len(seconds) > 1)
    return f"{max(seconds):.2f} s{others}"
