"""Copy for the forum: a view makes a box, and its page includes components/copy_box.html with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from django.http import HttpRequest

from sheets.forum.dialects import Dialect
from sheets.models import Party

DIALECT = "dialect"


@dataclass(frozen=True)
class CopyBox:
    subject: str  # ends the button's "Copy ...", and tells two boxes on one page apart
    party: Party | None
    dialect: Dialect
    parts: list[str]
    dialects: ClassVar = list(Dialect)


def copy_box(
    request: HttpRequest, party: Party | None, subject: str, write: Callable[[Dialect], list[str]]
) -> CopyBox:
    """Makes no query. Changing the forum fetches the request's address again, so it must answer a GET."""
    own = request.user.dialect if request.user.is_authenticated else request.session.get(DIALECT)
    dialect = Dialect(own or (party and party.dialect) or Dialect.GUILD)
    return CopyBox(subject, party, dialect, write(dialect))


def remember(request: HttpRequest, party_id: int | None, dialect: Dialect) -> None:
    """For this user, and for those in the campaign who have not chosen yet."""
    if not request.user.is_authenticated:
        request.session[DIALECT] = dialect.value
        return
    request.user.dialect = dialect
    request.user.save(update_fields=["dialect"])
    Party.objects.filter(pk=party_id or 0, members__user=request.user).update(dialect=dialect)
