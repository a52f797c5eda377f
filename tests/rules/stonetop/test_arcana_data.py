"""Every arcanum's file: its words fit, its names resolve, and each of its effects is played."""

import re
from collections import Counter

import pytest

from bot.common.text_pages import height_of
from bot.core import limits, names
from bot.core.text import plain
from bot.games.stonetop import features, help
from bot.games.stonetop.arcana import commands, reading
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana.corrections import fill_every_box
from bot.games.stonetop.arcana.parts import followers as follower_parts
from bot.games.stonetop.arcana.parts.counter_rolls import Transfer
from bot.games.stonetop.arcana.parts.counts_and_dice import AtLeast, Below, DoubleOnes
from bot.games.stonetop.arcana.parts.held_hp import FreeHp
from bot.games.stonetop.arcana.parts.items import MakeItem, UseMadeItem
from bot.games.stonetop.arcana.parts.marks import ArcanumNotCarried, as_list
from bot.games.stonetop.arcana.parts.stats import BelowStat, SwapStatsBack
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.arcanum import (
    EXTRA_MARK,
    UNLOCK,
    Consequence,
    FollowersEntry,
    arcanum_ids,
    find_entry,
    printed_arcanum,
)
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.playbook import everything, makeable
from bot.games.stonetop.effects import debility_choice, library, using
from bot.games.stonetop.effects.actions import Spend, counters_spent_by
from bot.games.stonetop.effects.benefits import Clear, Cure
from bot.games.stonetop.effects.conditions import Holding, HpAtMost, ResultIs, RolledWith
from bot.games.stonetop.effects.effect import ApplicableEffect
from bot.games.stonetop.effects.modifiers import Treat, UseStat
from bot.games.stonetop.gear import arcanum_items
from bot.games.stonetop.held_arcana import held_arcana
from bot.games.stonetop.printed_sheet import printed_sheet
from bot.games.stonetop.state import STATS, Follower, Hero
from bot.games.stonetop.steading_state import STEADING_STATS
from tests.support.paper import FRIEND, GM, labels, menus, words

ARCANA = [printed_arcanum(arcanum_id) for arcanum_id in arcanum_ids()]
FACES = {"6-": 2, "7-9": 4, "7+": 4, "10+": 5, "12+": 6}  # of each die, for a stat of +0
BANDS_OF_OUTCOMES = {"strong": "10+", "weak": "7-9", "miss": "6-"}


def by_id(value):
    return getattr(value, "full_id", None) or getattr(value, "id", None)


# The files


def test_the_book_has_eighteen_major_arcana():
    assert len(arcanum_ids("major")) == 18


@pytest.mark.parametrize("arcanum", ARCANA, ids=by_id)
def test_a_file_keeps_to_the_format(arcanum):
    assert arcanum.id == id_of(arcanum.name)
    assert 508 <= arcanum.page <= 575
    assert len(arcanum.about) <= 240
    assert arcanum.marks or arcanum.steps
    assert bool(arcanum.marks) == bool(arcanum.mark_when)
    assert arcanum.is_major or arcanum.back.name
    assert bool(arcanum.choose_on) == any(move.gained == "choice" for move in arcanum.moves)
    for step in arcanum.steps:
        assert len(step.text) <= 80 and len(step.id) <= 40 and ":" not in step.id
    for follower_id in arcanum.followers:
        assert len(arcanum.origin_of(follower_id)) <= limits.NAME
    for entry in (*arcanum.moves, *arcanum.consequences):
        assert len(entry.id) <= 64  # A button carries the id.
        assert 0 < len(entry.about) <= 400
        assert entry.stat in ("", "none", *STATS, *STEADING_STATS, *arcanum.counter_names)
        assert not (entry.asks or entry.gives)
    for effect in library.effects_of_arcanum(arcanum.id).values():
        assert len(effect.label) <= 34


