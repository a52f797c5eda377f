"""The values that `/character set` corrects."""

from dataclasses import replace

from bot.core import fields, limits
from bot.core.fields import Field
from bot.core.turn import Turn
from bot.games.other.state import Adventurer, HouseRules, Score


def sheet_fields(turn: Turn, who: Adventurer) -> list[Field]:
    rules = turn.campaign.one(HouseRules)
    stat_fields = []
    for stat in who.stats_in_use(rules):
        if rules.rolls_under:
            stat_fields += _value_and_maximum_fields(who, stat)
        else:
            stat_fields.append(_modifier_field(who, stat))
    return [
        *_value_and_maximum_fields(who, who.hp),
        fields.number("Armor", who, "armor", aliases=["armour"]),
        *stat_fields,
        _slots_field(who, rules),
        fields.words("Conditions", who, "conditions"),
        fields.text("Archetype", who, "archetype", limits.NAME, required=True),
    ]


def _value_and_maximum_fields(who: Adventurer, score: Score) -> list[Field]:
    """Fields for a score that wears down: HP, or a stat that is rolled under.

    Lowering the value keeps the maximum. Raising the value past the maximum raises both.
    """

    def raise_maximum_to_value() -> None:
        score.most = max(score.most, score.value)
        _add_to_sheet_if_missing(who, score)

    def lower_value_to_maximum() -> None:
        score.value = min(score.value, score.most)
        _add_to_sheet_if_missing(who, score)

    value_field = fields.number(score.name, score, "value", then=raise_maximum_to_value)
    return [
        replace(value_field, shown=lambda: score.figure, most=lambda: score.most),
        fields.number(f"Max {score.name}", score, "most", then=lower_value_to_maximum),
    ]


def _modifier_field(who: Adventurer, stat: Score) -> Field:
    """The field for a stat that is added to rolls. The stat may be negative, and never wears down."""

    def match_maximum_to_value() -> None:
        stat.most = stat.value
        _add_to_sheet_if_missing(who, stat)

    field = fields.number(stat.name, stat, "value", low=-limits.NUMBER, then=match_maximum_to_value)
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
