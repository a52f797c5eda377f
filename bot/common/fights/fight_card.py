"""/fight: the fight's public card, and the turn order of games that have a turn order."""

from datetime import UTC, datetime, timedelta
from itertools import groupby

from bot.common.fights import buttons, groups, wording
from bot.common.fights.state import FOES_TURN, Fight, Foe, Round, for_group
from bot.core.card import Card, Control, Section, Shortcut, Tone
from bot.core.documents import Character, Facts, FactsDict
from bot.core.events import Rolled
from bot.core.game_parts import Fights, Sheets, lacks
from bot.core.journal import JournalEntry
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, listing, plural, strike
from bot.core.turn import Turn

LIVE = "fight"  # the name under which the fight's card is kept up to date

# Initiative is often rolled before the GM has typed the foes in, so a new fight looks back for such rolls.
_EARLY_INITIATIVE_LASTS = timedelta(minutes=10)
_ENTRIES_SEARCHED = 40

_MOST_GROUPS_WITH_BUTTONS = 5  # Any further group's fight is run with commands.
_LONGEST_GROUP_NAME = 30  # in a heading or on a button


# The card


def card(turn: Turn) -> Card:
    """The live card of every group's fight: how the foes look, the party's figures and any turn order."""
    fight = turn.campaign.one(Fight)
    if not fight.foes:
        return Card("Fight", ["It is over."], live=LIVE)

    tone = Tone.GOOD
    if fight.standing:
        tone = Tone.BAD
    fight_card = Card("Fight", tone=tone, controls=_controls(turn, fight), live=LIVE)
    if len(fight.groups) == 1:
        _describe_only_fight(turn, fight, fight_card)
    else:
        for group in fight.groups:
            heading = dotted(f"The {clip(group, _LONGEST_GROUP_NAME)} group", _round_words(fight, group))
            lines = [*_foe_lines(fight, group), *_party_lines(turn, group), *_order_lines(turn, group)]
            fight_card.sections.append(Section(heading, lines))
    fight_card.footer = _waiting_for_initiative(turn, fight)
    return fight_card


def _describe_only_fight(turn: Turn, fight: Fight, fight_card: Card) -> None:
    [group] = fight.groups
    fight_card.title = dotted(fight_card.title, _round_words(fight, group))
    fight_card.outcome = "Every foe is down"
    if fight.standing:
        fight_card.outcome = f"{plural(len(fight.standing), 'foe')} standing"
    fight_card.lines = _foe_lines(fight, group)
    fight_card.sections = [
        Section("The party", _party_lines(turn, group)),
        Section("Order", _order_lines(turn, group)),
    ]


def _round_words(fight: Fight, group: str) -> str:
    """Such as `Round 2`. Empty until the first turn is called."""
    round_number = fight.round_of(group).number
    if not round_number:
        return ""
    return f"Round {round_number}"


def show(turn: Turn) -> Card:
    """`/fight show`: post the fight's card again. Refuses if there is no fight."""
    groups.require_fight(turn)
    return card(turn)


def end(turn: Turn, foe_id: str = "", typed_group: str | None = None) -> Card:
    """End one group's fight and clear its foes. The End button gives the `foe_id` of one of those foes."""
    turn.require_gm("end a fight")
    fight = turn.campaign.one(Fight)
    group = _group_meant(turn, foe_id, typed_group)
    title = _heading(fight, "The fight is over", group)

    lines = []
    fallen = [label for label, foe in fight.foes_of(group).items() if foe.is_down]
    if fallen:
        lines.append(f"Down: {wording.list_of_foes(fallen)}.")
    standing = fight.standing_against(group)
    if standing:
        lines.append(f"Still standing: {wording.list_of_foes(standing)}.")
    fight.foes = [foe for foe in fight.foes if foe.group != group]
    groups.clear_ended_fights(turn)
    return Card(title, lines)


def _group_meant(turn: Turn, foe_id: str, typed_group: str | None) -> str:
    """The group that a button means by a foe's id, or else the group that a command means."""
    if foe_id:
        return groups.group_of_foe(turn, foe_id)
    return groups.fighting_group(turn, typed_group)


def _heading(fight: Fight, words: str, group: str) -> str:
    """A heading or a button's label, which names its group if more than one group is in a fight."""
    if len(fight.groups) == 1:
        return words
    return dotted(words, clip(group, _LONGEST_GROUP_NAME))


def _party_lines(turn: Turn, group: str) -> list[str]:
    glance = turn.game.part(Fights).glance or turn.game.part(Sheets).glance
    return [f"{bold(member.name)}: {glance(turn, member)}" for member in turn.members(Character, group)]


