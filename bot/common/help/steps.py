"""/help with no topic: what the person who asks can do next."""

from collections.abc import Iterable

from bot.common import prompts
from bot.common.fights.fight_card import yet_to_roll
from bot.common.fights.state import Fight
from bot.common.help.topic_cards import COMMANDS_PAGE
from bot.core.card import GM_SCREEN, Card, Control, Section, Shortcut
from bot.core.documents import AWAY, Character, Named
from bot.core.game import Game, Need
from bot.core.game_parts import Fights, Guide
from bot.core.prompt import Prompt
from bot.core.text import bold, code, dotted, listing, plural
from bot.core.turn import Turn

_FOOTER = f"{code('/help topic')} explains any command, rule, item or button."
_ALL_COMMANDS = Shortcut("All commands", COMMANDS_PAGE)
_MOST_CHOICES_NAMED = 3
_MOST_STEPS = 3  # The other commands are behind the All commands button.


def without_campaign(why: str, games: Iterable[Game]) -> Card:
    """Help for a channel that has no campaign. `why` is the sentence that says so."""
    titles = listing(sorted(bold(game.title) for game in games))
    return Card(
        "Haversack",
        [f"I do the dice and the bookkeeping for {titles}.", why],
        sections=[
            Section(
                "From nothing to playing",
                [
                    f"The GM uses {code('/game start')} in the group's channel.",
                    f"Each player uses {code('/character create')}.",
                    f"From then on, {code('/help')} gives the next step.",
                ],
            ),
            Section("With no campaign", [f"{code('/roll')} and {code('/odds')} work anywhere."]),
        ],
        footer=_FOOTER,
        controls=[_ALL_COMMANDS],
        private=True,
    )


def next_step(turn: Turn) -> Card:
    """Help within a campaign: the few most pressing steps, starting with the actor's open choices."""
    controls: list[Control] = []
    next_lines = []

    character = None
    own_characters = turn.own(Character)
    if own_characters:
        character = own_characters[0]  # The active character comes first.
        controls.append(Shortcut("Sheet", "sheet", character.id))
    if turn.is_gm:
        controls.append(GM_SCREEN)
    open_choices = prompts.waiting(turn)
    if open_choices:
        controls.append(Shortcut("Pending", "pending", "0"))  # The button skips 0 of the open choices.
        next_lines.append(_open_choices_line(open_choices))
    next_lines += _next_steps(turn, character)
    next_lines = next_lines[:_MOST_STEPS]
    if turn.outside_campaign_channels:
        next_lines.append(f"For a new group in this channel, its GM uses {code('/game start')} first.")

    return Card(
        f"Help · {turn.campaign.setup.name}",
        [_roles_line(turn, character)],
        sections=[Section("Next", next_lines), Section("Any time", [_undo_line(turn)])],
        footer=_FOOTER,
        controls=[*controls, _ALL_COMMANDS],
        private=True,
    )


def _roles_line(turn: Turn, character: Character | None) -> str:
    """A line such as `Stonetop · you are a GM · you play Wenna`."""
    parts = []
    if turn.game.title != turn.campaign.setup.name:
        parts.append(turn.game.title)
    if turn.is_gm:
        parts.append("you are a GM")
    if character:
        parts.append(f"you play {character.name}")
    return dotted(*parts)


def _open_choices_line(open_choices: list[Card]) -> str:
    line = f"{code('/pending')} has {plural(len(open_choices), 'open choice')} for you"
    titles = [bold(card.title) for card in open_choices if card.title]
    if titles and len(open_choices) <= _MOST_CHOICES_NAMED:
        return f"{line}: {listing(titles)}."
    return f"{line}."


def _next_steps(turn: Turn, character: Character | None) -> list[str]:
    """What the actor can do, most pressing first. `character` is the actor's active character, if any."""
    if character and character.group == AWAY:
        return _steps_while_away(turn, character)
    if character is None and not turn.is_gm:
        return _steps_towards_a_character(turn)

    guide = turn.game.part(Guide)
    urgent_steps: list[str] = []
    if character:
        urgent_steps += guide.urgent(turn, character)

    fight = turn.campaign.one(Fight)
    is_in_the_fight = character is not None and character.group in fight.groups
    if fight.foes and (is_in_the_fight or turn.is_gm):
        fighter = None
        if is_in_the_fight and not urgent_steps:
            fighter = character
        return [*urgent_steps, *_steps_in_a_fight(turn, fight, fighter)]

    steps = []
    if not turn.in_play(Character):
        steps.append(f"Have each player use {code('/character create')}.")
    return [*steps, *urgent_steps, *guide.next_steps(turn, character)]


def _steps_while_away(turn: Turn, character: Character) -> list[str]:
    steps = [f"{character.name} is away. Rejoin with {code('/party group:main')}."]
    present = [other.name for other in turn.own(Character) if other.group != AWAY]
    if present:
        steps.append(f"To play {listing(present, 'or')}, use {code('/character switch')}.")
    if turn.is_gm:
        steps += _next_steps(turn, None)
    return steps


def _steps_towards_a_character(turn: Turn) -> list[str]:
    """Steps for a player with no character in play: finish a draft, make a character, or bring one back."""
    # A character who is still being made is a prompt with a name. So is a table's import, which is secret.
    for draft in turn.campaign.all(Prompt):
        if isinstance(draft, Named) and draft.owned_by == turn.actor.id and not draft.secret:
            return [f"Finish making {draft.name}: {bold('Pending')} brings the panel back."]
    owned = turn.campaign.having(Character, "owner", turn.actor.id)
    former_characters = [character for character in owned if not character.follower]
    if not former_characters:
        return [f"Make your character with {code('/character create')}. To copy a sheet, add its stats."]
    last_played = max(former_characters, key=lambda character: character.chosen)
    name = last_played.name
    return [
        f"{name} is {last_played.status}. Make your next character with {code('/character create')}.",
        f"Then {code(f'/character retire name:{name} heir')} passes on any gear.",
        f"Or bring them back: {code(f'/character set field:Status value:active character:{name}')}.",
    ]


def _steps_in_a_fight(turn: Turn, fight: Fight, fighter: Character | None) -> list[str]:
    """`fighter` is the actor's character, if that character is in the fight and able to act."""
    steps = [_fight_line(turn, fight, fighter)]
    if turn.is_gm and fight.standing:
        steps.append(
            f"{bold('Foe attacks (GM)')} or {code('/foe attack')} strikes, "
            f"and {code('/fight end')} ends the fight."
        )
    elif turn.is_gm:
        steps.append(f"Every foe is down. {code('/fight end')} ends the fight.")

    if fighter:
        check_command = code(turn.game.recommends.get(Need.CHECK, "/roll"))
        steps.append(
            f"Use {check_command} for what you try, and {bold('Attack')} or {code('/damage')} to strike."
        )
        steps.append(f"Use {code('/harm')} when you are hit.")
    return steps


def _fight_line(turn: Turn, fight: Fight, fighter: Character | None) -> str:
    line = f"A fight is on, and {code('/fight show')} has its card."
    if fighter is None:
        return line
    initiative_roll = turn.game.part(Fights).initiative
    if initiative_roll and fighter in yet_to_roll(turn, fighter.group):
        return f"{line} Press {bold(initiative_roll)} there, to take your place in the order."
    if fight.round_of(fighter.group).acting == fighter.id:
        return f"{line} It is {fighter.name}'s turn."
    return line


def _undo_line(turn: Turn) -> str:
    if turn.is_gm:
        return f"{code('/undo')} takes back the last change by anyone."
    return f"{code('/undo')} takes back your last change."
