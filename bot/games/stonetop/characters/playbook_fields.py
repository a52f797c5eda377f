"""A character's moves, background, special possessions and picks, for `/character set`."""

import re
from collections import Counter
from dataclasses import replace

from bot.core import fields, limits, names
from bot.core.card import Card
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, listing, tidy, unstopped
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import counts, finishing
from bot.games.stonetop.characters.playbooks import picks, questions, taking
from bot.games.stonetop.characters.playbooks.requirements import has, is_full, needs
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import NAMES, Kind, listable_options, on_sheets, playbook_called
from bot.games.stonetop.content.playbook import features as printed
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import Hero


def playbook_fields(turn: Turn, hero: Hero) -> list[Field]:
    marks = picks.marks(hero)
    return [
        _playbook(turn, hero),
        _Entries(turn, hero, "Moves", "moves", hero.moves).field(),
        _Entries(turn, hero, "Possessions", "possessions", hero.specials).field(),
        _Entries(turn, hero, "Background", "backgrounds", []).background(),
        _Picks(turn, hero, "Picks", picks.editable(hero)).field("invocations", "topics"),
        *(
            [_Picks(turn, hero, "Marks", marks).field("Potential for Greatness", "greatness")]
            if marks
            else []
        ),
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
            taking.trim(turn, hero, taking.beyond(turn, hero), take_back=False)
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


def _ask_what_it_opens(turn: Turn, hero: Hero, card: Card, due: dict[str, int], lines: list[str]) -> None:
    later = [*finishing.untouched(turn, hero, due), questions.MOVES, questions.POSSESSIONS]
    asked = finishing.ask(turn, hero, "Sheet", [*dict.fromkeys(lines)], later)
    card.lines, card.sections, card.controls = asked.lines, asked.sections, asked.controls


def _difference(was: Counter[str], now: Counter[str]) -> str:
    """`+Payback, −Guardian`."""
    came, went = ([name.lstrip("+") for name in part] for part in (now - was, was - now))
    return ", ".join([*(f"+{name}" for name in came), *(f"−{name}" for name in went)])


class _Picks:
    """`+Name` and `-Name`; or a list, which replaces the answers to the questions that it answers."""

    def __init__(self, turn: Turn, hero: Hero, name: str, among: list[Ask]) -> None:
        self.turn, self.hero, self.name, self.among = turn, hero, name, among
        self.lines: list[str] = []
        self.due: dict[str, int] = {}

    def field(self, *aliases: str) -> Field:
        held = picks.made(self.hero, self.among)
        options = [
            one.name for ask in self.among for one in ask.options if one.repeats or one.name not in held
        ]
        return Field(
            self.name,
            lambda: ", ".join(picks.made(self.hero, self.among)) or "none",
            self._put,
            values=[sign + name.lstrip("+") for sign, some in (("+", options), ("-", held)) for name in some],
            aliases=aliases,
            sequel=lambda card: _ask_what_it_opens(
                self.turn, self.hero, card, self.due, card.lines + self.lines
            ),
        )

    def _option(self, typed: str) -> str:
        offered = {one.name: one.name for ask in self.among for one in ask.options}
        hint = "A stat, an item or a follower's figure is set by its own name."
        name = picks.called(self.hero, typed)
        return name if name and name in offered else names.resolve(typed, offered, "pick", hint)

    def _put(self, typed: str) -> None:
        self.due = finishing.dues(self.turn, self.hero)
        edits = [(removing, self._option(part)) for removing, part in fields.list_edits(typed, [])[1]]
        if not (edits and fields.is_change(typed)):
            answered = [ask for _, name in edits for ask in picks.asking(self.hero, name)]
            for name in picks.made(self.hero, [ask for ask in self.among if ask in answered or not edits]):
                self.lines += picks.remove(self.hero, name)
        for removing, name in edits:
            if removing and name not in picks.made(self.hero, self.among):
                raise Refusal(f"{name} is not among {self.hero.name}'s picks. See {code('/sheet')}.")
            if removing:
                self.lines += picks.remove(self.hero, name)
            else:
                self.lines += picks.add(self.turn, self.hero, name)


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
            *(f"+{one.name}" for one in listable_options().values() if self.kind == "moves"),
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
        if self.kind != "backgrounds" and (option := picks.called(self.hero, typed)):
            enters = code(f"/character set field:picks value:+{option.lstrip('+')}")
            self.lines.append(f"“{typed}” is only words in this list. {enters} enters it.")
            return None
        alike = [*among, *(picks.spellings(self.hero) if self.kind == "moves" else ())]
        like = names.matches(typed, alike) or names.near(typed, alike)
        meant = f" Did you mean {listing(like[:3], 'or')}?" if like else ""
        self.lines.append(f"“{typed}” is not in the playbooks, so it is only words on the sheet.{meant}")
        return None

    def _option(self, typed: str) -> str | None:
        """An Invocation, a topic or the like, unless a move or a possession has that name."""
        entries = [one.name for one in on_sheets().values()]
        return None if names.in_full(typed, entries) else picks.called(self.hero, typed)

    def _warn(self, entry: Feature) -> None:
        borrowing = any(entry in one.options for one in questions.open_questions(self.turn, self.hero))
        if self.book and entry.id not in self.book.has and not borrowing:
            self.lines.append(
                f"{entry.name} is not in the {self.book.name}'s playbook, so it is the GM's call."
            )
        if needed := needs(entry, self.hero):
            self.lines.append(f"{entry.name} needs {listing(needed)}, so it is the GM's call.")
        if is_full(self.hero, entry):
            self.lines.append(f"{entry.name} has only {entry.boxes} boxes, so it is the GM's call.")

    def _put_background(self, typed: str) -> None:
        self.due, tally = finishing.dues(self.turn, self.hero), counts.CounterWatch(self.turn, self.hero)
        words = "" if fields.means_nothing(typed) else tidy(unstopped(typed), "A background")
        if entry := self._entry(words) if words else None:
            self._warn(entry)
        self.lines += [
            *taking.set_background(self.turn, self.hero, entry, words),
            *in_lines(self.turn, tally.changes()),
        ]

    @property
    def _everything(self) -> list[str]:
        """A name of the book's goes where it belongs, whichever field it was typed in."""
        known = [name for name in (*self.hero.moves, *self.hero.specials) if id_of(name) in on_sheets()]
        known += picks.made(self.hero, picks.editable(self.hero))
        return [*self.held, *(name for name in known if name not in self.held)]

    def _put(self, typed: str) -> None:
        self.due, tally = finishing.dues(self.turn, self.hero), counts.CounterWatch(self.turn, self.hero)
        was, (_, edits) = Counter(self._everything), fields.list_edits(_whole(typed), self.held)
        armor = inv.armor(self.turn, self.hero)
        if edits and fields.is_change(typed):
            for removing, part in edits:
                (self._give_up if removing else self._take)(part)
            self.edited = _difference(was, Counter(self._everything))
        else:
            self._write_down([part for removing, part in edits if not removing])
        self.lines += (
            [change("Armor", armor, inv.armor(self.turn, self.hero))]
            if inv.armor(self.turn, self.hero) != armor
            else []
        )
        self.lines += in_lines(self.turn, tally.changes())

    def _take(self, typed: str) -> None:
        if option := self._option(typed):
            self.lines += picks.add(self.turn, self.hero, option)
        elif (entry := self._entry(typed)) is None:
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
        option = self._option(typed)
        if option and option in picks.made(self.hero, picks.asking(self.hero, option)):
            self.lines += picks.remove(self.hero, option)
            return
        word = names.exactly(typed, {word: word for word in self._everything}, f"entry in {self.name}")
        if entry := on_sheets().get(id_of(word)):
            self.lines += taking.give_up(self.turn, self.hero, entry)
        elif word in self.held:
            self.held.remove(word)
        else:
            self.lines += picks.remove(self.hero, word)

    def _write_down(self, parts: list[str]) -> None:
        """As from a paper sheet, whose figures count these already."""
        granted, had = taking.beyond(self.turn, self.hero), features.held(self.hero)
        was, self.held[:] = [*self.held], []
        options = {one.name: one for one in listable_options().values()}
        for part in parts:
            entry = options.get(names.in_full(part, options) or "") or self._entry(part)
            word = entry.name if entry else tidy(part, self.name)
            self.held += [word] if word not in self.held or (entry and entry.repeats) else []
        news = [*self.held]
        for word in (word for word in was if word in news):
            news.remove(word)
        listed = [word for word in self.hero.listed if word not in was or word in self.held]
        giving = [word for word in news if (one := on_sheets().get(id_of(word))) and one.gives]
        self.hero.listed = [*listed, *(word for word in news if id_of(word) in on_sheets())]
        taking.trim(self.turn, self.hero, granted, take_back=False)
        if giving:
            self.lines.append(
                f"Only written down, so no HP, stat, gear or follower came with {listing(giving)}. "
                "What a move does in play applies from now on. "
                f"{code('+Name')} takes one with all that it gives."
            )
        for entry in features.held(self.hero):
            if entry.name in news and (needed := needs(entry, self.hero)):
                self.lines.append(f"{entry.name} needs {listing(needed)}, so it is the GM's call.")
            if entry.name in news and entry.name in options:
                self.lines += picks.unsupported(self.hero, entry)
            if entry not in had:
                self._count_armor_once(entry)
        marks = picks.marks(self.hero)
        if self.kind == "moves" and marks and not picks.made(self.hero, marks):
            example = code("/character set field:marks value:STR, HP, d8")
            self.lines.append(
                f"Marks of Potential for Greatness that were earned on paper go in as {example}."
            )

    def _count_armor_once(self, entry: Feature) -> None:
        """Armor that was entered by hand makes way for the entry's own."""
        if (
            0
            < (more := sum(table.get("add", 0) for table in entry.effects if table["on"] == "armor"))
            <= self.hero.armor
        ):
            self.lines.append(f"Armor {self.hero.armor} counts {entry.name} already.")
            self.hero.armor -= more

    def _sequel(self, card: Card) -> None:
        said = [f"{self.name} {self.edited}"] if self.edited else card.lines
        _ask_what_it_opens(self.turn, self.hero, card, self.due, [*said, *self.lines])
