"""The road: a hex a day, at a supply each."""

from dataclasses import replace

from bot.common.party import group_title
from bot.core import names
from bot.core.card import GM_NOTES, Card, Control, Option, Section, Shortcut, Tone
from bot.core.documents import AWAY, MAIN
from bot.core.erased_user import ErasedUser
from bot.core.events import (
    Gave,
    Spent,
    Travelled,
)
from bot.core.prompt import Answer, Prompt
from bot.core.requests import Journey
from bot.core.text import bold, change, code, dotted, listing, plural, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.characters.resolve import shift_resolve
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.map.map_card import MAP
from bot.games.winters_bones.road.days import catching_up, keep_time, spend_days
from bot.games.winters_bones.road.encounters import note_encounters, roll_encounter
from bot.games.winters_bones.road.gifts import gather
from bot.games.winters_bones.road.route import costs_of, is_difficult, route_of
from bot.games.winters_bones.saves import Edge, make_save
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import GroupOffer, scene_of
from bot.games.winters_bones.state.world import (
    MOUSEPOWER,
    Land,
    WorldMap,
    require_map,
    require_whereabouts,
    whereabouts,
)


def travel(turn: Turn, group: str, journey: Journey, *, share: bool | None = None) -> Card:
    """`share` is whether friends cover a mouse that runs short. Where that could matter, they are asked."""
    world = turn.campaign.one(WorldMap)
    if world.hexes and journey == Journey():
        return _onward(turn, group).show(turn)
    route, mice = route_of(turn, group, journey), turn.members(Mouse, group)
    guide = _pathfinder(turn, mice, journey)
    turn.subjects.update(mouse.id for mouse in mice)
    if share is None and _could_be_spared(mice, costs_of(world, route, journey)):
        ids = [mouse.id for mouse in mice]
        return (
            Shortfall(
                characters=ids,
                slot=f"shortfall:{group}",
                group=group,
                journey=journey,
                scene=scene_of(turn, group),
            )
            .open(turn)
            .show(turn)
        )

    supplies, hurt = [mouse.supplies for mouse in mice], dict.fromkeys((mouse.id for mouse in mice), 0)
    edge, lines, encounters = Edge(journey.upper_hand, journey.banked), [], []
    eaten = dict.fromkeys(hurt, 0)
    for days_after, step in zip(reversed(range(len(route))), route, strict=True):
        day = spend_days(turn, group)
        lines.append(bold(dotted(f"Day {day}", step and world.label(step))))
        cost, difficult = 1, is_difficult(world, step, journey)
        if difficult and journey.aided:
            lines.append("Difficult terrain, but with help it needs no save.")
        elif difficult:
            made = make_save(turn, guide, "Pathfinding", edge)
            edge = replace(edge, banked=False)  # it passes one save
            cost = 1 if made.passed else 2
            lines.append(dotted(f"{guide.name}: {made.line}", "" if made.passed else "2 supplies each"))
        elif journey.pathfinder and len(route) == 1:
            lines.append(f"No save is needed, unless the going is {code('difficult')}.")
        lines += _share(turn, mice, cost, days_after) if share else []
        for mouse in mice:
            eaten[mouse.id] += min(cost, mouse.supplies)
            if mouse.supplies < cost:
                damage = roll(turn, 1, 6)
                hurt[mouse.id] += damage.total
                lines.append(f"{mouse.name} is short of supplies: {damage} damage.")
            mouse.supplies = max(0, mouse.supplies - cost)
        if step:
            arrive(turn, group, step)
        encounters.append(roll_encounter(turn, day, step))

    note_encounters(turn, encounters)
    turn.note(Travelled(group=group, days=len(route), to=world.label(route[-1]) if route[-1] else ""))
    turn.note(*(Spent(who=key, thing=SUPPLIES, count=count) for key, count in eaten.items() if count))
    packs = [
        f"{mouse.name}: "
        + dotted(
            change(SUPPLIES, before, mouse.supplies),
            shift_resolve(turn, mouse, -hurt[mouse.id]) if hurt[mouse.id] else "",
        )
        for mouse, before in zip(mice, supplies, strict=True)
    ]
    controls: list[Control] = [*_onward(turn, group).show(turn).controls] if world.hexes else []
    return Card(
        group_title("Travel", group),
        lines,
        sections=[Section("Here", _sights(turn, route[-1])), Section("Packs", packs)],
        footer=catching_up(turn, group),
        tone=Tone.BAD if any(hurt.values()) else Tone.PLAIN,
        controls=[*controls, Shortcut("Camp", "camp", mice[0].id), GM_NOTES],
        fresh=True,
    )


def _could_be_spared(mice: list[Mouse], costs: range) -> bool:
    """Whether one mouse may run short while another has supplies over."""
    supplies = [mouse.supplies for mouse in mice]
    return any(min(supplies) < cost < max(supplies) for cost in costs)


def _share(turn: Turn, mice: list[Mouse], cost: int, days_after: int) -> list[str]:
    """Cover a hex for whoever is short, out of what friends can spare from the rest of the journey."""
    lines, kept = [], cost + days_after
    for mouse in sorted(mice, key=lambda mouse: -mouse.supplies):
        if cost - mouse.supplies > sum(max(0, friend.supplies - kept) for friend in mice):
            continue  # half a meal would spare it no damage
        while mouse.supplies < cost:
            giver = max(mice, key=lambda friend: friend.supplies)
            count = min(cost - mouse.supplies, giver.supplies - kept)
            giver.supplies, mouse.supplies = giver.supplies - count, mouse.supplies + count
            turn.note(Gave(who=giver.id, to=mouse.id, thing=SUPPLIES, count=count))
            lines.append(f"{giver.name} gives {mouse.name} {plural(count, 'supply', 'supplies')}.")
    return lines


