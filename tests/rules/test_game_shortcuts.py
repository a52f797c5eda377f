"""A game's own shortcut refuses an argument that none of the game's buttons would carry."""

import pytest

from bot.core.game_parts import Guide
from bot.core.not_understood import NotUnderstood
from bot.games.stonetop.game import STONETOP
from bot.games.winters_bones.game import WINTERS_BONES
from tests.support.paper import GM, Paper

UNREADABLE = {
    STONETOP: {
        "arcanum": ["", "0123456789ab", "0123456789ab:stamp:mark:"],
        "open-arcanum": [""],
        "correct-arcanum": [""],
        "read-arcanum": ["", "edge:0123456789ab:0", "back:0123456789ab:last"],
        "hand-over": [""],
        "arcana": ["", "00000002000:last"],
        "real-arcanum": ["", "00000002000"],
        "draw-arcana": [""],
        "read-drawn": ["", "00000002000:0", "00000002000:first:0"],
        "outfit": ["", "a:b"],
        "finish": [""],
        "insert": [""],
        "introductions": [""],
        "review": [""],
        "residents": ["", "last"],
        "move": ["", "00000002000"],
        "at-home": ["", "Dance:00000002000", "Refill"],
        "road": ["", "home", "3:travel", "3:travel:0", "3:travel:999", "3:home:2", "3:dance"],
        "weather": ["junk", "Late winter:sooner"],
        "read-options": ["", "00000002000", "00000002000:last"],
        "steading": ["", "Secrets"],
        "checklist": ["", "00000002000", "00000002000:last"],
        "secret-courses": ["0"],
        "notes-page": ["", "last"],
        "night": ["twice"],
        "threat": ["", "00000002000"],
        "threats": ["", "last"],
        "threat-advance": ["", "00000002000", "00000002000:next"],
        "threat-revise": [""],
        "improvement": [""],
        "improvement-page": ["", "mill", "castle:0"],
        "start-improvement": ["", "castle"],
        "seasons-move": ["", "0:Defy Danger", "soon:Aurochs Hunt"],
    },
    WINTERS_BONES: {
        "map": ["secret"],
        "tell": ["", "junk"],
        "initiative": ["twice"],
        "notes-page": ["", "last"],
        "horrors": ["", "-1"],
        "horror": ["", "Wyrm"],
        "echo": ["", "here"],
        "shop": ["", "here"],
    },
}


@pytest.mark.parametrize("game", UNREADABLE, ids=lambda game: game.key)
def test_an_unreadable_argument_is_not_understood(game):
    paper = Paper(game)
    for name, shortcut in game.part(Guide).shortcuts.items():
        for argument in [*UNREADABLE[game][name], "a:b:c"]:
            with pytest.raises(NotUnderstood):
                paper.play(shortcut, argument, by=GM)
