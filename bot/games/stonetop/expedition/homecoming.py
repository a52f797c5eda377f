"""The card for coming home: Return Triumphant, and whether the borrowed assets came back safely."""

from bot.common.panels import waiting_line
from bot.common.party import group_title
from bot.core.card import GM_NOTES, Card, Control, Row, Shortcut, Tone
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer, Prompt
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.expedition import onward
from bot.games.stonetop.expedition.arrival import KeptAtHome, PackedWithoutOwning, arrive_home
from bot.games.stonetop.expedition.next_steps import next_steps
from bot.games.stonetop.members import party
from bot.games.stonetop.results import AnyResult, Result, without_erased
from bot.games.stonetop.scenes import Scene, Waiting, why_over
from bot.games.stonetop.steading.stats import lose_fortunes, set_stat
from bot.games.stonetop.steading_state import Loan, Steading

_MOST_LOANS_SHOWN = 12  # as buttons, which leaves room for the card's other buttons


def come_home(turn: Turn, group: str, triumphant: bool = False, *, confirmed: bool = False) -> Card:
    """`confirmed` says that a second triumph, with no expedition since the first, is really meant."""
    everyone = party(turn, group)
    has_had_triumph = any(who.triumphed and not who.afield for who in everyone)
    if triumphant and has_had_triumph and not confirmed:
        question = TriumphAgain(group=group, users=[turn.actor.id], slot=f"stonetop.triumph:{turn.actor.id}")
        return question.open(turn).show(turn)

    waiting = Waiting(turn)
    results = arrive_home(turn, group, triumphant=triumphant)
    homecoming = _homecoming_of(turn, group)
    homecoming.characters = [who.id for who in everyone]
    homecoming.triumphant = triumphant
    homecoming.log = results
    if triumphant:
        homecoming.add_triumph(turn)
    card = homecoming.carry_on(turn)
    card.lines.append(waiting.lapsed())
    return card


def _homecoming_of(turn: Turn, group: str) -> "Homecoming":
    """An earlier homecoming that still has questions is used again, so that its card goes on working."""
    earlier = turn.campaign.having(Homecoming, "group", group)
    if earlier:
        return earlier[0]
    return Homecoming(group=group).open(turn)


