import pytest


@pytest.fixture
async def village(table):
    """Ann plays Rhianna the Ranger (WIS +2), and Bob plays Caradoc the Heavy (STR +2, WIS +0)."""
    await table.gm.do("game start", system="stonetop", name="The Great Wood")
    await table.ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 1 0 2 1 -1")
    await table.bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0")
    return table
