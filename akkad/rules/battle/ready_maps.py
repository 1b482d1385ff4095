"""Maps to play at once, with enemies from the ready bestiary."""

from dataclasses import dataclass

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.plan import Plan
from akkad.rules.catalogue import load


@dataclass(frozen=True)
class ReadyMap:
    key: str
    description: str
    text: str

    @property
    def plan(self) -> Plan:
        return read_plan(self.text)


READY_MAPS = {ready.key: ready for ready in load("maps", ReadyMap, "akkad.rules.battle")}
