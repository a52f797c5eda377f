"""`haversack` in a process of its own, forked from one that has done the importing.

Imports are most of the second or two that a start takes. Signals, exit statuses and output are all real.
"""

import gc
import multiprocessing
import os
import pkgutil
import sys

import discord

import cogs
from bot.cli import main
from bot.ui import gateway

HURRIED_FIRST_PAUSE = 0.01  # seconds
_IMPORTED = [__name__, "bot.client", *(cog.name for cog in pkgutil.iter_modules(cogs.__path__, "cogs."))]


class Fork:
    """As much of asyncio's `Process` as the tests use."""

    def __init__(self, arguments, folder, environment, log, hurried):
        server = multiprocessing.get_context("forkserver")
        server.set_forkserver_preload(_IMPORTED)
        self._process = server.Process(target=_haversack, args=(arguments, folder, environment, log, hurried))
        self._process.start()

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self._process.pid, number)

    def terminate(self):
        self._process.terminate()


def _haversack(arguments, folder, environment, log, hurried):
    import tests.support.loopback.fence.sitecustomize  # noqa: F401 (here, so that it fences only the fork)

    gc.freeze()  # collecting among the imports would copy their memory
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("wb") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
            stream.reconfigure(encoding="utf-8")
    if hurried:
        discord.Client.before_identify_hook = _at_once
        gateway.FIRST_PAUSE = HURRIED_FIRST_PAUSE
        gateway.LONGEST_PAUSE = 16 * HURRIED_FIRST_PAUSE
    status = main(arguments)
    gc.collect()  # as Python does on its way out, which is when whatever was left open complains
    sys.exit(status)


async def _at_once(*_, **__):
    pass