def _controls(turn: Turn, fight: Fight) -> list[Control]:
    # A button tells its fight from any other fight, whether later or another group's, by the id of a foe.
    foe_ids: dict[str, str] = {}
    for foe in fight.foes:
        foe_ids.setdefault(foe.group, foe.id)
    groups_with_buttons = fight.groups[:_MOST_GROUPS_WITH_BUTTONS]

    controls: list[Control] = []
    initiative_roll = turn.game.part(Fights).initiative
    if initiative_roll:
        if any(yet_to_roll(turn, group) for group in fight.groups):
            controls.append(Shortcut(initiative_roll, "initiative", style="primary"))
        for group in groups_with_buttons:
            argument = f"{_turn_key(fight.round_of(group))}/{foe_ids[group]}"
            label = _heading(fight, "Next turn", group)
            controls.append(Shortcut(label, "fight-next", argument, in_place=True))
    if fight.standing:
        if not lacks(turn.game, "damage"):
            controls.append(buttons.ATTACK)
        controls.append(buttons.FOE_ATTACKS)
    controls.append(Shortcut("Figures (GM)", "foes"))
    for group in groups_with_buttons:
        controls.append(Shortcut(_heading(fight, "End (GM)", group), "fight-end", foe_ids[group]))
    return controls


def _foe_lines(fight: Fight, group: str) -> list[str]:
    """Foes of one kind that look alike share a line, such as `Crinwin 2, 3, 5: unhurt`."""
    foes = fight.foes_of(group).values()
    lines = []
    for kind_name in dict.fromkeys(foe.name for foe in foes):
        foes_of_kind = [foe for foe in foes if foe.name == kind_name]
        foes_of_kind.sort(key=lambda foe: (foe.is_down, foe.looks))
        for _looks, alike in groupby(foes_of_kind, key=lambda foe: foe.looks):
            lines.append(_line_for_alike_foes(fight, list(alike)))
    return lines


def _line_for_alike_foes(fight: Fight, foes: list[Foe]) -> str:
    first, *others = foes
    labels = ", ".join([fight.label(first), *(str(foe.number) for foe in others)])
    if first.is_down:
        return f"{strike(labels)}: {first.looks}"
    return f"{bold(labels)}: {first.looks}"


# The turn order


def next_turn(turn: Turn, pressed: str | None = None, typed_group: str | None = None) -> Card:
    """Pass the turn to whoever is next in one group's order.

    The Next turn button gives `pressed`: the turn that its card showed, a slash, and the id of a foe. So two
    presses pass only one turn. The button's reply is the fight's card, redrawn. The reply to `/fight next`
    only says whose turn it is.
    """
    fight = groups.require_fight(turn)
    if not turn.game.part(Fights).initiative:
        raise Refusal(f"{turn.game.title} has no turn order. The GM says who acts.")
    turn_seen, _, foe_id = (pressed or "").partition("/")
    group = _group_meant(turn, foe_id, typed_group)
    if pressed is not None and turn_seen != _turn_key(fight.round_of(group)):
        raise Refusal(f"That turn has passed. {code('/fight show')} says whose it is now.")
    is_in_the_fight = any(character.group == group for character in turn.own(Character))
    if not (turn.is_gm or is_in_the_fight):
        raise Refusal("Only a GM, or someone who is in the fight, calls the next turn.")

    order = _turn_order(turn, group)
    present_round = _advance(fight, group, list(order))
    if present_round.acting == FOES_TURN:
        announcement = f"It is {bold(order[FOES_TURN])}' turn."
    else:
        announcement = f"It is {bold(order[present_round.acting])}'s turn."
        turn.subjects.add(present_round.acting)

    if pressed is None:
        return Card(_heading(fight, f"Round {present_round.number}", group), [announcement])
    redrawn = card(turn)
    redrawn.logged = [announcement]
    return redrawn


def note_initiative(turn: Turn, who: Character, margin: int) -> None:
    """Give a character a place in the order, if the character is in a fight.

    `margin` is by how much the initiative roll succeeded. A margin below 0 means that the roll failed.
    """
    fight = turn.campaign.one(Fight)
    if who.group in fight.groups:
        fight.initiative[who.id] = margin


