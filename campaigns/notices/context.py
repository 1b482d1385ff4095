from collections.abc import Callable

from django.http import HttpRequest

from campaigns.notices.models import Notice


def unread(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Counted only when the header is drawn."""
    return {
        "unread_notices": lambda: (
            Notice.objects.filter(user=request.user.pk, is_read=False).standing().count()
        )
    }
