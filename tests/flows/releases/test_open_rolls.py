"""Stonetop's open rolls, damage and harm, as earlier releases stored them, are drawn again from facts."""

import json

import pytest

from bot.common.kinds import kinds_of
from bot.core.campaign import Campaign
from bot.core.text import plain
from bot.games.stonetop.game import STONETOP
from bot.games.stonetop.moves.rolled_move import RolledMove
from tests.support.releases import KEPT, Scene, read


def stored(matches):
    """Each kept document that matches."""
    found = []
    for kept in KEPT:
        for file in sorted(kept.glob("scenes/stonetop-*.json")):
            for document in read(file)["documents"]:
                if matches(document):
                    name = f"{kept.name}-{file.stem}-{document['kind']}-{len(found)}"
                    found.append(pytest.param(document, id=name))
    return found


def upgraded(document):
    return Campaign(kinds_of(STONETOP)).parse(
        document["kind"], document["version"], json.dumps(document["body"])
    )


def is_a_rolled_move(document):
    return issubclass(kinds_of(STONETOP)[document["kind"]], RolledMove)


@pytest.mark.parametrize("document", stored(is_a_rolled_move))
def test_a_rolled_move_keeps_its_dice_total_xp_picks_and_lines(document):
    old, prompt = document["body"], upgraded(document)
    dice, dropped = old["roll"]["dice"], old["roll"]["dropped"]
    kept_dice = [face for place, face in enumerate(dice) if place not in dropped]
    assert (prompt.roll.dice, prompt.roll.dropped) == (dice, dropped)
    assert prompt.roll.total == sum(kept_dice) + sum(amount for _, amount in old["roll"]["parts"])
    assert (prompt.roll.marked_xp, prompt.roll.earner) == (old["roll"]["marked"], old["roll"]["earner"])
    assert len(prompt.taken) == len(old["taken"])
    assert [result.text for result in prompt.roll.log] == [line for line in old["log"] if line]


@pytest.mark.parametrize("document", stored(lambda old: old["kind"] == "stonetop.blow"))
def test_harm_keeps_each_wound(document):
    wounds = upgraded(document).harm.wounds
    was = [(old["member"], old["had"], old["dealt"], old["armor"]) for old in document["body"]["wounds"]]
    assert [(wound.member, wound.hp_before, wound.rolled, wound.armor) for wound in wounds] == was


@pytest.mark.parametrize("document", stored(lambda old: old["kind"] == "stonetop.amount"))
def test_damage_keeps_its_working(document):
    old, roll = document["body"], upgraded(document).roll
    edge = int(bool(roll.modifiers.advantages)) - int(bool(roll.modifiers.disadvantages))
    rolled = roll.dice.roll(None, edge, [sides for _, sides in roll.modifiers.extra_dice])
    assert (plain(rolled.working), rolled.total) == (plain(old["working"]), old["rolled"])
    assert [list(part) for part in roll.modifiers.parts] == old["parts"]


class TestRetiredButtons:
    @pytest.fixture
    def database(self):
        return KEPT[1] / "scenes.sqlite"

    async def test_a_pick_whose_button_is_retired_is_answered_from_pending(self, table, database):
        scene = Scene.of(table, KEPT[1], "stonetop lending")
        assert (await scene.ann.click(scene.post("ambush", scene.ann), "Damage +1d4")).refused
        pending = await scene.ann.read_on(await scene.ann.do("pending"))
        assert "Deal damage" in (await scene.ann.press(pending, "Damage +1d4")).labels
