"""Forage: +WIS, with disadvantage in winter. Two picks on a 10+, and one on a 7-9."""

from bot.core.card import Card
from bot.core.events import Gained
from bot.core.prompt import Answer
from bot.core.text import bold, code, plural, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.listed_gear import PROVISIONS
from bot.games.stonetop.effects.tallies import ForageOptions, Picks
from bot.games.stonetop.gear.inventory import carried, diamond_of, stow
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_one_line, worded
from bot.games.stonetop.scenes import Scene
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.sums import bonuses

PICKS = {Tier.STRONG: 2, Tier.WEAK: 1, Tier.MISS: 0}
OPTIONS = {
    "provisions": "Provisions",
    "extra": "Extra provisions",
    "discovery": "Discovery",
    "safety": "Avoid danger",
}
_YIELDS = ("provisions", "extra", "stock")
FINDS = {
    "discovery": "the GM tells you what you find of interest or use.",
    "safety": "you keep clear of trouble.",
    "item": f"say what you find or make, and note it with {code('/item add')}.",
}


def forage(turn: Turn, who: Sheet, how: MoveOptions) -> Card:
    return Forage.make(turn, who, MOVES["Forage"], how)


class Forage(RolledMove):
    kind = "stonetop.forage"
    picks_add_up = True
    lasts = Scene.EXPEDITION

    marked_diamond: bool = False

    def offer(self, turn: Turn) -> tuple[dict[str, str], int]:
        """Every pick's label, and how many may be taken."""
        labels = OPTIONS | self.roll.tally(turn, ForageOptions()).labels
        return labels, PICKS[self.roll.tier] + self.roll.tally(turn, Picks()).total

    def options(self, turn: Turn) -> dict[str, str]:
        """Stock comes in place of either food pick, while the pouch has room."""
        yields = [action for action in _YIELDS if action not in self.taken]
        spent = yields if len(yields) == 1 else []
        labels, allowed = self.offer(turn)
        if "stock" in labels:
            stock = counts.counter(turn, self.roller(turn), counts.STOCK)
            spent += ["stock"] if stock.value == stock.most else []
        return self.open_picks(
            {action: label for action, label in labels.items() if action not in spent}, allowed
        )

    def settle(self, turn: Turn) -> list[Result]:
        return worded(self._settle_in_words(turn))

    def _settle_in_words(self, turn: Turn) -> list[str]:
        self.roller(turn).afield = True
        return []

    def guidance(self, turn: Turn) -> list[str]:
        _, allowed = self.offer(turn)
        left = allowed - len(self.taken)
        lines = [] if self.is_hit else [MOVES["Forage"].miss]
        if left > 0:
            lines.append(f"Pick {left}{' more' if self.taken else ''}.")
        if "safety" not in self.taken and allowed:
            lines.append(
                "There is danger or risk, unless you avoid it."
                if left > 0
                else "There is some danger or risk."
            )
        return lines

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        card.footer = "One rolls and companions Aid. On the move, it halves the day's distance."
        return card

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        labels, _ = self.offer(turn)
        label = bold(labels[answer.action])
        if answer.action in FINDS:
            return [f"{label}: {FINDS[answer.action]}"]
        who, face = self.roller(turn), turn.dice.roll(6)
        if answer.action == "stock":
            return [f"{label}: d6 [{face}], {in_one_line(turn, counts.shift(turn, who, counts.STOCK, face))}"]
        first = not {"provisions", "extra"} <= set(self.taken)
        parts = bonuses(turn, "forage.provisions", who) if first else []
        found = face + sum(amount for _, amount in parts)
        added = "".join(f" {signed(amount)} {cause}" for cause, amount in parts)
        watch, held = PackWatch(turn, who), carried(who, PROVISIONS)
        # The two food picks share one diamond, whichever comes first.
        if held and (answer.action == "extra" or self.marked_diamond):
            held[-1].uses = (held[-1].uses or 0) + found
        else:
            stow(who, who.gear, diamond_of(PROVISIONS, found))
            self.marked_diamond = True
        turn.note(Gained(who=who.id, thing=PROVISIONS, count=found))
        return [f"{label}: d6 [{face}]{added}, {plural(found, 'use')}", *watch.lines()]
