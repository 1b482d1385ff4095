import re

import pytest
from playwright.sync_api import expect

from campaigns.members import membership
from campaigns.models import Invitation
from sheets.models import Sheet
from tests.browser.checks import agree, assert_sound, open_tab, settle


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    settle(page)


def roll_an_exile(campaign, country):
    """Stored rolls are reused, so these stand in for the dice: Plains, Exile and Harbor."""
    for number, faces in enumerate([(1, 1, 4), (3, 4, 5), (5, 1, 3)], 1):
        for die, face in zip(("category", "half", "row"), faces, strict=True):
            purpose = f"characteristic {number}/{die}"
            campaign.party.rolls.create(scope=f"sheet {country.uid}", purpose=purpose, sides=6, result=face)


@pytest.mark.parametrize("phone", [True, False])
def test_a_company_founds_a_country_and_rules_it(visit, gm, player, campaign, phone):
    gms, page = visit(gm, phone), visit(player, phone, dark=not phone)
    gms.goto(campaign.get_absolute_url())
    follow(gms, "Manage")
    follow(gms, "Country rules")
    gms.get_by_label("Peer rank").select_option("Baron")
    assert_sound(gms, "country-switch")
    press(gms, "Switch the country rules on")
    expect(gms.get_by_text("Not founded yet")).to_be_visible()
    roll_an_exile(campaign, campaign.party.sheets.country())

    page.goto(campaign.get_absolute_url())
    open_tab(page, "Company", "Country")
    follow(page, "Work on the country")
    page.get_by_label("Name of the country").fill("Altirk")
    page.get_by_label("Ruling Lord").fill("Theo")
    press(page, "Roll 3 characteristics")
    agree(page)
    page.get_by_label("Exile, choice 1").select_option("Food")
    page.get_by_label("Exile, choice 2").select_option("Technology")
    page.get_by_label("Free points in Horses", exact=True).fill("4")
    page.get_by_label("Symbol of Trust").select_option("2")
    page.get_by_label("Resource Exchange").select_option("1")
    page.get_by_label("Elite Forces", exact=True).first.select_option("1")
    page.get_by_label("Level 2 Cavalry").check()
    press(page, "More Healing Potion")
    expect(page.locator("#headline")).to_contain_text("Healing Potion needs Artifact Possession 1")
    page.get_by_label("Artifact Possession").select_option("1")
    expect(page.locator("#budgets")).to_contain_text("2,400")  # 5,000 - 1,000 - 3 x 500 - 100
    expect(page.locator("#headline")).to_contain_text("Not saved")
    expect(page.locator("#effect-symbol-of-trust")).to_contain_text("each scenario: 2")
    assert_sound(page, "country-edit")
    press(page, "Save")
    expect(page.locator("#headline .tag")).to_have_text("Saved")
    if phone:
        page.locator(".summary-toggle").click()
    press(page, "Submit to the GM")
    expect(page.get_by_role("heading", name="Waiting for the GM")).to_be_visible()

    gms.reload()
    assert_sound(gms, "country-review")
    press(gms, "Approve")
    expect(gms.get_by_role("status")).to_contain_text("Altirk is founded under Theo.")
    assert_sound(gms, "country-gm")

    page.reload()
    expect(page.locator("#resource-horses b")).to_have_text("7")  # 1 + 2 for Plains + 4 free
    page.get_by_text("Hand over").click()
    page.get_by_label("Carrier").fill("Siluca")
    press(page, "Give")
    press(page, "Use Healing Potion")
    agree(page)
    expect(page.get_by_role("button", name="Use Healing Potion")).to_be_disabled()
    assert_sound(page, "country-sheet")
    follow(page, "Forces")
    cavalry = page.locator("#level-2-cavalry")
    militia = page.locator("#level-1-militia").get_by_label("Leader")
    militia.fill("Lassic")
    cavalry.get_by_label("Leader").fill("Theo")
    cavalry.get_by_role("button", name="Use Mounted Charge").click()
    expect(cavalry).to_contain_text("Morale 4 of 6")
    expect(cavalry.get_by_label("Morale")).to_have_value("4")
    expect(militia).to_have_value("Lassic")
    assert_sound(page, "country-forces")
    follow(page, "Post")
    page.get_by_label("Forum for the country").select_option("Discord")
    expect(page.get_by_label("Text of the country")).to_have_value(re.compile(r"\*\*Lord\*\*: Theo"))
    page.context.grant_permissions(["clipboard-write"])
    press(page, "Copy the country")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert_sound(page, "country-post")


def fill(page, **boxes):
    for label, value in boxes.items():
        page.get_by_label(re.compile(rf"^\s*{label.replace('_', ' ')}\s*\*?\s*$")).last.fill(str(value))


