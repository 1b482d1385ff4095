"""Mail through a server on loopback that insists on TLS and a password."""

import pytest

from tests.server import run
from tests.stand_ins.mail import MailServer

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def office(request):
    with MailServer(request.param) as server:
        yield server


@pytest.fixture
def mailing(office):
    return office.environment | {"AKKAD_URL": "https://akkad.example.org"}


def test_the_check_passes_and_a_letter_arrives(tmp_path, office, mailing):
    assert "no issues" in run(tmp_path, "check", "--deploy", **mailing).stdout
    assert run(tmp_path, "sendtestemail", "you@example.org", **mailing).stderr == ""
    [letter] = office.letters
    assert (letter["From"], letter["To"]) == ("akkad@akkad.example.org", "you@example.org")


def test_the_check_names_a_wrong_password(tmp_path, mailing):
    mailing["AKKAD_MAIL_URL"] = mailing["AKKAD_MAIL_URL"].replace("se%2Fcret", "wrong")
    assert "credentials invalid" in run(tmp_path, "check", "--deploy", **mailing).stderr


def test_nothing_is_sent_to_a_server_with_an_unknown_certificate(tmp_path, office, mailing):
    del mailing["SSL_CERT_FILE"]
    [complaint] = run(tmp_path, "sendtestemail", "you@example.org", **mailing).stderr.splitlines()
    assert ("certificate verify failed" in complaint, office.letters) == (True, [])
