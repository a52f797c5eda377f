"""A choice that belongs to one sheet."""

from bot.core.card import Reply
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.state import Sheet


class Personal(Prompt):
    """Nobody can make it while that character or follower is retired or dead."""

    def subject(self, turn: Turn) -> Sheet | None:
        return turn.campaign.find(Sheet, self.characters[0]) if self.characters else None

    def open_to(self, turn: Turn) -> bool:
        who = self.subject(turn)
        return (who is None or who.in_play) and super().open_to(turn)

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        if (who := self.subject(turn)) and not who.in_play:
            raise Refusal(
                f"{who.name} is {who.status}, so that choice is closed. "
                f"It opens again if you {code('/character set')} their status."
            )
        return super().take(turn, answer, button=button)
