"""Taking a move, a background, a possession or an option, with all that comes of it; and giving one up."""

from collections import Counter

from bot.core import items
from bot.core.text import bold, change, code, listing, signed
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import companions, questions
from bot.games.stonetop.characters.playbooks.questions import Question
from bot.games.stonetop.characters.playbooks.requirements import has
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature, Gift, Training
from bot.games.stonetop.content.playbook import asks, on_sheets, playbook_called
from bot.games.stonetop.content.playbook import features as printed
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.outfit import pack_afresh
from bot.games.stonetop.state import HIGHEST, LOWEST, Hero, Item, Pick


def start(turn: Turn, hero: Hero) -> list[str]:
    """Give a sheet what all of its playbook start with, less whatever it has."""
    book = playbook_called(hero.playbook)
    if hero.started or book is None:
        return []
    hero.started = True
    for name in [name for name in hero.moves if id_of(name) in printed("backgrounds")][:1]:
        if not hero.background:  # sheets had no other place for it
            hero.moves.remove(name)
            hero.background = on_sheets()[id_of(name)].name
            return [*give(turn, hero, book.gift), *give(turn, hero, on_sheets()[id_of(name)].gift)]
    return give(turn, hero, book.gift)


def answer(turn: Turn, hero: Hero, question: Question, option: Feature) -> list[str]:
    if question.id == questions.BACKGROUND:
        return set_background(turn, hero, option)
    if question.id == questions.INSTINCT:
        hero.instinct = f"{option.name}, {option.about}"
        return [f"Instinct: {hero.instinct}"]
    if question.id == questions.LEVEL:
        hero.moves_due -= 1
    if question.id not in asks():
        return take(turn, hero, option)
    hero.picks.append(Pick(of=question.id, name=option.name))
    if question.playbooks:
        return take(turn, hero, option)
    return give(turn, hero, option.gift) or [_told(option)]


def leave_to_hand(hero: Hero, question: Question) -> None:
    """Ask no more: the table has entered the answer itself, or wants none."""
    if question.id == questions.LEVEL:
        hero.moves_due = 0
    of = questions.MOVES if question.id == questions.LEVEL else question.id
    hero.picks += [Pick(of=of) for _ in range(min(question.due, len(question.options)))]


def _told(entry: Feature) -> str:
    return f"{bold(entry.name)}: {entry.about}" if entry.about else f"Picked: {entry.name}"


def _list_of(hero: Hero, entry: Feature) -> list[str]:
    return hero.specials if entry.id in printed("possessions") else hero.moves


def _strike(names: list[str], key: str) -> None:
    if held := [name for name in names if id_of(name) == key]:
        names.remove(held[-1])


def take(turn: Turn, hero: Hero, entry: Feature) -> list[str]:
    lines = [_told(entry)]
    if entry.replaces and features.times(hero, entry.replaces):
        _strike(hero.moves, entry.replaces)
        lines.append(f"It takes the place of {on_sheets()[entry.replaces].name}.")
    _list_of(hero, entry).append(entry.name)
    book = playbook_called(hero.playbook)
    if entry.grows_with_levels and not (book and entry.id in book.has):
        hero.gained_at[entry.id] = hero.level
    for item in entry.packs:
        pack_afresh(hero, item)
    return [*lines, *give(turn, hero, entry.gift)]


def take_by_hand(turn: Turn, hero: Hero, entry: Feature) -> list[str]:
    """It answers Level Up's question, or one for another playbook's move, if either is open."""
    for question in questions.open_questions(turn, hero):
        if entry in question.options and (question.id == questions.LEVEL or question.playbooks):
            return answer(turn, hero, question, entry)
    return take(turn, hero, entry)


def set_background(turn: Turn, hero: Hero, entry: Feature | None, typed: str = "") -> list[str]:
    """One of the book's, or else any words."""
    old = printed("backgrounds").get(id_of(hero.background))
    if entry is old and entry:
        return []
    granted = beyond(turn, hero)
    hero.background = entry.name if entry else typed
    lines = [*_take_back(turn, hero, old.gift), *trim(turn, hero, granted)] if old else []
    if entry is None:
        return lines
    _strike(hero.moves, entry.id)
    lines += [_told(entry), *give(turn, hero, entry.gift)]
    for ask in entry.asks:
        if len(ask.options) == 1:  # so there is nothing to ask
            hero.picks.append(Pick(of=ask.id, name=ask.options[0].name))
    return lines


def give(turn: Turn, hero: Hero, gift: Gift) -> list[str]:
    lines = _raise_hp(hero, gift.hp) if gift.hp else []
    lines += [_shift_stat(hero, gift.stat, 1)] if gift.stat else []
    if gift.damage:
        lines.append(change("Damage", hero.damage, gift.damage))
        hero.damage = gift.damage
    owned = {item.kind for item in hero.gear + hero.possessions}
    things = [one for one in (*gift.items, *gift.starting_items * (hero.level == 1)) if one.kind not in owned]
    for item in things:
        inv.stow(hero, hero.possessions, item.fresh_copy())
    if things:
        packing = "" if all(item.immobile for item in things) else f", to pack with {code('/outfit')}"
        lines.append(f"Now theirs{packing}: {inv.names_of(things)}.")
    lines += [companions.give(turn, hero, gift.follower)] if gift.follower else []
    lines += companions.train(turn, hero, gift.trains) if gift.trains else []
    for key in (*gift.moves, *gift.possessions):
        lines += [] if has(hero, key) else take(turn, hero, on_sheets()[key])
    return lines


