"""A whole Forage ÷ a bare read, update and insert of the same durability"""

import time
from contextlib import asynccontextmanager
from itertools import cycle

from sqlalchemy import Column, Integer, MetaData, Table, Text, bindparam, event, insert, select, update
from sqlalchemy.ext.asyncio import create_async_engine

from benchmarks.figures import compare
from benchmarks.offline import offline
from benchmarks.parties import seat
from bot.core import limits
from bot.core.prompt import Prompt
from bot.core.turn import Actor
from bot.store.play.campaigns import Place
from tests.support.loopback.payloads import server_id
from tests.support.loopback.play import PARTY, forage

SERVER = server_id(0)
ROUNDS = 1000


async def measure(folder):
    async with offline(folder / "ours.db", SERVER) as people:
        await seat(people, SERVER)
        app = people.bot.app
        pragmas = await app.database.write(durability_pragmas)
        async with bare_transaction(folder / "bare.db", pragmas) as baseline:
            usual = await compare("Forage", forager(people), baseline, ROUNDS)

            forage_without_picking = forager(people, pick=False)
            for _ in range(3 * limits.OPEN_CHOICES):  # Not every Forage leaves a choice.
                await forage_without_picking()
            request = app.request(Place(SERVER, (SERVER + 1,)), Actor(0))
            open_choices = await app.query(request, lambda turn: len(turn.campaign.ids(Prompt)))
            crowded = await compare(
                f"with {open_choices} choices left open", forage_without_picking, baseline, ROUNDS // 2
            )
    return [usual, crowded]


def forager(people, pick=True):
    """A `Timed` in which the five players forage in turn. Only the command is timed, and not its picks."""
    players = cycle(PARTY)

    async def forage_once():
        exchange = await forage(people, SERVER, next(players), pick=pick)
        return exchange.seconds

    return forage_once


def durability_pragmas(db):
    """The store's own settings, for the baseline to copy."""
    return {name: db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")}


@asynccontextmanager
async def bare_transaction(file, pragmas):
    """The least that async SQLAlchemy Core can do for a command: small rows, and statements built once."""
    tables = MetaData()
    sheets = Table("sheets", tables, Column("id", Integer, primary_key=True), Column("xp", Integer))
    log = Table("log", tables, Column("id", Integer, primary_key=True), Column("text", Text))
    read_xp = select(sheets.c.xp).where(sheets.c.id == 1)
    set_xp = update(sheets).where(sheets.c.id == 1).values(xp=bindparam("new"))
    add_to_log = insert(log)
    engine = create_async_engine(f"sqlite+aiosqlite:///{file}")

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection, _):
        connection.isolation_level = None
        for name, value in pragmas.items():
            connection.execute(f"PRAGMA {name}={value}").close()

    @event.listens_for(engine.sync_engine, "begin")
    def lock(connection):
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    async def transact_once():
        start = time.perf_counter()
        async with engine.begin() as db:
            xp = await db.scalar(read_xp)
            await db.execute(set_xp, {"new": xp + 1})
            await db.execute(add_to_log, {"text": f"XP {xp} → {xp + 1}"})
        return time.perf_counter() - start

    async with engine.begin() as db:
        await db.run_sync(tables.create_all)
        await db.execute(insert(sheets).values(id=1, xp=0))
    try:
        yield transact_once
    finally:
        await engine.dispose()
