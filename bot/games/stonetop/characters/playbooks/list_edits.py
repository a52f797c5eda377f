"""Taking or giving up one entry by its typed name: `+Payback` and `-Payback` in `/character set`."""

from collections import Counter

from bot.core import fields, names
from bot.core.text import tidy, unstopped
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks import (
    giving_up,
    picks,
    questions,
    remarks,
    taking,
    typed_entries,
)
from bot.games.stonetop.characters.playbooks.requirements import has, is_full, needs, unmet
from bot.games.stonetop.characters.playbooks.writing_down import list_of
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import Kind, features, on_sheets, playbook_called
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero


def edit_list(turn: Turn, hero: Hero, kind: Kind, edits: list[tuple[bool, str]]) -> list[Result]:
    """Apply edits, each a pair `(is_removal, typed name)`. If the list changed, the first result says how."""
    before = Counter(_removable_names(hero, kind))
    results = []
    for is_removal, typed in edits:
        if is_removal:
            results += _give_up(turn, hero, kind, typed)
        else:
            results += _take(turn, hero, kind, typed)
    after = Counter(_removable_names(hero, kind))
    if after == before:
        return results
    return [ListEdited(field=kind, added=list(after - before), removed=list(before - after)), *results]


def set_background(turn: Turn, hero: Hero, typed: str) -> list[Result]:
    """Set one of the book's backgrounds, or any other words, or none."""
    if fields.means_nothing(typed):
        return giving_up.replace_background(turn, hero, "")
    name = tidy(unstopped(typed), "A background")
    background = typed_entries.entry_called(name, "backgrounds")
    if background is None:
        remark = typed_entries.remark_on_unknown(hero, name, "backgrounds")
        return [remark, *giving_up.replace_background(turn, hero, name)]
    return [*_warnings(turn, hero, background), *taking.take_background(turn, hero, background)]


def _take(turn: Turn, hero: Hero, kind: Kind, typed: str) -> list[Result]:
    option_name = typed_entries.option_called(hero, typed)
    if option_name:
        return picks.add(turn, hero, option_name)

    entry = typed_entries.entry_called(typed, kind)
    if entry is None:
        name = tidy(typed, kind.capitalize())
        if name not in list_of(hero, kind):
            list_of(hero, kind).append(name)
        return [typed_entries.remark_on_unknown(hero, typed, kind)]
    if has(hero, entry.id) and not entry.repeats:
        return [remarks.HasItAlready(who=hero.id, name=entry.name)]
    if entry.id in features("backgrounds") and not hero.background:
        return taking.take_background(turn, hero, entry)
    return [*_warnings(turn, hero, entry), *taking.take_as_answer_if_open(turn, hero, entry)]


def _give_up(turn: Turn, hero: Hero, kind: Kind, typed: str) -> list[Result]:
    if kind == "moves" and names.same(typed, hero.background):
        return giving_up.replace_background(turn, hero, "")
    option_name = typed_entries.option_called(hero, typed)
    if option_name and option_name in picks.chosen_for(hero, picks.asks_offering(hero, option_name)):
        return picks.remove(hero, option_name)

    removable = {name: name for name in _removable_names(hero, kind)}
    name = names.exactly(typed, removable, f"entry in {kind.capitalize()}")
    entry = on_sheets().get(id_of(name))
    if entry:
        return giving_up.give_up(turn, hero, entry)
    if name in list_of(hero, kind):
        list_of(hero, kind).remove(name)
        return []
    return picks.remove(hero, name)


def _removable_names(hero: Hero, kind: Kind) -> list[str]:
    """What `-Name` can remove: any name in this list, and the book's names anywhere on the sheet."""
    in_this_list = list_of(hero, kind)
    known_names = [name for name in (*hero.moves, *hero.specials) if id_of(name) in on_sheets()]
    known_names += picks.chosen_for(hero, picks.editable_asks(hero))
    return [*in_this_list, *(name for name in known_names if name not in in_this_list)]


def _warnings(turn: Turn, hero: Hero, entry: Feature) -> list[Result]:
    """The ways in which taking an entry goes beyond the book."""
    warnings: list[Result] = []
    book = playbook_called(hero.playbook)
    is_on_offer = any(entry in question.options for question in questions.open_questions(turn, hero))
    if book and entry.id not in book.has and not is_on_offer:
        warnings.append(remarks.FromAnotherPlaybook(entry=entry.id, own_playbook=book.name))
    if needs(entry, hero):
        warnings.append(remarks.RequirementsUnmet(name=entry.name, unmet=unmet(entry, hero)))
    if is_full(hero, entry):
        warnings.append(remarks.BoxesAreFull(entry=entry.id, boxes=entry.boxes))
    return warnings


class ListEdited(Result):
    kind = "list edited"

    field: str
    added: list[str]
    removed: list[str]

    def words(self, turn: Turn) -> str:
        """Such as `Moves +Payback, −Guardian`. The mark `+4 HP` has a sign of its own, which is dropped."""
        changes = [f"+{name.lstrip('+')}" for name in self.added]
        changes += [f"−{name.lstrip('+')}" for name in self.removed]
        return f"{self.field.capitalize()} {', '.join(changes)}"
