"""Long help pages in place, and every command in help is clickable."""

import re

from bot.common import help
from bot.common.command_links import with_commands_as_code
from bot.common.help import topic_cards
from bot.core.card import Shortcut
from bot.core.text import CODE, code, plain
from bot.games.stonetop.content.playbook import asks
from bot.ui import command_index


async def all_pages(player, first_page):
    pages = [first_page]
    while "Next" in pages[-1].labels:
        pages.append(await player.press(pages[-1], "Next"))
    return pages


async def test_a_long_topic_turns_its_pages_in_one_message(table):
    await table.gm.do("game start", system="stonetop")
    pages = await all_pages(table.ann, await table.ann.do("help", topic="invocations"))
    assert len(pages) > 1 and all(page.private for page in pages)
    assert len({page.messages[0].sent.id for page in pages}) == 1
    for invocation in asks()["invocations"].options:
        assert sum(f"{invocation.name}: " in page.text for page in pages) == 1
    assert (await table.ann.press(pages[-1], "Previous")).text == pages[-2].text


async def test_a_long_homebrew_move_pages_until_it_is_removed(table):
    await table.gm.do("game start", system="stonetop")
    form = await table.gm.do("homebrew add", name="A letter", stat="no roll")
    await table.gm.fill(form, {"trigger": "Dear friend " * 80})
    first_page = await table.ann.do("help", topic="A letter")
    pages = await all_pages(table.ann, first_page)
    assert len(pages) > 1 and sum(page.text.count("friend") for page in pages) == 80

    earlier_page = await table.ann.press(pages[-1], "Previous")
    await table.gm.do("homebrew remove", name="A letter")
    assert "gone" in await table.refusal(table.ann.click(earlier_page, "Next"))


async def test_a_group_lists_its_commands_and_opens_each(table):
    group = await table.ann.do("help", topic="/item")
    assert "</item give:" in group.messages[0].source
    usage = await table.ann.pick(group, "options", "/item give")
    assert usage.private and "</item give:" in usage.messages[0].source and "count" in usage.text


async def test_the_list_of_commands_has_every_command_once(table):
    pages = await all_pages(table.ann, await table.ann.press(await table.ann.do("help"), "All commands"))
    mentioned = re.findall(r"<(/[a-z -]+):\d+>", " ".join(page.messages[0].source for page in pages))
    mentioned.remove("/help")  # The first line names /help too.
    assert sorted(mentioned) == sorted(command_index.usages(table.bot, list(table.bot.app.games.values())))


async def test_the_pages_of_every_topic_hold_all_its_words_with_no_bare_command(table):
    for game in table.bot.app.games.values():
        rules, commands = help.topics([game]), command_index.usages(table.bot, [game])
        for name, text in rules.items():
            page = topic_cards.topic_page(help.explain(name, rules, commands))
            lines = [*page.lines]
            while next_buttons := [c for c in page.controls if isinstance(c, Shortcut) and c.label == "Next"]:
                page = topic_cards.turn_topic_page(next_buttons[0].argument, rules, commands)
                lines += page.lines
            shown = "\n".join(lines)
            words_of_topic = plain(text).split()
            assert plain(shown).split()[: len(words_of_topic)] == words_of_topic, name
            outside_code = re.sub(f"{CODE}.*?{CODE}", "", shown)
            assert not re.search(r"(^|\s)/[a-z]", outside_code), name


def test_a_command_takes_its_subcommand_and_options_and_no_other_word():
    text = f"/item edit field:kind corrects it, /harm takes and/or gives, and {code('/roll d6')} rolls."
    assert with_commands_as_code(text, ["/item edit"]) == (
        f"{code('/item edit field:kind')} corrects it, {code('/harm')} takes and/or gives, "
        f"and {code('/roll d6')} rolls."
    )
