"""Bursts of Forages over 100 campaigns, through the real process"""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice, product

from benchmarks.figures import Figure
from benchmarks.parties import start_with_parties
from tests.support.loopback.host import database_of, hosting
from tests.support.loopback.play import PARTY

CAMPAIGNS = 100
SIZES = (500, 1500, 2000, 2500, 3000)
TARGET_SIZE = 1500
REPEATS = 3  # A burst up to the target's size counts only if it is on time so many times running.
DEADLINE = 3  # seconds that Discord allows for an acknowledgement
PAUSE = 4  # seconds before each burst, in which the last burst's live cards begin to be redrawn


@dataclass
class Burst:
    seconds_to_acknowledge: float
    seconds_to_answer: float
    deferred: int
    lost: int


async def measure(folder):
    figures = []
    largest = 0
    lost = 0
    async with hosting(folder, servers=CAMPAIGNS) as host:
        await start_with_parties(host)
        for size in SIZES:
            repeats = 1
            if size <= TARGET_SIZE:
                repeats = REPEATS
            bursts = [await send_burst(host, size) for _ in range(repeats)]
            lost += sum(burst.lost for burst in bursts)
            figures += figures_of(size, bursts)
            if any(burst.seconds_to_acknowledge > DEADLINE or burst.lost for burst in bursts):
                break
            largest = size
    met = largest >= TARGET_SIZE
    figures.append(Figure(f"largest acknowledged in {DEADLINE} s", f"{largest:,}", f"≥ {TARGET_SIZE:,}", met))
    figures.append(Figure("lost", str(lost), "none", lost == 0))
    return figures


async def send_burst(host, size):
    """Every player of every party forages at the same instant, as many times as it takes."""
    await asyncio.sleep(PAUSE)
    discord = host.discord
    start = time.perf_counter()
    seats = islice(cycle(product(PARTY, discord.servers)), size)
    exchanges = [await discord.send(server, player, "forage") for player, server in seats]
    with suppress(TimeoutError):
        for exchange in exchanges:
            await exchange
    with database_of(host) as db:
        saved_ids = {row[0] for row in db.execute("SELECT interaction_id FROM entries")}
    lost = [exchange for exchange in exchanges if not exchange.succeeded or exchange.id not in saved_ids]
    return Burst(
        seconds_to_acknowledge=max(exchange.acknowledged_at or math.inf for exchange in exchanges) - start,
        seconds_to_answer=max(exchange.answered_at or math.inf for exchange in exchanges) - start,
        deferred=sum(exchange.deferred for exchange in exchanges),
        lost=len(lost),
    )


def figures_of(size, bursts):
    deferred = sum(burst.deferred for burst in bursts)
    return [
        Figure(f"{size:,} acknowledged within", worst([burst.seconds_to_acknowledge for burst in bursts])),
        Figure("  answered within", worst([burst.seconds_to_answer for burst in bursts])),
        Figure("  deferred", f"{deferred:,} of {size * len(bursts):,}"),
    ]


def worst(times):
    text = f"{max(times):.2f} s"
    if len(times) > 1:
        text += ", the worst of " + ", ".join(f"{seconds:.2f}" for seconds in times)
    return text