def start_building(gms, page, player, game):
    """The GM founds a campaign of this game, and the player names a draft for it."""
    gms.goto("/campaigns/new/")
    fill(gms, Name="The Long Watch")
    gms.get_by_label(game).check()
    assert_sound(gms, "found")
    press(gms, "Start the campaign")
    expect(gms.get_by_role("heading", name="Invite players")).to_be_visible()
    expect(gms.get_by_role("link", name="Shop")).to_have_count(0)
    membership.join(player, Invitation.objects.get())
    page.goto(gms.url)
    follow(page, "Build a character")
    assert_sound(page, f"{game}-start")
    press(page, "Start from scratch")
    expect(page.get_by_role("heading", name="Character builder")).to_be_visible()
    fill(page, Name="Rukia")


def approve_and_log(gms, page, game, sentence, **results):
    """Leaves the player on the sheet."""
    expect(page.locator("#verdict")).to_contain_text("Every rule is met.")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert_sound(page, f"{game}-builder")
    if page.locator(".summary-toggle").is_visible():
        page.locator(".summary-toggle").click()
    press(page, "Submit to the GM")
    press(page, "Submit for approval")
    expect(page.get_by_text("Rukia is with the GM now.")).to_be_visible()
    gms.reload()
    follow(gms, "Review")
    assert_sound(gms, f"{game}-review")
    press(gms, "Approve")
    follow(gms, "Open chapter 1")
    fill(gms, Title="First Blood")
    gms.locator("form.tablet button").click()
    follow(gms, "Log results")
    fill(gms, **results)
    press(gms, "Preview")
    expect(gms.locator("#preview")).to_contain_text(sentence)
    assert_sound(gms, f"{game}-grid")
    press(gms, "Save the results")
    expect(gms.get_by_text("Logged for 1 character.")).to_be_visible()
    open_tab(gms, "Company")
    assert_sound(gms, f"{game}-roster")
    page.reload()
    expect(page.get_by_text(sentence)).to_be_visible()
    assert_sound(page, f"{game}-sheet")


def choose(page, name):
    """A phone folds a long list of things to do."""
    if page.locator(".option-fold:not([open]) > summary").is_visible():
        page.get_by_text("Do something else").click()
    follow(page, name)


def open_roller(page):
    page.get_by_role("link", name="Roll", exact=True).click()
    expect(page.get_by_role("heading", name="Roll for Rukia")).to_be_visible()


@pytest.mark.parametrize("phone", [True, False])
def test_kidou_from_founding_to_a_dodge(visit, gm, player, phone):
    gms, page = visit(gm, phone), visit(player, phone, dark=not phone)
    start_building(gms, page, player, "Kidou")
    fill(page, Strength=8, Endurance=7, Mind=5, Evade=1)
    press(page, "Add to spells and abilities")
    page.keyboard.type("Bind")
    fill(page, LP_cost=2)
    expect(page.locator("#verdict")).to_contain_text("Take back 2 level points")
    fill(page, Strength=6)
    approve_and_log(gms, page, "Kidou", "Rukia gains 130 EXP and reaches level 2.", EXP=130)
    expect(page.get_by_role("region", name="Spells and abilities")).to_contain_text("Bind")

    follow(page, "Spend points")
    follow(page, "Raise a skill")
    page.get_by_role("combobox", name="Skill").select_option("Evade")
    expect(page.locator("#foresight")).to_contain_text("raise Evade to 2")
    assert_sound(page, "Kidou-spend")
    press(page, "Save the change")
    follow(page, "Rukia")
    open_roller(page)
    expect(page.locator("#foresight")).to_contain_text(re.compile(r"Dodge \+2\s+9%"))  # 30% of 30%
    expect(page.locator(".meter.hp:visible").first).to_be_in_viewport()
    expect(page.get_by_role("link", name="Take wounds")).to_be_visible(visible=not phone)
    assert_sound(page, "Kidou-roll")
    press(page, "Roll for all to see")
    expect(page.get_by_role("region", name="Latest")).to_contain_text("Rukia, Dodge: Dodge +")
    expect(page.locator("#foresight")).to_contain_text("once a turn")

    follow(gms, "Rukia")
    follow(gms, "GM's tools")
    assert_sound(gms, "Kidou-tools")
    follow(gms, "Give an award")
    fill(gms, EXP=15)
    gms.get_by_label("Keep it private").check()
    assert_sound(gms, "Kidou-award")
    press(gms, "Give the award")
    open_tab(gms, "Company")
    follow(gms, "Rukia")
    expect(gms.get_by_role("region", name="In private")).to_contain_text("Rukia gains 15 EXP.")
    follow(gms, "GM's tools")
    follow(gms, "Correct the sheet")
    assert_sound(gms, "Kidou-correct")
    gms.get_by_role("button", name="Remove").click()
    fill(gms, Reason="Never learned.")
    press(gms, "Save the correction")
    expect(gms.get_by_text(re.compile("^Spells and abilities, removed: Bind"))).to_be_visible()


