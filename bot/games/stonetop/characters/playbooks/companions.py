"""The followers that a playbook brings, and the moves that improve them."""

import re

from bot.core import limits, names
from bot.core.text import bold, change, clip, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.counts import plays
from bot.games.stonetop.characters.playbooks.requirements import has
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Statblock, Training
from bot.games.stonetop.content.playbook import crew, on_sheets
from bot.games.stonetop.members import hp_figure, roster
from bot.games.stonetop.state import Body, Follower, Hero, Member, Pick, Sheet

CREW, COMPANION, NO_INSERT = "crew", "animal-companion", "none"
INSERTS = {CREW: "crew", COMPANION: "animal companion"}
_DAMAGE = re.compile(r"d(\d+)(?: ?([+-]\d+))?", re.IGNORECASE)


def find_companion(turn: Turn, hero: Sheet, origin: str) -> Follower | None:
    """Their crew or companion. One that was added by hand counts only if it could be no other."""
    ever = [one for one in turn.campaign.all(Follower) if one.leader == hero.id]
    found = [one for one in ever if one.origin == origin] or _unmistakable(hero, origin, ever)
    return next((one for one in found if one.in_play), None)


def is_animal_companion(turn: Turn, follower: Follower) -> bool:
    leader = turn.campaign.find(Hero, follower.leader or "")
    if leader is None or not has(leader, COMPANION):
        return False
    return find_companion(turn, leader, COMPANION) is follower


def _could_be(follower: Follower, origin: str) -> bool:
    return not follower.origin and bool(follower.members) == (origin == CREW)


def _kept_by_hand(hero: Hero, origin: str) -> bool:
    """Whether the move was only written down, or its first question was left to the table."""
    return origin in map(id_of, hero.listed) or Pick(of=on_sheets()[origin].asks[0].id) in hero.picks


def _unmistakable(hero: Sheet, origin: str, ever: list[Follower]) -> list[Follower]:
    """The dead and dismissed are among `ever`, so that nobody steps into their place."""
    if not isinstance(hero, Hero):
        return []
    among, word = [one for one in ever if _could_be(one, origin)], origin.rpartition("-")[2]
    found = [one for one in among if any(names.place_in(said, word) >= 0 for said in (one.name, *one.tags))]
    if not found and _kept_by_hand(hero, origin):
        found = [one for one in among if origin == COMPANION or any(_signs_of_a_crew(one))]
    elif not found and origin == CREW and plays(hero, "Marshal"):
        found = [one for one in among if all(_signs_of_a_crew(one))]
    return found if len(found) == 1 else []


def _signs_of_a_crew(group: Follower) -> tuple[bool, bool]:
    """Whether it is six or so strong, and whether it has one of the insert's tags."""
    printed = {option.id for option in on_sheets()[CREW].asks[0].options}
    return len(group.members) >= crew().members - 1, not printed.isdisjoint(map(id_of, group.tags))


def _candidates(turn: Turn, hero: Hero, origin: str) -> list[Follower]:
    return [one for one in turn.followers(Follower, hero) if _could_be(one, origin)]


def in_doubt(turn: Turn, hero: Hero, origin: str) -> list[Follower]:
    """Those who may be their crew or companion, while only the table can say."""
    if not has(hero, origin) or find_companion(turn, hero, origin):
        return []
    lost = any(one.leader == hero.id and one.origin == origin for one in turn.campaign.all(Follower))
    return _candidates(turn, hero, origin) if lost or _kept_by_hand(hero, origin) else []


def _naming(value: str) -> str:
    return code(f"/character set field:insert value:{value}")


def _either(turn: Turn, followers: list[Follower]) -> str:
    turn.subjects.update(one.id for one in followers)
    return listing((one.name for one in followers), "or")


def naming_reminders(turn: Turn, who: Sheet) -> list[str]:
    """How to name a character's crew or companion, or to say whether a follower is one."""
    hero = who if isinstance(who, Hero) else turn.campaign.find(Hero, who.leader or "")
    lines = []
    for origin, word in INSERTS.items():
        if hero and (unsure := in_doubt(turn, hero, origin)) and (who is hero or who in unsure):
            turn.subjects.add(hero.id)
            lines.append(
                f"Is {_either(turn, unsure)} {hero.name}'s {word}? Its moves wait for {_naming(word)} "
                f"on that follower's sheet, or {code('none')} on any that is not."
            )
    return lines


def presumed(turn: Turn, follower: Follower) -> list[str]:
    """What one that was added by hand is taken for, if anything."""
    hero = None if follower.origin else turn.campaign.find(Hero, follower.leader or "")
    for origin, word in INSERTS.items():
        if hero and has(hero, origin) and find_companion(turn, hero, origin) is follower:
            turn.subjects.add(hero.id)
            return [f"{follower.name} counts as {hero.name}'s {word}. If not, use {_naming('none')} on it."]
    return []


def appoint(turn: Turn, follower: Follower, origin: str) -> list[str]:
    """Nobody has two crews, or two companions."""
    hero = turn.campaign.find(Hero, follower.leader or "")
    led = turn.followers(Follower, hero) if hero and origin in INSERTS else []
    replaced = [one for one in led if one.origin == origin and one is not follower]
    for one in replaced:
        one.origin = NO_INSERT
    follower.origin = origin
    return [f"{one.name} is no longer the {INSERTS[origin]}." for one in replaced]


