"""With 10,000 campaigns and 100,000 entries in this one ÷ a fresh database"""

from itertools import cycle, islice

from sqlalchemy import insert, select, update

from benchmarks.figures import compare
from benchmarks.forage import SERVER, forager
from benchmarks.offline import offline
from benchmarks.parties import seat
from bot.store.schema import campaigns, channels, documents, entries, gms, subjects
from tests.support.loopback.payloads import new_id, server_id
from tests.support.loopback.play import GM

CAMPAIGNS, ENTRIES = 10_000, 100_000
EVENING = 60  # Forages in both databases, so that each has a full page of history and of suggestions to show
ROUNDS, MOST = 400, 1.25
PLAYER = 101


async def measure(folder):
    async with offline(folder / "big.db", SERVER) as big, offline(folder / "fresh.db", SERVER) as fresh:
        for people in (big, fresh):
            await seat(people, SERVER)
            once = forager(people)
            for _ in range(EVENING):
                await once()
        await big.bot.app.database.write(add_campaigns)
        await big.bot.app.database.write(add_entries)

        async def both(name, act):
            async def timed(people):
                return (await act(people)).seconds

            return await compare(name, lambda: timed(big), lambda: timed(fresh), ROUNDS, MOST)

        return [
            await both("/history", lambda it: it.do(SERVER, PLAYER, "history")),
            await both("/history character", lambda it: it.do(SERVER, GM, "history", character="Vahid")),
            await both(
                "autocomplete a character", lambda it: it.suggest(SERVER, GM, "sheet", "character", "r")
            ),
            await both(
                "autocomplete a change to undo", lambda it: it.suggest(SERVER, PLAYER, "undo", "change")
            ),
            await compare("Forage", forager(big), forager(fresh), ROUNDS, MOST),
        ]


def rows(db, table, *where):
    return [dict(row) for row in db.execute(select(table).where(*where)).mappings()]


def add_campaigns(db):
    """Copies of the real one with its party, each on a server of its own."""
    [real], sheets = rows(db, campaigns), rows(db, documents)
    others = {f"{number * 0x9E3779B97F4B % 16**12:012x}": server_id(number) for number in range(1, CAMPAIGNS)}
    db.execute(insert(campaigns), [real | {"id": key, "server_id": there} for key, there in others.items()])
    db.execute(
        insert(channels), [{"campaign_id": key, "channel_id": there + 1} for key, there in others.items()]
    )
    db.execute(insert(gms), [{"campaign_id": key, "user_or_role": GM} for key in others])
    db.execute(insert(documents), [sheet | {"campaign_id": key} for key in others for sheet in sheets])


def add_entries(db, server=SERVER):
    """The evening's real entries over and over, undo images and all."""
    ours = db.scalar(select(campaigns.c.id).where(campaigns.c.server_id == server))
    played, about = rows(db, entries, entries.c.campaign_id == ours), {}
    for subject in rows(db, subjects, subjects.c.campaign_id == ours):
        about.setdefault(subject["number"], []).append(subject)
    # Whole evenings, counted back from the end, so that both histories end in the same entries.
    copied = reversed(list(islice(cycle(reversed(played)), ENTRIES - len(played))))
    numbered = dict(enumerate(copied, max(entry["number"] for entry in played) + 1))
    db.execute(
        insert(entries), [one | {"number": n, "interaction_id": new_id()} for n, one in numbered.items()]
    )
    db.execute(
        insert(subjects),
        [subject | {"number": n} for n, one in numbered.items() for subject in about.get(one["number"], ())],
    )
    db.execute(update(campaigns).where(campaigns.c.id == ours).values(clock=max(numbered)))
