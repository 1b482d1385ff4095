"""Changes to the chronicle. Each is made under the party's lock, which an archived campaign refuses."""

import re
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import Http404

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.story import Narrated, Spoke
from akkad.rules.refusal import Refusal
from campaigns.battles.annals.annal import annal_of
from campaigns.battles.models import BattleStep
from campaigns.battles.play.history import History
from campaigns.chronicle.models import CLOSE, EPILOGUE, OPENING, Gloss
from campaigns.models import Chapter
from sheets.models import Act, Member

MOST_GLOSSES = 200  # passages and notes in a chapter
MOST_OMISSIONS = 5000
PLACE = re.compile(rf"{OPENING}|{CLOSE}|{EPILOGUE}|battle (\d{{1,6}}) round (\d{{1,6}})")
_KEY = re.compile(r"act (\d{1,18})|\d{1,6}\.[\w .-]{1,60}")


def set_hidden(gm: Member, chapter: Chapter, key: str, hidden: bool) -> None:
    found = _KEY.fullmatch(key)
    act = Act.objects.filter(party=gm.party_id, pk=found[1]).first() if found and found[1] else None
    if not found or (found[1] and not act):
        raise Refusal("That passage is not in the chronicle. Reload the page.")
    omissions = chapter.glosses.filter(kind=Gloss.Kind.OMISSION)
    same = omissions.filter(act=act, place="" if act else key)
    if not hidden:
        same.delete()
    elif not same.exists():
        if omissions.count() >= MOST_OMISSIONS:
            raise Refusal(f"A chapter may have at most {MOST_OMISSIONS:,} hidden passages.")
        chapter.glosses.create(kind=Gloss.Kind.OMISSION, act=act, place="" if act else key, by=gm.user)


def write_gloss(gm: Member, gloss: Gloss, text: str) -> None:
    """With no text, it is deleted."""
    if not text:
        Gloss.objects.filter(pk=gloss.pk or 0).delete()
        return
    others = gloss.chapter.glosses.exclude(kind=Gloss.Kind.OMISSION)
    if not gloss.pk and others.filter(kind=gloss.kind, place=gloss.place, text=text).exists():
        return
    if not gloss.pk and others.count() >= MOST_GLOSSES:
        raise Refusal(f"A chapter may have at most {MOST_GLOSSES} added passages and notes.")
    gloss.text, gloss.by = text, gm.user
    gloss.save()


def may_claim_by_name(member: Member) -> bool:
    """In a restored campaign, the name on an order may be that of someone on another site."""
    return member.is_gm or member.party.restored_by is None


class Mending:
    """An order's prose, by its unit's id; or for a GM a speech or narration, by its place in the step."""

    def __init__(self, member: Member, chapter: Chapter, token: str, key: str) -> None:
        step = BattleStep.objects.filter(battle__chapter=chapter, token=token, is_secret=False).first()
        told = (
            {
                entry[1]: entry
                for entry in step.annal["entries"]
                if entry[0] in ("prose", "speech", "narration")
            }
            if step and step.annal
            else {}
        )
        if step is None or key not in told or step.number not in History(step.battle).line:
            raise Http404
        self.step, self.key, self.name = step, key, told[key][4] or "The narrator"
        self.is_order = told[key][0] == "prose"
        self._orders = step.battle.orders.filter(round=step.round, unit=key, resolved_in=step.number)
        if not self._is_by(member):
            raise PermissionDenied("Only its author can mend that.")

    def _is_by(self, member: Member) -> bool:
        if not self.is_order:
            return member.is_gm
        if may_claim_by_name(member) and self._orders.filter(by_name=member.user.username).exists():
            return True
        return member.party.sheets.filter(uid=self.key, owner=member.user_id).exists()

    @property
    def text(self) -> str:
        return str(self.step.prose[self.key]) if self.is_order else self._fact.words

    @property
    def _fact(self) -> Spoke | Narrated:
        fact = self.step.events[int(self.key)].fact
        assert isinstance(fact, Spoke | Narrated)
        return fact

    def save(self, text: str) -> None:
        """The battle's own report changes with it, and so does the order that a rewind would bring back."""
        step = self.step
        if self.is_order:
            step.prose = step.prose | {self.key: text}
            self._orders.update(prose=text)
        else:
            events, place = list(step.events), int(self.key)
            events[place] = Event.of(replace(events[place].stored, fact=replace(self._fact, words=text)))
            step.events = tuple(events)
        step.annal = annal_of(step.state, step.events, step.prose)
        step.save(update_fields=["prose", "packed_events", "annal"])
