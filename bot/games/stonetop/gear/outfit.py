"""Outfit: mark load diamonds and small items, on gear or as undefined."""

from dataclasses import dataclass, field

from bot.core import limits, names
from bot.core.card import Card, Tone
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, listing, signed
from bot.core.turn import Turn
from bot.games.stonetop import effects, features
from bot.games.stonetop.content.books import (
    COPPERS,
    GEAR,
    PROVISIONS,
    SUPPLIES,
    UNDEFINED,
    UNDEFINED_SMALL,
    is_printed,
)
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.gear.common_gear import common_gear, own_kit
from bot.games.stonetop.gear.load import BANDS, band, heavy_limit, load_figure, total_load
from bot.games.stonetop.state import Item, Mark, Sheet
from bot.games.stonetop.steading_state import Steading

IF_THEIRS = f"It is not kept once unpacked; if it is theirs, {code('/item edit field:owned')} says so."


def resolve(who: Sheet, marks: list[Mark]) -> list[Mark]:
    """Typed marks under their proper names. A write-in needs its load."""
    resolved = []
    for mark in marks:
        hint = f"To write it in, give its load: “{mark.name} (1 load)” or “{mark.name} (small)”."
        name = item_names.identify(mark, [*who.gear, *who.possessions, *own_kit(who).values()], hint)
        if name is None and mark.load is None:
            raise Refusal(f"“{mark.name}” is not on the Inventory insert. {hint}")
        resolved.append(mark.model_copy(update={"name": name or mark.name}))
    return resolved


def is_keepsake(item: Item) -> bool:
    """Whether it stays as a special possession once unmarked. Food and plain insert gear do not."""
    if item.name in inv.FOODS:
        return False
    if item.name == COPPERS and item.loot:
        return True
    worn = {"count", "uses", "marked", "loot", "load"}
    plain = is_printed(item.name) and item.model_dump(exclude=worn) == GEAR[item.name].item.model_dump(
        exclude=worn
    )
    return not plain


def is_theirs_to_keep(item: Item) -> bool:
    """Packing a special item does not make it theirs."""
    return is_keepsake(item) and not item.unowned


def clear_marks(who: Sheet, keeping: list[Item]) -> list[Item]:
    """Unmark everything else. Returns what went among the special possessions."""
    returned = [name for name in own_kit(who) if not any(item.loot for item in inv.carried(who, name))]
    keepsakes = [
        item
        for item in who.gear
        if is_theirs_to_keep(item) and item not in keeping and item.name not in returned
    ]
    for item in keepsakes:
        if len(who.possessions) < limits.ITEMS:
            item.loot = item.name == COPPERS
            inv.stow(who.possessions, item)
        else:  # with no room at home it stays marked, and holds nobody up
            keeping = [*keeping, item]
    who.gear, who.undefined, who.undefined_small = keeping, 0, 0
    return keepsakes


def stays_marked(who: Sheet) -> list[Item]:
    """What was picked up on the road survives a second Outfit there."""
    return [item for item in who.gear if item.name == PROVISIONS or (item.loot and who.afield)]


def fetch(turn: Turn, who: Sheet, mark: Mark) -> tuple[list[Item], str]:
    """The items for a mark, from the special possessions first, and a warning if they need one."""
    if mark.name == PROVISIONS:
        raise Refusal(
            f"Provisions come from {code('/forage')} or {code('/item add')}. Food from home is supplies."
        )
    owned = [item for item in who.possessions if names.same(item.name, mark.name)]
    items, warning = inv.take(who.possessions, reversed(inv.emptiest_first(owned)), mark.count), ""
    if missing := mark.count - sum(item.count for item in items):
        new, warning = _new_item(turn, who, mark, items + inv.carried(who, mark.name))
        made = {"count": missing, "loot": False, "unowned": bool(warning)}
        items.append(new.model_copy(update=made, deep=True))
    if mark.load is not None:
        for item in items:
            item.load, item.immobile = mark.load, False
    if any(item.immobile for item in items):
        raise Refusal(
            f"{mark.name} is not for carrying, unless you give it a load: “{mark.name} (2 load)”."
            + ("" if owned else f" {code('/item add')} notes it under Other things.")
        )
    return items, warning


def _new_item(turn: Turn, who: Sheet, mark: Mark, alike: list[Item]) -> tuple[Item, str]:
    """Something beyond what they own, and a warning unless it is there for the taking."""
    new = item_names.make(mark.name)
    if mark.name == SUPPLIES:
        new.uses = inv.capacity(who, SUPPLIES, turn.campaign.one(Steading))
        if (mark.uses or 0) > new.uses * mark.count:
            raise Refusal(
                f"Supplies are marked by the diamond, at {new.uses} uses each, as in “supplies x2”."
            )
    if is_printed(mark.name):
        return new, ""
    if common := common_gear(who, turn.campaign.one(Steading)).get(mark.name):
        return common.item, common.why
    if mark.name in GEAR:
        return new, f"{mark.name} is a special item, and takes Trade & Barter. {IF_THEIRS}"
    if alike:
        return alike[0], f"That is more {mark.name} than {who.name} owned, so the GM decides. {IF_THEIRS}"
    new.uses = mark.uses
    return new, ""


@dataclass
class Packing:
    """How an Outfit came out."""

    small: int = 0
    kept: list[Item] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def always_packed(who: Sheet) -> list[Item]:
    """What a move puts in every pack, taking no room."""
    return [item for entry in features.held(who) for item in entry.packs]


