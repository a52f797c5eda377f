"""Have What You Need: undefined marks, or a use of supplies, become something you had all along."""

from bot.core.card import Card, Control
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.books import SUPPLIES, UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.gear.common_gear import own_kit
from bot.games.stonetop.gear.load import weight
from bot.games.stonetop.gear.new_items import meant, owned_by
from bot.games.stonetop.gear.outfit import fetch, supplies_note, veto_slot
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero, Item, Mark, Sheet
from bot.games.stonetop.steading_state import Steading

SIZES = {"0": "Small item", "1": "1 load", "2": "2 load"}
_LIKE_SHOWN = 3


def have(turn: Turn, who: Sheet, typed: str, load: int | None = None) -> Card:
    return _produce(turn, who, item_names.read_mark(typed, load, owned=owned_by(who)))


def _produce(turn: Turn, who: Sheet, mark: Mark) -> Card:
    steading, tally = turn.campaign.one(Steading), inv.Tally(who)
    known, like = meant(who, mark, own_kit(who).values())
    if known in (UNDEFINED, UNDEFINED_SMALL) or not mark.count:
        raise Refusal("Name the thing that you had all along.")
    if known is None and mark.load is None:
        asking = WhatLoad(
            mark=mark, like=like[:_LIKE_SHOWN], characters=[who.id], slot=f"stonetop.load:{who.id}"
        )
        return asking.open(turn).show(turn)
    mark.name = known or mark.name
    owned = [item.model_copy(deep=True) for item in who.possessions if item.name == mark.name]
    items, warning = fetch(turn, who, mark)

    diamonds = sum(weight(who, item) for item in items)
    if diamonds > who.undefined:
        raise Refusal(
            f"Have What You Need: {inv.names_of(items)} takes {plural(diamonds, 'undefined mark')}, "
            f"and {who.name} has {who.undefined}. Something found or given is added with {code('/item add')}."
        )
    small = sum(item.count for item in items if not item.load)
    circles = min(small, who.undefined_small)
    supplies = 0 if steading.stashes.get(who.group) else (small - circles) * who.heads
    if supplies > inv.uses(who, SUPPLIES):
        raise Refusal(
            "Have What You Need: a small item takes an undefined small mark or 1 use of supplies (never "
            f"provisions), and {who.name} has too few. A friend can share supplies with {code('/item give')}."
        )
    who.undefined -= diamonds
    who.undefined_small -= circles
    inv.spend(who, SUPPLIES, supplies)
    for item in items:
        inv.stow(who.gear, item.model_copy(deep=True))

    left = sum(item.count for item in who.possessions if item.name == mark.name)
    veto = Veto(
        who=who.id,
        name=mark.name,
        count=mark.count,
        owned=sum(item.count for item in owned) - left,
        uses=sum(item.count * (item.uses or 0) for item in items),
        diamonds=diamonds,
        circles=circles,
        supplies=supplies,
        lines=[
            *(inv.describe(item, steading) for item in items),
            "From the stash." if small > circles and not supplies else "",
            *tally.lines(),
            supplies_note(turn) if mark.name == SUPPLIES else "",
            warning,
        ],
        characters=[hero.id for hero in turn.in_play(Hero)],
        slot=veto_slot(who),
    )
    return veto.open(turn).show(turn)


class WhatLoad(Personal):
    """An unlisted item. Its load decides what it costs, so that is never guessed."""

    kind = "stonetop.what_load"
    draft = True

    mark: Mark
    like: list[str] = []  # known names that it may be short for

    def show(self, turn: Turn) -> Card:
        buttons: list[Control] = [self.button(label, load) for load, label in SIZES.items()]
        buttons += [
            self.button(f"I meant: {name}", f"meant:{at}", "secondary") for at, name in enumerate(self.like)
        ]
        return Card(
            dotted("Have What You Need", turn.campaign.get(Sheet, self.characters[0]).name),
            [f"“{self.mark.name}” is not listed. How big is it?"],
            controls=[*buttons, self.button("Cancel", "cancel", "secondary")],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        match answer.action.split(":"):
            case ["cancel"]:
                return Card("Have What You Need", ["Nothing has changed."], private=True)
            case ["meant", at]:
                self.mark.name = self.like[int(at)]
            case _:
                self.mark.load = int(answer.action)
        return _produce(turn, turn.campaign.get(Sheet, self.characters[0]), self.mark)


class Veto(Personal):
    """The GM or any player may say that it could not have been there all along."""

    kind = "stonetop.veto"

    who: str
    name: str
    count: int
    owned: int  # how many came from the special possessions
    uses: int
    diamonds: int
    circles: int
    supplies: int
    lines: list[str]

    @property
    def subjects(self) -> list[str]:
        return [self.who]

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.who])

    def show(self, turn: Turn) -> Card:
        return Card(
            dotted("Have What You Need", turn.campaign.get(Sheet, self.who).name),
            self.lines,
            footer="Anyone may veto what could not have been there all along.",
            controls=[self.button("Veto", "veto", "secondary")],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        tally = inv.Tally(who)
        items: list[Item] = inv.take(who.gear, reversed(inv.carried(who, self.name)), self.count)
        if (
            sum(item.count for item in items) < self.count
            or sum(item.uses or 0 for item in items) < self.uses
        ):
            raise Refusal(
                f"{self.name} has been used or passed on since. "
                f"Take that back first, with {code('/undo change')}."
            )
        for item in inv.take(items, items, self.owned):
            inv.stow(who.possessions, item)
        who.undefined += self.diamonds
        who.undefined_small += self.circles
        inv.pack(who, SUPPLIES, self.supplies, turn.campaign.one(Steading))
        self.close(turn)
        return Card(dotted("Vetoed", who.name), [f"No {self.name.lower()} after all.", *tally.lines()])
