"""The Docker image, run by buildah against the stand-in. `make image-check` builds it and runs this test."""

import json
import os
import signal
import stat
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import loopback
from tests.support.loopback.host import until
from tests.support.loopback.play import GM, forage, gather

IMAGE = os.environ.get("HAVERSACK_TEST_IMAGE")
FENCE = Path(loopback.__file__).with_name("fence")
VOLUME = "/app/data"
ANN = 101

pytestmark = pytest.mark.skipif(not IMAGE, reason="needs the image; run make image-check")


def buildah(*arguments):
    return subprocess.run(
        ["buildah", *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout.strip()


class Container:
    """A container of the image. It shares this machine's loopback, and is fenced off from any other host."""

    def __init__(self, host, volume):
        self._host = host
        self._volume = volume
        self.name = buildah("from", "--pull-never", IMAGE)
        # Otherwise buildah makes its own volume at that path, which may be mounted in place of ours.
        buildah("config", f"--volume={VOLUME}-", self.name)
        self.root = Path(buildah("mount", self.name))
        self.config = json.loads(buildah("inspect", "--type", "image", IMAGE))["Docker"]["config"]
        if not volume.exists():
            # As Docker does, start a new volume as a copy of the image's folder, with its owner and mode.
            subprocess.run(["cp", "-a", f"{self.root}{VOLUME}", volume], check=True)

    async def start(self):
        """Start the image's own command. `buildah run` would not use the entry point by itself."""
        return await self._host.start(self._inside(self.config["Entrypoint"] + self.config["Cmd"]))

    async def check_health(self):
        """Run the image's own health check, and return its exit status."""
        form, *command = self.config["Healthcheck"]["Test"]
        assert form == "CMD"
        check = await self._host.spawn(*self._inside(command))
        return await check.ended()

    def _inside(self, command):
        storage = f"CONTAINERS_STORAGE_CONF={os.environ['CONTAINERS_STORAGE_CONF']}"
        options = ["--isolation=chroot", f"--volume={self._volume}:{VOLUME}", f"--volume={FENCE}:/fence:ro"]
        options.append("--env=PYTHONPATH=/fence")
        for name, value in self._host.environment().items():
            if name.startswith("DISCORD_"):
                options.append(f"--env={name}={value}")
        return ["env", storage, "buildah", "run", *options, self.name, "--", *command]


async def stop_as_docker_does(bot):
    """Send SIGTERM to the container's own process. On that signal, buildah would kill the process."""
    os.kill(innermost_process_id(bot), signal.SIGTERM)
    return await bot.ended()


def innermost_process_id(process):
    process_id = process.child.pid
    while children := children_of(process_id):
        [process_id] = children
    return process_id


def children_of(process_id):
    listed = subprocess.run(["pgrep", "--parent", str(process_id)], stdout=subprocess.PIPE, text=True)
    return [int(child) for child in listed.stdout.split()]


@pytest.fixture
def new_container(host, tmp_path):
    """Makes containers that share one volume."""
    containers = []

    def make():
        containers.append(Container(host, tmp_path / "volume"))
        return containers[-1]

    yield make
    # After a failure, killing only buildah would leave the bot in the container running for ever.
    for process in host.processes:
        if process.child.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(innermost_process_id(process), signal.SIGKILL)
    for container in containers:
        buildah("rm", container.name)


async def test_the_image_plays_is_healthy_and_keeps_its_campaign(new_container, discord, server, tmp_path):
    first = new_container()
    assert list(first.config["Volumes"]) == [VOLUME]
    assert await first.check_health() == 1

    bot = await first.start()
    await gather(discord, server, [ANN])
    foraged = await forage(discord, server, ANN)
    assert "Forage" in foraged.text
    outcome = foraged.text.splitlines()[0]
    report = first.root / "tmp/haversack-health"
    await until(lambda: report.exists() and report.read_text().startswith("Connected"))
    assert await first.check_health() == 0
    assert await stop_as_docker_does(bot) == 0
    assert discord.gateway.closed == [1000]

    database = (tmp_path / "volume/haversack.db").stat()
    assert (database.st_uid, stat.S_IMODE(database.st_mode)) == (10001, 0o600)

    bot = await new_container().start()
    sheet = await discord.do(server, ANN, "sheet")
    assert "Rhianna" in sheet.text
    [pdf] = (await discord.click(sheet, "Download")).files
    assert pdf.startswith(b"%PDF")
    assert outcome in (await discord.do(server, GM, "history")).text
    assert await stop_as_docker_does(bot) == 0
