"""The items that every game shares, played on a game that has nothing else."""

import json

import pytest

from bot.common import autocomplete
from bot.common.item_fields import kind_field, name_field
from bot.common.undo import undo
from bot.core import fields, item_labels, items
from bot.core.card import Card
from bot.core.game import Game
from bot.core.game_parts import EditableLines, Gear, Sheets
from bot.core.items import CARRIED, Carrier, Trait
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, Paper, words

KINDS = {"Rope": "rope", "Tent": "tent", "Cord": "rope"}


class Ware(items.Item):
    die: str = ""
    uses: int = 0

    def traits(self):
        found = super().traits()
        if self.die:
            found.append(Trait("die", self.die))
        if self.uses:
            found.append(Trait("uses", str(self.uses), unit="uses", is_wear=True))
        return found


class Pedlar(Carrier):
    kind = "pedlars.pedlar"

    pack: list[Ware] = []
    cart: list[Ware] = []

    @property
    def item_lists(self):
        return {CARRIED: self.pack, "in the cart": self.cart}


def create(turn, new):
    return Card(turn.enlist(Pedlar(name=new.name, owner=new.owner)).name)


def give(turn, giver, taker, portion):
    lines = item_labels.find(portion.item, giver.pack)
    for item in items.take(giver.pack, lines, portion.count or 1):
        taker.stow(taker.pack, item)
    return Card("Give")


def ware_fields(item):
    return [
        name_field(item),
        kind_field(item, KINDS),
        fields.number("Count", item, "count", 1),
        fields.text("Die", item, "die"),
        fields.number("Uses", item, "uses"),
    ]


def editable(turn, who, portion):
    lines = item_labels.find(portion.item, who.all_items)
    return EditableLines(lines, ware_fields, in_bulk=lines[0].kind == "coin")


PEDLARS = Game(
    key="pedlars",
    title="Pedlars",
    documents=[Pedlar],
    parts=[Sheets(create=create, glance=lambda turn, who: ""), Gear(give=give, fields=editable)],
)


class Fair(Paper):
    def __init__(self):
        super().__init__(PEDLARS)
        self.do("character create", name="Ada", archetype="Pedlar")
        self.do("character create", name="Bo", archetype="Pedlar", who=FRIEND)

    def pack(self, name="Ada"):
        return self.turn().any_character(Pedlar, name).pack

    def stock(self, *wares, name="Ada"):
        def stow(turn):
            who = turn.any_character(Pedlar, name)
            for ware in wares:
                who.stow(who.pack, ware)
            return Card("Stock")

        self.play(stow)

    def edit(self, item, field, value=None, **options):
        return self.do("item edit", item=item, field=field, value=value, **options)

    def counts(self, name="Ada"):
        return [(item.name, item.count) for item in self.pack(name)]

    def undone(self):
        return words(self.do("undo")).splitlines()[1:]


@pytest.fixture
def fair():
    return Fair()


def test_items_stack_only_when_all_but_the_id_and_count_is_equal(fair):
    fair.stock(Ware(name="Needle", die="d6"), Ware(name="Needle", die="d12"), Ware(name="Needle", die="d6"))
    assert [(item.die, item.count) for item in fair.pack()] == [("d6", 2), ("d12", 1)]


def test_a_whole_line_keeps_its_id_and_a_part_gets_another(fair):
    fair.stock(Ware(id="a", name="Rope", count=2), Ware(id="b", name="Tent"))
    fair.edit("tent", "name", "Old Faithful")
    fair.do("item give", item="old faithful", to="Bo")
    fair.do("item give", item="rope", to="Bo")
    assert [item.id for item in fair.pack()] == ["a"]
    tent, rope = fair.pack("Bo")
    assert tent.id == "b" and rope.id not in ("a", "b")


def test_no_sheet_holds_an_id_twice(fair):
    fair.stock(Ware(id="a", name="Rope"))
    fair.stock(Ware(id="a", name="Tent"), name="Bo")
    fair.do("item give", item="rope", to="Bo")
    assert len({item["id"] for item in json.loads(fair.played.changes[1].after)["pack"]}) == 2

    twice = {"name": "Cy", "pack": [{"id": "a", "name": "Rope"}], "cart": [{"id": "a", "name": "Tent"}]}
    first, second = Pedlar.model_validate(twice), Pedlar.model_validate(twice)
    assert first == second and first.pack[0].id == "a" != first.cart[0].id


def test_derived_ids_depend_only_on_the_sheet_the_list_the_name_and_the_place_among_namesakes():
    def ids(sheet, list_name, *item_names):
        stored = [{"name": name} for name in item_names]
        items.derive_ids(sheet, list_name, stored)
        return [item["id"] for item in stored]

    torch, rope, second_torch = ids("00000002000", "gear", "Torch", "Rope", "Torch")
    assert ids("00000002000", "gear", "Rope", "Torch") == [rope, torch]
    others = ids("00000003000", "gear", "Torch") + ids("00000002000", "cart", "Torch")
    assert len({torch, rope, second_torch, *others}) == 5
    assert "00000002000" not in torch


NEEDLES = [Ware(name="Needle", die="d6"), Ware(name="Needle", die="d12"), Ware(name="Needle")]


def test_namesakes_are_labelled_by_what_differs():
    torches = [Ware(name="Torch", uses=2), Ware(name="Torch", uses=3)]
    labelled = item_labels.by_label([*NEEDLES, *torches])
    assert list(labelled) == ["Needle (d6)", "Needle (d12)", "Needle (plain)", "Torch"]
    assert labelled["Torch"] == torches


@pytest.mark.parametrize(
    ("typed", "die"),
    [("Needle (d6)", "d6"), ("needle d12", "d12"), ("need (d6)", "d6"), ("needle plain", "")],
)
def test_each_namesake_can_be_named(typed, die):
    assert [item.die for item in item_labels.find(typed, NEEDLES)] == [die]


