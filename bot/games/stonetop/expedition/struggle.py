"""Struggle as One: everyone rolls on one panel. A 10+ can rescue a miss, and a rescued miss marks no XP."""

from dataclasses import replace
from typing import Self

from bot.common.panels import SharedPanel
from bot.common.party import group_title
from bot.core.card import MENU_SIZE, Card, Control, Option, Tone, options_of
from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, italic, listing
from bot.core.turn import Turn
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.card import ADJUST, adjust_panel
from bot.games.stonetop.effects.effect import USE
from bot.games.stonetop.members import party
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.move_roll import MoveRoll, roll_move
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.scenes import why_over_for_group
from bot.games.stonetop.state import STATS, Follower, Hero, Sheet

MOVE = MOVES["Struggle as One"]
_SCENE = "scene"  # the rescuer, when the GM says that events save someone


def struggle(turn: Turn, group: str, how: MoveOptions) -> Card:
    return _new(turn, group, how).call(turn, _written(how))


def join_struggle(turn: Turn, who: Sheet, how: MoveOptions) -> Card:
    """One roll with options of its own, which goes on the open panel or else on a new one."""
    approach = MoveOptions(stat=how.stat)
    panel = _new(turn, who.group, approach).opened(turn)
    if who not in panel.waiting(turn):
        return panel.show_again(turn, _written(approach))
    shared = panel.how.model_dump(exclude_defaults=True)
    how = MoveOptions(**shared | how.model_dump(exclude_defaults=True))
    if how.stat or who.follower:
        panel.roll_for(turn, who, how)
    return panel.carry_on(turn)


def _new(turn: Turn, group: str, how: MoveOptions) -> "Struggle":
    present = [who.id for who in party(turn, group)]
    slot = f"stonetop.struggle:{group}"
    return Struggle(group=group, how=how, users=[turn.actor.id], characters=present, slot=slot)


def _written(how: MoveOptions) -> str:
    """The options of `/struggle`, for a button to carry."""
    return f"{how.stat or ''}:{how.mode or ''}:{how.bonus}"


def _read(options: str) -> MoveOptions:
    stat, mode, bonus = options.split(":")
    return MoveOptions.model_validate({"stat": stat or None, "mode": mode or None, "bonus": bonus})


def _names(turn: Turn) -> dict[str, str]:
    return {who.id: who.name for who in turn.campaign.all(Sheet)}


class Effort(Model):
    roll: MoveRoll
    rescuer: str = ""


