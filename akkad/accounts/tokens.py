"""Personal tokens for the API."""

import hashlib
import secrets

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from akkad.accounts.models import Token, User
from akkad.web.requests import SignedIn

MOST_TOKENS = 20


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=60)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def bearer_of(token: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(token), is_active=True).first()


@never_cache
@require_http_methods(["GET", "POST"])
def manage(request: SignedIn) -> HttpResponse:
    tokens, made = request.user.tokens.order_by("pk"), None
    form = TokenForm(request.POST if "name" in request.POST else None)
    if "revoke" in request.POST:
        tokens.filter(digest=request.POST["revoke"]).delete()
        messages.success(request, "That token no longer works.")
    if form.is_valid() and tokens.filter(name=form.cleaned_data["name"]).exists():
        form.add_error("name", "You have a token of that name. Revoke it, or choose another name.")
    if form.is_valid() and tokens.count() >= MOST_TOKENS:
        form.add_error(None, f"You have {MOST_TOKENS} tokens, which is the limit. Revoke one first.")
    if form.is_valid():
        made = f"akkad_{secrets.token_urlsafe(30)}"
        Token.objects.create(user=request.user, name=form.cleaned_data["name"], digest=_digest(made))
        form = TokenForm()
    return render(request, "accounts/tokens.html", {"form": form, "tokens": tokens, "made": made})
