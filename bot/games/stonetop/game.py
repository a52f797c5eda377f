"""Stonetop, as the rest of the bot sees it."""

import math

from bot.common.fights.bands import BandRules
from bot.common.fights.creatures import Creatures
from bot.core.game import Game, Need
from bot.core.game_parts import Fights, Gear, Guide, Health, Road, Rolls, Seasons, Sheets
from bot.core.shortcuts import ID, NOTHING, NUMBER, GameShortcut
from bot.core.turn import Turn
from bot.games.stonetop import at_home, help, move_rules, on_the_road
from bot.games.stonetop.arcana import shortcuts as arcana_shortcuts
from bot.games.stonetop.arcana.consequences import ConsequenceChoice
from bot.games.stonetop.arcana.own import ArcanumDraft
from bot.games.stonetop.arcana.seekers_draw import SeekersDraw
from bot.games.stonetop.arcana_state import OwnArcanum
from bot.games.stonetop.characters import counts, review, sheet, ties
from bot.games.stonetop.characters.creation import Creation, create
from bot.games.stonetop.characters.finishing import Finishing, finish_sheet, turn_reading_page
from bot.games.stonetop.characters.followers import PayAgain
from bot.games.stonetop.characters.sheet_fields import check, member_fields, sheet_fields
from bot.games.stonetop.characters.undead import favor
from bot.games.stonetop.characters.undead.choosing import InsertChoices, open_from_sheet
from bot.games.stonetop.checklists.checklist import turn_checklist_page
from bot.games.stonetop.combat import damage, health, stat_blocks
from bot.games.stonetop.combat.amount_prompt import AmountPrompt
from bot.games.stonetop.combat.counterattack import Counterattack
from bot.games.stonetop.combat.fallen import Fallen, MovesOfTheFallen
from bot.games.stonetop.combat.group_attack import attack_group
from bot.games.stonetop.combat.harm import HarmPrompt, harm, heads_hit
from bot.games.stonetop.combat.weapons import weapon_labels
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.content.playbook import NAMES
from bot.games.stonetop.effects import lookup
from bot.games.stonetop.effects.actions import DamageRoller
from bot.games.stonetop.effects.debility_choice import DebilityChoice
from bot.games.stonetop.effects.recipients import ForWhom
from bot.games.stonetop.expedition import onward, travel, weather
from bot.games.stonetop.expedition.camp import Camp, make_camp
from bot.games.stonetop.expedition.course import LIST_SECRET, Course, SecretCourse, list_secret_courses
from bot.games.stonetop.expedition.homecoming import Homecoming, TriumphAgain
from bot.games.stonetop.expedition.hunting import Hunting
from bot.games.stonetop.expedition.requisition import Requisition
from bot.games.stonetop.expedition.struggle import Struggle
from bot.games.stonetop.expedition.who_sees_course import WhoSeesCourse
from bot.games.stonetop.facts import facts
from bot.games.stonetop.gear import belongings, inventory, item_commands
from bot.games.stonetop.gear.have_what_you_need import Veto, WhatLoad
from bot.games.stonetop.gear.holdings import held_names
from bot.games.stonetop.gear.item_fields import item_fields
from bot.games.stonetop.gear.outfit_panel import OutfitPanel, open_panel_of
from bot.games.stonetop.gm import night_roll, notes, revision, screen, threat_cards, threats
from bot.games.stonetop.gm.threat import Threat
from bot.games.stonetop.members import ALL, member_names, roster
from bot.games.stonetop.moves import any_move, death, odds
from bot.games.stonetop.moves.advancement import Bolster
from bot.games.stonetop.moves.attack_panel import MovePanel
from bot.games.stonetop.moves.end_of_session import EndOfSession, EndSessionAgain
from bot.games.stonetop.moves.homebrew import HomebrewDraft
from bot.games.stonetop.moves.listed_moves import listed_moves
from bot.games.stonetop.moves.playbook_card import PlaybookCard, open_card
from bot.games.stonetop.moves.recover import RecoveryPrompt
from bot.games.stonetop.moves.social import Aid
from bot.games.stonetop.party_card import party_card
from bot.games.stonetop.people import introductions, npc, residents
from bot.games.stonetop.printed_sheet import printed_sheet
from bot.games.stonetop.state import Follower, Hero, Homebrew, HouseRules, Sheet
from bot.games.stonetop.steading import steading_card
from bot.games.stonetop.steading.dues import Due, Shortfall
from bot.games.stonetop.steading.improvements import commands as improvements
from bot.games.stonetop.steading.improvements.checklist import ImprovementChecklist
from bot.games.stonetop.steading.improvements.each_season import ForgottenTactic, Unpaid
from bot.games.stonetop.steading.improvements.moves import Gathering
from bot.games.stonetop.steading.plans import Plan
from bot.games.stonetop.steading.season_question import SeasonQuestion, next_season
from bot.games.stonetop.steading.seasons import SeasonsChange
from bot.games.stonetop.steading.stats import Disaster
from bot.games.stonetop.steading.steading_sheet import settings
from bot.games.stonetop.steading.surplus_boosts import SurplusBoost
from bot.games.stonetop.steading.trade import Trade
from bot.games.stonetop.steading_state import SEASONS, Steading
from bot.games.stonetop.sums import SumLookup
from bot.games.stonetop.upgrades import UPGRADES

