from collections.abc import Callable

from django.db.models import Count, QuerySet
from django.http import HttpRequest

from akkad.web.queries import Prepared
from campaigns.notices.models import Notice


@Prepared
def _unread(user: int) -> QuerySet[Notice, int]:
    standing = Notice.objects.filter(user=user, is_read=False).standing()
    return standing.values("user").annotate(count=Count("pk")).values_list("count", flat=True)


def unread(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Counted only when the header is drawn."""
    return {"unread_notices": lambda: sum(_unread(request.user.pk))}
