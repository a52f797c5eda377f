"""/table import: keeping a table from a file or a paste, and saying how it was read."""

from bot.common.fights import kinds
from bot.common.fights.kinds import FOES
from bot.common.tables.lookup import find_table, is_secret, own_name, table_names
from bot.common.tables.own_tables import row_line, summary
from bot.core import names
from bot.core.card import Blank, Card, Control, Form, Reply, Section, Shortcut, Tone
from bot.core.documents import Named
from bot.core.game_parts import Rolls
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.tables.formats import Reading, read_paste, with_other_header
from bot.core.tables.table import MOST_TABLES, SecretTable, Table
from bot.core.text import clip, code, listing, tidy
from bot.core.turn import Turn

_PREVIEW_ROWS = 5
_MOST_PASTED = 4000  # Discord's limit for a box in a form


def name_for_import(turn: Turn, typed: str) -> str:
    """The name that an import would be kept under, if the actor may make it."""
    turn.require_gm("import a table")
    name = own_name(turn, tidy(typed, "A table's name"), table_names(turn))
    own = turn.campaign.names(Table)
    if name not in own and len(own) >= MOST_TABLES:
        raise Refusal(f"A campaign can hold {MOST_TABLES} tables. Make room with {code('/table reset')}.")
    return name


def _checked_table(turn: Turn, reading: Reading, secret: bool | None) -> Table:
    """Make the table that an import would keep, or refuse it. Nothing in the campaign changes."""
    name = name_for_import(turn, reading.table.name)
    old = find_table(turn, name) if name in table_names(turn) else None
    if secret is None:
        secret = is_secret(turn, old) if old else names.fold(name) == FOES
    shared = not secret and name in turn.game.part(Rolls).gm_tables
    table = (SecretTable if secret else Table)(**dict(reading.table) | {"name": name, "shared": shared})
    turn.game.part(Rolls).check_table(turn, table)
    return table


def keep(turn: Turn, reading: Reading, secret: bool | None = None) -> Card:
    """Keep a table in place of any of that name. It stays as secret as that one, unless told otherwise."""
    table = _checked_table(turn, reading, secret)
    name, secret = table.name, table.secret
    old = find_table(turn, name) if name in table_names(turn) else None
    if names.fold(name) == FOES:
        kinds.take_in(turn, table)
    alike = [] if old else [held for held in table_names(turn) if names.same(held, name)]
    if old and old.id:
        turn.campaign.remove(old)
    turn.campaign.add(table)
    lines = [
        summary(table),
        "" if old is None else f"It replaces {'the starter table' if old.starter else 'the earlier one'}.",
        f"{listing(alike)} stays as it is: only the exact name replaces a table." if alike else "",
        "Only a GM can roll on it." if secret else f"Anyone can roll on it with {code('/table roll')}.",
        _as_foes(table),
    ]
    left_out = [f"Left out: {what}." for what in reading.left_out] or ["Nothing was left out."]
    shown = [clip(row_line(table, row), 150) for row in table.rows[:_PREVIEW_ROWS]]
    more = len(table.rows) - len(shown)
    controls: list[Control] = [Shortcut("Show all", "table", f"0:{name}")] if more else []
    if reading.unsure:
        choice = HeaderChoice(name=name, table=table.id, header=reading.header, users=[turn.actor.id])
        choice.slot = f"table-header:{turn.actor.id}"
        controls.insert(0, choice.open(turn).other_way_button())
    return Card(
        f"Table imported · {name}",
        [*lines, " ".join([reading.header_taken, *left_out]), *reading.notes],
        sections=[Section("As it was read", [*shown, f"…and {more} more" if more else ""])],
        controls=controls,
        secret=True,
        logged=lines,
    )


def _as_foes(table: Table) -> str:
    if names.fold(table.name) == FOES:
        return f"{code('/foe add')} now knows each of these by name."
    figured = any("hp" in row.extra for row in table.rows)
    return f"For {code('/foe add')} to know these, import it as {code(FOES)}." if figured else ""


class HeaderChoice(Prompt, Named):
    """The offer to read a list again, where its first line could be a header or a row."""

    kind = "table.header"
    secret = True

    table: str  # its id
    header: list[str]  # what was taken as one, if anything

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def obstacle(self, turn: Turn) -> str:
        if self.table in turn.campaign.ids(Table):
            return ""
        return f"That table has since been replaced or removed. {code('/table import')} reads it again."

    def other_way_button(self) -> Control:
        if self.header:
            return self.button("The first line is a row", "other", "secondary")
        return self.button("The first line is a header", "other", "secondary")

    def show(self, turn: Turn) -> Card:
        taken = "a header" if self.header else "a row"
        return Card(
            f"Table · {self.name}",
            [f"Its first line was taken as {taken}."],
            controls=[self.other_way_button()],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        self.close(turn)
        return keep(turn, with_other_header(turn.campaign.get(Table, self.table), self.header))


def paste(turn: Turn, name: str, secret: bool | None = None) -> Form:
    name_for_import(turn, name)
    draft = Paste(name=tidy(name), hidden=secret, slot=f"table:{turn.actor.id}")
    draft.users = [turn.actor.id]
    return draft.open(turn).blank_form(turn, "read")


class Paste(Prompt, Named):
    """A table that is being pasted. Text that is refused is kept, so that the GM can mend it."""

    kind = "table.paste"
    version = 2
    draft = True
    secret = True

    hidden: bool | None = None
    text: str = ""

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def blank_form(self, turn: Turn, action: str) -> Form:
        hint = "One result to a line, with or without its roll:\n1-3 A late frost\n4-6 2d6 crows"
        rows = Blank("rows", "The table", self.text, hint, required=True, long=True, most=_MOST_PASTED)
        return self.form(f"Table: {self.name}", action, [rows])

    def show(self, turn: Turn) -> Card:
        return self._card(self._problem(turn))

    def _problem(self, turn: Turn) -> str:
        """Read the kept text again, to say why it cannot be imported."""
        if not self.text:
            return ""
        try:
            _checked_table(turn, read_paste(self.name, self.text), self.hidden)
        except Refusal as refusal:
            return str(refusal)
        return "The text that you pasted is kept. Send it again to import it, or to see what is wrong."

    def _card(self, problem: str) -> Card:
        paste_it = self.button("Mend it" if problem else "Paste the table", "open")
        return Card(
            f"Not imported yet · {self.name}",
            [problem],
            tone=Tone.BAD if problem else Tone.PLAIN,
            controls=[paste_it, self.button("Cancel", "cancel", "secondary")],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        turn.require_gm("import a table")
        if answer.action == "open":
            return self.blank_form(turn, "read")
        if answer.action == "cancel":
            self.close(turn)
            return Card(f"Not imported · {self.name}", ["Nothing has changed."], private=True)
        text = answer.typed.get("rows", "")
        try:
            card = keep(turn, read_paste(self.name, text), self.hidden)
        except Refusal as refusal:
            self.text = text[:_MOST_PASTED]
            return self._card(str(refusal))
        self.close(turn)
        return card
