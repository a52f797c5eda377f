"""What earlier releases left in tests/fixtures, put back in front of today's bot."""

import json
import shutil
from copy import deepcopy
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import pytest
from sqlalchemy import delete, insert, select

from bot.demo.driver import Message, Seen, seen
from bot.store.database import Database
from bot.store.maintenance import backups
from bot.store.schema import all_tables, campaigns
from tests.fixtures.make import HERE, scene_seats


def _number(version):
    return [int(part) for part in version.split(".")]


KEPT = sorted((file.parent for file in HERE.glob("*/database.sqlite")), key=lambda kept: _number(kept.name))
FIRST = KEPT[0]


def since(version):
    """Run a test on each `kept` release from this one on."""
    releases = [kept for kept in KEPT if _number(kept.name) >= _number(version)]
    return pytest.mark.parametrize("kept", releases, ids=[kept.name for kept in releases])


each_release = since(FIRST.name)


def read(file):
    return json.loads(file.read_bytes())


async def install(old, settings, monkeypatch):
    """Have the bot start on a kept database, as it would after an upgrade, with its undo images unpruned."""
    monkeypatch.setattr("bot.core.limits.UNDO_LASTS", datetime.now(UTC) - datetime(2000, 1, 1, tzinfo=UTC))
    database = Database(settings.database_url, backup_dir=settings.backup_dir)
    if database.file:
        shutil.copy(old, database.file)
    else:
        await backups.restore(database, old)
        await database.close()


class Scene:
    """A kept scene's server, on which its cards can be posted again."""

    def __init__(self, table, kept):
        self.table, self.cards = table, kept["cards"]
        self.gm, self.ann, self.bob = scene_seats(table, kept["server"])

    @classmethod
    def of(cls, table, release, name):
        return cls(table, read(release / "scenes.json")[name])

    def post(self, name, viewer, message_id=None):
        """The card as Discord would still hold it."""
        card, backend = deepcopy(self.cards[name]), self.table.env.backend
        message_id = message_id or backend.snowflake()
        user = {"id": str(viewer.id), "username": viewer.member.name, "discriminator": "0", "avatar": None}
        with patch.object(backend, "snowflake", lambda: message_id):
            backend.create_message(
                viewer.channel.id,
                backend.bot_user.id,
                embeds=card["embeds"],
                components=card["components"],
                flags=discord.MessageFlags.ephemeral.flag * card["private"],
                interaction_metadata={
                    "id": "1",
                    "type": 2,
                    "user": user,
                    "authorizing_integration_owners": {},
                },
                broadcast=False,
            )
        [posted] = [one for one in viewer.channel.history(viewer=viewer.member) if one.id == message_id]
        return Seen(None, [Message(posted)])

    def post_in_place(self, name, viewer):
        """With the id that it had, by which the database and other cards know it."""
        return self.post(name, viewer, self.cards[name]["id"])

    def now(self, card):
        """A public card as it stands, after any edits."""
        [posted] = [one for one in self.gm.channel.history() if one.id == card.messages[0].sent.id]
        return Message(posted)

    async def submit(self, name, player, typed):
        """Send a form that was open when the bot was upgraded."""
        opener = await player.command("help")
        opener.result._interaction.modal = self.cards[name]["form"]
        return self.table.checked(seen(await player.member.submit_modal(opener.result, typed)))


async def assert_reads(player, command, *figures, **options):
    text = (await player.read_on(await player.do(command, **options))).text
    assert [figure for figure in figures if figure not in text] == [], text


async def bookmark(player):
    """A function that puts the campaigns of a player's server back as they are now."""
    server = player.member.guild.id
    ours = select(campaigns.c.id).where(campaigns.c.server_id == server)
    tables = {campaigns: campaigns.c.id.in_(ours)} | {
        table: table.c.campaign_id.in_(ours) for table in all_tables.sorted_tables if "campaign_id" in table.c
    }
    database = player.table.bot.app.database
    held = await database.read(
        lambda db: {
            table: [dict(row) for row in db.execute(select(table).where(which)).mappings()]
            for table, which in tables.items()
        }
    )

    def put_back(db):
        db.execute(delete(campaigns).where(campaigns.c.server_id == server))
        db.execute(delete(campaigns).where(campaigns.c.deleted_from == server))
        for table, rows in held.items():
            if rows:
                db.execute(insert(table), rows)

    return lambda: database.write(put_back)
