import hashlib
import hmac

import pytest
from playwright.sync_api import expect

from campaigns.chapters import lifecycle
from tests.browser.checks import agree, assert_sound, follow, open_tab, press, settle
from tests.characters import ENHEDU
from tests.company import acting, award, enlist, fresh, log


@pytest.fixture
def enhedu(gm, campaign):
    return enlist(gm, ENHEDU, campaign)


@pytest.fixture
def fought(gm, campaign, chapter, alicia, enhedu, gericht):
    """The wear and the pay of the worked first chapter."""
    for sheet, lost in ((alicia, (2, 1, 0)), (enhedu, (2, 0, 0)), (gericht, (2, 1, 1))):
        wear = {piece.id: amount for piece, amount in zip(sheet.character.gear, lost, strict=True) if amount}
        log(gm, chapter, sheet, wear=wear, aurums=300)
    with acting(gm, campaign) as ledger:
        lifecycle.close_chapter(ledger, 1)


def expect_purse(page, aurums):
    expect(page.locator("#purse")).to_have_text(f"{aurums} Aurums")


def search(page, words, found):
    settle(page)
    page.get_by_label("Search all the gear").fill(words)
    expect(page.locator(".wares > li")).to_have_count(found)


def test_the_first_intermission_comes_to_the_worked_purses(
    visit, gm, player, teammate, campaign, gericht, fought
):
    page = visit(teammate, phone=True)
    page.goto("/")
    follow(page, "See the checklist")
    assert_sound(page, "checklist")
    follow(page, "Mend")
    for piece, amount in (
        ("Alicia's Iron Short Sword", "2"),
        ("Alicia's Leather", "1"),
        ("Gericht's Leather", "1"),
    ):
        page.get_by_label(piece).fill(amount)
    assert_sound(page, "grindstone")
    press(page, "Mend these")
    expect(page.get_by_text("✓ Used")).to_be_visible()
    follow(page, "Shop (Bargain)")
    search(page, "breastplate", 1)
    page.get_by_text("Try it on").click()
    expect(page.locator(".wares .parts")).to_contain_text("AVO")
    assert_sound(page, "buy")
    press(page, "Bargain for Breastplate 145")
    expect_purse(page, 365)
    follow(page, "Sell and repair")
    press(page, "Sell Leather & Hide for 92")
    agree(page)
    expect_purse(page, 457)
    follow(page, "Give and store")
    assert_sound(page, "trade")

    page = visit(gm, dark=True)
    page.goto(campaign.get_absolute_url())
    follow(page, "Shop")
    follow(page, "Enhedu")
    assert_sound(page, "buy")
    page.get_by_label("Theurgy", exact=True).check()
    expect(page.locator(".wares > li")).to_have_count(20)
    press(page, "Buy Ward 300")
    follow(page, "Sell and repair")
    press(page, "Repair Heal for 25")
    expect_purse(page, 55)

    page = visit(player, phone=True)
    page.goto(gericht.get_absolute_url())
    follow(page, "Shop")
    follow(page, "Sell and repair")
    assert_sound(page, "smithy")
    press(page, "Repair all for 55")
    expect_purse(page, 270)
    follow(page, "Checklist")
    follow(page, "Write")
    assert_sound(page, "musing")
    press(page, "Write Bolt")
    agree(page)
    expect(page.get_by_text("Gericht writes a Bolt tome to 6 of 15.")).to_be_visible()


def test_milestones_homebrew_and_a_checked_roll(visit, gm, teammate, campaign, alicia, chapter):
    award(gm, campaign, alicia, xp=900)
    page, desk = visit(teammate, phone=True), visit(gm)
    page.goto(alicia.get_absolute_url())
    follow(page, "Pick the level 5 trait")
    page.get_by_role("radio", name="Mounted Utility").check()
    assert_sound(page, "pick")
    press(page, "Take this trait")
    follow(page, "Choose (Level 10 title)")
    page.get_by_label("New title").fill("Storm Rider")
    page.get_by_role("group", name="Give up a trait").get_by_label("Bargain").check()
    page.get_by_role("radio", name="Hurricane").check()
    assert_sound(page, "swap")
    press(page, "Take the title")
    expect(page.get_by_text("takes the title “Storm Rider” and swaps Bargain for Hurricane")).to_be_visible()

    desk.goto(chapter.get_absolute_url())
    press(desk, "Close the chapter")
    press(desk, "Reopen")
    expect(desk.get_by_role("link", name="Resolve a fight")).to_be_visible()
    press(desk, "Close the chapter")
    open_tab(desk, "Camp", "Rules")
    follow(desk, "New weapon")
    desk.get_by_label("Name").fill("Khopesh")
    desk.get_by_label("Cost").fill("200")
    assert_sound(desk, "homebrew")
    press(desk, "Add it to the campaign")
    expect(desk.get_by_role("region", name="Homebrew")).to_contain_text("Khopesh")
    assert_sound(desk, "rules")

    follow(page, "Shop")
    search(page, "khopesh", 1)
    press(page, "Buy Khopesh")
    expect_purse(page, 10)

    open_tab(page, "Camp", "Dice")
    press(page, "Roll for all to see")
    expect(page.get_by_role("region", name="Roll at the table")).to_contain_text("teammate rolls 2d6+1")
    assert_sound(page, "dice")
    page.get_by_role("link", name="Up to the close of chapter 1").last.click()
    expect(page.get_by_text("all 63 rolls follow from it")).to_be_visible()
    follow(page, "Alicia: level 2, VIT")
    secret, key, seal = (page.locator(f"#{part}").inner_text() for part in ("secret", "key", "seal"))
    assert hashlib.sha256(secret.encode()).hexdigest() == seal
    by_hand = int(hmac.new(secret.encode(), key.encode(), "sha256").hexdigest(), 16) % 100 + 1
    assert by_hand == fresh(alicia).character.level_ups[0].dice[0]
    assert_sound(page, "roll")


@pytest.mark.parametrize(
    "path",
    [
        "manage/",
        "award/",
        "members/",
        "rules/house/",
        "shop/terms/",
        "log/",
        "roster/",
        "@tools/",
        "@correct/",
    ],
)
def test_the_gms_pages_are_sound_on_a_phone(visit, gm, campaign, gericht, intermission, path):
    award(gm, campaign, gericht, xp=130)
    page = visit(gm, phone=True, dark=True)
    page.goto(f"{(gericht if path[0] == '@' else campaign).get_absolute_url()}{path.lstrip('@')}")
    assert_sound(page, path.strip("@/").replace("/", "-"))
