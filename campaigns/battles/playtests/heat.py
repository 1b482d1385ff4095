"""Where characters fall, drawn over the board."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from akkad.rules.battle.playtest.findings import Grave
from campaigns.battles.drawing.shapes import SIDE, corner
from campaigns.battles.playtests.report import percent

LEAST_LABELLED = 0.03


def with_heat(board_svg: str, graves: Sequence[Grave]) -> SafeString:
    """The deeper a tile's red, the greater its share of all falls."""
    total, most = (
        sum(each.falls for each in graves) or 1,
        max((each.falls for each in graves), default=0) or 1,
    )
    marks = []
    for grave in graves:
        (x, y), share = corner(grave.tile), grave.falls / total
        depth = 0.3 + 0.6 * grave.falls / most
        marks.append(f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill-opacity="{depth:.2f}"/>')
        if share >= LEAST_LABELLED:
            label = percent(share).replace(">", "&gt;")
            marks.append(f'<text x="{x + SIDE // 2}" y="{y + SIDE // 2}">{label}</text>')
    return SafeString(f'{board_svg.removesuffix("</svg>")}<g class="heat">{"".join(marks)}</g></svg>')
