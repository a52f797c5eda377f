"""Paging a long reply. One command posts at most three messages, and the overflow is stored.

A pager takes the place of the last message. The pager shows the overflow's pages of text in its own message.
A card with controls or a file needs a separate message, so the pager posts such cards on request.

Public and private messages have a pager each, so anyone who can see a pager may press its buttons.
"""

import logging
import re
from copy import deepcopy

from pydantic import BaseModel, ConfigDict

from bot.app.app import App
from bot.core.card import MOST_MESSAGES, Shortcut
from bot.core.not_understood import NotUnderstood
from bot.core.refusal import Refusal
from bot.core.text import clip, code, listing, plural
from bot.store.database import StoreError
from bot.ui.render.controls import Origin
from bot.ui.render.pages import Page
from bot.ui.render.posts import Post, untitled_post
from bot.ui.render.views import ShownFile

log = logging.getLogger(__name__)

# The names of the pager's shortcuts.
TURN_PAGE = "turn-page"
POST_MORE = "post-more"

# A pager's button carries the overflow's key, the page to show, and the number of cards posted so far.
_ARGUMENT = re.compile(r"([0-9a-f]+):([0-9]+):([0-9]+)")
_CARDS_AT_A_TIME = MOST_MESSAGES - 1  # the redrawn pager counts as one message
_MOST_TITLES = 4  # of waiting cards, that a pager names
_LONGEST_TITLE = 60
_WHERE_ELSE_TO_LOOK = f"{code('/history')} has what happened, and {code('/pending')} any open choice."


class _StoredPost(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    page: Page
    origin: Origin
    file: ShownFile | None
    file_data: bytes
    title: str = ""

    @classmethod
    def of(cls, post: Post) -> "_StoredPost":
        return cls(
            page=post.page, origin=post.origin, file=post.file, file_data=post.file_data, title=post.title
        )


class _Overflow(BaseModel):
    """The posts that did not fit, as the database keeps them."""

    words: list[Page]  # pages of text
    cards: list[_StoredPost]  # posts that need a message of their own
    private: bool


async def fit(app: App, campaign_id: str, posts: list[Post], most: int = MOST_MESSAGES) -> list[Post]:
    """Cut a reply down to `most` messages, pagers included. The first post stays first if there is room."""
    if len(posts) <= most:
        return posts
    first = posts[0]
    same_audience = [post for post in posts if post.private == first.private]
    other_audience = [post for post in posts if post.private != first.private]

    room = most
    if other_audience:
        room -= 1  # the other audience needs one message at least
    shown = await _fit_one_audience(app, campaign_id, same_audience, room, lead=first)
    return shown + await _fit_one_audience(app, campaign_id, other_audience, most - len(shown))


async def press(app: App, campaign_id: str, argument: str, *, post_more: bool) -> tuple[Post, list[Post]]:
    """Answer a pager's button. Returns the redrawn pager, and with `post_more` the next cards to post."""
    match = _ARGUMENT.fullmatch(argument)
    if match is None:
        raise NotUnderstood
    key = match[1]
    page = int(match[2])
    cards_posted = int(match[3])

    stored = await app.kept_pages(key)
    if stored is None:
        raise Refusal(f"The rest of that is no longer kept. {_WHERE_ELSE_TO_LOOK}")
    overflow = _Overflow.model_validate_json(stored)
    last_page = max(len(overflow.words) - 1, 0)
    if page > last_page or cards_posted > len(overflow.cards):
        raise NotUnderstood

    next_cards = []
    if post_more:
        next_cards = overflow.cards[cards_posted : cards_posted + _CARDS_AT_A_TIME]
    pager = _pager(overflow, campaign_id, key, page, cards_posted + len(next_cards))
    posts = [Post(card.page, overflow.private, card.origin, card.file, card.file_data) for card in next_cards]
    return pager, posts


async def _fit_one_audience(
    app: App, campaign_id: str, posts: list[Post], most: int, lead: Post | None = None
) -> list[Post]:
    """Cut down posts that are all public or all private, and add their pager.

    The posts that stay are `lead`, then the posts that need a message of their own, and then pages of text.
    """
    if len(posts) <= most:
        return posts

    def priority(post: Post) -> int:
        if post is lead:
            return 0
        if not post.is_only_text:
            return 1
        return 2

    chosen = sorted(posts, key=priority)[: most - 1]  # the pager takes the last message
    shown = [post for post in posts if post in chosen]
    left_over = [post for post in posts if post not in chosen]
    overflow = _Overflow(
        words=[post.page for post in left_over if post.is_only_text],
        cards=[_StoredPost.of(post) for post in left_over if not post.is_only_text],
        private=posts[0].private,
    )
    try:
        key = await app.keep_pages(campaign_id, overflow.model_dump_json())
    except StoreError as error:
        log.warning("Could not keep the rest of a reply: %s", error)
        apology = f"There was more, which I could not keep. {_WHERE_ELSE_TO_LOOK}"
        return [*shown, untitled_post(apology, private=overflow.private)]
    return [*shown, _pager(overflow, campaign_id, key, page=0, cards_posted=0)]


def _waiting_line(cards: list[_StoredPost]) -> str:
    """A line that names the cards behind a pager, so that the table does not overlook a choice."""
    count = plural(len(cards), "more card")
    titles = list(dict.fromkeys(clip(card.title, _LONGEST_TITLE) for card in cards if card.title))
    if not titles:
        return f"And {count}."
    if len(titles) > _MOST_TITLES:
        titles = [*titles[:_MOST_TITLES], "others"]
    return f"And {count}: {listing(titles)}."


def _pager(overflow: _Overflow, campaign_id: str, key: str, page: int, cards_posted: int) -> Post:
    waiting_cards = overflow.cards[cards_posted:]
    cards_left = len(waiting_cards)
    if overflow.words:
        pager = Post(deepcopy(overflow.words[page]), overflow.private)
        pager.page.add_small_print(f"Page {page + 1} of {len(overflow.words)}")
        if cards_left:
            pager.note = _waiting_line(waiting_cards)
    elif cards_left:
        pager = untitled_post(_waiting_line(waiting_cards), private=overflow.private)
    else:
        pager = untitled_post("The rest is below.", private=overflow.private)

    pager.origin = Origin(campaign_id)
    buttons = pager.page.controls
    if page > 0:
        buttons.append(Shortcut("Previous", TURN_PAGE, f"{key}:{page - 1}:{cards_posted}"))
    if page + 1 < len(overflow.words):
        buttons.append(Shortcut("Next", TURN_PAGE, f"{key}:{page + 1}:{cards_posted}"))
    if cards_left:
        label = "Show more cards"
        if cards_left <= _CARDS_AT_A_TIME:
            label = f"Show {plural(cards_left, 'more card')}"
        buttons.append(Shortcut(label, POST_MORE, f"{key}:{page}:{cards_posted}", style="primary"))
    return pager
