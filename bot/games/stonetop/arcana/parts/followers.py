"""The parts that call, change and dismiss the followers that an arcanum gives.

A part is one key of an effect in an arcanum's TOML file, such as `summon`. Each part is a class with one
field of that name. A `follower_id` is the follower's key in that file, and is not the id of a sheet.
"""

from bot.common.fights.kept_roll import KeptRoll
from bot.core import limits, names
from bot.core.card import Card
from bot.core.events import Joined, Left
from bot.core.fields import means_nothing
from bot.core.text import bold, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.arcana import finding
from bot.games.stonetop.arcana.parts.bearer import set_max_hp
from bot.games.stonetop.arcana.parts.marks import as_list
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.attacks import damage_figure
from bot.games.stonetop.characters.sheet import tags_of
from bot.games.stonetop.content.arcanum import NO_PRINTED_HP, ArcanumFollower
from bot.games.stonetop.content.entries import Data
from bot.games.stonetop.effects.actions import Dice, cannot_help
from bot.games.stonetop.effects.benefits import DiceRolled
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Condition, Effect, Part
from bot.games.stonetop.gear.figures import damage_die
from bot.games.stonetop.held_arcana import arcana_in_play
from bot.games.stonetop.members import hp_figure, stored_sheet
from bot.games.stonetop.results import OnSheet, Result, name_of
from bot.games.stonetop.state import MAX_MEMBERS, Follower, Sheet


def _leader(turn: Turn, applicable: ApplicableEffect) -> Sheet:
    """The leader of the arcanum's followers: the effect's holder, unless the holder has a leader too."""
    holder = stored_sheet(applicable.sheet)
    return turn.campaign.find(Sheet, holder.leader or "") or holder


def _sheets_of(turn: Turn, applicable: ApplicableEffect, follower_id: str) -> list[Follower]:
    """Every sheet that has been this follower of the arcanum, whoever it followed."""
    origin = finding.arcanum_of(applicable.effect).origin_of(follower_id)
    return turn.campaign.having(Follower, "origin", origin)


def _present(turn: Turn, applicable: ApplicableEffect, follower_id: str) -> Follower | None:
    """The follower's sheet, if the follower is in play and follows the effect's holder."""
    for follower in _sheets_of(turn, applicable, follower_id):
        if follower.in_play and follower.leader == _leader(turn, applicable).id:
            return follower
    return None


class AboutFollowers(Part):
    """A part that names followers of its arcanum."""

    def follower_ids(self) -> list[str]:
        """The part's one field holds a follower's id, or a list of ids."""
        value: str | list[str] = getattr(self, self.toml_key)
        return as_list(value)

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        """What is wrong with the part as the arcanum's file has it. Empty if nothing is wrong."""
        if set(self.follower_ids()) <= finding.arcanum_of(effect).followers.keys():
            return ""
        return "names a follower that the arcanum does not have"

    def present(self, turn: Turn, applicable: ApplicableEffect) -> list[Follower]:
        """The sheets of the named followers who are in play, and who follow the effect's holder."""
        sheets = [_present(turn, applicable, follower_id) for follower_id in self.follower_ids()]
        return [sheet for sheet in sheets if sheet]


class Loyal(AboutFollowers, Condition):
    """This follower is present, and holds some Loyalty."""

    loyal: str

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return any(follower.loyalty > 0 for follower in self.present(turn, applicable))


class Disloyal(AboutFollowers, Condition):
    """This follower is present, and holds no Loyalty."""

    disloyal: str

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return any(follower.loyalty == 0 for follower in self.present(turn, applicable))


class SpendLoyalty(AboutFollowers, Action):
    """Spend 1 of this follower's Loyalty."""

    spend_loyalty: str

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if any(follower.loyalty > 0 for follower in self.present(turn, applicable)):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        [follower] = self.present(turn, applicable)
        return [OnSheet(who=follower.id, results=counts.shift(turn, follower, counts.LOYALTY, -1))]


# Coming and going


class Summon(AboutFollowers, Action):
    """The followers join the holder. A follower who has been here before keeps its sheet."""

    summon: str | list[str]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if len(self.present(turn, applicable)) < len(self.follower_ids()):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        results: list[Result] = []
        for follower_id in self.follower_ids():
            if not _present(turn, applicable, follower_id):
                results.append(Summoned(who=_summon(turn, applicable, follower_id).id))
        return results


def _summon(turn: Turn, applicable: ApplicableEffect, follower_id: str) -> Follower:
    """Bring back the follower's earlier sheet, or make a sheet if the follower has never been summoned."""
    arcanum = finding.arcanum_of(applicable.effect)
    printed = arcanum.followers[follower_id]
    leader = _leader(turn, applicable)
    follower = _earlier_sheet(turn, applicable, follower_id)
    if follower is None:
        follower = Follower(name=_free_name(turn, printed.name), origin=arcanum.origin_of(follower_id))
        _write_stat_block(follower, printed)
        _follow(follower, leader)
        return turn.enlist(follower)

    if not follower.in_play:
        turn.require_room_in_play()
        turn.note(Joined(who=follower.id))
    follower.status = "active"
    if printed.comes_anew:
        _write_stat_block(follower, printed)
    if not printed.needs_repairs:
        for body in follower.bodies:
            body.hp = follower.max_hp
    _follow(follower, leader)
    return follower


