import logging
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused
from textwrap import shorten
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from akkad.web.requests import Request
from campaigns.notices.channel import Channel, Failed, Message, Needless, Outcome, Sent
from campaigns.notices.channels.addresses import site_url
from campaigns.notices.channels.mail.forms import MailboxForm
from campaigns.notices.channels.mail.mailbox import (
    CONFIRM_WITHIN,
    CONFIRMATION,
    MAIL,
    is_confirmed,
    token_for,
)
from campaigns.notices.models import Outlet

AUTOMATIC = {"Auto-Submitted": "auto-generated"}  # so that no holiday reply comes back

logger = logging.getLogger(__name__)


def _confirmation(outlet: Outlet) -> EmailMessage:
    link = site_url() + reverse("channels:confirm", args=[token_for(outlet, "confirm")])
    context = {"outlet": outlet, "link": link, "days": CONFIRM_WITHIN.days}
    body = render_to_string("channels/confirmation.txt", context)
    return EmailMessage("Confirm your address for Akkad", body, to=[outlet.address], headers=AUTOMATIC)


def _letter(outlet: Outlet, message: Message) -> EmailMessage:
    stop = site_url() + reverse("channels:unsubscribe", args=[token_for(outlet, "stop")])
    headers = AUTOMATIC | {"List-Unsubscribe": f"<{stop}>"}
    if settings.IS_HTTPS:  # RFC 8058 allows no other
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    first, *rest = message.lines
    subject = shorten(f"{message.title}: {first}", 140, placeholder="…")
    subject += f" (and {len(rest)} more)" if rest else ""
    body = render_to_string("channels/letter.txt", {"message": message, "site": site_url(), "stop": stop})
    return EmailMessage(subject, body, to=[outlet.address], headers=headers)


def _posted(letter: EmailMessage) -> Outcome:
    try:
        letter.send()
    except SMTPRecipientsRefused as error:
        # Never `Gone`: a server that will not relay for this site answers just the same.
        [(code, _)] = error.recipients.values()
        return Failed(f"The mail server did not take this address (error {code}). Check its spelling.")
    except SMTPDataError as error:
        return Failed(
            f"The mail server refused the letter (error {error.smtp_code}).", error.smtp_code >= 500
        )
    except OSError as error:
        logger.error("Mail cannot be sent, so check AKKAD_MAIL_URL: %s", error)
        return Failed("This site cannot reach its mail server. Its host can see why in the log.")
    return Sent()


class Mail(Channel):
    name, label, section = MAIL, "Email", "channels/mail.html"

    def takes_notices(self, outlet: Outlet) -> bool:
        return is_confirmed(outlet)

    def send(self, outlet: Outlet, message: Message) -> Outcome:
        if not settings.AKKAD_SENDS_MAIL:
            return Failed("This site no longer sends email.", is_final=True)
        if message.payload == CONFIRMATION:
            return Needless() if is_confirmed(outlet) else _posted(_confirmation(outlet))
        if not is_confirmed(outlet):
            return Failed("Confirm the address first, by the link that was mailed to it.", is_final=True)
        return _posted(_letter(outlet, message))

    def due(self, outlet: Outlet, oldest: datetime) -> datetime:
        if (hour := outlet.data["digest_hour"]) is None or outlet.user is None:
            return oldest
        zone = outlet.user.zone
        days = (oldest.astimezone(zone).date() + timedelta(days=later) for later in (0, 1))
        today, tomorrow = (datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days)
        return today if today > oldest else tomorrow

    def context(self, request: Request, outlets: Sequence[Outlet]) -> dict[str, Any]:
        saved = outlets[0].data | {"address": outlets[0].address} if outlets else None
        form = MailboxForm(initial=saved or {"address": getattr(request.user, "email", "")})
        if not getattr(request.user, "time_zone", ""):
            form.fields[
                "digest_hour"
            ].help_text += " Its hour is by this device's clock, until you save a time zone below."
        return {"form": form}
