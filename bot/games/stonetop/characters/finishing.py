"""The panel that asks a playbook's questions, one at a time: for a new character, and at Level Up."""

from collections.abc import Collection

from bot.core import limits
from bot.core.card import (
    MENU_SIZE,
    Blank,
    Card,
    Control,
    Form,
    Option,
    Reply,
    Section,
    Shortcut,
    Tone,
    options_of,
)
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks import companions, taking
from bot.games.stonetop.characters.playbooks.questions import Question, open_questions
from bot.games.stonetop.characters.sheet import sheet
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import playbooks
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import Follower, Hero

_LISTED_UP_TO = 1100  # characters; longer summaries wait behind Read them
_NAMED = 3  # followers, on the form


def finish_sheet(turn: Turn, key: str) -> Card:
    hero = turn.controlled_character(Hero, turn.campaign.get(Hero, key).name)
    tally = counts.CounterWatch(turn, hero)
    lines = [*taking.start(turn, hero), *in_lines(turn, tally.changes())]
    if not open_questions(turn, hero):
        lines += companions.naming_reminders(turn, hero)
        return Card(dotted("Sheet", hero.name), lines or ["Nothing is left to choose."], private=True)
    return ask(turn, hero, "Finish sheet", lines, whole=True)


def dues(turn: Turn, hero: Hero) -> dict[str, int]:
    return {one.id: one.due for one in open_questions(turn, hero)}


def untouched(turn: Turn, hero: Hero, before: dict[str, int]) -> list[str]:
    """The questions that were open already, and that a change has added nothing to."""
    return [key for key, due in dues(turn, hero).items() if due <= before.get(key, 0)]


def ask(
    turn: Turn, hero: Hero, title: str, lines: list[str], later: Collection[str] = (), *, whole: bool = False
) -> Card:
    """Ask all that is open but `later`. With nothing to ask, it is only a card of these lines."""
    panel = Finishing(
        characters=[hero.id],
        title=dotted(title, hero.name),
        opening=[] if whole else lines,
        later=list(later),
        whole=whole,
        slot=f"stonetop.finishing:{hero.id}:{whole}",
    )
    return (panel.open(turn) if panel.question(turn) else panel).carry_on(turn, lines if whole else [])


def _summaries(options: list[Feature]) -> list[str]:
    return [f"{bold(one.name)}: {one.about}" for one in options if one.about]


def _how_many(question: Question) -> str:
    if question.enough < question.due:
        return f"Pick {question.enough} or {question.due}."
    return f"Pick {question.due}{'' if question.together or question.due == 1 else ', one at a time'}."


