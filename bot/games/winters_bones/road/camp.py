"""Camp, hospitality and plain rest, for a whole group at once."""

from bot.common.health import cure
from bot.common.panels import SharedPanel
from bot.common.party import group_title
from bot.core import names
from bot.core.card import MENU_SIZE, Card, Control, Option, Section, Tone
from bot.core.erased_user import ErasedUser
from bot.core.events import Spent
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, plural
from bot.core.turn import Turn
from bot.games.winters_bones.characters.resolve import shift_resolve
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear.camp_bill import NIGHTS, NO_TENT, Bill, Night, Stay, reckon
from bot.games.winters_bones.gear.handicraft import light_fire
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.gear.pack import shift, wear
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import GroupOffer
from bot.games.winters_bones.state.world import surroundings, today


def _describe(line: Stay) -> str:
    mouse = line.mouse
    return f"{bold(mouse.name)}: " + dotted(
        line.label,
        f"Resolve {mouse.resolve}/{mouse.max_resolve} + {'d6' if line.night == 'rest' else 'd8'}",
        f"heals {line.cure}" if line.cure else "",
        f"pays {line.pays} of {plural(mouse.supplies, 'supply', 'supplies')}" if line.pays else "",
    )


def rest(turn: Turn, group: str, bill: Bill) -> Card:
    lines = []
    for line in bill.lines:
        mouse = line.mouse
        turn.subjects.add(mouse.id)
        if line.pays:
            turn.note(Spent(who=mouse.id, thing=SUPPLIES, count=line.pays))
        rolled = roll(turn, 1, 6 if line.night == "rest" else 8)
        lines.append(
            f"{bold(mouse.name)}: "
            + dotted(
                line.label,
                str(rolled),
                shift_resolve(turn, mouse, rolled.total),
                cure(mouse.conditions, line.cure) if line.cure else "",
                shift(mouse, SUPPLIES, -line.pays) if line.pays else "",
            )
        )
    lines += [f"{owner.name}'s {wear(turn, tent)}" for owner, tent in bill.tents if tent.breaks]

    campers = [line.mouse for line in bill.lines if line.night != "rest"]
    for mouse in campers:
        mouse.camp_day = today(turn, group)
    controls = light_fire(turn, group)
    return Card(group_title("Camp" if campers else "Rest", group), lines, tone=Tone.GOOD, controls=controls)


def make_camp(turn: Turn, group: str) -> Card:
    mice = turn.members(Mouse, group)
    panel = CampPanel(
        characters=[mouse.id for mouse in mice], users=[turn.actor.id], slot=f"camp:{group}", group=group
    )
    return panel.call(turn)


