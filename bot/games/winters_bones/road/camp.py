"""Camp, hospitality and plain rest, for a whole group at once."""

from bot.common.fights.wording import add_working
from bot.common.panels import SharedPanel, waiting_line
from bot.common.party import group_title
from bot.core import items, names
from bot.core.card import MENU_SIZE, Card, Control, Option, Section, Tone
from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.cards import lines_by_change
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.camp_bill import (
    CAMP_COST,
    Bill,
    Lack,
    Night,
    Stay,
    work_out_bill,
)
from bot.games.winters_bones.gear.handicraft import offer_campfire
from bot.games.winters_bones.road.camp_care import doubts_about, mice_to_spare
from bot.games.winters_bones.road.nights import spend_night
from bot.games.winters_bones.road.travel import road_controls
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import GroupOffer, scene_of
from bot.games.winters_bones.state.world import HouseRules, surroundings, today

_NIGHT_NAMES: dict[Night, str] = {"camp": "Camp", "hospitality": "Hospitality", "rest": "Plain rest"}
_NIGHT_DESCRIPTIONS: dict[Night, str] = {
    "camp": "3 supplies and a tent place: d8 Resolve, and a condition healed",
    "hospitality": "As good as camp, for whatever the host asks",
    "rest": "Free: d6 Resolve",
}
_NIGHT_VERBS: dict[Night, str] = {"camp": "camped", "hospitality": "lodged", "rest": "rested"}
_LACKS: dict[Lack, str] = {"tent": "no tent place", "supplies": "too few supplies"}


def make_camp(turn: Turn, group: str) -> Card:
    panel = CampPanel(
        characters=[mouse.id for mouse in turn.members(Mouse, group)],
        users=[turn.actor.id],
        slot=f"camp:{group}",
        scene=scene_of(turn, group),
        group=group,
    )
    return panel.call(turn)


def rest(turn: Turn, group: str, bill: Bill) -> Card:
    """Spend the night as a bill says."""
    changes = []
    working = []
    for stay in bill.stays:
        rolled = roll(turn, 1, stay.resolve_die)
        working.append(f"{stay.mouse.name}: {dotted(_describe_night(stay), str(rolled))}")
        changes.append((stay.mouse.name, spend_night(turn, stay, rolled.total)))
    lines = lines_by_change(changes)
    for owner, tent in bill.tents:
        if tent.breaks:
            rolled = pack.roll_for_breakage(turn, owner, tent)
            working.append(f"{owner.name}'s {pack.describe_breakage(tent, rolled)}")
            if rolled.total == 1:
                lines.append(f"{owner.name}'s {tent.name} {bold('breaks')}.")
    for pitched in bill.tents:
        items.restack(pitched.owner.items)  # a tent that broke has been split off its line

    heading = "Rest"
    for stay in bill.stays:
        if stay.is_sheltered:
            stay.mouse.camp_day = today(turn, group)
            heading = "Camp"
    counts = [f"{len(stays)} {_NIGHT_VERBS[night]}" for night, stays in _stays_by_night(bill).items()]
    card = Card(group_title(heading, group), lines, outcome=", ".join(counts), tone=Tone.GOOD)
    card.controls = [*offer_campfire(turn, group), *road_controls(turn, group)]
    add_working(card, working)
    return card


def _stays_by_night(bill: Bill) -> dict[Night, list[Stay]]:
    """The stays of each kind of night that any mouse has, with the campers first."""
    stays_by_night = {}
    for night in _NIGHT_NAMES:
        stays = [stay for stay in bill.stays if stay.night == night]
        if stays:
            stays_by_night[night] = stays
    return stays_by_night


def _describe_night(stay: Stay) -> str:
    if stay.lacks:
        return f"{_NIGHT_NAMES[stay.night]} ({_LACKS[stay.lacks]})"
    return _NIGHT_NAMES[stay.night]


