"""A member of the server who is neither a GM nor a player can look, and can change nothing."""

import random
from contextlib import suppress

import pytest

from bot.common.story import clocks
from bot.common.undo import undo
from bot.core.card import Button, Card, Menu, ShortcutMenu
from bot.core.game_parts import Guide
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from tests.rules.stonetop.test_any_play import Village
from tests.rules.winters_bones.test_any_play import Burrow
from tests.support.marbles import MARBLES
from tests.support.paper import GM, PLAYER, Paper
from tests.support.paper_commands import rule_for

ONLOOKER = 900_000_000_000_000_009


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("note add", {"name": "Mab", "text": "Dead."}),
        ("note add", {"name": "Mab", "text": "Dead.", "replace": True}),
        ("note add", {"name": "Graffiti", "text": "Hello"}),
        ("note remove", {"name": "Mab"}),
        ("clock add", {"name": "Flood", "size": 2}),
        ("clock add", {"name": "Fire", "size": 2}),
        ("clock tick", {"name": "Flood"}),
        ("clock remove", {"name": "Flood"}),
    ],
)
def test_an_onlooker_reads_notes_and_clocks_and_cannot_change_them(command, options):
    yard = Paper(MARBLES)
    yard.do("note add", name="Mab", text="Keeps bees.", who=GM)
    [tick] = yard.do("clock add", name="Flood", size=6, who=GM).controls
    with pytest.raises(Refusal, match="GM or a player"):
        yard.do(command, who=ONLOOKER, **options)
    with pytest.raises(Refusal, match="GM or a player"):
        yard.play(clocks.press, tick.argument, by=ONLOOKER)
    assert yard.do("note show", name="Mab", who=ONLOOKER).lines == ["Keeps bees."]


def rules_behind(game, card):
    """A rule for each button and menu of a card that a game's rule answers."""
    shortcuts = game.part(Guide).shortcuts
    for control in card.controls:
        if isinstance(control, Button):
            yield answering(control, Answer(control.action))
        elif isinstance(control, Menu):
            yield answering(control, Answer(control.action, [control.options[0].value]))
        elif isinstance(control, ShortcutMenu) and control.name in shortcuts:
            yield lambda turn, menu=control: shortcuts[menu.name](turn, menu.options[0].value)
        elif control.name in shortcuts:
            yield lambda turn, control=control: shortcuts[control.name](turn, control.argument)


def answering(control, answer):
    is_button = isinstance(control, Button)
    return lambda turn: turn.campaign.get(Prompt, control.prompt).take(turn, answer, button=is_button)


@pytest.mark.slow
@pytest.mark.parametrize("table", [Village, Burrow])
def test_no_command_or_button_of_an_evening_lets_an_onlooker_change_anything(table):
    """Before the table types each command, the onlooker types it. The onlooker then presses its buttons."""
    evening = table(set())
    evening.sit_down(seed=1)
    paper, chance = evening.paper, random.Random(1)
    changed_by = []

    def onlooker_tries(what, rule):
        with suppress(Refusal):
            paper.play(rule, by=ONLOOKER, dice=evening.dice)
            if paper.played.changes:
                changed_by.append(what)

    for command, choices in evening.actions + evening.gm_actions:
        if command == "character create":  # That is how an onlooker becomes a player.
            continue
        typed = [{name: chance.choice(values) for name, values in choices.items()}]
        if command == "move":
            typed = [{"name": name} for name in choices["name"]]
        for options in typed:
            onlooker_tries((command, options), rule_for(command, **options))
            person = PLAYER
            if (command, choices) in evening.gm_actions:
                person = GM
            with suppress(Refusal):
                reply = paper.play(rule_for(command, **options), by=person, dice=evening.dice)
                entry = paper.clock - 1
                if isinstance(reply, Card):
                    for card in (reply, *reply.then):
                        for rule in rules_behind(paper.game, card):
                            onlooker_tries((command, options, "a button"), rule)
                onlooker_tries((command, "undo"), lambda turn, entry=entry: undo.undo_number(turn, entry))
    assert not changed_by, "\n".join(map(str, changed_by))
