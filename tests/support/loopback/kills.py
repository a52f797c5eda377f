"""Killing the bot in mid-play, and then auditing what it kept.

In each campaign Rhianna hands Caradoc pebbles, one at a time, and forages. A gift changes two sheets and
the journal, so any part of one that was saved without the rest shows in the sums.
"""

import asyncio
import json
import random
import signal
from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import select

from bot.store.database import Database
from bot.store.engines import files
from bot.store.schema import campaigns, documents, entries
from tests.support.loopback.host import until
from tests.support.loopback.play import gather

GIVER, TAKER = 101, 102
PEBBLES = 9000
AT_ONCE = 3  # commands in flight on each server


@dataclass
class Tally:
    answered: int = 0
    cut_off: int = 0  # in flight at a kill
    saved_unanswered: int = 0  # of those, the ones that had been committed
    faults: list[str] = field(default_factory=list)


async def kill_during_play(host, url, times):
    discord, chance = host.discord, random.Random(6)
    bot = await host.start(DATABASE_URL=url)
    for server in discord.servers:
        await gather(discord, server, [GIVER, TAKER])
        await discord.do(server, GIVER, "item add", name="pebble", count=PEBBLES, load=0)

    exchanges = []
    for _ in range(times):
        enough = len(exchanges) + len(discord.servers) * AT_ONCE + chance.randint(5, 30)
        players = [
            asyncio.create_task(_play(discord, server, chance, exchanges))
            for server in discord.servers * AT_ONCE
        ]
        await until(lambda: len(exchanges) >= enough)  # noqa: B023 (used before the loop goes on)
        await asyncio.sleep(chance.uniform(0, 0.01))
        await bot.stop(signal.SIGKILL)
        for player in players:
            player.cancel()
        bot = await host.start(DATABASE_URL=url)  # the bot, and not the audit, must be the one to recover
        if (tally := await _audit(url, exchanges)).faults:
            break
    await bot.stop()
    return tally


async def _play(discord, server, chance, exchanges):
    while True:
        if chance.random() < 0.3:
            exchange = await discord.send(server, GIVER, "forage")
        else:
            exchange = await discord.send(server, GIVER, "item give", item="pebble", to="Caradoc", count=1)
        exchanges.append(exchange)
        await exchange


async def _audit(url, exchanges):
    def everything(db):
        journal = select(campaigns.c.server_id, entries.c.interaction_id, entries.c.text).join(entries)
        sheets = select(campaigns.c.server_id, documents.c.owner, documents.c.body).join(documents)
        return db.execute(journal).all(), db.execute(sheets.where(documents.c.owner.is_not(None))).all()

    database = Database(url)
    journal, sheets = await database.read(everything)
    await database.close()
    if database.file:
        files.verify(database.file)

    tally, saved = Tally(), {row.interaction_id: row for row in journal}
    gifts, misses = Counter(), Counter()
    for exchange in exchanges:
        entry = saved.get(exchange.id)
        if exchange.message is None:
            tally.cut_off += 1
            tally.saved_unanswered += entry is not None
        else:
            tally.answered += 1
            if entry is None:
                tally.faults.append(f"answered, and not in the journal: {exchange.text}")
        if entry:
            gifts[entry.server_id] += exchange.sent["data"]["name"] == "item"
            misses[entry.server_id] += exchange.sent["data"]["name"] == "forage" and "Miss" in entry.text
    for server, owner, body in sheets:
        sheet = json.loads(body)
        held = sum(item["count"] for item in sheet["gear"] if item["name"].lower() == "pebble"), sheet["xp"]
        due = (PEBBLES - gifts[server], misses[server]) if owner == GIVER else (gifts[server], 0)
        if held != due:
            tally.faults.append(f"{sheet['name']} has {held} pebbles and XP, and the journal says {due}")
    return tally
