"""simcord's simulated Discord without its pauses, shared by the demo and the flow tests.

After each action, simcord checks every 50 ms whether the bot has finished, and its first check is nearly
always too soon. simcord has no setting for that interval, and no hook that runs after an action. So this
module uses private names of simcord, whose version pyproject.toml pins.
"""

import asyncio
from typing import Any

import discord
import simcord
from simcord._dpy_internals import is_tasks_loop_task

# To "settle" is simcord's word for waiting until the bot has nothing left to do.
_SECONDS_TO_SETTLE = 60  # enough for a slow machine to start the bot, or to answer one command
_SECONDS_BETWEEN_CHECKS = 0.001


class Simulation(simcord.Env):
    def __init__(self, bot: discord.Client, *, seconds_per_action: float = 0) -> None:
        """Simulated time stands still, except that it advances by `seconds_per_action` after each action."""
        super().__init__(bot, settle_timeout=_SECONDS_TO_SETTLE)
        self._seconds_per_action = seconds_per_action
        self._lasting_tasks: set[asyncio.Task[Any]] = set()  # tasks that outlast an action, such as upkeep

    async def _settle_internal(self, **options: Any) -> None:
        # simcord passes `dispatch` when it settles after a user's action, such as a command or a click.
        follows_an_action = bool(options.get("dispatch"))
        if follows_an_action:
            await self._wait_for_new_tasks()
        # A timeout of None selects `settle_timeout`. simcord would give the bot only five seconds to start.
        options.update(idle=_SECONDS_BETWEEN_CHECKS, timeout=None)
        await super()._settle_internal(**options)
        self._lasting_tasks = set(self._work.tasks)
        if follows_an_action and self._seconds_per_action:
            await self.advance_time(self._seconds_per_action)

    async def _wait_for_new_tasks(self) -> None:
        """Wait for the tasks that an action started, as checking on them would only slow the bot down."""
        new_tasks = self._work.tasks.keys() - self._lasting_tasks
        action_tasks = [task for task in new_tasks if not is_tasks_loop_task(task)]
        if action_tasks:
            await asyncio.wait(action_tasks, timeout=1)  # a task that takes longer may be a lasting task
            await asyncio.sleep(0)  # lets simcord do its own bookkeeping
