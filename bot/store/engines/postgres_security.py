"""The security parameters of a PostgreSQL URL. Each parameter is honoured or refused, and never ignored.

A refusal comes before any connection is made, so no password is sent under weaker terms than were asked for.
"""

import configparser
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
_SECURITY_PARAMETER = re.compile(r"(ssl|tls|gss|krb|require|channel|scram|oauth)[\w-]*", re.IGNORECASE)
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
    "ssl_renegotiation_limit": {"0"},
    "sslcertmode": {"allow"},
    "sslcompression": {"0", "1"},
    "sslsni": {"1"},
}
# How much each `sslmode` demands. The modes that are left out allow plain text.
_STRICTNESS = {"require": 1, "verify-ca": 2, "verify-full": 3}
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
    other TLS parameters and the files in ~/.postgresql, so the context has to apply both too.
    """

    parameters: dict[str, str] = field(repr=False)  # may hold the password of a key

    def context(self) -> ssl.SSLContext:
        parameters = self.parameters
        context = ssl.create_default_context()
        context.set_alpn_protocols(["postgresql"])  # `sslnegotiation=direct` needs the protocol's name
        certificate = parameters.get("sslcert") or _users_file("postgresql.crt")
        if certificate:
            key = parameters.get("sslkey") or _users_file("postgresql.key")
            context.load_cert_chain(certificate, key, parameters.get("sslpassword", ""))
        revocation_list = parameters.get("sslcrl") or _users_file("root.crl")
        if revocation_list:
            context.load_verify_locations(revocation_list)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if "ssl_min_protocol_version" in parameters:
            context.minimum_version = _tls_version(parameters["ssl_min_protocol_version"])
        if "ssl_max_protocol_version" in parameters:
            context.maximum_version = _tls_version(parameters["ssl_max_protocol_version"])
        return context


def for_asyncpg(url_parameters: dict[str, str]) -> dict[str, str]:
    """The parameters with which asyncpg gives all the security that is demanded.

    As in libpq, the URL outranks the service file, and the service file outranks the environment.
    """
    parameters = dict(url_parameters)
    _translate_ssl_switch(parameters)
    service_parameters = _security_parameters_of_service(url_parameters)
    for name, value in service_parameters.items():
        parameters.setdefault(name, value)
    for name, variable in _ENVIRONMENT_VARIABLES.items():
        if name not in parameters and os.environ.get(variable):
            parameters[name] = os.environ[variable]
    if parameters.get("requiressl") == "1":  # libpq's old way to say `sslmode=require`
        del parameters["requiressl"]
        if parameters.get("sslrootcert") != "system":
            _demand_mode(parameters, "require", demanded_by="requiressl")

    for name in list(parameters):
        if not _SECURITY_PARAMETER.fullmatch(name) or name in _HONOURED_BY_ASYNCPG:
            continue
        value = parameters.pop(name)
        if value not in _VALUES_THAT_DEMAND_NOTHING.get(name, ()):
            raise _cannot_honour(name, url_parameters, service_parameters)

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
    if root_file or _users_file("root.crt"):
        return None
    return SystemRoots(parameters)


def _translate_ssl_switch(parameters: dict[str, str]) -> None:
    """Replace the `ssl=true` of other clients with libpq's `sslmode`."""
    if "ssl" not in parameters:
        return
    switch = parameters.pop("ssl")
    _demand_mode(parameters, _SSL_MODES.get(switch, switch), demanded_by="ssl")


def _demand_mode(parameters: dict[str, str], demanded_mode: str, *, demanded_by: str) -> None:
    """Set `sslmode` for another parameter that stands for a mode, and refuse a weaker `sslmode`."""
    mode = parameters.setdefault("sslmode", demanded_mode)
    if _STRICTNESS.get(mode, 0) < _STRICTNESS.get(demanded_mode, 0):
        raise StoreError(f"For PostgreSQL, {demanded_by} demands more than sslmode does. Keep only sslmode.")


def _security_parameters_of_service(url_parameters: dict[str, str]) -> dict[str, str]:
    """The security parameters in libpq's service file. asyncpg skips those that it lacks, without a word."""
    service = url_parameters.get("service") or os.environ.get("PGSERVICE")
    if not service:
        return {}
    default_file = "~/.pg_service.conf"
    if os.name == "nt":
        default_file = os.path.expandvars("%APPDATA%/postgresql/.pg_service.conf")
    # `Path.expanduser` would raise an error for a user who has no home folder.
    file = os.environ.get("PGSERVICEFILE") or os.path.expanduser(default_file)  # noqa: PTH111
    services = configparser.ConfigParser(interpolation=None)
    try:
        services.read(file)
    except (configparser.Error, UnicodeError):  # The parser's message quotes a line, which may be a password.
        raise StoreError(f"PostgreSQL's service file, {file}, cannot be read.") from None
    if not services.has_section(service):
        return {}
    parameters = {}
    for name, value in services.items(service):
        if value and _SECURITY_PARAMETER.fullmatch(name):
            parameters[name] = value
    return parameters


def _cannot_honour(
    name: str, url_parameters: dict[str, str], service_parameters: dict[str, str]
) -> StoreError:
    if name in url_parameters:
        demand = f"{name} in DATABASE_URL"
    elif name in service_parameters:
        demand = f"{name} in the service file"
    else:
        demand = f"{_ENVIRONMENT_VARIABLES[name]} in the environment"
    return StoreError(
        f"Haversack's PostgreSQL driver cannot honour {demand}, so no connection was made. Remove that "
        "setting, and put sslmode=verify-full in the URL, which checks the server's certificate."
    )


def _users_file(name: str) -> Path | None:
    """A file that libpq and asyncpg read by default, if the user has that file."""
    try:
        file = Path.home() / ".postgresql" / name
        if file.exists():
            return file
    except (RuntimeError, OSError):  # The user has no home folder, or may not read it.
        pass
    return None


def _tls_version(name: str) -> ssl.TLSVersion:
    if name not in _TLS_VERSIONS:
        raise StoreError(f"A TLS version in DATABASE_URL must be one of {', '.join(_TLS_VERSIONS)}.")
    return _TLS_VERSIONS[name]
