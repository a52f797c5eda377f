"""Introductions: the rounds in which a table meets its characters at the first session.

Each character has a card of their own, and the table takes each round in turn. The card stores only its
round. The answers go on the sheet and in the notes, so each answer can be undone by itself.
"""

from typing import Literal, get_args

from bot.core.card import Card, Form, FormField, Reply, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters import describing, ties
from bot.games.stonetop.content.people import Introduction, introduction_of
from bot.games.stonetop.people import introduction_forms as forms
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import Hero

Round = Literal["self", "work", "story", "villagers", "party", "home"]
_ROUNDS: tuple[Round, ...] = get_args(Round)
_ROUNDS_BY_NAME: dict[str, Round] = {name: name for name in _ROUNDS}

# A button that turns to a round has the action `turn:` and the round. A form and its button share an action:
# the round, a colon, and the relation that is asked about, if the round has several questions.
_TURN = "turn"
_DONE = "done"

_LONGEST_ANSWER_SHOWN = 40  # characters
_LONGEST_APPEARANCE_SHOWN = 200


def start(turn: Turn, hero_id: str) -> Card:
    """The Introductions button. A card that is already open is posted again, at the round it had reached."""
    name = turn.campaign.get(Hero, hero_id).name
    hero = turn.controlled_character(Hero, name)  # refuses an actor who may not act for the character
    slot = f"stonetop.introductions:{hero.id}"
    panel = Introductions.in_slot(turn, slot)
    if panel is None:
        panel = Introductions(characters=[hero.id], slot=slot).open(turn)
    return panel.show(turn)


