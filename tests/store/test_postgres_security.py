"""A security parameter in a PostgreSQL URL is honoured or refused, and never ignored."""

import socket
import subprocess
from urllib.parse import urlsplit

import pytest

from bot.store import migrate
from bot.store.database import Database, StoreError
from bot.store.engines import urls
from tests.support import pgbouncer, postgres


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


async def connect(url):
    database = Database(url)
    try:
        await database.read(migrate.revision)
    finally:
        await database.close()


async def refusal_before_connecting(query):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with pytest.raises(StoreError) as raised:
            await connect(f"postgresql://u:hunter2@127.0.0.1:{server.getsockname()[1]}/h?{query}")
        with pytest.raises(BlockingIOError):  # no connection is waiting
            server.accept()
    assert "hunter2" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("sslmode=require&channel_binding=require", "channel_binding in DATABASE_URL"),
        ("channelBinding=require", "channelBinding"),
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("requirepeer=postgres", "requirepeer"),
        ("sslcrldir=/etc/crls", "sslcrldir"),
        ("sslaccept=strict", "sslaccept"),
        ("sslsni=0", "sslsni"),
        ("connect_timeout=1&ssl-mode=REQUIRED", "ssl-mode"),
        ("ssl=true&sslmode=prefer", "Keep only sslmode"),
        ("ssl=verify-full&sslmode=require&connect_timeout=1", "Keep only sslmode"),
        ("requiressl=1&sslmode=prefer", "Keep only sslmode"),
        ("sslrootcert=system&sslmode=require", "needs sslmode=verify-full"),
        ("sslrootcert=system&sslmode=verify-ca", "needs sslmode=verify-full"),
        ("sslrootcert=system&ssl_min_protocol_version=9", "TLSv1.3"),
        ("sslrootcert=system&sslcert=missing.pem", "No such file"),
    ],
)
async def test_a_demand_that_cannot_be_met_is_refused_before_the_password_is_sent(query, advice):
    assert advice in await refusal_before_connecting(query)


async def test_a_demand_in_the_environment_counts_too(monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    assert "PGCHANNELBINDING" in await refusal_before_connecting("sslmode=require")


def make_certificate(folder, name, address):
    """Write a self-signed certificate. Returns its file, and the certificate and its key as one text."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    request = f"openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN={name}"
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), "-addext", f"subjectAltName={address}", *files], check=True)
    return certificate, certificate.read_text() + key.read_text()


@postgres.needed
@pytest.mark.parametrize("query", ["sslmode=verify-full", "sslrootcert=system"])
async def test_the_systems_roots_verify_the_server(query, database_url, tmp_path, monkeypatch):
    certificate, with_key = make_certificate(tmp_path, "ours", "IP:127.0.0.1")
    with pgbouncer.pooling(database_url, with_key) as url:
        with pytest.raises(StoreError, match="certificate verify failed"):
            await connect(f"{url}?{query}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # where OpenSSL looks for the system's roots
        await connect(f"{url}?{query}")

    certificate, with_key = make_certificate(tmp_path, "theirs", "DNS:another.invalid")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with pgbouncer.pooling(database_url, with_key) as url, pytest.raises(StoreError, match="mismatch"):
        await connect(f"{url}?{query}")

    with pytest.raises(StoreError, match="rejected SSL"):  # the server itself has no TLS
        await connect(f"{database_url}?{query}")


@postgres.needed
async def test_a_file_of_roots_is_used_in_place_of_the_systems(database_url, tmp_path, monkeypatch):
    certificate, with_key = make_certificate(tmp_path, "ours", "IP:127.0.0.1")
    other_certificate, _ = make_certificate(tmp_path, "other", "IP:127.0.0.1")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with pgbouncer.pooling(database_url, with_key) as url:
        await connect(f"{url}?sslmode=verify-full&sslrootcert={certificate}")
        for mode in ("", "&sslmode=verify-full"):
            with pytest.raises(StoreError, match="certificate verify failed"):
                await connect(f"{url}?sslrootcert={other_certificate}{mode}")

        (tmp_path / ".postgresql").mkdir()
        other_certificate.rename(tmp_path / ".postgresql/root.crt")
        with pytest.raises(StoreError, match="certificate verify failed"):
            await connect(f"{url}?sslmode=verify-full")
        await connect(f"{url}?sslrootcert=system")


@pytest.fixture
def service_file(tmp_path):
    return tmp_path / ".pg_service.conf"


async def test_a_demand_in_a_service_file_counts_too(service_file, monkeypatch):
    service_file.write_text("[game]\npassword=100%\nchannel_binding=require\n")
    assert "channel_binding in the service file" in await refusal_before_connecting("service=game")
    monkeypatch.setenv("PGSERVICE", "game")
    assert "channel_binding in the service file" in await refusal_before_connecting("sslmode=require")


async def test_a_damaged_service_file_is_refused_without_being_quoted(service_file):
    service_file.write_text("password=hunter2\n")
    assert "cannot be read" in await refusal_before_connecting("service=game")


@postgres.needed
async def test_a_service_file_outranks_the_environment_and_the_systems_roots(
    service_file, database_url, tmp_path, monkeypatch
):
    certificate, with_key = make_certificate(tmp_path, "ours", "IP:127.0.0.1")
    service_file.write_text(f"[game]\nsslmode=verify-full\nsslrootcert={certificate}\n")
    monkeypatch.setenv("PGSSLMODE", "prefer")
    with pytest.raises(StoreError, match="rejected SSL"):  # the server itself has no TLS
        await connect(f"{database_url}?service=game")
    with pgbouncer.pooling(database_url, with_key) as url:
        await connect(f"{url}?service=game&sslmode=verify-full")


@pytest.mark.parametrize(
    ("query", "variables", "query_for_asyncpg"),
    [
        ("requiressl=1", {}, "sslmode=require"),
        ("", {"PGREQUIRESSL": "1"}, "sslmode=require"),
        ("sslmode=verify-full", {"PGREQUIRESSL": "1"}, "sslmode=verify-full"),
        ("ssl=true&sslmode=verify-full", {}, "sslmode=verify-full"),
        ("ssl_renegotiation_limit=0", {}, ""),
    ],
)
def test_a_demand_that_can_be_met_is_accepted(query, variables, query_for_asyncpg, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert urlsplit(urls.parse(f"postgresql://u:p@127.0.0.1/h?{query}").dsn).query == query_for_asyncpg


@pytest.mark.parametrize("name", ["postgresql.crt", "root.crl"])
async def test_the_users_default_files_are_read_with_the_systems_roots(name, tmp_path):
    (tmp_path / ".postgresql").mkdir()
    (tmp_path / ".postgresql" / name).write_text("damaged")
    assert "_ssl.c" in await refusal_before_connecting("sslrootcert=system&connect_timeout=1")
