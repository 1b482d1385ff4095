from dataclasses import replace

import pytest
from django.urls import reverse

from akkad.systems.grancrest.country import Stage
from akkad.systems.kidou.character import XP_PER_LEVEL
from campaigns.chapters import lifecycle
from campaigns.country.keeping import changing
from campaigns.members import membership
from campaigns.notices.models import Notice
from campaigns.review import approval
from sheets.models import Sheet, Status
from sheets.systems.games import GAMES
from tests.battles.test_field import Table
from tests.characters import ENHEDU
from tests.company import acting, award, draft, fresh, once, press, seat
from tests.notices.post_office import heard, texts
from tests.systems.pages.tables import set_table
from tests.systems.pages.test_tracker_page import OGRE, command, muster


def undo_last(client, campaign):
    act = campaign.party.acts.latest("pk")
    assert press(client, reverse("campaigns:undo", args=[campaign.pk]), act=act.pk).status_code == 200


@pytest.fixture
def quiet(gericht, chapter):
    Notice.objects.all().delete()


def test_a_sheets_review_is_told_to_whoever_must_act_next(gm, player, campaign):
    sheet = draft(player, ENHEDU, campaign)
    approval.submit(seat(player, campaign), sheet.pk)
    assert [one.url for one in gm.notices.all()] == [f"/sheets/{sheet.pk}/review/"]
    assert (texts(gm), texts(player)) == ([f"{sheet} waits for your review."], [])
    approval.send_back(seat(gm, campaign), sheet.pk, fresh(sheet).version, "Give her a past.")
    assert (texts(gm), texts(player)) == ([], [f"{sheet} was sent back by the GM."])
    approval.submit(seat(player, campaign), sheet.pk)
    assert texts(player) == []
    with acting(gm, campaign) as ledger:
        approval.approve(ledger, sheet.pk, fresh(sheet).version)
    assert (texts(gm), heard(player)) == ([], [(f"{sheet} is approved.", f"/sheets/{sheet.pk}/")])


def test_a_sheet_that_lapses_in_its_builder_stops_asking_for_review(browse, gm, player, campaign):
    sheet = draft(player, ENHEDU, campaign)
    approval.submit(seat(player, campaign), sheet.pk)
    assert "Inbox, 1 new" in browse(gm).get("/").text
    Sheet.objects.filter(pk=sheet.pk).update(status=Status.DRAFT)
    assert 'aria-label="Inbox"' in browse(gm).get("/").text


def test_a_chapter_is_told_to_all_but_the_gm_who_turned_it(gm, player, teammate, campaign, chapter):
    page = f"/campaigns/{campaign.pk}/chapters/1/"
    assert (heard(gm), heard(teammate)) == ([], [("Chapter 1 is open: The Zagros Road", page)])
    with acting(gm, campaign) as ledger:
        lifecycle.close_chapter(ledger, 1)
    assert texts(player) == ["Chapter 1 has closed: The Zagros Road"]
    with acting(gm, campaign) as ledger:
        lifecycle.open_chapter(ledger, "A slip")
        lifecycle.cancel_chapter(ledger, 2)
    assert texts(player) == []


def test_a_level_links_to_its_rolls_and_a_pick_to_its_page(browse, gm, player, campaign, gericht, quiet):
    award(gm, campaign, gericht, xp=99)
    assert heard(player) == []
    award(gm, campaign, gericht, xp=1)
    assert heard(player) == [("Gericht has reached level 2.", f"/sheets/{gericht.pk}/")]
    press(browse(gm), reverse("campaigns:award", args=[campaign.pk]), to=gericht.pk, xp=300)
    [notice] = player.notices.all()
    assert notice.text == "Gericht has reached level 5, and has a trait to pick."
    press(browse(player), notice.url, trait="Rally", stat="SPD")
    assert (fresh(gericht).character.has("Rally"), texts(player)) == (True, [])


def test_an_undo_replaces_the_news_that_it_takes_back(browse, gm, player, campaign, gericht, quiet):
    award(gm, campaign, gericht, xp=100)
    undo_last(browse(gm), campaign)
    [notice] = player.notices.all()
    assert notice.text.startswith("Gericht's sheet was changed by gm. Undone:")
    assert notice.url == f"/sheets/{gericht.pk}/news/"
    press(browse(player), notice.url, act=campaign.party.acts.latest("pk").pk)
    assert texts(player) == []


def test_a_pick_that_is_still_open_is_told_again_when_a_later_level_is_undone(
    browse, gm, player, campaign, gericht, quiet
):
    award(gm, campaign, gericht, xp=400)
    award(gm, campaign, gericht, xp=100)
    undo_last(browse(gm), campaign)
    [notice] = player.notices.filter(kind="level")
    assert notice.text == "Gericht has reached level 5, and has a trait to pick."


def test_a_wound_and_a_fall_without_a_map(browse, gm, teammate, campaign, chapter, alicia):
    field, _ = Table(browse(gm), chapter), heard(teammate)
    field.set_vit(alicia.uid, 5)
    assert [one.url for one in teammate.notices.all()] == [field.url("field")]
    assert texts(teammate) == ["Alicia is wounded, and has 5 of 20 VIT."]
    undo_last(browse(gm), campaign)
    assert texts(teammate) == []
    field.set_vit(alicia.uid, 0)
    assert texts(teammate) == ["Alicia has fallen."]


