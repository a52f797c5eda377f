"""Random play on paper, as a state machine: Hypothesis shrinks a failure to the few steps that cause it."""

import json
import os
import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import engine
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.common import prompts
from bot.common.fights.state import Fight
from bot.common.inventory import item_panel, listing
from bot.common.story import clocks, notes
from bot.common.tables import importing
from bot.common.undo import undo
from bot.core import limits
from bot.core.card import Button, Card, Form, Menu, ShortcutMenu
from bot.core.documents import Character, Named
from bot.core.game_parts import Guide
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import Table
from bot.core.text import bold
from tests.support.dice import SeededDice
from tests.support.limits import check_card
from tests.support.paper import FRIEND, GM, PLAYER, Paper
from tests.support.paper_archive import export_of, imported
from tests.support.paper_commands import rule_for
from tests.support.table_files import reading

engine.MAX_SHRINKING_SECONDS = 20  # by default it goes on for five minutes

seeds = st.integers(0, 2**16)
people = st.sampled_from([GM, PLAYER, FRIEND])
back = st.integers(0, 12)  # how long ago

LOW_LIMIT = 2  # on open choices, tables, notes and clocks, in the evening that is played at the limits
BARE_DISCORD_ID = re.compile(rb"[:,\[] ?\d{18}[,\]}]")


