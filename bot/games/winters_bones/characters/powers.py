"""The two powers of a mouse's Calling: its Knack, and its Coup De Grâce.

The rulebook lacks its combat chapter, so a power only rolls its dice, and leaves the rest to the GM.
"""

from bot.common.fights.kept_roll import KeptRoll
from bot.common.fights.wounds import Damage
from bot.common.health import damage_dice
from bot.core import item_labels, limits
from bot.core.card import GM_NOTES, Blank, Card, Control, Form, Option, Reply, Tone, options_of
from bot.core.documents import Count, Model, Name
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, listing
from bot.core.turn import Turn
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.fights import choose_weapon
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.handicraft import campfire_controls
from bot.games.winters_bones.saves import Edge, save
from bot.games.winters_bones.state.callings import (
    ASHEN_ONE,
    BEAST_TALKER,
    ENTOMANCER,
    PALEFUR,
    POWERS,
    WHISKERSMITH,
    WIRE_RUNNER,
    Power,
)
from bot.games.winters_bones.state.item import Item, whole_lines
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import MouseOffer, scene_of
from bot.games.winters_bones.state.skills import SKILLS
from bot.games.winters_bones.state.world import WorldMap, require_map, require_whereabouts, today, whereabouts

_NEW_DAY = f"It returns with a new day, as after {code('/travel')} or the GM's {code('/day')}."


def _title(power: Power, mouse: Mouse) -> str:
    return f"{power.name} · {mouse.name}"


# Knacks


def knack(turn: Turn, mouse: Mouse, hex_name: str | None = None) -> Card:
    calling = mouse.calling_rules
    power = calling.knack
    if hex_name is not None and calling is not ENTOMANCER:
        raise Refusal(f"Only an Entomancer's Knack takes a {code('hex')}.")
    if calling.daily_knack:
        if mouse.knack_day == today(turn, mouse.group):
            raise Refusal(f"{power.name} works once a day, and {mouse.name} has used it. {_NEW_DAY}")
        mouse.knack_day = today(turn, mouse.group)

    if calling is ENTOMANCER:
        return Card(_title(power, mouse), [_set_insects_to_watch(turn, mouse, hex_name)], controls=[GM_NOTES])
    if calling is WHISKERSMITH:
        return _make_tool(turn, mouse)
    if calling.feat:
        return FeatOffer.offer(turn, mouse, power, calling.feat)
    return Card(_title(power, mouse), [power.text])


def _make_tool(turn: Turn, mouse: Mouse) -> Card:
    """Give a Whiskersmith the tool that `saves.using_tool` later spends."""
    lines = ["Say what the tool is, and how it is made."]
    if mouse.has_tool:
        lines.append("It replaces the last tool, which was never used.")
    mouse.has_tool = True
    return Card(
        _title(WHISKERSMITH.knack, mouse),
        lines,
        outcome="A tool is ready",
        footer="It gives the Upper Hand on your next save, or on the group's next Pathfinding save.",
        controls=campfire_controls(turn, mouse),
    )


def watchable(turn: Turn, mouse: Mouse) -> list[str]:
    """The hexes that an Entomancer's insects can watch, starting with the hex that the mouse is in."""
    here = whereabouts(turn, mouse.group)
    elsewhere = [hex_name for hex_name in mouse.trodden if hex_name != here]
    if here is None:
        return elsewhere
    return [here, *elsewhere]


def _set_insects_to_watch(turn: Turn, mouse: Mouse, typed_hex: str | None) -> str:
    if not turn.campaign.one(WorldMap).hexes:
        if typed_hex is not None:
            raise Refusal(f"This campaign has no map, so leave out {code('hex')} and tell the GM the place.")
        return "Name the place, and the GM says what the insects see."
    chosen = require_whereabouts(turn, mouse.group)
    if typed_hex:
        chosen = require_map(turn).named(typed_hex)
    known = watchable(turn, mouse)
    if chosen not in known:
        raise Refusal(
            f"The insects only watch a hex that {mouse.name} has passed through: {listing(known, 'or')}."
        )
    mouse.watching = chosen
    return f"The insects watch {bold(chosen)}. The GM says what they see."


