"""With 10,000 campaigns and 100,000 entries in this one ÷ a fresh database"""

from collections import defaultdict
from itertools import cycle, islice

from sqlalchemy import insert, select, update

from benchmarks.figures import compare
from benchmarks.forage import SERVER, forager
from benchmarks.offline import offline
from benchmarks.parties import seat
from bot.store.schema import campaigns, channels, documents, entries, gms, subjects
from tests.support.loopback.payloads import new_id, server_id
from tests.support.loopback.play import GM

CAMPAIGNS = 10_000
ENTRIES = 100_000
EVENING = 60  # Forages in both databases, so that each has a full page of history and of suggestions to show
ROUNDS = 400
MOST_RATIO = 1.25
PLAYER = 101

ACTIONS = {
    "/history": lambda people: people.do(SERVER, PLAYER, "history"),
    "/history character": lambda people: people.do(SERVER, GM, "history", character="Vahid"),
    "autocomplete a character": lambda people: people.suggest(SERVER, GM, "sheet", "character", "r"),
    "autocomplete a change to undo": lambda people: people.suggest(SERVER, PLAYER, "undo", "change"),
}


async def measure(folder):
    async with offline(folder / "big.db", SERVER) as big, offline(folder / "fresh.db", SERVER) as fresh:
        for people in (big, fresh):
            await seat(people, SERVER)
            forage_once = forager(people)
            for _ in range(EVENING):
                await forage_once()
        await big.bot.app.database.write(add_campaigns)
        await big.bot.app.database.write(add_entries)

        figures = []
        for name, action in ACTIONS.items():
            figures.append(await compare(name, timed(action, big), timed(action, fresh), ROUNDS, MOST_RATIO))
        figures.append(await compare("Forage", forager(big), forager(fresh), ROUNDS, MOST_RATIO))
        return figures


def timed(action, people):
    async def act_once():
        exchange = await action(people)
        return exchange.seconds

    return act_once


def rows(db, table, *conditions):
    return [dict(row) for row in db.execute(select(table).where(*conditions)).mappings()]


def add_campaigns(db):
    """Add copies of the played campaign with its party, each on a server of its own."""
    [played_campaign] = rows(db, campaigns)
    played_documents = rows(db, documents)
    new_rows = {campaigns: [], channels: [], gms: [], documents: []}
    for number in range(1, CAMPAIGNS):
        campaign_id = f"{number * 0x9E3779B97F4B % 16**12:012x}"  # scattered, as random ids are
        server = server_id(number)
        new_rows[campaigns].append(played_campaign | {"id": campaign_id, "server_id": server})
        new_rows[channels].append({"campaign_id": campaign_id, "channel_id": server + 1})
        new_rows[gms].append({"campaign_id": campaign_id, "user_or_role": GM})
        for document in played_documents:
            new_rows[documents].append(document | {"campaign_id": campaign_id})
    for table, table_rows in new_rows.items():
        db.execute(insert(table), table_rows)


def add_entries(db, server=SERVER):
    """Lengthen a campaign's history by repeating its played entries, undo images and all."""
    campaign_id = db.scalar(select(campaigns.c.id).where(campaigns.c.server_id == server))
    played_entries = rows(db, entries, entries.c.campaign_id == campaign_id)
    subjects_by_entry = defaultdict(list)
    for subject in rows(db, subjects, subjects.c.campaign_id == campaign_id):
        subjects_by_entry[subject["number"]].append(subject)

    # The copies are counted back from the end, so that both histories end in the same entries.
    copies_newest_first = list(islice(cycle(reversed(played_entries)), ENTRIES - len(played_entries)))
    number = max(entry["number"] for entry in played_entries)
    new_entries = []
    new_subjects = []
    for entry in reversed(copies_newest_first):
        number += 1
        new_entries.append(entry | {"number": number, "interaction_id": new_id()})
        for subject in subjects_by_entry[entry["number"]]:
            new_subjects.append(subject | {"number": number})
    db.execute(insert(entries), new_entries)
    db.execute(insert(subjects), new_subjects)
    db.execute(update(campaigns).where(campaigns.c.id == campaign_id).values(clock=number))
