"""Taking and giving up an insert, and gaining and losing its marks."""

from bot.core.refusal import Refusal
from bot.core.text import bold, code, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import take_out_of_play
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.playbooks.gifts import MaxHpChanged
from bot.games.stonetop.characters.playbooks.taking import InstinctChosen
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.insert import (
    Insert,
    InsertEntry,
    entries_with_ids,
    insert_entries,
    inserts,
)
from bot.games.stonetop.content.playbook import on_sheets
from bot.games.stonetop.members import set_hp
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Follower, Hero, Homebrew, Sheet, half_of
from bot.games.stonetop.undeath_state import Undeath

FAVOR = "Favor"


def insert_of(who: Sheet) -> Insert | None:
    if isinstance(who, Hero) and who.undeath.insert:
        return inserts()[who.undeath.insert]
    return None


def move_at_zero_hp(who: Sheet) -> InsertEntry | None:
    """The move that takes the place of Death's Door, for a character who has an insert."""
    insert = insert_of(who)
    if insert is None:
        return None
    return insert_entries()[insert.at_zero_hp]


def check_undeath(hero: Hero) -> None:
    """Refuse a sheet that names an insert, a purpose or a mark which the rules could not look up."""
    undeath = hero.undeath
    allowed_ids: list[str] = []
    if undeath.insert and undeath.insert in inserts():
        insert = inserts()[undeath.insert]
        allowed_ids = [insert.id, *insert.purposes, *insert.marks]
    named_ids = [undeath.insert, *undeath.chosen_ids, *undeath.crossed_off]
    if any(entry_id and entry_id not in allowed_ids for entry_id in named_ids):
        raise Refusal(
            f"That would leave {hero.name} with choices that belong to no insert of theirs. "
            f"{code('/character set field:insert')} changes the insert."
        )


# Moves that were written on a sheet by name


def written_names(hero: Hero, insert: Insert) -> list[str]:
    """The names among a character's moves that are this insert's, or are the insert's own name."""
    return [name for name in hero.moves if id_of(name) in (insert.id, *insert.entry_ids)]


def inserts_written_down(hero: Hero) -> list[Insert]:
    """The inserts that best fit the names among a character's moves. Unliving alone fits two inserts."""
    has_unknown_moves = any(id_of(name) not in on_sheets() for name in hero.moves)
    if hero.undeath.insert or not has_unknown_moves:  # Most sheets stop here, before any insert is read.
        return []
    most_names = max(len(written_names(hero, insert)) for insert in inserts().values())
    if most_names == 0:
        return []
    return [insert for insert in inserts().values() if len(written_names(hero, insert)) == most_names]


def _adopt_written_names(hero: Hero, insert: Insert) -> list[Result]:
    """Turn written names into the real entries. Max HP stays, as the player has allowed for the Marks."""
    names = written_names(hero, insert)
    if not names:
        return []
    for name in names:
        hero.moves.remove(name)
        entry_id = id_of(name)
        if entry_id in insert.purposes:
            hero.undeath.purpose = entry_id
        if entry_id in insert.marks and entry_id not in hero.undeath.marks:
            hero.undeath.marks.append(entry_id)
    if hero.undeath.marks:
        hero.undeath.marks_due = 0
    lowers_max_hp = any(mark.gift.hp for mark in entries_with_ids(hero.undeath.marks))
    return [WrittenMovesAdopted(names=names, lowers_max_hp=lowers_max_hp)]


# The insert


def take_insert(turn: Turn, hero: Hero, insert: Insert) -> list[Result]:
    """Give a character an insert, in place of any other. A Terrible Purpose carries over if it can."""
    earlier = hero.undeath
    if earlier.insert == insert.id:
        return []
    instinct = hero.instinct
    results = give_up_insert(turn, hero)

    hero.undeath = Undeath(
        insert=insert.id, unliving=insert.unliving, former_instinct=hero.instinct, marks_due=1
    )
    if earlier.purpose in insert.purposes:
        hero.undeath.purpose = earlier.purpose
        hero.undeath.purpose_names = earlier.purpose_names
    if _is_instinct_of(insert, instinct):
        hero.instinct = instinct
        results = [result for result in results if not isinstance(result, InstinctChosen)]
    else:
        hero.undeath.instinct_due = True
    if insert.unliving:
        hero.hunger = 0

    results.append(InsertTaken(insert=insert.id))
    adopted = _adopt_written_names(hero, insert)
    results += adopted
    if hero.hp == 0 and not adopted:  # The book gives no HP for the return, so this follows Undying.
        results.append(set_hp(turn, hero, hero, half_of(hero.max_hp)))
    homebrew_names = [
        move.name for move in turn.campaign.all(Homebrew) if id_of(move.name) in insert.entry_ids
    ]
    if homebrew_names:
        results.append(HiddenByHomebrew(names=homebrew_names))
    return results


def _is_instinct_of(insert: Insert, instinct: str) -> bool:
    """Whether an instinct starts with the name of one of the insert's, as `Denial, to carry on` does."""
    first_word = id_of(instinct).partition("-")[0]
    return any(id_of(name) == first_word for name in insert.instincts)


