from dataclasses import dataclass

from django import template

from campaigns.battles.models import Battle, Clock, Rhythm
from campaigns.battles.pace.clock import rhythm_of

register = template.Library()


@dataclass(frozen=True)
class Pace:
    rhythm: Rhythm
    why_stopped: str  # for the GM alone


@register.simple_tag
def pace_of(battle: Battle) -> Pace:
    rhythm, clock = rhythm_of(battle), getattr(battle, "clock", None) or Clock()
    return Pace(rhythm, str(clock) if rhythm.is_automatic and clock.stop else "")