def test_no_arcanum_has_a_name_that_anything_else_has():
    taken = [*MOVES, *(entry.name for entry in makeable().values())]
    for arcanum in ARCANA:
        own_names = {arcanum.name, arcanum.back.name}
        own_names.update(entry.name for entry in (*arcanum.moves, *arcanum.consequences))
        taken += own_names - {""}
    assert [name for name, count in Counter(map(names.fold, taken)).items() if count > 1] == []


def test_no_two_arcana_share_a_counter_with_each_other_or_with_a_playbook():
    taken = list({name for entry in everything() for name in entry.counter_names})
    for arcanum in ARCANA:
        taken += set(arcanum.counter_names)
    assert [name for name, count in Counter(map(names.fold, taken)).items() if count > 1] == []


def test_no_arcanum_is_a_topic_of_the_books_help():
    """The Seeker's playbook and the Heavy's print some names, but none of what those arcana do."""
    topics = {names.fold(topic) for topic in help.topics()}
    for arcanum in ARCANA:
        secret_names = {arcanum.back.name, *(move.name for move in arcanum.moves)} - {""}
        assert not topics & set(map(names.fold, secret_names)), arcanum.id


# Each arcanum from its finding to its unlocking


class Always:
    def __init__(self, face):
        self.face = face

    def roll(self, sides):
        return min(self.face, sides)


def seat(band):
    """Ann is a hurt Fox with no moves and +0 in every stat. Bob is a dazed friend."""
    band.join("Ann", "Fox")
    band.join("Bob", "Fox", by=FRIEND)

    def strip(turn):
        for hero in turn.campaign.all(Hero):
            hero.moves, hero.specials = [], []
            hero.max_hp, hero.hp = 40, 30
        turn.any_character(Hero, "Bob").debilities = ["dazed"]

    band.play(strip, by=GM)


def held_by_ann(turn):
    [held] = held_arcana(turn, turn.any_character(Hero, "Ann"))
    return held


def last_card(card):
    return [card, *card.then][-1]


def make_steps_affordable(band):
    """Ann has no debility marked or owed, a follower with Loyalty, and a steading with Surplus."""

    def provide(turn):
        ann = turn.any_character(Hero, "Ann")
        ann.debilities = []
        for owed in turn.campaign.all(debility_choice.DebilityChoice):
            owed.close(turn)
        if not turn.campaign.all(Follower):
            turn.enlist(Follower(name="Lowri", leader=ann.id, group=ann.group, loyalty=1))

    band.play(provide, by=GM)
    band.set_steading(surplus=1)


@pytest.mark.parametrize("arcanum", ARCANA, ids=by_id)
def test_an_arcanum_is_given_marked_and_unlocked_on_cards_that_fit_a_phone(band, arcanum):
    seat(band)
    given = band.do("arcanum give", name=arcanum.name, character="Ann", who=GM)
    front = " ".join(words(card) for card in (given, *given.then))
    assert arcanum.about in front
    assert arcanum.back.name in arcanum.name or arcanum.back.name not in front

    card = last_card(given)
    while "Unlock" not in labels(card):
        assert height_of(card.lines) <= 17
        if "Mark" in labels(card):
            card = band.press(card, "Mark", dice=Always(1))
        else:
            [steps] = [menu for menu in menus(card) if menu.placeholder == "Tick a step"]
            make_steps_affordable(band)
            card = band.pick(card, "Tick a step", steps.options[0].label, dice=Always(1))
    card = band.press(card, "Unlock", dice=Always(1))

    assert held_by_ann(band.turn()).progress.unlocks == 1
    held_ids = {entry.id for entry in features.held(band["Ann"])}
    assert {move.id for move in arcanum.moves if move.gained == "unlock"} <= held_ids
    page = band.press(card, "Its back")
    while "Next" in labels(page):
        page = band.press(page, "Next")
    assert str(arcanum.page) in words(page)


