"""A whole campaign as one file: the format, and the rules of export and import.

contents.py       the file's models and limits
document_tally.py the limits on the documents, which an export and an import share
discord_ids.py    ids as strings, and noticing ids that a tool has rounded
exporting.py      what an export holds, and the cards of export and deletion
packing.py        writing the file, within Discord's size limit
archive_file.py   reading a file, with `pieces.py` to stream its JSON
import_checks.py  checking and upgrading what was read
importing.py      the turn that settles an imported campaign on its new server
"""
