import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from akkad.accounts.models import Allowance, User
from sheets.pictures import set_picture
from tests.company import award, fresh
from tests.hosting.host import akkad, everything
from tests.server import run

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def kept(settings, tmp_path):
    """Where backups go by themselves."""
    settings.AKKAD_DATA = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def backup(tmp_path, gm, campaign, gericht, intermission):
    set_picture(gericht, "portrait", bytes(range(256)))
    award(gm, campaign, gericht, xp=250, note="𒀭 “Well fought”\n\\o/")
    akkad("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def rewrite(path, name, change):
    with ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member == name else data)


def test_a_restore_brings_back_every_row_and_play_goes_on(backup, gm, campaign, gericht):
    before = everything()
    assert all(notice["due"] for notice in before["notices.Notice"])
    before["notices.Notice"] = [notice | {"due": None} for notice in before["notices.Notice"]]  # never sent
    akkad("flush", "--no-input")
    assert "100%" in akkad("restore", backup)
    assert everything() == before
    award(gm, campaign, gericht, aurums=5)
    assert fresh(gericht).character.aurums == 330
    assert backup.stat().st_mode & 0o077 == 0


def test_a_site_in_use_is_replaced_only_on_request_and_is_kept_first(backup, kept, gm, campaign, gericht):
    award(gm, campaign, gericht, aurums=5)
    with pytest.raises(CommandError, match="Add --replace"):
        akkad("restore", backup)
    akkad("restore", backup, "--replace")
    assert fresh(gericht).character.aurums == 325
    akkad("restore", *kept.iterdir(), "--replace")
    assert fresh(gericht).character.aurums == 330


def test_a_damaged_or_newer_file_is_refused_whole(backup):
    whole, before = backup.read_bytes(), everything()
    middle = len(whole) // 2

    def amend(**changes):
        return lambda: rewrite(backup, "manifest.json", lambda data: json.dumps(json.loads(data) | changes))

    for spoil, complaint in [
        (lambda: backup.write_bytes(whole[:middle]), "is damaged"),
        (lambda: backup.write_bytes(whole[:middle] + bytes(200) + whole[middle + 200 :]), "is damaged"),
        (lambda: rewrite(backup, "sheets_roll.jsonl", lambda data: data.partition(b"\n")[2]), "rows of"),
        (lambda: rewrite(backup, "sheets_party.jsonl", lambda data: b"[99" + data[1:]), "is damaged"),
        (amend(format=2), "newer Akkad"),
        (amend(migrations=[["sheets", "9999_to_come"]]), "newer Akkad"),
        (backup.unlink, "No such file"),
    ]:
        backup.write_bytes(whole)
        spoil()
        with pytest.raises(CommandError, match=complaint):
            akkad("restore", backup, "--replace")
        assert everything() == before


def test_a_backup_never_overwrites_and_says_where_it_cannot_write(backup, tmp_path):
    with pytest.raises(CommandError, match="exists already"):
        akkad("backup", backup)
    with pytest.raises(CommandError, match="cannot be written"):
        akkad("backup", tmp_path / "no folder" / "site.zip")


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(kept, gm, campaign, gericht):
    def pay():
        award(gm, campaign, gericht, aurums=5)
        connection.close()

    def pay_between_tables(execute, sql, *more):
        if 'FROM "sheets_' in sql:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(pay).result(20)
        return execute(sql, *more)

    with connection.execute_wrapper(pay_between_tables):
        akkad("backup")
    assert fresh(gericht).character.aurums > 25
    akkad("restore", *kept.iterdir(), "--replace")
    assert fresh(gericht).character.aurums == 25
    assert akkad("audit").startswith("No fault")


def test_a_backup_of_an_older_sqlite_site_is_brought_up_to_date_in_this_database(tmp_path):
    old = tmp_path / "old"
    run(old, "migrate", "accounts", "0001")
    add = "from django.db import connection as c; c.cursor().execute(%r)"
    run(old, "shell", "-c", add % "INSERT INTO accounts_allowance (key, ends, used) VALUES ('old', 1, 2)")
    assert "backed up to" in run(old, "migrate").stdout
    assert "backed up to" not in run(old, "migrate").stdout
    akkad("restore", *(old / "backups").iterdir())
    assert Allowance.objects.get().used == 2
    akkad("migrate", "--check")
    assert User.objects.create_user("first").sheets.count() == 0


def test_a_database_of_a_newer_version_is_left_alone():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("sheets", "9999_to_come")
    try:
        with pytest.raises(CommandError, match="belongs to a newer Akkad"):
            akkad("migrate")
    finally:
        recorder.record_unapplied("sheets", "9999_to_come")
