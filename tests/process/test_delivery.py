"""Replies on a Discord that is late, drops connections and holds to its own rules."""

import asyncio

import pytest

from bot.ui import crowd
from tests.support.loopback import payloads
from tests.support.loopback.discord import ALLOWED, Fault
from tests.support.loopback.host import database_of, until
from tests.support.loopback.play import GM, gather

ANN = 101
PRIVATE_FLAG = 64
DROPPED = Fault()  # the connection is lost before Discord carries the request out
DROPPED_AFTER = Fault(after=True)
LOST = [DROPPED] * 3  # as often as the bot tries


@pytest.fixture
async def bot(host, discord, server):
    host.hurried = True
    bot = await host.start()
    await gather(discord, server, [ANN])
    return bot


@pytest.fixture
def mark_xp(discord, server):
    return lambda: discord.send(server, ANN, "character set", field="xp", by=1)


async def xp_so_far(mark_xp):
    """Mark one more XP, and return the XP that the sheet had before."""
    marked = await (await mark_xp())
    return int(marked.text.partition("XP ")[2].partition(" →")[0])


@pytest.mark.parametrize("clock_error", [0, 600, -600])
async def test_what_expired_during_a_drop_changes_nothing(host, discord, server, mark_xp, clock_error):
    host.hurried = True
    discord.clock_error = clock_error
    await host.start()
    await gather(discord, server, [ANN])
    await discord.gateway.cut()
    discord.allows, discord.lag = 20, 30
    tries = [await mark_xp() for _ in range(3)]
    await until(lambda: all(attempt.expired for attempt in tries))
    discord.lag = 0
    assert await xp_so_far(mark_xp) == 0


async def test_a_clock_that_is_ahead_costs_a_form_one_click_and_then_nothing(host, bot, discord, server):
    await bot.stop()
    discord.clock_error = 600
    await host.start()
    late = await discord.do(server, GM, "table import", name="omens")
    assert late.deferred and late.form is None
    asked = await discord.click(late, "Open the form")
    assert "Table imported" in (await discord.submit(asked, "Crows\nFrost")).text


async def test_a_turn_that_expires_while_it_waits_is_withdrawn(host, bot, discord, mark_xp):
    with database_of(host) as db:
        db.execute("BEGIN IMMEDIATE")
        discord.failures["/callback"] = [Fault(404, 10062)]
        await mark_xp()
        await bot.says("Could not defer")
    assert await xp_so_far(mark_xp) == 0


@pytest.mark.parametrize("servers", [1, 100])
async def test_whoever_joins_a_crowd_is_deferred_at_once_unless_it_is_one_servers(
    host, bot, discord, servers
):
    async def odds():  # /odds needs no lock, so the held lock does not delay it
        return await discord.do(discord.servers[1], GM, "odds", dice="d6")

    with database_of(host) as db:
        db.execute("BEGIN IMMEDIATE")
        places = [payloads.server_id(2 + number % servers) for number in range(crowd.MOST_IN_PROGRESS + 1)]
        waiting = [await discord.send(place, ANN, "roll", dice="d6") for place in places]
        await until(lambda: all(roll.deferred for roll in waiting))
        assert (await odds()).deferred == (servers > 1)
    assert all([(await roll).succeeded for roll in waiting])
    assert not (await odds()).deferred


@pytest.mark.parametrize("faults", [[DROPPED], [DROPPED_AFTER], [Fault(502, after=True)]])
async def test_a_deferral_that_seems_to_fail_is_still_answered(host, bot, discord, mark_xp, faults):
    with database_of(host) as db:
        db.execute("BEGIN IMMEDIATE")
        discord.failures["/callback"] = list(faults)
        waiting = await mark_xp()
        await until(lambda: waiting.deferred)
    assert "XP 0 → 1" in (await waiting).text
    assert await xp_so_far(mark_xp) == 1 and len(waiting.messages) == 1


@pytest.mark.parametrize("faults", [[DROPPED], [DROPPED_AFTER], [Fault(502, after=True)]])
async def test_a_reply_that_seems_to_fail_is_shown_once(bot, discord, mark_xp, faults):
    discord.failures["/callback"] = list(faults)
    marked = await (await mark_xp())
    assert await xp_so_far(mark_xp) == 1
    await bot.stop()
    assert "XP 0 → 1" in marked.text and len(marked.messages) == 1


