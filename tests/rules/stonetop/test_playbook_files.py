"""The playbooks' files can be checked against the book."""

import re
from importlib.resources import files

from bot.games.stonetop.effects import special_actions
from bot.games.stonetop.effects.effect import PARTS_BY_KEY
from bot.games.stonetop.effects.library import all_effects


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
        used.update(part.key for part in effect.parts)
    general = {key for key in used if PARTS_BY_KEY[key].__module__ != special_actions.__name__}
    assert "advantage_for" in general
    assert general - keys_explained() == set()
