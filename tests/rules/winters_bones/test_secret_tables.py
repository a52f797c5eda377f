"""Two campaigns whose secret tables differ must look the same to a player."""

import copy

from bot.common import help
from bot.core.card import Menu
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, labels, words

TABLES = {
    "gear": "name,price,rarity\nSupplies,7,rare\nMoonglass,9,common\nThimble Helm,4,rare",
    "summer": "roll,result,gifts\n1,A summer,Moondew",
    "horrors": "name,harbingers\nMoon Hare,Tracks",
}
DULL = {
    "gear": "name,price,rarity\nOar,1,uncommon",
    "summer": "roll,result,gifts\n1,A summer,Flax",
    "horrors": "name,harbingers\nStoat,Frost",
}


def seen(card):
    menus = [[option.label for option in one.options] for one in card.controls if isinstance(one, Menu)]
    return words(card), labels(card), menus


def an_evening(paper, tables):
    for name, csv in tables.items():
        paper.import_table(name, csv, secret=True)
    panel = paper.pick(paper.do("camp", who=GM), "everyone", "Hospitality", by=GM)
    yield seen(paper.press(panel, "Rest", by=GM, dice=[1, 1]))
    yield seen(paper.do("item add", name="Thimble", character="Casper", who=GM))

    for typed in ("moonglass", "Moon", "Moonglas", "Thimble Helm", "Thimble", "supplies", "moondew"):
        for command, options in (
            ("item add", {"name": typed}),
            ("buy", {"item": typed}),
            ("buy", {"item": typed, "price": 1}),
            ("craft", {"item": typed, "dice": [19]}),
        ):
            try:
                yield seen(paper.do(command, **options))
                paper.do("undo")
            except Refusal as refusal:
                yield str(refusal)

    panel = paper.do("character create", name="Pip", archetype="Palefur", dice=[3, 3, 4])
    panel = paper.press(panel, "Fill the rest in order", dice=[3, 3, 4] * 8)
    yield seen(panel)
    form = paper.press(panel, "Finish")
    yield str(form.fields)
    born = paper.fill(form, {"resolve": "Keep 10", "gear": "Moon"}, dice=[1, 1])
    yield seen(born)
    yield seen(paper.fill(paper.press(born, "Choose free gear"), {"gear": "thimble helm"}))
    yield help.topics([paper.game], paper.turn())


def test_a_secret_table_shows_in_no_card_refusal_or_topic(village):
    twin = copy.copy(village)
    twin.stored, twin.journal = dict(village.stored), copy.deepcopy(village.journal)
    assert list(an_evening(village, TABLES)) == list(an_evening(twin, DULL))


def test_the_gm_still_sells_from_it_and_its_gear_behaves_as_listed(village):
    village.import_table("gear", "name,price,consumed\nMoonglass,9,yes", secret=True)
    assert "The GM keeps the prices" in village.refusal("buy", item="Moonglass")
    village.do("buy", item="Moonglass", character="Xavier", who=GM)
    village.do("item add", name="moonglass", who=FRIEND)
    assert village.mouse("Xavier").waxbits == 11 and village.item("Casper", "moonglass").consumed
