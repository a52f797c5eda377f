"""The steading as a card, and every value on it for `/steading set`."""

from bot.core import fields, limits, names
from bot.core.card import Card, Section
from bot.core.documents import AWAY, MAIN
from bot.core.fields import Field
from bot.core.items import counted
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.debilities import listed_flag
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.state import HIGHEST, LOWEST, HouseRules
from bot.games.stonetop.steading.assets import loan_lines, on_loan
from bot.games.stonetop.steading.calendar import season_named
from bot.games.stonetop.steading.projects import Project
from bot.games.stonetop.steading.stats import DEBILITY_EFFECTS
from bot.games.stonetop.steading_state import (
    AUROCHS,
    FORTIFICATIONS,
    HERD,
    HOUSING,
    INN,
    MILITIA,
    MILL,
    RESOURCES,
    SEASONS,
    SIZES,
    STEADING_DEBILITIES,
    STEADING_STATS,
    TACTICS,
    TREASURY,
    Loan,
    Steading,
)

ADJUSTMENTS = {"Summer yield": "summer_yield", "Harvest yield": "harvest_yield", "Winter need": "winter_need"}
MAX_ADJUSTMENT = 99
_ALSO = {"Defenses": ["defences"], "Fortunes": ["fort"]}  # not Fortifications


def show_steading(turn: Turn) -> Card:
    steading = turn.campaign.one(Steading)

    def figure(stat: str) -> str:
        written, now = getattr(steading, stat.lower()), steading.stat(stat)
        return f"{stat} {signed(written)}" + (f" (counts as {signed(now)})" if now != written else "")

    standing = [
        "Mustered: Defenses +1 this season" if steading.mustered else "",
        "Tor's blessing: +1 to Pull Together this season" if steading.blessed else "",
        "A mill: +1 use in each diamond of supplies" if "a-mill" in steading.sources else "",
        f"A hunt in year {steading.spare_the_aurochs} would wipe out the aurochs"
        if steading.spare_the_aurochs >= steading.year and steading.has(AUROCHS)
        else "",
        *(
            f"{name} {signed(getattr(steading, key))}"
            for name, key in ADJUSTMENTS.items()
            if getattr(steading, key)
        ),
    ]
    under_way = ", ".join(one.name for one in turn.campaign.all(Project))
    return Card(
        dotted(steading.name, steading.size),
        [
            steading.date,
            dotted(bold(figure("Fortunes")), bold(f"Surplus {steading.surplus}")),
            dotted(*map(figure, STEADING_STATS[1:])),
            *(f"{bold(name.capitalize())}: {DEBILITY_EFFECTS.get(name, '')}" for name in steading.debilities),
            *standing,
        ],
        sections=[
            Section(
                "Improvements", [_improvements(steading), f"Under way: {under_way}" if under_way else ""]
            ),
            Section("Resources", [_described(steading.resources, RESOURCES)]),
            Section("Fortifications", [_described(steading.fortifications, FORTIFICATIONS)]),
            Section("Assets", [_assets(steading), *loan_lines(steading)]),
            Section("Treasury", [dotted(*(f"{name} {n}" for name, n in steading.treasury.items() if n))]),
        ],
    )


def _described(held: list[str], details: dict[str, str]) -> str:
    return dotted(*(f"{name} ({details[name]})" if details.get(name) else name for name in held))


def _improvements(steading: Steading) -> str:
    details = {MILITIA: ", ".join(steading.tactics), HOUSING: "on the fields" * steading.built_on_fields}
    built = steading.improvements
    return _described([one.name for one in built], {one.name: details.get(one.id, "") for one in built})


def steading_fields(turn: Turn) -> list[Field]:
    steading = turn.campaign.one(Steading)
    groups = dict.fromkeys([MAIN, *(group for group in turn.groups() if group != AWAY), *steading.stashes])
    return [
        *(
            fields.number(
                stat, steading, stat.lower(), LOWEST, HIGHEST, sign=True, aliases=_ALSO.get(stat, ())
            )
            for stat in STEADING_STATS
        ),
        fields.number("Surplus", steading, "surplus"),
        fields.choice("Size", steading, "size", SIZES),
        fields.words("Debilities", steading, "debilities", STEADING_DEBILITIES, only=True),
        *(listed_flag(name, steading.debilities) for name in STEADING_DEBILITIES),
        Field("Assets", lambda: _assets(steading), lambda typed: _set_assets(steading, typed)),
        Field(
            "Assets out",
            lambda: ", ".join(map(str, steading.loans)) or "none",
            lambda typed: _set_loans(steading, typed),
        ),
        *(_stash_field(steading, group) for group in groups),
        fields.words("Resources", steading, "resources", list(RESOURCES)),
        fields.words("Fortifications", steading, "fortifications", list(FORTIFICATIONS)),
        _mill_field(steading),
        *improvement_fields(steading),
        fields.flag("Mustered", steading, "mustered"),
        fields.flag("Tor's blessing", steading, "blessed"),
        *(
            fields.number(name, steading, key, -MAX_ADJUSTMENT, MAX_ADJUSTMENT, sign=True)
            for name, key in ADJUSTMENTS.items()
        ),
        *(fields.number(name, steading.treasury, name) for name in TREASURY),
        fields.text("Name", steading, "name", limits.NAME, required=True),
        *_calendar_fields(steading),
    ]


