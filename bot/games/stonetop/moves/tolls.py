"""What a move takes out of its maker: HP, or a debility of their choosing."""

from bot.core.card import Card, Tone
from bot.core.dice.notation import roll_amount
from bot.core.prompt import Answer, Personal
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop import effects
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.entries import Deed
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.members import set_hp
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import DEBILITIES, Hero, Sheet


def lose_hp(turn: Turn, who: Sheet, deed: Deed) -> str:
    rolled, armor = roll_amount(deed.lose, turn.dice), inv.armor(turn, who) if deed.armor_helps else 0
    lost = set_hp(turn, who, who, who.hp - max(rolled.total - armor, 0))
    door = code("/move name:Death's Door")
    down = "" if who.hp else f"{bold('Out of the action.')} If it could kill, it is {door}"
    return dotted(f"{rolled.working} = {rolled.total}" + (f", -{armor} armor" if armor else ""), lost, down)


def stand_ins(turn: Turn, who: Sheet, target: str) -> list[str]:
    """The counters that they could spend in a debility's place."""
    found = effects.on_any(list(dict.fromkeys([target, "debility.any"])), who)
    return [one.deed.spend for one in found if one.deed and counts.amount(turn, who, one.deed.spend)]


def stood_in(who: Sheet) -> list[str]:
    """The counters that were spent in place of any debility, and that clear as one would."""
    spent = {one.name for one in who.counters if not one.value}
    return [one.deed.spend for one in effects.on("debility.any", who) if one.deed and one.deed.spend in spent]


def ways_to_pay(turn: Turn, who: Sheet, target: str) -> list[str]:
    unmarked = [name for name in DEBILITIES if name not in who.debilities] if isinstance(who, Hero) else []
    return [*unmarked, *stand_ins(turn, who, target)]


def mark_debility(turn: Turn, who: Sheet, cause: str, then: list[Card]) -> str:
    only, *others = ways_to_pay(turn, who, "debility.move")
    if not others:
        return _pay(turn, who, only)
    then.append(Toll(characters=[who.id], cause=cause).open(turn).show(turn))
    return "a debility is owed"


def _pay(turn: Turn, who: Sheet, way: str) -> str:
    if not (way in DEBILITIES and isinstance(who, Hero)):
        return f"{counts.shift(turn, who, way, -1)}, in place of a debility"
    who.debilities.append(way)
    return f"{bold(way.capitalize())}: disadvantage on {listing(DEBILITIES[way])}"


class Toll(Personal, Owed):
    """A debility that is owed; or, with `marked`, one that something else may still stand in for."""

    kind = "stonetop.toll"

    cause: str
    marked: str = ""

    def _ways(self, turn: Turn) -> list[str]:
        hero = turn.campaign.get(Hero, self.characters[0])
        if self.marked:
            return stand_ins(turn, hero, "debility.any") if self.marked in hero.debilities else []
        return ways_to_pay(turn, hero, "debility.move")

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or ("" if self._ways(turn) else "There is nothing left to mark.")

    def show(self, turn: Turn) -> Card:
        hero = turn.campaign.get(Hero, self.characters[0])
        return Card(
            dotted(self.cause, hero.name),
            [f"{hero.name} is {self.marked}." if self.marked else "Which debility?"],
            footer="" if self.marked else self.dated("Owed until it is picked"),
            tone=Tone.MIXED,
            controls=[self.button(way[0].upper() + way[1:], way) for way in self._ways(turn)],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        hero = turn.campaign.get(Hero, self.characters[0])
        self.close(turn)
        lines = [f"{_pay(turn, hero, answer.action)}."]
        if self.marked:
            hero.debilities.remove(self.marked)
            lines.append(f"Not {self.marked} after all.")
        return Card(dotted(self.cause, hero.name), lines, tone=Tone.MIXED, fresh=bool(self.marked))
