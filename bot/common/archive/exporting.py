"""Handing a campaign over as a file, deleting it, and restoring it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from bot.common.archive.contents import ExportedDocument, ExportedEntry
from bot.common.archive.packing import Packed
from bot.core import limits, names
from bot.core.card import Attachment, Card, Control, Shortcut, Tone
from bot.core.documents import Document, Setup
from bot.core.not_understood import NotUnderstood
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import Table
from bot.core.text import bold, channel, code, listing, user
from bot.core.turn import Turn

_DAYS_TO_RESTORE = limits.DELETED_CAMPAIGN_WAITS.days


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

    words_of_name = re.findall(r"[a-z0-9]+", names.fold(exported.name))
    stem = "-".join(words_of_name) or "campaign"
    file = Attachment(f"{stem}-{today}.{packed.extension}", lambda: packed.data)
    footer = f"{code('/game import')} starts a campaign from it, on any server."
    return Card(f"Export · {exported.name}", lines, footer=footer, attachment=file, private=True)


def require_right_to_delete(turn: Turn) -> None:
    if not turn.actor.manages_server:
        turn.require_gm("delete a campaign (members with Manage Server can too)")


def require_right_to_erase_now(turn: Turn) -> None:
    """Only a GM's export holds the whole campaign, so only a GM may skip the wait."""
    turn.require_gm("erase a campaign at once")


def require_room_to_wait(waiting_count: int) -> None:
    """Refuse to keep more deleted campaigns than a server may have campaigns."""
    if waiting_count >= limits.CAMPAIGNS:
        raise Refusal(
            f"This server has {limits.CAMPAIGNS} deleted campaigns waiting to be restored, and can hold no "
            f"more. Each is erased after {_DAYS_TO_RESTORE} days. A GM can use {code('/game delete')} and "
            f"press {bold('Erase now')}."
        )


def confirm_deletion(exported: Export, asker: int, *, again: bool) -> Card:
    """Ask whether to delete the campaign. `again` means that the campaign changed after an earlier export."""
    lines = []
    if again:
        lines.append("The campaign has changed since you asked, so here is a new export.")
    lines.append("Download the export first.")
    lines.append(
        f"{bold('Delete')} hides the campaign. For {_DAYS_TO_RESTORE} days, {code('/game restore')} "
        "brings it back. Then all of it is erased."
    )
    terms = f"{asker}:{exported.clock}"
    controls: list[Control] = [Shortcut("Delete", "delete", terms, in_place=True, style="danger")]
    asker_is_gm = exported.includes_secrets
    if asker_is_gm:
        lines.append(f"{bold('Erase now')} skips the wait, and cannot be undone.")
        controls.append(Shortcut("Erase now", "erase", terms, in_place=True, style="danger"))
    controls.append(Shortcut("Cancel", "cancel", in_place=True))

    place = "The campaign has no channel."
    if exported.channels:
        place = f"It is played in {listing(map(channel, exported.channels))}."
    footer = f"{place} Posted messages remain, and so do any backups of this bot."
    return Card(
        f"Delete {exported.name}?", lines, footer=footer, tone=Tone.MIXED, controls=controls, private=True
    )


def deletion_card(turn: Turn) -> Card:
    """The reply when a campaign begins to wait for `/game restore`."""
    notice = (
        f"{user(turn.actor.id)} deleted this campaign. For {_DAYS_TO_RESTORE} days, its GMs and members with "
        f"Manage Server can bring it back with {code('/game restore')}. Then it is erased."
    )
    return _with_reminder_to_download(Card(f"Deleted · {turn.campaign.setup.name}", [notice]))


def erasure_card(turn: Turn) -> Card:
    """The reply when a GM has erased a campaign at once."""
    notice = (
        f"{user(turn.actor.id)} erased this campaign. {code('/game import')} brings it back from an export, "
        "on any server where whoever runs the bot allows a campaign."
    )
    return _with_reminder_to_download(Card(f"Erased · {turn.campaign.setup.name}", [notice]))


def _with_reminder_to_download(notice: Card) -> Card:
    """A private reminder to download the export, and then the public notice."""
    return Card(
        notice.title, ["Download the export above before you dismiss it."], private=True, then=[notice]
    )


def restored_card(setup: Setup, restorer: int, taken_channels: list[int]) -> Card:
    """The reply when a deleted campaign has been restored.

    `taken_channels` are the campaign's former channels that other campaigns have linked since the deletion.
    """
    lines = [f"{user(restorer)} brought this campaign back, with its sheets, secrets and history."]
    if taken_channels:
        lines.append(f"⚠ Another campaign now has {listing(map(channel, taken_channels))}.")
    if setup.channels:
        lines.append(f"The campaign is played in {listing(map(channel, setup.channels))}.")
    else:
        lines.append(f"The campaign has no channel. Its GM gives it one with {code('/game link')}.")
    if not setup.gms and not setup.gm_roles:
        lines.append(f"⚠ The campaign has no GM. Appoint a GM with {code('/game gm')}.")
    lines.append(f"If a party card was pinned, post it again with {code('/party pin:True')}.")
    return Card(f"Restored · {setup.name}", lines)


def confirmed_terms(argument: str, presser: int) -> str:
    """Read the argument of a button that confirms an erasure, `asker:terms`, and return the terms.

    The terms stand for the state that the asker was shown: the campaign's clock for a deletion, and a
    fingerprint for an erasure. The caller asks again if the state has changed. Only the asker may press.
    """
    asker, _, terms = argument.partition(":")
    if not (asker.isdecimal() and terms.isalnum()):
        raise NotUnderstood
    if asker != str(presser):
        raise Refusal("That button is not yours: only whoever used the command can confirm it.")
    return terms
