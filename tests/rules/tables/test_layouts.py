"""Tables as books print them, PDFs give them up and other tools export them."""

import json

import pytest

from bot.core.tables.formats import write_table
from tests.support.table_files import read, reading, refusal, rows, workbook

SIX = ["Fog", "Rain", "Sun", "Hail", "Wind", "Snow"]
WEIGHTED = [(1, 4, "Fog"), (5, 5, "Rain"), (6, 6, "Sun")]
FINDS = ["A brass key with a bent tooth.", "A jar of moths that glow at dusk.", "A torn map.", "A cold lamp."]
PDF = "1 A brass key with a / bent tooth. / 2 A jar of moths that / glow at dusk. / 3 A torn map."
PDF += " / 4 A cold lamp."


def in_order(results):
    return [(at, at, result) for at, result in enumerate(results, 1)]


def foundry(*results, **table):
    return json.dumps({"name": "Sky", "results": results, **table}).encode()


@pytest.mark.parametrize(
    "data",
    [
        "1,Fog,4,Hail / 2,Rain,5,Wind / 3,Sun,6,Snow",
        "d6,Result,d6,Result / 1,Fog,4,Hail / 2,Rain,5,Wind / 3,Sun,6,Snow",
        "d6,Sky,Roll,Sky (continued) / 1,Fog,4,Hail / 2,Rain,5,Wind / 3,Sun,6,Snow",
        "d6,Sky / 1,Fog,4,Hail / 2,Rain,5,Wind / 3,Sun,6,Snow",
        "1,Fog,,5,Wind / 2,Rain,,6,Snow / 3,Sun / 4,Hail",
        "1\tFog\t3\tSun\t5\tWind / 2\tRain\t4\tHail\t6\tSnow",
        "1;Fog;2;Rain / 3;Sun;4;Hail / 5;Wind;6;Snow",
        "Result,Roll,Result,Roll / Fog,1,Hail,4 / Rain,2,Wind,5 / Sun,3,Snow,6",
        "|d6|Sky|d6|Sky| / |-|-|-|-| / |1|Fog|4|Hail| / |2|Rain|5|Wind| / |3|Sun|6|Snow|",
        "| | | / |-|-| / |1. Fog|4. Hail| / |2. Rain|5. Wind| / |3. Sun|6. Snow|",
        "1 Fog 4 Hail / 2 Rain 5 Wind / 3 Sun 6 Snow",
        workbook([1, "Fog", None, 4, "Hail"], [2, "Rain", None, 5, "Wind"], [3, "Sun", None, 6, "Snow"]),
        "1. Fog 2. Rain 3. Sun 4. Hail 5. Wind 6. Snow",
        "d6: (1) Fog, (2) Rain, (3) Sun, (4) Hail, (5) Wind, (6) Snow",
        "The sky / 1) Fog; 2) Rain; 3) Sun / 4) Hail; 5) Wind; 6) Snow",
        "Fog, Rain, Sun, Hail, Wind, Snow",
        "1\tFog / 2\tRain / 3 Sun / 4\tHail / 5\tWind / 6\tSnow",
        "d6\tSky / 1 Fog / 2\tRain / 3\tSun / 4\tHail / 5\tWind / 6 Snow",
        "6 Skies / 1,Fog / 2,Rain / 3,Sun / 4,Hail / 5,Wind / 6,Snow",
        "d6 The sky is... / Fog / Rain / Sun / Hail / Wind / Snow",
        "Skies (1d6) / Fog / Rain / Sun / Hail / Wind / Snow",
        "| Sky | / |---| / |Fog| / |Rain| / |Sun| / |Hail| / |Wind| / |Snow|",
    ],
    ids=lambda data: data[:40] if isinstance(data, str) else "file",  # a workbook's bytes hold the time
)
def test_six_results_are_found_however_they_are_laid_out(data):
    table = read(data)
    assert rows(data) == in_order(SIX) and table.rolled_with == "d6"
    assert not any(row.extra for row in table.rows)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        (f"d4 Find / {PDF}", FINDS),
        (PDF, FINDS),
        (f"d4 Find / {PDF}".replace("/ 3", "/ d4 Find / 3"), FINDS),
        (PDF.replace("1 ", "1\t").replace("2 ", "2\t").replace("3 ", "3\t").replace("4 ", "4\t"), FINDS),
        (
            "1. The tomb of / King Aldric / 2. A half- / mad / hermit",
            ["The tomb of King Aldric", "A half-mad hermit"],
        ),
        (
            "1 A purse that holds / 2 coins. / 2 A lamp. / 3 A map.",
            ["A purse that holds 2 coins.", "A lamp.", "A map."],
        ),
        ("1 A purse that holds / 30 coins. / 2 A lamp.", ["A purse that holds 30 coins.", "A lamp."]),
        ("1. Fog 2. Rain that / never ends 3. Sun", ["Fog", "Rain that never ends", "Sun"]),
    ],
)
def test_a_row_that_runs_over_a_line_is_whole(text, results):
    assert rows(text) == in_order(results)


