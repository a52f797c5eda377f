import pytest

from tests.support.desk import Desk


@pytest.fixture
async def desk(database_url):
    async with Desk(database_url) as desk:
        await desk.start()
        yield desk


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """PostgreSQL's backups go to the working directory."""
    monkeypatch.chdir(tmp_path)
