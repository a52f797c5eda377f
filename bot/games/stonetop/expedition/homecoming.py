"""Coming home: marks clear, borrowed assets are accounted for, and perhaps Return Triumphant."""

from bot.common.party import group_title
from bot.core.card import Button, Card, Control, Shortcut, Tone
from bot.core.erased_user import ErasedUser
from bot.core.events import Travelled
from bot.core.prompt import Answer, Prompt
from bot.core.text import bold, code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Moment
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.gear.common_gear import is_common_arm
from bot.games.stonetop.gear.inventory import names_of
from bot.games.stonetop.gear.unpacking import clear_marks, is_theirs_to_keep
from bot.games.stonetop.gear.using import replenish
from bot.games.stonetop.members import called, is_hurt, party
from bot.games.stonetop.scenes import Scene, Waiting, why_over
from bot.games.stonetop.state import Follower, Hero, Member, Sheet
from bot.games.stonetop.steading.assets import bring_home
from bot.games.stonetop.steading.stats import lose_fortunes, set_stat
from bot.games.stonetop.steading_state import Loan, Steading

CONVALESCE, REFILL, LEVEL_UP = "Convalesce", "Refill", "Level Up"


def come_home(turn: Turn, group: str, triumphant: bool = False, *, confirmed: bool = False) -> Card:
    steading, everyone = turn.campaign.one(Steading), party(turn, group)
    if triumphant and not confirmed and any(who.triumphed and not who.afield for who in everyone):
        again = TriumphAgain(group=group, users=[turn.actor.id], slot=f"stonetop.triumph:{turn.actor.id}")
        return again.open(turn).show(turn)

    waiting, days = Waiting(turn), max(who.days_out for who in everyone)
    after = f" after {plural(days, 'day')}" if days else ""
    log = [f"Back in {steading.name}{after}. All marks are cleared."]
    for who in everyone:
        log += _unpack(who, turn.campaign.one(Steading))
        who.triumphed = triumphant or (who.triumphed and not who.afield)
        who.afield, who.days_out, who.hunger, who.came_home = False, 0, 0, turn.campaign.clock
        who.stand_down()
        if isinstance(who, Follower):
            who.paid = False
    if steading.stashes.pop(group, 0):
        log.append("The stash is used up.")
    bring_home(steading, group)
    turn.note(Travelled(group=group, days=0, to=steading.name))

    # Whatever an earlier homecoming still asks is asked again here, and its card goes on working.
    earlier = turn.campaign.having(Homecoming, "group", group)
    home = earlier[0] if earlier else Homecoming(group=group, log=[]).open(turn)
    home.log, home.steps, home.characters = log, [], [who.id for who in everyone]
    home.title = group_title("Return Triumphant" if triumphant else "Home", group)
    home.footer = "If everyone agrees that it is a triumph, show the celebrations." if triumphant else ""
    if triumphant and (home.clearing or len(steading.debilities) > 1):
        home.clearing += 1
    elif triumphant:
        home.log.append(_triumph(turn, steading, next(iter(steading.debilities), None)))
    card = home.carry_on(turn)
    card.lines.append(waiting.lapsed())
    return card


def _unpack(who: Sheet, steading: Steading) -> list[str]:
    """What one member of a group brings home stays with them."""
    members = [body for body in who.bodies if isinstance(body, Member)]
    carried = [*who.gear, *(item for member in members for item in member.gear)]
    for item in carried:
        replenish(item)
    kept = {who.name: clear_marks(who, [])}
    for member in members:
        kept[called(who, member)] = member.gear = [item for item in member.gear if is_theirs_to_keep(item)]
    lines = [f"{bold(name)} keeps {names_of(items)}" for name, items in kept.items() if items]
    if unowned := names_of(item for item in carried if item.unowned and not is_common_arm(item, steading)):
        lines.append(
            f"{bold(who.name)} packed {unowned} without owning it. If it is theirs, {code('/item add')} it."
        )
    return lines


def ails(turn: Turn, who: Sheet) -> bool:
    marked = isinstance(who, Hero) and bool(who.debilities)
    return is_hurt(who) or marked or runs_low(turn, who, "convalesce")


def runs_low(turn: Turn, who: Sheet, moment: Moment = "home") -> bool:
    return any(
        using.can_use(turn, found) for found in applicable_effects(turn, [f"at.{moment}"], Situation(who))
    )


def _next_steps(turn: Turn, everyone: list[Sheet]) -> dict[str, list[str]]:
    """Whom each button is for."""
    return {
        CONVALESCE: [who.name for who in everyone if ails(turn, who)],
        REFILL: [who.name for who in everyone if runs_low(turn, who)],
        LEVEL_UP: [who.name for who in everyone if isinstance(who, Hero) and who.can_level_up],
    }


def _triumph(turn: Turn, steading: Steading, debility: str | None) -> str:
    """Clear a debility; with none marked, Fortunes +1."""
    if debility is None:
        return f"A triumph! {set_stat(steading, 'Fortunes', steading.fortunes + 1).words(turn)}"
    steading.debilities.remove(debility)
    return f"A triumph! {steading.name} is no longer {debility}."


