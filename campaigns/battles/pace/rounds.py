"""All of a round's phases as one post. It holds only what the company may know, whoever asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from akkad.rules.battle.facts.turns import PhaseBegan
from akkad.rules.battle.state import Battle as State
from akkad.rules.rulebook import Rulebook
from campaigns.battles.models import Battle, BattleStep
from campaigns.battles.pace.summary import summary
from campaigns.battles.play.history import History
from campaigns.battles.play.pictures import picture_path
from campaigns.battles.play.reports import Passage, objectives_of, passages, told_in_full
from campaigns.battles.play.vantage import public_events, public_state
from sheets.forum.dialects import Dialect
from sheets.forum.post import Block, Heading, Image, Link, Paragraph, Prose
from sheets.forum.rendering import render


def round_path(battle: Battle, round: int) -> str:
    return f"{battle.get_absolute_url()}rounds/{round}/"


@dataclass(frozen=True)
class RoundReport:
    battle: Battle
    book: Rulebook
    round: int
    steps: list[BattleStep]  # none, if nothing has happened in it yet
    last: BattleStep  # whose map is the round's
    narration: str

    @property
    def title(self) -> str:
        return f"{self.battle.name}. Round {self.round}"

    @property
    def picture_path(self) -> str:
        return picture_path(self.last, whole_round=True)

    @cached_property
    def state(self) -> State:
        return public_state(self.last, self.book)

    @property
    def is_complete(self) -> bool:
        return self.state.round > self.round or bool(self.state.verdict) or not self.battle.running

    @cached_property
    def told(self) -> list[tuple[BattleStep, list[Passage]]]:
        return [(step, passages(step, public_events(step))) for step in self.steps]

    def _only_opens_the_next(self, turn: Passage) -> bool:
        facts = (event.fact for event in turn.events)
        return not turn.prose and all(
            isinstance(fact, PhaseBegan) and fact.round > self.round for fact in facts
        )

    def _blocks(self, site: str, in_full: bool, with_map: bool) -> Iterator[Block]:
        turns = [passage for _, told in self.told for passage in told]
        if turns and self._only_opens_the_next(turns[-1]):
            turns.pop()
        picture = [Image("The map", site + self.picture_path)] if site and with_map else []
        yield Heading(self.title)
        yield from [Prose(self.narration)] if self.narration else []
        if in_full:
            yield from told_in_full(turns, picture, self.state, self.book)
            return
        yield from summary(turns)
        yield from objectives_of(self.state)
        yield from picture
        if site:
            yield Paragraph([Link("Every move and roll", site + round_path(self.battle, self.round))])

    def post(self, site: str, dialect: Dialect, in_full: bool = False, with_map: bool = True) -> list[str]:
        """`site` is the address with no path. Without it, the post has neither map nor link."""
        return render(list(self._blocks(site.rstrip("/"), in_full, with_map)), dialect)


def round_report(battle: Battle, round: int, book: Rulebook | None = None) -> RoundReport | None:
    """None for a round that play has not reached, or that was taken back."""
    history = History(battle)
    public = history.public(history.line) or history.line[:1]
    own = [number for number in public if history.steps[number].round == round]
    latest = max((number for number in public if history.steps[number].round <= round), default=0)
    if not latest:
        return None
    rows = list(battle.steps.filter(number__in=[*own, latest]).order_by("number"))
    if rows[-1].state.round < round:
        return None
    narration = battle.narrations.filter(round=round).values_list("text", flat=True).first() or ""
    book = book or battle.campaign.party.book
    return RoundReport(battle, book, round, rows if own else [], rows[-1], narration)
