"""What the chronicle must tell of each chapter, noted as it happens."""

import re
from collections import Counter, defaultdict

from tests.season.person import words_of


class Annalist:
    def __init__(self):
        self.told, self.untold = defaultdict(list), []

    def note(self, chapter, words):
        self.told[chapter].append(words)
        return words

    def check(self, reader, url):
        """A chapter tells each thing as often as it happened. The book may quote it again, in a memorial."""
        book = words_of(reader.read(f"{url}chronicle/book/"))
        for chapter, passages in self.told.items():
            text = words_of(page := reader.read(f"{url}chronicle/{chapter}/"))
            assert {words: text.count(words) for words in passages} == Counter(passages)
            assert [words for words in passages if words not in book] == []
            assert [words for words in self.untold if words in text or words in book] == []
            last_map = re.findall(r'src="([^"]*/pictures/[^"]*)"', page)[-1]
            assert reader.fetch(last_map)[:4] in (b"\x89PNG", b"RIFF")