class TriumphAgain(Prompt):
    """Each player may type Return Triumphant for the one homecoming, which counts only once."""

    kind = "stonetop.triumph_again"
    draft = True

    group: str

    def obstacle(self, turn: Turn) -> str:
        return why_over(turn, self, Scene.DAY, [who.id for who in party(turn, self.group)])

    def show(self, turn: Turn) -> Card:
        return Card(
            group_title("Return Triumphant", self.group),
            ["This homecoming has had its triumph, which counts once for everyone. Is this a new one?"],
            controls=[self.button("Another triumph", "again"), self.button("Cancel", "cancel", "secondary")],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "cancel":
            return Card("Return Triumphant", ["Nothing has changed."], private=True)
        return come_home(turn, turn.group(self.group), triumphant=True, confirmed=True)


class Homecoming(Prompt):
    kind = "stonetop.homecoming"
    version = 2

    group: str
    title: str = ""
    footer: str = ""
    log: list[str]
    steps: list[str] = []  # only an earlier release's
    clearing: int = 0  # triumphs that wait for a choice of debility
    lost: bool = False  # an asset did not come back, and the disaster is on offer
    asked: int = 0  # answers so far, so that a double click cannot answer for the next asset

    @property
    def optional(self) -> bool:
        return False  # the GM is waiting to hear what came back

    @property
    def subjects(self) -> list[str]:
        return self.characters

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.log, self.steps = erased_user.all_unnamed(self.log), erased_user.all_unnamed(self.steps)

    def loans(self, turn: Turn) -> list[Loan]:
        return [
            loan for loan in turn.campaign.one(Steading).loans if loan.group == self.group and not loan.fresh
        ]

    def show(self, turn: Turn) -> Card:
        loans, asking = self.loans(turn), []
        controls: list[Control] = []
        if self.clearing:
            debilities = turn.campaign.one(Steading).debilities
            asking.append(
                "A triumph! Clear one of the steading's debilities." if debilities else "A triumph!"
            )
            gains = {f"clear:{name}": f"Clear {name}" for name in debilities}
            gains = gains or {f"fortunes:{self.clearing}": "Fortunes +1"}
            controls += [self.button(label, action, "success") for action, label in gains.items()]
        if loans:
            asking.append(f"Did it all come back safely: {listing(map(str, loans))}?")
            controls.append(self.button("All came back", f"back:{self.asked}", "success"))
            controls += [
                self.button(f"Lost: {loan.asset}", f"lost:{self.asked}:{at}", "danger")
                for at, loan in enumerate(loans[:12])
            ]
        if self.lost:
            asking.append("Losing an asset is nearly always a disaster. The GM decides.")
            controls += [
                self.button("Meet with Disaster", "disaster", "danger"),
                self.button("No disaster", "spared", "secondary"),
            ]
        steps = {label: whom for label, whom in _next_steps(turn, party(turn, self.group)).items() if whom}
        lines = [
            *self.log,
            *map(bold, asking),
            *(f"{label}: {listing(whom)}." for label, whom in steps.items()),
        ]
        controls += [
            Shortcut(label, "at-home", f"{label}:{self.characters[0]}") for label in steps if self.characters
        ]
        return Card(self.title, lines, footer=self.footer, tone=Tone.WARM, controls=controls)

    def carry_on(self, turn: Turn) -> Card:
        turn.subjects.update(self.subjects)
        card = self.show(turn)
        if not any(isinstance(one, Button) for one in card.controls):
            self.close(turn)
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        steading, loans = turn.campaign.one(Steading), self.loans(turn)
        then: list[Card] = []
        match answer.action.split(":"):
            case ["clear" | "fortunes" as gain, debility]:
                self.clearing -= 1
                self.log.append(_triumph(turn, steading, debility if gain == "clear" else None))
            case ["back", _]:
                steading.loans = [loan for loan in steading.loans if loan not in loans]
                self.log.append(f"Back safely: {listing(map(str, loans))}.")
            case ["lost", _, at]:
                self._lose(steading, loans[int(at)])
            case [verdict]:
                turn.require_gm("say whether that is a disaster")
                self.lost = False
                disaster = verdict == "disaster"
                self.log.append(
                    dotted("Disaster", lose_fortunes(turn, then).words(turn))
                    if disaster
                    else "No disaster comes of it."
                )
        card = self.carry_on(turn)
        card.then = then
        return card

    def _lose(self, steading: Steading, loan: Loan) -> None:
        loan.count -= 1
        steading.loans = [one for one in steading.loans if one.count]
        left = steading.assets | {loan.asset: steading.assets.get(loan.asset, 0) - 1}
        steading.assets = {name: count for name, count in left.items() if count > 0}
        self.lost, self.asked = True, self.asked + 1
        self.log.append(f"Lost: one {loan.asset.lower()}.")
