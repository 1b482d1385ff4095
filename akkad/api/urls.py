from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from akkad.api.errors import refuse
from akkad.api.gate import gated
from akkad.api.root import api
from sheets.routing import every_game

PAGES = {"openapi-view", "openapi-json"}
OF_EVERY_GAME = {"campaign", "log", "battle", "sheet"}


@csrf_exempt
def no_such_call(request: HttpRequest, rest: str) -> HttpResponse:
    return refuse(404, f"There is no call named {rest[:80]!r}. {reverse('api:openapi-view')} lists them all.")


def _opened(route: URLPattern) -> URLPattern:
    """Ninja has no hook that sees a wrong method, so its routes are wrapped whole."""
    if route.name == "api-root":
        view = login_not_required(RedirectView.as_view(pattern_name="api:openapi-view"))
    else:
        view = (login_not_required if route.name in PAGES else gated)(route.callback)
    return path(
        str(route.pattern), every_game(view) if route.name in OF_EVERY_GAME else view, name=route.name
    )


app_name = "api"
urlpatterns = [
    *(_opened(route) for route in api.urls[0] if isinstance(route, URLPattern)),
    path("<path:rest>", gated(no_such_call), name="unknown"),
]
