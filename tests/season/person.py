"""Someone at a browser without scripts: they open a page, fill in one of its forms and send it."""

import json
import re
from contextlib import closing
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urljoin, urlsplit

from tests.cast import PASSWORD
from tests.open_form import Controls

FORM = re.compile(r"<form\b[^>]*>.*?(?=</form>)", re.DOTALL)


class RefusedError(Exception):
    """With the site's own sentence."""


def words_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def forms_of(html):
    """Each with the inputs that stand elsewhere on the page and name it."""
    for form in FORM.findall(html):
        named = re.match(r'<form[^>]* id="([^"]+)"', form)
        strays = re.findall(rf'<input[^>]* form="{re.escape(named[1])}"[^>]*>', html) if named else []
        yield from Controls(f"{form}{''.join(strays)}</form>").forms


class Person:
    def __init__(self, site_url, name):
        self.site_url, self.name, self.cookies = site_url, name, {}
        self.address = f"{name}@example.org"

    def _ask(self, url, fields=None):
        parts, headers = urlsplit(url), {"Cookie": "; ".join(map("=".join, self.cookies.items()))}
        if fields is not None:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        with closing(HTTPConnection(urlsplit(self.site_url).netloc, timeout=120)) as line:
            method, body = ("GET", None) if fields is None else ("POST", urlencode(fields, doseq=True))
            line.request(method, parts._replace(scheme="", netloc="", fragment="").geturl(), body, headers)
            answer = line.getresponse()
            answer.body = answer.read()
        for header in answer.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(header).items()}
        return answer

    def fetch(self, url):
        answer = self._ask(url)
        assert answer.status == 200, f"{url} gave {self.name} a {answer.status}"
        return answer.body

    def read(self, url):
        return self.fetch(url).decode()

    def ask_api(self, rest):
        return json.loads(self.fetch(f"/api/v1/{rest}"))

    def send(self, url, having="csrfmiddlewaretoken", /, **typed):
        """Sends the page's last form with that field, or to an address that ends so. Gives where it leads.

        The last, since the header's forms come first.
        """
        found = [
            (urljoin(url, action or ""), fields)
            for action, fields in forms_of(self.read(url))
            if having in fields or urlsplit(action or "").path.endswith(having)
        ]
        assert found, f"{url} shows {self.name} no form for {having}"
        action, fields = found[-1]
        answer = self._ask(action, fields | typed)
        if answer.status == 409:
            raise RefusedError(f"{action}: {answer.body.decode()}")
        onward = answer.headers["HX-Redirect"] or answer.headers["Location"]
        assert onward, f"{action} gave {self.name} a {answer.status}: {words_of(answer.body.decode())[:900]}"
        return onward

    def choice(self, url, label):
        """The value of the option with this label."""
        return re.search(rf'<option value="([^"]*)"[^>]*>\s*{re.escape(label)}\s*<', self.read(url))[1]

    def sign_up(self):
        self.send(
            "/accounts/sign-up/", "password1", username=self.name, password1=PASSWORD, password2=PASSWORD
        )
