"""A site that holds every kind of thing. It is played through released addresses and form fields."""

import json
import os
import re
from datetime import date, timedelta
from io import BytesIO
from unittest.mock import patch
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings
from django.urls import reverse
from PIL import Image

from akkad.background.queue import run_due
from akkad.rules.battle.map_text import EXAMPLE
from akkad.rules.house_rules import HouseRules
from sheets.models import Sheet
from tests.battles.gate import GATE, LILIT, recruit, win
from tests.battles.playtests import finish
from tests.battles.test_bestiary import SCORPION
from tests.battles.war import ROAD, attack, begin, desk, give, load_dice, rule, to
from tests.campaigns.test_country import TRUSTED, put
from tests.campaigns.test_house_rules import KHOPESH
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.company import draft, enlist, fresh, once, press, seat
from tests.forum.posts import sample
from tests.open_form import OpenForm
from tests.sheets.test_sprites import KING
from tests.stand_ins.discord import Discord
from tests.stand_ins.push import Device
from tests.systems.pages.tables import found, set_table
from tests.systems.pages.test_tracker_page import OGRE, command, muster

FOGGY_ROAD = f"""{ROAD}Fog: 3
Enemy C-12: Archer, hold, called Sniper
Enemy C-10: Scorpion Man, charge, round 3
"""


def done(response):
    assert response.status_code in (200, 302), response.text[:300]
    return response


def picture(side, colour):
    file = BytesIO()
    Image.new("RGB", (side, side), colour).save(file, "PNG")
    return SimpleUploadedFile("me.png", file.getvalue())


class Group:
    """A campaign of Akkad, with three characters in play."""

    def __init__(self, name, browse, gm, player, teammate):
        self.users, self.campaign = (gm, player, teammate), found(gm, "akkad", player, teammate)
        self.gm, self.player, self.teammate = map(browse, self.users)
        self.direct("details/", name=name, description="On the tin road.", thread_url="example.org/t/1")
        self.gericht = enlist(player, GERICHT, self.campaign)
        self.alicia = enlist(teammate, ALICIA, self.campaign)
        self.enhedu = enlist(teammate, ENHEDU, self.campaign)

    @property
    def last(self):
        return self.campaign.party.acts.latest("pk")

    def url(self, rest):
        return f"/campaigns/{self.campaign.pk}/{rest}"

    def direct(self, rest, **fields):
        return done(press(self.gm, self.url(rest), **fields))

    def on(self, sheet, rest, by=None, **fields):
        return done(press(by or self.gm, f"/sheets/{sheet.pk}/{rest}", **fields))

    def grid(self, number, cells):
        preview = self.direct(f"chapters/{number}/grid/", **cells).text
        self.direct(f"chapters/{number}/grid/", save=re.search(r'"save" value="(\w+)"', preview)[1], **cells)

    def undo_last(self):
        self.direct("log/undo/", act=(act := self.last).pk)
        return act


def _choose_notices(group):
    quiet = {"quiet_from": "22:00", "quiet_until": "07:30"}
    done(press(group.player, "/notices/settings/", time_zone="Asia/Baghdad", **quiet))
    done(press(group.player, group.url("discord/"), snowflake="100000000000000001"))
    # The host is accepted only while it is saved, so no site that holds the address can ever call it.
    browser = Device("https://push.invalid/send/nobody", site_key="")
    with override_settings(AKKAD_NOTICE_HOSTS=["push.invalid"]):
        done(press(group.player, "/notices/push/", subscription=json.dumps(browser.subscription)))
    with override_settings(AKKAD_SENDS_MAIL=True):
        done(press(group.player, "/notices/mail/", address="player@example.invalid", digest_hour=8))
    assert group.users[1].outlets.count() == 2


