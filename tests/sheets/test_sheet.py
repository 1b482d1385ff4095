from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from tests.characters import ALICIA, gear
from tests.company import enlist, fresh, log, press


def picture(size, mode="RGB"):
    data = BytesIO()
    Image.new(mode, size).save(data, "PNG")
    return SimpleUploadedFile("face.png", data.getvalue())


def test_equipping_goes_through_the_ledger(browse, player, gericht):
    press(browse(player), reverse("sheets:equip", args=[gericht.pk]), equip=gericht.character.gear[1].id)
    assert [piece.equipped for piece in fresh(gericht).character.gear] == [False, True, True]
    assert gericht.party.acts.last().sentence == "Gericht equips Flame and puts away Seep."


def test_the_gm_can_equip_for_an_absent_player_under_their_own_name(browse, gm, gericht):
    press(browse(gm), reverse("sheets:equip", args=[gericht.pk]), unequip=gericht.character.gear[0].id)
    act = gericht.party.acts.last()
    assert (act.sentence, act.actor) == ("Gericht puts away Seep.", gm)


def test_a_rider_dismounts_and_mounts(browse, player, campaign):
    rider = enlist(player, ALICIA, campaign, traits=["Mounted", "Bargain"], gear=gear("Iron Short Sword"))
    client, sword = browse(player), rider.character.gear[0].id
    assert "while mounted" in press(client, reverse("sheets:equip", args=[rider.pk]), equip=sword).text
    press(client, reverse("sheets:ride", args=[rider.pk]), dismount="1")
    press(client, reverse("sheets:equip", args=[rider.pk]), equip=sword)
    press(client, reverse("sheets:ride", args=[rider.pk]), mount="1")
    assert rider.party.acts.last().sentence == "Alicia mounts and puts away Iron Short Sword."


def test_an_award_and_a_biography_typed_meanwhile_both_survive(browse, gm, player, gericht, chapter):
    client, url = browse(player), reverse("sheets:story", args=[gericht.pk])
    client.get(url)
    log(gm, chapter, gericht, xp=40)
    press(client, url, name="Gericht", biography="Born in Gir.")
    assert (fresh(gericht).character.xp, fresh(gericht).biography) == (40, "Born in Gir.")


def test_the_sheet_and_the_roster_show_the_same_aurums_and_avoidance(browse, player, campaign, gericht):
    sheet = browse(player).get(gericht.get_absolute_url()).text
    roster = browse(player).get(reverse("campaigns:roster", args=[campaign.pk])).text
    assert ("25 Aurums" in sheet, "<span>AVO</span> <b>9</b>" in sheet) == (True, True)
    assert ("25 AU" in roster, "AVO <b>9</b>" in roster) == (True, True)


def test_a_stat_past_the_creation_cap_leaves_the_sheet_usable(browse, gm, player, campaign, chapter):
    growths = {"VIT": 20, "MGT": 255, "SKI": 5, "SPD": 5, "SRT": 5, "MND": 5, "LUK": 5}
    giant = enlist(player, ALICIA, campaign, growths=growths)
    log(gm, chapter, giant, xp=500)
    assert fresh(giant).character.stats["MGT"] >= 16
    answer = press(
        browse(player), reverse("sheets:equip", args=[giant.pk]), unequip=giant.character.gear[0].id
    )
    assert answer.status_code == 302


def test_a_level_up_greets_its_player_until_they_move_on(browse, gm, player, gericht, chapter):
    log(gm, chapter, gericht, xp=100)
    client = browse(player)
    assert "Gericht has reached level 2!" in client.get("/").text
    assert "Level up!" in client.get(gericht.get_absolute_url()).text
    press(client, reverse("sheets:levels_seen", args=[gericht.pk]))
    assert "Level up!" not in client.get(gericht.get_absolute_url()).text


def test_a_players_text_stays_text(browse, gm, player, campaign):
    sheet = enlist(player, ALICIA, campaign, name="<script>x</script>")
    for url in (
        sheet.get_absolute_url(),
        campaign.get_absolute_url(),
        reverse("campaigns:log", args=[campaign.pk]),
    ):
        page = browse(gm).get(url).text
        assert ("<script>x" in page, "&lt;script&gt;x" in page) == (False, True)


def test_a_portrait_is_written_again_small(browse, player, gericht):
    press(browse(player), reverse("sheets:change_portrait", args=[gericht.pk]), portrait=picture((900, 1400)))
    served = Image.open(BytesIO(browse(player).get(reverse("sheets:portrait", args=[gericht.pk])).content))
    assert (served.format, served.size) == ("WEBP", (256, 256))


def test_a_file_that_is_no_picture_or_too_large_is_refused_by_name(browse, player, gericht):
    url = reverse("sheets:change_portrait", args=[gericht.pk])
    assert "not a picture" in press(browse(player), url, portrait=SimpleUploadedFile("a.png", b"<svg/>")).text
    assert "million pixels" in press(browse(player), url, portrait=picture((6000, 6000), "1")).text
    assert not gericht.pictures.exists()
