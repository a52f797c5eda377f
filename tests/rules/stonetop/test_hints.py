"""Whatever a card or a refusal recommends works from there, and says what is at fault."""

import re
from pathlib import Path

import pytest

from bot.common import help
from bot.core.refusal import Refusal
from bot.core.text import plain
from bot.games import stonetop
from bot.games.stonetop import autocomplete
from bot.games.stonetop.checklists.typed_steps import read_steps
from bot.games.stonetop.content.books import BUTTONS
from bot.games.stonetop.game import STONETOP
from tests.support.paper import FRIEND, GM, words
from tests.support.paper_commands import commands

SOURCE = "".join(
    path.read_text("utf-8")
    for path in Path(stonetop.__file__).parent.rglob("*")
    if path.suffix == ".py" or path.match("playbooks/*.toml")
)


def test_every_command_that_is_named_exists_with_its_options():
    hints = {
        *re.findall(r"""code\(f?['"]/([^'"]+)""", SOURCE),
        *(one[1:] for one in STONETOP.recommends.values()),
    }
    assert len(hints) > 30
    for hint in hints:
        command = max((name for name in commands() if f"{hint} ".startswith(f"{name} ")), key=len)
        rest = hint.removeprefix(command)
        options = re.findall(r"(\w+):", rest) if ":" in rest else rest.split()
        assert set(options) <= {one.name for one in commands()[command].parameters}, hint


def test_each_button_is_a_topic_and_none_is_left_over():
    topics = help.topics([STONETOP])
    for topic, labels in BUTTONS.items():
        for label in labels:
            assert re.sub(r" \d$", "", label).lower() in SOURCE.lower()  # `Ask 2` is numbered as it is drawn
            assert plain(topics[topic]) in words(help.explain(label, topics, {}))


def refused(village, command, /, **options):
    with pytest.raises(Refusal) as refusal:
        village.do(command, **options)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("packs", "hint", "steps"),
    [
        ({}, "/move name:Convalesce", [("move", {"name": "Convalesce"})]),
        ({"Caradoc": "supplies"}, "/recover payer:Caradoc", [("recover", {"payer": "Caradoc"})]),
        (
            {"Rhianna": "1 undefined"},
            "/have item:supplies",
            [("have", {"item": "supplies"}), ("recover", {})],
        ),
    ],
)
def test_recover_names_a_way_to_heal_that_is_open(village, packs, hint, steps):
    village.set("Rhianna", hp=1)
    for name, items in packs.items():
        village.outfit(name, items)
    assert hint in refused(village, "recover")
    for command, options in steps:
        village.do(command, **options)
    assert village["Rhianna"].hp > 1


def test_have_is_recommended_only_to_those_with_a_mark(village):
    assert "/have" not in refused(village, "travel", mess_kit=True)
    village.outfit("Rhianna", "1 undefined")
    assert "/have item:mess kit" in refused(village, "travel", mess_kit=True)
    village.do("have", item="mess kit")
    village.do("travel", mess_kit=True)


def test_convalesce_mends_everyone_whom_the_homecoming_says_it_would(village):
    village.recruit("Mule", party=True)
    village.set("Mule", hp=1)
    card = village.do("home")
    assert "Convalesce: Mule." in words(card)
    village.press(card, "Convalesce")
    assert village["Mule"].hp == 14


def test_a_form_recommends_only_what_can_be_typed_into_it_or_another_command(village):
    village.outfit("Rhianna", "1 undefined")
    form = village.do("move", name="Have What You Need")
    with pytest.raises(Refusal, match=r"\(small\)"):
        village.fill(form, {"0": "pear"})
    village.fill(form, {"0": "pear (small)"})
    with pytest.raises(Refusal, match="/trade value"):
        village.fill(village.do("move", name="Trade & Barter"), {"0": "silk"})
    village.do("trade", item="silk", value=1, dice=[1, 1])


def test_something_that_is_not_for_carrying_can_be_given_a_load(village):
    village.add("Rhianna", "wheelbarrow")
    why = refused(village, "outfit", items="wheelbarrow")
    assert "/item add" not in why
    village.do("outfit", items=re.search("“(.*)”", why)[1])
    assert (village.gear("Rhianna"), village["Rhianna"].possessions) == (["Wheelbarrow"], [])


def test_an_asset_that_is_out_comes_back_with_home(village):
    assert "/home" not in refused(village, "requisition", asset="3 carts")
    village.do("requisition", asset="wagon", dice=[6, 6])
    assert "/home" in refused(village, "requisition", asset="wagon")
    village.press(village.do("home"), "All came back")
    village.do("requisition", asset="wagon", dice=[6, 6])


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        (f"A guide\n\nThe ford; {'far ' * 50}\nWolves", "Line 3 (“far far"),
        (f"A guide; {'far ' * 50}", "Step 2 (“far far"),
        ("\n".join(f"Day {day}" for day in range(1, 30)), "Line 26 (“Day 26”) is one too many"),
    ],
)
def test_a_course_names_the_line_at_fault(typed, fault):
    with pytest.raises(Refusal, match=re.escape(fault)):
        read_steps(typed)


def test_only_or_as_a_word_of_its_own_starts_an_alternative():
    steps = read_steps("A guide\nOr-kin raid the pass\nAnd'ras is sulking\nOr, pay the toll\nOrchards")
    assert [(step.text, step.alternative) for step in steps[1:]] == [
        ("Or-kin raid the pass", False),
        ("And'ras is sulking", False),
        ("pay the toll", True),
        ("Orchards", False),
    ]


def test_a_course_is_its_charters_to_close_until_the_gm_writes_the_list(village):
    hers = village.do("course chart", destination="The Maw")
    gms = village.pick(village.do("course chart", who=GM, destination="Home", steps="Walk"), "Tick", "Walk")
    for card, label in ((hers, "Close"), (gms, "Arrive")):
        with pytest.raises(Refusal, match="Only a GM"):
            village.press(card, label, by=FRIEND)
    village.press(hers, "Close")
    village.press(gms, "Arrive", by=GM)


def test_order_suggests_the_followers_own_moves_first_and_none_of_the_tables(village):
    village.recruit("Dog", moves="Sniff out trouble")
    offered = list(autocomplete.orders(village.turn(), {"follower": "Dog"}))
    assert offered[0] == "Sniff out trouble" and {"Clash", "Forage", "Aid"} <= set(offered)
    assert not {"End of Session", "Level Up", "Seasons Change", "Order Followers"} & set(offered)
