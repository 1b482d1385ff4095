from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from akkad.rules.house_rules import HouseRules
from campaigns.battles.field.state import Muster
from campaigns.house_rules.amendments import set_house_rules
from sheets.models import Act, Roll, Status
from tests.battles.foes import own_foe
from tests.characters import ENHEDU
from tests.company import acting, enlist, fresh, log, press

BANDIT = "enemy-1"


class Table:
    """The GM at a chapter's field."""

    def __init__(self, client, chapter):
        self.client, self.party, self.args = (
            client,
            chapter.campaign.party,
            [chapter.campaign_id, chapter.number],
        )

    def url(self, name):
        return reverse(f"battles:{name}", args=self.args)

    def do(self, what, **fields):
        return press(self.client, self.url("field_act"), do=what, **fields)

    def bring(self, enemy="bandit", **more):
        return self.do(
            "enemies", **{f"enemies-{name}": value for name, value in {"enemy": enemy, **more}.items()}
        )

    def attack(self, attacker, defender, **more):
        return self.do("attack", **{"a-who": attacker, "d-who": defender}, **more)

    def set_vit(self, unit, vit):
        return self.do("vit", **{"vit-unit": unit, "vit-vit": vit})

    def load_dice(self, fight, dice):
        """Stored rolls stand, so these are what the fight gets. Other hits land, and nothing else fires."""
        usual = {
            f"strike {n}/{roll}": 1 if roll == "hit" else 100
            for n in (1, 2, 3)
            for roll in ("hit", "crit", "status", "Quick Learner")
        }
        Roll.objects.bulk_create(
            Roll(party=self.party, scope=f"chapter 1 fight {fight}", purpose=purpose, sides=100, result=die)
            for purpose, die in (usual | dice).items()
        )

    def undo(self, act):
        return press(self.client, reverse("campaigns:undo", args=[self.party.pk]), act=act.pk)

    @property
    def vits(self):
        return {each.name: each.vit for each in Muster.read(fresh(self.party), 1).fighters.values()}

    @property
    def last(self):
        return Act.objects.filter(kind=Act.Kind.FIGHT).latest("pk")


@pytest.fixture
def table(browse, gm, chapter):
    return Table(browse(gm), chapter)


def progress(sheet):
    character = fresh(sheet).character
    return character.xp, sum(character.weapon_xp.values()), [piece.condition for piece in character.gear]


def test_the_worked_chapter_is_played_from_the_page(table, campaign, player, alicia, gericht):
    enhedu = enlist(player, ENHEDU, campaign)
    heal = {"heal-spell": f"{enhedu.uid} {enhedu.character.gear[0].id}"}
    table.bring(how_many=2)
    table.load_dice(1, {"strike 1/hit": 41, "strike 1/status": 30, "strike 1/Quick Learner": 22})
    for fight in (2, 4, 5):
        table.load_dice(fight, {})
    table.attack(gericht.uid, "enemy-2", distance=2)
    table.attack(alicia.uid, BANDIT)
    table.do("heal", **heal, **{"heal-targets": alicia.uid})
    table.do("enemy phase")
    table.attack("enemy-2", gericht.uid)
    assert table.vits == {"Alicia": 20, "Enhedu": 18, "Gericht": 5, "Bandit A": 0, "Bandit B": 10}
    table.do("player phase")
    table.attack(gericht.uid, "enemy-2", distance=2, **{"a-weapon": gericht.character.gear[1].id})
    table.do("heal", **heal, **{"heal-targets": gericht.uid})
    table.do("enemy phase")
    assert table.last.details == ["Poison costs Bandit B 3 VIT, and it is fatal.", "Gericht earns 48 XP."]
    assert progress(alicia) == (52, 2, [28, 9, 1])
    assert progress(enhedu) == (41, 2, [18, 20, 10])
    assert progress(gericht) == (69, 4, [8, 19, 9])


def test_undoing_a_fight_gives_back_vit_xp_and_wear_and_the_same_dice_return(table, alicia):
    table.bring()
    table.attack(alicia.uid, BANDIT)
    first, after = table.last, (table.vits, progress(alicia))
    table.undo(first)
    assert (table.vits, progress(alicia)) == ({"Alicia": 20, "Bandit A": 24}, (0, 0, [30, 10, 1]))
    table.attack(alicia.uid, BANDIT)
    assert table.last != first
    assert (table.last.rolls, (table.vits, progress(alicia))) == (first.rolls, after)


def test_a_fight_cannot_be_undone_from_under_a_later_one_with_the_same_foe(table, alicia, gericht):
    table.bring()
    table.load_dice(1, {})
    table.attack(gericht.uid, BANDIT, distance=2)
    first = table.last
    table.attack(alicia.uid, BANDIT)
    assert "in the way: Alicia attacks Bandit A" in table.undo(first).text


def test_a_form_sent_twice_fights_once(table, gericht):
    table.bring()
    once = str(uuid4())
    answers = [table.attack(gericht.uid, BANDIT, distance=2, once=once).status_code for _ in range(2)]
    assert (answers, progress(gericht)[2][0]) == ([200, 409], 9)


def test_a_death_sends_gear_to_the_store_and_can_be_undone(table, gericht):
    table.bring()
    table.set_vit(gericht.uid, 3)
    table.load_dice(1, {})
    table.attack(BANDIT, gericht.uid)
    assert (fresh(gericht).status, table.last.sentence) == (
        Status.DEAD,
        "Bandit A attacks Gericht: Gericht falls.",
    )
    assert len(table.party.sheets.store().store.gear) == 3
    table.undo(table.last)
    assert (fresh(gericht).status, table.vits["Gericht"]) == (Status.ACTIVE, 3)


