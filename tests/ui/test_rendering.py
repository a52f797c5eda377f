import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.card import Card, Section
from bot.core.text import bold, clean, code, faces, user
from bot.ui.render.embeds import embeds
from bot.ui.render.markdown import markdown
from tests.support.limits import embed_size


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
    pages = [page.to_dict() for page in embeds(card)]
    assert all(embed_size(page) <= 6000 for page in pages)
    assert str(pages).count("Q") == str([body, parts]).count("Q")
