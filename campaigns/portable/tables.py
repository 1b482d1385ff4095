"""Which rows make up a campaign. A new model is carried unless it is named here."""

from base64 import b64encode
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from graphlib import TopologicalSorter
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import Field, Model

from akkad.accounts.models import User
from campaigns.models import Claim, Invitation
from sheets.models import Member, Party

FORMAT, VERSION = "akkad-campaign", 1

# Seats and links are for one installation's people.
LEFT_BEHIND = (Member, Invitation, Claim)
# Secrets, and bookkeeping that means nothing elsewhere. A restored row has the default.
UNWRITTEN = {"dice_secret", "share_token", "token", "visitor", "edited_in"}


@dataclass(frozen=True)
class Table:
    model: type[Model]
    to_party: str  # the lookup from a row to its party

    @property
    def name(self) -> str:
        return self.model._meta.label_lower

    @property
    def columns(self) -> list["Field[Any, Any]"]:
        return columns_of(self.model)


def columns_of(model: type[Model]) -> list["Field[Any, Any]"]:
    """Accounts stay behind too: rows that speak of someone hold their name."""
    return [
        field
        for field in model._meta.concrete_fields
        if not field.auto_created and field.name not in UNWRITTEN and field.related_model is not User
    ]


def plain(value: Any) -> Any:
    """For json.dumps."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, UUID | timedelta):
        return str(value)
    raise TypeError(f"{type(value)} has no JSON form")


def _links(model: type[Model]) -> list[tuple["Field[Any, Any]", type[Model]]]:
    """Those that every row has come first."""
    links = [(field, field.related_model) for field in model._meta.concrete_fields]
    found = [(field, target) for field, target in links if isinstance(target, type) and target is not model]
    return sorted(found, key=lambda link: link[0].null)


@cache
def tables() -> dict[str, Table]:
    """Each after those that it points at."""
    models = sorted(apps.get_models(), key=lambda model: model._meta.label_lower)
    order = TopologicalSorter({model: [target for _, target in _links(model)] for model in models})
    found: dict[type[Model], Table] = {Party: Table(Party, "pk")}
    for model in order.static_order():
        ways = [
            f"{field.name}__{found[target].to_party}" for field, target in _links(model) if target in found
        ]
        if ways and model not in LEFT_BEHIND:
            found[model] = Table(model, ways[0])
    return {table.name: table for table in found.values()}
