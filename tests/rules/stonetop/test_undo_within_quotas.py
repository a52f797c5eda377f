"""An undo does not take a campaign past Stonetop's own limits."""

import pytest

from bot.common.undo import undo
from bot.core.refusal import Refusal
from bot.games.stonetop.expedition.course import Course
from bot.games.stonetop.state import MAX_HOMEBREW, Homebrew
from bot.games.stonetop.steading.improvements.checklist import ImprovementChecklist
from bot.games.stonetop.steading.plans import Plan
from tests.support.paper import GM


def write_move(village, name):
    village.fill(village.do("homebrew add", name=name, who=GM), {"trigger": "When you look"}, by=GM)


def test_a_removed_homebrew_move_does_not_come_back_to_a_full_campaign(village):
    write_move(village, "The Orb")
    removal = village.clock
    village.do("homebrew remove", name="The Orb", who=GM)
    for number in range(MAX_HOMEBREW):
        write_move(village, f"Rite {number}")
    with pytest.raises(Refusal, match="101 homebrew moves, and a campaign can hold 100"):
        village.play(undo.undo_number, removal, by=GM)

    village.do("homebrew remove", name="Rite 7", who=GM)
    village.play(undo.undo_number, removal, by=GM)
    assert "The Orb" in village.turn().campaign.names(Homebrew)


@pytest.mark.parametrize(
    ("kind", "command", "option", "other_options"),
    [
        (Course, "course chart", "destination", {}),
        (Plan, "plan make", "goal", {}),
        (ImprovementChecklist, "improvement start", "name", {"summary": "A landmark"}),
    ],
)
def test_a_checklist_does_not_come_back_while_the_most_are_open(
    village, kind, command, option, other_options
):
    def open_checklist(name):
        village.do(command, who=GM, **{option: name}, **other_options)

    open_checklist("Far Tower")
    removal = village.clock
    village.do("undo", who=GM)
    for number in range(kind.most_open):
        open_checklist(f"Cairn {number}")
    with pytest.raises(Refusal, match=f"{kind.most_open + 1} open {kind.noun}s"):
        village.play(undo.undo_number, removal, by=GM)

    village.do("undo", who=GM)
    village.play(undo.undo_number, removal, by=GM)
    assert "Far Tower" in village.turn().campaign.names(kind)
