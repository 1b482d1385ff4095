from typing import Any

from django import template

from akkad.rules.battle.playtest import Findings
from campaigns.battles.drawing.board import Board
from campaigns.battles.playtests.heat import with_heat
from campaigns.battles.playtests.report import percent, terms_of
from campaigns.battles.templatetags.boards import board_frame

register = template.Library()
register.filter("share", percent)
register.filter(terms_of)


@register.filter
def per_mille(share: float) -> int:
    return round(1000 * share)


@register.inclusion_tag("battles/board.html")
def heat_map(board: Board, findings: Findings) -> dict[str, Any]:
    frame = board_frame(board)
    return frame | {"svg": with_heat(frame["svg"], findings.graves)}
