"""The panel that asks a playbook's questions: for a new character, and at Level Up."""

from collections.abc import Collection
from typing import Literal

from bot.common.list_pages import page_of
from bot.common.sheet_card import as_new_sheet
from bot.common.text_pages import height_of, in_pages
from bot.core.card import (
    MENU_SIZE,
    Card,
    Control,
    Form,
    Reply,
    Row,
    Section,
    Shortcut,
    ShortcutMenu,
    Tone,
    options_of,
)
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer, Personal, verb_of
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts, describing, question_forms, review
from bot.games.stonetop.characters.answer_lines import answer_lines
from bot.games.stonetop.characters.playbooks import companions, taking, vacancies
from bot.games.stonetop.characters.playbooks.questions import INSERT_BY_QUESTION, Question, open_questions
from bot.games.stonetop.characters.sheet import sheet
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import playbooks
from bot.games.stonetop.results import AnyResult, Result, in_lines, without_erased
from bot.games.stonetop.state import Hero

# Why the panel is asking: to finish the whole sheet, for a new level, or after `/character set`.
Occasion = Literal["finish", "level", "edit"]

_TITLES: dict[Occasion, str] = {"finish": "Finish sheet", "level": "Level Up", "edit": "Sheet"}
# In lines on a phone
_MOST_HEIGHT_WITH_SUMMARIES = 11  # If the panel's text would be taller, the summaries wait behind Read them.
_READING_PAGE_HEIGHT = 18


def dues(turn: Turn, hero: Hero) -> dict[str, int]:
    """How many picks each open question is owed, by the question's id."""
    return {question.id: question.due for question in open_questions(turn, hero)}


def unaffected_questions(turn: Turn, hero: Hero, dues_before: dict[str, int]) -> list[str]:
    """The ids of the questions that were open before a change, and to which the change added no pick."""
    dues_now = dues(turn, hero)
    return [question_id for question_id, due in dues_now.items() if due <= dues_before.get(question_id, 0)]


def finish_sheet(turn: Turn, hero_id: str) -> Card:
    """The Finish sheet button: give what the sheet is owed, and ask all that is still open."""
    name = turn.campaign.get(Hero, hero_id).name
    hero = turn.controlled_character(Hero, name)  # refuses an actor who may not act for the character
    counter_watch = counts.CounterWatch(turn, hero)
    results = [*taking.give_gifts_due(turn, hero), *counter_watch.changes()]
    if open_questions(turn, hero):
        return start_asking(turn, hero, "finish", results)
    lines = in_lines(turn, results)
    if not lines:
        lines = ["Nothing is left to choose."]
    return Card(dotted("Sheet", hero.name), lines, private=True)


def start_asking(
    turn: Turn, hero: Hero, occasion: Occasion, results: list[Result], later: Collection[str] = ()
) -> Card:
    """Report some results, and ask every open question whose id is not in `later`."""
    return _new_panel(turn, hero, occasion, results, later).card_after(turn, results)


def ask_on_card(turn: Turn, hero: Hero, card: Card, results: list[Result], later: Collection[str]) -> None:
    """Do as `start_asking` does, on the card of the `/character set` that brought the results."""
    _new_panel(turn, hero, "edit", results, later).draw_on(turn, card)


def _new_panel(
    turn: Turn, hero: Hero, occasion: Occasion, results: list[Result], later: Collection[str]
) -> "Finishing":
    """Make a panel. The panel is opened, and so stored, only if it has something to ask."""
    panel = Finishing(characters=[hero.id], occasion=occasion, results=results, later=list(later))
    # A character has two slots, so that a Level Up or an edit does not replace an open Finish sheet panel.
    panel.slot = f"stonetop.finishing:{hero.id}:{panel.is_for_whole_sheet}"
    if panel.question(turn):
        panel.open(turn)
    return panel


class AtLevel(Result):
    kind = "at level"

    level: int

    def words(self, turn: Turn) -> str:
        return bold(f"Level {self.level}")


