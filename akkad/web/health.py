from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from akkad.background.models import STOPPED, has_stopped
from akkad.web.requests import sentence


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return sentence("The database does not answer.", 503)
    return sentence(f"The database answers. {STOPPED}" if has_stopped() else "ok", 200)
