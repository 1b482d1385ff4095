"""Objectives and events as lines of map text. The patterns are made from `vocabulary.FORMS`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from string import Formatter
from typing import Any, TypeVar

from akkad.rules.battle.ground import SYMBOLS
from akkad.rules.battle.scenario import checks
from akkad.rules.battle.scenario.names import Names, Scope, nearest, one_of
from akkad.rules.battle.scenario.phrases import (
    QUOTED,
    cells,
    is_tiles,
    quoted,
    read_loot,
    read_name,
    read_names,
    read_places,
    read_stance,
    unquoted,
)
from akkad.rules.battle.scenario.vocabulary import (
    A_FOE,
    ANYONE,
    FORMS,
    GOALS,
    Cue,
    Direction,
    Do,
    Goal,
    Objective,
    Trigger,
    When,
    spelling_key,
)
from akkad.rules.battle.slips import Slips
from akkad.rules.refusal import Refusal

Kind = TypeVar("Kind", Goal, When, Do)
Line = TypeVar("Line", Objective, Trigger, Direction)

OBJECTIVE = re.compile(r"[\s*•-]*(win|lose|bonus)\b\s*[:=]?\s*(.*)", re.IGNORECASE)
WHEN = re.compile(r"[\s*•-]*when\b\s*:?\s*(.*)", re.IGNORECASE)

_NAME = rf"{QUOTED}|[^:]{{1,200}}?"
_SLOTS = dict.fromkeys(("name", "who", "units", "group"), _NAME) | {"number": "[0-9]{1,9}", "text": ".*"}
_OTHER_WORDS = {
    "round": "(?:round|turn)",
    "rounds": "(?:for )?(?:round|turn)s?",
    "survive": "survive(?: for)?",
    "starts": "(?:start|begin)s?",
    "falls": "(?:fall|die)s?",
    "battle": "(?:the )?battle",
    "foes": "(?:a |any |the )?(?:foes?|enemy|enemies)",
    "reach": "reach(?:es)?",
    "rout": "route?(?: (?:the |all )?(?:foes?|enemy|enemies))?",
    "to": "(?:to|with)",
    "joins": "joins?(?: the(?= (?:company|opposition)$))?",
    "Narrate": "narrat(?:e|ion|or)",
    "Fog": "fog(?: of war)?",
}
_WHO = dict.fromkeys(("anyone", "anybody"), ANYONE) | dict.fromkeys(("afoe", "anyfoe", "anenemy"), A_FOE)
_AT_LEAST = re.compile(r"[, ]+at ?least ?([0-9]{1,9})$", re.IGNORECASE)


@cache
def _pattern(kind: Goal | When | Do) -> re.Pattern[str]:
    def word(found: re.Match[str]) -> str:
        return _OTHER_WORDS.get(found[0]) or re.sub(r"(?<=\w\w)s$", "s?", found[0])

    pattern = ""
    for words, slot, _, _ in Formatter().parse(FORMS[kind]):
        pattern += re.sub(r"\w+", word, words.replace(": ", "\0")).replace("\0", "(?: ?[:=] ?| |$)")
        pattern += f"(?P<{slot}>{_SLOTS.get(slot, '.+?')})" if slot else ""
    number = f"(?P<number>{_SLOTS['number']})"  # needs no space on either side
    return re.compile(pattern.replace(f"{number} ", f"{number} ?").replace(f" {number}", f" ?{number}"), re.I)


def _shown(kind: Goal | When | Do) -> str:
    return re.sub(
        r"\{(\w+)\}", lambda slot: "N" if slot[1] in ("number", "sight") else slot[1].upper(), FORMS[kind]
    )


def _read(names: Names, text: str, kinds: Sequence[Kind], noun: str) -> tuple[Kind, dict[str, Any]]:
    for kind in kinds:
        is_speech = kind in (Do.SAY, Do.NARRATE)
        if found := _pattern(kind).fullmatch(text if is_speech else text.rstrip(" .")):
            fields: dict[str, Any] = {}
            for slot, words in found.groupdict().items():
                fields |= _slot(names, kind, slot, words.strip())
            return kind, fields
    forms = [_shown(kind) for kind in kinds]
    likest, (speaker, _, speech) = _likest(text, forms), text.partition(":")
    if Do.SAY in kinds and speech and (names.knows(speaker) or not likest):
        hint = f"For speech, start it “{speaker.strip()[:60]} says:”. "
    else:
        hint = likest and f"The nearest is “{likest}”. "
    raise Refusal(f"“{text[:60]}” is not {noun}. {hint}Use one of: {'; '.join(forms)}.")


def _likest(text: str, forms: Sequence[str]) -> str:
    """By the form's own words, whatever fills its slots. Empty if none is near."""
    typed = text.lower().split(":")[0][:200].split()

    def likeness(form: str) -> float:
        words = re.findall(r"[A-Z]?[a-z]+", form)
        return sum(len(word) if nearest(word, typed, 0.7) else -1 for word in words)

    likest = max(forms, key=likeness)
    return likest if likeness(likest) > 0 else ""


