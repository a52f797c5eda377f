"""A campaign on paper: rules run as the runner runs them, with no database and no Discord."""

import json

from bot.common.kinds import kinds_of
from bot.core import recording
from bot.core.campaign import Campaign, Stored
from bot.core.card import Button, Card, Form, Menu, Shortcut, ShortcutMenu
from bot.core.documents import Named
from bot.core.game_parts import Guide
from bot.core.prompt import Answer, Prompt
from bot.core.text import plain
from bot.core.turn import Actor, Turn
from tests.support.dice import ScriptedDice
from tests.support.journal import PaperJournal
from tests.support.paper_commands import rule_for

GM, PLAYER, FRIEND = 900_000_000_000_000_001, 900_000_000_000_000_002, 900_000_000_000_000_003


class Paper:
    def __init__(self, game):
        self.game = game
        self.stored = {}
        self.journal = PaperJournal()
        self.clock = 1
        self.played = None  # the last turn
        self.play(lambda turn: turn.campaign.setup.gms.append(GM))

    def turn(self, by=PLAYER, dice=None):
        """A turn to read the state through. Nothing done to it is kept."""
        campaign = Campaign(kinds_of(self.game), self.stored.values(), clock=self.clock)
        return Turn(self.game, campaign, Actor(by), dice or ScriptedDice(), self.journal)

    def play(self, rule, *args, by=PLAYER, dice=(), **options):
        """Run a rule and keep its changes. `dice` is the faces, all of which must be rolled, or any dice.

        A helper that returns no reply is run as a change that cannot be undone.
        """
        script = ScriptedDice(*dice) if isinstance(dice, list | tuple) else None
        turn, result = self.turn(by, script or dice), None

        def replying(turn):
            nonlocal result
            result = rule(turn, *args, **options)
            return result if isinstance(result, Card | Form) else Card("By hand", undoable=False)

        self.played = recording.play(turn, replying)
        self._keep(turn)
        if script:
            script.assert_spent()
        return result

    def _keep(self, turn):
        self.lapsed = turn.lapsed
        for change in self.played.to_save:
            if change.after is None:
                self.stored.pop(change.key, None)
            else:
                document = turn.campaign.opened(change.key)
                name = document.name if isinstance(document, Named) else ""
                self.stored[change.key] = Stored(change.key, change.kind, name, change.version, change.after)
        if self.played.record:
            self.journal.append(turn.actor, self.played.record)
        self.clock += 1

    def noted(self, kind):
        """The last turn's events of one kind."""
        return [event for event in self.played.record.events if isinstance(event, kind)]

    def do(self, command, /, who=PLAYER, dice=(), **options):
        """A slash command, typed by `who`: some commands have an option called `by`."""
        return self.play(rule_for(command, **options), by=who, dice=dice)

    def state(self, prompts=True):
        """Every document's JSON, less those that hold only their defaults."""
        campaign = self.turn().campaign
        return {
            key: json.loads(row.body)
            for key, row in self.stored.items()
            if (prompts or not issubclass(campaign.kinds[row.kind], Prompt))
            and (key != row.kind or row.body != campaign.kinds[key](id=key).model_dump_json())
        }

    def body(self, key):
        return self.stored[key].body if key in self.stored else None

    def press(self, card, label, beside=None, **how):
        """`beside` is some text of the row whose button is meant."""
        controls = card.all_controls
        if beside:
            [controls] = [row.controls for row in card.rows if beside in plain(row.text) and row.controls]
        [button] = [c for c in controls if isinstance(c, Button | Shortcut) and c.label == label]
        if isinstance(button, Shortcut):
            return self.play(self.game.part(Guide).shortcuts[button.name], button.argument, **how)
        return self._answer(button.prompt, Answer(button.action), True, how)

    def pick(self, card, placeholder, *labels, **how):
        [menu] = [menu for menu in menus(card) if placeholder in menu.placeholder]
        values = {option.label: option.value for option in menu.options}
        if isinstance(menu, ShortcutMenu):
            return self.play(self.game.part(Guide).shortcuts[menu.name], values[labels[0]], **how)
        return self._answer(menu.prompt, Answer(menu.action, [values[label] for label in labels]), False, how)

    def fill(self, form, answers, **how):
        """`answers` has text for a blank, and a label or a list of labels for a choice, by their keys."""
        typed = {blank.key: blank.value for blank in form.blanks} | answers
        chosen = {}
        for choice in form.choices:
            chosen[choice.key] = _chosen_values(choice, typed.pop(choice.key, None))
        return self._answer(form.prompt, Answer(form.action, typed=typed, chosen=chosen), False, how)

    def _answer(self, prompt, answer, button, how):
        return self.play(
            lambda turn: turn.campaign.get(Prompt, prompt).take(turn, answer, button=button), **how
        )


def _chosen_values(choice, labels):
    if labels is None:
        return choice.preselected
    if isinstance(labels, str):
        labels = [labels]
    values = {option.label: option.value for option in choice.options}
    return [values[label] for label in labels]


def words(card):
    """Everything that a card says, its details included, without emphasis."""
    return plain("\n".join(card.texts()))


def labels(card):
    """Its buttons, less Adjust, which is on nearly every card."""
    buttons = [control for control in card.all_controls if isinstance(control, Button | Shortcut)]
    return [button.label for button in buttons if not getattr(button, "spare", False)]


def menus(card):
    return [control for control in card.all_controls if isinstance(control, Menu | ShortcutMenu)]


def offered(card):
    """The options of its last menu."""
    return [option.label for option in menus(card)[-1].options]
