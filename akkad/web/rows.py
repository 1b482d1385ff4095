"""The database's answer to a query as the ORM would give it, with the layout worked out once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

Reader = Callable[[Iterable[Sequence[Any]]], list[Any]]
Maker = Callable[[Sequence[Any]], Any]


def _model_maker(layout: Any, columns: Sequence[Any], annotations: Mapping[str, int]) -> Maker:
    """It calls no `__init__`, and sends no signal. An outer join that found nothing gives None."""
    model = layout["model"]
    places = {columns[place].target.attname: place for place in layout["select_fields"]} | dict(annotations)
    key, named = places[model._meta.pk.attname], list(places.items())
    joins = [
        (_model_maker(each, columns, {}), each["local_setter"], each["remote_setter"])
        for each in layout.get("related_klass_infos", ())
    ]

    def make(row: Sequence[Any]) -> Any:
        if row[key] is None:
            return None
        made, state = object.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        made.__dict__ = {name: row[place] for name, place in named}
        made._state = state
        for make_joined, attach, attach_back in joins:
            attach(made, joined := make_joined(row))
            if joined is not None:
                attach_back(joined, made)
        return made

    return make


def reader(query_set: Any, compiler: Any) -> Reader:
    """`compiler` has worded the query, which gives models or a `values_list`."""
    columns = [column for column, *_ in compiler.select[: compiler.col_count]]
    converters, kind = compiler.get_converters(columns), query_set._iterable_class
    makers: dict[type, Maker] = {
        ValuesListIterable: lambda row: tuple(row[: len(columns)]),
        FlatValuesListIterable: itemgetter(0),
    }
    if kind is ModelIterable and not query_set._prefetch_related_lookups:
        make = _model_maker(compiler.klass_info, columns, compiler.annotation_col_map)
    elif kind in makers:
        make = makers[kind]
    else:
        raise TypeError("A prepared query cannot prefetch, or give rows as dicts or named tuples.")
    return lambda rows: list(map(make, compiler.apply_converters(rows, converters) if converters else rows))
