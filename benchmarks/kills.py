"""SIGKILL during play, 100 times, with an audit after each"""

from benchmarks.figures import Figure
from tests.support.loopback.host import hosting
from tests.support.loopback.kills import kill_during_play

KILLS = 100


async def measure(folder):
    async with hosting(folder, servers=2) as host:
        tally = await kill_during_play(host, f"sqlite:///{folder / 'haversack.db'}", KILLS)
    return [
        Figure("answered", str(tally.answered)),
        Figure("cut off", f"{tally.cut_off}, of which {tally.saved_unanswered} had been saved whole"),
        Figure("lost or half applied", "; ".join(tally.faults) or "0", "none", not tally.faults),
    ]
