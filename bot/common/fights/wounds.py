"""Damage to foes: what a wound does, and the prompt that applies rolled damage with one more tap."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.common.fights import buttons, naming, wording
from bot.common.fights.kept_roll import KeptRoll
from bot.common.fights.state import Fight, Foe, FoeState
from bot.core.card import MENU_SIZE, Card, Control, Option
from bot.core.dice.notation import Amount
from bot.core.documents import Character, Model
from bot.core.events import Felled, RolledDamage
from bot.core.prompt import Answer, Personal, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn

_APPLY = "foe"  # the verb in the action of every Apply to button and menu

_MOST_BUTTONS = 4  # More foes than this have only the menu.


class FoeWound(Model):
    """What damage did to a foe, as far as the players may know. A prompt can store this result."""

    foe: str  # the foe's id
    name: str  # the foe's name and any number, to show after the foe has left the fight
    state: FoeState  # just after the damage


def past_armor(amount: int, armor: int, piercing: int, ignores_armor: bool) -> int:
    """How much of some damage gets past armor."""
    if ignores_armor:
        return amount
    return max(amount - max(armor - piercing, 0), 0)


def wound_foe(turn: Turn, foe: Foe, amount: int, piercing: int = 0, ignores_armor: bool = False) -> FoeWound:
    """Deal damage to a foe, through its usual armor."""
    return take_hp(turn, foe, past_armor(amount, foe.usual_armor, piercing, ignores_armor))


def take_hp(turn: Turn, foe: Foe, damage: int) -> FoeWound:
    """Deal a foe damage that has got past its armor."""
    was_standing = not foe.is_down
    foe.harm = min(foe.harm + damage, foe.hp)
    if was_standing and foe.is_down:
        turn.note(Felled(foe=foe.name, foe_id=foe.id))
    return FoeWound(foe=foe.id, name=turn.campaign.one(Fight).label(foe), state=foe.state)


def add_wounds(turn: Turn, card: Card, foe_wounds: Sequence[FoeWound], rolls: Sequence[str]) -> None:
    """Say on a card what became of some foes. `rolls` has the working of each wound, or an empty string."""
    fight = turn.campaign.one(Fight)
    labels = [fight.present_label(wound.foe, wound.name) for wound in foe_wounds]
    if len(foe_wounds) == 1:
        card.outcome = f"{labels[0]} is {foe_wounds[0].state}"
        card.working += [roll for roll in rolls if roll]
        return

    states = [wound.state for wound in foe_wounds]
    card.outcome = ", ".join(f"{count} {state}" for state, count in Counter(states).most_common())
    card.lines += wording.foe_lines(dict(zip(labels, states, strict=True)))
    working = [f"{label}: {roll}" for label, roll in zip(labels, rolls, strict=True) if roll]
    wording.add_working(card, working)


def _standing_foes(turn: Turn, prompt: Prompt) -> dict[str, Foe]:
    """The standing foes of the group of whoever rolled a prompt's damage, by label."""
    attacker = turn.campaign.get(Character, prompt.character_id)
    return turn.campaign.one(Fight).standing_against(attacker.group)


def apply_controls(
    turn: Turn, prompt: Prompt, struck: Collection[str], *, area: bool, several: bool = True
) -> list[Control]:
    """The Apply to buttons and menus for a prompt that holds damage. Empty if no foe can be struck.

    `struck` has the ids of the foes that have taken the damage. Only an `area` attack goes on to more foes
    after the first answer. `several` says whether one answer may pick more than one foe.
    """
    if struck and not area:
        return []
    foes = {label: foe for label, foe in _standing_foes(turn, prompt).items() if foe.id not in struck}
    controls: list[Control] = []
    placeholder = "Apply to"
    if len(foes) <= _MOST_BUTTONS:
        for label, foe in foes.items():
            controls.append(prompt.button(f"Apply to {label}", f"{_APPLY}:{foe.id}", "danger"))
        if len(foes) <= 1 or not several:
            return controls
        placeholder = "Apply to several"

    most_picks = 1
    if several:
        most_picks = MENU_SIZE
    options = [Option(foe.id, label, foe.looks) for label, foe in foes.items()]
    for start in range(0, len(options), MENU_SIZE):
        # Each menu's action ends with its `start`, as no two controls may share an id.
        page = options[start : start + MENU_SIZE]
        controls.append(prompt.menu(placeholder, f"{_APPLY}:at {start}", page, most=most_picks))
    return controls


def next_attack_buttons(turn: Turn, prompt: Prompt, struck: Collection[str]) -> list[Control]:
    """Attack, for the card of damage that has been dealt. The fight's own card may be far up the channel."""
    if struck and _standing_foes(turn, prompt):
        return [buttons.ATTACK]
    return []


def chosen(turn: Turn, prompt: Prompt, answer: Answer, struck: Collection[str], *, area: bool) -> list[Foe]:
    """The foes that an answer to Apply to picks. Refuses if none of the picked foes can still be struck."""
    if struck and not area:
        raise Refusal(f"That damage is dealt already. {bold('Undo')} takes it back.")
    picked_ids = answer.values
    if not picked_ids:  # A button carries its foe's id in its action.
        picked_ids = [answer.action.removeprefix(f"{_APPLY}:")]
    standing = _standing_foes(turn, prompt).values()
    foes = [foe for foe in standing if foe.id in picked_ids and foe.id not in struck]
    if not foes:
        raise Refusal(
            f"That foe is down, gone or struck already. "
            f"{code('/pending')} has this roll with those that are left."
        )
    if len(foes) < len(picked_ids):
        turn.notices.append("Any picked foe that was down or gone already is left out.")
    return foes


