"""/help, for each person at the table."""

import re

import pytest

from bot.common import help
from bot.core.card import Section
from bot.core.text import CODE
from bot.core.turn import Actor
from bot.games.stonetop.game import STONETOP
from bot.games.winters_bones.game import WINTERS_BONES
from tests.support.paper import FRIEND, GM, PLAYER, Paper, labels, words
from tests.support.paper_commands import commands

SHEETS = {STONETOP: ("Ranger", "0 1 0 2 1 -1"), WINTERS_BONES: ("Palefur", "9 9 9 9 9 9 9 9 9")}
A_GMS = {"/season", "/foe attack", "/foe list", "/fight end", "/map generate", "/day"}


@pytest.fixture(params=SHEETS, ids=lambda game: game.key)
def paper(request):
    return Paper(request.param)


def create(paper, name="Wenna", who=PLAYER):
    archetype, stats = SHEETS[paper.game]
    paper.do("character create", who=who, name=name, archetype=archetype, stats=stats)


def hints(text):
    """The commands that it names. Each must exist, with the options that it is given."""
    found = []
    for hint in re.findall(f"{CODE}/([^{CODE}]+){CODE}", text):
        name = max((name for name in commands() if f"{hint} ".startswith(f"{name} ")), key=len)
        rest = hint.removeprefix(name)
        options = re.findall(r"(\w+):", rest) if ":" in rest else rest.split()
        assert not options or set(options) <= {option.name for option in commands()[name].parameters}, hint
        found.append(f"/{name}")
    return found


def told(paper, who=PLAYER):
    return hints("\n".join(paper.play(help.next_step, by=who).sections[0].lines))


def test_a_gm_has_the_players_make_characters_and_is_never_told_to_make_one(paper):
    assert "Have each player use /character create" in words(paper.play(help.next_step, by=GM))
    assert told(paper, GM).count("/character create") == 1
    create(paper)
    assert "/season" in told(paper, GM) and "/character create" not in told(paper, GM)
    create(paper, "Guide", GM)
    paper.do("character retire", who=GM, name="Guide", dead=True)
    assert "/character create" not in told(paper, GM)


def test_a_gm_by_role_is_told_what_any_gm_is(paper):
    create(paper)
    paper.play(lambda turn: turn.campaign.setup.gm_roles.append(7), by=GM)
    turn = paper.turn()
    turn.actor = Actor(FRIEND, roles=frozenset([7]))
    assert help.next_step(turn) == paper.play(help.next_step, by=GM)


def test_a_newcomer_is_told_only_to_make_a_character_and_then_to_finish_it(paper):
    assert told(paper) == ["/character create"]
    dice = [1, 2, 3] if paper.game is WINTERS_BONES else []
    paper.do("character create", name="Wenna", archetype=SHEETS[paper.game][0], dice=dice)
    card = paper.play(help.next_step)
    assert told(paper) == ["/pending"] and "Finish making Wenna" in words(card) and "Pending" in labels(card)
    assert told(paper, FRIEND) == ["/character create"]


@pytest.mark.parametrize("dead", [True, False])
def test_the_player_of_one_who_is_gone_is_led_to_an_heir_or_back(paper, dead):
    create(paper)
    paper.do("character retire", name="Wenna", dead=dead)
    assert told(paper) == ["/character create", "/character retire", "/character set"]
    assert f"Wenna is {'dead' if dead else 'retired'}" in words(paper.play(help.next_step))
    paper.do("character set", field="Status", value="active", character="Wenna")
    assert "/character create" not in told(paper)


def test_one_who_is_away_is_told_only_how_to_come_back(paper):
    create(paper)
    paper.do("party", group="away")
    assert told(paper) == ["/party"]
    create(paper, "Bram")
    paper.do("character switch", name="Wenna")
    assert told(paper) == ["/party", "/character switch"]


def test_a_panel_that_waits_for_everyone_comes_first_for_each_of_them(paper):
    create(paper)
    create(paper, "Bram", FRIEND)
    panel = paper.do("camp")
    for who in (PLAYER, FRIEND, GM):
        assert told(paper, who)[0] == "/pending"
        assert f"1 open choice for you: {panel.title}" in words(paper.play(help.next_step, by=who))


