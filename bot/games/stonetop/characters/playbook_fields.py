"""A character's moves, background and special possessions, for `/character set`."""

import re
from collections import Counter
from dataclasses import replace

from bot.core import fields, limits, names
from bot.core.card import Card
from bot.core.fields import Field
from bot.core.text import bold, code, listing, tidy, unstopped
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import finishing
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import NAMES, Kind, on_sheets, playbook_called
from bot.games.stonetop.content.playbook import features as printed
from bot.games.stonetop.playbooks import counts, questions, taking
from bot.games.stonetop.playbooks.requirements import has, is_full, needs
from bot.games.stonetop.state import Hero


def playbook_fields(turn: Turn, hero: Hero) -> list[Field]:
    return [
        _playbook(turn, hero),
        _Entries(turn, hero, "Moves", "moves", hero.moves).field(),
        _Entries(turn, hero, "Possessions", "possessions", hero.specials).field(),
        _Entries(turn, hero, "Background", "backgrounds", []).background(),
        _instinct(hero),
        fields.text("Appearance", hero, "appearance"),
        fields.words("Wounds", hero, "wounds"),
        fields.number("Moves to choose", hero, "moves_due", high=limits.ITEMS),
        fields.words("Used up", hero, "used_up"),
    ]


def _playbook(turn: Turn, hero: Hero) -> Field:
    free, was = (
        fields.text("Playbook", hero, "playbook", limits.NAME, required=True),
        playbook_called(hero.playbook),
    )

    def sequel(card: Card) -> None:
        if (book := playbook_called(hero.playbook)) and book is not was:
            hero.started = False
            taking.trim(turn, hero, take_back=False)
            card.lines.append(
                f"Their moves and figures stay as they were. A {book.name} starts with HP {book.hp} and "
                f"a {book.damage}, and {bold('Finish sheet')}, on {code('/sheet')}, gives the rest."
            )

    return replace(free, values=NAMES, sequel=sequel)


def _instinct(hero: Hero) -> Field:
    book, free = playbook_called(hero.playbook), fields.text("Instinct", hero, "instinct")
    printed_ones = book.instincts if book else {}

    def put(typed: str) -> None:
        name = names.in_full(typed, printed_ones)
        free.put(f"{name}, {printed_ones[name]}" if name else typed)

    return Field(free.name, free.shown, put, values=list(printed_ones))


def _whole(typed: str) -> str:
    """Without the commas that are inside a move's name, so that they split no list."""
    for name in (one.name for one in on_sheets().values() if "," in one.name):
        typed = re.sub(re.escape(name), name.replace(",", ""), typed, flags=re.IGNORECASE)
    return typed