def _entered_by_hand(turn: Turn, hero: Hero, block: Statblock) -> Follower | None:
    """A follower of theirs that the table has added under that very name."""
    led = turn.followers(Follower, hero)
    return next((one for one in led if not one.origin and names.same(one.name, block.name)), None)


def give(turn: Turn, hero: Hero, block: Statblock) -> str:
    origin = block.origin or id_of(block.name)
    for earlier in turn.followers(Follower, hero):
        if earlier.origin == origin:  # it stayed when its move went, and the moves now mean the new one
            earlier.origin = NO_INSERT
    if known := _entered_by_hand(turn, hero, block):
        known.origin = origin
        turn.subjects.add(known.id)
        return f"{bold(known.name)}: on {hero.name}'s sheet already, and left as entered."
    return bring(turn, hero, block)[1]


def bring(turn: Turn, hero: Hero, block: Statblock) -> tuple[Follower, str]:
    taken = {names.fold(who.name) for who in turn.campaign.all(Sheet)}
    spellings = [block.name, *(f"{block.name} {number}" for number in range(2, limits.SHEETS + 2))]
    spellings.insert(1, clip(f"{block.name} of {hero.name}", limits.NAME))
    members = range(1, block.members + 1) if block.members > 1 else ()
    follower = Follower(
        **block.model_dump(exclude={"name", "members", "origin"}),
        name=next(name for name in spellings if names.fold(name) not in taken),
        origin=block.origin or id_of(block.name),
        max_hp=block.hp,
        members=[Member(number=number, name=f"#{number}", hp=block.hp) for number in members],
        owner=hero.owner,
        leader=hero.id,
        group=hero.group,
        afield=bool(hero.days_out),
        days_out=hero.days_out,
    )
    turn.enlist(follower)
    return follower, dotted(
        f"{bold(follower.name)} {'follow' if members else 'follows'} {hero.name}",
        f"a group of {block.members}" if members else "",
        hp_figure(follower),
        f"Armor {follower.armor}" if follower.armor else "",
        f"Damage {follower.damage}",
    )


def would_tell(turn: Turn, hero: Hero, training: Training) -> bool:
    if (follower := find_companion(turn, hero, training.of)) is None:
        return training.of == CREW
    return bool(_train(follower.model_copy(deep=True), training, 1) or training.instinct or training.cost)


def train(turn: Turn, hero: Hero, training: Training, way: int = 1) -> list[str]:
    """With `way` -1, take it back. A Marshal's crew forms when the first thing is said of it."""
    follower, lines = find_companion(turn, hero, training.of), []
    if follower is None and in_doubt(turn, hero, training.of):
        what = listing(training.tags) or "what that gave"
        return [f"Left for you to {'give' if way > 0 else 'take from'} the {INSERTS[training.of]}: {what}."]
    if follower is None and training.of == CREW and way > 0:
        others = _either(turn, _candidates(turn, hero, CREW))
        follower, formed = bring(turn, hero, crew())
        lines.append(formed)
        if others:
            lines.append(f"If {others} was the crew already, use {_naming('crew')} on that sheet.")
    if follower and (changes := _train(follower, training, way)):
        lines += [*presumed(turn, follower), f"{follower.name}: {dotted(*changes)}"]
        follower.origin = training.of
    return lines


def _train(follower: Follower, training: Training, way: int) -> list[str]:
    was = follower.model_copy(deep=True)
    follower.max_hp = max(follower.max_hp + way * training.hp, 1)
    bodies: list[Body] = [follower, *roster(follower)]
    for body in bodies:
        body.hp = min(body.hp + (training.hp if way > 0 and body.hp else 0), follower.max_hp)
    follower.armor = max(follower.armor + way * training.armor, 0)
    follower.damage = _damage(follower.damage, training, way)
    follower.exceptional = way > 0 if training.exceptional else follower.exceptional
    if way > 0:
        follower.instinct, follower.cost = training.instinct or was.instinct, training.cost or was.cost
    tagged = []
    for held, tags in ((follower.tags, training.tags), (follower.damage_tags, training.damage_tags)):
        news = [tag for tag in tags if (tag in held) != (way > 0)]
        held[:] = [*held, *news] if way > 0 else [tag for tag in held if tag not in news]
        tagged += news
    figures = {"Max HP": "max_hp", "Armor": "armor", "Damage": "damage"}
    return [
        *(
            change(label, getattr(was, key), getattr(follower, key))
            for label, key in figures.items()
            if getattr(was, key) != getattr(follower, key)
        ),
        *(tag if way > 0 else f"no longer {tag}" for tag in tagged),
        *(
            ["exceptional" if way > 0 else "no longer exceptional"]
            * (was.exceptional != follower.exceptional)
        ),
        *([f"their instinct is {follower.instinct}"] * (was.instinct != follower.instinct)),
        *([f"their cost is {follower.cost}"] * (was.cost != follower.cost)),
    ]


def _damage(damage: str, training: Training, way: int) -> str:
    """Damage that is more than a die and a bonus was set by hand, and is left to its player."""
    if not (training.die or training.damage) or not (found := _DAMAGE.fullmatch(damage)):
        return damage
    sides, bonus = int(found[1]), int(found[2] or 0) + way * training.damage
    if training.die and (sides < training.die if way > 0 else sides > 4):
        sides += 2 * way
    return f"d{sides}{bonus:+d}" if bonus else f"d{sides}"
