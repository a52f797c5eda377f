"""Repairing and crafting, which need a camp."""

import re
from typing import NamedTuple

from bot.common.ask_first import AskFirst
from bot.core import item_labels, names, quantities
from bot.core.card import Card, Control, options_of
from bot.core.documents import AWAY
from bot.core.events import MADE
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.camp_bill import CAMP_COST, work_out_bill
from bot.games.winters_bones.gear.item_names import (
    SUPPLIES,
    WAXBITS,
    Wanted,
    counter_named,
    lookalikes,
    read_wanted,
    write_in_warning,
)
from bot.games.winters_bones.saves import NO_EDGE, Edge, make_save, save_card
from bot.games.winters_bones.state.callings import WHISKERSMITH
from bot.games.winters_bones.state.item import Item, broken_lines
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import GroupOffer, MouseOffer, scene_of
from bot.games.winters_bones.state.world import today
from bot.games.winters_bones.tables import is_public, listed_ware, public_wares, resources
from bot.games.winters_bones.wares import Ware

COSTLY_PRICE = 5  # Waxbits; our own figure, which decides only when to ask before a second craft

# When there is time to work


def _has_camped(turn: Turn, mouse: Mouse) -> bool:
    return mouse.camp_day == today(turn, mouse.group)


def _require_camp(turn: Turn, mouse: Mouse, verb: str) -> None:
    if not _has_camped(turn, mouse):
        raise Refusal(
            f"A mouse can only {verb} while camped or given hospitality, and {mouse.name} is neither today. "
            + _how_to_camp(turn, mouse)
        )


def _how_to_camp(turn: Turn, mouse: Mouse) -> str:
    """Advice that leads to a real camp. `/camp` alone is no help if the mouse would only get a plain rest."""
    if mouse.group == AWAY:
        return f"Come back with {code('/party group:main')}, and then {code('/camp')}."
    bill = work_out_bill(turn, turn.members(Mouse, mouse.group), wishes={}, cures={})
    lacks = bill.stay_of(mouse).lacks
    if lacks is None:
        return f"Use {code('/camp')} first."
    find_a_host = f"If the GM has a host, choose Hospitality in {code('/camp')}."
    if lacks == "supplies":
        return f"There are too few supplies to camp, which takes {CAMP_COST}. {find_a_host}"
    if _has_a_broken_tent(turn, mouse.group):
        return f"A tent is broken, so {code('/repair')} that first. {find_a_host}"
    return f"There is no tent place to camp in. {find_a_host}"


def _require_rest(turn: Turn, mouse: Mouse) -> None:
    """Refuse to mend a tent unless the mouse has camped or taken a plain rest today.

    Other repairs need a camp. A plain rest is enough for a tent, because nobody can camp in a broken tent.
    """
    if _has_camped(turn, mouse) or _campfire_of(turn, mouse):
        return
    raise Refusal(
        f"A tent is mended when the group stops for the night. Use {code('/camp')} first: "
        "for a tent, a plain rest is enough."
    )


# Repairing


class BrokenGear(NamedTuple):
    owner: Mouse
    item: Item


def _broken_gear_of(owner: Mouse) -> dict[str, BrokenGear]:
    broken_by_label = {}
    for label, lines in item_labels.by_label(owner.items).items():
        if broken_lines(lines):
            broken_by_label[label] = BrokenGear(owner, broken_lines(lines)[0])
    return broken_by_label


def broken_gear(turn: Turn, group: str) -> dict[str, BrokenGear]:
    """Everything that is broken in a group, by a label such as `Rope (Xavier)`."""
    broken_by_label = {}
    for owner in turn.members(Mouse, group):
        for label, gear in _broken_gear_of(owner).items():
            broken_by_label[f"{label} ({owner.name})"] = gear
    return broken_by_label


def _has_a_broken_tent(turn: Turn, group: str) -> bool:
    return any(gear.item.is_tent for gear in broken_gear(turn, group).values())


def repair(turn: Turn, mouse: Mouse, typed: str, edge: Edge = NO_EDGE) -> Card:
    return _try_to_mend(turn, mouse, _broken_gear_named(turn, mouse, typed), edge)


def _broken_gear_named(turn: Turn, mouse: Mouse, typed: str) -> BrokenGear:
    """The mouse's own broken item if the name fits, and otherwise a companion's."""
    candidates = broken_gear(turn, mouse.group)
    if not names.matches(typed, candidates):
        # The text may be more than a name, as in `a broken tent` or `2 ropes`.
        known = names.speller(gear.item.name for gear in candidates.values())
        asked = quantities.read(re.sub(r"(?i)\bbroken ", "", typed), known)
        if asked.everything or asked.total() > 1:
            raise Refusal(f"Each item takes a save of its own, so {code('/repair')} one at a time.")
        typed = asked.name
    own = _broken_gear_of(mouse)
    if names.matches(typed, own):
        candidates = own
    return names.resolve(typed, candidates, "broken item", f"{code('/sheet')} shows what is broken.")


