"""Keeping the bot's files from the other users of the machine. A database holds GMs' secrets."""

import logging
import os
import stat
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_DEFAULT_DATA_FOLDER = Path("data")
_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_SQLITE_ENDINGS = ("", "-wal", "-shm", "-journal")  # the database, and the files that SQLite keeps beside it
_BACKUPS = "backups"
_NAMES_AMONG_BACKUPS = ("haversack-", "forgotten", ".unfinished-")  # how the bot's own names there begin


def make_private_folder(folder: Path) -> None:
    """Make a folder and any missing parents, for their owner alone. A folder that exists stays as it is."""
    if not folder.parent.exists() and folder.parent != folder:
        make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)


def protect_database(file: Path) -> None:
    """Create a SQLite file for its owner alone, or tighten an existing file and what belongs with the file.

    SQLite gives a new write-ahead log the permissions of the database.
    """
    real_file = file.resolve()  # SQLite keeps its log beside the target of a link.
    with suppress(FileExistsError):
        real_file.touch(mode=0o600, exist_ok=False)
    own_names = {real_file.name + ending for ending in _SQLITE_ENDINGS}
    for name in own_names:
        tighten(real_file.with_name(name))
    for backup in (file.parent / _BACKUPS).glob("haversack-*"):
        tighten(backup)
    if _is_the_bots_own_folder(file.parent, own_names):
        tighten(file.parent)
        if _holds_only_the_bots_backups(file.parent / _BACKUPS):
            tighten(file.parent / _BACKUPS)


def tighten(path: Path) -> None:
    """Take away every permission of the group and of other users. A missing path is no fault."""
    if os.name != "posix":  # Windows has no such permissions.
        return
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & _GROUP_AND_OTHERS:
            path.chmod(mode & ~_GROUP_AND_OTHERS)
    except FileNotFoundError:
        pass
    except OSError as error:
        log.warning(
            "Other users of this machine may be able to read %s, and the bot cannot change that: %s",
            path,
            error.strerror,
        )


def _is_the_bots_own_folder(folder: Path, own_names: set[str]) -> bool:
    """Whether a folder exists only for the database. A shared folder, such as /tmp, must stay open."""
    if not _may_be_the_bots_own(folder):
        return False
    if folder.resolve() == Path.cwd() / _DEFAULT_DATA_FOLDER:  # false if `data` is a link to another folder
        return True
    for path in folder.iterdir():
        if path.name == _BACKUPS and _holds_only_the_bots_backups(path):
            continue
        if path.name not in own_names:
            return False
    return True


def _holds_only_the_bots_backups(folder: Path) -> bool:
    if not _may_be_the_bots_own(folder):
        return False
    return all(path.name.startswith(_NAMES_AMONG_BACKUPS) for path in folder.iterdir())


def _may_be_the_bots_own(folder: Path) -> bool:
    """Rule out the folders of other users and of the system, which root could otherwise close."""
    if os.name != "posix" or not folder.is_dir() or not os.access(folder, os.R_OK):
        return False
    status = folder.stat()
    if status.st_uid != os.geteuid():
        return False
    if status.st_mode & stat.S_ISVTX:  # The sticky bit marks a folder for all users.
        return False
    return folder.resolve().parent != Path("/")  # /srv, /mnt and /opt are empty on a new machine.
