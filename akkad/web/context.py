from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, bool]:
    return {"demo_mode": settings.AKKAD_DEMO, "sends_mail": settings.AKKAD_SENDS_MAIL}
