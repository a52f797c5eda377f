"""Have What You Need: undefined marks, or a use of supplies, become something you had all along."""

from bot.core import items
from bot.core.card import Card, Control
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import SUPPLIES, UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear import inventory, item_names
from bot.games.stonetop.gear.changes import PackChanged
from bot.games.stonetop.gear.common_gear import own_kit
from bot.games.stonetop.gear.fetching import NotOwned, fetch
from bot.games.stonetop.gear.holdings import lines_like
from bot.games.stonetop.gear.load import weight
from bot.games.stonetop.gear.new_items import meant, owned_by
from bot.games.stonetop.gear.outfit import supplies_bonuses, supplies_note, veto_slot
from bot.games.stonetop.gear.pack_watch import PackWatch, pack_change_lines
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero, Item, Mark, Sheet
from bot.games.stonetop.steading_state import Steading

SIZES = {"0": "Small item", "1": "1 load", "2": "2 load"}  # the label of each button, by its load
_MOST_NAMES_SUGGESTED = 3


def have(turn: Turn, who: Sheet, typed: str, load: int | None = None) -> Card:
    return _produce(turn, who, item_names.read_mark(typed, load, owned=owned_by(who)))


def _produce(turn: Turn, who: Sheet, mark: Mark) -> Card:
    """Put the item in the pack, pay for it, and offer a veto. An unlisted item's load is asked first."""
    known_name, like = meant(who, mark, own_kit(who).values())
    if known_name in (UNDEFINED, UNDEFINED_SMALL) or not mark.count:
        raise Refusal("Name the thing that you had all along.")
    if known_name is None and mark.load is None:
        question = WhatLoad(
            mark=mark, like=like[:_MOST_NAMES_SUGGESTED], characters=[who.id], slot=f"stonetop.load:{who.id}"
        )
        return question.open(turn).show(turn)

    mark.name = known_name or mark.name
    watch = PackWatch(turn, who)
    fetched = fetch(turn, who, mark)
    veto = Veto(
        who=who.id,
        from_home=fetched.from_home,
        not_owned=fetched.not_owned,
        characters=[hero.id for hero in turn.in_play(Hero)],
        slot=veto_slot(who),
    )
    _pay(turn, who, fetched.items, veto)
    for item in fetched.items:
        for line in inventory.stow(who, who.gear, item):
            veto.produced.append(line.model_copy(update={"count": item.count}, deep=True))
    if mark.name == SUPPLIES:
        veto.supplies_bonuses = supplies_bonuses(turn)
    veto.pack_change = watch.change()
    return veto.open(turn).show(turn)


def _pay(turn: Turn, who: Sheet, wanted: list[Item], veto: "Veto") -> None:
    """Spend the marks and supplies that the items take, and note them on the veto."""
    veto.diamonds = sum(weight(turn, who, item) for item in wanted)
    if veto.diamonds > who.undefined:
        raise Refusal(
            f"Have What You Need: {inventory.names_of(wanted)} takes "
            f"{plural(veto.diamonds, 'undefined mark')}, and {who.name} has {who.undefined}. "
            f"Something found or given is added with {code('/item add')}."
        )

    small_items = items.total_count(item for item in wanted if not item.load)
    veto.circles = min(small_items, who.undefined_small)
    beyond_the_marks = small_items - veto.circles
    if turn.campaign.one(Steading).stashes.get(who.group):
        veto.from_stash = beyond_the_marks > 0
    else:
        veto.supplies = beyond_the_marks * who.heads  # every member of a group gets each item
    if veto.supplies > inventory.uses(who, SUPPLIES):
        raise Refusal(
            "Have What You Need: a small item takes an undefined small mark or 1 use of supplies (never "
            f"provisions), and {who.name} has too few. A friend can share supplies with {code('/item give')}."
        )

    who.undefined -= veto.diamonds
    who.undefined_small -= veto.circles
    inventory.spend(who, SUPPLIES, veto.supplies)


class WhatLoad(Personal):
    """Asks the size of an unlisted item. The load decides what the item costs, so it is never guessed."""

    kind = "stonetop.what_load"
    version = 2
    draft = True

    mark: Mark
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
        return _produce(turn, turn.campaign.get(Sheet, self.character_id), self.mark)


class Veto(Personal):
    """The GM or any player may say that an item could not have been there all along."""

    kind = "stonetop.veto"
    version = 2

    who: str
    produced: list[Item] = []  # copies of the new items, each with the id of its line in the pack
    from_home: int = 0  # how many of the items came from the special possessions
    not_owned: NotOwned | None = None
    supplies_bonuses: list[tuple[str, int]] = []
    pack_change: PackChanged | None = None

    # What was paid
    diamonds: int = 0  # undefined load
    circles: int = 0  # undefined small items
    supplies: int = 0
    from_stash: bool = False

    @property
    def subjects(self) -> list[str]:
        return [self.who]

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.who])

    def show(self, turn: Turn) -> Card:
        who, steading = turn.campaign.get(Sheet, self.who), turn.campaign.one(Steading)
        lines = [inventory.describe(item, steading) for item in self.produced]
        if self.from_stash:
            lines.append("From the stash.")
        if self.pack_change:
            lines += pack_change_lines(turn, who, self.pack_change)
        lines.append(supplies_note(self.supplies_bonuses))
        if self.not_owned:
            lines.append(self.not_owned.words(who.name))
        return Card(
            dotted("Have What You Need", who.name),
            lines,
            footer="Anyone may veto what could not have been there all along.",
            controls=[self.button("Veto", "veto", "secondary")],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        watch = PackWatch(turn, who)
        taken_back = self._take_back(who)
        name = taken_back[0].name
        # What came from the special possessions goes back there, and the rest is gone.
        for item in items.take(taken_back, taken_back, self.from_home):
            inventory.stow(who, who.possessions, item)
        who.undefined += self.diamonds
        who.undefined_small += self.circles
        inventory.pack(turn, who, SUPPLIES, self.supplies)
        self.close(turn)
        return Card(dotted("Vetoed", who.name), [f"No {name.lower()} after all.", *watch.lines()])

    def _take_back(self, who: Sheet) -> list[Item]:
        """Take the produced items out of the pack, unless any has been used or has left the pack."""
        taken = []
        for item in self.produced:
            newest_first = list(reversed(who.gear))
            taken += items.take(who.gear, lines_like(item, newest_first), item.count)
        are_all_there = items.total_count(taken) == items.total_count(self.produced)
        if not are_all_there or inventory.total_uses(taken) < inventory.total_uses(self.produced):
            raise Refusal(
                f"{self.produced[0].name} has been used or passed on since. "
                f"Take that back first, with {code('/undo change')}."
            )
        return taken