class _Entries:
    """`+Name` takes one with all that it gives, and `-Name` takes that back. A list is only written down."""

    def __init__(self, turn: Turn, hero: Hero, name: str, kind: Kind, held: list[str]) -> None:
        self.turn, self.hero, self.name, self.kind, self.held = turn, hero, name, kind, held
        self.book = playbook_called(hero.playbook)
        self.own = self.book.entries(kind) if self.book else []
        self.lines: list[str] = []
        self.due: dict[str, int] = {}
        self.edited = ""  # in place of the whole list, before and after

    def field(self) -> Field:
        takeable = [f"+{one.name}" for one in self.own if one.repeats or one.name not in self.held]
        values = [
            *takeable,
            *(f"-{name}" for name in self.held),
            *(f"+{one.name}" for one in printed(self.kind).values()),
        ]
        aliases = ["special possessions"] if self.kind == "possessions" else []
        return Field(
            self.name,
            lambda: ", ".join(self.held) or "none",
            self._put,
            values=values,
            aliases=aliases,
            sequel=self._sequel,
        )

    def background(self) -> Field:
        return Field(
            self.name,
            lambda: self.hero.background or "none",
            self._put_background,
            values=[one.name for one in self.own],
            sequel=self._sequel,
        )

    def _entry(self, typed: str) -> Feature | None:
        """A slip stays as it was typed, with a word of warning: it may be an arcanum's."""
        known = printed(self.kind) if self.kind == "backgrounds" else on_sheets()
        among = {one.name: one for one in known.values()}
        if name := names.in_full(typed, among) or names.in_full(f"the {typed}", among):
            return among[name]
        like = names.matches(typed, among) or names.near(typed, among)
        meant = f" Did you mean {listing(like[:3], 'or')}?" if like else ""
        self.lines.append(f"“{typed}” is not in the playbooks, so it is only words on the sheet.{meant}")
        return None

    def _warn(self, entry: Feature) -> None:
        borrowing = any(entry in one.options for one in questions.open_questions(self.turn, self.hero))
        if self.book and entry.id not in self.book.has and not borrowing:
            self.lines.append(
                f"{entry.name} is not in the {self.book.name}'s playbook, so it is the GM's call."
            )
        elif needed := needs(entry, self.hero):
            self.lines.append(f"{entry.name} needs {listing(needed)}, so it is the GM's call.")
        elif is_full(self.hero, entry):
            self.lines.append(f"{entry.name} has only {entry.boxes} boxes, so it is the GM's call.")

    def _put_background(self, typed: str) -> None:
        self.due, tally = finishing.dues(self.turn, self.hero), counts.Tally(self.turn, self.hero)
        words = "" if fields.means_nothing(typed) else tidy(unstopped(typed), "A background")
        if entry := self._entry(words) if words else None:
            self._warn(entry)
        self.lines += [*taking.set_background(self.turn, self.hero, entry, words), *tally.changes()]

    @property
    def _everything(self) -> list[str]:
        """A name of the book's goes where it belongs, whichever field it was typed in."""
        known = [name for name in (*self.hero.moves, *self.hero.specials) if id_of(name) in on_sheets()]
        return [*self.held, *(name for name in known if name not in self.held)]

    def _put(self, typed: str) -> None:
        self.due, tally = finishing.dues(self.turn, self.hero), counts.Tally(self.turn, self.hero)
        was, (_, edits) = Counter(self._everything), fields.list_edits(_whole(typed), self.held)
        if edits and fields.is_change(typed):
            for removing, part in edits:
                (self._give_up if removing else self._take)(part)
            came, went = Counter(self._everything) - was, was - Counter(self._everything)
            self.edited = ", ".join([*(f"+{name}" for name in came), *(f"−{name}" for name in went)])
        else:
            self._write_down([part for removing, part in edits if not removing])
        self.lines += tally.changes()

    def _take(self, typed: str) -> None:
        if (entry := self._entry(typed)) is None:
            self.held += [word] if (word := tidy(typed, self.name)) not in self.held else []
        elif has(self.hero, entry.id) and not entry.repeats:
            self.lines.append(f"{self.hero.name} has {entry.name} already.")
        elif entry.id in printed("backgrounds") and not self.hero.background:
            self.lines += taking.set_background(self.turn, self.hero, entry)
        else:
            self._warn(entry)
            self.lines += taking.take_by_hand(self.turn, self.hero, entry)

    def _give_up(self, typed: str) -> None:
        if self.kind == "moves" and names.same(typed, self.hero.background):
            self.lines += taking.set_background(self.turn, self.hero, None)
            return
        word = names.exactly(typed, {word: word for word in self._everything}, f"entry in {self.name}")
        if entry := on_sheets().get(id_of(word)):
            self.lines += taking.give_up(self.turn, self.hero, entry)
        else:
            self.held.remove(word)

    def _write_down(self, parts: list[str]) -> None:
        """As from a paper sheet, whose figures count these already."""
        was, self.held[:] = [*self.held], []
        for part in parts:
            entry = self._entry(part)
            word = entry.name if entry else tidy(part, self.name)
            self.held += [word] if word not in self.held or (entry and entry.repeats) else []
        news = [*self.held]
        for word in (word for word in was if word in news):
            news.remove(word)
        listed = [word for word in self.hero.listed if word not in was or word in self.held]
        giving = [word for word in news if (one := on_sheets().get(id_of(word))) and one.gives]
        self.hero.listed = [*listed, *(word for word in news if id_of(word) in on_sheets())]
        taking.trim(self.turn, self.hero, take_back=False)
        if giving:
            self.lines.append(
                f"Only written down, so nothing was added for {listing(giving)}. "
                f"{code('+Name')} takes one with all that it gives."
            )
        for entry in features.held(self.hero):
            if entry.name in news and (needed := needs(entry, self.hero)):
                self.lines.append(f"{entry.name} needs {listing(needed)}, so it is the GM's call.")

    def _sequel(self, card: Card) -> None:
        later = [*finishing.untouched(self.turn, self.hero, self.due), questions.MOVES, questions.POSSESSIONS]
        said = [f"{self.name} {self.edited}"] if self.edited else card.lines
        asked = finishing.ask(self.turn, self.hero, "Sheet", [*said, *self.lines], later)
        card.lines, card.sections, card.controls = asked.lines, asked.sections, asked.controls