def _mill_field(steading: Steading) -> Field:
    """For a mill that is not recorded as an improvement."""

    def put(typed: str) -> None:
        wanted = fields.yes_or_no(typed, "Mill")
        if steading.has(MILL) and not wanted:
            raise Refusal(
                f"The Mill is a recorded improvement. {code('/improvement remove')} strikes it off."
            )
        steading.mill = wanted and not steading.has(MILL)

    return Field(
        "Mill", lambda: "yes" if steading.mill or steading.has(MILL) else "no", put, values=("yes", "no")
    )


def improvement_fields(steading: Steading) -> list[Field]:
    """What improvements keep count of, for those that stand."""
    made = fields.words("Made this season", steading, "made")
    kept = {
        HOUSING: fields.flag("Built on the fields", steading, "built_on_fields"),
        MILITIA: fields.words("Tactics", steading, "tactics", TACTICS, only=True),
        HERD: fields.flag("Half a Surplus over", steading, "half_paid"),
        AUROCHS: fields.number("Year to spare the aurochs", steading, "spare_the_aurochs"),
    }
    seasonal = steading.has(INN) or steading.has(AUROCHS)
    return [*(field for key, field in kept.items() if steading.has(key)), *([made] if seasonal else [])]


def set_steading(turn: Turn, field: str, value: str | None, by: int | None) -> Card:
    turn.require_gm("change the steading")
    line = fields.set_field(steading_fields(turn), field, value, by)
    return Card(dotted("Steading", turn.campaign.one(Steading).name), [line])


def settings(turn: Turn) -> list[Field]:
    return [
        *_calendar_fields(turn.campaign.one(Steading)),
        fields.flag("Count advantage", turn.campaign.one(HouseRules), "count_advantage"),
    ]


def _calendar_fields(steading: Steading) -> list[Field]:
    season = fields.choice("Season", steading, "season", SEASONS)
    return [
        Field(season.name, season.shown, lambda typed: season.put(season_named(typed)), values=SEASONS),
        fields.number("Year", steading, "year", 1),
    ]


def _stash_field(steading: Steading, group: str) -> Field:
    held = {group: steading.stashes.get(group, 0)}

    def keep() -> None:
        steading.stashes = {name: surplus for name, surplus in (steading.stashes | held).items() if surplus}

    return fields.number("Stash" if group == MAIN else f"Stash of {group}", held, group, then=keep)


def _assets(steading: Steading) -> str:
    return ", ".join(counted(name, count) for name, count in steading.assets.items()) or "none"


def _edit_counts(held: dict[str, int], typed: str, known: list[str]) -> dict[str, int]:
    """`2 carts, wagon` replaces a counted list, `+mule` and `-cart` change it, and `none` empties it."""
    kept, edits = fields.list_edits(typed, held)
    held = {name: held[name] for name in kept}
    for removing, part in edits:
        mark = item_names.read_mark(part)
        if removing:
            name = item_names.exactly(mark.name, held) or names.exactly(
                mark.name, {one: one for one in held}, "asset"
            )
            held[name] -= mark.count
        else:
            name = next((name for name in [*held, *known] if names.same(name, mark.name)), mark.name)
            held[name] = held.get(name, 0) + mark.count
    return {name: count for name, count in held.items() if count > 0}


def _set_assets(steading: Steading, typed: str) -> None:
    steading.assets = _edit_counts(steading.assets, typed, list(steading.assets))


def _set_loans(steading: Steading, typed: str) -> None:
    groups = {loan.asset: loan.group for loan in steading.loans}
    out = _edit_counts({name: on_loan(steading, name) for name in groups}, typed, list(steading.assets))
    steading.loans = [
        Loan(asset=name, count=count, group=groups.get(name, MAIN)) for name, count in out.items()
    ]
