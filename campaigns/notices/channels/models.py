from django.conf import settings
from django.db import models

from akkad.stored.filing import LeftBehind
from campaigns.notices.models import Outlet


class PushKeys(models.Model):
    """The site's one pair. A browser's subscription works only with the pair that it was made for."""

    private = models.TextField()  # PEM
    public = models.TextField()  # PEM
    for_browsers = models.CharField(max_length=100)  # the public key, as `subscribe` takes it

    in_files = LeftBehind("They are the site's secret.")

    def __str__(self) -> str:
        return self.for_browsers


class DiscordAccount(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="discord_account"
    )
    snowflake = models.CharField(max_length=20)

    in_files = LeftBehind("Accounts are one site's own.")

    def __str__(self) -> str:
        return self.snowflake


class DiscordPost(models.Model):
    """What a webhook has posted on one subject, so that it is never posted twice and can be edited."""

    outlet = models.ForeignKey(Outlet, models.CASCADE, related_name="discord_posts")
    subject = models.CharField(max_length=60)
    edition = models.CharField(max_length=120, blank=True)
    messages = models.JSONField(default=list)  # each one's id, and a digest of its text

    in_files = LeftBehind("It belongs to a webhook.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["outlet", "subject"], name="one_post_a_subject")]

    def __str__(self) -> str:
        return self.subject
