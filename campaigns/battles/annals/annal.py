"""One step as the passages of a story, with each character's tally."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple, TypedDict

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.effects import VitChanged, Wounded
from akkad.rules.battle.facts.gains import LevelReached, Looted
from akkad.rules.battle.facts.story import AimChanged, Departed, FogChanged, Joined, Narrated, Spoiled, Spoke
from akkad.rules.battle.facts.turns import Acted, Ambushed, Moved, Opened, Placed
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.combat.fact import Who
from akkad.rules.combat.fight_facts import Earned, Fell, Struck
from akkad.rules.wording import listed
from campaigns.battles.annals.blows import Blow, Tally, blow_in, blow_of
from sheets.prose.html import prose

LONG_ODDS = 0.1
A_THREAD = 2  # of VIT
HEADING = 4  # the level of a heading in somebody's prose, under its battle and its round
_AIMS: dict[tuple[str, str], str] = {
    ("set", "win"): "The company has a new aim:",
    ("set", "lose"): "Now the day is lost if",
    ("set", "bonus"): "There is a bonus to be earned:",
    ("met", "win"): "The company has done what it came to do:",
    ("met", "lose"): "What the company feared comes to pass:",
    ("met", "bonus"): "The company earns a bonus:",
}


class Entry(NamedTuple):
    """`kind` is prose, speech, narration, turn (a turning point), deed (a lesser), loss, level or spoil."""

    kind: str
    key: str  # within the step: a unit's id for its prose, else the event's place
    html: str
    unit: str = ""
    name: str = ""
    side: str = ""
    breed: str = ""  # an enemy's kind, for its face


class Annal(TypedDict):
    entries: list[Entry]
    tallies: dict[str, dict[str, object]]  # by unit id
    rounds_done: int
    is_ending: bool


def annal_of(state: State, events: Sequence[Event], written: Mapping[str, str]) -> Annal:
    """It takes the step with its secrets, and `written` is its orders' prose."""
    scribe = _Scribe(state, dict(written))
    for place, event in enumerate(events):
        # Half of all events are these, which matter only as the cue for an order's prose.
        is_routine = isinstance(event.fact, Moved | Acted | Earned) and not scribe.untold
        if not is_routine and (seen := event.seen_by(COMPANY)):
            scribe.note(str(place), seen)
    return {
        "entries": scribe.entries,
        "tallies": {unit: vars(tally) for unit, tally in scribe.tallies.items() if scribe.is_ours(unit)},
        "rounds_done": state.round if state.verdict else state.round - 1,
        "is_ending": bool(state.verdict and state.verdict.confirmed),
    }


