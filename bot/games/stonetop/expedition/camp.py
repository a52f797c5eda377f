"""Make Camp: one panel on which the party plans its night. The rule is in `night.py` and `resting.py`."""

from bot.common.panels import SharedPanel, waiting_line
from bot.common.party import group_title
from bot.core.card import MENU_SIZE, Card, Control, Option, options_of
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.expedition import comforts, meals
from bot.games.stonetop.expedition.camp_bill import Bill, bill_for, outlook_for
from bot.games.stonetop.expedition.food_offers import (
    HAVE,
    FoodOffer,
    followed_by,
    food_menu,
    food_offers,
    take_offer,
    waiting_for_food,
)
from bot.games.stonetop.expedition.night import (
    AWAKE,
    ELSEWHERE,
    FASTING,
    HP,
    USUAL,
    Night,
    Wishes,
    clearable,
    has_a_real_pick,
    plan_night,
)
from bot.games.stonetop.expedition.resting import rest
from bot.games.stonetop.expedition.sleep import rest_ruined_by
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.healing import hp_regained, is_unliving
from bot.games.stonetop.held_arcana import needs_repairs
from bot.games.stonetop.members import party
from bot.games.stonetop.scenes import Awaited, why_over_for_group
from bot.games.stonetop.state import Hero, Sheet, half_of

COMFORTS = "comforts"  # the action of the menu of camp moves


def make_camp(turn: Turn, group: str) -> Card:
    camp = Camp(
        group=group,
        users=[turn.actor.id],
        characters=[who.id for who in party(turn, group)],
        slot=f"stonetop.camp:{group}",
    )
    return camp.call(turn)