_END_OF_A_SEASON = "(Early|Late) (spring|summer|autumn|winter)"  # as a Weather button carries it


def _member_choices(turn: Turn, who: Sheet) -> list[str]:
    """What the `member` option can be. Only a group follower has members."""
    if not roster(who):
        return []
    return [ALL, *(body.name for body in who.bodies)]


STONETOP = Game(
    key="stonetop",
    title="Stonetop",
    documents=[
        *(Hero, Follower, Steading, HouseRules),
        *(Creation, OutfitPanel, Veto, WhatLoad, Camp, Course, Struggle, Homecoming, TriumphAgain, PayAgain),
        *(Threat, revision.ThreatRevision, SecretCourse, WhoSeesCourse),
        *move_rules.ROLLS,
        *(MovePanel, Counterattack),
        *(Requisition, Trade, AmountPrompt, any_move.MoveQuestion, Fallen, HarmPrompt),
        *(Aid, Bolster, EndOfSession, SeasonsChange, Due, Shortfall, Disaster),
        *(npc.NpcOffer, introductions.Introductions, review.Review),
        *(EndSessionAgain, SeasonQuestion, SurplusBoost),
        *(Plan, ImprovementChecklist, Unpaid, ForgottenTactic, Gathering, Homebrew, HomebrewDraft),
        *(Finishing, PlaybookCard, ForWhom, DebilityChoice, RecoveryPrompt, Hunting, travel.ShortOfFood),
        *(OwnArcanum, ArcanumDraft, ConsequenceChoice, SeekersDraw),
        InsertChoices,
    ],
    upgrades=UPGRADES,
    parts=[
        # The next four parts let a lower package call a higher package's rule, so that imports run one way.
        SumLookup(lookup.bonuses),
        DamageRoller(damage.damage_of_effect),
        MovesOfTheFallen(death.face_deaths_door, death.loyal_to_the_end),
        any_move.MoveRules(move_rules.RULES),
        Sheets(
            create=create,
            glance=sheet.glance,
            sheet=sheet.sheet,
            moves=listed_moves,
            printed=printed_sheet,
            party=party_card,
            archetypes=lambda turn: NAMES,
            fields=sheet_fields,
            derived_figures=["Load"],
            counters=counts.given,
            gain_rule=favor.gain_rule,
            members=_member_choices,
            member_fields=member_fields,
            inherit=item_commands.inherit,
            regroup=travel.regroup,
            ties=ties.ties_to_name,
            facts=facts,
            check=check,
            takes=["member"],
        ),
        Gear(
            add=item_commands.add_item,
            use=item_commands.use_item,
            drop=item_commands.drop_item,
            give=item_commands.give_item,
            fields=item_fields,
            inventory=belongings.inventory_of,
            members=belongings.group_members,
            member_number=belongings.member_number,
            wear_fields=["Uses", "Ammo"],
            catalog=lambda turn: GEAR,
            carried=held_names,
            summed_kinds=inventory.FOOD_KINDS,
            takes=["load", "uses", "member"],
        ),
        Health(
            harm=harm,
            heal=health.heal,
            conditions=health.conditions,
            takes=["piercing", "ignores_armor", "member"],
        ),
        Fights(
            damage=damage.strike,
            weapons=weapon_labels,
            glance=sheet.in_a_fight,
            gang_up=True,
            fallen_can_strike=True,
            heads_hit=heads_hit,
            members=member_names,
            open_attack_panel=MovePanel.open_for_actor,
            takes=["armor", "as_group", "attackers", "mode", "member"],
        ),
        Creatures(ids_by_name=stat_blocks.ids_by_name, stat_block=stat_blocks.stat_block),
        BandRules(attack=attack_group),
        Road(camp=make_camp, travel=travel.travel, takes=["mess_kit"]),
        Seasons(
            change=next_season, names=lambda turn: SEASONS, takes=["character", "mode", "bonus", "adjust"]
        ),
        Rolls[Sheet](
            modifiers=odds.modifiers,
            checks=odds.checks,
            bands={"Strong hit (10+)": 10, "Weak hit (7–9)": 7, "Miss (6-)": -math.inf},
            starter_tables=lambda: [*weather.starter_tables(), night_roll.starter_table()],
        ),
        Guide[Sheet](
            next_steps=help.next_steps,
            urgent=help.urgent,
            topics=help.topics_at,
            notes=notes.notes,
            screen_rows=screen.rows,
            reference_topics=screen.reference_topics,
            secret_names=screen.secret_names,
            settings=settings,
            # Buttons that belong to no prompt. `accepts` is a pattern for the argument that each may carry.
            shortcuts={
                **arcana_shortcuts.SHORTCUTS,
                "outfit": GameShortcut(open_panel_of, accepts=ID),
                "finish": GameShortcut(finish_sheet, accepts=ID),
                "introductions": GameShortcut(introductions.start, accepts=ID),
                review.SHORTCUT: GameShortcut(review.open_form, accepts=ID),
                residents.TURN_PAGE: GameShortcut(steading_card.turn_residents_page, accepts=NUMBER),
                "insert": GameShortcut(open_from_sheet, accepts=ID),
                "read-options": GameShortcut(turn_reading_page, accepts=f"{ID}:{NUMBER}"),
                "move": GameShortcut(open_card, accepts=f"{ID}:{ID}"),
                "at-home": GameShortcut(at_home.press, accepts=f"(Convalesce|Refill|Level Up):{ID}"),
                onward.SHORTCUT: GameShortcut(on_the_road.take_step, accepts=on_the_road.ARGUMENT),
                "weather": GameShortcut(weather.roll_weather, accepts=f"({_END_OF_A_SEASON})?(:later)?"),
                "steading": GameShortcut(steading_card.show_steading, accepts="|".join(steading_card.PAGES)),
                "checklist": GameShortcut(turn_checklist_page, accepts=f"{ID}:{NUMBER}"),
                LIST_SECRET: GameShortcut(list_secret_courses, accepts=NOTHING),
                notes.TURN_PAGE: GameShortcut(notes.turn_page, accepts=NUMBER),
                night_roll.SHORTCUT: GameShortcut(night_roll.press, accepts=night_roll.ARGUMENT),
                threat_cards.SHOW: GameShortcut(threats.turn_page, accepts=f"{ID}:{NUMBER}"),
                threat_cards.LIST: GameShortcut(threats.turn_list_page, accepts=NUMBER),
                threat_cards.ADVANCE: GameShortcut(threats.press_advance, accepts=f"{ID}:[0-9a-f]{{8}}"),
                threat_cards.REVISE: GameShortcut(revision.open_form, accepts=ID),
                "improvement": GameShortcut(improvements.show_chosen, accepts=ID),
                "improvement-page": GameShortcut(
                    improvements.turn_improvement_page, accepts=f"{ID}:{NUMBER}"
                ),
                "start-improvement": GameShortcut(improvements.press_start, accepts=ID),
                "seasons-move": GameShortcut(
                    any_move.seasons_move, accepts=f"{NUMBER}:(Aurochs Hunt|News at the Inn)"
                ),
            },
        ),
    ],
    # Stonetop's own commands, each with the need that it meets.
    commands={
        **dict.fromkeys(["move", "order", "struggle", "homebrew"], Need.CHECK),
        **dict.fromkeys(["outfit", "requisition", "trade"], Need.TRADE),
        **dict.fromkeys(["course", "steading", "improvement", "plan"], Need.WORLD),
        "npc": Need.WORLD,
        "recover": Need.REST,
        "forage": Need.FOOD,
        "have": Need.NEW_ITEM,
        "arcanum": Need.NEW_ITEM,
        "follower": Need.COMPANY,
        "home": Need.TIME,
        "threat": Need.THREAT,
    },
    # Where to send somebody who types another game's command, by the need that their command meets.
    recommends={
        Need.CHECK: "/move",
        Need.CONTEST: "/move name:Interfere",
        Need.REST: "/recover",
        Need.FOOD: "/forage",
        Need.TRADE: "/trade",
        Need.NEW_ITEM: "/item add",
        Need.REPAIR: "/item edit",
        Need.COMPANY: "/follower add",
        Need.TIME: "/travel",
        Need.WORLD: "/course show",
        Need.THREAT: "/threat add",
    },
    # Stonetop's wording for some of the shared commands and their options.
    descriptions={
        "character create archetype": "Their playbook",
        "foe add": "GM: bring foes into the fight; for a creature of the books, its name is enough",
        "foe add hp": "The HP of each",
        "heal": "Regain HP, or clear a debility or condition",
        "item add load": "The diamonds that each takes; 0 is a small item",
        "odds": "The exact odds of any dice, or of a move from your sheet",
        "odds dice": "Dice such as 2d6+1, or the name of a move",
    },
)
