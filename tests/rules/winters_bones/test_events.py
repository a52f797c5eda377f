"""What the rules of Winter's Bones note beside their cards."""

from bot.core import events
from bot.core.events import Gained, Harmed, Rolled, Spent, Travelled
from tests.support.paper import GM


def test_a_save_has_its_margin_and_equal_is_a_failure(pair):
    for face, outcome, margin in [(3, "Success", 9), (13, "Failure", -1)]:
        pair.do("save", skill="Tracking", dice=[face])
        him = pair.mouse("Xavier").id
        assert pair.noted(Rolled) == [
            Rolled(who=him, what="Tracking", total=face, outcome=outcome, margin=margin)
        ]


def test_a_purchase_is_paid_for(pair):
    pair.write("Xavier", waxbits=10)
    pair.do("buy", item="Rope", count=2)
    him = pair.mouse("Xavier").id
    assert pair.played.record.events == [
        Spent(who=him, thing="Waxbits", count=6),
        Gained(who=him, thing="Rope", count=2, how=events.BOUGHT),
    ]


def test_a_journey_notes_the_road_and_its_cost_and_not_the_gms_encounter(pair):
    pair.write("Xavier", supplies=1)
    pair.do("travel", days=1, dice=[4, 20])
    assert pair.played.record.events == [
        Travelled(group="main", days=1),
        Spent(who=pair.mouse("Xavier").id, thing="Supplies"),
        Harmed(who=pair.mouse("Casper").id, amount=4, left=4),
    ]


def test_a_horror_is_noted_only_as_the_players_learn_of_it(village):
    village.do("horror add", name="Wyrm", hex="A1", harbingers="The wells freeze", who=GM, dice=[3])
    assert village.played.record.events == []

    village.press_note("Show early", beside="Wyrm")
    assert village.played.record.events == [events.HarbingerShown(sign="The wells freeze")]
    assert not village.played.record.secret

    village.press_note("Reveal", beside="Wyrm")
    assert village.played.record.events == [events.HorrorRevealed(name="Wyrm")]

    village.do("horror remove", horror="Wyrm", who=GM)
    assert village.played.record.events == [events.HorrorGone(name="Wyrm")]


def test_a_horror_that_was_never_revealed_goes_unnoted(village):
    village.do("horror add", name="Wyrm", hex="A1", who=GM, dice=[3])
    village.do("horror remove", horror="Wyrm", who=GM)
    assert village.played.record.events == []


def test_an_echo_and_a_site_are_noted_once_when_they_are_revealed(village):
    village.do("map set", hex="C5", echo=True, site="The Old Boot", who=GM)
    assert village.played.record.events == []

    village.press_note("Reveal", beside="Echo")
    assert village.played.record.events == [events.EchoFound(hex="C5")]

    village.do("map set", hex="C5", revealed=True, who=GM)
    assert village.played.record.events == [events.SiteFound(name="The Old Boot", hex="C5")]


def test_a_winter_notes_its_omen_the_echoes_faced_and_the_ageing(pair):
    pair.import_table("winter", "roll,result\n1-20,Snow")
    pair.import_table("omens", "roll,result\n1-20,A red moon")
    pair.import_table("touched", "roll,result\n1-20,White eyes")
    xavier = pair.mouse("Xavier").id

    pair.do("season", to="winter", who=GM, dice=[1, 1])
    assert pair.played.record.events == [events.SeasonBegan(season="winter", year=1, omen="A red moon")]

    pair.do("echo", character="Xavier", who=GM, dice=[15])
    assert pair.noted(events.FacedEcho) == [events.FacedEcho(who=xavier, withstood=False)]
    pair.do("echo", character="Xavier", skill="Barter", who=GM, dice=[5, 1, 1, 2, 3])
    assert pair.noted(events.FacedEcho) == [events.FacedEcho(who=xavier, withstood=True)]
    assert pair.noted(events.TouchedByTheDeep) == [events.TouchedByTheDeep(who=xavier, mark="White eyes")]

    summer = pair.do("season", who=GM, dice=[1])
    pair.press(summer, "Age Xavier", dice=[1, 2, 3] + [6, 6, 5] * 8)
    assert pair.played.record.events == [events.Aged(who=xavier, lowered=("Strength",))]
