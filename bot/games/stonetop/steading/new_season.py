"""What a new season does to the steading and the sheets, whatever the roll for Seasons Change."""

from bot.core.card import Card
from bot.core.documents import Model
from bot.core.events import SeasonBegan
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Moment
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.tallies import NO_CAUSE
from bot.games.stonetop.results import Result, in_one_line
from bot.games.stonetop.state import Follower, Hero, Sheet
from bot.games.stonetop.steading.amounts import ONE_D4, RolledAmount, parts_from_the_gm, roll_amount
from bot.games.stonetop.steading.calendar import move_on_to
from bot.games.stonetop.steading.dues import Due, DueKind, describe_due
from bot.games.stonetop.steading.stats import StatChanged, SurplusChanged, add_surplus, set_stat
from bot.games.stonetop.steading.surplus_boosts import offer_boosts
from bot.games.stonetop.steading_state import Date, Season, Steading


class MusterDisbanded(Result):
    kind = "muster disbanded"

    def words(self, turn: Turn) -> str:
        return "The muster disbands."


def begin_season(turn: Turn, season: Season) -> list[Result]:
    """Turn the calendar, and end whatever lasts for a season."""
    steading = turn.campaign.one(Steading)
    move_on_to(steading, season)
    steading.season_began = turn.campaign.clock
    turn.note(SeasonBegan(season=steading.season, year=steading.year))

    results: list[Result] = []
    if steading.mustered:
        results.append(MusterDisbanded())
    steading.mustered = False
    steading.blessed = False
    steading.made = []  # the once-a-season moves can be made again

    for sheet in turn.in_play(Sheet):
        sheet.stop_defending()
        sheet.triumphed = False  # a Return Triumphant counts only for its own season
        if isinstance(sheet, Follower):
            sheet.paid = False  # the follower's cost can be paid again
    return results


class SummerYielded(Result):
    kind = "summer yielded"

    amount: RolledAmount
    surplus: SurplusChanged

    def words(self, turn: Turn) -> str:
        return dotted(self.working(turn), self.surplus.words(turn))

    def working(self, turn: Turn) -> str:
        return f"Summer's yield: {self.amount.words(turn)}"


def gather_summers_yield(
    turn: Turn, follow_ups: list[Card], adjustment: int, roller: Sheet | None
) -> SummerYielded:
    """Summer gives 1d4-1 Surplus."""
    steading = turn.campaign.one(Steading)
    parts = [(NO_CAUSE, -1), *parts_from_the_gm(every_year=steading.summer_yield, adjustment=adjustment)]
    amount = roll_amount(turn, ONE_D4, parts)
    offer_boosts(turn, follow_ups, "summer", amount, roller)
    return SummerYielded(amount=amount, surplus=add_surplus(steading, amount.total))


class FortunesReset(Result):
    kind = "fortunes reset"

    fortunes: StatChanged
    is_malcontent: bool

    @property
    def is_routine(self) -> bool:
        """Whether Fortunes was at +1 and stays there, which a card need not say."""
        return self.fortunes.before == self.fortunes.after and not self.is_malcontent

    def words(self, turn: Turn) -> str:
        if self.is_malcontent:
            return f"{self.fortunes.words(turn)} (reset, malcontent)"
        return f"{self.fortunes.words(turn)} (reset)"


def reset_fortunes(steading: Steading) -> FortunesReset:
    """Fortunes goes back to +1, or to +0 while the steading is malcontent."""
    steading.opening_fortunes = steading.fortunes  # News at the Inn rolls the Fortunes from before the reset.
    if "malcontent" in steading.debilities:
        return FortunesReset(fortunes=set_stat(steading, "Fortunes", 0), is_malcontent=True)
    return FortunesReset(fortunes=set_stat(steading, "Fortunes", 1), is_malcontent=False)


class OpenDue(Model):
    what: DueKind
    date: Date | None


class StillOwed(Result):
    """The dues of earlier seasons that were still open when the season changed."""

    kind = "dues still owed"

    dues: list[OpenDue]

    def words(self, turn: Turn) -> str:
        dues = listing(describe_due(due.what, due.date) for due in self.dues)
        return f"{bold('Still owed:')} {dues}. See {code('/pending')}."


def list_open_dues(turn: Turn) -> list[Result]:
    """A result that lists the dues that are still unpaid, or no result if there are none."""
    dues = [OpenDue(what=due.what, date=due.date) for due in turn.campaign.all(Due)]
    if not dues:
        return []
    return [StillOwed(dues=dues)]


def apply_playbook_effects(turn: Turn, follow_ups: list[Card]) -> None:
    """Carry out the characters' effects for a new season. If there are any, their card joins `follow_ups`."""
    season = turn.campaign.one(Steading).season
    moments: list[Moment] = ["season"]
    if season == "spring":
        moments.append("spring")

    lines = []
    for hero in turn.in_play(Hero):
        changes = in_one_line(turn, using.at_moment(turn, hero, *moments))
        if changes:
            lines.append(dotted(bold(hero.name), changes))
    if lines:
        follow_ups.append(Card(f"What {season} brings", lines))
