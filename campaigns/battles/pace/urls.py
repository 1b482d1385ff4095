from django.urls import include, path

from campaigns.battles.pace.views import arranging, posting

of_a_battle = [
    path("clock/", arranging.clock, name="clock"),
    path("rounds/<int:round>/", posting.round_page, name="round"),
    path("rounds/<int:round>/narration/", posting.narrate, name="narrate_round"),
]

of_the_pace = [
    path("", arranging.pace_page, name="pace"),
    path("rhythm/", arranging.set_rhythm, name="rhythm"),
    path("standing-orders/", arranging.set_standing_orders, name="standing_orders"),
    path("away/", arranging.away, name="away"),
]

urlpatterns = [
    path("campaigns/<int:pk>/pace/", include(of_the_pace)),
    path("campaigns/<int:pk>/battles/<int:battle>/", include(of_a_battle)),
]
