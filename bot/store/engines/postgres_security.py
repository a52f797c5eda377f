"""The security parameters of a PostgreSQL URL. Each parameter is honoured or refused, and never ignored.

A refusal comes before any connection is made, so no password is sent under weaker terms than were asked for.
"""

import os
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path

from bot.store.errors import StoreError

# libpq takes each of these parameters from the environment when the URL leaves the parameter out.
_ENVIRONMENT_VARIABLES = {
    "channel_binding": "PGCHANNELBINDING",
    "gssencmode": "PGGSSENCMODE",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "requiressl": "PGREQUIRESSL",
    "ssl_max_protocol_version": "PGSSLMAXPROTOCOLVERSION",
    "ssl_min_protocol_version": "PGSSLMINPROTOCOLVERSION",
    "sslcert": "PGSSLCERT",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrl": "PGSSLCRL",
    "sslcrldir": "PGSSLCRLDIR",
    "sslkey": "PGSSLKEY",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "sslsni": "PGSSLSNI",
}
# This pattern also catches the spellings of other clients, such as `channelBinding` and `sslaccept`.
_SECURITY_PARAMETER = re.compile(r"(ssl|tls|gss|krb|require|channel|scram|oauth)\w*", re.IGNORECASE)
_HONOURED_BY_ASYNCPG = {
    "gsslib",
    "krbsrvname",
    "ssl_max_protocol_version",
    "ssl_min_protocol_version",
    "sslcert",
    "sslcrl",
    "sslkey",
    "sslmode",
    "sslnegotiation",
    "sslpassword",
    "sslrootcert",
}
# asyncpg lacks these parameters, but with these values they demand nothing that asyncpg does not do.
_VALUES_THAT_DEMAND_NOTHING = {
    "channel_binding": {"disable", "prefer"},
    "gssdelegation": {"0"},
    "gssencmode": {"disable", "prefer"},
    "requiressl": {"0"},
    "sslcertmode": {"allow"},
    "sslcompression": {"0", "1"},
    "sslsni": {"1"},
}
_MODES_THAT_ALLOW_PLAIN_TEXT = {"disable", "allow", "prefer"}
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}  # by the value of `ssl`
_TLS_VERSIONS = {
    "TLSv1": ssl.TLSVersion.TLSv1,
    "TLSv1.1": ssl.TLSVersion.TLSv1_1,
    "TLSv1.2": ssl.TLSVersion.TLSv1_2,
    "TLSv1.3": ssl.TLSVersion.TLSv1_3,
}


@dataclass(frozen=True)
class SystemRoots:
    """TLS that checks the server's name and certificate against the system's roots.

    asyncpg reads roots only from a file. When asyncpg is handed a context instead, asyncpg skips the URL's
    other TLS parameters, so the context has to apply those parameters too.
    """

    parameters: dict[str, str] = field(repr=False)  # may hold the password of a key

    def context(self) -> ssl.SSLContext:
        parameters = self.parameters
        context = ssl.create_default_context()
        context.set_alpn_protocols(["postgresql"])  # `sslnegotiation=direct` needs the protocol's name
        if "sslcert" in parameters:
            context.load_cert_chain(
                parameters["sslcert"], parameters.get("sslkey"), parameters.get("sslpassword", "")
            )
        if "sslcrl" in parameters:
            context.load_verify_locations(parameters["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if "ssl_min_protocol_version" in parameters:
            context.minimum_version = _tls_version(parameters["ssl_min_protocol_version"])
        if "ssl_max_protocol_version" in parameters:
            context.maximum_version = _tls_version(parameters["ssl_max_protocol_version"])
        return context


def for_asyncpg(url_parameters: dict[str, str]) -> dict[str, str]:
    """The parameters with which asyncpg gives all the security that the URL and the environment demand."""
    parameters = dict(url_parameters)
    _translate_ssl_switch(parameters)
    for name, variable in _ENVIRONMENT_VARIABLES.items():
        if name not in parameters and os.environ.get(variable):
            parameters[name] = os.environ[variable]

    for name in list(parameters):
        if not _SECURITY_PARAMETER.fullmatch(name) or name in _HONOURED_BY_ASYNCPG:
            continue
        value = parameters.pop(name)
        if value not in _VALUES_THAT_DEMAND_NOTHING.get(name, ()):
            raise _cannot_honour(name, is_in_url=name in url_parameters)

    if parameters.get("sslrootcert") == "system":
        # Anyone can get a certificate from a public authority, so the server's name must be checked too.
        if parameters.setdefault("sslmode", "verify-full") != "verify-full":
            raise StoreError("In DATABASE_URL, sslrootcert=system needs sslmode=verify-full.")
    elif "sslrootcert" in parameters:
        parameters.setdefault("sslmode", "verify-ca")  # asyncpg's default mode would not read the file
    return parameters


def system_roots(parameters: dict[str, str]) -> SystemRoots | None:
    """How to verify the server, if the parameters call for the system's roots. Otherwise asyncpg decides."""
    if parameters.get("sslmode") != "verify-full":
        return None
    root_file = parameters.get("sslrootcert")
    if root_file == "system":
        return SystemRoots(parameters)
    if root_file or _user_has_root_file():
        return None
    return SystemRoots(parameters)


def _translate_ssl_switch(parameters: dict[str, str]) -> None:
    """Replace the `ssl=true` of other clients with libpq's `sslmode`."""
    if "ssl" not in parameters:
        return
    switch = parameters.pop("ssl")
    mode_of_switch = _SSL_MODES.get(switch, switch)
    mode = parameters.setdefault("sslmode", mode_of_switch)
    if mode in _MODES_THAT_ALLOW_PLAIN_TEXT and mode_of_switch not in _MODES_THAT_ALLOW_PLAIN_TEXT:
        raise StoreError("In DATABASE_URL, ssl demands encryption and sslmode does not. Keep only sslmode.")


def _cannot_honour(name: str, *, is_in_url: bool) -> StoreError:
    if is_in_url:
        demand = f"{name} in DATABASE_URL"
    else:
        demand = f"{_ENVIRONMENT_VARIABLES[name]} in the environment"
    return StoreError(
        f"Haversack's PostgreSQL driver cannot honour {demand}, so no connection was made. Remove that "
        "setting, and put sslmode=verify-full in the URL, which checks the server's certificate."
    )


def _user_has_root_file() -> bool:
    """Whether the user keeps roots in the file that libpq and asyncpg read by default."""
    try:
        return (Path.home() / ".postgresql" / "root.crt").exists()
    except (RuntimeError, OSError):  # The user has no home folder, or may not read it.
        return False


def _tls_version(name: str) -> ssl.TLSVersion:
    if name not in _TLS_VERSIONS:
        raise StoreError(f"A TLS version in DATABASE_URL must be one of {', '.join(_TLS_VERSIONS)}.")
    return _TLS_VERSIONS[name]
