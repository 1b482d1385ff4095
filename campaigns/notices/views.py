from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.accounts.models import User
from akkad.background.models import has_stopped
from akkad.rules.refusal import Refusal
from akkad.web.errors import explain
from akkad.web.rates import exceeded
from akkad.web.requests import SignedIn, next_path
from campaigns.notices import delivery
from campaigns.notices.faults import remove
from campaigns.notices.forms import PreferencesForm, personal_channels
from campaigns.notices.models import TEST, Notice, Outlet, Parcel, Preferences
from sheets.merging import merged
from sheets.models import Member

SHOWN = 100
TEST_RATE = "20/h"


def _outlets(user: User) -> QuerySet[Outlet]:
    """Their own, and those of the campaigns that they run."""
    run = user.memberships.filter(role=Member.Role.GM).values("party")
    tests = Parcel.objects.filter(outlet=OuterRef("pk"), payload=TEST)
    theirs = Outlet.objects.filter(Q(user=user) | Q(party__in=run))
    # It fills the cached property of that name, which would cost a query for each.
    return theirs.annotate(is_testing=Exists(tests))  # type: ignore[no-redef]


def _removed(request: SignedIn) -> HttpResponse:
    message = "That address has been removed, or is not yours. Reload the page."
    return explain(request, 404, "Nothing goes there", message)


@never_cache
@require_safe
def inbox(request: SignedIn) -> HttpResponse:
    theirs = Notice.objects.filter(user=request.user)
    notices = list(theirs.standing().select_related("party").order_by("-created", "pk")[:SHOWN])
    if request.method == "GET" and not all(notice.is_read for notice in notices):
        theirs.filter(is_read=False, created__lte=notices[0].created).update(is_read=True)
    context = {"notices": notices, "has_outlet": request.user.outlets.filter(is_gone=False).exists()}
    return render(request, "notices/inbox.html", context)


def _form(request: SignedIn, user: User) -> PreferencesForm:
    preferences = Preferences.objects.filter(user=user).first() or Preferences()
    preferences.user = user
    return merged(PreferencesForm(request.POST or None, preferences))


@never_cache
@require_http_methods(["GET", "POST"])
def settings(request: SignedIn) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            form = _form(request, User.objects.select_for_update(no_key=True).get(pk=request.user.pk))
            if form.is_valid():
                form.save()
                delivery.look_again(request.user.pk)
                messages.success(request, "Your choices are saved.")
                return redirect("notices:settings")
    else:
        form = _form(request, request.user)
    outlets = list(_outlets(request.user).select_related("party").order_by("pk"))
    sections = []
    for channel in personal_channels():
        own = [one for one in outlets if one.user_id and one.channel == channel.name]
        context = {"channel": channel, "outlets": own} | channel.context(request, own)
        sections.append(render_to_string(channel.section, context, request))
    context = {
        "form": form,
        "channels": personal_channels(),
        "sections": sections,
        "failing": [one for one in outlets if one.party_id and one.keeps_failing],
        "has_stopped": has_stopped(),
    }
    return render(request, "notices/settings.html", context)


@never_cache
@require_safe
def outlet_state(request: SignedIn, outlet_id: int) -> HttpResponse:
    outlet = get_object_or_404(_outlets(request.user), pk=outlet_id)
    response = render(request, "notices/outlet_state.html", {"outlet": outlet})
    if outlet.is_gone:  # the rest of the page still says that it is on, and offers no way to set it up again
        response["HX-Refresh"] = "true"
    return response


@require_POST
def send_test(request: SignedIn, outlet_id: int) -> HttpResponse:
    if not (outlet := _outlets(request.user).filter(pk=outlet_id).first()):
        return _removed(request)
    if outlet.is_gone:
        raise Refusal(f"{outlet} no longer takes messages. Remove it, and set it up again.")
    if wait := exceeded(request, "tests", TEST_RATE):
        raise Refusal(f"That is a lot of tests. Try again in {wait // 60 + 1} minutes.")
    delivery.send_test(outlet)
    return redirect(next_path(request) or reverse("notices:settings"))


@require_POST
@transaction.atomic
def forget(request: SignedIn, outlet_id: int) -> HttpResponse:
    if not (outlet := _outlets(request.user).select_for_update().filter(pk=outlet_id).first()):
        return _removed(request)
    remove([outlet])
    messages.success(request, f"{outlet} is removed, and gets nothing more.")
    return redirect(next_path(request) or reverse("notices:settings"))
