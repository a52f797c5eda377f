"""Trade & Barter: +Prosperity, less the item's Value. A miss marks no XP."""

from bot.core.card import Card
from bot.core.events import (
    Gained,
    Spent,
)
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.books import MOVES, UNDEFINED, UNDEFINED_SMALL, VALUES, is_printed
from bot.games.stonetop.gear import coins, item_names
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.item_commands import receive, remove
from bot.games.stonetop.gear.load import load_warning
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.moves.rolls import How, Tier
from bot.games.stonetop.state import Item, Sheet
from bot.games.stonetop.steading.stats import add_surplus
from bot.games.stonetop.steading_state import Steading

MAX_VALUE = 9
SURPLUS = "Surplus"


def trade(
    turn: Turn,
    who: Sheet,
    how: How,
    typed: str,
    value: int | None = None,
    *,
    selling: bool = False,
    exotic: bool = False,
    load: int | None = None,
) -> Card:
    owned = who.gear + who.possessions
    mark = item_names.read_mark(typed, load, owned=owned, losing=selling)
    mark.name = coins.meant(mark.name, mark.count)
    hint = f"For something that is not listed, give its Value with {code('/trade value')}."
    # Giving a Value, like giving a load, says that a near name is no slip.
    known = item_names.identify(mark if value is None else mark.model_copy(update={"load": 0}), owned, hint)
    if (known is None and value is None) or known in (UNDEFINED, UNDEFINED_SMALL) or not mark.count:
        raise Refusal(f"“{mark.name}” has no listed Value. {hint} {code('/help topic:Value')} has the tiers.")
    held = next((item for item in owned if item.name == known and selling), None)
    item = held.model_copy(deep=True) if held else item_names.make(known or mark.name, mark.load)
    item.count, item.value = mark.count, (item.value if value is None else value) + exotic
    item.uses = item.uses if mark.uses is None or held else mark.uses
    if not 0 <= item.value - exotic <= MAX_VALUE:
        raise Refusal(f"Value runs from 0 to 4, and never past {MAX_VALUE}.")
    if (is_printed(item.name) or item.name in inv.FOODS) and not item.value:
        how_to = (
            f"Hand it over with {code('/item drop')}."
            if selling
            else f"Take it with {code('/outfit')} or {code('/item add')}."
        )
        return Card(
            dotted("Trade & Barter", who.name),
            [f"{bold(item.name)} is a common item, so there is no roll. {how_to}"],
        )
    cause = f"Value{' (exotic)' * exotic}"
    deal = Trade.throw(
        turn, who, MOVES["Trade & Barter"], how, *([(cause, -item.value)] if item.value else [])
    )
    deal.goods, deal.selling = [item], selling
    return deal.begin(turn)


class Trade(RolledMove):
    kind = "stonetop.trade"

    goods: list[Item] = []
    selling: bool = False

    def guidance(self, turn: Turn) -> list[str]:
        item = self.goods[0]
        what = (
            f"{'Selling' if self.selling else 'Buying'} {bold(inv.names_of(self.goods))}, Value {item.value}"
        )
        cheap = self.selling and self.roll.tier is Tier.WEAK
        return [
            what + (f": about {VALUES[item.value]}." if item.value < len(VALUES) else "."),
            *(["There is a buyer, but for less than it is worth."] if cheap else super().guidance(turn)),
            "If the rate is not to your liking, Persuade."
            if self.roll.tier is Tier.WEAK and not self.taken
            else "",
        ]

    def options(self, turn: Turn) -> dict[str, str]:
        return self.picks({"deal": "Sell it" if self.selling else "Buy it", "pass": "No deal"}, self.hit)

    def choose(self, turn: Turn, answer: Answer) -> list[str]:
        if answer.action == "pass":
            return ["No deal."]
        who, item, steading = self.roller(turn), self.goods[0], turn.campaign.one(Steading)
        tally, owned = inv.Tally(who), any(one.name == item.name for one in who.gear + who.possessions)
        if item.name == SURPLUS and not (self.selling and owned):
            if self.selling and item.count > steading.surplus:
                raise Refusal(f"{steading.name} has Surplus {steading.surplus}, so cannot sell {item.count}.")
            done = add_surplus(steading, -item.count if self.selling else item.count)
        elif self.selling:
            done = (
                f"Sold: {inv.names_of(remove(who, item.name, item.count))}"
                if owned
                else "Sold, though it was not on the sheet"
            )
        elif packed := [
            one for one in inv.carried(who, item.name) if one.unowned and one.count == item.count
        ]:
            packed[0].unowned, done = False, "Bought: the one that was packed is now theirs"
        else:
            receive(who, item.model_copy(deep=True), carry=who.afield)
            done = (
                "Bought, and carried"
                if who.afield and not item.immobile
                else "Bought, and kept among the special possessions"
            )
        turn.note((Spent if self.selling else Gained)(who=who.id, thing=item.name, count=item.count))
        price = (
            f"Note the price with {code('/item add' if self.selling else '/item drop')}, if it is on a sheet."
        )
        return [dotted(done, tally.changes()), load_warning(who), price]
