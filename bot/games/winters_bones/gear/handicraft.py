"""Repairing and crafting, which need a camp."""

import re

from bot.core import names, quantities
from bot.core.card import MENU_SIZE, Card, Control, Option
from bot.core.documents import AWAY
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.winters_bones.gear.camp_bill import CAMP_COST, NO_TENT, reckon
from bot.games.winters_bones.gear.item_names import WAXBITS, counter_named, wanted, written_in
from bot.games.winters_bones.gear.pack import receive
from bot.games.winters_bones.saves import NO_EDGE, Edge, make_save
from bot.games.winters_bones.state.callings import WHISKERSMITH
from bot.games.winters_bones.state.mouse import Item, Mouse
from bot.games.winters_bones.state.scenes import GroupOffer
from bot.games.winters_bones.state.world import today
from bot.games.winters_bones.tables import Ware, listed_ware, public_wares, resources


def _camped(turn: Turn, mouse: Mouse) -> bool:
    return mouse.camp_day == today(turn, mouse.group)


def _require_camp(turn: Turn, mouse: Mouse, deed: str) -> None:
    if not _camped(turn, mouse):
        raise Refusal(
            f"A mouse can only {deed} while camped or given hospitality, and {mouse.name} is neither today. "
            + _way_to_camp(turn, mouse)
        )


def _way_to_camp(turn: Turn, mouse: Mouse) -> str:
    """A camp that would come to no more than a plain rest is no help."""
    if mouse.group == AWAY:
        return f"Come back with {code('/party group:main')}, and then {code('/camp')}."
    bill = reckon(turn, turn.members(Mouse, mouse.group), {}, {})
    lacks = next(line.lacks for line in bill.lines if line.mouse is mouse)
    if not lacks:
        return f"Use {code('/camp')} first."
    host = f"If the GM has a host, choose Hospitality in {code('/camp')}."
    if lacks != NO_TENT:
        return f"There are too few supplies to camp, which takes {CAMP_COST}. {host}"
    if _broken_tents(turn, mouse.group):
        return f"A tent is broken, so {code('/repair')} that first. {host}"
    return f"There is no tent place to camp in. {host}"


def _require_rest(turn: Turn, mouse: Mouse) -> None:
    """Nobody can camp in a broken tent, so a plain rest is enough to mend one."""
    fire = Campfire.in_slot(turn, _slot(mouse.group))
    if not (_camped(turn, mouse) or (fire and mouse.id in fire.characters and not fire.obstacle(turn))):
        raise Refusal(
            f"A tent is mended when the group stops for the night. Use {code('/camp')} first: "
            "for a tent, a plain rest is enough."
        )


def _broken_tents(turn: Turn, group: str) -> bool:
    return any(item.is_tent for _, item in broken_gear(turn, group).values())


def broken_gear(turn: Turn, group: str) -> dict[str, tuple[Mouse, Item]]:
    return {
        f"{item.name} ({owner.name})": (owner, item)
        for owner in turn.members(Mouse, group)
        for item in owner.items
        if item.broken
    }


def repair(turn: Turn, mouse: Mouse, typed: str, edge: Edge = NO_EDGE) -> Card:
    """Mend one's own item, or else a companion's."""
    own = {item.name: (mouse, item) for item in mouse.items if item.broken}
    anyones = broken_gear(turn, mouse.group)
    if not names.matches(typed, anyones):
        known = names.speller(item.name for _, item in anyones.values())
        asked = quantities.read(re.sub(r"(?i)\bbroken ", "", typed), known)
        if asked.everything or asked.total() > 1:
            raise Refusal(f"Each item takes a save of its own, so {code('/repair')} one at a time.")
        typed = asked.name
    broken = own if names.matches(typed, own) else anyones
    owner, item = names.resolve(typed, broken, "broken item", f"{code('/sheet')} shows what is broken.")
    if item.is_tent:
        _require_rest(turn, mouse)
    else:
        _require_camp(turn, mouse, "repair")
    turn.subjects.add(owner.id)
    made = make_save(turn, mouse, "Handicraft", edge)
    item.broken -= made.passed
    result = "is mended" if made.passed else "is still broken. Another try is the GM's call"
    return Card(
        f"Repair {item.name} · {mouse.name}",
        [made.line, f"{owner.name}'s {item.name} {result}."],
        tone=made.tone,
    )