class Introductions(Personal):
    kind = "stonetop.introductions"
    draft = True

    round: Round = "self"

    def _hero(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.character_id)

    def _introduction(self, turn: Turn) -> Introduction:
        hero = self._hero(turn)
        introduction = introduction_of(hero.playbook)
        if introduction is None:
            raise Refusal(f"The book has no introductions for {hero.name}'s playbook.")
        return introduction

    # The card

    def show(self, turn: Turn) -> Card:
        hero = self._hero(turn)
        introduction = self._introduction(turn)
        position = _ROUNDS.index(self.round)
        card = Card(dotted("Introductions", hero.name), footer=f"Round {position + 1} of {len(_ROUNDS)}")
        if self.round == "self":
            self._draw_self(card, hero)
        elif self.round == "work":
            self._draw_work(card, hero)
        elif self.round == "story":
            card.lines += [introduction.story, f"Book I, p. {introduction.page}, has lists to pick from."]
            card.controls.append(self.button("Write it down", "story:", "secondary"))
        elif self.round == "villagers":
            card.lines.append("Answer a question by naming villagers. Go round until everyone passes.")
            self._draw_questions(turn, card, introduction.villagers, "Answer")
        elif self.round == "party":
            self._draw_party(turn, card, introduction)
        else:
            self._draw_home(turn, card, hero)

        if position > 0:
            card.controls.append(self.button("Previous", f"{_TURN}:{_ROUNDS[position - 1]}", "secondary"))
        if position + 1 < len(_ROUNDS):
            card.controls.append(self.button("Next", f"{_TURN}:{_ROUNDS[position + 1]}"))
        else:
            card.controls.append(self.button("Done", _DONE, "success"))
        return card

    def _draw_self(self, card: Card, hero: Hero) -> None:
        card.lines.append("Tell the table who you are.")
        about = {
            "Pronouns": hero.pronouns,
            "Background": hero.background,
            "Origin": hero.place_of_origin,
            "Appearance": clip(hero.appearance, _LONGEST_APPEARANCE_SHOWN),
        }
        for label, value in about.items():
            card.lines.append(f"{bold(label)}: {value or 'not said yet'}")
        card.hint = "Everyone takes a round before anyone presses Next. Ask each other questions as you go."
        card.controls.append(self.button("Describe", "self:", "secondary"))

    def _draw_work(self, card: Card, hero: Hero) -> None:
        card.lines.append(
            "What do you own that others do not? Besides farming, what do you do for the village?"
        )
        if hero.specials:
            card.lines.append(f"{bold('Special possessions')}: {listing(hero.specials)}")
        card.controls.append(self.button("Write it down", "work:", "secondary"))

    def _draw_party(self, turn: Turn, card: Card, introduction: Introduction) -> None:
        if not forms.other_heroes(turn, self._hero(turn)):
            card.lines.append("This round has questions for the other characters, and there are none yet.")
            return
        card.lines.append("Ask the other characters a question. Go round until everyone passes.")
        self._draw_questions(turn, card, introduction.party, "Ask")

    def _draw_questions(self, turn: Turn, card: Card, questions: dict[str, str], label: str) -> None:
        """A numbered line for each question, with the answers so far, and a button with the same number."""
        for number, (relation, question) in enumerate(questions.items(), start=1):
            line = f"{number}. {question}"
            answers = ties.tied_names(turn, self._hero(turn), relation)
            if answers:
                line += f" {bold(clip(listing(answers), _LONGEST_ANSWER_SHOWN))}"
            card.lines.append(line)
            card.controls.append(self.button(f"{label} {number}", f"{self.round}:{relation}", "secondary"))

    def _draw_home(self, turn: Turn, card: Card, hero: Hero) -> None:
        card.lines.append("Where in the village do you live?")
        card.lines += [bold(name) for name in ties.tied_names(turn, hero, forms.HOME)]
        card.controls.append(self.button("Name your home", "home:", "secondary"))

    # Answers

    def blank_form(self, turn: Turn, action: str) -> Form:
        title = dotted("Introductions", self._hero(turn).name)
        return self.form(title, action, self._form_fields(turn, action))

    def _form_fields(self, turn: Turn, action: str) -> list[FormField]:
        """The fields for the round that `action` names. The card may since have turned to another round."""
        hero = self._hero(turn)
        introduction = self._introduction(turn)
        form_round, _, relation = action.partition(":")
        if form_round == "self":
            return [*describing.identity_blanks(hero), describing.appearance_blank(hero)]
        if form_round in ("work", "story"):
            return forms.story_fields()
        if form_round == "villagers" and relation in introduction.villagers:
            return forms.villager_fields(introduction.villagers[relation])
        if form_round == "party" and relation in introduction.party:
            return forms.party_fields(turn, hero, relation, introduction.party[relation])
        if form_round == "home":
            return forms.home_fields()
        raise Refusal(f"That question is no longer asked. {code('/pending')} shows what is.")

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.is_from_form:
            return self._take_form(turn, answer)
        if answer.action == _DONE:
            return self._finish(turn)
        verb, _, next_round = answer.action.partition(":")
        if verb == _TURN:
            self.round = _ROUNDS_BY_NAME[next_round]
            return self.show(turn)
        return self.blank_form(turn, answer.action)

    def _take_form(self, turn: Turn, answer: Answer) -> Card:
        hero = self._hero(turn)
        form_round, _, relation = answer.action.partition(":")
        if form_round == "self":
            changes = in_lines(turn, describing.describe(turn, hero, answer.typed))
        elif form_round == "villagers":
            changes = forms.take_villagers(turn, hero, relation, answer.typed)
        elif form_round == "party":
            changes = forms.take_party(turn, hero, relation, answer.chosen.get("who", []))
        elif form_round == "home":
            changes = forms.take_home(turn, hero, answer.typed)
        else:
            changes = forms.take_story(hero, answer.typed)

        card = self.show(turn)
        card.logged = changes
        went_in_the_sheets_notes = form_round in ("work", "story")
        card_has_turned = form_round != self.round
        if went_in_the_sheets_notes or card_has_turned:  # The round's own lines do not show the answer.
            card.working = changes
        if form_round == "villagers":
            card.hint = f"Those you name join the Residents, on {code('/steading show')}."
        _add_tied_sheets_to_subjects(turn, hero)
        return card

    def _finish(self, turn: Turn) -> Card:
        hero = self._hero(turn)
        hero.introduced = True
        self.close(turn)
        _add_tied_sheets_to_subjects(turn, hero)
        return Card(
            dotted("Introductions", hero.name),
            [f"The table has met {hero.name}.", *ties.tie_lines(turn, hero)],
            hint=f"When everyone is done, the GM opens the year with {code('/season to:spring')}.",
            tone=Tone.GOOD,
        )


def _add_tied_sheets_to_subjects(turn: Turn, hero: Hero) -> None:
    """The card may name any sheet that the character has a tie to.

    Erasure takes a sheet's name out of the history only where the sheet is among an entry's subjects.
    """
    turn.subjects.update(tie.sheet for tie in hero.ties if tie.sheet)