def _try_to_mend(turn: Turn, mouse: Mouse, gear: BrokenGear, edge: Edge = NO_EDGE) -> Card:
    owner, item = gear
    if item.is_tent:
        _require_rest(turn, mouse)
    else:
        _require_camp(turn, mouse, "repair")
    turn.subjects.add(owner.id)
    made = make_save(turn, mouse, "Handicraft", edge)
    if made.passed:
        pack.mend(owner, item)
        result = f"{owner.name}'s {item.name} is mended."
    else:
        result = f"{owner.name}'s {item.name} is still broken. Another try is the GM's call."
    return save_card(f"Repair {item.name} · {mouse.name}", made, [result])


# Crafting


def _can_craft(mouse: Mouse | None, ware: Ware) -> bool:
    """Any mouse can craft common gear, and a Whiskersmith can craft any gear."""
    if ware.rarity == "common":
        return True
    return mouse is not None and mouse.calling_rules is WHISKERSMITH


def craftable(turn: Turn, mouse: Mouse | None = None) -> list[str]:
    """The listed gear that a mouse can craft or, with no mouse, that every mouse can craft."""
    wares = [ware for ware in public_wares(turn) if not counter_named(ware.name)]
    return [ware.name for ware in wares if _can_craft(mouse, ware)]


def craft(turn: Turn, mouse: Mouse, typed: str, edge: Edge = NO_EDGE) -> Card:
    question = CraftQuestion(
        characters=[mouse.id],
        slot=f"craft:{mouse.id}",
        scene=scene_of(turn, mouse.group),
        typed=typed,
        edge=edge,
    )
    return question.ask_or_go_ahead(turn)


