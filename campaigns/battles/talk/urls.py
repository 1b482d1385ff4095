from django.urls import path

from campaigns.battles.talk import views

urlpatterns = [
    path("campaigns/<int:pk>/battles/<int:battle>/talk/", views.talk, name="talk"),
    path("campaigns/<int:pk>/battles/<int:battle>/talk/say/", views.say, name="say"),
]
