"""The tables of a campaign file, gathered from what each model says in `in_files`."""

from base64 import b64encode
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import Any, TypeAlias
from uuid import UUID

from django.apps import apps
from django.db.models import Field, Model, QuerySet

from akkad.stored.filing import Carried
from sheets.models import Party

Column: TypeAlias = "Field[Any, Any]"


@dataclass(frozen=True)
class Table:
    model: type[Model]
    carried: Carried
    anchor: str  # the link that leads to its party; blank for the party itself
    to_party: str  # the whole lookup

    @property
    def name(self) -> str:
        return self.carried.table

    @cached_property
    def columns(self) -> dict[str, Column]:
        """By their names in the file."""
        fields = {field.name: field for field in self.model._meta.concrete_fields}
        named = (word.partition("=") for word in self.carried.columns.split())
        return {name: fields[field or name] for name, _, field in named}

    @cached_property
    def links(self) -> dict[str, Column]:
        return {name: column for name, column in self.columns.items() if column.is_relation}

    def rows_of(self, party_id: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.to_party: party_id}).order_by("pk")


def plain(value: Any) -> Any:
    """For json.dumps."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, UUID | timedelta):
        return str(value)
    raise TypeError(f"{type(value)} has no JSON form")


def _links(model: type[Model]) -> list[tuple[Column, type[Model]]]:
    """Those that every row has come first."""
    links = [(field, field.related_model) for field in model._meta.concrete_fields]
    found = [(field, target) for field, target in links if isinstance(target, type) and target is not model]
    return sorted(found, key=lambda link: link[0].null)


@cache
def tables() -> dict[str, Table]:
    """Each after those that it points at."""
    said = {model: getattr(model, "in_files", None) for model in apps.get_models()}
    carried = {model: how for model, how in said.items() if isinstance(how, Carried)}
    models = sorted(carried, key=lambda model: carried[model].table)
    targets = {model: [target for _, target in _links(model) if target in carried] for model in models}
    found: dict[type[Model], Table] = {Party: Table(Party, Party.in_files, "", "pk")}
    for model in TopologicalSorter(targets).static_order():
        if model is not Party:
            link, target = next(link for link in _links(model) if link[1] in found)
            found[model] = Table(model, carried[model], link.name, f"{link.name}__{found[target].to_party}")
    return {table.name: table for table in found.values()}
