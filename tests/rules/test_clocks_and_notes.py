import pytest

from bot.common.story import clocks, notes
from bot.common.tables import importing, own_tables
from bot.core import limits
from bot.core.refusal import Refusal
from tests.support.marbles import MARBLES
from tests.support.paper import FRIEND, GM, PLAYER, Paper, labels, words
from tests.support.table_files import reading


@pytest.fixture
def yard():
    paper = Paper(MARBLES)
    paper.do("character create", name="Ada", archetype="Shooter")
    paper.do("character create", name="Bo", archetype="Shooter", who=FRIEND)
    return paper


def refusal(yard, command, **options):
    with pytest.raises(Refusal) as refused:
        yard.do(command, **options)
    return str(refused.value)


def test_a_clock_fills_and_shows_on_the_party_card(yard):
    yard.do("clock add", name="Flood", size=6)
    assert "Flood 0 → 3/6" in words(yard.do("clock tick", name="flo", by=3, who=FRIEND))
    assert "Flood 3/6" in words(yard.do("party"))
    full = yard.do("clock tick", name="Flood", by=9)
    assert "It is full" in words(full) and labels(full) == []
    assert "negative" in refusal(yard, "clock tick", name="Flood")
    assert "Flood: 6/6 → 3/6" in words(yard.do("undo"))


def test_two_people_who_press_tick_at_once_tick_once(yard):
    [tick] = yard.do("clock add", name="Flood", size=6).controls
    yard.play(clocks.press, tick.argument, by=PLAYER)
    with pytest.raises(Refusal, match="at 1/6 now"):
        yard.play(clocks.press, tick.argument, by=FRIEND)


def test_adding_a_clock_again_resizes_or_reveals_it_and_keeps_its_ticks(yard):
    yard.do("clock add", name="Flood", size=6, secret=True, who=GM)
    yard.do("clock tick", name="Flood", by=2, who=GM)
    assert "already" in refusal(yard, "clock add", name="Flood", size=6, who=GM)
    assert yard.do("clock add", name="flood", size=8, who=GM).secret
    assert not yard.do("clock add", name="Flood", size=8, secret=False, who=GM).private
    assert "Flood 2/8" in words(yard.do("clock show"))


@pytest.mark.parametrize("haunted", [False, True])
def test_a_player_meets_the_same_answers_whatever_the_gm_keeps(yard, haunted, monkeypatch):
    if haunted:
        [tick] = yard.do("clock add", name="Doom", size=4, secret=True, who=GM).controls
        yard.do("note add", name="Doom", text="The miller did it", secret=True, who=GM)
        with pytest.raises(Refusal, match="gone"):
            yard.play(clocks.press, tick.argument)
    assert [*clocks.suggested(yard.turn()), *notes.suggested(yard.turn())] == []
    assert "no clock called “Doom”. \ufdd3/clock add" in refusal(yard, "clock tick", name="Doom")
    assert "No note mentions “miller”" in refusal(yard, "note show", name="miller")
    assert "Only a GM" in refusal(yard, "note add", name="Mine", text="x", secret=True)
    assert not yard.do("clock show").then and "Doom" not in words(yard.do("history")) + words(
        yard.do("party")
    )
    assert words(yard.do("clock add", name="Doom", size=6)) == "New clock · Doom\nDoom 0/6 ○○○○○○"
    assert words(yard.do("note add", name="Doom", text="Rumours")) == "New note · Doom\nRumours"
    assert list(notes.suggested(yard.turn(GM))) == ["Doom", "Doom (secret)"][: 1 + haunted]


def test_a_gms_addition_to_a_secret_note_stays_secret(yard):
    yard.do("note add", name="Miller", text="Friendly")
    yard.do("note add", name="Miller", text="A spy", secret=True, who=GM)
    added = yard.do("note add", name="miller", text="For Marshedge", who=GM)
    assert added.secret and added.lines == ["A spy", "For Marshedge"]
    assert yard.do("note show", name="Miller").lines == ["Friendly"]


def test_a_note_is_found_by_any_word_in_it(yard):
    yard.do("note add", name="Old Mab", text="Keeps bees by the ford.")
    yard.do("note add", name="Old Mab", text="Owes us two goats.", who=FRIEND)
    yard.do("note add", name="The Ford", text="Floods in spring.")
    for typed in ("goat", "BEES", "mab", "two bee"):
        assert yard.do("note show", name=typed).title == "Note · Old Mab"
    assert yard.do("note show", name="ford").title == "2 notes"
    assert "Old Mab, The Ford" in words(yard.do("note show"))
    assert yard.do("note show", name="goat", who=GM).private  # what a GM looks for may be a secret


def test_two_people_add_to_a_note_and_each_undoes_their_own(yard):
    yard.do("note add", name="Mab", text="Keeps bees.", who=GM)
    yard.do("note add", name="Mab", text="Owes us.")
    yard.do("note add", name="Mab", text="Lies.", who=FRIEND)
    assert "says that already" in refusal(yard, "note add", name="Mab", text="Lies.")
    assert "Mab: −Owes us." in words(yard.do("undo"))
    assert yard.do("note show", name="Mab").lines == ["Keeps bees.", "Lies."]
    assert yard.do("note add", name="Mab", text="Dead.", replace=True).lines == ["Dead."]