class Finishing(Personal):
    kind = "stonetop.finishing"
    version = 2
    draft = True
    form_actions = frozenset({"described", "answered-together"})

    occasion: Occasion
    results: list[AnyResult] = []  # what the card reports above its question
    later: list[str] = []  # the ids of the open questions that this panel does not ask
    playbook: str = ""  # whose moves the menu lists, when a question offers the moves of several playbooks
    answers: int = 0  # Every answer changes this count, so undo must take the answers back newest first.

    @property
    def is_for_whole_sheet(self) -> bool:
        """Whether the panel is finishing a whole sheet.

        Such a panel is private, reports only its latest answer, and posts the sheet at the end.
        """
        return self.occasion == "finish"

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.results = without_erased(self.results, erased_user)

    def _hero(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.character_id)

    def _questions_left(self, turn: Turn) -> list[Question]:
        questions = open_questions(turn, self._hero(turn))
        return [question for question in questions if question.id not in self.later]

    def question(self, turn: Turn) -> Question | None:
        """The question to ask now, if any is left."""
        questions = self._questions_left(turn)
        if not questions:
            return None
        return questions[0]

    def _questions_to_ask_together(self, turn: Turn) -> list[Question]:
        """The questions of the Answer together form, which only a whole sheet's panel has."""
        if not self.is_for_whole_sheet:
            return []
        return question_forms.those_for_a_form(self._questions_left(turn))

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if obstacle:
            return obstacle
        if self.question(turn) is None:
            return "That has all been chosen."
        return ""

    # The card

    def show(self, turn: Turn) -> Card:
        title = dotted(_TITLES[self.occasion], self._hero(turn).name)
        card = Card(title, tone=Tone.GOOD, private=self.is_for_whole_sheet)
        self.draw_on(turn, card)
        if self.occasion == "level":
            card.rows.append(review.reminder(self.character_id))
        return card

    def draw_on(self, turn: Turn, card: Card) -> None:
        """Add the panel's results and its question to a card."""
        if self.is_for_whole_sheet:
            card.lines += answer_lines(turn, self.results)
        else:
            card.lines += in_lines(turn, self.results)
        if self.occasion == "level":  # to say why some moves are not offered
            card.lines += vacancies.reminders(turn, self._hero(turn))
        question = self.question(turn)
        if question is None:
            card.lines += companions.naming_reminders(turn, self._hero(turn))
            return

        summaries = _summaries(self._listed_options(question))
        summaries_fit = not summaries or height_of([*card.lines, *summaries]) <= _MOST_HEIGHT_WITH_SUMMARIES
        offers_a_form = len(self._questions_to_ask_together(turn)) > 1
        if offers_a_form:
            questions_left = f"{len(self._questions_left(turn))} questions are left."
            card.rows.append(Row(questions_left, [self.button("Answer together", "together")]))
        # Read them has the options of all the form's questions, so the card need not show any.
        summaries_wait = offers_a_form or not summaries_fit
        lines = [_how_many(question)]
        if not summaries_wait:
            lines += summaries
        card.sections.append(Section(question.text, lines))

        card.controls += self._menus(question)
        if summaries_wait and self._reading_pages(turn):
            card.controls.append(self.button("Read them", _action("read", question), "secondary"))
        card.controls.append(self.button("Later", _action("later", question), "secondary"))
        # Asking who the crew or the companion is needs no By hand, as the menu has “None of them”.
        if question.id not in INSERT_BY_QUESTION:
            card.controls.append(self.button("By hand", _action("hand", question), "secondary"))
        if self.is_for_whole_sheet:
            card.controls.append(self.button("Describe", "describe", "secondary"))

    def _reading_pages(self, turn: Turn) -> list[Section]:
        """The pages of Read them, which cover the present question and the questions of the form."""
        questions = self._questions_left(turn)[:1]
        for question in self._questions_to_ask_together(turn):
            if question not in questions:
                questions.append(question)

        pages = []
        for question in questions:
            summaries = _summaries(self._listed_options(question))
            if summaries:
                pages += [
                    Section(question.text, lines) for lines in in_pages(summaries, _READING_PAGE_HEIGHT)
                ]
        return pages

    def reading_card(self, turn: Turn, page_index: int) -> Card:
        """The private card of Read them: one page of the options' summaries."""
        pages = self._reading_pages(turn)
        if not pages:
            raise _answered_already()
        page = page_of(pages, page_index, size=1)
        [section] = page.items
        controls = page.buttons("read-options", f"{self.id}:")
        first_pages: dict[str, int] = {}  # the index of each question's first page, by the question's text
        for index, other_section in enumerate(pages):
            first_pages.setdefault(other_section.title, index)
        if len(first_pages) > 1:
            options = options_of({f"{self.id}:{index}": text for text, index in first_pages.items()})
            controls.append(ShortcutMenu("Go to a question", "read-options", options, in_place=True))
        return Card(section.title, section.lines, footer=page.position, controls=controls, private=True)

    def _listed_options(self, question: Question) -> list[Feature]:
        """The options that go in the menu. Too many moves of other playbooks are listed by playbook."""
        if not _needs_playbook_menu(question):
            return question.options[:MENU_SIZE]
        if self.playbook not in question.playbooks:
            return []
        book = playbooks()[self.playbook]
        return [move for move in question.options if move.id in book.has][:MENU_SIZE]

    def _menus(self, question: Question) -> list[Control]:
        menus: list[Control] = []
        if _needs_playbook_menu(question):
            books = options_of({name: name for name in question.playbooks}, [self.playbook])
            menus.append(self.menu("From which playbook?", _action("book", question), books))

        choices = question_forms.options_for(self._listed_options(question))
        if not choices:
            return menus
        most = question.due
        if question.one_at_a_time:
            most = 1
        least = 1
        if question.spare:
            least = min(question.enough, most, len(choices))
        menus.append(self.menu(question.text, _action("pick", question), choices, least, most))
        return menus

    def card_after(self, turn: Turn, new_results: list[Result]) -> Card:
        """The card after a step that brought these results. With nothing left to ask, the panel closes."""
        card = self.show(turn)
        card.logged = in_lines(turn, new_results)
        if card.controls:
            return card
        if self.id:  # A panel that never had a question was never opened, and has no id.
            self.close(turn)

        hero = self._hero(turn)
        has_been_used = self.is_for_whole_sheet or self.answers > 0
        if has_been_used and open_questions(turn, hero):
            card.footer = f"Finish sheet, on {code('/sheet')}, has what is still to choose."
        if self.is_for_whole_sheet:
            card.lines.append("That is all for now.")
            card.hint = f"{code('/character set')} changes anything on a sheet."
            finished_sheet = sheet(turn, hero)
            finished_sheet.controls.append(Shortcut("Outfit", "outfit", hero.id, style="primary"))
            card.then.append(as_new_sheet(turn, hero, finished_sheet))
        return card

    # Answers

    def blank_form(self, turn: Turn, action: str) -> Form:
        hero = self._hero(turn)
        if action == "described":
            return self.form("Describe", action, describing.blanks(turn, hero))

        questions = self._questions_to_ask_together(turn)
        if not questions:
            raise _answered_already()
        fields = question_forms.fields_for(turn, hero, questions)
        return self.form(dotted("Finish sheet", hero.name), action, fields)

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        hero = self._hero(turn)
        if answer.action == "describe":  # the button
            return self.blank_form(turn, "described")
        if answer.action == "described":  # the filled form
            return self._report(turn, describing.describe(turn, hero, answer.typed))
        if answer.action == "together":  # the button
            return self.blank_form(turn, "answered-together")
        if answer.action == "answered-together":  # the filled form
            return self._report(turn, self._take_form(turn, answer))

        verb = verb_of(answer.action)
        question = self.question(turn)
        if question is None or answer.action != _action(verb, question):
            raise _answered_already()
        if verb == "read":
            card = self.reading_card(turn, page_index=0)
            card.fresh = True
            return card
        if verb == "book":  # From which playbook?
            self.playbook = answer.values[0]
            return self._report(turn, [])
        if verb == "later":
            self.later.append(question.id)
            return self._report(turn, [])
        self.answers += 1
        if verb == "hand":  # By hand: the player will enter the answer with `/character set`
            return self._report(turn, [taking.settle(hero, question)])
        return self._report(turn, self._pick(turn, question, answer.values))

    def _pick(self, turn: Turn, question: Question, option_names: list[str]) -> list[Result]:
        options = {option.name: option for option in question.options}
        if any(name not in options for name in option_names):
            raise _answered_already()

        hero = self._hero(turn)
        dues_before = dues(turn, hero)
        counter_watch = counts.CounterWatch(turn, hero)
        results = []
        for name in option_names:
            results += taking.answer(turn, hero, question, options[name])
        self._take_up_grown_questions(turn, dues_before)
        return [*results, *counter_watch.changes()]

    def _take_form(self, turn: Turn, answer: Answer) -> list[Result]:
        """Put the answers of the Answer together form on the sheet."""
        hero = self._hero(turn)
        dues_before = dues(turn, hero)
        counter_watch = counts.CounterWatch(turn, hero)
        questions = self._questions_to_ask_together(turn)
        results = question_forms.take_answers(turn, hero, questions, answer.chosen)
        results += describing.describe(turn, hero, answer.typed)
        self.answers += 1
        self._take_up_grown_questions(turn, dues_before)
        return [*results, *counter_watch.changes()]

    def _take_up_grown_questions(self, turn: Turn, dues_before: dict[str, int]) -> None:
        """Ask a question that was left for later after all, if the latest picks added to that question."""
        unaffected = unaffected_questions(turn, self._hero(turn), dues_before)
        self.later = [question_id for question_id in self.later if question_id in unaffected]

    def _report(self, turn: Turn, new_results: list[Result]) -> Card:
        if self.is_for_whole_sheet:
            self.results = list(new_results)
        else:
            self.results += new_results
        return self.card_after(turn, new_results)


def turn_reading_page(turn: Turn, argument: str) -> Card:
    """Previous or Next, after Read them. `argument` is the panel's id, a colon, and a page's index."""
    panel_id, _, page_index = argument.partition(":")
    panel = turn.campaign.find(Finishing, panel_id)
    if panel is None:
        raise _answered_already()
    return panel.reading_card(turn, int(page_index))


def _action(verb: str, question: Question) -> str:
    """A control's action names its question, so that a second click cannot answer the next question."""
    return f"{verb}:{question.id}:{question.due}"


def _answered_already() -> Refusal:
    return Refusal(f"That has been answered. {code('/pending')} has the next question.")


def _needs_playbook_menu(question: Question) -> bool:
    """Whether a question offers more of other playbooks' moves than one menu can hold."""
    return bool(question.playbooks) and len(question.options) > MENU_SIZE


def _summaries(options: list[Feature]) -> list[str]:
    return [taking.summary(option) for option in options if option.about]


def _how_many(question: Question) -> str:
    if question.spare:
        return f"Pick {question.enough} or {question.due}."
    if question.one_at_a_time and question.due > 1:
        return f"Pick {question.due}, one at a time."
    return f"Pick {question.due}."
