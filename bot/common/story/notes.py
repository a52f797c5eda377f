"""/note: notes about people, places and threats, which can be found by any word in them."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from bot.common.list_pages import page_of
from bot.common.story.shelf import Shelf
from bot.common.text_pages import page_index_of, page_of_lines
from bot.core import fields, limits, names
from bot.core.card import Card, Section, ShortcutMenu, Tone, options_of
from bot.core.documents import Facts, Named
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.core.shortcuts import NUMBER
from bot.core.text import clip, code, dotted, italic, listing, plural, tidy
from bot.core.turn import Turn

# The names of the shortcuts
READ = "note"
READ_PRIVATELY = "note-privately"
LIST = "note-list"

_PAGE_HEIGHT = 20  # lines on a phone
_LONGEST_PASSAGE = 550  # characters, which about fill a page
_NAMES_ON_A_PAGE = 20
_MOST_EXCERPTS = 3  # on the card of a search
_MOST_NAMED_WITHOUT_EXCERPT = 6
_EXCERPT_LENGTH = 120  # characters
_MOST_SUGGESTED = 3  # similar names that a footer or a refusal offers

# What a note is about. The commands call this `kind`.
Category = Literal["person", "place", "other"]
_HEADINGS: dict[Category, str] = {"person": "People", "place": "Places", "other": "Other notes"}
_SECRET_HEADING = "Secret"
# A pattern for the argument of the `LIST` shortcut: the index of a page, after any category and a colon.
LIST_ARGUMENT = f"(({'|'.join(_HEADINGS)}):)?{NUMBER}"


class StoryNote(Named):
    """A note that everybody can read, and that the campaign's GMs and players can add to."""

    kind = "note"
    version = 2
    bulky = True

    paragraphs: list[str] = Field(min_length=1, max_length=limits.NOTE_LENGTH)
    category: Category = "other"
    home: str = Field(default="", max_length=limits.NAME)  # where a person lives

    def facts(self, *, secrets: bool) -> Facts:
        return {"": list(self.paragraphs), "Kind": self.category, "Home": self.home}


class SecretNote(StoryNote):
    """A note that only GMs can read and add to."""

    kind = "note.secret"
    secret = True


NOTES = Shelf("note", StoryNote, SecretNote, limits.NOTES)


@dataclass(frozen=True)
class Filing:
    """Where a note is to be listed. A value that is None stays as the note has it."""

    category: Category | None = None
    home: str | None = None  # empty for no home

    @classmethod
    def typed(cls, category: Category | None, typed_home: str | None) -> "Filing":
        """Read the options of `/note add`. Whatever is given a home is a person."""
        if typed_home is None:
            return cls(category)
        if fields.means_nothing(typed_home):
            return cls(category, "")
        if category not in (None, "person"):
            raise Refusal(
                f"Only a person has a {code('home')}. Leave that out, or use {code('kind:person')}."
            )
        return cls("person", tidy(typed_home, "A home"))

    def apply_to(self, note: StoryNote) -> None:
        if self.category is not None:
            note.category = self.category
        if self.home is not None:
            note.home = self.home
        if note.category != "person":
            note.home = ""


_AS_IT_IS = Filing()


def add(
    turn: Turn, name: str, text: str, secret: bool | None, replace: bool, filing: Filing = _AS_IT_IS
) -> Card:
    """Start a note, or add a paragraph to the note with that name. With `replace`, rewrite the note.

    A public note and a secret note can share a name, and their texts never mix. `who_sees.add_note` has
    tidied the name and the text.
    """
    turn.require_gm_or_player("write a note")
    note = NOTES.with_name(turn, name, secret)
    if note is None or (secret is not None and secret != note.secret):
        card = _start(turn, name, text, secret, filing)
    elif replace:
        note.paragraphs = [text]
        filing.apply_to(note)
        card = _card(turn, note, "Note rewritten")
    else:
        _append(note, text)
        filing.apply_to(note)
        card = _card(turn, note, "Note", _page_of_last_paragraph(turn, note))
    card.logged = [text]  # The card may show older paragraphs too, but the history keeps only the new text.
    return card


def refile(turn: Turn, name: str, secret: bool | None, filing: Filing) -> Card:
    """`/note add` with no text: change only where a note is listed."""
    turn.require_gm_or_player("write a note")
    note = NOTES.with_name(turn, name, secret)
    if note is None or (secret is not None and secret != note.secret):
        raise Refusal(f"A new note needs some {code('text')}.")
    if filing == _AS_IT_IS:
        raise Refusal(f"Give some {code('text')} to add, or a {code('kind')} or a {code('home')} to set.")
    filing.apply_to(note)
    line = dotted(f"Listed under {_HEADINGS[note.category]}", _where_they_live(note))
    return Card(dotted("Note", note.name), [line], secret=note.secret)


