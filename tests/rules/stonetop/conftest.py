import pytest

from bot.common import characters, counters, party
from bot.core.requests import NewItem
from bot.games.stonetop.characters import followers
from bot.games.stonetop.game import STONETOP
from bot.games.stonetop.gear import item_commands
from bot.games.stonetop.gear.outfit import outfit_typed
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves import any_move
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading.steading_sheet import set_steading
from bot.games.stonetop.steading_state import Steading
from tests.support.dice import ScriptedDice
from tests.support.paper import FRIEND, GM, PLAYER, Paper, labels
from tests.support.stonetop_words import proofread


def _without_playbooks(turn):
    for hero in turn.campaign.all(Hero):
        hero.moves, hero.specials, hero.possessions = [], [], []
        hero.gifts_due = [hero.playbook.lower()]


class Village(Paper):
    """Rhianna the Ranger (18 HP, d8; DEX +1, WIS +2, CON +1, CHA -1) is PLAYER's.

    Caradoc the Heavy (20 HP, d10; STR +2, DEX +1, INT -1, CON +1) is FRIEND's.

    Neither has anything of their playbook's, like the sheets of the first release.
    """

    def __init__(self):
        super().__init__(STONETOP)
        self.play(characters.create, "Rhianna", "Ranger", "0 1 0 2 1 -1", None, by=PLAYER)
        self.play(characters.create, "Caradoc", "Heavy", "2 1 -1 0 1 0", None, by=FRIEND)
        self.play(_without_playbooks)

    def play(self, rule, *args, **options):
        """Every card and refusal in these tests is read as a player would read it."""
        return super().play(proofread(rule), *args, **options)

    def __getitem__(self, name):
        return self.turn().any_character(Sheet, name)

    @property
    def steading(self):
        return self.turn().campaign.one(Steading)

    def act(self, rule, name, *args, by=GM, **options):
        """Run a rule that takes a sheet."""
        dice = options.pop("dice", ())
        return self.play(
            lambda turn: rule(turn, turn.any_character(Sheet, name), *args, **options), by=by, dice=dice
        )

    def set(self, name, /, member=None, **values):
        for field, value in values.items():
            self.play(characters.correct, name, field.replace("_", " "), str(value), None, member, by=GM)

    def set_steading(self, **values):
        for field, value in values.items():
            self.play(set_steading, field.replace("_", " "), str(value), None, by=GM)

    def outfit(self, name, typed):
        return self.act(outfit_typed, name, typed)

    def add(self, name, item, dice=(), **options):
        return self.act(item_commands.add_item, name, NewItem(item, **options), dice=dice)

    def recruit(self, name, **options):
        return self.play(followers.add_follower, followers.Recruit(name, **options))

    def move(self, name, dice=(), who="Rhianna", by=GM, **how):
        return self.play(any_move.move_by_name, name, who, MoveOptions(**how), by=by, dice=dice)

    def season(self, to, dice):
        """`/season`, with a yes to any question that it asks first."""
        script = ScriptedDice(*dice)
        card = self.do("season", to=to, who=GM, dice=script)
        if "Change the season" in labels(card):
            card = self.press(card, "Change the season", by=GM, dice=script)
        script.assert_spent()
        return card

    def order(self, name, move, dice=(), by=PLAYER, **how):
        return self.act(any_move.order, name, move, MoveOptions(**how), by=by, dice=dice)

    def regroup(self, who, group):
        return self.play(party.regroup, who, group, by=GM)

    def gear(self, name):
        return [item.name for item in self[name].gear]

    def item(self, name, item_name):
        """The only line of that name, carried or not."""
        [item] = [item for item in self[name].all_items if item.name == item_name]
        return item


@pytest.fixture
def village():
    return Village()


@pytest.fixture
def new_village():
    return Village


class Band(Village):
    """An empty village, for characters who are made with their playbooks."""

    def __init__(self):
        Paper.__init__(self, STONETOP)

    def join(self, name, playbook, *moves, stats="0 0 0 0 0 0", by=PLAYER, **fields):
        self.do("character create", name=name, archetype=playbook, stats=stats, who=by)
        self.set(name, **fields)
        for move in moves:
            self.change(name, "moves", f"+{move}")
        return self[name]

    def change(self, name, field, value):
        return self.do("character set", character=name, field=field, value=str(value), who=GM)

    def finishing(self, name):
        return self.press(self.do("sheet", character=name), "Finish sheet", by=GM)

    def answer(self, panel, *answers):
        """Each is the pick, or the picks, for the next question."""
        for picks in answers:
            panel = self.pick(panel, "?", *([picks] if isinstance(picks, str) else picks), by=GM)
        return panel

    def adjust(self, card, way, **how):
        return self.pick(self.press(card, "Adjust", by=how.get("by", PLAYER)), "Change it by", way, **how)

    def counter(self, name, counter):
        turn = self.turn()
        return counters.held(turn, turn.any_character(Sheet, name))[counter].figure


@pytest.fixture
def band():
    return Band()
