"""The values that `/character set` corrects."""

from dataclasses import replace

from bot.core import fields, limits
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.other.state import Adventurer, HouseRules, Score


def sheet_fields(turn: Turn, who: Adventurer) -> list[Field]:
    rules = turn.campaign.one(HouseRules)
    stat_fields = []
    for stat in who.stats_in_use(rules):
        if rules.rolls_under:
            stat_fields += _value_and_maximum_fields(who, stat)
        elif stat.value < stat.most:  # The stat was given a maximum when the sheet was made, as in `9/12`.
            stat_fields += _value_and_maximum_fields(who, stat, lowest=-limits.NUMBER)
        else:
            stat_fields.append(_modifier_field(who, stat))
    hp_field, max_hp_field = _value_and_maximum_fields(who, who.hp)
    return [
        replace(hp_field, aliases=["hit points"]),
        max_hp_field,
        fields.number("Armor", who, "armor", aliases=["armour"]),
        *stat_fields,
        _slots_field(who, rules),
        fields.words("Conditions", who, "conditions"),
        fields.text("Archetype", who, "archetype", limits.NAME, required=True),
    ]


def _value_and_maximum_fields(who: Adventurer, score: Score, lowest: int = 0) -> list[Field]:
    """Fields for a score that wears down: HP, or a stat that is rolled under.

    The value never passes the maximum. A score that has no maximum yet takes its first value as the maximum.
    """
    value_field = fields.number(
        score.name, score, "value", lowest, then=lambda: _add_to_sheet_if_missing(who, score)
    )

    def put(typed: str) -> None:
        value = fields.whole_number(typed, score.name)
        has_no_maximum_yet = score.most <= 0
        if value > score.most and not has_no_maximum_yet:
            raise Refusal(
                f"{score.name} has a maximum of {score.most}. "
                f"To raise the maximum too, give {code(f'value:{value}/{value}')}."
            )
        value_field.put(typed)
        if has_no_maximum_yet:
            score.most = max(value, 0)

    def add(by: int) -> None:
        if by > 0 and score.value == score.most:
            raised = score.value + by
            raise Refusal(
                f"{score.name} is at its maximum of {score.most}. "
                f"To raise the maximum too, give {code(f'value:{raised}/{raised}')}."
            )
        value_field.put(str(min(score.value + by, score.most)))

    def shown() -> str:
        return f"{score.value}/{score.most}"

    def lower_value_to_maximum() -> None:
        score.value = min(score.value, score.most)
        _add_to_sheet_if_missing(who, score)

    return [
        Field(score.name, shown, put, add, aliases=score.full_names, most=lambda: score.most),
        fields.number(f"Max {score.name}", score, "most", lowest, then=lower_value_to_maximum),
    ]


def _modifier_field(who: Adventurer, stat: Score) -> Field:
    """The field for a stat that is added to rolls. The stat may be negative, and never wears down."""

    def match_maximum_to_value() -> None:
        stat.most = stat.value
        _add_to_sheet_if_missing(who, stat)

    field = fields.number(
        stat.name, stat, "value", low=-limits.NUMBER, then=match_maximum_to_value, aliases=stat.full_names
    )
    return replace(field, signed=True)  # Typing `+2` then sets the stat to 2, and does not add 2.


def _add_to_sheet_if_missing(who: Adventurer, score: Score) -> None:
    """Put a stat on the sheet, if the GM has named the stat but the sheet has had no value for it."""
    is_stored = any(score is stored for stored in [who.hp, *who.stats])
    if not is_stored:
        who.stats.append(score)


def _slots_field(who: Adventurer, rules: HouseRules) -> Field:
    """The field shows the campaign's number of slots until the character is given their own."""
    # The field writes the typed number into this dict, and `give_own_slots` then copies it to the sheet.
    wanted = {"slots": who.slot_limit(rules)}

    def give_own_slots() -> None:
        who.slots = wanted["slots"]

    return fields.number("Slots", wanted, "slots", then=give_own_slots)
