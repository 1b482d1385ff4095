import json

import pytest

from akkad.stored.text import Decoder, Encoder


@pytest.mark.parametrize(
    "value", [{"name": 'Enḫeduanna "𒀭"\n', "dice": [1, 2**70, 0.1], "paid": None}, ["half \ud800 a pair"]]
)
def test_either_reads_what_the_other_wrote(value):
    assert json.loads(json.dumps(value, cls=Encoder)) == value
    assert json.loads(json.dumps(value), cls=Decoder) == value


def test_bare_text_is_refused_with_the_error_that_django_catches():
    with pytest.raises(json.JSONDecodeError):
        json.loads("active", cls=Decoder)
