from datetime import timedelta

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render, resolve_url
from django.utils.timezone import now
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from akkad.accounts import invitations, recovery
from akkad.accounts.forms import (
    TAKEN,
    EmailForm,
    ForgotForm,
    NewPasswordForm,
    ResetForm,
    SignInForm,
    SignUpForm,
)
from akkad.accounts.models import User, fold
from akkad.rules.wording import counted
from akkad.web.rates import exceeded
from akkad.web.requests import Request, SignedIn, next_path

BACKEND = "django.contrib.auth.backends.ModelBackend"
SIGN_UP_RATE = "60/h"  # a whole club may share one address
LETTER_RATE = "10/h"
JUST_MADE = timedelta(days=1)


def _notice(request: Request, heading: str, message: str, status: int = 200, **more: bool) -> HttpResponse:
    context = {"heading": heading, "message": message, **more}
    return render(request, "accounts/notice.html", context, status=status)


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def get_success_url(self) -> str:
        return resolve_url(invitations.onward(self.request, self.get_redirect_url()))


def _sent_before(request: Request, user: User | None, password_field: str) -> bool:
    """A form whose answer was lost has set this very password, so sending it again is a sign-in."""
    password = request.POST.get(password_field)
    if not (user and password and authenticate(request, username=user.username, password=password)):
        return False
    login(request, user, BACKEND)
    return True


def _signed_up_already(request: Request) -> bool:
    name = fold(request.POST.get("username", ""))
    made = User.objects.filter(folded_name=name, date_joined__gt=now() - JUST_MADE)
    return request.method == "POST" and _sent_before(request, made.first(), "password1")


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
        is_allowed = settings.AKKAD_SIGN_UP == "open" or invitations.is_invited(request)
        if is_allowed and form.is_valid() and (user := _create(request, form)):
            login(request, user, BACKEND)
        elif not _signed_up_already(request):
            if is_allowed:
                return render(request, "accounts/sign_up.html", {"form": form, "next": next_path(request)})
            advice = "Ask your GM for the campaign's invitation link, and open it. Your drafts will keep."
            return _notice(request, "Sign-up is by invitation", advice, 403)
    return redirect(invitations.onward(request, next_path(request)))


def _revoke_tokens(request: Request, user: User) -> None:
    """Whoever knew the old password could have made one."""
    if revoked := user.tokens.all().delete()[0]:
        tokens = counted(revoked, "token")
        messages.warning(request, f"That also revoked {tokens} for bots. Make any that you need again.")


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def password(request: SignedIn) -> HttpResponse:
    form = NewPasswordForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other devices are signed out.")
        _revoke_tokens(request, request.user)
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
    user = recovery.owner_of(token)
    if user and not (form := ResetForm(user, request.POST or None)).is_valid():
        return render(request, "accounts/reset.html", {"form": form})
    if user and recovery.set_password(user, form.cleaned_data["new_password1"]):
        login(request, user, BACKEND)
        lift_lockout(username=user.folded_name)
        _revoke_tokens(request, user)
    elif not _sent_before(request, recovery.named_in(token), "new_password1"):
        advice = f"It was used, cut short, or made more than {recovery.DAYS} days ago. Ask for a new one."
        return _notice(request, "That link no longer works", advice, 404, forgotten=True)
    messages.success(request, "Your password is set, and any other devices are signed out.")
    return redirect(invitations.onward(request, ""))


@login_not_required
@require_POST
def demo(request: Request) -> HttpResponse:
    who = request.POST.get("who")
    if not settings.AKKAD_DEMO or who not in ("gm", "player"):
        raise Http404
    login(request, get_object_or_404(User, username=who), BACKEND)
    return redirect(settings.LOGIN_REDIRECT_URL)
