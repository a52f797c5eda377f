"""The seasons: Gifts, Horrors, Echoes and the announcement."""

import discord
import pytest

from bot.demo.driver import Message, Seen

QUIET = 20  # on the encounters table
HIGH = [6, 6, 5]  # a 3d6 that ages nobody here


def die_for_gift_at(hex_name):
    """The die that puts a Gift in a hex of the first two columns, if every hex before that hex is free."""
    return 8 * "AB".index(hex_name[0]) + int(hex_name[1])


async def test_two_full_years(meadow):
    gm, ann, bob = meadow.gm, meadow.ann, meadow.bob
    await gm.do("map set", hex="B4", echo=True)

    # The first summer: one Gift, a day's walk away.
    summer = await gm.do("season", faces=[1, die_for_gift_at("B5")])
    assert "Summer comes · Year 1" in summer.text and "Seeds at B5" in summer.text
    assert "no Gift in C5" in await ann.refuse("gather")
    road = await ann.do("travel", to="B5", faces=[QUIET])
    harvest, again = await meadow.double_click(bob, road, "Gather Seeds", faces=[7])
    assert again.refused
    assert "Casper: Seeds 0 → 7 · Slots 1/4" in harvest.text and "Day 2 → 3" in harvest.text
    assert "no Gift" in await ann.refuse("gather")
    assert "only be reached in winter" in await ann.refuse("echo")

    # The first winter: the Lantern Moth, under A1, with two days between harbingers.
    winter = await gm.do("season", faces=[1, 4, 1, 2])
    assert "The birds have not left" in winter.text and "Moth" not in winter.text
    assert "The birds have not left" in (await ann.do("party")).text
    assert "once winter begins" in await ann.refuse("gather")
    elsewhere = await ann.refuse("echo")
    road = await ann.do("travel", to="B4", faces=[QUIET])
    assert await ann.refuse("echo") == elsewhere
    await gm.press(await gm.press(road, "GM notes"), "Reveal", beside="Echo at B4")
    echo = await ann.do("echo", faces=[9, 10])
    assert "Flora & Fauna 6 → 15" in (await ann.pick(echo, "skill", "Flora & Fauna", faces=[6, 5, 4])).text
    assert "The Deep takes" in (await bob.do("echo", skill="Barter", faces=[12])).text
    assert "already" in await bob.refuse("echo")

    days = await gm.do("day", count=5)
    for sign in ("candle flame", "warm light", "small footprints"):
        notes = await gm.press(days, "GM notes")
        told = await gm.press(notes, "Show now")
        assert sign in told.text and not told.private
        assert "done already" in await meadow.refusal(gm.click(notes, "Show now"))
    await gm.press(await gm.do("pending"), "Reveal", beside="The Lantern Moth")
    assert "The Lantern Moth at A1" in (await ann.do("map show")).text

    # The second summer: Mousepower, a Horror that stays, and age.
    summer = await gm.do("season", faces=[6, die_for_gift_at("B4"), 1, 1])
    assert "Year 2" in summer.text and "Mousepower at B4" in summer.text
    await gm.press(await gm.press(summer, "GM notes"), "Stays")
    assert "not yours" in await meadow.refusal(bob.click(summer, "Age Xavier"))
    aged, again = await meadow.double_click(ann, summer, "Age Xavier", faces=[2, 2, 3, *HIGH * 8])
    assert "Strength 11 → 7" in aged.text and "Slots 0/6 → 0/4" in aged.text and again.refused
    assert "Resolve 11/11" in (await ann.do("sheet")).text
    assert "settlement or a company" in await ann.refuse("gather")
    assert "Home (C5): Mousepower 0 → 17" in (await ann.do("gather", to="home", faces=[17])).text
    assert "Omen" not in (await ann.do("party")).text
    assert "only be reached in winter" in await bob.refuse("echo")

    # The second winter: the Echo opens again, and the Hollow Owl never gets to the surface.
    # Casper has yet to age, so the next two seasons ask first.
    winter = await gm.press(await gm.do("season"), "Go ahead", faces=[3, 20, 96, 6])
    assert "Winter falls · Year 2" in winter.text and "Stone at A1; Seeds at A2" in await gm.in_full(winter)
    assert "Barter stays 10" in (await bob.do("echo", skill="Barter", faces=[11, 1, 1, 2, 3])).text
    assert "The Hollow Owl · L8" in (await gm.do("horror list")).text

    summer = await gm.press(await gm.do("season"), "Go ahead", faces=[1, 1])
    assert "Year 3" in summer.text
    await gm.press(await gm.press(summer, "GM notes"), "Goes")
    assert "None" in (await gm.do("horror list")).text
    for _ in range(2):  # Casper put off last year's ageing, and owes both
        await bob.press(await bob.do("sheet"), "Age", faces=HIGH * 9)
    sheet = await bob.do("sheet")
    assert "Winters 2" in sheet.text and "Age" not in sheet.labels


