"""Settings as people write them, and the parts of the command that need no Discord."""

import logging
import os
import re
from pathlib import Path

import pytest
from pydantic import SecretStr

from bot.cli import main
from bot.cli.health import WELL
from bot.cli.logs import Formatter
from bot.settings import Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "pasted",
    [
        "a.b-c_d",
        "  a.b-c_d\r\n",
        "'a.b-c_d'",
        '"Bot a.b-c_d"',
        "bot  “a.b-c_d”",
        "<a.b-c_d>",
        "a.b-\nc_d\u200b",
        "DISCORD_TOKEN=a.b-c_d",
    ],
)
def test_a_token_is_found_in_whatever_was_pasted(pasted, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "a.b-c_d"
    assert "a.b" not in repr(settings)


@pytest.mark.parametrize("pasted", ["", " ", '""', "Bot "])
def test_an_empty_token_is_none(pasted, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    assert load_settings().discord_token is None


@pytest.mark.parametrize(
    ("written", "games"),
    [
        ("stonetop", ["stonetop"]),
        (" STONETOP, stonetop ", ["stonetop"]),
        ("winters_bones", ["winters-bones"]),
        ("Winter’s Bones", ["winters-bones"]),
        ("WintersBones", ["winters-bones"]),
        ("other winters bones", ["winters-bones", "other"]),
        ("Winter's Bones & Stonetop", ["stonetop", "winters-bones"]),
        ('["other", "stonetop"]', ["stonetop", "other"]),
        ("stonetop;Plain Sheet", ["stonetop", "other"]),
        ("All", None),
        (" ", None),
    ],
)
def test_games_are_read_as_people_write_them(written, games, monkeypatch):
    assert Settings(games=written).games == Settings(games=[written]).games == games
    monkeypatch.setenv("GAMES", written)
    assert load_settings().games == games


def test_the_environment_wins_over_a_file_from_notepad(env, monkeypatch):
    env.write_bytes("\ufeffRATE_LIMIT=5\r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 3\r\nOTHER=1\r\n".encode())
    monkeypatch.setenv("SHARD_COUNT", "8")
    settings = load_settings()
    assert (settings.rate_limit, settings.shard_count, settings.shard_ids) == (5, 8, [0, 3])


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (b"RATE_LIMIT=lots", "RATE_LIMIT: Input should be a valid integer"),
        (b"SHARD_COUNT=0", "SHARD_COUNT: Input should be greater"),
        (b"SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        (b"SHARD_COUNT=2\nSHARD_IDS=1,2", "from 0 to 1"),
        (b"SHARD_COUNT=2\nSHARD_IDS=1,1", "different numbers"),
        (
            b"GAMES=stonetop,cairn",
            "GAMES: Name one or more of stonetop, winters-bones and other, with commas",
        ),
        (b"GAMES=bones", "GAMES: Name one or more"),
        (b"LOG_LEVEL=loud", "LOG_LEVEL: Input should be 'DEBUG'"),
        (b"DISCORD_GATEWAY_URL=http://127.0.0.1", "DISCORD_GATEWAY_URL: URL scheme should be"),
        ("RATE_LIMIT=5".encode("utf-16"), "Save it again as UTF-8"),
    ],
)
def test_a_bad_setting_is_named(env, capsys, written, said):
    env.write_bytes(written)
    assert main(["health"]) == 1
    assert said in capsys.readouterr().err


def test_the_example_lists_every_setting_and_changes_none(env):
    text = EXAMPLE.read_text(encoding="utf-8")
    listed = re.findall(r"^#?([A-Z_]+)=", text, re.MULTILINE)
    assert {name.lower() for name in listed} == {*Settings.model_fields, "postgres_password"}
    env.write_text(text, encoding="utf-8")
    assert load_settings() == Settings(_env_file=None)


def test_the_log_never_shows_the_token():
    error = OSError("a.b-c_d")
    record = logging.makeLogRecord(
        {"msg": "sent %s", "args": ("Bot a.b-c_d",), "exc_info": (None, error, None)}
    )
    line = Formatter(SecretStr("a.b-c_d")).format(record)
    assert "sent Bot [token]" in line and "OSError: [token]" in line


@pytest.mark.parametrize(
    ("report", "age", "said"),
    [(WELL, 120, "stopped or is stuck"), ("Not connected to Discord: shard 1.", 0, "shard 1")],
)
def test_an_old_or_a_bad_report_is_ill_health(env, capsys, report, age, said):
    env.write_text("HEALTH_FILE=health")
    file = Path("health")
    file.write_text(report)
    os.utime(file, (0, file.stat().st_mtime - age))
    assert main(["health"]) == 1
    assert said in capsys.readouterr().err
