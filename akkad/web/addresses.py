from functools import cache

from django.urls import reverse

MARK = 7001


@cache
def _pattern(route: str, count: int) -> str:
    marks = range(MARK, MARK + count)
    path = reverse(route, args=marks)
    for place, mark in enumerate(marks):
        path = path.replace(str(mark), f"{{{place}}}")
    return path


def address(route: str, *numbers: int | None) -> str:
    """As `reverse`, for a route that takes only numbers, and quick enough for every row of a list."""
    return _pattern(route, len(numbers)).format(*numbers)
