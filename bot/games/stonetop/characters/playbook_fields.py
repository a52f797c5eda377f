"""A character's playbook, moves, background, special possessions and picks, for `/character set`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.core import fields, limits, names
from bot.core.card import Card
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import bold, code
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts, finishing, ties
from bot.games.stonetop.characters.playbooks import list_edits, picks, questions, typed_entries
from bot.games.stonetop.characters.playbooks.giving_up import AnswerWatch
from bot.games.stonetop.characters.playbooks.remarks import TotalArmorChanged
from bot.games.stonetop.characters.playbooks.requirements import GREATNESS
from bot.games.stonetop.characters.playbooks.writing_down import list_of, write_down
from bot.games.stonetop.characters.undead.describing import offer_real_insert
from bot.games.stonetop.characters.undead.inserts import insert_of
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.people import home_names
from bot.games.stonetop.content.playbook import NAMES, Kind, asks, features, listable_options, playbook_called
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero


def playbook_fields(turn: Turn, hero: Hero) -> list[Field]:
    choice_fields = [
        _playbook_field(turn, hero),
        _list_field(turn, hero, "moves"),
        replace(_list_field(turn, hero, "possessions"), aliases=["special possessions"]),
        _background_field(turn, hero),
        _picks_field(turn, hero, "Picks", picks.editable_asks(hero), aliases=["invocations", "topics"]),
    ]
    if picks.has_marks(hero):
        aliases = ["Potential for Greatness", "greatness"]
        choice_fields.append(_picks_field(turn, hero, "Marks", [asks()[GREATNESS]], aliases))
    return [
        *choice_fields,
        _instinct_field(hero),
        fields.text("Appearance", hero, "appearance"),
        fields.text("Pronouns", hero, "pronouns", limits.NAME),
        _origin_field(hero),
        ties.ties_field(turn, hero),
        fields.flag("Introduced", hero, "introduced", aliases=["introductions"]),
        fields.words("Wounds", hero, "wounds"),
        fields.number("Moves to choose", hero, "moves_due", high=limits.ITEMS),
        fields.number("Counted HP", hero, "hp_counted_already"),
        fields.words("Used up", hero, "used_up"),
    ]


class _Edit:
    """Runs a field's rule, and then puts the rule's results and any newly opened questions on the card."""

    def __init__(self, turn: Turn, hero: Hero, rule: Callable[[str], list[Result]]) -> None:
        self._turn = turn
        self._hero = hero
        self._rule = rule
        self._results: list[Result] = []
        self._due_before: dict[str, int] = {}

    def put(self, typed: str) -> None:
        turn, hero = self._turn, self._hero
        self._due_before = finishing.dues(turn, hero)
        counter_watch = counts.CounterWatch(turn, hero)
        armor_before = inventory.armor(turn, hero)

        for result in self._rule(typed):
            if result not in self._results:
                self._results.append(result)
        armor_after = inventory.armor(turn, hero)
        if armor_after != armor_before:
            self._results.append(TotalArmorChanged(before=armor_before, after=armor_after))
        self._results += counter_watch.changes()

    def add_consequences(self, card: Card) -> None:
        # The card asks only the questions that this edit opened. The others are left for later.
        later = finishing.unaffected_questions(self._turn, self._hero, self._due_before)
        later += [questions.MOVES, questions.POSSESSIONS]  # Whoever removes a move may not want another.
        finishing.ask_on_card(self._turn, self._hero, card, self._results, later)
        offer_real_insert(self._hero, card)


# Playbook, background and instinct


def _playbook_field(turn: Turn, hero: Hero) -> Field:
    book_before = playbook_called(hero.playbook)

    def add_consequences(card: Card) -> None:
        book = playbook_called(hero.playbook)
        if book is None or book is book_before:
            return
        if book.id not in hero.gifts_due:
            hero.gifts_due.append(book.id)
        AnswerWatch(turn, hero).drop_unsupported()  # the answers to questions that are no longer asked
        card.lines.append(
            f"Their moves and figures stay as they were. A {book.name} starts with HP {book.hp} and "
            f"a {book.damage}, and {bold('Finish sheet')}, on {code('/sheet')}, gives the rest."
        )

    text_field = fields.text("Playbook", hero, "playbook", limits.NAME, required=True)
    return replace(text_field, values=NAMES, add_consequences=add_consequences)


def _background_field(turn: Turn, hero: Hero) -> Field:
    edit = _Edit(turn, hero, partial(list_edits.set_background, turn, hero))
    return Field(
        "Background",
        lambda: hero.background or "none",
        edit.put,
        values=[background.name for background in _own_entries(hero, "backgrounds")],
        add_consequences=edit.add_consequences,
    )


def _instinct_field(hero: Hero) -> Field:
    """The name of one of the playbook's instincts is written out in full. Other words stay as typed."""
    text_field = fields.text("Instinct", hero, "instinct")
    instincts = {}
    book = playbook_called(hero.playbook)
    if book:
        instincts = book.instincts
    insert = insert_of(hero)
    if insert:
        instincts = insert.instincts

    def put(typed: str) -> None:
        hero.undeath.instinct_due = False
        name = names.in_full(typed, instincts)
        if name:
            text_field.put(f"{name}, {instincts[name]}")
        else:
            text_field.put(typed)

    return replace(text_field, put=put, values=list(instincts))


