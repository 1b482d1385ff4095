from django.urls import reverse

from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import tell
from tests.company import press
from tests.notices.post_office import work


def notify(user, campaign, *texts):
    url = f"/campaigns/{campaign.pk}/"
    tell(campaign.pk, [Notice(user=user, kind=Kind.ORDER, text=text, url=url) for text in texts], by=None)


def send_a_test(client, outlet):
    assert press(client, reverse("notices:test", args=[outlet.pk])).status_code == 302
    work()
    outlet.refresh_from_db()
