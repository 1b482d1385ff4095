"""Fifty people at five tables, each asking the real server for one thing after another with no pause."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from html import unescape
from http.client import HTTPConnection, HTTPException
from threading import Event
from time import perf_counter, sleep
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from django.urls import reverse

from campaigns.members import membership
from tests.cast import account
from tests.characters import GERICHT
from tests.company import award, enlist

TABLES, PLAYERS = 5, 9
CSRF_TOKEN = "a" * 32
SALE = re.compile(r'name="sell" value="([^"]+)"')


@dataclass
class Record:
    answers: list = field(default_factory=list)  # the status, or 0 for none, and the seconds that it took
    acknowledged: list = field(default_factory=list)  # the `once` of each form that was answered as saved

    @property
    def statuses(self):
        return Counter(status for status, _ in self.answers)

    def __str__(self):
        waits = sorted(seconds for _, seconds in self.answers)
        return (
            f"{len(waits):,} requests {dict(self.statuses)}, {len(self.acknowledged):,} saved; "
            f"median {waits[len(waits) // 2]:.2f} s, slowest {waits[-1]:.2f} s"
        )


@dataclass
class Person:
    session: str
    campaign: int
    company: list
    sheet: int | None = None  # a GM has none

    def ask(self, url, record, path, **form):
        headers = {
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}",
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": CSRF_TOKEN,
            "HX-Request": "true",
        }
        once, status, text, start = uuid4(), 0, "", perf_counter()
        body = urlencode(form | {"once": once}, doseq=True) if form else None
        with (
            suppress(OSError, HTTPException),
            closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as line,
        ):
            line.request("POST" if form else "GET", path, body, headers)
            response = line.getresponse()
            status, text = response.status, response.read().decode()
            if form and (status == 302 or response.getheader("HX-Redirect")):
                record.acknowledged.append(once)
        record.answers.append((status, perf_counter() - start))
        if not 0 < status < 500:
            sleep(0.2)
        return text

    def take_a_turn(self, url, record, luck):
        if luck.random() < 0.4:
            page = luck.choice(["campaigns:campaign", "campaigns:roster", "campaigns:log"])
            self.ask(url, record, reverse(page, args=[self.campaign]))
            self.ask(url, record, reverse("sheets:sheet", args=[luck.choice(self.company)]))
        elif self.sheet is None:
            path = reverse("campaigns:award", args=[self.campaign])
            self.ask(url, record, path, to=luck.sample(self.company, 3), xp=40, aurums=200)
        else:
            self.ask(url, record, reverse("shop:buy", args=[self.sheet]), buy="160:Torch")
            smithy = reverse("shop:smithy", args=[self.sheet])
            if sales := SALE.findall(self.ask(url, record, smithy)):
                self.ask(url, record, smithy, sell=unescape(sales[-1]))


def gather(browse):
    def session(user):
        return browse(user).cookies["sessionid"].value

    people = []
    for table in range(TABLES):
        gm, company = account(f"gm {table}"), []
        campaign = membership.found(gm, uuid4(), f"Table {table}")
        people.append(Person(session(gm), campaign.pk, company))
        for number in range(PLAYERS):
            player = membership.join(account(f"player {table}.{number}"), campaign.invitations.get()).user
            sheet = enlist(player, GERICHT, campaign, gear=[])
            award(gm, campaign, sheet, aurums=100_000)
            company.append(sheet.pk)
            people.append(Person(session(player), campaign.pk, company, sheet.pk))
    return people


@contextmanager
def playing(people, url):
    record, over = Record(), Event()

    def play(seed, person):
        luck = random.Random(seed)
        while not over.is_set():
            person.take_a_turn(url, record, luck)

    with ThreadPoolExecutor(len(people)) as pool:
        players = pool.map(play, range(len(people)), people)
        try:
            yield record
        finally:
            over.set()
        list(players)
