from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.http import HttpRequest

Found = TypeVar("Found")


class Lookup(Generic[Found]):
    """A fetch that a route may make ahead of its view. The view's first call is then given the same row."""

    def __init__(self, find: Callable[[HttpRequest, int], Found]) -> None:
        self._find = find

    def ahead(self, request: HttpRequest, pk: int) -> Found:
        found = _waiting(request)[self, pk] = self._find(request, pk)
        return found

    def __call__(self, request: HttpRequest, pk: int) -> Found:
        waiting: dict[object, Found] = _waiting(request)
        return waiting.pop((self, pk)) if (self, pk) in waiting else self._find(request, pk)


def _waiting(request: HttpRequest) -> dict[object, Any]:
    rows: dict[object, Any] = vars(request).setdefault("found_ahead", {})
    return rows
