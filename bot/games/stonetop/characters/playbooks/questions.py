"""What a character has still to choose. Questions are worked out from the sheet, so none is stale."""

from dataclasses import dataclass

from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import answers, companions, training
from bot.games.stonetop.characters.playbooks.answers import HeldAsk
from bot.games.stonetop.characters.playbooks.requirements import has, is_full, needs
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import Playbook, asks, on_sheets, playbook_called, playbooks
from bot.games.stonetop.state import Hero

# The ids of the questions that every playbook has. Any other question is an entry's `Ask`.
BACKGROUND = "background"
INSTINCT = "instinct"
POSSESSIONS = "possessions"
MOVES = "moves"  # the moves that a character lacks for their level
LEVEL = "level"  # the new move at Level Up
# The two questions that ask which follower is the crew, and which is the animal companion.
INSERT_BY_QUESTION = {"which-crew": companions.CREW, "which-companion": companions.COMPANION}

_TEXTS = {
    BACKGROUND: "What is your background?",
    INSTINCT: "What is your instinct?",
    POSSESSIONS: "Which special possessions are yours?",
    MOVES: "Which other move do you have?",
    LEVEL: "Which new move?",
    "which-crew": "Which follower is your crew?",
    "which-companion": "Which follower is your animal companion?",
}
_NONE_OF_THEM = "None of them"
_NEVER_BORROWED = ("improved-stat", "superior-stat")  # moves that cannot be taken from another playbook


@dataclass(frozen=True)
class Question:
    """A choice that is open to a character now."""

    id: str
    due: int  # how many options are still to pick
    options: list[Feature]
    one_at_a_time: bool = False  # because each pick may open the way to another
    spare: int = 0  # how many of the picks that are due may be left unmade
    playbooks: tuple[str, ...] = ()  # the other playbooks whose moves are the options

    @property
    def text(self) -> str:
        return text_of(self.id)

    @property
    def enough(self) -> int:
        """The fewest picks that answer the question."""
        return self.due - self.spare


def text_of(question_id: str) -> str:
    """A question as a card asks it."""
    if question_id in asks():
        return asks()[question_id].text
    return _TEXTS.get(question_id, question_id)


def open_questions(turn: Turn, hero: Hero) -> list[Question]:
    """The questions in the order to ask them: what an answer opens comes next, and followers come last."""
    about_the_character = []
    about_followers = []
    for question in _questions_of_entries(turn, hero):
        if _is_about_followers(asks()[question.id]):
            about_followers.append(question)
        else:
            about_the_character.append(question)

    book = playbook_called(hero.playbook)
    questions = _naming_questions(turn, hero)
    if book:
        questions += _background_and_instinct(hero, book)
    questions += about_the_character
    if book:
        questions += _possessions_and_moves(turn, hero, book)
    questions += about_followers
    return [question for question in questions if question.due > 0 and question.options]


def is_unfinished(turn: Turn, hero: Hero) -> bool:
    """Whether Finish sheet has anything to give or to ask."""
    return bool(hero.gifts_due or open_questions(turn, hero))


def can_take(turn: Turn, hero: Hero, entry: Feature) -> bool:
    """Whether to offer a move or a possession."""
    if needs(entry, hero) or is_full(hero, entry) or _waits_for_a_successor(turn, hero, entry):
        return False
    if not entry.repeats:
        return not has(hero, entry.id)
    if entry.asks:  # Improved Stat is no use once every stat is as high as the move can take it.
        return any(_open_options(turn, hero, ask) for ask in entry.asks)
    return True


def borrowable_moves(playbook_name: str, ask: Ask) -> list[Feature]:
    """The other playbooks' moves that a question offers, without any that the named playbook prints too."""
    excluded = set(_NEVER_BORROWED)
    own_book = playbook_called(playbook_name)
    if own_book:
        excluded.update(own_book.has)
    moves = {}
    for lender in ask.borrow:
        for move in playbooks()[lender].entries("moves"):
            if move.id not in excluded:
                moves[move.id] = move
    return list(moves.values())


def described(option: Feature) -> Feature:
    """An option that gives a move or a possession takes the description of what it gives."""
    if not _entries_given(option):
        return option
    given = on_sheets()[_entries_given(option)[0]]
    return option.model_copy(update={"about": given.about})


# The questions of every playbook


def _naming_questions(turn: Turn, hero: Hero) -> list[Question]:
    """Ask whether a follower that the player added is the crew, or the animal companion."""
    questions = []
    for question_id, insert in INSERT_BY_QUESTION.items():
        if not companions.awaits_naming(turn, hero, insert):
            continue
        follower_names = [follower.name for follower in companions.candidates(turn, hero, insert)]
        options = [Feature(name=name) for name in dict.fromkeys([*follower_names, _NONE_OF_THEM])]
        questions.append(Question(question_id, due=1, options=options))
    return questions


def first_questions(book: Playbook) -> list[Question]:
    """The questions of the background and the instinct, which can be asked before there is a sheet."""
    instincts = [Feature(name=name, about=about) for name, about in book.instincts.items()]
    return [
        Question(BACKGROUND, due=1, options=book.entries("backgrounds")),
        Question(INSTINCT, due=1, options=instincts),
    ]


def _background_and_instinct(hero: Hero, book: Playbook) -> list[Question]:
    on_the_sheet = {BACKGROUND: hero.background, INSTINCT: hero.instinct}
    questions = []
    for question in first_questions(book):
        if not on_the_sheet[question.id] and not answers.settled_count(hero, question.id):
            questions.append(question)
    return questions


