"""The main job on a phone with a second of latency, tapping everything twice and losing the line."""

from playwright.sync_api import expect

from akkad.accounts.models import User
from campaigns.models import Review
from sheets.models import Act, Sheet
from tests.browser.checks import follow, settle
from tests.browser.line import Line, tap_twice
from tests.cast import PASSWORD
from tests.company import carrying, fresh


def build_as_a_visitor(page, line):
    page.goto("/build/")
    tap_twice(page, "Start as the swordsman")
    page.get_by_label("Name", exact=True).fill("Naram")
    expect(page.locator("#headline")).to_contain_text("Ready to submit")
    settle(page)

    line.cut()
    page.get_by_label("Biography").fill("Written in a tunnel.")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".summary-toggle").get_by_text("Not saved")).to_be_in_viewport()
    line.mend()
    expect(page.locator("#saved")).to_have_text("Saved")


def sign_up_and_submit(page):
    page.locator(".summary-toggle").click()
    tap_twice(page, "Sign in to submit")
    page.get_by_role("link", name="New here? Sign up").click()
    page.get_by_label("Name").fill("newcomer")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    tap_twice(page, "Sign up", again_after=900)
    tap_twice(page, "Join the campaign")
    tap_twice(page, "Submit for approval")
    expect(page.get_by_text("Naram is with the GM now.")).to_be_visible()


def approve_and_log(page):
    page.goto("/")
    follow(page, "Review")
    tap_twice(page, "Approve")
    follow(page, "Open chapter 1")
    page.get_by_label("Title").fill("The Zagros Road")
    tap_twice(page, "Open the chapter")
    follow(page, "Log results")
    row = page.get_by_role("group", name="Naram")
    row.get_by_label("XP", exact=True).fill("130")
    row.get_by_label("Aurums").fill("300")
    tap_twice(page, "Preview")
    tap_twice(page, "Save the results")
    expect(page.get_by_text("Logged for 1 character.")).to_be_visible()
    tap_twice(page, "Close the chapter")
    settle(page)


def test_the_main_job_is_done_once_however_it_is_tapped(visit, gm, campaign, settings):
    settings.AKKAD_SIGN_UP = "invited"
    player, director = visit(phone=True), visit(gm, phone=True)
    line = Line(player)
    Line(director)

    player.goto(campaign.invitations.get().get_absolute_url())
    build_as_a_visitor(player, line)
    sign_up_and_submit(player)
    newcomer = User.objects.get(username="newcomer")
    [sheet] = Sheet.objects.filter(name="Naram")
    assert (sheet.owner, sheet.biography) == (newcomer, "Written in a tunnel.")
    assert newcomer.sheets.count() == 1

    approve_and_log(director)
    assert list(Review.objects.order_by("pk").values_list("step", flat=True)) == ["submitted", "approved"]
    logged = fresh(sheet).character
    assert (logged.level, logged.xp, campaign.chapters.get().is_open) == (2, 30, False)

    player.goto(f"/sheets/{sheet.pk}/shop/?q=torch")
    packed = carrying(sheet)
    tap_twice(player, "Buy Torch")
    settle(player)
    assert carrying(sheet) == [*packed, "Torch"]
    assert fresh(sheet).character.aurums == logged.aurums - sheet.book.gear["Torch"].cost
    assert Act.objects.filter(sentence__contains="newcomer joins").count() == 1
    for page in (player, director):
        expect(page.locator("#failure")).to_be_hidden()
