"""Each ready build takes the fourth place in a company, against leaving that place empty."""

from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest import play
from akkad.rules.battle.playtest.levelling import ready_fighter
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.bestiary import BESTIARY
from akkad.rules.builds import BUILDS
from akkad.rules.rulebook import BOOK

OTHERS = ("swordsman", "rider", "theurg")
RUNS = 8


def fortunes(keys):
    """The share of battles won, and of the other three who fall, over every starter map."""
    runs = []
    for ready in READY_MAPS.values():
        company = [ready_fighter(key, f"c{place}", ready.level) for place, key in enumerate(keys, 1)]
        battle = begin(ready.plan, BOOK, company, BESTIARY.values()).battle
        runs += [play(battle, BOOK, seed) for seed in range(RUNS)]
    falls = [fall.unit for run in runs for fall in run.falls]
    won, own = sum(run.ending == "won" for run in runs), falls.count("c4")
    return won / len(runs), (len(falls) - own) / len(runs), own / len(runs)


def test_every_ready_build_wins_more_and_saves_more_friends_than_an_empty_place(capsys):
    rows = {key: fortunes([*OTHERS, key]) for key in BUILDS}
    empty = fortunes(OTHERS)
    with capsys.disabled():
        for key, (won, friends, own) in {"nobody": empty, **rows}.items():
            print(f"\n{key:<14}wins {won:4.0%}, loses {friends:.2f} friends, falls in {own:4.0%}", end=" ")
    assert [key for key, (won, friends, _) in rows.items() if won <= empty[0] or friends >= empty[1]] == []