def _possessions_and_moves(turn: Turn, hero: Hero, book: Playbook) -> list[Question]:
    possessions = book.entries("possessions")
    possessions_due = book.free_possessions - _freely_chosen(hero, possessions)
    possessions_due -= answers.settled_count(hero, POSSESSIONS)
    open_possessions = [possession for possession in possessions if can_take(turn, hero, possession)]

    moves = book.entries("moves")
    # Each level after the first gives a move. `moves_due` of those are asked for by the LEVEL question.
    moves_from_earlier_levels = hero.level - 1 - hero.moves_due
    moves_lacking = book.free_moves + moves_from_earlier_levels - _freely_chosen(hero, moves)
    moves_lacking -= answers.settled_count(hero, MOVES)
    open_moves = [move for move in moves if can_take(turn, hero, move)]
    return [
        Question(POSSESSIONS, possessions_due, open_possessions),
        Question(MOVES, moves_lacking, open_moves, one_at_a_time=True),
        Question(LEVEL, hero.moves_due, open_moves, one_at_a_time=True),
    ]


def _freely_chosen(hero: Hero, entries: list[Feature]) -> int:
    """How many of these entries a character has, apart from any that came as a gift."""
    gifts = set()
    for giver in answers.playbook_and_entries(hero):
        gifts.update(_entries_given(giver))
        for ask in giver.asks:
            for option in _options_held_as_entries(hero, ask):
                gifts.update(_entries_given(option))

    count = 0
    for entry in entries:
        if not has(hero, entry.id):
            continue
        count += max(features.times_held(hero, entry), 1)  # A move that was replaced still counts once.
        if entry.id in gifts:
            count -= 1
    return count


# The questions of entries


def _questions_of_entries(turn: Turn, hero: Hero) -> list[Question]:
    held_asks = answers.held_asks(hero)
    questions = []
    for ask_id in asks():
        if ask_id not in held_asks:
            continue
        question = _question_of(turn, hero, held_asks[ask_id])
        if question:
            questions.append(question)
    return questions


def _question_of(turn: Turn, hero: Hero, held: HeldAsk) -> Question | None:
    """What is left of an entry's question, or None if the question has enough answers or must wait."""
    ask = held.ask
    allowed = answers.allowance(turn, hero, held)
    required = allowed
    if ask.least is not None:
        required = min(ask.least, allowed)
    # An option whose move is on the sheet counts as an answer, even if no pick was recorded.
    answered = max(answers.answer_count(hero, ask), len(_options_held_as_entries(hero, ask)))
    if answered >= required or _waits_for_naming(turn, hero, ask):
        return None
    if _waits_for_a_successor(turn, hero, held.entry):
        return None

    options = _open_options(turn, hero, ask)
    return Question(
        ask.id,
        due=allowed - answered,
        options=options,
        one_at_a_time=bool(ask.borrow) or any(option.repeats for option in options),
        spare=allowed - required,
        playbooks=tuple(ask.borrow),
    )


def _is_about_followers(ask: Ask) -> bool:
    return any(option.gift.follower or option.gift.trains for option in ask.options)


def _waits_for_naming(turn: Turn, hero: Hero, ask: Ask) -> bool:
    """Whether a question is about a crew or a companion that the player has still to name."""
    inserts = {option.gift.trains.of for option in ask.options if option.gift.trains}
    return any(companions.awaits_naming(turn, hero, insert) for insert in inserts)


def _waits_for_a_successor(turn: Turn, hero: Hero, entry: Feature) -> bool:
    """Whether a playbook's move needs a crew or an animal companion, and that follower is dead or gone."""
    return bool(entry.needs_follower) and companions.is_lost(turn, hero, entry.needs_follower)


def _entries_given(feature: Feature) -> list[str]:
    """The ids of the moves and possessions in a feature's gift."""
    return [*feature.gift.moves, *feature.gift.possessions]


def _options_held_as_entries(hero: Hero, ask: Ask) -> list[Feature]:
    """The options whose move or possession is on the sheet. A Fox who has Ambush has no more to choose."""
    if answers.settled_count(hero, ask.id):  # A settled answer does not say which option was taken.
        return []
    picked_names = answers.picked(hero, ask.id)
    options = []
    for option in ask.options:
        if picked_names and option.name not in picked_names:
            continue
        if any(has(hero, entry_id) for entry_id in _entries_given(option)):
            options.append(option)
    return options[: ask.count]


def _open_options(turn: Turn, hero: Hero, ask: Ask) -> list[Feature]:
    if ask.borrow:
        return [move for move in borrowable_moves(hero.playbook, ask) if can_take(turn, hero, move)]

    used_names = _used_option_names(hero, ask)
    options = []
    for option in ask.options:
        if option.name in used_names and not option.repeats:
            continue
        if needs(option, hero):
            continue
        if option.gift.trains and not training.would_change_anything(turn, hero, option.gift.trains):
            continue
        options.append(described(option))
    return options


def _used_option_names(hero: Hero, ask: Ask) -> set[str]:
    """The options that are used up. Questions that name the same `pool` use up each other's options."""
    used_names = set(answers.chosen(hero, ask))
    for other in asks().values():
        if ask.pool and other.pool == ask.pool:
            used_names.update(answers.picked(hero, other.id))
    return used_names
