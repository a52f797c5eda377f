"""New characters: copied from a paper sheet, or built on a panel."""

import re

from bot.core import names
from bot.core.card import Blank, Card, Control, Form, Option, Reply, Shortcut, Tone
from bot.core.documents import Named
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import clip, code, dotted, signed, split_list, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters import finishing
from bot.games.stonetop.characters.playbooks import taking
from bot.games.stonetop.characters.playbooks.requirements import has
from bot.games.stonetop.characters.sheet import sheet, stat_figures
from bot.games.stonetop.characters.stats import stat_named
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.playbook import on_sheets, playbooks
from bot.games.stonetop.state import HIGHEST, LOWEST, STAT_NAMES, STATS, Hero, Words


def read_stats(typed: str) -> dict[str, int]:
    """`2 1 1 0 0 -1` in sheet order, or `STR 2, DEX +1, …` in any order."""
    text = re.sub(r"([+-]) +", r"\1", typed.replace("−", "-").replace("–", "-"))
    numbers = [int(number) for number in re.findall(r"[+-]?\d{1,9}", text)]
    named = [stat_named(word) for word in re.findall(r"[^\W\d_]+", text)]
    if len(numbers) != len(STATS) or (named and sorted(named) != sorted(STATS)) or re.search(r"\d\.\d", text):
        raise Refusal(
            f"Give all six stats: {code('2 1 1 0 0 -1')} in the order {', '.join(STATS)}, or by name, "
            f"as in {code('STR 2, DEX +1, …')}. Leave out {code('stats')} to choose them on a panel."
        )
    stats = dict(zip(named or STATS, numbers, strict=True))
    for stat, value in stats.items():
        if not LOWEST <= value <= HIGHEST:
            raise Refusal(
                f"Stats run from {signed(LOWEST)} to {signed(HIGHEST)}, so {stat} cannot be {signed(value)}."
            )
    return {stat: stats[stat] for stat in STATS}


def create(turn: Turn, new: NewCharacter) -> Card:
    playbook = names.choose(re.sub(r"(?i)^the ", "", new.archetype.strip()), playbooks(), "playbook")
    draft = Creation(name=new.name, playbook=playbook, owner=new.owner, users=[turn.actor.id, new.owner])
    if new.stats is not None:
        return draft.finish(turn, read_stats(new.stats))
    draft.slot = f"stonetop.creation:{turn.actor.id}:{names.fold(new.name)}"
    return draft.open(turn).show(turn)


class Creation(Prompt, Named):
    kind = "stonetop.creation"
    draft = True
    # `other`, `moves` and `typed` are only on panels of the first release.
    side_buttons = frozenset({"other"})

    playbook: str
    owner: int
    stats: dict[str, int] = dict.fromkeys(STATS, 0)
    moves: Words = []

    @property
    def owned_by(self) -> int | None:
        return self.owner

    def finish(self, turn: Turn, stats: dict[str, int]) -> Card:
        book = playbooks()[self.playbook]
        hero = Hero(
            name=self.name,
            owner=self.owner,
            playbook=self.playbook,
            stats=stats,
            hp=book.hp,
            max_hp=book.hp,
            damage=book.damage,
        )
        taking.start(turn, turn.enlist(hero))
        for name in self.moves:
            if (entry := on_sheets().get(id_of(name))) is None:
                hero.moves.append(name)
            elif not has(hero, entry.id):
                taking.take(turn, hero, entry)
        card = sheet(turn, hero)
        card.title, card.tone = dotted("New character", hero.name), Tone.GOOD
        card.footer = "/character set changes anything here."
        card.controls.append(Shortcut("Outfit", "outfit", hero.id, style="primary"))
        return card

    def _go_on(self, turn: Turn) -> Card:
        """The character is in play from here on, and the panel asks the rest."""
        card = self.finish(turn, self.stats)
        hero = next(who for who in turn.in_play(Hero) if who.name == self.name)
        card.lines, card.sections, card.footer = card.lines[:3], [], "The sheet follows once it is finished."
        card.then = [finishing.ask(turn, hero, "Finish sheet", [], whole=True)]
        return card

    def show(self, turn: Turn) -> Card:
        book = playbooks()[self.playbook]
        controls: list[Control] = []
        for value in dict.fromkeys(value for value in book.stats if value):
            count = book.stats.count(value)
            options = [
                Option(stat, f"{stat} {signed(value)}", STAT_NAMES[stat], self.stats[stat] == value)
                for stat in STATS
            ]
            asks = f"Which {'two stats get' if count > 1 else 'stat gets'} {signed(value)}?"
            controls.append(self.menu(asks, f"stat:{value}", options, count, count))
        controls += [
            self.button("Create", "create", "success"),
            self.button("Cancel", "cancel", "secondary"),
        ]
        return Card(
            f"{self.name}, the {self.playbook}",
            [
                book.about,
                dotted(f"HP {book.hp}/{book.hp}", f"Damage {book.damage}"),
                f"Place {', '.join(map(signed, book.stats))}:",
                stat_figures(self.stats),
                f"Moves: {', '.join(self.moves)}" if self.moves else "",
            ],
            footer="Create goes on to the background, possessions and moves.",
            controls=controls,
            private=True,
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        blank = Blank(
            "moves",
            "Playbook moves, with commas between",
            clip(", ".join(self.moves), 1000),
            long=True,
        )
        return self.form("Moves", action, [blank])

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        match answer.action.split(":"):
            case ["stat", value]:
                for stat in STATS:
                    if stat in answer.values or self.stats[stat] == int(value):
                        self.stats[stat] = int(value) if stat in answer.values else 0
            case ["moves"]:
                self.moves = [
                    *answer.values,
                    *(move for move in self.moves if id_of(move) not in on_sheets()),
                ]
            case ["other"]:
                return self.blank_form(turn, "typed")
            case ["typed"]:
                self.moves = list(
                    dict.fromkeys(tidy(move, "A move") for move in split_list(answer.typed["moves"]))
                )
            case ["cancel"]:
                self.close(turn)
                return Card(self.name, ["No character was made."], private=True)
            case _:
                array = playbooks()[self.playbook].stats
                if sorted(self.stats.values()) != sorted(array):
                    raise Refusal(
                        f"Place all of {', '.join(map(signed, array))} first, each on a stat of its own."
                    )
                self.close(turn)
                return self._go_on(turn)
        return self.show(turn)
