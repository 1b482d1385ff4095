"""The ORM takes several times as long to word a statement as the database takes to answer it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.http import Http404

from akkad.web.rows import Reader, reader

Row = TypeVar("Row")
LARGEST_ID = 2**31 - 1


class Prepared(Generic[Row]):
    """A query that is worded once, and run afresh at each call. It keeps no rows.

    The function must build the same query for any arguments, which are ids that it hands to filters.
    """

    def __init__(self, build: Callable[..., "models.QuerySet[Any, Row]"]) -> None:
        self._build = build
        self._marks = [LARGEST_ID - place for place in range(len(signature(build).parameters))]

    @cached_property
    def _worded(self) -> tuple[str, Sequence[Any], Reader]:
        rows = self._build(*self._marks)
        compiler = rows.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        sql, values = compiler.as_sql()
        return sql, values, reader(rows, compiler)

    def __call__(self, *ids: int | None) -> list[Row]:
        if not all(type(each) is int and 0 <= each <= LARGEST_ID for each in ids):
            return list(self._build(*ids))
        sql, marked, read = self._worded
        given = dict(zip(self._marks, ids, strict=True))
        values = [given.get(value, value) if isinstance(value, int) else value for value in marked]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, values)
            return read(cursor.fetchall())

    def first(self, *ids: int | None) -> Row | None:
        return next(iter(self(*ids)), None)

    def or_404(self, *ids: int | None) -> Row:
        if (row := self.first(*ids)) is None:
            raise Http404
        return row


def _run_for_each(sql: str, fields: Sequence[Any], rows: Iterable[Sequence[Any]], *shared: Any) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    plain = (models.CharField, models.TextField, models.IntegerField, models.BooleanField, models.ForeignKey)
    encoded = [(place, field) for place, field in enumerate(fields) if not isinstance(field, plain)]
    ready = [[*row, *shared] for row in rows]
    for row in ready:
        for place, field in encoded:
            row[place] = field.get_db_prep_save(row[place], database)
    if ready:
        with database.cursor() as cursor:
            cursor.executemany(sql, ready)


def insert_rows(model: type[models.Model], names: str, rows: Sequence[Sequence[Any]], **shared: Any) -> None:
    """Each row has the fields in `names`. The others are `shared`, or have their defaults."""
    if not rows:
        return
    meta: Any = model._meta
    fields, sample = [meta.get_field(name) for name in names.split()], model(**shared)
    others = [field for field in meta.concrete_fields if field not in fields and not field.primary_key]
    database = connections[DEFAULT_DB_ALIAS]
    same = [field.get_db_prep_save(field.pre_save(sample, True), database) for field in others]
    columns = [f'"{field.column}"' for field in (*fields, *others)]
    sql = f"INSERT INTO {meta.db_table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    _run_for_each(sql, fields, rows, *same)


def update_rows(model: type[models.Model], names: str, changed: Iterable[models.Model]) -> None:
    """As `bulk_update`, without its CASE for each row."""
    meta: Any = model._meta
    fields = [meta.get_field(name) for name in names.split()]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    rows = ([*(getattr(each, field.attname) for field in fields), each.pk] for each in changed)
    _run_for_each(f"UPDATE {meta.db_table} SET {columns} WHERE {meta.pk.column} = %s", fields, rows)


def update_where(model: type[models.Model], equal: Mapping[str, Any], changes: Mapping[str, Any]) -> int:
    """As `filter(**equal).update(**changes)`, for plain values, and with no None to compare."""
    meta: Any = model._meta
    database, given = connections[DEFAULT_DB_ALIAS], [*changes.items(), *equal.items()]
    terms = [f'"{meta.get_field(name).column}" = %s' for name, _ in given]
    setting, where = ", ".join(terms[: len(changes)]), " AND ".join(terms[len(changes) :])
    values = [meta.get_field(name).get_db_prep_save(value, database) for name, value in given]
    with database.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {setting} WHERE {where}", values)
        return int(cursor.rowcount)
