"""Taking tasks and running them. A task may run twice or late, so each checks that it is still wanted.

django-tasks-db's own worker takes SQLite's write lock at every look, and never takes up a dead worker's task.
"""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, TypeAlias
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskContext, TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from akkad.background.models import Heartbeat

QUICK, LONG = "default", "long"
MOST_TRIES = 8
FAILED_ARE_KEPT = timedelta(days=7)

Row: TypeAlias = "DBTaskResult[Any, Any]"
logger = logging.getLogger(__name__)


def back_off(failures: int) -> timedelta:
    """Half a minute, doubling to an hour."""
    return timedelta(seconds=min(30 << min(failures - 1, 7), 3600))


def schedule(task: "Task[..., Any]", at: datetime, *args: int | str) -> None:
    """Enqueues it for later. Asking twice for the same future moment makes one task."""
    same = DBTaskResult.objects.filter(
        status=TaskResultStatus.READY,
        task_path=task.module_path,
        run_after=at,
        args_kwargs={"args": list(args), "kwargs": {}},
    )
    if at <= timezone.now() or not same.exists():
        task.using(run_after=at).enqueue(*args)


def due(queue: str) -> "QuerySet[Row]":
    return DBTaskResult.objects.ready().filter(queue_name=queue)


def lanes_with_work() -> set[str]:
    return set(DBTaskResult.objects.ready().order_by().values_list("queue_name", flat=True).distinct())


def is_running(task_id: str) -> bool:
    return DBTaskResult.objects.running().filter(pk=task_id).exists()


def claim(queue: str, worker: str) -> "Row | None":
    """It only reads, unless there is something to take."""
    while row := due(queue).first():
        row.worker_ids = [*row.worker_ids, worker]
        row.status, row.started_at = TaskResultStatus.RUNNING, timezone.now()
        unclaimed = due(queue).filter(pk=row.pk)
        if unclaimed.update(status=row.status, started_at=row.started_at, worker_ids=row.worker_ids):
            return row
    return None


def _try_again(row: Row, error: BaseException, after: timedelta) -> None:
    if len(row.worker_ids) >= MOST_TRIES:
        row.set_failed(error)
    else:
        row.status, row.run_after = TaskResultStatus.READY, timezone.now() + after
        row.save(update_fields=["status", "run_after"])


def _call(row: Row) -> None:
    result: Any = row.task_result  # the backend's own subclass, which its types do not relate
    context = [TaskContext(task_result=result)] if result.task.takes_context else []
    result.task.call(*context, *result.args, **result.kwargs)


def run(row: Row) -> None:
    """A task that succeeds leaves no row, so it keeps its result in a table of its own."""
    try:
        _call(row)
    except Exception as error:
        logger.exception("The task %s failed, on try %s.", row.task_path, len(row.worker_ids))
        _try_again(row, error, back_off(len(row.worker_ids)))
    else:
        row.delete()


def run_due(queue: str = QUICK) -> int:
    """Runs here whatever is due, and counts it. Unlike a worker, it lets a task's error through."""
    count = 0
    while row := claim(queue, "inline"):
        _call(row)
        row.delete()
        count += 1
    return count


def take_back(own_name: str = "", in_hand: Collection[UUID] = ()) -> None:
    """Frees the tasks of every worker that has fallen silent, and those of its own that it has dropped."""
    if not (others := DBTaskResult.objects.running().exclude(pk__in=list(in_hand))).exists():
        return
    with transaction.atomic():
        rows = list(others.select_for_update(skip_locked=True))
        alive = set(Heartbeat.objects.recent().values_list("worker", flat=True)) - {own_name}
        for row in rows:
            if row.worker_ids[-1] not in alive:
                _try_again(row, RuntimeError("Its worker stopped."), timedelta())


def clear_away() -> None:
    long_ago = timezone.now() - FAILED_ARE_KEPT
    DBTaskResult.objects.finished().filter(finished_at__lt=long_ago).delete()
    Heartbeat.objects.filter(at__lt=long_ago).delete()
