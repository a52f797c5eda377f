"""Outfit: mark load diamonds and small items, on gear or as undefined."""

from dataclasses import dataclass, field

from bot.core import items, names
from bot.core.card import Card, Shortcut, Tone
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, listing, signed
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.content.listed_gear import SUPPLIES, UNDEFINED, UNDEFINED_SMALL, is_printed
from bot.games.stonetop.gear import inventory, item_names, load
from bot.games.stonetop.gear.common_gear import common_gear, is_common_arm, own_kit
from bot.games.stonetop.gear.fetching import HOW_TO_KEEP, NotOwned, fetch
from bot.games.stonetop.gear.holdings import lines_for_mark
from bot.games.stonetop.gear.undefined_marks import undefined_words
from bot.games.stonetop.gear.unpacking import clear_marks, clear_members_marks, is_keepsake, stays_marked
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

_MOST_FOLLOWER_BUTTONS = 3


def read_list(who: Sheet, typed: str) -> list[Mark]:
    """A typed list as marks under their proper names. A write-in needs its load."""
    owned = who.gear + who.possessions
    marks = item_names.read_marks(typed, owned)
    for mark in marks:
        hint = f"To write it in, give its load: “{mark.name} (1 load)” or “{mark.name} (small)”."
        known_name = item_names.identify(mark, [*owned, *own_kit(who).values()], hint)
        if known_name is None and mark.load is None:
            raise Refusal(f"“{mark.name}” is not on the Inventory insert. {hint}")
        mark.name = known_name or mark.name
    return marks


@dataclass
class Packing:
    """How an Outfit came out."""

    kept: list[Item]  # the loot and provisions that stayed marked
    kept_load: int  # the load of the items in `kept`
    marks: list[Mark] = field(default_factory=list)  # each with the id of the line that it became
    small_items: int = 0
    not_owned: list[NotOwned] = field(default_factory=list)


def always_packed(who: Sheet) -> list[Item]:
    """What a move puts in every pack, taking no room."""
    packed_items = []
    for entry in features.held(who):
        packed_items += entry.packs
    return packed_items


def pack_afresh(who: Sheet, pattern: Item) -> None:
    """Put an item that a move supplies in the pack, as good as new. An item already owned keeps its edits."""
    owned = [item for item in who.gear + who.possessions if item.kind == pattern.kind]
    for item in owned:
        items.remove_line(who.list_holding(item), item)
    item = pattern.fresh_copy()
    if owned:
        item = owned[0]
        item.uses, item.marked, item.loot = pattern.uses, 0, False
    inventory.stow(who, who.gear, item)


def is_away_from_home(turn: Turn, who: Sheet) -> bool:
    """Whether an Outfit would be made somewhere other than the steading: the group has been travelling."""
    return any(sheet.days_out for sheet in (who, *turn.members(Sheet, who.group)))


def mark_up(turn: Turn, who: Sheet, marks: list[Mark]) -> Packing:
    """Replace what a sheet has marked. `broken_limits` says whether the result is allowed."""
    who.outfitted_away = is_away_from_home(turn, who)
    # Away from home, the steading's weapons that were brought along can be packed again, but no others.
    arms_brought = []
    if who.outfitted_away:
        steading = turn.campaign.one(Steading)
        unmarked = [item for item in who.gear if item not in stays_marked(who)]
        arms_brought = [item for item in unmarked if item.unowned and is_common_arm(item, steading)]

    clear_marks(who, stays_marked(who))
    clear_members_marks(who)
    who.possessions += arms_brought
    packing = _pack_marks(turn, who, marks)
    arm_ids = {item.id for item in arms_brought}
    left_behind = [item for item in who.possessions if item.id in arm_ids]
    for item in left_behind:
        items.remove_line(who.possessions, item)
    return packing


