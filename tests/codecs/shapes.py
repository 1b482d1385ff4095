"""The shape of all stored JSON. `make stored` records it with each release."""

import json
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic_core import to_jsonable_python

from akkad import stored
from akkad.stored.codec import Codec
from akkad.stored.history import UPGRADES
from akkad.stored.upgrading import field_types

RECORDED = Path(__file__).parent.with_name("stored")
CODECS = {name.lower(): one for name, one in vars(stored).items() if isinstance(one, Codec)} | {
    f"{game} character": codec for game, codec in stored.CHARACTERS.items() if codec is not stored.CHARACTER
}


def _outline(hint, words, held):
    """A type without the names of its classes, which may change. Gathers its words and its classes."""
    if is_dataclass(hint):
        held.append(hint)
        return "object"
    if get_origin(hint) is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
        words += to_jsonable_python(get_args(hint) or list(hint))
        return "word"
    if inner := get_args(hint) or list(getattr(hint, "__annotations__", {}).values()):
        outer = getattr(get_origin(hint), "__name__", "tuple").removesuffix("Type").lower()
        return f"{outer}[{', '.join(_outline(one, words, held) for one in inner)}]"
    return "..." if hint is ... else hint.__name__


def places(hint, path, owner=None, default=MISSING, within=()):
    """Each place in the JSON: its path, the class and field that it is, and its description."""
    words, held = [], []
    described = {"type": _outline(hint, words, held)}
    if words:
        described["words"] = words
    if default is not MISSING:
        # A class's own defaults are described at its own places.
        described["default"] = "object" if is_dataclass(default) else to_jsonable_python(default)
    yield path, owner, described
    for number, shape in enumerate(held, 1):
        here = path if len(held) == 1 else f"{path}#{number}"
        yield f"{here}.", (shape, None), None
        for field in () if shape in within else fields(shape):
            given = field.default if field.default_factory is MISSING else field.default_factory()
            inner = field_types(shape)[field.name]
            yield from places(inner, f"{here}.{field.name}", (shape, field.name), given, (*within, shape))


def record(shapes):
    found = (place for name, shape in shapes.items() for place in places(shape, name))
    return {path: described for path, _, described in found if described}


def unaccounted(recorded, shapes, upgrades):
    """What differs from the record and is named by none of these upgrades."""
    today = [place for name, shape in shapes.items() if name in recorded for place in places(shape, name)]
    classes = {path: owner[0] for path, owner, described in today if not described}
    now = {path: described for path, _, described in today if described}
    named = {(step.shape, name) for step in upgrades for name in step.names}
    found, differing = set(), []
    for path in sorted(recorded.keys() | now.keys()):
        was, is_now = dict(recorded.get(path, {})), dict(now.get(path, {}))
        lost_words = [word for word in was.pop("words", []) if word not in is_now.get("words", [])]
        is_now.pop("words", None)
        if (was == is_now and not lost_words) or path.startswith(tuple(differing)):
            continue
        parent, _, name = path.rpartition(".")
        # What a field holds still answers to its own record, unless the field holds something else now.
        if was.get("type") != is_now.get("type"):
            differing += [f"{path}.", f"{path}#"]
        if (shape := classes.get(f"{parent}.")) is None:
            found.add(path)
        elif (shape, name) not in named:
            found.add(f"{shape.__name__}.{name}")
    return sorted(found)


SHAPES = {name: codec.shape for name, codec in CODECS.items()}


def write_shapes(folder):
    lines = ",\n".join(f"{json.dumps(path)}: {json.dumps(one)}" for path, one in record(SHAPES).items())
    (folder / "shapes.json").write_text(f'{{"upgrades": {len(UPGRADES)}, "places": {{\n{lines}\n}}}}\n')
