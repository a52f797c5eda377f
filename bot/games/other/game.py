"""The plain sheet, as the rest of the bot sees it."""

from bot.core.game import Game, Need
from bot.core.game_parts import Fights, Gear, Guide, Health, Rolls, Sheets
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.other import creation, gear, health, item_adding, item_editing, sheet
from bot.games.other.state import Adventurer, HouseRules
from bot.games.other.upgrades import UPGRADES

_NAME_THE_STATS = (
    f"A GM names the stats with {code('/game set setting:stats value:STR DEX WIL')}. "
    f"{code('slots')} and {code('rolls under')} are settings too."
)
_TOPICS = {
    "Stats": (
        f"{_NAME_THE_STATS}\nA roll reads them, as in {code('2d6+DEX')} or {code('d20<=STR')}. "
        f"Where you roll under, {code('/character set')} can lower one for a time, "
        f"and {code('value:full')} restores it."
    ),
    "Slots": (
        f"{code('/game set')} gives everyone's, and {code('/character set')} one character's. "
        f"An item takes one, unless it is added as {code('Halberd (d10, 2 slots)')} "
        f"or with {code('load:0')}."
    ),
    "Uses": (
        f"Add an item as {code('Torch (3 uses)')}, and {code('/item use')} spends them. "
        f"An item with none is used up. {code('/counter')} suits money."
    ),
}


def _next_steps(turn: Turn, who: Adventurer | None) -> list[str]:
    rules = turn.campaign.one(HouseRules)
    steps = [_NAME_THE_STATS] if turn.is_gm and not rules.stats else []
    if who is None:
        return [
            *steps,
            f"{code('/table import')} brings your tables, and {code('/clock add')} tracks a threat.",
        ]
    stat = next((stat.name.split()[0] for stat in who.scores(rules)), "")
    check = (f"d20<={stat}" if rules.rolls_under else f"d20+{stat}") if stat else "d20"
    return [
        *steps,
        "" if who.hp.most else f"{code('/character set')} gives {who.name} their HP.",
        f"{code(f'/roll {check}')} when the GM calls for it, and {code('/item add')} for what you find.",
    ]


OTHER = Game(
    key="other",
    title="Plain Sheet",
    documents=[Adventurer, HouseRules],
    upgrades=UPGRADES,
    parts=[
        Sheets(
            create=creation.create,
            glance=sheet.glance,
            sheet=sheet.sheet,
            fields=sheet.sheet_fields,
            inherit=gear.inherit,
            facts=sheet.facts,
            check=sheet.check,
        ),
        Gear(
            add=item_adding.add,
            use=gear.use,
            drop=gear.drop,
            give=gear.give,
            fields=item_editing.editable_lines,
            catalog=item_adding.catalog,
            carried=gear.carried,
            takes=["item add load", "item add uses"],
        ),
        Health(
            harm=health.harm,
            heal=health.heal,
            conditions=health.conditions,
            takes=["piercing", "ignores_armor"],
        ),
        Fights(damage=health.strike, weapons=health.weapons, glance=sheet.in_a_fight, takes=["armor"]),
        Rolls[Adventurer](
            under=lambda turn: turn.campaign.one(HouseRules).rolls_under, modifiers=sheet.modifiers
        ),
        Guide[Adventurer](
            opening=_NAME_THE_STATS,
            next_steps=_next_steps,
            topics=lambda turn: _TOPICS,
            settings=creation.settings,
        ),
    ],
    recommends={
        **dict.fromkeys([Need.CHECK, Need.CONTEST], "/roll"),
        **dict.fromkeys([Need.FOOD, Need.TRADE, Need.NEW_ITEM], "/item add"),
        Need.REST: "/heal",
        Need.REPAIR: "/item edit",
        Need.COMPANY: "/character create",
        Need.TIME: "/clock add",
        Need.WORLD: "/note add",
        Need.THREAT: "/foe add",
    },
    descriptions={
        "character create archetype": "Their class or background; any text will do",
        "foe add hp": "The HP of each",
        "harm": "Take damage, or mark a condition",
        "harm condition": "The condition to mark",
        "heal": "Regain HP, or clear a condition",
        "heal condition": "The condition to clear",
        "item add load": "The slots that each takes; 0 for none",
        "item drop count": "How many",
        "item give count": "How many",
        "odds": "The exact odds of any dice",
        "odds dice": "Dice such as 2d6+1 or d20<=STR",
    },
)
