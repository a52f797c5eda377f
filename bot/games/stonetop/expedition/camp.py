"""Make Camp: one panel for the party. Everyone eats, and whoever eats and sleeps takes a pick."""

from bot.common.panels import SharedPanel
from bot.common.party import group_title
from bot.core.card import MENU_SIZE, Card, Control, Tone, options_of
from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted, faces, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.edges import hold
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.debility_choice import spent_stand_ins
from bot.games.stonetop.effects.effect import ApplicableEffect
from bot.games.stonetop.expedition import comforts, meals
from bot.games.stonetop.expedition.hunting import offer_hunting
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.members import member_sheet, party, prefix, set_hp
from bot.games.stonetop.results import in_one_line
from bot.games.stonetop.scenes import Waiting, why_over_for_group
from bot.games.stonetop.state import Body, Follower, Hero, Sheet, half_of
from bot.games.stonetop.steading.assets import has_stash

HP, AWAKE = "hp", "awake"  # the picks besides a debility
USUAL, ELSEWHERE, FASTING = "usual", "elsewhere", "fasting"  # the meals besides a named pack


def make_camp(turn: Turn, group: str) -> Card:
    camp = Camp(
        group=group,
        users=[turn.actor.id],
        characters=[who.id for who in party(turn, group)],
        slot=f"stonetop.camp:{group}",
    )
    return camp.call(turn)


def _gains_from_bedroll(who: Sheet, body: Body, regained: int) -> bool:
    return bool(inv.carried(member_sheet(who, body), "Bedroll")) and body.hp + regained < who.max_hp


class Wishes(Model):
    """One sheet's choices. What is left unsaid is chosen sensibly."""

    pick: str = ""
    meal: str = USUAL  # or `id/food`


