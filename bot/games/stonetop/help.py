"""What the shared commands ask of Stonetop: a player's next steps, and `/help`'s topics."""

from functools import cache

from bot.core import names
from bot.core.documents import AWAY
from bot.core.text import bold, code
from bot.core.turn import Turn
from bot.games.stonetop.arcana import reading
from bot.games.stonetop.characters.playbooks.questions import is_unfinished
from bot.games.stonetop.characters.sheet import awaits_introduction
from bot.games.stonetop.characters.undead.describing import explain_insert, what_follows_zero_hp
from bot.games.stonetop.characters.undead.inserts import insert_of
from bot.games.stonetop.content.books import BUTTONS, MOVES, TOPICS, VALUES
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.insert import insert_entries, inserts
from bot.games.stonetop.content.listed_gear import GEAR, Listed
from bot.games.stonetop.content.playbook import asks, everything, features, makeable, playbooks
from bot.games.stonetop.content.reference import COURSE_LISTS, GEAR_TAGS, RANGES
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gm import screen
from bot.games.stonetop.members import on_the_road
from bot.games.stonetop.moves.explaining import (
    explain_feature,
    explain_move,
    explain_option,
    explain_playbook,
    is_a_move,
)
from bot.games.stonetop.moves.explaining_picks import pick_line, pick_name
from bot.games.stonetop.moves.registry import as_move
from bot.games.stonetop.state import Hero, Homebrew, Sheet
from bot.games.stonetop.steading.improvements.topics import explain_improvement, improvement_topics
from bot.games.stonetop.steading.seasons import GAINS
from bot.games.stonetop.steading_state import Steading

# The moves whose picks are explained by another topic. The move's own topic repeats that topic's text.
_TOPICS_WITH_PICKS = {"Defend": "Readiness", "Forage": "Forage picks", "Seasons Change": "Seasonal gains"}

# Next steps


def next_steps(turn: Turn, who: Sheet | None) -> list[str]:
    """What `/help` suggests, most pressing first. `who` is the actor's character, if the actor has one."""
    if who is None:
        present = [sheet for sheet in turn.in_play(Sheet) if sheet.group != AWAY]
        is_on_the_road = any(on_the_road(turn, sheet) for sheet in present)
    else:
        is_on_the_road = on_the_road(turn, who)

    if is_on_the_road:
        return _steps_on_the_road(who)
    return _steps_at_home(turn, who)


def _steps_on_the_road(who: Sheet | None) -> list[str]:
    steps = [f"On the road, {code('/travel')} passes days, and {code('/camp')} rests."]
    if who is None:
        steps.append(f"{code('/foe add')} starts a fight.")
    else:
        steps.append(f"{code('/move')} makes any move, such as Forage or Recover.")
    steps.append(f"{code('/home')} ends the expedition.")
    return steps


def _steps_at_home(turn: Turn, who: Sheet | None) -> list[str]:
    steps = []
    if isinstance(who, Hero) and is_unfinished(turn, who):
        steps.append(f"{bold('Finish sheet')}, on {code('/sheet')}, has what is still to choose.")
    elif isinstance(who, Hero) and who.level == 1 and awaits_introduction(who):
        steps.append(f"{bold('Introductions')}, on {code('/sheet')}, lets the table meet {who.name}.")
    if isinstance(who, Hero) and who.can_level_up:
        steps.append(f"{who.name} has the XP for {code('/move name:Level Up')}.")
    steps.append(f"For an expedition, {code('/course chart')} plans the way, and {code('/outfit')} packs.")
    if turn.is_gm:
        steps.append(f"{code('/season')} turns the year.")
    if who is not None:
        steps.append(f"{code('/move')} makes any move, such as Convalesce, Bolster or Pull Together.")
    return steps


def urgent(turn: Turn, who: Sheet) -> list[str]:
    """What a player must deal with before any other step: a character at 0 HP."""
    if not isinstance(who, Hero) or who.hp > 0:
        return []
    if insert_of(who):
        return [what_follows_zero_hp(who)]
    door = code("/move name:Death's Door")
    return [
        f"{who.name} is out of the action. If the harm could kill, it is {door}; if not, {code('/heal')}."
    ]


