"""Answering open choices, and finding them again with `/pending`.

A prompt holds a choice, or else has only "extras": buttons such as a roll's Take back XP, which answer no
question. A "mere offer" is a choice that is `optional`, such as Apply to, which nobody is waiting on.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.common import refused_forms
from bot.core.card import GM_NOTES, MOST_MESSAGES, Card, Reply, Shortcut, Tone
from bot.core.game_parts import Guide
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.core.turn import Turn

EXTRAS = "pending-extras"  # the name of the shortcut that runs `extras`

_NOTHING_WAITING = "Nothing is waiting for you."
_PAGE_SIZE = MOST_MESSAGES - 1  # cards on a page whose last message says what is left


def answer(turn: Turn, prompt_id: str, given: Answer, *, button: bool) -> Reply:
    """Hand a click or a filled form to its prompt. Refuses if the prompt is no longer open."""
    prompt = turn.campaign.find(Prompt, prompt_id)
    if prompt is None:
        raise Refusal(f"That choice is already made, or no longer open. {code('/pending')} shows what is.")
    if given.is_from_form:  # A filled form replaces whatever was kept from a refused attempt.
        refused_forms.drop(turn, prompt_id)
    return prompt.take(turn, given, button=button)


def pending(turn: Turn, skip: int = 0) -> Card:
    """Post the actor's open choices again, with debts first. Mere offers follow privately, and then GM notes.

    `skip` is the number of cards that earlier pages have shown.
    """
    prompts = _open_to_actor(turn)
    cards = _choice_cards(turn, prompts, optional=False)
    for offer in _choice_cards(turn, prompts, optional=True):
        cards.append(replace(offer, private=True))
    if skip >= len(cards):  # Choices have been made since the Show older button was posted.
        skip = 0
    cards = cards[skip:]

    notes = None
    if turn.is_gm and skip == 0:
        notes = turn.game.part(Guide).notes(turn)
    has_extras = bool(_extras_cards(turn, prompts))
    if cards and notes is None and not has_extras and len(cards) <= MOST_MESSAGES:
        return _in_one_reply(cards)
    if notes is not None and not has_extras and len(cards) < MOST_MESSAGES:
        return _in_one_reply([*cards, replace(notes, secret=True)])

    # The last message says what is left, and has a button for each sort of thing that is left.
    last_card = Card("Pending", private=True)
    if len(cards) > _PAGE_SIZE:
        last_card.lines.append(f"And {plural(len(cards) - _PAGE_SIZE, 'older choice')}.")
        last_card.controls.append(Shortcut("Show older", "pending", str(skip + _PAGE_SIZE)))
    elif cards or notes is not None:
        last_card.lines.append("No other choice is waiting.")
    else:
        last_card.lines.append(_NOTHING_WAITING)
    if has_extras:
        last_card.controls.append(Shortcut("Other cards", EXTRAS, "0"))

    page = cards[:_PAGE_SIZE]
    if notes is not None and len(page) < _PAGE_SIZE:
        page.append(replace(notes, secret=True))
    elif notes is not None:
        last_card.controls.append(GM_NOTES)
    return _in_one_reply([*page, last_card])


def extras(turn: Turn, skip: int = 0) -> Card:
    """The Other cards button: privately post the cards that hold no choice, but whose buttons still work.

    `skip` is the number of cards that earlier pages have shown.
    """
    cards = [replace(card, private=True) for card in _extras_cards(turn, _open_to_actor(turn))]
    if skip >= len(cards):
        skip = 0
    cards = cards[skip:]
    if not cards:
        return Card("Other cards", ["No other card is open."], private=True)
    if len(cards) <= MOST_MESSAGES:
        return _in_one_reply(cards)
    last_card = Card(
        "Other cards",
        [f"And {plural(len(cards) - _PAGE_SIZE, 'older card')}."],
        controls=[Shortcut("Show older", EXTRAS, str(skip + _PAGE_SIZE))],
        private=True,
    )
    return _in_one_reply([*cards[:_PAGE_SIZE], last_card])


def waiting(turn: Turn) -> list[Card]:
    """The cards of the choices that are waiting for the actor, with debts first. Mere offers are left out."""
    return _choice_cards(turn, _open_to_actor(turn), optional=False)


def _in_one_reply(cards: list[Card]) -> Card:
    return replace(cards[0], then=cards[1:])


def _open_to_actor(turn: Turn) -> list[Prompt]:
    """The prompts that the actor can answer now, newest first."""
    prompts = []
    for prompt in reversed(turn.campaign.all(Prompt)):
        with suppress(Refusal):  # Something that the prompt refers to is gone.
            if prompt.open_to(turn):
                prompts.append(prompt)
    return prompts


def _choice_cards(turn: Turn, prompts: list[Prompt], *, optional: bool) -> list[Card]:
    """The cards of the prompts that hold a choice: the mere offers if `optional`, or else the others."""
    choices = [prompt for prompt in prompts if prompt.optional == optional and _holds_a_choice(turn, prompt)]
    return shown(turn, sorted(choices, key=_place_in_pending))


def _extras_cards(turn: Turn, prompts: list[Prompt]) -> list[Card]:
    return shown(turn, [prompt for prompt in prompts if not _holds_a_choice(turn, prompt)])


def _holds_a_choice(turn: Turn, prompt: Prompt) -> bool:
    try:
        return prompt.holds_a_choice(turn)
    except Refusal:  # Something that the prompt refers to is gone.
        return False


def _place_in_pending(prompt: Prompt) -> int:
    """A debt that only a GM can settle, such as a harvest, comes first. Other debts come next."""
    if not prompt.is_debt:
        return 2
    if prompt.characters or prompt.users:
        return 1
    return 0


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
    with_own_controls_only = replace(card, rows=[], controls=[*prompt.own_controls(card)])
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
