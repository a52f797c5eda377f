"""`/harm` and `/heal`, which reach either foes or a character."""

from collections.abc import Sequence

from bot.common import health
from bot.common.fights import naming, wording
from bot.common.fights.recovery import set_harm
from bot.common.fights.state import Fight, Foe
from bot.common.fights.wounds import add_wounds, describe_damage, wound_foe
from bot.core import names
from bot.core.card import Card, Tone
from bot.core.dice.notation import roll_amount
from bot.core.documents import Character
from bot.core.game_parts import Fights, Health
from bot.core.harm_result import HarmResult
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing
from bot.core.text import code, dotted, listing
from bot.core.turn import Turn

_MOST_BUTTONS = 24  # A card has room for this many buttons and Undo.


def harm(turn: Turn, name: str | None, request: Harm) -> Card:
    """`/harm`, on foes or on a character. The game's own rule harms a character."""
    if name is not None and _names_foes(turn, name):
        return _harm_foes(turn, _foes_for_gm_or_player(turn, name), request)
    character = turn.controlled_character(Character, name)
    result = turn.game.part(Health).harm(turn, character, request)
    card = harm_card(turn, dotted("Harm", character.name), character, result)
    card.then = list(result.follow_ups)
    return card


def harm_card(turn: Turn, title: str, victim: Character, result: HarmResult) -> Card:
    """The card for one victim's harm, without its follow-ups. A prompt draws and titles its own card."""
    if result.prompt is None:
        card = Card(
            title,
            [*wording.hp_lines(turn, result.hp_changes), *result.lines],
            outcome=wording.harm_outcome(turn, victim.name, result.hp_changes),
            tone=Tone.BAD,
        )
        wording.add_working(card, result.working)
    else:
        card = result.prompt.show(turn)
    room = _MOST_BUTTONS - len(card.controls)
    card.controls = [*result.other_buttons[:room], *card.controls]
    return card


def heal(turn: Turn, name: str | None, request: Healing) -> Card:
    """`/heal`, on foes or on a character. The game's own rule heals a character."""
    if name is not None and _names_foes(turn, name):
        return _heal_foes(turn, _foes_for_gm_or_player(turn, name), request)
    character = turn.controlled_character(Character, name)
    return turn.game.part(Health).heal(turn, character, request)


def _names_foes(turn: Turn, typed: str) -> bool:
    """Whether a typed name means foes. Refuses a part of a name that fits both a sheet and a foe."""
    fight = turn.campaign.one(Fight)
    if not fight.foes:
        return False
    names_in_play = [character.name for character in turn.in_play(Character)]
    if any(names.fold(typed) == names.fold(name) for name in names_in_play):
        return False
    if naming.is_label(fight, typed):
        return True

    fitting_sheets = names.matches(typed, names_in_play)
    fitting_foes = names.matches(typed, fight.standing_against(_actors_group(turn)))
    if fitting_sheets and fitting_foes:
        raise Refusal(
            f"That name could be {fitting_sheets[0]} or the foe {fitting_foes[0]}. Give the name in full."
        )
    sheet_names = [character.name for character in turn.campaign.all(Character)]
    if fitting_foes and names.in_full(typed, sheet_names) is None:
        return True
    return not (names.matches(typed, sheet_names) or names.near(typed, sheet_names))


def _actors_group(turn: Turn) -> str | None:
    """The group of a player's active character. None for a GM, who deals with the foes of every group."""
    own_characters = turn.own(Character)
    if turn.is_gm or not own_characters:
        return None
    return own_characters[0].group


def _foes_for_gm_or_player(turn: Turn, typed: str) -> list[Foe]:
    """The named foes. Only a GM, or somebody who has a character, may harm or heal foes."""
    if not (turn.is_gm or turn.own(Character)):
        raise Refusal(f"You have no character in this fight. Make one with {code('/character create')}.")
    return naming.find_foes(turn.campaign.one(Fight), typed, _actors_group(turn))


def _harm_foes(turn: Turn, foes: list[Foe], request: Harm) -> Card:
    health.require_something(request)
    _require_no_member(request)
    fight = turn.campaign.one(Fight)
    known_conditions = _conditions_on(fight.foes)
    card = Card(dotted("Harm", foes[0].name), tone=Tone.BAD)
    if request.amount is not None:
        foe_wounds = []
        rolls = []
        for foe in foes:
            rolled = roll_amount(request.amount, turn.dice)
            foe_wounds.append(
                wound_foe(turn, foe, rolled.total, request.piercing or 0, request.ignores_armor)
            )
            rolls.append(describe_damage(rolled))
        add_wounds(turn, card, foe_wounds, rolls)
    if request.condition is not None:
        for foe in foes:
            health.mark(fight.label(foe), foe.conditions, request, known_conditions)
        card.lines = _looks_lines(fight, foes)
    return card


def _heal_foes(turn: Turn, foes: list[Foe], request: Healing) -> Card:
    """Clear a condition from foes, restore their HP, or do both.

    Anyone may clear a condition. Only a GM may restore HP, and the card is then secret, because the card
    shows the foes' figures.
    """
    if request.stat is not None:
        raise Refusal(f"A foe has no stats, so leave out {code('stat')}.")
    health.require_something(request)
    _require_no_member(request)
    if request.amount is not None:
        turn.require_gm("heal a foe")
    fight = turn.campaign.one(Fight)
    if request.condition is not None:
        _clear_conditions(fight, foes, request.condition)

    title = dotted("Heal", foes[0].name)
    if request.amount is None:
        return Card(title, _looks_lines(fight, foes), tone=Tone.GOOD)
    for foe in foes:
        regained = roll_amount(request.amount, turn.dice, missing=foe.harm).total
        set_harm(turn, foe, max(foe.harm - regained, 0))
    hp_name = turn.game.part(Fights).hp
    lines = wording.foe_lines({fight.label(foe): foe.figures(hp_name) for foe in foes})
    return Card(title, lines, tone=Tone.SECRET, secret=True)


def _looks_lines(fight: Fight, foes: list[Foe]) -> list[str]:
    return wording.foe_lines({fight.label(foe): foe.looks for foe in foes})


def _clear_conditions(fight: Fight, foes: list[Foe], typed: str) -> None:
    held = _conditions_on(foes)
    what = f"condition on {listing(map(fight.label, foes))}"
    cured = [names.choose(part, held, what) for part in health.to_clear(typed, held)]
    for foe in foes:
        foe.conditions = [condition for condition in foe.conditions if condition not in cured]


def _conditions_on(foes: Sequence[Foe]) -> list[str]:
    """Every condition that any of these foes has, without repeats."""
    conditions = []
    for foe in foes:
        conditions += foe.conditions
    return list(dict.fromkeys(conditions))


def _require_no_member(request: Harm | Healing) -> None:
    if request.member is not None:
        raise Refusal(f"A foe has no {code('member')}. Its number goes in its name, as in “Crinwin 2”.")
