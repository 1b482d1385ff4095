from django.urls import include, path

from akkad.web.health import healthz
from campaigns import urls as campaigns
from campaigns.battles.play.ending import require_same_ending
from campaigns.log.undoing import redo
from sheets.routing import every_game
from shop import urls as shop
from shop.stock import require_in_stock

# A redo must ask the shop and the battles, which stand above the log.
guards = {"guards": (require_in_stock, require_same_ending)}
guarded_redo = path("campaigns/<int:pk>/log/redo/", every_game(redo), guards, name="redo")

urlpatterns = [
    path("", include("sheets.urls")),  # first, for the builder's check at every keystroke
    path("", include("campaigns.battles.urls")),  # next, for a battle's taps and polls
    path(
        "", include(([*campaigns.urlpatterns, *shop.of_the_intermission, guarded_redo], campaigns.app_name))
    ),
    path("", include("campaigns.chronicle.urls")),
    path("", include("campaigns.systems.urls")),
    path("", include(shop)),
    path("", include("campaigns.portable.urls")),
    path("", include("campaigns.notices.urls")),
    path("", include("campaigns.notices.channels.urls")),
    path("accounts/", include("akkad.accounts.urls")),
    path("compendium/", include("akkad.compendium.urls")),
    path("api/v1/", include("akkad.api.urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = "akkad.web.errors.bad_request"
handler403 = "akkad.web.errors.forbidden"
handler404 = "akkad.web.errors.not_found"
handler500 = "akkad.web.errors.server_error"
