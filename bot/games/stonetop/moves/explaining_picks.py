"""What each pick of a playbook's move does, in words for `/help`.

The words come from the parts of the pick's effect, so help gives the figures that the bot plays by.
"""

from bot.core.text import bold, listing
from bot.games.stonetop.content.books import SCOPES
from bot.games.stonetop.content.entries import Attack
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.effects.actions import DealDamage, MarkDebility, Spend
from bot.games.stonetop.effects.benefits import Hold, HoldAdvantage
from bot.games.stonetop.effects.effect import Effect, Part
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.effects.modifiers import AddTags, ExtraDie
from bot.games.stonetop.outcomes import Tier


def pick_lines(entry: Feature) -> list[str]:
    """How many picks each outcome of an entry's roll gives, and a line for each pick."""
    picks = effects_of(entry).picks
    if not picks:
        return []
    lines = [_how_many_picks(entry)]
    lines += [pick_line(pick) for pick in picks]

    labels_by_group: dict[str, list[str]] = {}
    for pick in picks:
        if pick.group:
            labels_by_group.setdefault(pick.group, []).append(bold(pick_name(pick)))
    for labels in labels_by_group.values():
        lines.append(f"Only one of {listing(labels)} can be picked.")
    return lines


def _how_many_picks(entry: Feature) -> str:
    counts = []
    for tier in reversed(Tier):
        if entry.picks_for(tier):
            counts.append(f"{entry.picks_for(tier)} on a {tier.words.lower()}")
    return f"Picks: {listing(counts)}."


def pick_name(pick: Effect) -> str:
    """A pick's label without any figure after a colon: `Scrapes` for `Scrapes: d4`."""
    return pick.label.partition(": ")[0]


def pick_line(pick: Effect) -> str:
    """A pick's name, followed by all that the pick does."""
    sentences = [describe_part(part, pick) for part in pick.parts]
    sentences.append(pick.says)
    description = " ".join(sentence for sentence in sentences if sentence)
    if not description:
        return f"• {bold(pick_name(pick))}"
    return f"• {bold(pick_name(pick))}: {description}"


def describe_part(part: Part, pick: Effect) -> str:
    """A sentence for one part of a pick. A pick with any other kind of part explains that part in `says`."""
    match part:
        case DealDamage():
            return _describe_damage(part.damage)
        case ExtraDie():
            return f"Add 1d{part.die} to the damage."
        case AddTags():
            return f"The damage is tagged “{', '.join(part.tags)}”."
        case HoldAdvantage():
            return _describe_advantage(part, pick)
        case Hold():
            amounts = [f"{amount} {counter}" for counter, amount in part.hold.items()]
            return f"Hold {listing(amounts)}."
        case Spend():
            return f"Lose 1 {part.spend}."
        case MarkDebility():
            return "You choose which debility."
    return ""


def _describe_damage(attack: Attack) -> str:
    sentence = "Deal your damage"
    if attack.dice:
        sentence = f"Deal {attack.dice} damage"
    if attack.tags:
        sentence += f" ({', '.join(attack.tags)})"
    return f"{sentence}."


def _describe_advantage(part: HoldAdvantage, pick: Effect) -> str:
    scope = SCOPES[part.advantage_for].words
    if pick.to == "self":
        return f"You have advantage on {scope}."
    return f"Whoever you name has advantage on {scope}."
