"""Turning a `Printout` into a PDF.

Each PDF is made by a process of its own. Typst and its fonts take a lot of memory and keep it, so the bot's
process never imports Typst.
"""

import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

from bot.core.printed_sheet import Printout

_TYPESETTER = Path(__file__).with_name("typesetter.py")
_MOST_SECONDS = 60


def draw(printout: Printout) -> bytes:
    """Make the PDF. This waits for another process, so call it on a thread."""
    finished = subprocess.run(
        [sys.executable, "-P", str(_TYPESETTER)],
        input=json.dumps(asdict(printout)).encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # Typst's errors can quote the sheet, and the log holds no typed text.
        timeout=_MOST_SECONDS,
        check=True,
    )
    return finished.stdout
