"""/recap: a sitting, which is one session of play, told from its events.

Whatever was undone, secret or erased is not told.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import TypeVar

from bot.common.list_pages import ListPage
from bot.common.party import group_name
from bot.common.sittings import find_sittings, settled_events
from bot.common.text_pages import height_of, in_pages
from bot.core import events
from bot.core.card import Card, Section, Shortcut
from bot.core.documents import MAIN, Character
from bot.core.events import Event
from bot.core.text import clip, code, dotted, listing, plural
from bot.core.turn import Turn

E = TypeVar("E", bound=Event)

WARMING_UP = timedelta(minutes=30)  # A sitting this young has only just begun, so the sitting before is told.

_PAGE_HEIGHT = 19  # lines on a phone
_MOST_LISTED = 8  # things named in one sentence
_MOST_STOPS = 3  # places named on the way to a journey's end
_MOST_HARBINGERS = 3  # quoted, the latest
_LONGEST_QUOTE = 150  # characters of a harbinger or an Omen

_LABELS_BY_WAY_OF_GAINING = {
    events.FOUND: "Found",
    events.BOUGHT: "Bought",
    events.MADE: "Made",
    events.EARNED: "Earned",
}


def recap(turn: Turn, before: int | None = None, page_index: int = 0) -> Card:
    """Tell the latest sitting. The Earlier button gives `before`, an entry's number, to go further back."""
    # At most three matter: a sitting that has just begun, the sitting to tell, and an earlier sitting.
    sittings = list(islice(find_sittings(turn, before), 3))
    if before is None and len(sittings) > 1:
        newest_sitting = sittings[0]
        newest_began = newest_sitting[0].at  # A sitting lists its entries oldest first.
        if datetime.now(UTC) - newest_began < WARMING_UP:
            sittings = sittings[1:]
    if not sittings:
        return Card(
            "Recap", [f"There is nothing to tell yet. {code('/history')} has every change."], private=True
        )

    sitting, *earlier_sittings = sittings
    first_entry = sitting[0]
    pages = _in_pages(_Narrator(turn, settled_events(sitting)).sections())
    page_index = min(page_index, len(pages) - 1)
    page = ListPage(pages[page_index], page_index, len(pages))
    after_last_entry = (
        sitting[-1].number + 1
    )  # A page's button then finds this sitting, whatever is played later.
    card = Card(
        dotted("Recap", turn.campaign.setup.name),
        sections=list(page.items),
        footer=dotted(f"The sitting of {first_entry.at.day} {first_entry.at:%B %Y}", page.position),
        controls=page.buttons("recap-page", f"{after_last_entry}:"),
    )
    if earlier_sittings:
        card.controls.append(Shortcut("Earlier", "recap", str(first_entry.number)))
    return card


def turn_page(turn: Turn, argument: str) -> Card:
    """Previous or Next. `argument` is the `before` that finds the sitting, a colon, and a page's index."""
    before, _, page_index = argument.partition(":")
    return recap(turn, int(before), int(page_index))


def _in_pages(sections: list[Section]) -> list[list[Section]]:
    """Divide sections into pages that fit a phone. A section that is too tall for a page goes on overleaf."""
    pages: list[list[Section]] = [[]]
    height_left = _PAGE_HEIGHT
    for section in sections:
        lines = [line for line in section.lines if line]
        if not lines:
            continue
        for part in in_pages(lines, _PAGE_HEIGHT - 1):  # The title takes a line.
            height = height_of([section.title, *part])
            if height > height_left and pages[-1]:
                pages.append([])
                height_left = _PAGE_HEIGHT
            pages[-1].append(Section(section.title, part))
            height_left -= height
    return pages


