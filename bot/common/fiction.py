"""The line of fiction that a player can give with a roll, for play by post: the `say` option."""

from bot.core import limits
from bot.core.card import Button, Card, Menu, Reply
from bot.core.text import italic, tidy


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


def add_fiction(reply: Reply, fiction: str) -> None:
    """Show fiction with a card whose rule does not store the fiction.

    The table does not see a private card, and a prompt's card is drawn afresh at each answer. For those
    cards, the fiction is posted as a message of its own.
    """
    if not fiction or not isinstance(reply, Card):
        return
    answers_a_prompt = any(isinstance(control, Button | Menu) for control in reply.all_controls)
    if reply.private or answers_a_prompt:
        reply.then.insert(0, Card(reply.title, fiction_lines(fiction)))
    else:
        reply.lines = [*fiction_lines(fiction), *reply.lines]
