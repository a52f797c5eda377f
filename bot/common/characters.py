"""/character: making, correcting, handing over and retiring characters."""

from dataclasses import replace
from typing import get_args

from bot.common import inherited_counters
from bot.core import fields as field_kinds
from bot.core import names
from bot.core.card import Card, Shortcut
from bot.core.documents import AWAY, MAIN, Character, Status
from bot.core.events import Event, Joined, Left
from bot.core.fields import Field, find_field, set_field
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import bold, code, listing, user
from bot.core.turn import Turn

_ENTRIES_SEARCHED = 30  # of one character's history, to find when the character joined or left


def create(turn: Turn, name: str, archetype: str, stats: str | None, player: int | None) -> Card:
    """Start a new character by the game's rule. Only a GM may name another person as the `player`."""
    # `require_gm` is called only to refuse. For a GM, the call would also let only a GM undo the turn,
    # but the player must be able to undo the new character.
    if player not in (None, turn.actor.id) and not turn.is_gm:
        turn.require_gm("make a character for someone else")
    turn.require_room_for_character()
    request = NewCharacter(turn.free_name(name), archetype, player or turn.actor.id, stats)
    return turn.game.part(Sheets).create(turn, request)


def fields(turn: Turn, character: Character, member: str | None = None) -> list[Field]:
    """The fields that `/character set` can correct on a sheet, or on one member of a group follower."""
    sheets = turn.game.part(Sheets)
    if member is not None:
        return list(sheets.member_fields(turn, character, member))
    return [*sheets.fields(turn, character), *shared_fields(turn, character)]


def shared_fields(turn: Turn, character: Character) -> list[Field]:
    """The fields that a sheet has in every game."""

    def rename(typed: str) -> None:
        character.name = turn.claim_name(typed, keeping=character)

    return [
        Field("Name", lambda: character.name, rename),
        field_kinds.notes("Notes", character, "notes"),
        field_kinds.choice("Status", character, "status", get_args(Status)),
    ]


def correct(
    turn: Turn, name: str | None, which: str, value: str | None, by: int | None, member: str | None = None
) -> Card:
    """Set the sheet's field named `which` to `value`, or change that field `by` a number."""
    character = turn.any_character(Character, name)
    turn.require_control(character)
    was_in_play = character.in_play
    was_dead = character.status == "dead"
    was_active = _is_active(turn, character)
    if not was_in_play and find_field(fields(turn, character), which).name == "Status":
        turn.require_room_in_play()  # The new status may bring the character back into play.

    sheet_fields = fields(turn, character, member)
    lines = [set_field(sheet_fields, which, value, by)]
    if character.status == "dead" and not was_dead:
        lines += turn.game.part(Sheets).bury(turn, character)
    if was_in_play and not character.in_play:
        turn.note(Left(who=character.id, dead=character.status == "dead"))
        lines += _leave_followers_to_party(turn, character)
        if was_active:
            _tell_who_is_active(turn, character.owner)
    elif character.in_play and not was_in_play:
        turn.keep_active_character(newcomer=character)
        turn.note(Joined(who=character.id))

    card = Card(f"Sheet · {character.name}", lines)
    corrected = find_field(sheet_fields, which)
    if corrected.add_consequences:
        corrected.add_consequences(card)
        card.lines = list(dict.fromkeys(card.lines))  # A game may word the change just as `set_field` did.
    return card


def switch(turn: Turn, name: str) -> Card:
    """Make another of the actor's own characters the active character."""
    character = turn.controlled_character(Character, name)
    if character not in turn.own(Character):
        raise Refusal(
            f"You can only switch to a character of your own. Name {character.name} in a command's "
            f"{code('character')} option, or take a character over with {code('/character assign')}."
        )
    character.chosen = turn.campaign.clock  # The character who was chosen last is the active character.
    return Card(
        f"Switch · {character.name}",
        [
            f"{user(turn.actor.id)} now plays {bold(character.name)}.",
            turn.game.part(Sheets).glance(turn, character),
        ],
        controls=[Shortcut("Sheet", "sheet", character.id)],
    )


