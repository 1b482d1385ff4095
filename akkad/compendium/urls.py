from django.urls import path

from akkad.compendium.shelves import EVERYTHING, SHELVES
from akkad.compendium.views import browse

app_name = "compendium"
urlpatterns = [
    path("", browse, {"shelf": EVERYTHING}, name="index"),
    *(path(f"{shelf.key}/", browse, {"shelf": shelf}, name=shelf.key) for shelf in SHELVES),
]
