"""Maps to play at once, with enemies from the ready bestiary. In order, they are a starter campaign."""

from dataclasses import dataclass
from functools import cached_property

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.plan import Plan
from akkad.rules.catalogue import load


@dataclass(frozen=True)
class ReadyMap:
    key: str
    description: str
    text: str
    chapter: int = 0
    level: int = 1  # that a company of four to six has by then
    opening: str = ""  # to serve as the chapter's summary
    lead: str = ""  # into the next chapter, once this one is won

    @cached_property
    def plan(self) -> Plan:
        return read_plan(self.text)


READY_MAPS = {ready.key: ready for ready in load("maps", ReadyMap, "akkad.rules.battle")}
