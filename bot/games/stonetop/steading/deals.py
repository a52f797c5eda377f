"""Taking a deal from Trade & Barter. The bot moves the goods, and the players record the payment."""

from typing import Literal

from bot.core.events import BOUGHT, Gained, Spent
from bot.core.refusal import Refusal
from bot.core.turn import Turn
from bot.games.stonetop.characters.followers import add_bought_follower
from bot.games.stonetop.content.creature import Creature
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.changes import PackChanged
from bot.games.stonetop.gear.holdings import Held, lines_like, take_from
from bot.games.stonetop.gear.item_commands import receive
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.gear.pack_watch import PackWatch, load_warning
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import AnyResult, Result, in_one_line, name_of
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.stats import add_surplus
from bot.games.stonetop.steading_state import Steading

SURPLUS = "Surplus"


class Bought(Result):
    kind = "goods bought"

    place: Literal["packed already", "carried", "possessions"]

    def words(self, turn: Turn) -> str:
        if self.place == "packed already":
            return "Bought: the one that was packed is now theirs"
        if self.place == "carried":
            return "Bought, and carried"
        return "Bought, and kept among the special possessions"


class FollowerBought(Result):
    kind = "follower bought"

    who: str  # the new follower's id

    def words(self, turn: Turn) -> str:
        return f"Bought: {name_of(turn, self.who)} is now a follower."


class Sold(Result):
    kind = "goods sold"

    items: list[Item]  # what left the seller's sheet

    def words(self, turn: Turn) -> str:
        if not self.items:
            return "Sold, though it was not on the sheet"
        return f"Sold: {inventory.names_of(self.items)}"


class DealClosed(Result):
    kind = "deal closed"

    exchange: AnyResult  # the purchase, the sale or the change in Surplus
    pack: PackChanged

    def words(self, turn: Turn) -> str:
        return in_one_line(turn, [self.exchange, self.pack])


def close_deal(turn: Turn, who: Sheet, goods: Item, *, selling: bool) -> list[Result]:
    watch = PackWatch(turn, who)
    if selling:
        exchange = _sell(turn, who, goods)
        turn.note(Spent(who=who.id, thing=goods.name, count=goods.count, sold=True))
    else:
        exchange = _buy(turn, who, goods)
        turn.note(Gained(who=who.id, thing=goods.name, count=goods.count, how=BOUGHT))
    return [DealClosed(exchange=exchange, pack=watch.change()), *load_warning(turn, who)]


def buy_follower(turn: Turn, buyer: Sheet, creature: Creature, count: int) -> Result:
    follower = add_bought_follower(turn, creature, count, buyer)
    turn.note(Gained(who=buyer.id, thing=creature.name, count=count, how=BOUGHT))
    return FollowerBought(who=follower.id)


def _sell(turn: Turn, who: Sheet, goods: Item) -> Result:
    """Take the goods off the seller's sheet. Surplus that is not on the sheet comes from the steading."""
    owned_lines = lines_like(goods, who.gear + who.possessions)
    if owned_lines:
        return Sold(items=take_from(Held(who, goods.name, owned_lines), goods.count))
    if not is_a(goods, SURPLUS):
        return Sold(items=[])
    steading = turn.campaign.one(Steading)
    if goods.count > steading.surplus:
        raise Refusal(f"{steading.name} has Surplus {steading.surplus}, so cannot sell {goods.count}.")
    return add_surplus(steading, -goods.count)


def _buy(turn: Turn, who: Sheet, goods: Item) -> Result:
    """Give the goods to the buyer. Surplus goes to the steading."""
    if is_a(goods, SURPLUS):
        return add_surplus(turn.campaign.one(Steading), goods.count)

    packed = _packed_without_owning(who, goods)
    if packed:
        packed.unowned = False
        return Bought(place="packed already")
    receive(who, goods.fresh_copy(), carry=who.afield)
    if who.afield and not goods.immobile:
        return Bought(place="carried")
    return Bought(place="possessions")


def _packed_without_owning(who: Sheet, goods: Item) -> Item | None:
    """The line of these goods that the buyer packed at Outfit, ahead of trading for them."""
    lines = inventory.carried(who, goods.kind)
    if not lines:
        lines = lines_like(goods, who.gear + who.possessions)
    for line in lines:
        if line.unowned and line.count == goods.count:
            return line
    return None
