"""The fields of the shop's forms, and how their answers are read."""

from bot.core import fields, item_labels, limits
from bot.core.card import MENU_SIZE, Blank, Card, Choice, FormField, Option
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import plural, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.gear import pack, trade
from bot.games.winters_bones.gear.item_names import SUPPLIES, WAXBITS, find_portion, read_wanted
from bot.games.winters_bones.saves import NO_EDGE, Edge
from bot.games.winters_bones.shop.basket import Basket, BasketLine
from bot.games.winters_bones.shop.stock import lodging_price
from bot.games.winters_bones.state.mouse import Mouse

# An edge is what helps a save. These are the edges for a Barter save, by the value of a form's option.
_EDGES = {"roll": NO_EDGE, "upper-hand": Edge(upper_hand=True), "banked": Edge(banked=True)}


# Supplies for everyone


def supplies_fields() -> list[FormField]:
    return [
        Blank("count", "Supplies in each mouse's basket", hint="One for each hex", required=True, most=20)
    ]


def read_supplies(answer: Answer) -> int:
    count = fields.whole_number(answer.typed.get("count", ""), "Supplies")
    if not 0 <= count <= limits.NUMBER:
        raise Refusal(f"Supplies run from 0 to {limits.NUMBER}, so they cannot be {count}.")
    return count


# My basket


def basket_fields(turn: Turn, mouse: Mouse, basket: Basket | None) -> list[FormField]:
    typed_lines = []
    has_lodging = False
    chosen_cure = None
    if basket:
        typed_lines = [_as_typed(line) for line in basket.lines]
        has_lodging = basket.lodging
        chosen_cure = basket.cure
    lodging = Option(
        "yes",
        f"A night's lodging for {plural(lodging_price(turn), 'Waxbit')}",
        "d8 Resolve, and a condition healed",
        chosen=has_lodging,
    )
    form_fields: list[FormField] = [
        Blank("goods", "Goods, one on each line", "\n".join(typed_lines), "10 Supplies\nRope", long=True),
        Choice("lodging", "Lodging", [lodging], least=0),
    ]
    if len(mouse.conditions) > 1:
        cures = [Option(name, name, chosen=name == chosen_cure) for name in mouse.conditions]
        form_fields.append(Choice("cure", "The condition that lodging heals", cures, least=0, as_menu=True))
    return form_fields


def _as_typed(line: BasketLine) -> str:
    return f"{line.name} x{line.count}"


def read_basket(turn: Turn, basket: Basket, answer: Answer) -> None:
    """Refill a basket from its form. A line that was left as it stood keeps its name and its figures."""
    mouse = basket.mouse(turn)
    earlier_lines = list(basket.lines)
    lines = []
    for typed_line in answer.typed.get("goods", "").splitlines():
        unchanged = [line for line in earlier_lines if _as_typed(line) == typed_line.strip()]
        if unchanged:
            earlier_lines.remove(unchanged[0])
            lines.append(unchanged[0])
        else:
            lines += [_read_line(turn, mouse, typed) for typed in split_list(typed_line)]
    basket.refill(lines, lodging=bool(answer.chosen.get("lodging")))
    # At most one cure is chosen, so joining the list gives that cure or an empty string.
    basket.cure = "".join(answer.chosen.get("cure", [])) or None


def _read_line(turn: Turn, mouse: Mouse, typed: str) -> BasketLine:
    wanted = read_wanted(turn, mouse, typed, in_a_shop=True)
    if wanted.name == WAXBITS:
        raise Refusal("Waxbits are what you pay with, so they cannot go in a basket.")
    wanted.figures.refuse_treasure()
    return BasketLine(name=wanted.name, count=wanted.count, figures=wanted.figures)


# Barter


def _edge_options(mouse: Mouse) -> list[Option]:
    options = [
        Option("roll", f"Roll under Barter {mouse.barter}"),
        Option("upper-hand", "With the Upper Hand"),
    ]
    # A mouse that has rolled a 1 holds a success, which it can spend in place of a later save.
    if mouse.banked:
        options.append(Option("banked", "Spend the banked success"))
    return options


def barter_fields(mouse: Mouse) -> list[FormField]:
    hint = "The GM then names the total. A failure may raise it."
    return [Choice("barter", "The Barter save", _edge_options(mouse), hint=hint)]


def read_edge(answer: Answer) -> Edge:
    return _EDGES.get("".join(answer.chosen.get("barter", [])), NO_EDGE)


# The GM's total


def total_fields(turn: Turn, baskets: list[Basket]) -> list[FormField]:
    if not baskets:
        raise Refusal("Every basket is empty, so there is no total to name.")
    options = []
    for basket in baskets[:MENU_SIZE]:
        label = basket.mouse(turn).name
        total = basket.quote(turn).total
        if total is not None:
            label += f", now {total}"
        # If the contents change while the form is open, the value is no longer offered, and so is refused.
        value = f"{basket.id}:{basket.contents_digest}"
        options.append(Option(value, label, basket.contents, chosen=len(baskets) == 1))
    return [
        Choice("basket", "Whose basket", options),
        Blank(
            "total", "Waxbits for the whole basket", hint="8, or -2 to take two off", required=True, most=20
        ),
    ]


def read_total(turn: Turn, answer: Answer) -> None:
    """Give the chosen basket the total that the GM typed."""
    basket_id, _, _ = answer.chosen["basket"][0].partition(":")
    turn.campaign.get(Basket, basket_id).name_total(turn, answer.typed.get("total", ""))


# Selling


def sale_fields(mouse: Mouse) -> list[FormField]:
    options = []
    if mouse.supplies:
        options.append(Option(SUPPLIES, f"{SUPPLIES} {mouse.supplies}"))
    for item in mouse.items:
        options.append(Option(item.id, pack.describe_items(item_labels.label_of(item, mouse.items), [item])))
    if not options:
        raise Refusal(f"{mouse.name} has nothing to sell.")
    goods: FormField = Choice("item", "What to sell", options, as_menu=True)
    if len(options) > MENU_SIZE:
        goods = Blank("name", "What to sell", required=True, most=limits.TYPED_NAME)
    return [
        goods,
        Blank("count", "How many", hint="1", most=20),
        Blank("price", "The GM's price for each", hint="Leave empty for treasure, which is rolled", most=20),
        Choice("barter", "Barter first?", _edge_options(mouse), least=0, as_menu=True),
    ]


def sell(turn: Turn, mouse: Mouse, answer: Answer) -> Card:
    count = _number_if_typed(answer, "count", "How many")
    chosen = "".join(answer.chosen.get("item", []))
    if not chosen:  # The mouse had too many things for a menu, so the form asked for a name.
        portion = Portion(answer.typed.get("name", ""), count)
    elif chosen == SUPPLIES:
        portion = Portion(SUPPLIES, count)
    else:
        portion = Portion("", count, item_ids=[chosen])
    terms = trade.Bargain(
        count,
        price=_number_if_typed(answer, "price", "The price"),
        barter=bool(answer.chosen.get("barter")),
        edge=read_edge(answer),
    )
    return trade.sell_held(turn, mouse, find_portion(turn, mouse, portion), terms)


def _number_if_typed(answer: Answer, key: str, what: str) -> int | None:
    typed = answer.typed.get(key, "").strip()
    if not typed:
        return None
    return fields.whole_number(typed, what)
