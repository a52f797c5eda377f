"""Seasons Change: the order of a new season's bookkeeping, and the roll of +Fortunes, which marks no XP."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.card import GM_NOTES, Card, Tone
from bot.core.documents import AWAY
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, italic, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import BURN, PREPARE, boosts_for
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects.modifiable import offers_slot
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import AnyResult, Result, in_one_line
from bot.games.stonetop.scenes import Scene, Waiting
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading import new_season
from bot.games.stonetop.steading.calendar import season_after, season_named
from bot.games.stonetop.steading.dues import (
    WINTER_DICE,
    Due,
    first_consumption,
    pay_what_winter_is_owed,
    require_rollers_choice,
)
from bot.games.stonetop.steading.improvements import yields
from bot.games.stonetop.steading.improvements.each_season import pay_upkeep
from bot.games.stonetop.steading.improvements.moves.once_a_season import season_card_buttons
from bot.games.stonetop.steading.season_ledger import Ledger, ledger_of
from bot.games.stonetop.steading.stats import add_surplus, raise_stat
from bot.games.stonetop.steading_state import Season, Steading, ThreatOutlook


class Outlook(NamedTuple):
    """What an outcome of the roll means for a season."""

    gains: int  # how many are picked
    omen: str = ""  # what else the card says of the season
    threats: ThreatOutlook = "quiet"


_LONG_WINTER = "A long winter, which will eat Surplus again."
_SPRING_AND_AUTUMN = {
    Tier.STRONG: Outlook(1),
    Tier.WEAK: Outlook(1, "A threat stirs.", "one stirs"),
    Tier.MISS: Outlook(0, "Threats abound.", "abound"),
}
OUTLOOKS = {
    "spring": _SPRING_AND_AUTUMN,
    "summer": {
        Tier.STRONG: Outlook(2),
        Tier.WEAK: Outlook(1),
        Tier.MISS: Outlook(0, "A threat stirs.", "one stirs"),
    },
    "autumn": _SPRING_AND_AUTUMN,
    "winter": {
        Tier.STRONG: Outlook(0, "A mild winter. Each player names an NPC whom they grow closer to."),
        Tier.WEAK: Outlook(0, _LONG_WINTER),
        Tier.MISS: Outlook(0, f"{_LONG_WINTER} Threats abound.", "abound"),
    },
}
GAINS = {
    "boom": "Population boom",
    "blessing": "Tor's blessing",
    "bounty": "Unexpected bounty",
    "trade": "Trade opportunity",
    "news": "Interesting news",
    "insight": "Valuable insight",
}
# The first line of each season's card, if the card has room.
ARRIVALS = {
    "spring": "The ice lets go, and green creeps back over the fields.",
    "summer": "The days are long and hot, and the barley stands tall.",
    "autumn": "The Wood turns to rust and gold, and the fields are ripe.",
    "winter": "Snow closes the roads, and the stores are counted.",
}
# Which character makes the roll, in each season.
ROLLERS = {
    "spring": "most hopeful",
    "summer": "most content",
    "autumn": "most determined",
    "winter": "weariest",
}
_BOOSTS = (BURN, PREPARE)  # the ways to buy +1 after the roll


def season_to_begin(turn: Turn, to: str | None, adjustment: int) -> Season:
    """The season named `to`, or else the next. Refuses anybody but a GM, and an adjustment with no use."""
    turn.require_gm("change the season")
    steading = turn.campaign.one(Steading)
    season = season_after(steading.season)
    if to is not None:
        season = season_named(to)
    if adjustment and season not in ("summer", "winter"):
        raise Refusal(
            f"No Surplus comes or goes as {season} begins, so leave out {code('adjust')}. "
            "The harvest is adjusted when it is brought in."
        )
    return season


def seasons_change(
    turn: Turn,
    to: str | None,
    who: Sheet | None = None,
    options: MoveOptions | None = None,
    adjustment: int = 0,
) -> Card:
    """Begin the season named `to`, or else the next. `adjustment` is for summer's yield or winter's need."""
    season = season_to_begin(turn, to, adjustment)
    steading = turn.campaign.one(Steading)
    waiting = Waiting(turn)
    follow_ups: list[Card] = []

    # Winter eats before the roll, so a shortfall lowers the Fortunes that is rolled.
    eaten = pay_what_winter_is_owed(turn, follow_ups)
    still_owed = new_season.list_open_dues(turn)
    results = new_season.begin_season(turn, season)
    if season == "winter":
        roller_id = ""
        if who:
            roller_id = who.id
        eaten += first_consumption(turn, follow_ups, adjustment, roller_id)

    prompt = SeasonsChange.throw(turn, who, MOVES["Seasons Change"], options or MoveOptions())
    prompt.season = season
    prompt.eaten = eaten
    prompt.characters = [hero.id for hero in turn.in_play(Hero)]

    # Yields come before upkeep, and both come before Fortunes resets.
    if season == "summer":
        results.append(new_season.gather_summers_yield(turn, follow_ups, adjustment, who))
    if season == "autumn":
        follow_ups.append(Due(what="harvest").open(turn).show(turn))
    results += yields.gather_sure_yields(turn)
    results += prompt.count_yields(turn)
    results += pay_upkeep(turn, follow_ups)
    results.append(new_season.reset_fortunes(steading))

    prompt.roll.record(*results, *still_owed)
    prompt._follow_ups += follow_ups
    card = prompt.begin(turn)
    card.announce = True
    card.lines.append(waiting.lapsed())
    new_season.apply_playbook_effects(turn, card.then)
    return card


class SecondConsumptionLifted(Result):
    kind = "second consumption lifted"

    def words(self, turn: Turn) -> str:
        return "There is no second consumption after all."


class SeasonsChange(RolledMove):
    """The roll need not have a roller. While it has none, any player picks its gains."""

    kind = "stonetop.season"
    picks_add_up = True
    lasts = Scene.SEASON

    season: Season = "spring"
    eaten: list[AnyResult] = []  # what winter took before the roll
    due: str = ""  # the id of the prompt for winter's second consumption
    yielded: dict[str, int] = {}  # the Surplus that improvements gave for this outcome, by cause

    @property
    def outlook(self) -> Outlook:
        return OUTLOOKS[self.season][self.roll.tier]

    # What the outcome gives unasked

    def settle(self, turn: Turn) -> Sequence[Result]:
        steading = turn.campaign.one(Steading)
        steading.threats = self.outlook.threats
        if self.season == "winter" and steading.size in WINTER_DICE:
            return self._settle_second_consumption(turn)
        return self.count_yields(turn)

    def count_yields(self, turn: Turn) -> list[Result]:
        """Bring the Surplus into line with what improvements yield for the outcome as it now stands."""
        counted = self.yielded
        self.yielded = yields.yields_for_outcome(turn, self.roll.band)
        results: list[Result] = []
        for cause in counted | self.yielded:  # each cause that yielded before, or yields now
            difference = self.yielded.get(cause, 0) - counted.get(cause, 0)
            if difference:
                results.append(yields.add_yield(turn, cause, difference))
        return results

    def _settle_second_consumption(self, turn: Turn) -> list[Result]:
        """Anything less than a strong hit means a second consumption."""
        if self.roll.tier is Tier.STRONG:
            due = turn.campaign.find(Due, self.due)
            if due:
                due.close(turn)
                self.due = ""
                return [SecondConsumptionLifted()]
        elif not self.due:
            due = Due(what="consumption", roller=self.who).open(turn)
            self.due = due.id
            self._follow_ups.append(due.show(turn))
        return []

    def can_change(self, turn: Turn) -> bool:
        """Once the second consumption is paid or skipped, a +1 comes too late."""
        if not self.due:
            return True
        return turn.campaign.find(Due, self.due) is not None

    # The gains

    def options(self, turn: Turn) -> dict[str, str]:
        return self.open_picks(GAINS, self.outlook.gains)

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        steading = turn.campaign.one(Steading)
        if answer.action == "boom":
            return [raise_stat(steading, "Population", 1)]
        if answer.action == "bounty":
            return [add_surplus(steading, 1)]
        if answer.action == "blessing":
            steading.blessed = True
        return []

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        if pick.results:
            effect = in_one_line(turn, pick.results)
        elif pick.action == "blessing":
            effect = "+1 to Pull Together this season, and weather is rolled twice."
        else:
            effect = "the GM says what it is."
        return [f"{bold(GAINS[pick.action])}: {effect}"]

    # The card

    def title(self, turn: Turn) -> str:
        return dotted("Seasons Change", f"{self.season.capitalize()} in {turn.campaign.one(Steading).name}")

    def guidance(self, turn: Turn) -> list[str]:
        gains_left = self.outlook.gains - len(self.taken)
        if gains_left <= 0:
            return [self.outlook.omen]
        instruction = f"Pick {plural(gains_left, 'gain')}."
        if self.who:
            instruction = f"{self.roller(turn).name} picks {plural(gains_left, 'gain')}."
        return [f"{instruction} {self.outlook.omen}".strip()]

    def _bookkeeping_and_later_results(self) -> tuple[list[Result], list[Result]]:
        """Divide the results at the reset of Fortunes, which is the last step of beginning a season."""
        results = [*self.eaten, *self.roll.log]
        for position, result in enumerate(results):
            if isinstance(result, new_season.FortunesReset):
                return results[: position + 1], results[position + 1 :]
        return [], results

    def _ledger(self, turn: Turn) -> Ledger:
        bookkeeping, _ = self._bookkeeping_and_later_results()
        return ledger_of(turn, bookkeeping)

    def lines(self, turn: Turn) -> list[str]:
        ledger = self._ledger(turn)
        lines = list(ledger.lines)
        if ledger.is_short:
            lines.insert(0, italic(ARRIVALS[self.season]))
        _, later_results = self._bookkeeping_and_later_results()
        for result in later_results:
            if isinstance(result, Picked):
                lines += self.describe_pick(turn, result)
            else:
                lines += result.lines(turn)
        return lines + self.result_lines(turn)

    def working(self, turn: Turn) -> list[str]:
        return [*super().working(turn), *self._ledger(turn).working]

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        card.details = self._ledger(turn).details
        card.tone = Tone.WARM
        if self.season == "winter":
            card.tone = Tone.COLD
        if not self.who:
            card.hint = f"The roll is for whoever is {ROLLERS[self.season]}."
        card.controls += [*season_card_buttons(turn.campaign.one(Steading)), GM_NOTES]
        return card

    def effect_labels(self, turn: Turn) -> dict[str, str]:
        """While nobody is named as the roller, also offer each +1 that anyone present could pay for."""
        labels = super().effect_labels(turn)
        if self.who or not self.can_change(turn):
            return labels
        for boost in _BOOSTS:
            if _heroes_who_can_buy(turn, boost):
                labels[boost] = boost
        return labels

    # Who answers

    @property
    def subjects(self) -> list[str]:
        if self.who:
            return [self.who]
        return []

    def obstacle(self, turn: Turn) -> str:
        """Only the end of the season closes the picks. They stay open whatever becomes of the roller."""
        why_lapsed = self.why_lapsed(turn)
        if why_lapsed:
            return why_lapsed
        season_now = turn.campaign.one(Steading).season
        if season_now != self.season:
            return f"That was for {self.season}, and it is {season_now}."
        return ""

    def answer(self, turn: Turn, answer: Answer) -> Card:
        """Anyone presses what they lend. Otherwise the roller changes the roll and picks its gains."""
        if answer.action in _BOOSTS:
            if not self.who:  # paying for a +1 makes the payer the roller
                self._name_the_roller(turn, _buyer_of(turn, answer.action))
            self.roll.spender = self.who

        offer = self.roll.offers(turn).get(answer.action)
        is_lent = offer is not None and bool(offer.lender)
        if answer.action in GAINS:
            require_rollers_choice(turn, self.who)
        elif not is_lent:
            self._require_the_roller(turn)
        return super().answer(turn, answer)

    def _name_the_roller(self, turn: Turn, roller: Hero) -> None:
        self.who = roller.id
        second_consumption = turn.campaign.find(Due, self.due)
        if second_consumption:
            second_consumption.roller = roller.id

    def _require_the_roller(self, turn: Turn) -> None:
        if self.who:
            turn.require_control(self.roller(turn))
        else:
            turn.require_gm("adjust the season's roll")

    def forget(self, erased_user: ErasedUser) -> None:
        """If the roller is erased, the roll becomes nobody's. The steading's results name no sheet."""
        super().forget(erased_user)
        if self.who in erased_user.sheets:
            self.who = ""
            if self.slot:
                self.slot = offers_slot(who="")  # the slot's name had the roller's id in it


def _heroes_who_can_buy(turn: Turn, boost: str) -> list[Hero]:
    present = [hero for hero in turn.in_play(Hero) if hero.group != AWAY]
    return [hero for hero in present if boost in boosts_for(turn, hero)]


def _buyer_of(turn: Turn, boost: str) -> Hero:
    """The actor's character who pays for a +1. A GM may press for the only character who could pay."""
    able = _heroes_who_can_buy(turn, boost)
    for hero in turn.own(Hero):
        if hero in able:
            return hero
    if turn.is_gm and len(able) == 1:
        return able[0]
    able_names = listing((hero.name for hero in able), "or")
    raise Refusal(f"{boost} is open only to {able_names}. If this was their roll, their player presses it.")
