"""The playbooks' files can be checked against the book."""

import re
from importlib.resources import files

from bot.core.events import Rolled
from bot.games.stonetop.effects import special_actions
from bot.games.stonetop.effects.effect import PARTS_BY_KEY
from bot.games.stonetop.effects.library import all_effects
from tests.support.paper import FRIEND, GM, labels


def keys_explained():
    """The keys that start the lines of the comment at the top of shared.toml."""
    text = (files("bot.games.stonetop.content") / "playbooks/shared.toml").read_text(encoding="utf-8")
    keys = set()
    for listed in re.findall(r"^#   (\w+(?:, \w+)*)", text, re.MULTILINE):
        keys.update(listed.split(", "))
    return keys


def test_the_key_in_shared_toml_explains_each_part_that_the_files_use():
    used = set()
    for effect in all_effects().values():
        used.update(part.toml_key for part in effect.parts)
    general = {key for key in used if PARTS_BY_KEY[key].__module__ != special_actions.__name__}
    assert "advantage_for" in general
    assert general - keys_explained() == set()


def test_a_shouted_order_helps_a_roll_of_the_steadings_stat(band):
    """Page 127: the advantage is for the next roll to do as the Marshal says, whatever that roll adds."""
    band.join("Ann", "Marshal", "Stentorian")
    band.join("Bo", "Fox", by=FRIEND)
    band.press(band.move("Stentorian", who="Ann"), "Into battle")
    band.press(band.move("Stentorian", who="Ann"), "Shout to the PCs")

    band.press(band.move("Deploy", [1, 6], who="Bo"), "Stentorian: advantage from Ann", dice=[5], by=GM)
    rolled = [event for event in band.played.record.events if isinstance(event, Rolled)]
    assert rolled[-1].total == 6 + 5 + band.steading.stat("Defenses")
    assert band["Bo"].advantage == []


def test_a_sheriff_cannot_act_first_at_deaths_door(band):
    band.join("Ann", "Heavy", stats="0 0 0 0 2 0", background="Sheriff")
    band.press(band.move("Sheriff", [5, 5], who="Ann"), "Act first")
    assert "Sheriff: advantage" in labels(band.move("Defy Danger", [3, 3], who="Ann", stat="CON"))
    band.set("Ann", hp=0)
    assert "Sheriff: advantage" not in labels(band.move("Death's Door", [1, 2], who="Ann"))


def test_the_white_flames_free_invocation_earns_no_mark_of_greatness(band):
    """Pages 123 and 138: the 10+ is given with no roll, and a mark takes a roll of a stat."""
    band.join("Ann", "Would-be Hero", "Invoke the Sun God", "Wielder of the White Flame")
    mark = "Potential for Greatness: +4 HP"
    assert mark in labels(band.move("Invoke the Sun God", [5, 5], who="Ann"))
    given = band.press(band.move("Invoke the Sun God", [1, 2], who="Ann"), "Wielder of the White Flame")
    assert mark not in labels(given)
