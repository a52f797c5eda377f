"""`/shop`: the card on which a group's mice fill their baskets, all at once."""

from bot.common.list_pages import ListPage, page_of
from bot.core.card import MENU_SIZE, Card, Control, Form, Reply, Tone
from bot.core.documents import Count
from bot.core.prompt import Answer, verb_of
from bot.core.refusal import Refusal
from bot.core.tables.table import STARTER
from bot.core.text import bold, clip, code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.saves import make_save
from bot.games.winters_bones.shop import forms, stock
from bot.games.winters_bones.shop.basket import PAY_VERBS, Basket, BasketLine, warnings
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.omens import omen_reminder
from bot.games.winters_bones.state.scenes import GroupOffer, scene_of
from bot.games.winters_bones.state.world import present_groups, surroundings, today, usual_group, whereabouts
from bot.games.winters_bones.tables import is_public

_MOST_BASKETS_IN_LARGE_TYPE = 3
_MOST_BASKETS_SHOWN = 10  # a message has room for no more baskets; `/pending` has the rest
_ROOM_FOR_CONTENTS = 300  # characters, shared among the baskets on the card
_LONGEST_NAME_ON_A_BUTTON = 16
# The buttons that open a form about one mouse, and the verb of each form. The form's action is the verb and
# the mouse's id, as in `sale:<id>`.
_FORMS_BY_BUTTON = {"mine": "basket", "sell": "sale", "barter": "save"}


def open_shop(turn: Turn, character: str | None = None) -> Card:
    """Show the shop where the actor's group is. With `character`, the actor fills that mouse's basket."""
    if character is None and not turn.own(Mouse):
        return _shop_of(turn, usual_group(turn)).show(turn)
    mouse = turn.controlled_character(Mouse, character)
    shop = _shop_of(turn, turn.group(mouse.group))
    for basket in turn.campaign.all(Basket):  # forget whichever mouse the actor named before
        if turn.actor.id in basket.users:
            basket.users.remove(turn.actor.id)
    if character is not None:
        Basket.for_mouse(turn, mouse).users.append(turn.actor.id)
    return shop.show(turn)


def open_shop_at(turn: Turn, hex_name: str) -> Card:
    """Answer the Shop button of an arrival's card."""
    groups = [mouse.group for mouse in turn.own(Mouse)]
    if turn.is_gm:
        groups += present_groups(turn)
    for group in groups:
        if whereabouts(turn, group) == hex_name:
            return _shop_of(turn, group).show(turn)
    raise Refusal(f"No mouse of yours is at {hex_name}. {code('/shop')} opens the shop where you are.")


def _shop_of(turn: Turn, group: str) -> "Shop":
    """The shop that a group has open, or else a new shop. The baskets are kept either way."""
    shop = Shop.in_slot(turn, f"shop:{group}")
    if shop and not shop.obstacle(turn):
        return shop
    shop = Shop(
        characters=[mouse.id for mouse in turn.members(Mouse, group)],
        slot=f"shop:{group}",
        scene=scene_of(turn, group),
        group=group,
    )
    obstacle = shop.obstacle(turn)
    if obstacle:
        raise Refusal(obstacle)
    return shop.open(turn)


