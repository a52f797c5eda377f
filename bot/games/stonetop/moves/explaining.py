"""A move in words."""

from bot.core.text import bold, dotted, listing, signed
from bot.games.stonetop.characters.playbooks.requirements import needs
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import Playbook, on_sheets, playbooks
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.outcomes import Tier


def explain_move(move: Move) -> str:
    lines = [move.about]
    if move.stat:
        added = {"any": "the stat that suits", "none": "nothing"}.get(move.stat, move.stat)
        winter = " Winter gives disadvantage." if move.hard_in_winter else ""
        lines += [
            f"Roll 2d6 and add {added}.{winter}",
            *(f"{bold(tier.words)}: {move.says(tier)}" for tier in reversed(Tier)),
            "A miss marks XP." if move.xp else "A miss marks no XP.",
        ]
    return "\n".join([*lines, *(f"• {question}" for question in (*move.questions, *move.choices))])


def explain_feature(entry: Feature) -> str:
    books = [name for name, book in playbooks().items() if entry.id in book.has]
    whose = f"For the {listing(books, 'or')}." if 0 < len(books) < len(playbooks()) else ""
    needed = f"Needs {listing(needs(entry))}." if needs(entry) else ""
    instead = f"It replaces {on_sheets()[entry.replaces].name}." if entry.replaces else ""
    lines = [
        explain_move(entry),
        f"Picks: {', '.join(pick.label for pick in effects_of(entry).picks)}." if entry.options else "",
        *_ask_lines(entry),
        kit_line(entry),
        "It is all in the fiction, with nothing for the bot to count." if entry.fiction else "",
        " ".join(
            filter(None, [whose, needed, instead, f"It can be taken {entry.boxes} times." * entry.repeats])
        ),
    ]
    return "\n".join(filter(None, lines))


def explain_option(option: Feature, of: Feature) -> str:
    """One that is no move: an initiate, a kind of companion, a pouch's trait."""
    lines = [f"For {of.name}. {option.about}", *_follower_lines(option), *_ask_lines(option)]
    return "\n".join(filter(None, lines))


def _ask_lines(entry: Feature) -> list[str]:
    return [f"{ask.text} {dotted(*(one.name for one in ask.options))}" for ask in entry.asks if ask.options]


def _follower_lines(entry: Feature) -> list[str]:
    if (block := entry.gift.follower) is None:
        return []
    lists = {
        "Tags": ["exceptional"] * block.exceptional + block.tags,
        "Moves": block.moves,
        "Instinct": [block.instinct],
        "Cost": [block.cost],
    }
    damage = f"Damage {block.damage} ({', '.join(block.damage_tags)})"
    return [
        dotted(f"HP {block.hp}", f"Armor {block.armor}", damage),
        *(f"{label}: {', '.join(words)}" for label, words in lists.items() if any(words)),
        block.notes,
    ]


def kit_line(entry: Feature) -> str:
    things = [f"{item.name} {inv.diamonds(item.load, '◇')}".strip() for item in entry.kit]
    return f"Yours to Outfit or Have: {', '.join(things)}." if things else ""


def explain_playbook(book: Playbook) -> str:
    starting = [on_sheets()[key].name for key in (*book.gift.moves, *book.gift.possessions)]
    starting += [listing((one.name for one in ask.options), "or") for ask in book.asks]
    lists = {
        "Starts with": starting,
        "Backgrounds": [one.name for one in book.entries("backgrounds")],
        "Instincts": [*book.instincts],
        "Special possessions": [one.name for one in book.entries("possessions")],
        "Moves": [one.name for one in book.entries("moves")],
    }
    figures = f"HP {book.hp}, damage {book.damage}, stats {', '.join(map(signed, book.stats))}."
    return "\n".join(
        [book.about, figures, *(f"{bold(key)}: {', '.join(names)}." for key, names in lists.items())]
    )
