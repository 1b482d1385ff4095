from datetime import date, timedelta
from io import BytesIO
from uuid import uuid4

import pytest

from akkad.rules.battle.orders import Action, Command
from akkad.rules.bestiary import BESTIARY
from akkad.rules.creation.veterans import carry_on
from akkad.rules.rulebook import BOOK
from campaigns.battles.play.vantage import Vantage
from campaigns.members.membership import seat_at
from campaigns.models import Claim
from campaigns.notices.acts import writing
from campaigns.portable.claims import claim
from campaigns.portable.packing import pack
from campaigns.portable.unpacking import unpack
from sheets.ledger.audit import faults
from sheets.ledger.undo import redo, undo
from sheets.models import Roll
from tests.battles.gate import ESCAPE, GATE, LILIT, order, recruit, win
from tests.battles.war import begin, desk, give, rule, state_of, to, url
from tests.characters import ENHEDU
from tests.company import acting, award, carrying, enlist, fresh, press, seat, store_of

VISIT = Action(Command.VISIT, picks=("C-2",))

SOON = date.today() + timedelta(days=9)


@pytest.fixture
def master(browse, gm):
    return browse(gm)


@pytest.fixture
def battle(gm, campaign, chapter, alicia, gericht):
    return begin(gm, campaign, alicia, gericht, text=GATE)


def entrust(master, battle, user):
    member = seat(user, battle.campaign).pk if user else ""
    return press(master, url(battle, f"units/{LILIT}/entrust/"), member=member)


def end(master, battle, keeper=None, **fields):
    kept = {f"keep-{LILIT}": seat(keeper, battle.campaign).pk} if keeper else {}
    response = rule(master, battle, "end/", **kept, **fields)
    assert response.status_code == 200, response.text
    return fresh(battle).ending


def snapshots(campaign):
    return {sheet.pk: sheet.snapshot for sheet in campaign.party.sheets.all()}


def restored(campaign, user):
    file = BytesIO()
    pack(campaign.pk, file)
    file.seek(0)
    return unpack(user, uuid4(), file)


def lend(master, battle, alicia):
    """Gericht comes beside Lilit, and hands her his first piece."""
    recruit(master, battle, alicia)
    gericht = next(unit for unit in state_of(battle).units if unit.name == "Gericht")
    piece = gericht.fighter.character.gear[0]
    trade = Action(Command.TRADE, picks=(LILIT, piece.id, ""))
    assert order(master, battle, gericht.id, to("B-4"), trade, Action(Command.SEIZE)).status_code == 200
    desk(master, battle)
    return piece.name


def test_a_recruit_obeys_the_gm_at_once_and_then_only_the_player_named(
    browse, player, teammate, master, battle, alicia
):
    assert entrust(master, battle, player).status_code == 409
    recruit(master, battle, alicia)
    assert "Give Lilit's order" in master.get(url(battle)).text
    assert order(browse(player), battle, LILIT, to("A-5")).status_code == 403
    entrust(master, battle, player)
    assert "Lilit&#x27;s order is wanted" in browse(player).get("/battles/errands/").text
    assert order(browse(teammate), battle, LILIT, to("A-5")).status_code == 403
    order(browse(player), battle, LILIT, to("A-5"))
    desk(master, battle)
    assert str(state_of(battle).unit(LILIT).tile) == "A-5"
    rule(master, battle, "steps/1/rewind/")
    assert order(browse(player), battle, LILIT, to("A-5")).status_code == 403


def test_a_recruit_does_not_bring_the_order_that_it_had_as_a_foe(browse, player, master, battle, alicia):
    desk(master, battle)
    suggestion = battle.orders.get(unit=LILIT)
    fields = {"order": suggestion.data, "round": 1, "replaces": suggestion.version, "prose": "A secret plan."}
    assert press(master, url(battle, f"units/{LILIT}/order/"), **fields).status_code == 200
    rule(master, battle, "steps/1/rewind/")
    recruit(master, battle, alicia)
    assert "A secret plan" not in browse(player).get(url(battle)).text


def test_an_ending_with_no_result_says_that_it_pays_no_bonus(master, battle, alicia):
    give(master, battle, alicia, to("C-2"), VISIT)
    desk(master, battle)
    [line] = [line for line in end(master, battle).details if "Visit" in line]
    assert line.startswith("Bonus met, but not paid without a victory or a defeat")
    assert fresh(alicia).character.xp == 0


