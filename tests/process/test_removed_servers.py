"""Removals that happen while the bot is stopped, and the return of the bot."""

from tests.support.loopback import payloads
from tests.support.loopback.host import database_of, until
from tests.support.loopback.play import GM


def column(host, query):
    with database_of(host) as db:
        return [value for (value,) in db.execute(query)]


async def test_only_the_server_that_removed_the_bot_is_counted_and_then_erased(host, discord):
    removed, commands_only = discord.servers
    bot = await host.start()
    for server in discord.servers:
        await discord.do(server, GM, "game start", system="other")
    assert await bot.stop() == 0

    discord.servers.clear()
    discord.commands_only.add(commands_only)
    bot = await host.start()
    await until(lambda: f"Server {removed} has removed the bot" in bot.output)

    session = discord.gateway.session_for(removed)
    joined = payloads.guild(removed)
    joined.pop("unavailable")  # Discord sends this field only for a server that the bot was on already.
    await session.dispatch("GUILD_CREATE", joined)
    await until(lambda: f"Server {removed} has the bot again" in bot.output)
    await session.dispatch("GUILD_DELETE", {"id": str(removed)})
    await until(lambda: bot.output.count("has removed the bot") == 2)
    assert await bot.stop() == 0
    assert column(host, "SELECT server_id FROM removed_servers") == [removed]

    column(host, "UPDATE removed_servers SET since = '2020-01-01 00:00:00.000000'")
    bot = await host.start()
    await until(lambda: f"Erasing the data of server {removed}" in bot.output)
    assert column(host, "SELECT server_id FROM campaigns WHERE job IS NULL") == [commands_only]


async def test_a_return_that_the_bot_did_not_see_stops_the_count(host, discord):
    server, _ = discord.servers
    bot = await host.start()
    await discord.do(server, GM, "game start", system="other")
    assert await bot.stop() == 0
    start_count = f"INSERT INTO removed_servers VALUES ({server}, '2020-01-01 00:00:00.000000')"
    column(host, start_count)

    bot = await host.start()
    await until(lambda: f"Server {server} has the bot again" in bot.output)
    assert column(host, "SELECT server_id FROM removed_servers") == []
    assert column(host, "SELECT server_id FROM campaigns") == [server]

    # After a disconnection, Discord lists the server again, and the next review is hours away.
    column(host, start_count)
    await discord.gateway.session_for(server).dispatch("GUILD_CREATE", payloads.guild(server))
    await until(lambda: bot.output.count("has the bot again") == 2)
    assert column(host, "SELECT server_id FROM removed_servers") == []
