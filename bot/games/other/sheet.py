"""The sheet: as it is shown, corrected, and read by a roll."""

from dataclasses import replace

from bot.common import counters
from bot.core import fields, limits
from bot.core.card import Card, Section
from bot.core.dice.notation import Modifier
from bot.core.documents import Document, Facts
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import bold, dotted, italic
from bot.core.turn import Turn
from bot.games.other.state import Adventurer, HouseRules, Score


def glance(turn: Turn, who: Adventurer) -> str:
    return _figures(turn, who, *_lowered(turn, who), slots_line(turn, who))


def in_a_fight(turn: Turn, who: Adventurer) -> str:
    return _figures(turn, who, *_lowered(turn, who))


def _figures(turn: Turn, who: Adventurer, *more: str) -> str:
    return dotted(
        f"HP {who.hp.value}/{who.hp.most}",
        f"Armor {who.armor}" if who.armor else "",
        *more,
        counters.figures(turn, who),
        ", ".join(who.conditions),
    )


def _lowered(turn: Turn, who: Adventurer) -> list[str]:
    return [_named(stat) for stat in who.scores(turn.campaign.one(HouseRules)) if stat.value < stat.most]


def slots_line(turn: Turn, who: Adventurer) -> str:
    room, filled = who.room(turn.campaign.one(HouseRules)), sum(item.slots * item.count for item in who.items)
    return f"Slots {filled}/{room}{' ' + bold('(overloaded)') if filled > room else ''}" if room else ""


def sheet(turn: Turn, who: Adventurer) -> Card:
    rules = turn.campaign.one(HouseRules)
    carried = [
        dotted(item.describe(with_slots=bool(who.room(rules))), item.notes and italic(item.notes))
        for item in who.items
    ]
    return Card(
        dotted(who.name, who.archetype, "" if who.in_play else who.status),
        [dotted(*map(_named, who.scores(rules))), _figures(turn, who, slots_line(turn, who))],
        sections=[Section("Carrying", carried), Section("Notes", [who.notes])],
    )


def sheet_fields(turn: Turn, who: Adventurer) -> list[Field]:
    rules = turn.campaign.one(HouseRules)
    room = {"slots": who.room(rules)}
    return [
        *_score_fields(who, who.hp, low=0, wears_down=True),
        fields.number("Armor", who, "armor", aliases=["armour"]),
        *(
            field
            for stat in who.scores(rules)
            for field in _score_fields(
                who, stat, low=0 if rules.rolls_under else -limits.NUMBER, wears_down=rules.rolls_under
            )
        ),
        fields.number("Slots", room, "slots", then=lambda: setattr(who, "slots", room["slots"])),
        fields.words("Conditions", who, "conditions"),
        fields.text("Archetype", who, "archetype", limits.NAME, required=True),
    ]


def modifiers(turn: Turn, who: Adventurer | None) -> dict[str, Modifier]:
    if who is None:
        return {}
    figures = {name: one.value for name, one in counters.held(turn, who).items()}
    figures |= {stat.name: stat.value for stat in who.scores(turn.campaign.one(HouseRules))}
    return {name: Modifier(value, under="<=") for name, value in figures.items()}


def facts(turn: Turn, document: Document) -> Facts:
    match document:
        case HouseRules():
            under = "yes" if document.rolls_under else "no"
            return {"Stats": [*document.stats], "Slots": str(document.slots), "Rolls under": under}
        case Adventurer():
            return {
                **{score.name: score.figure for score in document.stats},
                "HP": f"{document.hp.value}/{document.hp.most}",
                "Armor": str(document.armor),
                "Slots": str(document.room(turn.campaign.one(HouseRules))),
                "Archetype": document.archetype,
                "Conditions": [*document.conditions],
            }
    return {}


def check(turn: Turn) -> None:
    for who in turn.campaign.all(Adventurer):
        if any(score.value > score.most for score in (who.hp, *who.stats)) or any(
            item.uses_left < 0 for item in who.items
        ):
            raise Refusal(
                f"That would leave {who.name} with more than a maximum allows. Correct the sheet instead."
            )


def _named(score: Score) -> str:
    return f"{score.name} {score.figure}"


def _score_fields(who: Adventurer, score: Score, *, low: int, wears_down: bool) -> list[Field]:
    """A score that wears down keeps its maximum when it is lowered. Raising it past that raises both."""

    def keep() -> None:
        if score is not who.hp and all(score is not stat for stat in who.stats):
            who.stats.append(score)

    def after_value() -> None:
        score.most = max(score.most, score.value) if wears_down else score.value
        keep()

    def after_most() -> None:
        score.value = min(score.value, score.most)
        keep()

    value = fields.number(score.name, score, "value", low, then=after_value)
    if not wears_down:
        return [replace(value, signed=True)]
    return [
        replace(value, shown=lambda: score.figure, most=lambda: score.most),
        fields.number(f"Max {score.name}", score, "most", then=after_most),
    ]