class Shortfall(GroupOffer):
    """Asks before a mouse goes hungry beside a friend with plenty."""

    kind = "winters-bones.shortfall"
    draft = True
    lapsed = f"That journey was planned {{when}}. Use {code('/travel')} again."

    journey: Journey

    def forget(self, erased_user: ErasedUser) -> None:
        if any(key in erased_user.sheets for key in self.characters):  # the pathfinder may be theirs, by name
            self.journey = replace(self.journey, pathfinder=None, banked=False)
        super().forget(erased_user)

    def show(self, turn: Turn) -> Card:
        route, mice = route_of(turn, self.group, self.journey), turn.members(Mouse, self.group)
        costs = costs_of(turn.campaign.one(WorldMap), route, self.journey)
        takes = (
            f"{costs[0]} to {costs[-1]} supplies"
            if len(costs) > 1
            else plural(costs[0], "supply", "supplies")
        )
        return Card(
            group_title("Short of supplies", self.group),
            [
                f"The way{f' to {route[-1]}' if route[-1] else ''} takes {takes} each.",
                listing(f"{mouse.name} has {mouse.supplies}" for mouse in mice) + ".",
                "A mouse takes d6 damage for each hex that it cannot pay for.",
            ],
            tone=Tone.MIXED,
            controls=[
                self.button("Share and go", "share", "success"),
                self.button("Go without sharing", "alone", "danger"),
                self.button("Cancel", "cancel", "secondary"),
            ],
            fresh=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "cancel":
            return Card(group_title("Travel", self.group), ["Called off. Nothing has changed."])
        return replace(
            travel(turn, turn.group(self.group), self.journey, share=answer.action == "share"), fresh=False
        )


def arrive(turn: Turn, group: str, hex_name: str) -> None:
    camps = turn.campaign.one(Land).camps
    for mouse in turn.members(Mouse, group):
        mouse.visit(camps.get(group, hex_name))
        mouse.visit(hex_name)
    camps[group] = hex_name


def regroup(turn: Turn, mouse: Mouse, group: str) -> None:
    """A new group starts where its first mouse stands."""
    keep_time(turn, mouse, group)
    camps = turn.campaign.one(Land).camps
    start = camps.get(mouse.group) or camps.get(group) or camps.get(MAIN)
    # Where a mouse fell is remembered, for its heir.
    for abandoned in set(camps) - {MAIN, *(one.group for one in turn.campaign.all(Mouse))}:
        del camps[abandoned]
    if start and group != AWAY and not (group in camps and turn.members(Mouse, group)):
        camps[group] = start


def _pathfinder(turn: Turn, mice: list[Mouse], journey: Journey) -> Mouse:
    guide = max(mice, key=lambda mouse: mouse.pathfinding)
    if journey.pathfinder is not None:
        guide = names.resolve(
            journey.pathfinder, {mouse.name: mouse for mouse in mice}, "mouse in this group"
        )
    if journey.banked:
        turn.require_control(guide)
    return guide


def _sights(turn: Turn, hex_name: str | None) -> list[str]:
    """What everybody knows to be in a hex."""
    if hex_name is None:
        return []
    here, gifts = turn.campaign.one(WorldMap).hexes[hex_name], turn.campaign.one(Land).gifts
    return [
        dotted("Shops and lodgings", ", ".join(here.buildings)) if here.settlement else "",
        f"An adventure site: {here.site}" if here.site else "",
        f"An Echo of the Deep, to face in winter with {code('/echo')}" if here.echo else "",
        *(f"A Gift to {code('/gather')}: {gift.name}" for gift in gifts if gift.hex == hex_name),
    ]


def places(turn: Turn, group: str) -> list[str]:
    """The adjacent hexes, free of commas so that each reads back as one step."""
    world, here = turn.campaign.one(WorldMap), whereabouts(turn, group)
    ways = world.grid.neighbours(here) if here else {}
    return [" ".join(split_list(dotted(world.label(there), way))) for way, there in ways.items()]


def _onward(turn: Turn, group: str) -> "Onward":
    ids, here = [mouse.id for mouse in turn.members(Mouse, group)], require_whereabouts(turn, group)
    return Onward(characters=ids, slot=f"onward:{group}", group=group, start=here).open(turn)


class Onward(Prompt):
    """The next hex."""

    kind = "winters-bones.onward"
    draft = True

    group: str
    start: str

    @property
    def optional(self) -> bool:
        return True

    def obstacle(self, turn: Turn) -> str:
        moved = whereabouts(turn, self.group) != self.start
        return f"The group is no longer at {self.start}. Use {code('/travel')} again." if moved else ""

    def show(self, turn: Turn) -> Card:
        world = require_map(turn)
        ways = [
            Option(there, world.label(there), way) for way, there in world.grid.neighbours(self.start).items()
        ]
        harvest = [
            self.button(f"Gather {gift.name}", "gather", "success")
            for gift in turn.campaign.one(Land).gifts
            if gift.hex == self.start and not names.same(gift.name, MOUSEPOWER)  # which needs a `to`
        ]
        return Card(
            group_title("Where next?", self.group),
            [f"At {world.label(self.start)}"],
            controls=[self.menu("Travel on to…", "to", ways), *harvest[:1], MAP],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        group = turn.group(self.group)
        if answer.action != "gather":
            return travel(turn, group, Journey(to="".join(answer.values)))
        gatherer = next(mouse for mouse in turn.own(Mouse) + turn.in_play(Mouse) if mouse.group == group)
        return replace(gather(turn, gatherer.name), fresh=True)
