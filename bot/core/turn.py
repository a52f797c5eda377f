"""All that a rule is given: the campaign, who is acting and the dice."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from bot.core import limits, names
from bot.core.campaign import Campaign
from bot.core.card import Reply
from bot.core.dice.source import Dice, RecordedDice
from bot.core.documents import AWAY, MAIN, Character, Setup
from bot.core.events import Event, Joined
from bot.core.game import Game
from bot.core.journal import Journal, JournalEntry
from bot.core.refusal import Refusal
from bot.core.text import bold, code, tidy, user

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class Actor:
    """The person who typed the command or pressed the button."""

    id: int
    name: str = ""
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    # Given the id of a channel or a category, lists the channels there that the person is known to be able
    # to view. None means that the bot itself is acting, as when it redraws a card, and needs no such check.
    viewable_within: Callable[[int], Iterable[int]] | None = field(default=None, compare=False)

    def is_gm_of(self, setup: Setup) -> bool:
        return self.id in setup.gms or not self.roles.isdisjoint(setup.gm_roles)


class Turn:
    """One command or click, as a rule sees it.

    A rule changes `campaign`, rolls `dice`, notes events and returns a reply. A rule must change nothing
    outside its turn. Afterwards, `recording.py` reads the turn to decide what goes in the history.

    Methods that take a `kind` look only among the sheets of that class. Where a method takes `what`, a
    refusal uses that word for the character, as in "There is no heir called Bram".
    """

    def __init__(self, game: Game, campaign: Campaign, actor: Actor, dice: Dice, journal: Journal) -> None:
        self.game = game
        self.campaign = campaign
        self.actor = actor
        self.dice = RecordedDice(dice)
        self.journal = journal
        self.events: list[Event] = []
        # The ids of characters whose histories show this turn, even if the turn leaves their sheets alone.
        self.subjects: set[str] = set()
        # The ids of prompts that gave way to newer prompts. Undo does not bring a lapsed prompt back.
        self.lapsed: set[str] = set()
        # Sentences about side effects that the rule's own card does not know of. They are added to the reply,
        # and are not kept in the history.
        self.notices: list[str] = []
        self.answering: str | None = None  # the id of the prompt that this turn answers
        self.reverting: JournalEntry | None = None  # the entry that this turn undoes
        # Only a GM can undo a change to a secret document. A rule that only sometimes changes a secret must
        # set this flag every time, or a player could learn of the secret by trying to undo.
        self.touches_secrets = False
        # The channel has no campaign, so the actor's only campaign is being used.
        self.outside_campaign_channels = False
        self.needed_gm = False  # Only a GM could take this turn, so only a GM can undo it.

    def note(self, *events: Event) -> None:
        """Record events, to be kept with this turn's entry in the history."""
        self.events += events

    # Who may do what

    @property
    def is_gm(self) -> bool:
        """Whether the actor is a GM of the campaign, in person or through a role."""
        return self.actor.is_gm_of(self.campaign.setup)

    def require_gm(self, action: str) -> None:
        """Refuse with "Only a GM can `action`" unless the actor is a GM. Only a GM can then undo the turn."""
        if not self.is_gm:
            raise Refusal(f"Only a GM can {action}. {code('/game show')} says who that is.")
        self.needed_gm = True

    def require_gm_or_player(self, action: str) -> None:
        """Refuse anybody who is only looking on. `action` ends the sentence "Only a GM or a player can…".

        A player is somebody who has a character here. The character may be retired or dead, so that a player
        who is between characters still takes part.
        """
        if self.is_gm or self.campaign.having(Character, "owner", self.actor.id):
            return
        raise Refusal(
            f"Only a GM or a player of this campaign can {action}. "
            f"To join it, use {code('/character create')}."
        )

    def may_act_for(self, character: Character) -> bool:
        """Whether the actor owns the character or is a GM. Any player may act for a follower of the party."""
        if character.owner == self.actor.id or self.is_gm:
            return True
        follows_the_party = character.follower and character.leader is None
        return follows_the_party and bool(self.own(Character))

    def require_control(self, character: Character) -> None:
        """Refuse unless the actor may act for the character."""
        if self.may_act_for(character):
            return
        controller = "the party"
        if character.owner:
            controller = "their player"
        raise Refusal(f"{character.name} is not yours: only {controller} or a GM can act for them.")

    # Finding characters

    def in_play(self, kind: type[C]) -> list[C]:
        """Every character and follower who is neither retired nor dead, including any who are away."""
        return [character for character in self.campaign.all(kind) if character.in_play]

    def own(self, kind: type[C]) -> list[C]:
        """The actor's own characters in play, without followers. The active character comes first."""
        return self.played_by(kind, self.actor.id)

    def played_by(self, kind: type[C], player: int) -> list[C]:
        """A player's characters in play, without followers. The active character comes first."""
        owned = self.campaign.having(kind, "owner", player)
        playable = [character for character in owned if character.in_play and not character.follower]
        return sorted(playable, key=lambda character: character.chosen, reverse=True)

    def followers(self, kind: type[C], leader: Character) -> list[C]:
        """The followers in play who follow `leader`."""
        return [follower for follower in self.in_play(kind) if follower.leader == leader.id]

    def any_character(self, kind: type[C], name: str | None, what: str = "character") -> C:
        """Anybody's character by name, in play or not. With no name, the actor's active character."""
        if name is None:
            return self._active_character(kind)
        everyone = {character.name: character for character in self.campaign.all(kind)}
        in_play = {character.name: character for character in everyone.values() if character.in_play}
        is_whole_name = any(names.fold(name) == names.fold(known) for known in everyone)
        if not is_whole_name and names.matches(name, in_play):  # A part of a name prefers a sheet in play.
            return names.resolve(name, in_play, what)
        return names.resolve(name, everyone, what)

    def character_in_play(self, kind: type[C], name: str | None, what: str = "character") -> C:
        """Anybody's character by name, or the actor's active character. Refuses the retired and the dead.

        The character becomes a subject of this turn.
        """
        character = self.any_character(kind, name, what)
        if not character.in_play:
            raise Refusal(
                f"{character.name} is {character.status}. "
                f"To bring them back, {code('/character set')} their status."
            )
        self.subjects.add(character.id)
        return character

    def controlled_character(self, kind: type[C], name: str | None, what: str = "character") -> C:
        """The character whom a command acts for: the named character, or the actor's active character.

        Refuses a character who is out of play, or for whom the actor may not act.
        """
        character = self.character_in_play(kind, name, what)
        self.require_control(character)
        return character

    def _active_character(self, kind: type[C]) -> C:
        own_characters = self.own(kind)
        if own_characters:
            return own_characters[0]
        advice = f"Make one with {code('/character create')}"
        # A GM can name anybody's character, and a player may still own a retired character or a follower.
        if self.is_gm or self.campaign.having(kind, "owner", self.actor.id):
            advice += f", or name one with the {code('character')} option"
        raise Refusal(f"You have no character in this campaign. {advice}.")

    # Adding characters

    def free_name(self, typed: str, keeping: Character | None = None) -> str:
        """Tidy a name for a sheet, and refuse a name that any sheet but `keeping` is using.

        A follower who has left play gives up its name. Nothing changes until `claim_name` takes the name.
        """
        name = tidy(typed)
        namesake = self._sheet_called(name)
        if namesake is None or namesake is keeping:
            return name
        if namesake.in_play:
            raise Refusal(f"This campaign already has a sheet called {namesake.name}. Choose another name.")
        if not namesake.follower:
            raise Refusal(
                f"This campaign already has a sheet called {namesake.name}, who is {namesake.status}. "
                f"Choose another name, or rename that sheet with {code('/character set')}."
            )
        return name

    def claim_name(self, typed: str, keeping: Character | None = None) -> str:
        """Do what `free_name` does, and rename any follower who has left play and still has the name."""
        name = self.free_name(typed, keeping)
        former_follower = self._sheet_called(name)
        if former_follower is not None and former_follower is not keeping:
            former_follower.name = self._name_for_former_follower(former_follower.name)
            self.notices.append(f"The earlier {name}'s sheet is now called {former_follower.name}.")
        return name

    def _sheet_called(self, name: str) -> Character | None:
        for sheet_name, sheet_id in self.campaign.names(Character).items():
            if names.fold(sheet_name) == names.fold(name):
                return self.campaign.get(Character, sheet_id)
        return None

    def _name_for_former_follower(self, name: str) -> str:
        """`Mule (former)`, or else `Mule (former 2)` and so on."""
        suffix = " (former)"
        number = 1
        while True:
            new_name = name[: limits.NAME - len(suffix)].rstrip() + suffix
            if self._sheet_called(new_name) is None:
                return new_name
            number += 1
            suffix = f" (former {number})"

    def require_room_in_play(self) -> None:
        """Refuse if the campaign has no room for one more character or follower in play."""
        if len(self.in_play(Character)) >= limits.CHARACTERS:
            raise Refusal(
                f"A campaign can have {limits.CHARACTERS} characters and followers in play. "
                f"Make room with {code('/character retire')}."
            )

    def require_room_for_character(self) -> None:
        """Refuse if the campaign has no room for a new character or follower."""
        self.require_room_in_play()
        if len(self.campaign.ids(Character)) >= limits.SHEETS:
            raise Refusal(
                f"A campaign can hold {limits.SHEETS} sheets, the retired and the dead included. "
                f"Make room with {code('/character delete')}."
            )

    def enlist(self, character: C) -> C:
        """Add a new character or follower. A new character is active only if their player has no other."""
        character.name = self.claim_name(character.name)
        self.require_room_for_character()
        character.chosen = self.campaign.clock
        self.campaign.add(character)
        self.keep_active_character(newcomer=character)
        self.note(Joined(who=character.id))
        return character

    def keep_active_character(self, *, newcomer: Character) -> None:
        """Keep a player's active character active, now that the player has `newcomer` in play too.

        If the player has no other character in play, the newcomer becomes the active character.
        """
        if newcomer.follower or newcomer.owner is None:
            return
        others = [other for other in self.played_by(Character, newcomer.owner) if other is not newcomer]
        if not others:
            newcomer.chosen = self.campaign.clock
            return
        newcomer.chosen = others[-1].chosen - 1  # The newcomer goes behind all the player's other characters.
        self.notices.append(
            f"The active character of {user(newcomer.owner)} is still {bold(others[0].name)}. "
            f"{code('/character switch')} changes to {newcomer.name}."
        )

    # Groups

    def groups(self) -> list[str]:
        """The names of the groups that have someone in them, with `main` first and `away` last."""
        occupied = dict.fromkeys(character.group for character in self.in_play(Character))
        return sorted(occupied, key=lambda group: (group != MAIN, group == AWAY))

    def group(self, name: str | None) -> str:
        """The group that a party command acts on: the named group, or else the actor's group.

        Refuses `away`, an empty group and, unless the actor is a GM, a group with no character of theirs.
        """
        group = self._meant_group(name)
        if group == AWAY:
            raise Refusal(
                f"Those who are away take no part. Bring them back with {code('/party who group')}."
            )
        if group not in self.groups():
            raise Refusal(
                f"The {group} group is empty. Join it with {code('/character create')} or {code('/party')}."
            )
        if not self.is_gm and all(character.group != group for character in self.own(Character)):
            raise Refusal(f"You have no character in the {group} group, so only they or a GM can do that.")
        return group

    def members(self, kind: type[C], group: str) -> list[C]:
        """The characters and followers in play who are in a group."""
        return [character for character in self.in_play(kind) if character.group == group]

    def _meant_group(self, name: str | None) -> str:
        """The named group, or the active character's. A GM with no character present gets the main group."""
        if name is not None:
            return names.choose(name, [MAIN, *self.groups()], "group")
        if not self.is_gm:
            return self._active_character(Character).group
        for character in self.own(Character):
            if character.group != AWAY:
                return character.group
        return MAIN


# What a command or a click runs.
Rule = Callable[[Turn], Reply]
# Gives the names to autocomplete an option with, from the command's other options as filled in so far.
Suggester = Callable[[Turn, Mapping[str, str]], Iterable[str]]