class TriumphAgain(Prompt):
    """Asks before a second triumph. Several players may each type Return Triumphant for one homecoming."""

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
    """Stays open while it has a question: what a triumph clears, what came back, or what a loss costs."""

    kind = "stonetop.homecoming"
    version = 3

    group: str
    triumphant: bool = False
    log: list[AnyResult] = []  # what has happened, in order
    clearing: int = 0  # the triumphs that wait for a choice of debility
    lost: bool = False  # an asset did not come back, and the GM has yet to say whether that is a disaster
    asked: int = 0  # the assets lost so far; buttons carry this number, so a double click loses only one

    @property
    def optional(self) -> bool:
        return False  # the GM is waiting to hear what came back

    @property
    def subjects(self) -> list[str]:
        return self.characters

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.log = without_erased(self.log, erased_user)

    def loans(self, turn: Turn) -> list[Loan]:
        """What the group had borrowed when it came home, and has not yet accounted for."""
        steading = turn.campaign.one(Steading)
        return [loan for loan in steading.loans if loan.group == self.group and not loan.fresh]

    # Return Triumphant

    def add_triumph(self, turn: Turn) -> None:
        """Clear one of the steading's debilities or, if none is marked, raise Fortunes."""
        debilities = turn.campaign.one(Steading).debilities
        if self.clearing or len(debilities) > 1:
            self.clearing += 1  # the card asks the table which debility to clear
        elif debilities:
            self._clear_debility(turn, debilities[0])
        else:
            self._raise_fortunes(turn)

    def _clear_debility(self, turn: Turn, debility: str) -> None:
        turn.campaign.one(Steading).debilities.remove(debility)
        self.log.append(TriumphClearedDebility(debility=debility))

    def _raise_fortunes(self, turn: Turn) -> None:
        steading = turn.campaign.one(Steading)
        raised = set_stat(steading, "Fortunes", steading.fortunes + 1)
        self.log.append(TriumphRaisedFortunes(fortunes=raised))

    # Borrowed assets

    def _return_assets(self, turn: Turn) -> None:
        steading = turn.campaign.one(Steading)
        returned = self.loans(turn)
        steading.loans = [loan for loan in steading.loans if loan not in returned]
        self.log.append(AssetsReturned(loans=returned))

    def _lose_asset(self, turn: Turn, loan: Loan) -> None:
        """One of the loan's assets is gone, from the loan and from the steading."""
        steading = turn.campaign.one(Steading)
        loan.count -= 1
        if loan.count == 0:
            steading.loans.remove(loan)
        left = steading.assets.get(loan.asset, 0) - 1
        if left > 0:
            steading.assets[loan.asset] = left
        else:
            steading.assets.pop(loan.asset, None)
        self.lost = True
        self.asked += 1
        self.log.append(BorrowedAssetLost(asset=loan.asset))

    def _judge_loss(self, turn: Turn, follow_ups: list[Card], *, is_disaster: bool) -> None:
        turn.require_gm("say whether that is a disaster")
        self.lost = False
        if is_disaster:
            self.log.append(LossWasDisaster(fortunes=lose_fortunes(turn, follow_ups)))
        else:
            self.log.append(LossWasNoDisaster())

    # The card

    def show(self, turn: Turn) -> Card:
        card = Card(group_title("Home", self.group), outcome="Home again", tone=Tone.WARM)
        if self.triumphant:
            card.title = group_title("Return Triumphant", self.group)
            card.outcome = "A triumph!"
        for result in self.log:
            if isinstance(result, KeptAtHome):
                card.details += result.lines(turn)
            else:
                card.lines += result.lines(turn)
        if any(isinstance(result, PackedWithoutOwning) for result in self.log):
            card.hint = f"Gear that was packed but not owned goes back. {code('/item add')} makes it yours."

        if self.clearing:
            card.rows.append(self._triumph_question(turn))
        if self.loans(turn):
            card.rows.append(self._loans_question(turn))
        if self.lost:
            card.rows.append(self._disaster_question())
            card.hint = "Losing a borrowed asset is nearly always a disaster."
        self._offer_next_steps(turn, card)
        card.controls.append(GM_NOTES)
        return card

    def _triumph_question(self, turn: Turn) -> Row:
        steading = turn.campaign.one(Steading)
        if not steading.debilities:  # the debilities have been cleared in some other way since the triumph
            button = self.button("Fortunes +1", f"fortunes:{self.clearing}", "success")
            return Row(bold("No debility is left to clear."), [button])
        buttons: list[Control] = []
        for debility in steading.debilities:
            buttons.append(self.button(f"Clear {debility}", f"clear:{debility}", "success"))
        return Row(bold("Which debility clears?"), buttons)

    def _loans_question(self, turn: Turn) -> Row:
        loans = self.loans(turn)
        buttons: list[Control] = [self.button("All came back", f"back:{self.asked}", "success")]
        for position, loan in enumerate(loans[:_MOST_LOANS_SHOWN]):
            buttons.append(self.button(f"Lost: {loan.asset}", f"lost:{self.asked}:{position}", "danger"))
        return Row(f"{bold('Back safely?')} {_list_loans(loans)}", buttons)

    def _disaster_question(self) -> Row:
        buttons: list[Control] = [
            self.button("Meet with Disaster", "disaster", "danger"),
            self.button("No disaster", "spared", "secondary"),
        ]
        return Row(f"{bold('A disaster?')} {waiting_line(['the GM'])}", buttons)

    def _offer_next_steps(self, turn: Turn, card: Card) -> None:
        """These buttons outlive the prompt, so each names a sheet by which to find the group again."""
        for step, sheets in next_steps(turn, party(turn, self.group)).items():
            card.working.append(f"{step}: {listing(who.name for who in sheets)}.")
            if self.characters:
                card.controls.append(Shortcut(step, "at-home", f"{step}:{self.character_id}"))
        card.controls.append(onward.step_button(turn, self.group, "End of Session", onward.END_SESSION))

    def carry_on(self, turn: Turn) -> Card:
        """The card after this turn's changes. The prompt closes if it has no question left."""
        turn.subjects.update(self.subjects)
        card = self.show(turn)
        if not self.own_controls(card):
            self.close(turn)
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        follow_ups: list[Card] = []
        match answer.action.split(":"):
            case ["clear", debility]:
                self.clearing -= 1
                self._clear_debility(turn, debility)
            case ["fortunes", _]:
                self.clearing -= 1
                self._raise_fortunes(turn)
            case ["back", _]:
                self._return_assets(turn)
            case ["lost", _, position]:
                self._lose_asset(turn, self.loans(turn)[int(position)])
            case ["disaster"]:
                self._judge_loss(turn, follow_ups, is_disaster=True)
            case ["spared"]:
                self._judge_loss(turn, follow_ups, is_disaster=False)
        card = self.carry_on(turn)
        card.then = follow_ups
        return card


def _list_loans(loans: list[Loan]) -> str:
    return listing(str(loan) for loan in loans)


class TriumphClearedDebility(Result):
    kind = "triumph cleared debility"

    debility: str

    def words(self, turn: Turn) -> str:
        return f"{turn.campaign.one(Steading).name} is no longer {self.debility}."


class TriumphRaisedFortunes(Result):
    kind = "triumph raised fortunes"

    fortunes: AnyResult

    def words(self, turn: Turn) -> str:
        return self.fortunes.words(turn)


class AssetsReturned(Result):
    kind = "assets returned"

    loans: list[Loan]

    def words(self, turn: Turn) -> str:
        return f"Back safely: {_list_loans(self.loans)}."


class BorrowedAssetLost(Result):
    kind = "borrowed asset lost"

    asset: str

    def words(self, turn: Turn) -> str:
        return f"Lost: one {self.asset.lower()}."


class LossWasDisaster(Result):
    kind = "loss was disaster"

    fortunes: AnyResult

    def words(self, turn: Turn) -> str:
        return dotted("Disaster", self.fortunes.words(turn))


class LossWasNoDisaster(Result):
    kind = "loss was no disaster"

    def words(self, turn: Turn) -> str:
        return "No disaster comes of it."
