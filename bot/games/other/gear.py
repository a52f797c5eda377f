"""The inventory. An item takes any number of slots, and may have uses and damage dice."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.common import counters
from bot.common.health import damage_dice
from bot.common.just_gone import refuse_if_just_gone
from bot.core import fields, limits, names, quantities
from bot.core.card import Card
from bot.core.events import Gained, Gave, Spent
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.requests import NewItem, Portion
from bot.core.text import change, code, dotted, listing, plural, tidy
from bot.core.turn import Turn
from bot.games.other.sheet import slots_line
from bot.games.other.state import Adventurer, Item
from bot.games.other.traits import Traits, traits_in


def carried(turn: Turn, who: Adventurer) -> list[str]:
    return [item.name for item in who.items]


def catalog(turn: Turn) -> Iterable[str]:
    return [item.name for who in turn.in_play(Adventurer) for item in who.items]


def add(turn: Turn, who: Adventurer, new: NewItem) -> Card:
    """What is not said about it is as on the one that somebody has already."""
    typed = tidy(new.name, "An item's name", 2 * limits.NAME)
    typed, traits = (typed, {}) if who.holding(typed) and "(" not in typed else traits_in(typed)
    traits |= {key: given for key, given in (("slots", new.load), ("uses", new.uses)) if given is not None}
    wanted = quantities.to_gain(typed, [], carried(turn, who))
    known = (one.holding(wanted.name) for one in (who, *turn.in_play(Adventurer)))
    like = next(filter(None, known), None) or Item(name=tidy(wanted.name, "An item's name"))
    item = Item.model_validate(
        dict(like) | traits | {"count": wanted.total(new.count), "used": 0, "notes": ""}
    )
    turn.note(Gained(who=who.id, thing=item.name, count=item.count))
    line, slots = _stow(who, item), slots_line(turn, who)
    guessed = slots and item.slots == 1 and "slots" not in traits and (item.count > 1 or "(" in item.name)
    footer = "One slot each. If it takes more or none, /item edit its slots." if guessed else ""
    if re.search(r"(?i)\d armou?r|armou?r \+?\d", item.name):
        footer = f"Armor is a figure of its own, which /character set changes. {footer}".strip()
    if not item.uses and re.search(r"(?i)\b(uses?|charges|doses)\b", item.name):
        footer = f"It has no uses to spend, until /item edit gives it some. {footer}".strip()
    return Card(dotted(f"Add {item.name}", who.name), [line, slots], footer=footer)


def use(turn: Turn, who: Adventurer, portion: Portion) -> Card:
    item, count = _find(turn, who, portion, of_uses=True)
    title = dotted(f"Use {item.name}", who.name)
    if item.damage and not item.uses:
        raise Refusal(
            f"{item.name} has no uses to spend. {code('/damage')} rolls it, "
            f"and {code('/item edit')} gives it some."
        )
    turn.note(Spent(who=who.id, thing=item.name, count=count))
    if not item.uses:
        return Card(title, [_take(who, item, count, 0)[1], slots_line(turn, who)])
    if count > item.uses_left:
        raise Refusal(
            f"{item.name} has {plural(item.uses_left, 'use')} left. {code('/item edit')} refills it."
        )
    item.used += count
    line = f"{change('Uses', item.uses_left + count, item.uses_left)}/{item.count * item.uses}"
    return Card(
        title,
        [line],
        footer="" if item.uses_left else "/item drop clears it away, and /item edit refills it.",
    )


def drop(turn: Turn, who: Adventurer, portion: Portion) -> Card:
    """The emptiest go first."""
    item, count = _find(turn, who, portion)
    turn.note(Spent(who=who.id, thing=item.name, count=count))
    _, line = _take(who, item, count, min(item.used, count * item.uses))
    return Card(dotted(f"Drop {item.name}", who.name), [line, slots_line(turn, who)])


def give(turn: Turn, giver: Adventurer, taker: Adventurer, portion: Portion) -> Card:
    """The fullest go first."""
    item, count = _find(turn, giver, portion)
    given, gave = _take(giver, item, count, max(item.used - (item.count - count) * item.uses, 0))
    turn.note(Gave(who=giver.id, to=taker.id, thing=item.name, count=count))
    sides = (giver, gave), (taker, _stow(taker, given))
    return Card(
        dotted(f"Give {item.name}", giver.name),
        [f"{who.name}: {dotted(line, slots_line(turn, who))}" for who, line in sides],
    )


def inherit(turn: Turn, elder: Adventurer, heir: Adventurer) -> list[str]:
    """Whatever would clash with a namesake stays on the old sheet, from which it can still be given."""
    passed = [item for item in elder.items if not _clashes(heir, item)][: limits.ITEMS - len(heir.items)]
    elder.items = [item for item in elder.items if item not in passed]
    taken = listing(item.label(slots=False) for item in passed)
    for item in passed:
        _stow(heir, item)
    return [
        dotted(f"{heir.name} takes {taken}", slots_line(turn, heir)) if passed else "",
        f"Left on {elder.name}'s sheet: {listing(carried(turn, elder))}." if elder.items else "",
    ]


def item_fields(turn: Turn, who: Adventurer, typed: str) -> tuple[str, list[Field]]:
    item, _ = _find(turn, who, Portion(typed))
    now = {"left": item.uses_left}

    def rename(typed: str) -> None:
        if who.holding(name := tidy(typed, "An item's name")) not in (None, item):
            raise Refusal(f"{who.name}'s sheet already has {name}. Choose another name.")
        item.name = name

    def refit() -> None:
        item.used = min(item.used, item.count * item.uses)

    def refill() -> None:
        item.uses = max(item.uses, -(-now["left"] // item.count))
        item.used = item.count * item.uses - now["left"]

    left = fields.number("Uses", now, "left", then=refill)
    return item.name, [
        Field("Name", lambda: item.name, rename),
        fields.number("Count", item, "count", 1, then=refit),
        fields.number("Slots", item, "slots", aliases=["load"]),
        replace(left, most=lambda: item.count * item.uses),
        fields.number("Uses of each", item, "uses", then=refit),
        Field(
            "Damage", lambda: item.damage or "none", lambda dice: setattr(item, "damage", damage_dice(dice))
        ),
        fields.text("Notes", item, "notes"),
    ]


def _find(turn: Turn, who: Adventurer, portion: Portion, *, of_uses: bool = False) -> tuple[Item, int]:
    """It may be named as it was added, with its traits."""
    held, counted = {item.name: item for item in who.items}, counters.held(turn, who)
    wanted = quantities.to_lose(portion.item, [*held, *counted])
    traits: Traits = {}
    if not names.matches(wanted.name, held):
        typed, traits = traits_in(" ".join(portion.item.split()))
        wanted = quantities.to_lose(typed, [*held, *counted])
    refuse_if_just_gone(turn, who, wanted.name, carried)
    counter = next(iter(names.matches(wanted.name, counted)), "")
    hint = f"{counter} is a counter, which {code('/counter')} changes on each sheet." if counter else ""
    item = names.resolve(wanted.name, held, f"item on {who.name}'s sheet", hint)
    if any(getattr(item, key) != said for key, said in traits.items()):
        raise Refusal(
            f"{who.name} has {item.label(slots=True)}, which differs. "
            f"Give only its name, with any number in {code('count')}."
        )
    return item, wanted.total(portion.count, held=item.uses_left if of_uses and item.uses else item.count)


def _take(who: Adventurer, item: Item, count: int, used: int) -> tuple[Item, str]:
    if count > item.count:
        raise Refusal(f"{who.name} has only {item.count} of {item.name}, not {count}.")
    taken = item.model_copy(update={"count": count, "used": used})
    item.count, item.used = item.count - count, item.used - used
    if not item.count:
        who.items.remove(item)
    return taken, change(item.name, item.count + count, item.count)


def _clashes(who: Adventurer, item: Item) -> bool:
    held = who.holding(item.name) or item
    return (held.slots, held.uses, held.damage) != (item.slots, item.uses, item.damage) or item.notes not in (
        "",
        held.notes,
    )


def _stow(who: Adventurer, item: Item) -> str:
    if (held := who.holding(item.name)) is None:
        who.items.append(item)
        return item.label(slots=True)
    if _clashes(who, item):
        raise Refusal(
            f"{who.name} has {held.label(slots=True)}, which differs. Give one of them another name, "
            f"or make them alike with {code('/item edit')}."
        )
    held.count, held.used = held.count + item.count, held.used + item.used
    return change(held.name, held.count - item.count, held.count)
