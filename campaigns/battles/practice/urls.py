from django.urls import path

from campaigns.battles.practice import views

urlpatterns = [
    path("practice/", views.practice, name="practice"),
    path("practice/first/", views.first, name="first_fight"),
    path("campaigns/<int:pk>/maps/<int:map_id>/rehearse/", views.rehearse, name="rehearse"),
    path("campaigns/<int:pk>/battles/<int:battle>/practice/", views.steer, name="steer_practice"),
]