class Finishing(Personal):
    kind = "stonetop.finishing"
    draft = True

    title: str
    opening: list[str] = []
    later: list[str] = []  # the questions that it leaves
    whole: bool = False  # it goes through the whole sheet, in private, and posts that at the end
    playbook: str = ""  # whose moves it shows, of several
    answers: int = 0  # so far; each changes the panel, so none is undone from under one that came of it

    def _hero(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.characters[0])

    def question(self, turn: Turn) -> Question | None:
        return next((one for one in open_questions(turn, self._hero(turn)) if one.id not in self.later), None)

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or ("" if self.question(turn) else "That has all been chosen.")

    def _shelf(self, question: Question) -> list[Feature]:
        if len(question.options) <= MENU_SIZE:
            return question.options
        book = playbooks().get(self.playbook if self.playbook in question.playbooks else "")
        options = [one for one in question.options if not question.playbooks or (book and one.id in book.has)]
        return options[:MENU_SIZE]

    def show(self, turn: Turn) -> Card:
        card = Card(self.title, [*self.opening], tone=Tone.GOOD, private=self.whole)
        if (question := self.question(turn)) is None:
            return card
        # Each control says what it was made for, so that a second click cannot answer the next question.
        mark, options = f"{question.id}:{question.due}", self._shelf(question)
        most = question.due if question.together else 1
        summaries = _summaries(options)
        brief = sum(map(len, summaries)) <= _LISTED_UP_TO
        card.sections = [Section(question.text, [_how_many(question), *(summaries if brief else [])])]
        if question.playbooks and len(question.options) > MENU_SIZE:
            books = options_of({name: name for name in question.playbooks}, [self.playbook])
            card.controls.append(self.menu("From which playbook?", f"book:{mark}", books))
        if options:
            choices = [Option(one.name, one.name, clip(one.about, 100)) for one in options]
            least = min(question.enough if question.enough < question.due else 1, most, len(choices))
            card.controls.append(self.menu(question.text, f"pick:{mark}", choices, least, most))
        buttons = {} if brief else {f"read:{mark}": "Read them"}
        buttons |= {f"later:{mark}": "Later", f"hand:{mark}": "By hand"} | (
            {"describe": "Describe"} if self.whole else {}
        )
        controls: list[Control] = [
            self.button(label, action, "secondary") for action, label in buttons.items()
        ]
        card.controls += controls
        return card

    def carry_on(self, turn: Turn, news: list[str]) -> Card:
        card, hero = self.show(turn), self._hero(turn)
        card.lines += [*news, *companions.naming_reminders(turn, hero)]
        card.logged = news or self.opening
        if card.controls:
            return card
        if self.id:
            self.close(turn)
        if open_questions(turn, hero) and (self.whole or news):
            card.footer = "Finish sheet, on /sheet, has what is still to choose."
        if self.whole:
            finished = sheet(turn, hero)
            finished.controls.append(Shortcut("Outfit", "outfit", hero.id, style="primary"))
            card.lines.append(f"That is all for now. {code('/character set')} changes any of it.")
            card.then.append(finished)
        return card

    def _named(self, turn: Turn) -> list[Follower]:
        return [one for one in turn.followers(Follower, self._hero(turn)) if one.origin][:_NAMED]

    def blank_form(self, turn: Turn, action: str) -> Form:
        hero = self._hero(turn)
        blanks = [
            Blank("appearance", "Appearance", hero.appearance, "Age, voice, build and dress", long=True),
            Blank("instinct", "Instinct, if you would rather write your own", hero.instinct),
            *(
                Blank(one.id, clip(f"A name for {one.name}", 45), one.name, most=limits.NAME)
                for one in self._named(turn)
            ),
        ]
        return self.form("Describe", action, blanks)

    def _describe(self, turn: Turn, typed: dict[str, str]) -> list[str]:
        hero, lines = self._hero(turn), []
        for key in ("appearance", "instinct"):
            text = typed[key].strip() and tidy(typed[key], key.capitalize(), limits.NOTE)
            if text and text != getattr(hero, key):
                setattr(hero, key, text)
                lines.append(f"{key.capitalize()}: {text}")
        for one in self._named(turn):
            if typed.get(one.id, "").strip() and (name := turn.free_name(typed[one.id], one)) != one.name:
                lines.append(f"{one.name} is called {name}.")
                one.name = name
        return lines

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        hero, question = self._hero(turn), self.question(turn)
        action, _, mark = answer.action.partition(":")
        if action == "describe":
            return self.blank_form(turn, "described")
        if action == "described":
            return self.carry_on(turn, self._describe(turn, answer.typed))
        options = {one.name: one for one in question.options} if question else {}
        stale = action == "pick" and not options.keys() >= set(answer.values)
        if question is None or mark != f"{question.id}:{question.due}" or stale:
            raise Refusal(f"That has been answered. {code('/pending')} has the next question.")
        news, tally = [], counts.CounterWatch(turn, hero)
        if action == "read":
            return Card(question.text, _summaries(self._shelf(question)), private=True, fresh=True)
        if action == "book":
            self.playbook = answer.values[0]
        elif action == "later":
            self.later.append(question.id)
        elif action == "hand":
            taking.leave_to_hand(hero, question)
            news = [f"Not asked again: “{question.text}” {code('/character set')} enters whatever you have."]
        else:
            before, self.answers = dues(turn, hero), self.answers + 1
            news = [
                line for name in answer.values for line in taking.answer(turn, hero, question, options[name])
            ]
            same = untouched(turn, hero, before)
            self.later = [key for key in self.later if key in same]
        return self.carry_on(turn, [*news, *in_lines(turn, tally.changes())])
