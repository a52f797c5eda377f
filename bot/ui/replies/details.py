"""The Details button, which privately shows the working that a card has no room for.

The working is stored as the pages of a long reply are. The history has the same working for good.
"""

import logging

from pydantic import BaseModel

from bot.app.app import App
from bot.common.text_pages import page_of_prose
from bot.core.card import Card, Shortcut
from bot.core.refusal import Refusal
from bot.core.shortcuts import NUMBER
from bot.core.text import code, dotted
from bot.store.database import StoreError

log = logging.getLogger(__name__)

SHOW = "details"  # the name of the button's shortcut
ARGUMENT = f"[0-9a-f]+:{NUMBER}"  # a regular expression for the stored details' key, and a page's index


class _Details(BaseModel):
    title: str
    lines: list[str]


async def keep(app: App, campaign_id: str, card: Card) -> list[Shortcut]:
    """Store a card's details, and return their button. If they cannot be stored, there is no button."""
    stored = _Details(title=card.title, lines=card.details).model_dump_json()
    try:
        key = await app.keep_pages(campaign_id, stored)
    except StoreError as error:
        log.warning("Could not keep a card's details: %s", error)
        return []
    return [Shortcut("Details", SHOW, f"{key}:0")]


async def show(app: App, argument: str) -> Card:
    key, page_index = argument.split(":")
    stored = await app.kept_pages(key)
    if stored is None:
        raise Refusal(f"Those details are no longer on that card. {code('/history')} has them.")
    details = _Details.model_validate_json(stored)
    page = page_of_prose(details.lines, int(page_index))
    return Card(
        dotted("Details", details.title),
        list(page.items),
        footer=page.position,
        controls=page.buttons(SHOW, f"{key}:"),
        private=True,
    )
