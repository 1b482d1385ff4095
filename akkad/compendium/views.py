from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from akkad.compendium.forms import SearchForm
from akkad.compendium.shelves import EVERYTHING, SHELVES, Shelf


@login_not_required
@require_safe
def browse(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    """The front page shows the shelves until something is searched for."""
    form = SearchForm(request.GET, shelf)
    is_front = shelf is EVERYTHING and not form.words
    groups = {} if is_front else form.groups()
    found = [entry for entries in groups.values() for entry in entries]
    if "names" in request.GET:  # for the search boxes of other pages
        return JsonResponse({"names": [entry.name for entry in found]})
    context = {
        "shelf": shelf,
        "shelves": SHELVES,
        "everything": EVERYTHING,
        "form": form,
        "is_front": is_front,
        "groups": list(groups.items()),
        "found": found,
        "has_clubs": any(entry.is_club for entry in found),
    }
    return render(request, "compendium/browse.html", context)