def _make_rules(group):
    by_book = {name: value for name, value in vars(HouseRules()).items() if value}
    group.direct("rules/house/", **by_book | {"sell_rate": 60})
    group.direct("rules/homebrew/new/?kind=weapon", **KHOPESH)
    group.direct("rules/homebrew/new/?kind=trait", name="Bronze Skin", section="battle", DEF="+2")
    proposed = KHOPESH | {"name": "Sickle"}
    done(press(group.player, group.url("rules/homebrew/new/?kind=weapon"), **proposed))
    group.direct("shop/terms/", **{"price:Torch": "10", "left:Torch": "2"})
    group.direct("intermission/finds/", aurums=7, equipment="Whip", consumable="Torch")
    group.direct("bestiary/new/", **SCORPION, drops="vulnerary", monster="on", defense=2)
    group.direct("bestiary/face/?name=Bandit", portrait=picture(40, "maroon"))
    group.direct("bestiary/face/?name=Bandit", **KING)
    group.direct("bestiary/face/?name=Archer", sprite=picture(16, "teal"))
    group.direct("maps/", height=12, width=12, text=EXAMPLE)
    group.direct(f"maps/{group.campaign.maps.get().pk}/", tool="lake", tiles="A-2")
    group.direct(f"maps/{group.campaign.maps.get().pk}/", tool="road", tiles="B-1 to B-3")
    group.direct(f"maps/{group.campaign.maps.get().pk}/picture/change/", picture=picture(96, "olive"))


def _dress(group):
    gericht, player = group.gericht, group.player
    group.on(gericht, "portrait/", player, portrait=picture(40, "navy"))
    group.on(gericht, "sprite/", player, sprite=picture(16, "gold"))
    group.on(group.alicia, "sprite/", group.teammate, **KING)
    story = {"name": "Gericht", "title": "Scribe", "biography": "Línea «uno» *of* [b]clay[/b]\n\n𒀭 <3"}
    group.on(gericht, "story/", player, **story)
    group.on(gericht, "share/", player)
    group.direct("share/")
    group.direct("chronicle/publish/", open="1")


def _spend_an_intermission(group):
    gericht, alicia, enhedu = group.gericht, group.alicia, group.enhedu
    sword, store = alicia.character.gear[0].id, group.campaign.party.sheets.get(name="The company store")
    group.direct("award/", to=enhedu.pk, aurums=700, note="A ransom.")
    group.on(enhedu, "shop/trade/", group.teammate, to=store.pk, aurums=30)
    group.on(alicia, "shop/trade/", group.teammate, to=store.pk, piece=alicia.character.gear[2].id)
    group.on(gericht, "shop/", group.player, buy="10:Torch")
    group.on(alicia, "shop/", group.teammate, bargain="145:Breastplate")
    group.on(alicia, "grindstone/", group.teammate, **{f"mend-{sword}": 3})
    group.on(gericht, "musing/", group.player, spell="Bolt")
    group.on(gericht, "pick/5/", group.player, trait="Rally", stat="SPD")
    group.on(gericht, "swap/10/", group.player, title="Sage")
    group.on(gericht, "equip/", group.player, equip=gericht.character.gear[1].id)
    group.on(alicia, "tools/", version=fresh(alicia).version, level=2, reason="An empty level.")
    group.direct("dice/", formula="2d6+1", purpose="Haggling")
    group.direct("award/", to=alicia.pk, xp=10)
    group.direct("log/redo/", act=group.undo_last().pk)
    group.direct("award/", to=alicia.pk, xp=55, note="Taken back with its purchase.")
    award = group.last
    group.on(alicia, "shop/", group.teammate, buy="20:Khopesh")
    group.direct("log/undo/", act=[award.pk, group.last.pk])


def _rebuild(group):
    """One is approved, and another is open."""
    group.on(group.enhedu, "tools/", rebuild="1")
    rebuild = Sheet.objects.get(rebuilds=group.enhedu)
    group.on(rebuild, "submit/", group.teammate, campaign=group.campaign.pk)
    group.on(rebuild, "review/", version=fresh(rebuild).version, approve="1")
    group.on(group.alicia, "tools/", rebuild="1")


