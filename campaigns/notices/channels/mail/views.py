from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.refusal import Refusal
from akkad.web.rates import exceeded
from akkad.web.requests import SignedIn
from akkad.web.zones import learn_zone
from campaigns.notices.channels.mail import mailbox
from campaigns.notices.channels.mail.forms import MailboxForm
from campaigns.notices.faults import remove

CONFIRMATION_RATE = "10/d"  # they go to people who may not want them


@require_POST
def choose(request: SignedIn) -> HttpResponse:
    if not settings.AKKAD_SENDS_MAIL:
        raise Refusal("This site sends no email.")
    if not (form := MailboxForm(request.POST)).is_valid():
        raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
    learn_zone(request)
    address, hour = form.cleaned_data["address"], form.cleaned_data["digest_hour"]
    kept = mailbox.mailbox_of(request.user)
    if kept and mailbox.is_confirmed(kept) and kept.address.lower() == address.lower():
        mailbox.change(kept, digest_hour=hour)
        zone = str(request.user.zone).replace("_", " ")
        when = "at once" if hour is None else f"daily at {hour:02}:00, {zone} time"
        messages.success(request, f"Email comes {when}.")
    elif wait := exceeded(request, "confirmations", CONFIRMATION_RATE):
        raise Refusal(f"That is too many letters for one day. Try again within {wait // 3600 + 1} hours.")
    else:
        mailbox.ask_to_confirm(request.user, address, hour)
        messages.success(request, f"A link is on its way to {address}. Open it to confirm the address.")
    return redirect("notices:settings")


def _page(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    return render(request, "channels/mail_link.html", context, status=status)


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def confirm(request: HttpRequest, mail_token: str) -> HttpResponse:
    """Opening either link changes nothing, since mail servers open links to scan them."""
    outlet = mailbox.named_by(mail_token, "confirm")
    if outlet is None or not mailbox.can_be_confirmed(outlet):
        return _page(request, 404, step="expired", days=mailbox.CONFIRM_WITHIN.days)
    if request.method == "POST":
        mailbox.change(outlet, is_confirmed=True)
        return redirect(request.path)
    return _page(request, step="confirmed" if mailbox.is_confirmed(outlet) else "confirm", outlet=outlet)


@csrf_exempt
@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def unsubscribe(request: HttpRequest, mail_token: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookie, and must not be redirected."""
    if not (outlet := mailbox.named_by(mail_token, "stop")):
        return _page(request, 404, step="unknown")
    if request.method == "POST":
        remove([outlet])
    return _page(request, step="stopped" if request.method == "POST" else "stop", outlet=outlet)
