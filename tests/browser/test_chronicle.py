"""A short chapter is played, and read back by a player and by a stranger."""

from playwright.sync_api import expect

from campaigns.models import Chapter
from sheets.sharing import set_shared
from tests.battles.war import desk, give, rule, to, url
from tests.browser.checks import assert_sound, follow, press, settle
from tests.chronicle.saga import address, done, fight, write
from tests.company import fresh, log
from tests.company import press as send

OPENING = """The tin road ends at the river, and the river belongs to whoever holds the ford. For three \
summers that has been a man with a *very* large axe.

> No one crosses for nothing.

The Hellions have nothing. ||They also have a sorcerer.||"""


def test_a_chapter_is_played_and_read_back(
    visit, browse, gm, player, teammate, campaign, chapter, gericht, alicia
):
    director = browse(gm)
    Chapter.objects.update(summary=OPENING)
    battle = fight(director, browse(player), gm, campaign, gericht, alicia)
    done(desk(director, battle))
    done(
        send(director, url(battle, "rounds/1/narration/"), text="Mist lies on the water, and the frogs stop.")
    )
    wading = "Alicia wades in to the knee, shield high. She has paid tolls before, and never liked it."
    done(give(browse(teammate), battle, alicia, to("B-3"), prose=wading))
    done(desk(director, battle))
    done(rule(director, battle, "end/"))
    log(gm, chapter, alicia, xp=200)
    log(gm, chapter, gericht, died=True)
    write(director, campaign, "note", "battle 1 round 1", "The keeper has a brother.")
    set_shared(campaign.party, True)

    desk_page = visit(gm)
    desk_page.goto(address(campaign, "1/?edit"))
    desk_page.locator(".editable", has_text="Alicia reaches level").get_by_role("button", name="Hide").click()
    expect(desk_page.get_by_role("button", name="Show")).to_be_visible()
    assert_sound(desk_page, "chronicle-editing")
    follow(desk_page, "Write the epilogue")
    desk_page.get_by_label("Epilogue").fill("They cross at [b]dawn[/b].")
    desk_page.get_by_text("Preview and formatting").click()
    expect(desk_page.locator("[data-preview] strong")).to_have_text("dawn")
    assert_sound(desk_page, "chronicle-epilogue")
    press(desk_page, "Save")
    expect(desk_page.locator(".epilogue strong")).to_have_text("dawn")

    reader = visit(player, phone=True)
    reader.goto(address(campaign, ""))
    assert_sound(reader, "chronicle-contents")
    follow(reader, "The Zagros Road")
    expect(reader.get_by_text("Toll Keeper falls to Gericht.")).to_be_visible()
    assert_sound(reader, "chronicle")
    follow(reader, "Mend")
    settle(reader)
    reader.get_by_label("The words").fill("*Burn*, he whispers.")
    press(reader, "Save")
    expect(reader.locator(".voice", has_text="Gericht")).to_contain_text("Burn, he whispers.")
    reader.goto(f"/sheets/{gericht.pk}/record/")
    expect(reader.get_by_role("link", name="Build a new character")).to_be_visible()
    assert_sound(reader, "record")

    stranger, link = visit(), f"/shared/campaign/{fresh(campaign.party).share_token}/"
    assert browse().get(f"{link}chronicle/1/").status_code == 404
    desk_page.goto(address(campaign, ""))
    press(desk_page, "Open it to the link")
    expect(desk_page.get_by_role("button", name="Keep it to the company")).to_be_visible()
    stranger.emulate_media(color_scheme="dark")
    stranger.goto(link)
    follow(stranger, "Read the chronicle")
    follow(stranger, "The Zagros Road")
    for said in ("Burn, he whispers.", "Ten Aurums, each.", "They cross at dawn."):
        expect(stranger.locator(".saga")).to_contain_text(said)
    for secret in ("Lurker", "cannot see me", "brother", "Alicia reaches level"):
        assert secret not in stranger.content()
    assert_sound(stranger, "chronicle-shared")