def _pack_marks(turn: Turn, who: Sheet, marks: list[Mark]) -> Packing:
    """Fill a pack whose marks have been cleared."""
    kept = [item.model_copy() for item in stays_marked(who)]
    packing = Packing(kept=kept, kept_load=load.total_load(turn, who))
    kept_but_not_named = [item.model_copy() for item in kept]

    # What a move always packs is added at the end, so a mark that names such an item packs nothing.
    free_items = always_packed(who)
    free_kinds = {item.kind for item in free_items}
    free_items += [item for item in who.gear + who.possessions if item.kind in free_kinds]
    for asked in marks:
        mark = asked.model_copy()
        packing.marks.append(mark)
        if lines_for_mark(mark, free_items):
            continue
        # Naming loot that stays marked does not pack a second copy of the loot.
        already_marked = items.take(kept_but_not_named, lines_for_mark(mark, kept_but_not_named), mark.count)
        _pack_mark(turn, who, mark, mark.count - items.total_count(already_marked), packing)

    # The small items that are allowed and were not named stay undefined.
    who.undefined_small += max(turn.campaign.one(Steading).allowance - packing.small_items, 0)
    for pattern in always_packed(who):
        pack_afresh(who, pattern)
    return packing


def _pack_mark(turn: Turn, who: Sheet, mark: Mark, count: int, packing: Packing) -> None:
    """Pack `count` of what a mark names, and note on the mark which line of the pack it became."""
    is_small = mark.load == 0
    if mark.name == UNDEFINED and not is_small:
        who.undefined += count
        return
    if mark.name in (UNDEFINED, UNDEFINED_SMALL):
        who.undefined_small += count
        packing.small_items += count
        return
    if count == 0:
        return

    fetched = fetch(turn, who, mark.model_copy(update={"count": count}))
    if fetched.not_owned:
        packing.not_owned.append(fetched.not_owned)
    lines = []
    for item in fetched.items:
        if not item.load:
            packing.small_items += item.count
        lines += inventory.stow(who, who.gear, item)
    mark.item_id = lines[0].id


def broken_limits(turn: Turn, who: Sheet, packing: Packing) -> list[str]:
    """A sentence for each limit that an Outfit breaks."""
    steading = turn.campaign.one(Steading)
    total, limit = load.total_load(turn, who), load.heavy_limit(turn, who)
    problems = []
    # Loot alone may be over the limit. An Outfit that adds no load to the loot is then allowed.
    if total > max(limit, packing.kept_load):
        carried = f"{total} load"
        if packing.kept_load:
            carried += f", with {packing.kept_load} of loot and provisions"
        problems.append(f"That is {carried}. Outfit stops at {limit}, a heavy load.")
    if packing.small_items > steading.allowance:
        problems.append(
            f"That is {packing.small_items} small items. Outfit allows {steading.allowance} "
            f"(4 {signed(steading.stat('Prosperity'))} Prosperity); bring supplies to have more."
        )
    return problems


def load_words(turn: Turn, who: Sheet) -> str:
    """`Load 4 (normal)`, or for a group `Load 4 (normal) each`."""
    words = f"Load {load.load_figure(turn, who)}"
    if who.heads > 1:
        return f"{words} each"
    return words


def pack_lines(turn: Turn, who: Sheet) -> list[str]:
    """The food and armor, then what is marked with diamonds, and then the small items."""
    heavy_items = [item for item in who.gear if item.load]
    small_items = [item for item in who.gear if not item.load]
    return [
        dotted(inventory.food_figures(who), f"Armor {inventory.armor(turn, who)}"),
        _marked_line("◆", heavy_items, UNDEFINED, who.undefined),
        _marked_line("●", small_items, UNDEFINED_SMALL, who.undefined_small),
    ]


def _marked_line(bullet: str, lines: list[Item], undefined_name: str, undefined_count: int) -> str:
    marked = []
    if lines:
        marked.append(inventory.names_of(lines))
    if undefined_count:
        marked.append(undefined_words(undefined_name, undefined_count))
    if not marked:
        return ""
    return f"{bullet} {', '.join(marked)}"


def supplies_note(added_uses: list[tuple[str, int]]) -> str:
    return dotted(*(f"{cause}: {signed(uses)} use in each diamond of supplies" for cause, uses in added_uses))


def veto_slot(who: Sheet) -> str:
    return f"stonetop.veto:{who.id}"


