"""The Inventory insert as a private panel."""

from bot.core import item_labels, limits
from bot.core.card import MENU_SIZE, Blank, Card, Control, Form, Menu, Option, Reply
from bot.core.prompt import Answer, Personal
from bot.core.text import bold, clip, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, SUPPLIES, UNDEFINED
from bot.games.stonetop.gear import inventory, item_names, load, outfit
from bot.games.stonetop.gear.common_gear import common_arms, own_kit
from bot.games.stonetop.gear.kinds import listing_of
from bot.games.stonetop.gear.unpacking import is_keepsake, stays_marked
from bot.games.stonetop.state import Item, Mark, Sheet
from bot.games.stonetop.steading_state import Steading

SUPPLY_LINES = (SUPPLIES, "More supplies", "Even more supplies")
# The title of each menu, by its shelf, which is a heading of gear.toml. The shelf is also the menu's action.
SHELVES = {
    "gear": "Supplies and gear",
    "arms": "Weapons, armor and special possessions",
    "small": "Small items",
}
_LONGEST_TRAITS = 90


def open_panel(turn: Turn, who: Sheet) -> Card:
    """The panel starts with what the sheet has marked now."""
    kept = stays_marked(who)
    marks = [_mark_for(item) for item in who.gear if item not in kept]
    if who.undefined:
        marks.append(Mark(name=UNDEFINED, count=who.undefined))
    slot = f"stonetop.outfit:{who.id}:{turn.actor.id}"
    return OutfitPanel(who=who.id, characters=[who.id], marks=marks, slot=slot).open(turn).show(turn)


def open_panel_of(turn: Turn, sheet_id: str) -> Card:
    return open_panel(turn, turn.controlled_character(Sheet, turn.campaign.get(Sheet, sheet_id).name))


def _mark_for(item: Item) -> Mark:
    """A possession is marked by its id, and plain gear by its listed name."""
    listed = listing_of(item)
    if listed and not is_keepsake(item):
        return Mark(name=listed.item.name, count=item.count)
    return Mark(name=item.name, item_id=item.id, count=item.count)


def _possessions_by_label(who: Sheet) -> dict[str, list[Item]]:
    """The special possessions that the panel can mark."""
    kept = stays_marked(who)
    owned = [item for item in who.possessions + who.gear if not item.immobile and item not in kept]
    return item_labels.by_label(item for item in owned if is_keepsake(item))


def _shelf_items(turn: Turn, who: Sheet, shelf: str) -> dict[str, Item]:
    """The items of one menu, by label. Possessions that the menu has no room for can still be typed."""
    by_label = {name: listed.item for name, listed in GEAR.items() if listed.shelf == shelf}
    if shelf == "arms":
        if not outfit.is_away_from_home(turn, who):
            by_label |= {name: arm.item for name, arm in common_arms(turn.campaign.one(Steading)).items()}
        by_label |= {label: lines[0] for label, lines in _possessions_by_label(who).items()}
        by_label |= {name: item for name, item in own_kit(who).items() if item.load or item.uses}
    return dict(list(by_label.items())[:MENU_SIZE])


def _menu_lines(label: str) -> tuple[str, ...]:
    """The insert has three lines for supplies, and one line for anything else."""
    if label == SUPPLIES:
        return SUPPLY_LINES
    return (label,)


