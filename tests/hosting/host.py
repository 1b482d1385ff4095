from io import StringIO

from django.apps import apps
from django.core.management import call_command


def akkad(*words):
    """What a command prints."""
    call_command(*map(str, words), stdout=(printed := StringIO()))
    return printed.getvalue()


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }
