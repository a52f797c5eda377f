"""A game's published creatures, as a fight sees them, and the GM's card for a kind of foe."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.common.fights import buttons, groups
from bot.common.fights.state import ArmorException, Foe, FoeAttack
from bot.core.card import Card, Shortcut, Tone
from bot.core.game_parts import Fights, Part
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, italic
from bot.core.turn import Turn

_LONGEST_LABEL = 30  # of an attack, on its button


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


def stat_block_of(turn: Turn, foe: Foe) -> StatBlock | None:
    if not foe.creature:
        return None
    return turn.game.part(Creatures).stat_block(foe.creature)


def armor_line(turn: Turn, foe: Foe) -> str:
    """Such as `Armor 4 (resilience), 0 against iron`."""
    usual = f"Armor {foe.armor}"
    stat_block = stat_block_of(turn, foe)
    if stat_block and stat_block.armor_from and stat_block.armor == foe.armor:
        usual += f" ({stat_block.armor_from})"
    return ", ".join([usual, *map(str, foe.armor_exceptions)])


def describe(turn: Turn, card: Card, foe: Foe, labels: str) -> None:
    """Put all that the GM knows of a foe's kind on a secret card, with a button for each attack."""
    hp_name = turn.game.part(Fights).hp
    stat_block = stat_block_of(turn, foe)
    if stat_block is None and len(foe.attacks) <= 1:
        card.lines.append(f"{bold(labels)}: {foe.figures(hp_name)}")
    else:
        card.lines.append(
            f"{bold(labels)}: {dotted(f'{hp_name} {foe.hp_left}/{foe.hp}', armor_line(turn, foe))}"
        )
        card.lines += [attack_line(attack) for attack in foe.attacks]
    if stat_block:
        _add_behaviour(card, stat_block)
    if foe.notes:
        card.lines.append(italic(foe.notes))
    for place, attack in enumerate(foe.attacks):
        label = dotted("Attack", clip(attack.label, _LONGEST_LABEL))
        card.controls.append(Shortcut(label, buttons.USE_ATTACK, f"{foe.id}:{place}", style="danger"))


def attack_line(attack: FoeAttack) -> str:
    """Such as `Maw d10+2 (hand, messy)`, with anything else that the attack does."""
    line = attack.damage
    if attack.name:
        line = f"{bold(attack.name.capitalize())} {attack.damage}".strip()
    if attack.effect:
        return f"{line}: {attack.effect}"
    return line


def _add_behaviour(card: Card, stat_block: StatBlock) -> None:
    if stat_block.instinct:
        card.lines.append(f"{bold('Instinct')} {stat_block.instinct}")
    card.lines += [f"• {move}" for move in stat_block.moves]
    # Small type leaves room for the moves on a phone's screen.
    card.working += [", ".join(stat_block.tags), dotted(*stat_block.qualities), stat_block.note]
    card.working = [line for line in card.working if line]
    card.footer = stat_block.source


def show_kind(turn: Turn, foe_id: str) -> Card:
    """The GM's card for the kind of one foe in the fight."""
    turn.require_gm("see or direct the foes")
    foe = foe_of_card(turn, foe_id)
    card = Card(dotted("Foe", foe.name), tone=Tone.SECRET, secret=True)
    describe(turn, card, foe, groups.require_fight(turn).label(foe))
    return card


def foe_of_card(turn: Turn, foe_id: str) -> Foe:
    """The foe that a kind's card was made for. If that foe is down or gone, a standing foe of its kind."""
    all_foes = groups.require_fight(turn).foes
    arrival = Foe.arrival_of(foe_id)
    came_together = [foe for foe in all_foes if Foe.arrival_of(foe.id) == arrival]
    if not came_together:
        raise Refusal(f"Those foes have left the fight. {code('/foe list')} has the foes that are in it.")
    meant = next((foe for foe in came_together if foe.id == foe_id), came_together[0])
    for foe in [meant, *all_foes]:
        if foe.name == meant.name and foe.group == meant.group and not foe.is_down:
            return foe
    return meant
