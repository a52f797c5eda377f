"""The campaigns that are measured on: five outfitted characters, with their live card pinned."""

from tests.support.loopback.host import until
from tests.support.loopback.play import GM, gather, outfit


async def seat(people, server):
    await gather(people, server)
    await outfit(people, server)
    card = await people.do(server, GM, "party", pin=True)
    await until(lambda: card.message["id"] in people.pinned)


async def start_with_parties(host, servers=None):
    bot = await host.start()
    for server in servers or host.discord.servers:
        await seat(host.discord, server)
    return bot
