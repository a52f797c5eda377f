"""A table to play at: the real bot and a real database, on a simulated Discord.

    rolled = await table.ann.do("forage", faces=[3, 4, 3])
    picked = await table.ann.press(rolled, "Provisions: 3 uses")
    assert "Provisions 3" in picked.text
    assert "not yours" in await table.refusal(table.bob.click(picked, "Discovery"))

`do`, `press`, `pick` and `fill` must succeed and must roll exactly `faces`. `command`, `click`, `select`
and `submit` do the same things and expect nothing. All of them check Discord's limits.
"""

import json
import logging

import discord
from sqlalchemy import select

from bot.client import create_bot
from bot.common import party, sheet_card
from bot.common.kinds import kinds_of
from bot.common.refused_forms import RefusedForm
from bot.core.card import MOST_MESSAGES
from bot.demo.driver import Message, Seat, Seen, seen
from bot.store.schema import campaigns, documents
from bot.ui.custom_id import CustomId
from bot.ui.live.keeper import SECONDS_PER_BEAT
from bot.ui.replies.paging import POST_MORE, TURN_PAGE
from tests.support.limits import check_body


def _pages_on(button, label):
    return button.label.startswith(label) and CustomId.parse(button.custom_id).target in (
        TURN_PAGE,
        POST_MORE,
        sheet_card.TURN_PAGE,
        party.TURN_PAGE,
    )


class Player(Seat):
    def __init__(self, table, member, channel):
        super().__init__(member, channel)
        self.table = table
        self.id = member.id

    def at(self, channel):
        """The same person in another channel."""
        return Player(self.table, self.member, channel)

    async def command(self, command, /, **options):
        options = {
            name: value.member if isinstance(value, Player) else value for name, value in options.items()
        }
        return self.table.checked(await super().command(command, **options))

    async def click(self, card, label, beside=""):
        return self.table.checked(await super().click(card, label, beside))

    async def select(self, card, placeholder, *labels):
        return self.table.checked(await super().select(card, placeholder, *labels))

    async def submit(self, form, typed):
        seen = self.table.checked(await super().submit(form, typed))
        assert seen.result.modal is None, "a form cannot answer a form"
        return seen

    async def suggestions(self, command, option, typed="", /, **others):
        found = await super().suggestions(command, option, typed, **others)
        self.table.check_wire()
        return found

    async def do(self, command, /, faces=(), **options):
        return await self.table.success(self.command(command, **options), faces)

    async def press(self, card, label, faces=(), beside=""):
        return await self.table.success(self.click(card, label, beside), faces)

    async def pick(self, card, placeholder, *labels, faces=()):
        return await self.table.success(self.select(card, placeholder, *labels), faces)

    async def fill(self, form, typed, faces=()):
        return await self.table.success(self.submit(form, typed), faces)

    async def in_full(self, card):
        """All that a card says, with whatever waits behind its Details button."""
        if "Details" not in card.labels:
            return card.text
        return "\n".join([card.text, *await self.every_page(await self.press(card, "Details"))])

    async def history(self, **options):
        """The whole text of every change on the newest two pages of /history."""
        texts = []
        for is_older in (False, True):
            page = await self.do("history", **options)
            if is_older and "Older" in page.labels:
                page = await self.press(page, "Older")
            elif is_older or not page.messages[0].menus:
                break
            message = page.messages[0]
            [menu] = message.menus
            stored = self.table.env.backend.get_message(message.sent.channel.id, message.sent.id)
            with_menu = stored.components
            for option in menu.options:
                stored.components = with_menu  # Opening a change replaced the menu.
                opened = seen(
                    await self.member.select(message.sent, [option.value], custom_id=menu.custom_id)
                )
                texts += await self.every_page(opened)
        return "\n".join(texts)

    async def every_page(self, card):
        """The text of each page of a card that turns its pages in place."""
        texts = [card.text]
        while "Next" in card.labels:
            card = await self.press(card, "Next")
            texts.append(card.text)
        return texts

    async def read_on(self, card):
        """A long reply with all its pages, and all the cards that wait behind its pagers."""
        messages = list(card.messages)
        for pager in card.messages:
            for label in ("Next", "Show"):
                while button := next((one for one in pager.buttons if _pages_on(one, label)), None):
                    pressed = await self.member.click(pager.sent, custom_id=button.custom_id)
                    pager = Message(self.table.checked(seen(pressed)).messages[0].sent)
                    messages += [pager] if label == "Next" else seen(pressed).messages[1:]
        return Seen(card.result, messages)

    async def refuse(self, command, /, faces=(), **options):
        """The words of the refusal that this command must get."""
        return await self.table.refusal(self.command(command, **options), faces)


