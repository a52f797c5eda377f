"""One mouse's basket: what the basket costs, whether the mouse can carry it, and paying for it."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from pydantic import Field

from bot.core import limits, names
from bot.core.card import Blank, Card, Form, Reply, Style, Tone
from bot.core.documents import Count, Model, Name
from bot.core.erased_user import ErasedUser
from bot.core.events import Spent
from bot.core.items import counted
from bot.core.prompt import Answer, verb_of
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.deal import barter_result, read_price, require_waxbits
from bot.games.winters_bones.gear.item_names import WAXBITS, Wanted, counter_named
from bot.games.winters_bones.gear.typed_figures import TypedFigures
from bot.games.winters_bones.road.nights import lodge
from bot.games.winters_bones.saves import Save
from bot.games.winters_bones.shop.stock import lodging_price, stock_for
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.omens import omen_reminder
from bot.games.winters_bones.state.scenes import MouseOffer, scene_of

MOST_BASKET_LINES = 12
PAY_VERBS = ("pay", "overload")  # how the action of a Pay button starts


class BasketLine(Model):
    """Some of one thing in a basket. `Wanted` explains each field."""

    name: Name
    count: int = Field(default=1, ge=1, le=limits.NUMBER)
    figures: TypedFigures = TypedFigures()

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.name, self.count, figures=self.figures)


@dataclass(frozen=True)
class Quote:
    """What paying for a basket would do, as the mouse's sheet and the price list stand now."""

    list_total: int  # for lodging, and for the goods that have a price here
    unpriced: list[str]  # the goods that have no price here
    total: int | None  # what the mouse must pay; None until the GM names a total for unpriced goods
    shortfall: int  # the Waxbits that the mouse lacks
    overload: str  # such as `Slots 7/5`; empty if the goods fit in the mouse's slots
    cannot_carry: str  # why the pack cannot take the goods at all; empty if the pack can

    @property
    def pay_action(self) -> str:
        """The Pay button's action. It holds the total and any overload, so nobody agrees to unseen terms."""
        if self.overload:
            return f"overload:{self.total}"
        return f"pay:{self.total}"

    @property
    def pay_style(self) -> Style:
        """The Pay button is grey if paying would be refused, and red if paying would overload the mouse."""
        if self.shortfall or self.cannot_carry:
            return "secondary"
        if self.overload:
            return "danger"
        return "success"


