from akkad.rules.throws import throw
from sheets.ledger.dice import SealedDice
from sheets.ledger.writer import Ledger
from sheets.models import Act


def roll_at_table(ledger: Ledger, formula: str, purpose: str = "") -> Act:
    """Table rolls are numbered, so a gap would show if one were ever removed."""
    number, who = ledger.party.acts.filter(kind=Act.Kind.ROLL).count() + 1, ledger.member.user.username
    whose = f"{who}, table roll {number}" + (f" ({purpose})" if purpose else "")
    thrown = throw(formula, SealedDice(ledger.cup, f"table roll {number}", whose))
    sentence = f"{who} rolls {thrown.formula}: {thrown.working} = {thrown.total}."
    return ledger.record(Act.Kind.ROLL, sentence, note=purpose)
