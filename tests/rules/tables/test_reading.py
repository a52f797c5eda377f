import io
import re
import subprocess
import sys
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from bot.cli.check_table import check_table
from bot.core.tables.formats import read_paste, write_table
from bot.core.tables.formats.sources.encoding import NOT_UNICODE
from bot.core.tables.table import Row, Table
from tests.support.table_files import read, reading, refusal, rows, workbook

ROWS = [(1, 3, "A late frost"), (4, 5, "Rain, then hail"), (6, 6, "Señor Müller’s café")]
CLEAN = 'roll,result\n1-3,A late frost\n4-5,"Rain, then hail"\n6,Señor Müller’s café\n'
BARE = CLEAN.replace('"', "")


def laid_out(template, header="", rolls=("1-3", "4-5", "6")):
    return header + "".join(
        template.format(roll, row[2]) + "\n" for roll, row in zip(rolls, ROWS, strict=True)
    )


def with_rolls(*rolls, heading="roll"):
    return f"{heading}\tresult\n" + "".join(f"{roll}\tSomething\n" for roll in rolls)


SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")},
    **{name: f"\ufeff{CLEAN}".encode(name) for name in ("utf-16-le", "utf-16-be")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "unquoted comma": BARE,
    "capital header": CLEAN.replace("roll,result", " ROLL , Result "),
    "foreign header": CLEAN.replace("roll,result", "Wurf,Ergebnis"),
    "dice header": CLEAN.replace("roll,result", "d6,Weather"),
    "no header": CLEAN.removeprefix("roll,result\n"),
    "no header, unquoted": BARE.removeprefix("roll,result\n"),
    "title": "Weather, by the GM\n,\n\n" + CLEAN,
    "title, no header": "Weather\n" + CLEAN.removeprefix("roll,result\n"),
    "blank rows": CLEAN.replace("\n", "\n,\n\n"),
    "note below": CLEAN + "\nRoll each dawn\n",
    "comment": CLEAN.replace("6,", "# rare\n6,"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "stray codes": CLEAN.replace("A late", "\x1b[32mA\x00 late"),
    "semicolons": laid_out("{};{}", "roll;result\n"),
    "semicolons, no header": laid_out("{};{}"),
    "declared delimiter": laid_out("{};{}", "sep=;\nroll;result\n"),
    "tabs": laid_out("{}\t{}", "Roll\tResult\n"),
    "empty columns": laid_out(',{},"{}",,', ",roll,result,,\n"),
    "columns swapped": laid_out('"{1}",{0}', "result,roll\n"),
    "padded": laid_out('{} , "{}" ', "roll , result\n"),
    "ends apart": laid_out('{},"{}"', "min,max,result\n", ("1,3", "4,5", "6,")),
    "upside down": "\n".join(["roll,result", *CLEAN.splitlines()[:0:-1]]),
    "markdown": laid_out("| {} | {} |", "# Weather\n\n| **d6** | Result |\n|:--|--|\n"),
    "markdown, no edges": laid_out("{} | {}", "Roll | Result\n--- | ---\n"),
    "pasted with spaces": laid_out("{} {}", "d6 Weather\n"),
    "pasted with stops": laid_out("{}. {}"),
    "pasted with colons": laid_out("{}: {}", "Weather:\n"),
    "pasted with dashes": laid_out("{} - {}"),
    "pasted with tight dashes": laid_out("{}-{}"),
    "pasted under a heading": laid_out("{} {}", "Results:\n"),
    "pasted from a PDF": laid_out("{}\n{}", "d6\nWeather\n").replace("then ", "then\n"),
    "pasted in bold": laid_out("- **{}** {}"),
    "pasted in words": laid_out("{}) {}", rolls=("1 to 3", "4–5", "6+")),
    "xlsx": workbook(
        ["Weather"], [], ["Roll", "Result"], ["1-3", ROWS[0][2]], ["4-5", ROWS[1][2]], [6.0, ROWS[2][2]]
    ),
    "xlsx with dates": workbook(
        [date(2026, 1, 3), ROWS[0][2]], [datetime(2026, 5, 4), ROWS[1][2]], [6, ROWS[2][2]]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(form):
    assert read(SAVED[form]) == Table(name="weather", rows=[Row(low=a, high=b, result=c) for a, b, c in ROWS])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("result", ["£3", "Siân", "“Été” – à Besançon…", "Größe"])
@pytest.mark.parametrize("layout", ["1;{0}\n2;{0}\n", "{0}\nFog\n", "roll,result\r\n1-3,{0}\r\n4-6,Fog\r\n"])
def test_a_short_table_keeps_its_letters_and_has_a_note_unless_it_is_unicode(layout, result, encoding):
    found = reading(layout.format(result).encode(encoding))
    assert found.table.rows[0].result == result
    assert found.notes == ([NOT_UNICODE] if encoding == "cp1252" else [])


def test_plain_ascii_needs_no_note():
    assert reading(b"Fog\nRain\n").notes == []


def test_another_code_page_is_never_misread_without_a_note():
    assert reading("1;Поздние заморозки\n2;Туман\n".encode("cp1251")).notes == [NOT_UNICODE]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [CLEAN, "Fog\nRain\n"])
def test_utf_16_without_its_byte_order_mark_is_refused_with_the_way_to_save_it(text, encoding):
    assert "CSV UTF-8" in refusal(text.encode(encoding))


@pytest.mark.parametrize("text", ["€5", "Fog\n€5\n", "1. £3\n2. €5\n"])
def test_a_paste_or_a_utf_8_file_that_is_thick_with_signs_is_not_taken_for_windows_1252(text):
    for found in (read_paste("prices", text), reading(text.encode()), reading(text.encode("utf-8-sig"))):
        assert (found.table.rows[-1].result, found.notes) == ("€5", [])


@pytest.mark.parametrize(
    "text",
    [
        "Fog\nRain, then hail\n3 wolves\n",
        "Weather\nFog\nRain, then hail\n3 wolves\n",
        "The sky\n\nFog\nRain, then hail\n3 wolves\n",
        "d3\nFog\nRain, then hail\n3 wolves\n",
        "Fog\n\nRain, then hail\n\n3 wolves\n",
        'Result\nFog\n"Rain, then hail"\n3 wolves\n',
        "The sky\n- Fog\n- Rain, then hail\n- 3 wolves\n",
        "• Fog\n• Rain, then hail\n• 3 wolves\n",
        "1. Fog\n2. Rain, then hail\n3. 3 wolves\n",
        "1- Fog\n2- Rain, then hail\n3- 3 wolves\n",
        'Sky,Notes\nFog,thick\n"Rain, then hail",cold\n3 wolves,thin\n',
        '1,Fog,thick\n2,"Rain, then hail",cold\n3,3 wolves,thin\n',
        "1. Fog\n1. Rain, then hail\n1. 3 wolves\n",
        'roll,result\n,Fog\n,"Rain, then hail"\n,3 wolves\n',
    ],
)
def test_a_list_is_numbered_in_order(text):
    assert rows(text) == [(1, 1, "Fog"), (2, 2, "Rain, then hail"), (3, 3, "3 wolves")]


@pytest.mark.parametrize(
    "results",
    [
        ["3 wolves", "2 bears", "12 crows"],
        ["2d6 wolves", "1d4 bears"],
        ["10 gold", "20 gold", "50 gold"],
        ["1 wolf", "1 bear", "2 owls"],
    ],
)
def test_amounts_at_the_start_of_a_line_are_not_rolls(results):
    assert [result for _, _, result in rows("\n".join(results))] == results


@pytest.mark.parametrize(
    "text",
    ["Name,Price,Range\nRope,3,\nSling,5,2\n", "price;name;range\n3;Rope;\n5;Sling;2\n;Total;2\n"],
)
def test_further_columns_are_kept_by_heading(text):
    assert [(row.result, row.extra) for row in read(text).rows] == [
        ("Rope", {"price": "3", "range": ""}),
        ("Sling", {"price": "5", "range": "2"}),
    ]


@pytest.mark.parametrize(
    ("rolls", "spans", "dice"),
    [
        (["1–3", "4 to 6", "7 - 18", "19+"], [(1, 3), (4, 6), (7, 18), (19, 20)], "d20"),
        (["01-50", "51-99", "00"], [(1, 50), (51, 99), (100, 100)], "d100"),
        (["00", "01-99"], [(1, 99), (100, 100)], "d100"),
        (["01-95", "96-00"], [(1, 95), (96, 100)], "d100"),
        (["1-9", "0"], [(1, 9), (10, 10)], "d10"),
        (["00-49", "50-99"], [(0, 49), (50, 99)], "d100-1"),
        (["2", "3-11", "12"], [(2, 2), (3, 11), (12, 12)], "2d6"),
        (["10+", "7-9", "6-"], [(2, 6), (7, 9), (10, 12)], "2d6"),
        (["3-10", "11 or more"], [(3, 10), (11, 18)], "3d6"),
        (["11-36", "41-66"], [(11, 36), (41, 66)], "d66"),
        (["≤2", "3, 4", ">4"], [(1, 2), (3, 4), (5, 6)], "d6"),
        (["１.0", "'2-3", '="4-7"'], [(1, 1), (2, 3), (4, 7)], "d7"),
        (["3-Jan", "6-Apr", "7"], [(1, 3), (4, 6), (7, 7)], "d7"),
        (["01-Mar", "04. Jun", "7"], [(1, 3), (4, 6), (7, 7)], "d7"),
        (["1/3/2026", "04.10.2026", "Nov-20"], [(1, 3), (4, 10), (11, 20)], "d20"),
        (["2026-01-10 00:00:00", "2020-11-01"], [(1, 10), (11, 20)], "d20"),
        (["46025", "4"], [(1, 3), (4, 4)], "d4"),
    ],
)
def test_rolls_give_the_ranges_and_the_dice(rolls, spans, dice):
    table = read(with_rolls(*rolls))
    assert ([(row.low, row.high) for row in table.rows], table.rolled_with) == (spans, dice)
    assert read(write_table(table)) == table


@pytest.mark.parametrize(
    ("heading", "rolls", "dice"),
    [
        ("d12", ["1-6", "7+"], "d12"),
        ("Roll (4d6)", ["4-12", "13-24"], "4d6"),
        ("4W6", ["4-12", "13-24"], "4d6"),
        ("d8+d12", ["2-10", "11-20"], "1d8+1d12"),
        ("2d6", ["1-6", "7-12"], "2d6"),
        ("2d6-3", ["3-", "4+"], "2d6-3"),
        ("d10", ["0-4", "5-9"], "d10-1"),
    ],
)
def test_a_heading_can_name_the_dice(heading, rolls, dice):
    table = read(with_rolls(*rolls, heading=heading))
    assert table.rolled_with == dice
    assert read(write_table(table)) == table


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_rolls("1-3", "6"), "gap between row 2 (1-3) and row 3 (6): nothing covers 4–5"),
        ("Title\n\n" + with_rolls("1-3", "3-6"), "overlap between row 4 (1-3) and row 5 (3-6)"),
        (with_rolls("1", "1", "2"), "overlap between row 2 (1) and row 3 (1)"),
        (with_rolls("1+", "5-6"), "overlap between row 2"),
        (with_rolls("4-6", "7-20"), "gap before row 2 (4-6): nothing covers 1–3"),
        (with_rolls("1-18", heading="d20"), "gap after row 2 (1-18): 1d20 can also roll 19–20"),
        (with_rolls("1-6", "7", heading="d6"), "to roll row 3 (7)"),
        (with_rolls("3-1"), "row 2 (3-1) runs backwards"),
        (with_rolls("1-2000000"), "1,000,000 sides"),
        (with_rolls("1-3", "four", "5"), "Row 3 has “four”"),
        (with_rolls("1-3", "#N/A"), "Row 3 has “#N/A”"),
        (with_rolls("1-3", "", "5"), "Row 3 has no roll"),
        (with_rolls("1-2", "9-May", "10"), "Row 3 has the date “9-May”"),
        (with_rolls("3-Jan"), "Row 2 has the date “3-Jan”"),
        ("1. Fog\n2. Rain\n4. Sun\n", "gap between row 2 (2) and row 3 (4)"),
        ("roll,result\n1,Fog\n2,\n", "Row 3 has no result"),
        ("roll\n1-3\n4-6\n", "no results"),
        ("roll,result,gifts\n1,Fog, thick,Seeds\n", "Row 2 has more cells"),
        ("d2,sky,d2,wind\n1,a,1,c\n2,b,2,d\n", "Two columns"),
        ("roll,result\n", "no rows"),
        ("", "no rows"),
        ("1," + "a" * 4001, "4,000 characters"),
        ("name," + ",".join(f"c{n}" for n in range(20)) + "\nRope\n", "20 columns"),
        ("name," * 5000 + "\nRope,3" * 900, "20 columns"),
        ("Fog\n" * 1001, "1,000 rows"),
        ("Fog\n" * 200_000, "1,000 rows"),
        (b"a" * (2**20 + 1), "1 MB"),
        (b"%PDF-1.7 and so on", "kind of file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "kind of file"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_cause_and_the_rows(data, cause):
    assert cause in refusal(data)


def test_a_list_that_starts_with_amounts_exports_as_a_list():
    table = read("- 1 wolf\n- 2 bears\n")
    assert [row.result for row in read(write_table(table)).rows] == ["1 wolf", "2 bears"]


def test_a_short_pasted_table_may_start_above_one():
    assert rows("2-6 Miss\n7-12 Hit") == [(2, 6, "Miss"), (7, 12, "Hit")]


def test_a_thousand_rows_are_allowed():
    assert read(with_rolls(*range(1, 1001))).rolled_with == "d1000"


@pytest.mark.parametrize(
    ("part", "cause"),
    [(b" " * 6 * 2**20, "unpacks"), (b'<!DOCTYPE a [<!ENTITY b "c">]>', "damaged")],
    ids=["size", "entity"],
)
def test_a_workbook_that_would_swell_is_refused(part, cause):
    file = io.BytesIO(workbook([1, "Fog"]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", part)
    assert cause in refusal(file.getvalue())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_sheet_that_declares_an_entity_is_refused(encoding):
    with zipfile.ZipFile(io.BytesIO(workbook([1, "Fog"]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = parts["xl/worksheets/sheet1.xml"].decode()
    parts["xl/worksheets/sheet1.xml"] = f'<!DOCTYPE worksheet [<!ENTITY b "c">]>{sheet}'.encode(encoding)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    assert "damaged" in refusal(file.getvalue())


@pytest.mark.parametrize("part", [b"\x89PNG\r\n\x1a\n" + bytes(range(256)), b""], ids=["picture", "empty"])
def test_a_workbook_may_hold_a_part_that_is_not_xml(part):
    file = io.BytesIO(workbook([1, "Fog"]))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("xl/media/image1.png", part)
    assert rows(file.getvalue()) == [(1, 1, "Fog")]


def test_a_workbook_cannot_use_one_large_sheet_over_and_over():
    with zipfile.ZipFile(io.BytesIO(workbook([1, "Fog"]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    [sheet] = re.findall(rb"<sheet [^>]*>", parts["xl/workbook.xml"])
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(sheet, sheet * 100)
    parts["xl/worksheets/sheet1.xml"] += b" " * 2**20
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    assert "damaged" in refusal(file.getvalue())


def padded_workbook(part, before, padding):
    """A workbook of one row, with more XML put into one of its parts."""
    with zipfile.ZipFile(io.BytesIO(workbook([1, "Fog"]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part] = parts[part].replace(before, padding + before)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("part", "before", "padding", "cause"),
    [
        ("xl/worksheets/sheet1.xml", b"</row>", b"<c/>" * 1_000_000, "too many cells"),
        ("xl/worksheets/sheet1.xml", b"</sheetData>", b"<row>%b</row>" % (b"<c/>" * 99) * 4001, "many cells"),
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 500_000, "too much formatting"),
    ],
    ids=["one row", "many rows", "styles"],
)
def test_a_workbook_is_refused_for_its_cells_before_any_is_built(monkeypatch, part, before, padding, cause):
    data = padded_workbook(part, before, padding)
    monkeypatch.delattr("openpyxl.reader.excel.ExcelReader")
    assert cause in refusal(data)


def test_a_row_may_be_formatted_across_a_whole_sheet():
    empty_cells = b'<c s="0"/>' * (16_384 - 2)
    assert rows(padded_workbook("xl/worksheets/sheet1.xml", b"</row>", empty_cells)) == [(1, 1, "Fog")]


def test_a_workbook_gives_the_sheet_with_the_tables_name():
    book, file = Workbook(), io.BytesIO()
    book.active.append([1, "Gold"])
    book.create_sheet("Weather").append([1, "Fog"])
    book.save(file)
    assert rows(file.getvalue()) == [(1, 1, "Fog")]


def test_a_cover_sheet_is_passed_over():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Notes on my campaign"])
    book.create_sheet("Sheet2").append([1, "Fog"])
    book.save(file)
    assert rows(file.getvalue()) == [(1, 1, "Fog")]


def test_an_export_keeps_formulas_and_ranges_as_text():
    table = read("roll,result,=note\n1-3,=1+1,@home\n4,+1 sword,-2 to hit\n")
    exported = write_table(table).decode("utf-8-sig").splitlines()
    assert exported == ["roll,result,'=note", "1–3,'=1+1,'@home", "4,'+1 sword,'-2 to hit"]


def test_check_table_prints_the_table_or_the_refusal(tmp_path, capsys):
    file = tmp_path / "weather.csv"
    assert check_table(file) == 1 and "Cannot open" in capsys.readouterr().err
    file.write_text("roll,result,gifts\n1-3,Fog,Seeds\n4,Sun,\n")
    assert check_table(file) == 0
    assert (
        capsys.readouterr().out
        == "2 rows, rolled with d4\n    1-3  Fog\n         gifts: Seeds\n      4  Sun\n"
    )
    file.write_text("My own\n\n1,Fog\n")
    assert check_table(file) == 0 and capsys.readouterr().out.endswith("Left out: the line “My own”.\n")
    file.write_text("Siân\nBram\n", encoding="cp1252")
    assert check_table(file) == 0 and capsys.readouterr().out.endswith(
        f"Siân\n      2  Bram\n\n{NOT_UNICODE}\n"
    )
    file.write_text(with_rolls("1-3", "6"))
    assert check_table(file) == 1 and "gap between row 2" in capsys.readouterr().err


def test_check_table_ends_quietly_when_nobody_is_reading(tmp_path):
    (file := tmp_path / "long.txt").write_text(f"{'Fog ' * 200}\n" * 1000)
    command = [sys.executable, "-m", "bot", "check-table", file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        assert running.stdout.readline().startswith(b"1000 rows")
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 0)


@pytest.mark.parametrize("text", ["1 or 2 Fog\n3-6 Rain", "1-2=Fog\n3-6=Rain", "3-6 Rain\n1-2 Fog"])
def test_a_pasted_table_keeps_its_weights(text):
    assert rows(text) == [(1, 2, "Fog"), (3, 6, "Rain")]