class UpperHand(MouseOffer):
    """One save with the Upper Hand, which a power gives."""

    kind = "winters-bones.upper-hand"
    lapsed = f"That Upper Hand was for a save {{when}}. Use {code('/calling')} again."

    power: str  # a key of `POWERS`
    feat: str = ""  # the save that has the Upper Hand; empty if the player chooses any skill

    @classmethod
    def offer(cls, turn: Turn, mouse: Mouse, power: Power, feat: str = "") -> Card:
        prompt = cls(
            characters=[mouse.id],
            slot=f"{cls.kind}:{mouse.id}",
            scene=scene_of(turn, mouse.group),
            power=power.name,
            feat=feat,
        )
        return prompt.open(turn).show(turn)

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        control: Control
        if self.feat:
            control = self.button(f"Roll {self.feat.lower()} with the Upper Hand", "feat")
        else:
            skills = [Option(skill, f"{skill} {mouse.rating(skill)}") for skill in SKILLS]
            control = self.menu("Save with the Upper Hand", "skill", skills)
        power = POWERS[self.power]
        return Card(_title(power, mouse), [power.text], controls=[control])

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        save_name = self.feat or "".join(answer.values)
        card = save(turn, self.mouse(turn), save_name, Edge(upper_hand=True))
        card.fresh = True
        return card


class FeatOffer(UpperHand):
    """The Upper Hand on a feat, which is a save such as Stealth that a Knack always helps.

    A mouse can ask for this at any time, so the offer makes no history.
    """

    kind = "winters-bones.feat"
    draft = True


# Coups De Grâce


def coup(turn: Turn, mouse: Mouse, weapon: str | None = None) -> Card:
    """Use a Coup De Grâce. `weapon` names the weapon, or its dice, for a Wire Runner's Plunging Strike."""
    calling = mouse.calling_rules
    power = calling.coup
    if weapon is not None and calling is not WIRE_RUNNER:
        raise Refusal(f"Only a Wire Runner's Plunging Strike takes a {code('weapon')}.")
    if mouse.coup_day == today(turn, mouse.group):
        raise Refusal(f"A Coup De Grâce works once a day, and {mouse.name} has used theirs. {_NEW_DAY}")
    mouse.coup_day = today(turn, mouse.group)

    if calling is PALEFUR:
        return UpperHand.offer(turn, mouse, power)
    if calling in (WHISKERSMITH, BEAST_TALKER):
        choice = CoupChoice(characters=[mouse.id], slot=f"coup:{mouse.id}", scene=scene_of(turn, mouse.group))
        return choice.open(turn).show(turn)
    if calling is WIRE_RUNNER:
        return _roll_damage(turn, mouse, choose_weapon(turn, mouse, weapon, option="weapon").dice).offer(turn)
    if power.die:
        return _roll_damage(turn, mouse).offer(turn)
    return Card(_title(power, mouse), [power.text], tone=Tone.GOOD)


class LostWeapon(Model):
    """The weapon that Up in Flames blew up."""

    label: str
    left: Count  # how many such weapons the mouse had after the explosion


class CoupDamage(Damage):
    """The damage of a Coup De Grâce, which can be applied to a foe like any other damage."""

    kind = "winters-bones.coup-damage"

    power: Name  # a key of `POWERS`
    power_roll: PlainRoll
    weapon_roll: KeptRoll | None = None  # the damage of a weapon, where the power adds to a weapon's damage
    lost_weapon: LostWeapon | None = None

    def card_title(self, turn: Turn) -> str:
        return _title(POWERS[self.power], turn.campaign.get(Mouse, self.character_id))

    def working(self, turn: Turn) -> str:
        working = str(self.power_roll)
        if self.weapon_roll:
            weapon_damage = self.weapon_roll.amount
            working += f" + {weapon_damage.working or weapon_damage.total}"
        return f"{working} = {bold(self.amount)} damage"

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        card.tone = Tone.GOOD
        return card

    def effect_lines(self, turn: Turn) -> list[str]:
        if self.lost_weapon:
            count_before = self.lost_weapon.left + 1
            return [
                "It blows up on the hit.",
                change(self.lost_weapon.label, count_before, self.lost_weapon.left),
            ]
        if POWERS[self.power] is BEAST_TALKER.coup:
            return ["The animal strikes, and is gone by the next round."]
        return [POWERS[self.power].text]


