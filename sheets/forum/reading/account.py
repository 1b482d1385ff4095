"""What became of each number and name in a post.

All of them start unused. A part of the reader strikes off the words that it puts into the sheet or the
biography. Whatever no part claims is left for a note, so text that nobody foresaw cannot vanish.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator

from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key
from sheets.forum.reading.facts import Facts
from sheets.forum.reading.markup import Line
from sheets.forum.reading.mentions import Finder, Mention


class Account:
    def __init__(self, book: Rulebook) -> None:
        self.mentions = Finder(book).mentions
        self.restated: set[tuple[str, str]] = set()  # the labels and numbers that agreed with the sheet
        self._unused: dict[int, dict[str, deque[Mention]]] = defaultdict(lambda: defaultdict(deque))
        self._pieces: dict[int, set[str]] = defaultdict(set)

    def enter(self, number: int, text: str) -> None:
        for mention in self.mentions(text):
            self._unused[number][mention.key].append(mention)

    def use(self, line: Line, text: str) -> None:
        """Strikes off each number and name of `text` once."""
        for mention in self.mentions(text):
            if waiting := self._unused[line.number].get(mention.key):
                waiting.popleft()

    def named_in(self, number: int, note: str) -> None:
        for mention in self.mentions(note):
            self._unused[number].pop(mention.key, None)

    def label(self, line: Line, written: str, label: str) -> None:
        """For a number whose label is at the head of its column."""
        if waiting := self._unused[line.number].get(name_key(written)):
            waiting.append(waiting.popleft()._replace(labels=(name_key(label),)))

    def about(self, line: Line, piece: str) -> None:
        """The line may restate that piece's numbers."""
        self._pieces[line.number].add(piece)

    def check_against(self, facts: Facts) -> None:
        """Strikes off the labelled numbers that follow from the sheet, as a total or a sword's Might does."""
        for number, unused in self._unused.items():
            true = facts.about(self._pieces[number]) if any(unused.values()) else Counter()
            for key, waiting in unused.items():
                unused[key] = deque(mention for mention in waiting if not self._restates(mention, true))

    def _restates(self, mention: Mention, true: Counter[tuple[str, str]]) -> bool:
        for fact in ((label, mention.key) for label in mention.labels):
            if true[fact] > 0:
                true[fact] -= 1
                self.restated.add(fact)
                return True
        return False

    def left_over(self) -> Iterator[tuple[int, list[str]]]:
        """By line number, as they were written."""
        for number, unused in self._unused.items():
            if written := [waiting[0].written for waiting in unused.values() if waiting]:
                yield number, written
