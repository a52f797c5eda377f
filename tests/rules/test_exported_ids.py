"""Discord ids survive any tool that reads an export, and ids that an old export lost are noticed."""

import json
import re
from decimal import Decimal

import pytest

from tests.support.marbles import MARBLES
from tests.support.paper import FRIEND, PLAYER, Paper, words
from tests.support.paper_archive import export_of, imported

ROUND_ID = 900_000_000_000_000_000  # what JavaScript makes of each of the three people's ids


@pytest.fixture
def paper():
    paper = Paper(MARBLES)
    paper.do("character create", name="Ada", archetype="Shooter", who=PLAYER)
    paper.do("character create", name="Bo", archetype="Shooter", who=FRIEND)
    return paper


def through_doubles(data):
    """The file after a tool that reads every number as a double, and writes it as JavaScript does."""

    def as_double(digits):
        return int(Decimal(repr(float(digits))))

    return json.dumps(json.loads(data, parse_int=as_double)).encode()


def in_format_2(data):
    return re.sub(rb'"(\d{18})"', rb"\1", data).replace(b'"format": 3', b'"format": 2')


def test_an_export_is_unharmed_by_a_tool_that_reads_doubles(paper):
    card, bodies, history = imported(MARBLES, through_doubles(export_of(paper)))
    assert bodies == {key: row.body for key, row in paper.stored.items()}
    assert [entry.actor_id for entry in history[-2:]] == [PLAYER, FRIEND]
    assert history[-1].images[0].after["owner"] == FRIEND
    assert "rounded" not in words(card)


def test_whole_ids_that_are_numbers_import_without_a_warning(paper):
    card, bodies, _ = imported(MARBLES, in_format_2(export_of(paper)))
    assert bodies == {key: row.body for key, row in paper.stored.items()}
    assert "rounded" not in words(card)


def test_a_true_id_that_only_looks_rounded_is_believed(paper):
    paper.do("character create", name="Cy", archetype="Shooter", who=ROUND_ID)
    card, _, _ = imported(MARBLES, in_format_2(export_of(paper)))
    assert f"Cy (@{ROUND_ID})" in words(card) and "rounded" not in words(card)


@pytest.mark.parametrize("written", [b"900000000000000000", b"9e+17"])
def test_characters_whose_ids_were_rounded_are_handed_to_character_assign(paper, written):
    rounded = through_doubles(in_format_2(export_of(paper))).replace(b"%d" % ROUND_ID, written)
    card, _, _ = imported(MARBLES, rounded)
    assert "rounded the Discord ids" in words(card)
    assert "Give Ada and Bo back with /character assign" in words(card)
    assert str(ROUND_ID) not in words(card)
