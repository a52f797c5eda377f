"""Knacks and Coups De Grâce. With no combat chapter, they roll their dice and leave the rest to the GM."""

from dataclasses import replace

from bot.common.fights.wounds import Damage
from bot.core.card import GM_NOTES, MENU_SIZE, Card, Control, Option, Tone
from bot.core.dice.notation import roll_amount
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, listing
from bot.core.turn import Turn
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear.pack import take
from bot.games.winters_bones.saves import Edge, save
from bot.games.winters_bones.state.callings import (
    ASHEN_ONE,
    BEAST_TALKER,
    ENTOMANCER,
    PALEFUR,
    WHISKERSMITH,
    WIRE_RUNNER,
)
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import MouseOffer
from bot.games.winters_bones.state.skills import SKILLS
from bot.games.winters_bones.state.world import WorldMap, require_map, require_whereabouts, today, whereabouts

_NEW_DAY = f"It returns with a new day, as after {code('/travel')} or the GM's {code('/day')}."


def knack(turn: Turn, mouse: Mouse, hex_name: str | None = None) -> Card:
    calling = mouse.calling_rules
    if hex_name is not None and calling is not ENTOMANCER:
        raise Refusal(f"Only an Entomancer's Knack takes a {code('hex')}.")
    if calling.daily_knack:
        if mouse.knack_day == today(turn, mouse.group):
            raise Refusal(f"{calling.knack.name} works once a day, and {mouse.name} has used it. {_NEW_DAY}")
        mouse.knack_day = today(turn, mouse.group)
    title, lines = f"{calling.knack.name} · {mouse.name}", [calling.knack.text]
    if calling is ENTOMANCER:
        return Card(title, [*lines, _post_insects(turn, mouse, hex_name)], controls=[GM_NOTES])
    if calling.feat or calling is WHISKERSMITH:
        return _offer_upper_hand(turn, mouse, title, lines, calling.feat)
    return Card(title, lines)


def watchable(turn: Turn, mouse: Mouse) -> list[str]:
    return list(dict.fromkeys(filter(None, [whereabouts(turn, mouse.group), *mouse.trodden])))


def _post_insects(turn: Turn, mouse: Mouse, typed: str | None) -> str:
    if not turn.campaign.one(WorldMap).hexes:
        if typed is not None:
            raise Refusal(f"This campaign has no map, so leave out {code('hex')} and tell the GM the place.")
        return "Name the place, and the GM says what the insects see."
    require_whereabouts(turn, mouse.group)
    known = watchable(turn, mouse)
    chosen = require_map(turn).named(typed) if typed else known[0]
    if chosen not in known:
        raise Refusal(
            f"The insects only watch a hex that {mouse.name} has passed through: {listing(known, 'or')}."
        )
    mouse.watching = chosen
    return f"The insects watch {bold(chosen)}. The GM says what they see."


def coup(turn: Turn, mouse: Mouse, weapon: str | None = None) -> Card:
    """`weapon` is the weapon's own damage, which a Plunging Strike adds to."""
    calling, power = mouse.calling_rules, mouse.calling_rules.coup
    if weapon is not None and calling is not WIRE_RUNNER:
        raise Refusal(f"Only a Wire Runner's Plunging Strike takes {code('weapon')} dice.")
    if mouse.coup_day == today(turn, mouse.group):
        raise Refusal(f"A Coup De Grâce works once a day, and {mouse.name} has used theirs. {_NEW_DAY}")
    mouse.coup_day = today(turn, mouse.group)
    title, lines = f"{power.name} · {mouse.name}", [power.text]
    if calling is PALEFUR:
        return _offer_upper_hand(turn, mouse, title, lines)
    if calling in (WHISKERSMITH, BEAST_TALKER):
        return CoupChoice(characters=[mouse.id], slot=f"coup:{mouse.id}").open(turn).show(turn)
    if not power.die:
        return Card(title, lines, tone=Tone.GOOD)
    if calling is WIRE_RUNNER:
        weapon = weapon or next((item.damage for item in mouse.items if item.damage and item.whole), None)
    return _damage(turn, mouse, lines, power.die, weapon)