@pytest.mark.parametrize("entry", ["{}. {}", "{}) {}", "{}: {}", "({}) {}"])
@pytest.mark.parametrize(
    "results",
    [
        ["2d6 wolves", "1d4 bears", "Sun", "Hail"],
        ["Fog", "3 bears", "Sun", "Hail"],
        ["10 gold", "20 gold", "30 gold"],
    ],
)
def test_an_entry_of_a_list_on_one_line_may_start_with_a_number(entry, results):
    line = " ".join(entry.format(number, result) for number, result in enumerate(results, 1))
    assert rows(line) == in_order(results)


@pytest.mark.parametrize(
    "results",
    [
        ["1 wolf", "Fog", "Rain", "2 bears", "Sun"],
        ["+1 sword", "+2 sword", "+3 sword"],
        ["-1 to hit", "0 gold", "+1 to hit"],
        ["2d2 wolves", "Fog", "Rain", "Sun"],
        ["1,000 coins", "2,000 ants"],
        ["10% off", "50% off"],
        ["Wolves: 1-4", "Bears: 1-2"],
        ["雾，很浓", "雨，很大"],
        ["1，000 coins", "2，000 ants"],
        ["Fog", "A beast: 1. wolf 2. bear 3. owl", "Rain"],
        ["Fog, rain, and then some sun."],
    ],
)
def test_a_plain_list_is_left_as_it_is(results):
    assert rows("\n".join(results)) == in_order(results)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("1. Room 3. Empty / 2. Fog", ["Room 3. Empty", "Fog"]),
        ("1 Wait 2 Days / 2 a lamp / 3 Fog", ["Wait 2 Days", "a lamp", "Fog"]),
        ("1 - Fog / 2 - 3 wolves / 3 - Sun", ["Fog", "3 wolves", "Sun"]),
        ("Fog,thick / Rain,cold / 12,odd / Sun,warm", ["Fog", "Rain", "12", "Sun"]),
        ("Wolf,6,d8 / Rat,2,1 / Bat,1,", ["Wolf", "Rat", "Bat"]),
        ("1 2d6 wolves 2 d4 bears 3 Sun", ["2d6 wolves", "d4 bears", "Sun"]),
        ("1 - Fog 2 - 3 bears 3 - Sun", ["Fog", "3 bears", "Sun"]),
        ("1. Fog 2. Take 3. 3. Sun", ["Fog", "Take 3.", "Sun"]),
        ("1. Fog 2. Take 9. Rest 3. Go to 40. Wait", ["Fog", "Take 9. Rest", "Go to 40. Wait"]),
        ("1. Room 5. Wait / 2. Room 6. Run / 3. Sun", ["Room 5. Wait", "Room 6. Run", "Sun"]),
        ("1,Wolves,2-8,hungry / 2,Rats,3-12,sick", ["Wolves", "Rats"]),
        ("1 Fog / 2 Rain for 3 Days", ["Fog", "Rain for 3 Days"]),
        ("1. A beast: 1. wolf 2. bear / 2. Fog", ["A beast: 1. wolf 2. bear", "Fog"]),
        ("roll,name,price,rarity / 1,Rope,3,common / 2,Lamp,4,rare", ["Rope", "Lamp"]),
        ("1,Rope,9,common / 2,Lamp,4,rare", ["Rope", "Lamp"]),
    ],
)
def test_other_numbers_in_a_row_are_not_rolls(text, results):
    assert rows(text) == in_order(results)


