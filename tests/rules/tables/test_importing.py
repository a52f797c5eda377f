"""What an import's card says, and what its name and its button do."""

import pytest

from bot.common.tables import importing
from bot.common.tables.lookup import find_table, table_names
from bot.core.refusal import Refusal
from bot.games.winters_bones.game import WINTERS_BONES
from tests.support.paper import GM, Paper, labels, words
from tests.support.table_files import reading, workbook

NAMES = "Alda\tSmith / Bren\tMiller / Cora\tCook"


@pytest.fixture
def paper():
    return Paper(WINTERS_BONES)


def imported(paper, data, name="weather", **options):
    return paper.play(importing.keep, reading(data, name), by=GM, **options)


def results(paper, name="weather"):
    return [row.result for row in find_table(paper.turn(GM), name).rows]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("Fog / Rain", "No header. Nothing was left out."),
        ("d2,Sky / 1,Fog / 2,Rain", "Header: “d2” and “Sky”. Nothing was left out."),
        ("d2 The inn is... / Empty. / Closed.", "Header: “d2 The inn is...”."),
        ("By me / d2 Sky / 1 Fog / 2 Rain\n\nRoll daily", "Left out: the lines “By me” and “Roll daily”."),
        ("# Skies / |d2|Sky| / |-|-| / |1|Fog| / |2|Rain|", "Left out: the line “# Skies”."),
        ("name,price / Rope,3 / Total,3", "Left out: the line “Total 3”."),
        (",roll,result / 0,1,Fog / 1,2,Rain", "Left out: column 1, which only numbers the rows."),
        (workbook([1, "Fog"], Loot=[1, "Gold"]), "Left out: every sheet but “Sheet”: “Loot”."),
        (
            "!import-table-item --a --Gold / !import-table-item --Weather --Fog",
            "every table but “Weather”: “a”.",
        ),
        ("name,weight / Rope,3 / Tent,9", "For “weight” to set the odds, head it “chance”."),
        ("Siân\n£3".encode("cp1252"), "read as Windows-1252"),
        ("Siân\n£3".encode("cp1252"), "save the file again as “CSV UTF-8”"),
        ("d6,result / 1-6,Fog / 7+,Sun", "1d6 alone cannot roll it: 7+."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_card_says_what_was_the_header_and_what_was_left_out(paper, data, said):
    assert said in words(imported(paper, data))


@pytest.mark.parametrize(
    ("text", "first", "button"),
    [
        ("Rope,3 / Lamp,5 / Tent,9", "Rope", []),
        ("Sword,d8 / Axe,d6", "Sword", []),
        ("Kram,Preis / Rope,3 / Lamp,5", "Rope", ["The first line is a row"]),
        ("Item,Description / Rope,Long / Lamp,Dim", "Rope", []),
        ("|Who|Does| / |-|-| / |Alda|Smith|", "Alda", []),
        (NAMES, "Alda", ["The first line is a header"]),
        ("Monster / Trap / Treasure", "Monster", ["The first line is a header"]),
        ("d2 wolves / Fog / Rain", "Fog", ["The first line is a row"]),
    ],
)
def test_a_first_line_that_could_be_either_gets_a_button(paper, text, first, button):
    assert (labels(imported(paper, text)), results(paper)[0]) == (button, first)


def test_the_button_reads_the_list_the_other_way_and_back_and_keeps_it_secret(paper):
    card = paper.press(imported(paper, NAMES, secret=True), "The first line is a header", by=GM)
    table = find_table(paper.turn(GM), "weather")
    assert [(row.result, row.extra) for row in table.rows] == [
        ("Bren", {"smith": "Miller"}),
        ("Cora", {"smith": "Cook"}),
    ]
    assert table.secret
    paper.press(card, "The first line is a row", by=GM)
    assert results(paper) == ["Alda", "Bren", "Cora"]
    paper.do("undo", who=GM)
    assert results(paper) == ["Bren", "Cora"]


def test_the_button_is_not_for_players_nor_for_a_table_that_has_been_replaced(paper):
    card = imported(paper, NAMES)
    with pytest.raises(Refusal, match="not yours"):
        paper.press(card, "The first line is a header")
    imported(paper, "Fog / Rain")
    with pytest.raises(Refusal, match="since been replaced"):
        paper.press(card, "The first line is a header", by=GM)


@pytest.mark.parametrize(
    ("typed", "starter"),
    [
        ("Touched by the Deep", "touched"),
        ("touched by the deep table", "touched"),
        ("Seasons (Summer)", "summer"),
    ],
)
def test_the_books_name_for_a_starter_table_replaces_rolls_and_resets_it(paper, typed, starter):
    before = table_names(paper.turn(GM))
    assert "replaces the starter table" in words(imported(paper, "Fog", typed))
    assert results(paper, starter) == ["Fog"] and sorted(table_names(paper.turn(GM))) == sorted(before)
    assert "Fog" in paper.do("table roll", name=typed, dice=[1]).lines
    paper.do("table reset", name=typed, who=GM)
    assert find_table(paper.turn(GM), starter).starter


def test_a_name_that_is_only_like_the_books_replaces_nothing(paper):
    imported(paper, "Fog", "Touched by Frost")
    assert find_table(paper.turn(GM), "touched").starter


def test_the_books_name_does_not_show_a_player_a_secret_table(paper):
    with pytest.raises(Refusal, match="no table called “What Winter Brings”") as refused:
        paper.do("table roll", name="What Winter Brings")
    assert "horrors" not in str(refused.value)
