"""Handing a campaign over as a file, and deleting it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from bot.common.archive.contents import Past, Saved
from bot.common.archive.packing import Packed
from bot.common.not_understood import NotUnderstood
from bot.core import names
from bot.core.card import Attachment, Card, Shortcut, Tone
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import Table
from bot.core.text import bold, channel, code, listing, user
from bot.core.turn import Turn


@dataclass(frozen=True)
class Export:
    """A campaign as the actor may have it."""

    campaign_id: str
    game: str
    clock: int
    name: str
    channels: list[int]
    whole: bool  # or only what the players can see
    public: Collection[str]  # the kinds of document that they can

    def documents(self, saved: list[Saved]) -> list[Saved]:
        return [one for one in saved if self.whole or one.kind in self.public]

    def entries(self, history: list[Past]) -> list[Past]:
        if self.whole:
            return history
        unseen: dict[str, object] = {"images": None, "dice": []}  # a public card may have had hidden rolls
        return [entry.model_copy(update=unseen) for entry in history if not entry.secret]


def export(turn: Turn) -> Export:
    campaign, setup = turn.campaign, turn.campaign.setup
    public = {
        kind
        for kind, model in campaign.kinds.items()
        if not (model.secret or model.sealed or issubclass(model, Prompt | Table))
    }
    return Export(campaign.id, turn.game.key, campaign.clock, setup.name, setup.channels, turn.is_gm, public)


def handed_over(made: Export, packed: Packed, today: date) -> Card:
    stem = "-".join(re.findall(r"[a-z0-9]+", names.fold(made.name))) or "campaign"
    return Card(
        f"Export · {made.name}",
        [
            "This file holds the GM's secrets, so keep it from the players."
            if made.whole
            else "You are not a GM here, so this file lacks the GM's secrets and tables, and open choices. "
            f"To keep those, have a GM use {code('/game export')} first.",
            packed.left_out and f"⚠ To fit Discord's size limit, it leaves out {packed.left_out}.",
            f"{code('/game import')} starts a campaign from it, on any server.",
        ],
        attachment=Attachment(f"{stem}-{today}.{packed.extension}", lambda: packed.data),
        private=True,
    )


def require_right_to_delete(turn: Turn) -> None:
    if not turn.actor.manages_server:
        turn.require_gm("delete a campaign (members with Manage Server can too)")


def confirm_deletion(made: Export, asker: int, *, again: bool) -> Card:
    return Card(
        f"Delete {made.name}?",
        [
            "The campaign has changed since you asked, so here is a new export." if again else "",
            f"This erases every sheet, secret and history entry of {bold(made.name)}, and cannot be undone.",
            f"It is played in {listing(map(channel, made.channels))}."
            if made.channels
            else "It has no channel.",
            "Download the export first. Posted messages remain, and so do any backups of this bot.",
        ],
        tone=Tone.MIXED,
        controls=[
            Shortcut("Delete", "delete", f"{asker}:{made.clock}", in_place=True, style="danger"),
            Shortcut("Cancel", "cancel", in_place=True),
        ],
        private=True,
    )


def deleted(turn: Turn) -> Card:
    title = f"Deleted · {turn.campaign.setup.name}"
    news = (
        f"{user(turn.actor.id)} deleted this campaign. {code('/game import')} brings it back from an export."
    )
    return Card(
        title, ["Download the export above before you dismiss it."], private=True, then=[Card(title, [news])]
    )


def confirmed(argument: str, presser: int) -> str:
    """What a confirming button says was agreed to, provided that whoever asked has pressed it."""
    asker, _, terms = argument.partition(":")
    if not (asker.isdecimal() and terms.isalnum()):
        raise NotUnderstood
    if asker != str(presser):
        raise Refusal("That button is not yours: only whoever used the command can confirm it.")
    return terms
