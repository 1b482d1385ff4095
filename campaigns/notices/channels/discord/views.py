from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn
from campaigns.notices.channels.addresses import site_url
from campaigns.notices.channels.discord.announcing import DISCORD, announce_play
from campaigns.notices.channels.discord.reading import read_thread, read_user, read_webhook
from campaigns.notices.channels.models import DiscordAccount
from campaigns.notices.faults import remove
from campaigns.notices.models import Outlet
from sheets.access import gm_of, member_of
from sheets.merging import editing


@require_http_methods(["GET", "POST"])
def page(request: SignedIn, pk: int) -> HttpResponse:
    member, own = member_of(request, pk), DiscordAccount.objects.filter(user=request.user)
    if request.method == "POST":
        if snowflake := read_user(request.POST.get("snowflake", "")):
            own.update_or_create(user=request.user, defaults={"snowflake": snowflake})
            messages.success(request, "Discord will mention you when you owe an order.")
        else:
            own.delete()
            messages.success(request, "Discord will not mention you.")
        return redirect("channels:discord", pk)
    webhook = member.party.outlets.filter(channel=DISCORD).first()
    context = {
        "member": member,
        "account": own.first(),
        "is_connected": webhook is not None and not webhook.is_gone,
        "outlet": webhook if member.is_gm else None,
        "has_links": bool(site_url()),
    }
    return render(request, "channels/discord.html", context)


def _connect(party_id: int, typed: str, thread: str) -> None:
    """A blank address keeps the one that there is, since no page shows it."""
    old = Outlet.objects.filter(party=party_id, channel=DISCORD).first()
    address, named = read_webhook(typed) if typed.strip() else (old.address if old else "", "")
    if not address:
        raise Refusal("Paste the webhook's address.")
    if named and thread and named != thread:
        raise Refusal("The address names one thread and the Thread box another. Keep only one.")
    data = {"thread": named or thread}
    if old and (old.address, old.data) == (address, data):
        return
    label = "A Discord thread" if data["thread"] else "A Discord channel"
    new = Outlet.objects.create(party_id=party_id, channel=DISCORD, label=label, address=address, data=data)
    if old:
        old.parcels.update(outlet=new)  # what a wrong thread held up
        remove([old])
    announce_play(party_id)


@require_POST
@sensitive_post_parameters()
def connect(request: SignedIn, pk: int) -> HttpResponse:
    gm_of(request, pk)
    with editing(request, pk):
        _connect(pk, request.POST.get("address", ""), read_thread(request.POST.get("thread", "")))
    messages.success(request, "The webhook is saved. Send a test to see that it works.")
    return redirect("channels:discord", pk)
