from django.urls import include, path

from campaigns.chronicle.views import reading, records, writing
from sheets.routing import every_game

app_name = "chronicle"

of_a_campaign = [
    path("", every_game(reading.contents), name="contents"),
    path("book/", every_game(reading.book), name="book"),
    path("publish/", every_game(writing.publish), name="publish"),
    path("<int:number>/", every_game(reading.chapter_page), name="chapter"),
    path("<int:number>/hide/", every_game(writing.hide), name="hide"),
    path("<int:number>/gloss/", every_game(writing.gloss), name="gloss"),
    path("<int:number>/mend/", every_game(writing.mend), name="mend"),
]

urlpatterns = [
    path("campaigns/<int:pk>/chronicle/", include(of_a_campaign)),
    path("sheets/<int:pk>/record/", every_game(records.record), name="record"),
    path("sheets/<int:pk>/memorial/", every_game(records.memorial), name="memorial"),
    path("sheets/<int:pk>/last-words/", every_game(records.last_words), name="last_words"),
    path("shared/campaign/<slug:campaign_token>/chronicle/", reading.shared, name="shared"),
    path(
        "shared/campaign/<slug:campaign_token>/chronicle/<int:number>/",
        reading.shared_chapter,
        name="shared_chapter",
    ),
]