@pytest.mark.parametrize(
    "text",
    [
        "Result,Range / Fog,1-4 / Rain,5 / Sun,6",
        "Name,Range / Fog,4-Jan / Rain,5 / Sun,6",
        "Wetter;Wurf / Fog;1–4 / Rain;5 / Sun;6",
        "Fog,1-4 / Rain,5 / Sun,6",
        "Result Range / Fog 1-4 / Rain 5 / Sun 6",
        "Result,Min,Max / Fog,1,4 / Rain,5,5 / Sun,6,",
        "Result,Min,Max / Fog,1.0,4.0 / Rain,5.0,5.0 / Sun,6.0,6.0",
        "Result,Min,Max / Fog,1,4 / Rain,5,5 / Sun,6,6+",
        "Result,Min,Max / Fog,1,4 / Rain,,5 / Sun,6,-",
        "Result,Min.,Max. / Fog,1,4 / Rain,5,5 / Sun,6,6",
        "Result,Min Roll,Max Roll / Fog,1,4 / Rain,5,5 / Sun,6,6",
        "Sky,roll_from,roll_to / Fog,1,4 / Rain,5,5 / Sun,6,6",
        "Result,Max,Min / Fog,4,1 / Rain,5,5 / Sun,6,6",
        "Max,Min,Result / 4,1,Fog / 5,5,Rain / 6,6,Sun",
        "Minimum,Maximum,Result / 1,4,Fog / 5,5,Rain / 6,6,Sun",
        "1-4，Fog / 5，Rain / 6，Sun",
        "roll；result / 1-4；Fog / 5；Rain / 6；Sun",
        "1-4、Fog / 5、Rain / 6、Sun",
        "1-4：Fog / 5：Rain / 6：Sun",
        "Fog: 1-4 / Rain: 5 / Sun: 6",
        "d6 Sky / - Fog (1-4) / - Rain (5) / - Sun (6)",
        "Name,From,To / Fog,1,4 / Rain,5,5 / Sun,6,6",
        "1,4,Fog / 5,5,Rain / 6,6,Sun",
        "d6 Sky / 1 to 4 / Fog / 5 / Rain / 6 / Sun",
        "Wurf,Name / 1-4,Fog / 5,Rain / 6,Sun",
        "1-4 Fog 5 Rain 6 Sun",
        "weight,result / 4,Fog / 1,Rain / 1,Sun",
        "result;weight / Fog;４ / Rain;1,0 / Sun;1.00E+00",
        "Weight Result / 4 Fog / 1 Rain / 1 Sun",
        "Result,Weight / Fog,4 / Hail,0 / Rain,1 / Sun,1 / Total,6",
        "#,Sky,Weight / 1,Fog,4 / 2,Rain,1 / 3,Sun,1",
        "name,chance / Fog,4 in 6 / Rain,1/6 / Sun,0.166666666666667",
        "!import-table --Sky --show / !import-table-item --Sky --Fog --4 --"
        " / !import-table-item --Sky --Rain --1 -- / !import-table-item --Sky --Sun",
        foundry(
            {"range": [1, 4], "text": "Fog"},
            {"range": [6, 6], "name": "Sun"},
            {"range": [5, 5], "name": "", "description": "<p>@UUID[Item.a1]{Rain}</p>"},
            formula="1d6",
        ),
        foundry({"weight": 4, "text": "Fog"}, {"text": "Rain"}, {"text": "Sun"}),
    ],
    ids=lambda data: data[:40] if isinstance(data, str) else "file",  # a workbook's bytes hold the time
)
def test_ranges_and_weights_set_the_odds_wherever_they_stand(text):
    assert rows(text) == WEIGHTED and not any(row.extra for row in read(text).rows)