def _apply(group):
    """Sheets that are dead, benched, waiting, sent back and private."""
    _, player, teammate = group.users
    for name, status in (("Naram", "dead"), ("Shala", "benched")):
        group.on(enlist(player, ALICIA, group.campaign, name=name), "tools/", status=status)
    group.on(Sheet.objects.get(name="Naram"), "last-words/", group.player, text="Keep the *tin* dry.")
    group.direct("chronicle/1/gloss/?kind=passage&place=epilogue", text="The pass is open.")
    group.direct("chronicle/1/gloss/?kind=note&place=opening", text="One bandit got away.")
    group.direct("chronicle/1/hide/", hide=f"act {group.last.pk}")
    waiting, returned = (draft(teammate, GERICHT, group.campaign, name=name) for name in ("Ilu", "Tamar"))
    for sheet in (waiting, returned):
        group.on(sheet, "submit/", group.teammate, campaign=group.campaign.pk, comment="Ready.")
    group.on(returned, "review/", version=fresh(returned).version, comment="Give her a past.")
    done(press(group.player, "/build/import/", post=sample("players/veteran.txt")))


def _found_a_country(group):
    group.direct("country/switch/", rank="Baron")
    row = group.campaign.party.sheets.get(name="The country")
    put(row, TRUSTED)
    row.changes.update(after=fresh(row).snapshot)
    group.direct("country/use/", name="Symbol of Trust")
    group.direct("country/use/", name="Mana Potion", carrier="Theo")


def _fight_without_a_map(group, number):
    def act(do, **fields):
        group.direct(f"chapters/{number}/field/act/", do=do, **fields)

    act("enemies", **{"enemies-enemy": "bandit", "enemies-how_many": 2})
    act("attack", **{"a-who": group.alicia.uid, "d-who": "enemy-1"})
    act("enemy phase")
    act("vit", **{"vit-unit": group.enhedu.uid, "vit-vit": 5})


def between_battles(*cast):
    group = Group("The Hellions of Gir", *cast)
    gericht, alicia = group.gericht, group.alicia
    _choose_notices(group)
    _make_rules(group)
    _dress(group)
    group.direct("chapters/new/", title="The Zagros Road", summary="Bandits close the pass.")
    cells = {"all-xp": 130, "all-aurums": 300, f"{gericht.pk}-xp": 950, f"{alicia.pk}-note": "Held the ford."}
    group.grid(1, cells | {f"{alicia.pk}-wear-{alicia.character.gear[0].id}": 8})
    group.direct("chapters/1/turn/", to="close")
    _spend_an_intermission(group)
    _rebuild(group)
    _apply(group)
    group.direct("chapters/new/", title="Reeds and Ashes")
    _found_a_country(group)
    _fight_without_a_map(group, 2)


def _keep_pace(group, battle):
    group.direct("pace/rhythm/", kind="days", days=[1, 4], at="20:00", zone="Europe/Berlin", at_deadline="on")
    group.direct("pace/standing-orders/", **{f"sheet-{group.enhedu.pk}": f"follow {group.alicia.pk}"})
    deputy = seat(group.users[1], group.campaign).pk
    done(
        press(group.teammate, group.url("pace/away/"), until=date.today() + timedelta(days=9), deputy=deputy)
    )
    done(rule(group.gm, battle, "rounds/1/narration/", text="Fog lies on the road."))
    done(rule(group.gm, battle, "watch-link/"))


def _post_to_discord(group):
    """Only while it is posted to is the stand-in's host accepted, so no later site can call it."""
    with (
        Discord() as discord,
        override_settings(AKKAD_NOTICE_HOSTS=[discord.host]),
        patch.dict(os.environ, SSL_CERT_FILE=discord.environment["SSL_CERT_FILE"]),
    ):
        group.direct("discord/webhook/", address=discord.url)
        run_due()


