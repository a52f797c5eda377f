import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.card import Card, Row, Section, Shortcut
from bot.core.text import bold, clean, code, faces, user
from bot.ui.render.markdown import markdown, with_command_mentions, with_figures_unbroken
from tests.support.limits import check_card, components_of, rendered, texts_of


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("HP 9/18 · Load 4 (normal) · Fortunes -1", "HP 9/18 · Load 4 (normal) · Fortunes -1"),
        (
            "# big\n> quoted\n- listed\n1. first\n-# small",
            "\\# big\n\\> quoted\n\\- listed\n1\\. first\n\\-# small",
        ),
        ("[a](http://b) [c](http://d)", r"\[a](http\://b) \[c](http\://d)"),
        ("ends in \\", "ends in \\\\"),
        (bold("a*b"), r"**a\*b**"),
        (faces([6, 2, 4], [1]), r"\[6, ~~2~~, 4]"),
        (code("2d6*`x`"), "`2d6*ˋxˋ`"),
        (user(7) + " - hello", "<@7> - hello"),
        (bold("cut short")[:-3], "cut sho"),
    ],
)
def test_markdown(text, sent):
    assert markdown(text) == sent


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("\\*_~|`[]()<>@#-:/. \n1a\ufdd0\ufdd3\ufdd4\x00"))
def test_what_a_user_types_reads_back_unchanged_with_no_live_markup(typed):
    sent = markdown(clean(typed))
    assert re.sub(r"\\(.)", r"\1", sent) == clean(typed)
    assert not re.search(r"[*_~|`\[<]|^\s*[#>-]", re.sub(r"\\.", "x", sent), re.MULTILINE)


long_lines = st.lists(
    st.builds(str.__mul__, st.sampled_from(["Q", "Q* ", "*Q"]), st.integers(0, 3000)), max_size=3
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(long_lines, st.lists(long_lines, max_size=30))
def test_a_card_of_any_size_fits_and_loses_nothing(body, parts):
    card = Card("*" * 300, body, sections=[Section("t" * 300, part) for part in parts], footer="f" * 3000)
    check_card(card)
    assert str(rendered(card)).count("Q") == str([body, parts]).count("Q")


@pytest.mark.parametrize("buttons_in_a_row", [1, 2, 5, 7])
def test_rows_past_forty_components_go_on_further_pages_with_their_buttons(buttons_in_a_row):
    def buttons(prefix, count):
        return [Shortcut(f"{prefix}.{number}", "name", f"{prefix}.{number}") for number in range(count)]

    rows = [Row(f"Row {number}", buttons(number, buttons_in_a_row)) for number in range(30)]
    card = Card("Title", ["A line"], rows=rows, footer="Small", controls=buttons("own", 25))
    check_card(card)
    labels = [part["label"] for page in rendered(card) for part in components_of(page) if "label" in part]
    assert sorted(labels) == sorted(control.label for control in card.all_controls)


def test_a_card_shows_its_outcome_first_and_its_working_in_small_type():
    card = Card("Forage", ["A line"], outcome="Strong hit", working=["2d6\n# big"], details=["Not here"])
    [message] = rendered(card)
    assert texts_of(message) == ["## Strong hit\n**Forage**\nA line", "-# 2d6\n-# \\# big"]


def test_one_button_stands_beside_its_line_and_two_stand_beneath():
    first, second, third = [Shortcut(label, "name", label) for label in "abc"]
    [message] = rendered(Card("Title", rows=[Row("Alone", [first]), Row("Pair", [second, third])]))
    _, alone, pair, beneath = message["components"][0]["components"]
    assert (texts_of(alone), alone["accessory"]["label"]) == (["Alone"], "a")
    assert (pair["content"], [button["label"] for button in beneath["components"]]) == ("Pair", ["b", "c"])


@pytest.mark.parametrize(
    ("text", "unbroken"),
    [
        ("Command 0/2, Load 4 (normal)", "Command_0/2, Load_4 (normal)"),
        ("Fortunes +1 · HP 6 → **9/18**", "Fortunes_+1 · HP_6_→_**9/18**"),
        ("they ate 4 uses", "they ate 4 uses"),
        ("`/harm amount:Crinwin 1`", "`/harm amount:Crinwin 1`"),
    ],
)
def test_a_figure_cannot_break_across_lines(text, unbroken):
    assert with_figures_unbroken(text) == unbroken.replace("_", "\u00a0")


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        (code("/roll"), "</roll:1>"),
        (f"See {code('/game set setting:name')}.", "See </game set:2> `setting:name`."),
        (code("/roll d6"), "</roll:1> `d6`"),
        (code("/unknown"), "`/unknown`"),
        (f"{code('a')}/roll{code('b')}", "`a`/roll`b`"),
        ("A user typed `/roll` and </roll:1>", r"A user typed \`/roll\` and \</roll:1>"),
    ],
)
def test_only_a_command_that_the_bot_marked_becomes_a_mention(text, sent):
    assert with_command_mentions(markdown(text), {"roll": 1, "game set": 2}) == sent
