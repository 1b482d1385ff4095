import csv
import io

import pytest
from django.urls import reverse

from campaigns.review import approval
from sheets.ledger.undo import undo
from sheets.models import Act, Sheet
from sheets.pictures import set_picture
from tests.characters import ENHEDU, GERICHT
from tests.company import acting, award, draft, enlist, fresh, log, press, seat
from tests.forum.posts import read


def choose(client, dialect, campaign=None):
    return press(client, reverse("sheets:dialect"), dialect=dialect, campaign=campaign.pk if campaign else "")


def box(client, url, name="box"):
    return client.get(url).context[name]


def test_a_users_own_forum_comes_before_the_campaigns_last(browse, gm, player, stranger, campaign, gericht):
    def shown(user):
        return box(browse(user), gericht.get_absolute_url(), "sheet_box").dialect

    assert shown(player) == "guild"
    choose(browse(gm), "xenforo", campaign)
    choose(browse(stranger), "phpbb", campaign)
    assert shown(player) == "xenforo"
    choose(browse(player), "discord", campaign)
    assert (shown(player), shown(gm)) == ("discord", "xenforo")
    assert choose(browse(player), "myspace").status_code == 409


def test_a_visitors_forum_is_remembered_too(browse):
    client = browse()
    press(client, reverse("sheets:start"))
    choose(client, "plain")
    assert box(client, Sheet.objects.get().get_absolute_url(), "sheet_box").dialect == "plain"


def test_a_drafts_post_gives_the_change_from_its_shopping(browse, player):
    sheet = draft(player, GERICHT, aurums=0)
    [post] = box(browse(player), sheet.get_absolute_url(), "sheet_box").parts
    assert (read(post).sheet.aurums, read(post).sheet.stats) == (25, GERICHT["stats"])


def test_a_long_sheet_has_a_button_for_each_part(browse, player, gericht):
    Sheet.objects.filter(pk=gericht.pk).update(biography="Long ago. " * 150)
    client = browse(player)
    choose(client, "discord")
    page = client.get(gericht.get_absolute_url()).text
    assert "Copy part 1 of 2" in page
    assert "Copy part 2 of 2" in page


def test_a_level_up_is_posted_with_its_dice(browse, gm, player, campaign, gericht):
    award(gm, campaign, gericht, xp=100)
    client = browse(player)
    choose(client, "plain")
    [post] = box(client, gericht.get_absolute_url(), "level_box").parts
    die = campaign.party.rolls.get(purpose="level 2/VIT").result
    assert "Gericht reaches level 2" in post
    assert f"VIT | 50% | {die} | +{int(die <= 50)}" in " ".join(post.split())


def test_the_roster_and_the_standing_results_are_posted(browse, gm, campaign, chapter, gericht, alicia):
    log(gm, chapter, gericht, xp=40)
    mistake = log(gm, chapter, alicia, xp=55)
    with acting(gm, campaign) as ledger:
        undo(ledger, [mistake.pk])
    client = browse(gm)
    choose(client, "plain")
    [results] = box(client, chapter.get_absolute_url()).parts
    assert ("Gericht" in results, "40 XP" in results, "Alicia" in results) == (True, True, False)
    [roster] = box(client, reverse("campaigns:roster", args=[campaign.pk])).parts
    assert "Gericht | 1 | 40 | 16 | 4 | 7 | 6 | 1 | 5 | 6" in " ".join(roster.split())
    assert "Gericht: 25 Aurums; Seep" in roster


def rows(client, route, campaign):
    saved = client.get(reverse(route, args=[campaign.pk])).content
    return list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))


@pytest.mark.parametrize("name", ["=1+1", "+Ur", "-Ur", "@SUM(A1)", '=A1&",é"'])
def test_no_name_is_a_formula_in_a_spreadsheet(browse, player, campaign, name):
    enlist(player, GERICHT, campaign, name=name)
    draft(player, ENHEDU, campaign)
    [row] = rows(browse(player), "campaigns:roster_csv", campaign)
    assert (row["Name"], row["Aurums"], row["AVO"], row["Blades rank"]) == (f"'{name}", "25", "9", "D")
    assert rows(browse(player), "campaigns:log_csv", campaign)[-1]["Entry"].startswith(f"'{name} is approved")


def test_the_logs_csv_has_every_entry_in_order_with_its_period(browse, gm, campaign, gericht, chapter):
    log(gm, chapter, gericht, xp=100)
    entries = rows(browse(gm), "campaigns:log_csv", campaign)
    assert len(entries) == Act.objects.count()
    assert (entries[0]["Period"], entries[-1]["Period"]) == ("Before the first chapter", str(chapter))
    assert entries[-1]["Rolls"].count(";") == 6


def share(client, route, row, **fields):
    press(client, reverse(f"{route}:share", args=[row.pk]), **fields)
    token = fresh(row).share_token
    return token and reverse(f"{route}:shared", args=[token])


def test_a_sheets_link_is_off_until_made_and_dead_once_revoked(browse, player, gericht):
    assert gericht.share_token == ""
    set_picture(gericht, "portrait", b"picture")
    link = share(browse(player), "sheets", gericht)
    assert share(browse(player), "sheets", gericht) == link
    page = browse().get(link)
    assert ("Mystical Musing" in page.text, page["X-Robots-Tag"]) == (True, "noindex")
    assert [word for word in ("Hellions", "played by", "Unequip", "csrf") if word in page.text] == []
    assert browse().get(link + "portrait.webp").content == b"picture"
    share(browse(player), "sheets", gericht, revoke="1")
    assert share(browse(player), "sheets", gericht) != link
    assert {browse().get(link + rest).status_code for rest in ("", "portrait.webp")} == {404}


def test_a_draft_is_never_shared_even_if_it_once_was_approved(browse, gm, player, campaign, gericht):
    assert share(browse(player), "sheets", draft(player, ENHEDU)) == ""
    link = share(browse(player), "sheets", gericht)
    with acting(gm, campaign) as ledger:
        undo(ledger, [Act.objects.get(kind="approval").pk])
    assert browse().get(link).status_code == 404


def test_a_campaigns_link_shows_the_company_and_no_secret(browse, gm, player, campaign, gericht, chapter):
    waiting = draft(player, ENHEDU, campaign)
    approval.submit(seat(player, campaign), waiting.pk)
    link = share(browse(gm), "campaigns", campaign.party)
    page = browse().get(link).text
    assert ("Gericht" in page, "The Zagros Road" in page) == (True, True)
    secrets = ("Enhedu", campaign.invitations.get().token, fresh(campaign.party).dice_secret, "<form")
    assert [secret for secret in secrets if secret in page] == []
    store = campaign.party.sheets.store()
    statuses = [browse().get(f"{link}{sheet.pk}/").status_code for sheet in (gericht, waiting, store)]
    assert statuses == [200, 404, 404]
    share(browse(gm), "campaigns", campaign.party, revoke="1")
    assert {browse().get(url).status_code for url in (link, f"{link}{gericht.pk}/")} == {404}
