"""Rows that hold only numbers and the names of stats. A page has hundreds, so they are written directly."""

from collections.abc import Iterable, Mapping

from django import template
from django.utils.safestring import SafeString

from akkad.rules.character import GrowthRoll, LevelUp
from akkad.rules.terms import Stat
from sheets.charts import Chart

register = template.Library()


@register.simple_tag
def stat_strip(stats: Mapping[Stat, int]) -> SafeString:
    cells = "".join([f"<div><dt>{stat!s}</dt><dd>{value:d}</dd></div>" for stat, value in stats.items()])
    return SafeString(f'<dl class="stat-strip">{cells}</dl>')


def _die(roll: GrowthRoll) -> str:
    (stat, rate, die), gain, target = roll, roll.gain, roll.target
    needed = f"{'≤' if die <= target else '&gt;'} {target}%{f' of {rate}' if rate > 99 else ''}"
    return (
        f'<li class="{"rose" if gain else ""}"><span>{stat!s}</span> <b>+{gain}</b> '
        f"<span>rolled {die:d}</span> <span>{needed}</span></li>"
    )


@register.simple_tag
def level_dice(rolled: LevelUp) -> SafeString:
    dice = " ".join(map(_die, rolled.rolls))
    return SafeString(f'<ul class="dice" aria-label="Level {rolled.level:d} rolls">{dice}</ul>')


def _chart(chart: Chart) -> str:
    rolled = chart.rolled and f'<polyline class="rolled" points="{chart.rolled}"/>'
    likely = chart.low if chart.low == chart.high else f"{chart.low} to {chart.high}"
    luck = chart.luck and f' <span class="d-block muted">So far {chart.luck} by luck</span>'
    return (
        '<figure class="chart"><svg viewBox="0 0 142 82" aria-hidden="true">'
        f'<path class="axis" d="M20 6V70H136"/><polygon class="band" points="{chart.band}"/>'
        f'<polyline class="mean" points="{chart.mean}"/>{rolled}'
        f'<text x="17" y="11" text-anchor="end">{chart.top}</text> '
        '<text x="17" y="71" text-anchor="end">0</text> '
        f'<text x="20" y="80">Level {chart.first_level}</text> '
        f'<text x="136" y="80" text-anchor="end">{chart.last_level}</text></svg> '
        f"<figcaption><b>{chart.stat!s} {chart.average}</b> at level {chart.last_level} "
        f'<span class="d-block muted">Likely {likely}</span>{luck}</figcaption></figure>'
    )


@register.simple_tag
def growth_charts(charts: Iterable[Chart]) -> SafeString:
    return SafeString(f'<div class="charts">{" ".join(map(_chart, charts))}</div>')
