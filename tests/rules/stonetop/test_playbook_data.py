"""A walk through all the playbooks' data: every name resolves, and every effect is played."""

from collections import Counter

import pytest

from bot.common import counters
from bot.core.text import plain, signed
from bot.games.stonetop import help, move_rules
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.playbook import everything, features, makeable, on_sheets, playbooks
from bot.games.stonetop.effects import library
from bot.games.stonetop.state import STATS, Hero, Pick
from tests.support.paper import FRIEND, GM, labels, words


class Written(dict):
    """An effect's table as its TOML file has it. A key that is left out reads as None."""

    __getattr__ = dict.get

    @property
    def triggers(self):
        if self.on == "roll.persuade":
            return ["roll.persuade-an-npc", "roll.persuade-a-pc"]
        if isinstance(self.on, str):
            return [self.on]
        return [name for on in self.on for name in Written(on=on).triggers]

    @property
    def title(self):
        return f"{self.cause}: {self.label}" if self.label else self.cause


def written(entry, tables):
    defaults = {"cause": entry.name, "whose": ["own"], "weapon": [], "treat": {}, "options": {}, "hold": {}}
    return [Written(defaults | {"tags": [], "questions": [], "gain": {}} | table) for table in tables]


def all_written(entry):
    return written(
        entry, [*entry.effects, *entry.buttons, *entry.options, *entry.outcomes.values(), entry.cost or {}]
    )


ENTRIES = everything()
EFFECTS = [
    (entry, effect, target)
    for entry in ENTRIES
    for effect in written(entry, entry.effects)
    for target in effect.triggers
]
GIVEN = {name: one for one in ENTRIES for name in one.counters | one.uses}


def test_the_book_has_so_many_of_each():
    assert (len(features("moves")), len(features("backgrounds"))) == (206, 27)
    assert all(
        len(one.entries("backgrounds")) == 3 and len(one.instincts) == 5 for one in playbooks().values()
    )
    printed = {key for book in playbooks().values() for key in book.has}
    assert on_sheets().keys() <= printed <= {*on_sheets(), *features("held"), *features("carried")}


def test_every_requirement_resolves():
    for one in ENTRIES:
        needed = [*one.requires.moves, *one.requires.any_move, *one.gift.moves, one.replaces or "armored"]
        assert (
            set(needed) <= features("moves").keys()
            and set(one.gift.possessions) <= features("possessions").keys()
        )
        assert bool(one.boxes) == (one.repeats and one.id in features("moves"))
        assert one.requires.playbook in ("", *playbooks())
        assert one.stat in ("", "none", *STATS, *one.counters) and bool(one.stat) == bool(
            one.strong and one.weak
        )
        assert all(name in playbooks() for ask in one.asks for name in ask.borrow)


def test_no_two_things_share_a_key():
    asks = [ask.id for one in ENTRIES for ask in one.asks]
    for keys in ([effect.key for effect in library.all_effects().values()], asks):
        assert [key for key, count in Counter(keys).items() if count > 1] == []
    assert not makeable().keys() & set(map(id_of, MOVES))


@pytest.mark.parametrize("entry", makeable().values(), ids=lambda one: one.id)
def test_an_entry_is_explained_and_says_if_it_is_pure_fiction(entry):
    does = entry.effects or entry.can_be_made or entry.gives or entry.asks or entry.kit
    assert entry.about and entry.fiction == (not does)
    topics = {id_of(name): plain(text) for name, text in help.topics().items()}
    assert entry.about in topics[entry.id]


class Always:
    def __init__(self, face):
        self.face = face

    def roll(self, sides):
        return min(self.face, sides)


