"""A forecast laid out for the page."""

from collections import defaultdict
from dataclasses import dataclass

from akkad.rules.combat.engagement import ATTACKER, DEFENDER, Engagement
from akkad.rules.combat.forecast import Forecast, Prospect, forecast
from akkad.rules.combat.status import INFLICTED

MOST_BARS = 8


@dataclass(frozen=True)
class Bar:
    label: str
    probability: float
    is_death: bool

    @property
    def per_mille(self) -> int:
        return round(self.probability * 1000)


@dataclass(frozen=True)
class Column:
    name: str
    weapon: str
    prospect: Prospect
    bars: list[Bar]
    traits: list[tuple[str, int]]  # this side's chance traits
    affliction: str


@dataclass(frozen=True)
class Panel:
    columns: list[Column]
    distance: int
    order: list[str]
    no_counter: str | None
    pairity: bool
    exact: bool


def panel_of(engagement: Engagement, known: Forecast | None = None) -> Panel:
    seen = known or forecast(engagement)
    return Panel(
        [_column(engagement, ATTACKER, seen.attacker), _column(engagement, DEFENDER, seen.defender)],
        engagement.situation.distance,
        [engagement.fighters[turn.side].name for turn in engagement.turns if not turn.extra],
        engagement.no_counter,
        engagement.pairity,
        seen.exact,
    )


def _column(engagement: Engagement, side: int, prospect: Prospect) -> Column:
    weapon, foes_weapon = engagement.weapons[side], engagement.weapons[1 - side]
    affliction = INFLICTED[foes_weapon.inflicts].name if foes_weapon and foes_weapon.inflicts else ""
    name = engagement.fighters[side].name
    return Column(
        name,
        weapon.name if weapon else "Unarmed",
        prospect,
        _bars(prospect),
        engagement.chance_traits(side),
        affliction,
    )


def _bars(prospect: Prospect) -> list[Bar]:
    """One for each VIT that can be left or, if those are many, for each band. Death always has its own."""
    left = prospect.vit_left
    width = 1 if len(left) <= MOST_BARS else -(-max(left) // (MOST_BARS - 1))
    bands: dict[int, list[int]] = defaultdict(list)
    for vit in left:
        bands[-(-vit // width)].append(vit)
    return [
        Bar(
            f"{vits[0]}–{vits[-1]}" if len(vits) > 1 else str(vits[0]),
            sum(left[vit] for vit in vits),
            band == 0,
        )
        for band, vits in reversed(bands.items())
    ]