def test_a_country_waits_for_the_gm_and_is_sent_back_to_the_players(gm, player, campaign, country):
    def move(user, stage):
        with changing(seat(user, campaign), once()["once"]) as desk:
            desk.write(replace(desk.country, name="Altirk", stage=stage), "It moves on.")

    move(player, Stage.SUBMITTED)
    assert (texts(gm), texts(player)) == (["Altirk waits to be founded."], [])
    move(gm, Stage.RETURNED)
    assert (texts(gm), texts(player)) == ([], ["Altirk was sent back by the GM."])


def test_someone_who_is_removed_keeps_no_notice_of_the_campaign(gm, player, campaign, gericht, chapter):
    with acting(gm, campaign) as ledger:
        membership.remove(ledger, seat(player, campaign).pk)
    assert texts(player) == []


@pytest.mark.parametrize("game", GAMES)
def test_every_game_tells_of_approval_chapters_wounds_and_death(browse, gm, player, teammate, game):
    table = set_table(game, browse, gm, player, teammate)
    assert [text for text, _ in heard(player)] == ["Rukia is approved.", "Chapter 1 is open: The Zagros Road"]
    table.award(hp="-3")
    whole = {"kidou": 38, "roll-under": 20, "highrealm": 80}[game]
    assert texts(player) == [f"Rukia lost 3 HP, and has {whole - 3} of {whole}."]
    press(table.gm, table.sheet_url("campaigns:tools"), status="dead")
    assert texts(player) == ["Rukia has fallen."]


def test_a_level_in_another_game_links_to_spending_its_points(browse, gm, player, teammate):
    table, _ = set_table("kidou", browse, gm, player, teammate), heard(player)
    table.award(xp=XP_PER_LEVEL)
    [(text, url)] = heard(player)
    assert text.startswith("Rukia has reached level 2, and has ")
    assert url == table.sheet_url("systems:change")


def test_the_tracker_calls_whoever_has_the_turn_until_it_passes(browse, gm, player, teammate):
    realm, _ = set_table("highrealm", browse, gm, player, teammate), heard(player)
    muster(realm, to=realm.rukia.pk)
    command(realm, realm.gm, "join", dodge=10, **OGRE)
    for _ in range(2):
        command(realm, realm.gm, "next")
    assert (texts(gm), texts(player)) == ([], ["It is Rukia's turn, in round 1."])
    command(realm, realm.player, "next")
    assert (texts(gm), texts(player)) == (["It is Ogre's turn, in round 2."], [])


@pytest.fixture
def dying(browse, gm, player, teammate):
    """One attack takes all of Rukia's 38 HP, which leaves her 2 + Survive 0 turns."""
    table = set_table("kidou", browse, gm, player, teammate)
    table.roll("take-wounds", wounds=38, def_roll=0)
    heard(gm), heard(player)
    return table


def test_the_gm_hears_when_a_players_own_roll_slays_them(dying, gm):
    dying.roll("pass-turns", turns=1)
    assert heard(gm) == []
    dying.roll("pass-turns", turns=1)
    assert heard(gm) == [
        ("Rukia is slain, and waits for you to confirm it.", dying.sheet_url("campaigns:tools"))
    ]


@pytest.mark.parametrize(
    "answer",
    [
        lambda table: press(table.gm, table.sheet_url("campaigns:tools"), status="dead"),
        lambda table: table.change(table.gm, "revive"),
        lambda table: table.undo(),
    ],
    ids=["kill", "revive", "undo"],
)
def test_the_call_to_confirm_a_death_lapses_once_it_is_answered(dying, gm, answer):
    dying.roll("pass-turns", turns=2)
    assert Notice.objects.filter(user=gm, text__contains="slain").exists()
    answer(dying)
    assert not Notice.objects.filter(user=gm, text__contains="slain").exists()


def test_a_player_hears_when_the_gm_slays_them_at_0_hp(dying, player):
    url = f"{dying.sheet_url('systems:roll')}?do=face-coup-de-grace"
    press(dying.gm, url, foe_effective_att=4, def_roll=3)  # 4 beats Survive 0 + 3
    assert Notice.objects.get(user=player).text == "Rukia is slain."
    dying.change(dying.gm, "revive")
    assert not Notice.objects.filter(user=player, text__contains="slain").exists()


def test_a_victory_calls_the_player_to_the_luck_roll_until_it_is_made(browse, gm, player, teammate):
    table, _ = set_table("roll-under", browse, gm, player, teammate), heard(player)
    table.award(victories=1)
    call = "Rukia has 1 luck roll to make."
    notice = Notice.objects.get(user=player)
    assert (notice.text, notice.url) == (call, f"{table.sheet_url('systems:roll')}?do=luck")
    assert call in table.player.get("/").text
    table.roll("task")
    assert Notice.objects.filter(text=call).exists()
    table.roll("luck")
    assert not Notice.objects.filter(text=call).exists()
    assert call not in table.player.get("/").text


def test_undoing_a_victory_leaves_the_call_for_an_earlier_one(browse, gm, player, teammate):
    table = set_table("roll-under", browse, gm, player, teammate)
    table.award(victories=1)
    table.award(victories=2)
    calls = Notice.objects.filter(text__endswith="to make.").values_list("text", flat=True)
    assert list(calls.all()) == ["Rukia has 3 luck rolls to make."]
    table.undo()
    assert list(calls.all()) == ["Rukia has 1 luck roll to make."]


def test_the_benched_are_not_called_to_a_roll_that_they_cannot_make(browse, gm, player, teammate):
    table = set_table("roll-under", browse, gm, player, teammate)
    press(table.gm, table.sheet_url("campaigns:tools"), status="benched")
    heard(player)
    table.award(victories=1)
    assert (table.state["luck_rolls"], heard(player)) == (1, [])
    assert "luck roll" not in table.player.get("/").text
