"""The one card that offers, presses and adjusts effects, for rolls, damage, harm and healing alike."""

from collections.abc import Mapping
from dataclasses import replace

from pydantic import PrivateAttr

from bot.core.card import Button, Card, Control, Menu, Reply, options_of
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer, Personal, Prompt
from bot.core.refusal import Refusal
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import lender_in
from bot.games.stonetop.effects.modifiable import Modifiable
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import Sheet

ADJUST = "adjust"


class EffectCard(Personal):
    """A prompt around something `Modifiable`. Other players may press what they lend, and nothing else."""

    _follow_ups: list[Card] = PrivateAttr(default_factory=list)  # further cards that this turn calls for
    _news: list[str] = PrivateAttr(default_factory=list)  # lines that only this turn's card has
    # True only while `take` answers a lender's button, which opens the prompt to the lender's player.
    _is_lent_press: bool = PrivateAttr(default=False)

    # What each subclass says for itself

    @property
    def modifiable(self) -> Modifiable:
        raise NotImplementedError

    def title(self, turn: Turn) -> str:
        raise NotImplementedError

    def summary(self, turn: Turn) -> list[str]:
        """The lines that Adjust's side panel shows: the figures as they stand."""
        raise NotImplementedError

    def why_settled(self, turn: Turn) -> str:
        """Why the figures can no longer change, or nothing while they can."""
        return ""

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        """Answer a control of the subclass's own."""
        raise NotImplementedError

    # The buttons

    def effect_labels(self, turn: Turn) -> dict[str, str]:
        """The labels of the effects' buttons, by action."""
        if self.why_settled(turn):
            return {}
        return self.modifiable.button_labels(turn)

    def effect_buttons(self, turn: Turn) -> list[Control]:
        buttons: list[Control] = []
        for action, label in self.effect_labels(turn).items():
            buttons.append(self.button(label, action, self.modifiable.button_style(turn, action)))
        return buttons

    def adjust_buttons(self, turn: Turn) -> list[Control]:
        """The Adjust button, while there is anything to adjust."""
        if self.why_settled(turn) or not self.modifiable.rulings(turn):
            return []
        return [replace(self.button("Adjust", ADJUST, "secondary"), spare=True)]

    def extra_buttons(self, turn: Turn) -> list[Control]:
        """The buttons that answer no question, and that nobody has to press."""
        return [*self.effect_buttons(turn), *self.adjust_buttons(turn)]

    def holds_a_choice(self, turn: Turn) -> bool:
        if not self.optional:
            return True
        extra_buttons = self.extra_buttons(turn)
        return any(control not in extra_buttons for control in self.own_controls(self.show(turn)))

    # Answering

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        lender_id = lender_in(answer.action)
        if lender_id:
            turn.require_control(turn.campaign.get(Sheet, lender_id))
        self._is_lent_press = bool(lender_id)
        try:
            return super().take(turn, answer, button=button)
        finally:
            self._is_lent_press = False

    def is_for_actor(self, turn: Turn) -> bool:
        return self._is_lent_press or super().is_for_actor(turn)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        turn.subjects.update(self.modifiable.named)
        if answer.action == ADJUST:
            return self._answer_adjust(turn, answer)
        if answer.action in self.effect_labels(turn):
            self.press(turn, answer.action)
        else:
            self.answer_other(turn, answer)
        return self.carry_on(turn)

    def press(self, turn: Turn, action: str) -> None:
        self.modifiable.press(turn, action, self._follow_ups)

    def adjust(self, turn: Turn, way: str) -> None:
        self.modifiable.adjust(turn, way)

    def _answer_adjust(self, turn: Turn, answer: Answer) -> Card:
        """The button opens a side panel. The panel's menu has the same action, and comes with a value."""
        why_settled = self.why_settled(turn)
        if why_settled:
            raise Refusal(why_settled)
        logged_before = len(self.modifiable.log)
        if answer.values:
            self.adjust(turn, answer.values[0])
            self.carry_on(turn)
        lines = [*self.summary(turn), *in_lines(turn, self.modifiable.log[logged_before:]), *self._news]
        panel = adjust_panel(self, self.title(turn), lines, self.modifiable.ruling_labels(turn))
        panel.then = self._follow_ups
        return panel

    def carry_on(self, turn: Turn) -> Card:
        """The card after this turn's changes. The prompt closes if none of its controls is left."""
        self.modifiable.note_names(turn)
        card = self.show(turn)
        if self.obstacle(turn):  # such as the roller's death
            card.controls = []
        if not any(self._is_own(control) for control in card.controls):
            self.close(turn)
        card.lines += self._news
        card.then += self._follow_ups
        return card

    def _is_own(self, control: Control) -> bool:
        return isinstance(control, Button | Menu) and control.prompt == self.id

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.modifiable.forget(erased_user)


def adjust_panel(
    prompt: Prompt, title: str, lines: list[str], ways: Mapping[str, str], action: str = ADJUST
) -> Card:
    """Adjust's private side panel. The public card behind the panel is redrawn with each change.

    `ways` has the label of each ruling that the menu offers, by the ruling's id.
    """
    return Card(
        dotted("Adjust", title),
        lines,
        hint="For whatever else the table rules. The dice that were rolled stand.",
        controls=[prompt.menu("Change it by", action, options_of(ways))],
        private=True,
    )
