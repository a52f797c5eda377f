"""The limits on a file's documents. An export and an import count alike, so an import takes every export."""

from collections import Counter

from bot.core import limits
from bot.core.campaign import DocumentKinds
from bot.core.documents import Character, Document
from bot.core.prompt import Prompt
from bot.core.tables.table import Table

MOST_DOCUMENTS = 2000
MOST_LOADED = 8 * 2**20  # characters of JSON in the documents that every command loads
# A file may hold this many times what play allows, as undo in releases up to 0.2.0 ignored the limits.
_LEEWAY = 2


class OverLimit(Exception):
    """The documents are more than a file may hold. The message says how, as in "it holds more than…"."""


class DocumentTally:
    """Counts documents as they go into a file or come out of a file."""

    def __init__(self, kinds: DocumentKinds) -> None:
        self._kinds = kinds
        self._counts: Counter[type[Document]] = Counter()
        self._loaded_size = 0
        self._most_of_class: dict[type[Document], int] = {
            Character: _LEEWAY * limits.SHEETS,
            Prompt: _LEEWAY * limits.OPEN_CHOICES,
            Table: _LEEWAY * limits.TABLES,
            Document: MOST_DOCUMENTS,  # the documents of every class together
        }

    def add(self, kind: str, body: str) -> None:
        """Count a document, given its compact JSON. Raises `OverLimit` at the first document too many."""
        model = Document  # A campaign that a newer release has played may hold a kind that is unknown here.
        if kind in self._kinds:
            model = self._kinds[kind]
        for limited_class, most in self._most_of_class.items():
            if issubclass(model, limited_class):
                self._counts[limited_class] += 1
            if self._counts[limited_class] > most:
                raise OverLimit(f"it holds more than {most} {limited_class.__name__.lower()}s")
        if not model.bulky:
            self._loaded_size += len(body)
        if self._loaded_size > MOST_LOADED:
            raise OverLimit(f"its sheets and open choices take over {MOST_LOADED // 2**20} MB")
