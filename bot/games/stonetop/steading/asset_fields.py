"""The fields of `/steading set` for assets, loans, stashes and the herd."""

from bot.core import fields, names
from bot.core.documents import AWAY, MAIN
from bot.core.fields import Field
from bot.core.items import counted
from bot.core.turn import Turn
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.steading.assets import on_loan
from bot.games.stonetop.steading_state import Loan, Steading


def asset_fields(turn: Turn) -> list[Field]:
    steading = turn.campaign.one(Steading)
    groups_in_play = [group for group in turn.groups() if group != AWAY]
    groups = dict.fromkeys([MAIN, *groups_in_play, *steading.stashes])
    return [
        Field("Assets", lambda: describe_assets(steading), lambda typed: _set_assets(steading, typed)),
        Field("Assets out", lambda: _describe_loans(steading), lambda typed: _set_loans(steading, typed)),
        *(_stash_field(steading, group) for group in groups),
        fields.words("Counted as horses", steading, "counted_as_horses", list(steading.assets)),
        fields.words("Counted as yearlings", steading, "counted_as_yearlings", list(steading.assets)),
        fields.words("Counted as foals", steading, "counted_as_foals", list(steading.assets)),
    ]


def describe_assets(steading: Steading) -> str:
    return ", ".join(counted(name, count) for name, count in steading.assets.items()) or "none"


def _describe_loans(steading: Steading) -> str:
    return ", ".join(str(loan) for loan in steading.loans) or "none"


def _set_assets(steading: Steading, typed: str) -> None:
    steading.assets = _edit_counts(steading.assets, typed, list(steading.assets))


def _set_loans(steading: Steading, typed: str) -> None:
    """Change how many of each asset are out. The loans of an asset whose count stays are left as they are."""
    counts_before = {loan.asset: on_loan(steading, loan.asset) for loan in steading.loans}
    counts_after = _edit_counts(counts_before, typed, list(steading.assets))
    for asset in counts_before | counts_after:
        difference = counts_after.get(asset, 0) - counts_before.get(asset, 0)
        if difference > 0:
            _send_out(steading, asset, difference)
        elif difference < 0:
            _take_back(steading, asset, -difference)


def _send_out(steading: Steading, asset: str, count: int) -> None:
    """If only one group has the asset out, that group gets more. Otherwise the main party takes the asset."""
    loans = [loan for loan in steading.loans if loan.asset == asset]
    borrowing_groups = {loan.group for loan in loans}
    if len(borrowing_groups) != 1:
        loans = [loan for loan in loans if loan.group == MAIN]
    if loans:
        loans[-1].count += count
    else:
        steading.loans.append(Loan(asset=asset, count=count, group=MAIN))


def _take_back(steading: Steading, asset: str, count: int) -> None:
    """Take some of an asset off its loans, starting with the newest loan."""
    for loan in reversed(steading.loans):
        if loan.asset == asset:
            returned = min(loan.count, count)
            loan.count -= returned
            count -= returned
    steading.loans = [loan for loan in steading.loans if loan.count > 0]


def _edit_counts(counts_before: dict[str, int], typed: str, known_names: list[str]) -> dict[str, int]:
    """`2 carts, wagon` replaces a counted list, `+mule` and `-cart` edit it, and `none` empties it."""
    kept_names, edits = fields.list_edits(typed, counts_before)
    counts = {name: counts_before[name] for name in kept_names}
    for is_removal, entry in edits:
        mark = item_names.read_mark(entry)
        if is_removal:
            counts[_name_to_remove(mark.name, list(counts))] -= mark.count
        else:
            name = _known_spelling(mark.name, [*counts, *known_names])
            counts[name] = counts.get(name, 0) + mark.count
    return {name: count for name, count in counts.items() if count > 0}


def _name_to_remove(typed: str, listed_names: list[str]) -> str:
    """The listed name that was typed in full, perhaps as a plural. Refuses anything else."""
    name = item_names.exactly(typed, listed_names)
    if name:
        return name
    return names.exactly(typed, {name: name for name in listed_names}, "asset")


def _known_spelling(typed: str, known_names: list[str]) -> str:
    """`iron plows` means the known `Iron plow`. A new name stays as it was typed."""
    for name in known_names:
        if names.same(name, typed):
            return name
    return typed


def _stash_field(steading: Steading, group: str) -> Field:
    """The steading lists no empty stash, so the field edits a copy of the amount and then saves it."""
    edited = {group: steading.stashes.get(group, 0)}

    def save() -> None:
        stashes = steading.stashes | edited
        steading.stashes = {name: surplus for name, surplus in stashes.items() if surplus}

    label = f"Stash of {group}"
    if group == MAIN:
        label = "Stash"
    return fields.number(label, edited, group, then=save)
