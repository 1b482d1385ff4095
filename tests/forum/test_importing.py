import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from sheets.models import Sheet
from tests.campaigns.test_house_rules import KHOPESH
from tests.characters import GERICHT, character
from tests.company import award, fresh, once, press
from tests.forum.posts import STAT_LINES, sample

IMPORT = reverse("sheets:import")


def upload(client, content, **fields):
    return client.post(IMPORT, once(file=SimpleUploadedFile("sheet.json", content), **fields), follow=True)


def paste(client, post, **fields):
    return client.post(IMPORT, once(post=post, **fields), follow=True)


def test_a_visitor_pastes_a_post_and_gets_a_draft_with_notes(browse):
    page = paste(browse(), sample("gericht.txt"))
    sheet = page.context["sheet"]
    assert (sheet.character.stats, sheet.veteran, sheet.status) == (GERICHT["stats"], False, "draft")
    assert "Nothing is marked as equipped" in page.text


def test_the_notes_stay_until_they_are_checked(browse, player):
    client = browse(player)
    page = paste(client, STAT_LINES + "<script>alert(1)</script> & so on")
    assert "<script>alert" not in page.text
    builder = page.request["PATH_INFO"]
    assert "No name was found" in client.get(builder).text
    press(client, reverse("sheets:notes_read", args=[page.context["sheet"].pk]))
    assert "No name was found" not in client.get(builder).text


def test_the_same_form_sent_twice_makes_one_draft(browse, player):
    client, form = browse(player), once(post=STAT_LINES)
    assert client.post(IMPORT, form).url == client.post(IMPORT, form).url
    assert player.sheets.count() == 1


def test_an_ambiguous_post_comes_back_as_typed_with_its_line_named(browse):
    page = paste(browse(), f"\n{STAT_LINES}Gear: Short Sword")
    assert "Line 9" in page.text
    assert "Gear: Short Sword</textarea>" in page.text
    assert not Sheet.objects.exists()


def test_the_chosen_campaigns_homebrew_is_read(browse, gm, player, stranger, campaign):
    press(browse(gm), reverse("campaigns:new_homebrew", args=[campaign.pk]) + "?kind=weapon", **KHOPESH)
    post = STAT_LINES + "Gear: khopesh"
    sheet = paste(browse(player), post, campaign=campaign.pk).context["sheet"]
    assert (sheet.party_id, [piece.name for piece in sheet.character.gear]) == (campaign.pk, ["Khopesh"])
    assert paste(browse(player), post).context["sheet"].character.gear == ()
    assert "Select a valid choice" in paste(browse(stranger), post, campaign=campaign.pk).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["gericht.json", "gericht.txt"])
def test_a_file_holds_json_or_a_post(browse, name, encoding):
    page = upload(browse(), sample(name).replace("\n", "\r\n").encode(encoding))
    assert page.context["sheet"].character.traits == character(GERICHT).traits


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "The submitted file is empty"),
        (b"\xff\xd8\xff\xe0", "not UTF-8 text"),
        (b'{"name": "Ur",}', "trailing comma at line 1"),
        (b'{"name": "Ur"}', "stats: Field required"),
        (json.dumps(GERICHT | {"level": 0}).encode(), "level: Input should be greater"),
        (json.dumps(GERICHT | {"name": "\0"}).encode(), "NUL character"),
        (b'{"a":' * 5000, "recursion limit"),
        (b" " * 300_000, "over 256 KB"),
        (b" " * 11_000_000, "over 256 KB"),
        (b'{"system": "kidou", "character": {}}', "of another game"),
        (f"{STAT_LINES}Biography:\n{'Long ago. ' * 2100}".encode(), "at most 20,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why_and_saves_nothing(browse, content, message):
    assert message in upload(browse(), content).text
    assert not Sheet.objects.exists()


def test_a_post_and_a_file_together_or_neither_are_refused(browse):
    assert "not both" in upload(browse(), STAT_LINES.encode(), post=STAT_LINES).text
    assert "Paste a post first" in paste(browse(), " \n").text


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```", "// saved on Monday\n{}", "[code]{}[/code]"])
def test_json_is_read_inside_a_fence_or_after_a_remark(browse, wrapping):
    page = paste(browse(), wrapping.format(sample("gericht.json")))
    assert page.context["sheet"].name == "Gericht"
    assert "The text around the JSON was not read" in page.text


def test_a_field_that_was_not_read_is_named(browse):
    assert "The field “levle” was not read" in paste(browse(), json.dumps(GERICHT | {"levle": 4})).text


def test_a_new_characters_purse_is_the_change_whatever_the_post_says(browse):
    page = paste(browse(), json.dumps(GERICHT | {"aurums": 9000}))
    assert (page.context["sheet"].veteran, page.context["sheet"].character.aurums) == (False, 0)
    assert "The purse of 9,000 Aurums was left out" in page.text
    assert "now 25." in page.text


def test_a_downloaded_sheet_uploads_as_the_same_character(browse, gm, player, campaign, gericht):
    award(gm, campaign, gericht, xp=230, aurums=1000)
    Sheet.objects.filter(pk=gericht.pk).update(title="Scribe", biography="Born in Gir.\n\nLeft.")
    client = browse(player)
    saved = client.get(reverse("sheets:json", args=[gericht.pk]))
    assert saved["Content-Disposition"] == 'attachment; filename="gericht.json"'
    copy = upload(client, saved.content).context["sheet"]
    assert (copy.character.level, copy.character.xp, copy.character.aurums) == (3, 30, 1025)
    assert (copy.character.stats, copy.biography) == (fresh(gericht).character.stats, "Born in Gir.\n\nLeft.")
    assert client.get(reverse("sheets:json", args=[copy.pk])).content == saved.content