def assign(turn: Turn, name: str, player: int) -> Card:
    """Hand a character, with the character's followers, to another player."""
    character = turn.controlled_character(Character, name)
    if character.follower:
        raise Refusal(
            f"{character.name} is a follower, and goes with whoever they follow. "
            f"See {code('/character set')}."
        )
    if character.owner == player:
        raise Refusal(
            f"That player has {character.name} already. "
            f"{code('/character switch')} makes them the active one."
        )
    followers = [other for other in turn.campaign.all(Character) if other.leader == character.id]
    handed_over = [character, *followers]
    was_active = _is_active(turn, character)
    former_player = character.owner
    for handed in handed_over:
        handed.owner = player
    turn.keep_active_character(newcomer=character)
    if was_active:
        _tell_who_is_active(turn, former_player)
    names_in_play = listing(handed.name for handed in handed_over if handed.in_play)
    return Card(
        f"Assign · {character.name}",
        [f"{user(player)} now plays {names_in_play}."],
        controls=[Shortcut("Sheet", "sheet", character.id)],
    )


def retire(turn: Turn, name: str, dead: bool, heir_name: str | None, member: str | None = None) -> Card:
    """Take a character out of play, as retired or as dead, and pass their gear and followers to any heir.

    A character who is out of play already can still be given an heir.
    """
    new_status: Status = "retired"
    if dead:
        new_status = "dead"
    if member is not None:
        if heir_name is not None:
            raise Refusal(
                f"A member has no {code('heir')}. {code('/item give')} passes on what they carried."
            )
        return correct(turn, name, "Status", new_status, by=None, member=member)

    # The name is looked up among all sheets, with no preference for sheets in play. Otherwise a command with
    # part of a name, sent twice, could retire one character and then another character with a similar name.
    everyone = {character.name: character for character in turn.campaign.all(Character)}
    character = names.resolve(name, everyone, "character")
    turn.require_control(character)
    turn.subjects.add(character.id)
    heir = None
    if heir_name is not None:
        heir = _find_heir(turn, character, heir_name)

    old_status = character.status
    if old_status == "dead":  # Naming a dead character's heir must not turn the death into a retirement.
        new_status = "dead"
    was_active = _is_active(turn, character)
    is_succession = was_active or not character.in_play  # False when a player retires a second character
    lines = _leave_play(turn, character, new_status, heir)
    questions = []
    if heir is not None:
        questions = inherited_counters.ask(turn, character, heir)
    heir_takes_over = False
    if heir and is_succession:
        heir_takes_over = _make_heir_active(turn, character, heir)
    if was_active or heir_takes_over:
        _tell_who_is_active(turn, character.owner)

    if new_status != old_status:
        turn.note(Left(who=character.id, dead=dead))
        if new_status == "dead":
            lines = [*turn.game.part(Sheets).bury(turn, character), *lines]
        return replace(_departure_card(character, lines), then=questions)
    if heir is None:
        raise Refusal(
            f"{character.name} is {old_status} already. To pass on their gear, name an {code('heir')}."
        )
    if not turn.campaign.changes():
        raise Refusal(f"{character.name} is {old_status}, and has nothing left that {heir.name} can take.")
    outcome = f"{heir.name} is {character.name}'s heir"
    return Card(f"Inheritance · {heir.name}", lines, outcome=outcome, then=questions)


def _is_active(turn: Turn, character: Character) -> bool:
    """Whether the commands of the character's player act for this character."""
    if character.owner is None:
        return False
    played = turn.played_by(Character, character.owner)
    return bool(played) and played[0] is character


def _make_heir_active(turn: Turn, departing: Character, heir: Character) -> bool:
    """Make the heir the active character, if the same player has both. Returns whether that is a change."""
    if heir.follower or heir.owner != departing.owner or _is_active(turn, heir):
        return False
    heir.chosen = turn.campaign.clock
    return True


def _tell_who_is_active(turn: Turn, player: int | None) -> None:
    """Say whom a player's commands act for now. Says nothing if the player has no character left in play."""
    if player is None:
        return
    played = turn.played_by(Character, player)
    if played:
        turn.notices.append(f"{user(player)} now plays {bold(played[0].name)}.")


