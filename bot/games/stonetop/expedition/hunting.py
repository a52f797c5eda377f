"""Food that is found on the way, with no roll to Forage."""

from bot.core.card import Card, Control, Tone
from bot.core.events import Gained
from bot.core.prompt import Answer, Personal
from bot.core.text import bold, clip, dotted, faces, italic, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import PROVISIONS
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.tallies import Hunt
from bot.games.stonetop.expedition import meals
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.members import party
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading_state import Steading

_HUNTERS_SHOWN, _DAYS_SHOWN = 4, 14


def offer_hunting(turn: Turn, group: str, days: int, short: int = 0) -> list[Control]:
    """The buttons for a card on which days have passed. `short` is the uses of food that were lacking."""
    offers = [
        Hunting(characters=[hero.id], days=days, short=short, slot=f"stonetop.hunting:{hero.id}")
        for hero in turn.members(Hero, group)
    ]
    able = [one for one in offers if one.ways(turn)][:_HUNTERS_SHOWN]
    return [button for one in able for button in one.open(turn).show(turn).controls]


class Hunting(Personal):
    kind = "stonetop.hunting"

    days: int
    short: int = 0

    def _hero(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.characters[0])

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, self.characters)

    def ways(self, turn: Turn) -> dict[str, ApplicableEffect]:
        """Winter gives disadvantage already."""
        winter = turn.campaign.one(Steading).season == "winter"
        found = applicable_effects(turn, ["travel"], Situation(self._hero(turn)))
        return {way.action: way for way in found if not (winter and way.modify(turn, Hunt()).disadvantages)}

    def show(self, turn: Turn) -> Card:
        name = self._hero(turn).name
        return Card(
            dotted("On the way", name),
            [f"{plural(self.days, 'day')} of travel."],
            controls=[
                self.button(clip(dotted(one.label, name), 80), action, "success")
                for action, one in self.ways(turn).items()
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        hero, effect, steading = (
            self._hero(turn),
            self.ways(turn)[answer.action].effect,
            turn.campaign.one(Steading),
        )
        [(_, sides)] = self.ways(turn)[answer.action].modify(turn, Hunt()).extra_dice
        cause = "winter" if steading.season == "winter" else effect.label
        rolls = [[turn.dice.roll(sides) for _ in range(1 + bool(cause))] for _ in range(self.days)]
        found, watch = sum(map(min, rolls)), PackWatch(turn, hero)
        shown = [
            faces(day, [day.index(max(day))] if cause else []) for day in rolls if self.days <= _DAYS_SHOWN
        ]
        lines = [
            dotted(f"d{sides} a day", " ".join(shown), bold(plural(found, "use"))),
            italic(f"disadvantage: {cause}") if cause else "",
        ]
        turn.note(Gained(who=hero.id, thing=PROVISIONS, count=found))
        if 0 < self.short <= found and (hungry := [who for who in party(turn, hero.group) if who.hunger]):
            found -= self.short
            lines.append(f"With {plural(self.short, 'use')} eaten on the way, nobody went hungry after all.")
            for who in hungry:
                who.hunger = 0
        inv.pack(turn, hero, PROVISIONS, found)
        self.close(turn)
        lines += [*watch.lines(), meals.food_left(turn, hero.group)]
        return Card(dotted(effect.cause, hero.name), lines, tone=Tone.GOOD, fresh=True)
