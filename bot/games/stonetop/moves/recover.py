"""Recover and Convalesce: the moves that restore HP."""

from collections.abc import Sequence

from bot.core.card import Card, Tone
from bot.core.events import Spent
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, plural, signed
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import SUPPLIES
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.modifiable import Modifiable
from bot.games.stonetop.effects.tallies import Sum
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.healing import is_beyond_healing, is_unliving, regain_hp, require_living
from bot.games.stonetop.held_arcana import consequence_that_bars_recover, needs_repairs
from bot.games.stonetop.members import (
    HpChanged,
    about_body,
    bodies_in_play,
    is_hurt,
    number_of,
    on_the_road,
    party,
    prefix,
)
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.results import AnyResult, OnMember, Result, in_lines, in_one_line, name_of
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.shared_lines import in_shared_lines
from bot.games.stonetop.state import DEBILITIES, Body, Follower, Hero, Sheet
from bot.games.stonetop.steading_state import Steading

_HINT = "Not again until you take more damage. For a debility or wound, tell the GM how you tend it."


def recover(turn: Turn, who: Sheet, payer: str | None = None, member: str | None = None) -> Card:
    """1 use of supplies for 4+Prosperity HP, and not again until more damage is taken."""
    steading = turn.campaign.one(Steading)
    require_living(who)
    if needs_repairs(who):
        raise Refusal(f"Only repairs give {who.name} HP back. {code('/heal')} records a repair.")
    consequence = consequence_that_bars_recover(who)
    if consequence:
        raise Refusal(
            f"{who.name} regains no HP from Recover: {consequence.name}. {code('/heal')} overrules that."
        )
    patients = _able_to_recover(turn, who, member)
    payment: Result = PaidFromStash()
    if not steading.has_stash(who.group):
        payment = _pay(turn, who, payer, len(patients))

    recovery = Recovery(who=who.id, members=[number_of(body) for body in patients])
    for body in patients:
        regained = regain_hp(turn, who, body, steading.allowance)  # the allowance is 4+Prosperity
        body.recovered = True
        recovery.record(*about_body(body, [Recovered(hp=regained, prosperity=steading.stat("Prosperity"))]))
    recovery.record(payment)
    recovery.note_names(turn)

    prompt = RecoveryPrompt(recovery=recovery, characters=[who.id], slot=f"stonetop.care:{who.id}")
    if recovery.offers(turn):
        prompt.open(turn)
    return prompt.show(turn)


def _able_to_recover(turn: Turn, who: Sheet, member: str | None) -> list[Body]:
    hurt = [body for body in bodies_in_play(who, member) if body.hp < who.max_hp]
    if not hurt:
        raise Refusal(
            f"{who.name} has no HP to Recover there. To tend a debility, say how; "
            f"if the GM agrees, clear it with {code('/heal')}."
        )
    able = [body for body in hurt if not body.recovered]
    if not able:
        other_way = "/move name:Convalesce"
        if on_the_road(turn, who):
            other_way = "/camp"
        raise Refusal(
            f"{who.name} has Recovered already, and cannot again until they take more damage. "
            f"{code(other_way)} also restores HP."
        )
    return able


def _pay(turn: Turn, who: Sheet, named_payer: str | None, cost: int) -> Result:
    payer = _payer(turn, who, named_payer, cost)
    if payer.group != who.group:
        raise Refusal(f"{payer.name} is not with {who.name}, so cannot pay. {code('/party')} shows who is.")
    held = inventory.uses(payer, SUPPLIES)
    if held < cost:
        raise Refusal(
            f"Recover takes {plural(cost, 'use')} of supplies (never provisions), "
            f"and {payer.name} has {held}. {_other_ways_to_pay(turn, payer, cost)}"
        )
    pack = PackWatch(turn, payer)
    inventory.spend(payer, SUPPLIES, cost)
    turn.note(Spent(who=payer.id, thing=SUPPLIES, count=cost))
    if payer is who:
        return pack.change()
    turn.subjects.add(payer.id)
    return PaidByAnother(payer=payer.id, pack=pack.change())


