"""A game's published creatures, as a fight sees them, and the GM's card for a kind of foe."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.common.fights import buttons, groups
from bot.common.fights.state import ArmorException, Foe, FoeAttack, FoeKind
from bot.common.text_pages import CONTROL_ROW_HEIGHT, SCREEN_HEIGHT, height_of, height_of_text
from bot.core.card import Card, Shortcut, Tone
from bot.core.game_parts import Fights, Part
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, italic
from bot.core.turn import Turn

_LONGEST_LABEL = 30  # of an attack, on its button
_SHORT_LABEL = 16  # characters; a button with a longer label may take a row to itself
_LAST_BUTTONS_HEIGHT = 3.5  # lines, for Read on and Undo, which may not share a row
_SMALL_TYPE = 0.75  # the height of small type, against the height of the same text in ordinary type


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    """A creature as its book prints it. A foe copies the figures, and looks the rest up by `id`."""

    id: str
    name: str
    hp: int | None  # None if the book leaves the HP to the GM
    armor: int
    armor_from: str
    armor_exceptions: Sequence[ArmorException]
    attacks: Sequence[FoeAttack]
    tags: Sequence[str]
    qualities: Sequence[str]
    instinct: str
    moves: Sequence[str]
    note: str
    source: str  # the book and the page


@dataclass(frozen=True, kw_only=True)
class Creatures(Part):
    """The part of a game that has published creatures. Only a GM may be shown any of it."""

    # The id of each creature, by its name and by any other names that it has.
    ids_by_name: Callable[[], Mapping[str, str]] = dict
    # The creature with an id, or None if the game has no such creature.
    stat_block: Callable[[str], StatBlock | None] = lambda creature_id: None
    # The figures that a table of the campaign gives to one of the campaign's own creatures, by its name.
    listed_figures: Callable[[Turn, str], FoeKind | None] = lambda turn, name: None


def stat_block_of(turn: Turn, foe: Foe) -> StatBlock | None:
    if not foe.creature:
        return None
    return turn.game.part(Creatures).stat_block(foe.creature)


def armor_line(turn: Turn, foe: Foe) -> str:
    """Such as `Armor 4 (resilience); 0 against iron`."""
    usual = f"Armor {foe.armor}"
    stat_block = stat_block_of(turn, foe)
    if stat_block and stat_block.armor_from and stat_block.armor == foe.armor:
        usual += f" ({stat_block.armor_from})"
    return "; ".join([usual, *map(str, foe.armor_exceptions)])


@dataclass(frozen=True)
class _Entry:
    """One line of a kind's card."""

    text: str
    button: Shortcut | None = None
    is_small: bool = False

    @property
    def height(self) -> float:
        """In lines of a phone's screen. Two short buttons share a row."""
        height: float = height_of_text(self.text)
        if self.is_small:
            height *= _SMALL_TYPE
        if self.button and len(self.button.label) > _SHORT_LABEL:
            return height + CONTROL_ROW_HEIGHT
        if self.button:
            return height + CONTROL_ROW_HEIGHT / 2
        return height


def figures_line(turn: Turn, foe: Foe, labels: str) -> str:
    """The first line of a kind's card. `labels` names the foe, or all the foes that have just joined.

    A foe that is from no book, and has at most one attack, has all its figures on this line.
    """
    hp_name = turn.game.part(Fights).hp
    if _fits_on_one_line(foe):
        return f"{bold(labels)}: {foe.figures(hp_name)}"
    figures = f"{hp_name} {foe.hp_left}/{foe.hp}"
    # Armor is shown only in a game whose fights read the `armor` option.
    if "armor" in turn.game.part(Fights).takes:
        figures = dotted(figures, armor_line(turn, foe))
    return f"{bold(labels)}: {figures}"


def _fits_on_one_line(foe: Foe) -> bool:
    return not foe.creature and len(foe.attacks) <= 1