def recent_initiative(turn: Turn, group: str) -> dict[str, int]:
    """The margins of the initiative rolls that a group made just before its fight began, by character id."""
    initiative_roll = turn.game.part(Fights).initiative
    if not initiative_roll:
        return {}
    member_ids = [member.id for member in turn.members(Character, group)]
    earliest = datetime.now(UTC) - _EARLY_INITIATIVE_LASTS
    margins: dict[str, int] = {}
    for entry in turn.journal.entries(limit=_ENTRIES_SEARCHED, secrets=False):
        if entry.at < earliest or _came_during_a_fight(turn, entry, group):
            break  # Any older roll belongs to an earlier fight.
        if entry.undone:
            continue
        for event in entry.events:
            if isinstance(event, Rolled) and event.what == initiative_roll and event.who in member_ids:
                margins.setdefault(event.who, event.margin)  # A character's newest roll counts.
    return margins


def yet_to_roll(turn: Turn, group: str) -> list[Character]:
    """The characters in a group who have not rolled initiative."""
    fight = turn.campaign.one(Fight)
    return [member for member in turn.members(Character, group) if member.id not in fight.initiative]


def order_facts(turn: Turn) -> Facts:
    """The turn orders as undo reports them. `Fight.facts` cannot give these, as a fight holds only ids."""
    fight = turn.campaign.one(Fight)
    facts: FactsDict = {}
    for group in dict.fromkeys([*turn.groups(), *fight.groups]):
        order = _turn_order(turn, group)
        facts[for_group("Turn", group)] = order.get(fight.round_of(group).acting, "")
        facts[for_group("Initiative", group)] = [order[key] for key in fight.initiative if key in order]
        facts[for_group("Order", group)] = ", ".join(order.values())
    return facts


def _came_during_a_fight(turn: Turn, entry: JournalEntry, group: str) -> bool:
    """Whether an entry changed the campaign's fight while this group had foes, before or after the change."""
    for image in turn.journal.changes(entry) or ():
        if image.kind != Fight.kind:
            continue
        for side in turn.campaign.sides(image):
            if isinstance(side, Fight) and group in side.groups:
                return True
    return False


def _turn_key(present_round: Round) -> str:
    return f"{present_round.number}:{present_round.acting}"


def _advance(fight: Fight, group: str, order: list[str]) -> Round:
    """Give the turn to the first in `order` who has not acted this round, or else begin a new round."""
    able_to_act = list(order)
    # Foes that are all down lose their turn, unless nobody else is in the order.
    if not fight.standing_against(group) and len(able_to_act) > 1:
        able_to_act.remove(FOES_TURN)
    so_far = fight.round_of(group)
    acted = [*so_far.acted, so_far.acting]
    yet_to_act = [key for key in able_to_act if key not in acted]
    has_begun = so_far.number > 0
    if has_begun and yet_to_act:
        fight.rounds[group] = Round(number=so_far.number, acting=yet_to_act[0], acted=acted)
    else:
        fight.rounds[group] = Round(number=so_far.number + 1, acting=able_to_act[0])
    return fight.rounds[group]


def _turn_order(turn: Turn, group: str) -> dict[str, str]:
    """The names of all who take turns in a group's fight, in order, by character id or `FOES_TURN`.

    Characters who made their initiative roll come first, best roll first. Then come the foes, the characters
    who failed the roll, and the characters who have yet to roll.
    """
    fight = turn.campaign.one(Fight)
    rolled = [member for member in turn.members(Character, group) if member.id in fight.initiative]
    rolled.sort(key=lambda member: -fight.initiative[member.id])
    succeeded = [member for member in rolled if fight.initiative[member.id] >= 0]
    failed = [member for member in rolled if fight.initiative[member.id] < 0]

    order = {member.id: member.name for member in succeeded}
    order[FOES_TURN] = "the foes"
    for member in failed + yet_to_roll(turn, group):
        order[member.id] = member.name
    return order


def _order_lines(turn: Turn, group: str) -> list[str]:
    """The order, once anybody has rolled or acted. Whoever has yet to roll is listed only on their turn."""
    if not turn.game.part(Fights).initiative:
        return []
    acting = turn.campaign.one(Fight).round_of(group).acting
    waiting_ids = [character.id for character in yet_to_roll(turn, group)]
    names_in_order = []
    for key, name in _turn_order(turn, group).items():
        if key == acting:
            names_in_order.append(bold(f"▶ {name}"))
        elif key not in waiting_ids:
            names_in_order.append(name)
    only_foes_are_listed = len(names_in_order) == 1
    if only_foes_are_listed and not acting:
        return []
    return [" → ".join(names_in_order)]


def _waiting_for_initiative(turn: Turn, fight: Fight) -> str:
    if not turn.game.part(Fights).initiative:
        return ""
    waiting = []
    for group in fight.groups:
        waiting += [character.name for character in yet_to_roll(turn, group)]
    if not waiting:
        return ""
    return f"Yet to roll: {listing(waiting)}."
