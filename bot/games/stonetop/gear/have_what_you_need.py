"""Have What You Need: undefined marks, or a use of supplies, become something you had all along.

A holder is whoever produces the item: a sheet, or one member of a group.
"""

from bot.core import items
from bot.core.card import Card, Control
from bot.core.documents import Model
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import SUPPLIES, UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear import inventory, item_names
from bot.games.stonetop.gear.changes import PackChanged
from bot.games.stonetop.gear.common_gear import own_kit
from bot.games.stonetop.gear.fetching import HOW_TO_KEEP, Fetched, NotOwned, fetch
from bot.games.stonetop.gear.holdings import holder_named, lines_like
from bot.games.stonetop.gear.load import weight
from bot.games.stonetop.gear.new_items import meant, owned_by
from bot.games.stonetop.gear.outfit import supplies_note, veto_slot
from bot.games.stonetop.gear.pack_watch import PackWatch, pack_change_lines
from bot.games.stonetop.gear.undefined_marks import add_undefined_marks, marks_of_each, undefined_words
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.members import (
    MemberSheet,
    member_numbers,
    member_sheet,
    member_sheets,
    roster,
    some_or_all,
    stored_sheet,
)
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading_state import Steading

SIZES = {"0": "Small item", "1": "1 load", "2": "2 load"}  # the label of each button, by its load
_MOST_NAMES_SUGGESTED = 3


def have(turn: Turn, who: Sheet, typed: str, load: int | None = None, member: str | None = None) -> Card:
    """Each member that `member` names produces the item. By default, each member who has the marks does."""
    mark = item_names.read_mark(typed, load, owned=owned_by(who))
    return _produce(turn, who, mark, member_numbers(who, member))


def _produce(turn: Turn, who: Sheet, mark: Mark, member: str | None) -> Card:
    """Put the item in the pack, pay for it, and offer a veto. An unlisted item's load is asked first."""
    known_name, like = meant(who, mark, own_kit(who).values())
    if known_name in (UNDEFINED, UNDEFINED_SMALL) or not mark.count:
        raise Refusal("Name the thing that you had all along.")
    if known_name is None and mark.load is None:
        question = WhatLoad(
            mark=mark,
            member=member,
            like=like[:_MOST_NAMES_SUGGESTED],
            characters=[who.id],
            slot=f"stonetop.load:{who.id}",
        )
        return question.open(turn).show(turn)

    mark.name = known_name or mark.name
    holders = _holders(turn, who, mark, member)
    watch = PackWatch(turn, _sheet_to_watch(who, holders))
    veto = Veto(who=who.id, characters=[hero.id for hero in turn.in_play(Hero)], slot=veto_slot(who))
    for holder in holders:
        fetched = _fetch_for(turn, holder, mark)
        share = _pay(turn, holder, fetched.items)
        share.from_home = fetched.from_home
        for item in fetched.items:
            for line in inventory.stow(holder, holder.gear, item):
                share.produced.append(line.model_copy(update={"count": item.count}, deep=True))
        veto.shares.append(share)
        veto.not_owned = fetched.not_owned
    if mark.name == SUPPLIES:
        veto.supplies_bonuses = inventory.supplies_bonuses(turn, who)
    veto.pack_change = watch.change()
    return veto.open(turn).show(turn)


def _holders(turn: Turn, who: Sheet, mark: Mark, member: str | None) -> list[Sheet]:
    """Who produces the item. A group does so as one sheet whenever all its members can pay alike."""
    named = [member_sheet(who, body) for body in some_or_all(who, member)]
    if named[0] is not who or who.heads == 1:
        return named

    members = member_sheets(who)
    wanted = _fetch_for(turn, members[0], mark).items
    diamonds = sum(weight(turn, who, item) for item in wanted)
    if diamonds == 0 and len(set(marks_of_each(who, UNDEFINED_SMALL))) > 1:
        return members
    able = [sheet for sheet in members if sheet.undefined >= diamonds]
    if len(able) in (0, who.heads):
        return [who]
    if member:  # every member was named, so the first who lacks the marks is refused
        return members
    return able