class NamedFoes(NamedTuple):
    """The foes that an option names, to strike or to be struck."""

    foes: list[Foe]
    notices: list[str]  # for the card: a line about any named foes that are down


def targets(turn: Turn, typed: str | None, group: str | None) -> NamedFoes:
    """The foes that an option names in a group's fight. Refuses if all of the named foes are down."""
    if typed is None:
        return NamedFoes([], [])
    fight = turn.campaign.one(Fight)
    foes = naming.find_foes(fight, typed, group)
    standing = [foe for foe in foes if not foe.is_down]
    down = [fight.label(foe) for foe in foes if foe.is_down]
    if not down:
        return NamedFoes(standing, [])
    if standing:
        return NamedFoes(standing, [f"Down already, and left out: {listing(down)}."])
    verb = "is"
    if len(down) > 1:
        verb = "are"
    raise Refusal(f"{listing(down)} {verb} down already. {code('/fight show')} has who is standing.")


class Hit(Model):
    """One foe that rolled damage was applied to."""

    wound: FoeWound
    roll: KeptRoll | None = None  # the dice are rolled again for each foe after the first


class Damage(Personal):
    """Damage that has been rolled, and can be applied to a foe.

    A game with more to say about the damage makes a subclass that has its own `kind` and stores its own
    facts, and overrides `card_title`, `effect_lines` and `working`.
    """

    kind = "damage"
    version = 2

    amount: int
    weapon: str = ""  # the name that the weapon has on its owner's sheet
    roll: KeptRoll | None = None  # how the amount was rolled
    dice: str = ""  # an area attack's dice, to roll again for each further foe
    hits: list[Hit] = []

    @property
    def is_area(self) -> bool:
        """Whether the damage can go on to further foes after the first."""
        return bool(self.dice)

    @property
    def dice_for_further_foes(self) -> str:
        """The dice to roll for each foe after the first. Empty if the damage can strike only one foe."""
        if self.dice or self.roll is None:
            return self.dice
        return self.roll.dice

    @property
    def struck(self) -> list[str]:
        """The ids of the foes that have taken this damage."""
        return [hit.wound.foe for hit in self.hits]

    def card_title(self, turn: Turn) -> str:
        """The title of the damage's card."""
        attacker = turn.campaign.get(Character, self.character_id)
        return dotted("Damage", attacker.name)

    def effect_lines(self, turn: Turn) -> list[str]:
        """What happens besides the damage."""
        return []

    def working(self, turn: Turn) -> str:
        """How the amount was rolled."""
        if self.roll is None:
            return dotted(self.weapon, f"{bold(self.amount)} damage")
        return dotted(self.weapon, describe_damage(self.roll.amount))

    def offer(self, turn: Turn, foes: Sequence[Foe] = ()) -> Card:
        """Apply the damage to any foes that were named, and keep the prompt open if more can be struck."""
        attacker = self.character_id
        turn.note(RolledDamage(who=attacker, amount=self.amount))
        self.slot = f"damage:{attacker}"  # The attacker's next roll of damage then replaces this prompt.
        self._strike(turn, foes)
        if self._controls(turn):
            self.open(turn)
        return self.show(turn)

    def show(self, turn: Turn) -> Card:
        card = Card(self.card_title(turn), self.effect_lines(turn))
        card.controls = self._controls(turn) + next_attack_buttons(turn, self, self.struck)
        if not self.hits:
            card.outcome = f"{self.amount} damage"
            card.working.append(self.working(turn))
            return card

        rolls = [self.working(turn)]
        for hit in self.hits[1:]:
            if hit.roll is None:
                rolls.append("")
            else:
                rolls.append(describe_damage(hit.roll.amount))
        add_wounds(turn, card, [hit.wound for hit in self.hits], rolls)
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self._strike(turn, chosen(turn, self, answer, self.struck, area=self.is_area))
        if not self._controls(turn):
            self.close(turn)
        return self.show(turn)

    def _controls(self, turn: Turn) -> list[Control]:
        several = bool(self.dice_for_further_foes)
        return apply_controls(turn, self, self.struck, area=self.is_area, several=several)

    def _strike(self, turn: Turn, foes: Sequence[Foe]) -> None:
        """Deal the damage to each of these foes, and record each hit.

        The first foe to be hit takes the amount that was rolled. The dice are rolled again for each later
        foe.
        """
        for foe in foes:
            if self.hits:
                roll = KeptRoll.roll(self.dice_for_further_foes, turn.dice)
                self.hits.append(Hit(wound=wound_foe(turn, foe, roll.amount.total), roll=roll))
            else:
                self.hits.append(Hit(wound=wound_foe(turn, foe, self.amount)))


def roll_damage(turn: Turn, who: Character, dice: str, weapon: str, target: str | None) -> Card:
    """Roll damage that has no rule but its dice. If several targets are named, each gets its own roll."""
    named = targets(turn, target, who.group)
    roll = KeptRoll.roll(dice, turn.dice)
    damage = Damage(characters=[who.id], weapon=weapon, roll=roll, amount=roll.amount.total)
    if len(named.foes) > 1:
        damage.dice = dice
    card = damage.offer(turn, named.foes)
    card.lines += named.notices
    return card


def describe_damage(rolled: Amount) -> str:
    """`1d6 [4] = 4 damage`, or `4 damage` for a plain number."""
    total = f"{bold(rolled.total)} damage"
    if rolled.working:
        return f"{rolled.working} = {total}"
    return total
