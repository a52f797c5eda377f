import pytest

from tests.support import marbles


@pytest.fixture
async def yard(table):
    """A game of Marbles, in which Ann plays Ada and Bob plays Bo."""
    await marbles.install(table)
    await table.gm.do("game start", system="marbles", name="The Yard")
    await table.ann.do("character create", name="Ada", archetype="Shooter")
    await table.bob.do("character create", name="Bo", archetype="Shooter")
    return table
