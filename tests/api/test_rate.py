import pytest

from akkad.accounts.models import Allowance


@pytest.fixture(autouse=True)
def two_calls_an_hour(settings):
    settings.AKKAD_API_RATE = "2/h"


def test_a_call_past_the_rate_is_told_how_long_to_wait(caller, check, sheet):
    assert caller.get("/api/v1/catalogue").status_code == 200
    assert check(sheet).status_code == 200
    refused = check(sheet)
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert "2/h" in refused.json()["detail"]


def test_each_address_has_its_own_allowance(caller):
    for _ in range(3):
        caller.get("/api/v1/catalogue")
    assert caller.get("/api/v1/catalogue", REMOTE_ADDR="127.0.0.2").status_code == 200


def test_someone_signed_in_has_600_calls_a_minute_of_their_own(caller, django_user_model):
    caller.force_login(django_user_model.objects.create_user("keen"))
    assert [caller.get("/api/v1/catalogue").status_code for _ in range(3)] == [200] * 3
    Allowance.objects.update(used=599)
    assert [caller.get("/api/v1/catalogue").status_code for _ in range(2)] == [200, 429]


def test_the_docs_stay_open_past_the_rate(caller):
    for _ in range(3):
        caller.get("/api/v1/catalogue")
    assert caller.get("/api/v1/docs").status_code == 200
