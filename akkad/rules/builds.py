"""Ready, legal characters to start from."""

from dataclasses import dataclass

from akkad.rules.catalogue import load
from akkad.rules.character import Character
from akkad.rules.document import SheetDocument
from akkad.rules.rulebook import BOOK


@dataclass(frozen=True)
class Build:
    key: str
    label: str
    description: str
    sheet: SheetDocument
    group: str = ""  # its heading on the start page
    figure: str = ""  # its sprite

    @property
    def character(self) -> Character:
        return self.sheet.to_character(BOOK)


BUILDS = {build.key: build for build in load("builds", Build)}
