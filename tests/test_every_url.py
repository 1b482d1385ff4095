"""Walks every route as each of the cast. A new route fails here until it is given an audience."""

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from sheets.models import Act, Sheet
from sheets.pictures import set_picture
from sheets.sharing import set_shared
from tests.battles.foes import own_foe
from tests.battles.maps import toll_house
from tests.battles.war import begin
from tests.characters import ALICIA, ENHEDU
from tests.company import draft, enlist, fresh, log, once

ANYONE = {"gm", "player", "teammate", "stranger", "visitor"}
SIGNED_IN = ANYONE - {"visitor"}
MEMBERS = SIGNED_IN - {"stranger"}
PLAYER_OR_GM = {"player", "gm"}
PLAYER = {"player"}
GM = {"gm"}
NOBODY = set()

# Routes under /sheets/ are asked about the player's character; those under /campaigns/, about its campaign.
AUDIENCES = {
    "healthz": ANYONE,
    "api:*": ANYONE,
    "api:my_campaigns": SIGNED_IN,
    "api:my_sheets": SIGNED_IN,
    "api:campaign": MEMBERS,
    "api:log": MEMBERS,
    "api:battle": MEMBERS,
    "api:sheet": MEMBERS,
    "accounts:tokens": SIGNED_IN,
    "api:unknown": NOBODY,
    "compendium:*": ANYONE,
    "accounts:sign_in": ANYONE,
    "accounts:sign_up": ANYONE,
    "accounts:sign_out": ANYONE,
    "accounts:password": SIGNED_IN,
    "accounts:email": SIGNED_IN,
    "accounts:forgot": ANYONE,
    "accounts:reset": NOBODY,
    "accounts:demo": NOBODY,
    "sheets:start": ANYONE,
    "sheets:dialect": ANYONE,
    "sheets:json": MEMBERS,
    "sheets:share": PLAYER_OR_GM,
    "sheets:shared": ANYONE,
    "sheets:shared_portrait": ANYONE,
    "sheets:import": ANYONE,
    "sheets:notes_read": PLAYER,
    "sheets:sheet": MEMBERS,
    "sheets:portrait": MEMBERS,
    "sheets:sprite": MEMBERS,
    "sheets:change_sprite": PLAYER,
    "sheets:builder": PLAYER,
    "sheets:duplicate": PLAYER,
    "sheets:discard": PLAYER,
    "sheets:story": PLAYER,
    "sheets:levels_seen": PLAYER,
    "sheets:change_portrait": PLAYER,
    "sheets:equip": PLAYER_OR_GM,
    "sheets:ride": PLAYER_OR_GM,
    "battles:forecast": ANYONE,
    "battles:errands": SIGNED_IN,
    "battles:battle_picture": ANYONE,
    "battles:battles": MEMBERS,
    "battles:battle_panel": MEMBERS,
    "battles:battle": MEMBERS,
    "battles:latest": MEMBERS,
    "battles:history": MEMBERS,
    "battles:step": MEMBERS,
    "battles:unit": MEMBERS,
    "battles:order": PLAYER_OR_GM,
    "battles:start": GM,
    "battles:rewind": GM,
    "battles:change_roll": GM,
    "battles:paste": GM,
    "battles:desk": GM,
    "battles:deadline": GM,
    "battles:view_as": GM,
    "battles:overrule": GM,
    "battles:end": GM,
    "battles:resume": GM,
    "battles:fares": MEMBERS,
    "battles:bestiary": MEMBERS,
    "battles:new_enemy": GM,
    "battles:edit_enemy": GM,
    "battles:retire_enemy": GM,
    "battles:maps": GM,
    "battles:map": GM,
    "battles:map_settings": GM,
    "battles:map_factions": GM,
    "battles:map_text": GM,
    "battles:map_picture": GM,
    "battles:copy_map": GM,
    "battles:discard_map": GM,
    "battles:field": MEMBERS,
    "battles:field_panel": MEMBERS,
    "battles:spar": MEMBERS,
    "battles:field_act": GM,
    "campaigns:home": ANYONE,
    "campaigns:join": ANYONE,
    "campaigns:new": SIGNED_IN,
    "campaigns:campaign": MEMBERS,
    "campaigns:roster": MEMBERS,
    "campaigns:roster_csv": MEMBERS,
    "campaigns:log_csv": MEMBERS,
    "campaigns:share": GM,
    "campaigns:shared": ANYONE,
    "campaigns:shared_sheet": ANYONE,
    "campaigns:shared_portrait": ANYONE,
    "campaigns:members": MEMBERS,
    "campaigns:chapter": MEMBERS,
    "campaigns:log": MEMBERS,
    "campaigns:history": MEMBERS,
    "campaigns:country": MEMBERS,
    "campaigns:country_forces": MEMBERS,
    "campaigns:country_post": MEMBERS,
    "campaigns:country_json": MEMBERS,
    "campaigns:country_edit": MEMBERS,
    "campaigns:country_check": MEMBERS,
    "campaigns:country_submit": MEMBERS,
    "campaigns:country_withdraw": MEMBERS,
    "campaigns:country_use": MEMBERS,
    "campaigns:country_carry": MEMBERS,
    "campaigns:country_exchange": MEMBERS,
    "campaigns:country_command": MEMBERS,
    "campaigns:country_switch": GM,
    "campaigns:country_answer": GM,
    "campaigns:country_rank": GM,
    "campaigns:country_grow": GM,
    "campaigns:country_refresh": GM,
    "campaigns:submit": PLAYER,
    "campaigns:withdraw": PLAYER,
    "campaigns:sent_back": PLAYER,
    "campaigns:review": GM,
    "campaigns:details": GM,
    "campaigns:invite": GM,
    "campaigns:role": GM,
    "campaigns:new_chapter": GM,
    "campaigns:edit_chapter": GM,
    "campaigns:turn_chapter": GM,
    "campaigns:grid": GM,
    "campaigns:undo": GM,
    "campaigns:redo": GM,
    "campaigns:leave": MEMBERS,
    "campaigns:manage": GM,
    "campaigns:award": GM,
    "campaigns:tools": GM,
    "campaigns:correct": GM,
    "campaigns:intermission": MEMBERS,
    "campaigns:finds": GM,
    "campaigns:pick": PLAYER_OR_GM,
    "campaigns:swap": PLAYER_OR_GM,
    "campaigns:grind": PLAYER_OR_GM,
    "campaigns:muse": PLAYER_OR_GM,
    "campaigns:scavenge": PLAYER_OR_GM,
    "campaigns:rules": MEMBERS,
    "campaigns:house_rules": GM,
    "campaigns:new_homebrew": MEMBERS,
    "campaigns:edit_homebrew": GM,
    "campaigns:turn_down": MEMBERS,
    "campaigns:dice": MEMBERS,
    "campaigns:rolls": MEMBERS,
    "campaigns:roll": MEMBERS,
    "portable:restore": SIGNED_IN,
    "portable:account": SIGNED_IN,
    "portable:own_data": SIGNED_IN,
    "portable:claim": NOBODY,
    "portable:*": GM,
    "systems:*": NOBODY,  # in Akkad; tests/systems/pages walks the other games
    "shop:front": MEMBERS,
    "shop:doors": GM,
    "shop:terms": GM,
    "shop:*": PLAYER_OR_GM,
}


