import pytest

from akkad.rules.house_rules import HouseRules
from akkad.rules.refusal import Refusal
from campaigns.chapters.lifecycle import close_chapter
from sheets.ledger.undo import redo, undo
from tests.battles.war import attack, begin, desk, give, house, load_dice, rule, state_of, to, url
from tests.company import acting, award, carrying, fresh, press, store_of


@pytest.fixture
def master(browse, gm):
    return browse(gm)


@pytest.fixture
def battle(gm, master, campaign, chapter, gericht, alicia):
    """Alicia, at 99 XP, has felled a bandit with one blow. Gericht has fallen."""
    award(gm, campaign, alicia, xp=99)
    battle = begin(gm, campaign, alicia, gericht)
    load_dice(battle, alicia.uid)
    for unit, vit in (("e1", 1), (gericht.uid, 0)):
        rule(master, battle, "overrule/?kind=vit", unit=unit, vit=vit)
    give(master, battle, alicia, to("A-3"), attack(alicia, "e1"))
    desk(master, battle)
    return battle


def take_back(gm, battle):
    with acting(gm, battle.campaign) as ledger:
        undo(ledger, [fresh(battle).ending_id])


def test_while_it_runs_no_sheet_changes_and_the_chapter_stays_open(gm, campaign, battle, alicia):
    with pytest.raises(Refusal, match="Alicia is in a battle"):
        award(gm, campaign, alicia, xp=1)
    with pytest.raises(Refusal, match="under way"), acting(gm, campaign) as ledger:
        close_chapter(ledger, 1)
    assert fresh(alicia).character.level == 1


def test_ending_is_one_act_among_the_chapters_results(master, campaign, chapter, battle, gericht, alicia):
    acts, sword = campaign.party.acts.count(), alicia.character.gear[0].condition
    assert "Level: 1 → 2" in master.get(url(battle, "end/")).text
    assert [rule(master, battle, "end/").status_code for _ in range(2)] == [200, 409]
    after = fresh(alicia).character
    assert (campaign.party.acts.count(), after.level, after.gear[0].condition) == (acts + 1, 2, sword - 1)
    assert after.weapon_xp["blades"] > alicia.character.weapon_xp.get("blades", 0)
    assert (fresh(gericht).status, carrying(gericht), fresh(alicia).engaged) == ("dead", [], False)
    assert {"Seep", "Flame"} <= {piece.name for piece in store_of(campaign).store.gear}
    assert "Gericht is dead." in master.get(chapter.get_absolute_url()).text


def test_under_the_house_rule_the_fallen_retreat_with_their_gear(master, campaign, battle, gericht):
    house(campaign, HouseRules(retreat=True))
    rule(master, battle, "end/")
    assert (fresh(gericht).status, len(carrying(gericht))) == ("active", 3)


def test_a_level_rolls_the_characters_own_dice(gm, master, campaign, battle, alicia):
    in_battle = state_of(battle).unit(alicia.uid).fighter.character.level_ups
    rule(master, battle, "end/", abandon=1)
    award(gm, campaign, alicia, xp=1)
    assert fresh(alicia).character.level_ups == in_battle != ()


def test_an_undone_ending_can_be_played_on_and_ended_again(gm, master, campaign, battle, gericht, alicia):
    rule(master, battle, "end/")
    take_back(gm, battle)
    assert (fresh(gericht).status, fresh(alicia).character.level) == ("active", 1)
    assert (store_of(campaign).store.gear, fresh(battle).standing) == ((), "Ending undone")
    first = fresh(battle).ending_id
    press(master, url(battle, "resume/"))
    with pytest.raises(Refusal, match="in a battle"), acting(gm, campaign) as ledger:
        redo(ledger, first)
    rule(master, battle, "overrule/?kind=vit", unit=gericht.uid, vit=5)
    rule(master, battle, "end/")
    assert (fresh(gericht).status, fresh(alicia).character.level) == ("active", 2)


def test_a_redone_ending_stands_again(gm, master, campaign, battle):
    rule(master, battle, "end/")
    take_back(gm, battle)
    with acting(gm, campaign) as ledger:
        redo(ledger, fresh(battle).ending_id)
    assert "Undo its ending first" in press(master, url(battle, "resume/")).text


def test_a_battle_is_not_taken_up_over_a_sheet_that_has_changed(gm, master, campaign, battle, gericht):
    rule(master, battle, "end/", abandon=1)
    assert (fresh(gericht).snapshot, fresh(gericht).engaged) == (gericht.snapshot, False)
    award(gm, campaign, gericht, aurums=50)
    assert "Gericht has changed since" in press(master, url(battle, "resume/")).text
    assert not fresh(battle).running


def test_its_dice_are_veiled_only_while_it_runs(gm, master, campaign, battle):
    def veiled():
        return set(campaign.party.rolls.filter(scope=battle.dice_scope).values_list("veiled", flat=True))

    desk(master, battle)
    assert veiled() == {True}
    rule(master, battle, "end/")
    assert veiled() == {False}
    take_back(gm, battle)
    press(master, url(battle, "resume/"))
    assert veiled() == {True}
