"""The next taps of an order, worked out ahead so that js/turn.js can show them without asking.

A lead is a draft as the sheet and the map show it, by its query. Its `taps` say which draft a tile leads
to, or None if only the server can tell. For any other tile it is `like` another lead.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from time import thread_time

from django.template.loader import get_template

from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.play.drafting import Draft
from campaigns.battles.play.overlay import Json, names
from campaigns.battles.play.planner import Planner

MOST_TILES = 150  # the nearest; a rider in the open has 145
MOST_SECONDS = 0.6  # of work. Whatever is not foreseen by then is asked about when it is tapped.

Lead = tuple[Planner, dict[Tile, Draft | None], Planner | None]  # with its taps, and the one that it is like


def turn_of(planner: Planner) -> Json:
    """What the map and the form need."""
    draft = planner.draft
    return {
        "query": draft.query,
        "back": draft.back().query if draft.turn.actions else "",
        "asks": planner.is_asking,
        "tile": str(planner.unit.tile),
        "path": names(planner.path),
        "move": names(planner.stands),
        "target": names(sorted(planner.targets)),
        "aims": names(bout.target.tile for bout in planner.preview.bouts if planner.before_command),
    }


def _taps(planner: Planner, tiles: Iterable[Tile]) -> dict[Tile, Draft | None]:
    found: dict[Tile, Draft | None] = dict.fromkeys(tiles)
    for tile in found:
        with suppress(Refusal):
            found[tile] = planner.tapped(tile)
    return found


def _family(stem: Planner) -> Iterator[Lead]:
    """The likeliest first."""
    steps = _taps(stem, islice(stem.destinations, MOST_TILES))
    moves = [stem.about(draft) for draft in steps.values() if draft and draft != stem.draft]
    foes = dict.fromkeys(tile for each in (stem, *moves) for tile in each.attacks)
    listeners = [each.tile for each in stem.listeners]
    approaches = _taps(stem, [*foes, *listeners])
    yield stem, steps | approaches, None
    yield from _commanded([stem, *moves], approaches.values())
    strikes = [_taps(move, [*move.attacks, *listeners]) for move in moves]
    yield from ((move, taps, stem) for move, taps in zip(moves, strikes, strict=True))
    others = (draft for taps in strikes for draft in taps.values() if draft not in approaches.values())
    yield from _commanded([stem, *moves], others)


def _commanded(stands: list[Planner], drafts: Iterable[Draft | None]) -> Iterator[Lead]:
    for planner in map(stands[0].about, filter(None, drafts)):
        if planner.destinations or not (earlier := planner.before_command):
            yield planner, {}, None
            continue
        command = planner.draft.turn.actions[-1]
        kept = (each.unit.tile for each in stands if each.allows(command))
        yield planner, _taps(planner, kept), earlier


def leads_from(stem: Planner, faces: Faces) -> Json:
    said, commands = (get_template(f"battles/play/{name}.html") for name in ("said", "commands"))
    found, deadline = {}, thread_time() + MOST_SECONDS
    for planner, taps, like in _family(stem):
        context = {"planner": planner, "faces": faces}
        found[planner.draft.query] = turn_of(planner) | {
            "said": said.render(context),
            "commands": commands.render(context),
            "taps": {str(tile): draft and draft.query for tile, draft in taps.items()},
            "like": like and like.draft.query,
        }
        if thread_time() > deadline:
            break
    return found
