"""The line of fiction that a player can give with a roll, for play by post: the `say` option."""

from bot.common.text_pages import height_of_text
from bot.core import limits
from bot.core.card import Button, Card, Menu, Reply
from bot.core.text import italic, tidy

_MOST_HEIGHT_ON_A_CARD = 3  # lines on a phone


def read_fiction(typed: str | None) -> str:
    """The `say` option as one line, or an empty string if the option was left out."""
    if typed is None:
        return ""
    return tidy(typed, "A line of fiction", limits.FICTION)


def fiction_lines(fiction: str) -> list[str]:
    """The fiction as the first of a card's lines. With no fiction, the list is empty."""
    if not fiction:
        return []
    return [italic(fiction)]


def is_too_long_for_a_card(fiction: str) -> bool:
    """Whether the fiction could push the rest of a roll's card off a phone's screen."""
    return height_of_text(fiction) > _MOST_HEIGHT_ON_A_CARD


def add_fiction(reply: Reply, fiction: str) -> None:
    """Show fiction with a card whose rule does not store the fiction.

    The table does not see a private card, and a prompt's card is drawn afresh at each answer. For those
    cards, the fiction is posted as a message of its own. So is fiction that is too long for a card.
    """
    if not fiction or not isinstance(reply, Card):
        return
    # A `Button` or a `Menu` always belongs to a prompt, whereas a `Shortcut` does not.
    answers_a_prompt = any(isinstance(control, Button | Menu) for control in reply.all_controls)
    if reply.private or answers_a_prompt or is_too_long_for_a_card(fiction):
        reply.then.insert(0, Card(reply.title, fiction_lines(fiction)))
        reply.logged = [*reply.record(), *fiction_lines(fiction)]
    else:
        reply.lines = [*fiction_lines(fiction), *reply.lines]
