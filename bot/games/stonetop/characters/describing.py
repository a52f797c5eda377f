"""The Describe form: what a character is like, and names for the playbook's followers."""

from bot.core import limits
from bot.core.card import FORM_SIZE, Blank
from bot.core.text import clip, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks.taking import InstinctChosen
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Follower, Hero

_MOST_FOLLOWERS = 3  # A form has five blanks, and two are the character's.
_MOST_LABEL_LENGTH = 45  # characters that Discord allows in the label of a blank


def blanks(turn: Turn, hero: Hero) -> list[Blank]:
    """The fields of the Describe form, as many as a form can hold.

    Pronouns and origin come last, because the introductions ask for them again.
    """
    instinct = Blank("instinct", "Instinct, if you would rather write your own", hero.instinct)
    every_blank = [appearance_blank(hero), instinct, *follower_blanks(turn, hero), *identity_blanks(hero)]
    return every_blank[:FORM_SIZE]


def identity_blanks(hero: Hero) -> list[Blank]:
    origin_hint = "Stonetop, Marshedge, the Steplands, Lygos…"
    return [
        Blank("pronouns", "Pronouns", hero.pronouns, most=limits.NAME),
        Blank(
            "origin",
            "Where you or your family come from",
            hero.place_of_origin,
            origin_hint,
            most=limits.NAME,
        ),
    ]


def appearance_blank(hero: Hero) -> Blank:
    return Blank("appearance", "Appearance", hero.appearance, "Age, voice, build and dress", long=True)


def follower_blanks(turn: Turn, hero: Hero) -> list[Blank]:
    form_blanks = []
    for follower in _playbooks_followers(turn, hero):
        label = clip(f"A name for {follower.name}", _MOST_LABEL_LENGTH)
        form_blanks.append(Blank(follower.id, label, follower.name, most=limits.NAME))
    return form_blanks


def describe(turn: Turn, hero: Hero, typed: dict[str, str]) -> list[Result]:
    """Put the filled form on the sheets. A blank that is empty or absent changes nothing."""
    results: list[Result] = []
    appearance = _tidied(typed.get("appearance", ""), "Appearance")
    if appearance and appearance != hero.appearance:
        hero.appearance = appearance
        results.append(AppearanceDescribed(appearance=appearance))
    instinct = _tidied(typed.get("instinct", ""), "Instinct")
    if instinct and instinct != hero.instinct:
        hero.instinct = instinct
        results.append(InstinctChosen(instinct=instinct))
    pronouns = _tidied(typed.get("pronouns", ""), "Pronouns", limits.NAME)
    if pronouns and pronouns != hero.pronouns:
        hero.pronouns = pronouns
        results.append(PronounsGiven(pronouns=pronouns))
    origin = _tidied(typed.get("origin", ""), "Origin", limits.NAME)
    if origin and origin != hero.place_of_origin:
        hero.place_of_origin = origin
        results.append(OriginGiven(origin=origin))

    for follower in _playbooks_followers(turn, hero):
        if not typed.get(follower.id, "").strip():
            continue
        new_name = turn.claim_name(typed[follower.id], follower)
        if new_name != follower.name:
            results.append(FollowerRenamed(who=follower.id, old_name=follower.name))
            follower.name = new_name
    return results


def _playbooks_followers(turn: Turn, hero: Hero) -> list[Follower]:
    """The followers that the form has a blank for. A follower that a playbook brought has an `origin`."""
    followers = [follower for follower in turn.followers(Follower, hero) if follower.origin]
    return followers[:_MOST_FOLLOWERS]


def _tidied(typed: str, what: str, most: int = limits.NOTE) -> str:
    if not typed.strip():
        return ""
    return tidy(typed, what, most)


class AppearanceDescribed(Result):
    kind = "appearance described"

    appearance: str

    def words(self, turn: Turn) -> str:
        return f"Appearance: {self.appearance}"


class PronounsGiven(Result):
    kind = "pronouns given"

    pronouns: str

    def words(self, turn: Turn) -> str:
        return f"Pronouns: {self.pronouns}"


class OriginGiven(Result):
    kind = "origin given"

    origin: str

    def words(self, turn: Turn) -> str:
        return f"Origin: {self.origin}"


class FollowerRenamed(Result):
    kind = "follower renamed"

    who: str
    old_name: str

    def words(self, turn: Turn) -> str:
        return f"{self.old_name} is called {name_of(turn, self.who)}."
