"""Forage: roll +WIS, with disadvantage in winter. A 10+ gives two picks, and a 7-9 gives one.

The stat and the winter's disadvantage are in the move's entry in `content/moves.toml`. `RolledMove` rolls the
dice and marks XP for a miss. This file has the picks.

The d6 for provisions is rolled before the player picks, so the player knows what is at stake. Whichever food
is picked takes that die. If more food can then be picked, another d6 is rolled for it.
"""

from collections.abc import Sequence

from bot.core import limits
from bot.core.card import Card, Shortcut
from bot.core.events import Gained
from bot.core.prompt import Answer
from bot.core.text import bold, code, faces, plural, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.listed_gear import PROVISIONS
from bot.games.stonetop.effects.tallies import ForageOptions, Picks
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import AnyResult, Result, in_lines
from bot.games.stonetop.scenes import Scene
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.sums import bonuses

PICKS = {Tier.STRONG: 2, Tier.WEAK: 1, Tier.MISS: 0}

# The book's four options, in the book's order: each button's action, and its label.
# Playbooks add two more: "stock" with a sacred pouch, and "item" with Survivalist.
OPTIONS = {
    "provisions": "Provisions",  # a diamond of provisions, with 1d6 uses
    "extra": "Extra provisions",  # 1d6 more uses
    "discovery": "Discovery",
    "safety": "Avoid danger",
}

# Stock takes the place of either pick of provisions, so only two of these three can be taken.
GATHERING = ("provisions", "extra", "stock")

# What the card says for the picks that change no sheet.
STORY_PICKS = {
    "discovery": "the GM tells you what you find of interest or use.",
    "safety": "you keep clear of trouble.",
    "item": f"say what you find or make, and note it with {code('/item add')}.",
}


def forage(turn: Turn, who: Sheet, options: MoveOptions) -> Card:
    return Forage.make(turn, who, MOVES["Forage"], options)


