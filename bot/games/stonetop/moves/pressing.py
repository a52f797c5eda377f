"""The buttons that a card has for effects, and Adjust."""

from collections.abc import Mapping
from dataclasses import replace

from pydantic import PrivateAttr

from bot.core.card import Button, Card, Reply, options_of
from bot.core.prompt import Answer, Personal, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Effect
from bot.games.stonetop.moves import deeds
from bot.games.stonetop.moves.bearing import USE, Bearing
from bot.games.stonetop.state import Sheet

ADJUST, ADJUSTED = "adjust", "adjusted"
MOST_OFFERS = 12  # on one card, to leave room for its own buttons
NUDGES = {f"{by:+d}": f"{by:+d}" for by in (1, 2, 3, -1, -2, -3)}
EDGES = {"advantage": "Advantage", "disadvantage": "Disadvantage"}


def offers_among(turn: Turn, found: list[Bearing], used: list[str]) -> list[Bearing]:
    """Those that the table may still say apply, and that their holders can pay for."""
    chosen = {one.effect.source for one in found if one.effect.either and one.key in used}
    return [
        one
        for one in {one.key: one for one in found}.values()
        if (one.effect.when or one.effect.stat)
        and one.key not in used
        and not (one.effect.either and one.effect.source in chosen)
        and not deeds.obstacle_to(turn, one)
    ]


def by_action(offers: list[Bearing]) -> dict[str, Bearing]:
    return {one.action: one for one in offers[:MOST_OFFERS]}


def with_company(pressed: Bearing, found: list[Bearing]) -> list[Bearing]:
    """An effect that was pressed, and any that come along with it."""
    source, holder = pressed.effect.source, pressed.holder
    return [pressed, *(one for one in found if one.effect.along == source and one.holder is holder)]


def press(turn: Turn, one: Bearing, then: list[Card]) -> str:
    """Pay for an effect and do its deed. What it does to the roll is for the caller."""
    if one.lender:
        turn.require_control(one.lender)
        turn.subjects.add(one.lender.id)
    effect = one.effect
    cause = dotted(effect.cause, one.lender.name if one.lender else "")
    said = " ".join(filter(None, [f"{effect.when}." if effect.when else "", effect.says]))
    done = dotted(*deeds.follow(turn, one, then))
    return f"{bold(cause)}: {' '.join(filter(None, [said, done]))}" if said or done else ""


def adjust_button(prompt: Prompt) -> Button:
    return replace(prompt.button("Adjust", ADJUST, "secondary"), spare=True)


def adjusting(
    prompt: Prompt, title: str, lines: list[str], ways: Mapping[str, str], action: str = ADJUST
) -> Card:
    """The side panel. The card behind it is redrawn with each change."""
    return Card(
        dotted("Adjust", title),
        lines,
        footer="For whatever else the table rules. The dice that were rolled stand.",
        controls=[prompt.menu("Change it by", action, options_of(ways))],
        private=True,
    )


def ruled(**does: object) -> Effect:
    """An effect that is the table's ruling, and no move's."""
    return Effect.model_validate({"on": [], "cause": ADJUSTED, **does})


def way_of(answer: Answer, ways: Mapping[str, str]) -> str:
    if answer.values[0] not in ways:
        raise Refusal(f"That has been done, or would change nothing now. {code('/history')} has the result.")
    return answer.values[0]


def nudged(parts: list[tuple[str, int]], by: int) -> list[tuple[str, int]]:
    by += sum(amount for cause, amount in parts if cause == ADJUSTED)
    return [part for part in parts if part[0] != ADJUSTED] + ([(ADJUSTED, by)] if by else [])


class Pressable(Personal):
    """A card on which others may press what they lend, and nothing else."""

    _lent: bool = PrivateAttr(default=False)

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        lender = answer.action.removeprefix(USE).partition("/")[2] if answer.action.startswith(USE) else ""
        if lender:
            turn.require_control(turn.campaign.get(Sheet, lender))
        self._lent = bool(lender)
        try:
            return super().take(turn, answer, button=button)
        finally:
            self._lent = False

    def is_for_actor(self, turn: Turn) -> bool:
        return self._lent or super().is_for_actor(turn)