# Topics. Each function here gives the text of some topics, by the topic's name.


def topics_at(turn: Turn | None) -> dict[str, str]:
    """The books' topics, with the campaign's own improvements, moves and arcana if there is a campaign."""
    if turn is None:
        return topics()
    explained = reading.topics(turn)
    for built in turn.campaign.one(Steading).improvements:
        if built.own:
            explained[built.name] = explain_improvement(built)
    explained.update(topics())
    for homebrew in turn.campaign.all(Homebrew):
        explained[homebrew.name] = explain_move(as_move(homebrew))
    return explained


@cache
def topics() -> dict[str, str]:
    """Every topic that comes from the books, and so is the same in all campaigns."""
    explained = _basic_topics()
    _add_or_extend(explained, [*_playbook_topics().items(), *_option_topics()])
    _add_or_extend(explained, [*_reference_topics(), *screen.topics()])
    explained.update(_button_topics(explained))

    taken_names = {names.fold(name) for name in explained}
    lesser_topics = _other_name_topics(explained) | _counter_and_effect_topics()
    for name, text in lesser_topics.items():
        if names.fold(name) not in taken_names:
            explained[name] = text
    return explained


def _add_or_extend(explained: dict[str, str], more_topics: list[tuple[str, str]]) -> None:
    """Add topics. Where a name is a topic already, however it is spelled, the new text joins the old."""
    spellings = {names.fold(name): name for name in explained}
    for name, text in more_topics:
        topic = spellings.setdefault(names.fold(name), name)
        if topic in explained:
            explained[topic] += f"\n{text}"
        else:
            explained[topic] = text


def _basic_topics() -> dict[str, str]:
    """The moves that anyone can make, the rulings, the improvements and the listed gear."""
    explained = {move.name: explain_move(move) for move in MOVES.values()}
    explained.update(TOPICS)
    explained.update(improvement_topics())

    tiers = "\n".join(f"Value {value}: {worth}." for value, worth in enumerate(VALUES))
    explained["Value"] = (
        f"{tiers}\nThese are tiers, and never add up: one at 2 is a dozen at 1. Exotic goods are +1."
    )
    explained["Seasonal gains"] = (
        f"{', '.join(GAINS.values())}. The first three give Population +1, "
        "+1 to Pull Together for the season, and 1 Surplus; the GM says what the others bring. "
        "A gain that is not picked lapses with its season."
    )
    for move_name, topic in _TOPICS_WITH_PICKS.items():
        explained[move_name] += f"\n{explained[topic]}"
    for name, listed in GEAR.items():
        explained[name] = _explain_item(listed)
    return explained


def _reference_topics() -> list[tuple[str, str]]:
    """The lists in reference.toml, and each tag and range by itself. Some join a topic of the same name."""
    explained = [
        ("Gear tags", "\n".join(_meaning_lines(GEAR_TAGS))),
        ("Ranges", "\n".join(["How far a weapon or a light works.", *_meaning_lines(RANGES)])),
        ("Tags", f"For what each tag means, see {bold('Gear tags')} and {bold('Ranges')}."),
    ]
    for tag, meaning in GEAR_TAGS.items():
        explained.append((tag.capitalize(), f"On gear: {meaning}"))
    for tag, meaning in RANGES.items():
        explained.append((tag.capitalize(), f"The range of a weapon or a light: {meaning}"))

    for heading, lines in COURSE_LISTS.items():
        bullets = [f"• {line}" for line in lines]
        explained.append(("Chart a Course", "\n".join([bold(heading), *bullets])))
    return explained


def _meaning_lines(meanings: dict[str, str]) -> list[str]:
    return [f"{bold(tag)}: {meaning}" for tag, meaning in meanings.items()]


