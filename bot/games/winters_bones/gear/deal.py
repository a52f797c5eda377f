"""A purchase or a sale at a price. After a Barter save, the deal waits for the GM and the player."""

from bot.core import fields
from bot.core.card import Blank, Card, Form, Reply, Tone
from bot.core.documents import Count, Model, Name
from bot.core.events import EARNED, Gained, Spent
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.tables.table import STARTER
from bot.core.text import bold, code, plural
from bot.core.turn import Turn
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.item_names import SUPPLIES, WAXBITS, Wanted, write_in_warning
from bot.games.winters_bones.gear.typed_figures import TypedFigures
from bot.games.winters_bones.saves import Save
from bot.games.winters_bones.state.item import broken_lines, count_broken, count_whole, whole_lines
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.omens import omen_reminder
from bot.games.winters_bones.state.scenes import MouseOffer
from bot.games.winters_bones.state.world import Size
from bot.games.winters_bones.wares import SOLD_IN


class Scarcity(Model):
    """Why gear may not be for sale where a mouse is."""

    rarity: str
    on_a_map: bool  # with no map, the bot cannot tell what kind of place the mouse is in
    settlement: Size | None = None

    @property
    def place(self) -> str:
        if self.settlement:
            return f"a {self.settlement}"
        return "the wild"

    def rule(self, name: str) -> str:
        return f"{name} is {self.rarity}: it is sold in {SOLD_IN[self.rarity]}"

    def warning(self, name: str) -> str:
        if self.on_a_map:
            return f"{self.rule(name)}, so in {self.place} it is the GM's call."
        return f"{self.rule(name)}."


