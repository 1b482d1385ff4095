from django.urls import path

from sheets.builder import views as builder
from sheets.prose.writing import preview
from sheets.routing import by_game, draft_game, every_game, sheet_game
from sheets.systems.views import builder as game_builder
from sheets.systems.views import sheet as game_sheet
from sheets.views import forum, importing, portrait, sharing, sheet

app_name = "sheets"
urlpatterns = [
    path("build/", builder.start, name="start"),
    path("build/import/", importing.import_sheet, name="import"),
    path("forum/dialect/", forum.choose_dialect, name="dialect"),
    path(
        "sheets/<int:pk>/",
        by_game(sheet_game, akkad=sheet.sheet_page, others=game_sheet.sheet_page),
        name="sheet",
    ),
    path(
        "sheets/<int:pk>/build/",
        by_game(draft_game, akkad=builder.builder, others=game_builder.builder),
        name="builder",
    ),
    path("prose/preview/", preview, name="preview_prose"),
    path("sheets/<int:pk>/duplicate/", every_game(builder.duplicate), name="duplicate"),
    path("sheets/<int:pk>/discard/", every_game(builder.discard), name="discard"),
    path("sheets/<int:pk>/notes-read/", importing.notes_read, name="notes_read"),
    path(
        "sheets/<int:pk>/sheet.json",
        by_game(sheet_game, akkad=forum.download, others=game_sheet.download),
        name="json",
    ),
    path("sheets/<int:pk>/share/", every_game(sharing.share), name="share"),
    path("sheets/<int:pk>/story/", every_game(sheet.story), name="story"),
    path("sheets/<int:pk>/equip/", sheet.equip, name="equip"),
    path("sheets/<int:pk>/ride/", sheet.ride, name="ride"),
    path("sheets/<int:pk>/levels-seen/", sheet.levels_seen, name="levels_seen"),
    path("sheets/<int:pk>/portrait.webp", every_game(portrait.portrait), name="portrait"),
    path("sheets/<int:pk>/portrait/", every_game(portrait.change_portrait), name="change_portrait"),
    path("sheets/<int:pk>/sprite.webp", every_game(portrait.portrait), {"kind": "sprite"}, name="sprite"),
    path(
        "sheets/<int:pk>/sprite/",
        every_game(portrait.change_portrait),
        {"kind": "sprite"},
        name="change_sprite",
    ),
    path("sheets/<int:pk>/sprite/picker/", every_game(portrait.pick_sprite), name="pick_sprite"),
    path("shared/sheet/<slug:sheet_token>/", sharing.shared, name="shared"),
    path("shared/sheet/<slug:sheet_token>/portrait.webp", sharing.portrait, name="shared_portrait"),
]
