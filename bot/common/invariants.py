"""What must hold across a campaign's documents, and an undo or an import could break."""

from bot.core import limits, names
from bot.core.documents import Character
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn


def check(turn: Turn) -> None:
    """Refuse a campaign whose documents contradict each other. The game's own check comes last."""
    setup = turn.campaign.setup
    if not (setup.gms or setup.gm_roles):
        raise Refusal(f"That would leave {setup.name} with no GM. Appoint one with {code('/game gm')} first.")

    sheets = turn.campaign.all(Character)
    sheet_ids = {sheet.id for sheet in sheets}
    names_taken = set()
    for sheet in sheets:
        if sheet.leader is not None and sheet.leader not in sheet_ids:
            raise Refusal(f"That would leave {sheet.name} with nobody to follow. Undo their joining first.")
        if names.fold(sheet.name) in names_taken:
            raise Refusal(
                f"That would make two sheets called {sheet.name}. Rename one with {code('/character set')}."
            )
        names_taken.add(names.fold(sheet.name))

    if len(turn.in_play(Character)) > limits.CHARACTERS:
        raise Refusal(f"That would put more than {limits.CHARACTERS} characters and followers in play.")
    turn.game.part(Sheets).check(turn)
