"""A mail server that insists on TLS and a password."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.server import free_port
from tests.stand_ins.https import certified


class MailServer:
    """Each of `refusals`, such as "451 Try later", answers one recipient."""

    def __init__(self, scheme="smtp+tls"):
        self.scheme, self.letters, self.refusals = scheme, [], []

    def __enter__(self):
        (tls, authority), port = certified(), free_port()
        security = {
            "smtp+tls": {"tls_context": tls, "require_starttls": True, "auth_required": True},
            "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},  # it knows only of STARTTLS
        }[self.scheme]
        self.server = Controller(
            self, "127.0.0.1", port, ready_timeout=30, authenticator=self.admit, **security
        )
        self.server.start()
        self.url = f"{self.scheme}://akkad%40example.org:se%2Fcret@127.0.0.1:{port}"
        self.environment = {"AKKAD_MAIL_URL": self.url, "SSL_CERT_FILE": authority}
        return self

    def __exit__(self, *ignored):
        self.server.stop()

    def admit(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"akkad@example.org", b"se/cret"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 Authentication required"
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