@pytest.mark.parametrize("arcanum", ARCANA, ids=by_id)
def test_a_locked_arcanum_gives_away_no_name_from_its_back(band, arcanum):
    seat(band)
    given = band.do("arcanum give", name=arcanum.name, character="Ann", who=GM)
    cards = [given, *given.then, band.press(last_card(given), "Its front")]
    cards += [band.do(command) for command in ("sheet", "inventory", "history", "arcanum show")]
    turn = band.turn()
    shown = [words(card) for card in cards]
    shown += [repr(reading.topics(turn)), repr(printed_sheet(turn, band["Ann"]))]
    shown.append(words(band.do("undo", who=GM)))

    front_moves = [move for move in arcanum.moves if move.gained == "front"]
    front = repr([arcanum.name, arcanum.about, arcanum.mark_when, arcanum.steps, front_moves])
    back_names = [
        arcanum.back.name,
        *arcanum.counter_names,
        *(entry.name for entry in arcanum.entries.values()),
    ]
    secrets = [name for name in back_names if name not in front]
    assert [name for name in secrets if re.search(rf"\b{re.escape(name)}\b", " ".join(shown))] == []


# Every effect


def prepare(band, arcanum, effect):
    """Give Ann the arcanum, the entry that has the effect, and all that the effect asks for."""
    seat(band)

    def give(turn):
        ann = turn.any_character(Hero, "Ann")
        held = commands.put_on_sheet(turn, ann, arcanum)
        entry = find_entry(effect.source)
        _gain_entries(turn, held, entry, effect)
        _bring_followers_and_items(turn, held, entry, effect)
        needs = [effect]
        if entry and library.effects_of(entry).cost:
            needs.append(library.effects_of(entry).cost)
        for trigger in effect.on:
            moved = find_entry(trigger.partition(".")[2])
            if moved and library.effects_of(moved).cost:
                needs.append(library.effects_of(moved).cost)
        for needy in reversed(needs):  # Where a cost and the effect disagree, the effect has its way.
            _meet_conditions(turn, ann, needy)

    band.play(give, by=GM, dice=Always(2))


def _gain_entries(turn, held, entry, effect):
    arcanum, progress = held.arcanum, held.progress
    is_before_unlocking = getattr(entry, "until_unlocked", False) or effect.id.startswith(("step-", UNLOCK))
    if not is_before_unlocking:
        rules.turn_item_over(held)
        progress.unlocks = 1
    progress.back_is_shown = True
    wanted = [entry]
    for part in effect.parts:
        if part.toml_key == "knows":
            wanted += [arcanum.entries[f"{arcanum.id}.{id_of(name)}"] for name in as_list(part.knows)]
    for wanted_entry in wanted:
        if isinstance(wanted_entry, Consequence):
            progress.consequences.append(wanted_entry.key)
            held.bearer.left_by_arcana.append(wanted_entry.id)
        elif getattr(wanted_entry, "gained", "") == "choice":
            progress.chosen.append(wanted_entry.key)
        elif getattr(wanted_entry, "gained", "") == "consequences":
            progress.consequences += ["an-earlier-one"] * wanted_entry.consequences
    progress.marks = min(1, max(arcanum.marks - 1, 0))
    arcanum_items.add_tracks(held.item, arcanum)


def _bring_followers_and_items(turn, held, entry, effect):
    ann = held.bearer
    as_anns = using.as_own(effect, ann)
    summoned = set()
    for summon in effect.parts_of(follower_parts.Summon):
        summoned.update(summon.follower_ids())
    for follower_id in held.arcanum.followers.keys() - summoned:
        follower_parts.Summon(summon=follower_id).perform(turn, as_anns, [])
    if effect.to == "follower":
        turn.enlist(Follower(name="Lowri", leader=ann.id, group=ann.group))
    if entry and any(other.to == "dead" for other in library.effects_of(entry).all):
        turn.any_character(Hero, "Bob").status = "dead"
    for follower in turn.campaign.all(Follower):
        follower.loyalty = int(not effect.part(follower_parts.Disloyal))

    if getattr(entry, "made", "") or effect.part(UseMadeItem):
        for other in library.effects_of_arcanum(held.arcanum.id).values():
            for make in other.parts_of(MakeItem):
                make.perform(turn, as_anns, [])


