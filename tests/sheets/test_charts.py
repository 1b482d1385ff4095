import pytest

from akkad.rules.outlook import Outlook
from akkad.rules.terms import Stat
from sheets.charts import _chart, _Heights


@pytest.mark.parametrize(
    ("rates", "line"), [((50, 50), "20,66.0 136,64.0"), ((50, 100), "20,66.0 78,65.0 136,63.0")]
)
def test_the_average_bends_only_where_a_growth_rate_changed(rates, line):
    """On a scale of 32, a point of the stat is 2 up from 70."""
    outlook = Outlook(stat=Stat.MGT, first_level=1, start=2, rates=rates, rolled=(0,))
    assert _chart(outlook, _Heights(32)).mean == line
