"""Every start that cannot work ends in a few lines that say what to mend."""

import socket
import sys

import pytest

from tests.support.loopback.discord import TOKEN
from tests.support.loopback.host import hosting


async def refusal(host, **settings):
    """Start the bot, check that it gives up in one or two lines, and return its output."""
    status, said = await host.haversack("run", LOG_LEVEL="error", **settings)
    assert status == 1, said
    lines = [line for line in said.splitlines() if not line.startswith(("Invite ", "https://", "Then type"))]
    assert 1 <= len(lines) <= 2, said
    return said


async def test_no_token(host):
    assert "DISCORD_TOKEN is not set" in await refusal(host, DISCORD_TOKEN=None)
    assert list(host.folder.iterdir()) == []


async def test_a_rejected_token(host):
    said = await refusal(host, DISCORD_TOKEN="an.old.one")
    assert "rejected the token" in said and "Reset Token" in said
    assert "an.old.one" not in said
    assert list(host.folder.iterdir()) == []


async def test_no_network(host, dead_end):
    said = await refusal(host, DISCORD_API_URL=f"http://{dead_end}/api/v10")
    assert f"cannot be reached at http://{dead_end}" in said


async def test_something_else_answers_in_discord_s_place(host, discord):
    discord.failures["/users/@me"] = [200]
    assert "is not Discord's API" in await refusal(host)


async def test_no_secure_connection(host, discord):
    assert "certificates" in await refusal(host, DISCORD_API_URL=discord.api_url.replace("http:", "https:"))


async def test_no_gateway(host, dead_end):
    said = await refusal(host, DISCORD_GATEWAY_URL=f"ws://{dead_end}")
    assert f"gateway at ws://{dead_end} cannot be reached" in said


@pytest.mark.parametrize(("code", "advice"), [(4004, "rejected the token"), (4011, "Raise SHARD_COUNT")])
async def test_a_gateway_that_turns_the_bot_away(host, discord, code, advice):
    discord.gateway.close_with = code
    assert advice in await refusal(host)


async def test_an_api_that_answers_with_an_error(host, discord):
    discord.failures["/users/@me"] = [403]
    assert "Discord answered with an error: 403" in await refusal(host)


async def test_a_database_that_cannot_be_opened(host):
    (host.folder / "notes.txt").write_text("These are not the campaigns that you are looking for.")
    said = await refusal(host, DATABASE_URL="sqlite:///notes.txt")
    assert "notes.txt" in said and "not a database" in said


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.parametrize("forks", [False, True])
async def test_the_fence_keeps_a_process_from_any_other_host(tmp_path, forks):
    with socket.create_server(("127.0.0.2", 0)) as other:
        other.setblocking(False)
        async with hosting(tmp_path) as host:
            host.forks = forks
            _, said = await host.haversack(
                "run", DISCORD_API_URL=f"http://127.0.0.2:{other.getsockname()[1]}"
            )
        assert "FENCE: refused 127.0.0.2" in said and TOKEN not in said
        with pytest.raises(BlockingIOError):
            other.accept()