class _Narrator:
    """Words a sitting's events. A line is empty where there is nothing to say, and the card leaves it out."""

    def __init__(self, turn: Turn, sitting_events: Sequence[Event]) -> None:
        self._names = {character.id: character.name for character in turn.campaign.all(Character)}
        # An event about a sheet that no longer exists is not told.
        self._events = [event for event in sitting_events if not event.who or event.who in self._names]

    def sections(self) -> list[Section]:
        return [
            Section("The road", [self.newcomers(), *self.road(), self.sites(), self.filled_clocks()]),
            Section("Signs and Horrors", [*self.harbingers(), *self.horrors()]),
            Section("The Deep", self.the_deep()),
            Section("Gained and spent", [*self.gains(), *self.spending()]),
            Section("Who fell", self.falls()),
            Section("Growth", [*self.growth(), self.ageing()]),
            Section("The dice", self.best_and_worst_rolls()),
        ]

    def newcomers(self) -> str:
        joined = [self._name(event, event.member) for event in self._events_of(events.Joined)]
        return _sentence("{} joined the story.", joined)

    def road(self) -> list[str]:
        """The changes of season, and between the changes each group's journey."""
        lines = []
        travel_this_season: list[events.Travelled] = []
        for event in self._events:
            if isinstance(event, events.Travelled):
                travel_this_season.append(event)
            elif isinstance(event, events.SeasonBegan):
                lines += _journeys(travel_this_season)
                lines.append(f"{event.season.capitalize()} came, in year {event.year}.")
                if event.omen:
                    lines.append(f"The Omen: {_quoted(event.omen)}")
                travel_this_season = []
        return lines + _journeys(travel_this_season)

    def filled_clocks(self) -> str:
        return _sentence(
            "Time ran out for {}.", [event.name for event in self._events_of(events.FilledClock)]
        )

    def sites(self) -> str:
        found = [f"{site.name} at {site.hex}" for site in self._events_of(events.SiteFound)]
        return _sentence("They learned of {}.", found)

    def harbingers(self) -> list[str]:
        shown = self._events_of(events.HarbingerShown)
        lines = []
        unquoted = len(shown) - _MOST_HARBINGERS
        if unquoted > 0:
            lines.append(f"{plural(unquoted, 'earlier harbinger')} came.")
        for harbinger in shown[-_MOST_HARBINGERS:]:
            lines.append(f"A harbinger: {_quoted(harbinger.sign)}")
        return lines

    def horrors(self) -> list[str]:
        return [
            _sentence("Revealed: {}.", [horror.name for horror in self._events_of(events.HorrorRevealed)]),
            _sentence(
                "Gone from the land: {}.", [horror.name for horror in self._events_of(events.HorrorGone)]
            ),
        ]

    def the_deep(self) -> list[str]:
        """The Echoes that were found and faced, and who gained a mark of the Deep."""
        withstood, succumbed = [], []
        for facing in self._events_of(events.FacedEcho):
            if facing.withstood:
                withstood.append(self._name(facing))
            else:
                succumbed.append(self._name(facing))
        touched = [self._name(touch) for touch in self._events_of(events.TouchedByTheDeep)]
        return [
            _sentence("An Echo was found at {}.", [echo.hex for echo in self._events_of(events.EchoFound)]),
            _sentence("{} withstood an Echo.", withstood),
            _sentence("{} gave way to an Echo.", succumbed),
            _sentence("The Deep touched {}.", touched),
        ]

    def gains(self) -> list[str]:
        """A line for what was found, and lines for what was bought, made and earned."""
        lines = []
        for how, label in _LABELS_BY_WAY_OF_GAINING.items():
            lines.append(_totals(label, [gain for gain in self._events_of(events.Gained) if gain.how == how]))
        return lines

    def spending(self) -> list[str]:
        losses = self._events_of(events.Spent)
        return [
            _totals("Sold", [loss for loss in losses if loss.sold]),
            _totals("Spent", [loss for loss in losses if not loss.sold]),
        ]

    def falls(self) -> list[str]:
        """The foes that were brought down, and the characters who went down, died or left."""
        foes = Counter(event.foe for event in self._events_of(events.Felled))
        dead, departed = [], []
        for leaving in self._events_of(events.Left):
            if leaving.dead:
                dead.append(self._name(leaving, leaving.member))
            else:
                departed.append(self._name(leaving, leaving.member))
        harms_to_0_hp = [harm for harm in self._events_of(events.Harmed) if harm.left == 0]
        downed = [self._name(harm, harm.member) for harm in harms_to_0_hp]
        return [
            _sentence("Brought down: {}.", _with_counts(foes)),
            _sentence("{} went down.", [name for name in downed if name not in dead]),
            _sentence("{} died.", dead),
            _sentence("{} left the story.", departed),
        ]

    def growth(self) -> list[str]:
        """The XP that was marked, even if it was then spent; new levels; and what was built or lost."""
        xp_marked: dict[str, int] = {}
        for marking in self._events_of(events.MarkedXp):
            name = self._name(marking)
            xp_marked.setdefault(name, 0)
            if not marking.spent:
                xp_marked[name] += marking.amount
        lines = [_sentence("XP: {}.", [f"{name} +{xp}" for name, xp in xp_marked.items() if xp > 0])]

        latest_levels = {self._name(event): event.level for event in self._events_of(events.LevelledUp)}
        for level in dict.fromkeys(latest_levels.values()):
            names = [name for name in latest_levels if latest_levels[name] == level]
            lines.append(f"{listing(names)} reached level {level}.")
        for improvement in self._events_of(events.Improved):
            if improvement.lost:
                lines.append(f"{improvement.name} was lost.")
            else:
                lines.append(f"{improvement.name} was built.")
        return lines

    def ageing(self) -> str:
        return _sentence("{} aged a winter.", [self._name(event) for event in self._events_of(events.Aged)])

    def best_and_worst_rolls(self) -> list[str]:
        rolls = [roll for roll in self._events_of(events.Rolled) if roll.who]
        rolls.sort(key=_rank)
        if not rolls:
            return []
        if len(rolls) == 1:
            return [self._roll_line("Only roll", rolls[0])]
        return [self._roll_line("Best", rolls[-1]), self._roll_line("Worst", rolls[0])]

    def _roll_line(self, label: str, roll: events.Rolled) -> str:
        return f"{label}: {self._name(roll)}'s {roll.total} on {roll.what} ({roll.outcome.lower()})."

    def _events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self._events if isinstance(event, kind)]

    def _name(self, event: Event, member: str = "") -> str:
        """The present name of the character whom an event is about, with any member of a group follower."""
        name = self._names.get(event.who, "The table")
        if member:
            return f"{name} ({member})"
        return name


