"""Building an effect from its TOML table, and refusing an effect that would mean nothing."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from bot.common.command_links import with_commands_as_code
from bot.games.stonetop.effects import tallies
from bot.games.stonetop.effects.effect import NAMED_BY_THE_PLAYER, PARTS_BY_KEY, Effect
from bot.games.stonetop.effects.triggers import SHORTHANDS, Trigger, find_trigger

# The keys whose value may be zero or empty: `hp = 0` is a condition, and `damage = {}` is the holder's own
# damage. With any other key, such a value would do nothing.
_ZERO_MEANS_SOMETHING = ("hp", "population", "damage")


class MeaninglessEffect(ValueError):
    """An effect's table has a key that the rules would ignore, or that they do not know."""


def read_effect(source: str, cause: str, table: Mapping[str, Any]) -> Effect:
    """An effect that has triggers. `source` and `cause` are the id and the name of its entry."""
    effect = build_effect(source, cause, table)
    if not effect.on:
        raise MeaninglessEffect(f"{effect.full_id}: it has no `on`")
    for name in effect.on:
        trigger = find_trigger(name)
        if trigger is None:
            raise MeaninglessEffect(f"{effect.full_id}: no effect can bear on {name}")
        _check(effect, trigger, name)
    if not (effect.modifiers or effect.changes_sheets or effect.says or effect.when):
        raise MeaninglessEffect(f"{effect.full_id}: it does nothing")
    if effect.forced:
        raise MeaninglessEffect(f"{effect.full_id}: only a pick can be `forced`")
    return effect


def read_card_effect(source: str, cause: str, table: Mapping[str, Any], trigger: Trigger) -> Effect:
    """A button, pick, cost or outcome of an entry's own card."""
    effect = build_effect(source, cause, table)
    if effect.on or effect.along or effect.whose != ("own",):
        raise MeaninglessEffect(f"{effect.full_id}: an entry's own card ignores `on`, `along` and `whose`")
    is_reversible = all(part.toml_key in ("spend", "hold") for part in effect.parts)
    if effect.forced and not is_reversible:
        raise MeaninglessEffect(f"{effect.full_id}: a better outcome can take back only `spend` and `hold`")
    _check(effect, trigger, "its own card")
    return effect


def build_effect(source: str, cause: str, table: Mapping[str, Any]) -> Effect:
    """Turn each key into a part or a field. This checks the values, but not whether they fit together."""
    fields: dict[str, Any] = {}
    parts = []
    try:
        for key, value in table.items():
            if key in PARTS_BY_KEY:
                if not value and key not in _ZERO_MEANS_SOMETHING:
                    raise MeaninglessEffect(f"{source}/{table.get('id')}: `{key}` is empty")
                parts.append(PARTS_BY_KEY[key].model_validate({key: value}))
            else:
                fields[key] = value
        fields["on"] = _trigger_names(fields.get("on", []))
        if "says" in fields:
            fields["says"] = with_commands_as_code(fields["says"])
        return Effect(source=source, cause=cause, parts=tuple(parts), **fields)
    except ValidationError as error:
        raise MeaninglessEffect(f"{source}/{table.get('id')}: {error}") from None


def _trigger_names(on: str | list[str]) -> list[str]:
    if isinstance(on, str):
        on = [on]
    names = []
    for name in on:
        names += SHORTHANDS.get(name, [name])
    return names


def _check(effect: Effect, trigger: Trigger, trigger_name: str) -> None:
    problems = list(_problems(effect, trigger))
    for part in effect.parts:
        why_meaningless = part.why_meaningless(effect, trigger_name)
        if why_meaningless:
            problems.append(f"`{part.toml_key}` {why_meaningless}")
    keys_that_change_sheets = [part.toml_key for part in (*effect.actions, *effect.benefits)]
    if trigger_name.startswith("debility.") and keys_that_change_sheets != ["spend"]:
        problems.append("a debility's stand-in must `spend` a counter, and do nothing else")
    if effect.stacks and not (effect.when and "spend" in keys_that_change_sheets):
        problems.append("`stacks` needs a `when`, and a counter to `spend` at each press")
    if effect.one_ally and (trigger_name != "roll.struggle-as-one" or effect.whose != ("allies",)):
        problems.append("`one_ally` is for an effect that is lent to allies in Struggle as One")
    if effect.pcs_only and effect.to == "self":
        problems.append("`pcs_only` needs a `to`")
    if effect.setback and not effect.when:
        problems.append("`setback` colours a button, so it needs a `when`")
    if effect.is_held or effect.giver:
        problems.append("only held advantage has `is_held` and `giver`")
    if problems:
        raise MeaninglessEffect(f"{effect.full_id}, on {trigger_name}: {'; '.join(problems)}")


def _problems(effect: Effect, trigger: Trigger) -> Iterator[str]:
    """Each thing in the effect that the trigger's rule would ignore."""
    for condition in effect.conditions:
        if condition.needs and condition.needs not in trigger.knows:
            yield f"`{condition.toml_key}` depends on {condition.needs.value}, which is not known there"
    for modifier in effect.modifiers:
        if not any(issubclass(tally, modifier.changes) for tally in trigger.tallies):
            yield f"`{modifier.toml_key}` changes nothing there"

    if not effect.is_unasked and not trigger.offers_buttons:
        yield "there is no button there, for `when` or `along`"
    if effect.is_unasked and not trigger.applies_unasked:
        yield "there are only buttons there, so it needs a `when`"
    if effect.changes_sheets and not trigger.runs_actions:
        yield "nothing is paid or given there"
    opens_a_card = effect.to in NAMED_BY_THE_PLAYER or any(action.opens_a_card for action in effect.actions)
    if opens_a_card and not trigger.has_room_for_cards:
        yield "it would open a further card, which is never posted there"
    if effect.says and not trigger.shows_words:
        yield "no card has room for `says` there"
    if effect.to != "self" and not effect.benefits:
        yield "it has a `to`, and nothing to give"

    changes_the_roll = tallies.RollModifiers in trigger.tallies and effect.modifies(tallies.RollModifiers)
    if changes_the_roll and effect.depends_on_result and effect.is_unasked:
        yield "it changes a roll whose result it depends on, so it needs a `when`"