class Camp(SharedPanel):
    kind = "stonetop.camp"
    version = 3
    draft = True

    group: str
    cooking: bool = True  # with a mess kit, if anyone has one
    peaceful: bool = False
    lines: dict[str, Wishes] = {}
    moves: list[str] = []  # the keys of the comforts that are switched on
    shown: list[str] = []  # the bill as the table last saw it

    @property
    def subjects(self) -> list[str]:
        return self.characters

    def obstacle(self, turn: Turn) -> str:
        return why_over_for_group(turn, self, self.group)

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.lines = {key: line for key, line in self.lines.items() if key not in erased_user.sheets}
        for line in self.lines.values():
            line.meal = USUAL if line.meal.partition("/")[0] in erased_user.sheets else line.meal
        self.shown, self.moves = [], [key for key in self.moves if not erased_user.is_in(key)]

    # The rule

    def pick(self, turn: Turn, who: Sheet) -> str:
        """HP for the badly hurt and for anyone without a debility; otherwise a debility."""
        debilities = who.debilities if isinstance(who, Hero) else []
        if (chosen := self._line(who).pick) in (HP, AWAKE, *debilities, *spent_stand_ins(turn, who)):
            return chosen
        return debilities[0] if debilities and who.hp > half_of(who.max_hp) else HP

    def comforts(self, turn: Turn) -> list[ApplicableEffect]:
        return [one for key, one in comforts.on_offer(turn, self.group).items() if key in self.moves]

    def mess_kit(self, turn: Turn) -> bool:
        return self.cooking and meals.has_mess_kit(party(turn, self.group))

    def meal(self, turn: Turn) -> meals.Meal:
        everyone = party(turn, self.group)
        chosen = {who.id: self._line(who).meal for who in everyone}
        skipping = [key for key, meal in chosen.items() if meal in (ELSEWHERE, FASTING)]
        asked = {key: meals.FoodSource(*meal.split("/")) for key, meal in chosen.items() if "/" in meal}
        stash = has_stash(turn, self.group)
        meal = meals.Meal() if stash else meals.plan_meal(everyone, self.mess_kit(turn), asked, skipping)
        meal.hungry |= {who.id: who.heads for who in everyone if chosen[who.id] == FASTING}
        return meal

    def rested(self, turn: Turn, who: Sheet, meal: meals.Meal) -> list[Body]:
        """Those who both eat and sleep."""
        return [] if self.pick(turn, who) == AWAKE else who.bodies[: who.heads - meal.hungry.get(who.id, 0)]

    def rest(self, turn: Turn) -> Card:
        everyone, meal, fare = party(turn, self.group), self.meal(turn), self._fare(turn)
        watches = {who.id: PackWatch(turn, who) for who in everyone}
        waiting, feeding = Waiting(turn), meals.who_feeds(everyone, meal)
        meals.pass_day(turn, everyone, meal)
        meals.note_eaten(turn, meal.paid)
        lines, chosen = [], self.comforts(turn)
        for who in everyone:
            rested, pick = self.rested(turn, who, meal), self.pick(turn, who)
            gains = [self._sleep(turn, who, body, pick, chosen) for body in rested]
            gains.append(in_one_line(turn, using.at_moment(turn, who, "camp")))
            if rested and self.peaceful:
                hold(turn, who, "advantage", "peaceful rest")
            if isinstance(who, Follower):
                who.paid = False
            hunger = f"{plural(who.hunger, 'day')} without food" if who.hunger else ""
            report = dotted(self._want(turn, who, meal), hunger, *gains, watches[who.id].change().words(turn))
            lines.append(f"{bold(who.name)}: {report or 'rests'}")
        lines += [
            f"{one.holder.name}, {using.press(turn, one, []).words(turn)}"
            for one in chosen
            if one.effect.changes_sheets
        ]
        peace = (
            "A peaceful night: those who rested hold advantage on their next roll." if self.peaceful else ""
        )
        return Card(
            group_title("Make Camp", self.group),
            [fare, *lines, *feeding, peace, meals.food_left(turn, self.group), waiting.lapsed()],
            footer=dotted(
                f"Day {max(who.days_out for who in everyone)} on the road", "A good time to Keep Company"
            ),
            tone=Tone.MIXED if meal.hungry else Tone.GOOD,
            controls=offer_hunting(turn, self.group, 1),
        )

    def _sleep(self, turn: Turn, who: Sheet, body: Body, pick: str, chosen: list[ApplicableEffect]) -> str:
        cleared, regained, causes = "", 0, []
        if pick == HP:
            regained = half_of(who.max_hp)
            causes.append(f"+{regained}")
        elif isinstance(who, Hero) and pick in who.debilities:
            who.debilities.remove(pick)
            cleared = f"no longer {pick}"
        else:
            cleared = in_one_line(turn, counts.shift(turn, who, pick, 1))
        if _gains_from_bedroll(who, body, regained):
            face = turn.dice.roll(6)
            regained += face
            causes.append(f"bedroll d6 {faces([face])}")
        more, working = comforts.heal(turn, chosen, who.max_hp - body.hp - regained)
        regained, causes = regained + more, causes + working
        if not regained or body.hp >= who.max_hp:
            return cleared
        return dotted(
            cleared,
            f"{prefix(body)}{set_hp(turn, who, body, body.hp + regained).words(turn)} ({', '.join(causes)})",
        )

    # The panel

    def bill(self, turn: Turn) -> list[str]:
        meal, chosen = self.meal(turn), self.comforts(turn)
        lines = [f"{bold(who.name)}: {self._outlook(turn, who, meal)}" for who in party(turn, self.group)]
        made = [comforts.label(one) for one in chosen if one.effect.changes_sheets]
        more = comforts.promised(turn, chosen)
        return [self._fare(turn), *lines, *made, *([f"Whoever rests: {listing(more)}."] if more else [])]

    def present(self, turn: Turn) -> Card:
        self.shown = self.bill(turn)
        return self.show(turn)

    def afresh(self, turn: Turn, options: str) -> Card:
        return make_camp(turn, turn.group(self.group))

    def show(self, turn: Turn) -> Card:
        controls: list[Control] = [self.button("Rest", "rest", "success"), self.button("My line", "mine")]
        if meals.has_mess_kit(party(turn, self.group)) and not has_stash(turn, self.group):
            label, action = ("No mess kit", "cold") if self.cooking else ("Use mess kit", "cook")
            controls.append(self.button(label, action, "secondary"))
        controls += [
            self.button(dotted(one.label, "off"), f"off:{key}", "secondary")
            if key in self.moves
            else self.button(comforts.label(one), f"on:{key}", "success")
            for key, one in comforts.on_offer(turn, self.group).items()
        ]
        label, action = ("Not peaceful", "uneasy") if self.peaceful else ("Peaceful", "peaceful")
        controls += [self.button(label, action, "secondary"), self.button("Cancel", "cancel", "secondary")]
        return Card(
            group_title("Make Camp", self.group),
            [
                *self.bill(turn),
                *meals.who_feeds(party(turn, self.group), self.meal(turn)),
                "Peaceful: advantage on the next roll." if self.peaceful else "",
            ],
            footer="Tell the GM about your campsite. Nothing changes until Rest.",
            controls=controls,
        )

    def is_for_actor(self, turn: Turn) -> bool:
        """Whoever has joined the group since may answer too."""
        return super().is_for_actor(turn) or any(map(turn.may_act_for, party(turn, self.group)))

    def answer(self, turn: Turn, answer: Answer) -> Card:
        action, _, key = answer.action.partition(":")
        if action in ("mine", "who", "pick", "meal"):
            return self._answer_line(turn, action, key, answer.values)
        if action in ("on", "off"):
            return self._switch(turn, key, action == "on")
        if action not in ("cook", "cold") and not (turn.is_gm or turn.actor.id in self.users):
            raise Refusal(
                f"That is for the GM or whoever opened this camp. Your part is under {bold('My line')}."
            )
        if action == "cancel":
            self.close(turn)
            return Card(group_title("Make Camp", self.group), ["Called off. Nothing has changed."])
        if action == "rest":
            if not party(turn, self.group):
                raise Refusal(f"Everyone has left that group. {code('/party')} shows where they are.")
            if self.shown == self.bill(turn):
                self.close(turn)
                return self.rest(turn)
        self.cooking = {"cook": True, "cold": False}.get(action, self.cooking)
        self.peaceful = {"peaceful": True, "uneasy": False}.get(action, self.peaceful)
        card = self.present(turn)
        if action == "rest":
            card.lines.insert(0, bold("The sheets have changed, so here is the new bill. Press Rest again."))
        return card

    def _switch(self, turn: Turn, key: str, on: bool) -> Card:
        offered = comforts.on_offer(turn, self.group)
        turn.require_control(turn.campaign.get(Sheet, offered[key].holder.id))
        kept = [
            other
            for other in self.moves
            if other in offered and not comforts.rivals(offered[other], offered[key])
        ]
        self.moves = [*kept, key] if on else kept
        return self.present(turn)

    def _answer_line(self, turn: Turn, action: str, key: str, values: list[str]) -> Card:
        mine = [who for who in party(turn, self.group) if turn.may_act_for(who)]
        mine.sort(key=lambda who: (who.owner != turn.actor.id, who.follower, -who.chosen))
        key = values[0] if action == "who" else key
        who = next((one for one in mine if one.id == key or action == "mine"), None)
        if who is None:
            raise Refusal(f"That line is not yours in this camp. {code('/party')} shows who is here.")
        if action in ("pick", "meal"):
            offered = self._picks(turn, who) if action == "pick" else self._meals(turn, who)
            if values[0] not in offered:
                raise Refusal(f"That is no longer on offer. Press {bold('My line')} again.")
            self.lines[who.id] = self._line(who).model_copy(update={action: values[0]})
            self.shown = self.bill(turn)
        controls: list[Control] = [
            self.menu("Pick", f"pick:{who.id}", options_of(self._picks(turn, who), [self.pick(turn, who)])),
            self.menu("Food", f"meal:{who.id}", options_of(self._meals(turn, who), [self._line(who).meal])),
        ]
        others = [one for one in mine if one is not who]
        for start in range(0, len(others), MENU_SIZE):
            lines = {one.id: one.name for one in others[start : start + MENU_SIZE]}
            controls.append(self.menu("Someone else's line", f"who:{start}", options_of(lines)))
        outlook = self._outlook(turn, who, self.meal(turn))
        return Card(dotted("My line", who.name), [outlook], controls=controls, private=True)

    def _line(self, who: Sheet) -> Wishes:
        return self.lines.get(who.id, Wishes())

    def _picks(self, turn: Turn, who: Sheet) -> dict[str, str]:
        marked = [*who.debilities, *spent_stand_ins(turn, who)] if isinstance(who, Hero) else []
        debilities = {name: f"Clear {name}" for name in marked}
        return {HP: f"Regain {half_of(who.max_hp)} HP", **debilities, AWAKE: "No sleep, so no pick"}

    def _meals(self, turn: Turn, who: Sheet) -> dict[str, str]:
        packs = {
            f"{payer.id}/{food}": f"{payer.name}'s {food.lower()}"
            for payer in sorted(party(turn, self.group), key=lambda payer: payer is not who)
            for food in inv.FOODS
            if inv.uses(payer, food)
        }
        fixed = {USUAL: "Eat as usual", ELSEWHERE: "Fed some other way", FASTING: "Go without"}
        return fixed | packs

    def _fare(self, turn: Turn) -> str:
        everyone, meal = party(turn, self.group), self.meal(turn)
        eating = [who for who in everyone if self._line(who).meal not in (ELSEWHERE, FASTING)]
        mouths = plural(sum(who.mouths for who in eating), "mouth")
        if has_stash(turn, self.group):
            return f"{mouths}, fed from the stash."
        kit = " and a mess kit" if self.mess_kit(turn) else ""
        return f"{mouths}{kit}: {bold(plural(meal.paid.total(), 'use'))} of food."

    def _want(self, turn: Turn, who: Sheet, meal: meals.Meal) -> str:
        if hungry := meal.hungry.get(who.id):
            return bold("hungry") + (f" ({hungry} of {who.heads})" if who.heads > 1 else "") + ", so no pick"
        return "no sleep, so no pick" if self.pick(turn, who) == AWAKE else ""

    def _outlook(self, turn: Turn, who: Sheet, meal: meals.Meal) -> str:
        rested, pick = self.rested(turn, who, meal), self.pick(turn, who)
        regained = half_of(who.max_hp) if pick == HP else 0
        hurt = [body for body in rested if body.hp < who.max_hp]
        gains = [f"clears {pick}"] if rested and pick != HP else []
        gains += [
            f"{prefix(body)}{change('HP', body.hp, min(body.hp + regained, who.max_hp))}/{who.max_hp}"
            for body in hurt
            if regained
        ]
        if any(_gains_from_bedroll(who, body, regained) for body in hurt):
            gains.append("+1d6 HP from a bedroll")
        paid = [
            f"{meal.paid[meals.FoodSource(who.id, food)]} of {inv.uses(who, food)} {food.lower()}"
            for food in inv.FOODS
            if meal.paid[meals.FoodSource(who.id, food)]
        ]
        return dotted(self._want(turn, who, meal), *gains, f"pays {listing(paid)}" if paid else "") or "rests"