def in_battle(*cast):
    """One battle has ended. The next is in round 2 and in fog, after a rewind, with an order waiting."""
    group = Group("The Ferrymen", *cast)
    gm, gericht, alicia = group.users[0], group.gericht, group.alicia
    group.direct("bestiary/new/", **SCORPION)
    group.direct("chapters/new/", title="The Toll Bridge")
    for text in (ROAD, FOGGY_ROAD):
        battle = begin(gm, group.campaign, alicia, gericht, text=text)
        load_dice(battle, gericht.uid)
        done(give(group.player, battle, gericht, to("B-3"), attack(gericht, "e1", 1), prose="Burn."))
        done(desk(group.gm, battle))
        if text == ROAD:
            done(rule(group.gm, battle, "end/"))
    done(rule(group.gm, battle, "steps/1/rewind/"))
    for foe in ("e1", "e2"):
        load_dice(battle, foe, hit=100)
    for _ in range(2):
        done(desk(group.gm, battle))
    done(rule(group.gm, battle, "overrule/?kind=vit", unit=alicia.uid, vit=11))
    terms = {"after": gericht.uid, "assumes": ("e1",), "fallback": (to("B-1"),)}
    done(give(group.teammate, battle, alicia, to("A-2"), **terms, prose="She edges on."))
    done(press(group.player, f"{battle.get_absolute_url()}talk/say/", remark="@Alicia hold A-2."))
    _post_to_discord(group)
    _keep_pace(group, battle)
    OpenForm(group.player, f"{battle.get_absolute_url()}replay/?after=1", "stamp").send()


def in_a_scenario(*cast):
    """One is won, with a recruit kept. In the next a player orders a recruit, and a character came late."""
    group = Group("The Salt Company", *cast)
    (gm, player, _), gericht, alicia = group.users, group.gericht, group.alicia
    group.direct("chapters/new/", title="The Salt Gate")
    group.direct("maps/", height=3, width=12, text=GATE)
    scenario = group.campaign.maps.get().pk
    group.direct(f"maps/{scenario}/picture/change/", picture=picture(96, "tan"))
    member = seat(player, group.campaign).pk
    battle = begin(gm, group.campaign, alicia, gericht, text=GATE)
    recruit(group.gm, battle, alicia)
    win(group.gm, battle, gericht)
    done(rule(group.gm, battle, "end/", **{f"keep-{LILIT}": member}))
    group.direct(f"battles/new/?map={scenario}", **{f"tile-{alicia.uid}": ""})
    battle = group.campaign.battles.get(running=True)
    recruit(group.gm, battle, alicia)
    done(rule(group.gm, battle, f"units/{LILIT}/entrust/", member=member))
    done(rule(group.gm, battle, "overrule/?kind=character", character=gericht.uid))
    done(rule(group.gm, battle, "events/", event=2, do="cancel"))
    done(rule(group.gm, battle, "speak/", speaker=LILIT, words="After you."))
    group.direct(f"playtests/?battle={battle.number}", shift=1)
    finish(runs=1)
    group.direct(f"playtests/?map={scenario}", character=gericht.uid)
    finish(runs=1)
    done(press(group.player, "/practice/", who=gericht.pk, map="first", companions=1))


def in_other_games(*cast):
    kidou, under, realm = (set_table(game, *cast) for game in ("kidou", "roll-under", "highrealm"))
    done(kidou.award(xp="130", hp="-8"))
    done(kidou.change(kidou.player, "raise-stat", stat="Mind", points="2"))
    done(kidou.award(xp="13", note="For the betrayal", private="on"))
    done(under.award(hp="-3", victories="1"))
    done(under.roll("spell"))
    done(under.award(mana="-2"))
    under.undo()
    done(realm.award(xp="45"))
    done(realm.change(realm.gm, "grant", name="Maul", attack="4", notes="Heavy.", active="on"))
    done(muster(realm, to=realm.rukia.pk))
    done(command(realm, realm.gm, "join", dodge=10, **OGRE))
    done(command(realm, realm.gm, "next"))
    done(command(realm, realm.gm, "attack", target="Rukia"))


def play_everything(browse, gm, player, teammate):
    for play in (between_battles, in_battle, in_a_scenario, in_other_games):
        play(browse, gm, player, teammate)
    done(browse(player).post(reverse("accounts:tokens"), {"name": "A bot"}))
    done(browse(player).post("/build/", once(), headers={"Idempotency-Key": str(uuid4())}))
    done(press(browse(), "/build/"))
