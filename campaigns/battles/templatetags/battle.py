"""The battle page's long lists. Fifty units would cost more in a template than all the rest of the page."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from akkad.rules.battle.planning import FAILING_THAT
from akkad.rules.battle.state import Unit
from campaigns.battles.play.showing import Standing

register = template.Library()


@register.simple_tag
def order_sentence(sentence: str) -> SafeString:
    first, joint, fallback = sentence.partition(FAILING_THAT)
    return format_html('{}<span class="small muted">{}{}</span>', first, joint, fallback)


@register.simple_tag
def unit_links(url: str, units: Iterable[Unit]) -> SafeString:
    return format_html_join(
        ", ", '<a href="{}units/{}/" hx-boost="false">{}</a>', ((url, unit.id, unit.name) for unit in units)
    )


@register.simple_tag
def roll_call(url: str, units: Iterable[Standing]) -> SafeString:
    rows = (
        (
            each.unit.presence,
            url,
            each.unit.id,
            each.unit.name,
            ", ".join([each.whereabouts, *(status.name for status in each.unit.fighter.statuses)]),
            each.vit,
        )
        for each in units
    )
    row = '<li class="{}"><a href="{}units/{}/">{}</a> <span class="muted">{}</span> <b>{}</b></li>'
    return format_html("<ul>{}</ul>", format_html_join("", row, rows))
