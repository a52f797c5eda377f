import codecs
import gzip
import json

import pytest

from bot.common.archive import archive_file
from bot.common.archive.contents import FORMAT, MOST_UNPACKED
from tests.support.files import attached, document, exported, rows, upload

pytestmark = pytest.mark.database


@pytest.fixture
async def played(yard):
    """Ada has won an Aggie and may still take a Taw; Bo's scrapes were undone; 13 marbles are hidden."""
    await yard.gm.do("season", faces=[13])
    await yard.bob.do("character set", field="notes", value="O'Néill 🐭 שלום\nsecond line")
    await yard.bob.do("character set", field="scrapes", value="2")
    await yard.bob.do("undo")
    await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    return yard


async def test_a_campaign_round_trips_to_another_server(played):
    handed = await played.gm.do("game export")
    name, data = await attached(handed)
    assert handed.private and name.startswith("the-yard-") and name.endswith(".json")
    gm, ann = played.elsewhere(played.gm, played.ann)
    arrived = await gm.do("game import", file=(name, data))
    assert not arrived.private and "2 sheets" in arrived.text and "Undo" not in arrived.labels

    before, after = json.loads(data), await exported(gm)
    document(before, "setup")["body"]["channels"] = [str(gm.channel.id)]
    assert after["documents"] == before["documents"]
    assert after["history"][:-1] == before["history"] and len(before["history"]) == 9
    assert after["history"][-1]["title"] == "Import · The Yard"
    assert "Scrapes" not in (await ann.history(character="Ada")).replace("Scrapes 0", "")


async def test_play_goes_on_after_an_import_and_leaves_the_original_alone(played):
    gm, ann = played.elsewhere(played.gm, played.ann)
    await gm.do("game import", file=upload(await exported(played.gm)))
    assert "13 marbles" in (await gm.do("pending")).text
    waiting = await ann.do("pending")
    assert waiting.labels == ["Taw"]
    assert "Marbles 13" in (await ann.press(waiting, "Taw")).text
    await ann.do("undo")
    assert "Marbles 5" in (await ann.do("undo")).text  # a change from before the export
    await ann.do("character create", name="Cy", archetype="Shooter")
    assert "Marbles 9" in (await played.ann.do("sheet")).text
    assert "Cy" not in (await played.ann.do("party")).text


async def test_only_a_gm_exports(yard):
    assert "Only a GM" in await yard.ann.refuse("game export")
    assert "Only a GM" in await yard.admin.refuse("game export")


async def test_the_campaign_option_reaches_one_that_has_no_channel(yard):
    await yard.gm.do("game unlink")
    await yard.gm.do("game start", system="marbles", name="Another")
    assert document(await exported(yard.gm, campaign="the yard"), "Ada")


async def test_an_import_needs_a_free_channel(yard):
    assert "already has a campaign" in await yard.gm.refuse(
        "game import", file=upload(await exported(yard.gm))
    )


@pytest.fixture
async def tied(yard):
    """A campaign with a GM role and announcements."""
    role, news = yard.server.create_role("Keepers"), yard.server.create_text_channel("news")
    await yard.gm.do("game gm", who=role)
    await yard.gm.do("game set", setting="announcement role", value="Keepers")
    await yard.gm.do("game set", setting="announcement channel", value="news")
    await yard.gm.do("game link", channel=news)
    return await exported(yard.gm), role, news


async def test_nothing_of_the_old_server_follows_a_campaign(yard, tied):
    [cat] = yard.elsewhere(yard.cat)
    arrived = await cat.do("game import", file=upload(tied[0]))
    assert "its other channels, GM roles, the announcement channel and the announcement role" in arrived.text
    setup = document(await exported(cat), "setup")["body"]
    assert (setup["channels"], setup["gms"], setup["gm_roles"]) == (
        [str(cat.channel.id)],
        [str(cat.id), str(yard.gm.id)],
        [],
    )
    assert setup["announce_channel"] is setup["announce_role"] is None
    asked = await cat.do("undo")
    assert asked.private and "Link · The Yard cannot be undone" in asked.text  # it would tie it there again
    assert "Bo is gone" in (await cat.do("undo", change="New kid · Bo")).text


async def test_on_its_own_server_a_campaign_keeps_its_roles_and_announcements(yard, tied):
    export, role, news = tied
    gm = yard.gm.at(yard.server.create_text_channel("again"))
    await gm.do("game import", file=upload(export))
    setup = document(await exported(gm), "setup")["body"]
    assert (setup["gm_roles"], setup["announce_role"], setup["announce_channel"]) == (
        [str(role.id)],
        str(role.id),
        str(news.id),
    )


