"""/pause names nobody, and the table keeps its lists of content."""

import json
import logging

import discord
import pytest

from bot.demo.driver import Message, Seen
from bot.ui.runner import Runner
from tests.support.files import exported, rows

each_game = pytest.mark.parametrize("system", ["stonetop", "winters-bones", "other"])


def seen_by(player, answer):
    """What somebody else finds in the channel: its newest message."""
    return Seen(answer.result, [Message(player.channel.history(viewer=player.member)[-1])])


@each_game
async def test_a_time_out_is_posted_apart_and_leaves_no_trace(table, system, caplog):
    await table.gm.do("game start", system=system)
    stored_before = await rows(table.bot.app.database)
    requests_before = len(table.env.http_requests)
    with caplog.at_level(logging.DEBUG, logger="bot"):
        answer = await table.ann.do("pause")

    assert answer.private
    card = seen_by(table.bob, answer)
    assert "Time out" in card.text and not card.private
    [posted] = [
        request
        for request in table.env.http_requests[requests_before:]
        if request.path == f"/channels/{table.channel.id}/messages"
    ]
    assert str(table.ann.id) not in json.dumps(posted.json)
    assert await rows(table.bot.app.database) == stored_before
    assert str(table.ann.id) not in json.dumps(await exported(table.gm))
    logged = [record.getMessage() for record in caplog.records if record.name.startswith("bot")]
    assert logged and str(table.ann.id) not in "\n".join(logged)


async def test_the_card_is_the_same_whoever_calls_and_needs_no_campaign(table):
    without_a_campaign = seen_by(table.bob, await table.ann.do("pause")).text
    await table.gm.do("game start", system="other")
    for caller in (table.gm, table.ann, table.dev):
        assert seen_by(table.bob, await caller.do("pause")).text == without_a_campaign


async def test_a_slow_time_out_is_deferred_in_private(table, monkeypatch):
    respond, deferrals = Runner.respond, []

    def noting(self, interaction, task, **how):
        deferrals.append(how["private"])
        return respond(self, interaction, task, **how)

    monkeypatch.setattr(Runner, "respond", noting)
    await table.ann.do("pause")
    assert deferrals == [True]


def channel_where_the_bot_lacks(table, permission):
    overwrites = {
        table.server.default_role: discord.PermissionOverwrite(**{permission: False}),
        table.ann.member: discord.PermissionOverwrite(**{permission: True}),
    }
    return table.server.create_text_channel("quiet", overwrites=overwrites)


async def test_where_the_bot_cannot_post_only_the_caller_is_told(table):
    channel = channel_where_the_bot_lacks(table, "send_messages")
    answer = await table.ann.at(channel).command("pause")
    assert all(message.private for message in answer.messages)
    assert "Only you can see this" in answer.text and "Send Messages" in answer.text
    assert channel.history(viewer=table.bob.member) == []


async def test_a_time_out_needs_no_permission_to_attach_files(table):
    channel = channel_where_the_bot_lacks(table, "attach_files")
    answer = await table.ann.at(channel).do("pause")
    assert "Time out" in seen_by(table.bob.at(channel), answer).text


async def content_lists(table):
    [lists] = [body for (_, key), body in (await table.state()).items() if key == "content-lists"]
    return lists


@each_game
async def test_a_gm_keeps_the_lists_and_anybody_reads_them_in_private(table, system):
    gm = table.gm
    await gm.do("game start", system=system)
    await gm.do("game set", setting="leave out", value="spiders, harm to children")
    await gm.do("game set", setting="leave out", value="Spiders, drowning")  # adds, and drops nothing
    await gm.do("game set", setting="veils", value="torture")
    assert (await content_lists(table))["left_out"] == ["spiders", "harm to children", "drowning"]

    read = await table.bob.press(seen_by(table.bob, await table.ann.do("pause")), "Content lists")
    assert read.private and "drowning" in read.text and "torture" in read.text
    assert "spiders" in (await table.bob.do("game show")).text

    removed = await gm.do("game set", setting="leave out", value="-spiders")
    assert (await content_lists(table))["left_out"] == ["harm to children", "drowning"]
    assert "+spiders" in (await gm.press(removed, "Undo")).text
    await gm.refuse("game set", setting="leave out", value="-snakes")
    await gm.refuse("game set", setting="leave out", value=", ".join(f"topic {n}" for n in range(60)))
    await table.ann.refuse("game set", setting="leave out", value="none")


async def test_the_lists_survive_an_export(table):
    await table.gm.do("game start", system="other")
    await table.gm.do("game set", setting="leave out", value="spiders")
    file = json.dumps(await exported(table.gm)).encode()
    [gm] = table.elsewhere(table.gm)
    await gm.do("game import", file=("campaign.json", file))
    assert "spiders" in (await gm.press(await gm.do("game show"), "Content lists")).text


async def test_a_request_for_care_is_kept_whole_with_its_commas(table):
    gm = table.gm
    await gm.do("game start", system="other")
    request = "Dogs may be hurt, but never killed"
    await gm.do("game set", setting="handle with care", value=f"{request}; Ask before any romance")
    assert (await content_lists(table))["with_care"] == [request, "Ask before any romance"]
    await gm.do("game set", setting="handle with care", value="-Ask before")
    assert (await content_lists(table))["with_care"] == [request]
    await gm.do("game set", setting="handle with care", value="＋Dogs")  # a full-width plus
    assert (await content_lists(table))["with_care"] == [request, "Dogs"]
