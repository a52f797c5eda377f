"""The figures and items that an entry gives once, on being taken; and taking them back."""

from bot.core import items
from bot.core.text import change, code, signed
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.content.feature import Gift
from bot.games.stonetop.content.playbook import playbook_called
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import HIGHEST, LOWEST, Hero


def give_figures(hero: Hero, gift: Gift) -> list[Result]:
    results = []
    if gift.hp:
        results.append(_raise_max_hp(hero, gift.hp))
    if gift.stat:
        results.append(_shift_stat(hero, gift.stat, 1))
    if gift.damage:
        results.append(_set_damage(hero, gift.damage))
    return results


def take_back_figures(hero: Hero, gift: Gift) -> list[Result]:
    """Call this once the entry is off the sheet. Max HP never falls below what the other entries give."""
    results: list[Result] = []
    lowered_max_hp = max(hero.max_hp - gift.hp, _max_hp_by_the_book(hero))
    if lowered_max_hp < hero.max_hp:
        results.append(MaxHpChanged(before=hero.max_hp, after=lowered_max_hp))
        hero.max_hp = lowered_max_hp
        hero.hp = min(hero.hp, lowered_max_hp)
    if gift.stat:
        results.append(_shift_stat(hero, gift.stat, -1))
    book = playbook_called(hero.playbook)
    if book and gift.damage == hero.damage:
        results.append(_set_damage(hero, book.damage))
    return results


def note_entered_by_hand(hero: Hero, gift: Gift) -> None:
    """Note that an entry was recorded without its gift.

    `hp_counted_already` is max HP that the player entered before the entry that gives it. If this entry
    gives just that much HP, the HP is accounted for, and the next entry that gives HP must add its own.
    """
    if gift.hp == hero.hp_counted_already:
        hero.hp_counted_already = 0


def give_items(hero: Hero, gift: Gift) -> list[Result]:
    """Add the gift's items to the character's possessions, except any kind that the character has already."""
    owned_kinds = {item.kind for item in hero.gear + hero.possessions}
    new_items = [item for item in _items_in(gift, hero) if item.kind not in owned_kinds]
    if not new_items:
        return []
    for item in new_items:
        inventory.stow(hero, hero.possessions, item.fresh_copy())
    return [GiftItemsGiven(items=new_items)]


def take_back_items(hero: Hero, gift: Gift) -> list[Result]:
    taken = []
    for item in _items_in(gift, hero):
        taken += remove_one_like(hero, item)
    if not taken:
        return []
    return [GiftItemsTakenBack(items=taken)]


def remove_one_like(hero: Hero, item: Item) -> list[Item]:
    """Remove one item of `item`'s kind, from the possessions if possible. Returns what was removed."""
    for place in (hero.possessions, hero.gear):
        lines = [line for line in place if line.kind == item.kind]
        if lines:
            return items.take(place, lines, 1)
    return []


def _items_in(gift: Gift, hero: Hero) -> list[Item]:
    """A gift's items. Its starting items are only for a character of level 1."""
    if hero.level == 1:
        return [*gift.items, *gift.starting_items]
    return gift.items


def _max_hp_by_the_book(hero: Hero) -> int:
    from_entries = sum(entry.gift.hp for entry in features.held(hero))
    book = playbook_called(hero.playbook)
    if book is None:  # An unknown playbook gives at least 1 HP.
        return 1 + from_entries
    return book.hp + from_entries


def _raise_max_hp(hero: Hero, amount: int) -> Result:
    if amount == hero.hp_counted_already:  # The player has added this HP by hand.
        hero.hp_counted_already = 0
        return MaxHpCountedAlready(max_hp=hero.max_hp)
    before = hero.max_hp
    hero.max_hp += amount
    if hero.hp:  # More HP does not raise anyone who is down.
        hero.hp += amount
    return MaxHpChanged(before=before, after=hero.max_hp)


def _shift_stat(hero: Hero, stat: str, by: int) -> Result:
    before = hero.stats[stat]
    hero.stats[stat] = max(LOWEST, min(before + by, HIGHEST))
    return HeroStatChanged(stat=stat, before=before, after=hero.stats[stat])


def _set_damage(hero: Hero, die: str) -> Result:
    before = hero.damage
    hero.damage = die
    return DamageDieChanged(before=before, after=die)


class MaxHpChanged(Result):
    kind = "max hp changed"

    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change("Max HP", self.before, self.after)


class MaxHpCountedAlready(Result):
    kind = "max hp counted already"

    max_hp: int

    def words(self, turn: Turn) -> str:
        return f"Max HP {self.max_hp} counts it already."


class HeroStatChanged(Result):
    kind = "hero stat changed"

    stat: str
    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change(self.stat, signed(self.before), signed(self.after))


class DamageDieChanged(Result):
    kind = "damage die changed"

    before: str
    after: str

    def words(self, turn: Turn) -> str:
        return change("Damage", self.before, self.after)


class GiftItemsGiven(Result):
    kind = "gift items given"

    items: list[Item]

    def words(self, turn: Turn) -> str:
        item_names = inventory.names_of(self.items)
        if all(item.immobile for item in self.items):
            return f"Now theirs: {item_names}."
        return f"Now theirs, to pack with {code('/outfit')}: {item_names}."


class GiftItemsTakenBack(Result):
    kind = "gift items taken back"

    items: list[Item]

    def words(self, turn: Turn) -> str:
        return f"No longer theirs: {inventory.names_of(self.items)}."
