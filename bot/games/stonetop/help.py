"""What the shared commands ask of Stonetop: help, and the GM's notes."""

from functools import cache

from bot.core import names
from bot.core.card import Card
from bot.core.documents import AWAY
from bot.core.text import bold, code, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks.questions import is_unfinished
from bot.games.stonetop.content.books import BUTTONS, MOVES, TOPICS, VALUES
from bot.games.stonetop.content.listed_gear import GEAR, Listed
from bot.games.stonetop.content.playbook import asks, everything, makeable, playbooks
from bot.games.stonetop.content.playbook import features as printed
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.gear import inventory as inv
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


def next_steps(turn: Turn, who: Sheet | None) -> list[str]:
    gm = [f"{code('/season')} turns the year, and {code('/steading show')} has the village."] * turn.is_gm
    if who is None:
        return [*_for_the_party(turn), *gm]
    if on_the_road(turn, who):
        return [
            f"{who.name} is on the road. {code('/travel')} passes days, and {code('/camp')} rests.",
            f"{code('/forage')} finds food, and {code('/struggle')} has everyone face a danger at once.",
            f"{code('/move')} makes any move, and {code('/order')} has a follower make it.",
            f"{code('/have')} names undefined gear, and {code('/recover')} patches you up.",
            f"{code('/home')} ends the expedition.",
            *gm,
        ]
    ready = isinstance(who, Hero) and who.can_level_up
    unfinished = isinstance(who, Hero) and is_unfinished(turn, who)
    return [
        *(
            [f"{bold('Finish sheet')}, on {code('/sheet')}, has what is still to choose."]
            if unfinished
            else []
        ),
        *([f"{who.name} has the XP for {code('/move name:Level Up')}."] if ready else []),
        f"{who.name} is at home. To set out: {code('/course chart')}, then {code('/outfit')}.",
        f"{code('/requisition')} borrows the horses, and {code('/trade')} finds special items.",
        f"{code('/follower add')} brings company, and {code('/improvement show')} has what could be built.",
        f"{code('/move')} makes any move, such as Convalesce, Bolster or Pull Together.",
        *gm,
    ]


def _for_the_party(turn: Turn) -> list[str]:
    """What a GM does, by where the party is."""
    if any(on_the_road(turn, who) for who in turn.in_play(Sheet) if who.group != AWAY):
        return [
            f"The party is on the road. {code('/travel')} passes days, and {code('/camp')} rests.",
            f"{code('/struggle')} has everyone face a danger, and {code('/home')} ends the expedition.",
        ]
    return [
        f"For an expedition, {code('/course chart')} lists what it takes, and the players {code('/outfit')}."
    ]


def urgent(turn: Turn, who: Sheet) -> list[str]:
    door = code("/move name:Death's Door")
    down = f"{who.name} is out of the action. If the harm could kill, it is {door}; if not, {code('/heal')}."
    return [down] if isinstance(who, Hero) and not who.hp else []


def notes(turn: Turn) -> Card | None:
    """What the rules leave for the GM to act on."""
    everyone = turn.in_play(Sheet)
    hungry = [
        f"{bold(who.name)}: {plural(who.hunger, 'day')} without food." for who in everyone if who.hunger
    ]
    lines = [
        *hungry,
        "As it goes on: Defy Danger, then debilities, then harder moves." if hungry else "",
        *(
            f"{bold(who.name)} is {band(turn, who)}: {BANDS[band(turn, who)]}."
            for who in everyone
            if band(turn, who) in ("heavy", "overloaded")
        ),
        *(
            f"{bold(who.name)} carries provisions, which may spoil or draw beasts."
            for who in everyone
            if inv.uses(who, "Provisions")
        ),
        *loan_lines(turn.campaign.one(Steading)),
        *(f"Still owed: {due.owed}. See {code('/pending')}." for due in turn.campaign.all(Due)),
    ]
    return Card("GM notes", lines, secret=True) if any(lines) else None


def topics_at(turn: Turn | None) -> dict[str, str]:
    """With a campaign's own moves and improvements."""
    if turn is None:
        return topics()
    built = turn.campaign.one(Steading).improvements
    return (
        {one.name: explain_improvement(one) for one in built if one.own}
        | topics()
        | {one.name: explain_move(as_move(one)) for one in turn.campaign.all(Homebrew)}
    )


@cache
def topics() -> dict[str, str]:
    tiers = "\n".join(f"Value {value}: {worth}." for value, worth in enumerate(VALUES))
    explained = {
        **{move.name: explain_move(move) for move in MOVES.values()},
        **TOPICS,
        **improvement_topics(),
        "Value": f"{tiers}\nThese are tiers, and never add up: one at 2 is a dozen at 1. "
        "Exotic goods are +1.",
        "Seasonal gains": f"{', '.join(GAINS.values())}. The first three give Population +1, "
        "+1 to Pull Together for the season, and 1 Surplus; the GM says what the others bring. "
        "A gain that is not picked lapses with its season.",
        **{name: _explain_item(listed) for name, listed in GEAR.items()},
    }
    folded = {names.fold(name): name for name in explained}
    for name, text in (*_playbook_topics().items(), *_option_topics()):
        name = folded.setdefault(names.fold(name), name)
        explained[name] = "\n".join(filter(None, [explained.get(name), text]))
    labelled = {
        label: f"{bold(topic)}\n{explained[topic]}" for topic, labels in BUTTONS.items() for label in labels
    }
    taken = {names.fold(name) for name in (*explained, *labelled)}
    return (
        explained
        | labelled
        | {name: text for name, text in _playbook_words().items() if names.fold(name) not in taken}
    )


def _playbook_topics() -> dict[str, str]:
    entries = [
        *makeable().values(),
        *printed("held").values(),
        *(one for one in printed("carried").values() if one.name not in GEAR),
    ]
    invocations = "\n".join(f"{bold(one.name)}: {one.about}" for one in asks()["invocations"].options)
    return (
        {"Invocations": invocations}
        | {name: explain_playbook(book) for name, book in playbooks().items()}
        | {one.name: explain_feature(one) for one in entries}
    )


def _option_topics() -> list[tuple[str, str]]:
    return [
        (option.name, explain_option(option, entry))
        for entry in everything()
        for ask in entry.asks
        for option in ask.options
        if option.about and option is not makeable().get(option.id)
    ]


def _playbook_words() -> dict[str, str]:
    """The playbooks' counters and buttons, each under the moves that have it."""
    found: dict[str, list[str]] = {}
    for entry in everything():
        effects = effects_of(entry)
        labels = [effect.label for effect in (*effects.buttons, *effects.picks)]
        labels += [effect.label for effect in effects.triggered if "pay.stock" in effect.on]
        for word in dict.fromkeys(
            [*entry.counters, *entry.uses, *labels, *(f"Spend {one}" for one in entry.counters)]
        ):
            found.setdefault(word.partition(": ")[0], []).append(f"{bold(entry.name)}: {entry.about}")
    return {word: "\n".join(dict.fromkeys(texts)) for word, texts in found.items()}


def _explain_item(listed: Listed) -> str:
    item = listed.item
    size = "Not carried" if item.immobile else f"{item.load} load" if item.load else "A small item"
    ammo = f"Ammo: {', '.join(item.ammo)}." if item.ammo else ""
    source = "On the Inventory insert." if listed.printed else ""
    trade = "It takes Trade & Barter." if listed.shelf == "special" else ""
    return " ".join(
        filter(None, [", ".join([size, *inv.traits(item)]) + ".", ammo, listed.note, source, trade])
    )
