"""What every move that attacks has in common: its weapon, and the Readiness that attacking costs."""

from bot.core.card import MENU_SIZE, Card, Control, Option
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import clip, code
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.combat import weapons
from bot.games.stonetop.combat.readiness import ReadinessChanged, set_readiness
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.results import Result
from bot.games.stonetop.steading_state import Steading

STILL_DEFENDING = "still defending"
WEAPON = "weapon"

_LONGEST_DESCRIPTION = 100  # of a menu's option


class ArmedMove(RolledMove):
    """A move whose hit deals damage, with the best weapon to hand unless the player chooses another."""

    wielding: str = ""  # the id of the weapon that the player chose
    lost_readiness: int = 0  # what attacking cost the roller, which Still defending gives back

    def ranges(self) -> set[str]:
        """The ranges of the weapons that the move can be made with."""
        raise NotImplementedError

    def is_attack(self) -> bool:
        return True

    def has_damage_to_deal(self, turn: Turn) -> bool:
        return self.is_hit and not self.taken

    def usable_weapons(self, turn: Turn) -> list[Item]:
        return weapons.usable_weapons(turn, self.bearer(turn), self.ranges())

    def weapon(self, turn: Turn) -> Item | None:
        for item in self.usable_weapons(turn):
            if item.id == self.wielding:
                return item
        # Pressing a move that is itself a weapon, such as Purifying Flames, chooses that weapon.
        bearer = self.bearer(turn)
        pressed = {
            applicable.effect.source for applicable in self.roll.in_force(turn) if applicable.effect.when
        }
        for entry in features.held(bearer):
            if entry.weapon and entry.id in pressed:
                return entry.weapon
        return weapons.best_weapon(turn, bearer, self.ranges())

    def begin(self, turn: Turn) -> Card:
        roller = self.roller(turn)
        if roller.readiness and self.is_attack():
            self.lost_readiness = roller.readiness
            self.roll.record(WentOnTheOffensive(readiness=set_readiness(roller, 0)))
        return super().begin(turn)

    def other_buttons(self, turn: Turn) -> list[Control]:
        """Whoever fights from where they stand has not gone on the offensive, and can say so."""
        buttons = super().other_buttons(turn)
        if self.lost_readiness:
            buttons.append(self.button("Still defending", STILL_DEFENDING, "secondary"))
        return buttons

    def menus(self, turn: Turn) -> list[Control]:
        if not self.has_damage_to_deal(turn):
            return []
        usable = self.usable_weapons(turn)
        in_hand = self.weapon(turn)
        has_another_weapon = any(item is not in_hand for item in usable)
        if not has_another_weapon:
            return []
        steading = turn.campaign.one(Steading)
        options = []
        for item in usable[:MENU_SIZE]:
            description = clip(", ".join(inventory.traits(item, steading)), _LONGEST_DESCRIPTION)
            label = weapons.label_of(self.bearer(turn), item)
            options.append(Option(label, label, description, item is in_hand))
        return [self.menu("Weapon", WEAPON, options)]

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        if answer.action == STILL_DEFENDING:
            roller = self.roller(turn)
            restored = set_readiness(roller, max(roller.readiness, self.lost_readiness))
            self.lost_readiness = 0
            self.roll.record(StillDefending(readiness=restored))
        elif answer.action == WEAPON:
            self.wielding = self._weapon_labelled(turn, answer.values[0]).id
        else:
            super().answer_other(turn, answer)

    def _weapon_labelled(self, turn: Turn, label: str) -> Item:
        for item in self.usable_weapons(turn):
            if weapons.label_of(self.bearer(turn), item) == label:
                return item
        raise Refusal(f"That weapon is no longer to hand. See {code('/sheet')}.")


class WentOnTheOffensive(Result):
    kind = "went on the offensive"

    readiness: ReadinessChanged

    def words(self, turn: Turn) -> str:
        return f"On the offensive: {self.readiness.words(turn)}"


class StillDefending(Result):
    kind = "still defending"

    readiness: ReadinessChanged

    def words(self, turn: Turn) -> str:
        return f"Still defending: {self.readiness.words(turn)}"
