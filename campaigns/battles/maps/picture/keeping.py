"""A plan's two pictures in its campaign's store: the upload, and the backdrop that is cut from it."""

from dataclasses import replace

from django.db.models import Q
from PIL import Image

from akkad.rules.battle.looks import Backdrop
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal
from akkad.stored import PLAN
from campaigns.battles.artworks import fetch, keep, opened
from campaigns.battles.maps.picture.alike import alike
from campaigns.battles.maps.picture.cutting import cut
from campaigns.battles.models import Artwork, BattleStep, Map, MapRevision
from campaigns.battles.models.battle import unpacked


def keys_of(plan: Plan) -> dict[str, str]:
    """Each with its kind."""
    held = (plan.tracing, Artwork.Kind.UPLOAD), (plan.ground.backdrop, Artwork.Kind.MAP)
    return {part.picture: kind.value for part, kind in held if part}


def _picture(campaign_id: int, key: str) -> Image.Image:
    if (data := fetch(campaign_id, [key]).get(key)) is None:
        raise Refusal("This map's picture is missing. Upload it again, under Picture.")
    return opened(data)


def without_picture(plan: Plan) -> Plan:
    return replace(plan, ground=replace(plan.ground, backdrop=None), tracing=None)


def recut(campaign_id: int, before: Plan, plan: Plan) -> Plan:
    """With the backdrop that its tracing and its size call for."""
    ground, backdrop = plan.ground, before.ground.backdrop
    if plan.tracing is None:
        return without_picture(plan) if ground.backdrop else plan
    size = ground.height, ground.width
    if backdrop and plan.tracing == before.tracing and size == (len(backdrop.rows), len(backdrop.rows[0])):
        backdrop = replace(backdrop, rows=ground.rows)
    else:
        data, is_crisp = cut(_picture(campaign_id, plan.tracing.picture), plan.tracing, *size)
        backdrop = Backdrop(keep(campaign_id, Artwork.Kind.MAP, data), ground.rows, is_crisp)
    return replace(plan, ground=replace(ground, backdrop=backdrop))


def with_their_like(campaign_id: int, plan: Plan, tiles: set[Tile]) -> set[Tile]:
    ground = plan.ground
    if ground.backdrop is None:
        return tiles
    for tile in sorted(tiles):
        ground.at(tile)
    return alike(_picture(campaign_id, ground.backdrop.picture), ground.height, ground.width, tiles)


def delete_unused(campaign_id: int) -> int:
    """Those that only discarded maps and Undo still have. Call it under the campaign's lock."""
    maps = Map.objects.filter(campaign=campaign_id)
    used = {key for row in maps.filter(discarded=False) for key in keys_of(row.plan)}
    openings = BattleStep.objects.filter(battle__campaign=campaign_id, number=1)
    grounds = (unpacked(bytes(state)).ground for state in openings.values_list("packed_state", flat=True))
    used |= {ground.backdrop.picture for ground in grounds if ground.backdrop}
    kinds = Artwork.Kind.MAP, Artwork.Kind.UPLOAD
    unused = Artwork.objects.filter(campaign=campaign_id, kind__in=kinds).exclude(key__in=used)
    keys = list(unused.values_list("key", flat=True))
    for key in keys:
        naming = Q(state__tracing__picture=key) | Q(state__ground__backdrop__picture=key)
        for rows in (maps, MapRevision.objects.filter(map__campaign=campaign_id)):
            for pk, state in rows.filter(naming).values_list("pk", "state"):
                rows.filter(pk=pk).update(state=PLAN.dump(without_picture(PLAN.load(state))))
    unused.only("pk").delete()
    return len(keys)
