"""A server that asks for much does not hold up the other servers."""

import asyncio
import threading
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import select

from bot.app.app import App
from bot.app.fairness import run_in_thread
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.tables.table import Row, Table
from bot.store.play.campaigns import Place
from bot.store.play.journal import AlreadyApplied
from tests.support.desk import win
from tests.support.dice import ScriptedDice
from tests.support.marbles import Kid


async def test_heavy_work_is_done_off_the_loop_and_one_servers_does_not_wait_for_anothers():
    done, released = [], threading.Event()

    def slow():
        assert released.wait(30)
        done.append("slow")

    waiting = asyncio.gather(*(run_in_thread("a", slow) for _ in range(4)))
    await run_in_thread("b", lambda: done.append("quick"))
    released.set()
    await waiting
    assert done == ["quick", *["slow"] * 4]


@pytest.fixture
async def big(desk):
    """With a table that outweighs what a turn may read on the event loop."""
    rows = [Row(low=n, high=n, result="crow " * 30) for n in range(1, 1001)]
    await desk.play(lambda turn: turn.campaign.add(Table(name="Omens", rows=rows)) and Card("Omens"))
    return desk


def on_a_thread():
    return threading.current_thread() is not threading.main_thread()


async def test_a_turn_that_turns_out_heavy_moves_to_a_thread_and_keeps_its_dice(big):
    dice, where = ScriptedDice(), []
    dice.load([3, 5])

    def rule(turn):
        where.append(on_a_thread())
        first = turn.dice.roll(6)
        [table] = turn.campaign.all(Table)
        before = turn.journal.last_change().title
        win(turn)
        return Card(f"{first} {turn.dice.roll(8)} {table.name} {before}")

    played = await big.app.commit(replace(big.request(9), dice=dice), rule)
    assert where == [False, True] and played.reply.title == "3 5 Omens Omens"
    assert list(played.record.dice) == [(6, 3), (8, 5)] and await big.marbles() == [6, 6]
    assert [entry.number for entry in await big.history()] == [5, 4, 3, 2, 1]
    with pytest.raises(AlreadyApplied):
        await big.app.commit(big.request(9), win, heavy=True)


async def test_only_a_look_that_reads_much_moves_to_a_thread(big):
    assert not await big.app.query(big.request(), lambda turn: turn.campaign.all(Kid) and on_a_thread())
    assert await big.app.query(big.request(), lambda turn: turn.campaign.all(Table) and on_a_thread())


async def test_a_turn_on_a_thread_holds_no_lock_and_loses_no_other_process_its_change(desk):
    loop = asyncio.get_running_loop()

    def overtaken(turn):
        asyncio.run_coroutine_threadsafe(desk.play(win), loop).result(30)
        return win(turn)

    with pytest.raises(Refusal, match="changed while"):
        await desk.app.commit(desk.request(), overtaken, heavy=True)
    assert await desk.marbles() == [6, 6]


def note_server(db, request, done):
    done.append(db.scalar(select(request.server)))


async def test_a_server_with_many_transactions_waiting_lets_another_through(desk):
    app, busy = App(desk.database, None, {}), desk.request()
    for transact in (app.write, app.read):
        requests, done = [busy] * 30 + [replace(busy, place=Place(2))], []
        await asyncio.gather(
            *(transact(request, partial(note_server, request=request, done=done)) for request in requests)
        )
        assert done.index(2) < 15
