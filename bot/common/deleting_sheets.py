"""/character delete: making room in a campaign by deleting the sheet of somebody who has left play."""

from collections.abc import Iterable

from bot.common import erasure
from bot.core import limits, names
from bot.core.card import Card
from bot.core.documents import Character
from bot.core.erased_user import ErasedUser
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn

_NOBODY = 2**64  # larger than any Discord id


def delete(turn: Turn, name: str) -> Card:
    """Delete a retired or dead character's sheet. The name must be typed in full."""
    sheet_id = names.exactly(name, turn.campaign.names(Character), "character")
    character = turn.campaign.get(Character, sheet_id)
    turn.require_control(character)
    if character.in_play:
        raise Refusal(
            f"{character.name} is in play. Only the sheet of somebody who is retired or dead can be deleted, "
            f"so use {code('/character retire')} first."
        )

    turn.campaign.remove(character)
    # The other documents let go of the sheet, as they do when its player is erased. No person is erased.
    erasure.forget(turn, ErasedUser(_NOBODY, sheets={character.id}))
    sheets_left = len(turn.campaign.ids(Character))
    return Card(
        dotted("Sheet deleted", character.name),
        [f"The sheet is gone, with all that it carried. Sheets {sheets_left}/{limits.SHEETS}."],
    )


def deletable(turn: Turn, *_: object) -> Iterable[str]:
    """The names of the sheets that the actor may delete, oldest first, for autocomplete."""
    out_of_play = [character for character in turn.campaign.all(Character) if not character.in_play]
    return [character.name for character in out_of_play if turn.may_act_for(character)]
