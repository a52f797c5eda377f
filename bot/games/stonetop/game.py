"""Stonetop, as the rest of the bot sees it."""

from bot.core.game import Game
from bot.games.stonetop import guide, health, items, moves, sheet, travel
from bot.games.stonetop.advancement import Bolster, EndOfSession
from bot.games.stonetop.camp import Camp, make_camp
from bot.games.stonetop.course import Course
from bot.games.stonetop.creation import Creation, create
from bot.games.stonetop.damage import Amount
from bot.games.stonetop.facts import GEAR, PLAYBOOKS
from bot.games.stonetop.followers import PayAgain
from bot.games.stonetop.have import Veto
from bot.games.stonetop.home import Homecoming
from bot.games.stonetop.item_fields import item_fields
from bot.games.stonetop.members import ALL
from bot.games.stonetop.outfit_panel import OutfitPanel, open_panel_of
from bot.games.stonetop.people import Aid
from bot.games.stonetop.requisition import Requisition
from bot.games.stonetop.rolled import Rolled
from bot.games.stonetop.seasons import Due, SeasonsChange, Shortfall, next_season
from bot.games.stonetop.sheet_fields import check, member_fields, sheet_fields
from bot.games.stonetop.state import SEASONS, Follower, Hero, HouseRules, Sheet, Steading
from bot.games.stonetop.steading import Disaster
from bot.games.stonetop.steading_sheet import settings
from bot.games.stonetop.struggle import Struggle
from bot.games.stonetop.trade import Trade

STONETOP: Game[Sheet] = Game(
    key="stonetop",
    title="Stonetop",
    documents=[
        *(Hero, Follower, Steading, HouseRules),
        *(Creation, OutfitPanel, Veto, Camp, Course, Struggle, Homecoming, PayAgain),
        *moves.ROLLED.values(),
        *(Rolled, Requisition, Trade, Amount, moves.Asking, health.Fallen),
        *(Aid, Bolster, EndOfSession, SeasonsChange, Due, Shortfall, Disaster),
    ],
    archetypes=list(PLAYBOOKS),
    create=create,
    sheet=sheet.sheet,
    glance=sheet.glance,
    party=sheet.party_card,
    fields=sheet_fields,
    member_fields=member_fields,
    inherit=items.inherit,
    regroup=travel.regroup,
    add_item=items.add_item,
    use_item=items.use_item,
    drop_item=items.drop_item,
    give_item=items.give_item,
    item_fields=item_fields,
    harm=health.harm,
    heal=health.heal,
    camp=make_camp,
    travel=travel.travel,
    season=next_season,
    notes=guide.notes,
    settings=settings,
    shortcuts={"outfit": open_panel_of},
    check=check,
    catalog=lambda turn: GEAR,
    carried=items.held_names,
    conditions=health.conditions,
    members=lambda turn, who: [ALL, *(body.name for body in who.bodies)] if who.heads > 1 else [],
    seasons=SEASONS,
    modifiers=guide.modifiers,
    checks=guide.checks,
    next_steps=guide.next_steps,
    topics=lambda turn: guide.topics(),
    instead={
        "save": "/move",
        "opposed": "/move Interfere",
        "calling": "/move",
        "buy": "/trade",
        "sell": "/trade",
        "repair": "/item edit",
        "craft": "/item add",
        "map": "/course show",
        "gather": "/forage",
        "echo": "/move",
        "horror": "/steading disaster",
        "day": "/travel",
    },
    unused_options={"travel": ["to", "difficult", "pathfinder", "aided", "upper_hand", "banked"]},
)
