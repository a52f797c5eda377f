"""Making a character, and naming the campaign's stats."""

import re
from collections.abc import Callable
from itertools import groupby

from bot.core import fields, limits, names
from bot.core.card import Card, Tone
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import clip, code, listing, plain_commas, split_list, tidy
from bot.core.turn import Turn
from bot.games.other import sheet
from bot.games.other.state import MOST_STATS, Adventurer, HouseRules, Score

_WORDS = r"[^\W\d_]+(?:[ '&-]+[^\W\d_]+)*"
_FIGURE = r"(?P<value>[+-]?\d{1,4})(?:/(?P<most>\d{1,4}))?(?![\d.]\d|\d)"
_NAME_FIRST = re.compile(rf"(?:(?P<name>{_WORDS})[ :=]*)?{_FIGURE}")
_NAME_LAST = re.compile(rf"{_FIGURE}(?: ?(?P<name>{_WORDS}))?")
_SLASHED = re.compile(r"[+-]?\d+(?:/[+-]?\d+){2,}")  # `12/9/14`; two would be a value and its maximum
_OWN = {"hp": "HP", "hit points": "HP", "armor": "Armor", "armour": "Armor"}
_TAKEN = {*_OWN, "name", "notes", "status", "slots", "conditions", "archetype"}


def create(turn: Turn, new: NewCharacter) -> Card:
    rules = turn.campaign.one(HouseRules)
    given = _read_scores(new.stats, rules) if new.stats is not None else {}
    hp, armor = given.pop("HP", Score(name="HP")), given.pop("Armor", Score(name="Armor"))
    if min(hp.value, armor.value) < 0:
        raise Refusal("HP and armor cannot be below 0.")
    who = Adventurer(
        name=new.name,
        owner=new.owner,
        archetype=tidy(new.archetype, "An archetype"),
        hp=hp,
        armor=armor.value,
        stats=[*given.values()],
    )
    card = sheet.sheet(turn, turn.enlist(who))
    unset = [name for name in rules.stats if name not in given] + ["HP"] * (not hp.most)
    card.title, card.tone = f"New character · {card.title}", Tone.GOOD
    card.footer = f"/character set fills in {listing(unset)}." if unset else "/item add gives them gear."
    return card


def settings(turn: Turn) -> list[Field]:
    rules = turn.campaign.one(HouseRules)
    listed = fields.words("Stats", rules, "stats")

    def name_stats(typed: str) -> None:
        parts = split_list(typed.replace("/", ","))
        if len(parts) > 1:
            parts[-1:] = re.split(r"(?i)(?:^| )(?:and|&) ", parts[-1], maxsplit=1)
        else:
            parts = [word for word in typed.split() if names.fold(word) != "and"]
        listed.put(", ".join(filter(None, parts)))
        rules.stats = [*{names.fold(name): _stat_name(name) for name in rules.stats}.values()]

    return [
        Field("Stats", listed.shown, name_stats),
        fields.number("Slots", rules, "slots"),
        fields.flag("Rolls under", rules, "rolls_under"),
    ]


def _read_scores(typed: str, rules: HouseRules) -> dict[str, Score]:
    """`STR 12, DEX 9, HP 4`, or `12 STR, 4 HP`, or the stats in the GM's order: `12 9 14 HP 4`."""
    text = re.sub("[−–]", "-", plain_commas(tidy(typed, "The stats", limits.NOTE))).strip(" .")
    if re.search(r"(?i)(?<![^\W\d])d\d", text):
        raise Refusal(f"{code('stats')} takes numbers. Roll them first, as with {code('/roll 3x3d6; d6')}.")
    pieces = split_list(_SLASHED.sub(lambda run: run[0].replace("/", " "), text))
    parts = _parts(pieces, lambda piece: piece[-1].isalpha()) or _parts(
        pieces, lambda piece: not piece[0].isalpha()
    )
    if not parts or sum(not part["name"] for part in parts) not in (0, len(rules.stats)):
        example = " ".join(f"{name} 10" for name in rules.stats or ["STR", "DEX"])
        in_order = f" The names of {listing(rules.stats)} can be left out." if rules.stats else ""
        raise Refusal(f"Give {code('stats')} like this: {code(f'{example} HP 4 Armor 1')}.{in_order}")
    scores, order = {}, iter(rules.stats)
    for part in parts:
        name = _meant(part["name"], rules) if part["name"] else next(order)
        if name in scores:
            raise Refusal(f"{code('stats')} gives {name} twice.")
        value, most = int(part["value"]), int(part["most"] or part["value"])
        fields.check_out_of(name, value, most)
        scores[name] = Score(name=name, value=value, most=most)
    if len(scores) > MOST_STATS + 2:
        raise Refusal(f"A sheet holds {MOST_STATS} stats.")
    return scores


def _parts(pieces: list[str], is_name_last: Callable[[str], bool]) -> list[re.Match[str]]:
    """Each figure with any name of its own, or none if the text does not read that way round.

    Those with no name stand together, so `4 HP 10 9 8` is not 4, HP 10, 9 and 8. Commas can set one apart.
    """
    found = []
    for piece in pieces:
        pattern = _NAME_LAST if is_name_last(piece) else _NAME_FIRST
        if pattern.sub("", piece).strip(" ,|·/"):
            return []
        found.append(list(pattern.finditer(piece)))
    parts = [part for some in found for part in some]
    runs = [named for named, _ in groupby(bool(part["name"]) for part in parts)]
    mixed = any(len({bool(part["name"]) for part in some}) > 1 for some in found)
    return [] if mixed and runs.count(False) > 1 else parts


def _meant(typed: str, rules: HouseRules) -> str:
    hint = f"A GM names them with {code('/game set setting:stats')}."
    if own := _OWN.get(names.fold(typed)):
        return own
    short = [name for name in rules.stats if names.fold(typed).startswith(names.fold(name))]
    if len(short) == 1 and typed.isalpha() and not names.matches(typed, rules.stats):  # Strength, for STR
        return short[0]
    return names.choose(typed, rules.stats, "stat", hint) if rules.stats else _stat_name(typed)


def _stat_name(typed: str) -> str:
    if not re.fullmatch(_WORDS, typed):
        raise Refusal(f"A stat's name is letters, so that a roll can use it. “{clip(typed, 40)}” is not.")
    if names.fold(typed) in _TAKEN:
        raise Refusal(f"Every sheet has {typed} already, so leave it out of the stats.")
    return tidy(typed, "A stat's name")
