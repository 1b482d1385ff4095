"""Keeping a playtest's change to the enemies' levels. It goes only onto the very thing that was tested."""

from uuid import UUID

from akkad.rules.battle import overrides
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.playtest import shifted_plan
from akkad.rules.refusal import Refusal
from akkad.rules.wording import levels_up_or_down
from akkad.stored import PLAN
from campaigns.battles.maps import library
from campaigns.battles.models import Playtest
from campaigns.battles.pace.clock import paced
from campaigns.battles.play import resolving
from campaigns.battles.playtests.subjects import Subject

EDITED = "The map has been edited since this playtest, so its change cannot be kept. Playtest it again."
MOVED_ON = "The battle has moved on since this playtest, so its change cannot be kept. Playtest it again."
KEPT = "The map has these levels now. Undo, on its Paint page, takes them back."


def _why_not(subject: Subject, playtest: Playtest, plan: Plan) -> str:
    if plan == (tested := PLAN.load(playtest.plan)):
        return ""
    return KEPT if plan == shifted_plan(tested, subject.enemies(), playtest.shift) else EDITED


def why_not_kept(subject: Subject, playtest: Playtest) -> str:
    if subject.battle:
        return "" if subject.battle.running and subject.battle.head == playtest.step else MOVED_ON
    return _why_not(subject, playtest, subject.map.plan) if subject.map else ""


def what_has_changed(subject: Subject, playtest: Playtest) -> str:
    """So that old figures are not taken for those of what stands now."""
    if subject.battle:
        return "" if subject.battle.head == playtest.step else "The battle has moved on since this playtest."
    is_edited = subject.map and subject.map.plan != PLAN.load(playtest.plan)
    return "The map has been edited since this playtest." if is_edited else ""


def keep(subject: Subject, playtest: Playtest, once: UUID) -> tuple[str, str]:
    """Gives what to tell the GM, and the address of what was changed."""
    if not (playtest.shift and playtest.findings):
        raise Refusal("That playtest has no change to keep.")
    what = f"Every enemy {levels_up_or_down(playtest.shift)}"
    if subject.battle:
        with paced(subject.gm, subject.battle.number) as table:
            if table.battle.head != playtest.step:
                raise Refusal(MOVED_ON)
            resolving.overrule(table, overrides.shift_levels(table.state, table.book, playtest.shift))
        return f"{what}. Rewind takes it back.", subject.battle.get_absolute_url()

    def change(plan: Plan) -> Plan:
        if reason := _why_not(subject, playtest, plan):
            raise Refusal(reason)
        return shifted_plan(plan, subject.enemies(), playtest.shift)

    if subject.map:
        return f"{what}. Undo takes it back.", library.edit(
            subject.map, once, what, change
        ).get_absolute_url()
    copy = library.add_map(playtest.campaign_id, once, change(PLAN.load(playtest.plan)))
    return f"{what}, in your own copy of the map.", copy.get_absolute_url()
