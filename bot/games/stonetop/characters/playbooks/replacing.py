"""Bringing a successor to one of a playbook's followers who has died or been dismissed."""

from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks import companions, taking, vacancies
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import asks
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Pick

_SAME_SORT = "new"  # the key of the only way to replace a crew, an animal companion or dogs


def ways_to_replace(turn: Turn, hero: Hero, entry: Feature) -> dict[str, str]:
    """The label of each button that fills an entry's vacancy, by key. Empty if the entry has no vacancy."""
    if not vacancies.is_vacant(turn, hero, entry):
        return {}
    if not vacancies.brings_individuals(entry):
        return {_SAME_SORT: vacancies.NEW_FOLLOWER}
    options = vacancies.individuals_left(turn, hero, entry)
    return {option.id: f"{vacancies.NEW_FOLLOWER}: {option.name}" for option in options}


def replace(turn: Turn, hero: Hero, entry: Feature, way: str) -> list[Result]:
    """Fill a vacancy in one of the `ways_to_replace`. The caller then asks whatever questions are open."""
    if way == _SAME_SORT:
        _start_afresh(turn, hero, entry)
        return []
    return _bring_individual(turn, hero, entry, way)


def _start_afresh(turn: Turn, hero: Hero, entry: Feature) -> None:
    """Forget every answer about the follower who is gone, so that the questions are asked of the successor.

    The character keeps the moves that improved the follower, so the successor gets as many picks.
    """
    for follower in vacancies.gone_from(turn, hero, entry):
        companions.release(hero, follower)
    origins = vacancies.origins_of(entry)
    ask_ids = {ask.id for ask in asks().values() if _is_about(ask, origins)}
    hero.picks = [pick for pick in hero.picks if pick.of not in ask_ids]
    hero.settled = [answer for answer in hero.settled if answer.of not in ask_ids]


def _is_about(ask: Ask, origins: set[str]) -> bool:
    """Whether a question brings or improves a follower who has one of these origins."""
    for option in ask.options:
        gift = option.gift
        if gift.follower and companions.origin_of(gift.follower) in origins:
            return True
        if gift.trains and gift.trains.of in origins:
            return True
    return False


def _bring_individual(turn: Turn, hero: Hero, entry: Feature, option_id: str) -> list[Result]:
    """One more initiate joins. The pick of the initiate who is gone stays, so nobody is picked twice."""
    [ask] = entry.asks
    [option] = [option for option in ask.options if option.id == option_id]
    companions.release(hero, vacancies.gone_from(turn, hero, entry)[0])
    hero.picks.append(Pick(of=ask.id, name=option.name))
    return taking.give(turn, hero, option.gift)
