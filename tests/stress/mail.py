"""Mail through a server on loopback that insists on TLS and a password."""

import ssl
from email import message_from_bytes

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.server import free_port, run

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


class PostOffice:
    def __init__(self):
        self.letters = []

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content))
        return "250 OK"

    def admit(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"akkad@example.org", b"se/cret"), handled=False)


@pytest.fixture
def office():
    return PostOffice()


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def mailing(request, office, tmp_path):
    """The settings of a site that uses that server, and trusts its certificate."""
    authority, tls, port = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), free_port()
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    security = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},  # it knows only of STARTTLS
    }[request.param]
    server = Controller(
        office,
        "127.0.0.1",
        port,
        ready_timeout=30,
        authenticator=office.admit,
        auth_required=True,
        **security,
    )
    server.start()
    yield {
        "AKKAD_URL": "https://akkad.example.org",
        "AKKAD_MAIL_URL": f"{request.param}://akkad%40example.org:se%2Fcret@127.0.0.1:{port}",
        "SSL_CERT_FILE": str(tmp_path / "authority.pem"),
    }
    server.stop()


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
