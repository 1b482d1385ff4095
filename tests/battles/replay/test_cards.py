"""The written report. An Iron Short Sword has Might 6, and everyone has 30 VIT and no DEF."""

from akkad.rules.battle.orders import Order
from akkad.rules.battle.sides import COMPANY
from akkad.rules.rulebook import BOOK
from campaigns.battles.replay.cards import Fight, turns_of
from campaigns.battles.replay.seeing import Take, seen_by
from tests.battles.replay.test_reel import SWORD, stored, take  # noqa: F401
from tests.rules.battle.field import Field, attack, go, who


def items(played, side=COMPANY):
    (seen,) = seen_by([played], BOOK, side)
    return [item for turn in turns_of(seen, BOOK) for item in turn.items]


def corners(fight):
    return [(corner.name, corner.before, corner.after) for corner in fight.corners.values()]


def test_a_fight_is_one_card_and_a_level_stands_apart(stored):  # noqa: F811
    field = Field("A . 1", A=who(SWORD, SPD=12, xp=99), foe1=who(SWORD, vit=10))
    walk, fight, level = items(stored(take(field, "A", go("A-2"), attack("1"))))
    assert (walk.kind, level.kind) == ("walk", "level")
    assert corners(fight) == [("Hero A", 30, 24), ("Foe 1", 10, 0)]
    assert [line.kind for line in fight.lines] == ["hit", "hit", "hit", "fall", "xp"]
    assert "Damage 6 = 6 (Iron Short Sword)" in fight.sums[0].arithmetic


def test_the_second_fight_of_a_phase_starts_from_the_vit_that_the_first_left():
    field = Field("1 A 2", foe1=who(SWORD), foe2=who(SWORD, MGT=1)).next_phase()
    before = field.battle
    field.next_phase(orders=[Order(foe, (attack("A"),)) for foe in "12"])
    fights = [item for item in items(Take(before, field.events, field.battle)) if isinstance(item, Fight)]
    assert [corners(fight)[1] for fight in fights] == [("Hero A", 30, 24), ("Hero A", 24, 17)]


def test_hidden_stats_are_on_the_gms_card_alone():
    played = take(Field("A 1", A=who(SWORD), foe1=who(flags={"hidden": True})), "A", attack("1"))
    (ours,), (gms,) = items(played), items(played, None)
    assert (corners(ours)[1], ours.sums) == (("Foe 1", None, None), [])
    assert corners(gms)[1] == ("Foe 1", 30, 24)