def _meet_conditions(turn, ann, effect):
    for part in effect.parts:
        if isinstance(part, Spend | Holding | Clear | FreeHp | Transfer):
            for name in part.counters():
                counts.put(turn, ann, name, 2)
        elif isinstance(part, Cure):
            ann.debilities = ["miserable"]
        elif isinstance(part, HpAtMost):
            ann.hp = part.hp
        elif isinstance(part, BelowStat):
            ann.stats |= dict.fromkeys(part.below_stat.values(), 3)
        elif isinstance(part, SwapStatsBack):
            counts.put(turn, ann, "STR and DEX swapped", 1)
        elif isinstance(part, UseStat):
            ann.stats[part.stat] = 1
        elif part.toml_key == "refill":
            counts.put(turn, ann, part.refill, 0)
    for below in effect.parts_of(Below):
        for name, limit in below.below.items():
            counts.put(turn, ann, name, min(counts.amount(turn, ann, name), limit - 1))
    for at_least in effect.parts_of(AtLeast):
        for name, least in at_least.at_least.items():
            counts.put(turn, ann, name, least)


@pytest.fixture
def played(monkeypatch):
    """The full ids of the effects that a rule has applied to a roll or a sum, or has carried out."""
    full_ids = set()
    modify, perform = ApplicableEffect.modify, using.perform
    perform_what_is_possible = using.perform_what_is_possible

    def noting_modify(applicable, turn, tally):
        if applicable.effect.is_unasked and applicable.effect.modifies(type(tally)):
            full_ids.add(applicable.effect.full_id)
        return modify(applicable, turn, tally)

    def noting_perform(turn, applicable, follow_ups):
        results = perform(turn, applicable, follow_ups)
        full_ids.add(applicable.effect.full_id)
        return results

    def noting_what_is_possible(turn, applicable, follow_ups):
        if using.can_use(turn, applicable):  # An effect counts as played only if all of it happens.
            full_ids.add(applicable.effect.full_id)
        return perform_what_is_possible(turn, applicable, follow_ups)

    monkeypatch.setattr(using, "perform_what_is_possible", noting_what_is_possible)
    monkeypatch.setattr(ApplicableEffect, "modify", noting_modify)
    monkeypatch.setattr(using, "perform", noting_perform)
    return full_ids


def roll(band, name, band_wanted, who="Ann", stat=None, keep=True):
    dice = Always(FACES[band_wanted])
    card = band.move(name, dice, who=who, stat=stat)
    for label in labels(card):
        if label.startswith("Roll: "):
            card = band.press(card, label, dice=dice)
    if keep and "Keep this result" in labels(card):
        card = band.press(card, "Keep this result", dice=dice)
    return card


def on_a_roll(band, effect, trigger):
    move_id = trigger.removeprefix("roll.")
    band_wanted, stat, roller = "7-9", None, "Ann"
    if effect.part(Treat):
        band_wanted = next(iter(effect.part(Treat).treat))
    if effect.part(ResultIs):
        band_wanted = effect.part(ResultIs).result
    if move_id in ("any", "stat", "defy-danger"):
        move_id, stat = "defy-danger", "STR"
    if effect.part(RolledWith):
        stat = effect.part(RolledWith).rolled
    entry = find_entry(effect.source)
    if isinstance(entry, FollowersEntry):
        roller, stat = entry.name, None
    if move_id == "seasons-change":
        card = band.do("season", to="summer", character="Ann", who=GM, dice=Always(FACES[band_wanted]))
        if "Change the season" in labels(card):
            card = band.press(card, "Change the season", by=GM, dice=Always(FACES[band_wanted]))
        return card
    if effect.part(DoubleOnes):
        return band.move(move_id.replace("-", " "), Always(1), who=roller)
    if move_id == "deaths-door":
        band.set("Ann", hp=0)
    name = move_id.replace("-", " ")
    if find_entry(move_id):
        name = find_entry(move_id).name
    return roll(band, name, band_wanted, roller, stat, keep=not effect.when)


