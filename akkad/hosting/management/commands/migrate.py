from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from akkad.hosting.backups import back_up, new_path, steps_of_this_database
from akkad.hosting.faults import insist_on_unicode
from akkad.hosting.locks import alone_with_schema


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


class Command(migrate.Command):
    help = "Brings the database up to date, one process at a time. SQLite is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        insist_on_unicode()
        only_looks = options["plan"] or options["check_unapplied"]
        with alone_with_schema():
            will_change = (
                steps_of_this_database() and not only_looks and (options["app_label"] or _is_behind())
            )
            if will_change and connection.vendor == "sqlite":
                back_up(kept := new_path("before-upgrade"))
                self.stdout.write(f"The database is backed up to {kept}")
            super().handle(*args, **options)
