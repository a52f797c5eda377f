"""Recover's card, on which a healer may add to it."""

from bot.core.card import Card, Tone
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.text import code, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop import effects
from bot.games.stonetop.characters.counts import worth
from bot.games.stonetop.members import number_of, prefix, set_hp
from bot.games.stonetop.moves import deeds, pressing
from bot.games.stonetop.moves.bearing import Bearing, Situation, bearing
from bot.games.stonetop.moves.pressing import Pressable
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Body, Sheet

_FOOTER = "Not again until more damage is taken. For a debility or wound, tell the GM how you tend it."


def offer_care(turn: Turn, who: Sheet, recovered: list[Body], lines: list[str]) -> Card:
    members = [number_of(body) for body in recovered]
    care = Care(characters=[who.id], members=members, lines=lines, slot=f"stonetop.care:{who.id}")
    return (care.open(turn) if care.show(turn).controls else care).show(turn)


class Care(Pressable):
    kind = "stonetop.care"

    members: list[str]  # by number; nothing for anyone who is not one of a group
    lines: list[str]
    used: list[str] = []
    given: int = 0  # HP so far; a second press makes up the difference
    givers: list[str] = []

    def _patients(self, turn: Turn) -> tuple[Sheet, list[Body]]:
        who = turn.campaign.get(Sheet, self.characters[0])
        return who, [body for body in who.bodies if number_of(body) in self.members and body.recovered]

    def obstacle(self, turn: Turn) -> str:
        hurt = (
            "" if self._patients(turn)[1] else f"They have been hurt since. {code('/recover')} starts again."
        )
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, self.characters) or hurt

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.used = [key for key in self.used if not erased_user.is_in(key)]
        self.givers = [key for key in self.givers if key not in erased_user.sheets]
        self.lines = erased_user.all_unnamed(self.lines)

    def _offers(self, turn: Turn) -> dict[str, Bearing]:
        who, patients = self._patients(turn)
        hurt = any(body.hp < who.max_hp for body in patients)
        cares = [
            one
            for one in bearing(turn, ["recover"], Situation(who))
            if worth(one.effect, one.holder) > self.given
        ]
        found = [one for one in cares if hurt or one.effect.deed]
        for one in cares:
            if deeds.obstacle_to(turn, one):  # they are short of Stock, which can be had otherwise
                found += [one._replace(effect=other) for other in effects.on("pay.stock", one.holder)]
        return pressing.by_action(pressing.offers_among(turn, found, self.used))

    def show(self, turn: Turn) -> Card:
        return Card(
            dotted("Recover", self._patients(turn)[0].name),
            self.lines,
            footer=_FOOTER,
            tone=Tone.GOOD,
            controls=[
                self.button(one.label, action, "success") for action, one in self._offers(turn).items()
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        (who, patients), pressed = self._patients(turn), self._offers(turn)[answer.action]
        self.lines.append(pressing.press(turn, pressed, []))
        if (more := worth(pressed.effect, pressed.holder) - self.given) > 0:
            self.given += more
            self.lines += [
                f"{prefix(body)}{set_hp(turn, who, body, body.hp + more)} ({signed(more)})"
                for body in patients
            ]
        self.used.append(pressed.key)
        self.givers += [pressed.lender.id] if pressed.lender else []
        turn.subjects.update(self.givers)
        if not (card := self.show(turn)).controls:
            self.close(turn)
        return card
