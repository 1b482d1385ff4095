from django.urls import include, path

from campaigns.battles.pace.views import posting

of_a_battle = [
    path("rounds/<int:round>/", posting.round_page, name="round"),
    path("rounds/<int:round>/narration/", posting.narrate, name="narrate_round"),
]

urlpatterns = [
    path("campaigns/<int:pk>/battles/<int:battle>/", include(of_a_battle)),
]
