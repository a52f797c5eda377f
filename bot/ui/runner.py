"""The one path from an interaction to a rule and back: run it, commit, and only then reply."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NoReturn, TypeVar

import discord

from bot.app import fairness
from bot.app.app import App
from bot.core.card import Card, Reply, Tone
from bot.core.recording import Played
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Rule, Turn
from bot.store.database import StoreError
from bot.store.play.journal import AlreadyApplied
from bot.store.play.turns import NotAwaited, Request
from bot.ui import invitation
from bot.ui.context import actor_of, place_of
from bot.ui.crowd import Crowd
from bot.ui.live.keeper import Keeper
from bot.ui.rate_limit import RateLimit
from bot.ui.render.posts import aside, render
from bot.ui.replies import marks
from bot.ui.replies.channels import post_in
from bot.ui.replies.clock import Clock
from bot.ui.replies.delivery import Delivery
from bot.ui.replies.placement import Plan, place
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

T = TypeVar("T")
Task = Callable[[], Awaitable[Played | Reply | Plan]]
ShortcutHandler = Callable[[discord.Interaction, str], Awaitable[None]]

PATIENCE = 1.5  # seconds from the making of an interaction to deferring it; Discord allows three
_FIND_IT = f"Find it in {code('/history')} and {code('/pending')}."
_TOO_LATE = "I could not reach Discord in time, so nothing was changed. Please try again."
_STORE_TROUBLE = (
    "The database is out of reach or out of room. Nothing is half done: "
    f"in a moment, check {code('/history')} and try again."
)


class Runner:
    def __init__(self, app: App, rate_limit: int, keeper: Keeper) -> None:
        self.app = app
        self._keeper = keeper
        self.shortcuts: dict[str, ShortcutHandler] = {}  # those that belong to no game; cogs add them
        self.keystrokes = RateLimit(rate_limit)  # apart, so that typing never costs anyone a command
        self._rate_limit = RateLimit(rate_limit)
        self._clock = Clock(fresh=PATIENCE)
        self._crowd = Crowd()
        self._answering: dict[int, Delivery] = {}  # by interaction id

    def request(self, interaction: discord.Interaction, campaign: str | None = None) -> Request:
        """For the interaction's campaign, or for the named one."""
        key = interaction.id

        def awaited() -> bool:
            return key not in self._answering or self._answering[key].alive

        def report(progress: str) -> None:
            if key in self._answering:
                self._answering[key].report(progress)

        place, actor = place_of(interaction, campaign), actor_of(interaction)
        return replace(self.app.request(place, actor, key), awaited=awaited, report=report)

    async def commit(
        self, interaction: discord.Interaction, rule: Rule, campaign: str | None = None
    ) -> Played:
        return await self.app.commit(self.request(interaction, campaign), rule)

    async def read_only(
        self, interaction: discord.Interaction, rule: Rule, campaign: str | None = None
    ) -> Played:
        return await self.app.read_only(self.request(interaction, campaign), rule)

    async def query(self, interaction: discord.Interaction, question: Callable[[Turn], T]) -> T:
        return await self.app.query(self.request(interaction), question)

    async def heavy(self, interaction: discord.Interaction, work: Callable[[], T]) -> T:
        """Pure work that may take more than a few milliseconds."""
        return await fairness.heavy(self.request(interaction).server, work)

    async def respond(self, interaction: discord.Interaction, task: Task, *, private: bool = False) -> None:
        """Do the task and send its reply, its refusal or an apology, deferring if it is slow.

        `private` is the likely audience. A wrong guess only costs a placeholder message when deferring.
        """
        if interaction.id in self._answering:  # delivered twice, and only one of them can acknowledge it
            return
        age = self._clock.age(interaction)
        delivery = self._answering[interaction.id] = Delivery(interaction, age, private=private)
        try:
            with self._crowd.joined(interaction.guild_id):
                plan, played = await self._in_time(interaction, task, delivery, PATIENCE - age)
            await _deliver(interaction, delivery, plan, played)
        finally:
            del self._answering[interaction.id]
        if played:
            live = plan.live and plan.live.posted
            if plan.live and (
                warning := await self._keeper.adopt(interaction, played.campaign_id, plan.live)
            ):
                await _deliver(interaction, delivery, Plan(aside(warning, Tone.MIXED)), played)
            await marks.keep_true(
                self.app, interaction, played, [one for one in delivery.sent if one != live]
            )

    async def refuse(self, interaction: discord.Interaction, refusal: Refusal) -> None:
        """Answer with a refusal, without running any rule."""

        async def task() -> NoReturn:
            raise refusal

        await self.respond(interaction, task, private=True)

    async def _in_time(
        self, interaction: discord.Interaction, task: Task, delivery: Delivery, patience: float
    ) -> tuple[Plan, Played | None]:
        """An interaction that looks old changes nothing until Discord has shown that it is alive.

        One that joins a crowd is deferred at once, or the crowd's deferrals would all fall due together.
        """
        if patience > 0 and not self._crowd.too_big:
            timer = asyncio.get_running_loop().call_later(patience, delivery.defer)
            try:
                return await self._prepare(interaction, task)
            except NotAwaited:  # it grew old while it waited for its turn
                pass
            finally:
                timer.cancel()
        await delivery.defer()
        if not delivery.acknowledged:
            return Plan([] if delivery.expired else aside(_TOO_LATE, Tone.BAD)), None
        if patience <= 0:
            self._clock.still_alive(interaction)
        return await self._prepare(interaction, task)

    async def _prepare(self, interaction: discord.Interaction, task: Task) -> tuple[Plan, Played | None]:
        """What to send, and the turn behind it."""
        try:
            self._rate_limit.count(interaction.user.id)
            result = await task()
        except Refusal as refusal:
            return Plan(aside(str(refusal), Tone.BAD) + invitation.offer(interaction)), None
        except AlreadyApplied:
            return Plan(), None
        except NotAwaited:
            raise
        except StoreError as error:
            return _apology(error, _STORE_TROUBLE), None
        except Exception as error:
            return _apology(error, "Something went wrong on my side, and nothing was changed."), None
        if isinstance(result, Plan):
            return result, None
        played = result if isinstance(result, Played) else Played(result)
        try:
            plan = await place(self.app, interaction, played)
        except Exception as error:
            return _apology(error, _unshown(played)), played
        plan.invite(interaction)
        return plan, played


