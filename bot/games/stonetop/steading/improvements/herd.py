"""The Herd of Horses. Its size is kept among the assets, where Requisition and `/steading set` find it."""

from bot.core import limits, names
from bot.core.dice.source import roll_dice
from bot.core.text import bold, change, code, dotted, faces
from bot.core.turn import Turn
from bot.games.stonetop.results import Result, in_one_line
from bot.games.stonetop.steading.amounts import ONE_D4, RolledAmount, roll_amount
from bot.games.stonetop.steading.stats import SurplusChanged, add_surplus
from bot.games.stonetop.steading_state import Loan, Steading

# The three ages. Each is also the name of the asset that counts the animals of that age.
HORSE = "Horse"
YEARLING = "Yearling"
FOAL = "Foal"
_LISTED_ASSETS = {HORSE: HORSE, "Draft horse": HORSE, YEARLING: YEARLING, FOAL: FOAL}  # the age of each

NEW_HERD = 12  # horses
FED_BY_ONE_SURPLUS = 6  # animals, for a winter
_MOST_DICE_OF_LOSSES = 100


# Counting


def _age_of(steading: Steading, asset: str) -> str | None:
    """The age of the animals that an asset counts, or None if the asset is no part of the herd.

    The asset's whole name must be listed here or by the GM, though it may be a plural.
    """
    names_with_ages = [
        *_LISTED_ASSETS.items(),
        *((name, HORSE) for name in steading.counted_as_horses),
        *((name, YEARLING) for name in steading.counted_as_yearlings),
        *((name, FOAL) for name in steading.counted_as_foals),
    ]
    for name, age in names_with_ages:
        if names.same(name, asset):
            return age
    return None


def _assets_of_age(steading: Steading, age: str) -> list[str]:
    return [asset for asset in steading.assets if _age_of(steading, asset) == age]


def head_count(steading: Steading, age: str = HORSE) -> int:
    """How many animals of an age the steading owns, whether they are at home or out."""
    return sum(steading.assets[asset] for asset in _assets_of_age(steading, age))


def is_half_or_less(steading: Steading, wanted: list[Loan]) -> bool:
    """Whether a Requisition asks for horses, and leaves at least half of the grown horses at home."""
    horse_assets = _assets_of_age(steading, HORSE)
    asked_for = sum(loan.count for loan in wanted if loan.asset in horse_assets)
    out_already = sum(loan.count for loan in steading.loans if loan.asset in horse_assets)
    return asked_for > 0 and 2 * (asked_for + out_already) <= head_count(steading)


class HerdRecounted(Result):
    kind = "herd recounted"

    age: str
    before: int
    after: int

    def words(self, turn: Turn) -> str:
        if not self.before and not self.after:
            return ""
        return change(f"{self.age}s", self.before, self.after)


def _recount(steading: Steading, age: str, count: int) -> HerdRecounted:
    """Set the number of animals of an age. If several assets counted them, those assets become one."""
    before = head_count(steading, age)
    after = min(count, limits.NUMBER)
    assets = _assets_of_age(steading, age)
    new_name = age
    if len(assets) == 1:
        new_name = assets[0]
    _replace_assets(steading, assets, new_name, after)
    return HerdRecounted(age=age, before=before, after=after)


def _replace_assets(steading: Steading, old_names: list[str], new_name: str, count: int) -> None:
    """Put one asset in the place of several, in the list of assets and in the loans."""
    assets = {}
    for name, held in steading.assets.items():
        if name in old_names:
            assets[new_name] = count  # takes the position of the first asset that is replaced
        else:
            assets[name] = held
    assets[new_name] = count
    steading.assets = {name: held for name, held in assets.items() if held}

    for loan in steading.loans:
        if loan.asset in old_names:
            loan.asset = new_name


# Founding the herd, and losing horses


class HerdFounded(Result):
    kind = "herd founded"

    horses: HerdRecounted

    def words(self, turn: Turn) -> str:
        return f"{self.horses.words(turn)}. {code('/steading set field:assets')} changes that."


def found_herd(steading: Steading) -> HerdFounded:
    """A herd starts with at least a dozen horses, among which are those that the steading has already."""
    before = head_count(steading)
    if before < NEW_HERD:
        _replace_assets(steading, _assets_of_age(steading, HORSE), HORSE, NEW_HERD)
    return HerdFounded(horses=HerdRecounted(age=HORSE, before=before, after=head_count(steading)))


def lose_horses(steading: Steading, lost: int) -> list[HerdRecounted]:
    """Grown horses are lost first, and then yearlings."""
    grown = head_count(steading, HORSE)
    yearlings = head_count(steading, YEARLING)
    recounts = [_recount(steading, HORSE, max(grown - lost, 0))]
    yearlings_lost = lost - grown
    if yearlings_lost > 0:
        recounts.append(_recount(steading, YEARLING, max(yearlings - yearlings_lost, 0)))
    return recounts


# Summer and winter


class HerdBred(Result):
    kind = "herd bred"

    born: RolledAmount
    recounts: list[HerdRecounted]

    def words(self, turn: Turn) -> str:
        return dotted(self.working(turn), in_one_line(turn, self.recounts))

    def working(self, turn: Turn) -> str:
        return f"{bold('Herd of Horses')}: {self.born.words(turn)} born"


def breed(turn: Turn) -> HerdBred:
    """As summer begins, each animal grows a year older, and 1d4+Fortunes foals are born."""
    steading = turn.campaign.one(Steading)
    grown = head_count(steading, HORSE)
    yearlings = head_count(steading, YEARLING)
    foals = head_count(steading, FOAL)
    born = roll_amount(turn, ONE_D4, [("Fortunes", steading.fortunes)])
    recounts = [
        _recount(steading, HORSE, grown + yearlings),
        _recount(steading, YEARLING, foals),
        _recount(steading, FOAL, born.total),
    ]
    return HerdBred(born=born, recounts=recounts)


class HerdFed(Result):
    kind = "herd fed"

    mouths: int
    need: int
    surplus: SurplusChanged
    loss_dice: list[int] = []  # a d6 for each Surplus that the herd went without
    recounts: list[HerdRecounted] = []

    def words(self, turn: Turn) -> str:
        return dotted(self.working(turn), self.surplus.words(turn), in_one_line(turn, self.recounts))

    def working(self, turn: Turn) -> str:
        parts = [f"{bold('Herd of Horses')}: {self.mouths} eat {self.need} Surplus"]
        if self.loss_dice:
            parts.append(bold(f"{len(self.loss_dice)} short"))
            parts.append(f"{len(self.loss_dice)}d6 {faces(self.loss_dice)} lost")
        return dotted(*parts)


def feed(turn: Turn) -> HerdFed:
    """As winter begins, the horses and yearlings eat. Each Surplus that is missing costs 1d6 of them."""
    steading = turn.campaign.one(Steading)
    mouths = head_count(steading, HORSE) + head_count(steading, YEARLING)
    need = mouths // FED_BY_ONE_SURPLUS
    missing = min(need - steading.surplus, _MOST_DICE_OF_LOSSES)
    fed = HerdFed(mouths=mouths, need=need, surplus=add_surplus(steading, -need))
    if missing > 0:
        fed.loss_dice = roll_dice(turn.dice, missing, 6)
        fed.recounts = lose_horses(steading, sum(fed.loss_dice))
    return fed
