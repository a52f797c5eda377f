"""The places that a playbook's followers leave when they die or are dismissed.

A character has a vacancy in an entry, such as Animal Companion or Hounds, while a follower that the entry
brought is gone. The book does not say how a successor is found, so that is for the GM to allow.
`replacing.py` fills a vacancy.
"""

from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import answers, companions
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.state import Follower, Hero, Sheet

NEW_FOLLOWER = "New follower"  # the label of the button that fills a vacancy


def origins_of(entry: Feature) -> set[str]:
    """The origins of the followers that an entry can bring. Most entries bring no follower."""
    if entry.id in companions.INSERTS:
        return {entry.id}
    blocks = [option.gift.follower for option in entry.ask_options if option.gift.follower]
    return {companions.origin_of(block) for block in blocks}


def brings_individuals(entry: Feature) -> bool:
    """Whether each of an entry's options is a different person, as each of the initiates is."""
    return len(origins_of(entry)) > 1


def gone_from(turn: Turn, hero: Hero, entry: Feature) -> list[Follower]:
    """The followers that an entry brought, who are dead or dismissed and have no successor."""
    gone = []
    for origin in sorted(origins_of(entry)):
        if companions.find_companion(turn, hero, origin) is None:
            gone += companions.gone_followers(turn, hero, origin)
    return gone


def individuals_left(turn: Turn, hero: Hero, entry: Feature) -> list[Feature]:
    """The options of an entry, such as the initiates, who have never followed the character."""
    [ask] = entry.asks
    origins_led = {follower.origin for follower in companions.ever_led(turn, hero)}
    options = []
    for option in ask.options:
        assert option.gift.follower
        has_followed = companions.origin_of(option.gift.follower) in origins_led
        if not has_followed and option.name not in answers.picked(hero, ask.id):
            options.append(option)
    return options


def is_vacant(turn: Turn, hero: Hero, entry: Feature) -> bool:
    """Whether one of a character's entries has lost a follower, and can bring another."""
    if entry.id in companions.INSERTS:
        return companions.is_lost(turn, hero, entry.id)
    if not gone_from(turn, hero, entry):
        return False
    if brings_individuals(entry):
        return bool(individuals_left(turn, hero, entry))
    return True


def vacant_entries(turn: Turn, hero: Hero) -> list[Feature]:
    return [entry for entry in features.held(hero) if is_vacant(turn, hero, entry)]


def reminders(turn: Turn, who: Sheet) -> list[str]:
    """Lines that say how to get a successor, for a card about a leader or about a follower who is gone.

    A leader is reminded only of the crew and the animal companion, as other moves wait for those two.
    """
    if isinstance(who, Hero):
        return _reminders_for_leader(turn, who)
    hero = companions.leader_of(turn, who)
    if who.in_play or hero is None or not hero.in_play:
        return []
    lines = []
    for entry in vacant_entries(turn, hero):
        if who in gone_from(turn, hero, entry):
            lines.append(_how_to_replace(entry))
    return lines


def _reminders_for_leader(turn: Turn, hero: Hero) -> list[str]:
    if not hero.in_play:
        return []
    lines = []
    for entry in vacant_entries(turn, hero):
        if entry.id in companions.INSERTS:
            insert_name = companions.INSERTS[entry.id]
            lines.append(f"The {insert_name} is gone, so its moves wait. {_how_to_replace(entry)}")
    return lines


def _how_to_replace(entry: Feature) -> str:
    return f"When the GM agrees, {code(f'/move name:{entry.name}')} brings a successor."
