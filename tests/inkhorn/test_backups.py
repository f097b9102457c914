import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from accounts.models import User
from inkhorn import backups, files
from tests.server import environment, inkhorn


def query(data, sql):
    with closing(sqlite3.connect(data / "inkhorn.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def test_a_backup_taken_during_play_is_consistent_and_restores_keeping_what_it_replaces(demo, tmp_path):
    data, client, playing = demo.data / "demo", demo.visit("Play as Signe"), threading.Event()

    def play():
        for _ in range(2000):
            client.post("/c/1/vaesen/1/roll/", data={"test": "agility"}, headers={"HX-Request": "true"})
            if playing.is_set():
                return

    player = threading.Thread(target=play)
    player.start()
    assert inkhorn(data, "backup", tmp_path / "backup.zip").returncode == 0
    playing.set(), player.join()
    client.post("/c/1/say/", data={"text": "After the backup"})
    assert "Stop it first" in inkhorn(data, "restore", tmp_path / "backup.zip").stderr
    demo.stop()
    kept = Path(inkhorn(data, "restore", tmp_path / "backup.zip").stdout.split(" is in ")[1].strip())
    later = "select count(*) from campaigns_entry where content like '%After the backup%'"
    assert (query(data, later), query(kept, later)) == ([(0,)], [(1,)])
    assert query(data, "select revision from campaigns_campaign where id = 1") == query(
        data, "select max(revision) from campaigns_entry where campaign_id = 1"
    )
    demo.start()
    assert "Signe · Agility" in client.get("/c/1/log/").text


@pytest.mark.parametrize("fault", ["cut off", "not a database", "newer"])
def test_a_bad_backup_changes_nothing(prepared_data, tmp_path, fault):
    data, archive = shutil.copytree(prepared_data, tmp_path / "data"), tmp_path / "backup.zip"
    if fault == "newer":
        query(
            data, "insert into django_migrations (app, name, applied) values ('campaigns', '0999_future', '2030-01-01')"
        )
    inkhorn(data, "backup", archive)
    if fault == "cut off":
        archive.write_bytes(archive.read_bytes()[:-500])
    if fault == "not a database":
        with zipfile.ZipFile(archive, "w") as file:
            file.writestr("inkhorn.sqlite3", "words" * 1000), file.writestr("secret-key", "key")
    before = (data / "inkhorn.sqlite3").read_bytes()
    result = inkhorn(data, "restore", archive)
    assert (result.returncode, "Traceback" in result.stderr, (data / "inkhorn.sqlite3").read_bytes()) == (
        1,
        False,
        before,
    )


def test_a_backup_comes_before_any_migration(prepared_data, tmp_path):
    data = shutil.copytree(prepared_data, tmp_path / "data")
    manage = [sys.executable, Path(__file__).parents[2] / "manage.py", "migrate", "-v0"]
    subprocess.run(manage, env=environment(data), check=True)
    assert not list(data.glob("backups/*"))
    subprocess.run([*manage, "sessions", "zero"], env=environment(data), check=True)
    assert len(list(data.glob("backups/before-migration-*.zip"))) == 1


def test_one_backup_a_day_is_taken_and_old_ones_are_pruned(prepared_data, tmp_path, settings):
    settings.DATA_DIR = shutil.copytree(prepared_data, tmp_path / "data")
    for name in ("manual-2020", *(f"daily-2020-01-{day:02}" for day in range(1, 21))):
        (backups.folder() / f"{name}.zip").touch()
        os.utime(backups.folder() / f"{name}.zip", (0, 0))
    backups.back_up_if_due(), backups.back_up_if_due()
    names = sorted(path.stem for path in backups.folder().iterdir())
    assert (len(names), names[0], names[-1]) == (15, "daily-2020-01-08", "manual-2020")


def test_an_upgrade_that_keeps_failing_keeps_the_backup_from_before_it(prepared_data, tmp_path, settings):
    settings.DATA_DIR = shutil.copytree(prepared_data, tmp_path / "data")
    for attempt in range(8):
        (backups.folder() / f"before-migration-2020-01-01-00000{attempt}.zip").touch()
    backups.back_up(kind="before-migration")
    assert len(list(backups.folder().iterdir())) == 9


def test_no_command_migrates_under_a_running_server(serve, tmp_path):
    data = serve().data
    query(data, "delete from django_migrations where app = 'sessions'")
    assert "Stop it first" in inkhorn(data, "reset", "Ada").stderr


def test_a_missing_or_damaged_database_is_named_and_left_alone(tmp_path):
    assert "There is no database" in inkhorn(tmp_path, "export", "1", tmp_path / "out.json").stderr
    assert not (tmp_path / "inkhorn.sqlite3").exists()
    (tmp_path / "inkhorn.sqlite3").write_text("words" * 1000)
    assert inkhorn(tmp_path, "serve", "--port", "0").stderr.startswith("Cannot use the database")
    assert "The database is damaged" in inkhorn(tmp_path, "backup").stderr


@pytest.fixture
def folder(prepared_data, tmp_path, settings):
    """A data folder with a long page and a picture in it."""
    settings.DATA_DIR = shutil.copytree(prepared_data / "demo", tmp_path / "data")
    settings.BACKUP_FAILURE_FILE = settings.DATA_DIR / "backup-failed"
    content = b"picture " * 3000
    query(settings.DATA_DIR, f"update campaigns_journalpage set text = '{'a page. ' * 3000}' where id = 1")
    values = f"'token', x'{content.hex()}', 1, {zlib.crc32(content)}"
    query(settings.DATA_DIR, f"insert into campaigns_picture (token, content, campaign_id, checksum) values ({values})")
    return settings.DATA_DIR


@pytest.mark.parametrize("near", [b"Signe Dahl", b"a page. " * 400, b"picture " * 400], ids=["row", "text", "picture"])
def test_one_zeroed_sector_fails_the_backup_prunes_nothing_and_tells_the_owner(folder, near, client, db, caplog):
    for day in range(1, 21):
        (old := backups.folder() / f"daily-2020-01-{day:02}.zip").touch()
        os.utime(old, (0, 0))
    sound = (folder / "inkhorn.sqlite3").read_bytes()
    sector = (sound.rindex(near) + len(near) // 2) // 512 * 512
    (folder / "inkhorn.sqlite3").write_bytes(sound[:sector] + bytes(512) + sound[sector + 512 :])
    assert not backups.back_up_if_due()
    assert len(list(backups.folder().iterdir())) == 20
    assert "database is damaged" in caplog.text
    assert "database is damaged" in inkhorn(folder, "backup").stderr
    client.force_login(User.objects.create_superuser("Olle"))
    assert "database is damaged" in client.get("/").text

    (folder / "inkhorn.sqlite3").write_bytes(sound)
    assert backups.back_up_if_due()
    assert "damaged" not in client.get("/").text


def test_a_backup_from_the_future_does_not_stop_the_dailies(folder):
    (future := backups.folder() / "daily-2099-01-01.zip").touch()
    os.utime(future, (4e9, 4e9))
    backups.back_up_if_due()
    assert len(list(backups.folder().iterdir())) == 2


def test_what_a_killed_backup_left_is_cleared_but_not_one_that_is_running(folder):
    (backups.folder() / ".unfinished-killed").mkdir()
    (backups.folder() / ".unfinished-killed" / "inkhorn.sqlite3").touch()
    with files.scratch_folder(backups.folder()) as running:
        assert inkhorn(folder, "backup").returncode == 0
        assert [path for path in backups.folder().iterdir() if path.is_dir()] == [running]
    assert len(list(backups.folder().iterdir())) == 1


def test_a_restore_can_be_taken_back_with_all_that_a_crash_left_in_the_log(demo, tmp_path):
    data = demo.data / "demo"
    inkhorn(data, "backup", tmp_path / "backup.zip")
    demo.visit("Play as Signe").post("/c/1/say/", data={"text": "After the backup"})
    demo.stop(signal.SIGKILL)
    replaced = inkhorn(data, "restore", tmp_path / "backup.zip").stdout.split(" is in ")[1].strip()
    assert inkhorn(data, "restore", replaced).returncode == 0
    assert query(data, "select count(*) from campaigns_entry where content like '%After the backup%'") == [(1,)]


@pytest.mark.parametrize("lose", [lambda file: file.write_bytes(b""), Path.unlink], ids=["emptied", "deleted"])
def test_a_lost_database_does_not_start_as_a_new_install(folder, lose):
    lose(folder / "inkhorn.sqlite3")
    for command in (["serve", "--port", "0"], ["backup"]):
        assert "inkhorn restore" in inkhorn(folder, *command).stderr


def test_nothing_is_acknowledged_once_the_data_folder_is_gone(demo):
    client = demo.visit("Play as Signe")
    shutil.rmtree(demo.data)
    reply = client.post("/c/1/say/", data={"text": "Into the void"}, headers={"HX-Request": "true"})
    assert (reply.status_code, "not saved" in reply.text) == (503, True)
    assert client.get("/healthz").status_code == 503


def test_a_write_asks_macos_for_a_full_flush(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_restore_turns_discord_off(prepared_data, tmp_path):
    data = shutil.copytree(prepared_data, tmp_path / "data") / "demo"
    columns = "campaign_id, revision, due_at, failures, path, thread, began, is_dead"
    query(data, f"insert into campaigns_webhook ({columns}) values (1, 0, '2020-01-01', 0, '1/a', '', 0, 0)")
    for command in ("backup", "restore"):
        assert inkhorn(data, command, tmp_path / "backup.zip").returncode == 0
    assert query(data, "select count(*) from campaigns_webhook") == [(0,)]
