import pytest

from bot.app.retention import Retention
from bot.store.long_jobs import removed_servers
from bot.store.maintenance import backups
from bot.ui.installations import Installations
from tests.support.files import found_in

pytestmark = pytest.mark.database

EVERYTHING = ["The Yard", "The Lane", "zweihander", "Abroad"]


@pytest.fixture
async def server(yard):
    """A server with two campaigns and a macro. Another server has the campaign Abroad."""
    lane_gm = yard.gm.at(yard.server.create_text_channel("lane"))
    await lane_gm.do("game start", system="marbles", name="The Lane")
    await yard.ann.do("macro save", name="zweihander", dice="d10")
    [far_gm] = yard.elsewhere(yard.gm)
    await far_gm.do("game start", system="marbles", name="Abroad")
    return yard.server


def discord_answers(yard, status, code):
    """The simulator would list the commands of any server."""
    yard.env.backend.faults.clear()
    yard.env.inject_error("GET", "/applications/*/guilds/*/commands", status=status, code=code, times=None)


async def gateway_says(yard, event, **data):
    yard.env.backend.emit(event, data)
    await yard.env.settle()


async def kick(yard):
    discord_answers(yard, 403, 50001)
    await gateway_says(yard, "GUILD_DELETE", id=str(yard.server.id))


async def is_counting(yard):
    return await yard.bot.app.database.read(lambda db: removed_servers.is_counting(db, yard.server.id))


async def left_after_review(yard):
    upkeep = yard.bot.get_cog("Upkeep")
    assert upkeep.review_servers.is_running()
    await upkeep.review_servers()
    await upkeep.finish_jobs()
    return await found_in(yard.bot.app.database, *EVERYTHING)


async def test_a_server_is_erased_ninety_days_after_it_removes_the_bot(yard, server, days_pass):
    await kick(yard)
    days_pass(89.9)
    assert await left_after_review(yard) == EVERYTHING
    days_pass(0.2)
    assert await left_after_review(yard) == ["Abroad"]
    assert await found_in(yard.bot.app.database, server.id, yard.ann.id) == []


@pytest.mark.parametrize(("days", "left"), [(10, ["Abroad"]), (0, EVERYTHING)])
async def test_the_setting_changes_the_wait_or_ends_the_erasing(yard, server, days_pass, days, left):
    yard.bot.app.retention = Retention(removed_server_days=days)
    await kick(yard)
    await left_after_review(yard)
    days_pass(11)
    assert await left_after_review(yard) == left


async def test_a_command_stops_the_count_and_a_later_removal_counts_afresh(yard, server, days_pass):
    await kick(yard)
    days_pass(80)
    await yard.ann.do("sheet")
    assert not await is_counting(yard)
    days_pass(20)
    assert await left_after_review(yard) == EVERYTHING
    days_pass(91)
    assert await left_after_review(yard) == ["Abroad"]


async def test_an_outage_starts_no_count(yard, server, days_pass):
    discord_answers(yard, 403, 50001)
    await gateway_says(yard, "GUILD_DELETE", id=str(server.id), unavailable=True)
    assert await left_after_review(yard) == EVERYTHING
    assert not await is_counting(yard)


@pytest.mark.parametrize(("status", "code"), [(403, 0), (404, 0), (401, 0), (400, 50035)])
async def test_nothing_is_erased_without_a_clear_answer(yard, server, days_pass, status, code):
    await kick(yard)
    days_pass(100)
    discord_answers(yard, status, code)
    assert await left_after_review(yard) == EVERYTHING


async def test_an_idle_server_with_only_the_commands_keeps_its_data(yard, server, days_pass):
    await kick(yard)
    yard.env.backend.faults.clear()  # The server has installed the commands again, and never uses them.
    for _ in range(3):
        days_pass(100)
        assert await left_after_review(yard) == EVERYTHING
    assert not await is_counting(yard)


async def test_a_server_on_another_processes_shard_is_left_alone(yard, server, days_pass, monkeypatch):
    await kick(yard)
    days_pass(100)
    own_shard = (server.id >> 22) % 2
    monkeypatch.setattr(yard.bot, "shard_count", 2)
    monkeypatch.setattr(yard.bot, "shard_ids", [1 - own_shard])
    assert await left_after_review(yard) == EVERYTHING
    monkeypatch.setattr(yard.bot, "shard_ids", [own_shard])
    assert Installations(yard.bot).is_on_own_shard(server.id)
    assert await left_after_review(yard) == ["Abroad"]


def change_application(yard, monkeypatch):
    """As if the bot had been given the token of an application that no server has added."""
    monkeypatch.setattr(type(yard.bot), "application_id", yard.bot.application_id + 1)
    monkeypatch.setattr(yard.bot, "get_guild", lambda _: None)
    discord_answers(yard, 403, 50001)


@pytest.mark.parametrize("is_restored", [False, True])
async def test_the_token_of_another_application_erases_no_server(
    yard, server, days_pass, monkeypatch, tmp_path, caplog, is_restored
):
    await left_after_review(yard)
    if is_restored:
        database = yard.bot.app.database
        await backups.restore(database, await backups.back_up(database, tmp_path / "copy.db"))
    change_application(yard, monkeypatch)
    for _ in range(2):
        assert await left_after_review(yard) == EVERYTHING
        days_pass(100)
    assert not await is_counting(yard)
    assert "another Discord application" in caplog.text


async def test_a_server_that_adds_the_new_application_and_removes_it_is_erased(
    yard, server, days_pass, monkeypatch
):
    await left_after_review(yard)
    monkeypatch.setattr(type(yard.bot), "application_id", yard.bot.application_id + 1)
    await left_after_review(yard)
    await kick(yard)
    days_pass(91)
    assert await left_after_review(yard) == ["Abroad"]
    assert await found_in(yard.bot.app.database, server.id) == []


async def test_the_count_starts_afresh_after_a_restore(yard, server, days_pass, tmp_path):
    await kick(yard)
    backup = await backups.back_up(yard.bot.app.database, tmp_path / "copy.db")
    days_pass(100)
    await backups.restore(yard.bot.app.database, backup)
    assert await left_after_review(yard) == EVERYTHING
    assert await is_counting(yard)


async def test_the_help_gives_the_gist_of_the_privacy_policy(table):
    text = "\n".join(await table.ann.every_page(await table.ann.do("help", topic="privacy")))
    assert "/forget-me" in text and f"{Retention().removed_server_days} days" in text
