from django.urls import path

from campaigns.systems.views import actions, tracker

app_name = "systems"
urlpatterns = [
    path("sheets/<int:pk>/roll/", actions.roll, name="roll"),
    path("sheets/<int:pk>/change/", actions.change, name="change"),
    path("campaigns/<int:pk>/tracker/", tracker.tracker, name="tracker"),
    path("campaigns/<int:pk>/tracker/muster/", tracker.muster, name="muster"),
]