class Table:
    """One server with one channel, a GM and four players. Nobody has Manage Server but `admin`."""

    def __init__(self, env, settings, dice, log):
        self.env, self.settings, self.dice, self.log = env, settings, dice, log
        self.server = env.create_guild("The Table")
        self.channel = self.server.create_text_channel("play")
        self.gm, self.ann, self.bob, self.cat, self.dev = map(self.join, ["gm", "ann", "bob", "cat", "dev"])
        managers = self.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.join("admin", roles=[managers])
        self.expects_errors = False
        self._checked = 0

    @property
    def bot(self):
        return self.env.bot

    def join(self, name, roles=()):
        return Player(self, self.server.add_member(self.env.create_user(name), roles=roles), self.channel)

    def elsewhere(self, *players):
        """The same people on a new server."""
        server = self.env.create_guild("Another Server")
        channel = server.create_text_channel("play")
        return [Player(self, server.add_member(player.member.user), channel) for player in players]

    async def restart(self):
        old = self.bot
        await self.env.restart_bot(create_bot(self.settings, self.dice))
        await old.app.database.close()

    async def wait(self):
        """Long enough for live cards to be redrawn, and looked at once more."""
        await self.env.advance_time(2 * SECONDS_PER_BEAT)
        self.check_wire()

    def now(self, card):
        """A card's messages as they stand now, after any edits."""
        messages = [one.sent.id for one in card.messages]
        posted = {
            one.id: one
            for who in (self.gm, self.ann, self.bob)
            for one in who.channel.history(viewer=who.member)
        }
        return Seen(card.result, [Message(posted[one]) for one in messages])

    async def double_click(self, player, card, label, faces=()):
        """Two clicks that both left before the card was redrawn: what the first got, and the second."""
        message = card.holding(label).sent
        stored = self.env.backend.get_message(message.channel.id, message.id)
        before = stored.components
        first = await player.press(card, label, faces)
        stored.components = before
        return first, await player.click(card, label)

    async def state(self, prompts=True):
        """Every document of every campaign, less refused forms and those that hold only their defaults."""
        query = select(campaigns.c.game, *documents.c["campaign_id", "key", "kind", "body"]).join(documents)
        state = {}
        for game, campaign, key, kind, body in await self.bot.app.database.read(
            lambda db: db.execute(query).all()
        ):
            model = kinds_of(self.bot.app.games.known[game])[kind]
            untouched = key == kind and model.model_validate_json(body) == model(id=key)
            if not untouched and kind != RefusedForm.kind and (prompts or not hasattr(model, "answer")):
                state[campaign, key] = json.loads(body)
        return state

    async def success(self, action, faces=()):
        self.dice.load(faces)
        seen = await action
        assert not seen.refused, seen.text
        self.dice.assert_spent()
        return seen

    async def refusal(self, action, faces=()):
        """The words of a refusal, which must be private and change nothing."""
        before = await self.state()
        self.dice.load(faces)
        seen = await action
        assert seen.refused and seen.private, seen.text
        assert await self.state() == before
        self.dice.assert_spent()
        return seen.text

    def checked(self, seen):
        self.check_wire()
        assert seen.result.acknowledged, "the interaction was never answered"
        assert len(seen.messages) <= MOST_MESSAGES, seen.text
        return seen

    def check_wire(self):
        requests = self.env.http_requests
        for request in requests[self._checked :]:
            check_body(request.json)
        self._checked = len(requests)
        errors = [record for record in self.log.records if record.levelno >= logging.ERROR]
        if errors and not self.expects_errors:
            raise errors[0].exc_info[1] if errors[0].exc_info else AssertionError(errors[0].getMessage())
