"""Forms that wait behind a button: one that was refused, and one that could not be opened.

Discord lets a form be only the first response to a command or a click, and never the answer to a form.
"""

from dataclasses import replace

from bot.core.card import Card, Form, Shortcut, Tone
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn

OPEN = "form"  # a shortcut
_CLOSED = f"That choice is no longer open. {code('/pending')} shows what is."


class RefusedForm(Prompt):
    kind = "refused-form"
    version = 2
    draft = True

    prompt: str
    action: str
    typed: dict[str, str]

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def obstacle(self, turn: Turn) -> str:
        asked = turn.campaign.find(Prompt, self.prompt)
        return asked.obstacle(turn) if asked else _CLOSED

    def show(self, turn: Turn) -> Card:
        form = turn.campaign.get(Prompt, self.prompt).require_form(turn, self.action)
        return self.card(f"Your answer to “{form.title}” was refused.")

    def card(self, problem: str) -> Card:
        return Card(
            "",
            [problem, "What you typed is kept."],
            tone=Tone.BAD,
            controls=[self.button("Mend it", "mend")],
            private=True,
            fresh=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Form:
        form = turn.campaign.get(Prompt, self.prompt).require_form(turn, self.action)
        return replace(
            form, blanks=[replace(one, value=self.typed.get(one.key, one.value)) for one in form.blanks]
        )


def keep(turn: Turn, prompt_id: str, given: Answer, refusal: Refusal) -> Card:
    """A turn of its own, after the refused one has been rolled back."""
    asked = turn.campaign.find(Prompt, prompt_id)
    if asked is None or not asked.open_to(turn):
        raise refusal
    asked.require_form(turn, given.action, given.typed)  # or else there is no form to open again
    turn.answering = prompt_id  # so its card keeps its buttons
    kept = RefusedForm(prompt=prompt_id, action=given.action, typed=given.typed)
    kept.users, kept.slot = [turn.actor.id], _slot(turn, prompt_id)
    return kept.open(turn).card(str(refusal))


def drop(turn: Turn, prompt_id: str) -> None:
    if kept := RefusedForm.in_slot(turn, _slot(turn, prompt_id)):
        kept.lapse(turn)


def behind_a_button(form: Form) -> Card:
    button = Shortcut("Open the form", OPEN, f"{form.prompt}:{form.action}", style="primary")
    return Card(form.title, controls=[button], private=True)


def open_form(turn: Turn, argument: str) -> Form:
    prompt_id, _, action = argument.partition(":")
    asked = turn.campaign.find(Prompt, prompt_id)
    if asked is None or not asked.open_to(turn):
        raise Refusal((asked and asked.obstacle(turn)) or _CLOSED)
    kept = RefusedForm.in_slot(turn, _slot(turn, prompt_id))
    return (
        kept.answer(turn, Answer(action))
        if kept and kept.action == action
        else asked.require_form(turn, action)
    )


def _slot(turn: Turn, prompt_id: str) -> str:
    return f"refused:{prompt_id}:{turn.actor.id}"
