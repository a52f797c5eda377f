"""Answering open choices, and finding them again."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.common import refused_forms
from bot.core.card import GM_NOTES, MOST_MESSAGES, Card, Control, Reply, Shortcut, Tone
from bot.core.game_parts import Guide
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.core.turn import Turn


def answer(turn: Turn, prompt_id: str, given: Answer, *, button: bool) -> Reply:
    prompt = turn.campaign.find(Prompt, prompt_id)
    if prompt is None:
        raise Refusal(f"That choice is already made, or no longer open. {code('/pending')} shows what is.")
    if given.typed:
        refused_forms.drop(turn, prompt_id)
    return prompt.take(turn, given, button=button)


def pending(turn: Turn, skip: int = 0) -> Card:
    """The actor's open choices, newest first; then mere offers, privately; and for a GM their notes."""
    theirs = [*waiting(turn), *(replace(card, private=True) for card in waiting(turn, optional=True))]
    cards = theirs[skip:]
    notes = turn.game.part(Guide).notes(turn) if turn.is_gm and not skip else None
    if len(cards) + bool(notes) > MOST_MESSAGES:
        page = MOST_MESSAGES - 1
        buttons: list[Control] = [Shortcut("Show older", "pending", str(skip + page))]
        older = [f"And {plural(len(cards) - page, 'older choice')}."]
        cards[page:] = [Card("Pending", older, controls=buttons + [GM_NOTES] * bool(notes), private=True)]
    elif notes:
        cards.append(replace(notes, secret=True))
    first, *rest = cards or [Card("Pending", ["Nothing is waiting for you."], private=True)]
    return replace(first, then=rest)


def waiting(turn: Turn, *, optional: bool = False) -> list[Card]:
    """The cards of the choices that wait for the actor, or else of the mere offers. The newest is first."""
    every = reversed(turn.campaign.all(Prompt))
    return shown(turn, [one for one in every if one.optional == optional and one.open_to(turn)])


def shown(turn: Turn, prompts: Iterable[Prompt]) -> list[Card]:
    """The prompts' cards, less those that are somebody else's private business or have lost their point."""
    cards = []
    for prompt in prompts:
        with suppress(Refusal):
            if prompt.obstacle(turn):
                continue
            card = prompt.show(turn)
            theirs = prompt.open_to(turn) and (not prompt.users or turn.actor.id in prompt.users)
            if replace(card, controls=[*prompt.own_controls(card)]).has_choices and (
                theirs or not card.private
            ):
                cards.append(replace(card, announce=False, then=[]))
    return cards


def gm_notes(turn: Turn) -> Card:
    turn.require_gm("read the GM notes")
    notes = turn.game.part(Guide).notes(turn) or Card(
        "GM notes", ["Nothing is waiting for you."], tone=Tone.SECRET
    )
    return replace(notes, secret=True)
