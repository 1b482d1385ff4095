from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError
from django.urls import reverse

from akkad.accounts.models import Allowance
from campaigns.members.membership import set_archived
from tests.characters import ENHEDU
from tests.company import acting, draft, fresh, press, seat
from tests.hosting.host import akkad
from tests.server import free_port, own_database, run


def test_a_site_with_its_address_set_passes_the_deployment_check(tmp_path):
    checked = run(tmp_path, "check", "--deploy", AKKAD_URL="https://akkad.example.org")
    assert "no issues" in checked.stdout


def test_the_deployment_check_names_each_missing_setting_in_the_hosts_terms(tmp_path):
    said = run(tmp_path, "check", "--deploy", AKKAD_SECRET_KEY="short", AKKAD_DEBUG="yes").stderr
    assert all(
        f"{name} " in said.replace(",", " ") for name in ("AKKAD_URL", "AKKAD_SECRET_KEY", "AKKAD_DEBUG")
    )
    assert "security.W" not in said


def test_the_deployment_check_tries_the_mail_server(tmp_path):
    server = f"127.0.0.1:{free_port()}"
    site = {"AKKAD_URL": "https://akkad.example.org", "AKKAD_MAIL_URL": f"smtp+tls://akkad:secret@{server}"}
    said = run(tmp_path, "check", "--deploy", **site).stderr
    assert f"Mail cannot be sent through {server}" in said
    assert "secret" not in said


def test_a_password_link_to_a_guessed_address_says_what_to_set(gm, capsys):
    akkad("reset_link", "gm")
    assert "Set AKKAD_URL" in capsys.readouterr().err


def test_processes_that_start_together_migrate_once(tmp_path):
    with own_database() as database, ThreadPoolExecutor() as pool:
        # Machines on one PostgreSQL share no folder.
        folders = [tmp_path / name if database else tmp_path for name in "abc"]
        runs = list(pool.map(lambda folder: run(folder, "migrate", **database), folders))
    assert [one.stderr for one in runs] == [""] * 3
    assert sum("No migrations to apply" in one.stdout for one in runs) == 2


@pytest.mark.parametrize("who", ["player", "stranger"])
def test_the_host_gives_even_an_archived_campaign_a_new_gm_and_the_log_says_so(
    request, browse, gm, campaign, who
):
    heir = request.getfixturevalue(who)
    with acting(gm, campaign) as ledger:
        set_archived(ledger, True)
    akkad("appoint_gm", campaign.pk, who.upper())
    assert seat(heir, campaign).is_gm
    assert f"host makes {who} a GM" in browse(heir).get(reverse("campaigns:log", args=[campaign.pk])).text


@pytest.mark.parametrize("number", [0, 10**30])
def test_a_campaign_that_does_not_exist_gets_no_gm(gm, number):
    with pytest.raises(CommandError, match="There is no campaign"):
        akkad("appoint_gm", number, "gm")


def test_past_the_write_rate_nothing_is_saved_and_others_write_on(
    browse, settings, gm, player, campaign, gericht
):
    settings.AKKAD_WRITE_RATE = "2/h"
    url = reverse("campaigns:award", args=[campaign.pk])
    answers = [press(browse(gm), url, to=gericht.pk, aurums=5) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert fresh(gericht).character.aurums == 25 + 2 * 5
    assert browse(gm).get(url).status_code == 200
    assert (
        press(browse(player), reverse("campaigns:dice", args=[campaign.pk]), formula="d6").status_code == 302
    )


def test_the_builders_live_check_counts_against_no_rate(browse, player):
    press(browse(player), reverse("sheets:builder", args=[draft(player, ENHEDU).pk]))
    assert not Allowance.objects.exists()