def _rank(roll: events.Rolled) -> tuple[int, int]:
    """A key that sorts rolls from worst to best: criticals at either end, and otherwise by margin."""
    if not roll.critical:
        return 0, roll.margin
    if roll.margin < 0:
        return -1, roll.margin
    return 1, roll.margin


def _quoted(text: str) -> str:
    return clip(" ".join(text.split()), _LONGEST_QUOTE)


def _totals(label: str, changes: Iterable[events.Gained | events.Spent]) -> str:
    """A sentence such as `Found: Torch ×3 and Rope.` Empty if there are no changes."""
    counts: Counter[str] = Counter()
    for change in changes:
        counts[change.thing] += change.count
    return _sentence(label + ": {}.", _with_counts(counts))


def _journeys(travel: Sequence[events.Travelled]) -> list[str]:
    """A sentence for each group that travelled."""
    legs_by_group: dict[str, list[events.Travelled]] = {}
    for leg in travel:
        legs_by_group.setdefault(leg.group, []).append(leg)
    if list(legs_by_group) == [MAIN]:
        return [_journey("They", travel)]
    return [_journey(group_name(group), legs) for group, legs in legs_by_group.items()]


def _journey(travellers: str, legs: Sequence[events.Travelled]) -> str:
    """A sentence such as `They travelled for 3 days, by way of the Ford, to Marshedge.`"""
    days = sum(leg.days for leg in legs)
    sentence = f"{travellers} came"
    if days:
        sentence = f"{travellers} travelled for {plural(days, 'day')}"

    stops = [leg.to for leg in legs if leg.to]
    if not stops:
        return f"{sentence}."
    destination = stops[-1]
    passed = [stop for stop in stops if stop != destination]
    if not passed:
        return f"{sentence} to {destination}."
    if days:
        last_passed = dict.fromkeys(passed[-_MOST_STOPS:])
        sentence += f", by way of {listing(clip(stop, 40) for stop in last_passed)}"
    return f"{sentence}, to {destination}."


def _with_counts(counts: Counter[str]) -> list[str]:
    """Each name with its count, as in `Torch ×3`. A count of 1 is not shown, and a count of 0 is left out."""
    phrases = []
    for name, count in counts.items():
        if count == 1:
            phrases.append(name)
        elif count != 0:
            phrases.append(f"{name} ×{count}")
    return phrases


def _sentence(template: str, things: Iterable[str]) -> str:
    """Put a list of things, without repeats, in a template's braces. Empty if there are no things."""
    listed = list(dict.fromkeys(things))
    if not listed:
        return ""
    unlisted = len(listed) - _MOST_LISTED
    if unlisted > 1:  # "1 more" would be no shorter than the last thing's name.
        listed = [*listed[:_MOST_LISTED], f"{unlisted} more"]
    return template.format(listing(listed))
