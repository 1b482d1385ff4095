"""Setting up an engagement from a user's choices, and comparing the weapons to hand."""

from dataclasses import dataclass, replace

from akkad.rules.combat.engagement import Engagement, reach_of
from akkad.rules.combat.fighter import Fighter, current
from akkad.rules.combat.forecast import BUDGET, Forecast, forecast
from akkad.rules.combat.situation import Situation, why_cannot_stand
from akkad.rules.equipment import carried, equip
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

MOST_RANKED = 10


@dataclass(frozen=True)
class Option:
    weapon: str
    distance: int = 0
    forecast: Forecast | None = None
    refusal: str = ""

    @property
    def merit(self) -> tuple[float, float]:
        """The chance to kill less the chance to die; then the VIT taken less half the VIT given."""
        if self.forecast is None:
            return -2, 0
        me, foe = self.forecast.attacker, self.forecast.defender
        return round(foe.death - me.death, 1), foe.mean_loss - me.mean_loss / 2


def holding(fighter: Fighter, book: Rulebook, piece_id: str) -> Fighter:
    return replace(fighter, character=equip(fighter.character, book, piece_id))


def striking_distance(fighter: Fighter, book: Rulebook, wanted: int = 1) -> int:
    """The distance nearest to the one wanted at which what the fighter holds can strike."""
    numbers, natural = current(fighter, book), fighter.flags.natural_weapon
    weapon = numbers.loadout.weapon or (natural.gear if natural else None)
    reach = reach_of(weapon, numbers.stats) if weapon else None
    return min(max(wanted, reach[0]), reach[-1]) if reach else wanted


def engage(attacker: Fighter, defender: Fighter, book: Rulebook, situation: Situation) -> Engagement:
    """For terrain that a user has named, and that no map has vouched for."""
    for fighter, position in ((attacker, situation.attacker), (defender, situation.defender)):
        if reason := why_cannot_stand(fighter, position.terrain):
            raise Refusal(reason)
    return Engagement(attacker, defender, book, situation)


def ranked_weapons(
    attacker: Fighter, defender: Fighter, book: Rulebook, situation: Situation
) -> list[Option]:
    """Best first. A weapon that does not reach is tried from the nearest distance at which it does."""
    pieces = {gear.name: piece for piece, gear in carried(attacker.character, book) if gear.is_wielded}
    options = []
    for piece in list(pieces.values())[:MOST_RANKED]:
        try:
            armed = holding(attacker, book, piece.id)
            distance = striking_distance(armed, book, situation.distance)
            engagement = Engagement(armed, defender, book, replace(situation, distance=distance))
            options.append(Option(piece.name, distance, forecast(engagement, False, BUDGET // MOST_RANKED)))
        except Refusal as refusal:
            options.append(Option(piece.name, refusal=str(refusal)))
    return sorted(options, key=lambda option: option.merit, reverse=True)