def _fetch_for(turn: Turn, holder: Sheet, mark: Mark) -> Fetched:
    """Every member owns each of a group's possessions, so one member leaves the group's line in place."""
    if not isinstance(holder, MemberSheet):
        return fetch(turn, holder, mark)
    copies = [item.model_copy(deep=True) for item in holder.possessions]
    fetched = fetch(turn, holder.model_copy(update={"possessions": copies}), mark)
    return fetched._replace(from_home=0)


def _sheet_to_watch(who: Sheet, holders: list[Sheet]) -> Sheet:
    """The sheet whose figures the card shows: a lone holder's, or else the whole group's."""
    if len(holders) == 1:
        return holders[0]
    return who


class Share(Model):
    """What one holder produced, and what the holder paid."""

    member: int | None = None  # the member's number, if the holder is one member of a group
    produced: list[Item] = []  # copies of the new items, each with the id of its line in the pack
    from_home: int = 0  # how many of the items came from the special possessions
    diamonds: int = 0  # undefined load
    circles: int = 0  # undefined small items
    supplies: int = 0
    from_stash: bool = False

    def holder(self, who: Sheet) -> Sheet:
        if self.member is None:
            return who
        return holder_named(who, str(self.member))


def _pay(turn: Turn, holder: Sheet, wanted: list[Item]) -> Share:
    """Spend the marks and supplies that the items take."""
    share = Share(diamonds=sum(weight(turn, holder, item) for item in wanted))
    if isinstance(holder, MemberSheet):
        share.member = holder.number
    if share.diamonds > holder.undefined:
        raise Refusal(
            f"{inventory.names_of(wanted)} takes "
            f"{plural(share.diamonds, 'undefined mark')}, and {holder.name} has {holder.undefined}. "
            f"Something found or given is added with {code('/item add')}."
        )

    small_items = items.total_count(item for item in wanted if not item.load)
    share.circles = min(small_items, holder.undefined_small)
    beyond_the_marks = small_items - share.circles
    if turn.campaign.one(Steading).stashes.get(holder.group):
        share.from_stash = beyond_the_marks > 0
    else:
        share.supplies = beyond_the_marks * holder.heads  # every member of a group gets each item
    payer = stored_sheet(holder)  # a group pools its supplies
    if share.supplies > inventory.uses(payer, SUPPLIES):
        raise Refusal(
            "A small item takes an undefined small mark or 1 use of supplies (never "
            f"provisions), and {holder.name} has too few. "
            f"A friend can share supplies with {code('/item give')}."
        )

    add_undefined_marks(holder, UNDEFINED, -share.diamonds)
    add_undefined_marks(holder, UNDEFINED_SMALL, -share.circles)
    inventory.spend(payer, SUPPLIES, share.supplies)
    return share


