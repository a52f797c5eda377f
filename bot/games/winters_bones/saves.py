"""Saves: a d20 under the skill. Every save in the game goes through `make_save`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

from bot.common.fights.fight_card import note_initiative
from bot.core import names
from bot.core.card import Card, Tone
from bot.core.dice.notation import Modifier
from bot.core.dice.source import roll_dice
from bot.core.documents import Model
from bot.core.events import Rolled
from bot.core.game_parts import Check
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, faces, tidy
from bot.core.turn import Turn
from bot.games.winters_bones.state.callings import WHISKERSMITH
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import FEATS, INITIATIVE, SAVES, SKILLS, npc_save_named, save_named
from bot.games.winters_bones.state.world import HouseRules


class Verdict(Enum):
    CRITICAL_SUCCESS = "Critical success"
    SUCCESS = "Success"
    FAILURE = "Failure"
    CRITICAL_FAILURE = "Critical failure"


@dataclass(frozen=True)
class Edge:
    """The options that help a save: rolling with the Upper Hand, or spending a banked success."""

    upper_hand: bool = False  # roll two d20, and keep the lower
    banked: bool = False  # pass without rolling, by spending the success that an earlier natural 1 won
    tool: bool = False  # a Whiskersmith's tool has been spent on the save, and gives the Upper Hand


NO_EDGE = Edge()
_BANKED_MARGIN = 20  # a banked success beats any roll


@dataclass(frozen=True)
class Npc:
    name: str
    rating: int
    namesake: Mouse | None = None  # a mouse that the NPC's name could also mean

    @property
    def warning(self) -> str:
        if self.namesake is None:
            return ""
        return (
            f"⚠ This is an NPC with a rating of {self.rating}, and not {self.namesake.name}'s sheet. "
            f"To roll for the mouse, leave out {code('rating')}."
        )


def npc(turn: Turn, name: str, rating: int) -> Npc:
    """An NPC to roll for. If the name also fits a mouse, the NPC remembers the mouse, for a warning."""
    if not 1 <= rating <= 20:
        raise Refusal(f"An NPC's {code('rating')} runs from 1 to 20, so it cannot be {rating}.")
    for mouse in turn.in_play(Mouse):
        if names.matches(name, [mouse.name]):
            turn.subjects.add(mouse.id)
            return Npc(tidy(name), rating, namesake=mouse)
    return Npc(tidy(name), rating)


class Save(Model):
    """A save that has been made, with all that a card needs to word the save."""

    skill: str
    rating: int
    dice: list[int] = []  # one d20, or two with the Upper Hand; no dice if a banked success was spent
    equal_succeeds: bool = False  # the house rule, as it stood when the save was rolled
    knack: str = ""  # the Knack that gave the Upper Hand, if any did
    banking: Literal["banked", "bank full"] | None = (
        None  # for a mouse's natural 1; a mouse can bank only one
    )

    @property
    def kept(self) -> int:
        """The die that counts. A banked success counts as 0, which beats any roll."""
        return min(self.dice, default=0)

    @property
    def outcome(self) -> Verdict:
        if not self.dice:
            return Verdict.SUCCESS
        return outcome_of(self.kept, self.rating, equal_succeeds=self.equal_succeeds)

    @property
    def passed(self) -> bool:
        return self.outcome in (Verdict.CRITICAL_SUCCESS, Verdict.SUCCESS)

    @property
    def is_critical(self) -> bool:
        return self.outcome in (Verdict.CRITICAL_SUCCESS, Verdict.CRITICAL_FAILURE)

    @property
    def margin(self) -> int:
        """By how much the save succeeded. Below 0, by how much the save failed.

        A 1 or a 20 overrides the rating, so the margin takes its sign from the outcome.
        """
        if not self.dice:
            return _BANKED_MARGIN
        highest_passing_roll = self.rating - 1
        if self.equal_succeeds:
            highest_passing_roll = self.rating
        margin = highest_passing_roll - self.kept
        if self.passed:
            return max(margin, 0)
        return min(margin, -1)

    @property
    def tone(self) -> Tone:
        if self.passed:
            return Tone.GOOD
        return Tone.BAD

    @property
    def headline(self) -> str:
        """The outcome of a card about the save, as in `Success · 7`."""
        if not self.dice:
            return self.outcome.value
        return dotted(self.outcome.value, str(self.kept))

    @property
    def line(self) -> str:
        """The whole save on one line, for a card whose outcome is something else."""
        return dotted(f"{self.working}: {bold(self.outcome.value)}", self._remark())

    @property
    def remark(self) -> str:
        """A sentence about a critical, or about a roll that equals the rating. Empty for any other save."""
        remark = self._remark()
        if not remark:
            return ""
        return f"{remark[0].upper()}{remark[1:]}."

    @property
    def working(self) -> str:
        """How the save was made, as in `d20 [7] against Strength 12`."""
        target = f"{self.skill} {self.rating}"
        if not self.dice:
            return f"{target} · banked success spent"
        if len(self.dice) == 1:
            return f"d20 {faces(self.dice)} against {target}"
        cause = "Upper Hand"
        if self.knack:
            cause += f": {self.knack}"
        dropped_position = 1 - self.dice.index(self.kept)  # the other of the two dice
        return f"2d20 {faces(self.dice, [dropped_position])} ({cause}) against {target}"

    def _remark(self) -> str:
        if self.banking == "banked":
            return "a success is banked"
        if self.banking == "bank full":
            return "one success is banked already"
        if self.kept == 20:
            return "the GM says how badly it goes"
        if self.kept == self.rating and not self.passed:
            return "equal is not under"
        return ""


def outcome_of(face: int, rating: int, *, equal_succeeds: bool = False) -> Verdict:
    if face == 1:
        return Verdict.CRITICAL_SUCCESS
    if face == 20:
        return Verdict.CRITICAL_FAILURE
    if face < rating or (equal_succeeds and face == rating):
        return Verdict.SUCCESS
    return Verdict.FAILURE


def make_save(turn: Turn, who: Mouse | Npc, save_name: str, edge: Edge = NO_EDGE) -> Save:
    """Roll a save, or spend a banked success on the save. `save_name` is a skill, or a feat like Stealth."""
    skill = FEATS.get(save_name, save_name)
    if isinstance(who, Npc):
        rating = who.rating
    else:
        rating = who.rating(skill)
    made = Save(skill=skill, rating=rating)
    edge = using_tool(who, save_name, edge)
    if edge.banked:
        spender = require_banked(who)
        spender.banked = False
    else:
        _roll(turn, who, save_name, made, edge)
    if save_name == INITIATIVE and isinstance(who, Mouse):
        note_initiative(turn, who, made.margin)
    return made


def using_tool(holder: Mouse | Npc, save_name: str, edge: Edge) -> Edge:
    """Spend on a save any tool that a mouse has ready, and return the edge that the save then has.

    The mouse keeps the tool if the save has the Upper Hand already, or is passed with a banked success.
    """
    if isinstance(holder, Npc) or not holder.has_tool:
        return edge
    if edge != NO_EDGE or _knack_for(holder, save_name):
        return edge
    holder.has_tool = False
    return replace(edge, tool=True)


def _roll(turn: Turn, who: Mouse | Npc, save_name: str, made: Save, edge: Edge) -> None:
    """Fill in the dice of a save, and bank a mouse's natural 1."""
    made.equal_succeeds = turn.campaign.one(HouseRules).equal_succeeds
    made.knack = _knack_for(who, save_name)
    if edge.tool:
        made.knack = WHISKERSMITH.knack.name
    dice_count = 1
    if edge.upper_hand or made.knack:
        dice_count = 2
    made.dice = roll_dice(turn.dice, dice_count, 20)

    roller_id = ""  # an NPC has no id
    if isinstance(who, Mouse):
        roller_id = who.id
        if made.kept == 1:
            made.banking = "banked"
            if who.banked:
                made.banking = "bank full"
            who.banked = True
    turn.note(
        Rolled(
            who=roller_id,
            what=save_name,
            total=made.kept,
            outcome=made.outcome.value,
            margin=made.margin,
            critical=made.is_critical,
        )
    )


