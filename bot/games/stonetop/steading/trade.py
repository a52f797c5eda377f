"""Trade & Barter: +Prosperity, less the item's Value. A miss marks no XP."""

from bot.core import item_labels
from bot.core.card import Card
from bot.core.events import (
    Gained,
    Spent,
)
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.books import MOVES, VALUES
from bot.games.stonetop.content.listed_gear import UNDEFINED, UNDEFINED_SMALL, is_printed
from bot.games.stonetop.gear import coins, item_names
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.holdings import Held, lines_for_mark, lines_like, take_from
from bot.games.stonetop.gear.item_commands import receive
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.gear.new_items import make_item
from bot.games.stonetop.gear.pack_watch import PackWatch, load_warning
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, worded
from bot.games.stonetop.state import Item, Mark, Sheet
from bot.games.stonetop.steading.stats import add_surplus
from bot.games.stonetop.steading_state import Steading

MAX_VALUE = 9
SURPLUS = "Surplus"


def trade(
    turn: Turn,
    who: Sheet,
    how: MoveOptions,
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
    mark.name = known or mark.name
    held = _line_to_sell(mark, owned) if selling else None
    item = held.model_copy(deep=True) if held else make_item(turn, mark)
    item.count, item.value = mark.count, (item.value if value is None else value) + exotic
    item.uses = item.uses if mark.uses is None or held else mark.uses
    if not 0 <= item.value - exotic <= MAX_VALUE:
        raise Refusal(f"Value runs from 0 to 4, and never past {MAX_VALUE}.")
    if not takes_a_roll(item):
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
        turn, who, MOVES["Trade & Barter"], how, more_parts=[(cause, -item.value)] if item.value else []
    )
    deal.goods, deal.selling = [item], selling
    return deal.begin(turn)


def takes_a_roll(item: Item) -> bool:
    """Food and the gear on the insert are common, unless they have been given a Value."""
    is_common = is_printed(item.kind) or inv.food_of(item) is not None
    return item.value > 0 or not is_common


def _line_to_sell(mark: Mark, owned: list[Item]) -> Item | None:
    labelled = item_labels.by_label(lines_for_mark(mark, owned))
    if not labelled:
        return None
    return labelled[item_labels.only_label(mark.name, list(labelled))][0]


class Trade(RolledMove):
    kind = "stonetop.trade"

    goods: list[Item] = []  # a copy; for a sale, it has the id of the seller's line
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
        return self.open_picks(
            {"deal": "Sell it" if self.selling else "Buy it", "pass": "No deal"}, self.is_hit
        )

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        if answer.action == "pass":
            return ["No deal."]
        who, item, steading = self.roller(turn), self.goods[0], turn.campaign.one(Steading)
        watch, owned = PackWatch(turn, who), lines_like(item, who.gear + who.possessions)
        if is_a(item, SURPLUS) and not (self.selling and owned):
            if self.selling and item.count > steading.surplus:
                raise Refusal(f"{steading.name} has Surplus {steading.surplus}, so cannot sell {item.count}.")
            done = add_surplus(steading, -item.count if self.selling else item.count).words(turn)
        elif self.selling:
            done = (
                f"Sold: {inv.names_of(take_from(Held(who, item.name, owned), item.count))}"
                if owned
                else "Sold, though it was not on the sheet"
            )
        elif packed := [
            line for line in inv.carried(who, item.kind) or owned if line.unowned and line.count == item.count
        ]:
            packed[0].unowned, done = False, "Bought: the one that was packed is now theirs"
        else:
            receive(who, item.fresh_copy(), carry=who.afield)
            done = (
                "Bought, and carried"
                if who.afield and not item.immobile
                else "Bought, and kept among the special possessions"
            )
        turn.note((Spent if self.selling else Gained)(who=who.id, thing=item.name, count=item.count))
        price = (
            f"Note the price with {code('/item add' if self.selling else '/item drop')}, if it is on a sheet."
        )
        warnings = [warning.words(turn) for warning in load_warning(turn, who)]
        return [dotted(done, watch.change().words(turn)), *warnings, price]
