"""Winter's Bones, as the rest of the bot sees it."""

from bot.common.fights.creatures import Creatures
from bot.core.documents import Document
from bot.core.game import Game, Need
from bot.core.game_parts import Fights, Gear, Guide, Health, Road, Rolls, Seasons, Sheets
from bot.core.refusal import Refusal
from bot.core.shortcuts import NOTHING, NUMBER, GameShortcut
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.winters_bones import fights, help, saves, tables
from bot.games.winters_bones.characters import creation, resolve, sheet, sheet_fields
from bot.games.winters_bones.characters.deep import Ageing, EchoReward, face_echo_at
from bot.games.winters_bones.characters.graves import bury
from bot.games.winters_bones.characters.listed_moves import listed_moves
from bot.games.winters_bones.characters.opposed import Challenge
from bot.games.winters_bones.characters.powers import CoupChoice, CoupDamage, FeatOffer, UpperHand
from bot.games.winters_bones.characters.printed_sheet import printed_sheet
from bot.games.winters_bones.facts import facts
from bot.games.winters_bones.gear import belongings, item_commands, item_editing, item_names, stores
from bot.games.winters_bones.gear.deal import Deal
from bot.games.winters_bones.gear.handicraft import Campfire, CraftQuestion
from bot.games.winters_bones.gear.starting_gear import FreeGear
from bot.games.winters_bones.gear.trade import IsItTreasure, WhichToSell
from bot.games.winters_bones.gm import actions, horror_list, notes, screen, seasons
from bot.games.winters_bones.gm.settings import settings
from bot.games.winters_bones.map.map_card import show_map
from bot.games.winters_bones.road import camp, destinations, groups, travel
from bot.games.winters_bones.road.encounters import Encounters, ToldEncounters
from bot.games.winters_bones.road.shop_button import OPEN_SHOP
from bot.games.winters_bones.shop import shop
from bot.games.winters_bones.shop.basket import Basket
from bot.games.winters_bones.state.apart import check_joining
from bot.games.winters_bones.state.callings import CALLINGS
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.skills import INITIATIVE
from bot.games.winters_bones.state.stores import Stores
from bot.games.winters_bones.state.world import SEASONS, Calendar, HouseRules, Land, WorldMap
from bot.games.winters_bones.upgrades import UPGRADES


def _check_campaign(turn: Turn) -> None:
    """No mouse may have more Resolve than its maximum, and nothing may stand on a hex that the map lacks."""
    for mouse in turn.campaign.all(Mouse):
        if mouse.resolve > mouse.max_resolve:
            raise Refusal(
                f"That would leave {mouse.name} with Resolve {mouse.resolve}/{mouse.max_resolve}. "
                f"Correct it with {code('/character set')} instead."
            )
    world = turn.campaign.one(WorldMap)
    map_is_incomplete = world.hexes and set(world.hexes) != set(world.grid.names)
    if map_is_incomplete or not _hexes_in_use(turn).issubset(world.hexes):
        raise Refusal(f"That would leave something on a hex that the map lacks. See {code('/history')}.")


def _hexes_in_use(turn: Turn) -> set[str]:
    land = turn.campaign.one(Land)
    in_use = set(land.camps.values())
    for trail in land.trails.values():
        in_use.update(trail)
    in_use.update(gift.hex for gift in land.gifts if gift.hex)
    in_use.update(turn.campaign.one(Stores).hexes)
    if turn.is_gm:  # only a GM changes the map, and a player's refusal must not depend on a secret
        secrets = turn.campaign.one(Secrets)
        in_use.update(secrets.echoes, secrets.sites)
        in_use.update(horror.hex for horror in secrets.horrors if horror.hex)
    return in_use


_STATE: list[type[Document]] = [
    Mouse,
    HouseRules,
    Calendar,
    WorldMap,
    Land,
    Stores,
    Secrets,
    Encounters,
    ToldEncounters,
]
_PROMPTS: list[type[Document]] = [
    creation.Creation,
    Challenge,
    UpperHand,
    FeatOffer,
    CoupChoice,
    CoupDamage,
    Ageing,
    EchoReward,
    Deal,
    shop.Shop,
    Basket,
    travel.Onward,
    travel.RouteOffer,
    travel.Crossing,
    travel.Shortfall,
    camp.CampPanel,
    Campfire,
    CraftQuestion,
    FreeGear,
    WhichToSell,
    IsItTreasure,
    seasons.SeasonQuestion,
]

