"""A mouse's powers and saves, as the Moves button of its sheet lists them."""

from functools import partial

from bot.core.listed_move import ListedMove
from bot.core.turn import Turn
from bot.games.winters_bones import saves
from bot.games.winters_bones.characters import powers
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import FEATS, INITIATIVE, SKILLS
from bot.games.winters_bones.state.world import today


def listed_moves(turn: Turn, mouse: Mouse) -> list[ListedMove]:
    moves = [_knack(turn, mouse), _coup(turn, mouse)]
    save_names = [*SKILLS, INITIATIVE]
    # Stealth and Music differ from their skills only for a mouse whose Knack helps with them.
    feat = mouse.calling_rules.feat
    if feat and feat not in save_names:
        save_names.append(feat)
    moves += [_save(turn, mouse, save_name) for save_name in save_names]
    return moves


def _knack(turn: Turn, mouse: Mouse) -> ListedMove:
    power = mouse.calling_rules.knack
    if mouse.knack_day == today(turn, mouse.group):
        return ListedMove(name=power.name, group="Powers", text=f"Knack, used today. {power.text}")
    use = partial(powers.knack, turn, mouse)
    return ListedMove(name=power.name, group="Powers", text=f"Knack. {power.text}", make=use, button="Use")


def _coup(turn: Turn, mouse: Mouse) -> ListedMove:
    power = mouse.calling_rules.coup
    if mouse.coup_day == today(turn, mouse.group):
        return ListedMove(name=power.name, group="Powers", text=f"Coup De Grâce, used today. {power.text}")
    text = f"Coup De Grâce, once a day. {power.text}"
    use = partial(powers.coup, turn, mouse)
    return ListedMove(name=power.name, group="Powers", text=text, make=use, button="Use")


def _save(turn: Turn, mouse: Mouse, save_name: str) -> ListedMove:
    """A save on a skill, or on a feat such as Stealth, which rolls one of the skills."""
    rating = mouse.rating(FEATS.get(save_name, save_name))
    roll = partial(saves.save, turn, mouse, save_name)
    return ListedMove(name=save_name, group="Saves", figure=str(rating), make=roll)
