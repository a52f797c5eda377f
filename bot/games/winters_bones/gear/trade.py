"""`/buy` and `/sell`, and the questions that a sale may have to ask first."""

from dataclasses import dataclass, replace

from bot.common.tables.lookup import find_table
from bot.core import fields, items, limits, names
from bot.core.card import Blank, Card, Control, Form, Reply, Tone
from bot.core.documents import Count, Name
from bot.core.events import EARNED, Gained, Spent
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.core.turn import Turn
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.deal import Deal, Scarcity
from bot.games.winters_bones.gear.item_commands import lines_to_part_with
from bot.games.winters_bones.gear.item_names import (
    WAXBITS,
    HeldCounter,
    HeldItems,
    find,
    lookalikes,
    read_wanted,
)
from bot.games.winters_bones.saves import NO_EDGE, Edge, Save, make_save
from bot.games.winters_bones.state.item import Item, count_broken, count_whole, describe_states
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import MouseOffer, scene_of
from bot.games.winters_bones.state.world import surroundings
from bot.games.winters_bones.tables import is_public, listed_ware, ware_names
from bot.games.winters_bones.wares import Ware


@dataclass(frozen=True)
class Bargain:
    """The options of `/buy` and `/sell`."""

    count: int | None = None
    price: int | None = None  # the price of each item, if the GM has named a price
    barter: bool = False
    edge: Edge = NO_EDGE

    def check_price(self) -> None:
        if self.price is not None and not 0 <= self.price <= limits.NUMBER:
            raise Refusal(f"{code('price')} runs from 0 to {limits.NUMBER}, so it cannot be {self.price}.")

    def barter_save(self, turn: Turn, mouse: Mouse) -> Save | None:
        """Make the mouse's Barter save, or return None if the player did not ask to barter.

        Asking for the Upper Hand, or to spend a banked success, counts as asking to barter.
        """
        if self.barter or self.edge != NO_EDGE:
            return make_save(turn, mouse, "Barter", self.edge)
        return None


def _new_deal(turn: Turn, mouse: Mouse, name: str, count: int, price: int) -> Deal:
    return Deal(characters=[mouse.id], scene=scene_of(turn, mouse.group), item=name, count=count, price=price)


# Buying


def buy(turn: Turn, mouse: Mouse, typed: str, terms: Bargain) -> Card:
    terms.check_price()
    at_list_price = terms.price is None
    wanted = read_wanted(turn, mouse, typed, terms.count, in_a_shop=at_list_price)
    if wanted.name == WAXBITS:
        raise Refusal(f"Waxbits are what you pay with. {code('/sell')} something to get more.")
    wanted.figures.refuse_treasure()
    # `50 ft rope` is as rare as Rope. Unlisted gear is common, and has no price.
    ware = listed_ware(turn, wanted.like or wanted.name) or Ware(wanted.name)
    price = terms.price
    if at_list_price:
        price = ware.price
    if price is None:
        raise Refusal(
            f"{_why_unpriced(turn, wanted.name)} If the GM names a price, give it as {code('price')}."
        )
    scarcity = _scarcity(turn, mouse, ware)
    # With no map, or at a price that the GM has named, scarcity is only a warning on the card.
    if scarcity and scarcity.on_a_map and at_list_price:
        raise Refusal(
            f"{scarcity.rule(ware.name)}, and {mouse.name} is in {scarcity.place}. "
            f"If the GM has a seller, give their {code('price')}."
        )

    deal = _new_deal(turn, mouse, wanted.name, wanted.count, price)
    deal.like = wanted.like
    deal.figures = wanted.figures
    deal.has_unread_brackets = wanted.has_unread_brackets
    if is_public(turn, "gear"):  # the warning would give away a rarity on a secret list
        deal.scarcity = scarcity
    deal.starter_price = at_list_price and find_table(turn, "gear").starter
    deal.lookalikes = lookalikes(turn, mouse, wanted.name)
    deal.barter = terms.barter_save(turn, mouse)
    return deal.begin(turn)


