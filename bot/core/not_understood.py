"""The refusal for a button, menu or form whose id this release cannot read."""

from bot.core.refusal import Refusal
from bot.core.text import code


class NotUnderstood(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "I no longer understand that button, so nothing was changed. "
            f"{code('/pending')} posts your open choices again, with new buttons."
        )
