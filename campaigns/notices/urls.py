from django.urls import URLPattern, URLResolver, path

from campaigns.notices import views

app_name = "notices"
urlpatterns: list[URLPattern | URLResolver] = [
    path("notices/", views.inbox, name="inbox"),
    path("notices/settings/", views.settings, name="settings"),
    path("notices/outlets/<int:outlet_id>/", views.outlet_state, name="outlet"),
    path("notices/outlets/<int:outlet_id>/test/", views.send_test, name="test"),
    path("notices/outlets/<int:outlet_id>/remove/", views.forget, name="forget"),
]
