"""Whoever has a watch link sees what the players see, and has no seat, unit or order."""

from dataclasses import dataclass
from functools import cached_property

from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.battles.bestiary.faces import Faces, faces_of
from campaigns.battles.models import PostedOrder, WatchLink
from campaigns.battles.play.vantage import Vantage
from sheets.models import Member


@dataclass(frozen=True)
class Onlooker(Vantage):
    token: str

    @cached_property
    def own(self) -> set[str]:
        return set()

    @cached_property
    def orders(self) -> list[PostedOrder]:
        return []

    @cached_property
    def faces(self) -> Faces:
        return faces_of(self.member.party, portraits=False)

    @cached_property
    def url(self) -> str:
        return reverse("battles:watch", args=[self.token])


def onlooker(token: str) -> Onlooker:
    links = WatchLink.objects.select_related("battle__campaign__party", "battle__ending")
    battle = get_object_or_404(links, token=token).battle
    return Onlooker(Member(party=battle.campaign.party, role=Member.Role.PLAYER), battle, False, token)
