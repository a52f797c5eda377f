"""Who gets in: strangers' servers, people outside a campaign's channels, and channels hidden from the bot."""

import pytest

from tests.support.loopback import payloads
from tests.support.loopback.discord import Fault
from tests.support.loopback.host import until
from tests.support.loopback.play import GM, gather

ANN, OWNER, TEAMMATE, INVITED = 101, 1, 2, 3
BOT = payloads.APPLICATION


async def refusal(discord, server, user, command, **options):
    exchange = await (await discord.send(server, user, command, **options))
    assert not exchange.succeeded, exchange.text
    return exchange.text


async def offered(discord, server, user, command, option, **others):
    return (await discord.autocomplete(server, user, command, option, **others)).choices


@pytest.fixture
async def bot(host):
    host.hurried = True
    return await host.start()


# Public Bot


async def test_a_strangers_server_cannot_start_or_import_its_first_campaign(bot, discord, server):
    await gather(discord, server, [])
    [exported] = (await discord.do(server, GM, "game export")).files
    discord.non_members.add(OWNER)

    stranger = discord.servers[1]
    for refused in (
        await refusal(discord, stranger, GM, "game start", system="stonetop"),
        await refusal(discord, stranger, GM, "game import", file=discord.upload(exported)),
    ):
        assert str(stranger) in refused and "SERVERS" in refused
    await bot.says(f"Refused a first campaign on server {stranger}")
    assert "SERVERS" in bot.output
    await discord.do(stranger, GM, "roll", dice="d6")

    discord.channel = await discord.put_channel(payloads.new_channel(server, "second-table"))
    await discord.do(server, GM, "game start", system="stonetop")  # a server with a campaign carries on

    discord.channel = None
    discord.application["bot_public"] = False
    await discord.do(stranger, GM, "game start", system="stonetop")


async def test_a_server_that_deletes_its_only_campaign_can_import_it_again(bot, discord, server):
    await gather(discord, server, [])
    [exported] = (await discord.do(server, GM, "game export")).files
    discord.non_members.add(OWNER)

    asked = await discord.do(server, GM, "game delete")
    await until(lambda: "Delete" in asked.buttons)
    await discord.click(asked, "Delete")
    await discord.do(server, GM, "game import", file=discord.upload(exported))


async def test_a_member_of_the_team_counts_only_after_joining_the_team(bot, discord, server):
    discord.application["team"] = payloads.team([OWNER, TEAMMATE], invited=[INVITED])
    discord.non_members = {OWNER, TEAMMATE}
    assert "SERVERS" in await refusal(discord, server, INVITED, "game start", system="stonetop")

    discord.non_members = {OWNER}
    discord.failures[f"/members/{TEAMMATE}"] = [Fault(503)]
    assert "try again" in await refusal(discord, server, GM, "game start", system="stonetop")
    await discord.do(server, GM, "game start", system="stonetop")


async def test_without_the_bot_user_only_the_owner_can_show_that_the_owner_is_there(bot, discord):
    commands_only = payloads.server_id(7)
    assert "SERVERS" in await refusal(discord, commands_only, GM, "game start", system="stonetop")
    await discord.do(commands_only, OWNER, "game start", system="stonetop")


async def test_the_servers_setting_admits_a_listed_server_or_any(host, discord):
    host.hurried = True
    discord.non_members.add(OWNER)
    listed, unlisted = discord.servers
    bot = await host.start(SERVERS=f"5, {listed}")
    await discord.do(listed, GM, "game start", system="stonetop")
    assert "SERVERS" in await refusal(discord, unlisted, GM, "game start", system="stonetop")
    await bot.stop()

    await host.start(SERVERS="any")
    await discord.do(unlisted, GM, "game start", system="stonetop")


# Outside a campaign's channels


