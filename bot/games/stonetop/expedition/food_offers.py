"""The offer of Have What You Need to a party that is short of food, on a camp's panel or before a journey.

An undefined mark can become supplies, or a mess kit that makes the supplies go further.
"""

from dataclasses import dataclass

from bot.common.panels import waiting_line
from bot.core.card import MENU_SIZE, Card, Control, options_of
from bot.core.prompt import Prompt
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import SUPPLIES, UNDEFINED
from bot.games.stonetop.expedition import meals
from bot.games.stonetop.gear.have_what_you_need import have
from bot.games.stonetop.gear.undefined_marks import marks_of_each
from bot.games.stonetop.members import member_sheet, number_of
from bot.games.stonetop.state import Sheet

HAVE = "have"  # the menu's action


@dataclass(frozen=True)
class FoodOffer:
    who: Sheet
    item_name: str
    member: str | None = None  # the number of the one member of a group who produces the item


def food_offers(everyone: list[Sheet], *, can_cook: bool) -> dict[str, FoodOffer]:
    """What the party's undefined marks could become, by the value of each option in the menu.

    A value includes the sheet's marks, so an option that is chosen twice over spends only one mark.
    """
    could_use_a_kit = can_cook and meals.count_mouths(everyone) > 1 and not meals.has_mess_kit(everyone)
    supplies, mess_kits = {}, {}
    for who in everyone:
        marks = sum(marks_of_each(who, UNDEFINED))
        if marks == 0:
            continue
        supplies[f"supplies:{who.id}:{marks}"] = FoodOffer(who, SUPPLIES)
        if could_use_a_kit:
            cooks = [body for body in who.bodies if member_sheet(who, body).undefined]
            mess_kits[f"kit:{who.id}:{marks}"] = FoodOffer(who, meals.MESS_KIT, number_of(cooks[0]) or None)
    return dict(list((supplies | mess_kits).items())[:MENU_SIZE])


def food_menu(prompt: Prompt, offers: dict[str, FoodOffer]) -> Control:
    labels = {value: dotted(offer.item_name, offer.who.name) for value, offer in offers.items()}
    return prompt.menu("Have What You Need", HAVE, options_of(labels))


def waiting_for_food(offers: dict[str, FoodOffer]) -> str:
    """The line that names whoever could still turn a mark into food."""
    names = dict.fromkeys(offer.who.name for offer in offers.values())
    return waiting_line(list(names), "turn an undefined mark into food", joiner="or")


def take_offer(turn: Turn, offer: FoodOffer) -> Card:
    """Spend a sheet's undefined mark, which only the sheet's player or a GM may do."""
    turn.require_control(offer.who)
    return have(turn, offer.who, offer.item_name, member=offer.member)


def followed_by(panel_card: Card, produced: Card) -> Card:
    """A redrawn panel, and then the card of what was produced. The history tells only of that item."""
    panel_card.then = [produced]
    panel_card.logged = [produced.title, *produced.record()]
    return panel_card
