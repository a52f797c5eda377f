"""What every Stonetop card and refusal must hold to: the game's words, and help for each button."""

import re

from bot.common import help
from bot.core import names
from bot.core.card import Card, Menu, ShortcutMenu
from bot.core.refusal import Refusal
from bot.games.stonetop.arcana import reading
from bot.games.stonetop.game import STONETOP
from tests.support.paper import words

_TOPICS = {names.fold(topic) for topic in help.topics([STONETOP])}
_PLAIN = {"Cancel", "Close", "Done", "Previous", "Next", "Sheet", "Party", "1 load", "2 load"}
_KEY = re.compile(r"\b[a-z]+_[a-z]+\b|\bstonetop\.[a-z]|\b\d{11}\b|\b(None|True|False)\b")


def term(label):
    """`Dead · Lowri`, `Lost: Cart`, `Clear lacking` and `Population -1` are each about one term."""
    return re.sub(r"^Clear |(?<=^Apply to) .*|( · |: ).*| [+-]\d$", "", label)


def proofread(rule):
    def checked(turn, *args, **options):
        try:
            reply = rule(turn, *args, **options)
        except Refusal as refusal:
            assert not _KEY.search(str(refusal))
            raise
        for card in (reply, *reply.then) if isinstance(reply, Card) else ():
            labels = [one.label for one in card.controls if not isinstance(one, Menu | ShortcutMenu)]
            assert not _KEY.search(" ".join([words(card), *labels])), words(card)
            unexplained = [
                one for one in labels if one not in _PLAIN and names.fold(term(one)) not in _TOPICS
            ]
            if unexplained:  # An arcanum's buttons are explained only where the arcanum is in play.
                of_arcana = {names.fold(topic) for topic in reading.topics(turn)}
                unexplained = [label for label in unexplained if names.fold(term(label)) not in of_arcana]
            assert not unexplained, f"add {unexplained} to buttons.toml"
        return reply

    return checked
