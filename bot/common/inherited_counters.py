"""Asking which of a departed character's counters pass to the heir.

Only the player knows whether a counter is a belonging, such as Gold, or a trait, such as Luck.
The counters that the game's rules give never pass.
"""

from bot.common import counters
from bot.core import limits, names
from bot.core.card import Card, Control, options_of
from bot.core.documents import Character, Counter
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import dotted
from bot.core.turn import Turn

_PASS_ALL = "all"
_PASS_SOME = "some"
_LEAVE = "leave"


class InheritedCounters(Personal):
    """The question of which counters an heir takes. The player of either character may answer."""

    kind = "counters.inherited"

    heir: str  # the heir's id
    departed: str  # the id of the character who has left play

    @property
    def subjects(self) -> list[str]:
        return [self.heir]

    def obstacle(self, turn: Turn) -> str:
        departed = turn.campaign.find(Character, self.departed)
        if departed and departed.in_play:
            return f"{departed.name} is back in play, and keeps their counters."
        return super().obstacle(turn)

    def show(self, turn: Turn) -> Card:
        departed, heir = self._sheets(turn)
        figures = {left.name: f"{left.name} {left.figure}" for left in _passable(turn, departed, heir)}
        if not figures:
            raise Refusal(f"{departed.name} has no counter left that {heir.name} can take.")

        controls: list[Control] = [
            self.button("Pass all on", _PASS_ALL),
            self.button("Pass none", _LEAVE, "secondary"),
        ]
        if len(figures) > 1:
            controls.append(self.menu("Pass on only…", _PASS_SOME, options_of(figures), most=len(figures)))
        lines = [f"Does {heir.name} take {departed.name}'s counters?", dotted(*figures.values())]
        return Card(dotted("Inheritance", heir.name), lines, controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        departed, heir = self._sheets(turn)
        turn.subjects.add(departed.id)
        gains = []
        for left in _passable(turn, departed, heir):
            is_chosen = answer.action == _PASS_ALL or left.name in answer.values
            if is_chosen and _has_room_for(turn, heir, left):
                gains.append(_pass_on(turn, departed, heir, left))

        lines = []
        if gains:
            lines.append(f"{heir.name}: {dotted(*gains)}")
        staying = [f"{left.name} {left.figure}" for left in counters.players_own(turn, departed)]
        if staying:
            lines.append(f"Left on {departed.name}'s sheet: {dotted(*staying)}")
        self.close(turn)
        return Card(dotted("Inheritance", heir.name), lines)

    def _sheets(self, turn: Turn) -> tuple[Character, Character]:
        return turn.campaign.get(Character, self.departed), turn.campaign.get(Character, self.heir)


def ask(turn: Turn, departed: Character, heir: Character) -> list[Card]:
    """The card that asks about the departed character's counters. The list is empty if none can pass."""
    for earlier_question in turn.campaign.having(InheritedCounters, "departed", departed.id):
        earlier_question.close(turn)
    if not _passable(turn, departed, heir):
        return []
    question = InheritedCounters(characters=[heir.id, departed.id], heir=heir.id, departed=departed.id)
    return [question.open(turn).show(turn)]


def _passable(turn: Turn, departed: Character, heir: Character) -> list[Counter]:
    """The departed character's own counters that are not at 0, and that the heir's sheet could take."""
    own_counters = counters.players_own(turn, departed)
    return [left for left in own_counters if left.value != 0 and _has_room_for(turn, heir, left)]


def _has_room_for(turn: Turn, heir: Character, left: Counter) -> bool:
    if names.in_full(left.name, counters.held(turn, heir)):
        return True
    return len(heir.counters) < limits.COUNTERS and counters.figure_named(turn, heir, left.name) is None


def _pass_on(turn: Turn, departed: Character, heir: Character, left: Counter) -> str:
    """Add a counter to the heir's counter of that name. Whatever does not fit stays behind."""
    heirs_name = names.in_full(left.name, counters.held(turn, heir))
    if heirs_name is None:
        heirs_name = left.name
        heir.counters.append(Counter(name=left.name, most=left.most))

    value_before = counters.held(turn, heir)[heirs_name].value
    line = counters.put(turn, heir, heirs_name, value_before + left.value)
    passed = counters.held(turn, heir)[heirs_name].value - value_before
    if passed == left.value:
        departed.counters = [stored for stored in departed.counters if stored.name != left.name]
    else:
        counters.put(turn, departed, left.name, left.value - passed)
    return line
