from django.urls import include, path

from sheets.builder import views as builder
from sheets.prose.writing import preview
from sheets.routing import by_game, draft_game, every_game, sheet_game
from sheets.systems.views import builder as game_builder
from sheets.systems.views import sheet as game_sheet
from sheets.views import forum, importing, portrait, sharing, sheet

app_name = "sheets"

of_a_sheet = [
    path("", by_game(sheet_game, akkad=sheet.sheet_page, others=game_sheet.sheet_page), name="sheet"),
    path("build/", by_game(draft_game, akkad=builder.builder, others=game_builder.builder), name="builder"),
    path("duplicate/", every_game(builder.duplicate), name="duplicate"),
    path("discard/", every_game(builder.discard), name="discard"),
    path("notes-read/", importing.notes_read, name="notes_read"),
    path("sheet.json", by_game(sheet_game, akkad=forum.download, others=game_sheet.download), name="json"),
    path("share/", every_game(sharing.share), name="share"),
    path("story/", every_game(sheet.story), name="story"),
    path("equip/", sheet.equip, name="equip"),
    path("ride/", sheet.ride, name="ride"),
    path("levels-seen/", sheet.levels_seen, name="levels_seen"),
    path("portrait.webp", every_game(portrait.portrait), name="portrait"),
    path("portrait/", every_game(portrait.change_portrait), name="change_portrait"),
    path("sprite.webp", every_game(portrait.portrait), {"kind": "sprite"}, name="sprite"),
    path("sprite/", every_game(portrait.change_portrait), {"kind": "sprite"}, name="change_sprite"),
    path("sprite/picker/", every_game(portrait.pick_sprite), name="pick_sprite"),
]

urlpatterns = [
    path("sheets/<int:pk>/", include(of_a_sheet)),
    path("build/", builder.start, name="start"),
    path("build/import/", importing.import_sheet, name="import"),
    path("forum/dialect/", forum.choose_dialect, name="dialect"),
    path("prose/preview/", preview, name="preview_prose"),
    path("shared/sheet/<slug:sheet_token>/", sharing.shared, name="shared"),
    path("shared/sheet/<slug:sheet_token>/portrait.webp", sharing.portrait, name="shared_portrait"),
]