class AnyPlay(RuleBasedStateMachine):
    """Three people who interleave, repeat commands, press old cards, and undo and redo out of order.

    A game gives its `actions` and `gm_actions`, and any `stages` that the GM sets before a command.
    """

    stages = {}
    unseen = set()  # the fields of a sheet that no card shows

    def __init__(self, undone):
        super().__init__()
        self.undone = undone
        self.cards, self.typed = [], []

    @initialize(seed=seeds)
    def sit_down(self, seed):
        self.paper, self.dice, self.seed = Paper(self.game), SeededDice(seed), seed
        self.set_the_scene(self.paper.do)
        self.scene_set = self.paper.clock

    # What people do

    @rule(seed=seeds, presses=st.integers(0, 4))
    def type_a_command_and_press_on(self, seed, presses):
        chance = random.Random(f"{self.seed} {seed}")
        self.play(chance.choice(self.actions + self.gm_actions), chance, presses)

    @precondition(lambda self: self.typed)
    @rule(by=people, back=back)
    def type_it_again(self, by, back):
        self.act(by, _counting_back(self.typed, back))

    @precondition(lambda self: self.cards)
    @rule(by=people, back=back, seed=seeds)
    def press_an_old_card(self, by, back, seed):
        if press := self.any_control(random.Random(seed), _counting_back(self.cards, back)):
            self.act(by, press)

    @rule(by=people)
    def type_undo(self, by):
        """It takes their newest change, or a GM's anyone's, or else nothing at all."""
        journal = self.paper.journal
        newest = journal.last_change(None if by == GM else by)
        if newest and newest.number >= self.scene_set and not newest.reverts:
            with suppress(Refusal):
                self.paper.do("undo", who=by)
                assert self.paper.played.record is None or self.paper.played.record.reverts == newest.number

    @rule(back=back)
    def undo_or_redo_out_of_order(self, back):
        paper = self.paper
        entries = paper.journal.entries(limit=20, secrets=True, kept=True)
        entries = [one for one in entries if not one.undone and one.number >= self.scene_set]
        if not entries:
            return
        entry = _counting_back(entries[::-1], back)
        images, before = paper.journal.changes(entry), paper.state(prompts=False)
        try:
            self.take_back(entry)
        except Refusal as refusal:
            untouched = all(paper.body(one.key) == one.after for one in images)
            assert not (untouched and "changed since" in str(refusal))
            assert " since." not in str(refusal), "the later change is not named"
            return
        if entry.reverts:  # that was a redo, and it stays
            return
        self.take_back(self.newest(), by=self.anyone_affected(images, entry))
        assert paper.state(prompts=False) == before
        if back % 2:  # and leave it undone
            self.take_back(entry)

    # The promises

    def act(self, by, action):
        """Play a turn. If it can be undone, that restores the state, and redoing it restores the change."""
        paper = self.paper
        before, sheets = paper.state(), paper.state(prompts=False)
        waiting = paper.turn().campaign.all(Prompt)
        try:
            reply = paper.play(action, by=by, dice=self.dice)
        except Refusal:
            return None
        check_card(reply)
        self.cards += [reply, *reply.then] if isinstance(reply, Card) else []
        self.assert_only_offers_lapse(waiting)
        if not paper.played.undo:  # something shown, or a draft
            assert paper.state(prompts=False) == sheets
            return reply
        self.assert_all_named_are_known_by_id(paper.played.record)
        after, lapsed = paper.state(), paper.lapsed
        self.take_back(self.newest())
        restored = paper.state()
        assert restored == {key: body for key, body in before.items() if key in restored or key not in lapsed}
        self.take_back(self.newest())
        assert paper.state() == after
        self.undone.add(reply.title.split()[0])
        return reply

    def teardown(self):
        if hasattr(self, "paper"):  # Hypothesis may give up on an evening before anyone sits down.
            self.assert_the_export_imports()

    def assert_the_export_imports(self, newest_entries=1000):
        paper = self.paper
        data = export_of(paper, newest_entries)
        assert not BARE_DISCORD_ID.search(data), "add the field to discord_ids.ID_FIELDS"
        _, bodies, _ = imported(self.game, data)
        assert bodies == {key: row.body for key, row in paper.stored.items()}

    def assert_within_limits(self):
        campaign = self.paper.turn().campaign
        assert len(campaign.ids(Prompt)) <= limits.OPEN_CHOICES
        assert len(campaign.ids(Character)) <= limits.SHEETS
        assert len(campaign.ids(Table)) <= limits.TABLES
        assert len(notes.NOTES.public_ids(self.paper.turn())) <= limits.NOTES
        assert len(clocks.CLOCKS.public_ids(self.paper.turn())) <= limits.CLOCKS

    def assert_only_offers_lapse(self, waiting):
        if limits.OPEN_CHOICES == LOW_LIMIT:  # At the limit, any choice may have to make room.
            return
        lost = [
            one.kind for one in waiting if one.id in self.paper.lapsed and not (one.optional or one.draft)
        ]
        assert lost == []

    def assert_all_named_are_known_by_id(self, record):
        """Or `/forget-me` would leave their name in the history."""
        for who in self.paper.turn().campaign.all(Character):
            named = re.search(rf"\b{who.name}\b", f"{record.title} {record.text}")
            assert not named or who.id in record.about, (who.name, record.title, record.text)

    def assert_no_namesakes(self):
        campaign = self.paper.turn().campaign
        named = [(one.family, one.name.lower()) for one in campaign.all(Named) if not isinstance(one, Prompt)]
        named += [("foe", foe.numbered) for foe in campaign.one(Fight).foes]
        assert len(set(named)) == len(named)

    def take_back(self, entry, by=GM):
        """Undo changes only what its entry did, and its card names exactly the sheets that it changed."""
        paper, before = self.paper, self.paper.state(prompts=False)
        touched = {image.key for image in paper.journal.changes(entry)}
        card = paper.play(undo.undo_number, entry.number, by=by)
        check_card(card)
        after = paper.state(prompts=False)
        changed = {key for key in before | after if before.get(key) != after.get(key)}
        assert changed <= touched
        self.assert_no_namesakes()
        self.assert_within_limits()
        for key, body in (before | after).items():
            if "status" in body and key not in changed:
                assert not any(line.startswith(bold(body["name"])) for line in card.lines)
            elif "status" in body and self.visible(before.get(key)) != self.visible(after.get(key)):
                assert any(line.startswith(bold(body["name"])) for line in card.record()), (card, key)

    def visible(self, value):
        """A sheet, less what the bot keeps for itself and the order of its lists."""
        if isinstance(value, dict):
            return {field: self.visible(part) for field, part in value.items() if field not in self.unseen}
        return sorted(map(self.visible, value), key=repr) if isinstance(value, list) else value

    # MoveOptions

    def newest(self):
        return self.paper.journal.entry(self.paper.clock - 1)

    def anyone_affected(self, images, entry):
        sheets = [json.loads(one.after or one.before) for one in images]
        owners = [body["owner"] for body in sheets if "status" in body and body["owner"]]
        return owners[0] if owners and not entry.guarded else GM

    def play(self, action, chance, presses):
        command, choices = action
        by = GM if action in self.gm_actions else chance.choice([PLAYER, FRIEND])
        for step, options in self.stages.get(command, ()):
            self.act(GM, rule_for(step, **options))
        self.typed.append(rule_for(command, **{name: chance.choice(one) for name, one in choices.items()}))
        card = self.act(by, self.typed[-1])
        for _ in range(presses):
            if isinstance(card, Card) and (press := self.any_control(chance, card)):
                card = self.act(by, press)
            if isinstance(card, Form) and card.choices:
                card = self.act(by, _any_answer(chance, card))

    def add_or_remove_something(self, chance):
        """A GM's tables, notes and clocks come and go, so that an undo often finds their room taken."""
        name = chance.choice(["Omens", "Rumours", "Sights", "Tides"])
        additions = [
            lambda turn: importing.keep(turn, reading("Fog", name), None),
            rule_for("note add", name=name, text="Deep.", secret=False),
            rule_for("clock add", name=name, size=4, secret=False),
        ]
        removals = [
            rule_for(command, name=name) for command in ("table reset", "note remove", "clock remove")
        ]
        self.act(GM, chance.choice(additions + additions + removals))

    def interrupt(self, chance):
        by, back = chance.choice([GM, PLAYER, FRIEND]), chance.randrange(12)
        match chance.randrange(5):
            case 0:
                self.type_it_again(by=by, back=back)
            case 1 if self.cards:
                self.press_an_old_card(by=by, back=back, seed=chance.random())
            case 2:
                self.type_undo(by=by)
            case 3:
                self.undo_or_redo_out_of_order(back=back)

    def any_control(self, chance, card):
        shortcuts = self.game.part(Guide).shortcuts
        for menu in card.controls:
            if isinstance(menu, ShortcutMenu) and menu.name == listing.CHOOSE:
                chosen = chance.choice(menu.options).value
                return lambda turn: item_panel.choose(turn, chosen)
        controls = [
            one for one in card.all_controls if isinstance(one, Button | Menu) or one.name in shortcuts
        ]
        if not controls:
            return None
        control = next((one for one in controls if getattr(one, "label", "") == "Rest"), None)
        if control is None or chance.random() < 0.3:
            control = chance.choice(controls)
        if isinstance(control, ShortcutMenu):
            argument = chance.choice(control.options).value
            return lambda turn: shortcuts[control.name](turn, argument)
        if not isinstance(control, Button | Menu):
            return lambda turn: shortcuts[control.name](turn, control.argument)
        button = isinstance(control, Button)
        answer = Answer(control.action, [] if button else [chance.choice(control.options).value])
        return lambda turn: prompts.answer(turn, control.prompt, answer, button=button)


