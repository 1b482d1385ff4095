from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from akkad.web.requests import SignedIn
from akkad.web.zones import learn_zone
from campaigns.notices.channels.push import subscribing


@login_not_required
@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Akkad",
        "description": "Your characters, campaigns and battles.",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",  # without which an iPhone offers no push
        "background_color": "#f1e6d0",
        "theme_color": "#16295a",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@login_not_required
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, because its address must stay the same, and at the root."""
    return HttpResponse(render_to_string("channels/service-worker.js"), content_type="text/javascript")


@require_POST
def subscribe(request: SignedIn) -> HttpResponse:
    sent, agent = request.POST.get("subscription", ""), request.headers.get("User-Agent", "")
    outlet = subscribing.subscribe(request.user, sent, agent)
    learn_zone(request)
    messages.success(request, f"Notices will come to {outlet}.")
    return redirect("notices:settings")