def _origin_field(hero: Hero) -> Field:
    text_field = fields.text("Origin", hero, "place_of_origin", limits.NAME)
    return replace(text_field, values=home_names(), aliases=["place of origin"])


def _own_entries(hero: Hero, kind: Kind) -> list[Feature]:
    book = playbook_called(hero.playbook)
    if book is None:
        return []
    return book.entries(kind)


# Moves and special possessions


def _list_field(turn: Turn, hero: Hero, kind: Kind) -> Field:
    """The field for the moves, or for the special possessions.

    `+Name` takes an entry with the HP, gear and followers that it gives, and `-Name` takes all that back.
    A whole list replaces the names on the sheet, and gives nothing.
    """

    def change_list(typed: str) -> list[Result]:
        _, edits = fields.list_edits(typed_entries.without_commas_in_names(typed), held=[])
        if edits and fields.is_change(typed):
            return list_edits.edit_list(turn, hero, kind, edits)
        return write_down(turn, hero, kind, [name for is_removal, name in edits if not is_removal])

    edit = _Edit(turn, hero, change_list)
    return Field(
        kind.capitalize(),
        lambda: ", ".join(list_of(hero, kind)) or "none",
        edit.put,
        values=_list_suggestions(hero, kind),
        is_list=True,
        add_consequences=edit.add_consequences,
    )


def _list_suggestions(hero: Hero, kind: Kind) -> list[str]:
    """Suggest edits to a list. `+Name` for the character's own playbook comes first, and then `-Name`."""
    held_names = list_of(hero, kind)
    suggestions = []
    for entry in _own_entries(hero, kind):
        if entry.repeats or entry.name not in held_names:
            suggestions.append(f"+{entry.name}")
    suggestions += [f"-{name}" for name in held_names]
    if kind == "moves":
        suggestions += [f"+{option.name}" for option in listable_options().values()]
    suggestions += [f"+{entry.name}" for entry in features(kind).values()]
    return suggestions


# Picks and marks


def _picks_field(turn: Turn, hero: Hero, name: str, field_asks: list[Ask], aliases: list[str]) -> Field:
    """A field for the answers to some of the character's questions."""
    edit = _Edit(turn, hero, partial(_change_picks, turn, hero, field_asks))
    return Field(
        name,
        lambda: ", ".join(picks.chosen_for(hero, field_asks)) or "none",
        edit.put,
        values=_pick_suggestions(hero, field_asks),
        aliases=aliases,
        is_list=True,
        add_consequences=edit.add_consequences,
    )


def _pick_suggestions(hero: Hero, field_asks: list[Ask]) -> list[str]:
    """Suggest `+Name` and `-Name`. The mark `+4 HP` has a sign of its own, which is dropped."""
    chosen = picks.chosen_for(hero, field_asks)
    suggestions = []
    for ask in field_asks:
        for option in ask.options:
            if option.repeats or option.name not in chosen:
                suggestions.append(f"+{option.name.lstrip('+')}")
    return suggestions + [f"-{name.lstrip('+')}" for name in chosen]


def _change_picks(turn: Turn, hero: Hero, field_asks: list[Ask], typed: str) -> list[Result]:
    """`+Name` adds and `-Name` removes. A list replaces the answers to the questions that it answers."""
    _, typed_edits = fields.list_edits(typed, held=[])
    edits = [(is_removal, _option_name(hero, field_asks, part)) for is_removal, part in typed_edits]

    replaced_asks = []
    if not edits:  # `none` was typed
        replaced_asks = field_asks
    elif not fields.is_change(typed):
        typed_names = {name for _, name in edits}
        replaced_asks = [ask for ask in field_asks if typed_names.intersection(picks.option_names([ask]))]
    results = []
    for name in picks.chosen_for(hero, replaced_asks):
        results += picks.remove(hero, name)

    for is_removal, name in edits:
        if not is_removal:
            results += picks.add(turn, hero, name)
        elif name in picks.chosen_for(hero, field_asks):
            results += picks.remove(hero, name)
        else:
            raise Refusal(f"{name} is not among {hero.name}'s picks. See {code('/sheet')}.")
    return results


def _option_name(hero: Hero, field_asks: list[Ask], typed: str) -> str:
    """The name of the option that was typed. Refuses any name that these questions do not offer."""
    offered = picks.option_names(field_asks)
    name = picks.option_called(hero, typed)
    if name and name in offered:
        return name
    hint = "A stat, an item or a follower's figure is set by its own name."
    return names.choose(typed, offered, "pick", hint)