@pytest.mark.parametrize("typed", ["Needle", "needles", "nee"])
def test_a_bare_name_that_could_mean_different_things_is_refused_with_the_choices(typed):
    with pytest.raises(Refusal, match=r"could be Needle \(d6\), Needle \(d12\) or Needle \(plain\)"):
        item_labels.find(typed, NEEDLES)


def test_a_label_that_is_typed_again_never_takes_the_namesake_that_is_left():
    assert item_labels.find("Needle (d6)", NEEDLES[:1]) == NEEDLES[:1]
    for typed in ("Needle (d12)", "Needle (plain)"):
        with pytest.raises(Refusal, match="There is no item"):
            item_labels.find(typed, NEEDLES[:1])


def test_labels_are_distinct_and_short_enough_to_suggest_whatever_the_items():
    name, story = "N" * 60, "a very long story " * 5
    awkward = [Ware(name=name, die=story + "a"), Ware(name=name, die=story + "b")]
    awkward += [*NEEDLES, Ware(name="Needle (d6)")]
    labelled = item_labels.by_label(awkward)
    assert len(labelled) == len(awkward) and max(map(len, labelled)) <= 100
    for label, lines in labelled.items():
        assert item_labels.find(label, awkward) == lines


def test_renaming_one_of_a_stack_renames_one_and_says_so(fair):
    fair.stock(Ware(name="Rope", kind="rope", count=2))
    assert "That changed 1 of 2" in words(fair.edit("rope", "name", "Good rope"))
    assert fair.counts() == [("Rope", 1), ("Good rope", 1)]
    assert {item.kind for item in fair.pack()} == {"rope"}
    fair.edit("good rope", "name", "Rope")
    assert fair.counts() == [("Rope", 2)]


def test_count_says_how_many_an_edit_reaches(fair):
    fair.stock(Ware(name="Needle", count=3), Ware(name="Coin", kind="coin", count=30))
    fair.edit("coin", "name", "Old coin")
    fair.edit("needle", "die", "d6")
    fair.edit("needle", "name", "Pin", count=2)
    fair.edit("pin", "die", "d4", count=1)
    assert [(item.name, item.count, item.die) for item in fair.pack()] == [
        ("Needle", 1, "d6"),
        ("Pin", 1, "d6"),
        ("Pin", 1, "d4"),
        ("Old coin", 30, ""),
    ]
    with pytest.raises(Refusal, match="has Needle ×1, not 2"):
        fair.edit("needle", "die", "d8", count=2)
    with pytest.raises(Refusal, match="leave out"):
        fair.edit("old coin", "count", "5", count=2)


def test_an_edit_can_reach_several_lines_that_differ_in_wear(fair):
    fair.stock(Ware(name="Torch", uses=2), Ware(name="Torch", uses=3, count=2))
    fair.edit("torch", "name", "Brand", count=2)
    assert [(item.name, item.uses) for item in fair.pack()] == [("Brand", 2), ("Torch", 3), ("Brand", 3)]


def test_the_kind_is_listed_gear_or_none(fair):
    fair.stock(Ware(name="Vine"))
    fair.edit("vine", "kind", "cord")
    assert fair.pack()[0].kind == "rope"
    with pytest.raises(Refusal, match="no listed gear called “ladder”"):
        fair.edit("vine", "kind", "ladder")
    fair.edit("vine", "kind", "none")
    assert fair.pack()[0].kind == ""
    assert autocomplete.item_values(fair.turn(), {"item": "vine", "field": "kind"}) == [
        "none",
        "Rope",
        "Tent",
    ]


def test_tracks_are_fields_and_travel_with_the_item(fair):
    fair.stock(Ware(name="Orb"))
    fair.edit("orb", "tracks", "Charge 1/3, Marks")
    fair.edit("orb", "charge", by=2)
    fair.edit("orb", "marks", "7")
    with pytest.raises(Refusal, match="Charge runs from 0 to 3"):
        fair.edit("orb", "charge", by=1)
    with pytest.raises(Refusal, match="already has a field called count"):
        fair.edit("orb", "tracks", "+count 2")
    fair.edit("orb", "tracks", "+Glow 0/2")
    fair.edit("orb", "tracks", "-glow")
    fair.do("item give", item="orb", to="Bo")
    assert [(track.name, track.figure) for track in fair.pack("Bo")[0].tracks] == [
        ("Charge", "3/3"),
        ("Marks", "7"),
    ]


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("uses", "2", "Torch 2 → 3 uses"),
        ("name", "Brand", "Brand → Torch"),
        ("die", "d4", "Torch no longer d4"),
        ("kind", "tent", "Torch no longer counts as tent"),
    ],
)
def test_undo_follows_an_item_through_a_change(fair, count, field, value, said):
    fair.stock(Ware(name="Torch", uses=3, count=count))
    before = fair.pack()
    fair.edit("torch", field, value, count=1)
    assert fair.undone() == [f"Ada: {said}"]
    assert fair.pack() == before


def test_undo_says_what_comes_and_goes(fair):
    fair.stock(Ware(name="Rope", count=3))
    fair.do("item give", item="rope", to="Bo", count=2)
    assert fair.undone() == ["Ada: Rope ×1 → ×3", "Bo: −Rope ×2"]


def test_a_renamed_item_can_lose_an_earlier_change(fair):
    fair.stock(Ware(name="Torch", uses=3))
    fair.edit("torch", "uses", "2")
    used = fair.played.record.number
    fair.edit("torch", "name", "Brand")
    fair.play(undo.undo_number, used)
    assert [(item.name, item.uses) for item in fair.pack()] == [("Brand", 3)]
