"""An export always fits, and gives up as little as it can. A file reads the same however it is cut up."""

import gzip
import itertools
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.archive import contents, packing, pieces
from bot.core.refusal import Refusal
from bot.core.text import clean
from bot.store import batches

LONG = 11  # the channel of the long campaign


@pytest.fixture
async def long(desk, monkeypatch):
    """A thousand entries that are hard to compress, with undo images that are as hard; and the import's."""
    monkeypatch.setattr(batches, "_ENTRIES_WEIGHED_AT_ONCE", 300)
    export, noise = json.loads((await desk.export())[1]), random.Random(1)
    model, export["history"] = json.dumps(export["history"][-1]), []
    for number in range(1, 1001):
        entry = json.loads(model) | {"number": number, "text": noise.randbytes(50).hex()}
        entry["images"][0]["after"]["notes"] = noise.randbytes(100).hex()
        export["history"].append(entry)
    await desk.import_campaign(json.dumps(export).encode(), LONG)
    whole = json.loads((await desk.export(LONG))[1])
    assert whole["history"][:-1] == export["history"]
    return whole


async def packed(desk, monkeypatch, most):
    monkeypatch.setattr(packing, "SENDABLE", most)
    card, data = await desk.export(LONG)
    assert len(data) <= most and card.attachment.filename.endswith(".json.gz")
    warning = "".join(line for line in card.lines if line.startswith("⚠"))
    return json.loads(gzip.decompress(data)), warning


async def test_it_is_compressed_before_anything_is_left_out(desk, long, monkeypatch):
    assert await packed(desk, monkeypatch, 220_000) == (long, "")


def undoable(export):
    return [entry for entry in export["history"] if "images" in entry]


@pytest.mark.parametrize("batch_weight", [20_000, 250_000])
async def test_the_oldest_undo_goes_first_and_only_as_much_as_must(desk, long, monkeypatch, batch_weight):
    monkeypatch.setattr(batches, "BATCH_WEIGHT", batch_weight)
    rest, warning = await packed(desk, monkeypatch, 150_000)
    assert [entry["text"] for entry in rest["history"]] == [entry["text"] for entry in long["history"]]
    kept = undoable(rest)
    assert 300 < len(kept) < 1000 and kept == undoable(long)[-len(kept) :]
    assert warning.endswith(f"leaves out what undo needs, except for {len(kept)} recent changes.")
    _, data = await desk.export(LONG)
    assert len(data) > 150_000 - 300  # One more entry's images would not fit.
    await desk.import_campaign(data, 12)


async def test_the_oldest_history_goes_before_the_newest_undo_and_the_sheets_never(desk, long, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_WEIGHT", 5000)  # as small a part of the file as a real batch is
    rest, warning = await packed(desk, monkeypatch, 50_000)
    kept = [entry["number"] for entry in rest["history"]]
    assert f"recent changes, and the oldest {1001 - len(kept)} entries" in warning
    assert rest["documents"] == long["documents"] and kept == list(range(1002 - len(kept), 1002))
    assert len(kept) > 250  # each takes a little over its 50 bytes of noise
    assert undoable(rest) == undoable(long)[-len(undoable(rest)) :] and len(undoable(rest)) > 5
    with pytest.raises(Refusal, match="too big"):
        await packed(desk, monkeypatch, 100)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (contents, "MOST_UNPACKED", 100_000),
        (contents, "MOST_ROWS", 1500),
        (contents, "MOST_VALUES", 5000),
        (contents, "MOST_IN_A_PIECE", 600),
    ],
)
async def test_no_export_is_too_big_to_import(desk, long, monkeypatch, module, limit, value):
    _, whole = await desk.export(LONG)
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(Refusal, match="too big"):
        await desk.import_campaign(whole, 12)
    await desk.import_campaign((await desk.export(LONG))[1], 12)
    assert json.loads((await desk.export(12))[1])["documents"][:2] == long["documents"][:2]


TEXT = st.text().filter(lambda text: clean(text) == text)  # a reader drops any other character
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63) + 1, 2**63 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=8,
)


def streamed(history, size):
    """The items of a history's JSON, when the reader is handed `size` characters at a time."""
    text = f'{{"history": {history}}}'
    chunks = [text[start : start + size] for start in range(0, len(text), size)]
    return [piece.value for piece in pieces.read_pieces(chunks, {})]


@given(st.lists(VALUES, max_size=4), st.integers(1, 40), st.sampled_from([None, 2]), st.booleans())
def test_json_reads_the_same_in_chunks_of_any_size(values, size, indent, only_ascii):
    assert streamed(json.dumps(values, indent=indent, ensure_ascii=only_ascii), size) == values


@pytest.mark.parametrize("size", [1, 7, 1000])
@pytest.mark.parametrize(
    "wrong",
    ['{"a": 1,}', '"a" "b"', "tru", '"a\nb"', "1,,2", "NaN", "1e400", pytest.param("9" * 5000, id="9…")],
)
def test_a_fault_is_found_on_its_line(size, wrong):
    with pytest.raises(pieces.BrokenJson, match=r"at line 52\b"):
        streamed("[\n" + '{"a": 1},\n' * 50 + wrong + ",\n0" * 50 + "]", size)


def test_an_endless_string_is_refused_before_all_of_it_is_read():
    endless = itertools.chain(['{"history": ["'], itertools.repeat("a" * 2**18))
    with pytest.raises(pieces.Oversized):
        list(pieces.read_pieces(endless, {}))


def test_a_value_that_is_nested_without_end_is_refused():
    with pytest.raises(pieces.NotAnObject):
        streamed("[" * 5000 + "]" * 5000, 1000)


@given(VALUES)
def test_a_piece_that_an_export_takes_is_never_too_big_to_read(value):
    line = json.dumps({"text": "longer than a number may be", "value": value}, separators=(",", ":"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contents, "MOST_IN_A_PIECE", len(line))
        patch.setattr(contents, "MOST_VALUES_IN_A_PIECE", contents.values_in(line.encode()) + 1)
        assert not contents.is_oversized(line)
        assert streamed(f"[{line}]", 7) == [json.loads(line)]