def _payer(turn: Turn, who: Sheet, named_payer: str | None, cost: int) -> Sheet:
    """A follower who is short of supplies turns to its leader."""
    if named_payer:
        return turn.character_in_play(Sheet, named_payer)
    leader = turn.campaign.find(Sheet, who.leader or "")
    if leader and leader.group == who.group and inventory.uses(who, SUPPLIES) < cost:
        return leader
    return who


def _other_ways_to_pay(turn: Turn, payer: Sheet, cost: int) -> str:
    for ally in party(turn, payer.group):
        if inventory.uses(ally, SUPPLIES) >= cost:
            return f"An ally can pay: {code(f'/recover payer:{ally.name}')}."
    if payer.undefined:
        return f"An undefined mark becomes some with {code('/have item:supplies')}."
    if on_the_road(turn, payer):
        return f"Nobody here has enough. {code('/camp')} restores HP to those who eat."
    return f"At home, {code('/move name:Convalesce')} restores it all."


class Recovered(Result):
    kind = "recovered"

    hp: HpChanged
    prosperity: int

    @property
    def working(self) -> str:
        return f"4 {signed(self.prosperity)} Prosperity"

    def words(self, turn: Turn) -> str:
        return f"{self.hp.words(turn)} ({self.working})"


class PaidFromStash(Result):
    kind = "paid from stash"

    def words(self, turn: Turn) -> str:
        return "Supplies from the stash."


class PaidByAnother(Result):
    kind = "paid by another"

    payer: str
    pack: AnyResult

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.payer)} pays: {self.pack.words(turn)}"


class Tended(Result):
    kind = "tended"

    hp: HpChanged
    amount: int

    @property
    def working(self) -> str:
        return f"{signed(self.amount)} for a healer's care"

    def words(self, turn: Turn) -> str:
        return f"{self.hp.words(turn)} ({signed(self.amount)})"


class Recovery(Modifiable):
    """A Recover that a healer may add to. Only the best care counts: better care adds the difference."""

    who: str
    members: list[str]  # by number, or an empty string for anyone who is not one of a group
    best_care: int = 0  # the HP that care has added so far

    def sheet(self, turn: Turn) -> Sheet:
        return turn.campaign.get(Sheet, self.who)

    def patients(self, turn: Turn) -> list[Body]:
        """The bodies that Recovered, and that have not been hurt since."""
        return [
            body for body in self.sheet(turn).bodies if number_of(body) in self.members and body.recovered
        ]

    def applicable(self, turn: Turn) -> list[ApplicableEffect]:
        """The care that would beat the best care so far, and other ways for its healer to pay."""
        if is_beyond_healing(self.sheet(turn)):
            return []
        situation = Situation(self.sheet(turn))
        effects = []
        for care in applicable_effects(turn, ["recover"], situation):
            if care.modify(turn, Sum()).bonus <= self.best_care:
                continue
            effects.append(care)
            if not using.can_use(turn, care):  # the healer is short of Stock, and may have another way to pay
                for other_way in applicable_effects(turn, ["pay.stock"], Situation(care.sheet)):
                    effects.append(ApplicableEffect(other_way.effect, other_way.holder, situation))
        return effects

    def would_change_anything(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        max_hp = self.sheet(turn).max_hp
        return applicable.effect.changes_sheets or any(body.hp < max_hp for body in self.patients(turn))

    def apply(self, turn: Turn, applicable: ApplicableEffect) -> None:
        more = applicable.modify(turn, Sum()).bonus - self.best_care
        if more <= 0:
            return
        self.best_care += more
        for body in self.patients(turn):
            regained = regain_hp(turn, self.sheet(turn), body, more)
            self.record(*about_body(body, [Tended(hp=regained, amount=more)]))

    def refresh(self, turn: Turn) -> None:
        """Care has no dice, and `apply` has given its HP already."""


class RecoveryPrompt(EffectCard):
    kind = "stonetop.care"
    version = 2

    recovery: Recovery

    @property
    def modifiable(self) -> Recovery:
        return self.recovery

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn) or why_over(turn, self, Scene.DAY, self.characters)
        if not obstacle and not self.recovery.patients(turn):
            return f"They have been hurt since. {code('/recover')} starts again."
        return obstacle

    def title(self, turn: Turn) -> str:
        return dotted("Recover", self.recovery.sheet(turn).name)

    def show(self, turn: Turn) -> Card:
        card = Card(self.title(turn), hint=_HINT, tone=Tone.GOOD, controls=self.effect_buttons(turn))
        hp_by_member: dict[str, HpChanged] = {}  # Anyone who is not one of a group has an empty name here.
        amounts: dict[str, list[str]] = {}  # what each member regained, with its cause
        other_results = []
        for result in self.recovery.log:
            member, healing = _healing_in(result)
            if healing is None:
                other_results.append(result)
                continue
            hp_by_member.setdefault(member, healing.hp.model_copy()).after = healing.hp.after
            amounts.setdefault(member, []).append(healing.working)

        card.working = list(dict.fromkeys(" ".join(parts) for parts in amounts.values()))
        if "" in hp_by_member:
            card.outcome = hp_by_member[""].words(turn)
        elif hp_by_member:
            card.outcome = f"{len(hp_by_member)} recovered"
            members = [OnMember(member=member, results=[hp]) for member, hp in hp_by_member.items()]
            card.lines += in_shared_lines(turn, members)
        card.lines += in_lines(turn, other_results)
        return card


