"""The notices that the season owes to each person, and the letters that brought them."""

import re
from collections import Counter
from contextlib import suppress
from html import unescape

from tests.notices.errands import until

NOTICE = re.compile(r"^(.+)\n(http\S+)$", re.MULTILINE)
IN_THE_INBOX = re.compile(r'<ul class="rows inbox">.*?</ul>', re.DOTALL)


class Postbag:
    def __init__(self, mail):
        self.mail, self.owed, self.links = mail, Counter(), {}
        self._arrived, self._opened = Counter(), 0

    @property
    def arrived(self):
        for letter in self.mail.letters[self._opened :]:
            self._opened += 1
            for text, link in NOTICE.findall(letter.get_content().replace("\r\n", "\n")):
                self._arrived[letter["To"], text] += 1
                self.links[letter["To"], text] = link
        return self._arrived

    def subscribe(self, *people):
        def link_for(person):
            letters = [letter for letter in self.mail.letters if letter["To"] == person.address]
            return letters and re.search(r"http\S+/confirm/\S+", letters[0].get_content())[0]

        for person in people:
            person.send("/notices/settings/", "address", address=person.address)
        for person in people:
            person.send(until(lambda person=person: link_for(person)))

    def owe(self, text, *people):
        self.owed.update((person.address, text) for person in people)

    def wait(self):
        """A notice that no longer holds is not sent, so play goes on only once everyone has theirs."""
        with suppress(AssertionError):
            until(lambda: self.owed <= self.arrived)
        assert self.owed - self.arrived == {}

    def check(self, people):
        """Nobody has opened an inbox, so all that is in one must have been mailed too."""
        self.wait()
        for person in people:
            inbox = IN_THE_INBOX.search(person.read("/notices/"))[0]
            texts = [*map(unescape, re.findall(r"<a [^>]*>(.*?)</a>", inbox))]
            assert texts
            for text in set(texts):
                self.owed[person.address, text] = max(self.owed[person.address, text], texts.count(text))
        assert self.owed - self.arrived == {}
