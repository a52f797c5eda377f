"""What an upgrade step decided for a sheet, for the sheet's old undo images and prompts to follow.

A few steps read other documents, such as a GM's table. A sheet is upgraded once and saved, but an old undo
image is upgraded at each undo, when the other documents may have changed. An image that came out unlike the
saved sheet would not undo, so such a step first asks what the saved sheet got.
"""

from bot.core.campaign import Campaign
from bot.games.stonetop.state import Sheet


def saved_sheet(campaign: Campaign, sheet_id: str) -> Sheet | None:
    """The sheet as it is saved in today's shape. None if the sheet is gone, or is still to be upgraded."""
    if campaign.is_outdated(sheet_id):
        return None
    return campaign.find(Sheet, sheet_id)
