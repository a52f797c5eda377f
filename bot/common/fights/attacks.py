"""/foe attack: foes roll their damage, and the game's own rule for harm takes it from there."""

from collections.abc import Iterable
from dataclasses import replace

from bot.common.fights import naming
from bot.common.fights.kinds import FoeDamage, parse_damage
from bot.common.fights.state import Fight, Foe
from bot.common.fights.wounds import targets
from bot.core import names
from bot.core.card import MOST_MESSAGES, Card, Tone
from bot.core.dice import notation
from bot.core.documents import Character
from bot.core.game_parts import Fights, Health, Sheets
from bot.core.refusal import Refusal
from bot.core.requests import Harm
from bot.core.text import bold, code, dotted, faces, listing, split_list
from bot.core.turn import Turn

EVERYONE = "everyone"


def attack(turn: Turn, foe: str, target: str, member: str | None) -> Card:
    turn.require_gm("have a foe attack")
    turn.needed_gm = False  # it touches only its victims, who may undo it as they may any harm
    fight = turn.campaign.one(Fight)
    attackers, victims = _attackers(turn, foe), _victims(turn, target)
    blows, who = _blows(turn, attackers), listing(map(fight.label, attackers))
    title = f"{who} {'attacks' if len(attackers) == 1 else 'attack'}"
    lines, results, choices, working = [], [], [], []
    for victim, blow in ((victim, blow) for victim in victims for blow in blows):
        before = len(turn.dice.rolled)
        request = Harm(
            blow.dice,
            None,
            blow.piercing,
            blow.ignores_armor,
            _member(turn, victim, victims, member),
            from_foe=True,
        )
        card = turn.game.part(Health).harm(turn, victim, request)
        working.append(f"{victim.name}: {blow.dice} {faces([face for _, face in turn.dice.rolled[before:]])}")
        results.append(f"{bold(victim.name)}: {dotted(*card.lines)}")
        if card.has_choices:  # a choice needs a card of its own, to be redrawn
            choices.append(replace(card, title=dotted(title, victim.name), then=[]))
        else:
            lines.append(results[-1])
        choices += card.then
    logged = [*lines, *(f"{one.title}: {dotted(*one.lines)}" for one in choices)]
    if len(results) > 1 and bool(lines) + len(choices) >= MOST_MESSAGES:  # some choices wait behind a button
        lines = results
    first, *rest = [Card(title, lines, tone=Tone.BAD)] * bool(lines) + choices
    first.logged = logged
    first.controls = card.controls if len(results) == 1 else first.controls
    first.then = [*rest, Card("The foes' dice", working, tone=Tone.SECRET, private=True)]
    return first


def suggested_targets(turn: Turn, *_: object) -> Iterable[str]:
    return [*(who.name for who in turn.members(Character, turn.campaign.one(Fight).group)), EVERYONE]


def _attackers(turn: Turn, typed: str) -> list[Foe]:
    """A kind's name alone is any one of them that stands."""
    fight = turn.campaign.one(Fight)
    kinds = names.matches(typed, dict.fromkeys(foe.name for foe in fight.foes))
    kin = [foe for foe in fight.standing.values() if [foe.name] == kinds]
    alone = kin and not (naming.whole_kind(fight, typed) or naming.is_label(fight, typed) or typed.isdigit())
    return kin[:1] if alone else targets(turn, typed)


def _victims(turn: Turn, typed: str) -> list[Character]:
    named = names.matches(typed, [who.name for who in turn.in_play(Character)])
    if not named and names.fold(typed) in (EVERYONE, "all"):
        found = turn.members(Character, turn.campaign.one(Fight).group)
    else:
        each = [typed] if named else split_list(naming.AND.sub(",", typed))
        found = [turn.character_in_play(Character, one) for one in each]
    if not found:
        raise Refusal(f"Name whom it attacks. {code('/party')} shows who is here.")
    turn.subjects.update(who.id for who in found)
    return list({who.id: who for who in found}.values())


def _member(turn: Turn, victim: Character, victims: list[Character], member: str | None) -> str | None:
    """It is meant for the groups among the targets. Among several targets, all of a group are hit."""
    groups = [who for who in victims if [*turn.game.part(Sheets).members(turn, who)]]
    if victim not in groups:
        return None if groups else member
    return "all" if member is None and len(victims) > 1 else member


def _blows(turn: Turn, attackers: list[Foe]) -> list[FoeDamage]:
    if unarmed := next((foe for foe in attackers if not foe.damage), None):
        raise Refusal(
            f"{unarmed.name} has no damage. Give it some with {code('/foe set')}, or use {code('/harm')}."
        )
    blows = [parse_damage(foe.damage) for foe in attackers]
    if len(blows) == 1 or not turn.game.part(Fights).gang_up:
        return blows
    best = max(blows, key=lambda blow: sum(notation.bounds(notation.read(blow.dice)[0].expression)))
    return [  # with the tags of them all
        best._replace(
            dice=f"{best.dice} +{len(blows) - 1}",
            piercing=max(blow.piercing for blow in blows),
            ignores_armor=any(blow.ignores_armor for blow in blows),
        )
    ]