def _damage(turn: Turn, mouse: Mouse, lines: list[str], die: int, weapon: str | None = None) -> Card:
    """A Coup De Grâce's own die, and any weapon's with it."""
    rolled, own = roll(turn, 1, die), roll_amount(weapon, turn.dice) if weapon else None
    total = rolled.total + (own.total if own else 0)
    line = f"Damage: {rolled}{f' + {own.working or own.total}' if own else ''} = {bold(total)}"
    dealt = Damage(
        characters=[mouse.id],
        title=f"{mouse.calling_rules.coup.name} · {mouse.name}",
        lines=[*lines, line],
        amount=total,
    )
    dealt.dice = f"d{die}" if mouse.calling_rules is ASHEN_ONE else ""  # its flames reach every foe ahead
    return replace(dealt.offer(turn), tone=Tone.GOOD)


def _offer_upper_hand(turn: Turn, mouse: Mouse, title: str, lines: list[str], feat: str = "") -> Card:
    # An offer that can be had again for the asking is only a draft; a daily one belongs in the history.
    kind = FeatOffer if feat else UpperHand
    offer = kind(characters=[mouse.id], slot=f"{kind.kind}:{mouse.id}", title=title, lines=lines, feat=feat)
    return offer.open(turn).show(turn)


class UpperHand(MouseOffer):
    """One save with the Upper Hand, on the given feat or on any skill."""

    kind = "winters-bones.upper-hand"
    lapsed = f"That Upper Hand was for a save {{when}}. Use {code('/calling')} again."

    title: str
    lines: list[str]
    feat: str = ""

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        skills = [Option(skill, f"{skill} {mouse.rating(skill)}") for skill in SKILLS]
        control: Control = self.menu("Save with the Upper Hand", "skill", skills)
        if self.feat:
            control = self.button(f"Roll {self.feat.lower()} with the Upper Hand", "feat")
        return Card(self.title, self.lines, controls=[control])

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        mouse = self.mouse(turn)
        card = save(turn, mouse, self.feat or "".join(answer.values), Edge(upper_hand=True))
        card.fresh = True
        return card


class FeatOffer(UpperHand):
    kind = "winters-bones.feat"
    draft = True


class CoupChoice(MouseOffer):
    """What Up in Flames, or an Animal Companion, does this time."""

    kind = "winters-bones.coup"
    lapsed = f"That Coup De Grâce was for a fight {{when}}. Use {code('/calling coup')} again."

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        controls: list[Control]
        if mouse.calling_rules is WHISKERSMITH:
            weapons = [Option(item.name, item.name) for item in mouse.items if not item.resource][:MENU_SIZE]
            controls = [self.button("Set it alight", "alight")]
            controls += [self.menu("Or explode a weapon, and lose it", "explode", weapons)] if weapons else []
        else:
            deeds = {"Carry me away": "carry", "Pin a foe": "pin", "Attack": "attack"}
            controls = [self.button(label, action) for label, action in deeds.items()]
        return Card(
            f"{mouse.calling_rules.coup.name} · {mouse.name}",
            [mouse.calling_rules.coup.text],
            controls=controls,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        mouse = self.mouse(turn)
        match answer.action:
            case "alight":
                lines = ["The weapon burns until the fight ends, and sets fire to whatever it hits."]
            case "explode":
                if (weapon := mouse.holding("".join(answer.values))) is None:
                    raise Refusal(f"{mouse.name} no longer carries that. See {code('/pending')}.")
                lines = ["It blows up on the hit." + ("" if weapon.damage else " Add its own damage.")]
                return _damage(turn, mouse, [*lines, take(mouse, weapon, 1)[1]], 12, weapon.damage)
            case "carry":
                lines = [f"The animal bears {mouse.name} out of the fight."]
            case "pin":
                lines = ["The animal pins a foe, until the next round starts."]
            case _:
                return _damage(turn, mouse, ["The animal strikes, and is gone by the next round."], 12)
        return Card(f"{mouse.calling_rules.coup.name} · {mouse.name}", lines, tone=Tone.GOOD)