def by_the_book(hero: Hero) -> int:
    book = playbook_called(hero.playbook)
    return (book.hp if book else 1) + sum(one.gift.hp for one in features.held(hero))


def _raise_hp(hero: Hero, more: int) -> list[str]:
    if hero.max_hp == by_the_book(hero):
        return [f"Max HP {hero.max_hp} counts it already."]
    hero.max_hp, hero.hp = hero.max_hp + more, hero.hp + more if hero.hp else 0
    return [change("Max HP", hero.max_hp - more, hero.max_hp)]


def _shift_stat(hero: Hero, stat: str, by: int) -> str:
    before = hero.stats[stat]
    hero.stats[stat] = max(LOWEST, min(before + by, HIGHEST))
    return change(stat, signed(before), signed(hero.stats[stat]))


def give_up(turn: Turn, hero: Hero, entry: Feature) -> list[str]:
    granted = beyond(turn, hero)
    for names in (hero.moves, hero.specials):
        _strike(names, entry.id)
    left = features.times(hero, entry.id)
    if sum(id_of(name) == entry.id for name in hero.listed) > left:
        _strike(hero.listed, entry.id)
    lines = [] if left else _take_back(turn, hero, entry.gift)
    for item in entry.packs:
        _remove(hero, item)
    if entry.replaces and not has(hero, entry.replaces):
        hero.moves.append(on_sheets()[entry.replaces].name)
        lines.append(f"{hero.moves[-1]} is back.")
    hero.gained_at.pop(entry.id, None)
    gone = [name for name in entry.counters | entry.uses if not left]
    hero.counters = [one for one in hero.counters if one.name not in gone]
    return [*lines, *trim(turn, hero, granted)]


def beyond(turn: Turn, hero: Hero) -> dict[str, int]:
    """By ask: how many picks they have beyond what the sheet allows."""
    made = Counter(pick.of for pick in hero.picks)
    return {
        key: max(made[key] - questions.allowance(turn, hero, entry, asks()[key], times), 0)
        for key, (entry, times) in questions.takings(hero).items()
    }


def trim(turn: Turn, hero: Hero, granted: dict[str, int], *, take_back: bool = True) -> list[str]:
    """Drop the picks that nothing on the sheet allows any more, the newest first.

    `granted` is `beyond` as it was before the change: the table gave those, so they stay.
    """
    lines = []
    while pick := _one_too_many(turn, hero, granted):
        del hero.picks[max(at for at, other in enumerate(hero.picks) if other == pick)]
        ask = asks()[pick.of]
        if take_back and ask.borrow and (move := on_sheets().get(id_of(pick.name))):
            lines += [f"{move.name} goes with it.", *give_up(turn, hero, move)] if has(hero, move.id) else []
        elif take_back and (option := next((one for one in ask.options if one.name == pick.name), None)):
            lines += _take_back(turn, hero, option.gift)
    return lines


def _one_too_many(turn: Turn, hero: Hero, granted: dict[str, int]) -> Pick | None:
    over = beyond(turn, hero)
    for pick in reversed(hero.picks):
        if ask := asks().get(pick.of):
            earned = not ask.count  # in play, and not by being asked
            if ask.id not in over or (not earned and over[ask.id] > granted.get(ask.id, 0)):
                return pick
    return None


def _remove(hero: Hero, item: Item) -> list[Item]:
    for place in (hero.possessions, hero.gear):
        lines = [line for line in place if line.kind == item.kind]
        if lines:
            return items.take(place, lines, 1)
    return []


def _only_its(training: Training, others: list[Gift]) -> Training:
    """Less the tags that something else on the sheet gives too."""
    alike = [one.trains for one in others if one.trains and one.trains.of == training.of]
    tags = [tag for tag in training.tags if all(tag not in one.tags for one in alike)]
    return training.model_copy(update={"tags": tags})


def _take_back(turn: Turn, hero: Hero, gift: Gift) -> list[str]:
    lines = []
    if gift.hp and (lower := max(hero.max_hp - gift.hp, by_the_book(hero))) < hero.max_hp:
        lines.append(change("Max HP", hero.max_hp, lower))
        hero.max_hp, hero.hp = lower, min(hero.hp, lower)
    lines += [_shift_stat(hero, gift.stat, -1)] if gift.stat else []
    if gift.damage == hero.damage and (book := playbook_called(hero.playbook)):
        lines.append(change("Damage", hero.damage, book.damage))
        hero.damage = book.damage
    things = (*gift.items, *gift.starting_items * (hero.level == 1))
    if taken := [one for item in things for one in _remove(hero, item)]:
        lines.append(f"No longer theirs: {inv.names_of(taken)}.")
    if gift.follower:
        lines.append(f"{code('/follower dismiss')} lets {gift.follower.name} go, if they go too.")
    others = [one.gift for one in (*questions.roots(hero), *features.held(hero))]
    lines += companions.train(turn, hero, _only_its(gift.trains, others), -1) if gift.trains else []
    kept = {key for other in others for key in (*other.moves, *other.possessions)}  # as they give it too
    given = [key for key in (*gift.moves, *gift.possessions) if key not in kept]
    if going := [on_sheets()[key] for key in given if features.times(hero, key)]:
        lines.append(f"With it goes {listing(one.name for one in going)}.")
        lines += [line for one in going for line in give_up(turn, hero, one)]
    return lines
