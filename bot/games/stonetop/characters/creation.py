"""New characters: copied from a paper sheet, or built in a form."""

import re

from bot.common.sheet_card import as_new_sheet, buttons_for
from bot.core import names
from bot.core.card import Card, Choice, Form, Option, Reply, Shortcut, Tone
from bot.core.documents import Named
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import code, dotted, listing, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters import finishing, question_forms
from bot.games.stonetop.characters.playbooks import questions, taking
from bot.games.stonetop.characters.sheet import hero_heading, main_figures, sheet, stat_figures
from bot.games.stonetop.characters.stats import read_stats
from bot.games.stonetop.content.playbook import Playbook, playbooks
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import STAT_NAMES, STATS, Hero

_DECIDE_LATER = Option("later", "Decide later")


def create(turn: Turn, new: NewCharacter) -> Card:
    """Make a character at once if the stats were typed, and otherwise offer the form that places them."""
    typed_playbook = re.sub(r"(?i)^the ", "", new.archetype.strip())
    playbook = names.choose(typed_playbook, playbooks(), "playbook")
    if new.stats is None:
        panel = Creation(
            name=new.name,
            playbook=playbook,
            owner=new.owner,
            users=[turn.actor.id, new.owner],
            slot=f"stonetop.creation:{turn.actor.id}:{names.fold(new.name)}",
        )
        return panel.open(turn).show(turn)

    hero = _add_hero(turn, new.name, new.owner, playbook, read_stats(new.stats))
    card = sheet(turn, hero)
    card.title = dotted("New character", hero.name)
    card.tone = Tone.GOOD
    card.hint = f"{code('/character set')} changes anything on a sheet."
    card.controls.append(_outfit_button(hero))
    return as_new_sheet(turn, hero, card)


def _add_hero(turn: Turn, name: str, owner: int, playbook: str, stats: dict[str, int]) -> Hero:
    """Put a character in play, with the moves and possessions that everyone of the playbook starts with."""
    book = playbooks()[playbook]
    hero = Hero(
        name=name, owner=owner, playbook=playbook, stats=stats, hp=book.hp, max_hp=book.hp, damage=book.damage
    )
    turn.enlist(hero)
    taking.give(turn, hero, book.gift)
    return hero


def _outfit_button(hero: Hero) -> Shortcut:
    return Shortcut("Outfit", "outfit", hero.id, style="primary")


class Creation(Prompt, Named):
    """A character who is yet to be made. The Create form asks for the stats, background and instinct."""

    kind = "stonetop.creation"
    version = 2
    draft = True
    form_actions = frozenset({"created"})

    playbook: str
    owner: int
    stats: dict[str, int] = dict.fromkeys(STATS, 0)  # any stats that are placed when the form opens

    @property
    def owned_by(self) -> int | None:
        return self.owner

    @property
    def _book(self) -> Playbook:
        return playbooks()[self.playbook]

    def show(self, turn: Turn) -> Card:
        book = self._book
        backgrounds = [background.name for background in book.entries("backgrounds")]
        return Card(
            f"{self.name}, the {self.playbook}",
            [
                book.about,
                dotted(f"HP {book.hp}/{book.hp}", f"Damage {book.damage}"),
                f"Stats to place: {', '.join(map(signed, book.stats))}",
                f"Backgrounds: {listing(backgrounds, 'or')}",
            ],
            controls=[
                self.button("Create", "create", "success"),
                self.button("Read them", "read", "secondary"),
                self.button("Cancel", "cancel", "secondary"),
            ],
            private=True,
        )

    # The form

    def blank_form(self, turn: Turn, action: str) -> Form:
        choices = [self._stat_choice(value) for value in self._values_to_place()]
        for question in questions.first_questions(self._book):
            options = [*question_forms.options_for(question.options), _DECIDE_LATER]
            choices.append(Choice(question.id, question.text, options))
        return self.form(f"{self.name}, the {self.playbook}", action, choices)

    def _values_to_place(self) -> list[int]:
        """The playbook's different stat values, such as +2, +1 and -1. Whichever stats are left get +0."""
        return [value for value in dict.fromkeys(self._book.stats) if value != 0]

    def _stat_choice(self, value: int) -> Choice:
        """The question of which stats get a value."""
        count = self._book.stats.count(value)
        options = [Option(stat, stat, STAT_NAMES[stat], chosen=self.stats[stat] == value) for stat in STATS]
        label = f"Which stat gets {signed(value)}?"
        if count > 1:
            label = f"Which two stats get {signed(value)}?"
        return Choice(signed(value), label, options, least=count, most=count, as_menu=True)

    # Answers

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "cancel":
            self.close(turn)
            return Card(self.name, ["No character was made."], private=True)
        if answer.action == "read":
            summaries = [taking.summary(background) for background in self._book.entries("backgrounds")]
            return Card("Backgrounds", summaries, private=True, fresh=True)
        if answer.action == "create":  # the button; its form comes back as "created"
            return self.blank_form(turn, "created")
        return self._create(turn, answer.chosen)

    def _placed_stats(self, chosen: dict[str, list[str]]) -> dict[str, int]:
        stats = dict.fromkeys(STATS, 0)
        for value in self._values_to_place():
            for stat in chosen[signed(value)]:
                if stats[stat] != 0:
                    raise Refusal(
                        f"You gave {stat} both {signed(stats[stat])} and {signed(value)}. "
                        "Each value goes on a stat of its own."
                    )
                stats[stat] = value
        return stats

    def _create(self, turn: Turn, chosen: dict[str, list[str]]) -> Card:
        """The character is in play from here on, and a second panel asks the playbook's other questions."""
        self.close(turn)
        hero = _add_hero(turn, self.name, self.owner, self.playbook, self._placed_stats(chosen))
        results: list[Result] = []
        for question in questions.first_questions(self._book):
            if _DECIDE_LATER.value not in chosen[question.id]:
                results += question_forms.take_picks(turn, hero, question.id, chosen[question.id])

        lines = [hero_heading(hero), main_figures(turn, hero), stat_figures(hero.stats)]
        if hero.background:
            lines.append(f"Background: {hero.background}")
        return Card(
            dotted("New character", hero.name),
            lines,
            tone=Tone.GOOD,
            controls=[
                Shortcut("Finish sheet", "finish", hero.id),
                _outfit_button(hero),
                *buttons_for(turn, hero),
            ],
            then=[finishing.start_asking(turn, hero, "finish", results)],
        )