async def test_seasons_and_gifts_need_no_map(burrow):
    assert "Only a GM" in await burrow.ann.refuse("season")
    summer = await burrow.gm.do("season", faces=[6])
    assert "Mousepower, Stone and Seeds" in summer.text and not summer.messages[0].sent.attachments
    assert "Say which" in await burrow.ann.refuse("gather")
    await burrow.ann.do("gather", gift="mouse", to="Thorn Guard", faces=[12])
    assert "Thorn Guard: Mousepower 12" in (await burrow.ann.do("party")).text
    await burrow.gm.do("game set", setting="companies", value="Thorn Guard 9")
    assert "Thorn Guard: Mousepower 9" in (await burrow.ann.do("party")).text
    await burrow.gm.do("game set", setting="season", value="winter")
    assert "Year 2" in (await burrow.gm.do("season", faces=[1])).text


async def test_horrors_are_added_moved_tracked_corrected_and_removed(meadow):
    gm = meadow.gm
    added = await gm.do("horror add", name="rime", hex="F3", faces=[4])
    assert added.private and "The Rime Stoat · F3" in added.text and "in 4 days" in added.text
    assert "last harbinger" in await gm.refuse("horror move", horror="stoat", to="F4")
    await gm.do("horror set", horror="stoat", field="surfaced", value="yes")
    assert "adjacent" in await gm.refuse("horror move", horror="stoat", to="E2")
    assert (await gm.do("horror move", horror="stoat", to="E4")).private

    async def posted(command, **options):
        """What the players see of a command that is answered privately."""
        assert (await gm.do(command, **options)).private
        return Message(meadow.channel.history(viewer=meadow.ann.member)[-1]).text

    found = await posted("horror track", horror="stoat", faces=[12])
    assert "Xavier" in found and "north-east" in found and "Stoat" not in found and "E4" not in found
    assert "tell nothing" in await posted("horror track", horror="stoat", character="Casper", faces=[6])

    assert "It is at E4" in await posted("horror set", horror="stoat", field="revealed", value="yes")
    assert "moved today already" in await posted("horror move", horror="stoat", to="D4")
    assert "The Rime Stoat, name it in full" in await gm.refuse("horror remove", horror="stoat")
    assert "is gone" in await posted("horror remove", horror="the rime stoat")
    assert "no Horror" in await gm.refuse("horror remove", horror="The Rime Stoat")


async def announcing(table, **denied):
    """A channel that the GM can write in, whatever is denied to everyone else."""
    overwrites = {
        table.server.default_role: discord.PermissionOverwrite(**denied),
        table.gm.member: discord.PermissionOverwrite(view_channel=True, send_messages=True),
    }
    news = table.server.create_text_channel("news", overwrites=overwrites)
    mice = table.server.create_role("Mice", mentionable=True)
    await table.env.settle()
    await table.gm.do("game set", setting="announcement channel", value="news")
    await table.gm.do("game set", setting="announcement role", value="Mice")
    return news, mice


async def test_the_announcement_goes_to_its_channel_with_the_map_and_a_ping(meadow):
    news, mice = await announcing(meadow)
    here = await meadow.gm.do("season", to="winter", faces=[1, 1, 1, 1])
    assert here.private and "Announced" in here.text
    [posted] = news.history()
    assert Message(posted).note == f"<@&{mice.id}>" and "Winter falls · Year 1" in Message(posted).text
    assert "A hex map in winter" in posted.attachments[0].description
    [sent] = [request for request in meadow.env.http_requests if request.path.endswith(f"{news.id}/messages")]
    assert [int(role) for role in sent.json["allowed_mentions"]["roles"]] == [mice.id]

    notes = await meadow.gm.member.click(posted, label="GM notes")
    assert notes.response.ephemeral and "Lantern Moth" in Message(notes.response.message).text


async def test_a_button_on_an_announcement_posts_its_card_where_the_table_plays(meadow):
    news, _ = await announcing(meadow)
    await meadow.gm.do("game set", setting="season", value="winter")
    summer = await meadow.gm.do("season", faces=[1, 1])
    announcement = Seen(summer.result, [Message(message) for message in news.history()])

    pressed = await meadow.ann.at(news).press(announcement, "Age Xavier", faces=[2, 2, 3, *HIGH * 8])
    assert pressed.private and f"Posted in <#{meadow.channel.id}>" in pressed.text
    [left] = [Message(message) for message in news.history(viewer=meadow.bob.member)]
    assert [button.label for button in left.buttons] == ["Age Casper", "GM notes", "Undo"]
    aged = Seen(pressed.result, [Message(meadow.channel.history(viewer=meadow.bob.member)[-1])])
    assert "Strength 11 → 7" in aged.text
    assert "Strength 7 → 11" in (await meadow.ann.press(aged, "Undo")).text


@pytest.mark.parametrize("permission", ["View Channel", "Send Messages", "Attach Files"])
async def test_a_closed_channel_loses_no_roll(meadow, permission):
    news, _ = await announcing(meadow, **{permission.lower().replace(" ", "_"): False})
    card, warning = (await meadow.gm.do("season", faces=[1, 1])).messages
    assert not card.private and "Seeds at A1" in card.text and card.sent.attachments
    assert warning.private and permission in warning.text and not news.history()
    assert (await meadow.gm.history()).count("Summer comes") == 1
