"""Copying a list of moves or possessions from a paper sheet.

By typing a whole list, the player says that the sheet's figures, gear and followers count its entries
already. So no gift is given, and the questions that would give something are settled.
"""

from collections import Counter

from bot.core import names
from bot.core.text import tidy
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import answers, gifts, picks, questions, remarks, typed_entries
from bot.games.stonetop.characters.playbooks.giving_up import AnswerWatch
from bot.games.stonetop.characters.playbooks.requirements import GREATNESS, needs, unmet
from bot.games.stonetop.content import playbook
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import Kind, listable_options, on_sheets
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero


def list_of(hero: Hero, kind: Kind) -> list[str]:
    """The sheet's own list of moves, or of special possessions."""
    if kind == "possessions":
        return hero.specials
    return hero.moves


def write_down(turn: Turn, hero: Hero, kind: Kind, typed_names: list[str]) -> list[Result]:
    """Replace the sheet's list of moves or of possessions."""
    answer_watch = AnswerWatch(turn, hero)
    ids_before = _ids_on_sheet(hero)
    results = _replace_list(hero, kind, typed_names)
    new_ids = list((_ids_on_sheet(hero) - ids_before).elements())
    answer_watch.drop_unsupported()

    new_entries = [on_sheets()[entry_id] for entry_id in new_ids if entry_id in on_sheets()]
    for entry in new_entries:
        gifts.note_entered_by_hand(hero, entry.gift)
        _settle_gifts(turn, hero, entry)
    _settle_borrowed_moves(turn, hero, new_ids)

    entries_with_gifts = [entry.id for entry in new_entries if entry.gives]
    if entries_with_gifts:
        results.append(remarks.OnlyWrittenDown(entries=entries_with_gifts))
    for entry in new_entries:
        results += _remarks_on(hero, entry)
    for option in features.options_among(new_ids):
        _put_in_place_of_settled(hero, option)
        results += picks.warn_if_unsupported(hero, option)
    if kind == "moves" and picks.has_marks(hero) and not answers.picked(hero, GREATNESS):
        results.append(remarks.HowToEnterMarks())
    return results


def _ids_on_sheet(hero: Hero) -> Counter[str]:
    """How often the sheet has each name. Names are counted by id, so that a new spelling is no new entry."""
    return Counter(id_of(name) for name in (hero.background, *hero.moves, *hero.specials))


def _replace_list(hero: Hero, kind: Kind, typed_names: list[str]) -> list[Result]:
    results: list[Result] = []
    written: list[str] = []
    for typed in typed_names:
        feature = _option_or_entry(typed, kind)
        if feature is None:
            results.append(typed_entries.remark_on_unknown(hero, typed, kind))
            name = tidy(typed, kind.capitalize())
            if name not in written:
                written.append(name)
        elif _belongs_under_background(hero, feature):
            hero.background = feature.name
            results.append(remarks.BackgroundWrittenDown(entry=feature.id))
        elif feature.repeats or feature.name not in written:
            written.append(feature.name)
    list_of(hero, kind)[:] = written
    return results


def _option_or_entry(typed: str, kind: Kind) -> Feature | None:
    options = {option.name: option for option in listable_options().values()}
    option_name = names.in_full(typed, options)
    if option_name:
        return options[option_name]
    return typed_entries.entry_called(typed, kind)


def _belongs_under_background(hero: Hero, feature: Feature) -> bool:
    if feature.id not in playbook.features("backgrounds"):
        return False
    return not hero.background or id_of(hero.background) == feature.id


def _unanswered(turn: Turn, hero: Hero, ask: Ask) -> int:
    allowed = answers.allowance(turn, hero, answers.held_asks(hero)[ask.id])
    return allowed - answers.answer_count(hero, ask)


def _settle_gifts(turn: Turn, hero: Hero, entry: Feature) -> None:
    """Settle the entry's questions whose answers would give something, as the sheet counts those already.

    An entry that was written down once settles only as many answers as taking it once allows.
    """
    for ask in entry.asks:
        if ask.gives:
            answers.settle(hero, ask.id, min(ask.count, _unanswered(turn, hero, ask)))


def _settle_borrowed_moves(turn: Turn, hero: Hero, new_ids: list[str]) -> None:
    """Settle each question that offers other playbooks' moves, as far as the list has such moves.

    For example, a list that has both Wild Soul and a Ranger's move has the answer to Wild Soul's question.
    """
    picked_ids = {id_of(pick.name) for pick in hero.picks}
    for held in answers.held_asks(hero).values():
        ask = held.ask
        borrowable_ids = {move.id for move in questions.borrowable_moves(hero.playbook, ask)}
        borrowed_ids = [id_of(name) for name in hero.moves if id_of(name) in borrowable_ids - picked_ids]
        if held.entry.id in new_ids or any(move_id in new_ids for move_id in borrowed_ids):
            unsettled_moves = len(borrowed_ids) - answers.settled_count(hero, ask.id)
            answers.settle(hero, ask.id, min(unsettled_moves, _unanswered(turn, hero, ask)))


def _put_in_place_of_settled(hero: Hero, option: Feature) -> None:
    """An Invocation in the list is an answer, and takes the place of an answer that was only settled."""
    for ask in picks.asks_offering(hero, option.name):
        if option.name in answers.written_among_moves(hero, ask):
            answers.unsettle(hero, ask.id)


def _remarks_on(hero: Hero, entry: Feature) -> list[Result]:
    results: list[Result] = []
    if needs(entry, hero):
        results.append(remarks.RequirementsUnmet(name=entry.name, unmet=unmet(entry, hero)))
    armor_bonus = sum(effect.get("add", 0) for effect in entry.effects if effect["on"] == "armor")
    may_be_counted_already = 0 < armor_bonus <= hero.armor
    if may_be_counted_already:
        results.append(remarks.ArmorMayCountTwice(entry=entry.id, own_armor=hero.armor, bonus=armor_bonus))
    return results
