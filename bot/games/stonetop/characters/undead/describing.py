"""An insert in words, for a sheet and for `/help`.

An insert is an addition to the playbook of a character who lingers after death, such as the Ghost.
"""

from bot.core.card import Card, Section, Shortcut
from bot.core.text import bold, code, dotted, listing
from bot.games.stonetop.characters.undead import questions
from bot.games.stonetop.characters.undead.inserts import insert_of, inserts_written_down, written_names
from bot.games.stonetop.content.insert import Insert, entries_with_ids, insert_entries
from bot.games.stonetop.state import Hero, Sheet

SHORTCUT = "insert"


def names_of(entry_ids: list[str]) -> list[str]:
    return [entry.name for entry in entries_with_ids(entry_ids)]


def marks_heading(insert: Insert) -> str:
    """`Consequences` or `Marks`."""
    return f"{insert.mark_word.capitalize()}s"


def insert_facts(hero: Hero, insert: Insert) -> dict[str, str]:
    """What the player has chosen, and what the character is going through, by label. No value is empty."""
    undeath = hero.undeath
    by_label = {}
    if undeath.purpose:
        by_label["Terrible Purpose"] = insert_entries()[undeath.purpose].name
    for key, label in questions.WORDED_ANSWERS.items():
        by_label[label] = getattr(undeath, key)
    by_label[marks_heading(insert)] = dotted(*names_of(undeath.marks))
    by_label["Crossed off"] = dotted(*names_of(undeath.crossed_off))
    if undeath.has_task:
        by_label["Task"] = "owed to the master, so no Favor"
    if hero.is_dispersed:
        by_label["Dispersed"] = "until sunset"
    return {label: words for label, words in by_label.items() if words}


def explain_insert(insert: Insert) -> str:
    """An insert's topic in `/help`. Each of its entries is a topic too."""
    names_by_heading = {
        "Moves": names_of(insert.moves),
        "Instincts": list(insert.instincts),
        "Terrible Purposes": names_of(insert.purposes),
        "Impulses": insert.impulses,
        marks_heading(insert): names_of(insert.marks),
    }
    lines = [f"{insert.about} (Book I, p. {insert.page})"]
    for heading, names in names_by_heading.items():
        if names:
            lines.append(f"{bold(heading)}: {dotted(*names)}")
    lines.append(
        f"{bold('Lingers on')} at Death's Door gives it, and so does {code('/character set field:insert')}."
    )
    return "\n".join(lines)


def what_follows_zero_hp(who: Sheet) -> str:
    """A sentence for a character who has an insert, and is at 0 HP."""
    insert = insert_of(who)
    assert insert
    move = code(f"/move name:{insert_entries()[insert.at_zero_hp].name}")
    if insert.only_when_dying:
        return f"If the harm could kill, {move} takes the place of Death's Door."
    return f"For a {insert.name} at 0 HP, {move} takes the place of Death's Door."


def add_insert_to_sheet(hero: Hero, card: Card) -> None:
    """Give a sheet's card the insert's section, and a button if anything is still to choose."""
    insert = insert_of(hero)
    offer_real_insert(hero, card)
    if insert is None:
        return
    lines = [dotted(*names_of(insert.moves))]
    lines += [f"{label}: {words}" for label, words in insert_facts(hero, insert).items()]
    card.sections.append(Section(insert.name, lines))
    if hero.in_play and questions.has_something_to_choose(hero):
        card.controls.append(Shortcut("Make the choices", SHORTCUT, hero.id))


def offer_real_insert(hero: Hero, card: Card) -> None:
    """Point out names among a character's moves that belong to an insert, but carry none of its rules.

    A character who has the insert is told the command that gives such a name its rules. A character who has
    no insert gets a button to take the insert.
    """
    insert = insert_of(hero)
    if insert and written_names(hero, insert):
        command = code(f"/character set field:{marks_heading(insert).lower()}")
        card.lines.append(
            f"Only written among the moves: {listing(written_names(hero, insert))}. "
            f"{command} gives a {insert.mark_word} its rules."
        )
    written_down = inserts_written_down(hero)
    if not written_down or not hero.in_play:
        return
    insert_names = listing((written.name for written in written_down), "or")
    card.lines.append(f"Moves of the {insert_names} are only written down, so their rules do not apply.")
    card.controls.append(Shortcut("Take the insert", SHORTCUT, hero.id))
