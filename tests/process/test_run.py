"""`haversack run`, from its start to its stop."""

import asyncio
import signal
from urllib.parse import parse_qs, urlsplit

from tests.support.loopback.discord import TOKEN
from tests.support.loopback.gateway import RECONNECT
from tests.support.loopback.host import database_of, until
from tests.support.loopback.play import GM, gather

ANN = 101


async def test_a_token_alone_is_enough_to_play_and_a_button_outlives_the_process(host, discord, server):
    host.forks = False  # this one test runs the installed command, all the way to Python's own exit
    (host.folder / ".env").write_text(f'DISCORD_TOKEN=" Bot {TOKEN} "\n')
    bot = await host.start(DISCORD_TOKEN=None, LOG_LEVEL="debug")
    await gather(discord, server, [ANN])
    assert (await discord.suggest(server, ANN, "sheet", "character", "rh")).choices == ["Rhianna"]
    marked = await discord.do(server, ANN, "character set", field="xp", by=3)
    assert "0 → 3" in marked.text
    assert await bot.stop(signal.SIGINT) == 0

    link = next(line for line in bot.output.splitlines() if line.startswith("https://"))
    view, send, attach, threads, pin = 1 << 10, 1 << 11, 1 << 15, 1 << 38, 1 << 51
    assert parse_qs(urlsplit(link).query) == {
        "client_id": ["4242"],
        "scope": ["bot applications.commands"],
        "permissions": [str(view + send + attach + threads + pin)],
    }

    host.forks = True
    await host.start()
    assert (await discord.click(marked, "Undo")).succeeded
    assert "0 → 1" in (await discord.do(server, ANN, "character set", field="xp", by=1)).text


async def test_commands_are_synced_only_when_they_differ(host, discord):
    async def syncs_at_a_start():
        before = discord.syncs
        await (await host.start()).stop(signal.SIGKILL)
        return discord.syncs - before

    assert await syncs_at_a_start() == 1
    assert {"game", "undo", "help"} <= {command["name"] for command in discord.commands}
    assert await syncs_at_a_start() == 0
    with database_of(host) as db:
        db.execute("UPDATE memos SET value = 'those of an older release' WHERE key LIKE 'commands:%'")
    assert await syncs_at_a_start() == 1
    discord.commands.pop()  # other software has used this application since
    assert await syncs_at_a_start() == 1


async def test_play_goes_on_through_every_kind_of_lost_connection(host, discord, server):
    gateway = discord.gateway
    host.hurried = True
    bot = await host.start()
    await gather(discord, server, [ANN])

    async def mark_xp():
        return (await discord.do(server, ANN, "character set", field="xp", by=1)).text

    await gateway.sessions[0].line.send(RECONNECT)
    await until(lambda: len(gateway.resumed) == 1)
    assert "0 → 1" in await mark_xp()

    await gateway.cut()
    assert "1 → 2" in await mark_xp()  # sent while the bot was away, and replayed when it resumed
    assert len(gateway.identified) == 1

    gateway.up = False
    await gateway.cut()
    await bot.says("the gateway answered 502")
    gateway.up = True
    await until(lambda: len(gateway.identified) + len(gateway.resumed) == 4)
    assert "2 → 3" in await mark_xp()


async def test_a_429_or_a_5xx_delays_a_request_and_applies_nothing_twice(host, discord, server):
    discord.failures["/commands"] = [429]
    await host.start()
    assert discord.syncs == 1
    await gather(discord, server, [ANN])
    for before, status in enumerate([429, 503]):
        discord.failures["/callback"] = [status]
        marked = await discord.do(server, ANN, "character set", field="xp", by=1)
        assert f"{before} → {before + 1}" in marked.text
        assert discord.failures["/callback"] == []


async def test_sigterm_answers_what_is_in_progress_and_then_stops_cleanly(host, discord, server):
    bot = await host.start()
    await gather(discord, server, [ANN])
    with database_of(host) as db:
        db.execute("BEGIN IMMEDIATE")
        waiting = [await discord.send(server, ANN, "character set", field="xp", by=1) for _ in range(3)]
        await until(lambda: all(command.deferred for command in waiting))
        bot.child.terminate()
        await until(lambda: discord.gateway.closed)
    assert await bot.ended() == 0
    assert discord.gateway.closed == [1000]
    assert all(command.succeeded for command in waiting)
    assert any("2 → 3" in command.text for command in waiting)
    assert [file.name for file in (host.folder / "data").iterdir()] == ["haversack.db"]


async def test_sigterm_stops_a_bot_that_is_still_starting(host, discord):
    discord.sync_takes = 600
    starting = asyncio.create_task(host.start())
    await until(lambda: discord.syncs)
    starting.cancel()
    assert await host.processes[0].stop() == 0


async def test_discord_chooses_the_shards_unless_they_are_set_and_health_waits_for_all(host, discord):
    report = host.settings["HEALTH_FILE"] = host.folder / "health"

    async def health_once_it_reports(words):
        await until(lambda: report.exists() and words in report.read_text())
        return await host.haversack("health")

    discord.recommended_shards = 9  # shards connect five seconds apart
    bot = await host.start()
    assert discord.gateway.identified == [(0, 9)]
    status, said = await health_once_it_reports("7, 8.")
    assert status == 1 and "Not connected to Discord" in said
    assert await bot.stop() == 0
    status, said = await host.haversack("health")
    assert status == 1 and "not running" in said

    discord.gateway.sessions.clear()
    await host.start(SHARD_COUNT=2, SHARD_IDS=1)
    assert discord.gateway.identified[-1] == (1, 2)
    await discord.do(discord.servers[1], GM, "game start", system="stonetop")
    assert await health_once_it_reports("Connected") == (0, "Connected to Discord and to the database.\n")
