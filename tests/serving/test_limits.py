import pytest
from django.urls import reverse

pytestmark = pytest.mark.django_db


def test_a_server_that_passes_a_chunked_body_on_uncounted_gets_a_411(client):
    answer = client.generic("POST", "/api/v1/forecast", headers={"Transfer-Encoding": "chunked"})
    assert (answer.status_code, "Content-Length" in answer.json()["detail"]) == (411, True)


def test_past_the_work_rate_a_caller_waits_for_that_page_alone_and_others_do_not(client, settings, player):
    settings.AKKAD_WORK_RATE = "1/d"
    answers = (client.get("/forecast/") for _ in range(5000))
    refusal = next(answer for answer in answers if answer.status_code != 200)
    assert refusal.status_code == 429
    assert f"a lot of work. Wait {refusal['Retry-After']} second" in refusal.text.replace(",", "")
    assert client.get(reverse("accounts:sign_in")).status_code == 200
    assert client.get("/forecast/", REMOTE_ADDR="127.0.0.2").status_code == 200
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    assert client.get("/forecast/").status_code == 200
