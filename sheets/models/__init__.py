from sheets.models.ledger import Act, Change, RevealedSecret, Roll
from sheets.models.party import Member, Party
from sheets.models.sheet import Picture, Sheet, SheetKind, Status

__all__ = [
    "Act",
    "Change",
    "Member",
    "Party",
    "Picture",
    "RevealedSecret",
    "Roll",
    "Sheet",
    "SheetKind",
    "Status",
]