class Camp(SharedPanel, Awaited):
    """The public panel shows the bill, which is what the night would cost and give.

    My line opens a private side panel, on which a player sets one sheet's food and its pick: HP, or a
    debility to clear. A comfort is a playbook move that is made in camp; see `comforts.py`.
    """

    kind = "stonetop.camp"
    version = 3
    draft = True
    side_menus = frozenset({"pick", "meal", "who"})

    group: str
    cooking: bool = True  # with a mess kit, if anyone has one
    peaceful: bool = False  # whoever rests gains advantage on their next roll
    lines: dict[str, Wishes] = {}  # what has been chosen under My line, by sheet id
    moves: list[str] = []  # the keys of the comforts that are switched on
    shown: Bill | None = None  # the bill as the table last saw it

    @property
    def subjects(self) -> list[str]:
        return self.characters

    def obstacle(self, turn: Turn) -> str:
        return why_over_for_group(turn, self, self.group)

    def is_for_actor(self, turn: Turn) -> bool:
        """Whoever has joined the group since the panel opened may answer too."""
        return super().is_for_actor(turn) or any(turn.may_act_for(who) for who in party(turn, self.group))

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        for sheet_id in erased_user.sheets:
            self.lines.pop(sheet_id, None)
        for wishes in self.lines.values():
            if wishes.food_source and wishes.food_source.owner in erased_user.sheets:
                wishes.meal = USUAL
        self.moves = [key for key in self.moves if not erased_user.is_in(key)]
        self.shown = None

    def night(self, turn: Turn) -> Night:
        """The night that Rest would carry out now."""
        return plan_night(
            turn, self.group, self.lines, self.moves, cooking=self.cooking, peaceful=self.peaceful
        )

    # The public panel

    def title(self, turn: Turn) -> str:
        return group_title("Make Camp", self.group)

    def present(self, turn: Turn) -> Card:
        self.shown = bill_for(self.night(turn))
        return self.show(turn)

    def afresh(self, turn: Turn, options: str) -> Card:
        return make_camp(turn, turn.group(self.group))

    def show(self, turn: Turn) -> Card:
        night = self.night(turn)
        bill = bill_for(night)
        card = Card(self.title(turn), bill.lines(turn), working=bill.small_print(turn))
        if not night.fare.mess_kit:  # With a mess kit, everyone eats from one pot.
            card.working += meals.who_feeds(night.everyone, night.meal)
        card.hint = "Pick under My line. Nothing changes until Rest."
        if self.peaceful:
            card.lines.append("Peaceful: advantage next roll")
        card.lines.append(self._waiting_line(turn, night))

        offers = self._food_offers(night)
        if offers:
            card.controls.append(food_menu(self, offers))
        card.controls += self._comfort_menus(turn)
        card.controls += self._buttons(night)
        return card

    def _waiting_line(self, turn: Turn, night: Night) -> str:
        """Food comes first, then the picks, and then Rest. Rest need not wait for the food or the picks."""
        offers = self._food_offers(night)
        if offers:
            return waiting_for_food(offers)
        undecided = []
        for who in night.everyone:
            has_picked = who.id in self.lines and bool(self.lines[who.id].pick)
            if night.sleepers(who) and has_a_real_pick(turn, who) and not has_picked:
                undecided.append(who.name)
        if undecided:
            return waiting_line(undecided, "pick")
        openers = [who.name for who in turn.members(Hero, self.group) if who.owner in self.users]
        return waiting_line([*openers, "the GM"], "press Rest", joiner="or")

    def _food_offers(self, night: Night) -> dict[str, FoodOffer]:
        if not night.fare.uses_short:
            return {}
        return food_offers(night.everyone, can_cook=self.cooking)

    def _comfort_menus(self, turn: Turn) -> list[Control]:
        """The menu of camp moves, if anyone has such a move. Each option switches one move on or off."""
        on_offer = comforts.on_offer(turn, self.group)
        if not on_offer:
            return []
        options = []
        for key, comfort in on_offer.items():
            if key in self.moves:
                options.append(Option(f"off:{key}", f"Switch off {comforts.label_of(comfort)}"))
            else:
                options.append(Option(f"on:{key}", comforts.label_of(comfort), comfort.effect.when))
        move_names = dict.fromkeys(comfort.effect.cause for comfort in on_offer.values())
        return [self.menu(f"Camp moves: {', '.join(move_names)}", COMFORTS, options)]

    def _buttons(self, night: Night) -> list[Control]:
        buttons: list[Control] = [self.button("Rest", "rest", "success"), self.button("My line", "mine")]
        if meals.has_mess_kit(night.everyone) and not night.fare.from_stash:
            if self.cooking:
                buttons.append(self.button("No mess kit", "cold", "secondary"))
            else:
                buttons.append(self.button("Use mess kit", "cook", "secondary"))

        if self.peaceful:
            buttons.append(self.button("Not peaceful", "uneasy", "secondary"))
        else:
            buttons.append(self.button("Peaceful", "peaceful", "secondary"))
        buttons.append(self.button("Cancel", "cancel", "secondary"))
        return buttons

    def answer(self, turn: Turn, answer: Answer) -> Card:
        verb, _, key = answer.action.partition(":")  # `key` is a sheet's id
        if verb == "mine":  # My line
            return self._side_panel(turn, self._actors_sheets(turn)[0])
        if verb == "who":  # Someone else's line
            return self._side_panel(turn, self._actors_sheet(turn, answer.values[0]))
        if verb in ("pick", "meal"):
            return self._change_wishes(turn, self._actors_sheet(turn, key), verb, answer.values[0])
        if verb == HAVE:
            produced = take_offer(turn, self._food_offers(self.night(turn))[answer.values[0]])
            return followed_by(self.present(turn), produced)
        if verb == "rest":
            return self._rest(turn)
        if verb == "cancel":
            self._require_opener(turn)
            self.close(turn)
            return Card(self.title(turn), ["Called off. Nothing has changed."])

        if verb == COMFORTS:
            switch, _, comfort_key = answer.values[0].partition(":")
            self._switch_comfort(turn, comfort_key, on=switch == "on")
        elif verb in ("cook", "cold"):
            self.cooking = verb == "cook"
        else:  # Peaceful, or Not peaceful
            self._require_opener(turn)
            self.peaceful = verb == "peaceful"
        return self.present(turn)

    def _require_opener(self, turn: Turn) -> None:
        if not turn.is_gm and turn.actor.id not in self.users:
            raise Refusal(
                f"That is for the GM or whoever opened this camp. Your part is under {bold('My line')}."
            )

    def _rest(self, turn: Turn) -> Card:
        """Nobody is charged a bill that the table has not seen."""
        self._require_opener(turn)
        night = self.night(turn)
        if not night.everyone:
            raise Refusal(f"Everyone has left that group. {code('/party')} shows where they are.")
        if self.shown != bill_for(night):
            card = self.present(turn)
            card.lines.insert(0, bold("The sheets have changed, so here is the new bill. Press Rest again."))
            return card
        self.close(turn)
        return rest(turn, night)

    def _switch_comfort(self, turn: Turn, key: str, *, on: bool) -> None:
        comfort = comforts.on_offer(turn, self.group)[key]
        turn.require_control(comfort.sheet)
        # A comfort rules itself out too, so this takes the comfort off the list along with its rivals.
        others = comforts.switched_on(turn, self.group, self.moves)
        self.moves = [
            comforts.key_of(other) for other in others if not comforts.rules_out(turn, comfort, other)
        ]
        if on:
            self.moves.append(key)

    # My line

    def _actors_sheets(self, turn: Turn) -> list[Sheet]:
        """The sheets in camp that the actor may act for, with the actor's own character first."""
        sheets = [who for who in party(turn, self.group) if turn.may_act_for(who)]
        if not sheets:
            raise _not_your_line()

        def place_in_order(who: Sheet) -> tuple[bool, bool, int]:
            """Own sheets first, then characters before followers, then the latest to be switched to."""
            is_somebody_elses = who.owner != turn.actor.id
            return is_somebody_elses, who.follower, -who.chosen

        return sorted(sheets, key=place_in_order)

    def _actors_sheet(self, turn: Turn, sheet_id: str) -> Sheet:
        for who in self._actors_sheets(turn):
            if who.id == sheet_id:
                return who
        raise _not_your_line()

    def _side_panel(self, turn: Turn, who: Sheet) -> Card:
        night = self.night(turn)
        wishes = self.lines.get(who.id, Wishes())
        # Discord sends nothing when the selected option is selected again. So no pick is selected at first,
        # and a player can confirm the pick that the bill assumes.
        menus: list[Control] = [
            self.menu("Pick", f"pick:{who.id}", options_of(_pick_labels(turn, who), [wishes.pick])),
            self.menu("Food", f"meal:{who.id}", options_of(_meal_labels(turn, who), [wishes.meal])),
        ]
        others = [other for other in self._actors_sheets(turn) if other is not who]
        for start in range(0, len(others), MENU_SIZE):
            names = {other.id: other.name for other in others[start : start + MENU_SIZE]}
            menus.append(self.menu("Someone else's line", f"who:{start}", options_of(names)))
        outlook = outlook_for(night, who)
        card = Card(dotted("My line", who.name), controls=menus, private=True)
        card.lines.append(dotted(*outlook.phrases(turn), outlook.payment_phrase()) or "Nothing to mend.")
        if outlook.bedroll:
            card.lines.append("A bedroll adds 1d6 HP.")
        return card

    def _change_wishes(self, turn: Turn, who: Sheet, menu: str, chosen: str) -> Card:
        wishes = self.lines.setdefault(who.id, Wishes())
        if menu == "pick" and chosen in _pick_labels(turn, who):
            wishes.pick = chosen
        elif menu == "meal" and chosen in _meal_labels(turn, who):
            wishes.meal = chosen
        else:
            raise Refusal(f"That is no longer on offer. Press {bold('My line')} again.")
        self.shown = bill_for(self.night(turn))  # the public panel is redrawn behind the side panel
        return self._side_panel(turn, who)


