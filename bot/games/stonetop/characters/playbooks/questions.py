"""What a character has still to choose. It is worked out from the sheet, so it is never stale."""

from collections import Counter
from dataclasses import dataclass

from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.playbooks.requirements import has, is_full, needs
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import Playbook, asks, on_sheets, playbook_called, playbooks
from bot.games.stonetop.state import Hero, Pick
from bot.games.stonetop.sums import total_bonus

# The questions of every playbook. Any other is an entry's `Ask`.
BACKGROUND, INSTINCT, POSSESSIONS, MOVES, LEVEL = "background", "instinct", "possessions", "moves", "level"
_NEVER_BORROWED = ("improved-stat", "superior-stat")


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    due: int
    options: list[Feature]
    together: bool = True  # else they are picked one at a time, as one may open the way to another
    spare: int = 0  # of those due, how many may be left
    playbooks: tuple[str, ...] = ()  # that the options are from, if they are others'

    @property
    def enough(self) -> int:
        return self.due - self.spare


def open_questions(turn: Turn, hero: Hero) -> list[Question]:
    """In the order of the playbook: what an answer opens comes next, and the followers last."""
    book = playbook_called(hero.playbook)
    entries = _asked(turn, hero)
    own = [one for one in entries if not _about_followers(one)]
    chosen = _of_playbook(turn, hero, book) if book else []
    followers = [one for one in entries if _about_followers(one)]
    found = [*chosen[:2], *own, *chosen[2:], *followers]
    return [one for one in found if one.due > 0 and one.options]


def is_unfinished(turn: Turn, hero: Hero) -> bool:
    return bool(playbook_called(hero.playbook) and not hero.started) or bool(open_questions(turn, hero))


def _about_followers(question: Question) -> bool:
    return any(one.gift.follower or one.gift.trains for one in asks()[question.id].options)


def _of_playbook(turn: Turn, hero: Hero, book: Playbook) -> list[Question]:
    by_hand = Counter(pick.of for pick in hero.picks)
    unsaid = {BACKGROUND: not hero.background, INSTINCT: not hero.instinct}
    due = {key: int(open_) - by_hand[key] for key, open_ in unsaid.items()}
    instincts = [Feature(name=name, about=about) for name, about in book.instincts.items()]
    possessions, moves = book.entries("possessions"), book.entries("moves")
    due[POSSESSIONS] = book.free_possessions - _chosen(hero, book, possessions) - by_hand[POSSESSIONS]
    earned = book.free_moves + hero.level - 1 - hero.moves_due
    due[MOVES] = earned - _chosen(hero, book, moves) - by_hand[MOVES]
    takeable = [one for one in moves if can_take(turn, hero, one)]
    return [
        Question(BACKGROUND, "What is your background?", due[BACKGROUND], book.entries("backgrounds")),
        Question(INSTINCT, "What is your instinct?", due[INSTINCT], instincts),
        Question(
            POSSESSIONS,
            "Which special possessions are yours?",
            due[POSSESSIONS],
            [one for one in possessions if can_take(turn, hero, one)],
        ),
        Question(MOVES, "Which other move do you have?", due[MOVES], takeable, together=False),
        Question(LEVEL, "Which new move?", hero.moves_due, takeable, together=False),
    ]


def _chosen(hero: Hero, book: Playbook, among: list[Feature]) -> int:
    """How many of these they have that nothing else gave them."""
    entries = [book, *features.held(hero)]
    entries += [one for entry in entries for ask in entry.asks for one in _answers(hero, ask)]
    granted = {key for entry in entries for key in (*entry.gift.moves, *entry.gift.possessions)}
    return sum(
        max(features.times(hero, one.id), has(hero, one.id)) - (one.id in granted)
        for one in among
        if has(hero, one.id)
    )


def can_take(turn: Turn, hero: Hero, entry: Feature) -> bool:
    if needs(entry, hero) or is_full(hero, entry) or (has(hero, entry.id) and not entry.repeats):
        return False
    return not (entry.repeats and entry.asks) or any(_options(turn, hero, ask) for ask in entry.asks)