class Deal(MouseOffer):
    """A purchase or a sale. The deal is stored, as an open prompt, only after a Barter save."""

    kind = "winters-bones.deal"
    lapsed = f"That price was offered {{when}}, and has lapsed. {code('/buy')} or {code('/sell')} asks again."
    form_actions = frozenset({"price"})

    item: Name  # what is bought or sold, as it was called when the deal was offered
    count: Count
    price: Count  # in Waxbits, for each item
    barter: Save | None = None
    named_total: Count | None = None  # the GM's price for all the items together, which replaces `price`

    # The rest of what was asked for in a purchase. `Wanted` explains each field.
    like: str = ""
    figures: TypedFigures = TypedFigures()
    has_unread_brackets: bool = False

    selling: bool = False
    item_id: str = ""  # the id of any pack line that holds the sold items; empty when supplies are sold
    broken: Count = 0  # how many of the sold items are broken

    scarcity: Scarcity | None = None
    starter_price: bool = False  # the price was first taken from the starter gear table
    lookalikes: list[str] = []  # when the bought name is not listed, the listed gear that may have been meant

    @property
    def total(self) -> int:
        if self.named_total is not None:
            return self.named_total
        return self.count * self.price

    @property
    def wanted(self) -> Wanted:
        """What the mouse gains by a purchase."""
        return Wanted(self.item, self.count, self.like, self.figures, self.has_unread_brackets)

    def begin(self, turn: Turn) -> Card:
        """Settle the deal at once or, after a Barter save, offer the deal."""
        if self.barter is None:
            return self._settle(turn)
        self.slot = f"deal:{self.character_id}"
        return self.open(turn).show(turn)

    def show(self, turn: Turn) -> Card:
        # The total is in the action, so that nobody agrees to a price that they have not seen.
        action = f"settle:{self.total}"
        if self.selling:
            agree = self.button(f"Take {self.total}", action, "success")
        else:
            agree = self.button(f"Pay {self.total}", action, "success")
        return Card(
            self._title(turn),
            [self._terms(), *self.wanted.figure_lines(), self._scarcity_warning(), self._barter_result()],
            outcome=f"On offer: {plural(self.total, 'Waxbit')}",
            working=self._working(),
            footer=omen_reminder(turn, "trade"),
            tone=Tone.MIXED,
            controls=[
                agree,
                self.button("Name the price (GM)", "haggle"),
                self.button("Walk away", "leave", "secondary"),
            ],
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        if self.count == 1:
            blanks = [Blank("price", "Waxbits", str(self.price), required=True, most=20)]
        else:
            blanks = [
                Blank("total", f"Waxbits for all {self.count}", hint=f"Now {self.total}", most=20),
                Blank("price", "Or Waxbits for each", hint=f"Now {self.price}", most=20),
            ]
        return self.form("Name the price", action, blanks)

    def _name_price(self, answer: Answer) -> None:
        """Either box takes `5`, which is the new figure, or `+2`, which changes the figure."""
        typed_total = answer.typed.get("total", "").strip()
        typed_price = answer.typed.get("price", "").strip()
        if bool(typed_total) == bool(typed_price):
            raise Refusal("Give either the total or the price for each.")
        if typed_total:
            self.named_total = read_price(typed_total, self.total)
        else:
            self.price = read_price(typed_price, self.price)
            self.named_total = None

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "haggle":  # the button; its form comes back as "price"
            turn.require_gm("name the price")
            return self.blank_form(turn, "price")
        if answer.action == "price":
            turn.require_gm("name the price")
            self._name_price(answer)
            return self.show(turn)
        self.close(turn)
        if answer.action == "leave":
            return Card(self._title(turn), outcome="No deal", working=self._working())
        return self._settle(turn)

    def _title(self, turn: Turn) -> str:
        verb = "Buy"
        if self.selling:
            verb = "Sell"
        return f"{verb} {self.item} · {self.mouse(turn).name}"

    def _scarcity_warning(self) -> str:
        if self.scarcity is None:
            return ""
        return self.scarcity.warning(self.item)

    def _barter_result(self) -> str:
        if self.barter is None:
            return ""
        return barter_result(self.barter)

    def _working(self) -> list[str]:
        if self.barter is None:
            return []
        return [self.barter.line]

    def _terms(self) -> str:
        """`3 (1 broken) at 2 Waxbits each`."""
        terms = str(self.count)
        if self.broken == self.count:
            terms += " broken"
        elif self.broken:
            terms += f" ({self.broken} broken)"
        if self.named_total is not None:
            return f"{terms} for {plural(self.named_total, 'Waxbit')} in all"
        terms += f" at {plural(self.price, 'Waxbit')}"
        if self.count > 1:
            terms += " each"
        return terms

    def _settle(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        if self.selling:
            outcome = f"Sold for {plural(self.total, 'Waxbit')}"
            lines = self._sell(turn, mouse)
        else:
            outcome = f"Bought for {plural(self.total, 'Waxbit')}"
            lines = self._buy(turn, mouse)
        footer = write_in_warning(self.lookalikes)
        if self.starter_price:
            footer = f"The list price is from a {STARTER}."
        return Card(
            self._title(turn),
            [*lines, self._scarcity_warning()],
            outcome=outcome,
            working=[*self._working(), self._terms()],
            hint=omen_reminder(turn, "trade"),
            footer=footer,
            tone=Tone.GOOD,
        )

    def _buy(self, turn: Turn, mouse: Mouse) -> list[str]:
        require_waxbits(turn, mouse, self.total)
        turn.note(Spent(who=mouse.id, thing=WAXBITS, count=self.total))
        payment = pack.shift_counter(mouse, WAXBITS, -self.total)
        goods = pack.receive(turn, mouse, self.wanted, bought=True)
        return [payment, goods, *self.wanted.figure_lines()]

    def _sell(self, turn: Turn, mouse: Mouse) -> list[str]:
        turn.note(Spent(who=mouse.id, thing=self.item, count=self.count, sold=True))
        turn.note(Gained(who=mouse.id, thing=WAXBITS, count=self.total, how=EARNED))
        return [self._hand_over(mouse), pack.shift_counter(mouse, WAXBITS, self.total)]

    def _hand_over(self, mouse: Mouse) -> str:
        """Take the supplies, or exactly as many whole and broken items as the price was named for."""
        if not self.item_id:
            return pack.shift_counter(mouse, SUPPLIES, -self.count)
        item = mouse.item_with_id(self.item_id)
        lines = []
        if item:
            lines = mouse.lines_like(item)
        whole = self.count - self.broken
        if not lines or count_whole(lines) < whole or count_broken(lines) < self.broken:
            raise Refusal(
                f"{mouse.name} no longer carries {self.item} as it was offered, "
                f"so all that is left is to {bold('Walk away')}."
            )
        sold = pack.set_apart(mouse, whole_lines(lines), whole)
        sold += pack.set_apart(mouse, broken_lines(lines), self.broken)
        return pack.take(mouse, sold, self.count).describe(mouse)


def barter_result(barter: Save) -> str:
    if barter.passed:
        return "The Barter save succeeds, so the GM may name a better price."
    return "The Barter save fails, so the GM may name a worse price, or call the deal off."


def read_price(typed: str, present_price: int) -> int:
    """Read `8`, which is a new price, or `-2`, which changes the present price."""
    edited = {"price": present_price}
    price_field = fields.number("Waxbits", edited, "price")
    fields.set_field([price_field], price_field.name, typed, by=None)
    return edited["price"]


def require_waxbits(turn: Turn, mouse: Mouse, total: int) -> None:
    if total <= mouse.waxbits:
        return
    message = f"{mouse.name} has {WAXBITS} {mouse.waxbits}, and that takes {total}."
    if sum(friend.waxbits for friend in turn.members(Mouse, mouse.group)) >= total:
        message += f" A friend can help with {code('/item give')}."
    raise Refusal(message)
