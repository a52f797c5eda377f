"""/foe: the GM's own view of the foes. Every card here that shows a foe's figures is secret."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.common.fights import buttons, creatures, fight_card, groups, kinds, naming, wording
from bot.common.fights.creatures import Creatures, StatBlock
from bot.common.fights.foe_fields import fields_of, next_number, require_unlike_any_sheet
from bot.common.fights.state import Fight, Foe, FoeKind, for_group
from bot.core import fields, limits, names, quantities
from bot.core.card import MENU_SIZE, Card, Option, Section, ShortcutMenu, Tone
from bot.core.documents import MAIN, Character
from bot.core.game_parts import Fights
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, italic, listing, tidy
from bot.core.turn import Turn

_MOST_CANDIDATES = 10  # that a refusal names
_ENDS_WITH_A_NUMBER = re.compile(r"\s#?\d+$")  # `Bandit 2`
_ENDS_WITH_A_COUNT = re.compile(r"\s[x×] \d+$", re.IGNORECASE)  # `wolf x 3`
_ARTICLE = re.compile(r"^(?:the|an?) ")
_WITH_A_REMARK = re.compile(r"(?P<kind>.+) \([^()]+\)")  # `Dog (foe)`


@dataclass(frozen=True)
class NewFoes:
    """The options of `/foe add`. A figure that is None is taken from the known kind of foe."""

    name: str
    count: int = 1
    hp: int | None = None
    armor: int | None = None
    damage: str | None = None
    notes: str | None = None
    group: str | None = None  # the group of the party that the foes fight


def add(turn: Turn, new: NewFoes) -> Card:
    """Bring foes of one kind into a group's fight, and begin a fight if the group has none."""
    fight = _fight_for_gm(turn)
    rules = turn.game.part(Fights)
    new = _with_count_from_name(turn, new)
    if not 1 <= new.count <= limits.FOES - len(fight.foes):
        raise Refusal(
            f"A campaign holds {limits.FOES} foes at once, and this one has {len(fight.foes)}. "
            f"Give a {code('count')} that fits, or make room with {code('/foe remove')}."
        )
    kind, bestiary_notice = _settle_kind(turn, new)

    group = _group_to_fight(turn, new.group)
    begins_fight = group not in fight.groups
    none_was_standing = not fight.standing_against(group)
    if begins_fight:
        groups.clear_ended_fights(turn)
        fight.initiative |= fight_card.recent_initiative(turn, group)
    joining = _join(turn, fight, kind, new.count, group)

    labels = fight.label(joining[0])
    if len(joining) > 1:
        labels += f" to {joining[-1].number}"
    title = dotted(for_group("Foes join", group), kind.name)
    card = Card(title, tone=Tone.SECRET, secret=True, discreet=True)
    card.lines.append(creatures.figures_line(turn, joining[0], labels))
    card.lines += rules.enter(turn, kind.name)
    if not kind.attacks and not kind.creature:
        card.lines.append(f"It has no damage yet. {code('/foe set')} gives it some.")
    if bestiary_notice:
        card.lines.append(bestiary_notice)
    if none_was_standing and not begins_fight:
        card.lines.append(
            f"They join the last fight's fallen. For a new one, undo this and {code('/fight end')} first."
        )
    creatures.describe(turn, card, joining[0])
    if none_was_standing:
        card.then.append(fight_card.card(turn))
    return card


def list_foes(turn: Turn) -> Card:
    """The figures and notes of the foes in the fight. With no fight, the kinds that the GM can add."""
    fight = _fight_for_gm(turn)
    if fight.foes:
        hp_name = turn.game.part(Fights).hp
        lines = []
        for group in fight.groups:
            if fight.groups != [MAIN]:
                lines.append(italic(f"Against the {group} group"))
            figures = {label: foe.figures(hp_name) for label, foe in fight.foes_of(group).items()}
            lines += wording.foe_lines(figures)
        distinct_notes = dict.fromkeys(f"{foe.name}: {foe.notes}" for foe in fight.foes if foe.notes)
        section = Section("Notes", list(distinct_notes))
    else:
        lines = [f"There is no fight. {code('/foe add')} starts one."]
        section = Section("Kinds to hand", [", ".join(kinds.known(turn))])
    card = Card("Foes", lines, sections=[section], tone=Tone.SECRET, secret=True)
    if fight.foes:
        card.controls.append(_menu_of_kinds(fight))
    return card