class OutfitPanel(Personal):
    kind = "stonetop.outfit"
    version = 2
    draft = True

    who: str
    marks: list[Mark] = []

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        preview = who.model_copy(deep=True)  # the sheet itself does not change until Outfit is pressed
        packing = outfit.mark_up(turn, preview, outfit.marks_as_now(who, self.marks))
        lines = outfit.pack_lines(turn, preview)
        lines += [reason.words(who.name) for reason in packing.not_owned]
        lines += [bold(problem) for problem in outfit.broken_limits(turn, preview, packing)]

        most = load.band_limits(turn, who)
        footer = (
            f"Light to {most['light']}, normal to {most['normal']}, heavy to {most['heavy']}. "
            f"{turn.campaign.one(Steading).allowance} small items."
        )
        controls = self._controls(turn, who, inventory.capacity(turn, preview, SUPPLIES))
        return Card(dotted("Outfit", who.name), lines, footer=footer, controls=controls, private=True)

    def _controls(self, turn: Turn, who: Sheet, uses_in_supplies: int) -> list[Control]:
        controls: list[Control] = [self._shelf_menu(turn, who, shelf, uses_in_supplies) for shelf in SHELVES]
        controls.append(self._undefined_menu(turn, who))
        controls.append(self.button("Outfit", "done", "success"))
        if who.last_outfit:
            controls.append(self.button("Same as last time", "same"))
        controls.append(self.button("Type a list", "type", "secondary"))
        controls.append(self.button("Cancel", "cancel", "secondary"))
        return controls

    def _shelf_menu(self, turn: Turn, who: Sheet, shelf: str, uses_in_supplies: int) -> Menu:
        steading = turn.campaign.one(Steading)
        marks_by_label = self._marks_by_label(who)
        options = []
        for label, item in _shelf_items(turn, who, shelf).items():
            load_of_each = load.weight(turn, who, item) // item.count
            size = inventory.diamonds(load_of_each, "◇")
            if label == SUPPLIES:
                details = f"{uses_in_supplies} uses"
            else:
                details = clip(", ".join(inventory.traits(item, steading)), _LONGEST_TRAITS)
            marked = sum(mark.count for mark in marks_by_label.get(label, []))
            for index, line in enumerate(_menu_lines(label)):
                options.append(Option(line, line, dotted(size, details), chosen=index < marked))
        return self.menu(SHELVES[shelf], shelf, options, least=0, most=MENU_SIZE)

    def _undefined_menu(self, turn: Turn, who: Sheet) -> Menu:
        marked = sum(mark.count for mark in self.marks if mark.name == UNDEFINED)
        options = []
        for count in range(load.heavy_limit(turn, who) + 1):
            options.append(Option(str(count), f"{count} undefined", chosen=count == marked))
        return self.menu("Undefined load", "undefined", options)

    def blank_form(self, turn: Turn, action: str) -> Form:
        marks = outfit.marks_as_now(turn.campaign.get(Sheet, self.who), self.marks)
        listed = ", ".join(item_names.write_mark(mark) for mark in marks)
        hint = "supplies x2, spear, 2 undefined, anvil (2 load), lucky stone (small)"
        blank = Blank("items", "What to bring", clip(listed, limits.NOTE), hint, long=True)
        return self.form("Outfit", action, [blank])

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        who = turn.campaign.get(Sheet, self.who)
        match answer.action:
            case "done":
                self.close(turn)
                return outfit.outfit(turn, who, outfit.marks_as_now(who, self.marks))
            case "same":
                self.close(turn)
                return outfit.outfit(turn, who, outfit.last_time(turn, who))
            case "cancel":
                self.close(turn)
                return Card(dotted("Outfit", who.name), ["Nothing has changed."], private=True)
            case "type":
                return self.blank_form(turn, "typed")
            case "typed":
                self.marks = outfit.read_list(who, answer.typed["items"])
            case "undefined":
                self._replace_marks(who, UNDEFINED, Mark(name=UNDEFINED, count=int(answer.values[0])))
            case shelf:
                self._tick_shelf(turn, who, shelf, answer.values)
        return self.show(turn)

    def _tick_shelf(self, turn: Turn, who: Sheet, shelf: str, ticked: list[str]) -> None:
        marks_by_label = self._marks_by_label(who)
        owned_ids = {item.id for item in who.gear + who.possessions}
        for label, item in _shelf_items(turn, who, shelf).items():
            lines = _menu_lines(label)
            ticks = len([line for line in lines if line in ticked])
            marked = sum(mark.count for mark in marks_by_label.get(label, []))
            if ticks == min(marked, len(lines)):  # a typed count, such as 3 torches, outlives the menu
                continue
            mark = Mark(name=item.name, count=ticks)
            if item.id in owned_ids:
                mark.item_id = item.id
            self._replace_marks(who, label, mark)

    def _marks_by_label(self, who: Sheet) -> dict[str, list[Mark]]:
        """The marks that stand behind each label in the menus."""
        labels_by_id = {}
        for label, lines in _possessions_by_label(who).items():
            for item in lines:
                labels_by_id[item.id] = label
        by_label: dict[str, list[Mark]] = {}
        for mark in self.marks:
            by_label.setdefault(labels_by_id.get(mark.item_id, mark.name), []).append(mark)
        return by_label

    def _replace_marks(self, who: Sheet, label: str, new: Mark) -> None:
        replaced = self._marks_by_label(who).get(label, [])
        self.marks = [mark for mark in self.marks if mark not in replaced]
        if new.count:
            self.marks.append(new)
