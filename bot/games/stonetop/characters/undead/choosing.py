"""The card that asks which insert a character takes, and then whatever the insert leaves to choose.

An insert is an addition to the playbook of a character who lingers after death, such as the Ghost. An insert
is "only written down" if the sheet lists the names of its moves, but the character has not taken the insert.
"""

from collections.abc import Sequence

from bot.core.card import FORM_SIZE, Card, Choice, Form, Reply, Row
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.undead import questions
from bot.games.stonetop.characters.undead.inserts import (
    insert_of,
    inserts_written_down,
    lose_humanity,
    take_insert,
)
from bot.games.stonetop.content.arcanum import printed_arcanum
from bot.games.stonetop.content.insert import inserts
from bot.games.stonetop.held_arcana import forced_fates
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.state import Hero

_TAKE = "take"
_OPEN_FORM = "open"
_FORM = "form"
_LOSE_HUMANITY = "end"
_NOTHING_LEFT = "There is nothing left to choose."


def ask_which_insert(turn: Turn, hero: Hero) -> Card:
    """The Lingers on button, which follows a miss at Death's Door."""
    prompt = _prompt_for(turn, hero)
    prompt.lingers = True
    return prompt.show(turn)


def ask_open_questions(turn: Turn, hero: Hero, follow_ups: list[Card]) -> None:
    """Add a card with the insert's open questions to `follow_ups`, if any question is open."""
    if hero.in_play and questions.has_something_to_choose(hero):
        follow_ups.append(_prompt_for(turn, hero).show(turn))


def ask_on_card(turn: Turn, hero: Hero, card: Card) -> None:
    """Add the insert's open questions, if there are any, to a card that is being posted anyway."""
    if hero.in_play and questions.has_something_to_choose(hero):
        _prompt_for(turn, hero).add_questions(hero, card)


def open_from_sheet(turn: Turn, hero_id: str) -> Card:
    """The sheet's button, for an insert with something to choose or an insert that is only written down."""
    hero = turn.controlled_character(Hero, turn.campaign.get(Hero, hero_id).name)
    if not questions.has_something_to_choose(hero) and not inserts_written_down(hero):
        raise Refusal(f"{_NOTHING_LEFT} {code('/character set')} changes an insert and its choices.")
    return _prompt_for(turn, hero).show(turn)


def _prompt_for(turn: Turn, hero: Hero) -> "InsertChoices":
    """Find or open the character's one prompt. All its cards share the prompt, so an old card still works."""
    slot = f"stonetop.insert:{hero.id}"
    prompt = InsertChoices.in_slot(turn, slot)
    if prompt is None:
        prompt = InsertChoices(characters=[hero.id], slot=slot).open(turn)
    return prompt


def _tether_to_arcanum(hero: Hero) -> None:
    """An arcanum whose consequence has made somebody a Ghost is that Ghost's tether."""
    consequence = forced_fates(hero).get("ghost")
    if consequence and hero.undeath.insert == "ghost":
        hero.undeath.tether = printed_arcanum(consequence.arcanum_id).name


