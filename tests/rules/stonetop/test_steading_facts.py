"""The steading's prompts store facts, and draw their cards from those facts."""

import json

import pytest

from bot.common import erasure
from bot.core.campaign import Stored
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Prompt
from bot.core.text import bold, plain
from bot.games.stonetop.expedition.course import Course
from bot.games.stonetop.steading.dues import Due
from bot.games.stonetop.steading.seasons import SeasonsChange
from tests.support.paper import FRIEND, GM, PLAYER, words
from tests.support.releases import KEPT, read

STRONG, WEAK, MISS = [5, 5], [3, 4], [1, 1]


def record_improvements(village, *names):
    for name in names:
        village.do("improvement add", name=name, who=GM)


def redrawn(village, kind):
    turn = village.turn()
    [prompt] = turn.campaign.all(kind)
    return prompt.show(turn)


def kept_document(release, scene, kind):
    """A document as an earlier release stored it."""
    [kept] = [folder for folder in KEPT if folder.name == release]
    documents = read(kept / "scenes" / f"stonetop-{scene}.json")["documents"]
    [document] = [document for document in documents if document["kind"] == kind]
    return document


def store(village, document):
    body = document["body"]
    stored = Stored(body["id"], document["kind"], body.get("name", ""), document["version"], json.dumps(body))
    village.stored[body["id"]] = stored


def erase_rhianna(village):
    erased_user = ErasedUser(PLAYER, {village["Rhianna"].id}, {"Rhianna"})
    village.play(erasure.forget, erased_user)


def a_hard_winter(village):
    record_improvements(village, "Herd of Horses", "Standing Watch")
    village.set_steading(fortunes=-1)
    owed = village.do("season", to="winter", who=GM, dice=[4, *MISS, 1, 1]).then[-1]
    village.press(owed, "Roll what is owed", by=GM, dice=[2])


def a_good_summer(village):
    record_improvements(village, "Herd of Horses", "Raincatching", "Standing Watch")
    village.do("season", to="autumn", who=GM, dice=MISS)
    village.press(village.season("summer", [*STRONG, 3, 2]), "Population boom")


def a_muster(village):
    village.press(village.move("Muster", STRONG), "Defenses +1")


def a_costly_hunt(village):
    record_improvements(village, "Aurochs Hunting")
    village.press(village.move("Aurochs Hunt", MISS), "Horses are lost", dice=[1])


def work_on_a_plan(village):
    plan = village.do("plan make", goal="A well", steps="Pull Together: 1 Surplus", who=GM)
    village.press(village.press(plan, "Pull Together", dice=WEAK), "An extra requirement")


@pytest.mark.parametrize("play", [a_hard_winter, a_good_summer, a_muster, a_costly_hunt, work_on_a_plan])
def test_no_open_prompt_stores_a_rendered_line(village, play):
    play(village)
    prompts = village.turn().campaign.all(Prompt)
    assert prompts
    for prompt in prompts:
        stored = village.body(prompt.id)
        assert stored == plain(stored), "emphasis is stored"
        assert "→" not in stored and " · " not in stored


def test_a_rolled_consumption_keeps_its_dice_and_is_paid_at_that_amount(village):
    village.set_steading(surplus=9, population=1, winter_need=2)
    [owed] = village.do("season", to="winter", who=GM, dice=[1, *WEAK]).then
    owed = village.press(owed, "Roll what is owed", by=GM, dice=[1])
    [due] = village.turn().campaign.all(Due)
    assert (due.amount, due.working.dice) == (4, [1])

    village.set_steading(population=3)
    village.press(owed, "Consume Surplus", by=GM)
    assert village.steading.surplus == 9 - 4 - 4


def test_an_open_hunt_follows_the_steadings_new_name(village):
    record_improvements(village, "Aurochs Hunting")
    hunt = village.press(village.move("Aurochs Hunt", MISS), "Diminished")
    village.set_steading(name="Highrock")
    assert "Highrock is diminished" in words(village.press(hunt, "Go home empty-handed"))


def test_erasing_the_seasons_roller_keeps_the_steadings_lines_and_the_picks(village):
    village.set("Rhianna", xp=8)
    village.set_steading(mustered="yes")
    card = village.press(village.move("Seasons Change", [4, 4, 3]), "Burn Brightly")
    village.press(card, "Unexpected bounty")
    erase_rhianna(village)

    card = redrawn(village, SeasonsChange)
    for line in ("The muster disbands", "[3] -1 = 2", "Surplus 1 → 3", "bounty: Surplus 3 → 4"):
        assert line in words(card)
    assert "Rhianna" not in words(card)
    village.press(card, "Population boom", by=FRIEND)
    assert village.steading.population == 1


@pytest.mark.parametrize(("scene", "season"), [("upkeep", "summer"), ("winter", "winter")])
def test_erasing_the_roller_of_a_season_from_0_2_0_keeps_the_steadings_lines(village, scene, season):
    document = kept_document("0.2.0", scene, "stonetop.season")
    old = document["body"]
    steadings_lines = [*old["eaten"], *old["log"]]
    old["who"] = village["Rhianna"].id
    old["characters"] = [village["Rhianna"].id, village["Caradoc"].id]
    old["log"].append(f"{bold('Burn Brightly')}: Rhianna: XP 8 → 6")
    village.set_steading(season=season)
    store(village, document)
    assert "Rhianna" in words(redrawn(village, SeasonsChange))

    erase_rhianna(village)
    said = words(redrawn(village, SeasonsChange))
    assert "Rhianna" not in said
    for line in steadings_lines:
        assert plain(line) in said


def test_a_consumption_that_0_2_0_rolled_is_paid_at_that_amount(village):
    document = kept_document("0.2.0", "winter", "stonetop.due")
    document["body"] |= {"amount": 3, "working": f"1d4 [3] +0 Population = {bold(3)}"}
    village.set_steading(surplus=5)
    store(village, document)
    card = redrawn(village, Due)
    assert "1d4 [3] +0 Population = 3" in words(card)
    village.press(card, "Consume Surplus", by=GM)
    assert village.steading.surplus == 2


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_whoever_charted_an_old_course_is_its_author(village, release):
    document = kept_document(release, "road", "stonetop.course")
    store(village, document)
    [course] = village.turn().campaign.all(Course)
    assert ([course.author], course.users) == (document["body"]["users"], [])


def test_a_harvest_from_0_1_0_is_dated_by_its_season(village):
    store(village, kept_document("0.1.0", "autumn", "stonetop.due"))
    assert "Still owed: the harvest (autumn)." in words(village.season("spring", MISS))


def test_erasing_winters_roller_leaves_the_second_consumption_to_any_player(village):
    [due] = village.do("season", who=GM, to="winter", character="Rhianna", dice=[1, 1, 1]).then
    erase_rhianna(village)
    [shortfall] = village.press(due, "Consume Surplus", by=GM, dice=[2]).then
    village.press(shortfall, "Population -1", by=FRIEND)
    assert village.steading.population == -1