def _not_your_line() -> Refusal:
    return Refusal(f"That line is not yours in this camp. {code('/party')} shows who is here.")


def _pick_labels(turn: Turn, who: Sheet) -> dict[str, str]:
    if is_unliving(who):
        return {AWAKE: "Unliving, so no pick"}
    if needs_repairs(who):
        return {AWAKE: "Only repairs heal it, so no pick"}
    cause = rest_ruined_by(turn, who)
    if cause:
        return {AWAKE: f"{cause}, so no pick"}
    labels = {HP: f"Regain {hp_regained(who, half_of(who.max_hp))} HP"}
    for name in clearable(turn, who):
        labels[name] = f"Clear {name}"
    labels[AWAKE] = "No sleep, so no pick"
    return labels


def _meal_labels(turn: Turn, who: Sheet) -> dict[str, str]:
    """The three plain choices, then the sheet's own food, and then everybody else's."""
    labels = {USUAL: "Eat as usual", ELSEWHERE: "Fed some other way", FASTING: "Go without"}
    others = [other for other in party(turn, who.group) if other is not who]
    for owner in (who, *others):
        for food in inventory.FOODS:
            if inventory.uses(owner, food):
                labels[f"{owner.id}/{food}"] = f"{owner.name}'s {food.lower()}"
    return labels
