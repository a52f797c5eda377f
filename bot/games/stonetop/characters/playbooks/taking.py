"""Taking a move, a background, a possession or an option, with all that comes of it."""

from bot.core.text import bold, code
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import (
    answers,
    companions,
    gifts,
    giving_up,
    naming,
    questions,
    starting_arcana,
    training,
)
from bot.games.stonetop.characters.playbooks.questions import Question
from bot.games.stonetop.characters.playbooks.requirements import entry_name, has
from bot.games.stonetop.content import playbook
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature, Gift
from bot.games.stonetop.content.playbook import asks, on_sheets, playbook_called
from bot.games.stonetop.gear.outfit import pack_afresh
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Pick


def give(turn: Turn, hero: Hero, gift: Gift) -> list[Result]:
    """Give all that is in a gift, except the items, followers and entries that the character has already."""
    results = [*gifts.give_figures(hero, gift), *gifts.give_items(hero, gift)]
    if gift.arcanum:
        results += starting_arcana.give(hero, gift.arcanum)
    if gift.follower:
        results.append(companions.give(turn, hero, gift.follower))
    if gift.trains:
        results += training.train(turn, hero, gift.trains)
    for entry_id in (*gift.moves, *gift.possessions):
        if not has(hero, entry_id):
            results += take(turn, hero, on_sheets()[entry_id])
    return results


def give_gifts_due(turn: Turn, hero: Hero) -> list[Result]:
    """Give a sheet what it is owed by its playbook and by its background."""
    results = []
    for giver in answers.playbook_and_entries(hero):
        if giver.id in hero.gifts_due:
            results += give(turn, hero, giver.gift)
    hero.gifts_due = []
    return results


def take(turn: Turn, hero: Hero, entry: Feature) -> list[Result]:
    """Put a move or a possession on the sheet, and give its gift."""
    results: list[Result] = [EntryTaken(entry=entry.id)]
    if entry.replaces and features.times_held(hero, on_sheets()[entry.replaces]):
        giving_up.remove_name(hero.moves, entry.replaces)
        results.append(MoveReplaced(move=entry.replaces))

    if entry.id in playbook.features("possessions"):
        hero.specials.append(entry.name)
    else:
        hero.moves.append(entry.name)

    book = playbook_called(hero.playbook)
    is_borrowed = book is None or entry.id not in book.has
    if is_borrowed and entry.grows_with_levels:
        hero.gained_at[entry.id] = hero.level
    for item in entry.packs:  # the items that the entry supplies at every Outfit
        pack_afresh(hero, item)
    return [*results, *give(turn, hero, entry.gift)]


def take_as_answer_if_open(turn: Turn, hero: Hero, entry: Feature) -> list[Result]:
    """Take an entry. If Level Up or a move such as Versatile is offering the entry, that is answered too."""
    for question in questions.open_questions(turn, hero):
        offers_a_new_move = question.id == questions.LEVEL or question.playbooks
        if offers_a_new_move and entry in question.options:
            return answer(turn, hero, question, entry)
    return take(turn, hero, entry)


def take_background(turn: Turn, hero: Hero, background: Feature) -> list[Result]:
    """Take one of the book's backgrounds, in place of any other."""
    if id_of(hero.background) == background.id:
        return []
    results = giving_up.replace_background(turn, hero, background.name)
    giving_up.remove_name(hero.moves, background.id)  # A GM can allow a second background, among the moves.
    results.append(EntryTaken(entry=background.id))
    results += give(turn, hero, background.gift)
    for ask in background.asks:
        if len(ask.options) == 1:  # There is nothing to choose.
            hero.picks.append(Pick(of=ask.id, name=ask.options[0].name))
    return results


def answer(turn: Turn, hero: Hero, question: Question, option: Feature) -> list[Result]:
    """Put one of a question's options on the sheet."""
    if question.id in questions.INSERT_BY_QUESTION:
        return naming.answer_with(turn, hero, questions.INSERT_BY_QUESTION[question.id], option.name)
    if question.id == questions.BACKGROUND:
        return take_background(turn, hero, option)
    if question.id == questions.INSTINCT:
        hero.instinct = f"{option.name}, {option.about}"
        return [InstinctChosen(instinct=hero.instinct)]
    if question.id == questions.LEVEL:
        hero.moves_due -= 1
        return take(turn, hero, option)
    if question.id in (questions.MOVES, questions.POSSESSIONS):
        return take(turn, hero, option)

    hero.picks.append(Pick(of=question.id, name=option.name))
    if question.playbooks:  # The option is another playbook's move.
        return take(turn, hero, option)
    results = give(turn, hero, option.gift)
    if results:
        return results
    return [OptionPicked(question=question.id, option=option.name)]


def settle(hero: Hero, question: Question) -> Result:
    """Stop asking a question, as the player has entered the answer by hand or wants none."""
    count = min(question.due, len(question.options))
    if question.id == questions.LEVEL:
        hero.moves_due = 0
        answers.settle(hero, questions.MOVES, count)  # or the sheet would lack a move for its level
    else:
        answers.settle(hero, question.id, count)
    return QuestionSettled(question=question.id)


def summary(feature: Feature) -> str:
    """A feature's name and what the feature does."""
    if feature.about:
        return f"{bold(feature.name)}: {feature.about}"
    return f"Picked: {feature.name}"


class EntryTaken(Result):
    kind = "entry taken"

    entry: str

    def words(self, turn: Turn) -> str:
        return summary(on_sheets().get(self.entry, Feature(name=self.entry)))


class OptionPicked(Result):
    """A pick that changed nothing else on the sheet."""

    kind = "option picked"

    question: str
    option: str

    def words(self, turn: Turn) -> str:
        if self.question in asks():
            for option in asks()[self.question].options:
                if option.name == self.option:
                    return summary(questions.described(option))
        return summary(Feature(name=self.option))


class MoveReplaced(Result):
    kind = "move replaced"

    move: str

    def words(self, turn: Turn) -> str:
        return f"It takes the place of {entry_name(self.move)}."


class InstinctChosen(Result):
    kind = "instinct chosen"

    instinct: str

    def words(self, turn: Turn) -> str:
        return f"Instinct: {self.instinct}"


class QuestionSettled(Result):
    kind = "question settled"

    question: str

    def words(self, turn: Turn) -> str:
        text = questions.text_of(self.question)
        return f"Not asked again: “{text}” {code('/character set')} enters whatever you have."
