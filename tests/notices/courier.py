"""A channel for real workers. It writes each line to the file at its address, and waits while told to."""

import os
import time
from pathlib import Path

from akkad.urls import urlpatterns  # noqa: F401
from campaigns.notices.channel import Channel, Sent, register
from tests.notices.errands import until


class Courier(Channel):
    name, label = "courier", "Courier"

    def send(self, outlet, message):
        with open(outlet.address, "a") as file:
            file.write("".join(f"{os.getpid()} {line}\n" for line in message.lines))
        until(lambda: not Path(f"{outlet.address}.held").exists())
        time.sleep(0.05)
        return Sent()


register(Courier())
