"""/foe: the GM's own view of the foes. Every card here that shows a foe's figures is secret."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.common.fights import fight_card, groups, kinds, naming, wording
from bot.common.fights.recovery import set_harm
from bot.common.fights.state import Fight, Foe, FoeKind, for_group
from bot.core import fields, limits, names, quantities
from bot.core.card import Card, Section, Tone
from bot.core.documents import MAIN, Character
from bot.core.fields import Field
from bot.core.game_parts import Fights
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, italic, tidy
from bot.core.turn import Turn

_ENDS_WITH_A_NUMBER = re.compile(r"\s#?\d+$")  # `Bandit 2`
_ENDS_WITH_A_COUNT = re.compile(r"\s[x×] \d+$", re.IGNORECASE)  # `wolf x 3`
_ARTICLE = re.compile(r"^(?:the|an?) ")


@dataclass(frozen=True)
class NewFoes:
    """The options of `/foe add`. A figure that is None is taken from the remembered kind of foe."""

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
    lines = [f"{bold(labels)}: {joining[0].figures(rules.hp)}"]
    if kind.notes:
        lines.append(italic(kind.notes))
    lines += rules.enter(turn, kind.name)
    if not kind.damage:
        lines.append(f"It has no damage yet. {code('/foe set')} gives it some.")
    if bestiary_notice:
        lines.append(bestiary_notice)
    if none_was_standing and not begins_fight:
        lines.append(
            f"They join the last fight's fallen. For a new one, undo this and {code('/fight end')} first."
        )

    title = dotted(for_group("Foes join", group), kind.name)
    card = Card(title, lines, tone=Tone.SECRET, secret=True, discreet=True)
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
    return Card("Foes", lines, sections=[section], tone=Tone.SECRET, secret=True)


def correct(turn: Turn, typed: str, field: str, value: str | None, by: int | None) -> Card:
    """`/foe set`: correct one field on each of the foes that `typed` names."""
    fight = _fight_for_gm(turn)
    changes_by_label = {}
    named_foes = {fight.label(foe): foe for foe in naming.find_foes(fight, typed)}
    for old_label, foe in named_foes.items():
        changes_by_label[old_label] = fields.set_field(_fields(turn, foe), field, value, by)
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
    """The kinds of foe that a GM can add by name: the game's own creatures, and then the GM's kinds."""
    _fight_for_gm(turn)
    return [*turn.game.part(Fights).creatures(turn), *kinds.known(turn)]


def field_names(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The fields that `/foe set` can correct."""
    named_foes = naming.find_foes(_fight_for_gm(turn), options.get("foe", ""))
    return [field.name for field in _fields(turn, named_foes[0])]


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
    remembered = kinds.recall(turn, name)
    if remembered is None:
        if new.hp is None:
            raise _hp_needed(turn, name, new.name)
        kind = FoeKind.model_validate({"name": name} | _given_figures(turn, new))
        return kind, kinds.remember(turn, kind)

    kind = FoeKind.model_validate(dict(remembered) | _given_figures(turn, new))
    if kind == remembered:
        return kind, ""
    kinds.remember(turn, kind)
    return kind, (
        f"{kind.name} is remembered like this from now on. "
        f"For just this fight, undo this, add it by name and use {code('/foe set')}."
    )


def _kind_name(turn: Turn, new: NewFoes) -> str:
    """The known kind that the typed name means, or else the name of a new kind."""
    typed = tidy(new.name, "A foe's name")
    known = list(addable(turn))
    same_kinds = [
        name for name in known if _without_article_or_plural(name) == _without_article_or_plural(typed)
    ]
    for name in same_kinds:
        if names.fold(name) == names.fold(typed):
            return name
    if same_kinds:
        return same_kinds[0]
    # A GM who gives HP means a new kind, even if the name is close to a known name.
    if new.hp is None and (names.matches(typed, known) or names.near(typed, known)):
        return names.choose(typed, known, "kind of foe", f"For a new kind, give its {code('hp')}.")
    return typed


def _without_article_or_plural(name: str) -> str:
    return names.stem(_ARTICLE.sub("", names.fold(name)))