def _roll_damage(turn: Turn, mouse: Mouse, weapon_dice: str = "") -> CoupDamage:
    """Roll the die of a mouse's Coup De Grâce, and then the dice of any weapon."""
    power = mouse.calling_rules.coup
    power_roll = roll(turn, 1, power.die)
    damage = CoupDamage(
        characters=[mouse.id], power=power.name, power_roll=power_roll, amount=power_roll.total
    )
    if weapon_dice:
        damage.weapon_roll = KeptRoll.roll(weapon_dice, turn.dice)
        damage.amount += damage.weapon_roll.amount.total
    if power is ASHEN_ONE.coup:
        # The flames reach every foe ahead. Damage that has `dice` rolls them again for each further foe.
        damage.dice = f"d{power.die}"
    return damage


class CoupChoice(MouseOffer):
    """Asks what Up in Flames, or an Animal Companion, does this time."""

    kind = "winters-bones.coup"
    lapsed = f"That Coup De Grâce was for a fight {{when}}. Use {code('/calling coup')} again."

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if obstacle:
            return obstacle
        mouse = self.mouse(turn)
        if mouse.calling_rules not in (WHISKERSMITH, BEAST_TALKER):
            return f"{mouse.name}'s Calling has changed, so that Coup De Grâce is no longer theirs."
        return ""

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        controls: list[Control]
        if mouse.calling_rules is WHISKERSMITH:
            controls = [self.button("Set it alight", "alight")]
            weapons = _explodable(mouse)
            if weapons:
                controls.append(self.menu("Or explode a weapon, and lose it", "explode", weapons))
        else:
            controls = [
                self.button("Carry me away", "carry"),
                self.button("Pin a foe", "pin"),
                self.button("Attack", "attack"),
            ]
        power = mouse.calling_rules.coup
        return Card(_title(power, mouse), [power.text], controls=controls)

    def blank_form(self, turn: Turn, action: str) -> Form:
        """The form that asks for the die of a weapon that has none. Its action is `die:<item id>`."""
        _weapon_to_explode(self.mouse(turn), action.removeprefix("die:"))
        hint = "The GM's die, such as d6, or none"
        blank = Blank("damage", "The weapon's own damage", hint=hint, required=True, most=limits.NAME)
        return self.form("That weapon has no damage die", action, [blank])

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        mouse = self.mouse(turn)
        if answer.typed:
            weapon = _weapon_to_explode(mouse, answer.action.removeprefix("die:"))
            return self._explode(turn, weapon, damage_dice(answer.typed["damage"]))
        if answer.action == "explode":
            weapon = _weapon_to_explode(mouse, "".join(answer.values))
            if not weapon.damage:
                return self.blank_form(turn, f"die:{weapon.id}")
            return self._explode(turn, weapon, weapon.damage)

        self.close(turn)
        match answer.action:
            case "attack":
                return _roll_damage(turn, mouse).offer(turn)
            case "alight":
                line = "The weapon burns until the fight ends, and sets fire to whatever it hits."
            case "carry":
                line = f"The animal bears {mouse.name} out of the fight."
            case _:  # "pin"
                line = "The animal pins a foe, until the next round starts."
        return Card(_title(mouse.calling_rules.coup, mouse), [line], tone=Tone.GOOD)

    def _explode(self, turn: Turn, weapon: Item, weapon_dice: str) -> Card:
        self.close(turn)
        mouse = self.mouse(turn)
        taken = pack.take(mouse, [weapon], count=1)
        damage = _roll_damage(turn, mouse, weapon_dice)
        damage.lost_weapon = LostWeapon(label=taken.label, left=taken.left)
        return damage.offer(turn)


def _explodable(mouse: Mouse) -> list[Option]:
    """The items that Up in Flames can blow up, which is anything whole that is not a resource."""
    labels_by_id = {}
    for label, lines in item_labels.by_label(mouse.items).items():
        usable = whole_lines(lines)
        if usable and not usable[0].resource:
            labels_by_id[usable[0].id] = label
    return options_of(labels_by_id)


def _weapon_to_explode(mouse: Mouse, item_id: str) -> Item:
    weapon = mouse.item_with_id(item_id)
    if weapon is None or weapon.broken:
        raise Refusal(f"That weapon is broken, or {mouse.name} no longer carries it. See {code('/pending')}.")
    return weapon
