"""Every Aurum of the season, counted apart from the site, by the rulings' arithmetic and the list prices."""

import re
from collections import Counter
from math import ceil

from tests.season.person import words_of

CHEST = "the chest"


class Purses:
    def __init__(self, catalogue, opening):
        self.gear, self.held = {row["name"]: row for row in catalogue["gear"]}, Counter(opening)

    def price(self, name):
        return self.gear[name]["cost"]

    def change_from_650(self, pieces):
        return 650 - sum(self.price(piece["name"]) for piece in pieces)

    def repair(self, piece):
        """The worn share of the list price, rounded up. Nobody mends an item, or what has no price."""
        new = self.gear[piece["name"]]
        if new["kind"] == "item" or not new["cost"]:
            return 0
        return ceil(new["cost"] * (new["condition"] - piece["condition"]) / new["condition"])

    def sale(self, piece):
        """Half the unworn share of the list price, rounded down."""
        new = self.gear[piece["name"]]
        return new["cost"] * piece["condition"] // (2 * new["condition"])

    def move(self, aurums, giver=None, taker=None):
        if giver:
            self.held[giver] -= aurums
        if taker:
            self.held[taker] += aurums

    def check(self, reader, sheets):
        """`sheets` has each character's id by name."""
        found = {name: reader.ask_api(f"sheets/{pk}")["sheet"]["aurums"] for name, pk in sheets.items()}
        store = words_of(reader.read(f"/sheets/{sheets['Gericht']}/shop/trade/"))
        found[CHEST] = int(re.search(r"chest holds ([\d,]+)", store)[1].replace(",", ""))
        assert found == dict(self.held)
