"""The written report: each turn as lines, with the blows of a fight gathered on one card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from akkad.rules.battle.events import Event
from akkad.rules.battle.state import Unit
from akkad.rules.combat.fact import UNSEEN, Audience
from akkad.rules.combat.fighter import max_vit
from akkad.rules.rulebook import Rulebook
from campaigns.battles.models import BattleStep
from campaigns.battles.play.reports import passages
from campaigns.battles.replay.happenings import STRIKES, Happening, Vits, happenings
from campaigns.battles.replay.seeing import Seen, Take, seen_by


@dataclass(frozen=True)
class Line:
    happening: Happening
    event: Event
    unit: Unit | None
    arithmetic: tuple[str, ...]

    @property
    def kind(self) -> str:
        return self.happening.kind

    @property
    def look(self) -> str:
        if self.event.fact and self.event.fact.audience is Audience.GM:
            return "override muted"
        return self.event.kind if self.kind == "note" else self.kind

    @property
    def is_blow(self) -> bool:
        return self.kind in STRIKES


@dataclass
class Corner:
    unit: Unit | None  # None for one out of sight
    before: int | None
    after: int | None
    most: int

    @property
    def name(self) -> str:
        return self.unit.name if self.unit else UNSEEN.leading

    @property
    def has_fallen(self) -> bool:
        return self.after == 0


@dataclass
class Fight:
    corners: dict[str, Corner]  # by id, the attacker first
    lines: list[Line] = field(default_factory=list)
    kind = "fight"

    def takes_in(self, happening: Happening) -> bool:
        if happening.kind in STRIKES:
            is_another = happening.opens and any(line.happening.opens for line in self.lines)
            return {happening.unit, happening.target} == self.corners.keys() and not is_another
        return happening.kind in ("fall", "xp", "idle") and happening.unit in self.corners

    def add(self, line: Line, vits: Vits) -> None:
        self.lines.append(line)
        if line.happening.opens:  # by Final Gambit, the defender may have struck first
            self.corners = {line.happening.unit: self.corners[line.happening.unit]} | self.corners
        for unit_id, corner in self.corners.items():
            corner.after = vits.get(unit_id)

    @property
    def sums(self) -> list[Line]:
        return [line for line in self.lines if line.arithmetic]


@dataclass(frozen=True)
class Turn:
    prose: str
    unit: Unit | None
    items: list[Line | Fight]


def _corner(unit: Unit | None, vits: Vits, book: Rulebook) -> Corner:
    vit = vits.get(unit.id) if unit else None
    return Corner(unit, vit, vit, max(max_vit(unit.fighter, book), vit) if unit and vit is not None else 0)


def turns_of(seen: Seen, book: Rulebook) -> Iterator[Turn]:
    vits, cast = seen.vits, seen.cast
    for passage in passages(seen, seen.events):
        items: list[Line | Fight] = []
        for event in passage.events:
            for count, happening in enumerate(happenings(event, seen.names)):
                line = Line(happening, event, cast.get(happening.unit), () if count else event.arithmetic)
                fight = items[-1] if items and isinstance(items[-1], Fight) else None
                if not (fight and fight.takes_in(happening)):
                    pair = happening.unit, happening.target
                    fight = (
                        Fight({each: _corner(cast.get(each), vits, book) for each in pair})
                        if line.is_blow
                        else None
                    )
                    items.append(fight or line)
                vits = happening.applied(vits)
                if fight:
                    fight.add(line, vits)
        yield Turn(passage.prose, cast.get(passage.actor), items)


def written(
    takes: Mapping[BattleStep, Take], book: Rulebook, side: str | None
) -> Sequence[tuple[BattleStep, list[Turn]]]:
    """For `battles/play/report.html`."""
    seen = seen_by(takes.values(), book, side)
    return [(step, list(turns_of(each, book))) for step, each in zip(takes, seen, strict=True)]
