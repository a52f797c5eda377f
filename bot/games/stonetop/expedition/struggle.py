"""Struggle as One: one panel on which everyone rolls. The rule itself is in `efforts.py`."""

from typing import Self

from pydantic import PrivateAttr

from bot.common.panels import SharedPanel, waiting_line
from bot.common.party import group_title
from bot.core.card import Card, Control, Reply, Tone, options_of
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer, verb_of
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.effects.card import ADJUST, adjust_panel
from bot.games.stonetop.effects.effect import USE, lender_in
from bot.games.stonetop.expedition.efforts import (
    BY_EVENTS,
    MOVE,
    Efforts,
    effort_line,
    effort_working,
    free_rescuers,
    headline,
    in_a_spot,
    reconsider,
    rescue,
    rescued_by,
    roll_effort,
    waiting_for_rescue,
    ways_to_roll,
)
from bot.games.stonetop.expedition.onward import what_next_menu
from bot.games.stonetop.expedition.road_lines import KEEP_COMPANY, days_out
from bot.games.stonetop.members import party
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.move_roll import MoveRoll
from bot.games.stonetop.results import name_of
from bot.games.stonetop.scenes import Awaited, why_over_for_group
from bot.games.stonetop.state import STATS, Sheet

# The actions of the menus. An action that is about one roll ends in a colon and the roller's id.
ROLL_FOR_ANOTHER = "other"
ROLL_WITH = "roll"  # on the side panel that `ROLL_FOR_ANOTHER` opens
RESCUE = "rescue"
IMPROVE = "boost"  # each option's value is an action that a button could carry

# A menu takes a row of a phone's screen, and so does an effect's button, as its label is long.
_ROWS_FOR_MENUS_AND_EFFECTS = 4


def struggle(turn: Turn, group: str, options: MoveOptions) -> Card:
    """Open a panel for a group. The options apply to every roll on the panel."""
    return _new_panel(turn, group, options).call(turn, _encode_options(options))


def join_struggle(turn: Turn, who: Sheet, options: MoveOptions) -> Card:
    """Make one roll with options of its own, on the open panel or else on a new panel."""
    approach = MoveOptions(stat=options.stat)
    panel = _new_panel(turn, who.group, approach).opened(turn)
    if who not in panel.yet_to_roll(turn):
        return panel.show_again(turn, _encode_options(approach))

    # Whatever this player typed takes the place of the panel's own options.
    combined = panel.how.model_copy(update=options.model_dump(exclude_defaults=True))
    follow_ups: list[Card] = []
    if combined.stat or who.follower:  # a character with no stat named presses a stat on the panel
        panel.roll_for(turn, who, combined, follow_ups)
    return panel.carry_on(turn, follow_ups)


def _new_panel(turn: Turn, group: str, options: MoveOptions) -> "Struggle":
    return Struggle(
        group=group,
        how=options,
        users=[turn.actor.id],
        characters=[who.id for who in party(turn, group)],
        slot=f"stonetop.struggle:{group}",
    )


def _encode_options(options: MoveOptions) -> str:
    """The options of `/struggle`, for the Start afresh button to carry."""
    return f"{options.stat or ''}:{options.mode or ''}:{options.bonus}"


def _decode_options(encoded: str) -> MoveOptions:
    stat, mode, bonus = encoded.split(":")
    return MoveOptions.model_validate({"stat": stat or None, "mode": mode or None, "bonus": bonus})