def on_damage(band, effect, trigger):
    move_id, dice = trigger.removeprefix("damage."), Always(3)
    entry = find_entry(effect.source)
    if isinstance(entry, FollowersEntry):
        return band.do("damage", character=entry.name, dice=dice)
    if move_id in ("any", "own", "item", "unrolled"):
        weapon = held_by_ann(band.turn()).item
        if weapon.immobile:
            return band.do("damage", dice=dice)
        return band.do("damage", item=weapon.name, dice=dice)
    if move_id == "strike-back":
        return band.press(roll(band, "Defend", "10+"), "Strike back", dice=dice).then[0]
    name = move_id.replace("-", " ")
    if find_entry(move_id):
        name = find_entry(move_id).name
    card = roll(band, name, "10+")
    for way in ("Deal damage", "Damage, and keep clear"):
        if way in labels(card):
            card = band.press(card, way, dice=dice)
            break
    [damage] = [shown for shown in (card, *card.then) if shown.outcome.endswith("damage")]
    return damage


def on_harm(band, effect, trigger):
    entry = find_entry(effect.source)
    victim = "Ann"
    if isinstance(entry, FollowersEntry):
        victim = entry.name
    amount = "d6+1"
    if trigger == "down" or any(part.toml_key == "keep_one_hp" for part in effect.parts):
        amount = "d6+50"
    ignores_armor = any(part.toml_key in ("unpierceable_armor", "sure_armor") for part in effect.parts)
    return band.do("harm", amount=amount, character=victim, ignores_armor=ignores_armor, dice=Always(5))


def in_camp(band, effect, trigger):
    band.add("Ann", "Supplies", count=2)
    card = band.do("camp")
    if effect.when:
        card = band.pick(card, "Camp moves", f"{effect.title} · Ann")
    return band.press(card, "Rest", dice=Always(3))


def going_to_sleep(band, effect, trigger):
    if effect.part(ArcanumNotCarried):
        band.do("item give", item=held_by_ann(band.turn()).item.name, to="Bob")
    return band.do("camp")


def at_a_moment(band, effect, trigger):
    moment = trigger.removeprefix("at.")
    band.act(lambda turn, ann: using.at_moment(turn, ann, moment), "Ann", dice=Always(3))
    return band.do("sheet")


def recovering(band, effect, trigger):
    band.add("Ann", "Supplies")
    return band.do("recover")


def owing_a_consequence(band, effect, trigger):
    return band.press(band.press(band.do("arcanum show"), "More"), "Mark a consequence")


def burning(band, effect, trigger):
    band.set("Ann", xp=20)
    return roll(band, "Know Things", "7-9")


def pay_in_place_of_a_debility(band, effect):
    """A stand-in for a debility is a way to pay, so the counter is spent with no press of the effect."""
    [counter] = counters_spent_by([effect])
    follow_ups = []

    def charge(turn, ann):
        debility_choice.charge(turn, ann, "A spell", follow_ups)
        return follow_ups[0]

    band.press(band.act(charge, "Ann"), counter)
    assert counts.amount(band.turn(), band["Ann"], counter) == 1
    assert band["Ann"].debilities == []


