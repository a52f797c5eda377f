"""Which campaign a command reaches, and who runs it."""

import discord
import pytest

pytestmark = pytest.mark.database


async def thread_in(table, parent, name="aside"):
    there = table.bot.get_channel(parent.id)
    if isinstance(there, discord.ForumChannel):
        await there.create_thread(name=name, content="Here begins the tale.")
    else:
        await there.create_thread(name=name, type=discord.ChannelType.public_thread)
    await table.env.settle()
    return parent.threads[-1]


async def campaign_at(player, channel):
    return (await player.at(channel).do("game show")).text.splitlines()[0].removeprefix("Campaign · ")


async def test_without_a_campaign_the_refusal_says_how_to_start_one(table):
    assert "/game start" in await table.ann.refuse("sheet")
    assert "Did you mean stonetop?" in await table.ann.refuse("game start", system="stontop")
    assert "Did you mean Plain Sheet?" in await table.ann.refuse("game start", system="plian sheet")


async def test_a_covered_channel_takes_no_second_campaign(yard):
    assert "already has a campaign" in await yard.ann.refuse("game start", system="marbles")


async def test_two_servers_never_see_each_others_characters(yard):
    gm, ann = yard.elsewhere(yard.gm, yard.ann)
    assert "no campaign" in await ann.refuse("sheet")
    assert await ann.suggestions("sheet", "character") == []
    assert "no campaign called" in await gm.refuse("game link", campaign="The Yard")
    await gm.do("game start", system="marbles")
    assert "no character" in await ann.refuse("sheet", character="Ada")
    await ann.do("character create", name="Ada", archetype="Shooter")
    await ann.do("character set", field="marbles", value="99")
    assert "Marbles 5" in (await yard.ann.do("sheet")).text
    assert "99" not in (await yard.gm.history())


async def test_a_button_is_refused_on_another_server(yard):
    shot = await yard.ann.do("shoot", faces=[3])
    [ann] = yard.elsewhere(yard.ann)
    await yard.env.settle()
    view = discord.ui.LayoutView.from_message(shot.messages[0].sent, timeout=None)
    view.stop()
    copy = await yard.bot.get_channel(ann.channel.id).send(view=view)
    shot.messages[0].sent = copy
    assert "no longer on this server" in await yard.refusal(ann.click(shot, "Aggie"))


async def test_elsewhere_someone_in_exactly_one_campaign_gets_that_one(yard):
    lobby, second = (yard.server.create_text_channel(name) for name in ("lobby", "second"))
    assert await campaign_at(yard.ann, lobby) == await campaign_at(yard.gm, lobby) == "The Yard"
    assert "no campaign" in await yard.cat.at(lobby).refuse("game show")
    await yard.ann.at(second).do("game start", system="marbles", name="The Lane")
    assert "more than one" in await yard.ann.at(lobby).refuse("sheet")
    assert "no character" in await yard.ann.at(second).refuse("sheet")
    assert await campaign_at(yard.bob, second) == "The Lane"


async def test_a_campaign_covers_categories_threads_and_forum_posts(yard):
    category = yard.server.create_category("Games")
    inside = yard.server.create_text_channel("inside", category=category)
    forum = yard.server.create_forum_channel("tales")
    await yard.gm.do("game link", channel=category)
    await yard.gm.do("game link", channel=forum)
    threads = [await thread_in(yard, parent) for parent in (yard.channel, inside, forum)]
    for channel in (inside, *threads):
        assert await campaign_at(yard.cat, channel) == "The Yard"
    await yard.gm.do("game unlink", channel=category)
    assert "no campaign" in await yard.cat.at(threads[1]).refuse("game show")


async def test_a_forum_post_can_hold_a_campaign_of_its_own(yard):
    forum = yard.server.create_forum_channel("tales")
    first, second = [await thread_in(yard, forum, name) for name in ("one", "two")]
    await yard.cat.at(first).do("game start", system="marbles", name="One")
    await yard.dev.at(second).do("game start", system="marbles", name="Two")
    assert [await campaign_at(yard.ann, post) for post in (first, second)] == ["One", "Two"]


async def test_nobody_links_another_gms_channel(yard):
    second = yard.server.create_text_channel("second")
    await yard.cat.at(second).do("game start", system="marbles")
    for taken in (yard.channel, await thread_in(yard, yard.channel)):
        assert "you do not run" in await yard.cat.at(second).refuse("game link", channel=taken)
    assert "Only a GM" in await yard.ann.refuse("game unlink")


async def test_a_campaign_that_lost_its_channel_is_found_by_name(yard):
    second, third = (yard.server.create_text_channel(name) for name in ("second", "third"))
    await yard.gm.at(second).do("game start", system="marbles", name="The Lane")
    unlinked = await yard.gm.do("game unlink")
    assert "has no channel" in unlinked.text
    assert await yard.gm.suggestions("game link", "campaign") == ["The Lane", "The Yard"]
    await yard.gm.at(third).do("game link", campaign="the yard")
    assert await campaign_at(yard.cat, third) == "The Yard"


async def test_an_unlink_is_undone_unless_the_channel_was_taken(yard):
    await yard.gm.press(await yard.gm.do("game unlink"), "Undo")
    assert await campaign_at(yard.cat, yard.channel) == "The Yard"
    unlinked = await yard.gm.do("game unlink")
    await yard.cat.do("game start", system="marbles")
    assert "another campaign" in await yard.refusal(yard.gm.click(unlinked, "Undo"))


