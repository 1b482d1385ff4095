"""The site, and the floor: a signed-in view that renders an empty template through the same middleware."""

from django.http import HttpResponse
from django.template import engines
from django.urls import include, path

EMPTY = engines["django"].from_string("")


def floor(request):
    return HttpResponse(EMPTY.render({}, request))


urlpatterns = [path("floor/", floor, name="floor"), path("", include("akkad.urls"))]