def routes(resolver=None, prefix="", namespace="", captured=()):
    for entry in (resolver or get_resolver()).url_patterns:
        path, names = prefix + str(entry.pattern), (*captured, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from routes(entry, path, f"{entry.namespace}:" if entry.namespace else namespace, names)
        else:
            yield namespace + entry.name, path, names


@pytest.fixture
def samples(gm, campaign, country, gericht, chapter):
    """A real value for each name that a route captures."""
    set_picture(gericht, "portrait", b"picture")
    set_picture(gericht, "sprite", b"picture")
    set_shared(gericht, True)
    set_shared(campaign.party, True)
    log(gm, chapter, gericht, xp=900)
    roll = campaign.party.rolls.first()
    fighter = enlist(gericht.owner, ALICIA, campaign, name="Vanguard")
    battle = begin(gm, campaign, fighter)
    return {
        "battle": battle.number,
        "step": 1,
        "unit": fighter.uid,
        "picture": battle.steps.get().token,
        "number": chapter.number,
        "token": campaign.invitations.get().token,
        "sheet_token": fresh(gericht).share_token,
        "campaign_token": fresh(campaign.party).share_token,
        "companion_id": gericht.pk,
        "rest": "nothing",
        "level": 10,
        "campaign": campaign.pk,
        "sheet": gericht.pk,
        "claim_token": "used",
        "seal": roll.seal,
        "ref": roll.ref,
        "map_id": toll_house(campaign).pk,
        "foe_id": own_foe(campaign).pk,
    }


def ask(client, method, url):
    """The answer, and whether anything was written. Whatever was is taken back."""

    def written():
        return Act.objects.count(), list(Sheet.objects.order_by("pk").values())

    with transaction.atomic():
        before = written()
        response = client.post(url, once()) if method == "POST" else client.get(url)
        wrote = written() != before
        transaction.set_rollback(True)
    return response, wrote


def is_turned_away(response):
    return response.status_code in (401, 403, 404) or "/sign-in/" in response.get("Location", "")


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_route_answers_its_audience_and_nobody_else(request, browse, campaign, gericht, samples, who):
    user = None if who == "visitor" else request.getfixturevalue(who)
    wrong = []
    for name, path, captured in routes():
        audience = AUDIENCES[name] if name in AUDIENCES else AUDIENCES[name.split(":")[0] + ":*"]
        values = samples | {"pk": gericht.pk if path.startswith("sheets/") else campaign.pk}
        url = reverse(name, kwargs={key: values[key] for key in captured})
        answers = [ask(browse(user), method, url) for method in ("GET", "POST")]
        answers = [(response, wrote) for response, wrote in answers if response.status_code != 405]
        if who in audience:
            is_right = not all(is_turned_away(response) for response, _ in answers)
        else:
            is_right = all(
                is_turned_away(response) and not wrote and b"Hellions" not in response.content
                for response, wrote in answers
            )
        if not is_right:
            wrong.append((name, [response.status_code for response, _ in answers]))
    assert wrong == []


@pytest.mark.parametrize("who", ["gm", "teammate", "stranger"])
def test_every_page_of_a_draft_is_hidden_from_all_but_its_player(
    request, browse, player, campaign, samples, who
):
    client, values = (
        browse(request.getfixturevalue(who)),
        samples | {"pk": draft(player, ENHEDU, campaign).pk},
    )
    for name, path, captured in routes():
        if path.startswith("sheets/"):
            url = reverse(name, kwargs={key: values[key] for key in captured})
            assert {ask(client, method, url)[0].status_code for method in ("GET", "POST")} <= {404, 405}, name


@pytest.mark.parametrize(
    ("url", "status"), [(f"/campaigns/{10**30}/", 404), ("/compendium/?q=%00", 400), ("/nowhere/", 404)]
)
def test_a_mangled_address_gets_a_page_that_explains(browse, gm, url, status):
    response = browse(gm).get(url)
    assert (response.status_code, "Go to the home page" in response.text) == (status, True)


def test_an_upload_past_the_limit_is_refused_unread(browse, player, gericht):
    url = reverse("sheets:change_portrait", args=[gericht.pk])
    response = browse(player).post(url, CONTENT_LENGTH=str(11 * 2**20), headers={"HX-Request": "true"})
    assert (response.status_code, response.text) == (413, "That is more than 10 MB. Send less.")