async def test_co_gms_and_a_gm_role_act_for_anyone(yard):
    keepers = yard.server.create_role("Keepers")
    keeper = yard.join("keeper", roles=[keepers])
    assert "not yours" in await keeper.refuse("character set", field="marbles", by=1, character="Ada")
    await yard.gm.do("game gm", who=keepers)
    await yard.gm.do("game gm", who=yard.cat)
    for gm in (keeper, yard.cat):
        await gm.do("character set", field="marbles", by=1, character="Ada")
    assert "Marbles 7" in (await yard.ann.do("sheet")).text
    await keeper.do("game gm", who=yard.cat, remove=True)
    assert "Only a GM" in await yard.cat.refuse("season")


async def test_manage_server_appoints_a_gm_and_a_player_cannot(yard):
    assert "Only a GM" in await yard.ann.refuse("game gm", who=yard.ann)
    assert "Only a GM" in await yard.admin.refuse("season")
    await yard.admin.do("game gm", who=yard.admin)
    assert "The bell rings" in (await yard.admin.do("season", faces=[1])).text


async def test_a_campaign_keeps_a_gm_who_is_a_person(yard):
    assert "needs a GM" in await yard.gm.refuse("game gm", who=yard.gm, remove=True)
    robot = yard.server.add_member(yard.env.create_user("robot", bot=True))
    assert "is a bot" in await yard.gm.refuse("game gm", who=robot)


async def test_an_announcement_goes_to_its_channel_and_pings_only_its_role(yard):
    news, crowd = yard.server.create_text_channel("news"), yard.server.create_role("Crowd", mentionable=True)
    await yard.gm.do("game set", setting="announcement channel", value="#news")
    assert "⚠" not in (await yard.gm.do("game set", setting="announcement role", value=crowd.mention)).text
    told = await yard.gm.do("season", faces=[3])
    assert told.private and news.mention in told.text
    [sent] = [
        request.json for request in yard.env.http_requests if request.path == f"/channels/{news.id}/messages"
    ]
    assert sent["components"][0]["content"] == crowd.mention and sent["allowed_mentions"] == {
        "parse": [],
        "roles": [crowd.id],
    }


@pytest.mark.parametrize(
    ("denied", "named"),
    [("view_channel", "View Channel"), ("send_messages", "Send Messages"), ("attach_files", "Attach Files")],
)
async def test_an_announcement_that_cannot_be_sent_appears_here(yard, denied, named):
    closed = {yard.server.default_role: discord.PermissionOverwrite(**{denied: False})}
    closed[yard.gm.member] = discord.PermissionOverwrite(**{denied: True})
    news = yard.server.create_text_channel("news", overwrites=closed)
    assert named in (await yard.gm.do("game set", setting="channel", value="news")).text
    card, note = (await yard.gm.do("season", faces=[3])).messages
    assert "The bell rings" in card.text and not card.private and news.last_message is None
    assert note.private and named in note.text


async def test_a_gm_cannot_announce_where_they_cannot_write(yard):
    closed = {yard.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules = yard.server.create_text_channel("rules", overwrites=closed)
    assert "no channel" in await yard.gm.refuse("game set", setting="channel", value=rules.mention)


async def test_the_other_games_commands_and_options_are_refused(yard):
    assert "belongs to Stonetop" in await yard.ann.refuse("forage")
    assert "uses means nothing in Marbles" in await yard.ann.refuse("item give", item="x", to="Bo", uses=1)
    assert "Marbles has no rule for that" in await yard.ann.refuse("camp")


async def test_people_are_shown_by_name_unless_they_have_left(yard):
    star = yard.join("*star*")
    await yard.gm.do("game gm", who=star)
    await yard.gm.do("game gm", who=yard.cat)
    yard.server.remove_member(yard.cat.member)
    assert rf"gm, \*star\*, <@{yard.cat.id}>" in (await yard.ann.do("game show")).messages[0].source


async def test_a_gm_of_two_campaigns_links_and_unlinks_from_anywhere(yard):
    second, lobby = map(yard.server.create_text_channel, ["second", "lobby"])
    await yard.gm.at(second).do("game start", system="marbles", name="The Lane")
    assert "/game link campaign" in await yard.gm.at(lobby).refuse("game link")
    assert "Only a GM" in await yard.ann.refuse("game unlink", channel=second)
    assert "Unlink · The Lane" in (await yard.gm.at(lobby).do("game unlink", channel=second)).text


async def test_news_of_a_deletion_names_who_did_it(yard):
    assert "gm deleted this campaign" in (await yard.gm.press(await yard.gm.do("game delete"), "Delete")).text


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Plain Sheet", "Plain Sheet"),
        ("plain", "Plain Sheet"),
        ("other", "Plain Sheet"),
        ("Winter's Bones", "Winter's Bones"),
        ("s", "Stonetop"),
    ],
)
async def test_a_game_is_started_by_its_title_or_its_key(table, typed, title):
    await table.gm.do("game start", system=typed)
    assert title in (await table.gm.do("game show")).text


async def test_typing_a_games_title_suggests_the_game(table):
    assert await table.gm.suggestions("game start", "system", "plain") == ["Plain Sheet"]
