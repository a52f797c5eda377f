"""A campaign on paper: rules run as the runner runs them, with no database and no Discord."""

from bot.core.campaign import Campaign, Stored
from bot.core.card import Button, Menu
from bot.core.prompt import Answer, Prompt
from bot.core.text import plain
from bot.core.turn import Actor, Turn
from tests.support.dice import ScriptedDice

GM, PLAYER, FRIEND = 1, 2, 3


class Paper:
    def __init__(self, game):
        self.game = game
        self.stored = {}
        self.clock = 1
        self.play(lambda turn: turn.campaign.setup.gms.append(GM))

    def turn(self, by=PLAYER, dice=None):
        """A turn to read the state through. Nothing done to it is kept."""
        campaign = Campaign(self.game.kinds, self.stored.values(), clock=self.clock)
        return Turn(self.game, campaign, Actor(by), dice or ScriptedDice())

    def play(self, rule, *args, by=PLAYER, dice=(), **options):
        """Run a rule and keep its changes. `dice` is the faces, all of which must be rolled, or any dice."""
        script = ScriptedDice(*dice) if isinstance(dice, list | tuple) else None
        turn = self.turn(by, script or dice)
        reply = rule(turn, *args, **options)
        for change in turn.campaign.changes():
            if change.after is None:
                self.stored.pop(change.key, None)
            else:
                name = getattr(turn.campaign.parse(change.kind, change.version, change.after), "name", "")
                self.stored[change.key] = Stored(change.key, change.kind, name, change.version, change.after)
        self.clock += 1
        if script:
            script.assert_spent()
        return reply

    def press(self, card, label, **how):
        [button] = [c for c in card.controls if isinstance(c, Button) and c.label == label]
        return self._answer(button.prompt, Answer(button.action), True, how)

    def pick(self, card, placeholder, *labels, **how):
        [menu] = [c for c in card.controls if isinstance(c, Menu) and placeholder in c.placeholder]
        values = {option.label: option.value for option in menu.options}
        return self._answer(menu.prompt, Answer(menu.action, [values[label] for label in labels]), False, how)

    def fill(self, form, typed, **how):
        blanks = {blank.key: blank.value for blank in form.blanks}
        return self._answer(form.prompt, Answer(form.action, typed=blanks | typed), False, how)

    def _answer(self, prompt, answer, button, how):
        return self.play(
            lambda turn: turn.campaign.get(Prompt, prompt).take(turn, answer, button=button), **how
        )


def words(card):
    """Everything that a card says, without emphasis."""
    sections = [line for part in card.sections for line in (part.title, *part.lines)]
    return plain("\n".join(filter(None, [card.title, *card.lines, *sections, card.footer])))


def labels(card):
    return [control.label for control in card.controls if not isinstance(control, Menu)]