def _why_unpriced(turn: Turn, name: str) -> str:
    if not turn.is_gm and not is_public(turn, "gear"):
        return "The GM keeps the prices here."
    reason = f"The gear list has no price for {name}."
    close = names.near(name, ware_names(turn))
    if close and close[0] != name:
        reason += f" Did you mean {close[0]}?"
    return reason


def _scarcity(turn: Turn, mouse: Mouse, ware: Ware) -> Scarcity | None:
    """Why a ware may not be sold where the mouse is, or None if the ware is sure to be sold there."""
    here = surroundings(turn, mouse.group)
    if here is None:
        if ware.rarity == "common":
            return None
        return Scarcity(rarity=ware.rarity, on_a_map=False)
    if ware.is_sold_in(here.settlement):
        return None
    return Scarcity(rarity=ware.rarity, on_a_map=True, settlement=here.settlement)


# Selling


def sell(turn: Turn, mouse: Mouse, typed: str, terms: Bargain) -> Card:
    return sell_held(turn, mouse, find(turn, mouse, typed, terms.count), terms)


def sell_held(turn: Turn, mouse: Mouse, held: HeldCounter | HeldItems, terms: Bargain) -> Card:
    terms.check_price()
    if isinstance(held, HeldCounter):
        return _sell_supplies(turn, mouse, held, terms)
    return _sell_items(turn, mouse, held, terms)


def _needs_a_price(name: str) -> Refusal:
    return Refusal(
        f"Only treasure has its value rolled. Ask the GM what {name} fetches, and give it as {code('price')}."
    )


def _sell_supplies(turn: Turn, mouse: Mouse, held: HeldCounter, terms: Bargain) -> Card:
    if held.name == WAXBITS:
        raise Refusal(f"Waxbits cannot be sold. Spend them with {code('/buy')}.")
    if held.count > mouse.supplies:
        raise Refusal(f"{mouse.name} has only {mouse.supplies} of {held.name}, not {held.count}.")
    if terms.price is None:
        raise _needs_a_price(held.name)
    deal = _new_deal(turn, mouse, held.name, held.count, terms.price)
    deal.selling = True
    deal.barter = terms.barter_save(turn, mouse)
    return deal.begin(turn)


def _sell_items(turn: Turn, mouse: Mouse, held: HeldItems, terms: Bargain) -> Card:
    """Sell items, or ask a question whose answer leads back here."""
    sources = lines_to_part_with(mouse, held)
    item = sources[0]
    if terms.price is None:  # with no price, the item must be treasure, whose value is rolled
        _require_one_possible_treasure(held)
        if item.is_unidentified:
            return IsItTreasure.ask(turn, mouse, held, terms)
    has_both_states = count_whole(sources) > 0 and count_broken(sources) > 0
    if has_both_states and held.count < items.total_count(sources):
        return WhichToSell.ask(turn, mouse, held, terms)
    if terms.price is None:
        return _sell_treasure(turn, mouse, item, terms.barter_save(turn, mouse))

    deal = _new_deal(turn, mouse, held.name, held.count, terms.price)
    deal.selling = True
    deal.item_id = item.id
    # By now the sources are all in one state, or else all of them are being sold.
    deal.broken = min(held.count, count_broken(sources))
    deal.barter = terms.barter_save(turn, mouse)
    return deal.begin(turn)


def _require_one_possible_treasure(held: HeldItems) -> None:
    item = held.lines[0]
    if not item.treasure and not item.is_unidentified:
        raise _needs_a_price(held.label)
    if held.count > 1:
        raise Refusal(
            f"Each treasure has a roll of its own. Sell them one at a time, or give a {code('price')}."
        )


def _sell_treasure(turn: Turn, mouse: Mouse, item: Item, barter: Save | None) -> Card:
    value = _roll_value(turn, barter)
    turn.note(Spent(who=mouse.id, thing=item.name, sold=True))
    turn.note(Gained(who=mouse.id, thing=WAXBITS, count=value.total, how=EARNED))
    card = Card(f"Sell {item.name} · {mouse.name}", outcome=f"Sold for {plural(value.total, 'Waxbit')}")
    card.lines.append(pack.take(mouse, [item], count=1).describe(mouse))
    card.lines.append(pack.shift_counter(mouse, WAXBITS, value.total))
    card.tone = Tone.GOOD
    if barter:
        card.working.append(barter.line)
        card.tone = barter.tone
    card.working.append(f"Value: {value}")
    return card


