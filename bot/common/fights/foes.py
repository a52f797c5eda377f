"""/foe: the GM's own view of the foes. Every card here that has a figure on it is secret."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.common.fights import fight_card, kinds, naming
from bot.common.fights.state import Fight, Foe, Kind
from bot.core import fields, limits, names, quantities
from bot.core.card import Card, Section, Tone
from bot.core.documents import MAIN, Character
from bot.core.fields import Field
from bot.core.game_parts import Fights
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, italic, listing, tidy
from bot.core.turn import Turn


@dataclass(frozen=True)
class NewFoes:
    """None means as the kind is remembered."""

    name: str
    count: int = 1
    hp: int | None = None
    armor: int | None = None
    damage: str | None = None
    notes: str | None = None
    group: str | None = None


def add(turn: Turn, new: NewFoes) -> Card:
    fight, rules = _gm_fight(turn), turn.game.part(Fights)
    new = _counted(turn, new)
    if not 1 <= new.count <= limits.FOES - len(fight.foes):
        raise Refusal(
            f"A fight holds {limits.FOES} foes, and this one has {len(fight.foes)}. "
            f"Give a {code('count')} that fits, or make room with {code('/foe remove')}."
        )
    kind, remembering = _kind(turn, new)
    begins, lull = not fight.foes, not fight.standing
    if begins:
        fight.initiative = fight_card.recent_initiative(turn)
        fight.round, fight.acting, fight.acted = 0, "", []
    if begins or new.group is not None:
        fight.group = turn.group(new.group) if new.group or turn.groups() else MAIN
    first = 1 + max((foe.number for foe in fight.foes if foe.name == kind.name), default=0)
    joining = [
        Foe(**dict(kind), id=f"{turn.campaign.clock}.{at}", number=first + at) for at in range(new.count)
    ]
    fight.foes += joining
    for label in fight.by_label:
        _require_unlike_any_sheet(turn, label)
    who = fight.label(joining[0]) + (f" to {joining[-1].number}" if new.count > 1 else "")
    unarmed = "" if kind.damage else f"It has no damage yet. {code('/foe set')} gives it some."
    afresh = f"They join the last fight's fallen. For a new one, undo this and {code('/fight end')} first."
    return Card(
        dotted("Foes join", kind.name),
        [
            f"{bold(who)}: {joining[0].figures(rules.hp)}",
            italic(kind.notes) if kind.notes else "",
            *rules.enter(turn, kind.name),
            unarmed,
            remembering,
            afresh if lull and not begins else "",
        ],
        tone=Tone.SECRET,
        secret=True,
        discreet=True,
        then=[fight_card.card(turn)] if lull else [],
    )


def list_foes(turn: Turn) -> Card:
    fight, hp = _gm_fight(turn), turn.game.part(Fights).hp
    lines = [f"{bold(label)}: {foe.figures(hp)}" for label, foe in fight.by_label.items()]
    notes = dict.fromkeys(f"{foe.name}: {foe.notes}" for foe in fight.foes if foe.notes)
    return Card(
        "Foes",
        lines or [f"There is no fight. {code('/foe add')} starts one."],
        sections=[
            Section("Notes", [*notes]),
            Section("Kinds to hand", [] if lines else [", ".join(kinds.known(turn))]),
        ],
        tone=Tone.SECRET,
        secret=True,
    )


def correct(turn: Turn, typed: str, field: str, value: str | None, by: int | None) -> Card:
    fight, lines = _gm_fight(turn), []
    for foe in naming.several(fight, typed):
        lines.append(f"{fight.label(foe)}: {fields.set_field(_fields(turn, foe), field, value, by)}")
    return Card("Foe corrected", lines, tone=Tone.SECRET, secret=True)


def remove(turn: Turn, typed: str) -> Card:
    fight = _gm_fight(turn)
    leaving = naming.several(fight, typed, exactly=True)
    gone = listing(map(fight.label, leaving))
    fight.foes = [foe for foe in fight.foes if foe not in leaving]
    return Card(
        "Out of the fight", [f"{gone}.", "" if fight.foes else "No foe is left, so the fight is over."]
    )


# Suggestions


def standing(turn: Turn, *_: object) -> Iterable[str]:
    return turn.campaign.one(Fight).standing


def present(turn: Turn, *_: object) -> Iterable[str]:
    return turn.campaign.one(Fight).by_label


def addable(turn: Turn, *_: object) -> Iterable[str]:
    _gm_fight(turn)
    return [*turn.game.part(Fights).creatures(turn), *kinds.known(turn)]


def field_names(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    foe, *_ = naming.several(_gm_fight(turn), options.get("foe", ""))
    return [field.name for field in _fields(turn, foe)]


def _gm_fight(turn: Turn) -> Fight:
    turn.require_gm("see or direct the foes")
    return turn.campaign.one(Fight)


def _counted(turn: Turn, new: NewFoes) -> NewFoes:
    """`3 wolves` and `wolf x3`. The number in `Bandit 2` is a part of its name."""
    typed = tidy(new.name, "A foe's name")
    if re.search(r"(?i)\s#?\d+$", typed) and not re.search(r"(?i)\s[x×] \d+$", typed):
        return new
    asked = quantities.to_gain(typed, [], list(addable(turn)))
    if asked.count is None:
        return replace(new, name=typed.strip('"“”'))
    return replace(new, name=asked.name, count=asked.total(None if new.count == 1 else new.count))


def _bare(name: str) -> str:
    return names.stem(re.sub(r"^(?:the|an?) ", "", names.fold(name)))


def _kind(turn: Turn, new: NewFoes) -> tuple[Kind, str]:
    """Giving its HP says that a near name is no slip."""
    name, known, rules = tidy(new.name, "A foe's name"), list(addable(turn)), turn.game.part(Fights)
    if same := [one for one in known if _bare(one) == _bare(name)]:
        name = min(same, key=lambda one: names.fold(one) != names.fold(name))
    elif new.hp is None and (names.matches(name, known) or names.near(name, known)):
        name = names.choose(name, known, "kind of foe", f"For a new kind, give its {code('hp')}.")
    remembered = kinds.recall(turn, name)
    if remembered is None and new.hp is None:
        raise Refusal(
            f"{name} is a new kind of foe, so give its {rules.hp} as {code('hp')}"
            f"{'' if name == new.name.strip() else ', with its name in full'}. "
            "Next time, its name is enough."
        )
    given = {
        "hp": new.hp,
        "armor": new.armor if "armor" in rules.takes else 0,
        "damage": new.damage and kinds.read_damage(new.damage),
        "notes": new.notes
        and ("" if fields.means_nothing(new.notes) else tidy(new.notes, "Notes", limits.NOTE)),
    }
    kind = Kind.model_validate(
        dict(remembered or {"name": name}) | {key: one for key, one in given.items() if one is not None}
    )
    if kind == remembered:
        return kind, ""
    made_room = kinds.remember(turn, kind)
    if remembered is None:
        return kind, made_room
    one_off = f"For just this fight, undo this, add it by name and use {code('/foe set')}."
    return kind, f"{kind.name} is remembered like this from now on. {one_off}"


def _require_unlike_any_sheet(turn: Turn, label: str) -> None:
    if any(names.fold(label) == names.fold(who.name) for who in turn.in_play(Character)):
        raise Refusal(f"{label} is the name on a sheet. Give the foe another, such as “{label} (foe)”.")


def _fields(turn: Turn, foe: Foe) -> list[Field]:
    rules, now = turn.game.part(Fights), {"left": foe.left}

    def keep_harm() -> None:
        foe.harm = foe.hp - now["left"]

    def arm(typed: str) -> None:
        """A kind that has no damage takes this, for next time."""
        foe.damage = kinds.read_damage(typed)
        if foe.damage and (kind := kinds.recall(turn, foe.name)) and not kind.damage:
            kinds.remember(turn, kind.model_copy(update={"damage": foe.damage}))

    def rename(typed: str) -> None:
        name, others = tidy(typed, "A foe's name"), turn.campaign.one(Fight).foes
        foe.name, foe.number = (
            name,
            1 + max((one.number for one in others if one.name == name and one is not foe), default=0),
        )
        _require_unlike_any_sheet(turn, name)

    return [
        fields.number(rules.hp, now, "left", 0, lambda: foe.hp, then=keep_harm, aliases=["hp"]),
        fields.number(f"Max {rules.hp}", foe, "hp", 1, aliases=["max hp"]),
        *([fields.number("Armor", foe, "armor", aliases=["armour"])] if "armor" in rules.takes else []),
        Field("Damage", lambda: foe.damage or "none", arm),
        fields.words("Conditions", foe, "conditions"),
        fields.text("Notes", foe, "notes"),
        Field("Name", lambda: foe.name, rename),
    ]
