"""The parts that change the arcanum's own item, and the parts that make and use other items."""

from typing import Literal

from pydantic import field_validator

from bot.common.fights.kept_roll import KeptRoll
from bot.core import items
from bot.core.card import Card
from bot.core.events import Gained, Spent
from bot.core.text import plural
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import finding
from bot.games.stonetop.arcana.parts.marks import ArcanumAction
from bot.games.stonetop.content.entries import Table, id_of
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.effects.actions import cannot_help
from bot.games.stonetop.effects.benefits import DiceRolled
from bot.games.stonetop.effects.effect import Action, ApplicableEffect
from bot.games.stonetop.gear import arcanum_items, inventory
from bot.games.stonetop.gear.changes import UsesSpent
from bot.games.stonetop.gear.item_commands import receive
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import stored_sheet
from bot.games.stonetop.results import Result
from bot.games.stonetop.steading_state import Steading


def _new_item(table: Table) -> Item:
    """The item that a `makes` table describes.

    Listed gear of that name supplies any figures that the table lacks.
    """
    figures = {key: value for key, value in table.items() if key != "dice"}
    if table["name"] in GEAR:
        figures = GEAR[table["name"]].item.model_dump(exclude={"id"}) | figures
    return Item(**figures)


class MakeItem(Action):
    """An item joins the holder's gear. `dice`, in the item's table, rolls its uses."""

    makes: Table

    @field_validator("makes")
    @classmethod
    def _is_an_item(cls, table: Table) -> Table:
        _new_item(table)
        return table

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        item = _new_item(self.makes)
        results: list[Result] = []
        if "dice" in self.makes:
            roll = KeptRoll.roll(self.makes["dice"], turn.dice)
            item.uses = max(roll.amount.total, 0)
            results.append(DiceRolled(roll=roll))
        if item.uses == 0:
            return results

        results.append(ItemMade(name=item.name, count=item.count, uses=item.uses))
        food = inventory.food_of(item)
        if food:
            inventory.pack(turn, who, food, item.uses or 1)
            turn.note(Gained(who=who.id, thing=food, count=item.uses or 1))
        else:
            item.made_as = f"{finding.arcanum_of(applicable.effect).id}.{id_of(item.name)}"
            turn.note(Gained(who=who.id, thing=item.name, count=item.count))
            receive(who, item)
        return results


class ItemMade(Result):
    kind = "item made"

    name: str
    count: int
    uses: int | None

    def words(self, turn: Turn) -> str:
        words = f"Now theirs: {items.counted(self.name, self.count)}"
        if self.uses is not None:
            words += f" ({plural(self.uses, 'use')})"
        return words


class UseMadeItem(Action):
    """Spend 1 use of an item that the arcanum made, or the whole item if the item has no uses."""

    use_made: str  # the id of the name that the item was made with

    def _made_as(self, applicable: ApplicableEffect) -> str:
        """What `MakeItem` wrote in the item's `made_as`, which finds the item even after a renaming."""
        return f"{finding.arcanum_of(applicable.effect).id}.{self.use_made}"

    def _usable_items(self, applicable: ApplicableEffect) -> list[Item]:
        """The holder's items of this sort that are not used up, with the emptiest first."""
        owned: list[Item] = stored_sheet(applicable.sheet).all_items
        made = [item for item in owned if item.made_as == self._made_as(applicable) and item.uses != 0]
        return inventory.emptiest_first(made)

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if self._usable_items(applicable):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        item = self._usable_items(applicable)[0]
        # What the item's move leaves on its user must outlast the item's last use.
        for move in held_arcana.moves_of_made_item(item.made_as):
            held_arcana.leave_move_on(who, move)
        turn.note(Spent(who=who.id, thing=item.name, count=1))
        if item.uses is None:
            items.take(who.list_holding(item), [item], 1)
            return [ItemGone(name=item.name)]
        spent = UsesSpent(item_name=item.name, before=item.uses, after=item.uses - 1, unit=item.unit)
        inventory.spend_from(who, [item], 1)
        return [spent]


class UseArcanum(ArcanumAction):
    """Spend 1 of the arcanum's own uses."""

    use_own: Literal[True]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        held = finding.find_by_effect(turn, applicable)
        if held and not held.item.uses:
            return f"{held.item.name} has no uses left."
        return super().obstacle(turn, applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        item = finding.get_by_effect(turn, applicable).item
        before = item.uses or 0
        item.uses = before - 1
        return [UsesSpent(item_name=item.name, before=before, after=item.uses, unit=item.unit)]


class Refit(ArcanumAction):
    """Set some of the figures of the arcanum's item."""

    refit: Table

    @field_validator("refit")
    @classmethod
    def _are_figures(cls, figures: Table) -> Table:
        Item(**{"name": "Arcanum", **figures})
        return figures

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        held = finding.get_by_effect(turn, applicable)
        # Building an item turns the file's values into the types that the item's fields have.
        checked = Item(**{"name": held.item.name, **self.refit})
        for field_name in self.refit:
            setattr(held.item, field_name, getattr(checked, field_name))
        arcanum_items.put_away_if_immobile(held.bearer, held.item)
        return [Refitted(item=held.item.model_copy(update={"arcanum": None}, deep=True))]


class Refitted(Result):
    kind = "arcanum refitted"

    item: Item

    def words(self, turn: Turn) -> str:
        return f"Now {inventory.describe(self.item, turn.campaign.one(Steading))}"


class Destroy(ArcanumAction):
    """The arcanum leaves the sheet."""

    destroy: Literal[True]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        held = finding.get_by_effect(turn, applicable)
        items.remove_line(held.bearer.list_holding(held.item), held.item)
        turn.note(Spent(who=held.bearer.id, thing=held.item.name, count=1))
        return [ItemGone(name=held.item.name)]


class ItemGone(Result):
    kind = "item gone"

    name: str

    def words(self, turn: Turn) -> str:
        return f"{self.name} is gone"
