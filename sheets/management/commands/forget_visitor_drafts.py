from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import timezone

from sheets.models import Sheet


class Command(BaseCommand):
    help = "Delete drafts made without an account that no browser can reach any longer."

    def handle(self, *args: Any, **options: Any) -> None:
        unreachable = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
        Sheet.objects.exclude(visitor="").filter(owner=None, updated__lt=unreachable).delete()
