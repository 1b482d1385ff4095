"""Battles as episodes, from the annals of the steps that stand and that the company saw."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from django.db.models import QuerySet

from akkad.rules.wording import listed
from campaigns.battles.annals.annal import HEADING, Annal, annal_of
from campaigns.battles.models import Battle, BattleStep
from campaigns.battles.play.history import line_to
from campaigns.chronicle.tale import Episode, Line, Outcome, Section, act_key
from sheets.models import Act
from sheets.prose.html import prose

_FATE = re.compile(r"(.+?) (?:gains [\d,]+ XP|is dead|retreats|escapes|comes through)\b")
_DEAD = re.compile(r"(.+?) (?:gains [\d,]+ XP and )?is dead\.")
_PLAYER = re.compile(r", and is played by .*\.$")
STORED = "To the company store: "
BEQUEATHED = "To the company store, with what the fallen carried: "


class Leaf(NamedTuple):
    number: int
    round: int
    token: str
    annal: Annal


@dataclass
class Fought:
    pk: int
    chapter: int  # its id
    number: int
    name: str
    running: bool
    abandoned: bool
    ending: int | None
    result: str
    head: int
    narrations: dict[int, str] = field(default_factory=dict)
    leaves: list[Leaf] = field(default_factory=list)

    def key(self, leaf: Leaf, within: str) -> str:
        return f"{self.number}.{leaf.number}.{within}"


def fought(battles: QuerySet[Battle]) -> list[Fought]:
    """In two queries, however many there are."""
    own = ("pk", "chapter", "number", "name", "running", "abandoned", "ending", "result", "head")
    found: dict[int, Fought] = {}
    for row in battles.order_by("number").values_list(*own, "narrations__round", "narrations__text"):
        battle = found.setdefault(row[0], Fought(*row[:-2]))
        if row[-1]:
            battle.narrations[row[-2]] = row[-1]
    steps = BattleStep.objects.filter(battle__in=[pk for pk, each in found.items() if not each.abandoned])
    parents: dict[int, dict[int, int]] = defaultdict(dict)
    leaves: dict[tuple[int, int], Leaf] = {}
    for pk, number, parent, round, is_secret, token, annal in steps.values_list(
        "battle", "number", "parent", "round", "is_secret", "token", "annal"
    ):
        parents[pk][number] = parent
        if not is_secret or not parent:
            leaves[pk, number] = Leaf(number, round, token, annal or _written_late(pk, number))
    for pk, line in parents.items():
        found[pk].leaves = [leaves[pk, n] for n in line_to(found[pk].head, line) if (pk, n) in leaves]
    return list(found.values())


def _written_late(battle_id: int, number: int) -> Annal:
    """For a step that a process of the release before added during the upgrade."""
    step = BattleStep.objects.get(battle=battle_id, number=number)
    step.annal = annal = annal_of(step.state, step.events, step.prose)
    step.save(update_fields=["annal"])
    return annal


def episode_of(battle: Fought, ending: Act | None, url: str) -> Episode:
    """`ending` is its act, if that stands."""
    leaves = [leaf for leaf in battle.leaves if ending or not leaf.annal["is_ending"]]
    rounds: dict[int, list[Line]] = {number: [] for number in range(1, leaves[-1].round + 1)}
    gains: dict[str, list[str]] = {"level": [], "spoil": []}
    for leaf in leaves:
        lines, prefix = rounds.setdefault(leaf.round, []), battle.key(leaf, "")
        for kind, key, html, *who in leaf.annal["entries"]:
            if kind in gains:
                gains[kind].append(html)
            else:
                lines.append(Line._make((kind, prefix + key, html, *who, leaf.token, leaf.round)))
    done = leaves[-1].annal["rounds_done"] if battle.running else leaves[-1].round
    for number, text in battle.narrations.items():
        if number <= done and number in rounds:
            rounds[number].insert(
                0, Line("narration", f"{battle.number}.round {number}", prose(text, HEADING))
            )
    sections = [Section("", lines=[_map(battle, leaves[0], "The field, as the company found it")])]
    for number, line in _later_maps(battle, leaves, rounds):
        rounds[number].append(line)
    sections += [
        Section(f"battle {battle.number} round {number}", f"Round {number}", lines, f"{url}rounds/{number}/")
        for number, lines in rounds.items()
    ]
    remark = "The battle goes on." if battle.running else "" if ending else "Its ending has been taken back."
    outcome = _outcome(battle, ending, leaves[-1].round, gains) if ending else None
    return Episode(battle.name, sections, f"battle-{battle.number}", outcome, remark, battle.pk)


def _map(battle: Fought, leaf: Leaf, caption: str, round: int = 0) -> Line:
    return Line("map", f"{battle.number}.map {round}", caption, step=leaf.token, round=round)


def _later_maps(
    battle: Fought, leaves: list[Leaf], rounds: dict[int, list[Line]]
) -> Iterator[tuple[int, Line]]:
    """The round on which most turned, and the last."""
    last_of, final = {leaf.round: leaf for leaf in leaves[1:]}, leaves[-1].round
    weights = {n: sum(line.kind in ("turn", "loss") for line in rounds[n]) for n in last_of if n < final}
    if any(weights.values()):
        turning = max(weights, key=weights.__getitem__)
        yield turning, _map(battle, last_of[turning], f"Round {turning}, on which much turned", turning)
    if last_of:
        caption = "The field as it stands" if battle.running else "The field at the end"
        yield final, _map(battle, leaves[-1], caption, final)


def verdict_of(result: str, rounds: int) -> str:
    return f"{result.title()} in round {rounds}" if result else f"The fighting ends with round {rounds}"


def _takings(sentences: list[str]) -> list[str]:
    """One sentence for each who took anything."""
    taken: dict[str, list[str]] = defaultdict(list)
    for sentence in sentences:
        who, _, what = sentence.partition(" takes ")
        taken[who].append(what.removesuffix("."))
    return [f"{who} takes {listed(things)}." for who, things in taken.items()]


def _outcome(battle: Fought, ending: Act, rounds: int, gains: dict[str, list[str]]) -> Outcome:
    """The log names accounts, which the chronicle never does."""
    details = [_PLAYER.sub(".", detail) for detail in ending.details]
    first_fate = next((place for place, detail in enumerate(details) if _FATE.match(detail)), 0)
    fallen = [dead[1] for detail in details[first_fate:] if (dead := _DEAD.match(detail))]
    stored = [escape(detail) for detail in details if detail.startswith(STORED)]
    return Outcome(
        act_key(ending.pk),
        verdict_of(battle.result, rounds),
        objectives=details[:first_fate]
        + [detail for detail in details if " stays with the company" in detail],
        fallen=fallen,
        levels=gains["level"],
        spoils=_takings(gains["spoil"])
        + [line.replace(STORED, BEQUEATHED) if fallen else line for line in stored],
        reckoning=details[first_fate:],
        note=ending.note,
    )
