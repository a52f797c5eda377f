"""The one path from an interaction to a rule and back: run the rule, commit, and only then reply."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple, NoReturn, TypeVar

import discord

from bot.app import fairness
from bot.app.app import App
from bot.core.card import Reply, Tone
from bot.core.recording import Played
from bot.core.refusal import Refusal
from bot.core.turn import Rule, Turn
from bot.store.database import StoreError
from bot.store.play import access
from bot.store.play.journal import AlreadyApplied
from bot.store.play.turns import NotAwaited, Request
from bot.ui import invitation
from bot.ui.context import actor_of, place_of
from bot.ui.crowd import Crowd
from bot.ui.live.keeper import Keeper
from bot.ui.live.placing import ONLY_A_GM_ELSEWHERE, may_keep_card_here
from bot.ui.rate_limit import RateLimit
from bot.ui.render.posts import private_note
from bot.ui.replies import apologies
from bot.ui.replies.clock import InteractionClock
from bot.ui.replies.delivery import Delivery
from bot.ui.replies.hints import Hints
from bot.ui.replies.marks import update_undo_marks
from bot.ui.replies.placement import plan_reply
from bot.ui.replies.plan import ReplyPlan

T = TypeVar("T")
# The work behind one interaction. A task returns a played turn, a bare card or form, or its own plan.
Task = Callable[[], Awaitable[Played | Reply | ReplyPlan]]
ShortcutHandler = Callable[[discord.Interaction, str], Awaitable[None]]  # is given the button's argument

PATIENCE = 1.5  # an interaction is deferred once it is this many seconds old; Discord allows three


class _TaskResult(NamedTuple):
    plan: ReplyPlan
    played: Played | None = None  # None if the task failed, never ran, or made its own plan


class Runner:
    def __init__(self, app: App, rate_limit: int, keeper: Keeper) -> None:
        self.app = app
        self.shortcuts: dict[str, ShortcutHandler] = {}  # by name; the cogs add those that all games share
        self.autocomplete_limit = RateLimit(rate_limit)  # separate, so that typing never uses up commands
        self._rate_limit = RateLimit(rate_limit)
        self.keeper = keeper
        self._clock = InteractionClock(fresh_for=PATIENCE)
        self._crowd = Crowd()
        self._hints = Hints()
        self._deliveries: dict[int, Delivery] = {}  # of the interactions in progress, by interaction id

    def request(self, interaction: discord.Interaction, campaign: str | None = None) -> Request:
        """Describe an interaction to the app. `campaign` names a campaign other than the channel's."""

        def is_awaited() -> bool:
            delivery = self._deliveries.get(interaction.id)
            return delivery is None or delivery.can_still_reply

        def report_progress(progress: str) -> None:
            delivery = self._deliveries.get(interaction.id)
            if delivery is not None:
                delivery.report_progress(progress)

        request = self.app.request(place_of(interaction, campaign), actor_of(interaction), interaction.id)
        return replace(request, awaited=is_awaited, report=report_progress)

    async def commit(
        self, interaction: discord.Interaction, rule: Rule, campaign: str | None = None
    ) -> Played:
        """Run a rule and save its changes, without replying."""
        return await self.app.commit(self.request(interaction, campaign), rule)

    async def read_only(
        self, interaction: discord.Interaction, rule: Rule, campaign: str | None = None
    ) -> Played:
        """Run a rule that changes nothing, without replying."""
        return await self.app.read_only(self.request(interaction, campaign), rule)

    async def query(self, interaction: discord.Interaction, question: Callable[[Turn], T]) -> T:
        """Read any value from the campaign."""
        return await self.app.query(self.request(interaction), question)

    async def require_access(self, interaction: discord.Interaction) -> None:
        """Refuse a button whose campaign is out of the presser's sight, if the button runs no rule."""
        request = self.request(interaction)
        place = request.place
        campaign_id = place.campaign_id
        if campaign_id is not None:
            await self.app.read(
                request,
                lambda db: access.require_known(
                    db, place.server_id, place.channels, request.actor, campaign_id
                ),
            )

    async def run_in_thread(self, interaction: discord.Interaction, work: Callable[[], T]) -> T:
        """Run pure work on a thread. This is for work that may take more than a few milliseconds."""
        return await fairness.run_in_thread(self.request(interaction).server, work)

    async def respond(self, interaction: discord.Interaction, task: Task, *, private: bool = False) -> None:
        """Run the task and send its reply, its refusal or an apology. A slow task is deferred.

        `private` guesses whether the reply will be private, as a deferral must say so in advance. A wrong
        guess costs only a placeholder message.
        """
        if interaction.id in self._deliveries:
            return  # Discord delivered the interaction twice, and only one delivery can acknowledge it
        age = self._clock.age(interaction)
        delivery = Delivery(interaction, age, private=private)
        self._deliveries[interaction.id] = delivery
        try:
            with self._crowd.joined(interaction.guild_id):
                plan, played = await self._run_or_defer(interaction, task, delivery, age)
            await apologies.deliver_or_apologise(interaction, delivery, plan, played)
        finally:
            del self._deliveries[interaction.id]
        self.keeper.retry_here(interaction)
        if played:
            await self._track_messages(interaction, delivery, plan, played)

    async def refuse(self, interaction: discord.Interaction, refusal: Refusal) -> None:
        """Answer with a refusal, without running any rule."""

        async def task() -> NoReturn:
            raise refusal

        await self.respond(interaction, task, private=True)

    async def _run_or_defer(
        self, interaction: discord.Interaction, task: Task, delivery: Delivery, age: float
    ) -> _TaskResult:
        """Run the task at once, unless the interaction has to be deferred first.

        An interaction that looks old is deferred first, so that nothing changes unless Discord is still
        waiting. An interaction that joins a crowd is deferred first too, or the crowd's deferrals would all
        fall due together.
        """
        looks_old = age >= PATIENCE
        if not looks_old and not self._crowd.too_big:
            deferral_timer = asyncio.get_running_loop().call_later(PATIENCE - age, delivery.defer)
            try:
                return await self._run(interaction, task)
            except NotAwaited:
                pass  # the interaction grew old while it waited for the campaign's lock
            finally:
                deferral_timer.cancel()

        await delivery.defer()
        if not delivery.acknowledged:
            if delivery.expired:
                return _TaskResult(ReplyPlan())  # an empty plan, as Discord would take no reply
            return _TaskResult(ReplyPlan(private_note(apologies.TOO_LATE, Tone.BAD)))
        if looks_old:
            self._clock.note_still_alive(interaction)
        return await self._run(interaction, task)

    async def _run(self, interaction: discord.Interaction, task: Task) -> _TaskResult:
        """Run the task, and plan the reply to its result or its failure."""
        try:
            self._rate_limit.count(interaction.user.id)
            result = await task()
        except Refusal as refusal:
            posts = private_note(str(refusal), Tone.BAD) + invitation.offer(interaction)
            return _TaskResult(ReplyPlan(posts))
        except AlreadyApplied:  # a second delivery of the interaction; the first delivery has the reply
            return _TaskResult(ReplyPlan())
        except NotAwaited:
            raise  # `_run_or_defer` defers the interaction, and runs the task again
        except StoreError as error:
            return _TaskResult(apologies.log_and_apologise(error, apologies.STORE_TROUBLE))
        except Exception as error:
            return _TaskResult(apologies.log_and_apologise(error, apologies.OUR_FAULT))

        if isinstance(result, ReplyPlan):
            return _TaskResult(result)
        if isinstance(result, Played):
            return await self._plan(interaction, result)
        return await self._plan(interaction, Played(result))

    async def _plan(self, interaction: discord.Interaction, played: Played) -> _TaskResult:
        try:
            plan = await plan_reply(self.app, self._hints, interaction, played)
        except Exception as error:
            return _TaskResult(apologies.log_and_apologise(error, apologies.could_not_show(played)), played)
        plan.offer_invitation(interaction)
        return _TaskResult(plan, played)

    async def _track_messages(
        self, interaction: discord.Interaction, delivery: Delivery, plan: ReplyPlan, played: Played
    ) -> None:
        """Record the messages that were sent: a live card to be redrawn, and the rest for undo to mark."""
        live_message = None
        warning = ""
        if plan.live_post:
            live_message = plan.live_post.posted
        if plan.live_post and not may_keep_card_here(interaction, played.setup):
            if interaction.message is None:  # a clicked card is a GM's, or got this warning when posted
                warning = ONLY_A_GM_ELSEWHERE
        elif plan.live_post:
            edit_by_token = None
            # A post that went straight to a channel has left the plan, and is no reply to the interaction.
            is_reply = plan.live_post is plan.replacement or plan.live_post in plan.posts
            if live_message and is_reply:
                edit_by_token = delivery.edit_by_token(live_message)
            warning = await self.keeper.adopt(interaction, played.campaign_id, plan.live_post, edit_by_token)
        elif delivery.sent and not plan.is_full:
            warning = self.keeper.take_stale_warning(interaction)
        if warning:
            note = ReplyPlan(private_note(warning, Tone.MIXED))
            await apologies.deliver_or_apologise(interaction, delivery, note, played)
        other_messages = [message for message in delivery.sent if message != live_message]
        await update_undo_marks(self.app, interaction, played, other_messages)