def seat(band, entry):
    """Ann has the entry alone, and all that it could want: an ally, a crew, a beast and counters."""
    band.join("Ann", "Blessed", level=6)
    band.join("Bob", "Fox", by=FRIEND)
    band.recruit("Crew", members=2)
    band.recruit("Beast")
    band.set("Beast", loyalty=1, hp=1, insert="animal companion")
    band.set("Crew", loyalty=1)
    band.set("Bob", dazed="yes")
    band.set_steading(debilities="diminished, lacking, malcontent")

    def give(turn):
        ann = turn.any_character(Hero, "Ann")
        ann.moves, ann.specials, ann.hp, ann.readiness = [], [], 15, 2
        parent = next((one for one in ENTRIES for ask in one.asks if entry in ask.options), None)
        wanted = [*entry.requires.moves, parent.id if parent else entry.id]
        spent = [
            name for button in all_written(entry) for name in (button.spend, *button.gain) if name in GIVEN
        ]
        wanted += [
            GIVEN[name].id for name in (*spent, *(one.holding for one in all_written(entry))) if name in GIVEN
        ]
        wanted += ["animal-companion"] if parent else []
        wanted += [button.with_move for button in all_written(entry) if button.with_move]
        ann.moves = [on_sheets()[key].name for key in dict.fromkeys(wanted) if key in on_sheets()]
        ann.picks = [
            Pick(of=ask.id, name=entry.name)
            for ask in (parent.asks if parent else ())
            if entry in ask.options
        ]
        held = [entry.name] if entry in features("held").values() else []
        held += [button.spend for button in all_written(entry) if button.spend not in (None, "Readiness")]
        held += [button.exchange[0] for button in all_written(entry) if button.exchange]
        for name in [*counters.held(turn, ann), *held]:
            counters.put(turn, ann, name, 1)

    band.play(give, by=GM)
    if entry in features("carried").values():
        band.add("Ann", entry.name, load=1)


def on_a_roll(band, effect, target):
    move = target.removeprefix("roll.")
    move = {
        "any": "requisition" if effect.rolled == "Fortunes" else "know-things",
        "stat": "defy-danger",
    }.get(move, move)
    roller = {"allies": "Bob", "crew": "Crew", "followers": "Crew", "animal-companion": "Beast"}.get(
        effect.whose[0], "Ann"
    )
    band.set(
        "Ann",
        **({effect.stat: 3} if effect.stat else {}),
        **({"weakened": "yes"} if effect.ignores_debilities else {}),
    )
    band.set("Ann", **({} if effect.hp is None else {"hp": effect.hp}))
    if roller == "Crew":
        band.outfit("Crew", "shield")
        band.set("Crew", readiness=1)
    if move not in map(id_of, MOVES) and move != "loyal-to-the-end":
        band.change("Ann", "moves", f"+{makeable()[move].name}")
    face = {"6-": 2, "7-9": 4, "7+": 4, "10+": 5, "12+": 6}[effect.result or next(iter(effect.treat), "7-9")]
    stat = (
        effect.rolled
        if effect.rolled in STATS
        else "STR"
        if move in ("defy-danger", "interfere", "struggle-as-one")
        else None
    )
    dice = Always(face)
    if move == "requisition":
        return band.do("requisition", asset="cart", dice=dice), dice
    card = band.move(move.replace("-", " "), dice, who=roller, stat=stat)
    return card, dice


def on_damage(band, effect, target):
    move, dice = target.removeprefix("damage."), Always(4)
    band.outfit("Ann", "bow" if "bow" in effect.weapon else "knife")
    if effect.whose == ["allies"]:
        return band.do("damage", who=FRIEND, dice=dice), dice
    if move in ("any", "own", "unrolled"):
        item = "Holy light" if "holy-light" in effect.weapon else "bow" if "bow" in effect.weapon else None
        return band.do("damage", item=item, dice=dice), dice
    if move == "item":
        band.add("Ann", "Naphtha")
        return band.do("damage", item="Naphtha", dice=dice), dice
    if move == "strike-back":
        return band.press(band.move("Defend", dice, who="Ann"), "Strike back", dice=dice).then[0], dice
    if move == "parry-and-riposte":
        band.change("Ann", "moves", "+Parry & Riposte")
        return band.press(band.do("harm", amount="4"), "Parry & Riposte", dice=dice).then[0], dice
    if move == "go-back-to-the-shadow":
        band.answer(band.change("Ann", "moves", "+Invoke the Sun God"), ["Go Back to the Shadow"])
    elif move in on_sheets():
        band.change("Ann", "moves", f"+{on_sheets()[move].name}, +Sacred pouch")
    card = band.move(move.replace("-", " "), dice, who="Ann")
    while "damage" not in words(card).split("= ")[-1][:10]:
        ways_to_damage = ("Deal damage", "Slip away", "Crushed", "Wait for the shot", "Drive it out")
        ways = [way for way in ways_to_damage if way in labels(card)]
        card = band.press(card, ways[0], dice=dice)
        card = next(iter(card.then), card)
    return card, dice