WINTERS_BONES = Game(
    key="winters-bones",
    title="Winter's Bones",
    documents=_STATE + _PROMPTS,
    upgrades=UPGRADES,
    parts=[
        Sheets(
            create=creation.create,
            glance=sheet.glance,
            sheet=sheet.sheet,
            moves=listed_moves,
            printed=printed_sheet,
            party=sheet.party,
            archetypes=lambda turn: CALLINGS,
            fields=sheet_fields.mouse_fields,
            derived_figures=["HP", "Hit Points"],  # what players of other games call Resolve
            inherit=item_commands.inherit,
            bury=bury,
            regroup=groups.regroup,
            regroup_warnings=check_joining,
            facts=facts,
            check=_check_campaign,
        ),
        Gear(
            add=item_commands.add_item,
            use=item_commands.use_item,
            drop=item_commands.drop_item,
            give=item_commands.give_item,
            store_names=stores.store_names,
            stores_at_hand=stores.stores_at_hand,
            stored=stores.stored_names,
            leave_in_store=stores.leave_in_store,
            take_from_store=stores.take_from_store,
            fields=item_editing.editable,
            inventory=belongings.inventory_of,
            wear_fields=["Broken"],
            catalog=item_names.catalog,
            carried=item_names.carried,
        ),
        Health(harm=resolve.harm, heal=resolve.heal, conditions=resolve.conditions),
        Fights(
            damage=fights.strike,
            weapons=fights.weapons,
            glance=fights.glance,
            hp="Resolve",
            initiative=INITIATIVE,
            creatures=fights.horror_names,
            enter=fights.join_fight,
        ),
        Creatures(listed_figures=tables.horror_figures),
        Road(
            camp=camp.make_camp,
            travel=travel.travel,
            places=destinations.places,
            takes=["to", "difficult", "pathfinder", "aided", "upper_hand", "banked"],
        ),
        Seasons(change=lambda turn, new: seasons.change_season(turn, new.to), names=lambda turn: SEASONS),
        Rolls[Mouse](
            under=lambda turn: True,  # low rolls are good
            advantage="Upper Hand",
            modifiers=saves.modifiers,
            checks=saves.checks,
            starter_tables=tables.starter_tables,
            table_aliases=tables.BOOK_NAMES,
            gm_tables=["horrors", "encounters"],
            check_table=tables.check_table,
        ),
        Guide[Mouse](
            next_steps=help.next_steps,
            urgent=help.urgent,
            topics=help.topics,
            notes=notes.notes,
            screen_rows=screen.rows,
            reference_topics=lambda: screen.REFERENCE_TOPICS,
            secret_names=screen.secret_names,
            settings=settings,
            shortcuts={
                "map": GameShortcut(lambda turn, view: show_map(turn, view == "gm"), accepts="(gm)?"),
                "tell": GameShortcut(actions.tell, accepts=actions.KEY_PATTERN),
                notes.TURN_PAGE: GameShortcut(notes.turn_page, accepts=NUMBER),
                horror_list.TURN_PAGE: GameShortcut(
                    lambda turn, index: horror_list.list_horrors(turn, int(index)), accepts=NUMBER
                ),
                horror_list.OPEN: GameShortcut(
                    lambda turn, number: horror_list.show_horror(turn, int(number)), accepts=NUMBER
                ),
                OPEN_SHOP: GameShortcut(shop.open_shop_at, accepts="[A-Z][0-9]{1,2}"),
                "echo": GameShortcut(face_echo_at, accepts="[A-Z][0-9]{1,2}"),
                "initiative": GameShortcut(fights.roll_initiative, accepts=NOTHING),
            },
        ),
    ],
    commands={
        "save": Need.CHECK,
        "calling": Need.CHECK,
        "echo": Need.CHECK,
        "shop": Need.TRADE,
        "buy": Need.TRADE,
        "sell": Need.TRADE,
        "opposed": Need.CONTEST,
        "gather": Need.FOOD,
        "craft": Need.NEW_ITEM,
        "repair": Need.REPAIR,
        "day": Need.TIME,
        "map": Need.WORLD,
        "horror": Need.THREAT,
    },
    recommends={
        Need.CHECK: "/save",
        Need.CONTEST: "/opposed",
        Need.REST: "/camp",
        Need.FOOD: "/gather",
        Need.TRADE: "/buy",
        Need.NEW_ITEM: "/item add",
        Need.REPAIR: "/repair",
        Need.COMPANY: "/character create",
        Need.TIME: "/travel",
        Need.WORLD: "/map show",
        Need.THREAT: "/horror add",
    },
    descriptions={
        "character create archetype": "Their Calling",
        "character create stats": "To copy a sheet: its nine skills in order, or by name",
        "foe add damage": "Their damage, such as d6",
        "foe add hp": "The Resolve of each",
        "harm": "Take damage, or mark a condition",
        "harm condition": "The condition to mark",
        "heal": "Regain Resolve, or clear a condition",
        "heal condition": "The condition to clear",
        "item drop count": "How many",
        "item give count": "How many",
        "item give to": "Who takes it, or the settlement whose store it goes into",
        "odds": "The exact odds of any dice, or of a save from your sheet",
        "odds dice": "Dice such as d20<12, or the name of a skill",
    },
)