def _can_craft(mouse: Mouse | None, ware: Ware) -> bool:
    """Common gear; for a Whiskersmith, any."""
    return ware.rarity == "common" or (mouse is not None and mouse.calling_rules is WHISKERSMITH)


def craftable(turn: Turn, mouse: Mouse | None = None) -> list[str]:
    return [
        ware.name for ware in public_wares(turn) if _can_craft(mouse, ware) and not counter_named(ware.name)
    ]


def craft(turn: Turn, mouse: Mouse, typed: str, edge: Edge = NO_EDGE) -> Card:
    new = wanted(turn, mouse, typed)
    name = new.name
    if counter_named(name) or name in resources(turn):
        way = "/sell" if name == WAXBITS else "/buy" if counter_named(name) else "/gather"
        raise Refusal(f"No mouse can craft {name}, which comes from {code(way)}.")
    if new.count > 1:
        raise Refusal(f"Each item takes a save of its own, so {code('/craft')} one at a time.")
    ware = listed_ware(turn, new.like or name)
    if ware and not _can_craft(mouse, ware):
        raise Refusal(f"{name} is {ware.rarity}, and only a Whiskersmith crafts more than common items.")
    _require_camp(turn, mouse, "craft")
    note = written_in(turn, mouse, name)
    made = make_save(turn, mouse, "Handicraft", edge)
    return Card(
        f"Craft {name} · {mouse.name}",
        [made.line, receive(turn, mouse, name, 1, new.like) if made.passed else "Nothing comes of it.", note],
        footer="Crafting takes tools. The GM judges them"
        + ("." if ware else ", and whether this is common."),
        tone=made.tone,
    )


def _slot(group: str) -> str:
    return f"campfire:{group}"


def light_fire(turn: Turn, group: str) -> list[Control]:
    """The menus for whatever work the night allows."""
    tents = _broken_tents(turn, group)
    workers = [mouse.id for mouse in turn.members(Mouse, group) if tents or _camped(turn, mouse)]
    fire = Campfire(characters=workers, slot=_slot(group), group=group, day=today(turn, group))
    return fire.open(turn).show(turn).controls if workers else []


class Campfire(GroupOffer):
    """The evening's work, on offer until the day ends."""

    kind = "winters-bones.campfire"
    lapsed = f"That camp is behind you. Make another with {code('/camp')}."

    day: int  # all that version 1 knew of its scene

    def obstacle(self, turn: Turn) -> str:
        return self.lapsed if self.day != today(turn, self.group) else super().obstacle(turn)

    def _workers(self, turn: Turn) -> list[Mouse]:
        return [mouse for mouse in turn.members(Mouse, self.group) if mouse.id in self.characters]

    def _is_camp(self, turn: Turn) -> bool:
        return any(_camped(turn, mouse) for mouse in self._workers(turn))

    def show(self, turn: Turn) -> Card:
        camp = self._is_camp(turn)
        broken = [Option(key, label) for key, label in self._broken(turn).items()][:MENU_SIZE]
        gear = [Option(name, name) for name in craftable(turn)][:MENU_SIZE] if camp else []
        controls: list[Control] = [self.menu("Repair (Handicraft)", "repair", broken)] if broken else []
        controls += [self.menu("Craft (Handicraft)", "craft", gear)] if gear else []
        work = "repair and to craft" if camp else "mend a tent"
        return Card("By the fire", [f"There is time to {work}."], controls=controls)

    def _broken(self, turn: Turn) -> dict[str, str]:
        """Each broken item's label, under a key that is short enough for a menu."""
        camp, broken = self._is_camp(turn), broken_gear(turn, self.group).items()
        return {f"{owner.id}:{item.name}": label for label, (owner, item) in broken if camp or item.is_tent}

    def answer(self, turn: Turn, answer: Answer) -> Card:
        """The work is done by the presser's own mouse; for a GM with none here, by the handiest camper."""
        workers = self._workers(turn)
        mine = [mouse for mouse in turn.own(Mouse) if mouse in workers]
        if not (mine or (turn.is_gm and workers)):
            raise Refusal("You have no mouse in this camp.")
        mouse = mine[0] if mine else max(workers, key=lambda one: (_camped(turn, one), one.handicraft))
        turn.subjects.add(mouse.id)
        picked = "".join(answer.values)
        if answer.action == "craft":
            card = craft(turn, mouse, picked)
        elif label := self._broken(turn).get(picked):
            card = repair(turn, mouse, label)
        else:
            raise Refusal("That is mended already, or gone.")
        card.fresh = True
        return card
