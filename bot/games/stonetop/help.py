"""What the shared commands ask of Stonetop: a player's next steps, the GM's notes, and `/help`'s topics."""

from functools import cache

from bot.core import names
from bot.core.card import Card
from bot.core.documents import AWAY
from bot.core.text import bold, code, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks.questions import is_unfinished
from bot.games.stonetop.content.books import BUTTONS, MOVES, TOPICS, VALUES
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, Listed
from bot.games.stonetop.content.playbook import asks, everything, features, makeable, playbooks
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.load import BANDS, band
from bot.games.stonetop.members import on_the_road
from bot.games.stonetop.moves.explaining import (
    explain_feature,
    explain_move,
    explain_option,
    explain_playbook,
)
from bot.games.stonetop.moves.registry import as_move
from bot.games.stonetop.state import Hero, Homebrew, Sheet
from bot.games.stonetop.steading.assets import loan_lines
from bot.games.stonetop.steading.dues import Due
from bot.games.stonetop.steading.improvements.topics import explain_improvement, improvement_topics
from bot.games.stonetop.steading.seasons import GAINS
from bot.games.stonetop.steading_state import Steading

# Next steps


def next_steps(turn: Turn, who: Sheet | None) -> list[str]:
    """What `/help` suggests to the actor. `who` is the actor's character, if the actor has one."""
    if who is None:
        steps = _steps_for_the_party(turn)
    elif on_the_road(turn, who):
        steps = _steps_on_the_road(who)
    else:
        steps = _steps_at_home(turn, who)
    if turn.is_gm:
        steps.append(f"{code('/season')} turns the year, and {code('/steading show')} has the village.")
    return steps


def _steps_for_the_party(turn: Turn) -> list[str]:
    """The steps for somebody with no character, such as a GM, which depend on where the party is."""
    present = [who for who in turn.in_play(Sheet) if who.group != AWAY]
    if any(on_the_road(turn, who) for who in present):
        return [
            f"The party is on the road. {code('/travel')} passes days, and {code('/camp')} rests.",
            f"{code('/struggle')} has everyone face a danger, and {code('/home')} ends the expedition.",
        ]
    return [
        f"For an expedition, {code('/course chart')} lists what it takes, and the players {code('/outfit')}."
    ]


def _steps_on_the_road(who: Sheet) -> list[str]:
    return [
        f"{who.name} is on the road. {code('/travel')} passes days, and {code('/camp')} rests.",
        f"{code('/forage')} finds food, and {code('/struggle')} has everyone face a danger at once.",
        f"{code('/move')} makes any move, and {code('/order')} has a follower make it.",
        f"{code('/have')} names undefined gear, and {code('/recover')} patches you up.",
        f"{code('/home')} ends the expedition.",
    ]


def _steps_at_home(turn: Turn, who: Sheet) -> list[str]:
    steps = []
    if isinstance(who, Hero) and is_unfinished(turn, who):
        steps.append(f"{bold('Finish sheet')}, on {code('/sheet')}, has what is still to choose.")
    if isinstance(who, Hero) and who.can_level_up:
        steps.append(f"{who.name} has the XP for {code('/move name:Level Up')}.")
    steps += [
        f"{who.name} is at home. To set out: {code('/course chart')}, then {code('/outfit')}.",
        f"{code('/requisition')} borrows the horses, and {code('/trade')} finds special items.",
        f"{code('/follower add')} brings company, and {code('/improvement show')} has what could be built.",
        f"{code('/move')} makes any move, such as Convalesce, Bolster or Pull Together.",
    ]
    return steps


def urgent(turn: Turn, who: Sheet) -> list[str]:
    """What a player must deal with before any other step: a character at 0 HP."""
    if not isinstance(who, Hero) or who.hp > 0:
        return []
    door = code("/move name:Death's Door")
    return [
        f"{who.name} is out of the action. If the harm could kill, it is {door}; if not, {code('/heal')}."
    ]


# The GM's notes


def notes(turn: Turn) -> Card | None:
    """A secret card of what the rules leave for the GM to act on, or None if there is nothing."""
    everyone = turn.in_play(Sheet)
    lines = _hunger_notes(everyone)
    for who in everyone:
        load_band = band(turn, who)
        if load_band in ("heavy", "overloaded"):
            lines.append(f"{bold(who.name)} is {load_band}: {BANDS[load_band]}.")
    for who in everyone:
        if inventory.uses(who, PROVISIONS):
            lines.append(f"{bold(who.name)} carries provisions, which may spoil or draw beasts.")
    lines += loan_lines(turn.campaign.one(Steading))
    for due in turn.campaign.all(Due):
        lines.append(f"Still owed: {due.owed}. See {code('/pending')}.")

    if not any(lines):
        return None
    return Card("GM notes", lines, secret=True)


def _hunger_notes(everyone: list[Sheet]) -> list[str]:
    hungry = [who for who in everyone if who.hunger]
    lines = [f"{bold(who.name)}: {plural(who.hunger, 'day')} without food." for who in hungry]
    if hungry:
        lines.append("As it goes on: Defy Danger, then debilities, then harder moves.")
    return lines


# Topics. Each function here gives the text of some topics, by the topic's name.


def topics_at(turn: Turn | None) -> dict[str, str]:
    """The books' topics, with the campaign's own improvements and moves if there is a campaign."""
    if turn is None:
        return topics()
    explained = {}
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
    explained.update(_button_topics(explained))

    taken_names = {names.fold(name) for name in explained}
    for name, text in _counter_and_effect_topics().items():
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
    for name, listed in GEAR.items():
        explained[name] = _explain_item(listed)
    return explained


def _playbook_topics() -> dict[str, str]:
    """The playbooks themselves, and their moves, backgrounds, possessions, counters and items."""
    invocations = asks()["invocations"].options
    explained = {"Invocations": "\n".join(f"{bold(option.name)}: {option.about}" for option in invocations)}
    for name, playbook in playbooks().items():
        explained[name] = explain_playbook(playbook)

    # An item that is in the list of gear has its topic from `_basic_topics`.
    unlisted_items = [entry for entry in features("carried").values() if entry.name not in GEAR]
    for entry in (*makeable().values(), *features("held").values(), *unlisted_items):
        explained[entry.name] = explain_feature(entry)
    return explained


def _option_topics() -> list[tuple[str, str]]:
    """The options that are not moves, such as the initiates. These are pairs, as two may share a name."""
    explained = []
    for entry in everything():
        for option in entry.ask_options:
            is_a_move = option is makeable().get(option.id)
            if option.about and not is_a_move:
                explained.append((option.name, explain_option(option, entry)))
    return explained


def _button_topics(explained: dict[str, str]) -> dict[str, str]:
    """Each label in buttons.toml, with the text of the topic that the label is listed under."""
    by_label = {}
    for topic, labels in BUTTONS.items():
        for label in labels:
            by_label[label] = f"{bold(topic)}\n{explained[topic]}"
    return by_label


def _counter_and_effect_topics() -> dict[str, str]:
    """Each counter and button of the playbooks, with the text of every entry that has it."""
    texts_by_word: dict[str, list[str]] = {}
    for entry in everything():
        text = f"{bold(entry.name)}: {entry.about}"
        for word in _counters_and_labels(entry):
            texts = texts_by_word.setdefault(word, [])
            if text not in texts:
                texts.append(text)
    return {word: "\n".join(texts) for word, texts in texts_by_word.items()}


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
    return " ".join(sentences)
