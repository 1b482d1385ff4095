from django import template

from akkad.rules.battle.events import Event
from akkad.rules.battle.state import Unit
from campaigns.battles.play.vantage import Vantage

register = template.Library()


@register.simple_tag
def speaker_of(event: Event, vantage: Vantage, known: Unit | None = None) -> Unit | None:
    """Nobody, for a voice out of the fog."""
    return known or next((vantage.state.by_id.get(unit_id) for unit_id in event.units), None)
