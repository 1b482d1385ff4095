"""Every model and field is carried in a campaign's file, or said to stay behind."""

import pytest
from django.apps import apps

from akkad.accounts.models import User
from akkad.stored.filing import Carried, LeftBehind
from campaigns.portable.tables import Table, tables
from sheets.models import Party


def may_hold_a_campaign(model):
    ours = model.__module__.startswith(("sheets.", "campaigns.", "shop."))
    return ours or any(hasattr(field.related_model, "in_files") for field in model._meta.concrete_fields)


def test_every_model_of_a_campaign_says_whether_it_is_carried():
    silent = [
        model.__name__
        for model in filter(may_hold_a_campaign, apps.get_models(include_auto_created=True))
        if not isinstance(vars(model).get("in_files"), Carried | LeftBehind)
    ]
    assert not silent, "Give each an `in_files`: see akkad/stored/filing.py"


@pytest.mark.parametrize("table", tables().values(), ids=tables())
def test_every_field_is_carried_or_said_to_stay_behind(table):
    carried = [column.name for column in table.columns.values()]
    said = [*carried, *table.carried.left.split(), *table.carried.player.split()]
    fields = [field.name for field in table.model._meta.concrete_fields if not field.auto_created]
    assert sorted(said) == sorted(fields), f"Name each field once in {table.model.__name__}.in_files"


def test_no_column_is_an_account_a_token_or_a_link_to_what_stays_behind():
    columns = [column for table in tables().values() for column in table.columns.values()]
    carried = {None, *(table.model for table in tables().values())}
    assert User not in carried
    assert [one for one in columns if one.related_model not in carried] == []
    assert [one for one in columns if "token" in one.name or one.name.endswith("_key")] == []


def test_a_renamed_field_keeps_its_name_in_the_file():
    table = Table(Party, Carried("sheets.party", "title=name system"), "", "pk")
    assert {name: column.name for name, column in table.columns.items()} == {
        "title": "name",
        "system": "system",
    }
