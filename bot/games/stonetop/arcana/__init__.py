"""Arcana in play: giving one, marking and unlocking it, its consequences, and the table's own.

    commands.py       `/arcanum give` and `/arcanum show`
    card.py           the card of one arcanum; `presses.py` and `corrections.py` answer its buttons
    reading.py        the text of the front and of the back, for cards, `/help` and the PDF
    progress.py       making a mark, ticking a step, unlocking, and choosing a move
    consequences.py   marking a consequence, and the card that asks which
    own.py            `/arcanum add` and `/arcanum remove`
    seekers_draw.py   the three minor arcana that a new Seeker draws
    parts/            the keys that only an arcanum's effects have

An arcanum's moves are played as a playbook's moves are. `held_arcana.py`, a level up, says which a sheet has.
"""

from bot.games.stonetop.arcana import parts

__all__ = ["parts"]
