import os
import shutil
import sqlite3
import subprocess
import sys
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from inkhorn import backups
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
    later = "select count(*) from campaigns_entry where data like '%After the backup%'"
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
    for command in (["backup"], ["serve", "--port", "0"]):
        assert inkhorn(tmp_path, *command).stderr.startswith("Cannot use the database")
