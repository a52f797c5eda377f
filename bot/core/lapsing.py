"""Which open choice lapses when a campaign has too many.

The people who pile choices up bear the loss, so that nobody can push out another player's choices. A campaign
at the limit lets a choice lapse on most turns, so the usual cases parse only a few of the oldest prompts.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import ClassVar, Protocol, cast

from bot.core import limits
from bot.core.campaign import CLOCK_DIGITS
from bot.core.card import Card
from bot.core.documents import Character, Document
from bot.core.refusal import Refusal
from bot.core.text import bold
from bot.core.turn import Turn

_OLDEST_CHECKED = 10  # prompts that are asked whether they can still be answered
_SHARES = 10  # Somebody who holds a tenth of the limit has piled choices up.


class OpenChoice(Protocol):
    """What this module needs of a `Prompt`, which it cannot import, as `prompt.py` imports this module."""

    is_debt: ClassVar[bool]
    id: str
    characters: list[str]
    users: list[int]

    @property
    def optional(self) -> bool: ...

    def obstacle(self, turn: Turn) -> str: ...

    def show(self, turn: Turn) -> Card: ...

    def lapse(self, turn: Turn) -> None: ...


def make_room(turn: Turn, prompt_class: type[Document], sparing: Collection[str] = ()) -> None:
    """Let the least needed prompt lapse, and say so if anybody was waiting on that prompt.

    `prompt_class` is `Prompt`. `sparing` has the ids of prompts that must stay.
    """
    ids = [key for key in turn.campaign.ids(prompt_class) if key not in sparing]
    start_of_new_ids = f"{turn.campaign.clock:0{CLOCK_DIGITS}d}"
    # This turn is still working on the prompt that it answers, and on any prompt that it has opened.
    idle_ids = [key for key in ids if key != turn.answering and not key.startswith(start_of_new_ids)]
    prompt = _least_needed(turn, idle_ids or ids)
    if not prompt.optional and _can_be_answered(turn, prompt):
        turn.notices.append(
            f"A campaign keeps {limits.OPEN_CHOICES} choices open, so {_describe(turn, prompt)} has lapsed."
        )
    prompt.lapse(turn)


def _least_needed(turn: Turn, ids: list[str]) -> OpenChoice:
    """Of the prompts with these ids, which run oldest first, the prompt that will be missed least."""
    # An old prompt that nobody can answer any more, as its day or its expedition is over.
    for prompt in _prompts(turn, ids[:_OLDEST_CHECKED]):
        if not prompt.is_debt and not _can_be_answered(turn, prompt):
            return prompt

    # One of the actor's own prompts, if the actor has piled them up.
    share = max(limits.OPEN_CHOICES // _SHARES, 2)
    all_of_actors = (prompt for prompt in _prompts(turn, ids) if _holders(turn, prompt) == {turn.actor.id})
    oldest_of_actors = list(islice(all_of_actors, share))
    if len(oldest_of_actors) == share:
        return min(oldest_of_actors, key=_need)

    # Any prompt that nobody can answer, and then any mere offer.
    prompts = list(_prompts(turn, ids))
    for prompt in prompts:
        if not prompt.is_debt and not _can_be_answered(turn, prompt):
            return prompt
    for prompt in prompts:
        if prompt.optional and _holders(turn, prompt):
            return prompt

    # A prompt of whoever holds the most. What only a GM can answer, such as a harvest, goes last.
    prompts_by_holders = defaultdict(list)
    for prompt in prompts:
        holders = _holders(turn, prompt)
        if holders:
            prompts_by_holders[holders].append(prompt)
    largest_pile = max(prompts_by_holders.values(), key=len, default=prompts)
    return min(largest_pile, key=_need)


def _prompts(turn: Turn, ids: Iterable[str]) -> Iterator[OpenChoice]:
    """The prompts with these ids. Each prompt is parsed only when it is yielded."""
    for key in ids:
        yield cast(OpenChoice, turn.campaign.get(Document, key))


def _need(prompt: OpenChoice) -> int:
    """How much a prompt would be missed: a mere offer least, and a debt most."""
    if prompt.optional:
        return 0
    if prompt.is_debt:
        return 2
    return 1


def _holders(turn: Turn, prompt: OpenChoice) -> frozenset[int | None]:
    """The ids of the people whom a prompt is for. None stands for the party, which has followers too."""
    holders: set[int | None] = set(prompt.users)
    for character_id in prompt.characters:
        character = turn.campaign.find(Character, character_id)
        if character:
            holders.add(character.owner)
    return frozenset(holders)


def _can_be_answered(turn: Turn, prompt: OpenChoice) -> bool:
    try:
        return not prompt.obstacle(turn)
    except Refusal:  # Something that the prompt refers to is gone.
        return False


def _describe(turn: Turn, prompt: OpenChoice) -> str:
    """The title of the prompt's card, unless the card is private or cannot be drawn."""
    try:
        card = prompt.show(turn)
    except Refusal:
        return "an old choice"
    if card.private or not card.title:
        return "an old choice"
    return f"the old {bold(card.title)}"
