"""A second campaign, in mid-battle. The first stays between chapters, so that its shop is open."""

from dataclasses import replace

from akkad.accounts.models import User
from akkad.rules.battle.plan import Stance
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.teamwork import outlook
from campaigns.battles.play import ordering, resolving
from campaigns.battles.play.starting import start
from campaigns.battles.play.table import Table, playing
from campaigns.chapters.lifecycle import open_chapter
from campaigns.demo import acting, gather

# The first is the demo's own player, whose order is left for the visitor to give.
COMPANY = (
    ("player", "mystic", "Ilu", "Reader of Omens"),
    ("second player", "swordsman", "Tamar", "Ferry Guard"),
    ("third player", "archer", "Sabit", "Fowler"),
    ("fourth player", "theurg", "Ninsun", "Keeper of the Lamp"),
)
PROSE = {
    ("Tamar", 1): "“That bridge has been free since my grandmother's day,” says Tamar, and draws.",
    ("Sabit", 1): "Sabit wets a finger, tries the wind, and keeps to the reeds.",
}


def _advance(table: Table, uids: list[str]) -> None:
    """Gives these characters the orders that a charging enemy would get."""
    for uid in uids:
        ahead = outlook(table.state, table.book, [each.order for each in table.pending()]).battle
        unit = ahead.unit(uid)
        for order in suggest(ahead.with_unit(replace(unit, stance=Stance.CHARGE)), table.book):
            ordering.post(table, order, PROSE.get((unit.name, table.state.round), ""), table.state.round)


def play_battle(user: User) -> None:
    gm, company = gather(user, "The Ferrymen", "Four Hellions who will not pay the bandits' toll.", COMPANY)
    ford = READY_MAPS["ford"]
    with acting(gm) as ledger:
        open_chapter(ledger, ford.plan.name, ford.opening)
        battle = start(ledger, ford.plan, dict.fromkeys(sheet.pk for sheet in company))
    scouts = [sheet.uid for sheet in company[1:3]]
    with playing(gm, battle.number) as table:
        _advance(table, scouts)
        resolving.resolve_phase(table)
        resolving.resolve_phase(table)
        _advance(table, [unit.id for unit in table.state.yet_to_act if unit.id in scouts])
