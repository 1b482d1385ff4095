"""Submitting a sheet, and the GM's answer."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.web.requests import SignedIn, go
from campaigns.models import Chapter, Review
from campaigns.notices.acts import writing
from campaigns.review import approval, rebuilds
from campaigns.review.forms import ReviewForm, SubmitForm
from campaigns.review.succession import company_level, is_successor
from sheets.access import gm_of, member_of, own_sheet, view_sheet
from sheets.fields import cleaned, once_of
from sheets.models import Sheet, Status
from sheets.systems import system_of


def reviews_of(sheet: Sheet) -> QuerySet[Review]:
    """Only those of its present campaign: what another GM said is not this one's to read."""
    return (
        Review.objects.filter(sheet=sheet, campaign__party=sheet.party).select_related("act").order_by("-pk")
    )


@require_http_methods(["GET", "POST"])
def submit(request: SignedIn, pk: int) -> HttpResponse:
    sheet = own_sheet(request, pk)
    if request.method == "POST":
        given = cleaned(SubmitForm(request.POST))
        member = member_of(request, given["campaign"])
        approval.submit(member, pk, given["comment"], given["exception"])
        messages.success(request, f"{sheet} is with the GM now.")
        return go(request, sheet.get_absolute_url())
    if not sheet.is_editable:
        return redirect(sheet)
    seats = request.user.memberships.filter(party__system=sheet.system)
    members = list(seats.select_related("party").order_by("party__name"))
    chosen = [member for member in members if member.party_id == sheet.party_id] or members
    offers = []
    for member in chosen:
        verdict = system_of(sheet).check(sheet, member.party.book)
        form = SubmitForm(initial={"campaign": member.party_id}, auto_id=f"to-{member.party_id}-%s")
        offers.append((member.party, verdict, form, all(problem.waivable for problem in verdict.problems)))
    return render(request, "campaigns/submit.html", {"sheet": sheet, "offers": offers})


@require_POST
def withdraw(request: SignedIn, pk: int) -> HttpResponse:
    sheet = own_sheet(request, pk)
    approval.withdraw(member_of(request, sheet.party_id or 0), pk)
    messages.success(request, f"{sheet} is a private draft again.")
    return redirect(sheet)


@require_safe
def sent_back(request: SignedIn, pk: int) -> HttpResponse:
    """The GM's last word: until the sheet is submitted again, or its first chapter has closed."""
    last = reviews_of(own_sheet(request, pk)).first()
    if last and last.act:
        played = Chapter.objects.filter(campaign=last.campaign_id, closed_at__gt=last.act.pk)
        is_news = bool(last.comment) and not last.act.undone and not played.exists()
    else:
        is_news = last is not None and last.step == Review.Step.RETURNED
    return render(request, "campaigns/sent_back.html", {"review": last if is_news else None})


@require_http_methods(["GET", "POST"])
def review(request: SignedIn, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _answer(request, pk)
    sheet = view_sheet(request, pk).sheet
    gm = gm_of(request, sheet.party_id or 0)
    if sheet.status != Status.SUBMITTED:
        return redirect(sheet)
    system = system_of(sheet)
    verdict, reviews = system.check(sheet, gm.party.book), list(reviews_of(sheet))
    form = ReviewForm(verdict.problems, None, sheet.version)
    answered = next(
        (step for step in reviews if step.step in (Review.Step.RETURNED, Review.Step.APPROVED)), None
    )
    baseline = answered or (reviews[0] if reviews else None)
    approved = list(gm.party.sheets.approved())
    company = [each for each in approved if each.status == Status.ACTIVE]
    if succeeds := is_successor(sheet, approved):
        form.initial["level"] = company_level(approved)
    context = {
        "member": gm,
        "sheet": sheet,
        **system.figures(sheet),
        "verdict": verdict,
        "checklist": [
            (name, [(problem, form.waiver_field(problem)) for problem in problems])
            for name, problems in verdict.checklist
            if problems or not sheet.veteran  # "Met" would be untrue of a budget that was not applied
        ],
        "form": form,
        "reviews": reviews,
        "answered": answered,
        "succeeds": succeeds,
        "rebuilding": rebuilds.preview(sheet),
        "levels": sorted(filter(None, (each.json.get("level") for each in company))),
        "changes": approval.changes_since(baseline, sheet) if baseline else [],
    }
    return render(request, system.template("campaigns/review.html"), context)


def _answer(request: SignedIn, pk: int) -> HttpResponse:
    # Not view_sheet: a GM whose player has just withdrawn the sheet is told so, rather than given a 404.
    sheet = Sheet.objects.filter(pk=pk, reviews__campaign__party__sheets=pk).first()
    if sheet is None or sheet.party_id is None:
        raise Http404
    gm = gm_of(request, sheet.party_id)
    form = ReviewForm(system_of(sheet).check(sheet, gm.party.book).problems, request.POST, sheet.version)
    given = cleaned(form)
    if "approve" in request.POST:
        with writing(gm, once_of(request)) as ledger:
            head_start = given["level"] or 1, given["aurums"] or 0
            act = approval.approve(ledger, pk, given["version"], given["comment"], form.waivers, *head_start)
        messages.success(request, act.sentence)
    else:
        approval.send_back(gm, pk, given["version"], given["comment"])
        messages.success(request, f"{sheet} has gone back to the player with your comment.")
    return go(request, reverse("campaigns:campaign", args=[gm.party_id]))
