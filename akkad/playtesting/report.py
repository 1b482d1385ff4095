"""A playtest's findings, for a program or for a terminal."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from akkad.rules.battle.playtest import LAST_ROUND, Findings
from akkad.rules.wording import counted

MOST_LISTED = 5
CAVEAT = "The site played the company, and real players differ: take these figures as a guide."


def as_json(found: Findings) -> str:
    """A public form: fields may be added, never renamed or dropped."""
    return json.dumps(
        {
            "runs": found.runs,
            "won": found.won,
            "lost": found.lost,
            "undecided": found.undecided,
            "rounds": asdict(found.rounds) if found.rounds else None,
            "characters": [
                {"name": each.name, "fell": each.fell, "xp": each.xp} for each in found.characters
            ],
            "events": [{"when": each.when, "fired": each.fired} for each in found.events],
        }
    )


def _percent(share: float) -> str:
    """What happened once is not 0%, and what failed once is not 100%."""
    return f"{min(99, max(1, round(100 * share))) if 0 < share < 1 else round(100 * share)}%"


def as_text(found: Findings) -> Iterator[str]:
    low, high = found.won_between
    yield f"Won {_percent(found.won)} of {counted(found.runs, 'run')}, likely {low:.0%} to {high:.0%}."
    for cause in found.lost_by:
        yield f"Lost {_percent(cause.share)} because {cause.name}."
    if found.undecided:
        yield f"Undecided {_percent(found.undecided)}, after {LAST_ROUND} rounds or the map's own limit."
    if rounds := found.rounds:
        spread = f"as a rule, and always from {rounds.least} to {rounds.most}"
        yield f"It ended in round {rounds.median} {spread if rounds.least < rounds.most else 'every time'}."
    yield f"Someone fell in {_percent(found.anyone_fell)} of the runs: {found.falls:.2f} characters a run."
    width = max(len("Character"), *(len(each.name) for each in found.characters))
    yield f"\n{'Character':<{width}}  Fell     XP  Worn out"
    for each in found.characters:
        worn = ", ".join(f"{gear.name} {_percent(gear.share)}" for gear in each.worn_out)
        yield f"{each.name:<{width}}  {_percent(each.fell):>4}  {each.xp:5.0f}  {worn}".rstrip()
    lists = {
        "Kills in a run": [
            f"{each.kills:.2f}  {each.name}" + (f", from {each.tile}" if each.tile else "")
            for each in found.killers[:MOST_LISTED]
        ],
        "Falls in a run": [f"{each.falls:.2f}  at {each.tile}" for each in found.graves[:MOST_LISTED]],
        "Never fired": [f"When {each.when}" for each in found.never_fired],
    }
    for title, lines in lists.items():
        if lines:
            yield "\n  ".join([f"\n{title}", *lines])
    yield f"\n{CAVEAT}"
