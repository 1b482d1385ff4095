from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from akkad.accounts.forms import TAKEN, NewPasswordForm, SignUpForm
from akkad.accounts.models import User
from akkad.web.rates import exceeded
from akkad.web.requests import Request, SignedIn, next_path

BACKEND = "django.contrib.auth.backends.ModelBackend"
SIGN_UP_RATE = "60/h"  # a whole club may share one address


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


@login_not_required
@require_POST
def demo(request: Request) -> HttpResponse:
    who = request.POST.get("who")
    if not settings.AKKAD_DEMO or who not in ("gm", "player"):
        raise Http404
    login(request, get_object_or_404(User, username=who), BACKEND)
    return redirect(settings.LOGIN_REDIRECT_URL)
