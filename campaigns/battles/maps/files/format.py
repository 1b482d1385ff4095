"""A scenario file is one JSON object. Each part carries its codec's version; a new part raises VERSION."""

import json
from base64 import b64decode, b64encode
from typing import Any

from akkad.rules.refusal import Refusal
from akkad.stored import ENEMY, PLAN, PROPOSAL
from akkad.stored.codec import Newer
from campaigns.battles.artworks import key_of
from campaigns.battles.maps.files.inspection import inspect
from campaigns.battles.maps.files.parcel import Parcel, Portrayal

FORMAT, VERSION = "akkad-scenario", 2
PARTS = {"format", "version", "map", "enemies", "homebrew"}
SECOND_PARTS = {"pictures", "faces"}  # that version 2 added
MEGABYTES = 12
LARGEST_FILE = MEGABYTES * 2**20

TOO_LARGE = f"A scenario file has at most {MEGABYTES} MB. That is not one, or it is damaged."
NOT_OURS = (
    "That is not a scenario file. Choose one from a map's “Download the scenario”, whose name ends in "
    ".json. A map as text goes under “New map”."
)
NEWER = "That scenario is from a newer version of Akkad. Ask this site's host to upgrade first."
DAMAGED = "That scenario file is damaged: {}. Nothing was loaded. Download it again."


def packed(parcel: Parcel) -> bytes:
    whole = {
        "format": FORMAT,
        "version": VERSION,
        "map": PLAN.dump(parcel.plan),
        "enemies": [ENEMY.dump(enemy) for enemy in parcel.enemies],
        "homebrew": [PROPOSAL.dump(entry) for entry in parcel.homebrew],
        "pictures": [
            {"kind": kind, "data": b64encode(data).decode()} for kind, data in parcel.pictures.values()
        ],
        "faces": [face._asdict() for face in parcel.faces],
    }
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _envelope(content: bytes) -> dict[str, Any]:
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    try:
        whole = json.loads(content)
    except (ValueError, RecursionError):
        is_ours = FORMAT.encode() in content[:200]
        raise Refusal(
            DAMAGED.format("it is cut short or has been altered") if is_ours else NOT_OURS
        ) from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise Refusal(NOT_OURS)
    if type(version := whole.get("version")) is not int or version < 1:
        raise Refusal(DAMAGED.format("its version is not written as the site writes it"))
    if version > VERSION:
        raise Refusal(NEWER)
    parts = PARTS | SECOND_PARTS if version > 1 else PARTS
    if odd := whole.keys() ^ parts:
        raise Refusal(
            DAMAGED.format(f"it {'lacks' if min(odd) in parts else 'has'} a part called {min(odd)[:40]!r}")
        )
    return whole


def _part(whole: dict[str, Any], name: str, codec: Any) -> tuple[Any, ...]:
    items = [whole[name]] if name == "map" else whole[name]
    try:
        # No database can store a NUL or half of a surrogate pair.
        if not isinstance(items, list) or b"\\u0000" in json.dumps(
            items, ensure_ascii=False
        ).encode().replace(b"\\\\", b""):
            raise ValueError(name)
        return tuple(map(codec.load, items))
    except Newer:
        raise Refusal(NEWER) from None
    except (ValueError, RecursionError):
        raise Refusal(DAMAGED.format(f"its {name} cannot be read")) from None


def _pictures(items: Any) -> dict[str, tuple[str, bytes]]:
    try:
        pictures = [(item["kind"], b64decode(item["data"], validate=True)) for item in items]
        return {key_of(kind, data): (kind, data) for kind, data in pictures}
    except (ValueError, TypeError, LookupError, AttributeError):
        raise Refusal(DAMAGED.format("its pictures cannot be read")) from None


def _faces(items: Any) -> tuple[Portrayal, ...]:
    try:
        faces = tuple(Portrayal(**item) for item in items)
        if all(text.isprintable() for face in faces for text in face):
            return faces
    except (TypeError, AttributeError):
        pass
    raise Refusal(DAMAGED.format("its faces cannot be read"))


def unpacked(content: bytes) -> Parcel:
    whole = _envelope(content)
    [plan] = _part(whole, "map", PLAN)
    enemies, homebrew = _part(whole, "enemies", ENEMY), _part(whole, "homebrew", PROPOSAL)
    parcel = Parcel(
        plan, enemies, homebrew, _pictures(whole.get("pictures", [])), _faces(whole.get("faces", []))
    )
    try:
        inspect(parcel)
    except Refusal as fault:
        raise Refusal(DAMAGED.format(str(fault).rstrip("."))) from None
    return parcel
