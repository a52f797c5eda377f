"""Answering the buttons and menus of an arcanum's card."""

from bot.core.card import Card, Tone
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import consequences, corrections, finding, reading
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana.card import arcanum_card, stamp, title_of
from bot.games.stonetop.content.arcanum import Step
from bot.games.stonetop.held_arcana import HeldArcanum
from bot.games.stonetop.results import Result, in_lines


def open_card(turn: Turn, item_id: str) -> Card:
    return arcanum_card(turn, finding.get_by_item(turn, item_id))


def press(turn: Turn, argument: str) -> Card:
    """Answer a control that changes the arcanum. `card.argument_for` writes the argument."""
    item_id, stamp_on_card, verb, target = argument.split(":")
    held = finding.get_by_item(turn, item_id)
    finding.require_control(turn, held)
    if stamp_on_card != stamp(held):
        raise _out_of_date(held)
    if verb == "consequence":
        return _ask_for_a_consequence(turn, held)
    if verb == "correct":
        return arcanum_card(turn, held, [corrections.correct(turn, held, target)])

    follow_ups: list[Card] = []
    lines = in_lines(turn, _advance(turn, held, verb, target, follow_ups))
    card = Card(title_of(held), lines)
    if finding.find_by_item(turn, item_id):  # A step can use the arcanum up.
        card = arcanum_card(turn, held, lines)
    if verb == "unlock":
        card.outcome = "Unlocked"
        card.lines = [line for line in card.lines if line != reading.UNLOCKED]
        card.logged = [card.outcome, *lines]
        card.tone = Tone.GOOD
    card.then = follow_ups
    return card


def _advance(turn: Turn, held: HeldArcanum, verb: str, target: str, follow_ups: list[Card]) -> list[Result]:
    if verb == "mark" and rules.takes_a_mark(held):
        return rules.mark(turn, held, follow_ups)
    if verb == "unlock" and held_arcana.can_unlock(held.arcanum, held.progress):
        return rules.unlock(turn, held, follow_ups)
    for step in rules.open_steps(held):
        if verb == "tick" and step.id == target:
            _require_payment(turn, held, step)
            return rules.tick(turn, held, step, follow_ups)
    for move in held_arcana.open_choices(held.arcanum, held.progress):
        if verb == "choose" and move.key == target:
            return rules.choose(held, move)
    raise _out_of_date(held)


def _require_payment(turn: Turn, held: HeldArcanum, step: Step) -> None:
    if not rules.can_pay_for(turn, held, step):
        raise Refusal(
            f"{held.bearer.name} cannot pay for that step just now: {step.text}. "
            f"To waive the cost, a GM can fill every box under {bold('More')}."
        )


def _out_of_date(held: HeldArcanum) -> Refusal:
    return Refusal(f"{held.item.name} has changed since that card. {code('/arcanum show')} has it as it is.")


def _ask_for_a_consequence(turn: Turn, held: HeldArcanum) -> Card:
    """For a consequence that no roll brought, such as the GM's hard move. A second press owes no more."""
    if not held.players_may_read_the_back:
        turn.require_gm("call for a consequence of an arcanum whose back is not yet known")
    if not consequences.open_consequences(held):
        raise Refusal(consequences.NoConsequenceLeft().words(turn))
    for choice in turn.campaign.having(consequences.ConsequenceChoice, "item_id", held.item.id):
        return choice.show(turn)
    follow_ups: list[Card] = []
    consequences.owe(turn, held, follow_ups)
    return follow_ups[0]


def hand_over(turn: Turn, item_id: str) -> Card:
    """The GM lets the players read the back."""
    turn.require_gm("hand over the back of an arcanum")
    held = finding.get_by_item(turn, item_id)
    if held.players_may_read_the_back:
        raise Refusal(f"The players can read the back of {held.item.name} already.")
    held.progress.back_is_shown = True
    return Card(
        dotted(held.item.name, held.bearer.name),
        ["Anybody at the table can now read its back."],
        controls=reading.read_buttons(held),
    )
