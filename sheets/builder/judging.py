"""Which rules a draft is held to."""

from dataclasses import replace

from akkad.rules.creation.findings import Finding
from akkad.rules.creation.verdict import Verdict, check
from akkad.rules.creation.veterans import check_veteran, signs_of_play
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed
from sheets.models import Sheet


def judge(sheet: Sheet, book: Rulebook) -> Verdict:
    """Progress is either declared, as a veteran's, or a broken rule: the GM sees it both ways."""
    character = sheet.character
    if sheet.veteran:
        return check_veteran(character, book)
    verdict = check(character, book)
    # Wear is no advantage, and new gear looks worn once a GM makes its kind tougher.
    if signs := signs_of_play(replace(character, gear=()), book):
        message = f"A new character cannot start with {listed(signs)}. Import it as already in play."
        return replace(verdict, problems=[*verdict.problems, Finding("stats", message)])
    return verdict
