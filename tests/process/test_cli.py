"""Each subcommand gets its arguments, and its exit status is the command's."""

from pathlib import Path

import pytest

from bot.cli import main
from bot.store.database import Database


@pytest.fixture(autouse=True)
def temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///ours.db")


@pytest.fixture
async def database():
    database = Database("sqlite:///ours.db")
    await database.open()
    await database.close()


def test_backup_and_restore(database, capsys):
    assert main(["backup"]) == 0
    assert len(list(Path("backups").iterdir())) == 1
    assert main(["backup", "kept.db"]) == 0
    assert main(["restore", "kept.db"]) == 0
    assert main(["restore", "missing.db"]) == 1
    assert "missing.db" in capsys.readouterr().err


def test_check_table(capsys):
    Path("weather.txt").write_text("1-3 Sleet\n4-6 Fog\n")
    assert main(["check-table", "weather.txt"]) == 0
    assert "Sleet" in capsys.readouterr().out
    assert main(["check-table", "missing.txt"]) == 1


def test_with_no_subcommand_it_lists_them(capsys):
    assert main([]) == 0
    assert "doctor" in capsys.readouterr().out


async def test_the_health_check_loads_neither_discord_nor_the_database(host):
    host.forks = False
    _, said = await host.haversack("health", PYTHONPROFILEIMPORTTIME=1)
    assert "pydantic_settings" in said and "HEALTH_FILE is not set" in said
    assert "discord" not in said and "sqlalchemy" not in said
