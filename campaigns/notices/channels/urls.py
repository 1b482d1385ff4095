from django.urls import path

from campaigns.notices.channel import register
from campaigns.notices.channels.discord import views as discord
from campaigns.notices.channels.discord.channel import Discord
from campaigns.notices.channels.mail import views as mail
from campaigns.notices.channels.mail.channel import Mail
from campaigns.notices.channels.push import views as push
from campaigns.notices.channels.push.channel import Push
from sheets.routing import every_game

for channel in (Push(), Mail(), Discord()):
    register(channel)

app_name = "channels"
urlpatterns = [
    path("manifest.webmanifest", push.manifest, name="manifest"),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("notices/push/", push.subscribe, name="subscribe"),
    path("notices/mail/", mail.choose, name="mail"),
    path("notices/mail/confirm/<str:mail_token>/", mail.confirm, name="confirm"),
    path("notices/mail/stop/<str:mail_token>/", mail.unsubscribe, name="unsubscribe"),
    path("campaigns/<int:pk>/discord/", every_game(discord.page), name="discord"),
    path("campaigns/<int:pk>/discord/webhook/", every_game(discord.connect), name="webhook"),
]
