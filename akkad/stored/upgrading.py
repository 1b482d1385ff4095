"""Bringing old JSON to today's form. An upgrade names a class, and reaches it wherever it is nested."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

Json = dict[str, Any]


@dataclass(frozen=True)
class Upgrade:
    shape: type
    names: tuple[str, ...]  # the fields that it accounts for
    apply: Callable[[Json], Json]


def added(shape: type, /, **meant: Any) -> Upgrade:
    """New fields, each with the JSON that data stored without it means."""
    return Upgrade(shape, tuple(meant), lambda old: meant | old)


def changed(shape: type, /, *names: str, by: Callable[[Json], Json] = dict) -> Upgrade:
    """Fields renamed, dropped, retyped or given another default.

    `by` takes one object's old JSON and returns the new, leaving the old as it is. What is nested in the
    object is upgraded afterwards.
    """
    return Upgrade(shape, names, by)


@cache
def field_types(shape: type) -> dict[str, Any]:
    hints = get_type_hints(shape)
    return {field.name: hints[field.name] for field in fields(shape)}


def _classes(hint: Any, seen: set[Any]) -> Iterator[type]:
    if not (isinstance(hint, type) and is_dataclass(hint)):
        for inner in get_args(hint):
            yield from _classes(inner, seen)
    elif hint not in seen:
        seen.add(hint)
        yield hint
        for inner in field_types(hint).values():
            yield from _classes(inner, seen)


@cache
def classes_in(hint: Any) -> frozenset[type]:
    """Every dataclass that a value of this type can hold."""
    return frozenset(_classes(hint, set()))


def _likeness(hint: Any, data: Any) -> tuple[bool, int]:
    """Of a union's classes, the JSON is the one whose tags it has, and the most of whose fields."""
    if not is_dataclass(hint) or not isinstance(data, dict):
        return isinstance(data, dict) == (get_origin(hint) is dict) and not is_dataclass(hint), 0
    shape: Any = hint
    held = {name: inner for name, inner in field_types(shape).items() if name in data}
    tags = (data[name] in get_args(inner) for name, inner in held.items() if get_origin(inner) is Literal)
    return all(tags), len(held)


def upgrade(data: Any, hint: Any, upgrades: Mapping[type, Sequence[Upgrade]]) -> Any:
    """JSON that does not fit its type is passed on, for validation to refuse."""
    if not isinstance(data, dict | list) or classes_in(hint).isdisjoint(upgrades):
        return data
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        options = [option for option in inner if classes_in(option)]
        if len(options) > 1:
            options.sort(key=lambda option: _likeness(option, data), reverse=True)
        return upgrade(data, options[0], upgrades)
    if isinstance(data, list):
        if origin in (None, dict):
            return data
        places = inner if origin is tuple and ... not in inner else inner[:1] * len(data)
        return [upgrade(item, place, upgrades) for item, place in zip(data, places, strict=True)]
    if origin is dict:
        return {key: upgrade(item, inner[1], upgrades) for key, item in data.items()}
    if origin is not None:
        return data
    for step in upgrades.get(hint, ()):
        data = step.apply(data)
    types = field_types(hint)
    return {name: upgrade(item, types.get(name), upgrades) for name, item in data.items()}