def require_banked(who: Mouse | Npc) -> Mouse:
    if isinstance(who, Npc):
        raise Refusal(f"Only a player's mouse banks successes. Leave out {code('banked')} for an NPC.")
    if not who.banked:
        raise Refusal(f"{who.name} has no banked success: rolling a 1 banks one. Leave out {code('banked')}.")
    return who


def _knack_for(who: Mouse | Npc, save_name: str) -> str:
    """The name of the Knack that gives the Upper Hand on a save, if there is such a Knack."""
    if isinstance(who, Mouse) and who.calling_rules.feat == save_name:
        return who.calling_rules.knack.name
    return ""


def read_save_name(who: Mouse | Npc, typed: str) -> str:
    if isinstance(who, Npc):
        return npc_save_named(typed)
    return save_named(typed)


def save(turn: Turn, who: Mouse | Npc, skill: str, edge: Edge = NO_EDGE) -> Card:
    save_name = read_save_name(who, skill)
    made = make_save(turn, who, save_name, edge)
    card = save_card(f"{save_name} save · {who.name}", made)
    if isinstance(who, Npc):
        card.lines.append(who.warning)
        return card
    feat = who.calling_rules.feat
    # A Palefur who saves on Dexterity may have meant Stealth, which rolls the same skill with the Upper Hand.
    if FEATS.get(feat) == save_name and edge == NO_EDGE:
        card.hint = f"For {feat.lower()}, {code(f'/save skill:{feat}')} gives your Knack's Upper Hand."
    return card


def save_card(title: str, made: Save, results: Sequence[str] = ()) -> Card:
    """The card for one save. `results` say what came of the save."""
    return Card(title, [*results, made.remark], outcome=made.headline, working=[made.working], tone=made.tone)


def modifiers(turn: Turn, mouse: Mouse | None) -> dict[str, Modifier]:
    """The ratings that `/roll` can name."""
    if mouse is None:
        return {}
    return {skill: Modifier(mouse.rating(skill)) for skill in SKILLS}


def checks(turn: Turn, mouse: Mouse | None) -> dict[str, Check]:
    """Each save as the mouse would roll it now, for `/odds`."""
    if mouse is None:
        return {}
    return {save_name: _check(turn, mouse, save_name) for save_name in SAVES}


def _check(turn: Turn, mouse: Mouse, save_name: str) -> Check:
    skill = FEATS.get(save_name, save_name)
    rating = mouse.rating(skill)
    equal_succeeds = turn.campaign.one(HouseRules).equal_succeeds
    expression = "d20"
    causes = [f"{skill} {rating}"]
    knack = _knack_for(mouse, save_name)
    if mouse.has_tool and not knack:
        knack = WHISKERSMITH.knack.name
    if knack:
        expression = "2d20kl1"  # keep the lower die
        causes.append(f"Upper Hand: {knack}")
    return Check(
        title=f"{save_name} save · {mouse.name}",
        expression=expression,
        outcomes=[verdict.value for verdict in Verdict],
        outcome=lambda face: outcome_of(face, rating, equal_succeeds=equal_succeeds).value,
        causes=causes,
    )
