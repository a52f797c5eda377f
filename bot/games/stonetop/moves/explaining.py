"""The text that explains a move, a playbook or one of a playbook's entries, for `/help` and for cards."""

from bot.core.text import bold, dotted, listing, signed
from bot.games.stonetop.characters.playbooks.requirements import needs
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Ask, Feature, Statblock
from bot.games.stonetop.content.insert import InsertEntry, insert_entries
from bot.games.stonetop.content.playbook import Playbook, makeable, on_sheets, playbooks
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.moves.explaining_picks import pick_lines
from bot.games.stonetop.outcomes import Tier

_STAT_WORDS = {"any": "the stat that suits", "none": "nothing"}


def explain_move(move: Move) -> str:
    lines = [move.about]
    if move.stat:
        lines += _roll_lines(move)
    lines += [f"• {line}" for line in (*move.questions, *move.choices)]
    return "\n".join(lines)


def _roll_lines(move: Move) -> list[str]:
    """What a move rolls, and what comes of each outcome."""
    roll = f"Roll 2d6 and add {_STAT_WORDS.get(move.stat, move.stat)}."
    if move.hard_in_winter:
        roll += " Winter gives disadvantage."

    lines = [roll]
    for tier in reversed(Tier):
        lines.append(f"{bold(tier.words)}: {move.says(tier)}")
    if move.xp:
        lines.append("A miss marks XP.")
    else:
        lines.append("A miss marks no XP.")
    return lines


def explain_feature(entry: Feature) -> str:
    """Explain a playbook's move, background or possession."""
    lines = [explain_move(entry)]
    lines += pick_lines(entry)
    lines += _ask_lines(entry)
    lines.append(kit_line(entry))
    if entry.fiction:
        lines.append("It is all in the fiction, with nothing for the bot to count.")
    lines.append(_who_can_take(entry))
    return _without_blanks(lines)


def _who_can_take(entry: Feature) -> str:
    """Which playbooks have an entry, what the entry needs and replaces, and how often it can be taken."""
    sentences = []
    playbook_names = [name for name, playbook in playbooks().items() if entry.id in playbook.has]
    is_in_every_playbook = len(playbook_names) == len(playbooks())
    if playbook_names and not is_in_every_playbook:
        sentences.append(f"For the {listing(playbook_names, 'or')}.")
    if needs(entry):
        sentences.append(f"Needs {listing(needs(entry))}.")
    if isinstance(entry, InsertEntry) and entry.after:
        sentences.append(f"Needs {insert_entries()[entry.after].name}.")
    if entry.replaces:
        sentences.append(f"It replaces {on_sheets()[entry.replaces].name}.")
    if entry.repeats:
        sentences.append(f"It can be taken {entry.boxes} times.")
    return " ".join(sentences)


def explain_option(option: Feature, entry: Feature) -> str:
    """Explain an entry's option that is not a move: an initiate, a kind of companion or a pouch's trait."""
    lines = [f"For {entry.name}. {option.about}"]
    if option.gift.follower:
        lines += follower_lines(option.gift.follower)
    lines += _ask_lines(option)
    return _without_blanks(lines)


def _ask_lines(entry: Feature) -> list[str]:
    """Each question that an entry asks its player, with the question's options."""
    lines = []
    for ask in entry.asks:
        if ask.options:
            lines += _question_lines(ask)
    return lines


def _question_lines(ask: Ask) -> list[str]:
    """A question and its options. Options that are moves are only named, as each is a topic of its own."""
    is_explained_here = any(option.about and not is_a_move(option) for option in ask.options)
    if not is_explained_here:
        return [f"{ask.text} {dotted(*_names(ask.options))}"]

    lines = [ask.text]
    for option in ask.options:
        if option.about:
            lines.append(f"• {bold(option.name)}: {option.about}")
        else:
            lines.append(f"• {bold(option.name)}")
    return lines


def is_a_move(option: Feature) -> bool:
    """Whether an option of a question is a move in its own right, as each Invocation is."""
    return option is makeable().get(option.id)


def follower_lines(follower: Statblock) -> list[str]:
    damage = f"Damage {follower.damage}"
    if follower.damage_tags:
        damage += f" ({', '.join(follower.damage_tags)})"
    lines = [dotted(f"HP {follower.hp}", f"Armor {follower.armor}", damage)]

    tags = follower.tags
    if follower.exceptional:
        tags = ["exceptional", *tags]
    if tags:
        lines.append(f"Tags: {', '.join(tags)}")
    if follower.moves:
        lines.append(f"Moves: {', '.join(follower.moves)}")
    if follower.instinct:
        lines.append(f"Instinct: {follower.instinct}")
    if follower.cost:
        lines.append(f"Cost: {follower.cost}")
    lines.append(follower.notes)
    return lines


def kit_line(entry: Feature) -> str:
    """A line that lists the items that a special possession supplies, or nothing if it supplies none."""
    if not entry.kit:
        return ""
    items = [f"{item.name} {inventory.diamonds(item.load, '◇')}".strip() for item in entry.kit]
    return f"Yours to Outfit or Have: {', '.join(items)}."


def explain_playbook(playbook: Playbook) -> str:
    gift = playbook.gift
    starts_with = [on_sheets()[entry_id].name for entry_id in (*gift.moves, *gift.possessions)]
    for ask in playbook.asks:
        starts_with.append(listing(_names(ask.options), "or"))
    names_by_heading = {
        "Starts with": starts_with,
        "Backgrounds": _names(playbook.entries("backgrounds")),
        "Instincts": list(playbook.instincts),
        "Special possessions": _names(playbook.entries("possessions")),
        "Moves": _names(playbook.entries("moves")),
    }

    stats = ", ".join(signed(stat) for stat in playbook.stats)
    lines = [playbook.about, f"HP {playbook.hp}, damage {playbook.damage}, stats {stats}."]
    for heading, names in names_by_heading.items():
        lines.append(f"{bold(heading)}: {', '.join(names)}.")
    return "\n".join(lines)


def _names(entries: list[Feature]) -> list[str]:
    return [entry.name for entry in entries]


def _without_blanks(lines: list[str]) -> str:
    return "\n".join(line for line in lines if line)