def test_the_outcome_and_bonuses_go_into_the_ledger_and_the_chapter(
    master, campaign, chapter, battle, alicia, gericht
):
    give(master, battle, alicia, to("C-2"), VISIT)
    win(master, battle, gericht)
    assert "The gate swings wide." in master.get(url(battle, "end/")).text
    act = end(master, battle)
    assert act.sentence == "The battle ends: The salt gate, in round 1. Victory."
    assert [fresh(each).character.xp for each in (alicia, gericht)] == [20, 20]
    assert (store_of(campaign).store.aurums, fresh(battle).standing) == (150, "Victory")
    page = master.get(chapter.get_absolute_url()).text
    assert page.count("Bonus earned") == 4  # two in the entry, and again in the post
    assert "The gate swings wide." in master.get(url(battle, "latest/")).text


def test_the_gm_may_declare_a_defeat_with_no_objective_met(master, campaign, battle):
    act = end(master, battle, outcome="lost")
    assert (act.sentence.endswith("Defeat."), store_of(campaign).store.aurums) == (True, 0)
    assert sum(line.startswith("Bonus missed") for line in act.details) == 2


def test_those_who_escaped_survive(gm, master, campaign, chapter, alicia, gericht):
    battle = begin(gm, campaign, alicia, gericht, text=GATE.replace("seize B-4", "escape A-2"))
    give(master, battle, alicia, to("A-2"), ESCAPE)
    desk(master, battle)
    rule(master, battle, "overrule/?kind=vit", unit=gericht.uid, vit=0)
    assert "Alicia escapes." in end(master, battle).details
    assert [fresh(each).status for each in (alicia, gericht)] == ["active", "dead"]


def test_a_kept_recruit_goes_and_comes_back_with_the_ending(
    browse, gm, player, master, campaign, battle, alicia
):
    before, lent = snapshots(campaign), lend(master, battle, alicia)
    act = end(master, battle, player)
    lilit, after = campaign.party.sheets.get(name="Lilit"), snapshots(campaign)
    assert (lilit.owner, lilit.status) == (player, "active")
    assert carrying(lilit) == ["Bronze Short Sword", "Bronze Throwing Knife", lent]
    with acting(gm, campaign) as ledger:
        undo(ledger, [act.pk])
    assert snapshots(campaign).items() >= before.items()
    for page in ("/", f"/campaigns/{campaign.pk}/roster/"):
        assert "Lilit" not in browse(player).get(page).text
    assert browse(player).get(lilit.get_absolute_url()).status_code == 404
    assert [*faults(campaign.party), *faults(restored(campaign, gm).party)] == []
    with acting(gm, campaign) as ledger:
        redo(ledger, act.pk)
    assert snapshots(campaign) == after
    award(gm, campaign, lilit, xp=130)
    assert (fresh(lilit).character.level, [*faults(campaign.party)]) == (2, [])
    assert browse(player).get(lilit.get_absolute_url()).status_code == 200
    assert "It needs Lilit" in master.get(f"/campaigns/{campaign.pk}/log/undo/", {"act": act.pk}).text


def test_an_undone_ending_is_taken_up_at_the_stop_and_may_end_otherwise(gm, master, campaign, battle, alicia):
    lent = lend(master, battle, alicia)
    act, last = end(master, battle, gm), fresh(battle).head
    with acting(gm, campaign) as ledger:
        undo(ledger, [act.pk])
    press(master, url(battle, "resume/"))
    assert "Confirm the victory" in master.get(url(battle)).text
    assert "is an ending" in rule(master, battle, f"steps/{last}/rewind/").text
    end(master, battle)
    store = store_of(campaign).store
    assert (store.aurums, [piece.name for piece in store.gear]) == (150, [lent])
    assert not campaign.party.sheets.approved().filter(name="Lilit").exists()


def test_every_ready_enemy_can_become_a_character():
    for enemy in BESTIARY.values():
        assert carry_on(enemy.at_level(12).character, BOOK, "uid").level == 12


