"""Reading `DATABASE_URL`, as people paste it. No message here quotes the URL, as it may hold a password."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url

from bot.store.engines import postgres_security
from bot.store.errors import StoreError

_EXAMPLES = "Use a file, as in sqlite:///data/haversack.db, or postgresql://user:password@host/database."
_QUOTES = "\"'`“”‘’"
# What comes before the URL when a whole line is copied from a hosting service's instructions.
_PASTED_PREFIX = re.compile(r"^(?:DATABASE_URL\s*=\s*|psql\s+)")
# Signs of a mistyped URL: a login, a parameter or a scheme. One letter before a colon is a Windows drive.
_NOT_A_PATH = re.compile(r"[@=]|^\w{2,}:")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_HIGHEST_PORT = 65535
_DEFAULT_CONNECT_SECONDS = 10
_SECONDS_IN_PLACE_OF_NO_LIMIT = 60  # for `connect_timeout=0`, which to libpq means no limit

_HOST = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::\d*)?"  # a name or an IPv6 address in brackets, and any port
# Passwords arrive with bare @, /, ? and # in them, so the login ends at the first @ after which the rest
# of the URL can be read as hosts, a database and a query.
_LOGIN_AND_HOSTS = re.compile(
    rf"(?:(?P<login>.*?)@)??(?P<hosts>{_HOST}(?:,{_HOST})*)"
    r"(?:/(?P<database>[^@?]*))?(?:\?(?P<query>\w+=.*)?)?"
)

# Hosting services add these for other clients. asyncpg would hand them to the server, which refuses them.
# None of these parameters bears on security.
_FOREIGN_PARAMETER = re.compile(
    r"keepalives\w*|tcp_user_timeout|load_balance_hosts|fallback_application_name"
    r"|pgbouncer|connection_limit|pool_timeout|supa"
)


@dataclass(frozen=True)
class Sqlite:
    file: Path | None  # None for a database in memory


@dataclass(frozen=True)
class Postgres:
    dsn: str = field(repr=False)  # as asyncpg reads it
    timeout: int  # seconds to wait for a connection
    system_roots: postgres_security.SystemRoots | None  # None leaves TLS to asyncpg and the `dsn`


def parse(pasted: str) -> Sqlite | Postgres:
    text = _PASTED_PREFIX.sub("", _without_quotes(pasted))
    text = _without_quotes(text).removeprefix("jdbc:")
    if "://" not in text:
        if not text or _NOT_A_PATH.search(text):
            raise StoreError(f"DATABASE_URL is neither a URL nor a file's path. {_EXAMPLES}")
        return _sqlite(text)

    scheme, _, rest = text.partition("://")
    backend, _, _driver = scheme.lower().partition("+")
    if backend == "sqlite":
        # `make_url` would decode a %20 in the file's name, and so open another file than the one named.
        path, _, _query = rest.removeprefix("/").partition("?")
        return _sqlite(path)
    if backend in ("postgres", "postgresql"):
        return _postgres(make_url(_well_formed(rest)))
    raise StoreError(f"DATABASE_URL names a kind of database that Haversack cannot use. {_EXAMPLES}")


def _without_quotes(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text


def _sqlite(path: str) -> Sqlite:
    if path in ("", ":memory:"):
        return Sqlite(None)
    return Sqlite(Path(path).expanduser())


def _postgres(url: URL) -> Postgres:
    """Put a URL's parameters into the terms that asyncpg knows."""
    parameters = {}
    for name, values in url.normalized_query.items():
        if not _FOREIGN_PARAMETER.fullmatch(name):
            parameters[name] = values[-1]
    parameters = postgres_security.for_asyncpg(parameters)
    if "schema" in parameters:
        parameters["search_path"] = parameters.pop("schema")
    timeout = parameters.pop("connect_timeout", str(_DEFAULT_CONNECT_SECONDS))
    if not timeout.isdecimal():
        raise StoreError("In DATABASE_URL, connect_timeout must be a number of seconds.")
    dsn = url.set(query=parameters).render_as_string(hide_password=False)
    return Postgres(
        dsn, int(timeout) or _SECONDS_IN_PLACE_OF_NO_LIMIT, postgres_security.system_roots(parameters)
    )


def _well_formed(after_scheme: str) -> str:
    """Mend what `make_url` would misread in a PostgreSQL URL: bare signs, and a list of hosts."""
    parts = _LOGIN_AND_HOSTS.fullmatch(after_scheme)
    if parts is None or not _ports_exist(parts["hosts"]):
        raise StoreError(f"DATABASE_URL has a host or port that cannot be read. {_EXAMPLES}")

    login = ""
    if parts["login"]:
        user, _, password = parts["login"].partition(":")
        login = f"{_percent_encoded(user)}:{_percent_encoded(password)}@"
    database = _percent_encoded(parts["database"] or "")
    query = quote(parts["query"] or "", safe="&=%")  # To libpq, a plus is not a space.
    hosts = parts["hosts"].removesuffix(":")
    if "," in hosts:  # asyncpg takes a list of hosts as a parameter too.
        return f"postgresql://{login}/{database}?{query}&host={hosts}"
    return f"postgresql://{login}{hosts}/{database}?{query}"


def _ports_exist(hosts: str) -> bool:
    ports = re.findall(r":(\d+)(?:,|$)", hosts)
    return all(int(port) <= _HIGHEST_PORT for port in ports)


def _percent_encoded(part: str) -> str:
    """Encode a part of a URL once, whether or not it was encoded already."""
    decoded = unquote(part)
    decodes_to_nonsense = "\N{REPLACEMENT CHARACTER}" in decoded
    if _STRAY_PERCENT.search(part) or decodes_to_nonsense:  # Either shows that the part was not encoded.
        return quote(part, safe="")
    return quote(decoded, safe="")
