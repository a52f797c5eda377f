"""The biggest things that a GM can hand the bot."""

import gzip
import json
import random

from bot.common.archive.contents import MOST_ROWS
from bot.core import limits
from bot.core.tables.table import MOST_ROWS as TABLE_ROWS

ACCENTS = ("roll,result\n1,a" + "\u0316\u0301" * 30_000).encode()
GIFTS = "; ".join(f"Unheard of {letter * 3}" for letter in "abcdefghijklmnopqrstuvwxyz")
ODDS = "500d170kh1*500d170kl1"


def summer_table():
    rows = (
        f"{row},Summer {row},{'; '.join(f'Gift {row} of {n}' for n in range(30))}"
        for row in range(1, TABLE_ROWS + 1)
    )
    return "\n".join(["roll,result,gifts", *rows]).encode()


def with_longest_history(export, more=0):
    """As many entries as an import takes, and nearly as many bytes."""
    chance = random.Random(1)
    history = [
        {
            "number": number,
            "at": "2026-01-02T20:15:00Z",
            "actor_id": 101 + number % 5,
            "actor_name": "Ann",
            "title": "Roll - Rhianna",
            "text": f"2d6 [{chance.randint(1, 6)}, {chance.randint(1, 6)}] {chance.randbytes(10).hex()}",
        }
        for number in range(1, MOST_ROWS + more + 1)
    ]
    return packed(export | {"history": history})


def with_biggest_tables(export):
    """As many bytes as an import takes, in tables of the largest size."""
    rows = [{"low": n, "high": n, "result": f"{n} " + "crow " * 190} for n in range(1, TABLE_ROWS + 1)]
    tables = [
        {
            "kind": "table",
            "version": 2,
            "body": {"id": f"00000001{n:03d}", "name": f"Omens {n}", "rows": rows},
        }
        for n in range(100, 160)
    ]
    return packed(export | {"documents": export["documents"] + tables})


def with_fullest_party(export):
    """The first sheet that has gear, as often as can be in play, with as many items as it can hold."""
    sheets = [one for one in export["documents"] if one["body"].get("gear")]
    model = sheets[0]
    item = next(one for one in model["body"]["gear"] if one["name"].lower() == "knife")
    trinkets = [item | {"name": f"Trinket {n} from the old barrow"} for n in range(limits.ITEMS)]
    for one in sheets:
        one["body"] |= {"gear": trinkets, "possessions": []}
    crowd = [
        model | {"body": model["body"] | {"id": f"00000001{n:03d}", "name": f"Hero {n}"}}
        for n in range(100, 100 + limits.CHARACTERS - len(sheets))
    ]
    return packed(export | {"documents": export["documents"] + crowd})


def packed(export):
    return gzip.compress(json.dumps(export, separators=(",", ":")).encode(), 6)