def _any_answer(chance, form):
    """The rule that submits a form with its blanks as they opened, and with options chosen at random."""
    typed = {blank.key: blank.value for blank in form.blanks}
    chosen = {}
    for choice in form.choices:
        count = chance.randint(choice.least, min(choice.most, len(choice.options), choice.least + 2))
        chosen[choice.key] = [option.value for option in chance.sample(choice.options, count)]
    answer = Answer(form.action, typed=typed, chosen=chosen)
    return lambda turn: prompts.answer(turn, form.prompt, answer, button=False)


def _counting_back(things, back):
    return things[-1 - back % len(things)]


def play_at_the_limits(machine, chance):
    """An evening with the limits set low, in which the campaign is exported and imported after each step."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("OPEN_CHOICES", "TABLES", "NOTES", "CLOCKS"):
            patch.setattr(limits, name, LOW_LIMIT)
        patch.setattr(notes, "NOTES", replace(notes.NOTES, limit=LOW_LIMIT))
        patch.setattr(clocks, "CLOCKS", replace(clocks.CLOCKS, limit=LOW_LIMIT))
        machine.sit_down(seed=chance.randrange(2**16))
        patch.setattr(limits, "SHEETS", len(machine.paper.turn().campaign.ids(Character)) + 1)
        for action in machine.actions + machine.gm_actions:
            machine.play(action, chance, presses=chance.randrange(3))
            for _ in range(3):
                machine.add_or_remove_something(chance)
            machine.undo_or_redo_out_of_order(back=chance.randrange(20))
            machine.assert_the_export_imports(newest_entries=5)


def play_at_random(table, evenings=6, steps=50):
    """Every action in turn, and then any in any order. Returns the first word of each card undone."""
    undone = set()
    evenings_in_turn = int(os.environ.get("HAVERSACK_TEST_EVENINGS", 3))
    for seed in range(0, evenings_in_turn, 3):
        play_at_the_limits(table(undone), random.Random(seed))
    for seed in range(evenings_in_turn):
        machine, chance = table(undone), random.Random(seed)
        machine.sit_down(seed=seed)
        for action in table.actions + table.gm_actions:
            machine.play(action, chance, presses=4)
            machine.interrupt(chance)
        machine.teardown()
    run_state_machine_as_test(
        lambda: table(undone),
        settings=settings(
            max_examples=evenings,
            stateful_step_count=steps,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate, Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
    return undone
