"""Databases on the PostgreSQL server that HAVERSACK_TEST_POSTGRES names. `.ci/postgres` starts one."""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

SERVER = os.environ.get("HAVERSACK_TEST_POSTGRES")

needed = pytest.mark.skipif(not SERVER, reason="needs HAVERSACK_TEST_POSTGRES; see .ci/postgres")


def execute(statement, url=SERVER):
    """Run one statement, whether or not this thread has an event loop."""
    import asyncpg

    async def run():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetch(statement)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


@contextmanager
def database():
    name = f"haversack_test_{secrets.token_hex(6)}"
    execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
    finally:
        execute(f"DROP DATABASE {name} WITH (FORCE)")
