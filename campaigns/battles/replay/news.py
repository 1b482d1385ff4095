"""What has happened since a member last looked, in a line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils.timezone import now

from akkad.rules.battle.state import Unit
from akkad.rules.wording import listed
from campaigns.battles.models import Bookmark
from campaigns.battles.play.vantage import Vantage
from campaigns.battles.replay.happenings import STRIKES, Happening, happenings

# Within it, a reload or a look at another page offers the same news again.
VISIT = timedelta(minutes=30)
MOST_STEPS = 200
MOST_NAMES = 3
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@dataclass(frozen=True)
class News:
    line: str
    after: int  # the reader's number for the last step that is not news
    hurts: bool


def _last_looked(vantage: Vantage, mark: Bookmark | None) -> int:
    """Without a bookmark, as after a move to another site, it was when they last wrote an order."""
    if mark:
        return mark.since if now() - mark.looked < VISIT else mark.step
    orders = vantage.battle.orders.filter(unit__in=vantage.own, by_name=str(vantage.member))
    return min(orders.aggregate(last=Max("written_at"))["last"] or 0, vantage.battle.head)


def note_look(vantage: Vantage, stamp: str, is_caught_up: bool) -> None:
    """`stamp` is that of the page, which may be behind. One from before a rewind names no step for sure."""
    step = vantage.step_stamped(stamp)
    if step is None:
        return
    with transaction.atomic():
        marks = vantage.battle.bookmarks
        mark = marks.select_for_update().filter(member=vantage.member).first()
        since = _last_looked(vantage, mark)
        if not mark or step > mark.step or (is_caught_up and step > since):
            looked = {"step": max(step, mark.step if mark else 0), "looked": now()}
            looked["since"] = step if is_caught_up else since
            marks.update_or_create(member=vantage.member, defaults=looked)


def _counted(count: int, noun: str, is_partial: bool) -> str:
    number = NUMBERS[count] if count < len(NUMBERS) else f"{count:,}"
    return f"{'at least ' * is_partial}{number} {noun}{'s' * (count != 1)}"


def _few(items: list[str]) -> list[str]:
    kept = MOST_NAMES - 1
    return items if len(items) <= MOST_NAMES else [*items[:kept], f"{len(items) - kept} more"]


def _fights(told: Sequence[Happening]) -> list[Happening]:
    return [each for each in told if each.kind in STRIKES and each.opens]


def _befell(was: Unit, unit: Unit, told: Sequence[Happening], is_partial: bool) -> Iterator[str]:
    if attacks := sum(each.target == unit.id for each in _fights(told)):
        yield _counted(attacks, "attack", is_partial)
    if attacks or was.fighter.vit != unit.fighter.vit:
        before, after = was.fighter.vit, unit.fighter.vit
        yield f"still {after} VIT" if before == after else f"{before} to {after} VIT"
    if unit.presence == "fallen" != was.presence:
        yield "fallen"
    if (level := unit.fighter.character.level) > was.fighter.character.level:
        yield f"level {level}"
    had = {status.name for status in was.fighter.statuses}
    new = [each.name for each in unit.fighter.statuses if each.harmful and each.name not in had]
    if new and unit.is_present:
        yield f"under {listed(new)}"


def _overall(told: Sequence[Happening], is_partial: bool) -> Iterator[str]:
    if fights := _fights(told):
        yield _counted(len(fights), "fight", is_partial)
    if fallen := [each.text.removesuffix(" falls.") for each in told if each.kind == "fall"]:
        yield f"{listed(_few(fallen))} fell"
    if any(each.kind in ("speech", "narration") for each in told):
        yield "the story goes on"


def _sentence(parts: Sequence[str]) -> str:
    text = "; ".join(parts)
    return text[:1].upper() + text[1:]


def _own_lines(pairs: Sequence[tuple[Unit, Unit]], told: Sequence[Happening], is_partial: bool) -> list[str]:
    """Each pair is a unit as it was and as it is. A reader who has only one is not told its name."""
    fates = {unit.name: parts for was, unit in pairs if (parts := [*_befell(was, unit, told, is_partial)])}
    if len(pairs) == 1:
        return [_sentence(parts) for parts in fates.values()]
    return _few([f"{name}: {'; '.join(parts)}" for name, parts in fates.items()])


def news_for(vantage: Vantage) -> News | None:
    history, mark = vantage.history, vantage.battle.bookmarks.filter(member=vantage.member).first()
    read, known = vantage.known_on(history.line_to(_last_looked(vantage, mark))), vantage.known
    standing = set(read).intersection(known)
    unread, fork = known[len(standing) :], max(standing, default=0)
    if not unread:
        return None
    steps, is_partial = history.load(unread[-MOST_STEPS:]), len(unread) > MOST_STEPS
    then, state = vantage.state_at(vantage.battle.steps.get(number=fork or 1)), vantage.state
    events = [event for step in steps for event in vantage.events_of(step)]
    names = {unit.id: unit.name for unit in (*then.units, *state.units)}
    told = [each for event in events for each in happenings(event, names)]
    # What a reader glanced at counts too, though it is still on offer as news.
    glanced = vantage.known_on(history.line_to(mark.step)) if mark else read
    is_rewound = not set(known).issuperset([*read, *glanced])
    if not is_rewound and all(each.kind in ("phase", "idle") for each in told):
        return None
    pairs = [(then.by_id.get(unit.id, unit), unit) for unit in state.units if unit.id in vantage.own]
    lines = ["The battle was rewound"] if is_rewound else []
    lines += _own_lines(pairs, told, is_partial)
    if not lines and len(known) == 1:
        lines = ["The battle begins"]
    elif not lines:
        lines = ["Nothing befell you" if pairs else "", _sentence([*_overall(told, is_partial)])]
    hurts = any(unit.fighter.vit < was.fighter.vit for was, unit in pairs)
    return News(". ".join(filter(None, lines)) or "No blow was struck", vantage.numbers.get(fork, 0), hurts)