def give_up_insert(turn: Turn, hero: Hero) -> list[Result]:
    """Take the insert off a sheet with its marks and counters, and put back the playbook's instinct."""
    insert = insert_of(hero)
    if insert is None:
        return []
    results = []
    for mark in entries_with_ids(hero.undeath.marks):
        results += lose_mark(turn, hero, mark)
    for move in entries_with_ids(insert.moves):
        _drop_counters(hero, move)
    former_instinct = hero.undeath.former_instinct
    if hero.instinct != former_instinct:
        hero.instinct = former_instinct
        if former_instinct:
            results.append(InstinctChosen(instinct=former_instinct))
    hero.undeath = Undeath()
    return results


def _drop_counters(hero: Hero, entry: InsertEntry) -> None:
    counter_ids = [id_of(name) for name in entry.counters]
    hero.counters = [counter for counter in hero.counters if id_of(counter.name) not in counter_ids]


def lose_humanity(turn: Turn, hero: Hero) -> list[Result]:
    """The Final Consequence, or Unholy Vessel: the character leaves play, and is the GM's from now on."""
    return [HumanityLost(), *take_out_of_play(turn, hero, hero, dead=False)]


# Marks


def marks_left(hero: Hero) -> list[InsertEntry]:
    """The marks that a character could gain now."""
    insert = insert_of(hero)
    if insert is None:
        return []
    undeath = hero.undeath
    left = []
    for mark in entries_with_ids(insert.marks):
        is_taken = mark.id in undeath.marks or mark.id in undeath.crossed_off
        must_wait = bool(mark.after) and mark.after not in undeath.marks
        if not is_taken and not must_wait:
            left.append(mark)
    return left


def clearable_marks(hero: Hero) -> list[InsertEntry]:
    """The marks that no other mark on the sheet depends on."""
    marks = entries_with_ids(hero.undeath.marks)
    needed_ids = {mark.after for mark in marks}
    return [mark for mark in marks if mark.id not in needed_ids]


def gain_mark(turn: Turn, hero: Hero, mark: InsertEntry) -> list[Result]:
    """Put a mark on the sheet. If the player had a mark to choose, this mark settles that choice."""
    undeath = hero.undeath
    undeath.marks.append(mark.id)
    undeath.marks_due = max(undeath.marks_due - 1, 0)
    if mark.id in undeath.crossed_off:
        undeath.crossed_off.remove(mark.id)
    results: list[Result] = [MarkGained(mark=mark.id)]
    results += _shift_max_hp(hero, mark.gift.hp)
    if mark.gift.follower:
        results.append(companions.give(turn, hero, mark.gift.follower))
    return results


def lose_mark(turn: Turn, hero: Hero, mark: InsertEntry) -> list[Result]:
    """Take a mark off the sheet, with its counters and with any follower that it gave."""
    hero.undeath.marks.remove(mark.id)
    _drop_counters(hero, mark)
    if mark.fares:
        hero.undeath.fare = ""
    results: list[Result] = [MarkCleared(mark=mark.id)]
    results += _shift_max_hp(hero, -mark.gift.hp)
    if mark.gift.follower:
        origin = companions.origin_of(mark.gift.follower)
        for follower in turn.followers(Follower, hero):
            if follower.origin == origin:
                results += take_out_of_play(turn, follower, follower, dead=False)
    return results


def _shift_max_hp(hero: Hero, by: int) -> list[Result]:
    if by == 0:
        return []
    before = hero.max_hp
    hero.max_hp = max(before + by, 1)
    hero.hp = min(hero.hp, hero.max_hp)
    return [MaxHpChanged(before=before, after=hero.max_hp)]


# Results


class InsertTaken(Result):
    kind = "insert taken"

    insert: str

    def words(self, turn: Turn) -> str:
        insert = inserts()[self.insert]
        move_names = listing(move.name for move in entries_with_ids(insert.moves))
        return f"Now a {bold(insert.name)}, with {move_names}."


class WrittenMovesAdopted(Result):
    kind = "written moves adopted"

    names: list[str]
    lowers_max_hp: bool

    def words(self, turn: Turn) -> str:
        words = f"No longer only written down: {listing(self.names)}."
        if self.lowers_max_hp:
            words += " Max HP stays as you entered it."
        return words


class HiddenByHomebrew(Result):
    kind = "hidden by homebrew"

    names: list[str]

    def words(self, turn: Turn) -> str:
        return (
            f"{code('/move')} makes the table's own {listing(self.names)} in place of the insert's, "
            f"until {code('/homebrew remove')}."
        )


class MarkGained(Result):
    kind = "insert mark gained"

    mark: str

    def words(self, turn: Turn) -> str:
        mark = insert_entries()[self.mark]
        return f"{bold(mark.name)}: {mark.about}"

    def lines(self, turn: Turn) -> list[str]:
        return [self.words(turn), *(f"• {choice}" for choice in insert_entries()[self.mark].choices)]


class MarkCleared(Result):
    kind = "insert mark cleared"

    mark: str

    def words(self, turn: Turn) -> str:
        return f"Cleared: {insert_entries()[self.mark].name}"


class HumanityLost(Result):
    kind = "humanity lost"

    def words(self, turn: Turn) -> str:
        return "Nothing human is left, and the GM takes the character over."
