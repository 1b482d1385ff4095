from dataclasses import replace

from django import template

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.story import Spoke
from akkad.rules.battle.secrecy import glimpsed
from akkad.rules.battle.state import Unit
from campaigns.battles.play.vantage import Vantage

register = template.Library()


@register.simple_tag
def speaker_of(event: Event, vantage: Vantage, known: Unit | None = None) -> Unit | None:
    """For its face. Nobody, if the viewer did not see who spoke."""
    who = event.fact.unit if isinstance(event.fact, Spoke) else None
    if known or not who or who.id not in vantage.head.state.by_id:
        return known or None
    if who.id in vantage.state.by_id:
        return vantage.state.unit(who.id)
    # It has since fallen or gone out of sight, where its gear may have changed.
    unit = glimpsed(vantage.head.state.unit(who.id), vantage.book)
    unarmed = replace(unit.fighter.character, gear=())
    return replace(unit, fighter=replace(unit.fighter, name=who.name, character=unarmed))
