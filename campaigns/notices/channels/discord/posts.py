"""What the webhook says, from what the company knows. None is a post that is no longer wanted."""

from collections.abc import Iterable

from akkad.rules.battle.sides import COMPANY
from campaigns.battles.models import Battle
from campaigns.battles.pace.owing import has_written, owed
from campaigns.battles.pace.rounds import round_report
from campaigns.battles.play.pictures import picture_of
from campaigns.battles.play.vantage import public_state
from campaigns.models import Chapter
from campaigns.notices.channels.addresses import site_url
from campaigns.notices.channels.discord.showing import Post
from campaigns.notices.channels.discord.webhook import Picture
from campaigns.notices.channels.models import DiscordAccount
from campaigns.posts import results_post
from sheets.forum.dialects import Dialect
from sheets.forum.escaping import backslashed
from sheets.forum.splitting import Group, split
from sheets.models import Act, Party

LONGEST_MESSAGE = 2000


def round_subject(battle_id: int, round: int) -> str:
    return f"battle {battle_id} round {round}"


def round_post(battle_id: int, round: int) -> Post | None:
    """A round that was taken back has no parts, so its report is deleted."""
    if not (battle := Battle.objects.filter(pk=battle_id, abandoned=False).first()):
        return None
    report = round_report(battle, round)
    if report is None or not report.is_complete:
        return Post(round_subject(battle_id, round), [])
    return Post(
        round_subject(battle_id, round),
        report.post(site_url(), Dialect.DISCORD, with_map=False),
        edition=str(report.last.number),
        picture=lambda: Picture(picture_of(report.last, whole_round=True), f"The map after round {round}"),
    )


def chapter_post(chapter_id: int) -> Post | None:
    if not (chapter := Chapter.objects.filter(pk=chapter_id).exclude(closed_at=None).first()):
        return None
    standing = [act for act in chapter.results_and_awards() if not act.undone]
    results, awards = ([act for act in standing if act.kind == k] for k in (Act.Kind.RESULT, Act.Kind.AWARD))
    parts = results_post(chapter, results, awards, Dialect.DISCORD) if standing else []
    return Post(f"chapter {chapter_id}", parts)


def _plain(typed: object) -> str:
    return backslashed(" ".join(str(typed).split()))


def _owed_lines(battle: Battle, round: int, owing: Iterable[tuple[str, str]], all_away: bool) -> list[str]:
    names = [f"- {_plain(name)}{snowflake and f' <@{snowflake}>'}" for name, snowflake in owing]
    if names:
        lines = [f"**{_plain(battle)}:** orders for round {round} are wanted from", *names]
    elif all_away:
        lines = [f"**{_plain(battle)}:** everyone is away, and round {round} has no orders."]
    else:
        return [f"**{_plain(battle)}:** all orders for round {round} are in."]
    if battle.deadline:  # Discord shows it in each reader's zone
        moment = int(battle.deadline.timestamp())
        lines.append(f"Due <t:{moment}:F>, <t:{moment}:R>.")
    if site := site_url():
        lines.append(f"[Give your order](<{site}{battle.get_absolute_url()}>)")
    return lines


def owed_post(party: Party) -> Post:
    """An edit pings nobody, so each round has a new message, and the last one goes."""
    battle = Battle.objects.filter(campaign=party.pk, running=True).first()
    state = public_state(battle.steps.get(number=battle.head), party.book) if battle else None
    if battle is None or state is None or state.phase != COMPANY or not state.yet_to_act:
        return Post("owed", [])
    accounts = DiscordAccount.objects.filter(user__in=party.members.values("user"))
    ids = {account.user_id: account.snowflake for account in accounts}
    debts = owed(battle, state)
    owing = [
        (debt.unit.name, ids.get(debt.member.user_id, "") if debt.member else "")
        for debt in debts
        if debt.member or (debt.unit.is_character and not debt.is_excused)
    ]
    is_begun = has_written(battle, state, range(state.round, state.round + 1))
    all_away = not is_begun and any(debt.is_excused for debt in debts)
    parts = split(Group(_owed_lines(battle, state.round, owing, all_away), "\n"), LONGEST_MESSAGE)
    return Post("owed", parts, round_subject(battle.pk, state.round), {one for _, one in owing if one})
