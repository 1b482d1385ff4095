from django.urls import path

from campaigns.portable import file_views, views
from sheets.routing import every_game

app_name = "portable"
urlpatterns = [
    path("campaigns/restore/", file_views.restore, name="restore"),
    path("campaigns/<int:pk>/download/", every_game(file_views.download), name="download"),
    path("campaigns/<int:pk>/unclaimed/", every_game(file_views.unclaimed), name="unclaimed"),
    path("claim/<slug:claim_token>/", views.claim, name="claim"),
    path("sheets/<int:pk>/player/", every_game(views.assign), name="assign"),
    path("accounts/data/", views.account, name="account"),
    path("accounts/data/download/", views.own_data, name="own_data"),
]
