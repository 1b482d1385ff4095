"""A playtest's findings, in words and ready for their page."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from akkad.rules.battle.playtest import Findings
from akkad.rules.battle.playtest.findings import Fortunes
from akkad.rules.battle.playtest.outcome import characters
from akkad.rules.wording import counted, levels_up_or_down, listed
from campaigns.battles.models import Playtest

MOST_LISTED = 8
# Each holds from that share of wins up, and then up to that share of runs with a fall.
DIFFICULTY = (
    (0.97, "nearly always wins"),
    (0.65, "usually wins"),
    (0.35, "wins about as often as not"),
    (0.1, "seldom wins"),
)
COST = ((0.05, "once in a long while"), (0.25, "now and then"), (0.6, "often"), (0.9, "in most runs"))


def percent(share: float) -> str:
    """Neither 0% nor 100% unless it is exactly that."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{round(100 * share)}%"


def terms_of(playtest: Playtest) -> str:
    if playtest.battle_id:
        who = f"From step {playtest.step}, in round {playtest.start.round}"
    elif playtest.level:
        who = f"With {counted(len(characters(playtest.start)), 'ready character')} at level {playtest.level}"
    else:
        who = f"With {listed([unit.name for unit in characters(playtest.start)])}"
    return who + (f", and every enemy {levels_up_or_down(playtest.shift)}" if playtest.shift else "")


class Difference(NamedTuple):
    label: str
    before: str
    now: str


def _figures(findings: Findings) -> dict[str, str]:
    return {
        "Won": percent(findings.won),
        "Anyone falls": percent(findings.anyone_fell),
        "Falls a battle": f"{findings.falls:.2f}",
        "Usual last round": str(findings.rounds.median) if findings.rounds else "none",
    }


@dataclass(frozen=True)
class Report:
    findings: Findings
    earlier: Findings | None = None

    @property
    def headline(self) -> str:
        findings = self.findings
        odds = next((words for least, words in DIFFICULTY if findings.won >= least), "hardly ever wins")
        odds = {0.0: "never won", 1.0: "won every time"}.get(findings.won, odds)
        if not findings.anyone_fell:
            return f"The company {odds}, and nobody fell in any run."
        cost = next((words for most, words in COST if findings.anyone_fell <= most), "nearly every time")
        return f"The company {odds}. Someone falls {cost}."

    @property
    def margin(self) -> int:
        return max(1, round(100 * self.findings.margin))

    @cached_property
    def characters(self) -> list[Fortunes]:
        return sorted(self.findings.characters, key=lambda each: -each.fell)

    @property
    def worn(self) -> list[Fortunes]:
        return [each for each in self.characters if each.worn_out]

    @property
    def killers(self) -> list[tuple[str, float]]:
        """Each with its share of all falls."""
        killers = self.findings.killers
        named = [
            (f"{each.name}, from {each.tile}" if each.tile else each.name, each.kills) for each in killers
        ]
        return self._of_all(named, "Other enemies")

    @property
    def graves(self) -> list[tuple[str, float]]:
        return self._of_all([(str(each.tile), each.falls) for each in self.findings.graves], "Other tiles")

    def _of_all(self, counts: list[tuple[str, float]], others: str) -> list[tuple[str, float]]:
        if len(counts) > MOST_LISTED + 1:
            counts = [*counts[:MOST_LISTED], (others, sum(count for _, count in counts[MOST_LISTED:]))]
        total = sum(count for _, count in counts) or 1
        return [(name, count / total) for name, count in counts]

    @property
    def differences(self) -> list[Difference]:
        if not self.earlier:
            return []
        before, fell = _figures(self.earlier), {each.name: each.fell for each in self.earlier.characters}
        return [
            *(Difference(label, before[label], now) for label, now in _figures(self.findings).items()),
            *(
                Difference(f"{each.name} falls", percent(fell[each.name]), percent(each.fell))
                for each in self.characters
                if each.name in fell and (each.fell or fell[each.name])
            ),
        ]

    @property
    def trend(self) -> str:
        """A change counts only where the two intervals do not meet."""
        if not self.earlier:
            return ""
        (low, high), (was_low, was_high) = self.findings.won_between, self.earlier.won_between
        if low > was_high or high < was_low:
            return f"The company wins {'more' if low > was_high else 'less'} often now."
        return "Any difference in wins is within the margins."
