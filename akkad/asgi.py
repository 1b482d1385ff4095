"""What `akkad serve` runs."""

import os

import django

from akkad.interpreter import collect_seldom

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "akkad.settings")
django.setup()

from akkad.serving.gateway import Gateway  # noqa: E402 - it needs the models

application = Gateway()
collect_seldom()
