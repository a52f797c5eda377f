"""The fields that `/foe set` corrects."""

from collections.abc import Iterable

from bot.common.fights import groups, kinds
from bot.common.fights.recovery import set_harm
from bot.common.fights.state import Fight, Foe, FoeAttack
from bot.core import fields, names
from bot.core.documents import Character
from bot.core.fields import Field
from bot.core.game_parts import Fights
from bot.core.refusal import Refusal
from bot.core.text import tidy
from bot.core.turn import Turn


def fields_of(turn: Turn, foe: Foe) -> list[Field]:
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

    def keep_armor_at_any_hp() -> None:
        """Armor that the GM has typed always holds, so drop the exceptions that depend on the foe's HP."""
        foe.armor_exceptions = kinds.without_hp_ranges(foe.armor_exceptions)

    foe_fields = [
        fields.number(rules.hp, hp_left, "value", high=lambda: foe.hp, then=store_as_harm, aliases=["hp"]),
        fields.number(f"Max {rules.hp}", foe, "hp", low=1, then=keep_hp_left, aliases=["max hp"]),
    ]
    if "armor" in rules.takes:
        foe_fields.append(fields.number("Armor", foe, "armor", then=keep_armor_at_any_hp, aliases=["armour"]))
        foe_fields.append(_armor_exceptions_field(foe))
    return [
        *foe_fields,
        Field("Damage", lambda: foe.damage or "none", lambda typed: _set_damage(turn, foe, typed)),
        *(_attack_field(foe, attack) for attack in foe.attacks[1:]),
        fields.words("Conditions", foe, "conditions"),
        fields.text("Notes", foe, "notes"),
        Field("Name", lambda: foe.name, lambda typed: _rename(turn, foe, typed)),
        Field("Group", lambda: foe.group, lambda typed: groups.move_foe(turn, foe, turn.group(typed))),
    ]


def _armor_exceptions_field(foe: Foe) -> Field:
    def shown() -> str:
        return ", ".join(map(str, foe.armor_exceptions)) or "none"

    def put(typed: str) -> None:
        foe.armor_exceptions = kinds.read_armor_exceptions(typed)

    return Field("Exceptions to armor", shown, put, aliases=["armor exceptions"])


def _attack_field(foe: Foe, attack: FoeAttack) -> Field:
    """The field for one of a foe's further attacks. `none` takes the attack away."""
    # The attack as it now stands, in a list so that `put` can replace it. The list is empty once the attack
    # has been taken away.
    present = [attack]

    def shown() -> str:
        if not present:
            return "none"
        return present[0].damage or "no die"

    def put(typed: str) -> None:
        place = foe.attacks.index(present.pop())
        if not fields.means_nothing(typed):
            present.append(kinds.with_damage(attack, typed))
        foe.attacks = [*foe.attacks[:place], *present, *foe.attacks[place + 1 :]]

    return Field(f"Attack: {attack.label}", shown, put, aliases=[attack.label])


def _set_damage(turn: Turn, foe: Foe, typed: str) -> None:
    """Set a foe's damage. If the foe's kind has no attack, the kind is remembered with this damage too."""
    foe.attacks = kinds.read_attacks(typed, foe.attacks)
    if not foe.attacks:
        return
    kind = kinds.recall(turn, foe.name)
    if kind and not kind.attacks:
        kinds.remember(turn, kind.model_copy(update={"attacks": list(foe.attacks)}))


def _rename(turn: Turn, foe: Foe, typed: str) -> None:
    name = tidy(typed, "A foe's name")
    other_foes = [other for other in turn.campaign.one(Fight).foes if other is not foe]
    foe.name = name
    foe.number = next_number(other_foes, name)
    require_unlike_any_sheet(turn, name)


def next_number(foes: Iterable[Foe], kind_name: str) -> int:
    """The number for the label of a new foe of a kind, such as the 3 in `Crinwin 3`."""
    return 1 + max((foe.number for foe in foes if foe.name == kind_name), default=0)


def require_unlike_any_sheet(turn: Turn, label: str) -> None:
    """`/harm` takes the name of a foe or of a character, so a foe may not share a character's name."""
    if any(names.fold(label) == names.fold(character.name) for character in turn.in_play(Character)):
        raise Refusal(f"{label} is the name on a sheet. Give the foe another, such as “{label} (foe)”.")
