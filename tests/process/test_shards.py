import pytest

from tests.support import pgbouncer, postgres
from tests.support.loopback.host import HAVERSACK, until
from tests.support.loopback.play import GM, gather


@pytest.fixture(params=["directly", "through PgBouncer"])
def shared_url(request, database_url):
    if request.param == "directly":
        yield database_url
    else:
        with pgbouncer.pooling(database_url) as url:
            yield url


@postgres.needed
async def test_two_processes_on_one_postgresql_migrate_once_and_sync_once(host, discord, shared_url):
    host.settings |= {"DATABASE_URL": shared_url, "SHARD_COUNT": 2}
    discord.sync_takes = 1  # time enough for the other process to start a sync of its own
    bots = [await host.spawn(*HAVERSACK, "run", SHARD_IDS=shard) for shard in (0, 1)]
    await until(lambda: len(discord.gateway.identified) == 2)
    assert sorted(discord.gateway.identified) == [(0, 2), (1, 2)]
    assert discord.syncs == 1
    assert sorted("Running upgrade" in bot.output for bot in bots) == [False, True]

    first, second = discord.servers
    await gather(discord, first, [101])
    await gather(discord, second, [102])
    assert await bots[0].stop() == 0
    assert "Caradoc" in (await discord.do(second, GM, "sheet", character="Caradoc")).text

    # No process holds any game state, so the shards can be dealt out afresh.
    assert await bots[1].stop() == 0
    discord.gateway.sessions.clear()
    await host.start(SHARD_COUNT=1)
    assert (await discord.suggest(first, GM, "sheet", "character")).choices == ["Rhianna"]
    assert (await discord.suggest(second, GM, "sheet", "character")).choices == ["Caradoc"]