def allowance(turn: Turn, hero: Hero, entry: Feature, ask: Ask, times: int) -> int:
    """How many picks an ask comes to, for an entry that was taken so many times."""
    if not times:
        return 0
    again = ask.count if ask.again is None else ask.again
    more = total_bonus(turn, ask.more, hero) if ask.more else 0
    levels = sum(hero.gained_at.get(entry.id, 1) <= level <= hero.level for level in ask.levels)
    return ask.count + again * (times - 1) + more + levels


def roots(hero: Hero) -> list[Feature]:
    """Their playbook, if it is one of the book's."""
    return [book] if (book := playbook_called(hero.playbook)) else []


def takings(hero: Hero) -> dict[str, tuple[Feature, int]]:
    """By ask: the entry that asks it, and how often that was taken."""
    found: dict[str, tuple[Feature, int]] = {}
    for entry in (*roots(hero), *features.held(hero)):
        for ask in entry.asks:
            found[ask.id] = entry, found.get(ask.id, (entry, 0))[1] + 1
    return found


def _asked(turn: Turn, hero: Hero) -> list[Question]:
    found, taken = [], takings(hero)
    for key, ask in (item for item in asks().items() if item[0] in taken):
        entry, times = taken[key]
        allowed = allowance(turn, hero, entry, ask, max(times - _written_down(hero, entry, ask), 0))
        made = max(answered(hero, ask), len(_answers(hero, ask)))
        least = allowed if ask.least is None else min(ask.least, allowed)
        if made < least and not _waits(turn, hero, ask):
            options = _options(turn, hero, ask)
            together = not (ask.borrow or any(one.repeats for one in options))
            found.append(
                Question(key, ask.text, allowed - made, options, together, allowed - least, tuple(ask.borrow))
            )
    return found


def answered(hero: Hero, ask: Ask) -> int:
    """Those that are written among their moves are the ones that were left to the table."""
    by_hand = max(hero.picks.count(Pick(of=ask.id)), len(features.written(hero, ask)))
    return len(features.picked(hero, ask)) + by_hand


def _waits(turn: Turn, hero: Hero, ask: Ask) -> bool:
    """Whether it is about a follower that the table has still to name."""
    trained = {one.gift.trains.of for one in ask.options if one.gift.trains}
    return any(companions.in_doubt(turn, hero, origin) for origin in trained)


def _written_down(hero: Hero, entry: Feature, ask: Ask) -> int:
    """How many takings of an entry were only written down, along with whatever they left to choose."""
    listed = [id_of(name) for name in hero.listed]
    if ask.borrow:
        borrowable = {one.id for one in _borrowable(hero, ask)}
        return min(listed.count(entry.id), sum(key in borrowable for key in listed))
    return listed.count(entry.id) if ask.gives else 0


def _answers(hero: Hero, ask: Ask) -> list[Feature]:
    """The moves and possessions that answer an ask, whether they were picked or only written down."""
    picked = [pick.name for pick in hero.picks if pick.of == ask.id]
    held = [
        one
        for one in ask.options
        if any(has(hero, key) for key in (*one.gift.moves, *one.gift.possessions))
        and (not picked or one.name in picked)
    ]
    return held[: ask.count]


def _borrowable(hero: Hero, ask: Ask) -> list[Feature]:
    """Less those that their own playbook prints too."""
    book = playbook_called(hero.playbook)
    theirs = {one.id: one for name in ask.borrow for one in playbooks()[name].entries("moves")}
    return [one for key, one in theirs.items() if key not in (*_NEVER_BORROWED, *(book.has if book else ()))]


def _options(turn: Turn, hero: Hero, ask: Ask) -> list[Feature]:
    if ask.borrow:
        return [one for one in _borrowable(hero, ask) if can_take(turn, hero, one)]
    pooled = [key for key, other in asks().items() if key == ask.id or (ask.pool and other.pool == ask.pool)]
    picked = {pick.name for pick in hero.picks if pick.of in pooled} | {*features.written(hero, ask)}
    return [
        _described(one)
        for one in ask.options
        if (one.repeats or one.name not in picked)
        and not needs(one, hero)
        and not (one.gift.trains and not companions.would_tell(turn, hero, one.gift.trains))
    ]


def _described(option: Feature) -> Feature:
    """An option that is a move or a possession is described as that is."""
    given = [*option.gift.moves, *option.gift.possessions]
    return option.model_copy(update={"about": on_sheets()[given[0]].about}) if given else option
