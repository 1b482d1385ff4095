import pytest

from akkad.rules.refusal import Refusal
from tests.characters import GERICHT
from tests.forum.posts import read

OTHERS = "MGT 4/15 (60%)\nSKI 7/15 (45%)\nSPD 6/15 (30%)\nSRT 1/15 (25%)\nMND 5/15 (60%)\nLUK 6/15 (30%)\n"
TWO_LISTS = """VIT 16/30, MGT 4/15, SKI 7/15, SPD 6/15, SRT 1/15, MND 5/15, LUK 6/15
Growths: VIT 50, MGT 60, SKI 45, SPD 30, SRT 25, MND 60, LUK 30"""


@pytest.mark.parametrize("post", [f"VIT 16 (50%)\n{OTHERS}", f"VIT 16/30 (50%)\n{OTHERS}", TWO_LISTS])
def test_stats_written_against_a_cap_are_read_without_it(post):
    reading = read(post)
    assert (reading.sheet.stats, reading.sheet.growths) == (GERICHT["stats"], GERICHT["growths"])
    assert reading.sheet.vit is None
    assert any("read as a cap" in note for note in reading.notes)


@pytest.mark.parametrize(
    ("post", "message"),
    [
        (f"VIT 16/22 (50%)\n{OTHERS}", "Line 1.*22 could be VIT's cap or its full value"),
        (f"VIT 16 (50%)\n{OTHERS.replace('4/15', '16/15')}", "Line 2.*MGT has too many numbers"),
        (f"HP 5000/20 (50%)\n{OTHERS.replace('/15', '')}", "Line 1.*from 0 to 999"),
    ],
)
def test_a_slash_that_could_mean_two_things_is_refused(post, message):
    with pytest.raises(Refusal, match=message):
        read(post)
