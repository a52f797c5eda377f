"""Asking several of a playbook's questions in one form."""

from bot.core.card import FORM_SIZE, MENU_SIZE, Choice, FormField, Option
from bot.core.refusal import Refusal
from bot.core.text import bold
from bot.core.turn import Turn
from bot.games.stonetop.characters import describing
from bot.games.stonetop.characters.playbooks import taking
from bot.games.stonetop.characters.playbooks.questions import Question, open_questions
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero


def those_for_a_form(questions: list[Question]) -> list[Question]:
    """The first questions that one form can hold. A question with too many options is left out."""
    return [question for question in questions if len(question.options) <= MENU_SIZE][:FORM_SIZE]


def options_for(features: list[Feature]) -> list[Option]:
    """The options of a menu or a form. Each option has the start of its rules text beneath its name."""
    return [Option(feature.name, feature.name, feature.about) for feature in features]


def fields_for(turn: Turn, hero: Hero, questions: list[Question]) -> list[FormField]:
    """A choice for each question. Any room that is left goes to the appearance, and to followers' names."""
    fields: list[FormField] = [_choice_for(question) for question in questions]
    if not hero.appearance:
        fields.append(describing.appearance_blank(hero))
    fields += describing.follower_blanks(turn, hero)
    return fields[:FORM_SIZE]


def _choice_for(question: Question) -> Choice:
    """A question as a form asks it. The player may leave the question unanswered."""
    hint = f"Pick {question.due}."
    if question.spare:
        hint = f"Pick {question.enough} or {question.due}."
    options = options_for(question.options)
    return Choice(_key(question), question.text, options, least=0, most=question.due, hint=hint)


def _key(question: Question) -> str:
    """The key has the number of picks that are due, so that an older form cannot make the next pick too."""
    return f"{question.id}:{question.due}"


def take_answers(
    turn: Turn, hero: Hero, questions: list[Question], chosen: dict[str, list[str]]
) -> list[Result]:
    """Put a filled form's picks on the sheet. `questions` are the questions that the form would ask now."""
    present_keys = {_key(question) for question in questions}
    for key, option_names in chosen.items():
        if option_names and key not in present_keys:
            raise Refusal("One of those questions has been answered since the form was opened.")

    results = []
    for question in questions:
        option_names = chosen.get(_key(question), [])
        if question.one_at_a_time:  # Each pick may rule out the next, so each is checked by itself.
            for option_name in option_names:
                results += take_picks(turn, hero, question.id, [option_name])
        else:
            results += take_picks(turn, hero, question.id, option_names)
    return results


def take_picks(turn: Turn, hero: Hero, question_id: str, option_names: list[str]) -> list[Result]:
    """Put picks for one question on the sheet. Refuses an option that an earlier answer gave or ruled out."""
    questions_by_id = {question.id: question for question in open_questions(turn, hero)}
    results = []
    for option_name in option_names:
        question = questions_by_id.get(question_id)
        if question is None:
            raise _ruled_out(option_name)
        options_by_name = {option.name: option for option in question.options}
        if option_name not in options_by_name:
            raise _ruled_out(option_name)
        results += taking.answer(turn, hero, question, options_by_name[option_name])
    return results


def _ruled_out(option_name: str) -> Refusal:
    return Refusal(
        f"Another of your answers already gives you {bold(option_name)}, or rules it out. "
        "Choose something else in its place."
    )
