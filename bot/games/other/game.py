"""The plain sheet, as the rest of the bot sees it."""

from bot.core.game import Game, Need
from bot.core.game_parts import Fights, Gear, Guide, Health, Rolls, Sheets
from bot.core.shortcuts import ID, GameShortcut
from bot.core.turn import Turn
from bot.games.other import (
    belongings,
    creation,
    damage,
    filling_in,
    gear,
    health,
    item_adding,
    item_editing,
    sheet,
)
from bot.games.other.help import NAME_THE_STATS, TOPICS, next_steps
from bot.games.other.printed_sheet import printed_sheet
from bot.games.other.settings import settings
from bot.games.other.sheet_fields import sheet_fields
from bot.games.other.state import Adventurer, HouseRules
from bot.games.other.upgrades import UPGRADES


def _rolls_under(turn: Turn) -> bool:
    return turn.campaign.one(HouseRules).rolls_under


OTHER = Game(
    key="other",
    title="Plain Sheet",
    documents=[Adventurer, HouseRules, filling_in.FillingIn],
    upgrades=UPGRADES,
    parts=[
        Sheets(
            create=creation.create,
            glance=sheet.glance,
            sheet=sheet.sheet,
            printed=printed_sheet,
            fields=sheet_fields,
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
            inventory=belongings.inventory_of,
            wear_fields=["Uses"],
            catalog=item_adding.catalog,
            carried=gear.carried,
            takes=["item add load", "item add uses"],
        ),
        Health(
            harm=health.harm,
            heal=health.heal,
            conditions=health.conditions,
            stats=health.lowered_stats,
            takes=["piercing", "ignores_armor", "stat"],
        ),
        Fights(damage=damage.strike, weapons=damage.weapons, glance=sheet.glance_in_a_fight, takes=["armor"]),
        Rolls[Adventurer](under=_rolls_under, modifiers=sheet.modifiers),
        Guide[Adventurer](
            opening=NAME_THE_STATS,
            next_steps=next_steps,
            topics=lambda turn: TOPICS,
            reference_topics=lambda: ["Dice", "Fights", "Stats", "Slots", "Uses"],
            settings=settings,
            shortcuts={filling_in.FILL_IN: GameShortcut(filling_in.open_form, accepts=ID)},
        ),
    ],
    recommends={
        Need.CHECK: "/roll",
        Need.CONTEST: "/roll",
        Need.FOOD: "/item add",
        Need.TRADE: "/item add",
        Need.NEW_ITEM: "/item add",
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
        "heal": "Regain HP or a stat, or clear a condition",
        "heal condition": "The condition to clear",
        "item add load": "The slots that each takes; 0 for none",
        "item drop count": "How many",
        "item give count": "How many",
        "odds": "The exact odds of any dice",
        "odds dice": "Dice such as 2d6+1 or d20<=STR",
    },
)
