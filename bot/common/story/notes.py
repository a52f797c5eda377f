"""/note: people, places and threats, found by any word in them."""

from collections.abc import Iterable

from pydantic import Field

from bot.common.story.shelf import Shelf
from bot.core import limits, names
from bot.core.card import Card, Section, Tone
from bot.core.documents import Facts, Named
from bot.core.refusal import Refusal
from bot.core.text import clip, code, dotted, listing, plural, tidy
from bot.core.turn import Turn

_MOST_FOUND, _EXCERPT = 8, 160


class StoryNote(Named):
    kind = "note"
    bulky = True

    paragraphs: list[str] = Field(min_length=1, max_length=limits.NOTE_LENGTH)

    def facts(self, *, secrets: bool) -> Facts:
        return {"": [*self.paragraphs]}


class SecretNote(StoryNote):
    kind = "note.secret"
    secret = True


NOTES = Shelf("note", StoryNote, SecretNote, limits.NOTES)


def add(turn: Turn, typed: str, text: str, secret: bool | None, replace: bool) -> Card:
    """Adding again appends. A public note and a secret one can share a name, and never mix."""
    typed, secret = NOTES.unlabelled(turn, typed, secret)
    name, text = tidy(typed, "A note's name"), tidy(text, "A note", limits.NOTE_LENGTH)
    note, close = NOTES.called(turn, name, secret), []
    if note is None or secret not in (None, note.secret):
        NOTES.require_no_slip(turn, name, secret)
        close = NOTES.like(turn, name, secret=bool(secret))
        note, act = NOTES.add(turn, bool(secret), name=name, paragraphs=[text]), "New note"
    elif replace:
        note.paragraphs, act = [text], "Note rewritten"
    elif text in note.paragraphs:
        raise Refusal(f"{note.name} says that already. See {code('/note show')}.")
    elif sum(map(len, [*note.paragraphs, text])) > limits.NOTE_LENGTH:
        raise Refusal(
            f"A note holds {limits.NOTE_LENGTH} characters. "
            f"Start another, or shorten this one with {code('replace')}."
        )
    else:
        note.paragraphs, act = [*note.paragraphs, text], "Note"
    card = _card(note, act)
    card.logged = [text]
    card.footer = f"If you meant to add to {listing(close[:3], 'or')}, undo this." if close else ""
    return card


def show(turn: Turn, typed: str | None) -> Card:
    """A GM's search is answered privately, as what they typed may itself be a secret."""
    known = NOTES.visible(turn)
    if typed is None:
        public = NOTES.visible(turn, secrets=False)
        sections = [Section("Secret", [", ".join(name for name in known if name not in public)])]
        nothing = "" if known else f"There are none yet. {code('/note add')} starts one."
        return Card("Notes", [", ".join(public), nothing], sections=sections, private=True)
    if named := [name for name in known if names.fold(name) == names.fold(typed)]:
        card = _card(turn.campaign.get(StoryNote, known[named[0]]), "Note")
        if (twin := NOTES.called(turn, named[0], None)) and twin.secret and not card.secret:
            card.then = [_card(twin, "Secret note")]
        return card
    found = _search(turn, typed, known)
    if not found:
        near = names.near(typed, known)
        advice = (
            f"Did you mean {listing(near[:3], 'or')}?" if near else f"{code('/note show')} lists them all."
        )
        raise Refusal(f"No note mentions “{clip(typed, 80)}”. {advice}")
    if len(found) == 1:
        card = _card(turn.campaign.get(StoryNote, known[next(iter(found))]), "Note")
    else:
        sections = [Section(name, [excerpt]) for name, excerpt in list(found.items())[:_MOST_FOUND]]
        more = list(found)[_MOST_FOUND:]
        card = Card(plural(len(found), "note"), [], sections=[*sections, Section("And", [", ".join(more)])])
    card.private = card.private or turn.is_gm
    return card


def remove(turn: Turn, typed: str) -> Card:
    note = NOTES.find(turn, typed, exactly=True)
    turn.campaign.remove(note)
    return Card(dotted("Note removed", note.name), [clip(note.paragraphs[0], _EXCERPT)], secret=note.secret)


def suggested(turn: Turn, *_: object) -> Iterable[str]:
    return NOTES.visible(turn)


def _search(turn: Turn, typed: str, known: dict[str, str]) -> dict[str, str]:
    """Those that have the start of every typed word, each with a paragraph that has the first."""
    wanted, found = names.fold(typed).split(), {}

    def has(text: str, word: str) -> bool:
        return any(
            one.startswith(word) or names.same(one, word)
            for one in names.fold(text).split()
            if one[0] == word[0]
        )

    for name, key in known.items() if wanted else ():
        paragraphs = turn.campaign.get(StoryNote, key).paragraphs
        if all(any(has(text, word) for text in (name, *paragraphs)) for word in wanted):
            found[name] = clip(
                next((text for text in paragraphs if has(text, wanted[0])), paragraphs[0]), _EXCERPT
            )
    return found


def _card(note: StoryNote, act: str) -> Card:
    tone = Tone.SECRET if note.secret else Tone.PLAIN
    return Card(dotted(act, note.name), [*note.paragraphs], tone=tone, secret=note.secret)
