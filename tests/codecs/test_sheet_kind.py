"""In 0.1.0 a sheet's status said that it was a store, a country, a field or a tracker."""

import pytest
from django.db import IntegrityError

from akkad.rules.store import Store
from sheets.models import Change, Sheet, SheetKind
from sheets.systems import system_of
from tests.characters import ENHEDU
from tests.company import draft, store_of
from tests.hosting.host import akkad
from tests.release.store import STORED


@pytest.mark.django_db(transaction=True)
def test_the_migration_gives_every_sheet_its_kind_and_its_campaigns_game():
    akkad("restore", STORED / "0.1.0" / "site.zip")
    common = Sheet.objects.exclude(kind=SheetKind.CHARACTER).select_related("party")
    assert {(sheet.kind, sheet.status, type(sheet.content).__name__) for sheet in common} == {
        ("store", "", "Store"),
        ("country", "", "Country"),
        ("field", "", "Field"),
        ("tracker", "", "Tracker"),
    }
    assert all(system_of(sheet) is system_of(sheet.party) for sheet in common)
    for sheet in common.exclude(changes=None):
        last = Change.objects.filter(sheet=sheet).latest("act", "pk").after
        assert (last["status"], sheet.upgraded(last)) == (sheet.kind, sheet.snapshot)


def test_an_old_snapshot_is_restored_in_todays_form(campaign):
    store = store_of(campaign)
    store.restore({"status": "store", "state": {"gear": [], "aurums": 5}})
    assert (store.status, store.store, store.state["format"]) == ("", Store(aurums=5), store.codec.version)


def test_characters_are_told_from_the_companys_own_sheets(player, campaign, gericht, country):
    unfinished, sheets = draft(player, ENHEDU, campaign), campaign.party.sheets.order_by("pk")
    assert list(sheets.characters()) == [gericht, unfinished]
    assert list(sheets.approved(or_kind=SheetKind.STORE)) == [sheets.store(), gericht]
    assert (list(sheets.editable()), sheets.country()) == ([unfinished], country)


def test_the_database_refuses_a_store_with_a_status(campaign):
    with pytest.raises(IntegrityError):
        campaign.party.sheets.update(status="active")
