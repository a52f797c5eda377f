"""The Inn's two moves: News at the Inn, and Gather at the Inn."""

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.scenes import Awaited, Scene, why_over
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading.improvements.moves.once_a_season import (
    GATHER_AT_THE_INN,
    NEWS_AT_THE_INN,
    mark_as_made,
    require_unmade,
)
from bot.games.stonetop.steading.stats import add_surplus
from bot.games.stonetop.steading_state import Steading


class InnNews(RolledMove):
    kind = "stonetop.inn_news"

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, options: MoveOptions) -> Card:
        """The move belongs to the change of season, so it rolls Fortunes as it stood before the reset."""
        steading = turn.campaign.one(Steading)
        mark_as_made(steading, NEWS_AT_THE_INN)
        parts = []
        if steading.opening_fortunes is not None and steading.opening_fortunes != steading.fortunes:
            parts.append(("as the season changed", steading.opening_fortunes - steading.fortunes))
        return cls.throw(turn, who, move, options, more_parts=parts).begin(turn)


def gather(turn: Turn, who: Sheet | None, options: MoveOptions) -> Card:
    """Gather at the Inn: spend 1 Surplus to clear a debility. If several are marked, ask which."""
    if not turn.is_gm:
        turn.any_character(Hero, None)  # refuses somebody who has no character
    steading = turn.campaign.one(Steading)
    require_unmade(steading, GATHER_AT_THE_INN)
    if not steading.debilities:
        raise Refusal(f"{steading.name} has no debility to clear. See {code('/steading show')}.")
    if len(steading.debilities) == 1:
        return _clear_debility(turn, steading.debilities[0])
    return Gathering(users=[turn.actor.id], slot=f"stonetop.gathering:{turn.actor.id}").open(turn).show(turn)


def _clear_debility(turn: Turn, debility: str) -> Card:
    steading = turn.campaign.one(Steading)
    if not steading.surplus:
        raise Refusal(f"That takes 1 Surplus. Some can be bought with {code('/trade item:Surplus')}.")
    mark_as_made(steading, GATHER_AT_THE_INN)
    steading.debilities.remove(debility)
    paid = add_surplus(steading, -1)
    outcome = f"{steading.name} is no longer {debility}"
    return Card(GATHER_AT_THE_INN, paid.lines(turn), outcome=outcome, tone=Tone.GOOD)


class Gathering(Awaited):
    """Asks which debility a gathering at the Inn clears."""

    kind = "stonetop.gathering"
    draft = True

    def obstacle(self, turn: Turn) -> str:
        return why_over(turn, self, Scene.SEASON)

    def title(self, turn: Turn) -> str:
        return GATHER_AT_THE_INN

    def has_choice_left(self, turn: Turn) -> bool:
        return bool(turn.campaign.one(Steading).debilities)

    def show(self, turn: Turn) -> Card:
        debilities = turn.campaign.one(Steading).debilities
        buttons: list[Control] = [self.button(f"Clear {debility}", debility) for debility in debilities]
        return Card(self.title(turn), ["For 1 Surplus, which does it ease?"], controls=buttons)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        return _clear_debility(turn, answer.action)
