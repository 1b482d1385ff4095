from django.urls import include, path

from akkad.web.health import healthz
from campaigns import urls as campaigns
from shop import urls as shop

urlpatterns = [
    path("", include(([*campaigns.urlpatterns, *shop.of_the_intermission], campaigns.app_name))),
    path("", include("campaigns.battles.urls")),
    path("", include("campaigns.systems.urls")),
    path("", include("sheets.urls")),
    path("", include(shop)),
    path("", include("campaigns.portable.urls")),
    path("accounts/", include("akkad.accounts.urls")),
    path("compendium/", include("akkad.compendium.urls")),
    path("api/v1/", include("akkad.api.urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = "akkad.web.errors.bad_request"
handler403 = "akkad.web.errors.forbidden"
handler404 = "akkad.web.errors.not_found"
handler500 = "akkad.web.errors.server_error"
