from django.urls import include, path

from campaigns.battles.play.views import directing, ending, mustering, ordering, screen, staging, watching

of_a_battle = [
    path("", screen.battle_page, name="battle"),
    path("overlay/", screen.overlay, name="overlay"),
    path("latest/", watching.latest, name="latest"),
    path("steps/", watching.history_page, name="history"),
    path("steps/<int:step>/", watching.step_page, name="step"),
    path("steps/<int:step>/rewind/", directing.rewind, name="rewind"),
    path("steps/<int:step>/roll/", directing.change_roll, name="change_roll"),
    path("units/<slug:unit>/", ordering.unit_page, name="unit"),
    path("units/<slug:unit>/overlay/", ordering.unit_overlay, name="unit_overlay"),
    path("units/<slug:unit>/peril/", ordering.unit_peril, name="peril"),
    path("units/<slug:unit>/leads/", ordering.leads, name="leads"),
    path("units/<slug:unit>/order/", ordering.post_order, name="order"),
    path("paste/", ordering.paste, name="paste"),
    path("desk/", directing.desk, name="desk"),
    path("deadline/", directing.deadline, name="deadline"),
    path("view-as/", directing.view_as, name="view_as"),
    path("overrule/", directing.overrule, name="overrule"),
    path("events/", staging.events, name="events"),
    path("speak/", staging.speak, name="speak"),
    path("play-on/", staging.play_on, name="play_on"),
    path("units/<slug:unit>/entrust/", staging.entrust, name="entrust"),
    path("end/", ending.end, name="end"),
    path("resume/", mustering.resume, name="resume"),
]

urlpatterns = [
    path("", include("campaigns.battles.replay.urls")),
    path("battles/key/", screen.map_key, name="map_key"),
    path("battles/errands/", mustering.errands, name="errands"),
    path("battles/pictures/<slug:picture>.png", watching.picture, name="battle_picture"),
    path("campaigns/<int:pk>/battles/", mustering.battles, name="battles"),
    path("campaigns/<int:pk>/battles/new/", mustering.start, name="start"),
    path("campaigns/<int:pk>/battles/<int:battle>/", include(of_a_battle)),
    path("campaigns/<int:pk>/chapters/<int:number>/battles/", mustering.panel, name="battle_panel"),
]
