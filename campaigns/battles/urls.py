from django.urls import include, path

from campaigns.battles import artworks, guide
from campaigns.battles.bestiary import sittings
from campaigns.battles.bestiary import views as bestiary
from campaigns.battles.field import views as field
from campaigns.battles.forecast import views as forecast
from campaigns.battles.maps import editor
from campaigns.battles.maps import views as maps
from campaigns.battles.maps.files import views as files
from campaigns.battles.maps.picture import views as picture
from campaigns.battles.maps.scenario import views as scenario

app_name = "battles"

of_a_campaign = [
    path("bestiary/", bestiary.bestiary, name="bestiary"),
    path("bestiary/faces/", sittings.faces, name="faces"),
    path("bestiary/face/", sittings.face, name="face"),
    path("bestiary/new/", bestiary.new_enemy, name="new_enemy"),
    path("bestiary/<int:foe_id>/", bestiary.edit_enemy, name="edit_enemy"),
    path("bestiary/<int:foe_id>/remove/", bestiary.retire_enemy, name="retire_enemy"),
    path("maps/", maps.maps, name="maps"),
    path("maps/load/", files.load, name="load_map"),
    path("maps/from-picture/", picture.new_map, name="map_from_picture"),
    path("maps/uploads/<slug:key>.webp", picture.uploaded, name="map_upload"),
    path("maps/<int:map_id>/", editor.paint, name="map"),
    path("maps/<int:map_id>/scenario/", scenario.scenario, name="map_scenario"),
    path("maps/<int:map_id>/scenario/line/", scenario.line, name="map_line"),
    path("maps/<int:map_id>/picture/", editor.grid, name="map_grid"),
    path("maps/<int:map_id>/picture/change/", picture.change, name="change_map_picture"),
    path("maps/<int:map_id>/settings/", editor.settings, name="map_settings"),
    path("maps/<int:map_id>/factions/", editor.factions, name="map_factions"),
    path("maps/<int:map_id>/text/", editor.text, name="map_text"),
    path("maps/<int:map_id>/map.png", maps.picture, name="map_picture"),
    path("maps/<int:map_id>/scenario.json", files.download, name="map_file"),
    path("maps/<int:map_id>/copy/", maps.copy, name="copy_map"),
    path("maps/<int:map_id>/discard/", maps.discard, name="discard_map"),
    path("chapters/<int:number>/field/", field.field_page, name="field"),
    path("chapters/<int:number>/field/panel/", field.panel, name="field_panel"),
    path("chapters/<int:number>/field/spar/", field.spar, name="spar"),
    path("chapters/<int:number>/field/act/", field.act, name="field_act"),
]

urlpatterns = [
    path("", include("campaigns.battles.play.urls")),
    path("", include("campaigns.battles.pace.urls")),
    path("", include("campaigns.battles.talk.urls")),
    path("art/<slug:key>.webp", artworks.artwork, name="artwork"),
    path("", include("campaigns.battles.playtests.urls")),
    path("", include("campaigns.battles.practice.urls")),
    path("how-to-play/", guide.how_to_play, name="how_to_play"),
    path("forecast/", forecast.forecast_page, name="forecast"),
    path("sheets/<int:pk>/fares/", forecast.how_it_fares, name="fares"),
    path("campaigns/<int:pk>/", include(of_a_campaign)),
]
