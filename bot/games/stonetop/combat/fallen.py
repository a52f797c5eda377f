"""At 0 HP: out of the action, and the choice of what becomes of whoever fell."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.card import Card, Control, Row, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, change, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import take_out_of_play
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.undead.describing import what_follows_zero_hp
from bot.games.stonetop.characters.undead.inserts import insert_of, move_at_zero_hp
from bot.games.stonetop.combat.wound import Wound
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.tallies import DamageReduction
from bot.games.stonetop.members import bodies_named, body_name, fallen_slot, member_name, number_of
from bot.games.stonetop.results import AnyResult, Result, in_lines
from bot.games.stonetop.scenes import Awaited
from bot.games.stonetop.state import Body, Follower, Sheet

MOST_ON_A_CARD = 6  # how many of the fallen one card has room for, at a row of buttons each
CROWDED_AT = 5  # With this many rows, a card fits on a phone only if it saves room elsewhere.

_WHAT_FOLLOWS = "Out of the action. If the harm could kill, they are at Death's Door."
_WHAT_FOLLOWS_FOR_A_FOLLOWER = (
    "Out of the action. If the harm could kill, the GM picks: dead, dying until helped, or at Death's Door."
)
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


def open_prompt_for_fallen(turn: Turn, who: Sheet, body: Body) -> "Fallen | None":
    """The open prompt that asks what becomes of this body, if there is such a prompt."""
    return Fallen.in_slot(turn, fallen_slot(who, body))


def fall(turn: Turn, who: Sheet, body: Body, wound: WoundTaken | None = None) -> "Fallen":
    """Open the prompt for a body at 0 HP, or give the body's open prompt the newer wound.

    Each of the fallen has a separate prompt, so that any one answer can be undone apart from the rest.
    A casualty of a fight between groups has no wound of their own.
    """
    prompt = open_prompt_for_fallen(turn, who, body)
    if prompt is None:
        prompt = Fallen(who=who.id, characters=[who.id], down=[number_of(body)], slot=fallen_slot(who, body))
        prompt.open(turn)
    prompt.causes = []
    if wound:
        prompt.causes = [wound]
    return prompt


def add_to_card(turn: Turn, card: Card, who: Sheet, prompts: list["Fallen"]) -> None:
    """Put these prompts on a card, with what being at 0 HP means. Each member of a group gets a row."""
    if not prompts:
        return
    for prompt in prompts:
        prompt.add_buttons(turn, card)

    if isinstance(who, Follower) and companions.is_animal_companion(turn, who):
        card.lines.append(f"Out of the action. It rolls {_LOYAL_TO_THE_END}.")
        return
    if insert_of(who):
        card.lines.append(what_follows_zero_hp(who))
    elif not who.follower:
        card.hint = _WHAT_FOLLOWS
    elif len(card.rows) < CROWDED_AT:
        card.hint = _WHAT_FOLLOWS_FOR_A_FOLLOWER
    for applicable in applicable_effects(turn, ["down"], Situation(who)):
        card.lines.append(f"{bold(applicable.effect.cause)}: {applicable.effect.says}")
    if isinstance(who, Follower) and not who.members:
        card.lines += companions.naming_reminders(turn, who)


def cards_for(turn: Turn, who: Sheet, prompts: list["Fallen"]) -> list[Card]:
    """As few cards as have room for the buttons of all these prompts."""
    cards = []
    for start in range(0, len(prompts), MOST_ON_A_CARD):
        card = Card(dotted("Harm", who.name), tone=Tone.BAD)
        add_to_card(turn, card, who, prompts[start : start + MOST_ON_A_CARD])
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

    def member_names(self, turn: Turn) -> list[str]:
        """The names of the members of a group who are still down. Empty for anyone who is not a group."""
        return [member_name(body) for body in self._still_down(turn).values() if member_name(body)]

    def add_buttons(self, turn: Turn, card: Card) -> None:
        """Give a card a button for each fate. A member of a group has the buttons on a row of their own."""
        who = turn.campaign.get(Sheet, self.who)
        fates = {}
        if isinstance(who, Follower) and companions.is_animal_companion(turn, who):
            fates["loyal"] = _LOYAL_TO_THE_END
        fates["door"] = "Death's Door"
        inserts_move = move_at_zero_hp(who)
        if inserts_move:
            fates["door"] = inserts_move.name
        if who.follower:
            fates["dead"] = "Dead"

        for place, body in list(self._still_down(turn).items())[:MOST_ON_A_CARD]:
            buttons: list[Control] = []
            for fate, label in fates.items():
                buttons.append(self.button(label, f"{fate}:{place}", "danger"))
            if member_name(body):
                figures = f"{change('HP', self._hp_before(), 0)}/{who.max_hp}"
                card.rows.append(Row(f"{bold(member_name(body))}: {figures}", buttons))
            else:
                card.controls += buttons

    def _hp_before(self) -> int:
        """The HP that the last wound took. 0 if the wound was not stored."""
        for cause in self.causes:
            if isinstance(cause, WoundTaken):
                return cause.wound.hp_before
        return 0

    def title(self, turn: Turn) -> str:
        return dotted("Harm", turn.campaign.get(Sheet, self.who).name)

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        names = self.member_names(turn) or [who.name]
        card = Card(self.title(turn), working=in_lines(turn, self.causes), tone=Tone.BAD)
        card.outcome = f"{names[0]} is at 0 HP"
        if len(names) > 1:
            card.outcome = f"{len(names)} at 0 HP"
        add_to_card(turn, card, who, [self])
        return card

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
