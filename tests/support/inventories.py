"""The controls of `/inventory` on paper. The shortcuts belong to a cog, so `Paper.pick` cannot reach them."""

from bot.common.inventory import item_panel, listing
from tests.support.paper import PLAYER, menus


def options_on(card):
    """The options of an inventory's menu of items."""
    [menu] = [menu for menu in menus(card) if menu.name == listing.CHOOSE]
    return menu.options


def choose_on(paper, card, name, having="", by=PLAYER):
    """Choose the item that has this name, and this text among its figures."""
    [option] = [
        option for option in options_on(card) if option.label == name and having in option.description
    ]
    return paper.play(item_panel.choose, option.value, by=by)


def choose(paper, name, having="", by=PLAYER, **whose):
    """Open an inventory, and choose an item."""
    return choose_on(paper, paper.do("inventory", who=by, **whose), name, having, by)


def all_pages(paper, **whose):
    pages = [paper.do("inventory", **whose)]
    while True:
        next_buttons = [control for control in pages[-1].controls if getattr(control, "label", "") == "Next"]
        if not next_buttons:
            return pages
        pages.append(paper.play(listing.show, next_buttons[0].argument))
