"""New characters: copied from a paper sheet, or built on a panel."""

import re

from bot.core import names
from bot.core.card import Card, Control, Menu, Option, Shortcut, Tone
from bot.core.documents import Named
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters import finishing
from bot.games.stonetop.characters.playbooks import taking
from bot.games.stonetop.characters.sheet import hero_heading, main_figures, sheet, stat_figures
from bot.games.stonetop.characters.stats import read_stats
from bot.games.stonetop.content.playbook import playbooks
from bot.games.stonetop.state import STAT_NAMES, STATS, Hero


def create(turn: Turn, new: NewCharacter) -> Card:
    """Make a character at once if the stats were typed, and otherwise open the panel that places them."""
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
    card.footer = "/character set changes anything here."
    card.controls.append(_outfit_button(hero))
    return card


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
    """The panel on which a player places a new character's stats."""

    kind = "stonetop.creation"
    version = 2
    draft = True

    playbook: str
    owner: int
    stats: dict[str, int] = dict.fromkeys(STATS, 0)

    @property
    def owned_by(self) -> int | None:
        return self.owner

    def show(self, turn: Turn) -> Card:
        book = playbooks()[self.playbook]
        controls: list[Control] = []
        for value in dict.fromkeys(book.stats):  # the values to place, such as +2, +1, +1, +0, +0 and -1
            if value != 0:  # Whichever stats are left get +0.
                controls.append(self._stat_menu(value, book.stats.count(value)))
        controls.append(self.button("Create", "create", "success"))
        controls.append(self.button("Cancel", "cancel", "secondary"))
        return Card(
            f"{self.name}, the {self.playbook}",
            [
                book.about,
                dotted(f"HP {book.hp}/{book.hp}", f"Damage {book.damage}"),
                f"Place {', '.join(map(signed, book.stats))}:",
                stat_figures(self.stats),
            ],
            footer="Create goes on to the background, possessions and moves.",
            controls=controls,
            private=True,
        )

    def _stat_menu(self, value: int, count: int) -> Menu:
        """A menu for the `count` stats that get this value."""
        options = [
            Option(stat, f"{stat} {signed(value)}", STAT_NAMES[stat], chosen=self.stats[stat] == value)
            for stat in STATS
        ]
        question = f"Which stat gets {signed(value)}?"
        if count > 1:
            question = f"Which two stats get {signed(value)}?"
        return self.menu(question, f"stat:{value}", options, least=count, most=count)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == "cancel":
            self.close(turn)
            return Card(self.name, ["No character was made."], private=True)
        if answer.action == "create":
            return self._create(turn)
        self._place(int(answer.action.removeprefix("stat:")), answer.values)
        return self.show(turn)

    def _place(self, value: int, chosen_stats: list[str]) -> None:
        """Give a value to the chosen stats, and take the value from any other stat."""
        for stat in STATS:
            if stat in chosen_stats:
                self.stats[stat] = value
            elif self.stats[stat] == value:
                self.stats[stat] = 0

    def _create(self, turn: Turn) -> Card:
        """The character is in play from here on, and a second panel asks the playbook's questions."""
        values = playbooks()[self.playbook].stats
        if sorted(self.stats.values()) != sorted(values):
            raise Refusal(f"Place all of {', '.join(map(signed, values))} first, each on a stat of its own.")
        self.close(turn)
        hero = _add_hero(turn, self.name, self.owner, self.playbook, self.stats)
        return Card(
            dotted("New character", hero.name),
            [hero_heading(hero), main_figures(turn, hero), stat_figures(hero.stats)],
            footer="The sheet follows once it is finished.",
            tone=Tone.GOOD,
            controls=[Shortcut("Finish sheet", "finish", hero.id), _outfit_button(hero)],
            then=[finishing.start_asking(turn, hero, "finish", results=[])],
        )