@pytest.mark.parametrize("phone", [True, False])
def test_roll_under_from_founding_to_a_spell(visit, gm, player, phone):
    gms, page = visit(gm, phone), visit(player, phone, dark=not phone)
    start_building(gms, page, player, "Roll-under")
    fill(page, Body=4, Combat=3, Mind=6, Spirit=5, Luck=2, Max_HP=20, Max_mana=12)
    approve_and_log(
        gms, page, "Roll-under", "Rukia loses 5 HP (15/20); earns 1 luck roll.", HP=-5, Victories=1
    )
    sheet = Sheet.objects.get(name="Rukia")
    sheet.party.rolls.create(scope=f"sheet {sheet.uid} roll 1", purpose="spell", sides=12, result=4)
    open_roller(page)
    choose(page, "Spell")
    fill(page, Extra_mana=2)
    expect(page.locator("#foresight")).to_contain_text("5 mana")
    press(page, "Roll for all to see")
    expect(page.get_by_role("region", name="Latest")).to_contain_text(
        "Rukia, Spell: Success (41.7% likely) for 9 damage."
    )
    expect(page.get_by_role("region", name="Numbers")).to_contain_text("7/12")
    assert_sound(page, "Roll-under-roll")


@pytest.mark.parametrize("phone", [True, False])
def test_highrealm_from_founding_to_an_attack(visit, gm, player, phone):
    gms, page = visit(gm, phone), visit(player, phone, dark=not phone)
    start_building(gms, page, player, "Highrealm")
    fill(page, Initiative=10, Movement=5, Stamina=100, Strength=12, Skill=10, Mobility=9, Race="Giants")
    press(page, "Add to classes")
    page.keyboard.type("Knight")
    press(page, "Add to equipment and abilities")
    page.keyboard.type("Maul")
    fill(page, Physical_attack=6, Defense="1d6")
    defense = page.locator(".entry-row").last.get_by_label("Defense", exact=True)
    expect(defense).to_have_attribute("aria-invalid", "true")
    assert_sound(page, "Highrealm-unread")
    defense.fill("0")
    expect(page.locator(".is-invalid")).to_have_count(0)
    approve_and_log(gms, page, "Highrealm", "Rukia gains 10 XP and reaches level 2.", XP=10)

    open_tab(gms, "Battle")
    press(gms, "Send them in")
    settle(gms)
    fill(gms, Name="Ogre", Health_Points=60, Initiative=4, Movement=3, Stamina=50, Accuracy=9, Dodge=10)
    assert_sound(gms, "Highrealm-join")
    press(gms, "Call the first turn")
    expect(gms.get_by_role("heading", name="Round 1")).to_be_visible()
    press(gms, "Add a combatant")
    expect(gms.locator(".combatant")).to_have_count(2)
    battle = Sheet.objects.tracker()
    for purpose, sides, face in (("hit", 20, 15), ("damage", 10, 4)):
        battle.party.rolls.create(
            scope=f"sheet {battle.uid}", purpose=f"attack 1/{purpose}", sides=sides, result=face
        )
    follow(page, "The Long Watch")
    open_tab(page, "Battle")
    choose(page, "Attack")
    expect(page.locator("#foresight")).to_contain_text("The odds")
    assert_sound(page, "Highrealm-attack")
    press(page, "Attack Ogre")
    expect(page.locator(".combatant", has_text="Ogre")).to_contain_text("18/60")  # 12 + 20 + 6 + 4 damage
    press(page, "End Rukia's turn")
    expect(page.locator(".combatant[aria-current]")).to_contain_text("Ogre")
    expect(page.locator("#foresight")).to_contain_text("It is Ogre's turn.")

    choose(gms, "Set battlefield states")
    gms.get_by_label("Guard").select_option("Cautious")
    press(gms, "Set battlefield states")
    expect(gms.get_by_role("region", name="Latest")).to_contain_text("Rukia is cautious and awake.")
    gms.get_by_role("combobox", name="Combatant").select_option("Ogre")
    expect(gms.get_by_label("Guard")).to_have_value("Alert")
    gms.get_by_text("Numbers of Ogre").click()
    assert_sound(gms, "Highrealm-states")
    gms.goto(f"/sheets/{Sheet.objects.get(name='Rukia').pk}/change/?do=grant")
    follow(gms, "Maul")
    expect(gms.get_by_label("Physical attack")).to_have_value("6")
    assert_sound(gms, "Highrealm-item")
