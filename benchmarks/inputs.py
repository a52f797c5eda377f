"""The biggest things that a GM can hand the bot. Each `with_` function turns a small export into a file."""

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
    lines = ["roll,result,gifts"]
    for row in range(1, TABLE_ROWS + 1):
        gifts = "; ".join(f"Gift {row} of {number}" for number in range(30))
        lines.append(f"{row},Summer {row},{gifts}")
    return "\n".join(lines).encode()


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
    rows = [
        {"low": row, "high": row, "result": f"{row} " + "crow " * 190} for row in range(1, TABLE_ROWS + 1)
    ]
    tables = []
    for number in range(100, 160):
        body = {"id": document_id(number), "name": f"Omens {number}", "rows": rows}
        tables.append({"kind": "table", "version": 2, "body": body})
    return packed(export | {"documents": export["documents"] + tables})


def with_fullest_party(export):
    """As many characters as can be in play, each with as many items as a sheet can hold."""
    sheets = [document for document in export["documents"] if document["body"].get("gear")]
    first_sheet = sheets[0]
    knife = next(item for item in first_sheet["body"]["gear"] if item["name"].lower() == "knife")
    trinkets = [knife | {"name": f"Trinket {number} from the old barrow"} for number in range(limits.ITEMS)]
    for sheet in sheets:
        sheet["body"] |= {"gear": trinkets, "possessions": []}
    copies = []
    for number in range(100, 100 + limits.CHARACTERS - len(sheets)):
        body = first_sheet["body"] | {"id": document_id(number), "name": f"Hero {number}"}
        copies.append(first_sheet | {"body": body})
    return packed(export | {"documents": export["documents"] + copies})


def document_id(number):
    """An id that a campaign could have made on its first turn."""
    return f"00000001{number:03d}"


def packed(export):
    return gzip.compress(json.dumps(export, separators=(",", ":")).encode(), compresslevel=6)
