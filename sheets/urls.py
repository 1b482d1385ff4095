from django.urls import path

from sheets.builder import views as builder
from sheets.views import forum, importing, portrait, sharing, sheet

app_name = "sheets"
urlpatterns = [
    path("build/", builder.start, name="start"),
    path("build/import/", importing.import_sheet, name="import"),
    path("forum/dialect/", forum.choose_dialect, name="dialect"),
    path("sheets/<int:pk>/", sheet.sheet_page, name="sheet"),
    path("sheets/<int:pk>/build/", builder.builder, name="builder"),
    path("sheets/<int:pk>/duplicate/", builder.duplicate, name="duplicate"),
    path("sheets/<int:pk>/discard/", builder.discard, name="discard"),
    path("sheets/<int:pk>/notes-read/", importing.notes_read, name="notes_read"),
    path("sheets/<int:pk>/sheet.json", forum.download, name="json"),
    path("sheets/<int:pk>/share/", sharing.share, name="share"),
    path("sheets/<int:pk>/story/", sheet.story, name="story"),
    path("sheets/<int:pk>/equip/", sheet.equip, name="equip"),
    path("sheets/<int:pk>/ride/", sheet.ride, name="ride"),
    path("sheets/<int:pk>/levels-seen/", sheet.levels_seen, name="levels_seen"),
    path("sheets/<int:pk>/portrait.webp", portrait.portrait, name="portrait"),
    path("sheets/<int:pk>/portrait/", portrait.change_portrait, name="change_portrait"),
    path("sheets/<int:pk>/sprite.webp", portrait.portrait, {"kind": "sprite"}, name="sprite"),
    path("sheets/<int:pk>/sprite/", portrait.change_portrait, {"kind": "sprite"}, name="change_sprite"),
    path("shared/sheet/<slug:sheet_token>/", sharing.shared, name="shared"),
    path("shared/sheet/<slug:sheet_token>/portrait.webp", sharing.portrait, name="shared_portrait"),
]