class Struggle(SharedPanel, Awaited):
    """Each effort's roll offers, presses and adjusts its own effects. The panel says which roll is meant."""

    kind = "stonetop.struggle"
    version = 4
    side_menus = frozenset({ROLL_WITH, ADJUST})

    group: str
    how: MoveOptions  # the options that every roll starts from
    efforts: Efforts = {}

    _lender: Sheet | None = PrivateAttr(default=None)  # whose lent effect is being pressed in this turn

    @property
    def subjects(self) -> list[str]:
        sheet_ids = [*self.characters, *self.efforts]
        for effort in self.efforts.values():
            sheet_ids += effort.roll.named  # others whom the roll's line names, such as whoever gave Aid
        return sheet_ids

    def obstacle(self, turn: Turn) -> str:
        return why_over_for_group(turn, self, self.group)

    def can_revert(self, before: Self, after: Self) -> bool:
        """Each effort can be undone by itself, until a rescue ties it to another effort."""
        for roller_id in before.efforts | after.efforts:
            old = before.efforts.get(roller_id)
            new = after.efforts.get(roller_id)
            if old == new:
                continue
            if self.efforts.get(roller_id) != new or rescued_by(self.efforts, roller_id):
                return False
            # A rescue can be put back only while the rescuer's 10+ is free.
            if old and old.rescuer not in ("", BY_EVENTS, *free_rescuers(self.efforts)):
                return False
            if old and self._is_helping_another(old.roll.used_for_one_ally(), roller_id):
                return False
        return True

    def _is_helping_another(self, effect_ids: set[str], roller_id: str) -> bool:
        """Whether any of these effects, which are each for one ally, is on somebody else's roll now."""
        other_rolls = [effort.roll for other_id, effort in self.efforts.items() if other_id != roller_id]
        return any(effect_ids & roll.used_for_one_ally() for roll in other_rolls)

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        for sheet_id in erased_user.sheets:
            self.efforts.pop(sheet_id, None)
        for effort in self.efforts.values():
            effort.roll.forget(erased_user)
            if effort.rescuer in erased_user.sheets:
                effort.rescuer = BY_EVENTS

    def yet_to_roll(self, turn: Turn) -> list[Sheet]:
        return [who for who in party(turn, self.group) if who.id not in self.efforts]

    def open_rolls(self) -> dict[str, MoveRoll]:
        """The rolls that can still change, by the roller's id. A rescue settles the rescued roll."""
        return {roller_id: effort.roll for roller_id, effort in self.efforts.items() if not effort.rescuer}

    def has_choice_left(self, turn: Turn) -> bool:
        """Whether anybody can still roll, be rescued or improve a roll. Adjust does not count."""
        return bool(self.yet_to_roll(turn) or in_a_spot(self.efforts) or self._improvements(turn))

    # The panel

    def title(self, turn: Turn) -> str:
        return group_title(MOVE.name, self.group)

    def show(self, turn: Turn) -> Card:
        card = self._card(turn)
        if not self.efforts:
            card.lines.append(self._invitation())
            card.hint = "Those in the struggle cannot Aid each other."
        card.lines.append(self._waiting_line(turn))
        card.controls = self._controls(turn)
        return card

    def _invitation(self) -> str:
        approach = "Agree on an approach."
        if self.how.stat:
            approach = f"The approach calls for {self.how.stat}."
        return f"{approach} Each of you presses the stat that suits."

    def _waiting_line(self, turn: Turn) -> str:
        yet_to_roll = self.yet_to_roll(turn)
        if yet_to_roll:
            return waiting_line([who.name for who in yet_to_roll], "roll")
        return waiting_for_rescue(turn, self.efforts)

    def _card(self, turn: Turn) -> Card:
        """A card with a line for each roll so far, and no controls."""
        card = Card(self.title(turn))
        card.lines = [effort_line(turn, self.efforts, roller_id) for roller_id in self.efforts]
        workings = [effort_working(turn, self.efforts, roller_id) for roller_id in self.efforts]
        if len(workings) == 1:
            card.working = workings
        else:
            card.details = workings

        have_all_rolled = bool(self.efforts) and not self.yet_to_roll(turn)
        if have_all_rolled:
            card.outcome = headline(turn, self.efforts)
        if in_a_spot(self.efforts):
            card.tone = Tone.MIXED
        elif have_all_rolled:
            card.tone = Tone.GOOD
            card.hint = KEEP_COMPANY
        return card

    def _controls(self, turn: Turn) -> list[Control]:
        if not self.has_choice_left(turn):
            return []
        improvements = self._improvements(turn)
        menus = self._menus(turn, improvements)
        controls = list(menus)
        if any(not who.follower for who in self.yet_to_roll(turn)):
            controls += self._stat_buttons()

        # Every improvement is in the menu. A move's effect also gets a button, while there is room.
        room = _ROWS_FOR_MENUS_AND_EFFECTS - len(menus)
        effect_actions = [action for action in improvements if action.startswith(USE)]
        for action in effect_actions[:room]:
            effect_action, _, roller_id = action.partition(":")
            style = self.efforts[roller_id].roll.button_style(turn, effect_action)
            controls.append(self.button(improvements[action], action, style))
        return [*controls, self.button("Done", "done", "success")]

    def _stat_buttons(self) -> list[Control]:
        buttons: list[Control] = []
        for stat in STATS:
            if self.how.stat in (None, stat):  # the approach names this stat, or names no stat
                buttons.append(self.button(stat, stat, "primary"))
            else:
                buttons.append(self.button(stat, stat, "secondary"))
        return buttons

    def _improvements(self, turn: Turn) -> dict[str, str]:
        """The label of each button that an open roll would have on a card of its own, by action."""
        labels = {}
        all_rolls = [effort.roll for effort in self.efforts.values()]
        for roller_id, roll in self.open_rolls().items():
            for action, label in roll.button_labels_beside(turn, all_rolls).items():
                labels[f"{action}:{roller_id}"] = f"{label}: {name_of(turn, roller_id)}"
        return labels

    def _menus(self, turn: Turn, improvements: dict[str, str]) -> list[Control]:
        menus: list[Control] = []
        waiting = {who.id: who.name for who in self.yet_to_roll(turn)}
        if waiting:
            menus.append(self.menu("Roll for a follower or another", ROLL_FOR_ANOTHER, options_of(waiting)))

        missed = {roller_id: name_of(turn, roller_id) for roller_id in in_a_spot(self.efforts)}
        if missed and free_rescuers(self.efforts):
            menus.append(self.menu("Get someone out of a spot", RESCUE, options_of(missed)))
        elif missed:
            menus.append(self.menu("GM: events get someone out of a spot", RESCUE, options_of(missed)))

        changes = dict(improvements)
        for roller_id in self.open_rolls():
            changes[f"{ADJUST}:{roller_id}"] = f"Adjust: {name_of(turn, roller_id)}"
        if changes:
            menus.append(self.menu("Improve or adjust a roll", IMPROVE, options_of(changes)))
        return menus

    def afresh(self, turn: Turn, options: str) -> Card:
        return struggle(turn, turn.group(self.group), _decode_options(options))

    def carry_on(self, turn: Turn, follow_ups: list[Card]) -> Card:
        """The panel after this turn's changes. The panel closes if it has no controls left."""
        turn.subjects.update(self.subjects)
        turn.subjects.update(who.id for who in self.yet_to_roll(turn))
        card = self.show(turn)
        if not card.controls:
            self._end(turn, card)
        card.then = follow_ups
        return card

    def _end(self, turn: Turn, last_card: Card) -> None:
        """Close the panel. On the road, the panel's last card offers the journey's next step."""
        self.close(turn)
        if days_out(party(turn, self.group)):
            last_card.controls.append(what_next_menu(turn, self.group))

    # Answering

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """Somebody outside the struggle may press an effect that they lend, and nothing else."""
        self._lender = turn.campaign.find(Sheet, lender_in(verb_of(_action_meant(answer))))
        try:
            return super().take(turn, answer, button=button)
        finally:
            self._lender = None

    def is_for_actor(self, turn: Turn) -> bool:
        if self._lender and turn.may_act_for(self._lender):
            return True
        return super().is_for_actor(turn)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        verb, _, roller_id = _action_meant(answer).partition(":")
        if verb in STATS:
            return self._roll_own_stat(turn, verb)
        if verb == ROLL_FOR_ANOTHER:
            return self._ask_what_to_roll_with(_controlled_sheet(turn, answer.values[0]))
        if verb == ROLL_WITH:
            return self._roll_with(turn, _controlled_sheet(turn, roller_id), answer.values[0])
        if verb == RESCUE:
            rescue(turn, self.efforts, answer.values[0])
            return self.carry_on(turn, follow_ups=[])
        if verb == "done":
            return self._finish(turn)
        if verb == ADJUST and answer.action == IMPROVE:  # chosen on the public panel, to open the side panel
            return self._adjust_panel(turn, _controlled_sheet(turn, roller_id))
        if verb == ADJUST:  # a ruling that was chosen on the side panel
            return self._adjust(turn, _controlled_sheet(turn, roller_id), answer.values[0])
        return self._press(turn, roller_id, verb)

    def _finish(self, turn: Turn) -> Card:
        if not turn.is_gm and turn.actor.id not in self.users:
            raise Refusal("The GM, or whoever opened this struggle, says when it is done.")
        card = self._card(turn)
        if not self.efforts:
            card.lines.append("Called off.")
        self._end(turn, card)
        return card

    # Rolling

    def roll_for(self, turn: Turn, who: Sheet, options: MoveOptions, follow_ups: list[Card]) -> None:
        if who not in self.yet_to_roll(turn):
            raise Refusal(f"{who.name} has rolled already, or is not in this struggle.")
        self.efforts[who.id] = roll_effort(turn, who, options, follow_ups)

    def _roll_own_stat(self, turn: Turn, stat: str) -> Card:
        """A player who has several characters here rolls for each in turn."""
        own = [who for who in turn.own(Sheet) if who.group == self.group]
        if not own:
            raise Refusal("You have no character in this struggle. The menu rolls for someone else.")
        unrolled = [who for who in own if who.id not in self.efforts]
        if not unrolled:
            raise Refusal(f"{own[0].name} has rolled already.")
        follow_ups: list[Card] = []
        self.roll_for(turn, unrolled[0], self.how.model_copy(update={"stat": stat}), follow_ups)
        return self.carry_on(turn, follow_ups)

    def _ask_what_to_roll_with(self, who: Sheet) -> Card:
        lines = []
        if who.follower:
            lines.append(f"If one tag fits and another hinders, use {code('/order')}.")
        labels = {way: way for way in ways_to_roll(who)}
        menu = self.menu("Roll with", f"{ROLL_WITH}:{who.id}", options_of(labels))
        return Card(dotted(MOVE.name, who.name), lines, controls=[menu], private=True)

    def _roll_with(self, turn: Turn, who: Sheet, way: str) -> Card:
        ways = ways_to_roll(who)
        if way not in ways:
            raise Refusal(f"That is no longer on {who.name}'s sheet.")
        follow_ups: list[Card] = []
        self.roll_for(turn, who, self.how.model_copy(update=ways[way]), follow_ups)
        if not self._controls(turn):
            return self.carry_on(turn, follow_ups)
        # The public panel is redrawn behind the side panel, and so is not posted again.
        card = Card(dotted(MOVE.name, who.name), private=True, then=follow_ups)
        card.lines = [effort_line(turn, self.efforts, who.id)]
        card.working = [effort_working(turn, self.efforts, who.id)]
        return card

    # Changing a roll

    def _open_roll(self, roller_id: str) -> MoveRoll:
        if roller_id not in self.open_rolls():
            raise Refusal("That is no longer open for that roll.")
        return self.efforts[roller_id].roll

    def _press(self, turn: Turn, roller_id: str, action: str) -> Card:
        roll = self._open_roll(roller_id)
        if not lender_in(action):  # for a lent effect, the roll checks that the actor plays the lender
            _controlled_sheet(turn, roller_id)
        earlier = roll.tier
        follow_ups: list[Card] = []
        roll.press(turn, action, follow_ups)
        reconsider(turn, self.efforts, roller_id, earlier, follow_ups)
        return self.carry_on(turn, follow_ups)

    def _adjust(self, turn: Turn, who: Sheet, way: str) -> Card:
        roll = self._open_roll(who.id)
        earlier = roll.tier
        follow_ups: list[Card] = []
        roll.adjust(turn, way)
        reconsider(turn, self.efforts, who.id, earlier, follow_ups)
        if not self._controls(turn):
            return self.carry_on(turn, follow_ups)
        side_panel = self._adjust_panel(turn, who)
        side_panel.then = follow_ups
        return side_panel

    def _adjust_panel(self, turn: Turn, who: Sheet) -> Card:
        rulings = self._open_roll(who.id).ruling_labels(turn)
        lines = [effort_line(turn, self.efforts, who.id), effort_working(turn, self.efforts, who.id)]
        return adjust_panel(self, dotted(MOVE.name, who.name), lines, rulings, f"{ADJUST}:{who.id}")


def _action_meant(answer: Answer) -> str:
    """The answer's action. An option of the Improve menu stands for the action in its value."""
    if answer.action == IMPROVE and answer.values:
        return answer.values[0]
    return answer.action


def _controlled_sheet(turn: Turn, sheet_id: str) -> Sheet:
    """The sheet with this id. Refuses if the actor may not act for the sheet."""
    who = turn.campaign.get(Sheet, sheet_id)
    turn.require_control(who)
    return who
