"""The campaigns that are measured on: five outfitted characters, with their live card pinned."""

from tests.support.loopback.host import until
from tests.support.loopback.play import GM, gather, outfit


async def seat(people, server):
    """Start a campaign on a server, and wait until its party card is pinned."""
    await gather(people, server)
    await outfit(people, server)
    card = await people.do(server, GM, "party", pin=True)
    await until(lambda: card.message["id"] in people.pinned)


async def start_with_parties(host, servers=None):
    """Start the bot's process, with a campaign on each of `servers`, or else on every server."""
    bot = await host.start()
    for server in servers or host.discord.servers:
        await seat(host.discord, server)
    return bot
