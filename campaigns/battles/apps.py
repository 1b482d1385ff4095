from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "campaigns.battles"
    label = "battles"
