"""The Inventory insert as a private panel, which shows the pack that its forms describe."""

from bot.core import item_labels, limits
from bot.core.card import MENU_SIZE, Blank, Card, Choice, Control, Form, FormField, Option, Reply
from bot.core.prompt import Answer, Personal
from bot.core.text import bold, clip, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, SUPPLIES, UNDEFINED
from bot.games.stonetop.gear import inventory, item_names, load, outfit
from bot.games.stonetop.gear.common_gear import common_arms, own_kit
from bot.games.stonetop.gear.kinds import listing_of
from bot.games.stonetop.gear.undefined_marks import undefined_words
from bot.games.stonetop.gear.unpacking import is_keepsake, stays_marked
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

SUPPLY_LINES = (SUPPLIES, "More supplies", "Even more supplies")
# The title of each menu, by its shelf, which is a heading of gear.toml. The shelf is also the menu's key.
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


def _load_limits(turn: Turn, who: Sheet) -> str:
    most = load.band_limits(turn, who)
    return f"Light to {most['light']}, normal to {most['normal']}, heavy to {most['heavy']}."


def _as_typed(who: Sheet, marks: list[Mark]) -> str:
    """Marks as a list that `outfit.read_list` can read again."""
    listed = ", ".join(item_names.write_mark(mark) for mark in outfit.marks_as_now(who, marks))
    return clip(listed, limits.NOTE)


class OutfitPanel(Personal):
    kind = "stonetop.outfit"
    version = 2
    draft = True
    form_actions = frozenset({"typed", "chosen"})

    who: str
    marks: list[Mark] = []

    def _preview(self, turn: Turn, who: Sheet) -> tuple[Sheet, outfit.Packing]:
        """A copy of the sheet with the marks packed. The sheet itself does not change until the Outfit."""
        preview = who.model_copy(deep=True)
        packing = outfit.mark_up(turn, preview, outfit.marks_as_now(who, self.marks))
        return preview, packing

    # The card

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        preview, packing = self._preview(turn, who)
        lines = outfit.pack_lines(turn, preview)
        lines += [reason.words(who.name) for reason in packing.not_owned]
        lines += [bold(problem) for problem in outfit.broken_limits(turn, preview, packing)]
        return Card(
            dotted("Outfit", who.name),
            lines,
            outcome=outfit.load_words(turn, preview),
            footer=f"{_load_limits(turn, who)} Up to {turn.campaign.one(Steading).allowance} small items.",
            controls=self._controls(who),
            private=True,
        )

    def _controls(self, who: Sheet) -> list[Control]:
        controls: list[Control] = [
            self.button("Choose gear", "choose"),
            self.button("Outfit", "done", "success"),
        ]
        if who.last_outfit:
            controls.append(self.button("Same as last time", "same", "secondary"))
        controls.append(self.button("Type a list", "type", "secondary"))
        controls.append(self.button("Cancel", "cancel", "secondary"))
        return controls

    # The forms

    def blank_form(self, turn: Turn, action: str) -> Form:
        who = turn.campaign.get(Sheet, self.who)
        if action == "typed":
            hint = "supplies x2, spear, 2 undefined, anvil (2 load), lucky stone (small)"
            blank = Blank("items", "What to bring", _as_typed(who, self.marks), hint, long=True)
            return self.form("Outfit", action, [blank])

        preview, _ = self._preview(turn, who)
        uses_in_supplies = inventory.capacity(turn, preview, SUPPLIES)
        fields: list[FormField] = [
            self._shelf_choice(turn, who, shelf, uses_in_supplies) for shelf in SHELVES
        ]
        fields.append(self._undefined_choice(turn, who))
        other_items = _as_typed(who, self._marks_in_no_menu(turn, who))
        fields.append(Blank("others", "Anything else", other_items, "anvil (2 load), lucky stone (small)"))
        return self.form(dotted("Outfit", who.name), action, fields)

    def _shelf_choice(self, turn: Turn, who: Sheet, shelf: str, uses_in_supplies: int) -> Choice:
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
        hint = f"Each ◇ is 1 load. {_load_limits(turn, who)}"
        if shelf == "small":
            hint = f"Up to {steading.allowance}. Any that you leave can be chosen on the road."
        return Choice(shelf, SHELVES[shelf], options, least=0, most=MENU_SIZE, hint=hint)

    def _undefined_choice(self, turn: Turn, who: Sheet) -> Choice:
        marked = sum(mark.count for mark in self.marks if mark.name == UNDEFINED)
        options = []
        for count in range(load.heavy_limit(turn, who) + 1):
            options.append(Option(str(count), undefined_words(UNDEFINED, count), chosen=count == marked))
        hint = "You choose it on the road, when you Have What You Need."
        return Choice("undefined", "Undefined load", options, hint=hint, as_menu=True)

    def _marks_in_no_menu(self, turn: Turn, who: Sheet) -> list[Mark]:
        """The marks that can only be typed, such as write-ins."""
        menu_labels = {UNDEFINED}
        for shelf in SHELVES:
            menu_labels.update(_shelf_items(turn, who, shelf))
        other_marks = []
        for label, marks in self._marks_by_label(who).items():
            if label not in menu_labels:
                other_marks += marks
        return other_marks

    # Answers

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
            case "choose":
                return self.blank_form(turn, "chosen")
            case "chosen":
                self._take_choices(turn, who, answer)
            case "type":
                return self.blank_form(turn, "typed")
            case "typed":
                self.marks = outfit.read_list(who, answer.typed["items"])
        return self.show(turn)

    def _take_choices(self, turn: Turn, who: Sheet, answer: Answer) -> None:
        """Change the marks to what the Choose gear form says."""
        for shelf in SHELVES:
            self._tick_shelf(turn, who, shelf, answer.chosen.get(shelf, []))
        [undefined_count] = answer.chosen["undefined"]
        self._replace_marks(who, UNDEFINED, Mark(name=UNDEFINED, count=int(undefined_count)))

        other_marks = self._marks_in_no_menu(turn, who)
        typed = answer.typed.get("others", "")
        if typed != _as_typed(who, other_marks):  # The form opened with those marks, so the text was edited.
            marks_in_menus = [mark for mark in self.marks if mark not in other_marks]
            self.marks = marks_in_menus + outfit.read_list(who, typed)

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