def _roll_value(turn: Turn, barter: Save | None) -> PlainRoll:
    if barter is None:
        return roll(turn, 2, 6)
    if barter.passed:
        return roll(turn, 3, 6)
    return roll(turn, 1, 8)


class SaleQuestion(MouseOffer):
    """Something that the seller must say before a sale can go on. A mouse has one such question at a time."""

    draft = True
    lapsed = f"That buyer was met {{when}}. Use {code('/sell')} again."

    item_id: str  # the id of any pack line that holds the items for sale
    item: Name  # the items' name, for a refusal if the items have left the pack
    count: Count
    broken: bool | None = None  # whether the seller asked to sell broken items or whole items
    terms: Bargain

    @classmethod
    def ask(cls, turn: Turn, mouse: Mouse, held: HeldItems, terms: Bargain) -> Card:
        question = cls(
            characters=[mouse.id],
            slot=f"which:{mouse.id}",
            scene=scene_of(turn, mouse.group),
            item_id=held.lines[0].id,
            item=held.name,
            count=held.count,
            broken=held.broken,
            terms=terms,
        )
        return question.open(turn).show(turn)

    def _goods(self, turn: Turn) -> HeldItems:
        mouse = self.mouse(turn)
        item = mouse.item_with_id(self.item_id)
        if item is None:
            raise Refusal(f"{mouse.name} no longer carries {self.item}.")
        return HeldItems(mouse.label_of(item), mouse.lines_like(item), self.count, self.broken)

    def _title(self, turn: Turn) -> str:
        return f"Sell {self._goods(turn).name} · {self.mouse(turn).name}"


class WhichToSell(SaleQuestion):
    """Asks whether whole items or broken items are to be sold."""

    kind = "winters-bones.which-to-sell"

    def show(self, turn: Turn) -> Card:
        goods = self._goods(turn)
        controls: list[Control] = []
        for state, held in (("whole", count_whole(goods.lines)), ("broken", count_broken(goods.lines))):
            if held >= self.count:
                controls.append(self.button(f"Sell {self.count} {state}", state))
        controls.append(self.button("Walk away", "leave", "secondary"))
        lines = [f"{self.mouse(turn).name} has {describe_states(goods.lines)}. Which?"]
        hint = ""
        if self.count > 1:
            hint = f"To sell some of each, use {code('/sell')} once for each kind."
        return Card(self._title(turn), lines, hint=hint, controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "leave":
            return Card(self._title(turn), outcome="No deal")
        goods = replace(self._goods(turn), broken=answer.action == "broken")
        return _sell_items(turn, self.mouse(turn), goods, self.terms)


class IsItTreasure(SaleQuestion):
    """Asks whether an item that is not listed gear is treasure. The items remember the answer."""

    kind = "winters-bones.is-it-treasure"
    form_actions = frozenset({"price"})

    def show(self, turn: Turn) -> Card:
        return Card(
            self._title(turn),
            [
                f"Is {self._goods(turn).label} treasure? The GM has the last word.",
                "Treasure has its value rolled. Anything else fetches the price that the GM names.",
            ],
            controls=[
                self.button("It is treasure", "treasure"),
                self.button("Not treasure", "ordinary"),
                self.button("Walk away", "leave", "secondary"),
            ],
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        return self.form("The GM's price", action, [Blank("price", "Waxbits", required=True, most=20)])

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "ordinary":  # the button; its form comes back as "price"
            return self.blank_form(turn, "price")
        self.close(turn)
        if answer.action == "leave":
            return Card(self._title(turn), outcome="No deal")

        terms = self.terms
        if answer.action == "price":
            terms = replace(terms, price=fields.whole_number(answer.typed.get("price", ""), "Waxbits"))
            terms.check_price()
        goods = self._goods(turn)
        for line in goods.lines:
            line.treasure = answer.action == "treasure"
        return _sell_items(turn, self.mouse(turn), goods, terms)