def file(turn: Turn, name: str, text: str, filing: Filing, *, secret: bool) -> StoryNote:
    """For other rules: start a note, or add to the note with that name unless the note has the text."""
    turn.require_gm_or_player("write a note")
    note = NOTES.exact_namesake(turn, name, secret=secret)
    if note is None:
        note = NOTES.add(turn, secret, name=name, paragraphs=[text])
    elif note.category not in ("other", filing.category):
        raise Refusal(
            f"The notes have {note.name} as a {note.category}. "
            f"Choose another name, or change the note's {code('kind')} with {code('/note add')}."
        )
    elif text not in note.paragraphs:
        _append(note, text)
    filing.apply_to(note)
    return note


def ties_to(turn: Turn, note: StoryNote) -> Sequence[str]:
    """What the note's person or place is to the characters, as their sheets have it."""
    return turn.game.part(Sheets).ties(turn, note.name)


def show(turn: Turn, typed: str | None, category: Category | None = None) -> Card:
    """Show the note with the typed name, or else search the notes. With nothing typed, list the notes.

    `category` narrows the list or the search.
    """
    if typed is None:
        return list_card(turn, category=category)
    for name, key in NOTES.visible(turn).items():
        if names.fold(name) == names.fold(typed):
            return _card_with_secret_namesake(turn, turn.campaign.get(StoryNote, key))
    return _search_card(turn, typed, category)


def read(turn: Turn, argument: str, *, private: bool) -> Card:
    """Show a page of a note, for a button or a menu. `argument` is the note's id, a colon, and an index."""
    note_id, _, page_index = argument.partition(":")
    if note_id not in NOTES.visible(turn).values():
        raise Refusal(f"That note is gone. {code('/note show')} lists those that are left.")
    return _card(turn, turn.campaign.get(StoryNote, note_id), "Note", int(page_index), private=private)


def remove(turn: Turn, typed: str) -> Card:
    """Remove a note, whose name must be typed in full."""
    turn.require_gm_or_player("remove a note")
    note = NOTES.find(turn, typed, exactly=True)
    turn.campaign.remove(note)
    excerpt = clip(note.paragraphs[0], _EXCERPT_LENGTH)
    return Card(dotted("Note removed", note.name), [excerpt], secret=note.secret)


def suggested(turn: Turn, *_: object) -> Iterable[str]:
    """The names of the notes that the actor may see, for autocomplete."""
    return NOTES.visible(turn)


def _start(turn: Turn, name: str, text: str, secret: bool | None, filing: Filing) -> Card:
    similar = NOTES.similar_names(turn, name, secret=bool(secret))
    note = NOTES.add(turn, bool(secret), name=name, paragraphs=[text])
    filing.apply_to(note)
    card = _card(turn, note, "New note")
    if similar:
        advice = f"If you meant to add to {listing(similar[:_MOST_SUGGESTED], 'or')}, undo this."
        card.footer = dotted(card.footer, advice)
    return card


def _append(note: StoryNote, text: str) -> None:
    if text in note.paragraphs:
        raise Refusal(f"{note.name} says that already. See {code('/note show')}.")
    length = sum(len(paragraph) for paragraph in note.paragraphs)
    if length + len(text) > limits.NOTE_LENGTH:
        raise Refusal(
            f"A note holds {limits.NOTE_LENGTH} characters. "
            f"Start another, or shorten this one with {code('replace')}."
        )
    note.paragraphs.append(text)


def _passages(paragraphs: list[str]) -> list[str]:
    """The paragraphs, with any that is too long for one page cut into pieces."""
    passages = []
    for paragraph in paragraphs:
        passages += textwrap.wrap(paragraph, _LONGEST_PASSAGE, break_on_hyphens=False)
    return passages


def _where_they_live(note: StoryNote) -> str:
    if not note.home:
        return ""
    return f"Lives in {note.home}"


def _opening_lines(turn: Turn, note: StoryNote) -> list[str]:
    """What stands above the note's own text: a person's home, and any ties to the characters."""
    return [italic(line) for line in (_where_they_live(note), *ties_to(turn, note)) if line]


def _page_of_last_paragraph(turn: Turn, note: StoryNote) -> int:
    """The index of the page on which the note's last paragraph starts."""
    earlier_lines = _opening_lines(turn, note) + _passages(note.paragraphs[:-1])
    all_lines = earlier_lines + _passages(note.paragraphs[-1:])
    return page_index_of(all_lines, len(earlier_lines), _PAGE_HEIGHT)


def _card(turn: Turn, note: StoryNote, heading: str, page_index: int = 0, *, private: bool = False) -> Card:
    page = page_of_lines(_opening_lines(turn, note) + _passages(note.paragraphs), page_index, _PAGE_HEIGHT)
    card = Card(
        dotted(heading, note.name),
        list(page.items),
        footer=page.position,
        private=private,
        secret=note.secret,
    )
    if note.secret:
        card.tone = Tone.SECRET
    if card.private:
        card.controls = page.buttons(READ_PRIVATELY, f"{note.id}:")
    else:
        card.controls = page.buttons(READ, f"{note.id}:")
    return card


def _card_with_secret_namesake(turn: Turn, note: StoryNote) -> Card:
    """A note's card. A GM who asks for a public note also gets any secret note of the same name."""
    card = _card(turn, note, "Note")
    if not note.secret:
        namesake = NOTES.with_name(turn, note.name, secret=None)
        if namesake and namesake.secret:
            card.then.append(_card(turn, namesake, "Secret note"))
    return card