def test_a_late_character_is_held_only_while_it_is_in_the_battle(gm, player, master, campaign, battle):
    late = enlist(player, ENHEDU, campaign)
    assert rule(master, battle, "overrule/?kind=character", character=late.uid, tile="C-1").status_code == 200
    assert (fresh(late).engaged, str(state_of(battle).unit(late.uid).tile)) == (True, "C-1")
    assert "already" in rule(master, battle, "overrule/?kind=character", character=late.uid).text
    rule(master, battle, "steps/1/rewind/")
    prize = award(gm, campaign, late, xp=5)
    assert "has changed since entering" in rule(master, battle, "steps/2/rewind/").text
    with acting(gm, campaign) as ledger:
        undo(ledger, [prize.pk])
    rule(master, battle, "steps/2/rewind/")
    assert fresh(late).engaged
    give(master, battle, late, to("C-2"), VISIT)
    desk(master, battle)
    end(master, battle, outcome="won")
    assert (fresh(late).engaged, fresh(late).character.xp) == (False, 20)


def test_a_restored_battle_gives_its_recruit_to_whoever_claims_the_players_character(
    browse, gm, player, stranger, master, campaign, battle, alicia
):
    recruit(master, battle, alicia)
    entrust(master, battle, player)
    copy = restored(campaign, gm)
    moved = copy.battles.get()
    assert "has claimed no character yet" in master.get(url(moved)).text
    claim(stranger, copy.pk, Claim.of(copy.pk).get(sheet__name="Gericht").token, uuid4())
    assert LILIT in Vantage(seat(stranger, copy), moved, directs=False).own
    assert state_of(moved) == state_of(battle)


def test_the_call_for_a_recruits_order_follows_whoever_is_named(player, teammate, master, battle, alicia):
    def called():
        return [user for user in (player, teammate) if user.notices.filter(text__startswith="Lilit's order")]

    recruit(master, battle, alicia)
    for user in (player, teammate, None):
        entrust(master, battle, user)
        assert called() == ([user] if user else [])
    order(master, battle, LILIT, to("A-5"))
    entrust(master, battle, player)
    assert called() == []


def test_the_deputy_of_a_player_with_no_sheet_orders_their_recruit(
    browse, stranger, teammate, master, campaign, battle, alicia
):
    deputy, lender = seat(teammate, campaign), seat_at(stranger, campaign.pk)
    recruit(master, battle, alicia)
    entrust(master, battle, stranger)
    press(master, f"/campaigns/{campaign.pk}/pace/away/", member=lender.pk, until=SOON, deputy=deputy.pk)
    assert teammate.notices.get(text__startswith="Lilit's order").text.endswith("You stand in for stranger.")
    assert "Lilit: teammate gives the order." in master.get(url(battle)).text
    assert order(browse(teammate), battle, LILIT, to("A-5")).status_code == 200


def test_a_kept_recruit_shares_the_bonus_and_her_player_is_told(
    browse, gm, player, master, campaign, chapter, alicia, gericht
):
    battle = begin(gm, campaign, alicia, gericht, text=GATE.replace("150 Aurums", "130 XP"))
    recruit(master, battle, alicia)
    assert "XP if kept" not in master.get(url(battle, "end/?outcome=")).text
    assert "+130 XP if kept" in master.get(url(battle, "end/?outcome=won")).text
    act = end(master, battle, player, outcome="won")
    lilit, after = campaign.party.sheets.get(name="Lilit"), snapshots(campaign)
    assert (lilit.character.level, lilit.character.xp) == (2, 30)
    assert "Lilit gains 130 XP and reaches level 2." in act.details
    assert not Roll.objects.filter(veiled=True).exists()
    told = player.notices.filter(text="Lilit stays with the company, and is yours to play.")
    assert told.get().url == lilit.get_absolute_url()
    with writing(seat(gm, campaign), uuid4()) as ledger:
        undo(ledger, [act.pk])
    assert not told.exists()
    assert browse(player).get(player.notices.get(text__startswith="Lilit").url).status_code == 200
    assert (fresh(lilit).character.level, fresh(lilit).character.xp) == (1, 0)
    with acting(gm, campaign) as ledger:
        redo(ledger, act.pk)
    assert (snapshots(campaign), [*faults(campaign.party)]) == (after, [])