def _earlier_sheet(turn: Turn, applicable: ApplicableEffect, follower_id: str) -> Follower | None:
    """The follower's sheet from an earlier summoning, by the holder or by somebody who had the arcanum."""
    arcanum_id = finding.arcanum_of(applicable.effect).id
    other_bearers = {held.bearer.id for held in arcana_in_play(turn) if held.arcanum.id == arcanum_id}
    other_bearers.discard(_leader(turn, applicable).id)
    for follower in _sheets_of(turn, applicable, follower_id):
        if follower.leader not in other_bearers:  # Another copy of the arcanum has a follower of its own.
            return follower
    return None


def _free_name(turn: Turn, name: str) -> str:
    """`Andalau`, or `Andalau 2` if some other sheet has that name."""
    taken = {names.fold(sheet_name) for sheet_name in turn.campaign.names(Sheet)}
    free_name, number = name, 1
    while names.fold(free_name) in taken:
        number += 1
        # The name is cut to leave room for a space and three digits.
        free_name = f"{name[: limits.NAME - 4]} {number}"
    return free_name


def _write_stat_block(follower: Follower, printed: ArcanumFollower) -> None:
    follower.hp = follower.max_hp = printed.hp
    follower.armor = printed.armor
    follower.damage = _as_stored(printed.damage)
    follower.damage_tags = list(printed.damage_tags)
    follower.tags = list(printed.tags)
    follower.moves = list(printed.moves)
    follower.instinct, follower.cost, follower.notes = printed.instinct, printed.cost, printed.notes
    if not printed.has_printed_hp:
        follower.notes = f"{printed.notes} {NO_PRINTED_HP}".strip()
    follower.exceptional, follower.eats, follower.loyalty = printed.exceptional, printed.eats, printed.loyalty
    _set_heads(follower, printed.members)


def _as_stored(damage: str) -> str:
    """An arcanum's file says `none` for a follower who deals no damage, and a sheet stores that as `0`."""
    if means_nothing(damage):
        return "0"
    return damage


def _set_heads(follower: Follower, heads: int) -> None:
    """Make the follower a group of `heads` unhurt members. A follower with one head has no members."""
    follower.members = []
    while follower.heads < min(heads, MAX_MEMBERS):
        follower.add_member()


def _follow(follower: Follower, leader: Sheet) -> None:
    follower.leader, follower.owner, follower.group = leader.id, leader.owner, leader.group
    follower.afield, follower.days_out = leader.afield, leader.days_out


class Summoned(Result):
    kind = "follower summoned"

    who: str

    def words(self, turn: Turn) -> str:
        return f"{bold(name_of(turn, self.who))} joins as a follower"


class Dismiss(AboutFollowers, Action):
    """The followers leave play. Their sheets are kept for the next summoning."""

    dismiss: str | list[str]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if self.present(turn, applicable):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        results: list[Result] = []
        for follower in self.present(turn, applicable):
            follower.status = "retired"
            turn.note(Left(who=follower.id))
            results.append(Dismissed(who=follower.id))
        return results


class Dismissed(Result):
    kind = "follower sent away"

    who: str

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.who)} leaves"


# Changing a follower


class Changes(Data):
    """What `retrain` changes. A figure that the file leaves out stays as it is.

    `tags`, `moves`, `more_hp` and `more_damage` add to what the follower has. The other figures replace it.
    """

    of: str  # the follower's id
    tags: list[str] = []
    loses_tags: list[str] = []
    moves: list[str] = []
    damage: str = ""  # New dice also drop the old attack's tags.
    damage_tags: list[str] = []
    more_damage: int = 0
    hp: int = 0
    more_hp: int = 0
    armor: int = 0
    members: Dice | None = None
    exceptional: bool = False
    instinct: str = ""
    cost: str = ""


class Retrain(AboutFollowers, Action):
    """Change the stat block of a follower who is present."""

    retrain: Changes

    def follower_ids(self) -> list[str]:
        return [self.retrain.of]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        is_summoned_first = applicable.effect.part(Summon) is not None
        if is_summoned_first or self.present(turn, applicable):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        [follower] = self.present(turn, applicable)
        changes = self.retrain
        results: list[Result] = []
        if changes.members:
            roll = KeptRoll.roll(changes.members, turn.dice)
            results.append(DiceRolled(roll=roll))
            _set_heads(follower, roll.amount.total)
        set_max_hp(follower, (changes.hp or follower.max_hp) + changes.more_hp)
        _change_damage(follower, changes)
        kept_tags = [tag for tag in follower.tags if tag not in changes.loses_tags]
        follower.tags = _joined(kept_tags, changes.tags)
        follower.moves = _joined(follower.moves, changes.moves)
        follower.armor = changes.armor or follower.armor
        follower.exceptional = changes.exceptional or follower.exceptional
        follower.instinct = changes.instinct or follower.instinct
        follower.cost = changes.cost or follower.cost
        return [*results, Retrained(who=follower.id)]


def _change_damage(follower: Follower, changes: Changes) -> None:
    if changes.damage:
        follower.damage = _as_stored(changes.damage)
        follower.damage_tags = []
    if changes.more_damage:
        follower.damage = damage_die(signed(changes.more_damage), follower.damage)
    follower.damage_tags = _joined(follower.damage_tags, changes.damage_tags)


def _joined(words: list[str], more_words: list[str]) -> list[str]:
    """Both lists in order, with no word twice."""
    return list(dict.fromkeys([*words, *more_words]))


class Retrained(Result):
    kind = "follower retrained"

    who: str

    def words(self, turn: Turn) -> str:
        follower = turn.campaign.find(Follower, self.who)
        if follower is None:
            return ""
        figures = dotted(
            hp_figure(follower), f"Damage {damage_figure(follower)}", ", ".join(tags_of(follower))
        )
        return f"{bold(follower.name)}: {figures}"
