"""Telling a turn that would hold everybody up from one that would not, by how much it reads."""

MOST = 100_000  # characters; a party of five with a hundred open choices reads about half of that


class TooHeavy(Exception):
    """The turn has stopped with nothing kept, and is to be played apart."""


class Scales:
    def __init__(self, *, limited: bool) -> None:
        self._limited, self._weight = limited, 0

    def add(self, weight: int) -> None:
        self._weight += weight
        if self._limited and self._weight > MOST:
            raise TooHeavy
