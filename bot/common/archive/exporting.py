"""Handing a campaign over as a file, and deleting it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from bot.common.archive.contents import ExportedDocument, ExportedEntry
from bot.common.archive.packing import Packed
from bot.core import names
from bot.core.card import Attachment, Card, Shortcut, Tone
from bot.core.documents import Document
from bot.core.not_understood import NotUnderstood
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import Table
from bot.core.text import bold, channel, code, listing, user
from bot.core.turn import Turn


@dataclass(frozen=True)
class Export:
    """A campaign that is being exported, and how much of the campaign the actor may have."""

    campaign_id: str
    game: str
    clock: int
    name: str
    channels: list[int]
    includes_secrets: bool  # true for a GM; anyone else gets only what the players can see
    public_kinds: Collection[str]  # the kinds of document that the players can see

    def documents(self, saved: list[ExportedDocument]) -> list[ExportedDocument]:
        """The documents that the actor may have."""
        if self.includes_secrets:
            return saved
        return [document for document in saved if document.kind in self.public_kinds]

    def entries(self, history: list[ExportedEntry]) -> list[ExportedEntry]:
        """The entries that the actor may have."""
        if self.includes_secrets:
            return history
        # Even a public entry may have rolled hidden dice, or changed a secret document.
        withheld: dict[str, object] = {"images": None, "dice": []}
        return [entry.model_copy(update=withheld) for entry in history if not entry.secret]


def export(turn: Turn) -> Export:
    campaign = turn.campaign
    return Export(
        campaign_id=campaign.id,
        game=turn.game.key,
        clock=campaign.clock,
        name=campaign.setup.name,
        channels=campaign.setup.channels,
        includes_secrets=turn.is_gm,
        public_kinds={kind for kind, model in campaign.kinds.items() if _players_can_see(model)},
    )


def _players_can_see(model: type[Document]) -> bool:
    if model.secret or model.sealed:  # A sealed document, such as the fight, is only partly public.
        return False
    return not issubclass(model, Prompt | Table)


def export_card(exported: Export, packed: Packed, today: date) -> Card:
    """The private card that carries the exported file."""
    lines = []
    if exported.includes_secrets:
        lines.append("This file holds the GM's secrets, so keep it from the players.")
    else:
        lines.append(
            "You are not a GM here, so this file lacks the GM's secrets and tables, and open choices. "
            f"To keep those, have a GM use {code('/game export')} first."
        )
    if packed.left_out:
        lines.append(f"⚠ To fit Discord's size limit, it leaves out {packed.left_out}.")
    lines.append(f"{code('/game import')} starts a campaign from it, on any server.")

    words_of_name = re.findall(r"[a-z0-9]+", names.fold(exported.name))
    stem = "-".join(words_of_name) or "campaign"
    file = Attachment(f"{stem}-{today}.{packed.extension}", lambda: packed.data)
    return Card(f"Export · {exported.name}", lines, attachment=file, private=True)


def require_right_to_delete(turn: Turn) -> None:
    if not turn.actor.manages_server:
        turn.require_gm("delete a campaign (members with Manage Server can too)")


def confirm_deletion(exported: Export, asker: int, *, again: bool) -> Card:
    """Ask whether to delete the campaign. `again` means that the campaign changed after an earlier export."""
    lines = []
    if again:
        lines.append("The campaign has changed since you asked, so here is a new export.")
    lines.append(
        f"This erases every sheet, secret and history entry of {bold(exported.name)}, and cannot be undone."
    )
    if exported.channels:
        lines.append(f"It is played in {listing(map(channel, exported.channels))}.")
    else:
        lines.append("It has no channel.")
    lines.append("Download the export first. Posted messages remain, and so do any backups of this bot.")
    return Card(
        f"Delete {exported.name}?",
        lines,
        tone=Tone.MIXED,
        controls=[
            Shortcut("Delete", "delete", f"{asker}:{exported.clock}", in_place=True, style="danger"),
            Shortcut("Cancel", "cancel", in_place=True),
        ],
        private=True,
    )


def deletion_card(turn: Turn) -> Card:
    """A private reminder to download the export, and then a public notice of the deletion."""
    title = f"Deleted · {turn.campaign.setup.name}"
    notice = (
        f"{user(turn.actor.id)} deleted this campaign. {code('/game import')} brings it back from an export."
    )
    return Card(
        title,
        ["Download the export above before you dismiss it."],
        private=True,
        then=[Card(title, [notice])],
    )


def confirmed_terms(argument: str, presser: int) -> str:
    """Read the argument of a Delete or Forget me button, `asker:terms`, and return the terms.

    The terms stand for the state that the asker was shown: the campaign's clock for a deletion, and a
    fingerprint for an erasure. The caller asks again if the state has changed. Only the asker may press.
    """
    asker, _, terms = argument.partition(":")
    if not (asker.isdecimal() and terms.isalnum()):
        raise NotUnderstood
    if asker != str(presser):
        raise Refusal("That button is not yours: only whoever used the command can confirm it.")
    return terms
