"""Answering open choices, and finding them again with `/pending`.

A "mere offer" is an `optional` prompt, such as the buttons under a roll, which nobody is waiting on.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.common import refused_forms
from bot.core.card import GM_NOTES, MOST_MESSAGES, Card, Reply, Shortcut, Tone
from bot.core.game_parts import Guide
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.core.turn import Turn

_NOTHING_WAITING = "Nothing is waiting for you."


def answer(turn: Turn, prompt_id: str, given: Answer, *, button: bool) -> Reply:
    """Hand a click or a filled form to its prompt. Refuses if the prompt is no longer open."""
    prompt = turn.campaign.find(Prompt, prompt_id)
    if prompt is None:
        raise Refusal(f"That choice is already made, or no longer open. {code('/pending')} shows what is.")
    if given.typed:  # The answer is a filled form, which replaces any text kept from a refused attempt.
        refused_forms.drop(turn, prompt_id)
    return prompt.take(turn, given, button=button)


def pending(turn: Turn, skip: int = 0) -> Card:
    """Post the actor's open choices again, newest first. Mere offers follow, privately, and then GM notes.

    `skip` is the number of cards that earlier pages have shown.
    """
    choices = waiting(turn)
    offers = [replace(card, private=True) for card in waiting(turn, optional=True)]
    cards = [*choices, *offers][skip:]
    secret_cards = []
    if turn.is_gm and skip == 0:
        notes = turn.game.part(Guide).notes(turn)
        if notes:
            secret_cards.append(replace(notes, secret=True))

    if len(cards) + len(secret_cards) > MOST_MESSAGES:
        page_size = MOST_MESSAGES - 1  # The last message says what is left.
        show_older = Shortcut("Show older", "pending", str(skip + page_size))
        older_line = f"And {plural(len(cards) - page_size, 'older choice')}."
        older_card = Card("Pending", [older_line], controls=[show_older], private=True)
        if secret_cards:
            older_card.controls.append(GM_NOTES)
        cards = [*cards[:page_size], older_card]
    else:
        cards += secret_cards

    if not cards:
        return Card("Pending", [_NOTHING_WAITING], private=True)
    return replace(cards[0], then=cards[1:])


def waiting(turn: Turn, *, optional: bool = False) -> list[Card]:
    """The cards of the open prompts that the actor can answer, newest first.

    With `optional`, only offers that can be ignored are listed. Otherwise those offers are left out.
    """
    newest_first = reversed(turn.campaign.all(Prompt))
    prompts = [prompt for prompt in newest_first if prompt.optional == optional and prompt.open_to(turn)]
    return shown(turn, prompts)


def shown(turn: Turn, prompts: Iterable[Prompt]) -> list[Card]:
    """The cards of these prompts, to be posted again.

    A prompt is left out if it cannot be answered, has no choice left, or is somebody else's private panel.
    """
    cards = []
    for prompt in prompts:
        try:
            card = _card_to_repost(turn, prompt)
        except Refusal:  # Something that the prompt refers to is gone.
            continue
        if card is not None:
            cards.append(card)
    return cards


def _card_to_repost(turn: Turn, prompt: Prompt) -> Card | None:
    if prompt.obstacle(turn):
        return None
    card = prompt.show(turn)
    # The card may also have shortcuts, or another prompt's controls. Neither is a reason to post it again.
    with_own_controls_only = replace(card, controls=[*prompt.own_controls(card)])
    if not with_own_controls_only.has_choices:
        return None
    if card.private and not _is_actors_own(turn, prompt):
        return None
    return replace(card, announce=False, then=[])


def _is_actors_own(turn: Turn, prompt: Prompt) -> bool:
    """Whether the actor can answer a prompt, and the prompt is not meant only for other people.

    A GM may answer any prompt, but a prompt that lists its users belongs to those users alone.
    """
    if prompt.users and turn.actor.id not in prompt.users:
        return False
    return prompt.open_to(turn)


def gm_notes(turn: Turn) -> Card:
    """The GM notes button: whatever the game has waiting for the GM's eyes alone."""
    turn.require_gm("read the GM notes")
    notes = turn.game.part(Guide).notes(turn)
    if notes is None:
        notes = Card("GM notes", [_NOTHING_WAITING], tone=Tone.SECRET)
    return replace(notes, secret=True)