class Basket(MouseOffer):
    """What one mouse means to buy. Each mouse has a basket of its own, so each purchase is undone alone.

    `users` are the people who have chosen, with `/shop character`, to fill this basket in place of their own.
    The buttons' actions are `pay:<total>`, `overload:<total>`, `leave` and `haggle`. The last opens the GM's
    form, whose action is `total:<contents digest>`.
    """

    kind = "winters-bones.basket"
    draft = True
    lapsed = f"That basket was filled {{when}}. Use {code('/shop')} again."

    lines: list[BasketLine] = Field(default=[], max_length=MOST_BASKET_LINES)
    lodging: bool = False
    cure: Name | None = None  # the condition that the lodging is to heal; by default, the oldest
    barter: Save | None = None
    named_total: Count | None = None  # the GM's price for the whole basket

    @classmethod
    def held_by(cls, turn: Turn, mouse: Mouse) -> list[Self]:
        """A mouse's baskets, oldest first. A mouse has two only if an undo has brought a basket back."""
        return [basket for basket in cls.owed_to(turn, mouse) if not basket.obstacle(turn)]

    @classmethod
    def for_mouse(cls, turn: Turn, mouse: Mouse) -> Self:
        """The basket that a mouse is filling. A mouse with no basket is given an empty basket."""
        baskets = cls.held_by(turn, mouse)
        if baskets:
            return baskets[-1]
        basket = cls(characters=[mouse.id], slot=f"basket:{mouse.id}", scene=scene_of(turn, mouse.group))
        return basket.open(turn)

    @property
    def is_empty(self) -> bool:
        return not self.lines and not self.lodging

    @property
    def contents(self) -> str:
        """`Supplies ×5, Rope, lodging`."""
        things = [counted(line.name, line.count) for line in self.lines]
        if self.lodging:
            things.append("lodging")
        return ", ".join(things)

    @property
    def contents_digest(self) -> str:
        """A hash of the contents. The GM's forms carry the hash, so that no total is for unseen goods."""
        return sha256(self.contents.encode()).hexdigest()[:8]

    def is_for_actor(self, turn: Turn) -> bool:
        """Having filled a basket gives nobody the right to spend the mouse's Waxbits."""
        return turn.may_act_for(self.mouse(turn))

    def forget(self, erased_user: ErasedUser) -> None:
        """A basket goes with its mouse, even while somebody else is filling the basket."""
        super().forget(erased_user)
        if not self.characters:
            self.users = []

    # Filling

    def refill(self, lines: list[BasketLine], *, lodging: bool) -> None:
        """Replace what is in the basket. A total that the GM named for other goods no longer holds."""
        merged: list[BasketLine] = []
        for line in lines:
            _merge_into(merged, line)
        if len(merged) > MOST_BASKET_LINES:
            raise Refusal(f"A basket holds {MOST_BASKET_LINES} different things. Pay for those first.")
        if merged != self.lines or lodging != self.lodging:
            self.named_total = None
        self.lines = merged
        self.lodging = lodging

    # Pricing

    def quote(self, turn: Turn) -> Quote:
        mouse = self.mouse(turn)
        stock = stock_for(turn, mouse.group)
        list_total = 0
        unpriced = []
        for line in self.lines:
            ware = stock.get(names.in_full(line.name, stock) or "")
            if ware is None or ware.price is None:
                unpriced.append(line.name)
            else:
                list_total += ware.price * line.count
        if self.lodging:
            list_total += lodging_price(turn)

        total = self.named_total
        if total is None and not unpriced:
            total = list_total
        shortfall = max(0, (total or 0) - mouse.waxbits)
        overload = ""
        cannot_carry = ""
        try:
            overload = self._overload(turn)
        except Refusal as refusal:
            cannot_carry = str(refusal)
        return Quote(list_total, unpriced, total, shortfall, overload, cannot_carry)

    def _overload(self, turn: Turn) -> str:
        """Try the goods in a copy of the mouse's pack. Refuses if the pack cannot take the goods at all."""
        mouse = self.mouse(turn)
        laden = mouse.model_copy(deep=True)
        for line in self.lines:
            if not counter_named(line.name):
                pack.stow(laden, pack.item_for(turn, laden, line.wanted, bought=True))
        # A mouse that is already overloaded is warned only if the goods make the overload worse.
        if laden.free_slots < 0 and laden.free_slots < mouse.free_slots:
            return f"Slots {laden.slots_used}/{laden.slots}"
        return ""

    # The card

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        card = Card(self._title(turn), tone=Tone.MIXED, fresh=True)
        if self.is_empty:
            card.lines.append("The basket is empty.")
            return card

        quote = self.quote(turn)
        card.lines += [self.contents, f"{mouse.name} has {plural(mouse.waxbits, 'Waxbit')}."]
        card.lines += [f"⚠ {warning}" for warning in warnings(quote)]
        if quote.total is None:
            card.outcome = "The GM names the total"
            card.lines.append(f"The shop shows no price for {listing(quote.unpriced)}.")
        else:
            card.outcome = f"On offer: {plural(quote.total, 'Waxbit')}"
            card.controls.append(self.button(f"Pay {quote.total}", quote.pay_action, quote.pay_style))
        if self.barter and self.named_total is None:
            card.lines.append(barter_result(self.barter))
        card.working = self._working(quote)
        card.footer = omen_reminder(turn, "trade")
        card.controls += [
            self.button("Name the total (GM)", "haggle"),
            self.button("Walk away", "leave", "secondary"),
        ]
        return card

    def _title(self, turn: Turn) -> str:
        return dotted("Basket", self.mouse(turn).name)

    def _working(self, quote: Quote) -> list[str]:
        working = []
        if self.barter:
            working.append(self.barter.line)
        if self.named_total is not None and quote.unpriced:
            working.append("The GM named the total.")
        elif self.named_total is not None:
            working.append(f"The GM named the total. The list price is {quote.list_total}.")
        return working

    def blank_form(self, turn: Turn, action: str) -> Form:
        if verb_of(action) != "total":
            return super().blank_form(turn, action)
        total = self.quote(turn).total
        shown_total = ""
        if total is not None:
            shown_total = str(total)
        blank = Blank("total", "Waxbits for the whole basket", shown_total, required=True, most=20)
        return self.form("Name the total", f"total:{self.contents_digest}", [blank])

    # Answering

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """A Pay button whose terms have changed pays nothing, and shows the new terms."""
        if verb_of(answer.action) in PAY_VERBS and not self.is_empty:
            self.admit(turn)
            if answer.action != self.quote(turn).pay_action:
                card = self.show(turn)
                card.lines.insert(0, "The terms have changed, so nothing is paid yet.")
                return card
        return super().take(turn, answer, button=button)

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "haggle":
            turn.require_gm("name the total")
            return self.blank_form(turn, "total")
        if verb_of(answer.action) == "total":
            if answer.action != f"total:{self.contents_digest}":
                raise Refusal(
                    f"The basket changed while the form was open. It now holds {self.contents or 'nothing'}."
                )
            self.name_total(turn, answer.typed.get("total", ""))
            return self.show(turn)
        if answer.action == "leave":
            self.close(turn)
            return Card(self._title(turn), outcome="No deal")
        return self._pay(turn)

    def name_total(self, turn: Turn, typed: str) -> None:
        turn.require_gm("name the total")
        self.named_total = read_price(typed, self.quote(turn).total or 0)

    def _pay(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        quote = self.quote(turn)
        assert quote.total is not None  # a basket with no total has no Pay button
        require_waxbits(turn, mouse, quote.total)
        self.close(turn)

        card = Card(dotted("Buy", mouse.name), tone=Tone.GOOD, fresh=True)
        card.outcome = f"Bought for {plural(quote.total, 'Waxbit')}"
        card.working = self._working(quote)
        turn.note(Spent(who=mouse.id, thing=WAXBITS, count=quote.total))
        card.lines.append(pack.shift_counter(mouse, WAXBITS, -quote.total))
        for line in self.lines:
            card.lines.append(pack.receive(turn, mouse, line.wanted, bought=True, with_slots=False))
        if any(not counter_named(line.name) for line in self.lines):
            card.lines.append(pack.slots_line(mouse))
        if self.lodging:
            night = lodge(turn, mouse, self.cure)
            card.lines.append(dotted("Lodged", night.changes))
            card.working.append(f"Resolve: {night.rolled}")
        card.logged = card.record()  # the history has no earlier card of the basket
        return card


def warnings(quote: Quote) -> list[str]:
    """A line for each thing that stands in the way of a basket."""
    lines = []
    if quote.total is None:
        lines.append("No price yet")
    if quote.shortfall:
        lines.append(f"{plural(quote.shortfall, 'Waxbit')} short")
    if quote.overload:
        lines.append(f"Overload, {quote.overload}")
    if quote.cannot_carry:
        lines.append(quote.cannot_carry)
    return lines


def _merge_into(lines: list[BasketLine], new_line: BasketLine) -> None:
    for line in lines:
        if line.name == new_line.name and line.figures == new_line.figures:
            line.count += new_line.count
            return
    lines.append(new_line.model_copy(deep=True))
