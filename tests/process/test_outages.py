"""The gateway fails in every way that it can, and the bot comes back."""

from itertools import chain, pairwise, product

import pytest

from tests.support.loopback.fork import HURRIED_FIRST_PAUSE
from tests.support.loopback.gateway import Outage
from tests.support.loopback.host import HAVERSACK, until
from tests.support.loopback.play import gather

ANN = 101
TRYING_AGAIN = "Trying again"


@pytest.fixture
def gateway(host):
    host.hurried = True
    return host.discord.gateway


async def live_through(outages, gateway, bot):
    """Drop the connection, fail the next tries, and wait until the bot has a session again."""

    def sessions():
        return len(gateway.identified) + len(gateway.resumed)

    sessions_before = sessions()
    gateway.outages.extend(outages)
    await gateway.cut()
    await until(lambda: sessions() > sessions_before or bot.child.returncode is not None)
    assert bot.child.returncode is None, bot.output
    assert not gateway.outages


async def test_a_502_and_then_a_close_before_hello_leave_the_session_whole(host, gateway, discord, server):
    bot = await host.start()
    await gather(discord, server, [ANN])
    await live_through([Outage.BAD_GATEWAY, Outage.CLOSE_BEFORE_HELLO], gateway, bot)
    assert gateway.resumed == [0]  # Only a resumed session replays what was sent meanwhile.
    assert "0 → 1" in (await discord.do(server, ANN, "character set", field="xp", by=1)).text


async def test_any_failure_may_follow_any_other(host, gateway, discord, server):
    bot = await host.start()
    every_pair = chain.from_iterable(product(Outage, repeat=2))
    await live_through(every_pair, gateway, bot)
    await gather(discord, server, [ANN])
    assert await bot.stop() == 0


@pytest.mark.parametrize("outage", [Outage.CLOSE_BEFORE_HELLO, Outage.CLOSE_AFTER_HELLO])
async def test_each_try_is_logged_and_waits_longer(host, gateway, outage):
    bot = await host.start()
    gateway.tried_at.clear()
    await live_through([outage] * 5, gateway, bot)
    assert bot.output.count(TRYING_AGAIN) == len(gateway.tried_at) == 6
    for doublings, (earlier, later) in enumerate(pairwise(gateway.tried_at)):
        assert later - earlier >= 0.75 * HURRIED_FIRST_PAUSE * 2**doublings


async def test_a_session_whose_address_is_gone_is_replaced(host, gateway, dead_end):
    gateway.resume_url = f"ws://{dead_end}/gateway"
    bot = await host.start()
    await live_through([], gateway, bot)
    assert len(gateway.identified) == 2


async def test_an_outage_may_begin_before_the_first_session(host, gateway, discord, server):
    gateway.outages.extend([None, *Outage])  # The first connection is the check at start.
    await host.start()
    await gather(discord, server, [ANN])


async def test_the_bot_is_unhealthy_in_an_outage_and_can_be_stopped(host, gateway):
    report = host.settings["HEALTH_FILE"] = host.folder / "health"
    gateway.outages.extend([None, *[Outage.CLOSE_BEFORE_HELLO] * 1000])
    bot = await host.spawn(*HAVERSACK, "run")
    await bot.says(TRYING_AGAIN)
    await until(lambda: report.exists() and "Not connected" in report.read_text())
    assert await bot.stop() == 0


async def test_a_token_that_was_reset_during_an_outage_ends_the_process(host, gateway):
    bot = await host.start()
    gateway.token = "a new token"
    gateway.outages.extend([Outage.BAD_GATEWAY, Outage.INVALID_SESSION])
    await gateway.cut()
    assert await bot.ended() == 1
    assert "Discord rejected the token" in bot.output
