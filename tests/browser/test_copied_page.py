"""Select all on a sheet's page, copy, and the reader gives the same sheet."""

import json

from playwright.sync_api import expect

from sheets.forum.sheet import sheet_json
from sheets.models import Sheet
from sheets.prose.literal import as_prose, for_programs
from tests.browser.checks import press, settle
from tests.characters import ALICIA, gear
from tests.company import enlist, fresh, log
from tests.forum.posts import meaning, read

STORY = "She guarded caravans.\n\nTraits: Miracle, some say.\n- VIT 3"


def all_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    settle(page)
    page.keyboard.press("Control+a")
    page.keyboard.press("Control+c")
    return page.evaluate("navigator.clipboard.readText()")


def assert_reads_as(text, sheet):
    reading, sheet = read(text), fresh(sheet)
    assert meaning(reading.sheet) == meaning(json.loads(sheet_json(sheet)))
    assert (reading.title, reading.biography) == (sheet.title, for_programs(sheet.biography)[0])
    assert [note for note in reading.notes if "copy of a sheet's page" not in note] == []


def test_text_copied_from_a_sheets_page_reads_as_that_sheet(visit, gm, player, campaign, chapter, gericht):
    worn = {"name": "Bronze Javelin", "condition": 7}
    veteran = enlist(
        player,
        ALICIA,
        campaign,
        gear=[worn, *gear("Bronze Javelin*", "Leather & Hide*", "Vulnerary (3)", "Heal")],
        traits=["Indomitable", "Rally (SPD)", "Mounted"],
    )
    log(gm, chapter, veteran, xp=440)
    Sheet.objects.filter(pk=veteran.pk).update(title="the Bold", biography=as_prose(STORY))
    page = visit(player)
    page.goto(gericht.get_absolute_url())
    assert_reads_as(all_copied(page), gericht)

    page.goto(veteran.get_absolute_url())
    press(page, "Dismount")
    expect(page.get_by_text("On foot", exact=True)).to_be_visible()
    assert_reads_as(all_copied(page), veteran)
    assert_reads_as(page.locator("main").inner_text(), veteran)

    visitor = visit(phone=True)
    press(page, "Make a read-only link")
    press(page, "Copy the link")
    expect(page.get_by_role("button", name="Copied").first).to_be_visible()
    visitor.goto(page.evaluate("navigator.clipboard.readText()"))
    assert_reads_as(all_copied(visitor), veteran)
