"""What a channel is given, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar

from django.urls import reverse

from akkad.web.requests import Request
from campaigns.notices.models import TEST, Notice, Outlet


@dataclass(frozen=True)
class Message:
    """Either all of a person's waiting notices, the most pressing first, or one payload."""

    notices: Sequence[Notice] = ()
    payload: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_test(self) -> bool:
        return self.payload == TEST

    @property
    def title(self) -> str:
        return ", ".join(dict.fromkeys(notice.party.name for notice in self.notices)) or "Akkad"

    @property
    def lines(self) -> list[str]:
        return ["This is a test. Notices will reach you here."] if self.is_test else [*map(str, self.notices)]

    @property
    def url(self) -> str:
        return self.notices[0].url if self.notices else reverse("notices:settings")


@dataclass(frozen=True)
class Sent:
    pass


@dataclass(frozen=True)
class Needless:
    """There was nothing left to send, so nothing was learnt of the address."""


@dataclass(frozen=True)
class RetryAfter:
    """The service asks for a pause, which is no failure."""

    seconds: float


@dataclass(frozen=True)
class Gone:
    """The address is dead, and is forgotten."""

    reason: str  # a sentence for the outlet's owner, without the address


@dataclass(frozen=True)
class Failed:
    reason: str  # likewise
    is_final: bool = False  # this message can never be taken, and must not hold up the next


Outcome = Sent | Needless | RetryAfter | Gone | Failed


class Channel(ABC):
    name: ClassVar[str]  # as outlets and preferences store it
    label: ClassVar[str]
    section: ClassVar[str] = ""  # a template for the settings page; blank if only campaigns have it

    @abstractmethod
    def send(self, outlet: Outlet, message: Message) -> Outcome:
        """Runs in the worker, in no transaction, in its reader's zone, and one at a time for an outlet."""

    def takes_notices(self, outlet: Outlet) -> bool:
        return True

    def due(self, outlet: Outlet, oldest: datetime) -> datetime:
        """When notices go, given when the oldest began to wait. A digest makes it later."""
        return oldest

    def context(self, request: Request, outlets: Sequence[Outlet]) -> dict[str, Any]:
        """What its section needs, beside `outlets`."""
        return {}


# Each channel adds itself as the URLs are loaded: some read battles, which in turn write notices.
CHANNELS: dict[str, Channel] = {}


def register(channel: Channel) -> None:
    CHANNELS[channel.name] = channel