class CampPanel(GroupOffer, SharedPanel):
    kind = "winters-bones.camp"
    draft = True
    lapsed = f"That camp was to be made {{when}}. Make another with {code('/camp')}."

    wishes: dict[str, Night] = {}  # by mouse; the rest camp if they can
    cures: dict[str, str] = {}
    shown: list[str] = []  # the bill as it was last posted

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.wishes = {key: night for key, night in self.wishes.items() if key not in erased_user.sheets}
        self.cures = {key: name for key, name in self.cures.items() if key not in erased_user.sheets}
        self.shown = []

    def _bill(self, turn: Turn) -> Bill:
        if not (mice := turn.members(Mouse, self.group)):
            raise Refusal(f"Nobody is left in that group. Start again with {code('/camp')}.")
        return reckon(turn, mice, self.wishes, self.cures)

    def present(self, turn: Turn, notice: str = "") -> Card:
        """Show the bill, and remember that it was the one shown."""
        bill = self._bill(turn)
        self.shown = [_describe(line) for line in bill.lines]
        self.characters = [line.mouse.id for line in bill.lines]
        card = self.show(turn)
        card.lines.insert(0, notice)
        return card

    def afresh(self, turn: Turn, options: str) -> Card:
        return make_camp(turn, turn.group(self.group))

    def show(self, turn: Turn) -> Card:
        bill, here = self._bill(turn), surroundings(turn, self.group)
        unsheltered = any(line.lacks == NO_TENT for line in bill.lines)
        advice = [
            "Camping takes one unbroken tent for every four mice." if unsheltered else "",
            "There are lodgings here: choose Hospitality, at the GM's price."
            if here and here.settlement
            else "",
        ]
        total = plural(sum(line.pays for line in bill.lines), "supply", "supplies")
        return Card(
            group_title("Making camp", self.group),
            [_describe(line) for line in bill.lines],
            sections=[Section("The bill", [dotted(total, plural(len(bill.tents), "tent")), *advice])],
            controls=[
                self.menu("Change it for everyone", "everyone", _night_options(None)),
                self.button("Rest", "rest", "success"),
                self.button("My line", "mine"),
                self.button("Cancel", "cancel", "secondary"),
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        action, _, mouse_id = answer.action.partition(":")
        picked = "".join(answer.values)
        if action in ("rest", "everyone", "cancel"):
            return self._for_everyone(turn, action, picked)

        bill = self._bill(turn)
        mine = {line.mouse.id: line.mouse for line in bill.lines if turn.may_act_for(line.mouse)}
        active = [mouse.id for mouse in turn.own(Mouse) if mouse.id in mine]
        mouse_id = picked if action == "whose" else mouse_id or next(iter(active or mine), "")
        if mouse_id not in mine:
            raise Refusal("You have no such mouse in this camp.")
        if action == "night":
            self.wishes[mouse_id] = _night(picked)
        elif action == "cure":
            self.cures[mouse_id] = names.choose(picked, mine[mouse_id].conditions, "condition")
        if action in ("night", "cure"):
            self.present(turn)  # the runner redraws the public panel
        return self._line_panel(turn, mine[mouse_id], list(mine.values()))

    def _for_everyone(self, turn: Turn, action: str, night: str) -> Card:
        if not (turn.is_gm or turn.actor.id in self.users):
            raise Refusal(
                "Only whoever opened this camp, or a GM, settles it for everyone. "
                f"Change your own part with {bold('My line')}."
            )
        if action == "cancel":
            self.close(turn)
            return Card(group_title("Making camp", self.group), ["Called off. Nothing has changed."])
        bill = self._bill(turn)
        if action == "everyone":
            self.wishes = {line.mouse.id: _night(night) for line in bill.lines}
            return self.present(turn)
        if [_describe(line) for line in bill.lines] != self.shown:
            return self.present(turn, bold("The sheets have changed. Here is the new bill."))
        self.close(turn)
        return rest(turn, self.group, bill)

    def _line_panel(self, turn: Turn, mouse: Mouse, mine: list[Mouse]) -> Card:
        line = next(line for line in self._bill(turn).lines if line.mouse is mouse)
        controls: list[Control] = [
            self.menu("The night", f"night:{mouse.id}", _night_options(self.wishes.get(mouse.id, "camp")))
        ]
        if line.cure and len(mouse.conditions) > 1:
            cures = [Option(name, f"Heal {name}", chosen=name == line.cure) for name in mouse.conditions]
            controls.append(self.menu("The condition to heal", f"cure:{mouse.id}", cures))
        others = [Option(other.id, other.name) for other in mine if other is not mouse]
        controls += [
            self.menu("Another mouse", f"whose:{start}", others[start : start + MENU_SIZE])
            for start in range(0, len(others), MENU_SIZE)
        ]
        return Card(f"My line · {mouse.name}", [_describe(line)], controls=controls, private=True)


def _night(typed: str) -> Night:
    return names.resolve(typed, {night: night for night in NIGHTS}, "way to spend the night")


def _night_options(chosen: Night | None) -> list[Option]:
    return [Option(night, label, about, night == chosen) for night, (label, about) in NIGHTS.items()]