def _describe_terms(turn: Turn, stay: Stay) -> str:
    """What the bill says of one mouse, besides the kind of night."""
    mouse = stay.mouse
    parts = [f"Resolve {mouse.resolve}/{mouse.max_resolve}"]
    if stay.lacks:
        parts.append(_LACKS[stay.lacks])
    if stay.is_spared:
        parts.append("needs no rest")
    if stay.cure:
        parts.append(f"heals {stay.cure}")
    if stay.pays:
        payment = f"pays {stay.pays} of {mouse.supplies}"
        paid_for_friends = stay.pays
        if stay.night == "camp":
            paid_for_friends -= CAMP_COST
        if paid_for_friends > 0 and turn.campaign.one(HouseRules).camp_cost == "each":
            payment += f", {paid_for_friends} for friends"
        parts.append(payment)
    return dotted(*parts)


def _bill_sections(turn: Turn, bill: Bill) -> list[Section]:
    sections = []
    for night, stays in _stays_by_night(bill).items():
        title = dotted(_NIGHT_NAMES[night], f"d{stays[0].resolve_die} Resolve")
        if night == "camp":
            title = dotted(title, plural(len(bill.tents), "tent"))
        lines = [f"{stay.mouse.name}: {_describe_terms(turn, stay)}" for stay in stays]
        sections.append(Section(title, lines))
    return sections


def _bill_total(bill: Bill) -> str:
    supplies = sum(stay.pays for stay in bill.stays)
    if not supplies:
        return "No supplies needed"
    carried = sum(stay.mouse.supplies for stay in bill.stays)
    return f"{supplies} of {plural(carried, 'supply', 'supplies')}"


class ShownStay(Model):
    """The figures that the bill showed for one mouse."""

    mouse: str  # the mouse's id
    night: Night
    resolve: int
    max_resolve: int
    cure: str | None
    pays: int
    out_of: int  # the mouse's supplies; 0 for a mouse that pays nothing, as the bill then leaves them out


def _supplies_shown(stay: Stay) -> int:
    if stay.pays:
        return stay.mouse.supplies
    return 0


def _figures_on(bill: Bill) -> list[ShownStay]:
    return [
        ShownStay(
            mouse=stay.mouse.id,
            night=stay.night,
            resolve=stay.mouse.resolve,
            max_resolve=stay.mouse.max_resolve,
            cure=stay.cure,
            pays=stay.pays,
            out_of=_supplies_shown(stay),
        )
        for stay in bill.stays
    ]


