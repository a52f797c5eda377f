"""Python loads this into every process that the tests start. It refuses every host but this machine."""

import socket
import sys

HERE = {"127.0.0.1", "::1", "localhost"}


def _require_here(host):
    if host not in HERE:
        print(f"FENCE: refused {host}", file=sys.stderr)
        raise ConnectionRefusedError(f"the tests may not reach {host}")


def _getaddrinfo(host, *rest, _real=socket.getaddrinfo, **named):
    _require_here(host)
    return _real(host, *rest, **named)


def _connect(self, address, _real=socket.socket.connect):
    if isinstance(address, tuple):
        _require_here(address[0])
    return _real(self, address)


socket.getaddrinfo = _getaddrinfo
socket.socket.connect = _connect
