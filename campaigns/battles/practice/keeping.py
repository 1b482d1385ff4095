"""Starting a practice, starting it again, and clearing it away."""

import secrets
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import task

from akkad.accounts.models import User
from akkad.background.queue import schedule
from akkad.rules.battle.events import Step
from akkad.rules.battle.muster import begin
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.scenario.vocabulary import Goal, Objective
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Battle, Practice
from campaigns.battles.models.practice import KEPT_FOR
from campaigns.battles.play.table import add_step
from campaigns.battles.practice.bouts import Bout
from campaigns.models import Campaign, Chapter
from sheets.ledger.writer import lock
from sheets.models import Act, Member, Party

MOST_PRACTICES = 5


def practices_of(user: User) -> QuerySet[Practice]:
    return user.practices.select_related("battle").order_by("-played")


def clear(practices: QuerySet[Practice]) -> None:
    Party.objects.filter(pk__in=list(practices.values_list("battle__campaign", flat=True))).delete()


def _clear_lapsed() -> None:
    clear(Practice.objects.filter(played__lte=timezone.now() - KEPT_FOR))


@task
def clear_when_lapsed(party_id: int) -> None:
    _clear_lapsed()
    if practice := Practice.objects.filter(battle__campaign=party_id).first():
        schedule(clear_when_lapsed, practice.lapses, party_id)


def _with_an_end(plan: Plan) -> Plan:
    """There is no GM to call a rout."""
    if any(each.role == "win" for each in plan.objectives):
        return plan
    return replace(plan, objectives=(*plan.objectives, Objective("win", Goal.ROUT)))


def _stage(user: User, once: UUID, bout: Bout) -> Chapter:
    party = Party(name="Practice")
    party.amendments = replace(bout.amendments, house=replace(bout.amendments.house, resolve_on_posting=True))
    party.save()
    Member.with_practice.create(party=party, user=user, is_practice=True)
    act = Act.objects.create(party=party, kind=Act.Kind.CHAPTER, sentence="A practice begins.", batch=once)
    campaign = Campaign.objects.create(party=party)
    return Chapter.objects.create(campaign=campaign, number=1, title=party.name, opened_at=act)


def _open(chapter: Chapter, name: str, opening: Step, pulse: int = 0) -> Battle:
    battle = Battle(campaign=chapter.campaign, chapter=chapter, number=1, name=name[:120])
    battle.pulse = battle.public_pulse = pulse
    battle.save()
    add_step(battle, opening, opening.battle, 0, {}, chapter.campaign.party.book)
    battle.save()
    return battle


@transaction.atomic
def start(user: User, once: UUID, bout: Bout) -> tuple[Practice, list[str]]:
    """With the names of any that made room for it. The same form sent twice starts one."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if started := user.practices.filter(once=once).first():
        return started, []
    _clear_lapsed()  # a site may have no worker
    oldest = list(practices_of(user)[MOST_PRACTICES - 1 :])
    clear(user.practices.filter(pk__in=[each.pk for each in oldest]))
    chapter, hero = _stage(user, once, bout), bout.company[0]
    book = chapter.campaign.party.book
    opening = begin(_with_an_end(bout.plan), book, bout.company, bout.enemies, salt=secrets.token_hex(16))
    # Its pages look like a real battle's, which may be on the same map.
    name = f"{'Rehearsal' if bout.rehearses else 'Practice'}: {bout.plan.name}"
    practice = Practice.objects.create(
        battle=_open(chapter, name, opening),
        user=user,
        hero="" if bout.all_by_hand else hero.id,
        who=hero.name[:80],
        sheets=[sheet.pk for sheet in bout.sheets],
        rehearses_id=bout.rehearses,
        setup=bout.setup,
        once=once,
    )
    schedule(clear_when_lapsed, practice.lapses, chapter.campaign_id)
    return practice, [*map(str, oldest)]


@transaction.atomic
def start_again(member: Member) -> None:
    """A new battle takes the old one's address, so nothing of it lingers, and the dice are new."""
    lock(member.party_id)
    if not (practice := Practice.objects.filter(battle__campaign=member.party_id).first()):
        raise Refusal("That practice has been cleared away.")
    old = practice.battle
    first = old.steps.get(number=1)
    opening, chapter = Step(first.state, first.events), old.chapter
    Battle.objects.filter(pk=old.pk).delete()
    practice.battle = _open(chapter, old.name, opening, old.pulse + 1)
    practice.stops, practice.played = [], timezone.now()
    practice.save(force_insert=True)
