"""A campaign in a private channel, used from a channel that everybody can view."""

import discord
import pytest

from tests.support import marbles

pytestmark = pytest.mark.database

OUT_OF_SIGHT = "cannot tell that you can view"


def private_channel(table, name, players, category=None):
    overwrites = {table.server.default_role: discord.PermissionOverwrite(view_channel=False)}
    for viewer in (table.bot.user, *(player.member for player in players)):
        overwrites[viewer] = discord.PermissionOverwrite(view_channel=True)
    return table.server.create_text_channel(name, overwrites=overwrites, category=category)


async def shut_out(table, channel, player):
    table.env.backend.delete_overwrite(channel.id, player.id)
    await table.env.settle()


@pytest.fixture
async def den(table):
    """The private channel of a campaign in which Ann plays Ada and Bob plays Bo."""
    await marbles.install(table)
    den = private_channel(table, "den", [table.gm, table.ann, table.bob])
    await table.env.settle()
    await table.gm.at(den).do("game start", system="marbles", name="The Den")
    await table.ann.at(den).do("character create", name="Ada", archetype="Shooter")
    await table.bob.at(den).do("character create", name="Bo", archetype="Shooter")
    await table.gm.at(den).do("note add", name="Miller", text="Owes us a goat")
    return den


async def test_a_removed_player_is_refused_in_commands_buttons_and_autocomplete(table, den):
    ann = table.ann
    assert await ann.suggestions("note show", "name") == ["Miller"]
    assert await ann.suggestions("game show", "campaign") == ["The Den"]
    changed = await ann.do("character set", field="marbles", value="17")

    await shut_out(table, den, ann)
    assert OUT_OF_SIGHT in await ann.refuse("note show", name="Miller")
    assert OUT_OF_SIGHT in await ann.refuse("note add", name="Miller", text="Lies")
    assert OUT_OF_SIGHT in await ann.refuse("history")
    assert OUT_OF_SIGHT in await ann.refuse("game show")
    assert OUT_OF_SIGHT in await table.refusal(ann.click(changed, "Undo"))
    assert await ann.suggestions("note show", "name") == []
    assert await ann.suggestions("game show", "campaign") == []
    assert "goat" in (await table.bob.do("note show", name="Miller")).text


async def test_a_removed_player_can_still_roll_get_help_and_be_forgotten(table, den):
    await shut_out(table, den, table.ann)
    before = await table.state()
    assert "Ada" not in (await table.ann.do("roll", dice="d6", faces=[4])).text
    assert "The Den" not in (await table.ann.do("help")).text
    assert await table.state() == before

    await table.ann.press(await table.ann.do("forget-me"), "Forget me")
    assert "Ada" not in (await table.gm.do("party")).text


async def test_a_removed_player_cannot_reveal_a_roll_or_turn_a_page(table, den):
    secret_roll = await table.ann.do("roll", dice="d6", secret=True, faces=[4])
    for number in range(38):
        await table.gm.do("character create", name=f"{number} {'*_' * 28}", archetype="Shooter")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.ui.replies.placement.MOST_MESSAGES", 1)
        long_reply = await table.ann.do("party")

    await shut_out(table, den, table.ann)
    assert OUT_OF_SIGHT in await table.refusal(table.ann.click(secret_roll, "Reveal"))
    [turn_page, *_] = long_reply.labels
    assert OUT_OF_SIGHT in await table.refusal(table.ann.click(long_reply, turn_page))
    await table.bob.press(long_reply, turn_page)


async def test_a_stranger_is_not_told_the_campaigns_name(table, den):
    for typed in ("The Den", "zzz"):
        refused = await table.cat.refuse("game show", campaign=typed)
        assert "The Den" not in refused.replace(typed, "", 1) and "Marbles" not in refused


async def test_a_gm_needs_no_channel(table, den):
    await shut_out(table, den, table.gm)
    assert await table.gm.suggestions("game show", "campaign") == ["The Den"]
    assert "goat" in (await table.gm.do("note show", name="Miller")).text


async def test_manage_server_rescues_a_campaign_but_does_not_play_in_it(table, den):
    await table.gm.do("character assign", name="Bo", player=table.admin)
    table.env.backend.delete_channel(den.id)
    await table.env.settle()
    assert OUT_OF_SIGHT in await table.ann.refuse("sheet")
    assert OUT_OF_SIGHT in await table.admin.refuse("note show", name="Miller")

    assert await table.admin.suggestions("game gm", "campaign") == ["The Den"]
    await table.admin.do("game delete", campaign="The Den")
    await table.admin.do("game gm", who=table.cat, campaign="The Den")
    await table.cat.do("game link", campaign="The Den")
    assert "Ada" in (await table.ann.do("sheet")).text


async def test_a_category_counts_only_through_channels_that_are_the_campaigns(table, den):
    category = table.server.create_category("Games")  # which everybody can view
    await table.env.settle()
    other_table = private_channel(table, "other-table", [table.cat, table.ann], category)
    await table.env.settle()
    await table.cat.at(other_table).do("game start", system="marbles", name="Elsewhere")
    await table.gm.at(den).do("game link", channel=category)
    await shut_out(table, den, table.ann)
    assert OUT_OF_SIGHT in await table.ann.refuse("sheet")
    assert await table.ann.at(other_table).suggestions("game show", "campaign") == ["Elsewhere"]

    private_channel(table, "annex", [table.ann], category)
    await table.env.settle()
    assert "Ada" in (await table.ann.do("sheet")).text


async def test_a_player_cannot_leave_a_live_card_outside_to_read_after_removal(table, den):
    ann = table.ann
    assert "outside the campaign's channels" in await ann.refuse("party", pin=True)
    await table.gm.at(den).do("foe add", name="Wolf", hp=3)
    outside = await ann.do("fight show")
    assert "not kept up to date" in outside.text

    await shut_out(table, den, ann)
    await table.gm.at(den).do("harm", character="Wolf", amount="3")
    await table.wait()
    assert "unhurt" in table.now(outside).text


async def test_a_gm_can_keep_a_live_card_outside(table, den):
    pinned = await table.gm.do("party", pin=True)
    await table.gm.at(den).do("clock add", name="Flood", size=4)
    await table.wait()
    assert "Flood" in table.now(pinned).text
