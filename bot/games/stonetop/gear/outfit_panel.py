"""The Inventory insert as a private panel."""

from bot.core import limits
from bot.core.card import MENU_SIZE, Blank, Card, Control, Form, Menu, Option, Reply
from bot.core.prompt import Answer, Personal
from bot.core.text import bold, clip, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.books import GEAR, SUPPLIES, UNDEFINED
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.gear.common_gear import common_arms, own_kit
from bot.games.stonetop.gear.load import heavy_limit, weight
from bot.games.stonetop.gear.outfit import (
    is_keepsake,
    last_time,
    mark_up,
    outfit,
    pack_lines,
    resolve,
    stays_marked,
)
from bot.games.stonetop.state import Item, Mark, Sheet
from bot.games.stonetop.steading_state import Steading

SUPPLY_LINES = (SUPPLIES, "More supplies", "Even more supplies")
SHELVES = {
    "gear": "Supplies and gear",
    "arms": "Weapons, armor and special possessions",
    "small": "Small items",
}


def open_panel(turn: Turn, who: Sheet) -> Card:
    kept = stays_marked(who)
    marks = [Mark(name=item.name, count=item.count) for item in who.gear if item not in kept]
    marks += [Mark(name=UNDEFINED, count=who.undefined)] if who.undefined else []
    slot = f"stonetop.outfit:{who.id}:{turn.actor.id}"
    return OutfitPanel(who=who.id, characters=[who.id], marks=marks, slot=slot).open(turn).show(turn)


def open_panel_of(turn: Turn, key: str) -> Card:
    return open_panel(turn, turn.controlled_character(Sheet, turn.campaign.get(Sheet, key).name))


class OutfitPanel(Personal):
    kind = "stonetop.outfit"
    draft = True

    who: str
    marks: list[Mark] = []

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        preview = who.model_copy(deep=True)
        packing = mark_up(turn, preview, self.marks)
        heavy, allowance = heavy_limit(who), turn.campaign.one(Steading).allowance
        undefined = [
            Option(str(count), f"{count} undefined", chosen=count == self._count(UNDEFINED))
            for count in range(heavy + 1)
        ]
        controls: list[Control] = [
            *(self._shelf_menu(turn, who, shelf) for shelf in SHELVES),
            self.menu("Undefined load", "undefined", undefined),
            self.button("Outfit", "done", "success"),
            *([self.button("Same as last time", "same")] if who.last_outfit else []),
            self.button("Type a list", "type", "secondary"),
            self.button("Cancel", "cancel", "secondary"),
        ]
        return Card(
            dotted("Outfit", who.name),
            [*pack_lines(preview), *packing.warnings, *map(bold, packing.problems)],
            footer=f"Light to {heavy - 6}, normal to {heavy - 3}, heavy to {heavy}. {allowance} small items.",
            controls=controls,
            private=True,
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        listed = ", ".join(map(item_names.write_mark, self.marks))
        hint = "supplies x2, spear, 2 undefined, anvil (2 load), lucky stone (small)"
        blank = Blank("items", "What to bring", clip(listed, limits.NOTE), hint, long=True)
        return self.form("Outfit", action, [blank])

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        who = turn.campaign.get(Sheet, self.who)
        match answer.action:
            case "done" | "same":
                self.close(turn)
                return outfit(turn, who, self.marks if answer.action == "done" else last_time(turn, who))
            case "cancel":
                self.close(turn)
                return Card(dotted("Outfit", who.name), ["Nothing has changed."], private=True)
            case "type":
                return self.blank_form(turn, "typed")
            case "typed":
                self.marks = resolve(who, item_names.read_marks(answer.typed["items"]))
            case "undefined":
                self._set(UNDEFINED, int(answer.values[0]))
            case shelf:
                for name in self._shelf(turn, who, shelf):
                    ticks = SUPPLY_LINES if name == SUPPLIES else (name,)
                    count = sum(line in answer.values for line in ticks)
                    if count != min(self._count(name), len(ticks)):  # a typed count outlives the menu
                        self._set(name, count)
        return self.show(turn)

    def _count(self, name: str) -> int:
        return sum(mark.count for mark in self.marks if mark.name == name)

    def _set(self, name: str, count: int) -> None:
        self.marks = [mark for mark in self.marks if mark.name != name]
        self.marks += [Mark(name=name, count=count)] if count else []

    def _shelf(self, turn: Turn, who: Sheet, shelf: str) -> dict[str, Item]:
        """A menu's items. Possessions beyond its room can still be typed."""
        items = {name: listed.item for name, listed in GEAR.items() if listed.shelf == shelf}
        if shelf == "arms":
            items |= {name: arm.item for name, arm in common_arms(turn.campaign.one(Steading)).items()}
            kept = stays_marked(who)
            owned = [item for item in who.possessions + who.gear if not item.immobile and item not in kept]
            items |= {item.name: item for item in owned if is_keepsake(item)}
            items |= {name: item for name, item in own_kit(who).items() if item.load or item.uses}
        return dict(list(items.items())[:MENU_SIZE])

    def _shelf_menu(self, turn: Turn, who: Sheet, shelf: str) -> Menu:
        steading, options = turn.campaign.one(Steading), []
        for name, item in self._shelf(turn, who, shelf).items():
            size = inv.diamonds(weight(who, item) // item.count, "◇")
            about = dotted(size, clip(", ".join(inv.traits(item, steading)), 90))
            if name == SUPPLIES:
                about = dotted(size, f"{inv.capacity(who, SUPPLIES, steading)} uses")
            for at, line in enumerate(SUPPLY_LINES if name == SUPPLIES else (name,)):
                options.append(Option(line, line, about, chosen=self._count(name) > at))
        return self.menu(SHELVES[shelf], shelf, options, least=0, most=MENU_SIZE)