def _slot(names: Names, kind: Goal | When | Do, slot: str, words: str) -> dict[str, Any]:
    """The fields that a slot fills."""
    match slot:
        case "name":
            name = read_name(names, words, checks.scope_of(kind))
            return {"names": (name,)} if isinstance(kind, Goal) else {"name": name}
        case "names":
            return {"names": read_names(names, words)}
        case "who":
            return {"who": _WHO.get(spelling_key(words)) or read_name(names, words, Scope.LIKELY)}
        case "units":
            group = re.fullmatch(r"group (.+)", words, re.IGNORECASE)
            if group and (
                not names.knows(words) or spelling_key(group[1]) in map(spelling_key, names.groups)
            ):
                return {"group": names.group(unquoted(group[1]))}
            return {"name": read_name(names, words, Scope.MAP)}
        case "group":
            return {"group": names.group(unquoted(words))}
        case "side":
            return {"side": names.side(words)}
        case "tile" | "tiles":
            least = _AT_LEAST.search(words) if kind is Goal.ESCAPE else None
            tiles = read_places(names.ground, words[: least.start()] if least else words)
            return {"tiles": tiles} | ({"number": int(least[1])} if least else {})
        case "stance":
            stance, tiles, leader = read_stance(names.ground, words)
            leader = leader and read_name(names, leader, Scope.LIKELY)
            return {"stance": stance, "tiles": tiles, "leader": leader}
        case "terrain":
            return {"terrain": one_of("terrain", re.sub(r"(?i)^an? ", "", words), SYMBOLS)}
        case "sight":
            return {"number": _sight(words)}
        case "loot":
            return {"loot": read_loot(words)}
    return {slot: int(words) if slot == "number" else words}


def _sight(words: str) -> int | None:
    if sight := re.fullmatch(r"([0-9]{1,3})( ?tiles?)?", words, re.IGNORECASE):
        return int(sight[1])
    if words.lower() not in ("off", "no", "none"):
        raise Refusal("After “Fog:” give how many tiles a unit sees, or “off”.")
    return None


def read_objective(names: Names, line: str) -> Objective:
    found = OBJECTIVE.fullmatch(" ".join(line.split()))
    if not found:
        raise Refusal("An objective starts with “Win:”, “Lose:” or “Bonus:”.")
    role = next(each for each in GOALS if each == found[1].lower())
    condition, reward = _parted(names, found[2].rstrip(" .")) if role == "bonus" else (found[2], "")
    kind, fields = _read(names, condition, GOALS[role], f"a condition for “{role.title()}”")
    return checks.checked(names, Objective(role, kind, reward=read_loot(reward), **fields))


def _parted(names: Names, text: str) -> tuple[str, str]:
    """A bonus's condition, which may have commas of its own, and its reward."""
    parts, count = cells(text) or [""], 1
    for part in parts[1:]:
        first = re.split(r"(?i) and ", re.sub(r"(?i)^and ", "", part))[0]
        if not (is_tiles(part) or _AT_LEAST.match(f" {part}") or names.knows(first)):
            break
        count += 1
    return ", ".join(parts[:count]), ", ".join(parts[count:])


def read_trigger(names: Names, text: str) -> Trigger:
    kind, fields = _read(names, " ".join(text.split()), list(When), "something that can happen")
    return checks.checked(names, Trigger(kind, **fields))


_DOS = [kind for kind in FORMS if isinstance(kind, Do) and kind is not Do.AIM]


def read_direction(names: Names, line: str) -> Direction:
    text = " ".join(line.split()).lstrip("*•- ")
    if re.match(r"(?i)(win|lose|bonus) ?[:=]", text):
        return checks.checked(names, Direction(Do.AIM, objective=read_objective(names, text)))
    kind, fields = _read(names, text, _DOS, "something that an event can do")
    return checks.checked(names, Direction(kind, **fields))


def read_scenario(
    names: Names, objective_lines: Mapping[int, str], event_lines: Mapping[int, str], slips: Slips
) -> tuple[tuple[Objective, ...], tuple[Cue, ...]]:
    """The lines are by number, none is blank, and the first of the events' is a When."""
    objectives: list[Objective] = []
    script: list[Cue] = []
    tally, has_trigger = checks.Tally(), False
    for number, line in objective_lines.items():
        with slips.on_line(number):
            objectives.append(tally.add(read_objective(names, line)))
    for number, line in event_lines.items():
        with slips.on_line(number):
            action = line
            if when := WHEN.fullmatch(line):
                has_trigger = False
                trigger = re.match(rf"(?:{QUOTED}|[^:])*", when[1])
                head = trigger[0] if trigger else ""
                script.append(Cue(tally.add(read_trigger(names, head.rstrip(" ,")))))
                has_trigger, action = True, when[1][len(head) + 1 :]
            if not has_trigger:
                read_direction(names, action)  # only for its own slips
            elif action.strip():
                direction = tally.add(read_direction(names, action))
                script[-1] = replace(script[-1], actions=(*script[-1].actions, direction))
    slips.refuse_any()
    return tuple(objectives), tuple(script)


def _written(names: Names, thing: Line, read: Callable[[Names, str], Line]) -> str:
    """With its names in quotes only if it would not read back without them."""
    with suppress(Refusal):
        if read(names, thing.line) == thing and not WHEN.match(thing.line):
            return thing.line
    return thing.written(quoted)


def scenario_lines(names: Names, objectives: Iterable[Objective], script: Iterable[Cue]) -> Iterator[str]:
    yield from (_written(names, each, read_objective) for each in objectives)
    for cue in script:
        yield f"When {_written(names, cue.when, read_trigger)}:"
        yield from (f"  {_written(names, each, read_direction)}" for each in cue.actions)
