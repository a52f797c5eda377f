"""/help with a topic: finding the topic or the command that typed text names.

Help answers only when the text clearly names one thing. A word that the text shares with some topic is not
enough: `GM moves` is not a question about the topic `GM`. Anything less is refused, with the near topics.
"""

import re
from collections.abc import Iterable, Mapping

from bot.common.command_links import with_commands_as_code
from bot.common.help.topic_cards import command_groups, whole_card
from bot.core import names
from bot.core.card import Card, Section
from bot.core.refusal import Refusal
from bot.core.text import clip, listing, plain

_MOST_LISTED = 6  # the most topics in each of a refusal's two lists
_LIKELY_MISSPELLING = 80  # how alike two names are, out of 100

# In the name of a topic, this mark stands for the part of a button's label that varies: `Apply to…`.
_ANY_WORDS = "…"

# What follows the term in a label or an item: `Dead · Lowri`, `Lost: Cart`, `Sword (close)` and `Pay 12`.
_DETAIL_AFTER_A_TERM = re.compile(r" · .*|: .*| \(.*| [+-]?\d+$")

# The words that make a question of a topic, as in `how do I add a co-GM?` and `what does messy mean?`.
_WORDS_BEFORE_A_TOPIC = frozenset(
    {"how", "what", "whats", "do", "does", "can", "is", "are", "i", "we", "to", "a", "an", "the", "my"}
    | {"add", "choose", "clear", "make", "use"}
)
_WORDS_AFTER_A_TOPIC = frozenset({"do", "mean", "means", "work", "works", "button", "command", "tag"})


def explain(typed: str, rules: Mapping[str, str], commands: Mapping[str, Section]) -> Card:
    """All the help for typed text, on one card. `topic_cards.topic_page` makes pages of the card."""
    return whole_card(_name_meant(typed, rules, commands), rules, commands)


def _name_meant(typed: str, rules: Mapping[str, str], commands: Mapping[str, Section]) -> str:
    """The name of the topic, the command or the group of commands that typed text asks about.

    `rules` has the text of each topic, and `commands` has the usage of each command.
    """
    typed = typed.strip()
    if typed.startswith("/"):
        command = _command_at_start(typed, commands)
        if command:
            return command

    for reading in _readings(typed):
        name = names.in_full(reading, rules) or _command_named(reading, commands)
        if name:
            return name

    topic = _label_that_fits(typed, rules) or _topic_mostly_named(typed, rules)
    if topic:
        return topic
    raise _no_such_topic(typed, rules, commands)


def _readings(typed: str) -> list[str]:
    """The names that the text may be asking about, from the whole text to the barest part of it."""
    term = _DETAIL_AFTER_A_TERM.sub("", typed)
    barest_term = _DETAIL_AFTER_A_TERM.sub("", term)  # `Pay 12 (Xavier)` has two details
    readings = [typed, term, barest_term]

    words = names.fold(typed).split()
    if len(words) > 1 and words[-1] in _WORDS_AFTER_A_TOPIC:
        words.pop()
        readings.append(" ".join(words))
    # The words go one at a time, so that `how do I make a plan` is read as Make a Plan before `plan`.
    while len(words) > 1 and words[0] in _WORDS_BEFORE_A_TOPIC:
        words.pop(0)
        readings.append(" ".join(words))
    return list(dict.fromkeys(readings))


# Topics


def _label_that_fits(typed: str, rules: Mapping[str, str]) -> str | None:
    """The topic of a button whose label varies, such as `Apply to…` for `Apply to Crinwin 2`."""
    text = f" {names.fold(typed)} "
    fitting = []
    for name in rules:
        if _ANY_WORDS not in name:
            continue
        start, _, end = name.partition(_ANY_WORDS)
        ends_alike = not end or text.endswith(f" {names.fold(end)} ")
        if text.startswith(f" {names.fold(start)} ") and ends_alike:
            fitting.append(name)
    return max(fitting, key=len, default=None)