def _healing_in(result: Result) -> tuple[str, Recovered | Tended | None]:
    """The name of the member whom a result is about, if any, and the result if it restored HP."""
    member = ""
    if isinstance(result, OnMember):
        member = result.member
        result = result.results[0]
    if isinstance(result, Recovered | Tended):
        return member, result
    return member, None


def convalesce(turn: Turn, who: Sheet, options: MoveOptions) -> Card:
    return convalesce_together(turn, [who])


def convalesce_together(turn: Turn, sheets: Sequence[Sheet]) -> Card:
    """Convalesce for each of these sheets, on one card."""
    title = dotted("Convalesce", listing(who.name for who in sheets))
    card = Card(title, outcome="Rested", tone=Tone.GOOD)
    for who in sheets:
        for resting in _with_followers(turn, who):
            changes = _rest(turn, resting, card.details)
            if changes:
                card.lines.append(f"{bold(resting.name)}: {dotted(*changes)}")
        if isinstance(who, Hero) and who.wounds:
            card.lines.append(f"{who.name} still has to heal: {listing(who.wounds)}.")
            card.hint = f"Wounds take weeks with a healer. {code('/character set')} takes a wound off."
    if not card.lines:
        card.lines.append("There was nothing to heal.")
    return card


def _with_followers(turn: Turn, who: Sheet) -> list[Sheet]:
    """A character's followers rest along with them, and so do the party's followers if they are hurt."""
    resting = [who]
    if not who.follower:
        for follower in turn.members(Follower, who.group):
            if follower.leader == who.id or (follower.leader is None and is_hurt(follower)):
                resting.append(follower)
    return resting


def _rest(turn: Turn, who: Sheet, details: list[str]) -> list[str]:
    """Restore one sheet in full, and say what changed. The HP of several members goes in `details`."""
    turn.subjects.add(who.id)
    if is_unliving(who):
        return ["Unliving, so rest does nothing"]
    changes = []
    for body in who.bodies:
        if body.hp < who.max_hp:
            changes.append(prefix(body) + regain_hp(turn, who, body, who.max_hp - body.hp).words(turn))
    if len(changes) > 1:
        details.append(f"{bold(who.name)}: {dotted(*changes)}")
        changes = [f"{len(changes)} back to HP {who.max_hp}/{who.max_hp}"]
    if isinstance(who, Hero) and who.debilities:
        changes.append(f"no longer {listing(who.debilities)}")
        who.debilities = []
    changes += _clear_debility_tags(who)
    who.hunger = 0
    changes.append(in_one_line(turn, using.at_moment(turn, who, "convalesce")))
    return [change for change in changes if change]


def _clear_debility_tags(who: Sheet) -> list[str]:
    """A follower's debility is a passing tag, which rest clears as it clears a character's debility."""
    if not isinstance(who, Follower):
        return []
    tag_lists = [who.tags, *(member.tags for member in who.members if member.in_play)]
    cleared = []
    for tags in tag_lists:
        for tag in list(tags):
            if tag.casefold() in DEBILITIES:
                tags.remove(tag)
                cleared.append(tag)
    if not cleared:
        return []
    return [f"no longer {listing(dict.fromkeys(cleared))}"]
