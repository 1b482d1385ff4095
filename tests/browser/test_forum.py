import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sheets.models import Sheet
from tests.browser.checks import agree, assert_sound, follow, open_step, open_tab, press, settle
from tests.characters import ALICIA, GERICHT, gear
from tests.company import award, enlist, log
from tests.forum.posts import read, sample


def copied(page, button):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, button)
    expect(page.get_by_role("button", name="Copied").first).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def submit(page):
    page.locator(".summary-toggle").click()
    press(page, "Submit to the GM")
    press(page, "Submit for approval")
    expect(page.get_by_text("Waiting for the GM")).to_be_visible()


def test_paste_a_post_mend_it_submit_it_and_copy_it_back_out(visit, player, campaign):
    page = visit(player, phone=True)
    page.goto("/build/")
    follow(page, "Paste or upload it")
    post = re.sub(r"(MGT\D+)4", r"\g<1>6", sample("gericht.txt"))
    page.get_by_label("The post").fill(f"{post}\nItems: Short Sword")
    press(page, "Read it into a draft")
    expect(page.get_by_role("alert").filter(has_text="Short Sword")).to_contain_text("Line")
    assert_sound(page, "import")
    page.get_by_label("The post").fill(post)
    press(page, "Read it into a draft")
    expect(page.get_by_text("Nothing is marked as equipped")).to_be_visible()
    expect(page.locator("#headline")).to_contain_text("Take back 2 stat points")
    assert_sound(page, "import-notes")
    press(page, "I have checked these")
    expect(page.get_by_text("Nothing is marked as equipped")).to_be_hidden()
    open_step(page, "Stats")
    page.get_by_role("textbox", name="Might", exact=True).fill("4")
    expect(page.locator("#headline")).to_contain_text("Legal")
    submit(page)

    assert copied(page, "Copy the sheet").startswith("[hider=Gericht]")
    page.get_by_label("Forum for the sheet").select_option("XenForo")
    expect(page.get_by_label("Text of the sheet")).to_have_value(re.compile("SPOILER"))
    page.reload()
    posted = copied(page, "Copy the sheet")
    assert posted.startswith("[SPOILER=Gericht]")
    assert (read(posted).sheet.stats, read(posted).sheet.aurums) == (GERICHT["stats"], 25)


def test_a_veteran_is_uploaded_approved_and_shared(visit, gm, player, campaign):
    page, desk = visit(player, phone=True, dark=True), visit(gm)
    page.goto("/build/import/")
    post = sample("players/veteran.txt").encode()
    page.get_by_label("Or a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": post}
    )
    press(page, "Read it into a draft")
    open_step(page, "Stats")
    page.get_by_role("textbox", name="Aurums").fill("1,500")
    expect(page.locator("#budgets")).to_contain_text("1500")
    assert_sound(page, "veteran-builder")
    submit(page)

    desk.goto(campaign.get_absolute_url())
    follow(desk, "Review")
    expect(desk.get_by_role("region", name="An import")).to_contain_text("Purse: 1,500 Aurums")
    assert_sound(desk, "veteran-review")
    press(desk, "Approve")
    expect(desk.get_by_text("approved as imported")).to_be_visible()

    page.reload()
    press(page, "Make a read-only link")
    link = copied(page, "Copy the link")
    assert_sound(page, "veteran-sheet")
    reader = visit()
    reader.goto(link)
    expect(reader.get_by_text("Level 5")).to_be_visible()
    expect(reader.get_by_role("main").get_by_role("button")).to_have_count(0)
    assert_sound(reader, "shared-sheet")
    press(page, "Revoke the link")
    agree(page)
    expect(page.get_by_text("Not shared")).to_be_visible()
    assert reader.reload().status == 404


def test_a_chapter_a_level_up_and_the_roster_are_copied(visit, gm, player, campaign, chapter, gericht):
    log(gm, chapter, gericht, xp=130)
    page, desk = visit(player, phone=True), visit(gm)
    page.goto(gericht.get_absolute_url())
    assert "Gericht reaches level 2" in copied(page, "Copy the level-up")
    assert_sound(page, "copy-level")
    page.goto(chapter.get_absolute_url())
    assert "130 XP" in copied(page, "Copy the results")
    open_tab(page, "Company")
    assert "[cell]Gericht[/cell][cell]2[/cell][cell]30[/cell]" in copied(page, "Copy the roster")
    assert_sound(page, "copy-roster")

    desk.goto(f"{campaign.get_absolute_url()}manage/")
    press(desk, "Make a read-only link")
    reader = visit(phone=True)
    reader.goto(copied(desk, "Copy the link"))
    assert_sound(reader, "shared-campaign")
    follow(reader, "Gericht")
    expect(reader.get_by_text("Level 2")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_laden_sheet_prints_on_one_page(visit, gm, player, campaign, chapter, paper):
    weapons = gear(
        "Iron Short Sword*", "Bronze Javelin", "Bronze Short Spear", "Bronze Sling", "Bronze Lance"
    )
    sheet = enlist(
        player,
        ALICIA,
        campaign,
        gear=[*weapons, *gear("Leather & Hide*", "Vulnerary (3)", "Torch")],
        traits=[*ALICIA["traits"], "Deep Pockets", "Quick Learner", "Mounted", "Indomitable"],
    )
    log(gm, chapter, sheet, xp=1900)
    Sheet.objects.filter(pk=sheet.pk).update(biography="She guarded caravans on the Zagros road. " * 25)
    page = visit(player, dark=True)
    page.goto(sheet.get_absolute_url())
    settle(page)
    folder = os.environ.get("SCREENSHOTS")
    printed = page.pdf(format=paper, path=folder and Path(folder) / f"sheet-{paper}.pdf")
    assert len(re.findall(rb"/Type /Page\b", printed)) == 1


def test_the_docs_try_a_post(visit):
    page = visit()
    page.goto("/api/v1/docs")
    call = page.locator("form", has_text="Read a forum post")
    call.get_by_role("button", name="Try it").click()
    expect(call.get_by_text("Status 200")).to_be_visible()
    assert json.loads(call.get_by_label("Reply to").input_value())["sheet"]["stats"] == GERICHT["stats"]


def test_the_boxes_on_a_page_change_forum_together_and_any_levels_are_copied(
    visit, gm, player, campaign, gericht
):
    award(gm, campaign, gericht, xp=300)
    page = visit(player, phone=True)
    page.goto(gericht.get_absolute_url())
    page.get_by_label("Forum for the sheet").select_option("Discord")
    expect(page.get_by_label("Forum for the level-ups")).to_have_value("discord")
    assert copied(page, "Copy the level-ups").startswith("### Gericht reaches level 2")
    press(page, "Onward")
    settle(page)
    page.get_by_label("From level").select_option("3")
    assert re.findall(r"reaches level (\d)", copied(page, "Copy the level-ups")) == ["3", "4"]
    page.get_by_label("Forum for the level-ups").select_option("XenForo")
    expect(page.get_by_label("Text of the sheet")).to_have_value(re.compile("SPOILER"))
    expect(page.get_by_label("Text of the level-ups")).to_have_value(re.compile(r"^\[SIZE.*level 3"))
    assert_sound(page, "levels-to-copy")