def _visible_notes(turn: Turn, category: Category | None) -> dict[str, StoryNote]:
    """The notes that the actor may see, by name. With a category, only the notes in that category."""
    notes_by_name = {}
    for name, key in NOTES.visible(turn).items():
        note = turn.campaign.get(StoryNote, key)
        if category in (None, note.category):
            notes_by_name[name] = note
    return notes_by_name


def _heading_of(note: StoryNote) -> str:
    """The heading under which the list has a note."""
    if note.secret:
        return _SECRET_HEADING
    return _HEADINGS[note.category]


def turn_list_page(turn: Turn, argument: str) -> Card:
    """Previous or Next, on the list. `argument` matches `LIST_ARGUMENT`."""
    category_name, _, page_index = argument.rpartition(":")
    categories: dict[str, Category] = {category: category for category in _HEADINGS}
    return list_card(turn, int(page_index), categories.get(category_name))


def list_card(turn: Turn, page_index: int = 0, category: Category | None = None) -> Card:
    """One page of the names of the notes that the actor may see, with a menu that opens any of them."""
    notes_by_name = _visible_notes(turn, category)
    if category and not notes_by_name:
        advice = f"{code('/note add')} with {code('kind')} lists a note there."
        return Card("Notes", [f"Nothing is listed under {_HEADINGS[category]}. {advice}"], private=True)
    if not notes_by_name:
        return Card("Notes", [f"There are none yet. {code('/note add')} starts one."], private=True)
    headings = [*_HEADINGS.values(), _SECRET_HEADING]
    names_in_order = sorted(notes_by_name, key=lambda name: headings.index(_heading_of(notes_by_name[name])))
    page = page_of(names_in_order, page_index, _NAMES_ON_A_PAGE)

    sections = []
    for heading in headings:
        listed = [name for name in page.items if _heading_of(notes_by_name[name]) == heading]
        if listed:
            sections.append(Section(heading, [", ".join(listed)]))
    argument_start = ""
    if category:
        argument_start = f"{category}:"
    return Card(
        "Notes",
        sections=sections,
        footer=page.position,
        controls=[menu_of(page.items, NOTES.visible(turn)), *page.buttons(LIST, argument_start)],
        private=True,
    )


def menu_of(note_names: Sequence[str], ids_by_name: Mapping[str, str]) -> ShortcutMenu:
    """A menu that opens any of the named notes in private."""
    labels = {f"{ids_by_name[name]}:0": name for name in note_names}
    return ShortcutMenu("Read a note", READ_PRIVATELY, options_of(labels))


def _search_card(turn: Turn, typed: str, category: Category | None) -> Card:
    """The only note that has the typed words, or an excerpt from each of several. Refuses if none has."""
    visible = NOTES.visible(turn)
    words = list(dict.fromkeys(names.fold(typed).split()))
    matching_notes: dict[str, StoryNote] = {}
    if words:
        for name, note in _visible_notes(turn, category).items():
            if _has_every_word(" ".join([name, note.home, *note.paragraphs]), words):
                matching_notes[name] = note
    found_names = list(matching_notes)

    if not found_names:
        advice = f"{code('/note show')} lists them all."
        near_names = names.near(typed, visible)
        if near_names:
            advice = f"Did you mean {listing(near_names[:_MOST_SUGGESTED], 'or')}?"
        searched = "No note"
        if category:
            searched = f"No note under {_HEADINGS[category]}"
        raise Refusal(f"{searched} mentions “{clip(typed, 80)}”. {advice}")
    private = turn.is_gm  # The words that a GM searches for may themselves be a secret.
    if len(found_names) == 1:
        return _card(turn, matching_notes[found_names[0]], "Note", private=private)
    sections = [
        Section(name, [_excerpt(matching_notes[name], words[0])]) for name in found_names[:_MOST_EXCERPTS]
    ]
    other_names = found_names[_MOST_EXCERPTS:]
    if len(other_names) > _MOST_NAMED_WITHOUT_EXCERPT:
        sections.append(Section("And", [f"{len(other_names)} more"]))
    elif other_names:
        sections.append(Section("And", [", ".join(other_names)]))
    menu = menu_of(found_names, visible)
    return Card(plural(len(found_names), "note"), sections=sections, controls=[menu], private=private)


def _excerpt(note: StoryNote, word: str) -> str:
    """The start of the first paragraph that has the word, or else the start of the note's first paragraph."""
    for paragraph in note.paragraphs:
        if _has_every_word(paragraph, [word]):
            return clip(paragraph, _EXCERPT_LENGTH)
    return clip(note.paragraphs[0], _EXCERPT_LENGTH)


def _has_every_word(text: str, folded_words: list[str]) -> bool:
    """Whether each of the words starts a word in the text, or is the singular or plural of a word there."""
    folded_text = f" {names.fold(text)}"
    for word in folded_words:
        if f" {word}" in folded_text:
            continue
        # A singular and its plural start with the same two letters. That test spares most texts the stemming.
        if f" {word[:2]}" not in folded_text or names.place_in(text, word) < 0:
            return False
    return True