@pytest.mark.parametrize(
    "text",
    [
        "70%,Fog / 30%,Rain",
        "Fog\t70% / Rain\t30%",
        "%,Sky / 70,Fog / 30,Rain",
        "70% Fog / 30% Rain",
        "Fog (70%) / Rain (30%)",
    ],
)
def test_percentages_are_rolled_on_a_d100(text):
    assert rows(text) == [(1, 70, "Fog"), (71, 100, "Rain")]


@pytest.mark.parametrize(
    ("header", "wolf", "rat"),
    [
        ("name,hp,armor,damage,notes", "Wolf,6,1,d8,", 'Rat,2,0,d4+1,"Small, quick"'),
        ("name,level,range", "Wolf,1-2,10", "Rat,3-6,5"),
        ("name,min,max", "Wolf,1,4", "Rat,2,8"),
        ("name,weight", "Wolf,30", "Rat,1"),
        ("name,chance", "Wolf,30%", "Rat,20%"),
        ("result,min,max", "Wolf,2,8", "Rat,3,12"),
        ("result,range", "Wolf,1", "Rat,30 ft"),
        ("result,number", "Wolf,1", "Rat,2d6"),
        ("monster,level", "Wolf,1-2", "Rat,3-6"),
        ("creature,weight,price", "Wolf,30,5", "Rat,1,1"),
    ],
)
def test_figures_about_the_things_in_a_list_stay_further_columns(header, wolf, rat):
    found = reading(f"{header} / {wolf} / {rat}")
    assert found.table.listed and not found.unsure
    assert [(row.result, list(row.extra)) for row in found.table.rows] == [
        (name, header.split(",")[1:]) for name in ("Wolf", "Rat")
    ]


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("d6,copper,silver / 1-4,3d6,- / 5-6,-,2d6", ["3d6 copper", "2d6 silver"]),
        (
            "d3,CP,GP,Notes / 1,5d6 (17),1d6 x 10,Cursed / 2,–,,Empty / 3,0,12,",
            ["5d6 CP, 1d6 x 10 GP", "Nothing", "12 GP"],
        ),
        ("silver,copper,d6 / -,3d6,1-4 / 2d6,-,5-6", ["3d6 copper", "2d6 silver"]),
        ("d2,Number,Monster / 1,2d6,Goblins / 2,1,Ogre", ["2d6 Goblins", "1 Ogre"]),
        ("d2,gold,item / 1,-,A sword / 2,d6,-", ["A sword", "d6 gold"]),
        ("d2,result,gold / 1,2d6,3 / 2,-,4", ["2d6", "-"]),
    ],
)
def test_amounts_under_their_headings_make_the_result(text, results):
    assert [row.result for row in read(text).rows] == results


