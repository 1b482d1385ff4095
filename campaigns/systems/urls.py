from django.urls import path

from campaigns.systems.views import actions, tracker
from sheets.routing import every_game

app_name = "systems"
urlpatterns = [
    path("sheets/<int:pk>/roll/", every_game(actions.roll), name="roll"),
    path("sheets/<int:pk>/change/", every_game(actions.change), name="change"),
    path("campaigns/<int:pk>/tracker/", every_game(tracker.tracker), name="tracker"),
    path("campaigns/<int:pk>/tracker/muster/", every_game(tracker.muster), name="muster"),
]
