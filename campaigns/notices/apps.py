from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "campaigns.notices"