class Shop(GroupOffer):
    """A settlement's stock, and the basket of each mouse in a group.

    The action of a Pay button is the basket's own action and the basket's id, as in `pay:8:<id>`. The shop
    hands the press to the basket, which decides who may pay and on what terms.
    """

    kind = "winters-bones.shop"
    draft = True
    lapsed = f"That shop was visited {{when}}. Use {code('/shop')} again."
    side_menus = frozenset({"add"})  # another player may turn the page while the menu is open

    page: Count = 0  # of a stock that is too long for one menu

    @property
    def optional(self) -> bool:
        return True

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if obstacle:
            return obstacle
        here = surroundings(turn, self.group)
        if here and not here.settlement:
            return (
                "There is no shop outside a settlement. "
                f"If the GM has a seller, use {code('/buy')} with their {code('price')}."
            )
        return ""

    def is_for_actor(self, turn: Turn) -> bool:
        """Whoever has a mouse in the group now may shop."""
        return turn.is_gm or any(mouse.group == self.group for mouse in turn.own(Mouse))

    # The card

    def show(self, turn: Turn) -> Card:
        card = Card(self._title(turn), tone=Tone.WARM)
        baskets = self._filled_baskets(turn)
        self._add_baskets(turn, card, baskets)
        card.footer = omen_reminder(turn, "trade")

        wares = stock.stock_for(turn, self.group)
        page = self._page_of_stock(turn)
        if not baskets:  # once the mice are choosing, the menu alone has the prices
            card.lines += self._opening_lines(turn)
            card.working.append(stock.price_list({name: wares[name] for name in page.items}))
            card.hint = _starter_label(turn)
        if page.items:
            options = [stock.ware_option(name, wares[name]) for name in page.items]
            card.controls.append(self.menu("Put in my basket…", "add", options, most=len(options)))
        card.controls += self._buttons(page)
        if baskets:
            card.controls.append(self.button("Price (GM)", "haggle", "secondary"))
        return card

    def _add_baskets(self, turn: Turn, card: Card, baskets: list[Basket]) -> None:
        """Give a card the contents, the warnings and the Pay button of each basket."""
        for basket in baskets[:_MOST_BASKETS_SHOWN]:
            name = basket.mouse(turn).name
            quote = basket.quote(turn)
            line = f"{bold(name)}: {clip(basket.contents, _ROOM_FOR_CONTENTS // len(baskets))}"
            if warnings(quote):
                line += f" ⚠ {bold(dotted(*warnings(quote)))}"
            if len(baskets) > _MOST_BASKETS_IN_LARGE_TYPE:
                card.working.append(line)
            else:
                card.lines.append(line)
            if quote.total is not None:
                label = f"Pay {quote.total} ({clip(name, _LONGEST_NAME_ON_A_BUTTON)})"
                card.controls.append(self.button(label, f"{quote.pay_action}:{basket.id}", quote.pay_style))
        if len(baskets) > _MOST_BASKETS_SHOWN:
            card.lines.append(f"{code('/pending')} has any basket that is not shown here.")

    def _title(self, turn: Turn) -> str:
        here = surroundings(turn, self.group)
        if here is None:
            return "Shop"
        return dotted("Shop", here.name or here.settlement)

    def _opening_lines(self, turn: Turn) -> list[str]:
        purses = [f"{mouse.name} {mouse.waxbits}" for mouse in turn.members(Mouse, self.group)]
        lines = [f"{bold('Waxbits')}: {', '.join(purses)}"]
        lines.append(f"Lodging is {plural(stock.lodging_price(turn), 'Waxbit')} a mouse.")
        if not is_public(turn, "gear"):
            lines.append(f"The GM keeps the prices here. Ask for goods with {bold('My basket')}.")
        elif surroundings(turn, self.group) is None:
            lines.append("The GM says whether uncommon and rare gear is sold here.")
        return lines

    def _buttons(self, page: ListPage[str]) -> list[Control]:
        buttons: list[Control] = [
            self.button("Supplies for all", "everyone"),
            self.button("Lodging", "lodging"),
            self.button("My basket", "mine", "secondary"),
            self.button("Barter", "barter", "secondary"),
            self.button("Sell", "sell", "secondary"),
        ]
        if page.page_count > 1:
            buttons.append(
                self.button(f"More stock ({page.index + 1}/{page.page_count})", "more", "secondary")
            )
        return buttons

    def _page_of_stock(self, turn: Turn) -> ListPage[str]:
        return page_of(list(stock.stock_for(turn, self.group)), self.page, MENU_SIZE)

    def _baskets(self, turn: Turn) -> list[Basket]:
        baskets = []
        for mouse in turn.members(Mouse, self.group):
            baskets += Basket.held_by(turn, mouse)
        return baskets

    def _filled_baskets(self, turn: Turn) -> list[Basket]:
        return [basket for basket in self._baskets(turn) if not basket.is_empty]

    # Whose basket

    def _actors_mouse(self, turn: Turn) -> Mouse:
        """The mouse that the actor named in `/shop`, or else the actor's own mouse in the group."""
        for basket in self._baskets(turn):
            if turn.actor.id in basket.users and turn.may_act_for(basket.mouse(turn)):
                return basket.mouse(turn)
        for mouse in turn.own(Mouse):
            if mouse.group == self.group:
                return mouse
        raise Refusal(f"You have no mouse here. Name one to shop for, with {code('/shop character')}.")

    def _mouse_of_form(self, turn: Turn, action: str) -> Mouse:
        _, _, mouse_id = action.partition(":")
        for mouse in turn.members(Mouse, self.group):
            if mouse.id == mouse_id:
                turn.require_control(mouse)
                return mouse
        raise Refusal(f"That mouse is no longer in this shop. Use {code('/shop')} again.")

    # Answering

    def blank_form(self, turn: Turn, action: str) -> Form:
        if action == "supplies":
            return self.form("Supplies for everyone", action, forms.supplies_fields())
        if action == "total":
            turn.require_gm("name the total")
            return self.form("Name the total", action, forms.total_fields(turn, self._filled_baskets(turn)))
        if verb_of(action) not in _FORMS_BY_BUTTON.values():
            return super().blank_form(turn, action)
        mouse = self._mouse_of_form(turn, action)
        if verb_of(action) == "sale":
            return self.form(dotted("Sell", mouse.name), action, forms.sale_fields(mouse))
        basket = None
        if Basket.held_by(turn, mouse):
            basket = Basket.for_mouse(turn, mouse)
        if verb_of(action) == "basket":
            return self.form(dotted("Basket", mouse.name), action, forms.basket_fields(turn, mouse, basket))
        if basket is None or basket.is_empty:
            raise Refusal(f"Put something in {mouse.name}'s basket first. To barter over a sale, press Sell.")
        return self.form(dotted("Barter", mouse.name), action, forms.barter_fields(mouse))

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """A Pay button is not checked against the shop's present card, because the basket checks it."""
        if button and verb_of(answer.action) in PAY_VERBS:
            self.admit(turn)
            return self._pay(turn, answer.action)
        return super().take(turn, answer, button=button)

    def _pay(self, turn: Turn, action: str) -> Reply:
        pay_action, _, basket_id = action.rpartition(":")
        basket = turn.campaign.find(Basket, basket_id)
        if basket is None or basket.is_empty:
            card = self.show(turn)
            card.lines.append("That basket was already paid for, or emptied.")
            return card
        return self._with_shop_redrawn(turn, basket.take(turn, Answer(pay_action), button=True))

    def _with_shop_redrawn(self, turn: Turn, reply: Reply) -> Reply:
        """Post a reply as a new message, and bring the shop's own card up to date."""
        if isinstance(reply, Card):
            reply.fresh = True
            reply.redrawn_panel = self.show(turn)
        return reply

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        verb = verb_of(answer.action)
        if verb == "everyone":
            return self.blank_form(turn, "supplies")
        if verb == "haggle":
            return self.blank_form(turn, "total")
        if verb in _FORMS_BY_BUTTON:
            return self._open_form(turn, _FORMS_BY_BUTTON[verb])
        if verb == "sale":
            sale = forms.sell(turn, self._mouse_of_form(turn, answer.action), answer)
            return self._with_shop_redrawn(turn, sale)
        if verb == "save":
            return self._barter(turn, answer)

        priced_by_the_gm = [basket for basket in self._baskets(turn) if basket.named_total is not None]
        notice = self._fill_baskets(turn, answer)
        card = self.show(turn)
        if notice:
            card.lines.append(notice)
        for basket in priced_by_the_gm:
            if basket.named_total is None:
                card.lines.append(f"{basket.mouse(turn).name}'s basket changed, so the GM's total lapses.")
        return card

    def _open_form(self, turn: Turn, form_verb: str) -> Reply:
        """A mouse barters once for a basket. After that, Barter shows the offer again."""
        mouse = self._actors_mouse(turn)
        baskets = Basket.held_by(turn, mouse)
        if form_verb == "save" and baskets and baskets[-1].barter:
            return baskets[-1].show(turn)
        return self.blank_form(turn, f"{form_verb}:{mouse.id}")

    def _barter(self, turn: Turn, answer: Answer) -> Card:
        mouse = self._mouse_of_form(turn, answer.action)
        turn.subjects.add(mouse.id)
        basket = Basket.for_mouse(turn, mouse)
        if basket.barter is None:
            basket.barter = make_save(turn, mouse, "Barter", forms.read_edge(answer))
        return basket.show(turn)

    def _fill_baskets(self, turn: Turn, answer: Answer) -> str:
        """Act on an answer that only changes the shop's card. Returns any notice for the card."""
        if answer.action == "supplies":
            return self._put_supplies_in_all(turn, forms.read_supplies(answer))
        if answer.action == "lodging":
            return self._put_lodging_in_all(turn)
        if answer.action == "more":
            page = self._page_of_stock(turn)
            self.page = (page.index + 1) % page.page_count
        elif answer.action == "total":
            forms.read_total(turn, answer)
        elif answer.action == "add":
            self._add_to_actors_basket(turn, answer.values)
        else:  # the form of My basket
            basket = Basket.for_mouse(turn, self._mouse_of_form(turn, answer.action))
            forms.read_basket(turn, basket, answer)
        return ""

    def _add_to_actors_basket(self, turn: Turn, ware_names: list[str]) -> None:
        wares = stock.stock_for(turn, self.group)
        if any(name not in wares for name in ware_names):
            raise Refusal(f"That is no longer for sale here. {code('/shop')} shows what is.")
        basket = Basket.for_mouse(turn, self._actors_mouse(turn))
        added = [BasketLine(name=name) for name in ware_names]
        basket.refill(basket.lines + added, lodging=basket.lodging)

    def _put_supplies_in_all(self, turn: Turn, count: int) -> str:
        """Set the supplies in every basket, so that two players who do this at once do not double them."""
        open_baskets, notice = self._baskets_to_change(turn)
        for basket in open_baskets:
            lines = [line for line in basket.lines if line.name != SUPPLIES]
            if count:
                lines.insert(0, BasketLine(name=SUPPLIES, count=count))
            basket.refill(lines, lodging=basket.lodging)
        return notice

    def _put_lodging_in_all(self, turn: Turn) -> str:
        """Leave out any mouse that has camped or lodged today, so that nobody pays twice for one night."""
        open_baskets, notice = self._baskets_to_change(turn)
        already_lodged = []
        for basket in open_baskets:
            mouse = basket.mouse(turn)
            if mouse.camp_day == today(turn, self.group) and not basket.lodging:
                already_lodged.append(mouse.name)
            else:
                basket.refill(basket.lines, lodging=True)
        if already_lodged:
            notice += f" No lodging for {listing(already_lodged)}, who camped or lodged today."
        return notice.strip()

    def _baskets_to_change(self, turn: Turn) -> tuple[list[Basket], str]:
        """Each mouse's basket, except any whose total the GM has named, and a notice about the exceptions."""
        open_baskets = []
        agreed_names = []
        for mouse in turn.members(Mouse, self.group):
            basket = Basket.for_mouse(turn, mouse)
            if basket.named_total is None:
                open_baskets.append(basket)
            else:
                agreed_names.append(mouse.name)
        if agreed_names:
            return open_baskets, f"Left as the GM priced it: the basket of {listing(agreed_names)}."
        return open_baskets, ""


def _starter_label(turn: Turn) -> str:
    if stock.has_starter_prices(turn):
        return f"Prices are from a {STARTER}."
    if stock.has_starter_lodging(turn):
        return "The price of lodging is a starter figure, not the rulebook's."
    return ""