def _menu_of_kinds(fight: Fight) -> ShortcutMenu:
    first_of_each_kind: dict[str, Foe] = {}
    for foe in fight.foes:
        first_of_each_kind.setdefault(for_group(foe.name, foe.group), foe)
    options = [Option(f"{foe.id}:0", name) for name, foe in first_of_each_kind.items()]
    return ShortcutMenu("Open a foe's card", buttons.SHOW_KIND, options[:MENU_SIZE])


def correct(turn: Turn, typed: str, field: str, value: str | None, by: int | None) -> Card:
    """`/foe set`: correct one field on each of the foes that `typed` names."""
    fight = _fight_for_gm(turn)
    changes_by_label = {}
    named_foes = {fight.label(foe): foe for foe in naming.find_foes(fight, typed)}
    for old_label, foe in named_foes.items():
        changes_by_label[old_label] = fields.set_field(fields_of(turn, foe), field, value, by)
    return Card("Foe corrected", wording.foe_lines(changes_by_label), tone=Tone.SECRET, secret=True)


def remove(turn: Turn, typed: str) -> Card:
    """`/foe remove`."""
    return take_out(turn, naming.find_foes(_fight_for_gm(turn), typed, exactly=True))


def take_out(turn: Turn, leaving: list[Foe]) -> Card:
    """Take some of one group's foes out of the fight. The fight ends when none of its foes is left."""
    fight = _fight_for_gm(turn)
    lines = [f"{wording.list_of_foes(map(fight.label, leaving))}."]
    fight.foes = [foe for foe in fight.foes if foe not in leaving]
    if leaving[0].group not in fight.groups:
        lines.append("No foe is left, so the fight is over.")
        groups.clear_ended_fights(turn)
    return Card("Out of the fight", lines)


# Autocomplete


def standing(turn: Turn, *_: object) -> Iterable[str]:
    """The labels of the foes that are not down."""
    return turn.campaign.one(Fight).standing


