"""/table import: keeping a table from a file or a paste, and saying how the table was read."""

from bot.common.fights import kinds
from bot.common.fights.kinds import FOES
from bot.common.story import likeness
from bot.common.tables.lookup import exact_name, find_table, is_secret, table_names
from bot.common.tables.own_tables import page_button, row_line, summary
from bot.core import limits, names
from bot.core.card import Blank, Card, Control, Form, Reply, Section, Tone
from bot.core.documents import Named
from bot.core.game_parts import Rolls
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.tables.formats import Reading, read_paste, with_other_header
from bot.core.tables.table import SecretTable, Table
from bot.core.text import clip, code, listing, tidy
from bot.core.turn import Turn

_PREVIEW_ROWS = 5
_MOST_PASTED = 4000  # Discord's limit for a box in a form


def name_for_import(turn: Turn, typed: str) -> str:
    """Return the name that an import would be kept under, or refuse if the actor may not import it."""
    turn.require_gm("import a table")
    name = exact_name(turn, tidy(typed, "A table's name"), table_names(turn))
    own_names = turn.campaign.names(Table)
    if name not in own_names and len(own_names) >= limits.TABLES:
        raise Refusal(f"A campaign can hold {limits.TABLES} tables. Make room with {code('/table reset')}.")
    return name


def keep(turn: Turn, reading: Reading, secret: bool | None = None) -> Card:
    """Keep a table in place of any table of the same name.

    Unless `secret` says otherwise, the new table is as secret as the table that it replaces.
    """
    table = _checked_table(turn, reading, secret)
    replaced = _table_called(turn, table.name)
    if _lists_foes(table.name):
        kinds.adopt_foes_table(turn, table)
    outcome = [
        summary(table),
        _what_it_replaces(replaced),
        _similar_table_not_replaced(turn, table, replaced),
        _who_can_roll(table),
        _advice_on_foes(table),
    ]
    if replaced and replaced.id:  # a starter table is not stored in the campaign
        turn.campaign.remove(replaced)
    turn.campaign.add(table)

    controls: list[Control] = []
    if reading.unsure:  # The first line could as well be a header as a row.
        controls.append(_offer_other_header(turn, table, reading.header))
    if len(table.rows) > _PREVIEW_ROWS:
        controls.append(page_button("Show all", table, page=0))
    return Card(
        f"Table imported · {table.name}",
        [*outcome, _header_and_left_out(reading), *reading.notes],
        sections=[_preview(table)],
        controls=controls,
        secret=True,
        logged=outcome,
    )


def _checked_table(turn: Turn, reading: Reading, secret: bool | None) -> Table:
    """Make the table that an import would keep, or refuse the import. Nothing in the campaign changes."""
    name = name_for_import(turn, reading.table.name)
    if secret is None:
        secret = _is_secret_by_default(turn, name)
    rules = turn.game.part(Rolls)
    # The game keeps its `gm_tables` secret, unless the table is marked as shared with the players.
    shared = not secret and name in rules.gm_tables
    table_class = Table
    if secret:
        table_class = SecretTable
    fields = dict(reading.table) | {"name": name, "shared": shared}
    table = table_class(**fields)
    rules.check_table(turn, table)
    return table


def _is_secret_by_default(turn: Turn, name: str) -> bool:
    replaced = _table_called(turn, name)
    if replaced:
        return is_secret(turn, replaced)
    if likeness.resembling(name, turn.campaign.names(SecretTable)):
        return True  # The GM may have meant to replace that secret table, so the new table is not shared.
    return _lists_foes(name)


def _table_called(turn: Turn, name: str) -> Table | None:
    if name not in table_names(turn):
        return None
    return find_table(turn, name)


def _lists_foes(name: str) -> bool:
    return names.fold(name) == FOES


def _what_it_replaces(replaced: Table | None) -> str:
    if replaced is None:
        return ""
    if replaced.starter:
        return "It replaces the starter table."
    return "It replaces the earlier one."


def _similar_table_not_replaced(turn: Turn, table: Table, replaced: Table | None) -> str:
    """Point out a table such as `omens`, which a new table called `omen` may have been meant to replace."""
    if replaced:
        return ""
    similar = [name for name in table_names(turn) if names.same(name, table.name)]
    if not similar:
        return ""
    return f"{listing(similar)} stays as it is: only the exact name replaces a table."


def _who_can_roll(table: Table) -> str:
    if table.secret:
        return "Only a GM can roll on it."
    return f"Anyone can roll on it with {code('/table roll')}."


def _advice_on_foes(table: Table) -> str:
    if _lists_foes(table.name):
        return f"{code('/foe add')} now knows each of these by name."
    has_hp_column = any("hp" in row.extra for row in table.rows)
    if has_hp_column:
        return f"For {code('/foe add')} to know these, import it as {code(FOES)}."
    return ""


def _header_and_left_out(reading: Reading) -> str:
    sentences = [reading.header_taken]
    for what in reading.left_out:
        sentences.append(f"Left out: {what}.")
    if not reading.left_out:
        sentences.append("Nothing was left out.")
    return " ".join(sentences)


def _preview(table: Table) -> Section:
    lines = [clip(row_line(table, row), 150) for row in table.rows[:_PREVIEW_ROWS]]
    if len(table.rows) > _PREVIEW_ROWS:
        lines.append(f"…and {len(table.rows) - _PREVIEW_ROWS} more")
    return Section("As it was read", lines)


def _offer_other_header(turn: Turn, table: Table, header: list[str]) -> Control:
    choice = HeaderChoice(name=table.name, table=table.id, header=header, users=[turn.actor.id])
    choice.slot = f"table-header:{turn.actor.id}"  # The GM's next such offer then replaces this offer.
    return choice.open(turn).other_way_button()


class HeaderChoice(Prompt, Named):
    """The offer to read a list again, where its first line could be a header or a row."""

    kind = "table.header"
    secret = True

    table: str  # the id of the imported table
    header: list[str]  # the cells that were taken as the header; empty if the first line was taken as a row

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
        taken_as = "a row"
        if self.header:
            taken_as = "a header"
        return Card(
            f"Table · {self.name}",
            [f"Its first line was taken as {taken_as}."],
            controls=[self.other_way_button()],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        self.close(turn)
        return keep(turn, with_other_header(turn.campaign.get(Table, self.table), self.header))


def paste(turn: Turn, name: str, secret: bool | None = None) -> Form:
    """Open the form that a table is pasted into."""
    name_for_import(turn, name)  # refuse now, before the GM has pasted anything
    draft = Paste(name=tidy(name), hidden=secret, slot=f"table:{turn.actor.id}")
    draft.users = [turn.actor.id]
    return draft.open(turn).blank_form(turn, "read")


class Paste(Prompt, Named):
    """A table that is being pasted. Text that is refused is kept, so that the GM can mend it."""

    kind = "table.paste"
    version = 2
    draft = True
    secret = True

    hidden: bool | None = None  # the command's `secret` option
    text: str = ""  # the last text that was refused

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
        if problem:
            label, tone = "Mend it", Tone.BAD
        else:
            label, tone = "Paste the table", Tone.PLAIN
        return Card(
            f"Not imported yet · {self.name}",
            [problem],
            tone=tone,
            controls=[self.button(label, "open"), self.button("Cancel", "cancel", "secondary")],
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
