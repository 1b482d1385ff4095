"""A remark as HTML, in which each tile's name lights that tile on the map."""

import re

from django.utils.safestring import SafeString

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.tiles import read_tile
from sheets.prose.html import prose

# With a space it is a tile only where one is expected: "to C 4", but not "Bandit C 4 tiles off".
_ROW = r"[a-z]{1,2}[-–—]?|(?<=\b(?:to|at|on) )(?-i:[A-Z]{1,2}) "
_TILE = rf"(?<![\w&#-])(?:{_ROW})[1-9][0-9]?(?![\w%])"
# Tags, and the words of what can be pressed already, are matched only to be passed over.
_PIECE = re.compile(rf"<(a|summary)\b.*?</\1>|<[^>]*>|(?P<tile>{_TILE})", re.IGNORECASE | re.DOTALL)


def with_tiles_linked(text: str, ground: Ground) -> SafeString:
    def linked(found: re.Match[str]) -> str:
        if not found["tile"] or (tile := read_tile(found["tile"])) not in ground:
            return found[0]
        return f'<a href="#board" data-light="{tile}" title="Show {tile} on the map">{found[0]}</a>'

    return SafeString(_PIECE.sub(linked, prose(text)))
