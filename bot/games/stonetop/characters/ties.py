"""A character's ties to people and places, such as `Nearest family: Bryn`.

A tie is kept on the sheet, and not in the note that it points to, so that the tie is erased with the sheet.
"""

from bot.core import fields, names
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code, listing, tidy
from bot.core.turn import Turn
from bot.games.stonetop.results import name_of
from bot.games.stonetop.state import Hero, Sheet, Tie


def tie_to(turn: Turn, relation: str, name: str) -> Tie:
    """A tie to the sheet that has this whole name, or else to the name itself."""
    for sheet_name, sheet_id in turn.campaign.names(Sheet).items():
        if names.fold(sheet_name) == names.fold(name):
            turn.subjects.add(sheet_id)
            return Tie(relation=relation, sheet=sheet_id)
    return Tie(relation=relation, name=name)


def add_tie(hero: Hero, tie: Tie) -> None:
    if all(held.identity != tie.identity for held in hero.ties):
        hero.ties.append(tie)


def tied_name(turn: Turn, tie: Tie) -> str:
    """The present name of whoever, or whatever, a tie points to."""
    if tie.sheet:
        return name_of(turn, tie.sheet)
    return tie.name


def tied_names(turn: Turn, hero: Hero, relation: str) -> list[str]:
    return [tied_name(turn, tie) for tie in hero.ties if tie.relation == relation]


def tie_lines(turn: Turn, hero: Hero) -> list[str]:
    """A line for each relation, such as `Nearest family: Bryn and Nia`."""
    relations = dict.fromkeys(tie.relation for tie in hero.ties)
    return [f"{relation}: {listing(tied_names(turn, hero, relation))}" for relation in relations]


def ties_to_name(turn: Turn, name: str) -> list[str]:
    """What the person or place with this name is to each character, such as `To Wenna: Nearest family`."""
    phrases = []
    for hero in turn.campaign.all(Hero):
        relations = [
            tie.relation for tie in hero.ties if tie.name and names.fold(tie.name) == names.fold(name)
        ]
        if relations:
            phrases.append(f"To {hero.name}: {', '.join(relations)}")
    return phrases


def ties_by_words(turn: Turn, hero: Hero) -> dict[str, Tie]:
    """Each tie by the words in which `/character set` shows and takes the tie."""
    return {f"{tie.relation}: {tied_name(turn, tie)}": tie for tie in hero.ties}


def ties_field(turn: Turn, hero: Hero) -> Field:
    """`+Rival: Bryn` adds a tie, and `-Rival: Bryn` removes the tie."""

    def put(typed: str) -> None:
        turn.subjects.update(tie.sheet for tie in hero.ties if tie.sheet)  # The card may name any of them.
        kept, edits = fields.list_edits(typed, ties_by_words(turn, hero))
        if not kept:
            hero.ties = []
        for is_removal, entry in edits:
            if is_removal:
                hero.ties.remove(names.resolve(entry, ties_by_words(turn, hero), "tie"))
            else:
                add_tie(hero, _read_tie(turn, entry))

    return Field("Ties", lambda: ", ".join(ties_by_words(turn, hero)) or "none", put, is_list=True)


def _read_tie(turn: Turn, typed: str) -> Tie:
    relation, colon, name = typed.partition(":")
    if not colon:
        raise Refusal(f"A tie is a relation, a colon and a name, such as {code('+Rival: Bryn')}.")
    return tie_to(turn, tidy(relation, "A relation"), tidy(name))