class CraftQuestion(AskFirst, MouseOffer):
    """Asks before a mouse crafts a second costly item in one night."""

    kind = "winters-bones.craft-question"
    title = "Craft again tonight?"
    go_ahead_label = "Craft anyway"
    lapsed = f"That camp is behind you. Make another with {code('/camp')}."

    typed: str  # the item, as it was asked for
    edge: Edge

    def doubts(self, turn: Turn) -> list[str]:
        mouse = self.mouse(turn)
        wanted = _read_craftable(turn, mouse, self.typed)
        if mouse.craft_day != today(turn, mouse.group) or not _is_costly(turn, wanted):
            return []
        return [
            f"{mouse.name} has made one costly item tonight, and {wanted.name} would be another.",
            "The GM judges whether there are the time and the materials.",
        ]

    def go_ahead(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        turn.subjects.add(mouse.id)
        return _try_to_craft(turn, mouse, _read_craftable(turn, mouse, self.typed), self.edge)


def _is_costly(turn: Turn, wanted: Wanted) -> bool:
    """Nothing on a secret gear list counts as costly, as the question would tell of its price."""
    ware = listed_ware(turn, wanted.like or wanted.name)
    if ware is None or not is_public(turn, "gear"):
        return False
    return ware.rarity != "common" or (ware.price or 0) >= COSTLY_PRICE


def _read_craftable(turn: Turn, mouse: Mouse, typed: str) -> Wanted:
    """What was asked for. Refuses unless the mouse can craft that item now."""
    wanted = read_wanted(turn, mouse, typed)
    _refuse_uncraftable(turn, wanted.name)
    wanted.figures.refuse_treasure()
    if wanted.count > 1:
        raise Refusal(f"Each item takes a save of its own, so {code('/craft')} one at a time.")
    ware = listed_ware(turn, wanted.like or wanted.name)  # `50 ft rope` is as rare as Rope
    if ware and not _can_craft(mouse, ware):
        raise Refusal(
            f"{wanted.name} is {ware.rarity}, and only a Whiskersmith crafts more than common items."
        )
    _require_camp(turn, mouse, "craft")
    return wanted


def _try_to_craft(turn: Turn, mouse: Mouse, wanted: Wanted, edge: Edge) -> Card:
    warning = write_in_warning(lookalikes(turn, mouse, wanted.name))
    made = make_save(turn, mouse, "Handicraft", edge)
    result_lines = ["Nothing comes of it."]
    if made.passed:
        item = pack.new_item(turn, wanted)
        if item.is_unidentified:
            item.treasure = False  # treasure is found, and never made by the fire
        result_lines = [pack.gain(turn, mouse, item, MADE), *wanted.figure_lines()]
        if _is_costly(turn, wanted):
            mouse.craft_day = today(turn, mouse.group)
    card = save_card(f"Craft {wanted.name} · {mouse.name}", made, [*result_lines, warning])
    card.hint = "Crafting takes tools. The GM judges them."
    if listed_ware(turn, wanted.like or wanted.name) is None:
        card.footer = "That is not listed gear, so the GM judges whether it is common."
    return card


def _refuse_uncraftable(turn: Turn, name: str) -> None:
    if name == WAXBITS:
        command = "/sell"
    elif name == SUPPLIES:
        command = "/buy"
    elif name in resources(turn):
        command = "/gather"
    else:
        return
    raise Refusal(f"No mouse can craft {name}, which comes from {code(command)}.")


# The menus after a night's rest


def _campfire_slot(group: str) -> str:
    return f"campfire:{group}"


def _campfire_of(turn: Turn, mouse: Mouse) -> "Campfire | None":
    """The Campfire at which a mouse can work now, if there is such a Campfire."""
    fire = Campfire.in_slot(turn, _campfire_slot(mouse.group))
    if fire and mouse.id in fire.characters and not fire.obstacle(turn):
        return fire
    return None


def campfire_controls(turn: Turn, mouse: Mouse) -> list[Control]:
    """The menus for the work that a mouse can do now, for another card to carry."""
    fire = _campfire_of(turn, mouse)
    if fire is None:
        return []
    return fire.controls(turn)


def offer_campfire(turn: Turn, group: str) -> list[Control]:
    """Offer whatever work the night allows, and return the menus for the work."""
    workers = turn.members(Mouse, group)
    if not _has_a_broken_tent(turn, group):  # a mouse that only rested has no work but to mend a tent
        workers = [mouse for mouse in workers if _has_camped(turn, mouse)]
    if not workers:
        return []
    fire = Campfire(
        characters=[mouse.id for mouse in workers],
        slot=_campfire_slot(group),
        scene=scene_of(turn, group),
        group=group,
    )
    return fire.open(turn).controls(turn)


class Campfire(GroupOffer):
    """The evening's work. After only a plain rest, the only work is to mend a tent."""

    kind = "winters-bones.campfire"
    lapsed = f"That camp is behind you. Make another with {code('/camp')}."

    def controls(self, turn: Turn) -> list[Control]:
        controls: list[Control] = []
        repairs = {_menu_value(gear): label for label, gear in self._mendable(turn).items()}
        if repairs:
            controls.append(self.menu("Repair (Handicraft)", "repair", options_of(repairs)))
        crafts = {name: name for name in craftable(turn)}
        if crafts and self._anyone_has_camped(turn):
            controls.append(self.menu("Craft (Handicraft)", "craft", options_of(crafts)))
        return controls

    def show(self, turn: Turn) -> Card:
        line = "There is time to mend a tent."
        if self._anyone_has_camped(turn):
            line = "There is time to repair and to craft."
        return Card("By the fire", [line], controls=self.controls(turn))

    def answer(self, turn: Turn, answer: Answer) -> Card:
        mouse = self._worker(turn)
        turn.subjects.add(mouse.id)
        picked = "".join(answer.values)
        if answer.action == "craft":
            card = craft(turn, mouse, picked)
        else:
            card = _try_to_mend(turn, mouse, self._picked_gear(turn, picked))
        card.fresh = True
        return card

    def _workers(self, turn: Turn) -> list[Mouse]:
        return [mouse for mouse in turn.members(Mouse, self.group) if mouse.id in self.characters]

    def _anyone_has_camped(self, turn: Turn) -> bool:
        return any(_has_camped(turn, mouse) for mouse in self._workers(turn))

    def _worker(self, turn: Turn) -> Mouse:
        """The presser's own mouse does the work.

        For a GM with no mouse here, the best at Handicraft works, and a mouse that has camped is preferred.
        """
        workers = self._workers(turn)
        for mouse in turn.own(Mouse):
            if mouse in workers:
                return mouse
        if turn.is_gm and workers:
            return max(workers, key=lambda mouse: (_has_camped(turn, mouse), mouse.handicraft))
        raise Refusal("You have no mouse in this camp.")

    def _mendable(self, turn: Turn) -> dict[str, BrokenGear]:
        broken = broken_gear(turn, self.group)
        if self._anyone_has_camped(turn):
            return broken
        return {label: gear for label, gear in broken.items() if gear.item.is_tent}

    def _picked_gear(self, turn: Turn, value: str) -> BrokenGear:
        for gear in self._mendable(turn).values():
            if _menu_value(gear) == value:
                return gear
        raise Refusal(f"That is mended already, or gone. {code('/pending')} shows what is left to do.")


def _menu_value(gear: BrokenGear) -> str:
    return f"{gear.owner.id}:{gear.item.id}"
