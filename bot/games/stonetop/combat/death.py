"""At 0 HP: Death's Door, and recording who does not come back."""

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import strike_off
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.playbook import makeable
from bot.games.stonetop.members import bodies, called, named, number_of, set_hp
from bot.games.stonetop.moves import deeds
from bot.games.stonetop.moves.bearing import Situation, bearing
from bot.games.stonetop.moves.registry import LOYAL, own_moves
from bot.games.stonetop.moves.rolled_move import CostlyMove, RolledMove
from bot.games.stonetop.moves.rolls import How, Tier
from bot.games.stonetop.state import Body, Follower, Member, Sheet

DOOR, DEAD = "Death's Door", "Dead"
ON_A_CARD = 10  # of the fallen, with two buttons each


def fall(turn: Turn, who: Sheet, body: Body, line: str) -> "Fallen":
    """Each of the fallen has a prompt of their own, so that no answer stands in another's way."""
    fallen = Fallen.in_slot(turn, _slot(who, body)) or Fallen(
        who=who.id, characters=[who.id], lines=[], down=[number_of(body)], slot=_slot(who, body)
    ).open(turn)
    fallen.lines = [line]
    return fallen


def _slot(who: Sheet, body: Body) -> str:
    return f"stonetop.fallen:{who.id}:{number_of(body)}".removesuffix(":")


def out_of_action(turn: Turn, who: Sheet) -> list[str]:
    if isinstance(who, Follower) and _is_loyal(turn, who):
        loyal = f"{bold('Out of the action.')} It rolls {makeable()[LOYAL].name}."
        return [loyal, *companions.presumed(turn, who)]
    lethal = (
        "the GM picks: dead, dying until helped, or at Death's Door"
        if who.follower
        else "they are at Death's Door"
    )
    return [
        f"{bold('Out of the action.')} If the harm could kill, {lethal}.",
        *(f"{bold(one.effect.cause)}: {one.effect.says}" for one in bearing(turn, ["down"], Situation(who))),
        *(companions.doubts(turn, who) if isinstance(who, Follower) and not who.members else []),
    ]


def _is_loyal(turn: Turn, who: Sheet) -> bool:
    return who.follower and makeable()[LOYAL] in own_moves(turn, who).values()


def fallen_at(turn: Turn, who: Sheet, body: Body) -> "Fallen | None":
    return Fallen.in_slot(turn, _slot(who, body))


class Fallen(Personal):
    """Death's Door follows only if the harm could kill."""

    kind = "stonetop.fallen"

    who: str
    lines: list[str]
    down: list[str] = []  # a member's number, or nothing for anyone else; the first release kept several

    def _still_down(self, turn: Turn) -> dict[int, Body]:
        who = turn.campaign.get(Sheet, self.who)
        bodies = [named(who, member or None)[0] for member in self.down]
        return {at: body for at, body in enumerate(bodies) if body.in_play and not body.hp}

    def obstacle(self, turn: Turn) -> str:
        try:
            return super().obstacle(turn) or ("" if self._still_down(turn) else "They are no longer down.")
        except Refusal as nobody:
            return str(nobody)

    def buttons(self, turn: Turn) -> list[Control]:
        who = turn.campaign.get(Sheet, self.who)
        fates = {"loyal": makeable()[LOYAL].name} if _is_loyal(turn, who) else {}
        fates |= {"door": DOOR, "dead": DEAD} if who.follower else {"door": DOOR}
        return [
            self.button(
                dotted(label, body.name if isinstance(body, Member) else ""), f"{fate}:{at}", "danger"
            )
            for at, body in self._still_down(turn).items()
            for fate, label in fates.items()
            if fate == "door" or len(self.down) == 1
        ]

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        lines = [*self.lines, *out_of_action(turn, who)]
        return Card(dotted("Harm", who.name), lines, tone=Tone.BAD, controls=self.buttons(turn))

    def answer(self, turn: Turn, answer: Answer) -> Card:
        fate, _, at = answer.action.partition(":")
        who, down = turn.campaign.get(Sheet, self.who), self._still_down(turn)
        body = down.pop(int(at))
        self.close(turn)
        if fate == "dead":
            title = dotted("Death", called(who, body))
            card = Card(title, strike_off(turn, who, body, dead=True), tone=Tone.BAD)
        elif fate == "loyal":
            card = LoyalToTheEnd.make(turn, who, makeable()[LOYAL], How())
        else:
            card = DeathsDoor.make(turn, who, MOVES[DOOR], How(member=number_of(body) or None))
        if down:
            card.then += fallen_cards(turn, who, [], [fall(turn, who, one, "") for one in down.values()])
        card.fresh = True
        return card


def fallen_cards(turn: Turn, who: Sheet, lines: list[str], fallen: list[Fallen]) -> list[Card]:
    """One card, or for a great many as few as have room for everybody's buttons."""
    return [
        Card(
            dotted("Harm", who.name),
            [*([] if start else lines), *out_of_action(turn, who)],
            tone=Tone.BAD,
            controls=[button for one in fallen[start : start + ON_A_CARD] for button in one.buttons(turn)],
        )
        for start in range(0, len(fallen), ON_A_CARD)
    ]


class DeathsDoor(CostlyMove):
    kind = "stonetop.deaths_door"

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, how: How) -> Card:
        body, *others = bodies(who, how.member)
        if others:
            raise Refusal(f"Each of {who.name} faces Death's Door alone. Name one in {code('member')}.")
        if faced := fallen_at(turn, who, body):
            faced.close(turn)
        return super().make(turn, who, move, how.model_copy(update={"member": number_of(body) or None}))

    def settle(self, turn: Turn) -> list[str]:
        who, [body] = self.roller(turn), self.bodies(turn)
        return [set_hp(turn, who, body, max(body.hp, 1))] if self.roll.tier is Tier.STRONG else []

    def options(self, turn: Turn) -> dict[str, str]:
        return self.picks({"dead": DEAD, "lingers": "Lingers on"}, not self.hit)

    def choose(self, turn: Turn, answer: Answer) -> list[str]:
        if answer.action == "lingers":
            return ["They linger on, as a Revenant, a Ghost or a Thrall."]
        return strike_off(turn, self.roller(turn), self.bodies(turn)[0], dead=True)


class LoyalToTheEnd(RolledMove):
    kind = "stonetop.loyal_to_the_end"

    injured: bool = False  # by this roll

    def printed(self, turn: Turn) -> Move:
        return makeable()[LOYAL]

    def settle(self, turn: Turn) -> list[str]:
        """A better outcome takes back the injury of a worse one."""
        beast, deed = turn.campaign.get(Follower, self.who), makeable()[LOYAL].outcomes["weak"]
        if self.roll.tier is not Tier.STRONG:
            self.injured = self.injured or deed.tag not in beast.tags
            return deeds.do(turn, deed, beast, self._then)
        if not (self.injured and deed.tag in beast.tags):
            return []
        beast.tags.remove(deed.tag)
        return [f"Not {deed.tag} after all."]