class CampPanel(GroupOffer, SharedPanel):
    """The bill for a night. Each player can change their own line, and whoever called the camp settles it.

    The public card has the actions `rest`, `everyone`, `cancel` and `mine`. `mine` opens a private card about
    one mouse, with the menus `night:<mouse id>`, `cure:<mouse id>` and `whose`, which picks another mouse.
    """

    kind = "winters-bones.camp"
    draft = True
    lapsed = f"That camp was to be made {{when}}. Make another with {code('/camp')}."
    side_menus = frozenset({"night", "cure", "whose"})

    usual_night: Night = "camp"  # for each mouse that has no wish of its own
    usual_night_is_chosen: bool = False  # until then, a mouse that needs no rest may be spared the cost
    wishes: dict[str, Night] = {}  # the night that was chosen on a mouse's own line, by mouse id
    cures: dict[str, str] = {}  # the condition that each mouse chose to heal, by mouse id
    shown: list[ShownStay] = []  # the bill as it was last posted, so that nobody settles an unseen bill
    has_warned: bool = False  # whether the bill, as it was last posted, had doubts about the rest

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        for mouse_id in erased_user.sheets:
            self.wishes.pop(mouse_id, None)
            self.cures.pop(mouse_id, None)
        self.shown = []

    def afresh(self, turn: Turn, options: str) -> Card:
        return make_camp(turn, turn.group(self.group))  # `turn.group` refuses an actor from another group

    def present(self, turn: Turn) -> Card:
        self._remember_bill(turn)
        return self.show(turn)

    def show(self, turn: Turn) -> Card:
        return self._card(turn)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        action, _, mouse_id = answer.action.partition(":")
        picked = "".join(answer.values)
        if action in ("rest", "everyone", "cancel"):
            return self._answer_for_everyone(turn, action, picked)

        if action == "whose":
            mouse_id = picked  # what follows `whose:` is no mouse's id, and only tells several menus apart
        mouse = self._actors_mouse(turn, mouse_id)
        if action == "night":
            self.wishes[mouse.id] = _read_night(picked)
        elif action == "cure":
            self.cures[mouse.id] = names.choose(picked, mouse.conditions, "condition")
        if action in ("night", "cure"):
            self._remember_bill(turn)  # the runner redraws the public panel
        return self._line_panel(turn, mouse)

    def _bill(self, turn: Turn) -> Bill:
        mice = turn.members(Mouse, self.group)
        if not mice:
            raise Refusal(f"Nobody is left in that group. Start again with {code('/camp')}.")
        nights = {mouse.id: self._night_wished_by(mouse) for mouse in mice}
        spared = []
        if not self.usual_night_is_chosen:
            spared = mice_to_spare(turn, self.group, self.wishes)
        for mouse in spared:
            nights[mouse.id] = "rest"
        bill = work_out_bill(turn, mice, nights, self.cures)
        for mouse in spared:
            bill.stay_of(mouse).is_spared = True
        return bill

    def _night_wished_by(self, mouse: Mouse) -> Night:
        return self.wishes.get(mouse.id, self.usual_night)

    def _remember_bill(self, turn: Turn) -> None:
        bill = self._bill(turn)
        self.shown = _figures_on(bill)
        self.has_warned = bool(doubts_about(turn, self.group, bill))
        self.characters = [stay.mouse.id for stay in bill.stays]

    def _card(self, turn: Turn, notice: str = "") -> Card:
        bill = self._bill(turn)
        lines = []
        if notice:
            lines.append(bold(notice))
        rest_button = self.button("Rest", "rest", "success")
        doubts = doubts_about(turn, self.group, bill)
        if doubts:
            lines += [f"⚠ {doubt}" for doubt in doubts]
            rest_button = self.button("Rest anyway", "rest", "danger")
        return Card(
            group_title("Making camp", self.group),
            lines,
            outcome=_bill_total(bill),
            sections=_bill_sections(turn, bill),
            footer=waiting_line(self._who_can_settle(turn), "press Rest", "or"),
            hint=self._advice(turn, bill),
            controls=[
                self.menu("Change it for everyone", "everyone", _night_options(chosen=None)),
                rest_button,
                self.button("My line", "mine"),
                self.button("Cancel", "cancel", "secondary"),
            ],
        )

    def _who_can_settle(self, turn: Turn) -> list[str]:
        """The mouse of each player who called this camp, and then the GM."""
        settlers = []
        for user_id in self.users:
            mice_here = [mouse for mouse in turn.played_by(Mouse, user_id) if mouse.group == self.group]
            if mice_here:
                settlers.append(mice_here[0].name)
        return [*settlers, "the GM"]

    def _advice(self, turn: Turn, bill: Bill) -> str:
        here = surroundings(turn, self.group)
        if here and here.settlement:
            return (
                f"There are lodgings here. Pay for them in {code('/shop')}, or choose Hospitality as a guest."
            )
        if any(stay.is_spared for stay in bill.stays):
            return (
                "Supplies are low, so a mouse camps only if it needs rest. To craft or repair, choose Camp."
            )
        if any(stay.lacks == "tent" for stay in bill.stays):
            return f"A whole tent sleeps four. {code('/item edit field:Kind')} makes an item count as a tent."
        return ""

    def _answer_for_everyone(self, turn: Turn, action: str, picked: str) -> Card:
        if not turn.is_gm and turn.actor.id not in self.users:
            raise Refusal(
                "Only whoever opened this camp, or a GM, settles it for everyone. "
                f"Change your own part with {bold('My line')}."
            )
        if action == "cancel":
            self.close(turn)
            return Card(group_title("Making camp", self.group), ["Called off. Nothing has changed."])
        if action == "everyone":
            return self._change_usual_night(turn, _read_night(picked))
        bill = self._bill(turn)
        if _figures_on(bill) != self.shown:
            self._remember_bill(turn)
            return self._card(turn, notice="The sheets have changed. Here is the new bill.")
        if doubts_about(turn, self.group, bill) and not self.has_warned:
            self._remember_bill(turn)
            return self._card(turn)
        self.close(turn)
        return rest(turn, self.group, bill)

    def _change_usual_night(self, turn: Turn, night: Night) -> Card:
        """Change the night for every mouse, except where another player's mouse has a wish of its own."""
        self.usual_night = night
        self.usual_night_is_chosen = True
        keeping_their_wish = []
        for mouse in turn.members(Mouse, self.group):
            if mouse.owner == turn.actor.id:
                self.wishes.pop(mouse.id, None)
            elif self._night_wished_by(mouse) != night:
                keeping_their_wish.append(mouse.name)
        self._remember_bill(turn)
        if keeping_their_wish:
            return self._card(turn, notice=f"Kept as chosen with My line: {listing(keeping_their_wish)}.")
        return self._card(turn)

    def _actors_mice(self, turn: Turn) -> list[Mouse]:
        """The mice in this camp that the actor may act for."""
        return [stay.mouse for stay in self._bill(turn).stays if turn.may_act_for(stay.mouse)]

    def _actors_mouse(self, turn: Turn, mouse_id: str) -> Mouse:
        """The mouse with `mouse_id`, among the mice in this camp that the actor may act for.

        If `mouse_id` is empty, the actor's own mouse is chosen, or else the first mouse that the actor may
        act for.
        """
        allowed = self._actors_mice(turn)
        if mouse_id:
            candidates = [mouse for mouse in allowed if mouse.id == mouse_id]
        else:
            candidates = [mouse for mouse in turn.own(Mouse) if mouse in allowed] + allowed
        if not candidates:
            raise Refusal("You have no such mouse in this camp.")
        return candidates[0]

    def _line_panel(self, turn: Turn, mouse: Mouse) -> Card:
        """The private card on which a player changes one mouse's line."""
        stay = self._bill(turn).stay_of(mouse)
        chosen_night = self._night_wished_by(mouse)
        if stay.is_spared:
            chosen_night = stay.night
        nights = _night_options(chosen=chosen_night)
        controls: list[Control] = [self.menu("The night", f"night:{mouse.id}", nights)]
        if stay.cure and len(mouse.conditions) > 1:
            cures = [Option(name, f"Heal {name}", chosen=name == stay.cure) for name in mouse.conditions]
            controls.append(self.menu("The condition to heal", f"cure:{mouse.id}", cures))
        others = [Option(other.id, other.name) for other in self._actors_mice(turn) if other is not mouse]
        for start in range(0, len(others), MENU_SIZE):
            controls.append(self.menu("Another mouse", f"whose:{start}", others[start : start + MENU_SIZE]))
        return Card(
            f"My line · {mouse.name}",
            [_describe_terms(turn, stay)],
            outcome=dotted(_NIGHT_NAMES[stay.night], f"d{stay.resolve_die} Resolve"),
            controls=controls,
            private=True,
        )


def _read_night(picked: str) -> Night:
    return names.resolve(picked, {night: night for night in _NIGHT_NAMES}, "way to spend the night")


def _night_options(chosen: Night | None) -> list[Option]:
    return [
        Option(night, name, _NIGHT_DESCRIPTIONS[night], chosen=night == chosen)
        for night, name in _NIGHT_NAMES.items()
    ]