def on_harm(band, effect, target):
    band.outfit("Ann", "shield") if effect.carrying else None
    band.set("Ann", hp=3 if effect.keep_one_hp else 15 if effect.hp is None else effect.hp)
    victim = {"character": "Crew", "member": "1"} if effect.whose in (["crew"], ["followers"]) else {}
    amount, dice = "d10+20" if target == "down" else "d10", Always(5)
    return band.do(
        "harm", amount=amount, ignores_armor=bool(effect.unpierceable_armor), dice=dice, **victim
    ), dice


def spending_readiness(band, effect, target):
    band.outfit("Ann", "shield")
    return band.move("Defend", Always(5), who="Ann"), Always(3)


def in_camp(band, effect, target):
    band.set("Ann", hp=1, CHA=2)
    band.outfit("Ann", "supplies x2")
    if target == "at.camp":
        band.do("counter", name=effect.refill, value=0)
    band.do("counter", name="Precaution", value=0)
    card = band.do("camp")
    if effect.when:
        card = band.pick(card, "Camp moves", f"{effect.title} · Ann")
    return band.press(card, "Rest", dice=Always(3)), None


def after_a_spent_counter(play):
    def played(band, effect, target):
        band.do("counter", name=effect.refill or "Offerings", value=0)
        return play(band), None

    return played


def rescued(band, effect, target):
    panel = band.press(band.press(band.do("struggle"), "STR", dice=[1, 1]), "STR", dice=[6, 6], by=FRIEND)
    return band.pick(panel, "out of a spot", "Ann", by=FRIEND), None


def recovering(band, effect, target):
    band.set("Ann", hp=1, WIS=2)
    band.outfit("Ann", "supplies")
    return band.do("recover"), Always(1)


def paying_stock(band, effect, target):
    band.change("Ann", "moves", "+Danu's Grasp")
    return band.move("Danu's Grasp", Always(4), who="Ann"), Always(1)


def paying_a_debility(band, effect, target):
    band.change("Ann", "moves", "+Unfettered")
    return band.press(band.move("Unfettered", who="Ann"), "Break free").then[0], Always(1)


def owing_a_consequence(band, effect, target):
    band.do("arcanum give", name="Red Scepter", character="Ann", back=True, who=GM)
    return band.press(band.press(band.do("arcanum show"), "More"), "Mark a consequence"), Always(1)


SEASON = after_a_spent_counter(lambda band: band.do("season", to="spring", who=GM, dice=Always(4)).then[-1])
PLAYS = {
    "roll": on_a_roll,
    "damage": on_damage,
    "harm": on_harm,
    "down": on_harm,
    "readiness": spending_readiness,
    "camp": in_camp,
    "at.camp": in_camp,
    "at.season": SEASON,
    "at.spring": SEASON,
    "at.convalesce": after_a_spent_counter(lambda band: band.move("Convalesce", who="Ann")),
    "at.home": after_a_spent_counter(lambda band: band.press(band.do("home"), "Refill")),
    "at.rescue": rescued,
    "recover": recovering,
    "healing": lambda band, *_: (band.do("heal", amount="3"), None),
    "die-of-fate": lambda band, *_: (band.move("Die of Fate", [3], who="Ann"), Always(3)),
    "travel": lambda band, *_: (band.do("travel"), Always(3)),
    "pay.stock": paying_stock,
    "consequence": owing_a_consequence,
    "debility": paying_a_debility,
    "forage.provisions": lambda band, *_: (
        band.press(band.do("forage", dice=[4, 4, 3]), "Provisions: 4 uses"),
        None,
    ),
}
# These change a figure and name no cause; each has a test of its own, with the book's numbers.
SILENT = {
    "armor",
    "load.limit",
    "load.shield",
    "load.cumbersome",
    "weapon",
    "burn.anytime",
    "companion.options",
    "most",
}


