from django.apps import AppConfig
from django.core import checks

from akkad.hosting.checks import failing_mail, missing_settings


class HostingConfig(AppConfig):
    name = "akkad.hosting"

    def ready(self) -> None:
        checks.register(missing_settings, checks.Tags.security, deploy=True)
        checks.register(failing_mail, "mail", deploy=True)
