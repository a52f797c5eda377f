"""What a deed gives, and to whom."""

from bot.core.card import MENU_SIZE, Card, Tone, options_of
from bot.core.dice.notation import roll_amount
from bot.core.events import Gained
from bot.core.items import counted
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, faces, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.edges import hold
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.xp import gain_xp
from bot.games.stonetop.content.entries import Deed, Yield
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.content.playbook import deeds
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.members import party, prefix, set_hp
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Follower, Hero, Sheet

_ASKED = ("one", "other", "some", "self and some", "follower")


def _counted(turn: Turn, deed: Deed, who: Sheet) -> dict[str, int]:
    """What each counter that it touches would come to, beyond any limit."""
    wanted = {name: max(counts.amount(turn, who, name), least) for name, least in deed.hold.items()}
    wanted |= {name: counts.amount(turn, who, name) + more for name, more in deed.gain.items()}
    wanted |= {deed.refill: counts.standing(turn, who, deed.refill).most or 0} if deed.refill else {}
    return wanted | ({deed.clear: 0} if deed.clear else {})


def _serves(turn: Turn, deed: Deed, who: Sheet) -> bool:
    if deed.cure:
        return isinstance(who, Hero) and bool(who.debilities)
    wanted = _counted(turn, deed, who)
    changes = (
        counts.within(turn, who, name, to) != counts.amount(turn, who, name) for name, to in wanted.items()
    )
    return not wanted or deed.advantage or any(changes)


def candidates(turn: Turn, deed: Deed, who: Sheet) -> list[Sheet]:
    """Those for whom it would do something."""
    found: list[Sheet]
    if deed.to in (companions.CREW, companions.COMPANION):
        found = [*filter(None, [companions.their(turn, who, deed.to)])]
    elif deed.to == "follower":
        found = [one for one in turn.members(Follower, who.group) if one.leader in (who.id, None)]
    elif deed.to == "self":
        found = [who]
    else:
        itself = deed.to in ("one", "self and some")
        found = [one for one in party(turn, who.group) if itself or one.id != who.id]
    return [one for one in found if _serves(turn, deed, one)]


def would_tell(turn: Turn, deed: Deed, who: Sheet) -> bool:
    return bool(candidates(turn, deed, who))


def give(turn: Turn, deed: Deed, giver: Sheet, then: list[Card]) -> list[str]:
    waiting, lines = candidates(turn, deed, giver), []
    if deed.to == "self and some" and giver in waiting:
        waiting.remove(giver)
        lines.append(_give(turn, deed, giver, giver))
    choices = _choices(deed, waiting)
    if deed.to in _ASKED and len(choices) > (deed.to != "self and some"):
        asking = ForWhom(characters=[giver.id], deed=deed.key)
        asking.slot = f"stonetop.for_whom:{giver.id}" if deed.to == "self and some" else ""
        then.append(asking.open(turn).show(turn))
        return lines
    return [*lines, *(_give(turn, deed, giver, who) for who in waiting)]


def _choices(deed: Deed, among: list[Sheet]) -> dict[str, str]:
    if not deed.cure:
        return {who.id: who.name for who in among}
    heroes = [who for who in among if isinstance(who, Hero)]
    return {f"{who.id}/{one}": f"{who.name}: {one}" for who in heroes for one in who.debilities}


def _give(turn: Turn, deed: Deed, giver: Sheet, who: Sheet, debility: str = "") -> str:
    turn.subjects.add(who.id)
    lines = [
        counts.put(turn, who, name, value)
        for name, value in _counted(turn, deed, who).items()
        if value != counts.amount(turn, who, name)
    ]
    for side, held in (("advantage", who.advantage), ("disadvantage", who.disadvantage)):
        if getattr(deed, side):
            hold(held, deed.cause, None if who is giver else giver)
            lines.append(f"{side} is held for the next roll")
    for body in who.bodies if deed.heal else ():
        rolled = roll_amount(deed.heal, turn.dice)
        lines.append(prefix(body) + dotted(rolled.working, set_hp(turn, who, body, body.hp + rolled.total)))
    if deed.cure and isinstance(who, Hero):
        who.debilities.remove(debility := debility or who.debilities[0])
        lines.append(f"no longer {debility}")
    if deed.xp and isinstance(who, Hero):
        lines.append(gain_xp(turn, who, deed.xp).removeprefix(f"{who.name}: "))
    if deed.tag and isinstance(who, Follower) and deed.tag not in who.tags:
        who.tags.append(deed.tag)
        lines.append(f"{who.name} has the tag {deed.tag}, until {code('/heal')} clears it")
    lines += [_produce(turn, who, deed.yields)] if deed.yields else []
    return dotted(*lines) if who is giver or not lines else f"{who.name}: {dotted(*lines)}"


def _produce(turn: Turn, who: Sheet, what: Yield) -> str:
    if what.one_in:
        face = turn.dice.roll(what.one_in)
        count, working = int(face == what.one_in), f"d{what.one_in} {faces([face])}"
    else:
        count, working = roll_amount(what.dice, turn.dice)
    if not count:
        return dotted(working, f"no {what.item.lower()} this time")
    item = GEAR[what.item].item.fresh_copy()
    if item.uses is None:
        item.count = count
    else:
        item.uses = count
    inv.stow(who, who.possessions, item)
    turn.note(Gained(who=who.id, thing=item.name, count=count))
    made = counted(item.name, count) if item.uses is None else f"{item.name} ({plural(count, 'use')})"
    return dotted(working, f"{made}, among their special possessions")


class ForWhom(Personal):
    """A deed that is paid for, and waits to hear whom it is for."""

    kind = "stonetop.for_whom"

    deed: str  # its key

    def _open(self, turn: Turn) -> tuple[Deed, Sheet, dict[str, str]]:
        deed, giver = deeds()[self.deed], turn.campaign.get(Sheet, self.characters[0])
        among = [
            who for who in candidates(turn, deed, giver) if deed.to != "self and some" or who is not giver
        ]
        return deed, giver, _choices(deed, among)

    def obstacle(self, turn: Turn) -> str:
        nobody = self.deed not in deeds() or not self._open(turn)[2]
        over = why_over(turn, self, Scene.DAY, self.characters)
        return super().obstacle(turn) or over or ("Nobody here has any use for that now." if nobody else "")

    def show(self, turn: Turn) -> Card:
        deed, giver, choices = self._open(turn)
        asks = "Who else?" if deed.to == "self and some" else "For whom?"
        menu = self.menu(asks, "who", options_of(choices), most=MENU_SIZE if "some" in deed.to else 1)
        return Card(dotted(deed.cause, giver.name), [deed.label], controls=[menu])

    def answer(self, turn: Turn, answer: Answer) -> Card:
        deed, giver, choices = self._open(turn)
        if not choices.keys() >= set(answer.values):
            raise Refusal(f"That would do nothing for them now. {code('/pending')} has who is left.")
        self.close(turn)
        picked = [value.partition("/") for value in answer.values]
        lines = [
            _give(turn, deed, giver, turn.campaign.get(Sheet, key), debility) for key, _, debility in picked
        ]
        return Card(dotted(deed.cause, giver.name), [deed.label, *lines], tone=Tone.GOOD)
