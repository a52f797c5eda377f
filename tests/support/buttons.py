"""Every button's term has a /help topic."""

import ast
from functools import cache
from pathlib import Path

from discord import app_commands

from bot.common import help
from bot.core.card import Menu, Section, ShortcutMenu
from bot.core.refusal import Refusal
from tests.support.paper_commands import commands


def labels_in(package):
    """The labels that its source spells out, each with the names and numbers left out of it."""
    for path in Path(package.__file__).parent.rglob("*.py"):
        for call in (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            if getattr(call.func, "attr", getattr(call.func, "id", "")) in (
                "button",
                "menu",
                "Shortcut",
                "Deed",
            ):
                yield from filter(str.strip, _spellings(call.args[0]) if call.args else ())


def _spellings(node):
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            return ["".join(part.value for part in parts if isinstance(part, ast.Constant)).strip(" :")]
        case ast.IfExp():
            return _spellings(node.body) + _spellings(node.orelse)
        case ast.Call(args=[first, *_]):  # such as clip(label, 40)
            return _spellings(first)
    return []


def labels_on(card):
    return [one.placeholder if isinstance(one, Menu | ShortcutMenu) else one.label for one in card.controls]


@cache
def _help(game):
    usable = [name for name, one in commands().items() if isinstance(one, app_commands.Command)]
    return help.topics([game]), {f"/{name}": Section(name, []) for name in usable}


@cache
def explained(game, label):
    """The title of what /help shows for a label, if it shows anything."""
    try:
        return help.explain(label, *_help(game)).title.removeprefix("Help · ")
    except Refusal:
        return None
