"""A character's insert and its choices, for `/character set`."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.core import fields, limits, names
from bot.core.card import Card
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks import picks
from bot.games.stonetop.characters.undead import choosing, inserts, questions
from bot.games.stonetop.characters.undead.describing import marks_heading, names_of
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.insert import INSERT_NAMES, Insert, InsertEntry, entries_with_ids
from bot.games.stonetop.content.insert import inserts as all_inserts
from bot.games.stonetop.item_state import MAX_WORDS
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.state import Hero

_NONE = "none"


def insert_fields(turn: Turn, hero: Hero) -> list[Field]:
    """The Insert field, and the fields of whichever insert the character has."""
    return [_insert_field(turn, hero), *choice_fields(turn, hero)]


def choice_fields(turn: Turn, hero: Hero) -> list[Field]:
    """The fields that a character has only while they have an insert."""
    insert = inserts.insert_of(hero)
    if insert is None:
        return []

    undeath = hero.undeath
    all_fields = [_marks_field(turn, hero, insert)]
    all_fields.append(fields.number(f"{marks_heading(insert)} to choose", undeath, "marks_due", 0, MAX_WORDS))
    if insert.purposes:
        all_fields.append(_purpose_field(hero, insert))
        all_fields.append(_worded_field(hero, questions.PURPOSE_NAMES))
        all_fields.append(fields.number("Consequences to clear", undeath, "clears_due", 0, MAX_WORDS))
    if insert.has_tether:
        all_fields.append(_worded_field(hero, questions.TETHER))
        all_fields.append(fields.flag("Dispersed", undeath, "dispersed"))
    if questions.fares_of(hero):
        all_fields.append(replace(_worded_field(hero, questions.FARE), values=questions.fares_of(hero)))
    if insert.has_master:
        all_fields += [
            _worded_field(hero, questions.MASTER),
            replace(_worded_field(hero, questions.IMPULSE), values=insert.impulses),
            fields.flag("Task", undeath, "has_task"),
            _crossed_off_field(hero, insert),
            fields.number("Marks to cross off", undeath, "cross_offs_due", 0, MAX_WORDS),
            fields.number("Rewards to choose", undeath, "rewards_due", 0, MAX_WORDS),
        ]
    return all_fields


def _with_results(
    turn: Turn, hero: Hero, name: str, shown: Callable[[], str], rule: Callable[[str], list[Result]]
) -> Field:
    """A field whose card has the results of its rule, and asks whatever is then open."""
    results: list[Result] = []

    def put(typed: str) -> None:
        results.extend(rule(typed))

    def add_consequences(card: Card) -> None:
        card.lines += in_lines(turn, results)
        choosing.ask_on_card(turn, hero, card)

    return Field(name, shown, put, add_consequences=add_consequences)


def _insert_field(turn: Turn, hero: Hero) -> Field:
    def shown() -> str:
        insert = inserts.insert_of(hero)
        if insert is None:
            return _NONE
        return insert.name

    def set_insert(typed: str) -> list[Result]:
        if fields.means_nothing(typed):
            return inserts.give_up_insert(turn, hero)
        name = names.choose(typed, INSERT_NAMES, "insert")
        return inserts.take_insert(turn, hero, all_inserts()[id_of(name)])

    return replace(_with_results(turn, hero, "Insert", shown, set_insert), values=[*INSERT_NAMES, _NONE])


def _worded_field(hero: Hero, key: str) -> Field:
    return fields.text(questions.WORDED_ANSWERS[key], hero.undeath, key, limits.NAME)


def _purpose_field(hero: Hero, insert: Insert) -> Field:
    purposes = {purpose.name: purpose for purpose in entries_with_ids(insert.purposes)}

    def shown() -> str:
        if not hero.undeath.purpose:
            return _NONE
        return names_of([hero.undeath.purpose])[0]

    def put(typed: str) -> None:
        hero.undeath.purpose = names.resolve(typed, purposes, "Terrible Purpose").id

    return Field("Terrible Purpose", shown, put, values=list(purposes), aliases=["purpose"])


# Lists of marks


def _marks_field(turn: Turn, hero: Hero, insert: Insert) -> Field:
    """`+Name` gains a mark with all that comes of it, and `-Name` takes that back."""
    name = marks_heading(insert)
    if insert.has_master and picks.has_marks(hero):  # Potential for Greatness has a field called Marks.
        name = f"{insert.name}'s {name}"

    def change_marks(typed: str) -> list[Result]:
        wanted_ids = _edited_ids(insert, hero.undeath.marks, typed)
        results = []
        for mark in entries_with_ids(hero.undeath.marks):
            if mark.id not in wanted_ids:
                results += inserts.lose_mark(turn, hero, mark)
        for mark in entries_with_ids(wanted_ids):
            if mark.id not in hero.undeath.marks:
                results += inserts.gain_mark(turn, hero, mark)
        return results

    field = _with_results(turn, hero, name, lambda: _listed(hero.undeath.marks), change_marks)
    return replace(field, values=_suggested_edits(insert, hero.undeath.marks), is_list=True)


def _crossed_off_field(hero: Hero, insert: Insert) -> Field:
    undeath = hero.undeath

    def put(typed: str) -> None:
        wanted_ids = _edited_ids(insert, undeath.crossed_off, typed)
        for mark in entries_with_ids(wanted_ids):
            if mark.id in undeath.marks:
                raise Refusal(
                    f"{hero.name} has {mark.name}, so it cannot be crossed off. See {code('/sheet')}."
                )
            if mark.id not in undeath.crossed_off:
                undeath.cross_offs_due = max(undeath.cross_offs_due - 1, 0)
        undeath.crossed_off = wanted_ids

    suggestions = _suggested_edits(insert, undeath.crossed_off)
    return Field("Crossed off", lambda: _listed(undeath.crossed_off), put, values=suggestions, is_list=True)


def _listed(mark_ids: list[str]) -> str:
    return ", ".join(_without_comma(name) for name in names_of(mark_ids)) or _NONE


def _without_comma(name: str) -> str:
    """Speak Truth, Whisper Secrets has a comma, which would split a list."""
    return name.replace(",", "")


def _suggested_edits(insert: Insert, held_ids: list[str]) -> list[str]:
    additions = [f"+{mark.name}" for mark in entries_with_ids(insert.marks) if mark.id not in held_ids]
    return additions + [f"-{name}" for name in names_of(held_ids)]


def _edited_ids(insert: Insert, held_ids: list[str], typed: str) -> list[str]:
    """The ids that a list of marks has after a typed change, or after a whole new list."""
    marks_by_name: dict[str, InsertEntry] = {mark.name: mark for mark in entries_with_ids(insert.marks)}
    for name in marks_by_name:
        typed = re.sub(re.escape(name), _without_comma(name), typed, flags=re.IGNORECASE)
    _, edits = fields.list_edits(typed, held=[])
    wanted_ids = []
    if edits and fields.is_change(typed):
        wanted_ids = list(held_ids)
    for is_removal, typed_name in edits:
        mark = names.resolve(typed_name, marks_by_name, insert.mark_word)
        if is_removal and mark.id in wanted_ids:
            wanted_ids.remove(mark.id)
        elif not is_removal and mark.id not in wanted_ids:
            wanted_ids.append(mark.id)
    return wanted_ids