def test_limits_are_named_and_removing_takes_the_exact_name(yard):
    yard.do("note add", name="Mab's hut", text="x" * limits.NOTE_LENGTH)
    assert f"holds {limits.NOTE_LENGTH}" in refusal(yard, "note add", name="Mab's hut", text="more")
    assert "name it in full" in refusal(yard, "note remove", name="Mab")
    for number in range(limits.CLOCKS):
        yard.do("clock add", name=f"Clock {number}", size=4)
    assert f"hold {limits.CLOCKS} clocks" in refusal(yard, "clock add", name="More", size=4)
    yard.do("clock add", name="More", size=4, secret=True, who=GM)


def test_picking_the_suggested_secret_note_adds_to_it_in_secret(yard):
    yard.do("note add", name="Miller", text="Friendly")
    yard.do("note add", name="Miller", text="A spy", secret=True, who=GM)
    [_, suggested] = notes.suggested(yard.turn(GM))
    added = yard.do("note add", name=suggested, text="For Marshedge", who=GM)
    assert added.secret and added.lines == ["A spy", "For Marshedge"]
    assert "one of the two" in refusal(yard, "note add", name=suggested, text="x", secret=False, who=GM)
    assert list(notes.suggested(yard.turn())) == ["Miller"]
    assert yard.do("clock add", name="Doom (secret)", size=4, who=GM).secret


SLIPS = ["Ashby", "Lord Ahsby", "Lord Ashby of Marshedge", "Ashby's coup", "The Ashbys", "Marta secret"]


def public_names(yard):
    turn = yard.turn()
    return [*notes.suggested(turn), *clocks.suggested(turn)]


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize(("command", "options"), [("note add", {"text": "Him"}), ("clock add", {"size": 6})])
def test_a_gm_is_asked_before_a_name_like_a_secrets_is_published(yard, slip, command, options):
    yard.do("note add", name="Lord Ashby", text="A traitor", secret=True, who=GM)
    question = yard.do(command, name=slip, who=GM, **options)
    assert question.private and yard.played.record is None and public_names(yard) == []
    with pytest.raises(Refusal):
        yard.press(question, "Show the table", by=PLAYER)

    assert not yard.press(question, "Show the table", by=GM).private
    assert public_names(yard) == [slip]
    assert "Lord Ashby" not in yard.played.record.text.replace(slip, "")
    with pytest.raises(Refusal):
        yard.press(question, "Keep it secret", by=GM)


@pytest.mark.parametrize(
    ("button", "secrets"),
    [
        ("Add to Lord Ashby", {"Lord Ashby": ["A traitor", "Hires killers"]}),
        ("Keep it secret", {"Lord Ashby": ["A traitor"], "Lord Ashby of Marshedge": ["Hires killers"]}),
        ("Cancel", {"Lord Ashby": ["A traitor"]}),
    ],
)
def test_the_gms_text_goes_where_the_answer_says(yard, button, secrets):
    yard.do("note add", name="Lord Ashby", text="A traitor", secret=True, who=GM)
    question = yard.do("note add", name="Lord Ashby of Marshedge", text="Hires killers", who=GM)
    assert yard.press(question, button, by=GM).private
    assert {note.name: note.paragraphs for note in yard.turn().campaign.all(notes.StoryNote)} == secrets
    assert public_names(yard) == []


def test_nobody_is_asked_who_has_said_or_who_cannot_mean_a_secret(yard):
    yard.do("note add", name="The King of the Fen", text="A traitor", secret=True, who=GM)
    yard.do("note add", name="The Ford of Stones", text="Floods", who=GM)
    yard.do("note add", name="The Fen", text="Wet", secret=False, who=GM)
    yard.do("note add", name="The Fen", text="Cold", who=GM)
    yard.do("note add", name="Fen king", text="Rumours")
    assert public_names(yard) == ["The Ford of Stones", "The Fen", "Fen king"]


def test_a_late_answer_does_not_reveal_a_secret_clock_of_the_same_name(yard):
    yard.do("clock add", name="Doom", size=4, secret=True, who=GM)
    question = yard.do("clock add", name="Doom nears", size=6, who=GM)
    yard.do("clock add", name="Doom nears", size=8, secret=True, who=GM)
    with pytest.raises(Refusal):
        yard.press(question, "Show the table", by=GM)
    assert public_names(yard) == []


def test_a_table_with_a_name_like_a_secret_tables_is_secret(yard):
    yard.play(importing.keep, reading("Fog", "Omens"), True, by=GM)
    yard.play(importing.keep, reading("Rain", "Omen"), by=GM)
    yard.play(importing.keep, reading("Crows", "Sights"), by=GM)
    assert own_tables.known(yard.turn()) == ["Sights"]


def test_a_player_whose_character_has_died_still_keeps_notes(yard):
    yard.do("character retire", name="Ada", dead=True)
    yard.do("note add", name="Ada", text="She fell at the ford.")
    assert public_names(yard) == ["Ada"]


def test_a_new_note_says_if_its_name_is_like_an_old_ones(yard):
    yard.do("note add", name="Old Mab", text="Keeps bees.")
    assert "add to Old Mab" in yard.do("note add", name="Mab", text="Lies.").footer
    assert not yard.do("note add", name="The Ford", text="Floods.").footer


def test_a_gm_who_shows_a_note_gets_its_secret_namesake_too(yard):
    yard.do("note add", name="Miller", text="Friendly")
    yard.do("note add", name="Miller", text="A spy", secret=True, who=GM)
    shown = yard.do("note show", name="miller", who=GM)
    [secret] = shown.then
    assert (shown.lines, shown.private, secret.lines, secret.private) == (
        ["Friendly"],
        False,
        ["A spy"],
        True,
    )
    assert not yard.do("note show", name="miller").then
