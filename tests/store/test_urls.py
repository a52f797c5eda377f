import secrets
import socket
import sys
import traceback
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from bot.store.database import Database, StoreError
from bot.store.engines import urls
from tests.support import postgres


@pytest.mark.parametrize(
    ("pasted", "file"),
    [
        ("sqlite:///data/h.db", "data/h.db"),
        ("sqlite:////var/lib/h.db", "/var/lib/h.db"),
        ("sqlite+aiosqlite:///h.db?timeout=5", "h.db"),
        ("sqlite://h.db", "h.db"),
        ("sqlite:///100%25.db", "100%25.db"),
        (' "sqlite:///my games/h.db"\r\n', "my games/h.db"),
        ("data/h.db", "data/h.db"),
        ("C:\\games\\h.db", "C:\\games\\h.db"),
        ("~/h.db", Path.home() / "h.db"),
        ("sqlite://", None),
        ("sqlite:///:memory:", None),
    ],
)
def test_sqlite(pasted, file):
    assert urls.parse(pasted) == urls.Sqlite(file and Path(file))


@pytest.mark.parametrize(
    ("pasted", "dsn"),
    [
        ("postgres://u:p@db:5432/h", "u:p@db:5432/h"),
        ("postgresql+psycopg2://u:p@db/h", "u:p@db/h"),
        ("psql 'postgresql://u:p@db/h?sslmode=require&channel_binding=prefer'", "u:p@db/h?sslmode=require"),
        ('DATABASE_URL="postgresql://u:p@db/h?ssl=true&pgbouncer=true"', "u:p@db/h?sslmode=require"),
        ("jdbc:postgresql://db/h?user=me@corp&password=a+b", "db/h?password=a%2Bb&user=me%40corp"),
        ("postgresql://me@corp:p@db/h", "me%40corp:p@db/h"),
        ("postgresql://u:a@b/c?d#e:f@db/h", "u:a%40b%2Fc%3Fd%23e%3Af@db/h"),
        ("postgresql://u:a%40b@db/h", "u:a%40b@db/h"),
        ("postgresql://u:100%@db/h", "u:100%25@db/h"),
        (
            "postgresql://u:p@[::1]:5433,other/h?schema=game",
            "u:p@/h?host=%5B%3A%3A1%5D%3A5433%2Cother&search_path=game",
        ),
        ("postgresql://u:p@[::1]:5433/h", "u:p@[::1]:5433/h"),
        ("postgresql://u:p@db:/h", "u:p@db/h"),
        ("postgresql://db:5432/h?user=me@corp", "db:5432/h?user=me%40corp"),
        ("postgresql:///h?host=/run/postgresql", "/h?host=%2Frun%2Fpostgresql"),
    ],
)
def test_postgres(pasted, dsn):
    assert urls.parse(pasted).dsn == f"postgresql://{dsn}"


async def failure(url):
    """The message, which is short, and which neither it nor its traceback spoils with the password."""
    with pytest.raises(StoreError) as raised:
        await Database(url).open()
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
    assert len(str(raised.value)) < 300 and "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://u:hunter2@db/h", "cannot use"),
        ("u:hunter2@db/h", "neither a URL"),
        ("postgres:/u:hunter2@db/h", "neither a URL"),
        ("host=db password=hunter2", "neither a URL"),
        ("  ", "neither a URL"),
        ("postgresql://u:hunter2@db:port/h", "host or port"),
        ("postgresql://u:hunter2@db:99999/h", "host or port"),
        ("postgresql://u:hunter2/h", "host or port"),
        ("postgresql://u:hunter2@db/h?connect_timeout=soon", "connect_timeout"),
    ],
)
async def test_a_url_that_cannot_be_read(url, cause):
    assert cause in await failure(url)


async def test_without_the_postgres_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    url = "postgresql://u:hunter2@db/h"
    assert "postgres extra" in await failure(url)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("", "Could not connect"),
        ("?sslmode=maybe", "sslmode"),
        ("?sslmode=verify-ca&sslrootcert=no", "No such"),
    ],
)
async def test_a_server_that_cannot_be_reached(query, cause):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://u:hunter2@127.0.0.1:{closed.getsockname()[1]}/h{query}"
        assert cause in await failure(url)


async def test_a_path_that_is_no_database(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Dear diary, " * 100)
    assert "is a folder" in await failure(str(tmp_path))
    assert "not a database" in await failure(str(notes))
    assert "Could not open" in await failure(str(notes / "h.db"))
    assert notes.read_text() == "Dear diary, " * 100


async def test_a_bare_path_with_odd_characters_makes_its_folders(tmp_path):
    file = tmp_path / "my games" / "50% é#1?.db"
    for _ in range(2):
        database = Database(str(file))
        await database.open()
        await database.close()
    assert list(file.parent.iterdir()) == [file]


@postgres.needed
async def test_a_real_login_as_people_paste_it(database_url):
    role, password, url = f"gm_{secrets.token_hex(4)}", "hunter2 p@ss/w:rd#?&é%", urlsplit(database_url)
    postgres.execute(f"CREATE ROLE {role} LOGIN SUPERUSER PASSWORD '{password}'")
    server = f"{url.hostname}:{url.port}{url.path}"
    query = "sslmode=prefer&connect_timeout=5&keepalives=1&application_name=hv&options=-c%20lock_timeout%3D9s"
    try:
        for typed in (password, quote(password, safe="")):
            database = Database(f"'postgres://{role}:{typed}@{server}?{query}'")
            await database.open()
            assert await database.read(lambda db: db.exec_driver_sql("SHOW lock_timeout").scalar()) == "9s"
            await database.close()
        assert "password authentication failed" in await failure(f"postgres://{role}:{password}!@{server}")
        assert "does not exist" in await failure(f"postgres://{role}:{password}@{server}_typo")
        assert "colour" in await failure(f"postgres://{role}:{password}@{server}?colour=red")
    finally:
        postgres.execute(f"DROP OWNED BY {role}", database_url)
        postgres.execute(f"DROP ROLE {role}")
