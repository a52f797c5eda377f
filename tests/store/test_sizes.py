"""An export always fits, and gives up as little as it can. A file reads the same however it is cut up."""

import gzip
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.archive import contents, json_stream, packing
from bot.core.refusal import Refusal
from bot.store import jobs

LONG = 11  # the channel of the long campaign


@pytest.fixture
async def long(desk, monkeypatch):
    """A thousand entries that are hard to compress, with undo images that are as hard; and the import's."""
    monkeypatch.setattr(jobs, "_WEIGHED", 300)
    export, noise = json.loads((await desk.export())[1]), random.Random(1)
    model, export["history"] = json.dumps(export["history"][-1]), []
    for number in range(1, 1001):
        entry = json.loads(model) | {"number": number, "text": noise.randbytes(50).hex()}
        entry["images"][0]["after"]["notes"] = noise.randbytes(100).hex()
        export["history"].append(entry)
    await desk.take_in(json.dumps(export).encode(), LONG)
    whole = json.loads((await desk.export(LONG))[1])
    assert whole["history"][:-1] == export["history"]
    return whole


async def packed(desk, monkeypatch, most):
    monkeypatch.setattr(packing, "SENDABLE", most)
    card, data = await desk.export(LONG)
    assert len(data) <= most and card.attachment.filename.endswith(".json.gz")
    return json.loads(gzip.decompress(data)), card.lines[1]


async def test_it_is_compressed_before_anything_is_left_out(desk, long, monkeypatch):
    assert await packed(desk, monkeypatch, 220_000) == (long, "")


async def test_undo_goes_before_the_history_does(desk, long, monkeypatch):
    rest, warning = await packed(desk, monkeypatch, 100_000)
    assert warning.endswith("leaves out what undo needs.")
    assert [entry["text"] for entry in rest["history"]] == [entry["text"] for entry in long["history"]]


async def test_the_oldest_history_goes_last_and_the_sheets_never(desk, long, monkeypatch):
    rest, warning = await packed(desk, monkeypatch, 20_000)
    kept = [entry["number"] for entry in rest["history"]]
    assert f"what undo needs, and the oldest {1001 - len(kept)} entries" in warning
    assert rest["documents"] == long["documents"] and kept == list(range(1002 - len(kept), 1002))
    assert len(kept) > 250  # each takes a little over its 50 bytes of noise
    with pytest.raises(Refusal, match="too big"):
        await packed(desk, monkeypatch, 100)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (contents, "MOST_UNPACKED", 100_000),
        (contents, "MOST_ROWS", 1500),
        (contents, "MOST_VALUES", 5000),
        (json_stream, "MOST_IN_A_PIECE", 600),
    ],
)
async def test_no_export_is_too_big_to_import(desk, long, monkeypatch, module, limit, value):
    _, whole = await desk.export(LONG)
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(Refusal, match="too big"):
        await desk.take_in(whole, 12)
    await desk.take_in((await desk.export(LONG))[1], 12)
    assert json.loads((await desk.export(12))[1])["documents"][:2] == long["documents"][:2]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=8,
)


def streamed(text, size):
    stream = json_stream.Stream(
        (text[at : at + size] for at in range(0, len(text), size)), json.JSONDecoder()
    )
    found = list(stream.items())
    stream.end()
    return found


@given(st.lists(VALUES, max_size=4), st.integers(1, 40), st.sampled_from([None, 2]))
def test_json_reads_the_same_in_chunks_of_any_size(values, size, indent):
    assert streamed(json.dumps(values, indent=indent), size) == values


@pytest.mark.parametrize("size", [1, 7, 1000])
@pytest.mark.parametrize("wrong", ['{"a": 1,}', '"a" "b"', "tru", '"a\nb"', "1,,2"])
def test_a_fault_is_found_on_its_line(size, wrong):
    with pytest.raises(json_stream.Broken) as fault:
        streamed("[\n" + '{"a": 1},\n' * 50 + wrong + ",\n0" * 50 + "]", size)
    assert fault.value.line == 52