class Struggle(SharedPanel):
    kind = "stonetop.struggle"
    version = 4

    group: str
    how: MoveOptions
    efforts: dict[str, Effort] = {}

    @property
    def subjects(self) -> list[str]:
        named = [key for one in self.efforts.values() for key in one.roll.named]
        return [*self.characters, *self.efforts, *named]

    def obstacle(self, turn: Turn) -> str:
        return why_over_for_group(turn, self, self.group)

    def can_revert(self, before: Self, after: Self) -> bool:
        """Each one's effort stands alone, until a rescue ties it to another's."""
        old, new = before.efforts, after.efforts
        touched = [key for key in old | new if old.get(key) != new.get(key)]
        spent = {one.rescuer for one in self.efforts.values()}
        free = {"", _SCENE, *self.rescuers()}
        return all(
            self.efforts.get(key) == new.get(key)
            and key not in spent
            and (key not in old or old[key].rescuer in free)
            for key in touched
        )

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.efforts = {key: one for key, one in self.efforts.items() if key not in erased_user.sheets}
        for effort in self.efforts.values():
            effort.roll.forget(erased_user)
            effort.rescuer = _SCENE if effort.rescuer in erased_user.sheets else effort.rescuer

    # The rule

    def waiting(self, turn: Turn) -> list[Sheet]:
        return [who for who in party(turn, self.group) if who.id not in self.efforts]

    def roll_for(self, turn: Turn, who: Sheet, how: MoveOptions) -> None:
        if who not in self.waiting(turn):
            raise Refusal(f"{who.name} has rolled already, or is not in this struggle.")
        roll = roll_move(turn, who, MOVE, how, [])
        roll.follow_through(turn, [])
        roll.note_names(turn)
        self.efforts[who.id] = Effort(roll=roll)

    def in_a_spot(self) -> list[str]:
        return [key for key, one in self.efforts.items() if one.roll.tier is Tier.MISS and not one.rescuer]

    def rescuers(self) -> list[str]:
        """Each 10+ gets one person out."""
        busy = [one.rescuer for one in self.efforts.values()]
        return [key for key, one in self.efforts.items() if one.roll.tier is Tier.STRONG and key not in busy]

    def rescue(self, turn: Turn, key: str) -> None:
        if key not in self.in_a_spot():
            raise Refusal("They are no longer in a spot.")
        # A GM may act for anyone, but their own say-so spends nobody else's 10+.
        free = [turn.campaign.get(Sheet, one) for one in self.rescuers()]
        able = [
            who.id for who in free if (who.owner == turn.actor.id if turn.is_gm else turn.may_act_for(who))
        ]
        if not able and not turn.is_gm:
            raise Refusal(
                "A rescue takes a 10+ of your own that has not rescued anyone yet, or the GM's say-so."
            )
        effort = self.efforts[key]
        effort.rescuer = able[0] if able else _SCENE
        effort.roll.decline_xp(turn)
        if turn.campaign.find(Hero, effort.rescuer) and (saved := turn.campaign.find(Hero, key)):
            effort.roll.record(*using.at_moment(turn, saved, "rescue"))

    # The panel

    def _line(self, turn: Turn, key: str, names: dict[str, str]) -> str:
        effort = self.efforts[key]
        fate = MOVE.says(effort.roll.tier)
        if effort.rescuer:
            fate = f"rescued by {names.get(effort.rescuer, 'the turn of events')}, so no XP"
        elif saved := [
            names.get(other, "someone") for other, one in self.efforts.items() if one.rescuer == key
        ]:
            fate = f"got {saved[0]} out of a spot"
        return dotted(
            f"{bold(names.get(key, 'Someone'))}: {effort.roll.working()}",
            *map(italic, effort.roll.modifiers.describe_causes(turn)),
            fate[0].lower() + fate[1:].removesuffix("."),
            *in_lines(turn, effort.roll.log),
        )

    def show(self, turn: Turn) -> Card:
        names, waiting = _names(turn), self.waiting(turn)
        controls: list[Control] = []
        if any(not who.follower for who in waiting):
            controls += [
                self.button(stat, stat, "primary" if self.how.stat in (None, stat) else "secondary")
                for stat in STATS
            ]
        open_ = {key: effort.roll for key, effort in self.efforts.items() if not effort.rescuer}
        boosts = {
            f"{boost}:{key}": clip(f"{label}: {names[key]}", 80)
            for key, roll in open_.items()
            for boost, label in roll.button_labels(turn).items()
        }
        if waiting or boosts or self.in_a_spot():  # Adjust alone does not keep the panel open
            adjustments = {f"{ADJUST}:{key}": f"Adjust: {names[key]}" for key in open_}
        else:
            adjustments = {}
        menus = {
            "other": ("Roll for a follower, or someone else", [Option(who.id, who.name) for who in waiting]),
            "rescue": (
                "Get someone out of a spot" if self.rescuers() else "GM: events get someone out of a spot",
                [Option(key, names.get(key, "Someone")) for key in self.in_a_spot()],
            ),
            "boost": ("Improve or adjust a roll", options_of(boosts | adjustments)),
        }
        offered = [
            self.menu(asks, action, options[:MENU_SIZE])
            for action, (asks, options) in menus.items()
            if options
        ]
        if offered:
            room = 5 * (5 - len(offered)) - len(controls) - len(["Done", "Start afresh", "Undo"])
            moves = [(action, label) for action, label in boosts.items() if action.startswith(USE)][:room]
            controls += [self.button(label, action, "success") for action, label in moves]
            controls += [self.button("Done", "done", "success"), *offered]

        approach = f"The approach calls for {self.how.stat}." if self.how.stat else "Agree on an approach."
        untroubled = not waiting and all(one.roll.tier for one in self.efforts.values())
        return Card(
            group_title(MOVE.name, self.group),
            [
                "" if self.efforts else f"{approach} Each of you presses the stat that suits.",
                *(self._line(turn, key, names) for key in self.efforts),
                f"Yet to roll: {listing(who.name for who in waiting)}." if waiting else "",
            ],
            footer="A good time to Keep Company."
            if untroubled
            else "Those in the struggle cannot Aid each other.",
            tone=Tone.MIXED if self.in_a_spot() else Tone.PLAIN if waiting else Tone.GOOD,
            controls=controls,
        )

    def afresh(self, turn: Turn, options: str) -> Card:
        return struggle(turn, turn.group(self.group), _read(options))

    def carry_on(self, turn: Turn) -> Card:
        turn.subjects.update(self.subjects, (who.id for who in self.waiting(turn)))
        card = self.show(turn)
        if not card.controls:
            self.close(turn)
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        action, _, key = answer.action.partition(":")
        if action in STATS:
            mine = [who for who in turn.own(Sheet) if who.group == self.group]
            if not mine:
                raise Refusal("You have no character in this struggle. The menu rolls for someone else.")
            who = next((who for who in mine if who.id not in self.efforts), mine[0])
            self.roll_for(turn, who, self.how.model_copy(update={"stat": action}))
        elif action == "other":
            return self._side_panel(turn, self._theirs(turn, answer.values[0]))
        elif action == "roll":
            who = self._theirs(turn, key)
            if (way := self._ways(who).get(answer.values[0])) is None:
                raise Refusal(f"That is no longer on {who.name}'s sheet.")
            self.roll_for(turn, who, self.how.model_copy(update=way))
            if self.show(turn).controls:  # the public panel is redrawn, not posted again
                return Card(
                    dotted(MOVE.name, who.name), [self._line(turn, who.id, _names(turn))], private=True
                )
        elif action == "rescue":
            self.rescue(turn, answer.values[0])
        elif action == "done":
            return self._finish(turn)
        else:
            action, _, key = answer.values[0].partition(":") if action == "boost" else (action, "", key)
            if action == ADJUST:
                return self._adjust(turn, key, answer if answer.action != "boost" else None)
            return self._boost(turn, action, key)
        return self.carry_on(turn)

    def _theirs(self, turn: Turn, key: str) -> Sheet:
        who = turn.campaign.get(Sheet, key)
        turn.require_control(who)
        return who

    def _ways(self, who: Sheet) -> dict[str, dict[str, str]]:
        if not isinstance(who, Follower):
            return {stat: {"stat": stat} for stat in STATS}
        traits = [*who.tags, *who.moves][: MENU_SIZE // 2]
        fits = {f"Fits: {trait}": {"fits": trait} for trait in traits}
        return {"No tag fits": {}, **fits, **{f"Hinders: {trait}": {"hindered": trait} for trait in traits}}

    def _side_panel(self, turn: Turn, who: Sheet) -> Card:
        options = options_of({label: label for label in self._ways(who)})
        both = f"If one tag fits and another hinders, use {code('/order')}." if who.follower else ""
        return Card(
            dotted(MOVE.name, who.name),
            [both],
            controls=[self.menu("Roll with", f"roll:{who.id}", options)],
            private=True,
        )

    def _effort(self, key: str) -> Effort:
        if (effort := self.efforts.get(key)) is None or effort.rescuer:
            raise Refusal("That is no longer open for that roll.")
        return effort

    def _reconsider(self, turn: Turn, key: str, was: Tier) -> None:
        effort, rescued = self.efforts[key], any(one.rescuer == key for one in self.efforts.values())
        effort.roll.require_no_worse_than(was, has_given=rescued)
        effort.roll.note_names(turn)

    def _boost(self, turn: Turn, boost: str, key: str) -> Card:
        effort, then = self._effort(key), list[Card]()
        if not ((offer := effort.roll.offers(turn).get(boost)) and offer.lender):
            self._theirs(turn, key)
        if boost not in effort.roll.button_labels(turn):
            raise Refusal("That is no longer open for that roll.")
        was = effort.roll.tier
        effort.roll.press(turn, boost, then)
        self._reconsider(turn, key, was)
        return replace(self.carry_on(turn), then=then)

    def _adjust(self, turn: Turn, key: str, answer: Answer | None) -> Card:
        who, effort = self._theirs(turn, key), self._effort(key)
        if answer:
            was = effort.roll.tier
            effort.roll.adjust(turn, answer.values[0])
            self._reconsider(turn, key, was)
            if not self.show(turn).controls:
                return self.carry_on(turn)
        title, lines = dotted(MOVE.name, who.name), [self._line(turn, key, _names(turn))]
        return adjust_panel(self, title, lines, effort.roll.ruling_labels(turn), f"{ADJUST}:{key}")

    def _finish(self, turn: Turn) -> Card:
        if not (turn.is_gm or turn.actor.id in self.users):
            raise Refusal("The GM, or whoever opened this struggle, says when it is done.")
        self.close(turn)
        rolls = [self._line(turn, key, _names(turn)) for key in self.efforts]
        return replace(self.show(turn), lines=rolls or ["Called off."], controls=[])
