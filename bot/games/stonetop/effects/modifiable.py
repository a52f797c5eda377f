"""Whatever effects can still change after its dice are down: a move's roll, damage, harm or healing."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.core.card import Card, Style
from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import pay_for_boost
from bot.games.stonetop.effects import library, using
from bot.games.stonetop.effects.effect import ApplicableEffect, Effect, Situation
from bot.games.stonetop.effects.reading import build_effect
from bot.games.stonetop.effects.tallies import ADJUSTED, Edges
from bot.games.stonetop.results import AnyResult, Result, without_erased
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

MOST_OFFERS = 12  # on one card, which leaves room for the card's own buttons


def offers_slot(who: str, member: str | None = None) -> str:
    """The slot for a roll's card that has only offers left, which are buttons that nobody has to press.

    The roller's next roll takes the same slot, and the offers then lapse.
    """
    if member:
        return f"stonetop.offers:{who}:{member}"
    return f"stonetop.offers:{who}"


def ruling(way: str, label: str, **parts: Any) -> Effect:
    """An effect that the GM or a player rules, with Adjust.

    `way` is the ruling's id, which its option in the menu carries. `parts` are keys as a TOML file has them.
    """
    return build_effect(ADJUSTED, ADJUSTED, {"id": way, "label": label, **parts})


def nudges(unit: str = "") -> list[Effect]:
    """The rulings that add or take away up to 3."""
    return [ruling(f"{by:+d}", f"{by:+d} {unit}".strip(), add=by) for by in (1, 2, 3, -1, -2, -3)]


def edge_rulings(edges: Edges) -> list[Effect]:
    """The rulings that give advantage and disadvantage, unless the table has given that edge already."""
    rulings = []
    if all(cause.name != ADJUSTED for cause in edges.advantages):
        rulings.append(ruling("advantage", "Advantage", advantage=True))
    if all(cause.name != ADJUSTED for cause in edges.disadvantages):
        rulings.append(ruling("disadvantage", "Disadvantage", disadvantage=True))
    return rulings


def buttons_among(
    turn: Turn, effects: list[ApplicableEffect], used: Iterable[str] = ()
) -> list[ApplicableEffect]:
    """The effects that have a button and can be paid for. A `used` effect is left out, unless it stacks."""
    used = set(used)
    closed_groups = set()  # using one effect of an entry's `group` rules out the rest of that group
    for applicable in effects:
        if applicable.effect.group and applicable.id in used:
            closed_groups.add((applicable.effect.source, applicable.effect.group))

    buttons = {}  # by id, as an entry that was taken twice has one button
    for applicable in effects:
        if not applicable.effect.is_button:
            continue
        if applicable.id in used and not applicable.effect.stacks:
            continue
        is_group_closed = (applicable.effect.source, applicable.effect.group) in closed_groups
        if not is_group_closed and using.can_use(turn, applicable):
            buttons[applicable.id] = applicable
    return list(buttons.values())


class Modifiable(Model):
    """A subclass says which effects apply and what their modifiers do. This class offers and presses them."""

    used: list[str] = []  # the id of each effect that has been used, once for each use
    log: list[AnyResult] = []  # what has come of them, in order
    named: list[str] = []  # the ids of the other sheets that its card names

    # What each subclass says for itself

    def applicable(self, turn: Turn) -> list[ApplicableEffect]:
        """Every effect that bears on this roll, damage, harm or healing, as things stand."""
        raise NotImplementedError

    def would_change_anything(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        """Whether pressing an effect could make a difference. If not, the effect gets no button."""
        raise NotImplementedError

    def apply(self, turn: Turn, applicable: ApplicableEffect) -> None:
        """Apply an effect's modifiers."""
        raise NotImplementedError

    def refresh(self, turn: Turn) -> None:
        """After any change: roll the dice that are now missing, and bring the sheets into line."""
        raise NotImplementedError

    def rulings(self, turn: Turn) -> list[Effect]:
        """What the Adjust menu offers."""
        return []

    def boosts(self, turn: Turn) -> list[str]:
        """The ways to buy +1 that are open to the `buyer`: Burn Brightly and Preparation."""
        return []

    def buyer(self, turn: Turn) -> Sheet | None:
        """The sheet that would pay for a boost, if anybody can buy one."""
        return None

    # Offering

    def offers(self, turn: Turn) -> dict[str, ApplicableEffect]:
        """The effects that have a button now, by the button's action."""
        buttons = buttons_among(turn, self.applicable(turn), self.used)
        useful = [applicable for applicable in buttons if self.would_change_anything(turn, applicable)]
        offers = {}
        for applicable in useful[:MOST_OFFERS]:
            presses_so_far = self.used.count(applicable.id)
            offers[applicable.action(presses_so_far)] = applicable
        return offers

    def button_labels(self, turn: Turn) -> dict[str, str]:
        """The label of each offer and each boost, by action."""
        labels = {action: applicable.label for action, applicable in self.offers(turn).items()}
        for boost in self.boosts(turn):
            labels[boost] = boost
        return labels

    def button_style(self, turn: Turn, action: str) -> Style:
        """The colour of one of the buttons of `button_labels`: red for a setback, and otherwise green."""
        offer = self.offers(turn).get(action)
        if offer and offer.effect.setback:
            return "danger"
        return "success"

    def button_labels_beside(self, turn: Turn, rolls: Iterable["Modifiable"]) -> dict[str, str]:
        """The `button_labels` of one roll among several that are made together, as in Struggle as One.

        An effect that is for one ally gets no button once any of the rolls has used that effect.
        """
        used_by_anyone = set()
        for roll in rolls:
            used_by_anyone.update(roll.used_for_one_ally())
        labels = self.button_labels(turn)
        for action, applicable in self.offers(turn).items():
            if applicable.id in used_by_anyone:
                del labels[action]
        return labels

    def used_for_one_ally(self) -> set[str]:
        """The ids of the used effects that can be lent to only one of several rolls."""
        effect_ids = set()
        for used_id in self.used:
            full_id, _, _lender_id = used_id.rpartition("/")
            effect = library.all_effects().get(full_id)
            if effect and effect.one_ally:
                effect_ids.add(used_id)
        return effect_ids

    def ruling_labels(self, turn: Turn) -> Mapping[str, str]:
        return {effect.id: effect.label for effect in self.rulings(turn)}

    # Effects that need no button

    def apply_unasked(self, turn: Turn) -> list[ApplicableEffect]:
        """Apply the modifiers of the effects that need no button, and return those effects.

        No sheet changes until the caller passes the effects to `use_applied`.
        """
        applied = []
        for applicable in self.applicable(turn):
            if applicable.effect.is_unasked and using.can_use(turn, applicable):
                self.apply(turn, applicable)
                applied.append(applicable)
        return applied

    def use_applied(self, turn: Turn, applied: list[ApplicableEffect], follow_ups: list[Card]) -> None:
        """Carry out and record each applied effect that says something or that changes the sheets."""
        for applicable in applied:
            if applicable.effect.says or applicable.effect.changes_sheets:
                self.record(using.use(turn, applicable, follow_ups))

    # Changing

    def press(self, turn: Turn, action: str, follow_ups: list[Card]) -> None:
        """Answer one of the buttons of `button_labels`."""
        pressed = self.offers(turn).get(action)
        if pressed:
            for applicable in self._with_effects_along(turn, pressed):
                self.record(using.press(turn, applicable, follow_ups))
                self.used.append(applicable.id)
                self.apply(turn, applicable)
        else:
            self._buy_boost(turn, action)
        self.refresh(turn)

    def _with_effects_along(self, turn: Turn, pressed: ApplicableEffect) -> list[ApplicableEffect]:
        """The pressed effect, and the same holder's effects whose `along` names the pressed entry."""
        effects = [pressed]
        for applicable in self.applicable(turn):
            if applicable.effect.along == pressed.effect.source and applicable.holder.id == pressed.holder.id:
                effects.append(applicable)
        return effects

    def _buy_boost(self, turn: Turn, boost: str) -> None:
        buyer = self.buyer(turn)
        if buyer is None or boost not in self.boosts(turn):
            raise Refusal(f"That option is already taken or gone. {code('/pending')} shows what is open.")
        self.record(pay_for_boost(turn, buyer, boost))
        self.used.append(boost)
        plus_one = build_effect(boost, boost, {"id": boost, "add": 1})
        self.apply(turn, ApplicableEffect(plus_one, buyer, Situation(buyer)))

    def adjust(self, turn: Turn, way: str) -> None:
        """Apply one of the `rulings`."""
        for effect in self.rulings(turn):
            if effect.id == way:
                self.apply(turn, as_ruled(turn, effect))
                self.refresh(turn)
                return
        raise Refusal(f"That has been done, or would change nothing now. {code('/history')} has the result.")

    # Recording

    def record(self, *results: Result) -> None:
        self.log += results

    def note_names(self, turn: Turn) -> None:
        """Remember whom this turn is about. The card names them, so later turns are about them too."""
        turn.subjects.update(self.named)
        self.named += sorted(turn.subjects - set(self.named))

    def forget(self, erased_user: ErasedUser) -> None:
        self.used = [effect_id for effect_id in self.used if not erased_user.is_in(effect_id)]
        self.log = without_erased(self.log, erased_user)
        self.named = [sheet_id for sheet_id in self.named if sheet_id not in erased_user.sheets]


def as_ruled(turn: Turn, effect: Effect) -> ApplicableEffect:
    """A ruling belongs to no sheet, so the steading stands as its holder."""
    return ApplicableEffect(effect, turn.campaign.one(Steading), Situation(None))
