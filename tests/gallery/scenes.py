"""The gallery: the worst ordinary case of each card, reached by playing.

Each module in `tests/gallery/areas` holds scenes, which are async functions whose names start with `show_`.
A scene is given a fresh table with seeded dice, and yields each card that it reaches, with a name:

    async def show_camp(table):
        ...
        yield "Make Camp for five and a crew", await table.gm.press(panel, "Rest")

`make screenshots` draws every card at a phone's width, and fails if a card is too tall.
"""

import importlib
import pkgutil

from tests.gallery import areas

SEED = 7


def all_scenes():
    """Every scene, by a name such as `journal.history`."""
    scenes = {}
    for area in pkgutil.iter_modules(areas.__path__):
        module = importlib.import_module(f"{areas.__name__}.{area.name}")
        for name, scene in vars(module).items():
            if name.startswith("show_"):
                scenes[f"{area.name}.{name.removeprefix('show_')}"] = scene
    return scenes
