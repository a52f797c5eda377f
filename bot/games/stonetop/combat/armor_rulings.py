"""Armor (GM): the button on a damage card with which the GM applies an exception to a foe's armor.

An exception, such as `0 against iron`, is a secret. So the public button names no exception, and is on the
damage to every creature of the books, whether or not that creature has an exception.
"""

from dataclasses import replace

from bot.common.fights.creatures import armor_line
from bot.common.fights.state import Fight, Foe
from bot.core.card import Card, Control, Tone, options_of
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.armor_cases import NO_ARMOR, USUAL_ARMOR

ARMOR = "foe-armor"  # the action of the button, and of the menu on the panel that the button opens


def armor_buttons(turn: Turn, prompt: Prompt, roll: AmountRoll) -> list[Control]:
    """The button, while a ruling could still change what the damage did to a creature."""
    for foe in _struck_foes(turn, roll):
        has_stat_block = bool(foe.creature or foe.armor_exceptions)
        could_be_saved = any(exception.armor > foe.armor for exception in foe.armor_exceptions)
        could_change = not foe.is_down or could_be_saved or roll.armor_case != USUAL_ARMOR
        if has_stat_block and could_change:
            return [replace(prompt.button("Armor (GM)", ARMOR, "secondary"), spare=True)]
    return []


def answer_armor(turn: Turn, prompt: Prompt, roll: AmountRoll, answer: Answer, title: str) -> Card:
    """Open the GM's panel, or apply the case that was picked. The public card is redrawn behind the panel."""
    turn.require_gm("rule on a foe's armor")
    cases = _cases(_struck_foes(turn, roll))
    if answer.values:
        if answer.values[0] not in cases:
            raise Refusal(f"That exception has been changed. Press {bold('Armor (GM)')} again.")
        roll.rule_on_armor(turn, answer.values[0])

    fight = turn.campaign.one(Fight)
    foes_by_kind = {foe.name: foe for foe in _struck_foes(turn, roll)}
    lines = [f"{bold(name)}: {armor_line(turn, foe)}" for name, foe in foes_by_kind.items()]
    if roll.group_blow is None:
        lines += [f"{fight.label(foe)}: HP {foe.hp_left}/{foe.hp}" for foe in _struck_foes(turn, roll)]
    menu = prompt.menu("Which armor applies", ARMOR, options_of(cases, [roll.armor_case]))
    return Card(
        dotted("Armor", title),
        lines,
        outcome=cases.get(roll.armor_case, ""),
        working=[roll.working(turn)],
        controls=[menu],
        tone=Tone.SECRET,
        secret=True,
    )


def _struck_foes(turn: Turn, roll: AmountRoll) -> list[Foe]:
    """The foes that took the damage, and are still in the fight."""
    struck_ids = list(roll.hp_taken)
    if roll.group_blow:
        struck_ids = roll.group_blow.band
    return [foe for foe in turn.campaign.one(Fight).foes if foe.id in struck_ids]


def _cases(foes: list[Foe]) -> dict[str, str]:
    """The label of each case that the GM can pick."""
    cases = {USUAL_ARMOR: "The usual armor"}
    for foe in foes:
        for exception in foe.armor_exceptions:
            cases[exception.when] = exception.when[0].upper() + exception.when[1:]
    cases[NO_ARMOR] = "No armor"
    return cases
