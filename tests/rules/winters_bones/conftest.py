import pytest

from bot.common.tables import importing
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.tables.formats import read_file
from bot.core.text import plain
from bot.games.winters_bones.game import WINTERS_BONES
from bot.games.winters_bones.gear.pack import describe_pack
from bot.games.winters_bones.gm.notes import notes
from bot.games.winters_bones.state.mouse import Mouse
from tests.support.paper import FRIEND, GM, PLAYER, Paper


class Burrow(Paper):
    """Winter's Bones on paper."""

    def born(self, name, calling="Twitchtail", stats="10 " * 9, owner=PLAYER, **sheet):
        self.play(self.game.part(Sheets).create, NewCharacter(name, calling, owner, stats))
        self.write(name, **sheet)

    def write(self, name, **sheet):
        def rule(turn):
            for key, value in sheet.items():
                setattr(turn.any_character(Mouse, name), key, value)

        self.play(rule)

    def mouse(self, name):
        return self.turn().any_character(Mouse, name)

    def one(self, kind):
        return self.turn().campaign.one(kind)

    def act(self, name, rule, *args, by=GM, **options):
        """Run a rule that takes a mouse."""
        return self.play(
            lambda turn, **more: rule(turn, turn.any_character(Mouse, name), *args, **more), by=by, **options
        )

    def import_table(self, name, csv, secret=None):
        self.play(importing.keep, read_file(name, csv.encode()), secret, by=GM)

    def refusal(self, command, /, **options):
        with pytest.raises(Refusal) as refused:
            self.do(command, **options)
        return plain(str(refused.value))

    def press_note(self, label, beside):
        """Press a button on the first page of fresh GM notes."""
        return self.press(self.play(notes, by=GM), label, beside, by=GM)

    def pack(self, name):
        return describe_pack(self.mouse(name))[1:]  # less its Light Weapons

    def item(self, mouse_name, item_name):
        """The only line of a mouse's pack that has a name."""
        [item] = [item for item in self.mouse(mouse_name).items if item.name == item_name]
        return item


@pytest.fixture
def paper():
    return Burrow(WINTERS_BONES)


@pytest.fixture
def pair(paper):
    paper.born("Xavier", "Palefur", "11 12 10 8 9 7 13 14 6")
    paper.born("Casper", "Whiskersmith", "8 9 12 15 10 11 6 7 13", FRIEND)
    return paper


@pytest.fixture
def village(pair):
    """The pair at Home, a village at C5 on a blank map, with ten supplies and twenty Waxbits each."""
    pair.do("map set", hex="C5", settlement="village", name="Home", party=True, who=GM)
    for name in ("Xavier", "Casper"):
        pair.write(name, supplies=10, waxbits=20)
    return pair