class _Scribe:
    def __init__(self, state: State, untold: dict[str, str]) -> None:
        self.units, self.untold = state.by_id, untold
        self.entries: list[Entry] = []
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self.arrivals: list[str] = []
        self.key = ""

    def is_ours(self, unit_id: str) -> bool:
        return unit_id in self.units and self.units[unit_id].is_character

    def note(self, key: str, event: Event) -> None:
        self.key, fact = key, event.fact
        if self.untold and event.kind in ("move", "command") and event.units:
            actor = fact.cast[0] if fact and fact.cast else self._who(event.units[0])
            self._voice("prose", actor.id, self.untold.pop(actor.id, ""), actor)
        match fact:
            case None:
                self._note_sentence(event)
            case Spoke():
                self._voice("speech", key, fact.words, fact.unit, has_face=not fact.offstage)
            case Narrated():
                self.entries.append(Entry("narration", key, prose(fact.words, HEADING)))
            case Struck():
                self._blow(blow_of(fact), fact.unit, fact.target, "Miracle" in fact.traits)
            case Fell():
                self._fall(fact.unit, fact.by)
            case Wounded(vit=vit) | VitChanged(gained=False, vit=vit) if vit:
                self.tallies[fact.unit.id].calls.append((vit, fact.cause))
            case Placed(how="arrived"):
                self._arrive(fact.unit)
            case AimChanged(how="met" | "set"):
                kind = "deed" if fact.role == "bonus" else "turn"
                self._say(kind, f"{_AIMS[fact.how, fact.role]} {fact.condition}.")
            case Joined() | FogChanged(sight=None):
                self._say("turn", fact.sentence)
            case Departed() | Ambushed():
                self._say("deed", fact.sentence)
            case Opened(thing="village" | "chest"):
                self._say(
                    "deed",
                    f"{fact.unit.leading} {'opens' if fact.thing == 'chest' else 'visits'} a {fact.thing}.",
                )
            case Spoiled():
                self._say("deed", f"{fact.unit.leading} spoils a {fact.thing}.")
            case LevelReached() | Looted() if fact.unit.side == COMPANY:
                self._say("spoil" if isinstance(fact, Looted) else "level", fact.sentence)

    def _note_sentence(self, event: Event) -> None:
        """As 0.1.0 stored an event. It lists only the units that were seen."""
        cast = [self._who(unit) for unit in event.units]
        if event.kind == "strike" and len(cast) == 2 and (blow := blow_in(event.text, event.arithmetic)):
            striker, target = cast if cast[0].name == blow.by else cast[::-1]
            self._blow(blow, striker, target, "By a Miracle" in event.text)
            for fallen, other in ((target, striker), (striker, target)):
                if f". {fallen} falls." in event.text:
                    self._fall(fallen, other)
        elif event.kind == "fall" and cast and event.text.endswith(" falls."):
            self._fall(cast[0], None)
        elif event.kind == "gain" and cast and cast[0].side == COMPANY:
            for kind, verb in (("level", "reaches level"), ("spoil", "takes")):
                if event.text.startswith(f"{cast[0]} {verb} "):
                    self._say(kind, event.text)

    def _who(self, unit_id: str) -> Who:
        unit = self.units.get(unit_id)
        return Who(unit_id, unit.name, unit.side) if unit else Who("", "someone")

    def _say(self, kind: str, sentence: str, about: str = "") -> None:
        self.entries.append(Entry(kind, self.key, escape(sentence), about))

    def _voice(self, kind: str, key: str, words: str, who: Who, has_face: bool = True) -> None:
        if html := prose(words, HEADING):
            breed = self.units[who.id].kind if has_face and who.id in self.units else ""
            self.entries.append(Entry(kind, key, html, who.id, who.leading, who.side, breed))

    def _arrive(self, who: Who) -> None:
        """Those who come together share a sentence."""
        if self.arrivals and self.entries[-1].html.endswith("onto the field."):
            self.key = self.entries.pop().key
        else:
            self.arrivals = []
        self.arrivals.append(who.leading)
        self._say("deed", f"{listed(self.arrivals)} come{'s' * (len(self.arrivals) == 1)} onto the field.")

    def _blow(self, blow: Blow, striker: Who, target: Who, by_a_miracle: bool) -> None:
        self.tallies[striker.id].strike(blow)
        self.tallies[target.id].face(blow)
        if by_a_miracle:
            self._say("turn", f"By a Miracle, {target} survives a killing blow from {striker}.")
        elif blow.is_crit and blow.crit_chance and blow.crit_chance <= 100 * LONG_ODDS:
            odds = f"{'an' if blow.crit_chance == 8 else 'a'} {blow.crit_chance}% chance"
            self._say("turn", f"On {odds}, {striker} lands a critical hit on {target}.")
        elif blow.is_crit:
            self._say("deed", f"{striker.leading} lands a critical hit on {target}.")
        elif blow.vit and blow.vit <= A_THREAD and target.side == COMPANY:
            self._say("turn", f"{striker.leading} leaves {target} standing with {blow.vit} VIT.")
        elif blow.odds and not blow.passed and blow.odds >= 1 - LONG_ODDS / 2:
            self._say("deed", f"{target.leading} slips a blow from {striker} that was {blow.odds:.0%} sure.")

    def _fall(self, who: Who, by: Who | None) -> None:
        by = by if by and by.id != who.id else None
        self.tallies[who.id].felled_by = by.name if by else ""
        if by and by.side != who.side:
            self.tallies[by.id].kills.append(who.name)
        sentence = f"{who.leading} falls to {by}." if by else f"{who.leading} falls."
        if who.side == COMPANY:
            self._say("loss", sentence, who.id)
        elif self._is_notable(who):
            self._say("turn", sentence)
        else:
            self._say("deed", f"{by.leading} fells {who}." if by and len(self.entries) % 3 else sentence)

    def _is_notable(self, who: Who) -> bool:
        """A boss, if the company can tell, or anyone with a name of their own."""
        if (unit := self.units.get(who.id)) is None:
            return False
        return (
            unit.fighter.flags.boss and not who.hidden and not unit.fighter.flags.hidden
        ) or not who.name.startswith(unit.kind)
