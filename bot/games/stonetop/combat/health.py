"""Marking and clearing conditions, and HP that the table gives back with `/heal`."""

from bot.common.fights import wording
from bot.core import names
from bot.core.card import Card
from bot.core.dice.notation import roll_amount
from bot.core.harm_result import HpChange
from bot.core.refusal import Refusal
from bot.core.requests import Healing
from bot.core.text import bold, code, tidy, unstopped
from bot.core.turn import Turn
from bot.games.stonetop.characters.debilities import describe_debility
from bot.games.stonetop.combat.wound import describe_amount
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.healing import is_unliving, regain_hp, unliving_warning
from bot.games.stonetop.members import bodies_in_play, body_name, member_name, prefix, some_or_all
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import DEBILITIES, Body, Follower, Hero, Member, Sheet


def conditions(turn: Turn, who: Sheet) -> list[str]:
    """What the `condition` option suggests."""
    if isinstance(who, Follower):
        return [*DEBILITIES, *who.tags]
    return list(DEBILITIES)


def require_something(amount: str | None, condition: str | None) -> None:
    if amount is None and condition is None:
        raise Refusal(f"Give an {code('amount')} of HP, a debility as the {code('condition')}, or both.")


def _conditions_of(body: Body) -> list[str]:
    """The list that a condition goes in: a character's debilities, or a follower's tags."""
    if isinstance(body, Hero):
        return body.debilities
    if isinstance(body, Member | Follower):
        return body.tags
    return []


class ConditionMarked(Result):
    kind = "condition marked"

    condition: str
    is_new: bool
    is_debility: bool  # otherwise the condition is a follower's tag
    member: str = ""  # by name

    def words(self, turn: Turn) -> str:
        if self.is_debility and not self.is_new:
            return f"Already {self.condition}: marking it twice adds nothing."
        if self.is_debility:
            return f"{describe_debility(self.condition)}."
        words = f"{bold(self.condition)}. Followers have no debilities, so it is a tag until it is healed."
        if self.member:
            return f"{self.member}: {words}"
        return words


def afflict(who: Sheet, body: Body, typed: str) -> ConditionMarked:
    """Mark a typed condition: one of the three debilities on a character, or any tag on a follower."""
    if isinstance(who, Hero):
        condition = names.choose(typed, DEBILITIES, "debility")
    else:
        condition = tidy(unstopped(typed), "A tag")
    held = _conditions_of(body)
    is_new = condition not in held
    if is_new:
        held.append(condition)
    return ConditionMarked(
        condition=condition, is_new=is_new, is_debility=isinstance(who, Hero), member=member_name(body)
    )


def unmark(body: Body, condition: str) -> None:
    """Take a debility or a tag off a body, if the body has it."""
    held = _conditions_of(body)
    if condition in held:
        held.remove(condition)


def heal(turn: Turn, who: Sheet, healing: Healing) -> Card:
    require_something(healing.amount, healing.condition)
    hp_changes = []
    working = []
    lines = []
    if healing.amount is not None:
        if is_unliving(who):
            lines.append(unliving_warning(who))
        for body in bodies_in_play(who, healing.member):
            rolled = roll_amount(healing.amount, turn.dice, missing=who.max_hp - body.hp)
            regained = regain_hp(turn, who, body, max(rolled.total, 0))
            hp_changes.append(HpChange(regained.before, regained.after, who.max_hp, member_name(body)))
            if rolled.working:
                working.append(f"{prefix(body)}{describe_amount(rolled)} healing")
            if regained.halved_by:
                working.append(f"halved by {regained.halved_by}")
        for reminder in applicable_effects(turn, ["healing"], Situation(who)):
            lines.append(f"{bold(reminder.effect.cause)}: {reminder.effect.says}")
    if healing.condition is not None:
        for body in some_or_all(who, healing.member):
            lines.append(_cure(who, body, healing.condition))
    return wording.healing_card(turn, who.name, hp_changes, lines, working)


def _cure(who: Sheet, body: Body, typed: str) -> str:
    held = _conditions_of(body)
    by_name = {condition: condition for condition in held}
    what = f"condition on {body_name(who, body)}"
    hint = f"See {code('/sheet')}."
    if who.follower:  # one tag may begin as another does, so a tag is typed in full
        cured = names.exactly(typed, by_name, what, hint)
    else:
        cured = names.resolve(typed, by_name, what, hint)
    held.remove(cured)
    return f"{prefix(body)}No longer {cured}."
