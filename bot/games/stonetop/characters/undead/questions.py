"""What the player of an insert has still to choose. Questions are worked out from the sheet."""

from bot.core import limits
from bot.core.card import Blank, Choice, FormField, Option
from bot.core.text import clip, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters import edges
from bot.games.stonetop.characters.playbooks.taking import InstinctChosen
from bot.games.stonetop.characters.undead import inserts
from bot.games.stonetop.content.insert import Insert, InsertEntry, entries_with_ids, insert_entries
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero

# The keys of the questions
INSTINCT = "instinct"
PURPOSE = "purpose"
PURPOSE_NAMES = "purpose_names"
TETHER = "tether"
MASTER = "master"
IMPULSE = "impulse"
FARE = "fare"
MARK = "mark"
CLEAR = "clear"
CROSS_OFF = "cross off"
REWARD = "reward"

# The answers to REWARD, which a Thrall earns with a fourth Favor
_AN_ANSWER = "answer"
_A_MARK = "new mark"

# What a card calls each answer that is stored as words, by the key that is also its field in `Undeath`.
WORDED_ANSWERS = {
    PURPOSE_NAMES: "Purpose is for",
    TETHER: "Tether",
    MASTER: "Master",
    IMPULSE: "Impulse",
    FARE: "Special fare",
}

_LONGEST_DESCRIPTION = 100  # of a menu's option


def open_questions(hero: Hero) -> list[FormField]:
    insert = inserts.insert_of(hero)
    if insert is None:
        return []
    return [*_first_questions(hero, insert), *_questions_of_marks(hero, insert)]


def has_no_mark_left_to_gain(hero: Hero) -> bool:
    """Whether a mark is due and none is left, which is the end of the character."""
    return hero.undeath.marks_due > 0 and not inserts.marks_left(hero)


def has_something_to_choose(hero: Hero) -> bool:
    return bool(open_questions(hero)) or has_no_mark_left_to_gain(hero)


def _first_questions(hero: Hero, insert: Insert) -> list[FormField]:
    """The questions that come with the insert itself."""
    undeath = hero.undeath
    questions: list[FormField] = []
    if insert.has_master and not undeath.master:
        questions.append(_blank(MASTER, "Your master", "The Thing Below, with any titles that you know"))
    if insert.has_master and not undeath.impulse:
        impulses = [Option(impulse, impulse) for impulse in insert.impulses]
        questions.append(Choice(IMPULSE, "Your impulse, which the GM chooses", impulses, as_menu=True))
    if undeath.instinct_due:
        instincts = [Option(name, name, about) for name, about in insert.instincts.items()]
        questions.append(Choice(INSTINCT, "Your new instinct", instincts, as_menu=True))
    if insert.purposes and not undeath.purpose:
        questions.append(_choice_among(PURPOSE, "Your Terrible Purpose", entries_with_ids(insert.purposes)))
    if insert.purposes and not undeath.purpose_names:
        hint = "Whom you long for, who must pay, or the task"
        questions.append(_blank(PURPOSE_NAMES, "Whom or what your Purpose is for", hint))
    if insert.has_tether and not undeath.tether:
        questions.append(_blank(TETHER, "Your tether", "Your bones, where you fell, a keepsake"))
    return questions


def _questions_of_marks(hero: Hero, insert: Insert) -> list[FormField]:
    """The next question about marks, if any. Each answer changes the next question's options."""
    undeath = hero.undeath
    marks_left = inserts.marks_left(hero)
    if fares_of(hero) and not undeath.fare:
        return [Choice(FARE, "What you feed on", [Option(fare, fare) for fare in fares_of(hero)])]
    if undeath.clears_due and undeath.marks:
        return [_choice_among(CLEAR, f"The {insert.mark_word} to clear", inserts.clearable_marks(hero))]
    if undeath.marks_due and marks_left:
        label = f"Your new {insert.mark_word}"
        if undeath.instinct_due and not undeath.marks:
            label = insert.first_mark_question
        return [_choice_among(MARK, label, marks_left)]
    if undeath.cross_offs_due and marks_left:
        return [_choice_among(CROSS_OFF, f"The {insert.mark_word} to cross off", marks_left)]
    if undeath.rewards_due:
        rewards = [
            Option(
                _AN_ANSWER, "An answer", "Your master answers a question, and acting on it has advantage."
            ),
            Option(_A_MARK, "A new Mark", "You choose the Mark, and the GM then crosses off another."),
        ]
        return [Choice(REWARD, "Your master's reward", rewards)]
    return []


def fares_of(hero: Hero) -> list[str]:
    """What a character with Strange Appetites may feed on. Empty for anybody else."""
    fares = []
    for mark in entries_with_ids(hero.undeath.marks):
        fares += mark.fares
    return fares


def _blank(key: str, label: str, hint: str) -> Blank:
    return Blank(key, label, hint=hint, required=True, most=limits.NAME)


def _choice_among(key: str, label: str, entries: list[InsertEntry]) -> Choice:
    options = [Option(entry.id, entry.name, clip(entry.about, _LONGEST_DESCRIPTION)) for entry in entries]
    return Choice(key, label, options, as_menu=True)


# Answers


def answer_question(turn: Turn, hero: Hero, key: str, answer: str) -> list[Result]:
    """Put the answer to an open question on the sheet. `answer` is typed text, or an option's value."""
    undeath = hero.undeath
    if key in WORDED_ANSWERS:
        words = tidy(answer, WORDED_ANSWERS[key])
        setattr(undeath, key, words)
        return [InsertAnswered(label=WORDED_ANSWERS[key], answer=words)]
    if key == INSTINCT:
        return [choose_instinct(hero, answer)]
    if key == REWARD:
        return _take_reward(turn, hero, answer)

    entry = insert_entries()[answer]
    if key == PURPOSE:
        undeath.purpose = entry.id
        return [InsertAnswered(label="Terrible Purpose", answer=entry.name)]
    if key == CLEAR:
        undeath.clears_due -= 1
        return inserts.lose_mark(turn, hero, entry)
    if key == CROSS_OFF:
        undeath.cross_offs_due -= 1
        undeath.crossed_off.append(entry.id)
        return [InsertAnswered(label="Crossed off", answer=entry.name)]
    return inserts.gain_mark(turn, hero, entry)


def choose_instinct(hero: Hero, name: str) -> Result:
    insert = inserts.insert_of(hero)
    assert insert
    hero.instinct = f"{name}, {insert.instincts[name]}"
    hero.undeath.instinct_due = False
    return InstinctChosen(instinct=hero.instinct)


def _take_reward(turn: Turn, hero: Hero, reward: str) -> list[Result]:
    hero.undeath.rewards_due -= 1
    if reward == _AN_ANSWER:
        advantage = edges.hold(turn, hero, "advantage", inserts.FAVOR, scope="answers")
        return [InsertAnswered(label="Reward", answer="ask your master a question"), advantage]
    hero.undeath.marks_due += 1
    hero.undeath.cross_offs_due += 1
    return [InsertAnswered(label="Reward", answer="a Mark that you choose. The GM then crosses off another.")]


class InsertAnswered(Result):
    kind = "insert answered"

    label: str
    answer: str

    def words(self, turn: Turn) -> str:
        return f"{self.label}: {self.answer}"