def pack_afresh(who: Sheet, item: Item) -> None:
    for items in (who.gear, who.possessions):
        items[:] = [other for other in items if other.name != item.name]
    inv.stow(who.gear, item.model_copy(deep=True))


def mark_up(turn: Turn, who: Sheet, marks: list[Mark]) -> Packing:
    """Replace what is marked, and say if that breaks a limit."""
    steading = turn.campaign.one(Steading)
    packing = Packing(kept=stays_marked(who))
    clear_marks(who, list(packing.kept))
    packing.kept = [item.model_copy() for item in packing.kept]
    kept_load, already = total_load(who), [item.model_copy() for item in packing.kept]
    free = [item.name for item in always_packed(who)]
    for mark in (mark for mark in marks if mark.name not in free):
        # Naming loot that stays marked does not make a second one.
        same = inv.take(already, [item for item in already if item.name == mark.name], mark.count)
        count = mark.count - sum(item.count for item in same)
        if mark.name == UNDEFINED and mark.load != 0:
            who.undefined += count
        elif mark.name in (UNDEFINED, UNDEFINED_SMALL):
            packing.small += count
            who.undefined_small += count
        elif count:
            items, warning = fetch(turn, who, mark.model_copy(update={"count": count}))
            packing.warnings.append(warning)
            for item in items:
                packing.small += 0 if item.load else item.count
                inv.stow(who.gear, item)
    who.undefined_small += max(steading.allowance - packing.small, 0)
    for item in always_packed(who):
        pack_afresh(who, item)

    if total_load(who) > max(heavy_limit(who), kept_load):
        kept = f", with {kept_load} of loot and provisions" if kept_load else ""
        packing.problems.append(
            f"That is {total_load(who)} load{kept}. Outfit stops at {heavy_limit(who)}, a heavy load."
        )
    if packing.small > steading.allowance:
        packing.problems.append(
            f"That is {packing.small} small items. Outfit allows {steading.allowance} "
            f"(4 {signed(steading.stat('Prosperity'))} Prosperity); bring supplies to have more."
        )
    return packing


def pack_lines(who: Sheet) -> list[str]:
    """What is marked, in a few lines."""
    large = inv.names_of(item for item in who.gear if item.load)
    small = inv.names_of(item for item in who.gear if not item.load)
    each = "each" if who.heads > 1 else ""
    return [
        dotted(f"Load {load_figure(who)} {each}".strip(), inv.food_figures(who), f"Armor {inv.armor(who)}"),
        _marked("◆", large, who.undefined),
        _marked("● Small:", small, who.undefined_small),
    ]


def supplies_note(turn: Turn) -> str:
    parts = effects.parts("supplies.uses", turn.campaign.one(Steading))
    return dotted(*(f"{cause}: {signed(uses)} use in each diamond of supplies" for cause, uses in parts))


def _marked(start: str, named: str, undefined: int) -> str:
    listed = ", ".join(filter(None, [named, f"{undefined} undefined" if undefined else ""]))
    return f"{start} {listed}" if listed else ""


def veto_slot(who: Sheet) -> str:
    return f"stonetop.veto:{who.id}"


def outfit(turn: Turn, who: Sheet, marks: list[Mark]) -> Card:
    packing = mark_up(turn, who, marks)
    if packing.problems:
        raise Refusal(" ".join(packing.problems))
    who.last_outfit, who.afield = marks, True
    for veto in turn.campaign.having(Prompt, "slot", veto_slot(who)):  # its marks are gone
        veto.lapse(turn)
    effect = BANDS[band(who)]
    stranded = who.days_out and not turn.campaign.one(Steading).stashes.get(who.group)
    followers = [one.name for one in turn.followers(Sheet, who) if one.mouths and not one.afield]
    return Card(
        dotted("Outfit", who.name),
        [
            *pack_lines(who),
            supplies_note(turn) if inv.uses(who, SUPPLIES) else "",
            f"{who.name} is {effect}." if effect else "",
            f"Kept from the road: {inv.names_of(packing.kept)}." if packing.kept else "",
            *packing.warnings,
            "Outfitting on the road takes a friendly community or a stash." if stranded else "",
        ],
        footer=f"Followers Outfit too: {listing(followers)}."
        if followers
        else "The GM may ask where it all came from.",
        tone=Tone.GOOD,
    )


def outfit_typed(turn: Turn, who: Sheet, typed: str) -> Card:
    if names.fold(typed) in ("same", "same as last time"):
        return outfit(turn, who, last_time(turn, who))
    if names.fold(typed) in ("none", "nothing"):
        return outfit(turn, who, [])
    if not (marks := item_names.read_marks(typed)):
        raise Refusal("List what to bring, as in “supplies x2, spear, 2 undefined”, or say “nothing”.")
    return outfit(turn, who, resolve(who, marks))


def last_time(turn: Turn, who: Sheet) -> list[Mark]:
    """The last Outfit, without the possessions that have since been lost."""
    if not who.last_outfit:
        raise Refusal(f"{who.name} has not Outfitted before. List what to bring with {code('/outfit')}.")
    there = {UNDEFINED, UNDEFINED_SMALL, *(item.name for item in who.gear + who.possessions)}
    there.update(common_gear(who, turn.campaign.one(Steading)))
    return [mark for mark in who.last_outfit if is_printed(mark.name) or mark.name in there]
