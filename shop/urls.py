from django.urls import path

from shop.views import counter, front, trades, workshop

app_name = "shop"
urlpatterns = [
    path("campaigns/<int:pk>/shop/", front.front, name="front"),
    path("campaigns/<int:pk>/shop/doors/", front.doors, name="doors"),
    path("campaigns/<int:pk>/shop/terms/", front.terms, name="terms"),
    path("sheets/<int:pk>/shop/", counter.buy, name="buy"),
    path("sheets/<int:pk>/shop/fitting/", counter.fitting, name="fitting"),
    path("sheets/<int:pk>/shop/smithy/", counter.smithy, name="smithy"),
    path("sheets/<int:pk>/shop/take-back/", counter.take_back, name="take_back"),
    path("sheets/<int:pk>/shop/trade/", trades.trade, name="trade"),
]

# These belong to the intermission, and are named with its other pages.
of_the_intermission = [
    path("sheets/<int:pk>/grindstone/", workshop.grind, name="grind"),
    path("sheets/<int:pk>/musing/", workshop.muse, name="muse"),
]
