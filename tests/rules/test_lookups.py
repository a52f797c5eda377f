"""Finding documents by a field, which passes over most of them unparsed, and the choices that lapse."""

from bot.core import limits
from bot.core.prompt import Prompt
from tests.support.marbles import MARBLES, Kid, Winnings
from tests.support.paper import FRIEND, PLAYER, Paper


def test_a_value_counts_only_in_its_own_field_and_as_it_stands_now():
    paper = Paper(MARBLES)
    paper.play(lambda turn: turn.enlist(Kid(name="Mine", owner=PLAYER)))
    paper.play(lambda turn: turn.enlist(Kid(name="Theirs", owner=FRIEND, notes=str(PLAYER))))
    paper.play(lambda turn: turn.enlist(Kid(name="Gift", owner=None)))
    turn = paper.turn()
    assert [kid.name for kid in turn.campaign.having(Kid, "owner", PLAYER)] == ["Mine"]
    mine, _, gift = turn.campaign.all(Kid)
    mine.owner, gift.owner = FRIEND, PLAYER
    assert turn.campaign.having(Kid, "owner", PLAYER) == [gift]


def test_a_slot_holds_one_prompt_whatever_its_name():
    paper = Paper(MARBLES)
    for face, slot in enumerate(['"Tŷ"', "other", '"Tŷ"']):
        paper.play(lambda turn, **fields: Winnings(**fields).open(turn), face=face, slot=slot)
    assert [prompt.face for prompt in paper.turn().campaign.all(Prompt)] == [1, 2]


def test_past_the_limit_the_oldest_choice_lapses_and_the_gm_s_last():
    paper = Paper(MARBLES)
    paper.do("character create", name="Ada", archetype="Shooter")
    [ada] = paper.turn().own(Kid)
    paper.play(lambda turn: Winnings(face=0).open(turn))  # only a GM can answer this choice
    for face in range(1, limits.OPEN_CHOICES + 1):
        paper.play(lambda turn, **fields: Winnings(**fields).open(turn), face=face, characters=[ada.id])
    faces = [prompt.face for prompt in paper.turn().campaign.all(Prompt)]
    assert faces == [0, *range(2, limits.OPEN_CHOICES + 1)]
