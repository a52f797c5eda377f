"""/party: the party's card, the names of its groups, and splitting and rejoining the party."""

from dataclasses import replace

from bot.common import text_pages
from bot.common.fights.groups import bring_foes_along
from bot.common.story import clocks
from bot.core import names
from bot.core.card import Card, Section, Shortcut
from bot.core.documents import AWAY, MAIN, Character
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, split_list, tidy
from bot.core.turn import Turn

TURN_PAGE = "party-page"  # a shortcut, whose argument is a page's index


def group_name(group: str) -> str:
    """A group's name as a card shows it. The main group is called `The party`."""
    if group == MAIN:
        return "The party"
    return group[0].upper() + group[1:]


def group_title(act: str, group: str) -> str:
    """The title for a card about something that a group does, such as `Camp · The party`."""
    return dotted(act, group_name(group))


def show(turn: Turn, page_index: int = 0, footer: str = "") -> Card:
    """A page of the party's card, as the game draws it, followed by the public clocks."""
    draw_party = turn.game.part(Sheets).party or _default_party_card
    card = draw_party(turn)
    card.sections.append(clocks.section(turn))
    card.footer = dotted(card.footer, footer)
    return text_pages.paged(card, page_index, TURN_PAGE)


def turn_page(turn: Turn, page_index: str) -> Card:
    """Pages are turned in private, so that a pinned card always shows its first page."""
    return replace(show(turn, int(page_index)), private=True)


def _default_party_card(turn: Turn) -> Card:
    """A section for each group, with a line of figures for each member."""
    glance = turn.game.part(Sheets).glance
    card = Card(dotted("Party", turn.campaign.setup.name))
    for group in turn.groups():
        lines = [f"{bold(member.name)}: {glance(turn, member)}" for member in turn.members(Character, group)]
        card.sections.append(Section(group_name(group), lines))
    if not card.sections:
        card.lines.append(f"Nobody is here yet. Make a character with {code('/character create')}.")
    return card


def regroup(turn: Turn, who: str | None, group: str | None) -> Card:
    """Move one or more characters to a group, each with the followers who are at their side."""
    target = _target_group(turn, group or MAIN)
    moving: list[Character] = []
    for name in _split_names(turn, who):
        leader = turn.controlled_character(Character, name)
        if leader.group == target:
            continue
        for character in (leader, *turn.followers(Character, leader)):
            if character.group == leader.group and character not in moving:
                moving.append(character)
    if not moving:
        raise Refusal(f"They are in the {target} group already. Name another with {code('group')}.")
    if target != AWAY:  # A follower of the whole party goes away only if the command names that follower.
        moving += _party_followers_left_alone(turn, moving)

    warnings: list[str] = []
    groups_left = {character.group for character in moving}
    for character in moving:
        warnings += turn.game.part(Sheets).regroup_warnings(turn, character, target)
        turn.game.part(Sheets).regroup(turn, character, target)
        character.group = target

    moved = listing(character.name for character in moving)
    if target == AWAY:
        line = f"Away, and neither eating nor healing: {moved}."
    else:
        line = f"Now in {bold(target)}: {moved}."
    lines = [line, *warnings, *bring_foes_along(turn, groups_left, target)]
    return Card(f"Party · {moving[0].name}", lines, controls=[Shortcut("Party", "party")])


def _target_group(turn: Turn, typed: str) -> str:
    """The existing group that a typed name means, or else the name of a new group."""
    existing = names.matches(typed, [MAIN, AWAY, *turn.groups()])
    if existing:
        return names.choose(typed, existing, "group")
    return tidy(typed, "A group's name")


def _party_followers_left_alone(turn: Turn, moving: list[Character]) -> list[Character]:
    """The followers who have no leader, and whose group is losing its last player's character."""
    staying = [character for character in turn.in_play(Character) if character not in moving]
    groups_left = {character.group for character in moving if not character.follower}
    groups_still_led = {character.group for character in staying if not character.follower}
    emptied_groups = groups_left - groups_still_led - {AWAY}
    return [follower for follower in staying if follower.group in emptied_groups and follower.leader is None]


def _split_names(turn: Turn, typed: str | None) -> list[str | None]:
    """The names in a typed list. A name with a comma in it stays whole, and None is the active character."""
    if typed is None or names.matches(typed, [character.name for character in turn.in_play(Character)]):
        return [typed]
    parts = split_list(typed)
    if not parts:
        return [typed]
    return [*parts]