def test_a_fight_comes_before_the_road_for_those_who_are_in_it(paper):
    create(paper)
    create(paper, "Bram", FRIEND)
    paper.do("party", who=FRIEND, group="scouts")
    at_peace = told(paper, FRIEND)
    paper.do("foe add", who=GM, name="Rat", hp=3)
    check = {STONETOP: "/move", WINTERS_BONES: "/save"}[paper.game]
    assert told(paper) == ["/fight show", check, "/damage", "/harm"]
    assert ("Press Initiative" in words(paper.play(help.next_step))) == (paper.game is WINTERS_BONES)
    assert told(paper, FRIEND) == at_peace and A_GMS.isdisjoint(at_peace)
    assert told(paper, GM) == ["/fight show", "/foe attack", "/fight end"]
    paper.do("harm", who=GM, character="Rat", amount="3")
    assert told(paper, GM) == ["/fight show", "/fight end"]


def test_one_who_is_down_is_told_of_that_and_not_to_strike(paper):
    create(paper)
    paper.do("foe add", who=GM, name="Rat", hp=3)
    paper.do("harm", amount="30")
    assert "/heal" in told(paper) and "/damage" not in told(paper)
    assert ("Death's Door" in words(paper.play(help.next_step))) == (paper.game is STONETOP)


def test_a_stonetop_gm_is_told_what_suits_where_the_party_is():
    paper = Paper(STONETOP)
    create(paper)
    assert "/course chart" in told(paper, GM) and "/home" not in told(paper, GM)
    paper.do("outfit", items="supplies")
    assert "/home" in told(paper, GM) and "/course chart" not in told(paper, GM)


def test_help_names_only_a_few_commands_wherever_anybody_stands(paper):
    def most_commands_on_a_card():
        counts = []
        for who in (PLAYER, FRIEND, GM):
            card = paper.play(help.next_step, by=who)
            counts.append(sum(len(hints("\n".join(section.lines))) for section in card.sections))
        return max(counts)

    assert most_commands_on_a_card() <= 5
    create(paper)
    assert most_commands_on_a_card() <= 5
    create(paper, "Guide", GM)
    if paper.game is STONETOP:
        paper.do("outfit", items="supplies")
    paper.do("camp")
    assert most_commands_on_a_card() <= 5
    paper.do("foe add", who=GM, name="Rat", hp=3)
    assert most_commands_on_a_card() <= 5


def test_a_gm_who_also_plays_is_told_of_both_sides_of_a_fight(paper):
    create(paper, "Guide", GM)
    paper.do("foe add", who=GM, name="Rat", hp=3)
    assert {"/foe attack", "/damage"} <= set(told(paper, GM))


LOOKED_UP = {
    "/undo change": ["redo", "undo", "how do I redo?", "mistake", "re-do"],
    "/roll or /table roll": ["secret", "secrets", "secret roll", "hidden roll", "whisper", "gm roll"],
    "/game gm": ["co-gm", "cogm", "co GMs", "second gm", "add a co-gm", "GM", "permissions"],
    "/macro save": ["macro", "macros", "alias", "saved roll"],
    "/note show": ["note", "notes", "npc"],
    "/recap": ["recap", "last session", "summary"],
    "/party pin:True": ["pin", "pinned", "party card", "pinned party card", "live card"],
    "group:away": ["absent", "away", "split the party"],
}


@pytest.mark.parametrize("games", [[STONETOP], [WINTERS_BONES], [STONETOP, WINTERS_BONES]])
def test_topics_are_known_by_the_words_that_people_type(games):
    rules, usages = help.topics(games), {f"/{name}": Section(name, []) for name in commands()}
    for says, spellings in LOOKED_UP.items():
        for typed in spellings:
            assert says in words(help.explain(typed, rules, usages)), typed


def test_a_game_adds_to_a_shared_topic():
    secrets = help.topics([WINTERS_BONES])["Secrets"]
    assert "Echoes" in secrets and secrets.startswith(help.topics([])["Secrets"])


def test_the_shared_topics_name_only_real_commands():
    assert len(hints("\n".join(help.topics([]).values()))) > 30
