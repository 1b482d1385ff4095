"""What the objectives ask of a side."""

from dataclasses import dataclass

from akkad.rules.battle.regions import Region, region
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle


@dataclass(frozen=True)
class Purpose:
    tiles: Region = 0  # it wins by ending a move on one
    marks: frozenset[str] = frozenset()  # the foes in sight whose fall it needs
    decisive: bool = False  # their fall is all that it needs


def company_tiles(seen: Battle, side: str) -> Region:
    """Those that the company must seize or escape by, if the side is its friend."""
    if side not in seen.friends(COMPANY):
        return 0
    wanted = (aim.objective for aim in seen.aims if aim.state == "open")
    return region(tile for each in wanted if each.kind in (Goal.SEIZE, Goal.ESCAPE) for tile in each.tiles)


def purpose_of(seen: Battle, side: str) -> Purpose:
    """The company's foes want it to lose. It and its friends want those gone whom it must defeat."""
    wanted = (Goal.DEFEAT,) if side in seen.friends(COMPANY) else (Goal.FALLS, Goal.FOES_REACH)
    objectives = [aim.objective for aim in seen.aims if aim.state == "open" and aim.objective.kind in wanted]
    named = (seen.named(name) for objective in objectives for name in objective.names if name)
    return Purpose(
        region(tile for objective in objectives for tile in objective.tiles),
        frozenset(unit.id for unit in named if unit and unit.side not in seen.friends(side)),
        {each.names for each in objectives}
        == {each.names[:1] for each in objectives if each.role != "bonus"},
    )
