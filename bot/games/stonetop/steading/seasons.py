"""Seasons Change: +Fortunes and never XP, with the Surplus that each season brings in or eats."""

from bot.core.card import GM_NOTES, Card, Section, Tone
from bot.core.documents import AWAY
from bot.core.erased_user import ErasedUser
from bot.core.events import SeasonBegan
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.requests import NewSeason
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import BURN, PREPARE, boosts_for
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Moment
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.modifiable import offers_slot
from bot.games.stonetop.move_options import MoveOptions, checked_options
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines, worded
from bot.games.stonetop.scenes import Scene, Waiting
from bot.games.stonetop.state import Follower, Hero, Sheet
from bot.games.stonetop.steading.dues import WINTER_DICE, Due, consume, pay_what_winter_is_owed
from bot.games.stonetop.steading.improvements import each_season
from bot.games.stonetop.steading.improvements.moves import seasons_moves
from bot.games.stonetop.steading.stats import add_surplus, figure, season_named, set_stat
from bot.games.stonetop.steading_state import SEASONS, Season, Steading

STRONG, WEAK, MISS = Tier.STRONG, Tier.WEAK, Tier.MISS
ARRIVALS = {
    "spring": "The ice lets go of the stream, and green creeps back over the fields.",
    "summer": "The days stretch long and hot, and the barley stands tall.",
    "autumn": "The Great Wood turns to rust and gold, and every hand is wanted in the fields.",
    "winter": "Snow closes the roads. Doors are barred, fires banked and stores counted.",
}
ROLLERS = {
    "spring": "most hopeful",
    "summer": "most content",
    "autumn": "most determined",
    "winter": "weariest",
}
# By season and outcome: how many gains, and what else comes.
_SPRING = {STRONG: (1, ""), WEAK: (1, "A threat stirs."), MISS: (0, "Threats abound.")}
RESULTS = {
    "spring": _SPRING,
    "summer": {STRONG: (2, ""), WEAK: (1, ""), MISS: (0, "A threat stirs.")},
    "autumn": _SPRING,
    "winter": {
        STRONG: (0, "A mild winter. Each player names an NPC whom they grow closer to."),
        WEAK: (0, "A long winter: the steading must eat again before it ends."),
        MISS: (0, "A long winter: the steading must eat again before it ends. Threats abound."),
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


def next_season(turn: Turn, new: NewSeason) -> Card:
    roller = None if new.roller is None else turn.controlled_character(Hero, new.roller)
    return seasons_change(turn, new.to, roller, checked_options(new.mode, new.bonus), new.adjust)


def seasons_change(
    turn: Turn, to: str | None, who: Sheet | None = None, how: MoveOptions | None = None, adjustment: int = 0
) -> Card:
    turn.require_gm("change the season")
    then: list[Card] = []
    steading, waiting = turn.campaign.one(Steading), Waiting(turn)
    eaten = pay_what_winter_is_owed(turn, then)
    owed = [due.owed for due in turn.campaign.all(Due)]
    now = SEASONS.index(steading.season)
    new = (now + 1) % len(SEASONS) if to is None else SEASONS.index(season_named(to))
    steading.season, steading.year = SEASONS[new], steading.year + (new < now)
    if adjustment and steading.season not in ("summer", "winter"):
        raise Refusal(
            f"No Surplus comes or goes as {steading.season} begins, so leave out {code('adjust')}. "
            "The harvest is adjusted when it is brought in."
        )
    turn.note(SeasonBegan(season=steading.season, year=steading.year))
    log = ["The muster disbands."] if steading.mustered else []
    steading.mustered = steading.blessed = False
    steading.made = []
    steading.season_began = turn.campaign.clock
    for one in turn.in_play(Sheet):
        _begin_the_season(one)

    eaten += consume(turn, then, adjustment) if steading.season == "winter" else []
    change = SeasonsChange.throw(turn, who, MOVES["Seasons Change"], how or MoveOptions())
    if steading.season == "summer":
        parts = [("", -1), ("set by hand", steading.summer_yield), ("adjusted", adjustment)]
        amount, working = figure(turn, (1, 4), parts)
        log.append(dotted(f"Summer's yield: {working}", add_surplus(steading, amount).words(turn)))
    if steading.season == "autumn":
        then.append(Due(what="harvest").open(turn).show(turn))
    log += [*each_season.yields(turn), *change.count_yields(turn), *each_season.upkeep(turn, then)]
    steading.opening_fortunes = steading.fortunes
    reset = set_stat(steading, "Fortunes", 0 if "malcontent" in steading.debilities else 1).words(turn)
    log.append(f"{reset} (the season's reset{', malcontent' * ('malcontent' in steading.debilities)})")
    if owed:
        log.append(f"{bold('Still owed:')} {listing(owed)}. The GM finds it in {code('/pending')}.")

    change.season, change.eaten = steading.season, eaten
    change.roll.record(*worded(log))
    change._follow_ups += then
    change.characters = [hero.id for hero in turn.in_play(Hero)]
    card = change.begin(turn)
    card.announce = True
    card.lines.append(waiting.lapsed())
    card.then += _for_the_playbooks(turn, steading)
    return card


def _for_the_playbooks(turn: Turn, steading: Steading) -> list[Card]:
    moments: list[Moment] = ["season", "spring"] if steading.season == "spring" else ["season"]
    sections = [
        Section(hero.name, in_lines(turn, using.at_moment(turn, hero, *moments)))
        for hero in turn.in_play(Hero)
    ]
    title = f"What {steading.season} brings"
    return [Card(title, sections=sections)] if any(one.lines for one in sections) else []


def _begin_the_season(who: Sheet) -> None:
    """Whatever a new day restores, so does a new season."""
    who.stand_down()
    who.triumphed = False
    if isinstance(who, Follower):
        who.paid = False


def _present(turn: Turn) -> list[Hero]:
    return [hero for hero in turn.in_play(Hero) if hero.group != AWAY]


def _claimant(turn: Turn, boost: str) -> Hero:
    """Paying for a +1 makes the roll one's own. A GM may press for the only character who could."""
    able = [hero for hero in _present(turn) if boost in boosts_for(turn, hero)]
    theirs = [hero for hero in turn.own(Hero) if hero in able]
    if theirs or (turn.is_gm and len(able) == 1):
        return (theirs or able)[0]
    whose = listing((hero.name for hero in able), "or")
    raise Refusal(f"{boost} is open only to {whose}. If this was their roll, their player presses it.")


class SeasonsChange(RolledMove):
    kind = "stonetop.season"
    picks_add_up = True
    lasts = Scene.SEASON

    season: Season = "spring"
    eaten: list[str] = []
    due: str = ""  # winter's second consumption
    yielded: dict[str, int] = {}  # the Surplus that improvements gave for this outcome, by cause

    @property
    def subjects(self) -> list[str]:
        return [self.who] if self.who else []

    def obstacle(self, turn: Turn) -> str:
        """The gains are the steading's, whatever becomes of the roller."""
        now = turn.campaign.one(Steading).season
        return self.why_lapsed(turn) or (
            "" if now == self.season else f"That was for {self.season}, and it is {now}."
        )

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        if self.who in erased_user.sheets:
            self.who = ""
            self.slot = self.slot and offers_slot("")

    def count_yields(self, turn: Turn) -> list[str]:
        steading, before = turn.campaign.one(Steading), self.yielded
        self.yielded = each_season.yields_of_the_roll(turn, self.roll.band)
        return [
            f"{bold(cause)}: {add_surplus(steading, more).words(turn)}"
            for cause in before | self.yielded
            if (more := self.yielded.get(cause, 0) - before.get(cause, 0))
        ]

    def settle(self, turn: Turn) -> list[Result]:
        return worded(self._settle_in_words(turn))

    def _settle_in_words(self, turn: Turn) -> list[str]:
        if self.season != "winter" or turn.campaign.one(Steading).size not in WINTER_DICE:
            return self.count_yields(turn)
        if self.roll.tier is not STRONG and not self.due:
            due = Due(what="consumption").open(turn)
            self.due = due.id
            self._follow_ups.append(due.show(turn))
        elif self.roll.tier is STRONG and (lifted := turn.campaign.find(Due, self.due)):
            lifted.close(turn)
            self.due = ""
            return ["There is no second consumption after all."]
        return []

    def options(self, turn: Turn) -> dict[str, str]:
        return self.open_picks(GAINS, RESULTS[self.season][self.roll.tier][0])

    def guidance(self, turn: Turn) -> list[str]:
        gains, threat = RESULTS[self.season][self.roll.tier]
        left = gains - len(self.taken)
        return [" ".join(filter(None, [f"Pick {left} gain{'s' * (left > 1)}." if left else "", threat]))]

    def title(self, turn: Turn) -> str:
        return dotted("Seasons Change", f"{self.season.capitalize()} in {turn.campaign.one(Steading).name}")

    def lines(self, turn: Turn) -> list[str]:
        return [bold(ARRIVALS[self.season])]

    def sections(self, turn: Turn) -> list[Section]:
        return [
            Section("The stores", self.eaten),
            Section("The outlook", self.result_lines(turn)),
            Section("The steading", self.log_lines(turn)),
        ]

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        card.tone = Tone.COLD if self.season == "winter" else Tone.WARM
        card.footer = f"This roll and its picks belong to whoever is {ROLLERS[self.season]}."
        card.controls += [*seasons_moves(turn.campaign.one(Steading)), GM_NOTES]
        return card

    def effect_labels(self, turn: Turn) -> dict[str, str]:
        """While nobody is named as the roller, the +1s that anyone here could pay for."""
        if self.who or not self.can_change(turn):
            return super().effect_labels(turn)
        offered = {boost for hero in _present(turn) for boost in boosts_for(turn, hero)}
        return super().effect_labels(turn) | {boost: boost for boost in (BURN, PREPARE) if boost in offered}

    def can_change(self, turn: Turn) -> bool:
        return not self.due or bool(turn.campaign.find(Due, self.due))  # once it is paid, a +1 comes too late

    def answer(self, turn: Turn, answer: Answer) -> Card:
        """Anyone picks a gain, but only the roller changes the roll."""
        if answer.action in (BURN, PREPARE):
            self.who = self.roll.spender = self.who or _claimant(turn, answer.action).id
        offer = self.roll.offers(turn).get(answer.action)
        if answer.action not in GAINS and not (offer and offer.lender):
            if self.who:
                turn.require_control(self.roller(turn))
            else:
                turn.require_gm("adjust the season's roll")
        return super().answer(turn, answer)

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        steading, effect = turn.campaign.one(Steading), "the GM says what it is."
        if answer.action == "boom":
            effect = set_stat(steading, "Population", steading.population + 1).words(turn)
        elif answer.action == "bounty":
            effect = add_surplus(steading, 1).words(turn)
        elif answer.action == "blessing":
            steading.blessed = True
            effect = "+1 to Pull Together this season, and weather is rolled twice."
        return [f"{bold(GAINS[answer.action])}: {effect}"]
