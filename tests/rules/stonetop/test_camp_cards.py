"""What a camp's cards say at a glance, and whom a shared panel is waiting for."""

from bot.core.text import plain
from tests.support.paper import FRIEND, GM, menus


def lines(card):
    return [plain(line) for line in card.lines if line]


def waiting(card):
    [line] = [line for line in lines(card) if line.startswith("Waiting for")]
    return line


def test_the_night_has_a_line_for_each_who_changed_and_its_dice_behind_details(village):
    village.recruit("Crew", members=3)
    village.outfit("Rhianna", "supplies x3, mess kit, bedroll")
    village.set("Rhianna", hp=2)
    village.set("Crew", hp=3)
    village.set("Crew", member="1", hp=1)
    card = village.press(village.do("camp"), "Rest", dice=[4])
    assert lines(card) == [
        "5 mouths ate 2 uses",
        "Food for 5 days",
        "Rhianna: HP 2 → 15/18",
        "Crew: 3 healed, 2 to full",
    ]
    details = plain("\n".join(card.details))
    assert "bedroll d6 [4]" in details and "#1 HP 1 → 4/6" in details and "Supplies 12 → 10" in details


def test_those_who_fared_alike_share_a_line(village):
    assert lines(village.press(village.do("camp"), "Rest"))[2:] == ["Rhianna and Caradoc: went hungry"]


def test_a_camp_waits_for_food_then_for_real_picks_and_then_for_rest(village):
    village.outfit("Caradoc", "1 undefined")
    village.set("Rhianna", hp=2, dazed="yes")
    village.set("Caradoc", hp=2)
    camp = village.do("camp", who=GM)
    assert "Caradoc" in waiting(camp) and "Rhianna" not in waiting(camp)

    camp = village.pick(camp, "Have What You Need", "Supplies · Caradoc", by=FRIEND)
    assert waiting(camp) == "Waiting for Rhianna to pick."

    my_line = village.press(camp, "My line")
    assert not any(option.chosen for option in menus(my_line)[0].options)  # so the assumed pick can be sent
    village.pick(my_line, "Pick", "Regain 9 HP")
    assert waiting(village.do("camp", who=GM)) == "Waiting for the GM to press Rest."


def test_supplies_that_are_produced_in_camp_are_recorded_without_the_bill(village):
    village.outfit("Rhianna", "1 undefined")
    village.set("Caradoc", hp=2)
    camp = village.pick(village.do("camp"), "Have What You Need", "Supplies · Rhianna")
    recorded = plain("\n".join(camp.record()))
    assert "Supplies" in recorded and "HP" not in recorded  # nobody has healed yet


def test_a_camp_move_is_switched_off_by_its_holder(band):
    band.join("Ann", "Judge", "Break Bread", hp=1)
    band.outfit("Ann", "supplies")
    camp = band.pick(band.do("camp"), "Camp moves", "Break Bread · Ann")
    camp = band.pick(camp, "Camp moves", "Switch off Break Bread · Ann")
    band.press(camp, "Rest")
    assert band["Ann"].hp == 1 + 10


def test_a_struggle_waits_for_each_roll_and_then_for_a_rescue(village):
    panel = village.do("struggle")
    assert waiting(panel) == "Waiting for Rhianna and Caradoc to roll."
    panel = village.press(panel, "STR", dice=[1, 1], by=FRIEND)
    assert waiting(panel) == "Waiting for Rhianna to roll."
    panel = village.press(panel, "WIS", dice=[4, 4])
    assert (panel.outcome, waiting(panel)) == (
        "Caradoc is in a spot",
        "Waiting for Rhianna to rescue someone.",
    )
