"""A campaign a few chapters in, played through the same operations as a real one."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from uuid import uuid4

from akkad.accounts.models import User
from akkad.rules.builds import BUILDS
from akkad.rules.equipment import loadout
from akkad.rules.results import Result
from campaigns.chapters import lifecycle
from campaigns.chapters.results import Row, log_results
from campaigns.members import membership
from campaigns.notices.acts import writing
from campaigns.review import approval
from sheets.ledger.writer import Ledger
from sheets.models import Member, Sheet

Recruit = tuple[str, str, str, str]  # player, ready build, name, title
COMPANY = (
    ("player", "mystic", "Gericht", "Scribe of the Ashen Tablet"),
    ("second player", "swordsman", "Alicia", "Caravan Guard"),
    ("third player", "theurg", "Enhedu", "Singer at the Moon Gate"),
    ("fourth player", "rider", "Naram", "Outrider"),
)
APPLICANT = ("fifth player", "archer", "Shala", "Marsh Hunter")
# Title, summary, the least XP that anyone earned, pay.
CHAPTERS = (
    ("The Zagros Road", "Bandits close the pass behind a tin caravan.", 95, 300),
    ("Reeds and Ashes", "Something in the marsh is burning the ferries.", 120, 250),
    ("The Toll at Gir", "The gate captain wants more than coin.", 150, 400),
)


def acting(member: Member) -> AbstractContextManager[Ledger]:
    return writing(member, uuid4())


def _apply(gm: Member, player: str, build: str, name: str, title: str) -> Sheet:
    user = User.objects.filter(username=player).first() or User.objects.create_user(player)
    member = membership.join(user, gm.party.campaign.invitations.get())
    sheet = Sheet(owner=member.user, party=gm.party, name=name, title=title)
    sheet.character, sheet.biography = BUILDS[build].character, BUILDS[build].description
    sheet.save()
    return approval.submit(member, sheet.pk, "Ready when you are.")


def _row(ledger: Ledger, sheet: Sheet, xp: int, pay: int, blows: int) -> Row:
    character = sheet.character
    weapon = loadout(character, ledger.book).weapon
    return Row(
        Result(
            xp=xp,
            weapon_xp={weapon.mastery: blows * 3} if weapon and weapon.mastery else {},
            wear={piece.id: min(blows, piece.condition // 4) for piece in character.gear if piece.equipped},
            aurums=pay,
        )
    )


def _play(gm: Member, company: Sequence[Sheet], title: str, summary: str, xp: int, pay: int) -> None:
    with acting(gm) as ledger:
        number = lifecycle.open_chapter(ledger, title, summary).number
    with acting(gm) as ledger:
        rows = {
            sheet.pk: _row(ledger, sheet, xp + 9 * lead, pay, blows=3 + lead)
            for lead, sheet in enumerate(ledger.sheets(sheet.pk for sheet in reversed(company)))
        }
        log_results(ledger, number, rows)
    with acting(gm) as ledger:
        lifecycle.close_chapter(ledger, number)


def gather(user: User, name: str, description: str, who: Sequence[Recruit]) -> tuple[Member, list[Sheet]]:
    """A new campaign's GM, and its approved characters."""
    gm = membership.found(user, uuid4(), name, description).party.members.get()
    company = [_apply(gm, *recruit) for recruit in who]
    for sheet in company:
        with acting(gm) as ledger:
            approval.approve(ledger, sheet.pk, sheet.version, "Welcome to the company.")
    return gm, company


def play_demo() -> Member:
    """Gives the GM's seat."""
    description = "Sellswords on the tin road, between the mountains and the two rivers."
    gm, company = gather(User.objects.create_user("gm"), "The Hellions of Gir", description, COMPANY)
    for chapter in CHAPTERS:
        _play(gm, company, *chapter)
    _apply(gm, *APPLICANT)
    return gm
