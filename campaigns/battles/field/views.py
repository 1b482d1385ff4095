from dataclasses import dataclass
from random import SystemRandom
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.bestiary import Enemy
from akkad.rules.combat.fighter import Fighter, max_vit
from akkad.rules.combat.play import fight, without_rewards
from akkad.rules.combat.telling import tell
from akkad.rules.refusal import Refusal
from akkad.rules.skirmish import acts, casting
from akkad.web.requests import SignedIn, go
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.field.forms import BesideForm, CastForm, EnemiesForm, VitForm, WaitForm
from campaigns.battles.field.scene import Scene
from campaigns.battles.field.state import Muster
from campaigns.battles.forecast.cast import field_cast
from campaigns.battles.forecast.setup import Setup
from campaigns.models import Chapter
from campaigns.notices.acts import writing
from sheets.access import gm_of, member_of
from sheets.fields import cleaned, once_of
from sheets.models import Act, Member

CHRONICLE = 20


@dataclass(frozen=True)
class Unit:
    """A fighter as one reader may see it. `vit` is None where it is hidden."""

    name: str
    is_alive: bool
    statuses: list[str]
    vit: int | None = None
    most: int | None = None


class CasualDice:
    """For sparring, which is neither stored nor verifiable."""

    def roll(self, sides: int, purpose: str) -> int:
        return SystemRandom().randint(1, sides)


def _standing(member: Member, number: int) -> dict[str, Any]:
    chapter = get_object_or_404(Chapter, campaign=member.party_id, number=number)
    muster = Muster.read(member.party, number)

    def seen(fighter: Fighter) -> Unit:
        if fighter.flags.hidden and not member.is_gm:
            return Unit(fighter.name, fighter.is_alive, [status.name for status in fighter.statuses])
        statuses = [str(status) for status in fighter.statuses]
        return Unit(fighter.name, fighter.is_alive, statuses, fighter.vit, max_vit(fighter, muster.book))

    return {
        "member": member,
        "chapter": chapter,
        "muster": muster,
        "company": [seen(fighter) for fighter in muster.company.values()],
        "enemies": [seen(fighter) for fighter in muster.field.enemies.values()],
    }


@require_safe
def panel(request: SignedIn, pk: int, number: int) -> HttpResponse:
    return render(request, "battles/field_panel.html", _standing(member_of(request, pk), number))


@require_safe
def field_page(request: SignedIn, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    context = _standing(member, number)
    muster = context["muster"]
    if member.is_gm and request.htmx.trigger == "cast-spell":
        return render(request, "battles/cast_targets.html", {"cast": CastForm(muster, request.GET)})
    if context["chapter"].is_open and len((cast := field_cast(member, muster)).entries) > 1:
        context["setup"] = Setup(cast, request.GET)
        if request.htmx.trigger == "setup":
            return render(request, "battles/live.html", context)
    if muster.sheet:
        fought = member.party.acts.filter(kind=Act.Kind.FIGHT, changes__sheet=muster.sheet)
        context["acts"] = fought.select_related("telling").order_by("-pk")[:CHRONICLE]
    if member.is_gm:
        context |= {
            "bring": EnemiesForm(enemies_of(member)),
            "cast": CastForm(muster),
            "beside": BesideForm(muster),
            "wait": WaitForm(muster),
            "vit": VitForm(muster),
        }
    return render(request, "battles/field.html", context)


@require_POST
def spar(request: SignedIn, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    engagement = Setup(field_cast(member, Muster.read(member.party, number)), request.POST).engagement()
    passages = tell(without_rewards(fight(engagement, CasualDice())))
    return render(request, "battles/sparring.html", {"passages": passages})


def _enemy(gm: Member, sent: QueryDict) -> tuple[Enemy, int]:
    enemies = enemies_of(gm)
    given = cleaned(EnemiesForm(enemies, sent))
    enemy = enemies[given["enemy"]]
    if given["level"] not in (None, enemy.character.level) and not any(enemy.character.growths.values()):
        raise Refusal(f"{enemy.name} needs growth rates to change level. Edit it in the bestiary.")
    return enemy.at_level(given["level"] or enemy.character.level), given["how_many"] or 1


def _play(scene: Scene, gm: Member, sent: QueryDict) -> str:
    skirmish, muster = scene.skirmish, scene.muster
    match sent.get("do"):
        case "enemies":
            return acts.bring_on(skirmish, *_enemy(gm, sent))
        case "attack":
            engagement = Setup(field_cast(gm, muster), sent).engagement()
            return acts.attack(
                skirmish, engagement, scene.dice(), cleaned(BesideForm(muster, sent))["beside"]
            )
        case "cast" | "heal" as prefix:
            given = cleaned(form := CastForm(muster, sent, prefix))
            caster, piece, _ = form.spells[given["spell"]]
            return casting.cast(
                skirmish, caster.id, piece.id, given["targets"], scene.dice(), form.terrains()
            )
        case "wait":
            return acts.wait(skirmish, list(dict.fromkeys(cleaned(WaitForm(muster, sent))["units"])))
        case "player phase" | "enemy phase" as phase:
            return acts.begin_phase(skirmish, of_company=phase == "player phase")
        case "vit":
            return acts.set_vit(skirmish, **cleaned(VitForm(muster, sent)))
    raise Refusal("Choose what to do on the field.")


@require_POST
def act(request: SignedIn, pk: int, number: int) -> HttpResponse:
    gm, sent = gm_of(request, pk), request.POST
    with writing(gm, once_of(request)) as ledger:
        scene = Scene(ledger, number)
        done = scene.record(_play(scene, gm, sent))
    # The query makes it a new address, without which a browser would only scroll.
    anchor = "" if sent["do"] == "enemies" else "#chronicle"
    return go(request, f"{reverse('battles:field', args=[pk, number])}?after={done.pk}{anchor}")
