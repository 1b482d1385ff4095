"""A campaign of each game, with characters built as a player builds them: through the pages."""

from dataclasses import dataclass
from uuid import uuid4

from django.urls import reverse

from campaigns.chapters import lifecycle
from campaigns.members import membership
from sheets.models import Sheet
from tests.company import acting, fresh, once, press


def scores(name, *values):
    return {f"{name}-{place}": str(value) for place, value in enumerate(values)}


# Kidou: HP 4 × 7 + 2 × 5 = 38, and Evade 1. Highrealm: 80 HP, Initiative 10, Movement 5 and Stamina 100.
BUILDS = {
    "kidou": scores("stats", 8, 7, 5) | scores("skills", 0, 0, 1, 0, 0, 0),
    "roll-under": scores("stats", 4, 3, 6, 5, 2) | {"max_hp": "20", "max_mana": "12"},
    "highrealm": scores("stats", 80, 10, 5, 100, 30, 12, 6, 8, 4, 10, 9, 5, 5, 0)
    | {"race": "giants", "classes-0-name": "Knight", "classes-0-points": "1"},
}


def found(gm, system, *players):
    campaign = membership.found(gm, uuid4(), "The Hellions of Gir", system=system)
    for user in players:
        membership.seat_at(user, campaign.pk)
    return campaign


def type_into(client, sheet, **fields):
    url = reverse("sheets:builder", args=[sheet.pk])
    return press(client, url, **{"version": fresh(sheet).version, "tab": uuid4(), **fields})


def build(client, campaign, name="Rukia", **changes):
    client.post(f"{reverse('sheets:start')}?campaign={campaign.pk}", once())
    sheet = Sheet.objects.latest("pk")
    type_into(client, sheet, name=name, **BUILDS[campaign.party.system] | changes)
    return fresh(sheet)


def submit(client, sheet, **fields):
    return press(
        client, reverse("campaigns:submit", args=[sheet.pk]), **{"campaign": sheet.party_id, **fields}
    )


def approve(client, sheet, **fields):
    url = reverse("campaigns:review", args=[sheet.pk])
    return press(client, url, version=fresh(sheet).version, approve="1", **fields)


@dataclass
class Table:
    """The player's Rukia is approved, and chapter 1 is open. `gm`, `player` and `teammate` are browsers."""

    campaign: object
    gm: object
    player: object
    teammate: object
    rukia: object = None

    def enlist(self, client, name, **changes):
        sheet = build(client, self.campaign, name, **changes)
        submit(client, sheet)
        approve(self.gm, sheet)
        assert fresh(sheet).status == "active"
        return fresh(sheet)

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def sheet_url(self, route):
        return reverse(route, args=[self.rukia.pk])

    @property
    def state(self):
        return fresh(self.rukia).state

    @property
    def last(self):
        return self.campaign.party.acts.latest("pk")

    def undo(self):
        assert press(self.gm, self.url("campaigns:undo"), act=self.last.pk).status_code == 200

    def award(self, **fields):
        return press(self.gm, self.url("campaigns:award"), to=self.rukia.pk, **fields)

    def roll(self, key, **fields):
        return press(self.player, f"{self.sheet_url('systems:roll')}?do={key}", **fields)

    def change(self, client, key, **fields):
        return press(client, f"{self.sheet_url('systems:change')}?do={key}", **fields)

    def load_dice(self, scope, purpose, sides, result):
        """A stored roll is reused, so this stands in for the die."""
        self.campaign.party.rolls.create(scope=scope, purpose=purpose, sides=sides, result=result)


def set_table(system, browse, gm, player, teammate):
    table = Table(found(gm, system, player, teammate), browse(gm), browse(player), browse(teammate))
    table.rukia = table.enlist(table.player, "Rukia")
    with acting(gm, table.campaign) as ledger:
        lifecycle.open_chapter(ledger, "The Zagros Road")
    return table