class InsertChoices(Personal):
    kind = "stonetop.insert_choices"
    is_debt = True
    form_actions = frozenset({_FORM})

    lingers: bool = False  # the character has refused to die, and may take any insert

    @property
    def optional(self) -> bool:
        return False

    def _hero(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.character_id)

    def _inserts_on_offer(self, hero: Hero) -> list[str]:
        if hero.undeath.insert:
            return []
        if self.lingers:
            # An arcanum's consequence can decide what the character becomes. Then only that is offered.
            forced_ids = [insert_id for insert_id in inserts() if insert_id in forced_fates(hero)]
            return forced_ids or list(inserts())
        return [insert.id for insert in inserts_written_down(hero)]

    def _has_anything_to_ask(self, hero: Hero) -> bool:
        return bool(self._inserts_on_offer(hero)) or questions.has_something_to_choose(hero)

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if not obstacle and not self._has_anything_to_ask(self._hero(turn)):
            return f"{_NOTHING_LEFT} See {code('/sheet')}."
        return obstacle

    # The card

    def show(self, turn: Turn) -> Card:
        return self._card(turn, results=[])

    def _card(self, turn: Turn, results: Sequence[Result]) -> Card:
        hero = self._hero(turn)
        insert = insert_of(hero)
        card = Card(dotted("Lingers on", hero.name))
        card.lines = [line[0].upper() + line[1:] for line in in_lines(turn, results)]
        if insert:
            card.title = dotted(insert.name, hero.name)
        for insert_id in self._inserts_on_offer(hero):
            offered = inserts()[insert_id]
            button = self.button(offered.name, f"{_TAKE}:{insert_id}")
            card.rows.append(Row(offered.about, [button]))
        if hero.in_play:
            self.add_questions(hero, card)
        return card

    def add_questions(self, hero: Hero, card: Card) -> None:
        """A lone list of options is a menu on the card. Anything more is a form."""
        open_questions = questions.open_questions(hero)
        if len(open_questions) == 1 and isinstance(open_questions[0], Choice):
            [question] = open_questions
            assert isinstance(question, Choice)
            card.lines.append(f"{question.label} is still to choose.")
            card.controls.append(self.menu(question.label, question.key, question.options))
        elif open_questions:
            card.lines.append("The insert has choices to make.")
            card.controls.append(self.button("Make the choices", _OPEN_FORM))
        elif questions.has_no_mark_left_to_gain(hero):
            self._offer_loss_of_humanity(hero, card)

    def _offer_loss_of_humanity(self, hero: Hero, card: Card) -> None:
        """Offer the button that takes the character out of play, and hands the character to the GM."""
        insert = insert_of(hero)
        assert insert
        label = "Final Consequence"
        if insert.has_master:
            label = "Unholy Vessel"
        card.lines.append(f"A {insert.mark_word} is due, and none is left. That leaves {bold(label)}.")
        card.controls.append(self.button(label, _LOSE_HUMANITY, "danger"))

    def blank_form(self, turn: Turn, action: str) -> Form:
        hero = self._hero(turn)
        insert = insert_of(hero)
        open_questions = questions.open_questions(hero)
        if insert is None or not open_questions:
            raise Refusal(f"That has been answered. {code('/pending')} shows what is open.")
        return self.form(insert.name, _FORM, open_questions[:FORM_SIZE])

    # Answering

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == _OPEN_FORM:
            return self.blank_form(turn, _FORM)
        hero = self._hero(turn)
        verb, _, insert_id = answer.action.partition(":")
        if verb == _TAKE:
            self.lingers = False
            results = take_insert(turn, hero, inserts()[insert_id])
            _tether_to_arcanum(hero)
        elif verb == _LOSE_HUMANITY:
            hero.undeath.marks_due = 0
            results = lose_humanity(turn, hero)
        elif verb == _FORM:
            results = self._answer_form(turn, hero, answer)
        else:  # a menu, whose action is its question's key
            results = questions.answer_question(turn, hero, verb, answer.values[0])

        if not hero.in_play or not self._has_anything_to_ask(hero):
            self.close(turn)
        card = self._card(turn, results)
        if verb == _FORM:
            card.hint = f"{code('/move')} makes the insert's moves, and {code('/help')} explains them."
        return card

    def _answer_form(self, turn: Turn, hero: Hero, answer: Answer) -> list[Result]:
        """Take the answers to the open questions. The GM may have answered some since the form opened."""
        results = []
        for question in self.blank_form(turn, _FORM).fields:
            if question.key in answer.chosen:
                results += questions.answer_question(turn, hero, question.key, answer.chosen[question.key][0])
            elif question.key in answer.typed:
                results += questions.answer_question(turn, hero, question.key, answer.typed[question.key])
        return results
