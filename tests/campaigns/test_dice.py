import hashlib
import hmac

from django.urls import reverse

from sheets.models import Act, RevealedSecret, Roll
from tests.company import award, fresh, log, press


def close(client, campaign):
    press(client, reverse("campaigns:turn_chapter", args=[campaign.pk, 1]), to="close")


def test_the_seal_is_published_first_and_the_secret_only_when_the_chapter_closes(
    browse, gm, campaign, chapter, gericht
):
    secret = campaign.party.dice_secret
    seal = hashlib.sha256(secret.encode()).hexdigest()
    assert seal in browse(gm).get(reverse("campaigns:dice", args=[campaign.pk])).text
    log(gm, chapter, gericht, xp=100)
    roll = Roll.objects.first()
    pages = [
        reverse("campaigns:roll", args=[campaign.pk, roll.ref]),
        reverse("campaigns:rolls", args=[campaign.pk, seal]),
    ]
    assert [secret in browse(gm).get(page).text for page in pages] == [False, False]
    close(browse(gm), campaign)
    assert [secret in browse(gm).get(page).text for page in pages] == [True, True]
    key = f"sheet {gericht.uid}/level 2/VIT/d100".encode()
    assert int(hmac.new(secret.encode(), key, "sha256").hexdigest(), 16) % 100 + 1 == roll.result


def test_a_revealed_secret_makes_no_new_roll_and_an_undone_level_keeps_its_dice(
    browse, gm, campaign, chapter, gericht
):
    first = log(gm, chapter, gericht, xp=100)
    rolled = fresh(gericht).character.level_ups
    close(browse(gm), campaign)
    press(browse(gm), reverse("campaigns:undo", args=[campaign.pk]), act=first.pk)
    award(gm, campaign, gericht, xp=200)
    assert fresh(gericht).character.level_ups[:1] == rolled
    assert (Roll.objects.count(), Roll.objects.filter(seal=RevealedSecret.objects.get().seal).count()) == (
        14,
        7,
    )


def test_the_check_finds_a_roll_that_was_tampered_with(browse, gm, campaign, chapter, gericht):
    log(gm, chapter, gericht, xp=100)
    close(browse(gm), campaign)
    roll = Roll.objects.first()
    Roll.objects.filter(pk=roll.pk).update(result=roll.result % 100 + 1)
    assert browse(gm).get(reverse("campaigns:rolls", args=[campaign.pk, roll.seal])).context["wrong"] == {
        roll.pk
    }


def test_a_reroll_is_an_act_of_its_own_with_new_dice(browse, gm, campaign, gericht):
    award(gm, campaign, gericht, xp=100)
    url = reverse("campaigns:tools", args=[gericht.pk])
    press(browse(gm), url, version=fresh(gericht).version, level=2, reason="An empty level.")
    act = Act.objects.last()
    assert (act.sentence, act.note, Roll.objects.count()) == (
        "Gericht's level 2 is rerolled.",
        "An empty level.",
        14,
    )


def test_a_table_roll_is_logged_and_cannot_be_undone(browse, gm, player, campaign):
    press(browse(player), reverse("campaigns:dice", args=[campaign.pk]), formula="2d6+1", purpose="Haggling")
    act, (first, second) = Act.objects.last(), Roll.objects.order_by("pk").values_list("result", flat=True)
    assert act.sentence == f"player rolls 2d6+1: [{first}, {second}] + 1 = {first + second + 1}."
    assert press(browse(gm), reverse("campaigns:undo", args=[campaign.pk]), act=act.pk).status_code == 409
