"""Finding the effects that apply. Every roll and every sum asks here, so no two of them can disagree."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from bot.core.documents import AWAY
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.content.improvement import improvement_of
from bot.games.stonetop.effects import library
from bot.games.stonetop.effects.effect import AnyTally, ApplicableEffect, Effect, Holder, Situation, Whose
from bot.games.stonetop.effects.held_edges import held_edges
from bot.games.stonetop.effects.tallies import Sum
from bot.games.stonetop.effects.triggers import SEASONS_CHANGE
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading_state import Steading


def applicable_effects(turn: Turn, triggers: Sequence[str], situation: Situation) -> list[ApplicableEffect]:
    """The effects on any of the triggers whose conditions hold, whether or not they are buttons.

    They come from whoever the situation names, then from the other characters, and then from the steading.
    """
    holders: list[Holder] = []
    if situation.who:
        holders.append(situation.who)
    holders += _possible_lenders(turn, triggers, situation.who)
    holders.append(turn.campaign.one(Steading))

    matches = []
    for holder in holders:
        for effect in _on_triggers(_effects_held_by(turn, holder, situation), triggers):
            applicable = ApplicableEffect(effect, holder, situation)
            if _reaches(turn, applicable) and applicable.holds(turn):
                matches.append(applicable)
    return matches


def tally_of(turn: Turn, effects: Iterable[ApplicableEffect], tally: AnyTally) -> AnyTally:
    """Apply the effects' modifiers to a tally, and return the tally."""
    for applicable in effects:
        applicable.modify(turn, tally)
    return tally


def bonuses(turn: Turn, trigger: str, holder: Holder) -> list[tuple[str, int]]:
    """What is added to one of a sheet's sums, or of the steading's, by cause."""
    situation = Situation(None)
    if isinstance(holder, Sheet):
        situation = Situation(holder)
    return tally_of(turn, applicable_effects(turn, [trigger], situation), Sum()).parts


def _on_triggers(effects: Sequence[Effect], triggers: Sequence[str]) -> list[Effect]:
    """The effects that bear on any of the triggers, in the order of the triggers."""
    matching = []
    for index, trigger in enumerate(triggers):
        for effect in effects:
            is_listed_already = any(earlier in effect.on for earlier in triggers[:index])
            if trigger in effect.on and not is_listed_already:
                matching.append(effect)
    return matching


def _effects_held_by(turn: Turn, holder: Holder, situation: Situation) -> list[Effect]:
    if isinstance(holder, Steading):
        return _effects_of_steading(holder)
    return [*held_edges(turn, holder, situation), *_effects_of_entries(features.holding(holder))]


@lru_cache(maxsize=256)
def _effects_of_entries(holding: features.Holding) -> list[Effect]:
    effects = []
    for entry in features.held_by(holding):
        triggered = library.effects_of(entry).triggered
        if entry.id in holding.of_arcana.stored:
            triggered = [effect for effect in triggered if _works_while_stored(effect)]
        effects += triggered
    return effects


def _works_while_stored(effect: Effect) -> bool:
    """An arcanum that is not carried still follows the seasons, and bears on the rolls of its own moves."""
    arcanum_id = effect.source.partition(".")[0]
    starts = ("at.season", "at.spring", "at.session", f"roll.{arcanum_id}.", f"damage.{arcanum_id}.")
    return all(trigger.startswith(starts) or trigger == SEASONS_CHANGE for trigger in effect.on)


def _effects_of_steading(steading: Steading) -> list[Effect]:
    effects = []
    for entry_id in steading.sources:
        effects += library.steading_effects().get(entry_id, [])
    for built in steading.improvements:
        if built.own:  # the GM wrote this improvement, so the library does not have its effects
            effects += library.read_steading_entry(improvement_of(built))
    return effects


def _reaches(turn: Turn, applicable: ApplicableEffect) -> bool:
    """Whether the effect's `whose` takes in whoever the situation names.

    The steading's effects reach everyone.
    """
    if isinstance(applicable.holder, Steading):
        return True
    holder = applicable.holder
    return any(_is_among(turn, applicable.situation.who, whose, holder) for whose in applicable.effect.whose)


def _is_among(turn: Turn, who: Sheet | None, whose: Whose, holder: Sheet) -> bool:
    """Whether `who` is among the people that one word of an effect's `whose` means to the holder."""
    if whose == "anyone":
        # A character whose player is away helps only the others who are away.
        return holder.group != AWAY or (who is not None and who.group == AWAY)
    if who is None:
        return False
    if whose == "own":
        return who.id == holder.id
    if whose == "allies":
        return who.id != holder.id and who.group == holder.group
    # The words that are left all mean followers of the holder's.
    if who.leader != holder.id:
        return False
    if whose == "followers":
        return True
    companion = companions.find_companion(turn, holder, whose)
    return companion is not None and companion.id == who.id


def _possible_lenders(turn: Turn, triggers: Sequence[str], who: Sheet | None) -> list[Hero]:
    """The other characters whose effects might reach somebody else on these triggers.

    Only the sheets whose stored text names such an entry are loaded, which keeps a large party fast.
    """
    if SEASONS_CHANGE in triggers:  # Anybody's arcanum may have changed the weather.
        return [hero for hero in turn.in_play(Hero) if who is None or hero.id != who.id]
    is_follower = who is not None and who.follower
    words: set[str] = set()
    for trigger in triggers:
        words |= _words_of_lent_entries(trigger, to_followers=is_follower)
    if not words:
        return []
    heroes = [hero for hero in turn.campaign.mentioning(Hero, words) if hero.in_play]
    return [hero for hero in heroes if who is None or hero.id != who.id]


@cache
def _words_of_lent_entries(trigger: str, *, to_followers: bool) -> frozenset[str]:
    """The words to search stored sheets for: one from the name of each entry that lends an effect.

    A sheet may spell the name with other punctuation, so only the name's longest word is searched for.
    """
    lent_to = {"allies", "anyone"}
    if to_followers:
        lent_to |= {"followers", companions.CREW, companions.COMPANION}
    words = set()
    for effect in library.all_effects().values():
        if trigger in effect.on and not lent_to.isdisjoint(effect.whose):
            words.add(max(re.findall(r"\w+", effect.cause.lower()), key=len))
    return frozenset(words)