def outfit(turn: Turn, who: Sheet, marks: list[Mark]) -> Card:
    packing = mark_up(turn, who, marks)
    problems = broken_limits(turn, who, packing)
    if problems:
        raise Refusal(" ".join(problems))
    who.last_outfit, who.afield = packing.marks, True
    # An open veto lapses, because the marks that the veto would restore are gone.
    for veto in turn.campaign.having(Prompt, "slot", veto_slot(who)):
        veto.lapse(turn)
    return _outfit_card(turn, who, packing)


def _outfit_card(turn: Turn, who: Sheet, packing: Packing) -> Card:
    lines = pack_lines(turn, who)
    effect_of_load = load.effect_of_load(turn, who)
    if effect_of_load:
        lines.append(f"{who.name} is {effect_of_load}.")
    if packing.kept:
        lines.append(f"Kept from the road: {inventory.names_of(packing.kept)}.")
    lines += [reason.words(who.name) for reason in packing.not_owned]
    if who.days_out and not turn.campaign.one(Steading).stashes.get(who.group):
        lines.append("Outfitting on the road takes a friendly community or a stash.")

    card = Card(dotted("Outfit", who.name), lines, outcome=load_words(turn, who), tone=Tone.GOOD)
    if inventory.uses(who, SUPPLIES):
        card.working.append(supplies_note(inventory.supplies_bonuses(turn, who)))

    followers = turn.followers(Sheet, who)
    still_to_outfit = [follower for follower in followers if follower.mouths and not follower.afield]
    if still_to_outfit:
        card.footer = f"Followers Outfit too: {listing(follower.name for follower in still_to_outfit)}."
    else:
        card.hint = "The GM may ask where it all came from."
    if any(not_owned.reason != "common here" for not_owned in packing.not_owned):
        card.hint = HOW_TO_KEEP
    for follower in still_to_outfit[:_MOST_FOLLOWER_BUTTONS]:
        card.controls.append(Shortcut(dotted("Outfit", follower.name), "outfit", follower.id))
    return card


def outfit_typed(turn: Turn, who: Sheet, typed: str) -> Card:
    if names.fold(typed) in ("same", "same as last time"):
        return outfit(turn, who, last_time(turn, who))
    if names.fold(typed) in ("none", "nothing"):
        return outfit(turn, who, [])
    marks = read_list(who, typed)
    if not marks:
        raise Refusal("List what to bring, as in “supplies x2, spear, 2 undefined”, or say “nothing”.")
    return outfit(turn, who, marks)


def last_time(turn: Turn, who: Sheet) -> list[Mark]:
    """The marks of the last Outfit, without the possessions that have since been lost."""
    if not who.last_outfit:
        raise Refusal(f"{who.name} has not Outfitted before. List what to bring with {code('/outfit')}.")
    there_for_the_taking = {UNDEFINED, UNDEFINED_SMALL, *common_gear(who, turn.campaign.one(Steading))}
    marks = []
    for mark in marks_as_now(who, who.last_outfit):
        is_still_owned = bool(lines_for_mark(mark, who.gear + who.possessions))
        if is_still_owned and not is_printed(mark.name):
            mark.uses = None  # a possession is packed with the uses that it has left
        if is_still_owned or is_printed(mark.name) or mark.name in there_for_the_taking:
            marks.append(mark)
    return marks


def marks_as_now(who: Sheet, marks: list[Mark]) -> list[Mark]:
    """Copies of stored marks. A mark for a possession follows that possession through any edit."""
    keepsakes = {item.id: item for item in who.gear + who.possessions if is_keepsake(item)}
    current_marks = []
    for mark in marks:
        item = keepsakes.get(mark.item_id)
        # A mark follows its possession only while the sheet owns as many as the mark asks for.
        if item and items.total_count(lines_for_mark(mark, list(keepsakes.values()))) >= mark.count:
            current_marks.append(mark.model_copy(update={"name": item.name, "tags": [], "uses": None}))
        else:
            current_marks.append(mark.model_copy(update={"item_id": ""}))
    return current_marks