async def _deliver(
    interaction: discord.Interaction, delivery: Delivery, plan: Plan, played: Played | None
) -> None:
    """Send the reply; failing that, say whether anything changed; failing that, say so in the channel."""
    try:
        await delivery.carry_out(plan)
        return
    except Exception as error:
        apology = _apology(error, _unshown(played))
    if plan.if_unsent:
        await plan.if_unsent()
    try:
        await delivery.carry_out(apology)
    except TransportError as error:
        log.warning("Could not apologise either: %s", error)
        card = played.reply if played and played.record and not delivery.sent else None
        if isinstance(card, Card) and not card.private:
            notice = Card(card.title, [f"That went through, but Discord lost my reply. {_FIND_IT}"])
            await post_in(interaction, interaction.channel_id or 0, await render(notice))


def _unshown(played: Played | None) -> str:
    if played and (played.record or played.erased):
        return "That went through, but I could not show it." + ("" if played.erased else f" {_FIND_IT}")
    return "I could not show that. Please try again."


def _apology(error: Exception, text: str) -> Plan:
    error_id = secrets.token_hex(4)
    if isinstance(error, TransportError) and error.cause is not Cause.REJECTED:  # which would be our fault
        log.warning("Error %s: Could not reply: %s", error_id, error)
    else:
        log.error("Error %s", error_id, exc_info=error)
    return Plan(aside(f"{text} Whoever runs this bot can look up error {code(error_id)}.", Tone.BAD))
