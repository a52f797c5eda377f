"""Trade & Barter: +Prosperity, less the item's Value. A miss marks no XP."""

from collections.abc import Sequence

from bot.core import item_labels
from bot.core.card import Card, Shortcut
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.creature_followers import creature_called, value_of
from bot.games.stonetop.content.books import MOVES, VALUES
from bot.games.stonetop.content.creature import all_creatures
from bot.games.stonetop.content.listed_gear import UNDEFINED, UNDEFINED_SMALL, is_printed
from bot.games.stonetop.gear import coins, inventory, item_names
from bot.games.stonetop.gear.holdings import lines_for_mark
from bot.games.stonetop.gear.new_items import give_marked_uses, make_item
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.deals import buy_follower, close_deal

MAX_VALUE = 9
_DEAL = "deal"
_DEAL_FOR_A_FOLLOWER = "follower"
_NO_DEAL = "pass"


def trade(
    turn: Turn,
    who: Sheet,
    options: MoveOptions,
    typed: str,
    value: int | None = None,
    *,
    selling: bool = False,
    exotic: bool = False,
    load: int | None = None,
) -> Card:
    """Roll to buy or sell the typed goods. `value` takes the place of the Value that is listed."""
    mark = _read_goods(turn, who, typed, load, selling=selling, has_a_value=value is not None)
    goods = _goods_for(turn, who, mark, selling=selling)
    creature = creature_called(turn, mark.name)
    if creature and not goods.value:
        goods.value = value_of(creature) or 0
    if value is not None:
        goods.value = value
    if not 0 <= goods.value <= MAX_VALUE:
        raise Refusal(f"Value runs from 0 to 4, and never past {MAX_VALUE}.")

    cause = "Value"
    if exotic:
        goods.value += 1
        cause = "Value (exotic)"
    if not takes_a_roll(goods):
        return _common_item_card(who, goods, selling=selling)

    parts = []
    if goods.value:
        parts.append((cause, -goods.value))
    prompt = Trade.throw(turn, who, MOVES["Trade & Barter"], options, more_parts=parts)
    prompt.goods = [goods]
    prompt.selling = selling
    if creature and not selling:
        prompt.creature = creature.id
    return prompt.begin(turn)


def takes_a_roll(item: Item) -> bool:
    """Common gear takes no roll. Food and the Inventory insert's gear are common, unless given a Value."""
    is_common = is_printed(item.kind) or inventory.food_of(item) is not None
    return item.value > 0 or not is_common


def _read_goods(
    turn: Turn, who: Sheet, typed: str, load: int | None, *, selling: bool, has_a_value: bool
) -> Mark:
    """Read what was typed. Refuses goods that are neither listed nor owned, unless they have a Value."""
    owned = who.gear + who.possessions
    mark = item_names.read_mark(typed, load, owned=owned, losing=selling)
    mark.name = coins.meant(mark.name, mark.count)
    creature = creature_called(turn, mark.name)
    if creature and mark.count and (has_a_value or value_of(creature) is not None):
        mark.name = creature.name
        return mark

    to_identify = mark
    if has_a_value:
        # Giving a Value says that a name which is near a known name is no typing slip. `identify` takes any
        # load to mean the same, so it is given a copy that has a load.
        to_identify = mark.model_copy(update={"load": 0})
    hint = f"For something that is not listed, give its Value with {code('/trade value')}."
    known_name = item_names.identify(to_identify, owned, hint)

    lacks_a_value = known_name is None and not has_a_value
    if lacks_a_value or known_name in (UNDEFINED, UNDEFINED_SMALL) or not mark.count:
        raise Refusal(f"“{mark.name}” has no listed Value. {hint} {code('/help topic:Value')} has the tiers.")
    if known_name:
        mark.name = known_name
    return mark


def _goods_for(turn: Turn, who: Sheet, mark: Mark, *, selling: bool) -> Item:
    """A copy of the seller's own line if there is such a line, and otherwise a new item."""
    if selling:
        lines_by_label = item_labels.by_label(lines_for_mark(mark, who.gear + who.possessions))
        if lines_by_label:
            label = item_labels.only_label(mark.name, list(lines_by_label))
            return lines_by_label[label][0].model_copy(deep=True, update={"count": mark.count})

    goods = make_item(turn, mark)
    goods.count = mark.count
    give_marked_uses(goods, mark)
    return goods


def _common_item_card(who: Sheet, goods: Item, *, selling: bool) -> Card:
    card = Card(
        dotted("Trade & Barter", who.name), [f"{bold(goods.name)} is a common item, so there is no roll."]
    )
    if selling:
        card.lines.append(f"Hand it over with {code('/item drop')}.")
    else:
        card.lines.append(f"Take it with {code('/item add')}, or as you Outfit.")
        card.controls.append(Shortcut("Outfit", "outfit", who.id))
    return card


class Trade(RolledMove):
    kind = "stonetop.trade"

    goods: list[Item] = []  # one item, which is a copy; for a sale, the copy has the id of the seller's line
    selling: bool = False
    creature: str = ""  # the id of the creature that is being bought, if the goods can be a follower

    def guidance(self, turn: Turn) -> list[str]:
        lines = [self._describe_goods()]
        if self.selling and self.roll.tier is Tier.WEAK and not self.taken:
            lines.append("There is a buyer, but for less than it is worth.")
        else:
            lines += super().guidance(turn)
        return lines

    def _describe_goods(self) -> str:
        verb = "Buying"
        if self.selling:
            verb = "Selling"
        value = self.goods[0].value
        description = f"{verb} {bold(inventory.names_of(self.goods))}, Value {value}"
        if value < len(VALUES) and self.is_hit and not self.taken:
            return f"{description}: about {VALUES[value]}."
        return f"{description}."

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        if _DEAL in self.taken and self.selling:
            card.hint = f"Note the price with {code('/item add')}, if it goes on a sheet."
            if creature_called(turn, self.goods[0].name):
                card.hint += f" If the beast was a follower, use {code('/follower dismiss')}."
        elif _DEAL in self.taken or _DEAL_FOR_A_FOLLOWER in self.taken:
            card.hint = f"Note the price with {code('/item drop')}, if it is on a sheet."
        elif self.roll.tier is Tier.WEAK and not self.taken:
            card.hint = "If the rate is not to your liking, Persuade."
        return card

    def options(self, turn: Turn) -> dict[str, str]:
        if not self.is_hit:
            return {}
        return self.open_picks(self._deals() | {_NO_DEAL: "No deal"}, allowed=1)

    def _deals(self) -> dict[str, str]:
        """The label of each way to take the deal, by its action."""
        if self.selling:
            return {_DEAL: "Sell it"}
        as_follower = None
        if self.creature in all_creatures():
            as_follower = all_creatures()[self.creature].follower
        if as_follower is None:
            return {_DEAL: "Buy it"}
        if as_follower.or_possession:
            return {_DEAL: "Buy it", _DEAL_FOR_A_FOLLOWER: "Buy as a follower"}
        return {_DEAL_FOR_A_FOLLOWER: "Buy it"}

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        if answer.action == _NO_DEAL:
            return []
        if answer.action == _DEAL_FOR_A_FOLLOWER:
            return [
                buy_follower(turn, self.roller(turn), all_creatures()[self.creature], self.goods[0].count)
            ]
        return close_deal(turn, self.roller(turn), self.goods[0], selling=self.selling)

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        if pick.action == _NO_DEAL:
            return ["No deal."]
        return in_lines(turn, pick.results)