class Forage(RolledMove):
    kind = "stonetop.forage"
    picks_add_up = True  # a roll that improves from 7-9 to 10+ keeps its first pick, and gains a second
    lasts = Scene.EXPEDITION

    marked_diamond: bool = False  # this roll has already put a new diamond of provisions in the pack
    at_stake: int | None = None  # the face of the d6 that the next pick of provisions or Stock will take

    def settle(self, turn: Turn) -> Sequence[Result]:
        """Whatever the outcome, somebody who Forages is out in the wild."""
        self.roller(turn).afield = True
        return []

    def carry_on(self, turn: Turn) -> Card:
        can_gather = any(action in GATHERING for action in self.options(turn))
        if can_gather and self.at_stake is None:
            self.at_stake = turn.dice.roll(6)
        return super().carry_on(turn)

    # What can be picked

    def picks_allowed(self, turn: Turn) -> int:
        """The outcome's picks, and any that a move such as Survivalist adds."""
        return PICKS[self.roll.tier] + self.roll.tally(turn, Picks()).total

    def all_options(self, turn: Turn) -> dict[str, str]:
        """The book's options, and any that the forager's playbook adds."""
        return OPTIONS | self.roll.tally(turn, ForageOptions()).labels

    def options(self, turn: Turn) -> dict[str, str]:
        labels = self.all_options(turn)
        if "stock" in labels and self._room_in_pouch(turn) == 0:
            del labels["stock"]

        gathered = [action for action in GATHERING if action in self.taken]
        if len(gathered) == 2:
            labels = {action: label for action, label in labels.items() if action not in GATHERING}
        if self.at_stake is not None:
            labels = self._with_amounts(turn, labels, self.at_stake)
        return self.open_picks(labels, self.picks_allowed(turn))

    def _with_amounts(self, turn: Turn, labels: dict[str, str], face: int) -> dict[str, str]:
        """The labels, with what each pick of provisions or Stock would give."""
        uses = self._provisions_for(turn, face, earlier_picks=self.taken).uses
        with_amounts = dict(labels)
        for action, label in labels.items():
            if action == "stock":
                with_amounts[action] = f"{label}: {min(face, self._room_in_pouch(turn))}"
            elif action in GATHERING:
                with_amounts[action] = f"{label}: {plural(uses, 'use')}"
        return with_amounts

    def _provisions_for(self, turn: Turn, face: int, earlier_picks: list[str]) -> "ProvisionsForaged":
        """What a face of the d6 gives. A bonus, such as that of trapping gear, counts once for the roll."""
        foraged = ProvisionsForaged(face=face)
        if "provisions" not in earlier_picks and "extra" not in earlier_picks:
            foraged.bonuses = bonuses(turn, "forage.provisions", self.roller(turn))
        return foraged

    def _room_in_pouch(self, turn: Turn) -> int:
        stock = counts.counter(turn, self.roller(turn), counts.STOCK)
        if stock.most is None:
            return limits.NUMBER
        return max(stock.most - stock.value, 0)

    # What each pick does

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        if answer.action == "provisions":
            return self._find_provisions(turn, in_new_diamond=not self.marked_diamond)
        if answer.action == "extra":
            return self._find_provisions(turn, in_new_diamond=False)
        if answer.action == "stock":
            return self._find_stock(turn)
        return []

    def _take_the_die(self, turn: Turn) -> int:
        """The face that is at stake. If no die has been rolled for this pick, the die is rolled now."""
        face = self.at_stake or turn.dice.roll(6)
        self.at_stake = None
        return face

    def _find_provisions(self, turn: Turn, *, in_new_diamond: bool) -> list[Result]:
        """Gain 1d6 uses. A forager who carries no provisions needs a new diamond, whichever the pick."""
        forager = self.roller(turn)
        foraged = self._provisions_for(turn, self._take_the_die(turn), earlier_picks=self.taken[:-1])

        pack = PackWatch(turn, forager)
        diamonds = inventory.carried(forager, PROVISIONS)
        if in_new_diamond or not diamonds:
            inventory.stow(forager, forager.gear, inventory.diamond_of(PROVISIONS, foraged.uses))
            self.marked_diamond = True
        else:
            newest = diamonds[-1]
            newest.uses = (newest.uses or 0) + foraged.uses
        turn.note(Gained(who=forager.id, thing=PROVISIONS, count=foraged.uses))
        return [foraged, *pack.changes()]

    def _find_stock(self, turn: Turn) -> list[Result]:
        """Gain 1d6 Stock, as far as the pouch has room."""
        face = self._take_the_die(turn)
        pouch = counts.shift(turn, self.roller(turn), counts.STOCK, face)
        return [StockForaged(face=face, pouch=pouch)]

    # The card

    def guidance(self, turn: Turn) -> list[str]:
        lines = []
        if not self.is_hit:
            lines.append(MOVES["Forage"].miss)

        allowed = self.picks_allowed(turn)
        picks_left = allowed - len(self.taken)
        if picks_left > 0 and self.taken:
            lines.append(f"Pick {picks_left} more.")
        elif picks_left > 0:
            lines.append(f"Pick {picks_left}.")

        if allowed > 0 and "safety" not in self.taken:
            if picks_left > 0:
                lines.append("There is danger or risk, unless you avoid it.")
            else:
                lines.append("There is some danger or risk.")
        return lines

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        if pick.action in STORY_PICKS:
            # An option that a playbook added has no label once its move is taken off the sheet.
            label = self.all_options(turn).get(pick.action, pick.action.capitalize())
            return [f"{bold(label)}: {STORY_PICKS[pick.action]}"]

        lines = []
        for result in pick.results:
            if isinstance(result, StockForaged):
                lines += in_lines(turn, result.pouch)
            elif not isinstance(result, ProvisionsForaged):  # The pack's figures show the provisions.
                lines += result.lines(turn)
        return lines

    def working(self, turn: Turn) -> list[str]:
        """The roll, then the die of each food that was picked, and then the die that is still at stake."""
        working = super().working(turn)
        picks = [result for result in self.roll.log if isinstance(result, Picked)]
        for pick in picks:
            dice = [result for result in pick.results if isinstance(result, ProvisionsForaged | StockForaged)]
            working += in_lines(turn, dice)
        if self.at_stake is not None and self.options(turn):
            working.append(f"At stake: d6 {faces([self.at_stake])}")
        return working

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        if self.options(turn):
            card.hint = "Foraging on the move halves the day's distance."
        elif self.taken:
            card.controls.append(Shortcut("Camp", "camp", self.who))
        return card


class ProvisionsForaged(Result):
    kind = "provisions foraged"

    face: int  # of the d6
    bonuses: list[tuple[str, int]] = []  # a cause, and the uses that it adds

    @property
    def uses(self) -> int:
        return self.face + sum(amount for _, amount in self.bonuses)

    def words(self, turn: Turn) -> str:
        working = f"Provisions: d6 {faces([self.face])}"
        for cause, amount in self.bonuses:
            working += f" {signed(amount)} {cause}"
        return f"{working}, {plural(self.uses, 'use')}"


class StockForaged(Result):
    kind = "stock foraged"

    face: int  # of the d6
    pouch: list[AnyResult]  # how the count of Stock changed

    def words(self, turn: Turn) -> str:
        return f"Stock: d6 {faces([self.face])}"
