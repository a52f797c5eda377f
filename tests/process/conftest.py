import signal
import socket
import sys

import pytest

from tests.support.loopback.discord import TOKEN
from tests.support.loopback.host import hosting

if sys.platform == "win32":
    collect_ignore_glob = ["test_*"]  # these tests need POSIX signals and terminals

# A shell starts a background job with Ctrl+C ignored, and every process under it would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
async def host(tmp_path):
    """Whatever a test does, no process may print a traceback or the token, or reach for another host."""
    async with hosting(tmp_path, servers=2) as host:
        host.forks = True
        yield host
    assert host.discord.surprises == []
    for process in host.processes:
        for forbidden in ("Traceback", "Unclosed", "FENCE", TOKEN):
            assert forbidden not in process.output, process.output


@pytest.fixture
def discord(host):
    return host.discord


@pytest.fixture
def server(discord):
    return discord.servers[0]


@pytest.fixture
def dead_end():
    """A loopback address that is ours, and on which nothing listens."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unused.getsockname()[1]}"