def spread(data):
    return json.dumps(json.loads(data), indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")


async def test_a_file_that_an_editor_saved_again_imports(played):
    _, data = await attached(await played.gm.do("game export"))
    for saved in (
        codecs.BOM_UTF8 + data,
        codecs.BOM_UTF8 * 2 + data + b"\n\n",
        spread(data).encode(),
        spread(data).encode("utf-16"),
        spread(data).encode("utf-16-be"),
        json.dumps(json.loads(data)).encode("ascii"),
        gzip.compress(data),
    ):
        [gm] = played.elsewhere(played.gm)
        await gm.do("game import", file=("campaign.txt", saved))
        assert (await exported(gm))["history"][:-1] == json.loads(data)["history"]


def ada(export):
    return document(export, "Ada")["body"]


def last_image(export):
    return export["history"][-1]["images"][0]


def clones(export, count):
    for n in range(count):
        body = ada(export) | {"id": f"00000001{n:03d}", "name": f"Clone {n}", "status": "dead"}
        export["documents"].append({"kind": "marbles.kid", "version": 1, "body": body})


EDITS = [
    (lambda e: e.update(format=FORMAT + 1, novelty=True), "newer Haversack"),
    (lambda e: e["history"][1].update(events=[{"kind": "harmed"}]), "an event in entry"),
    (lambda e: e.update(format="1"), "which format"),
    (lambda e: e.update(game="chess"), "plays chess"),
    (lambda e: e.update(clock=10**12), "at clock"),
    (lambda e: e.pop("history"), "at history, it is missing"),
    (lambda e: document(e, "Ada").update(version=99), "newer Haversack"),
    (lambda e: document(e, "Ada").update(kind="marbles.dog"), "marbles.dog"),
    (lambda e: ada(e).update(marbles=-1), "marbles.kid Ada, at marbles"),
    (lambda e: ada(e).update(marbles=float("nan")), "NaN is not a number"),
    (lambda e: ada(e).update(notes="\udc00"), "not saved as UTF-8"),
    (lambda e: ada(e).update(marbels=3), "at marbels"),
    (lambda e: ada(e).update(name="x" * 61), "at most 60"),
    (lambda e: ada(e).update(name="\ufdd4@1\ufdd4"), "impossible name"),
    (lambda e: ada(e).update(name="bo"), "two sheets called"),
    (lambda e: ada(e).update(leader="nobody"), "nobody to follow"),
    (lambda e: ada(e).update(owner=2**70), "too big"),
    (lambda e: ada(e).update(owner=str(2**70)), "impossible user id"),
    (lambda e: ada(e).update(id="setup"), "impossible id"),
    (lambda e: ada(e).update(id="a:b"), "impossible id"),
    (lambda e: e["documents"].append(document(e, "Ada")), "same id"),
    (lambda e: e["documents"].remove(document(e, "setup")), "no setup"),
    (lambda e: clones(e, 399), "too big: it holds more than 400 characters"),
    (lambda e: document(e, "marbles.winnings")["body"].update(characters=[]), "cannot read the marbles.winn"),
    (lambda e: e["history"].reverse(), "out of order"),
    (lambda e: e["history"][3].update(reverts=e["history"][3]["number"]), "out of order"),
    (lambda e: e["history"][3].update(at="0001-01-01T00:00:00+10:00"), "history.3.at"),
    (lambda e: last_image(e).update(key="setup"), "does not match"),
    (lambda e: last_image(e).update(before=None, after=None), "does not match"),
    (lambda e: last_image(e)["before"].update(extra=1), "at extra"),
]


async def test_a_damaged_or_newer_file_is_refused_with_its_cause_and_changes_nothing(played):
    _, data = await attached(await played.gm.do("game export"))
    files = [
        (b"", "not a Haversack campaign"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe", "not a Haversack campaign"),
        (b'{"name": "Ada"}', "not a Haversack campaign"),
        (b"[" * 100_000, "not a Haversack campaign"),
        (data[: len(data) // 2].rpartition(b"\n")[0], "breaks off or goes wrong at line"),
        (data.decode().encode("cp1252", "replace"), "not saved as UTF-8"),
        (gzip.compress(data)[:-30], "cannot be unpacked"),
        (gzip.compress(b" " * (MOST_UNPACKED + 1), 1), "more than any export"),
        (gzip.compress(b"[" + b"[]," * 3_000_000 + b"[]]", 1), "more than any export"),
        (b" " * (archive_file.MOST_UPLOADED + 1), "too big: it is over 25 MB"),
        (b'{"history": [' + b"{}," * 400_000 + b"{}]}", "too big: its history has over 400,000"),
        (b'{"history": [[' + b"0," * 500_001 + b"0]]}", "too big: one of its documents or entries"),
        (data.replace(b'"clock"', b'"history": [], "clock"', 1), "one field too many"),
        (data + b"]", "goes wrong at line"),
    ]
    for edit, cause in EDITS:
        edit(export := json.loads(data))
        files.append((json.dumps(export).encode(), cause))
    [gm] = played.elsewhere(played.gm)
    before = await rows(played.bot.app.database)
    for damaged, cause in files:
        assert cause in await gm.refuse("game import", file=("campaign.json", damaged))
    assert await rows(played.bot.app.database) == before


async def test_characters_that_no_database_takes_are_dropped(yard):
    export = await exported(yard.gm)
    ada(export)["notes"] = export["history"][-1]["text"] = "a\x00bc\u202ed e\ud800f"
    [gm] = yard.elsewhere(yard.gm)
    await gm.do("game import", file=upload(export))
    # ijson reads half of a surrogate pair as a question mark.
    assert "abcd e?f" in (await gm.do("sheet", character="Ada")).text
    assert "abcd e?f" in (await gm.history())


async def test_a_clock_that_was_wound_back_overwrites_nothing(yard):
    export = await exported(yard.gm) | {"clock": 1, "history": []}
    [gm] = yard.elsewhere(yard.gm)
    await gm.do("game import", file=upload(export))
    await gm.do("character create", name="Cy", archetype="Shooter")
    assert [line.partition(":")[0] for line in (await gm.do("party")).text.split("\n")[2:]] == [
        "Ada",
        "Bo",
        "Cy",
    ]


async def test_a_campaign_outlasts_a_kick_and_a_new_invitation(played):
    from simcord.backend import serializers

    backend, before = played.env.backend, await rows(played.bot.app.database)
    backend.emit("GUILD_DELETE", {"id": str(played.server.id)})
    await played.env.settle()
    assert played.bot.get_guild(played.server.id) is None
    backend.emit(
        "GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(played.server.id))
    )
    await played.env.settle()
    assert await rows(played.bot.app.database) == before
    assert "Marbles 13" in (await played.ann.press(await played.ann.do("pending"), "Taw")).text