def _playbook_topics() -> dict[str, str]:
    """The playbooks themselves, and their moves, backgrounds, possessions, counters and items."""
    invocations = asks()["invocations"].options
    explained = {"Invocations": "\n".join(f"{bold(option.name)}: {option.about}" for option in invocations)}
    for name, playbook in playbooks().items():
        explained[name] = explain_playbook(playbook)
    for insert in inserts().values():
        explained[insert.name] = explain_insert(insert)

    # An item that is in the list of gear has its topic from `_basic_topics`.
    unlisted_items = [entry for entry in features("carried").values() if entry.name not in GEAR]
    for entry in (
        *makeable().values(),
        *features("held").values(),
        *unlisted_items,
        *insert_entries().values(),
    ):
        explained[entry.name] = explain_feature(entry)
    return explained


def _option_topics() -> list[tuple[str, str]]:
    """The options that are not moves, such as the initiates. These are pairs, as two may share a name."""
    explained = []
    for entry in everything():
        for option in entry.ask_options:
            if option.about and not is_a_move(option):
                explained.append((option.name, explain_option(option, entry)))
    return explained


def _button_topics(explained: dict[str, str]) -> dict[str, str]:
    """Each label in buttons.toml, with the text of the topic that the label is listed under."""
    by_label = {}
    for topic, labels in BUTTONS.items():
        for label in labels:
            by_label[label] = f"{bold(topic)}\n{explained[topic]}"
    return by_label


def _other_name_topics(explained: dict[str, str]) -> dict[str, str]:
    """The other names of moves, options and gear, such as Dagger for a Knife, with the main name's text."""
    other_names_by_topic = {move.name: move.also for move in MOVES.values()}
    for entry in everything():
        if entry.also:
            other_names_by_topic[entry.name] = entry.also
    for name, listed in GEAR.items():
        # A name with a comma, such as `Spear, iron`, is only the book's way of listing the item.
        other_names_by_topic[name] = [other_name for other_name in listed.also if "," not in other_name]

    by_other_name = {}
    for topic, other_names in other_names_by_topic.items():
        for other_name in other_names:
            by_other_name[other_name] = f"{bold(topic)}\n{explained[topic]}"
    return by_other_name


def _counter_and_effect_topics() -> dict[str, str]:
    """Each counter and button of the playbooks, with the text of every entry that has it."""
    texts_by_word: dict[str, list[str]] = {}
    for entry in (*everything(), *insert_entries().values()):
        for word in _counters_and_labels(entry):
            text = "\n".join([f"{bold(entry.name)}: {entry.about}", *_picks_labelled(word, entry)])
            texts = texts_by_word.setdefault(word, [])
            if text not in texts:
                texts.append(text)
    return {word: "\n".join(texts) for word, texts in texts_by_word.items()}


def _picks_labelled(word: str, entry: Feature) -> list[str]:
    """A line for each of an entry's picks whose button has this word as its label."""
    return [pick_line(pick) for pick in effects_of(entry).picks if pick_name(pick) == word]


def _counters_and_labels(entry: Feature) -> list[str]:
    """The words that an entry puts on sheets and buttons. `Sacrifice: clear lacking` is `Sacrifice`."""
    effects = effects_of(entry)
    ways_to_pay_stock = [effect for effect in effects.triggered if "pay.stock" in effect.on]
    words = [*entry.counters, *entry.uses]  # `uses` are the counters that start full
    for effect in (*effects.buttons, *effects.picks, *ways_to_pay_stock):
        words.append(effect.label.partition(": ")[0])
    words += [f"Spend {counter}" for counter in entry.counters]
    return words


def _explain_item(listed: Listed) -> str:
    item = listed.item
    if item.immobile:
        size = "Not carried"
    elif item.load:
        size = f"{item.load} load"
    else:
        size = "A small item"

    sentences = [", ".join([size, *inventory.traits(item)]) + "."]
    if item.ammo:
        sentences.append(f"Ammo: {', '.join(item.ammo)}.")
    if listed.note:
        sentences.append(listed.note)
    if listed.printed:
        sentences.append("On the Inventory insert.")
    if listed.shelf == "special":
        sentences.append("It takes Trade & Barter.")

    meanings = RANGES | GEAR_TAGS
    meanings_of_its_tags = {tag: meanings[tag] for tag in item.tags if tag in meanings}
    return "\n".join([" ".join(sentences), *_meaning_lines(meanings_of_its_tags)])
