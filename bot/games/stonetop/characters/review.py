"""The last step of Level Up: looking again at a character's instinct and appearance."""

from bot.core.card import Blank, Card, Choice, Form, FormField, Option, Reply, Row, Shortcut
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters import describing
from bot.games.stonetop.characters.undead.inserts import insert_of
from bot.games.stonetop.content.playbook import playbook_called
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import Hero

SHORTCUT = "review"  # its argument is a character's id

_QUESTION = "Do your instinct and appearance still fit?"
_FORM = "reviewed"


def reminder(hero_id: str) -> Row:
    """The line of a Level Up card that offers the review."""
    return Row(_QUESTION, [Shortcut("Review", SHORTCUT, hero_id)])


def open_form(turn: Turn, hero_id: str) -> Form:
    """The Review button."""
    name = turn.campaign.get(Hero, hero_id).name
    hero = turn.controlled_character(Hero, name)  # refuses an actor who may not act for the character
    slot = f"stonetop.review:{hero.id}"
    review = Review.in_slot(turn, slot)
    if review is None:
        review = Review(characters=[hero.id], slot=slot).open(turn)
    return review.blank_form(turn, _FORM)


def _playbook_instincts(hero: Hero) -> dict[str, str]:
    """An undead insert's instincts take the place of the playbook's."""
    insert = insert_of(hero)
    if insert:
        return insert.instincts
    playbook = playbook_called(hero.playbook)
    if playbook is None:
        return {}
    return playbook.instincts


class Review(Personal):
    """Holds the form of the Review button."""

    kind = "stonetop.review"
    draft = True
    form_actions = frozenset({_FORM})

    def holds_a_choice(self, turn: Turn) -> bool:
        return False  # Closing the form is an answer too: nothing is to change.

    def show(self, turn: Turn) -> Card:
        hero = turn.campaign.get(Hero, self.character_id)
        return Card(dotted("Review", hero.name), [_QUESTION], controls=[self.button("Review", "open")])

    def blank_form(self, turn: Turn, action: str) -> Form:
        hero = turn.campaign.get(Hero, self.character_id)
        present_instinct = f"Now: {hero.instinct or 'none'}"
        form_fields: list[FormField] = []
        options = [Option(name, name, about) for name, about in _playbook_instincts(hero).items()]
        if options:
            label = "A new instinct from your playbook"
            form_fields.append(Choice("picked", label, options, least=0, hint=present_instinct, as_menu=True))
        form_fields.append(Blank("instinct", "A new instinct in your own words", hint=present_instinct))
        form_fields.append(describing.appearance_blank(hero))
        return self.form(dotted("Review", hero.name), action, form_fields)

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if not answer.is_from_form:
            return self.blank_form(turn, _FORM)
        hero = turn.campaign.get(Hero, self.character_id)
        typed = dict(answer.typed)
        picked = answer.chosen.get("picked")
        if picked:
            if typed.get("instinct", "").strip():
                raise Refusal("A character has one instinct. Pick one or write one, and clear the other.")
            typed["instinct"] = f"{picked[0]}, {_playbook_instincts(hero)[picked[0]]}"

        changes = in_lines(turn, describing.describe(turn, hero, typed))
        self.lapse(turn)  # The button opens a new review, so an undo need not bring this one back.
        title = dotted("Review", hero.name)
        if not changes:
            return Card(title, ["Instinct and appearance stay as they are."], private=True, fresh=True)
        return Card(title, changes, fresh=True)  # The Level Up card stays, as it may still have a question.
