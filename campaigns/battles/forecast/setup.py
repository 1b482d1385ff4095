"""The whole of the forecast's form, and the engagement that it describes."""

from dataclasses import replace
from functools import cached_property

from django import forms
from django.http import QueryDict

from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.matchup import Option, engage, ranked_weapons, striking_distance
from akkad.rules.combat.situation import FARTHEST, Situation
from akkad.rules.refusal import Refusal
from campaigns.battles.character_form import flag, number
from campaigns.battles.forecast.cast import Cast
from campaigns.battles.forecast.corner import FACTS, Corner
from campaigns.battles.forecast.panel import Panel, panel_of
from sheets.faces import Face
from sheets.fields import cleaned

FOLDED = {*FACTS, "adjacent_allies", "purse", "waited", "avenging", "tiles_closed", "gamble"}


class ApproachForm(forms.Form):
    distance = number("Distance", 1, FARTHEST)
    tiles_closed = number("Tiles charged", highest=FARTHEST, help_text="For Momentum.")
    gamble = flag("Use Gamble")
    distance.widget.attrs["placeholder"] = "Nearest"


class Setup:
    def __init__(self, cast: Cast, sent: QueryDict) -> None:
        self.cast, self.approach = cast, ApproachForm(sent)
        self.attacker = Corner("a", "Attacker", cast, sent, cast.first[0])
        self.defender = Corner("d", "Defender", cast, sent, cast.first[1])
        self.corners = (self.attacker, self.defender)
        # Then the page starts with those fields unfolded, so that nothing counts unseen.
        self.is_unusual = any(value and name.split("-")[-1] in FOLDED for name, value in sent.items())

    def _situation(self) -> Situation:
        given = cleaned(self.approach)
        distance = given["distance"] or striking_distance(self.attacker.fighter(), self.cast.book)
        positions = self.attacker.position(), self.defender.position()
        return Situation(distance, *positions, given["tiles_closed"] or 0, given["gamble"])

    def _are_one(self, attacker: Fighter, defender: Fighter) -> bool:
        return attacker.id == defender.id and not self.cast.imaginary

    def engagement(self) -> Engagement:
        attacker, defender = self.attacker.fighter(), self.defender.fighter()
        if self._are_one(attacker, defender):
            raise Refusal(f"Bring on an enemy, or choose a defender: {attacker.name} is on both sides.")
        if attacker.name == defender.name and self.cast.imaginary:
            defender = replace(defender, name=f"Rival {defender.name}")
        return engage(attacker, defender, self.cast.book, self._situation())

    @cached_property
    def result(self) -> Panel | Refusal:
        try:
            return panel_of(self.engagement())
        except Refusal as refusal:
            return refusal

    @cached_property
    def faces(self) -> list[Face]:
        return [self.cast.face(corner.fighter()) for corner in self.corners]

    @property
    def is_between_allies(self) -> bool:
        return self.cast.are_allies(self.attacker.fighter(), self.defender.fighter())

    @cached_property
    def options(self) -> list[Option]:
        """Still worth showing when the weapon in hand is refused."""
        try:
            fighters = self.attacker.fighter(), self.defender.fighter()
            if self._are_one(*fighters):
                return []
            return ranked_weapons(*fighters, self.cast.book, self._situation())
        except Refusal:
            return []
