"""Making, correcting, handing over and retiring characters."""

from typing import get_args

from bot.core import fields as field
from bot.core import names
from bot.core.card import Card, Shortcut
from bot.core.documents import AWAY, MAIN, Character, Status
from bot.core.events import Event, Joined, Left
from bot.core.fields import Field, set_field
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import bold, code, listing, user
from bot.core.turn import Turn

_ENTRIES_SEARCHED = 30


def create(turn: Turn, name: str, archetype: str, stats: str | None, player: int | None) -> Card:
    if player not in (None, turn.actor.id) and not turn.is_gm:
        turn.require_gm("make a character for someone else")
    turn.require_room()
    return turn.game.part(Sheets).create(
        turn, NewCharacter(turn.free_name(name), archetype, player or turn.actor.id, stats)
    )


def sheet(turn: Turn, name: str | None) -> Card:
    return sheet_of(turn, turn.any_character(Character, name))


def sheet_of(turn: Turn, who: Character) -> Card:
    sheets = turn.game.part(Sheets)
    return sheets.sheet(turn, who) if sheets.sheet else Card(who.name, [sheets.glance(turn, who), who.notes])


def fields(turn: Turn, who: Character, member: str | None = None) -> list[Field]:
    if member is not None:
        return [*turn.game.part(Sheets).member_fields(turn, who, member)]
    return [*turn.game.part(Sheets).fields(turn, who), *shared_fields(turn, who)]


def shared_fields(turn: Turn, who: Character) -> list[Field]:
    def rename(typed: str) -> None:
        who.name = turn.free_name(typed, keeping=who)

    return [
        Field("Name", lambda: who.name, rename),
        field.notes("Notes", who, "notes"),
        field.choice("Status", who, "status", get_args(Status)),
    ]


def correct(
    turn: Turn, name: str | None, which: str, value: str | None, by: int | None, member: str | None = None
) -> Card:
    who = turn.any_character(Character, name)
    turn.require_control(who)
    was_in_play = who.in_play
    if not was_in_play and field.find_field(fields(turn, who), which).name == "Status":
        turn.require_room()
    theirs = fields(turn, who, member)
    lines = [set_field(theirs, which, value, by)]
    if was_in_play and not who.in_play:
        turn.note(Left(who=who.id, dead=who.status == "dead"))
        lines += _pass_on_followers(turn, who, None)
    elif who.in_play and not was_in_play:
        turn.note(Joined(who=who.id))
    card = Card(f"Sheet · {who.name}", lines)
    if sequel := field.find_field(theirs, which).sequel:
        sequel(card)
    return card


def switch(turn: Turn, name: str) -> Card:
    who = turn.controlled_character(Character, name)
    if who not in turn.own(Character):
        raise Refusal(
            f"You can only switch to a character of your own. Name {who.name} in a command's "
            f"{code('character')} option, or take a character over with {code('/character assign')}."
        )
    who.chosen = turn.campaign.clock
    return Card(
        f"Switch · {who.name}",
        [f"{user(turn.actor.id)} now plays {bold(who.name)}.", turn.game.part(Sheets).glance(turn, who)],
        controls=[Shortcut("Sheet", "sheet", who.id)],
    )


def assign(turn: Turn, name: str, player: int) -> Card:
    who = turn.controlled_character(Character, name)
    if who.follower:
        raise Refusal(
            f"{who.name} is a follower, and goes with whoever they follow. See {code('/character set')}."
        )
    if who.owner == player:
        raise Refusal(
            f"That player has {who.name} already. {code('/character switch')} makes them the active one."
        )
    followers = [one for one in turn.campaign.all(Character) if one.leader == who.id]
    for one in (who, *followers):
        one.owner = player
    who.chosen = 0  # a character that its new player already has stays their active one
    handed = listing(one.name for one in (who, *followers) if one.in_play)
    return Card(f"Assign · {who.name}", [f"{user(player)} now plays {handed}."])


def retire(turn: Turn, name: str, dead: bool, heir_name: str | None, member: str | None = None) -> Card:
    """Someone who is out of play already can still be given an heir."""
    if member is not None and heir_name is not None:
        raise Refusal(f"A member has no {code('heir')}. {code('/item give')} passes on what they carried.")
    if member is not None:
        return correct(turn, name, "Status", "dead" if dead else "retired", None, member)
    # The dead are among the candidates, or a part of a name, typed twice, could retire two characters.
    who = names.resolve(name, {one.name: one for one in turn.campaign.all(Character)}, "character")
    turn.require_control(who)
    turn.subjects.add(who.id)
    heir = turn.character_in_play(Character, heir_name, "heir") if heir_name is not None else None
    if heir is who:
        raise Refusal(
            f"{who.name} cannot be their own heir. Make the heir with {code('/character create')} first."
        )
    was = who.status
    lines = _take_their_place(turn, who, heir) if heir and _was_made_for_it(turn, who, heir) else []
    who.status = "dead" if dead or was == "dead" else "retired"
    lines += turn.game.part(Sheets).inherit(turn, who, heir) if heir else []
    lines += _pass_on_followers(turn, who, heir if heir and not heir.follower else None)
    if who.status != was:
        turn.note(Left(who=who.id, dead=dead))
        news = f"{who.name} {'has died' if dead else 'has retired'}. Their sheet stays readable."
        return Card(f"{'Death' if dead else 'Retirement'} · {who.name}", [news, *lines])
    if heir is None:
        raise Refusal(f"{who.name} is {was} already. To pass on their gear, name an {code('heir')}.")
    if not turn.campaign.changes():
        raise Refusal(f"{who.name} is {was}, and has nothing left that {heir.name} can take.")
    return Card(f"Inheritance · {heir.name}", [f"{heir.name} is {who.name}'s heir.", *lines])


def _was_made_for_it(turn: Turn, who: Character, heir: Character) -> bool:
    """A newcomer is the same player's next character, or anyone's that was made since `who` left play."""
    if heir.follower or heir.group != MAIN or heir.id < who.id or not turn.may_act_for(heir):
        return False
    left = _latest(turn, who, Left) if not who.in_play else 0
    return heir.owner == who.owner or 0 < left < _latest(turn, heir, Joined)


def _latest(turn: Turn, who: Character, kind: type[Event]) -> int:
    """The number of the entry in which this last happened to them, or 0 if that was long ago."""
    for entry in turn.journal.entries(limit=_ENTRIES_SEARCHED, secrets=False, about=who.id):
        if any(isinstance(event, kind) and event.who == who.id for event in entry.events):
            return entry.number
    return 0


def _take_their_place(turn: Turn, who: Character, heir: Character) -> list[str]:
    if who.group in (heir.group, AWAY):
        return []
    who.status = "active"  # while the heir joins: an empty group would begin afresh, wherever the heir is
    for one in (heir, *turn.followers(Character, heir)):
        turn.game.part(Sheets).regroup(turn, one, who.group)
        one.group = who.group
    return [f"{heir.name} takes {who.name}'s place in {bold(who.group)}."]


def _pass_on_followers(turn: Turn, who: Character, heir: Character | None) -> list[str]:
    followers = turn.followers(Character, who)
    for follower in followers:
        follower.leader, follower.owner = (heir.id, heir.owner) if heir else (None, None)
        if heir and follower.group == who.group != heir.group:  # they go where the gear goes
            turn.game.part(Sheets).regroup(turn, follower, heir.group)
            follower.group = heir.group
    passed = listing(follower.name for follower in followers)
    return [f"Now following {heir.name if heir else 'the whole party'}: {passed}."] if followers else []
