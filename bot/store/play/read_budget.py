"""Stopping a turn that reads so much that it would hold up the event loop, and so every other server."""

MOST_CHARACTERS = 100_000  # A party of five with a hundred open choices reads about half of this.


class OverBudget(Exception):
    """The turn has stopped and nothing of it is saved. The app runs the turn again on a thread."""


class ReadBudget:
    """Counts the characters that one turn reads from the database."""

    def __init__(self, *, limited: bool) -> None:
        self._limited = limited
        self._spent = 0

    def spend(self, characters: int) -> None:
        self._spent += characters
        if self._limited and self._spent > MOST_CHARACTERS:
            raise OverBudget