def marks_of(effect, target):
    """What a card must say once the effect has applied."""
    cause, rolled = effect.cause, target.startswith(("roll.", "damage.", "harm"))
    return [
        *([effect.says] if effect.says else []),
        *effect.questions,
        *(
            [f"advantage: {cause}"]
            if rolled and (effect.advantage or effect.disadvantage) and "parry" not in target
            else []
        ),
        *([f"{signed(effect.add)} {cause}"] if effect.add and rolled else []),
        *([f"+d{effect.die}"] if effect.die and rolled else []),
        *(effect.tags if rolled else []),
        *([f"+3 {effect.stat}"] if effect.stat else []),
        *([f"counted as {next(iter(effect.treat.values()))}"] if effect.treat else []),
        *([f"-1 {cause}"] if effect.less else []),
        *(
            ["-2 armor"]
            if effect.armor
            else ["-1 armor"]
            if effect.more_armor or effect.unpierceable_armor
            else []
        ),
        *(
            ["halved"]
            if effect.halve
            else ["ignored"]
            if effect.ignore
            else ["→ 1/"]
            if effect.keep_one_hp
            else []
        ),
        *([f"{effect.spend} "] if effect.spend and effect.spend != cause else []),
    ]


@pytest.mark.parametrize(
    ("entry", "effect", "target"),
    EFFECTS,
    ids=[f"{entry.id}/{effect.id}:{target}" for entry, effect, target in EFFECTS],
)
def test_every_effect_is_played_and_names_its_cause(band, entry, effect, target):
    if {target, target.partition(".")[0]} & SILENT:
        assert effect.add or effect.tags or effect.even_levels or effect.less
        return
    seat(band, entry)
    card, dice = (PLAYS.get(target) or PLAYS[target.partition(".")[0]])(band, effect, target)
    title = on_sheets()[effect.along].name if effect.along else effect.title
    if dice and (effect.when or effect.along):
        [label] = [one for one in labels(card) if one.split(" · ")[0].removesuffix(": Ann") == title]
        card = band.press(card, label, dice=dice, by=GM)
    shown = " ".join([words(card), *labels(card)])
    assert all(mark in shown for mark in marks_of(effect, target)), (marks_of(effect, target), shown)
    picks = {label.partition(":")[0] for label in labels(card)}  # a pick may show its amount after a colon
    named = effect.cause in shown or set(effect.options.values()) & picks
    assert named or (effect.picks and "Pick 2" in shown), shown


MAKEABLE = [one for one in makeable().values() if one.can_be_made and one.id not in move_rules.RULES]


@pytest.mark.parametrize(
    ("entry", "button"),
    [(one, button) for one in MAKEABLE for button in written(one, one.buttons)],
    ids=lambda entry_or_button: entry_or_button.id,
)
def test_every_button_on_a_moves_card_does_what_its_table_says(band, entry, button):
    seat(band, entry)
    for name in (*button.hold, button.refill):
        band.do("counter", name=name, value=0) if name else None
    before = band.state(prompts=False)
    card = band.press(band.move(entry.name, who="Ann"), button.label, dice=Always(2))
    for asking in card.then:
        if asking.controls and hasattr(menu := asking.controls[0], "options"):
            band.pick(asking, menu.placeholder, menu.options[0].label, dice=Always(2))
        elif button.debility:
            band.press(asking, "Weakened")
    [as_in_the_file] = [table for table in entry.buttons if table["id"] == button.id]
    words_only = as_in_the_file.keys() <= {"id", "label", "says"}
    assert words_only or button.damage or band.state(prompts=False) != before
    assert button.label in words(card) and (not button.damage or "damage" in words(card.then[-1]))


@pytest.mark.parametrize("entry", [one for one in MAKEABLE if one.stat], ids=lambda one: one.id)
@pytest.mark.parametrize(("tier", "face"), [("strong", 5), ("weak", 4), ("miss", 2)])
def test_every_move_rolls_its_own_stat_and_gives_its_picks(band, entry, tier, face):
    seat(band, entry)
    card = band.move(entry.name, Always(face), who="Ann")
    if f"Roll: +{entry.stat}" in labels(card):
        card = band.press(card, f"Roll: +{entry.stat}", dice=Always(face))
    assert f" {entry.stat} = " in words(card) and getattr(entry, tier) in words(card)
    assert band["Ann"].xp == (tier == "miss" and entry.xp)
    picked = sum(bool(one.forced) and one.label in words(card) for one in written(entry, entry.options))
    while picks := [one.label for one in written(entry, entry.options) if one.label in labels(card)]:
        card, picked = band.press(card, picks[-1], dice=Always(2)), picked + 1
    assert picked == entry.picks[("strong", "weak", "miss").index(tier)]
