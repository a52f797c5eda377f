"""What `/roll` and `/odds` ask of Stonetop: a sheet's stats, and each move as the sheet would roll it now."""

from functools import partial

from bot.core.dice.notation import Modifier
from bot.core.game_parts import Check
from bot.core.text import dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.debilities import debility_on
from bot.games.stonetop.combat.damage import plan_damage
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.modifiable import buttons_among
from bot.games.stonetop.effects.tallies import Edges
from bot.games.stonetop.held_arcana import unlocked_own_moves
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.registry import campaign_moves, own_moves
from bot.games.stonetop.moves.roll_modifiers import effects_on_roll, gather_modifiers
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.state import STATS, Hero, Sheet
from bot.games.stonetop.steading_state import STEADING_STATS, Steading

_DICE_BY_EDGE = {1: "3d6kh2", 0: "2d6", -1: "3d6kl2"}  # for advantage, for neither, and for disadvantage


def modifiers(turn: Turn, who: Sheet | None) -> dict[str, Modifier]:
    """The stats that can be typed after dice, such as `2d6+WIS`."""
    stats = {}
    if isinstance(who, Hero):
        for stat in STATS:
            stats[stat] = Modifier(who.stats[stat], debility_on(who, stat))
    for stat in STEADING_STATS:
        stats[stat] = Modifier(turn.campaign.one(Steading).stat(stat))
    return stats


def checks(turn: Turn, who: Sheet | None) -> dict[str, Check]:
    """Every roll that somebody could make, by the name that is typed for it."""
    moves = [*MOVES.values(), *campaign_moves(turn)]
    if who:
        moves += [move for move in own_moves(turn, who).values() if isinstance(move, Feature)]
        moves += unlocked_own_moves(turn, who)

    by_name = {}
    for move in moves:
        if move.stat == "any" and isinstance(who, Hero):
            for stat in STATS:
                by_name[f"{move.name} {stat}"] = _move_check(turn, who, move, stat)
        elif isinstance(move, Feature) and move.stakes:
            for stake in range(1, move.stakes + 1):
                by_name[f"{move.name} {stake}"] = _move_check(turn, who, move, stake=stake)
        elif move.id == "seasons-change":  # by default, no character makes this roll
            by_name[move.name] = _move_check(turn, None, move)
        elif move.stat in STEADING_STATS or (move.stat and who):
            by_name[move.name] = _move_check(turn, who, move)
    if who and "Damage" not in by_name:
        by_name["Damage"] = _damage_check(turn, who)
    return by_name


def _move_check(turn: Turn, who: Sheet | None, move: Move, stat: str | None = None, stake: int = 0) -> Check:
    gathered, _ = gather_modifiers(turn, who, move, MoveOptions(stat=stat))
    gathered.add(move.stat, stake)
    causes = gathered.describe_parts() + gathered.describe_causes(turn)
    for treatment in gathered.treatments:
        causes += [f"{band} counts as {other}: {treatment.cause}" for band, other in treatment.bands.items()]
    effects = effects_on_roll(turn, Situation(who, move=move.id, stat=gathered.stat))
    causes += _not_counted(buttons_among(turn, effects))

    title = move.name
    if who:
        title = dotted(move.name, who.name)
    return Check(
        title=title,
        expression=_DICE_BY_EDGE[gathered.edge(turn)] + signed(gathered.bonus),
        outcomes=[tier.words for tier in reversed(Tier)],
        outcome=lambda total: Tier.of(gathered.band_for(total)).words,
        causes=causes,
        edge_with=partial(_edge_with, turn, gathered),
    )


def _damage_check(turn: Turn, who: Sheet) -> Check:
    """Damage as `/damage` would roll it, with no weapon named."""
    roll = plan_damage(turn, who)
    roll.apply_unasked(turn)
    added = "".join(signed(amount) for _, amount in roll.modifiers.parts)
    not_counted = _not_counted(list(roll.offers(turn).values()))
    return Check(
        title=dotted("Damage", who.name),
        expression=roll.expression(turn) + added,
        outcomes=[],
        outcome=str,
        causes=[*roll.modifiers.describe_parts(), *roll.causes(turn), *not_counted],
        edge_with=partial(_edge_with, turn, roll.modifiers),
    )


def _not_counted(buttons: list[ApplicableEffect]) -> list[str]:
    """The effects that would change the odds, if the table said that they apply."""
    uncertain = [
        applicable for applicable in buttons if applicable.effect.when and applicable.effect.changes_odds
    ]
    return [f"not counted: {applicable.label}, if {applicable.effect.when}" for applicable in uncertain]


def _edge_with(turn: Turn, edges: Edges, advantage: bool, disadvantage: bool) -> int:
    """The edge that a roll would have with one more cause on either side."""
    edges = edges.model_copy(deep=True)
    if advantage:
        edges.add_edge("advantage", "called for")
    if disadvantage:
        edges.add_edge("disadvantage", "called for")
    return edges.edge(turn)
