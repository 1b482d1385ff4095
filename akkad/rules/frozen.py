"""Frozen data that keeps what has been worked out from it, through every change that leaves it true.

A battle changes one field at a time, thousands of times. This `replace` copies quickly, and drops only the
values that were `kept_while` a changed field stayed the same.
"""

import dataclasses
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

Value = TypeVar("Value")


class Kept(Generic[Value]):
    def __init__(self, sources: tuple[str, ...], work: Callable[[Any], Value]) -> None:
        self.sources, self._work, self._name, self.__doc__ = sources, work, work.__name__, work.__doc__

    def __get__(self, owner: object, shape: type | None = None) -> Value:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._work(owner)
        return value


def kept_while(*sources: str) -> Callable[[Callable[[Any], Value]], Kept[Value]]:
    """A property that is worked out once. Name every field that it reads."""
    return partial(Kept, sources)


class _Stale(dict[type, dict[str, tuple[str, ...]]]):
    """By class and field, the values that a change outdates."""

    def __missing__(self, shape: type) -> dict[str, tuple[str, ...]]:
        members = {name: member for base in shape.__mro__[::-1] for name, member in vars(base).items()}
        self[shape] = {
            field.name: tuple(
                name
                for name, member in members.items()
                if isinstance(member, cached_property)
                or (isinstance(member, Kept) and field.name in member.sources)
            )
            for field in dataclasses.fields(shape)
        }
        return self[shape]


_STALE = _Stale()


@cache
def _defaults(shape: type) -> tuple[dict[str, Any], int]:
    """And how many fields it has."""
    fields = dataclasses.fields(shape)
    defaults = {each.name: each.default for each in fields if each.default is not dataclasses.MISSING}
    return defaults, len(fields)


def partial_copy(thing: Value, kept: Iterable[str], given: dict[str, Any]) -> Value:
    """With the `kept` fields as they are, the `given` values, and defaults for the rest."""
    shape, known = type(thing), thing.__dict__
    defaults, count = _defaults(shape)  # type: ignore[arg-type]
    state = defaults.copy()
    for name in kept:
        state[name] = known[name]
    state |= given
    if len(state) != count:  # a default that has to be made
        return shape(**state)
    fresh = object.__new__(shape)  # a frozen class sets its fields one by one, and slowly
    object.__setattr__(fresh, "__dict__", state)
    return fresh


if TYPE_CHECKING:  # so that each field and its type are checked
    from dataclasses import replace as replace
else:

    def replace(thing, /, **changes):
        """As `dataclasses.replace`, for a class with no slots and no `__post_init__`."""
        shape = type(thing)
        fresh, stale = object.__new__(shape), _STALE[shape]
        state = thing.__dict__ | changes
        for field in changes:
            for name in stale[field]:
                if name in state:
                    del state[name]
        object.__setattr__(fresh, "__dict__", state)
        return fresh
