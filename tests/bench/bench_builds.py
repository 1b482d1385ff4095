"""Each ready build takes the fourth place in a company, against leaving that place empty."""

from typing import NamedTuple

from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest import Runner, shifted
from akkad.rules.battle.playtest.levelling import ready_fighter
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.bestiary import BESTIARY
from akkad.rules.builds import BUILDS
from akkad.rules.rulebook import BOOK

OTHERS = ("swordsman", "rider", "theurg")
RUNS = 40


class Fortunes(NamedTuple):
    won: float
    falls: float  # in a battle, the fourth's included
    own_falls: float
    xp_share: float

    def pulls_its_weight(self, empty):
        """A body that only drew blows would fail the last: XP comes of fighting and healing."""
        return 1 - self.won <= (1 - empty.won) / 2 and self.falls < empty.falls and self.xp_share >= 0.15


def fortunes(keys):
    """Over every starter map, with every enemy a level up, since three alone win most of them otherwise."""
    runs = []
    for ready in READY_MAPS.values():
        company = [ready_fighter(key, f"c{place}", ready.level) for place, key in enumerate(keys, 1)]
        battle = shifted(begin(ready.plan, BOOK, company, BESTIARY.values()).battle, BOOK, 1)
        runs += map(Runner(battle, BOOK).play, range(RUNS))
    falls = [fall.unit for run in runs for fall in run.falls]
    return Fortunes(
        sum(run.ending == "won" for run in runs) / len(runs),
        len(falls) / len(runs),
        falls.count("c4") / len(runs),
        sum(run.xp.get("c4", 0) for run in runs) / sum(sum(run.xp.values()) for run in runs),
    )


def test_every_ready_build_pulls_its_weight(capsys):
    rows, empty = {key: fortunes([*OTHERS, key]) for key in BUILDS}, fortunes(OTHERS)
    with capsys.disabled():
        print("\n| Fourth place | Won | Falls a battle | It falls | Its share of XP |")
        for key, (won, falls, own, share) in {"nobody": empty, **rows}.items():
            print(f"| {key} | {won:.0%} | {falls:.2f} | {own:.0%} | {share:.0%} |")
    assert [key for key, row in rows.items() if not row.pulls_its_weight(empty)] == []