def _hp_needed(turn: Turn, name: str, typed: str) -> Refusal:
    request = f"give its {turn.game.part(Fights).hp} as {code('hp')}"
    if name != typed.strip():
        request += ", with its name in full"
    return Refusal(f"{name} is a new kind of foe, so {request}. Next time, its name is enough.")


def _given_figures(turn: Turn, new: NewFoes) -> dict[str, int | str]:
    """The fields of a `FoeKind` that the command's options set."""
    figures: dict[str, int | str] = {}
    if new.hp is not None:
        figures["hp"] = new.hp
    if "armor" not in turn.game.part(Fights).takes:  # The game's foes have no armor.
        figures["armor"] = 0
    elif new.armor is not None:
        figures["armor"] = new.armor
    if new.damage is not None:
        figures["damage"] = ""
        if new.damage:
            figures["damage"] = kinds.read_damage(new.damage)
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
    first_number = _next_number(fight.foes, kind.name)
    joining = [
        Foe(**dict(kind), id=f"{turn.campaign.clock}.{index}", number=first_number + index, group=group)
        for index in range(count)
    ]
    fight.foes += joining
    for label in fight.by_label:
        _require_unlike_any_sheet(turn, label)
    return joining


def _next_number(foes: Iterable[Foe], kind_name: str) -> int:
    return 1 + max((foe.number for foe in foes if foe.name == kind_name), default=0)


def _require_unlike_any_sheet(turn: Turn, label: str) -> None:
    """`/harm` takes the name of a foe or of a character, so a foe may not share a character's name."""
    if any(names.fold(label) == names.fold(character.name) for character in turn.in_play(Character)):
        raise Refusal(f"{label} is the name on a sheet. Give the foe another, such as “{label} (foe)”.")


# Correcting foes


def _fields(turn: Turn, foe: Foe) -> list[Field]:
    """The fields of `/foe set` for one foe."""
    rules = turn.game.part(Fights)
    # A foe stores its harm, but the GM types the HP that are left. So the field writes into this dict, and
    # `store_as_harm` then updates the foe.
    hp_left = {"value": foe.hp_left}

    def store_as_harm() -> None:
        set_harm(turn, foe, foe.hp - hp_left["value"])

    was_unhurt = foe.harm == 0

    def keep_hp_left() -> None:
        """A new maximum leaves a hurt foe the HP that it had, as far as they fit. An unhurt foe stays so."""
        if not was_unhurt:
            foe.harm = max(foe.hp - hp_left["value"], 0)

    foe_fields = [
        fields.number(rules.hp, hp_left, "value", high=lambda: foe.hp, then=store_as_harm, aliases=["hp"]),
        fields.number(f"Max {rules.hp}", foe, "hp", low=1, then=keep_hp_left, aliases=["max hp"]),
    ]
    if "armor" in rules.takes:
        foe_fields.append(fields.number("Armor", foe, "armor", aliases=["armour"]))
    return [
        *foe_fields,
        Field("Damage", lambda: foe.damage or "none", lambda typed: _set_damage(turn, foe, typed)),
        fields.words("Conditions", foe, "conditions"),
        fields.text("Notes", foe, "notes"),
        Field("Name", lambda: foe.name, lambda typed: _rename(turn, foe, typed)),
        Field("Group", lambda: foe.group, lambda typed: groups.move_foe(turn, foe, turn.group(typed))),
    ]


def _set_damage(turn: Turn, foe: Foe, typed: str) -> None:
    """Set a foe's damage. If the foe's kind has no damage, the kind is remembered with this damage too."""
    foe.damage = kinds.read_damage(typed)
    if not foe.damage:
        return
    kind = kinds.recall(turn, foe.name)
    if kind and not kind.damage:
        kinds.remember(turn, kind.model_copy(update={"damage": foe.damage}))


def _rename(turn: Turn, foe: Foe, typed: str) -> None:
    name = tidy(typed, "A foe's name")
    other_foes = [other for other in turn.campaign.one(Fight).foes if other is not foe]
    foe.name = name
    foe.number = _next_number(other_foes, name)
    _require_unlike_any_sheet(turn, name)
