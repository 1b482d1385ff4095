"""The Ferrymen, whom 0.1.0 left in the middle of a battle, go on to play the starter campaign."""

import re
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from akkad.accounts.recovery import account_named, reset_link
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.ready_maps import READY_MAPS
from tests.browser.checks import assert_sound, follow, press, settle
from tests.browser.test_battle import tap
from tests.cast import PASSWORD
from tests.season.annalist import Annalist
from tests.season.fight import Fight
from tests.season.person import Person
from tests.season.postbag import Postbag
from tests.season.purses import CHEST, Purses
from tests.server import CHECKOUT

STORED = CHECKOUT / "tests/stored/0.1.0/site.zip"
# As replies.json, beside that file, has them.
VETERANS = {"Gericht": ("player", 15, 25), "Alicia": ("teammate", 16, 210), "Enhedu": ("teammate", 17, 80)}
NEWCOMERS = {"Naram": "knight", "Shala": "archer", "Ilu": "axe-fighter", "Tamar": "rider", "Kubaba": "sage"}
PAY, SLIP, SALVE = 150, 5000, "Vulnerary (1)"


class Season:
    """In each battle the company fights on for up to `rounds`, beyond those that the story needs."""

    campaign, url = 2, "/campaigns/2/"

    def __init__(self, site, mail, visit, second_database, rounds):
        self.site, self.visit, self.second_database, self.rounds = site, visit, second_database, rounds
        self.postbag, self.annalist, self.tally = Postbag(mail), Annalist(), Counter()
        self.people, self.players, self.sheets, self.away = {}, {}, {}, {}
        self.chapter, self.dead = 1, None

    def play(self):
        self.upgrade()
        self.finish_the_old_chapter()
        self.gather()
        self.the_ford_with_a_rewind()
        self.the_caravan_with_absences_and_a_restart()
        self.the_gate_with_a_recruit()
        self.the_spring_with_a_death_and_a_move()
        self.undo_the_slip()
        self.the_ziggurat_with_a_late_joiner()
        self.take_stock()

    # Who is who

    @property
    def living(self):
        return [name for name in self.sheets if name != self.dead]

    @property
    def members(self):
        return [person for person in self.people.values() if person is not self.gm]

    def voice_of(self, name):
        """Who gives this unit's orders, if anyone."""
        player = self.players[name]
        return self.away.get(player.name, player)

    def sheet_of(self, name):
        return self.players[name].ask_api(f"sheets/{self.sheets[name]}")["sheet"]

    def page_of(self, name, rest):
        return f"/sheets/{self.sheets[name]}/{rest}"

    @contextmanager
    def browsing(self, person, url, **device):
        page = self.visit(**device)
        kept = {name: value for name, value in person.cookies.items() if name != "messages"}
        page.context.add_cookies([{"name": name, "value": kept[name], "url": self.site.url} for name in kept])
        page.set_default_timeout(60_000)
        page.goto(url)
        yield page
        settle(page)
        person.cookies |= {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        page.close()

    # What every chapter has

    def enrol(self, person, name, build, level=1, aurums=0):
        builder = person.send(f"/build/?campaign={self.campaign}", "once", build=build)
        submitting = person.send(builder, "tab", name=name, then="submit")
        self.players[name], self.sheets[name] = person, int(re.search(r"\d+", builder)[0])
        person.send(submitting, "campaign")
        self.purses.move(self.purses.change_from_650(self.sheet_of(name)["gear"]) + aurums, taker=name)
        self.postbag.owe(f"{name} waits for your review.", self.gm)
        return {"approve": "1", "level": level, "aurums": aurums}

    def approve(self, terms):
        self.postbag.wait()
        for name, given in terms.items():
            self.gm.send(self.page_of(name, "review/"), "version", **given)
            self.postbag.owe(f"{name} is approved.", self.players[name])

    def award(self, names, aurums, note):
        self.gm.send(
            f"{self.url}award/", "note", to=[self.sheets[n] for n in names], aurums=aurums, note=note
        )
        for name in names:
            self.purses.move(aurums, taker=name)

    def begin(self, key, **tiles):
        """The chapter's title chooses the map."""
        self.postbag.wait()
        self.chapter, ready = self.chapter + 1, READY_MAPS[key]
        self.gm.send(f"{self.url}chapters/new/?ready={key}", "title")
        self.postbag.owe(f"Chapter {self.chapter} is open: {ready.plan.name}", *self.members)
        self.annalist.note(self.chapter, ready.opening)
        page = self.gm.read(start := f"{self.url}battles/new/")
        places = {re.search(rf'for="(tile-\w+)">{name}', page)[1]: tile for name, tile in tiles.items()}
        fight = Fight(self, self.gm.send(start, "once", **places))
        assert fight.name == ready.plan.name
        return fight

    def close(self, title):
        self.award(self.living, PAY, self.annalist.note(self.chapter, f"The wages of day {self.chapter}."))
        self.postbag.wait()
        self.gm.send(f"{self.url}chapters/{self.chapter}/", "turn/", to="close")
        self.postbag.owe(f"Chapter {self.chapter} has closed: {title}", *self.members)

    def shop(self):
        """A button holds its price, and the shop refuses any but its own: these are the test's."""
        for name in self.living:
            player, gear = self.players[name], self.sheet_of(name)["gear"]
            if 0 < (bill := sum(map(self.purses.repair, gear))) <= self.purses.held[name]:
                player.send(self.page_of(name, "shop/smithy/"), "once", repair_all=f"{bill}:")
                self.purses.move(bill, giver=name)
                self.tally["repairs"] += 1
            lacks_a_salve = not any(piece["name"].startswith("Vulnerary") for piece in gear)
            if (
                lacks_a_salve
                and len(gear) < 5
                and (price := self.purses.price(SALVE)) <= self.purses.held[name]
            ):
                player.send(self.page_of(name, "shop/?q=Vulnerary"), "once", buy=f"{price}:{SALVE}")
                self.purses.move(price, giver=name)
                self.tally["purchases"] += 1

    def make_camp(self, fight):
        self.close(fight.name)
        self.shop()
        self.purses.check(self.gm, self.sheets)

    # The story

    def upgrade(self):
        assert "as it was on 2026-12-26" in self.site.command("restore", STORED)
        self.site.start()
        for name in ("gm", "player", "teammate"):
            self.people[name] = person = Person(self.site.url, name)
            with self.site.looking():
                link = reset_link(account_named(name))
            person.send(link, "new_password1", new_password1=PASSWORD, new_password2=PASSWORD)
        self.gm = self.people["gm"]
        self.purses = Purses(self.gm.ask_api("catalogue"), {CHEST: 0})
        for name, (player, pk, aurums) in VETERANS.items():
            self.players[name], self.sheets[name] = self.people[player], pk
            self.purses.move(aurums, taker=name)
        self.postbag.subscribe(*self.people.values())

    def finish_the_old_chapter(self):
        """Alicia's order has waited since 0.1.0. It is a move, so no die is rolled."""
        self.gm.send(battle := f"{self.url}battles/2/", "desk/", do="phase")
        self.gm.send(f"{battle}end/", "head")
        for words in ("Burn.", "Burn.", "She edges on."):
            self.annalist.note(1, words)
        self.close("The Toll Bridge")
        seep = next(piece for piece in self.sheet_of("Gericht")["gear"] if piece["name"] == "Seep")
        smithy, gericht = self.page_of("Gericht", "shop/smithy/"), self.players["Gericht"]
        piece = re.search(r'value="\d+:([^"]+)" data-ask="Sell Seep', gericht.read(smithy))[1]
        gericht.send(smithy, "once", sell=f"{self.purses.sale(seep)}:{piece}")
        self.purses.move(self.purses.sale(seep), taker="Gericht")
        self.shop()
        assert self.tally == {"repairs": 1, "purchases": 2}  # Flame; a salve each for Gericht and Enhedu

    def gather(self):
        self.postbag.wait()
        self.gm.send(members := f"{self.url}members/", "invite/")
        self.invitation = re.search(r"/join/[\w-]+/", self.gm.read(members))[0]
        newcomers = {name: Person(self.site.url, f"{name.lower()}-player") for name in NEWCOMERS}
        for person in newcomers.values():
            self.people[person.name] = person
            person.sign_up()
            person.send(self.invitation, "once")
        self.postbag.subscribe(*newcomers.values())
        self.approve({name: self.enrol(newcomers[name], name, build) for name, build in NEWCOMERS.items()})
        automatic = dict.fromkeys(("when_all_in", "at_deadline", "other_sides"), "on")
        self.gm.send(f"{self.url}pace/", "rhythm/", kind="hours", hours=48, **automatic)

    def the_ford_with_a_rewind(self):
        fight, gericht = self.begin("ford", Gericht="D-2"), self.players["Gericht"]
        assert len(fight.owing()) == 8
        fight.await_calls()
        link = self.postbag.links[gericht.address, fight.call_for("Gericht")]
        with self.browsing(gericht, link, phone=True) as page:
            tap(page, "D-3")
            press(page, "Post the order")
            expect(page.get_by_text("The order is posted.")).to_be_visible()
        fight.look()
        assert [order.actions[0].picks for order in fight.posted] == [("D-3",)]
        fight.play_round()

        fight.await_calls()
        first_time, regretted = fight.state.units, "A voice from the reeds, which is taken back."
        self.gm.send(fight.url, "speak/", speaker="", words=regretted)
        self.annalist.untold.append(regretted)
        with self.browsing(self.gm, f"{fight.url}steps/1/") as page:
            press(page, "Rewind to step 1")
            expect(page.get_by_text("The battle is back at step 1.")).to_be_visible()
        for name in self.living:
            again = (
                f"{name}'s order for round 1 of {fight.name} waits again, after a rewind. You can change it."
            )
            self.postbag.owe(again, self.players[name])
        self.postbag.wait()
        fight.called_for = 0
        fight.see_to_it()
        assert fight.state.units == first_time  # the same orders met the same dice

        fight.play_round()
        fight.fight_on()
        fight.strike_down(*(unit.name for unit in fight.state.units if unit.side == "Opposition"))
        assert fight.is_won
        fight.reckon(finds=[100], bonuses=[150] * (fight.state.round <= 7))
        fight.end()
        self.make_camp(fight)

    def go_away(self, name, deputy=None):
        player, pace = self.players[name], f"{self.url}pace/"
        last_day = datetime.now(UTC) + timedelta(days=9)
        seat = player.choice(pace, deputy.name) if deputy else ""
        player.send(pace, "away/", until=f"{last_day:%Y-%m-%d}", deputy=seat)
        self.away[player.name] = deputy
        if deputy:
            news = f"{player.name} is away until the end of {last_day:%d %b %Y}, and you are their deputy."
            self.postbag.owe(news, deputy)

    def the_caravan_with_absences_and_a_restart(self):
        self.go_away("Shala", deputy=self.players["Naram"])
        self.go_away("Ilu")
        standing = {f"sheet-{self.sheets['Ilu']}": f"follow {self.sheets['Naram']}"}
        self.players["Ilu"].send(f"{self.url}pace/", "standing-orders/", **standing)
        fight, sleeper = self.begin("caravan"), self.players["Tamar"]
        fight.await_calls()

        # Quiet hours make sure that a letter is still to be sent when the power fails.
        now, preferences = datetime.now(UTC), "/notices/settings/"
        hours = {
            "quiet_from": f"{now - timedelta(hours=1):%H:%M}",
            "quiet_until": f"{now + timedelta(hours=3):%H:%M}",
        }
        sleeper.send(preferences, "quiet_from", time_zone="UTC", **hours)
        self.players["Naram"].send(f"{fight.url}talk/", "remark", remark="@Tamar stay near the well.")
        mention = f"naram-player mentions you in round 1 of {fight.name}: “@Tamar stay near the well.”"
        fight.post_all()
        self.site.lose_power()
        self.site.start()
        fight.see_to_it()
        assert fight.state.round == 2
        assert "Ilu acts on a standing order: follow Naram." in self.gm.read(f"{fight.url}rounds/1/?full")
        assert (sleeper.address, mention) not in self.postbag.arrived
        self.postbag.owe(mention, sleeper)
        sleeper.send(preferences, "quiet_from", quiet_from="", quiet_until="")
        fight.await_calls()

        fight.fight_on()
        fight.strike_down("Raider Chief")
        assert fight.is_won
        guard_lives = fight.unit("Caravan Guard").presence != "fallen"
        fight.reckon(finds=[150] * fight.has_opened("E-6"), bonuses=[200] * guard_lives)
        fight.end()
        for name in ("Shala", "Ilu"):
            self.players[name].send(f"{self.url}pace/", "away/", back="1")
        self.away.clear()
        self.make_camp(fight)

    def the_gate_with_a_recruit(self):
        fight, patron = self.begin("gate"), self.players["Gericht"]
        fight.await_calls()
        fight.overrule("position", "Alicia", tile="H-5")
        fight.act_at_once("Alicia", Action(Command.TALK, picks=(fight.unit("Beleti").id,)))
        self.gm.send(fight.url, "entrust/", member=self.gm.choice(fight.url, patron.name))
        self.players["Beleti"] = patron
        fight.look()
        self.postbag.owe(fight.call_for("Beleti"), patron)
        self.annalist.note(self.chapter, "But you get fed? Twice a day? Move over.")
        self.postbag.wait()

        if not fight.fight_on():
            fight.await_calls()
            fight.strike_down("Zimri")
            fight.overrule("position", "Naram", tile="D-14")
            fight.act_at_once("Naram", Action(Command.SEIZE))
        assert fight.is_won
        fight.reckon(finds=[300] * fight.has_opened("I-12"))
        with self.browsing(self.gm, f"{fight.url}end/") as page:
            expect(page.get_by_label("Beleti").locator("option:checked")).to_have_text(
                "Stays, played by player"
            )
            press(page, "End the battle in victory")
            expect(page.get_by_text("Beleti stays with the company").first).to_be_attached()
        self.postbag.owe("Beleti stays with the company, and is yours to play.", patron)
        self.annalist.note(self.chapter, "Beleti joins the Company.")
        company = self.gm.ask_api(f"campaigns/{self.campaign}")["sheets"]
        self.sheets["Beleti"] = next(sheet["id"] for sheet in company if sheet["name"] == "Beleti")
        self.purses.move(0, taker="Beleti")
        self.make_camp(fight)

        # The GM's finger slips, and Kubaba gives it all to the company before anyone notices.
        self.award(["Kubaba"], SLIP, "A slip of the stylus.")
        self.players["Kubaba"].send(self.page_of("Kubaba", "shop/trade/"), "to", aurums=SLIP)
        self.purses.move(SLIP, giver="Kubaba", taker=CHEST)

    def the_spring_with_a_death_and_a_move(self):
        fight = self.begin("spring")
        fight.await_calls()
        self.site.move(self.second_database)
        fight.see_to_it()
        fight.play_round()
        fight.await_calls()
        self.dead = "Tamar"
        fight.strike_down(self.dead)
        fight.fight_on()
        fight.reckon()
        fight.end()
        self.postbag.owe("Tamar has fallen.", self.players[self.dead])
        assert self.gm.ask_api(f"sheets/{self.sheets[self.dead]}")["status"] == "dead"
        self.annalist.note(self.chapter, "The fallen Tamar")
        self.make_camp(fight)

    def undo_the_slip(self):
        """Both entries were made a chapter ago, on the first site."""
        log, entries = f"campaigns/{self.campaign}/log?after=", [{"id": 0, "note": ""}]
        while not (slips := [entry["id"] for entry in entries if entry["note"] == "A slip of the stylus."]):
            entries = self.gm.ask_api(f"{log}{entries[-1]['id']}")["entries"]
        with self.browsing(self.gm, f"{self.url}log/undo/?act={slips[0]}") as page:
            expect(page.locator("#main li.warning")).to_have_text([re.compile("Kubaba .* 5,000 Aurums")])
            press(page, "Undo all of these")
            expect(page.get_by_text("Undone").first).to_be_visible()
        self.purses.move(SLIP, giver=CHEST)
        self.annalist.untold.append("A slip of the stylus.")

    def the_ziggurat_with_a_late_joiner(self):
        fight = self.begin("ziggurat")
        fight.await_calls()
        self.people["latecomer"] = late = Person(self.site.url, "latecomer")
        with self.browsing(late, self.invitation, phone=True) as page:
            follow(page, "Sign up to join")
            page.get_by_label("Name").fill(late.name)
            for field in page.locator("[type=password]").all():
                field.fill(PASSWORD)
            press(page, "Sign up")
            press(page, "Join the campaign")
            expect(page.get_by_text("Welcome to The Ferrymen.")).to_be_visible()
        self.postbag.subscribe(late)
        self.approve({"Enki": self.enrol(late, "Enki", "swordsman", level=5, aurums=400)})
        self.gm.send(f"{fight.url}overrule/?kind=character", "head")
        fight.look()
        assert fight.unit("Enki").fighter.character.level == 5
        self.postbag.owe(fight.call_for("Enki"), late)
        self.postbag.wait()

        if not fight.fight_on():
            fight.strike_down("Ur-Gula")
            fight.play_round()
        self.annalist.note(self.chapter, "The tablet breaks on the step.")
        fight.reckon(finds=[200] * fight.has_opened("B-3"), bonuses=[500] * (fight.state.round <= 12))
        fight.end()
        self.close(fight.name)
        epilogue = self.annalist.note(self.chapter, READY_MAPS["ziggurat"].lead)
        self.gm.send(f"{self.url}chronicle/{self.chapter}/gloss/", "text", text=epilogue)

    def take_stock(self):
        self.site.drain()
        self.postbag.check(self.people.values())
        self.purses.check(self.gm, self.sheets)
        self.annalist.check(self.players["Enki"], self.url)
        with self.browsing(self.players["Enki"], f"{self.url}chronicle/", phone=True) as page:
            for ready in READY_MAPS.values():
                expect(page.get_by_role("link", name=ready.plan.name).first).to_be_visible()
            assert_sound(page, "season")
        assert self.site.command("audit").startswith("No fault in 5 campaigns")
