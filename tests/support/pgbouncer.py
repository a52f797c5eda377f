"""Debian's PgBouncer in transaction mode, in front of one test database. `.ci/postgres` installs it."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

_PROGRAM = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
_SECONDS_TO_START = 30

# With round robin, a client's next transaction runs on another server connection whenever there is one.
_CONFIGURATION = """\
[databases]
* = host={server.hostname} port={server.port}

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
"""
_TLS = """\
client_tls_sslmode = require
client_tls_cert_file = server.pem
client_tls_key_file = server.pem
"""


@contextmanager
def pooling(database_url, certificate_and_key=None):
    """Yield the URL of the same database through PgBouncer. Given a certificate, PgBouncer demands TLS."""
    server = urlsplit(database_url)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    files = {
        "pgbouncer.ini": _CONFIGURATION.format(server=server, port=port),
        "users.txt": f'"{server.username}" "{server.password}"\n',
    }
    if certificate_and_key:
        files["pgbouncer.ini"] += _TLS
        files["server.pem"] = certificate_and_key

    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        user = None
        if os.geteuid() == 0:  # PgBouncer refuses to run as root.
            user = "nobody"
            for path in (folder, *Path(folder).iterdir()):
                shutil.chown(path, user)
        with subprocess.Popen([_PROGRAM, "pgbouncer.ini"], cwd=folder, user=user) as process:
            try:
                _wait_until_listening(process, port)
                login = f"{server.username}:{server.password}"
                yield server._replace(netloc=f"{login}@127.0.0.1:{port}").geturl()
            finally:
                process.kill()


def _wait_until_listening(process, port):
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise AssertionError("PgBouncer did not start")