class WhatLoad(Personal):
    """Asks the size of an unlisted item. The load decides what the item costs, so it is never guessed."""

    kind = "stonetop.what_load"
    version = 2
    draft = True

    mark: Mark
    member: str | None = None  # the numbers of the members who were named
    like: list[str] = []  # known names that the typed name may be short for

    def show(self, turn: Turn) -> Card:
        controls: list[Control] = [self.button(label, load) for load, label in SIZES.items()]
        for index, name in enumerate(self.like):
            controls.append(self.button(f"I meant: {name}", f"meant:{index}", "secondary"))
        controls.append(self.button("Cancel", "cancel", "secondary"))
        return Card(
            dotted("Have What You Need", turn.campaign.get(Sheet, self.character_id).name),
            [f"“{self.mark.name}” is not listed. How big is it?"],
            controls=controls,
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        match answer.action.split(":"):
            case ["cancel"]:
                return Card("Have What You Need", ["Nothing has changed."], private=True)
            case ["meant", index]:
                self.mark.name = self.like[int(index)]
            case _:
                self.mark.load = int(answer.action)
        return _produce(turn, turn.campaign.get(Sheet, self.character_id), self.mark, self.member)


class Veto(Personal):
    """The GM or any player may say that an item could not have been there all along."""

    kind = "stonetop.veto"
    version = 2

    who: str
    shares: list[Share] = []  # every share has the same items
    not_owned: NotOwned | None = None
    supplies_bonuses: list[tuple[str, int]] = []
    pack_change: PackChanged | None = None

    @property
    def subjects(self) -> list[str]:
        return [self.who]

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.who])
        if obstacle:
            return obstacle
        numbers = [None, *(member.number for member in roster(turn.campaign.get(Sheet, self.who)))]
        if any(share.member not in numbers for share in self.shares):
            return "That member is no longer in the group."
        return ""

    def show(self, turn: Turn) -> Card:
        who, steading = turn.campaign.get(Sheet, self.who), turn.campaign.one(Steading)
        holders = [share.holder(who) for share in self.shares]
        watched = _sheet_to_watch(who, holders)
        produced = self.shares[0].produced
        lines = list(dict.fromkeys(inventory.traits_line(item, steading) for item in produced))
        member_names = [holder.member.name for holder in holders if isinstance(holder, MemberSheet)]
        if len(member_names) > 1:
            lines.append(f"For each of {listing(member_names)}.")
            lines.append(_cost_in_all(self.shares))
        if any(share.from_stash for share in self.shares):
            lines.append("From the stash.")
        if self.pack_change and len(member_names) <= 1:
            lines += pack_change_lines(turn, watched, self.pack_change)
        lines.append(supplies_note(self.supplies_bonuses))
        hint = "Anyone may veto what could not have been there all along."
        if self.not_owned:
            lines.append(self.not_owned.words(who.name))
        if self.not_owned and self.not_owned.reason != "common here":
            hint = HOW_TO_KEEP
        return Card(
            dotted("Have What You Need", watched.name),
            lines,
            outcome=inventory.names_of(produced),
            hint=hint,
            controls=[self.button("Veto", "veto", "secondary")],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        holders = [share.holder(who) for share in self.shares]
        watched = _sheet_to_watch(who, holders)
        watch = PackWatch(turn, watched)
        for holder, share in zip(holders, self.shares, strict=True):
            taken_back = _take_back(holder, share.produced)
            name = taken_back[0].name
            # What came from the special possessions goes back there, and the rest is gone.
            for item in items.take(taken_back, taken_back, share.from_home):
                inventory.stow(who, who.possessions, item)
            add_undefined_marks(holder, UNDEFINED, share.diamonds)
            add_undefined_marks(holder, UNDEFINED_SMALL, share.circles)
            inventory.pack(turn, _takes_the_refund(who, holder), SUPPLIES, share.supplies)
        self.close(turn)
        return Card(dotted("Vetoed", watched.name), watch.lines(), outcome=f"No {name.lower()} after all")


def _cost_in_all(shares: list[Share]) -> str:
    """What several members of a group paid between them. The group's own figures would not show it."""
    costs = []
    diamonds = sum(share.diamonds for share in shares)
    circles = sum(share.circles for share in shares)
    supplies = sum(share.supplies for share in shares)
    if diamonds:
        costs.append(undefined_words(UNDEFINED, diamonds))
    if circles:
        costs.append(undefined_words(UNDEFINED_SMALL, circles))
    if supplies:
        costs.append(f"{plural(supplies, 'use')} of supplies")
    if not costs:
        return ""
    return f"In all, that takes {listing(costs)}."


def _takes_the_refund(who: Sheet, holder: Sheet) -> Sheet:
    """Supplies go back to a group's pool if the group has a pool, and otherwise to the holder."""
    if any(inventory.food_of(item) == SUPPLIES for item in who.gear):
        return who
    return holder


def _take_back(holder: Sheet, produced: list[Item]) -> list[Item]:
    """Take the produced items out of the pack, unless any has been used or has left the pack."""
    taken = []
    for item in produced:
        newest_first = list(reversed(holder.gear))
        taken += items.take(holder.gear, lines_like(item, newest_first), item.count)
    are_all_there = items.total_count(taken) == items.total_count(produced)
    if not are_all_there or inventory.total_uses(taken) < inventory.total_uses(produced):
        raise Refusal(
            f"{produced[0].name} has been used or passed on since. "
            f"Take that back first, with {code('/undo change')}."
        )
    return taken
