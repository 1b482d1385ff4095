"""The battle page's long lists. Fifty units would cost more in a template than all the rest of the page."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from akkad.rules.battle.planning import FAILING_THAT
from akkad.rules.battle.state import Unit
from akkad.rules.combat.forecast import Prospect
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.play.showing import Standing
from campaigns.battles.play.vantage import Vantage
from campaigns.battles.templatetags.odds import chance
from sheets.templatetags.akkad import face, meter

register = template.Library()

BUTTON = '<button class="btn btn-sm btn-quiet" name="do" value="{} {{id}}" aria-label="{}">{}</button>'
GM_CONTROLS = (
    BUTTON.format("resolve", "Resolve {name}'s order", "Resolve")
    + BUTTON.format("earlier", "{name} earlier", "↑")
    + BUTTON.format("later", "{name} later", "↓")
)
EDIT = """<a class="btn btn-sm btn-quiet" href="{url}units/{id}/" aria-label="Edit {name}'s order">Edit</a>"""


@register.simple_tag
def order_sentence(sentence: str) -> SafeString:
    first, joint, fallback = sentence.partition(FAILING_THAT)
    return format_html('{}<span class="small muted">{}{}</span>', first, joint, fallback)


@register.simple_tag
def order_controls(vantage: Vantage, unit: Unit) -> SafeString:
    controls = GM_CONTROLS + EDIT if vantage.directs else EDIT
    return SafeString(controls.format(url=vantage.url, id=escape(unit.id), name=escape(unit.name)))


@register.simple_tag
def unit_links(url: str, units: Iterable[Unit]) -> SafeString:
    return format_html_join(
        ", ", '<a href="{}units/{}/" hx-boost="false">{}</a>', ((url, unit.id, unit.name) for unit in units)
    )


@register.simple_tag
def unit_options(units: Iterable[Unit]) -> SafeString:
    """For a menu, without those who have yet to arrive."""
    arrived = [unit.fighter for unit in units if unit.presence != "awaited"]
    return SafeString("".join([f'<option value="{escape(u.id)}">{escape(u.name)}</option>' for u in arrived]))


@register.simple_tag
def wanted_links(url: str, units: Iterable[Unit]) -> SafeString:
    link = '<a class="btn btn-primary main" href="{}units/{}/">Give {}\'s order</a>'
    return format_html_join("", link, ((url, unit.id, unit.name) for unit in units))


def _blows(prospect: Prospect) -> str:
    if not (odds := prospect.odds):
        return "No counter"
    twice = f"×{prospect.strikes}" if prospect.strikes > 1 else ""
    return f"Hit {odds.hit} · Dmg {odds.damage}{twice} · Crit {odds.crit}"


@register.simple_tag
def duellist(unit: Unit, prospect: Prospect | str, death: float, faces: Faces, side: str) -> SafeString:
    """One half of the sheet's forecast. With hidden stats there is no prospect."""
    known = prospect if isinstance(prospect, Prospect) else None
    return format_html(
        '<div class="{}">{}<p><b class="{}">{}</b> <span>that <bdi>{}</bdi> falls</span></p>'
        '<div class="gauge">{}</div><p class="blows">{}</p></div>',
        side,
        face(unit, faces, "small"),
        "may-fall" if known and death else "",
        chance(death) if known else "?",
        unit.name,
        format_html("{} {}", meter(known.vit, known.max_vit, "good"), known.vit) if known else "",
        _blows(known) if known else "",
    )


@register.simple_tag
def roll_call(url: str, units: Iterable[Standing]) -> SafeString:
    def row(each: Standing) -> str:
        unit = each.unit
        facts = escape(", ".join([each.whereabouts, *(status.name for status in unit.fighter.statuses)]))
        link = f'<a href="{url}units/{escape(unit.id)}/">{escape(unit.name)}</a>'
        return f'<li class="{unit.presence}">{link} <span class="muted">{facts}</span> <b>{each.vit}</b></li>'

    return SafeString(f"<ul>{''.join(map(row, units))}</ul>")
