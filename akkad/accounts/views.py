from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from akkad.accounts import recovery
from akkad.accounts.forms import TAKEN, EmailForm, ForgotForm, NewPasswordForm, ResetForm, SignUpForm
from akkad.accounts.models import User
from akkad.web.rates import exceeded
from akkad.web.requests import Request, SignedIn, next_path

BACKEND = "django.contrib.auth.backends.ModelBackend"
SIGN_UP_RATE = "60/h"  # a whole club may share one address
LETTER_RATE = "10/h"


def _notice(request: Request, heading: str, message: str, status: int = 200) -> HttpResponse:
    return render(request, "accounts/notice.html", {"heading": heading, "message": message}, status=status)


def _may_sign_up(request: Request) -> bool:
    return settings.AKKAD_SIGN_UP == "open" or import_string(settings.AKKAD_IS_INVITATION)(next_path(request))


def _create(request: Request, form: SignUpForm) -> User | None:
    if wait := exceeded(request, "sign-up", SIGN_UP_RATE):
        form.add_error(None, f"Too many accounts were made from here. Wait {wait // 60 + 1} minutes.")
        return None
    user: User = form.save(commit=False)  # hashing is slow, so it stays outside the transaction
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        form.add_error("username", TAKEN)
        return None
    return user


@login_not_required
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def sign_up(request: Request) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if not request.user.is_authenticated:
        if not _may_sign_up(request):
            advice = (
                "Ask your GM for the campaign's invitation link, and sign up there. Your drafts will keep."
            )
            return _notice(request, "Sign-up is by invitation", advice, 403)
        user = _create(request, form) if form.is_valid() else None
        if user is None:
            return render(request, "accounts/sign_up.html", {"form": form, "next": next_path(request)})
        login(request, user, BACKEND)
    return redirect(next_path(request) or settings.LOGIN_REDIRECT_URL)


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def password(request: SignedIn) -> HttpResponse:
    form = NewPasswordForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other devices are signed out.")
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/password.html", {"form": form})


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def email(request: SignedIn) -> HttpResponse:
    form = EmailForm(request.POST or None, instance=request.user)
    if form.is_valid():
        request.user.save(update_fields=["email"])
        messages.success(request, f"Your email address is {request.user.email or 'removed'}.")
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/email.html", {"form": form})


@login_not_required
@require_http_methods(["GET", "POST"])
def forgot(request: Request) -> HttpResponse:
    if not settings.AKKAD_SENDS_MAIL:
        advice = "This site sends no email. Ask its host for a reset link, and say what your name here is."
        return _notice(request, "Forgotten password", advice)
    form = ForgotForm(request.POST or None)
    if form.is_valid() and (wait := exceeded(request, "letters", LETTER_RATE)):
        form.add_error(None, f"Too many links were asked for from here. Wait {wait // 60 + 1} minutes.")
    if not form.is_valid():
        return render(request, "accounts/forgot.html", {"form": form})
    recovery.mail_links(form.cleaned_data["who"])
    advice = "If that account has an email address, a link is on its way. If none comes, ask the site's host."
    return _notice(request, "Look in your mail", advice)


@login_not_required
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def reset(request: Request, token: str) -> HttpResponse:
    if (user := recovery.owner_of(token)) is None:
        advice = f"It was used, cut short, or made more than {recovery.DAYS} days ago. Ask for a new one."
        return _notice(request, "That link no longer works", advice, 404)
    form = ResetForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form})
    login(request, form.save(), BACKEND)
    lift_lockout(username=user.folded_name)
    messages.success(request, "Your password is set, and any other devices are signed out.")
    return redirect(settings.LOGIN_REDIRECT_URL)


@login_not_required
@require_POST
def demo(request: Request) -> HttpResponse:
    who = request.POST.get("who")
    if not settings.AKKAD_DEMO or who not in ("gm", "player"):
        raise Http404
    login(request, get_object_or_404(User, username=who), BACKEND)
    return redirect(settings.LOGIN_REDIRECT_URL)
