"""The forms of the introductions. Each form has a function for its fields, and one that takes its answers.

A function that takes answers returns the lines that say what changed.
"""

import re

from bot.common.story import notes
from bot.common.story.notes import NOTES, Filing
from bot.core import fields, limits, names
from bot.core.card import Blank, Choice, FormField, options_of
from bot.core.refusal import Refusal
from bot.core.text import clip, listing, split_list, tidy, unstopped
from bot.core.turn import Turn
from bot.games.stonetop.characters import ties
from bot.games.stonetop.people.residents import STONETOP
from bot.games.stonetop.state import Hero, Tie

HOME = "Home"  # the relation of a character's tie to their own house

_MOST_PEOPLE = 5  # in one answer
_AND = re.compile(r"\s+(?:and|&)\s+", re.IGNORECASE)
_DESCRIPTION = re.compile(
    r"""
    ^(?i:my|our|his|her|their|who)\s  # as in `Bryn, my sister`
    | ^(?:the|a|an)\s  # as in `Bryn, the smith`; with a capital, `The Widow` is a name
    | [():] | \s[-–—]\s  # as in `Bryn (a smith)` and `Bryn - a smith`
    """,
    re.VERBOSE,
)
_WORDS_FOR_PASSING = ("nobody", "no one", "none", "pass")
_NOTHING_SAID_YET = "Named in the introductions."  # the text of a new note, if the player gave none


# Something to remember


def story_fields() -> list[FormField]:
    return [Blank("story", "What should your sheet's notes keep?", required=True, long=True)]


def take_story(hero: Hero, typed: dict[str, str]) -> list[str]:
    story = tidy(typed.get("story", ""), "The story", limits.NOTE)
    if story not in hero.notes:
        fields.notes("Notes", hero, "notes").put(f"+{story}")
    return [f"In the sheet's notes: {clip(story, 120)}"]


# People in the village


def villager_fields(question: str) -> list[FormField]:
    return [
        Blank("names", "Their name, or several with commas between", hint=question, required=True),
        Blank("about", "Anything else, such as their work or a trait", long=True),
    ]


def take_villagers(turn: Turn, hero: Hero, relation: str, typed: dict[str, str]) -> list[str]:
    """Tie the character to each person who is named. Anyone who has no sheet is filed as a resident."""
    filed_names = []
    for name in _read_names(typed.get("names", "")):
        tie = ties.tie_to(turn, relation, name)
        if tie.sheet == hero.id:
            raise Refusal(f"The question asks for someone other than {hero.name}.")
        if not tie.sheet:
            tie.name = _file(turn, name, typed.get("about", ""), Filing("person", STONETOP))
            filed_names.append(tie.name)
        ties.add_tie(hero, tie)
    lines = [_tie_line(turn, hero, relation)]
    if filed_names:
        lines.append(f"Filed in the notes: {listing(filed_names)}")
    return lines


def _read_names(typed: str) -> list[str]:
    """The names in text such as `Bryn, Nia and Old Tegid`."""
    typed_names = split_list(_AND.sub(",", unstopped(typed)))
    if not typed_names:
        raise Refusal("Give at least one name.")
    if len(typed_names) > _MOST_PEOPLE:
        raise Refusal(f"One answer can name {_MOST_PEOPLE} people. Answer again for the others.")
    for name in typed_names:
        if names.fold(name) in _WORDS_FOR_PASSING:
            raise Refusal("To pass on a question, leave it unanswered.")
        if _DESCRIPTION.search(name):
            raise Refusal(f"“{clip(name, 60)}” is not only a name. Put the rest in the second box.")
    return [tidy(name) for name in typed_names]


def _file(turn: Turn, name: str, typed_text: str, filing: Filing) -> str:
    """Put someone or somewhere in the public notes, and return the name as the note spells it."""
    note = NOTES.exact_namesake(turn, name, secret=False)
    if note and note.home:  # Naming someone does not move them from where they live.
        filing = Filing(filing.category)
    if typed_text.strip():
        text = tidy(typed_text, "A note", limits.NOTE)
    elif note:
        text = note.paragraphs[0]  # `notes.file` does not add a paragraph that the note has already.
    else:
        text = _NOTHING_SAID_YET
    return notes.file(turn, name, text, filing, secret=False).name


def _tie_line(turn: Turn, hero: Hero, relation: str) -> str:
    return f"{relation}: {listing(ties.tied_names(turn, hero, relation)) or 'nobody'}"


# The other characters


def other_heroes(turn: Turn, hero: Hero) -> list[Hero]:
    return [other for other in turn.in_play(Hero) if other.id != hero.id]


def party_fields(turn: Turn, hero: Hero, relation: str, question: str) -> list[FormField]:
    names_by_id = {other.id: other.name for other in other_heroes(turn, hero)}
    if not names_by_id:
        raise Refusal("No other character is in play, so there is nobody to ask.")
    tied_ids = [tie.sheet for tie in hero.ties if tie.relation == relation]
    options = options_of(names_by_id, tied_ids)
    return [Choice("who", "Who says that it is them?", options, least=0, most=len(options), hint=question)]


def take_party(turn: Turn, hero: Hero, relation: str, chosen_ids: list[str]) -> list[str]:
    """Tie the character to each other character who was chosen, and untie each who was not chosen."""
    for other in other_heroes(turn, hero):
        tie = Tie(relation=relation, sheet=other.id)
        if other.id in chosen_ids:
            ties.add_tie(hero, tie)
        elif tie in hero.ties:
            hero.ties.remove(tie)
    return [_tie_line(turn, hero, relation)]


# A home in the village


def home_fields() -> list[FormField]:
    return [
        Blank(
            "place",
            "What is the place called?",
            hint="The house by the cistern",
            required=True,
            most=limits.NAME,
        ),
        Blank("about", "Where is it, and what is it like?", long=True),
    ]


def take_home(turn: Turn, hero: Hero, typed: dict[str, str]) -> list[str]:
    """File the character's home among the places. The new home takes the place of any earlier home."""
    name = _file(turn, tidy(typed.get("place", "")), typed.get("about", ""), Filing("place"))
    hero.ties = [tie for tie in hero.ties if tie.relation != HOME]
    hero.ties.append(Tie(relation=HOME, name=name))
    return [_tie_line(turn, hero, HOME), f"Filed in the notes: {name}"]
