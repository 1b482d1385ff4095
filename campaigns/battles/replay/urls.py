from django.urls import include, path

from campaigns.battles.replay import views

of_a_battle = [
    path("news/", views.news, name="news"),
    path("looked/", views.looked, name="looked"),
    path("replay/", views.replay, name="replay"),
    path("reel/", views.piece, name="reel"),
    path("watch-link/", views.watch_link, name="watch_link"),
]

urlpatterns = [
    path("campaigns/<int:pk>/battles/<int:battle>/", include(of_a_battle)),
    path("shared/battle/<slug:watch_token>/", views.watch, name="watch"),
    path("shared/battle/<slug:watch_token>/replay/", views.watch_replay, name="watch_replay"),
    path("shared/battle/<slug:watch_token>/reel/", views.watch_piece, name="watch_reel"),
]