async def test_a_change_whose_reply_is_lost_for_good_is_told_in_the_channel(bot, discord, server, mark_xp):
    discord.failures = {"/callback": [Fault(404, 10062)] * 4, "/messages": [DROPPED_AFTER]}
    await discord.send(
        server, ANN, "roll", dice="d20", secret=True
    )  # a secret roll must not be told in the channel
    await bot.says("Could not apologise")
    await mark_xp()
    await until(lambda: discord.posted)
    await bot.stop()
    [notice] = discord.posted
    assert "Rhianna" in str(notice) and "went through" in str(notice)


@pytest.mark.parametrize(
    ("who", "command", "label"), [(GM, "game delete", "Delete"), (ANN, "forget-me", "Forget me")]
)
async def test_an_erasure_that_cannot_be_shown_is_said_to_have_happened(
    bot, discord, server, who, command, label
):
    asked = await discord.do(server, who, command)
    await until(lambda: label in asked.buttons)
    discord.failures = {"/callback": list(LOST)}
    pressed = await discord.click(asked, label)
    assert "That went through" in pressed.text and "again" not in pressed.text


async def test_a_reveal_that_failed_keeps_its_button_and_works_the_next_time(bot, discord, server):
    hidden = await discord.do(server, ANN, "roll", dice="d20", secret=True)
    discord.failures[""] = [None, *LOST]  # the click is acknowledged, and the post is lost
    assert "try again" in (await discord.click(hidden, "Reveal")).text
    assert "Revealed" in (await discord.click(hidden, "Reveal")).text
    assert "already revealed" in (await discord.click(hidden, "Reveal")).text


async def test_a_file_arrives_on_a_slow_line(bot, discord, server):
    discord.allows, discord.upload_takes = ALLOWED, ALLOWED + 0.1
    asked = await discord.do(server, GM, "game delete")
    await until(lambda: "Delete" in asked.buttons)
    assert b"Rhianna" in asked.files[0]


async def test_a_form_that_leads_to_a_form_has_a_button_between(bot, discord, server):
    await discord.do(server, ANN, "follower add", name="Hob")
    order = await (await discord.send(server, ANN, "move", name="Order Followers"))
    between = await discord.submit(order, "Hob", "Trade & Barter", "none")
    trade = await discord.click(between, "Open the form")
    assert trade.form["title"] == "Trade & Barter"
    assert "Hob" in (await discord.submit(trade, "rope")).text


async def test_a_forms_menus_and_radio_buttons_arrive(bot, discord, server):
    offer = await discord.do(server, ANN, "character create", name="Wenna", archetype="Ranger")
    form = await discord.click(offer, "Create")
    made = await discord.submit(form, "WIS", ["DEX", "CON"], "CHA", "Mighty Hunter", "Wonder")
    await until(lambda: "Background: Mighty Hunter" in made.text)
    assert "WIS +2 · CON +1 · CHA -1" in made.text


async def test_a_global_rate_limit_that_outlasts_a_look_up_blocks_nothing_after_it(bot, discord, server):
    discord.failures[f"/members/{GM}"] = [Fault(429, retry_after=1.3, everywhere=True)]
    assert f"<@{GM}>" in (await discord.do(server, ANN, "game show")).text
    await asyncio.sleep(0.5)
    assert f"user{GM}" in (await discord.do(server, ANN, "game show")).text


@pytest.mark.parametrize("faults", [[403], LOST * 2, [Fault(429, retry_after=3600)]])
async def test_the_bot_comes_online_though_its_commands_cannot_be_synced(host, discord, server, faults):
    discord.failures["/commands"] = list(faults)
    bot = await host.start()
    await bot.says("Could not sync the slash commands")
    await gather(discord, server, [ANN])
    assert await bot.stop() == 0


async def test_without_its_bot_user_it_knows_roles_and_offers_the_invitation(bot, discord):
    stranger = payloads.server_id(7)  # a server that the bot user is not on
    keepers = payloads.role(77, "Keepers")
    discord.application["bot_public"] = False  # so that any server may start a campaign
    started = await discord.do(stranger, GM, "game start", system="stonetop")
    await until(lambda: "Add Haversack" in started.buttons)
    link, message = started.buttons["Add Haversack"]
    assert "client_id=4242" in link["url"] and f"guild_id={stranger}" in link["url"]
    assert message["flags"] & PRIVATE_FLAG

    await discord.do(stranger, GM, "game gm", who=keepers)
    assert "Only a GM" in (await (await discord.send(stranger, ANN, "game export"))).text
    discord.roles = [77]
    assert (await discord.do(stranger, ANN, "game export")).files
