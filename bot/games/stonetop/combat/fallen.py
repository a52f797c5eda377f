"""At 0 HP: out of the action, and the choice of what becomes of whoever fell."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import take_out_of_play
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.combat.wound import Wound
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.tallies import DamageReduction
from bot.games.stonetop.members import bodies_named, body_name, member_name, number_of
from bot.games.stonetop.results import AnyResult, Result, in_lines
from bot.games.stonetop.scenes import Awaited
from bot.games.stonetop.state import Body, Follower, Sheet

MOST_ON_A_CARD = 10  # how many of the fallen one card has room for, at two buttons each

_OUT = bold("Out of the action.")
_LOYAL_TO_THE_END = "Loyal to the End"


@dataclass(frozen=True)
class MovesOfTheFallen:
    """Moves deal harm, so the game hands the moves that follow harm to this module as one of its parts."""

    deaths_door: Callable[[Turn, Sheet, Body], Card]
    loyal_to_the_end: Callable[[Turn, Sheet], Card]


class WoundTaken(Result):
    kind = "wound taken"

    who: str
    wound: Wound
    reduction: DamageReduction

    def words(self, turn: Turn) -> str:
        return self.wound.line(turn.campaign.get(Sheet, self.who), self.reduction)


def _slot(who: Sheet, body: Body) -> str:
    member_number = number_of(body)
    if member_number:
        return f"stonetop.fallen:{who.id}:{member_number}"
    return f"stonetop.fallen:{who.id}"


def open_prompt_for_fallen(turn: Turn, who: Sheet, body: Body) -> "Fallen | None":
    """The open prompt that asks what becomes of this body, if there is such a prompt."""
    return Fallen.in_slot(turn, _slot(who, body))


def fall(turn: Turn, who: Sheet, body: Body, wound: WoundTaken) -> None:
    """Open the prompt for a body at 0 HP, or give the body's open prompt the newer wound.

    Each of the fallen has a separate prompt, so that any one answer can be undone apart from the rest.
    """
    prompt = open_prompt_for_fallen(turn, who, body)
    if prompt is None:
        prompt = Fallen(who=who.id, characters=[who.id], down=[number_of(body)], slot=_slot(who, body))
        prompt.open(turn)
    prompt.causes = [wound]


def out_of_action(turn: Turn, who: Sheet) -> list[str]:
    """What being at 0 HP means for this sheet."""
    if isinstance(who, Follower) and companions.is_animal_companion(turn, who):
        return [f"{_OUT} It rolls {_LOYAL_TO_THE_END}."]

    if who.follower:
        lines = [
            f"{_OUT} If the harm could kill, the GM picks: dead, dying until helped, or at Death's Door."
        ]
    else:
        lines = [f"{_OUT} If the harm could kill, they are at Death's Door."]
    for applicable in applicable_effects(turn, ["down"], Situation(who)):
        lines.append(f"{bold(applicable.effect.cause)}: {applicable.effect.says}")
    if isinstance(who, Follower) and not who.members:
        lines += companions.naming_reminders(turn, who)
    return lines


def cards_for(turn: Turn, who: Sheet, prompts: list["Fallen"]) -> list[Card]:
    """As few cards as have room for the buttons of all these prompts."""
    cards = []
    for start in range(0, len(prompts), MOST_ON_A_CARD):
        card = Card(dotted("Harm", who.name), out_of_action(turn, who), tone=Tone.BAD)
        for prompt in prompts[start : start + MOST_ON_A_CARD]:
            card.controls += prompt.buttons(turn)
        cards.append(card)
    return cards


class Fallen(Personal, Awaited):
    """Asks what becomes of somebody at 0 HP. Death's Door follows only if the harm could kill."""

    kind = "stonetop.fallen"
    version = 2

    who: str
    down: list[str]  # for each body, a member's number, or an empty string if the sheet is not a group
    answered: list[int] = []  # the places in `down` whose fate has been chosen
    causes: list[AnyResult] = []  # the wound that took the last HP

    def _still_down(self, turn: Turn) -> dict[int, Body]:
        """The bodies that have neither been healed nor had their fate chosen, by their place in `down`."""
        who = turn.campaign.get(Sheet, self.who)
        still_down = {}
        for place, member in enumerate(self.down):
            body = bodies_named(who, member or None)[0]
            if body.in_play and body.hp == 0 and place not in self.answered:
                still_down[place] = body
        return still_down

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if obstacle:
            return obstacle
        try:
            if not self._still_down(turn):
                return "They are no longer down."
        except Refusal as no_such_member:
            return str(no_such_member)
        return ""

    def buttons(self, turn: Turn) -> list[Control]:
        who = turn.campaign.get(Sheet, self.who)
        fates = {}
        if isinstance(who, Follower) and companions.is_animal_companion(turn, who):
            fates["loyal"] = _LOYAL_TO_THE_END
        fates["door"] = "Death's Door"
        if who.follower:
            fates["dead"] = "Dead"

        buttons: list[Control] = []
        for place, body in list(self._still_down(turn).items())[:MOST_ON_A_CARD]:
            for fate, label in fates.items():
                buttons.append(self.button(dotted(label, member_name(body)), f"{fate}:{place}", "danger"))
        return buttons

    def title(self, turn: Turn) -> str:
        return dotted("Harm", turn.campaign.get(Sheet, self.who).name)

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        lines = [*in_lines(turn, self.causes), *out_of_action(turn, who)]
        return Card(self.title(turn), lines, tone=Tone.BAD, controls=self.buttons(turn))

    def answer(self, turn: Turn, answer: Answer) -> Card:
        fate, _, place = answer.action.partition(":")
        who = turn.campaign.get(Sheet, self.who)
        body = self._still_down(turn)[int(place)]
        self.answered.append(int(place))
        if not self._still_down(turn):
            self.close(turn)

        moves = turn.game.part(MovesOfTheFallen)
        if fate == "dead":
            card = Card(dotted("Death", body_name(who, body)), tone=Tone.BAD)
            card.lines = in_lines(turn, take_out_of_play(turn, who, body, dead=True))
        elif fate == "loyal":
            card = moves.loyal_to_the_end(turn, who)
        else:
            card = moves.deaths_door(turn, who, body)
        card.fresh = True  # the button may be on the harm's card, which stays as it is
        return card