PLAYS = {
    "roll": on_a_roll,
    "damage": on_damage,
    "harm": on_harm,
    "down": on_harm,
    "camp": in_camp,
    "sleep": going_to_sleep,
    "at.camp": in_camp,
    "at": at_a_moment,
    "recover": recovering,
    "consequence": owing_a_consequence,
    "burn": burning,
    "healing": lambda band, effect, trigger: band.do("heal", amount="3"),
    "readiness": lambda band, effect, trigger: roll(band, "Defend", "10+"),
    "die-of-fate": lambda band, effect, trigger: band.move("Die of Fate", Always(3), who="Ann"),
    "armor": lambda band, effect, trigger: band.do("sheet"),
    "load": lambda band, effect, trigger: band.do("sheet"),
    "weapon": lambda band, effect, trigger: roll(band, "Clash", "10+"),
}


def play_triggered(band, effect, trigger):
    play = PLAYS.get(trigger) or PLAYS[trigger.partition(".")[0]]
    card = play(band, effect, trigger)
    if effect.when and trigger != "camp":
        card = band.press(card, effect.title, dice=Always(3), by=GM)
    return card


def play_on_its_own_card(band, entry, effect):
    effects = library.effects_of(entry)
    if effect in effects.buttons:
        return band.press(band.move(entry.name, who="Ann"), effect.label, dice=Always(2))
    if effect in effects.picks:
        most_picks = max(entry.picks)
        band_wanted = ("10+", "7-9", "6-")[entry.picks.index(most_picks)]
        if effect.id not in entry.offered.get("strong", [effect.id]):
            band_wanted = "7-9"
        card = roll(band, entry.name, band_wanted)
        if effect.forced:
            return card
        return band.press(card, effect.label, dice=Always(2))
    return roll(band, entry.name, BANDS_OF_OUTCOMES.get(effect.id, "10+"))


def play_one_off(band, arcanum, effect):
    dice = Always(2)
    if effect.id in (UNLOCK, EXTRA_MARK):
        band.play(lambda turn: fill_every_box(held_by_ann(turn)))
        label = {UNLOCK: "Unlock", EXTRA_MARK: "Mark"}[effect.id]
        return band.press(band.do("arcanum show"), label, dice=dice)
    for step in arcanum.steps:
        if effect.id == f"step-{step.id}":
            return band.pick(band.do("arcanum show"), "Tick a step", step.text, dice=dice)
    consequence = arcanum.entries[f"{arcanum.id}.{effect.id.removeprefix('consequence-')}"]
    if consequence.after:
        band.play(lambda turn: held_by_ann(turn).progress.consequences.append(id_of(consequence.after)))
    return band.pick(owing_a_consequence(band, effect, ""), "Which", consequence.name, dice=dice)


def every_play():
    for arcanum in ARCANA:
        for effect in library.effects_of_arcanum(arcanum.id).values():
            for trigger in effect.on or [""]:
                yield pytest.param(arcanum, effect, trigger, id=f"{effect.full_id}:{trigger}")


@pytest.mark.parametrize(("arcanum", "effect", "trigger"), list(every_play()))
def test_every_effect_is_played(band, played, arcanum, effect, trigger):
    prepare(band, arcanum, effect)
    if trigger.startswith("debility."):
        pay_in_place_of_a_debility(band, effect)
        return
    played.clear()
    entry = find_entry(effect.source)
    if trigger:
        card = play_triggered(band, effect, trigger)
    elif entry:
        card = play_on_its_own_card(band, entry, effect)
    else:
        card = play_one_off(band, arcanum, effect)

    shown = " ".join(words(shown_card) for shown_card in (card, *card.then))
    if effect.changes_sheets or effect.modifiers or not effect.is_unasked:
        assert effect.full_id in played, shown
    if not trigger.startswith("at."):
        assert names.fold(plain(effect.says)) in names.fold(shown)
    # Whatever the effect went on to ask can be answered.
    for asking in card.then:
        for menu in menus(asking):
            if menu.placeholder.endswith("?"):
                band.pick(asking, menu.placeholder, menu.options[0].label, dice=Always(2))
