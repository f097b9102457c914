import json
import subprocess

from tests.server import inkhorn, listen, news
from tests.services import program


def exported(data, file, campaign, **settings):
    assert inkhorn(data, "export", campaign, file, **settings).returncode == 0
    return json.loads(file.read_text())


def test_the_move_and_then_pg_dump_and_pg_restore_keep_a_campaign_whole(played, postgres, moved, tmp_path):
    restored = postgres.new_database()
    subprocess.run([program("pg_dump"), "--format=custom", "--file", tmp_path / "dump", moved], check=True)
    subprocess.run([program("pg_restore"), "--no-owner", "--dbname", restored, tmp_path / "dump"], check=True)
    for campaign in "12":
        before = exported(played.data, tmp_path / f"before{campaign}", campaign)
        assert exported(played.data, tmp_path / f"after{campaign}", campaign, DATABASE_URL=restored) == before
    assert "has accounts already" in inkhorn(played.data, "move", DATABASE_URL=restored).stderr


def test_workers_need_postgresql_and_redis(tmp_path):
    assert "needs DATABASE_URL" in inkhorn(tmp_path, "serve", "--port", "0", "--workers", "2").stderr


def test_a_roll_on_one_process_reaches_the_other_and_play_outlasts_redis(host, enter, on_postgres, redis):
    one, other = (host(REDIS_URL=redis.url(), **on_postgres) for _ in range(2))
    signe, gm = enter(one, "signe"), enter(other, "vaesen")
    with listen(other, gm) as socket, listen(one, signe):
        while json.loads(socket.recv(5))["present"] != 2:  # Each wait is shorter than the heartbeat.
            pass
        signe.post("/c/1/vaesen/1/roll/", data={"test": "agility", "note": "Over the gap"})
        assert "Over the gap" in news(socket, within=5)["html"]

        redis.stop()
        assert signe.post("/c/1/say/", data={"text": "In the dark"}).status_code == 200
        with listen(one, signe) as newcomer:
            assert "In the dark" in news(newcomer, within=5)["html"]
        redis.start()
        assert "In the dark" in news(socket, within=20)["html"]
        for _ in range(3):
            signe.post("/c/1/say/", data={"text": "Light again"})
            assert "Light again" in news(socket, within=5)["html"]


def test_any_other_database_is_refused_in_one_line(tmp_path):
    refused = inkhorn(tmp_path, "backup", DATABASE_URL="sqlite:///other.db")
    assert refused.stderr == "DATABASE_URL must start with postgres://. For SQLite, leave it unset.\n"