def _find_heir(turn: Turn, character: Character, heir_name: str) -> Character:
    heir = turn.character_in_play(Character, heir_name, "heir")
    if heir is character:
        raise Refusal(
            f"{character.name} cannot be their own heir. "
            f"Make the heir with {code('/character create')} first."
        )
    return heir


def _leave_play(turn: Turn, character: Character, status: Status, heir: Character | None) -> list[str]:
    """Give the character the new status, and pass on what the character leaves. Returns the card's lines."""
    lines = []
    if heir and _is_replacement(turn, character, heir):
        lines += _take_place_in_group(turn, character, heir)
    character.status = status
    if heir:
        lines += turn.game.part(Sheets).inherit(turn, character, heir)
    if heir and not heir.follower:
        lines += _leave_followers_to_heir(turn, character, heir)
    else:
        lines += _leave_followers_to_party(turn, character)
    return lines


def _departure_card(character: Character, lines: list[str]) -> Card:
    if character.status == "dead":
        title, news = "Death", "has died"
    else:
        title, news = "Retirement", "has retired"
    return Card(
        f"{title} · {character.name}",
        lines,
        outcome=f"{character.name} {news}",
        controls=[Shortcut("Sheet", "sheet", character.id)],
    )


def _is_replacement(turn: Turn, departing: Character, heir: Character) -> bool:
    """Whether the heir is a newcomer who was made to replace the departing character.

    A replacement is the same player's newer character, or anybody's character made since the departure.
    """
    heir_is_older = heir.id < departing.id  # Ids sort by age.
    if heir.follower or heir.group != MAIN or heir_is_older or not turn.may_act_for(heir):
        return False
    if heir.owner == departing.owner:
        return True
    if departing.in_play:
        return False
    left_at = _latest_entry_with(turn, departing, Left)
    if left_at is None:
        return False
    joined_at = _latest_entry_with(turn, heir, Joined)
    return joined_at is not None and joined_at > left_at


def _latest_entry_with(turn: Turn, character: Character, kind: type[Event]) -> int | None:
    """The number of the latest entry with an event of this kind for the character, if any is recent."""
    for entry in turn.journal.entries(limit=_ENTRIES_SEARCHED, secrets=False, about=character.id):
        if any(isinstance(event, kind) and event.who == character.id for event in entry.events):
            return entry.number
    return None


def _take_place_in_group(turn: Turn, departing: Character, heir: Character) -> list[str]:
    """Move the heir, with the heir's followers, into the departing character's group."""
    if departing.group in (heir.group, AWAY):
        return []
    # The departing character counts as in play while the heir joins. A game treats a group with nobody in
    # play as a new group, and would move the group to the heir's place on the map. The caller then sets the
    # departing character's final status.
    departing.status = "active"
    for joining in (heir, *turn.followers(Character, heir)):
        _move_to_group(turn, joining, departing.group)
    return [f"{heir.name} takes {departing.name}'s place in {bold(departing.group)}."]


def _leave_followers_to_heir(turn: Turn, departing: Character, heir: Character) -> list[str]:
    followers = turn.followers(Character, departing)
    for follower in followers:
        follower.leader = heir.id
        follower.owner = heir.owner
        was_at_leaders_side = follower.group == departing.group
        if was_at_leaders_side and follower.group != heir.group:  # The follower goes where the gear goes.
            _move_to_group(turn, follower, heir.group)
    return _now_following(heir.name, followers)


def _leave_followers_to_party(turn: Turn, departing: Character) -> list[str]:
    followers = turn.followers(Character, departing)
    for follower in followers:
        follower.leader = None
        follower.owner = None
    return _now_following("the whole party", followers)


def _now_following(leader_name: str, followers: list[Character]) -> list[str]:
    if not followers:
        return []
    return [f"Now following {leader_name}: {listing(follower.name for follower in followers)}."]


def _move_to_group(turn: Turn, character: Character, group: str) -> None:
    turn.game.part(Sheets).regroup(turn, character, group)
    character.group = group
