"""One command posts at most three messages. The rest is kept, and a pager takes the last one's place.

A pager turns through the words in place. A card with controls needs a message of its own, so it posts those.
Public and private messages have a pager each, and so whoever can see one may press it.
"""

import json
import logging
import re
from dataclasses import dataclass
from typing import Any

from bot.app.app import App
from bot.common.not_understood import NotUnderstood
from bot.core.card import MOST_MESSAGES, Card, Control, Shortcut
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, plural
from bot.store.database import StoreError
from bot.ui.render import controls
from bot.ui.render.embeds import embeds
from bot.ui.render.posts import Post

log = logging.getLogger(__name__)

TURN, MORE = "page", "more"  # shortcuts
_ARGUMENT = re.compile(r"([0-9a-f]+):([0-9]+):([0-9]+)")  # a key, a page, and the cards posted so far
_AT_A_TIME = MOST_MESSAGES - 1
_ELSEWHERE = f"{code('/history')} has what happened, and {code('/pending')} any open choice."


@dataclass(frozen=True)
class _Rest:
    words: list[dict[str, Any]]
    cards: list[dict[str, Any]]
    private: bool


async def fit(app: App, campaign_id: str, posts: list[Post], most: int = MOST_MESSAGES) -> list[Post]:
    """No more than `most` messages, beginning with the same one."""
    if len(posts) <= most:
        return posts
    ours = [post for post in posts if post.private == posts[0].private]
    others = [post for post in posts if post.private != posts[0].private]
    shown = await _fit_audience(app, campaign_id, ours, most - bool(others), lead=ours[0])
    return shown + await _fit_audience(app, campaign_id, others, most - len(shown))


async def turn(app: App, campaign_id: str, argument: str, *, more: bool) -> tuple[Post, list[Post]]:
    """The pager as a press leaves it, and with `more`, the next cards."""
    parts = _ARGUMENT.fullmatch(argument)
    if parts is None:
        raise NotUnderstood
    key, page, posted = parts.groups()
    body = await app.kept_pages(key)
    if body is None:
        raise Refusal(f"The rest of that is no longer kept. {_ELSEWHERE}")
    rest = _Rest(**json.loads(body))
    if int(page) >= max(len(rest.words), 1) or int(posted) > len(rest.cards):
        raise NotUnderstood
    cards = rest.cards[int(posted) :][:_AT_A_TIME] if more else []
    pager = _pager(rest, campaign_id, key, int(page), int(posted) + len(cards))
    return pager, [Post.from_json(card) for card in cards]


async def _fit_audience(
    app: App, campaign_id: str, posts: list[Post], most: int, lead: Post | None = None
) -> list[Post]:
    if len(posts) <= most:
        return posts
    wanted = sorted(posts, key=lambda post: (post is not lead, post.only_words))[: most - 1]
    shown, left = [post for post in posts if post in wanted], [post for post in posts if post not in wanted]
    rest = _Rest(
        [post.to_json() for post in left if post.only_words],
        [post.to_json() for post in left if not post.only_words],
        posts[0].private,
    )
    try:
        key = await app.keep_pages(campaign_id, json.dumps(vars(rest)))
    except StoreError as error:
        log.warning("Could not keep the rest of a reply: %s", error)
        return [*shown, _saying(f"There was more, which I could not keep. {_ELSEWHERE}", rest)]
    return [*shown, _pager(rest, campaign_id, key, 0, 0)]


def _pager(rest: _Rest, campaign_id: str, key: str, page: int, posted: int) -> Post:
    buttons: list[Control] = [
        Shortcut(label, TURN, f"{key}:{to}:{posted}")
        for label, to in (("Previous", page - 1), ("Next", page + 1))
        if 0 <= to < len(rest.words)
    ]
    if waiting := len(rest.cards) - posted:
        label = f"Show {plural(waiting, 'more card')}" if waiting <= _AT_A_TIME else "Show more cards"
        buttons.append(Shortcut(label, MORE, f"{key}:{page}:{posted}", style="primary"))
    if rest.words:
        pager = Post.from_json(rest.words[page])
        pager.embed.set_footer(text=dotted(pager.embed.footer.text, f"Page {page + 1} of {len(rest.words)}"))
    else:
        pager = _saying(f"And {plural(waiting, 'more card')}." if waiting else "The rest is below.", rest)
    pager.view = controls.view(buttons, campaign_id)
    return pager


def _saying(text: str, rest: _Rest) -> Post:
    return Post(embeds(Card("", [text]))[0], rest.private)