def targets(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The labels of the standing foes that fight the attacker's group, or of all, if no attacker is known."""
    fight = turn.campaign.one(Fight)
    if not options.get("character") and not turn.own(Character):
        return fight.standing
    attacker = turn.any_character(Character, options.get("character") or None)
    return fight.standing_against(attacker.group)


def fighting_groups(turn: Turn, *_: object) -> Iterable[str]:
    """The groups that are in a fight."""
    return turn.campaign.one(Fight).groups


def present(turn: Turn, *_: object) -> Iterable[str]:
    """The labels of all the foes in the fight."""
    return turn.campaign.one(Fight).by_label


def addable(turn: Turn, *_: object) -> Iterable[str]:
    """The kinds of foe that a GM can add by name: the campaign's own kinds, and then the books' creatures."""
    _fight_for_gm(turn)
    return [*_own_names(turn), *turn.game.part(Creatures).ids_by_name()]


def _own_names(turn: Turn) -> list[str]:
    """The names of the campaign's own creatures, such as its Horrors, and of the GM's kinds."""
    return [*turn.game.part(Fights).creatures(turn), *kinds.known(turn)]


def field_names(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The fields that `/foe set` can correct."""
    named_foes = naming.find_foes(_fight_for_gm(turn), options.get("foe", ""))
    return [field.name for field in fields_of(turn, named_foes[0])]


def _fight_for_gm(turn: Turn) -> Fight:
    turn.require_gm("see or direct the foes")
    return turn.campaign.one(Fight)


# Adding foes


def _with_count_from_name(turn: Turn, new: NewFoes) -> NewFoes:
    """Read a count in the name, as in `3 wolves` or `wolf x3`. In `Bandit 2`, the 2 is no count."""
    typed = tidy(new.name, "A foe's name")
    if _ENDS_WITH_A_NUMBER.search(typed) and not _ENDS_WITH_A_COUNT.search(typed):
        return new
    quantity = quantities.to_gain(typed, listed=[], held=list(addable(turn)))
    if quantity.count is None:
        return replace(new, name=typed.strip('"“”'))
    count_option = None  # A count of 1 is only the option's default, and cannot contradict the name.
    if new.count != 1:
        count_option = new.count
    return replace(new, name=quantity.name, count=quantity.total(count_option))


def _settle_kind(turn: Turn, new: NewFoes) -> tuple[FoeKind, str]:
    """Work out the new foes' kind, and remember any new figures. Also returns any notice for the GM."""
    name = _kind_name(turn, new)
    usual = _usual_figures(turn, name)
    figures = usual | _given_figures(turn, new, usual)
    if figures.get("hp") is None:
        raise _hp_needed(turn, name, new.name, is_in_a_book=bool(usual))
    kind = FoeKind.model_validate(figures | {"name": name})
    if usual.get("hp") is None:
        return kind, kinds.remember(turn, kind)
    if kind == FoeKind.model_validate(usual | {"name": name}):
        return kind, ""
    kinds.remember(turn, kind)
    return kind, (
        f"{kind.name} is remembered like this from now on. "
        f"For just this fight, undo this, add it by name and use {code('/foe set')}."
    )


def _usual_figures(turn: Turn, name: str) -> dict[str, Any]:
    """The fields of the kind with this name: the table's own, or else the book's. Empty for a new kind.

    A name with a remark, such as `Dog (foe)`, has the figures of the kind that comes before the remark.
    """
    own_kind = kinds.recall(turn, name) or turn.game.part(Creatures).listed_figures(turn, name)
    if own_kind:
        return dict(own_kind)
    stat_block = _stat_block_named(turn, name)
    if stat_block:
        return {
            "creature": stat_block.id,
            "hp": stat_block.hp,
            "armor": stat_block.armor,
            "armor_exceptions": list(stat_block.armor_exceptions),
            "attacks": list(stat_block.attacks),
        }
    remarked = _WITH_A_REMARK.fullmatch(name)
    if remarked:
        return _usual_figures(turn, _name_in_full(turn, remarked["kind"]) or "")
    return {}


def _stat_block_named(turn: Turn, name: str) -> StatBlock | None:
    books = turn.game.part(Creatures)
    return books.stat_block(books.ids_by_name().get(name, ""))


def _kind_name(turn: Turn, new: NewFoes) -> str:
    """The known kind that the typed name means, or else the name of a new kind."""
    typed = tidy(new.name, "A foe's name")
    name = _name_in_full(turn, typed)
    if name:
        return name
    # A GM who gives HP means a new kind, even if the name is close to a known name.
    if new.hp is not None or _usual_figures(turn, typed):
        return typed
    hint = f"For a new kind, give its {code('hp')}."
    if names.matches(typed, _own_names(turn)):
        return names.choose(typed, _own_names(turn), "kind of foe", hint)
    known = list(addable(turn))
    fitting = names.matches(typed, known)
    if not fitting and not names.near(typed, known):
        return typed
    # The start of a creature's name is enough. A later word is not: `spider` may mean any spider at all.
    begun = [name for name in fitting if names.fold(name).startswith(names.fold(typed))]
    main_names = {_main_name(turn, name) for name in begun}
    if len(main_names) == 1:
        return main_names.pop()
    if len(fitting) == 1:
        raise Refusal(f"If you mean {fitting[0]}, name it in full. {hint}")
    if fitting:
        raise Refusal(f"“{typed}” could be {listing(fitting[:_MOST_CANDIDATES], 'or')}. {hint}")
    return names.choose(typed, known, "kind of foe", hint)


def _name_in_full(turn: Turn, typed: str) -> str | None:
    """The known kind whose whole name was typed. The table's own kinds outrank the books' creatures."""
    own_name = _same_name(typed, _own_names(turn))
    if own_name:
        return own_name
    books_name = _same_name(typed, turn.game.part(Creatures).ids_by_name())
    if books_name:
        return _main_name(turn, books_name)
    return None


def _main_name(turn: Turn, name: str) -> str:
    """The name of the kind that one of a creature's names stands for. That may be the table's own kind."""
    stat_block = _stat_block_named(turn, name)
    if stat_block is None:
        return name
    return _same_name(stat_block.name, _own_names(turn)) or stat_block.name


def _same_name(typed: str, known: Iterable[str]) -> str | None:
    """The known name that differs from the typed name by no more than an article or a plural."""
    wanted = _without_article_or_plural(typed)
    same_kinds = [name for name in known if _without_article_or_plural(name) == wanted]
    for name in same_kinds:
        if names.fold(name) == names.fold(typed):
            return name
    if same_kinds:
        return same_kinds[0]
    return None


def _without_article_or_plural(name: str) -> str:
    return names.stem(_ARTICLE.sub("", names.fold(name)))


def _hp_needed(turn: Turn, name: str, typed: str, *, is_in_a_book: bool) -> Refusal:
    request = f"give its {turn.game.part(Fights).hp} as {code('hp')}"
    if is_in_a_book:
        return Refusal(f"The book leaves {name} to you, so {request}. Next time, its name is enough.")
    if name != typed.strip():
        request += ", with its name in full"
    return Refusal(f"{name} is a new kind of foe, so {request}. Next time, its name is enough.")


def _given_figures(turn: Turn, new: NewFoes, usual: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a `FoeKind` that the command's options set."""
    figures: dict[str, Any] = {}
    if new.hp is not None:
        figures["hp"] = new.hp
    if "armor" not in turn.game.part(Fights).takes:  # The game's foes have no armor.
        figures["armor"] = 0
        figures["armor_exceptions"] = []
    elif new.armor is not None:
        figures["armor"] = new.armor
        figures["armor_exceptions"] = kinds.without_hp_ranges(usual.get("armor_exceptions", []))
    if new.damage is not None:
        figures["attacks"] = kinds.read_attacks(new.damage, usual.get("attacks", []))
    if new.notes is not None:
        figures["notes"] = ""
        if new.notes and not fields.means_nothing(new.notes):
            figures["notes"] = tidy(new.notes, "Notes", limits.NOTE)
    return figures


def _group_to_fight(turn: Turn, typed: str | None) -> str:
    """The named group. With no name, new foes join the fight that is on, or else fight the GM's group."""
    if typed:
        return turn.group(typed)
    if turn.campaign.one(Fight).foes:
        return groups.fighting_group(turn, None)
    if not turn.groups():  # A GM may set a fight up before there are any characters.
        return MAIN
    return turn.group(None)


def _join(turn: Turn, fight: Fight, kind: FoeKind, count: int, group: str) -> list[Foe]:
    """Add foes of a kind to the fight, and return the added foes."""
    first_number = next_number(fight.foes, kind.name)
    joining = [
        Foe(
            **kind.model_dump(), id=f"{turn.campaign.clock}.{index}", number=first_number + index, group=group
        )
        for index in range(count)
    ]
    band_key = joining[0].band_key
    if not any(foe.band_key == band_key for foe in fight.standing.values()):
        fight.group_harm.pop(band_key, None)  # A fresh wave does not take on the last wave's losses.
    fight.foes += joining
    for label in fight.by_label:
        require_unlike_any_sheet(turn, label)
    return joining
