"""What can be playtested: one of the campaign's maps, a ready map, or a battle as it stands."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from akkad.rules.battle.plan import Plan
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.bestiary import BESTIARY, Enemy
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.models import Battle, Map, Playtest
from sheets.models import Member


@dataclass(frozen=True)
class Subject:
    gm: Member
    map: Map | None = None
    ready: str = ""
    battle: Battle | None = None

    @classmethod
    def asked(cls, gm: Member, query: QueryDict) -> "Subject":
        key, number = query.get("map", next(iter(READY_MAPS))), query.get("battle", "")
        if number.isdecimal() and len(number) < 10:
            return cls(gm, battle=get_object_or_404(Battle, campaign=gm.party_id, number=int(number)))
        if key.isdecimal() and len(key) < 10:
            return cls(gm, map=get_object_or_404(Map, campaign=gm.party_id, pk=int(key)))
        if number or key not in READY_MAPS:
            raise Http404
        return cls(gm, ready=key)

    @classmethod
    def of(cls, gm: Member, playtest: Playtest) -> "Subject":
        return cls(gm, playtest.map, playtest.ready, playtest.battle)

    @property
    def plan(self) -> Plan | None:
        if self.map:
            return self.map.plan
        return READY_MAPS[self.ready].plan if self.ready in READY_MAPS else None

    @property
    def name(self) -> str:
        return self.plan.name if self.plan else str(self.battle or "")

    @property
    def url(self) -> str:
        key = self.map.pk if self.map else self.ready
        query = f"battle={self.battle.number}" if self.battle else f"map={key}"
        return f"{reverse('battles:playtests', args=[self.gm.party_id])}?{query}"

    def enemies(self) -> list[Enemy]:
        """Of two with one name, the last counts. A ready map keeps its ready enemies."""
        return [*BESTIARY.values()] if self.ready else [*reversed(enemies_of(self.gm).values())]

    def playtests(self) -> QuerySet[Playtest]:
        own = {"campaign": self.gm.party_id, "map": self.map, "ready": self.ready, "battle": self.battle}
        return Playtest.objects.filter(**own).order_by("-pk")
