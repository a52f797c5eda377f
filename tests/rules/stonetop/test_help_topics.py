"""A player finds the help on items by the words that they would type."""

import pytest

from bot.common.help import glossary
from bot.games.stonetop.game import STONETOP
from tests.support.paper import words


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("kind", "/item edit field:kind"),
        ("tags", "/item edit field:tags"),
        ("renaming", "/item edit field:name"),
        ("held advantage", "/character set field:advantage"),
    ],
)
def test_a_topic_names_the_command_that_corrects_its_subject(typed, command):
    assert command in words(glossary.explain(typed, glossary.topics([STONETOP]), {}))
