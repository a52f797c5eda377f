"""`/season`, which asks first if the season would repeat, or if the old season has business left."""

from dataclasses import replace

from bot.common.ask_first import AskFirst
from bot.core.card import Card
from bot.core.erased_user import ErasedUser
from bot.core.requests import NewSeason
from bot.core.turn import Turn
from bot.games.stonetop.move_options import MoveOptions, checked_options
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading.dues import Due
from bot.games.stonetop.steading.seasons import season_to_begin, seasons_change
from bot.games.stonetop.steading_state import Date, Season, Steading

_FIRST_SPRING = Date(season="spring", year=1)


def next_season(turn: Turn, request: NewSeason) -> Card:
    """The rule for `/season`."""
    roller = None
    if request.roller is not None:
        roller = turn.controlled_character(Hero, request.roller)
    options = checked_options(request.mode, request.bonus)
    return ask_or_change_season(turn, request.to, roller, options, request.adjust)


def ask_or_change_season(
    turn: Turn, to: str | None, who: Sheet | None, options: MoveOptions, adjustment: int = 0
) -> Card:
    """Begin the season named `to`, or else the next, unless there is a reason to ask the GM first."""
    season = season_to_begin(turn, to, adjustment)
    question = SeasonQuestion(season=season, options=options, adjustment=adjustment)
    if who:
        question.roller = who.id
    return question.ask_or_go_ahead(turn)


class SeasonQuestion(AskFirst):
    kind = "stonetop.season_question"
    title = "Change the season?"
    go_ahead_label = "Change the season"

    season: Season
    roller: str = ""  # the id of the character who is to roll, if anybody was named
    options: MoveOptions
    adjustment: int = 0

    def doubts(self, turn: Turn) -> list[str]:
        steading = turn.campaign.one(Steading)
        doubts = []
        if self.season == steading.season and not _awaits_first_roll(steading):
            doubts.append(f"It is {self.season} already. Going on would begin it a second time.")
        for due in _dues_to_settle_first(turn):
            if due.amount is None:
                doubts.append(f"Still owed: {due.owed}.")
            else:
                doubts.append(
                    f"Winter is owed {due.amount} Surplus, and {steading.name} has {steading.surplus}. "
                    "Going on would bring the shortfall."
                )
        return doubts

    def show(self, turn: Turn) -> Card:
        """The card of each due follows the question, so that the GM can settle the due there and then."""
        card = super().show(turn)
        card.then = [replace(due.show(turn), private=True) for due in _dues_to_settle_first(turn)]
        return card

    def go_ahead(self, turn: Turn) -> Card:
        roller = turn.campaign.find(Sheet, self.roller)
        if roller:
            turn.subjects.add(roller.id)
        return seasons_change(turn, self.season, roller, self.options, self.adjustment)

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        if self.roller in erased_user.sheets:
            self.roller = ""


def _awaits_first_roll(steading: Steading) -> bool:
    """A campaign starts in spring, and its first session ends with that spring's Seasons Change."""
    return steading.season_began == 0 and steading.date == _FIRST_SPRING


def _dues_to_settle_first(turn: Turn) -> list[Due]:
    """Every open due, except a consumption that the new season can simply pay out of the Surplus."""
    surplus = turn.campaign.one(Steading).surplus
    return [due for due in turn.campaign.all(Due) if due.amount is None or due.amount > surplus]
