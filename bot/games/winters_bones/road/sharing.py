"""Who could share supplies on a journey.

A journey costs each mouse one supply a day, and one more for each failed Pathfinding save. `costs` is the
range of what each mouse may pay, from the cost if no save fails to the cost if every save fails.
"""

from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.games.winters_bones.state.mouse import Mouse


class Sharing(Model):
    """What the mice have said about sharing their supplies, so that a journey asks each mouse only once."""

    givers: list[str] = []  # the ids of the mice that have agreed to share
    keepers: list[str] = []  # the ids of the mice whose supplies the group chose to go without

    def forget(self, erased_user: ErasedUser) -> None:
        self.givers = [mouse_id for mouse_id in self.givers if mouse_id not in erased_user.sheets]
        self.keepers = [mouse_id for mouse_id in self.keepers if mouse_id not in erased_user.sheets]


def mice_with_plenty(mice: list[Mouse], costs: range) -> list[Mouse]:
    """The mice that may have supplies left over while another mouse runs short."""
    fewest = min((mouse.supplies for mouse in mice), default=0)
    # A mouse has plenty if, at some possible cost, the poorest mouse is short and this mouse has some over.
    return [mouse for mouse in mice if any(fewest < cost < mouse.supplies for cost in costs)]


def can_feed_everyone(givers: list[Mouse], mice: list[Mouse], costs: range) -> bool:
    """Whether the givers can spare all that the mice lack, even if every save fails."""
    highest_cost = costs[-1]
    lacking = sum(max(0, highest_cost - mouse.supplies) for mouse in mice)
    spare = sum(max(0, giver.supplies - highest_cost) for giver in givers)
    return spare >= lacking
