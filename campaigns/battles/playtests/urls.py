from django.urls import include, path

from campaigns.battles.playtests import views

of_a_playtest = [
    path("", views.playtest, name="playtest"),
    path("cancel/", views.cancel, name="cancel_playtest"),
    path("keep/", views.keep, name="keep_playtest"),
    path("watch/<slug:run>/", views.watch, name="watch_playtest"),
]

urlpatterns = [
    path("campaigns/<int:pk>/playtests/", views.playtests, name="playtests"),
    path("campaigns/<int:pk>/playtests/<int:playtest_id>/", include(of_a_playtest)),
]
