"""What a model says of itself, as `in_files`, so that campaign files have a shape of their own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Carried:
    """Each list is of field names, parted by spaces. A column that an older file lacks takes its default.

    A name in a released file never changes: write a field that is renamed as `name_in_file=field`.
    """

    table: str
    columns: str
    left: str = ""  # secrets, accounts, and what means nothing on another site
    player: str = ""  # a link to an account, carried as a name for which a `Claim` is made
    packed: str = ""  # those of the columns that hold JSON under zlib
    bulky: bool = False  # its rows may often be large, and no page reads many of them


@dataclass(frozen=True)
class LeftBehind:
    reason: str