async def test_a_player_loses_the_campaign_with_its_private_channel(bot, discord, server):
    den = await discord.put_channel(payloads.new_channel(server, "den", viewers=[BOT, GM, ANN]))
    discord.channel = den
    await gather(discord, server, [ANN])
    discord.channel = None
    await discord.do(server, ANN, "history")

    without_ann = payloads.new_channel(server, "den", viewers=[BOT, GM]) | {"id": den["id"]}
    await discord.put_channel(without_ann)
    assert "cannot tell that you can view" in await refusal(discord, server, ANN, "history")
    await discord.do(server, GM, "history")


@pytest.mark.parametrize("place", ["hidden channel", "private thread"])
async def test_a_player_is_refused_elsewhere_if_the_bot_cannot_know(bot, discord, server, place):
    if place == "hidden channel":
        discord.channel = await discord.put_channel(payloads.new_channel(server, "den", viewers=[GM, ANN]))
    else:
        thread = payloads.new_thread(payloads.channel(server), "den", payloads.PRIVATE_THREAD)
        discord.channel = await discord.add_thread(thread)
        await discord.mention_bot_in(thread)
    await gather(discord, server, [ANN])
    sheet = await discord.do(server, ANN, "sheet")
    assert "Rhianna" in sheet.text

    discord.channel = None
    assert "cannot tell that you can view" in await refusal(discord, server, ANN, "sheet")
    await discord.do(server, GM, "party")


# Hidden channels


async def test_a_hidden_channel_is_never_offered_and_is_not_called_missing(bot, discord, server):
    await gather(discord, server, [])
    news = await discord.put_channel(payloads.new_channel(server, "news", viewers=[GM]))
    await discord.put_channel(payloads.new_channel(server, "staff", viewers=[OWNER]))
    setting = {"setting": "announcement channel"}
    # The server's owner can write anywhere, whatever a hidden channel's false permissions say.
    await discord.do(server, GM, "game gm", who=payloads.role(server, "@everyone"))
    assert await offered(discord, server, OWNER, "game set", "value", **setting) == ["none", "play"]
    for typed in (f"<#{news['id']}>", "news"):
        assert "View Channel" in await refusal(discord, server, GM, "game set", value=typed, **setting)

    discord.channel = news
    assert await offered(discord, server, GM, "game set", "value", **setting) == ["none", "play", "news"]
    chosen = await discord.do(server, GM, "game set", value="news", **setting)
    assert news["id"] in chosen.text and "I lack the View Channel permission" in chosen.text

    discord.channel = None
    await discord.put_channel(news | {"permission_overwrites": []})
    assert "news" in await offered(discord, server, GM, "game set", "value", **setting)


async def test_campaigns_of_one_name_are_not_labelled_with_a_false_channel_name(bot, discord, server):
    for name in ("north", "south"):
        discord.channel = await discord.put_channel(payloads.new_channel(server, name, viewers=[GM]))
        await gather(discord, server, [])
    labels = await offered(discord, server, GM, "game show", "campaign")
    assert len(labels) == 2 and "Stonetop (#south)" in labels
    assert not any("hidden" in label or "no channel" in label for label in labels)
    for label in labels:
        await discord.do(server, GM, "game show", campaign=label)


async def test_a_channel_that_is_hidden_when_the_bot_connects_is_known_by_its_flag(
    host, discord, server, monkeypatch
):
    hidden = payloads.as_the_bot_sees(payloads.new_channel(server, "staff", viewers=[OWNER]))
    oddly_named = payloads.new_channel(server, "___hidden___") | {"position": 1}
    plain_guild = payloads.guild

    def guild_with_more_channels(server_id):
        guild = plain_guild(server_id)
        if server_id == server:
            guild["channels"] += [hidden, oddly_named]
        return guild

    monkeypatch.setattr(payloads, "guild", guild_with_more_channels)
    host.hurried = True
    await host.start()
    await discord.do(server, OWNER, "game start", system="stonetop")
    names = await offered(discord, server, OWNER, "game set", "value", setting="announcement channel")
    assert names == ["none", "play", "___hidden___"]