def describe(turn: Turn, card: Card, foe: Foe, start: int = 0) -> None:
    """Add a foe's attacks, with a button for each, and the rest of its stat block to a secret card.

    The entries begin at `start`. Any entries that would not fit on a phone wait behind Read on.
    """
    stat_block = stat_block_of(turn, foe)
    if stat_block:
        card.footer = stat_block.source
    room: float = SCREEN_HEIGHT - _LAST_BUTTONS_HEIGHT - height_of([card.title, *card.lines, card.footer])
    for place, entry in enumerate(_entries(foe, stat_block)[start:], start):
        room -= entry.height
        if room < 0 and place > start:
            card.controls.append(Shortcut("Read on", buttons.SHOW_KIND, f"{foe.id}:{place}"))
            return
        if entry.button:
            card.controls.append(entry.button)
        if entry.is_small:
            card.working.append(entry.text)
        elif entry.text:
            card.lines.append(entry.text)


def _entries(foe: Foe, stat_block: StatBlock | None) -> list[_Entry]:
    entries = []
    if stat_block and stat_block.tags:
        entries.append(_Entry(", ".join(stat_block.tags), is_small=True))
    for place, attack in enumerate(foe.attacks):
        label = dotted("Attack", clip(attack.label, _LONGEST_LABEL))
        argument = f"{foe.id}:{place}"
        # An attack with `at_hp` is for one range of HP. Only the attack for the foe's present HP is shown.
        if attack.at_hp:
            if attack != foe.usual_attack:
                continue
            # The button names no attack, as the foe may have lost HP by the time that it is pressed.
            label = dotted("Attack", "at its present HP")
            argument = f"{foe.id}:"
        button = Shortcut(label, buttons.USE_ATTACK, argument, style="danger")
        if _fits_on_one_line(foe):
            entries.append(_Entry("", button))
        else:
            entries.append(_Entry(attack_line(attack), button))
    if stat_block:
        if stat_block.qualities:
            entries.append(_Entry(dotted(*stat_block.qualities), is_small=True))
        if stat_block.instinct:
            entries.append(_Entry(f"{bold('Instinct')} {stat_block.instinct}"))
        entries += [_Entry(f"• {move}") for move in stat_block.moves]
        if stat_block.note:
            entries.append(_Entry(stat_block.note, is_small=True))
    if foe.notes:
        entries.append(_Entry(italic(foe.notes)))
    return entries


def attack_line(attack: FoeAttack) -> str:
    """Such as `Maw d10+2 (hand, messy)`, with anything else that the attack does."""
    line = attack.damage
    if attack.name:
        line = f"{bold(attack.name[0].upper() + attack.name[1:])} {attack.damage}".strip()
    if attack.effect:
        return f"{line}: {attack.effect}"
    return line


def show_kind(turn: Turn, chosen: str) -> Card:
    """The GM's card for a kind of foe. `chosen` is a foe's id, a colon, and the entry to begin with."""
    turn.require_gm("see or direct the foes")
    foe_id, _, start = chosen.partition(":")
    foe = foe_of_card(turn, foe_id)
    line = figures_line(turn, foe, groups.require_fight(turn).label(foe))
    card = Card(dotted("Foe", foe.name), [line], tone=Tone.SECRET, secret=True)
    describe(turn, card, foe, int(start))
    return card


def foe_of_card(turn: Turn, foe_id: str) -> Foe:
    """The foe that a kind's card was made for. If that foe is down or gone, a standing foe of its kind."""
    all_foes = groups.require_fight(turn).foes
    arrival = Foe.arrival_of(foe_id)  # shared by the foes that joined the fight together
    came_together = [foe for foe in all_foes if Foe.arrival_of(foe.id) == arrival]
    if not came_together:
        raise Refusal(f"Those foes have left the fight. {code('/foe list')} has the foes that are in it.")
    meant = next((foe for foe in came_together if foe.id == foe_id), came_together[0])
    for foe in [meant, *all_foes]:
        if foe.name == meant.name and foe.group == meant.group and not foe.is_down:
            return foe
    return meant