def test_with_retreat_a_character_at_no_vit_keeps_life_and_gear(table, gm, campaign, gericht):
    with acting(gm, campaign) as ledger:
        set_house_rules(ledger, HouseRules(retreat=True))
    table.set_vit(gericht.uid, 0)
    assert (fresh(gericht).status, len(fresh(gericht).character.gear)) == (Status.ACTIVE, 3)
    assert table.last.details == ["Gericht retreats from the chapter."]


def test_a_level_won_in_a_fight_is_rolled_at_once(table, gm, chapter, alicia):
    log(gm, chapter, alicia, xp=60)
    table.bring()
    table.attack(alicia.uid, BANDIT)
    assert fresh(alicia).character.level == 2
    assert table.last.details[-1].startswith("Level 2: ")


def test_an_enemy_drops_its_loot_once(table):
    table.bring("warlord")
    for vit in (0, 5, 0):
        table.set_vit(BANDIT, vit)
    assert [piece.name for piece in table.party.sheets.store().store.gear] == ["Vulnerary (3)"]


def test_harming_an_ally_earns_nothing(table, alicia, gericht):
    table.load_dice(1, {})
    table.attack(gericht.uid, alicia.uid, distance=2)
    assert (progress(gericht)[:2], table.vits["Alicia"]) == ((0, 0), 15)


def test_sparring_counts_for_nothing(table, browse, player, alicia):
    table.bring()
    before = Act.objects.count()
    told = press(browse(player), table.url("spar"), **{"a-who": alicia.uid, "d-who": BANDIT}).text
    assert "Alicia attacks Bandit A" in told
    assert "XP" not in told
    assert (Act.objects.count(), Roll.objects.count(), table.vits["Bandit A"]) == (before, 0, 24)


def test_a_hidden_enemys_numbers_reach_no_player(table, browse, player, campaign, gericht):
    table.bring(own_foe(campaign, hidden=True).key)
    table.load_dice(1, {})
    table.attack(gericht.uid, BANDIT, distance=2)
    reader, secrets = browse(player), ("19 VIT", "19/24", "Foe&#x27;s RES", "Hit 97")
    pages = [table.url("field"), table.url("field_panel"), reverse("campaigns:log", args=[campaign.pk])]
    assert [secret for url in pages for secret in secrets if secret in reader.get(url).text] == []
    assert all(secret in table.client.get(pages[0]).text for secret in ("19/24", "Hit 97"))
    assert press(reader, table.url("spar"), **{"a-who": gericht.uid, "d-who": BANDIT}).status_code == 409
    for url in (reverse("battles:forecast"), reverse("battles:bestiary", args=[campaign.pk])):
        assert "Ur-Lugal" not in reader.get(url).text
        assert "Ur-Lugal" in table.client.get(url).text


def test_what_cannot_be_done_says_why_and_saves_nothing(table, campaign, player, alicia, gericht):
    enhedu = enlist(player, ENHEDU, campaign)
    table.bring()
    table.set_vit(alicia.uid, 5)
    before, heal = Act.objects.count(), {"heal-spell": f"{enhedu.uid} {enhedu.character.gear[0].id}"}
    for response, cause in (
        (table.attack(alicia.uid, BANDIT, distance=3), "Out of range"),
        (table.attack(alicia.uid, alicia.uid), "both sides"),
        (table.attack(alicia.uid, "enemy-9"), "not open to you"),
        (table.attack(alicia.uid, "typed"), "not open to you"),
        (table.do("heal", **heal, **{"heal-targets": [alicia.uid, gericht.uid]}), "one ally at a time"),
        (table.do("heal", **heal, **{"heal-targets": gericht.uid}), "wounded target"),
        (table.set_vit(alicia.uid, 21), "at most 20"),
        (table.bring(how_many="many"), "not a whole number"),
    ):
        assert (response.status_code, cause in response.text) == (409, True), response.text
    assert (Act.objects.count(), Roll.objects.count()) == (before, 0)


def test_wounds_end_with_the_chapter(table, campaign, alicia):
    table.set_vit(alicia.uid, 5)
    turn = reverse("campaigns:turn_chapter", args=table.args)
    assert "Undo them first" in press(table.client, turn, to="cancel").text
    press(table.client, turn, to="close")
    assert "not open" in table.set_vit(alicia.uid, 6).text
    assert Muster.read(campaign.party, 2).company[alicia.uid].vit == 20


def test_a_long_fight_costs_the_page_no_more_queries(table, alicia, gericht):
    table.bring(how_many=8)
    for number in range(1, 9):
        table.attack(gericht.uid, f"enemy-{number}", distance=2)
    with CaptureQueriesContext(connection) as queries:
        assert table.client.get(table.url("field")).status_code == 200
    assert len(queries) <= 12


def test_a_signed_vit_is_a_change_that_stops_at_the_maximum(table, alicia):
    for typed, left in (("10", 10), ("+5", 15), ("-4", 11), ("+99", 20)):
        table.set_vit(alicia.uid, typed)
        assert table.vits["Alicia"] == left


def test_the_revived_are_back_on_their_feet(table, browse, gm, alicia):
    table.set_vit(alicia.uid, 0)
    press(browse(gm), reverse("campaigns:tools", args=[alicia.pk]), status="active")
    assert table.vits["Alicia"] == 20


def test_friends_never_fight_by_default_and_are_promised_no_xp(table, alicia, gericht):
    alone = table.client.get(table.url("field")).text
    assert ("on both sides" in alone, "best first" in alone) == (True, False)
    page = table.client.get(table.url("field"), {"a-who": alicia.uid, "d-who": gericht.uid}).text
    assert ("on the same side" in page, "Expected XP" in page) == (True, False)