@pytest.mark.parametrize(
    ("text", "dice", "spans"),
    [
        ("4dF,Result / -4 to -1,Bad / 0,Even / 1-4,Good", "4dF", [(-4, -1), (0, 0), (1, 4)]),
        ("4dF,Result / −4–−2,Bad / -1 to 0,Even / +1 to +4,Good", "4dF", [(-4, -2), (-1, 0), (1, 4)]),
        ("4dF Luck / -1 or less Bad / 0 Even / +1 or more Good", "4dF", [(-4, -1), (0, 0), (1, 4)]),
        ("d6-d6,Result / <0,Bad / 0,Even / >0,Good", "1d6-1d6", [(-5, -1), (0, 0), (1, 5)]),
        ("d6,Result / 1-3,Bad / 4-6,Even / 7+,Good", "1d6", [(1, 3), (4, 6), (7, 7)]),
        (
            "d6,Result / 0 or less,Bad / 1-6,Even / 7-8,Good / 9+,Best",
            "1d6",
            [(0, 0), (1, 6), (7, 8), (9, 9)],
        ),
        ("2d6 Result / ≤6 Miss / 7–9 Weak / ≥10 Strong", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("<7 Miss / 7-9 Weak / >9 Strong", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("2d2 Luck / Bad / Even / Good", "2d2", [(2, 2), (3, 3), (4, 4)]),
    ],
)
def test_rolls_may_fall_below_zero_or_beyond_the_dice(text, dice, spans):
    table = read(text)
    assert (table.rolled_with, [(row.low, row.high) for row in table.rows]) == (dice, spans)
    assert read(write_table(table)) == table


GRID = [[f"w{tens}{units}" for units in range(1, 7)] for tens in range(1, 7)]
LABELLED = [[str(tens), *row] for tens, row in enumerate(GRID, 1)]


@pytest.mark.parametrize(
    ("top", "lines", "between"),
    [
        ("d66,1,2,3,4,5,6", LABELLED, ","),
        ("Finds / \t1\t2\t3\t4\t5\t6", LABELLED, "\t"),
        ("d6/d6|1|2|3|4|5|6 / -|-|-|-|-|-|-", LABELLED, "|"),
        ("d66 1 2 3 4 5 6", LABELLED, " "),
        ("Finds (d66)", GRID, ","),
        ("d6;d6;Find", [[cell[1] * (cell[2] == "1"), cell[2], cell] for row in GRID for cell in row], ";"),
    ],
)
def test_a_grid_of_two_d6_is_a_d66(top, lines, between):
    text = "\n".join([top, *map(between.join, lines)])
    assert rows(text) == [(int(cell[1:]), int(cell[1:]), cell) for row in GRID for cell in row]
    assert read(text).rolled_with == "d66"


def test_a_tabletops_markup_becomes_plain_text():
    result = {"range": [2, 12], "name": "Wolves", "description": "<p>[[/r 2d6]] of them &amp; a cub</p>"}
    assert rows(foundry(result, formula="2d6")) == [(2, 12, "Wolves: 2d6 of them & a cub")]
    assert rows("!import-table-item --T --<%%91%%><%%91%%>1d4<%%93%%><%%93%%> rats --1 --") == [
        (1, 1, "1d4 rats")
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("1d6;1d6 / Fog / Rain", "two dice"),
        ("1d6;1d6\tSky / 1-3;1-6\tFog / 4-6;1-6\tRain", "two dice"),
        ("| dice: 1d6;1d4 | Sky | / |-|-| / | 1-3;1 | Fog | / | 4-6;1 | Rain |", "two dice"),
        ("d6,d8,Sky / 1-3,1-4,Fog / 4-6,5-8,Rain", "two dice"),
        ("d6,Sky,d6,Sky / 1,Fog,4,Hail / 2,Rain,5,Wind", "nothing covers 3"),
        ("Result,Range / Fog,1-4 / Sun,6", "nothing covers 5"),
        (
            "1 A brass key with a / bent tooth. / 2 A lamp. / 3 A map. / 4 A pin. / 6 A cup.",
            "nothing covers 5",
        ),
        ("Result,Range / Fog,1-4 / Rain,5? / Sun,6", "Row 3 has “5?”"),
        ("Sky,Range / Fog,1-4? / Rain,5 / Sun,6-8", "Row 2 has “1-4?”"),
        ("Sky,Range / Fog,1-3 / Rain,5 / Sun,6", "nothing covers 4"),
        ("Result,Range / Fog,1-4 / Rain,five", "Row 3 has “five”"),
        ("Result,Min,Max / Fog,,4 / Rain,5,5 / Sun,6,6", "gap before row 2"),
        ("Name,Min,Max / Fog,1,4 / Rain,S,5 / Sun,6,6", "Row 3 has “S-5”"),
        ("1. Fog 2. Rain 4. Sun 5. Hail", "nothing covers 3"),
        ("1. Fog 2. Rain 4. Sun", "nothing covers 3"),
        ("1 Fog 2 Rain 4 Sun 5 Hail", "nothing covers 3"),
        ("1. Fog 5. Hail / 2. Rain 6. Wind / 3. Sun 7. Snow", "nothing covers 4"),
        ("1-2,Fog,7-8,Hail / 3-4,Rain,9-10,Wind / 5-6,Sun,12,Snow", "nothing covers 11"),
        ("1-2,Fog,7-8,Hail / 3-4,Rain,9-10?,Wind / 5-6,Sun,11-12,Snow", "Row 2 has “9-10?”"),
        ("Fog,50% / Rain,30% / Sun,10%", "add up to 90%"),
        ("70%,Fog / 20%,Rain", "add up to 90%"),
        ("result,weight / Fog,3 / Rain,some / Sun,1", "Row 3 has “some” where its weight"),
        ("result,weight / Fog,0 / Rain,0", "fit no die"),
        ("-4 to -1,Bad / 0,Even / 1-4,Good", "such as 4dF"),
        ("4dF,Result / 0,Even / 1-4,Good", "nothing covers -4 to -1"),
        ("d6,Result / 1-5,Fog / 7+,Sun", "nothing covers 6"),
        ("d66,1-3,4-6 / 1-3,Fog,Rain / 4-6,Sun,", "Row 3 of that grid"),
        (b'{"name": "Sky"}', "Foundry RollTable"),
        (b'{"results": [', "cut short"),
        (b'{"a":' * 100_000, "damaged"),
        (foundry({"range": [1, 6], "text": "Fog"}, formula="1d6+@level"), "formula “1d6+@level”"),
        (foundry({"range": [1, 4], "text": "Fog"}, formula="1d6"), "can also roll 5–6"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_unclear_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def test_a_result_keeps_the_commas_of_its_own_script():
    assert rows("1-5，雾，很浓 / 6，雨") == [(1, 5, "雾，很浓"), (6, 6, "雨")]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Fog,1-3 / Rain,5 / Sun,6", "If “column 2” holds its rolls"),
        ("Name,Range / Fog,1-4 / Rain,5? / Sun,6", "If “range” holds its rolls"),
        ("Name,Min,Max / Fog,1,4 / Rain,4,5 / Sun,6,6", "If “min” and “max” hold its rolls"),
        ("Fog 1-4 / Rain 5 / Sun 6", "begin each line with its roll"),
        ("On a 6-, miss / On a 7-9, weak / On a 10+, strong", "begin each line with its roll"),
        ("50% Fog / 30% Rain / 10% Sun", "add up to 100"),
        ("Sky,Share / Fog,50% / Rain,30% / Sun,10%", "For “share” to set the odds"),
        ("1,Fog,5,Hail / 2,Rain,6,Wind / 3,Sun,7,Snow", "Column 3 and those after it"),
    ],
)
def test_figures_that_may_be_odds_but_are_not_read_so_are_pointed_out(text, advice):
    found = reading(text)
    [note] = found.notes
    assert found.table.rolled_with == "d3" and advice in note


@pytest.mark.parametrize(
    "text",
    [
        "2d6 wolves / 3 bears / 1-4 bats",
        "Name,Price,Range / Rope,3, / Sling,5,2",
        "Result,From,To / Caravan,Rome,Paris / Ship,Oslo,Cork",
        "Monster,Level / Wolf,1-2 / Rat,3-6",
    ],
)
def test_other_figures_need_no_note(text):
    assert not reading(text).notes
