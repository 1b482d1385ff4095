"""Links that set a password. One stops working once it is used, or once its owner signs in."""

import logging
from difflib import get_close_matches

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core.mail import send_mail
from django.core.management import CommandError
from django.db.models import Q
from django.urls import reverse

from akkad.accounts.models import User, fold

DAYS = settings.PASSWORD_RESET_TIMEOUT // 86400
MOST_LETTERS = 5  # several accounts may share an address
LETTER = """Someone, probably you, asked to reset the password of {user}. Choose a new one here:

{link}

The link works once, within {days} days. If you did not ask, ignore this: your password stays as it is.
"""


def account_named(name: str) -> User:
    """For the host's commands."""
    if user := User.objects.filter(folded_name=fold(name)).first():
        return user
    close = get_close_matches(fold(name), User.objects.values_list("folded_name", flat=True), n=1)
    raise CommandError(f"Nobody here is called {name}." + (f" Did you mean {close[0]}?" if close else ""))


def reset_link(user: User) -> str:
    # Never the request's own host, which whoever asks could choose.
    site = settings.AKKAD_URL.geturl().rstrip("/") if settings.AKKAD_URL else "http://127.0.0.1:8000"
    return site + reverse("accounts:reset", args=[f"{user.pk}-{tokens.make_token(user)}"])


def named_in(token: str) -> User | None:
    """Whose link this claims to be, which proves nothing."""
    number = token.partition("-")[0]
    is_id = number.isdecimal() and len(number) < 19
    return User.objects.filter(pk=number, is_active=True).first() if is_id else None


def owner_of(token: str) -> User | None:
    user = named_in(token)
    return user if tokens.check_token(user, token.partition("-")[2]) else None


def set_password(user: User, password: str) -> bool:
    """False if the link was used meanwhile: a second hash would sign out whoever set the first."""
    as_read = User.objects.filter(pk=user.pk, password=user.password)
    user.set_password(password)
    return bool(as_read.update(password=user.password))


def mail_links(name_or_address: str) -> None:
    """Tells the caller nothing, so that nobody learns whose address is whose."""
    asked = Q(folded_name=fold(name_or_address)) | Q(email__iexact=name_or_address)
    for user in User.objects.filter(asked, is_active=True).exclude(email="")[:MOST_LETTERS]:
        letter = LETTER.format(user=user, link=reset_link(user), days=DAYS)
        try:
            send_mail("Your Akkad password", letter, None, [user.email])
        except OSError as error:
            logging.getLogger(__name__).error("Mail cannot be sent, so check AKKAD_MAIL_URL: %s", error)
