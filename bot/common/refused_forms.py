"""Forms that wait behind a button: a form whose answer was refused, and a form that could not be opened.

Discord lets a form be only the first response to a command or a click, and never the answer to another form.
"""

from dataclasses import replace

from bot.core.card import Blank, Card, Choice, Form, FormField, Shortcut, Tone
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn

OPEN = "form"  # the name of the shortcut that runs `open_form`
_CLOSED = f"That choice is no longer open. {code('/pending')} shows what is."


class RefusedForm(Prompt):
    """What one person typed and chose in a form that was refused. Mend it opens the form as it was left."""

    kind = "refused-form"
    version = 2
    draft = True

    prompt: str  # the id of the prompt that the form belongs to
    action: str  # the form's action
    typed: dict[str, str]  # by the key of each blank
    chosen: dict[str, list[str]] = {}  # the values of the chosen options, by the key of each choice

    @property
    def owned_by(self) -> int | None:
        return self.users[0]  # The only user is the person who filled in the form.

    def obstacle(self, turn: Turn) -> str:
        prompt = turn.campaign.find(Prompt, self.prompt)
        if prompt is None:
            return _CLOSED
        return prompt.obstacle(turn)

    def show(self, turn: Turn) -> Card:
        return self.card(f"Your answer to “{self._empty_form(turn).title}” was refused.")

    def card(self, problem: str) -> Card:
        """The private card that states the problem and offers Mend it."""
        reassurance = "What you typed is kept."
        if self.chosen:
            reassurance = "Your answers are kept."
        return Card(
            "",
            [problem, reassurance],
            tone=Tone.BAD,
            controls=[self.button("Mend it", "mend")],
            private=True,
            fresh=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Form:
        return self.refilled_form(turn)

    def refilled_form(self, turn: Turn) -> Form:
        """The form again, with the text that was typed and the options that were chosen."""
        form = self._empty_form(turn)
        return replace(form, fields=[self._refilled(form_field) for form_field in form.fields])

    def _refilled(self, form_field: FormField) -> FormField:
        if isinstance(form_field, Blank):
            return replace(form_field, value=self.typed.get(form_field.key, form_field.value))
        if form_field.key not in self.chosen:
            return form_field
        return _with_chosen(form_field, self.chosen[form_field.key])

    def _empty_form(self, turn: Turn) -> Form:
        return turn.campaign.get(Prompt, self.prompt).require_form(turn, self.action)


def _with_chosen(choice: Choice, values: list[str]) -> Choice:
    """A form's question with these values chosen, as far as the question still allows them."""
    still_offered = [option.value for option in choice.options if option.value in values]
    kept = still_offered[: choice.most]
    options = [replace(option, chosen=option.value in kept) for option in choice.options]
    return replace(choice, options=options)


def keep(turn: Turn, prompt_id: str, given: Answer, refusal: Refusal) -> Card:
    """Keep the answers of a refused form. This rule gets a new turn, as the refused turn is rolled back."""
    prompt = turn.campaign.find(Prompt, prompt_id)
    if prompt is None or not prompt.open_to(turn):
        raise refusal
    prompt.require_form(turn, given.action, given.form_keys)  # Refuses if there is no form to open again.
    turn.answering = prompt_id  # The prompt's own card then keeps its buttons.
    refused_form = RefusedForm(
        prompt=prompt_id,
        action=given.action,
        typed=given.typed,
        chosen=given.chosen,
        users=[turn.actor.id],
        slot=_slot(turn, prompt_id),
    )
    refused_form.open(turn)
    return refused_form.card(str(refusal))


def drop(turn: Turn, prompt_id: str) -> None:
    """Discard whatever is kept from the actor's last refused answer to a prompt."""
    refused_form = RefusedForm.in_slot(turn, _slot(turn, prompt_id))
    if refused_form:
        refused_form.lapse(turn)


def behind_a_button(form: Form) -> Card:
    """A card with a button that opens a form, for when Discord will not let the form open at once."""
    button = Shortcut("Open the form", OPEN, f"{form.prompt}:{form.action}", style="primary")
    return Card(form.title, controls=[button], private=True)


def open_form(turn: Turn, argument: str) -> Form:
    """The Open the form button. If the actor's last answer to that form was refused, the form is refilled."""
    prompt_id, _, action = argument.partition(":")
    prompt = turn.campaign.find(Prompt, prompt_id)
    if prompt is None:
        raise Refusal(_CLOSED)
    if not prompt.open_to(turn):
        raise Refusal(prompt.obstacle(turn) or _CLOSED)
    refused_form = RefusedForm.in_slot(turn, _slot(turn, prompt_id))
    if refused_form and refused_form.action == action:
        return refused_form.refilled_form(turn)
    return prompt.require_form(turn, action)


def _slot(turn: Turn, prompt_id: str) -> str:
    """Name the slot that keeps the actor's refused answer to a prompt.

    Each person has one slot for each prompt, so a second refused answer replaces the first.
    """
    return f"refused:{prompt_id}:{turn.actor.id}"