def _topic_mostly_named(typed: str, rules: Mapping[str, str]) -> str | None:
    """The only topic whose name has the typed words, if the words start the name and are most of it."""
    containing = _one_name_for_each_text(_names_containing(typed, rules), rules)
    if len(containing) != 1:
        return None
    [name] = containing
    name_without_article = names.fold(name).removeprefix("the ")
    starts_the_name = names.place_in(name_without_article, typed) == 0
    if starts_the_name and 2 * len(names.fold(typed)) > len(name_without_article):
        return name
    return None


def _names_containing(typed: str, known: Iterable[str]) -> list[str]:
    """The names that have the typed words among their own, shortest first."""
    return sorted((name for name in known if names.place_in(name, typed) >= 0), key=len)


def _one_name_for_each_text(topic_names: Iterable[str], rules: Mapping[str, str]) -> list[str]:
    """Keep the first of the names that lead to the same text. A command counts by its own name."""
    first_name_by_text: dict[str, str] = {}
    for name in topic_names:
        first_name_by_text.setdefault(rules.get(name, name), name)
    return list(first_name_by_text.values())


# Commands


def _command_named(typed: str, commands: Mapping[str, Section]) -> str | None:
    """The command that was typed, or a typed group of commands such as `table`."""
    return names.in_full(typed, [*commands, *command_groups(commands)])


def _command_at_start(typed: str, commands: Mapping[str, Section]) -> str | None:
    """A command that may be typed with its options, such as `/item add name:rope`."""
    words = typed.split()
    # A command's name has one word or two.
    return _command_named(" ".join(words[:2]), commands) or _command_named(words[0], commands)


# When nothing fits


def _no_such_topic(typed: str, rules: Mapping[str, str], commands: Mapping[str, Section]) -> Refusal:
    """The refusal for text that names no topic. The refusal lists the near topics."""
    subject = _readings(typed)[-1]
    near_names = _near_names(subject, rules, commands)[:_MOST_LISTED]
    mentioning = [name for name in _topics_mentioning(subject, rules) if name not in near_names]

    sentences = [f"There is no topic called “{clip(typed, 80)}”."]
    if near_names:
        sentences.append(f"Did you mean {listing(near_names, 'or')}?")
    if mentioning:
        sentences.append(f"It comes up under {listing(mentioning[:_MOST_LISTED])}.")
    if not near_names and not mentioning:
        sentences.append("Pick a topic from the list that appears as you type.")
    return Refusal(with_commands_as_code(" ".join(sentences), commands))


def _near_names(typed: str, rules: Mapping[str, str], commands: Mapping[str, Section]) -> list[str]:
    """The topics and commands whose names are like the text, likeliest first."""
    known = [*rules, *commands]
    within_the_text = [name for name in known if names.place_in(typed, name) >= 0]
    near_names = [
        *_names_containing(typed, known),
        *names.matches(typed, known),  # which adds the names that start with an unfinished word
        *sorted(within_the_text, key=len, reverse=True),
        *names.near(typed, known, _LIKELY_MISSPELLING),
    ]
    if not near_names:
        near_names = names.near(typed, known)
    return _one_name_for_each_text(near_names, rules)


def _topics_mentioning(typed: str, rules: Mapping[str, str]) -> list[str]:
    """The topics whose text has the typed words, in the singular or the plural."""
    if not any(letter.isalnum() for letter in typed):
        return []
    spellings = f"{re.escape(names.fold(typed))}|{re.escape(names.stem(typed))}"
    mention = re.compile(rf"\b({spellings})(e?s)?\b", re.IGNORECASE)

    texts_by_name: dict[str, str] = {}
    for name, text in rules.items():
        if not mention.search(plain(text)):
            continue
        # A button's topic repeats the text of an earlier topic, and only that earlier topic is listed.
        if not any(earlier_text in text for earlier_text in texts_by_name.values()):
            texts_by_name[name] = text
    return list(texts_by_name)
