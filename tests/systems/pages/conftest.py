import pytest

from sheets.systems.games import GAMES
from tests.systems.pages.tables import set_table


@pytest.fixture
def table_of(browse, gm, player, teammate):
    return lambda system: set_table(system, browse, gm, player, teammate)


@pytest.fixture(params=GAMES)
def table(request, table_of):
    return table_of(request.param)
