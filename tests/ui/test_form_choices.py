"""A form's choices, as Discord gets them and as Discord sends them back."""

import pytest

from bot.core.card import Blank, Choice, Form, Option
from bot.ui.render.forms import modal, read_submitted
from tests.support.limits import CHECKBOX_GROUP, MENU, RADIO_GROUP, TEXT_BOX, check_card


def options(count):
    return [Option(str(number), f"Option {number}", "A long description. " * 9) for number in range(count)]


@pytest.mark.parametrize(
    ("choice", "drawn_as"),
    [
        (Choice("key", "Pick one", options(2)), RADIO_GROUP),
        (Choice("key", "Pick one", options(10)), RADIO_GROUP),
        (Choice("key", "Pick one", options(11)), MENU),
        (Choice("key", "Pick one", options(3), as_menu=True), MENU),
        (Choice("key", "Pick the only one", options(1)), CHECKBOX_GROUP),
        (Choice("key", "Pick one or none", options(3), least=0), CHECKBOX_GROUP),
        (Choice("key", "Pick two", options(10), least=2, most=2), CHECKBOX_GROUP),
        (Choice("key", "Pick any", options(11), least=0, most=25), MENU),
    ],
)
def test_a_choice_is_drawn_within_discords_limits(choice, drawn_as):
    form = Form("prompt", "action", "A form", [choice, Blank("name", "Name")])
    check_card(form)
    labels = modal(form, "0" * 12).to_dict()["components"]
    assert [label["component"]["type"] for label in labels] == [drawn_as, TEXT_BOX]


def test_radio_buttons_send_a_value_where_menus_and_checkboxes_send_values():
    inputs = [
        {"type": TEXT_BOX, "custom_id": "name", "value": "Wenna"},
        {"type": RADIO_GROUP, "custom_id": "one", "value": "2"},
        {"type": RADIO_GROUP, "custom_id": "untouched", "value": None},
        {"type": CHECKBOX_GROUP, "custom_id": "two", "values": ["0", "1"]},
        {"type": MENU, "custom_id": "none", "values": []},
    ]
    typed, chosen = read_submitted([{"type": 18, "component": component} for component in inputs])
    assert typed == {"name": "Wenna"}
    assert chosen == {"one": ["2"], "untouched": [], "two": ["0", "1"], "none": []}
