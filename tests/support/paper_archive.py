"""Exporting and importing a campaign on paper, through the real packer and the real checks."""

import json
from datetime import UTC, datetime

from bot.common.archive import importing
from bot.common.archive.archive_file import ArchiveFile
from bot.common.archive.contents import ExportedDocument, ExportedEntry, Image
from bot.common.archive.import_checks import ImportChecker
from bot.common.archive.importing import Surroundings
from bot.common.archive.packing import Packer
from bot.core import recording
from bot.core.turn import Actor, Turn
from tests.support.dice import ScriptedDice
from tests.support.journal import PaperJournal
from tests.support.paper import GM


def export_of(paper, newest_entries=1000):
    """The bytes of the file that `/game export` would hand over."""
    packer = Packer(paper.game, paper.clock)
    packer.add_documents(
        [
            ExportedDocument(kind=row.kind, version=row.version, body=json.loads(row.body))
            for row in paper.stored.values()
        ]
    )
    records = list(paper.journal.records.values())[-newest_entries:]
    assert packer.add_older_entries([_entry(paper, record) for record in records])
    return packer.finish(len(records)).data


def imported(game, data):
    """Import a file as its GM. Returns the card, each document's JSON by id, and the history."""
    file = ArchiveFile(data)
    outline = _run_to_end(file.survey())
    checker = ImportChecker(game, outline.clock)
    _run_to_end(checker.collect_documents(file.documents()))
    bodies = {document.id: body for document, body in checker.upgraded_documents()}
    history = list(checker.checked_history(file.history()))
    turn = Turn(game, checker.campaign("imported"), Actor(GM), ScriptedDice(), PaperJournal())
    played = recording.play(turn, lambda turn: importing.arrive(turn, checker, Surroundings(1, [], [])))
    return played.reply, bodies, history


def _entry(paper, record):
    images = None
    if record.images is not None:
        images = [_image(change) for change in record.images]
    return ExportedEntry(
        number=record.number,
        at=datetime.now(UTC),
        actor_id=paper.journal.entry(record.number).actor_id,
        title=record.title,
        text=record.text,
        dice=record.dice,
        about=record.about,
        reverts=record.reverts,
        answers=record.answers,
        images=images,
    )


def _image(change):
    before = json.loads(change.before or "null")
    after = json.loads(change.after or "null")
    return Image(key=change.key, kind=change.kind, version=change.version, before=before, after=after)


def _run_to_end(generator):
    while True:
        try:
            next(generator)
        except StopIteration as end:
            return end.value
